package audit

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const (
	writerDir   = "AUDIT_TEST_WRITER_DIR"
	writerCount = "AUDIT_TEST_WRITER_COUNT"
	goroutines  = 3
)

func TestMain(m *testing.M) {
	if dir := os.Getenv(writerDir); dir != "" {
		count, _ := strconv.Atoi(os.Getenv(writerCount))
		beWriter(filesIn(dir), count)
		return
	}
	m.Run()
}

// beWriter waits for its input to close, and then appends, printing the name of each entry once it is in.
func beWriter(f Files, count int) {
	_, _ = io.Copy(io.Discard, os.Stdin)
	l, err := Open(f, true)
	if err != nil {
		panic(err)
	}
	var group sync.WaitGroup
	for g := range goroutines {
		group.Go(func() {
			for i := range count {
				name := fmt.Sprint(os.Getpid(), g, i)
				// Lines of several pages can be cut short by a kill.
				if err := l.Append(Entry{Run: name, Target: strings.Repeat("x", i%5*5000)}); err != nil {
					panic(err)
				}
				fmt.Println(name)
			}
		})
	}
	group.Wait()
}

// runWriters runs processes side by side, kills each once it has acknowledged killAt entries, and gives all that were acknowledged.
func runWriters(t *testing.T, dir string, processes, count, killAt int) (acknowledged []string) {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	wait, start, err := os.Pipe()
	must(t, err)
	defer wait.Close()
	defer start.Close()
	var group sync.WaitGroup
	var mu sync.Mutex
	for range processes {
		writer := exec.CommandContext(t.Context(), self)
		writer.Env = append(os.Environ(), writerDir+"="+dir, writerCount+"="+strconv.Itoa(count))
		writer.Stdin, writer.Stderr = wait, os.Stderr
		out, err := writer.StdoutPipe()
		must(t, err)
		must(t, writer.Start())
		group.Go(func() {
			killed := false
			for n, names := 1, bufio.NewScanner(out); names.Scan(); n++ {
				if n == killAt {
					killed = writer.Process.Kill() == nil
				}
				mu.Lock()
				acknowledged = append(acknowledged, names.Text())
				mu.Unlock()
			}
			if err := writer.Wait(); err != nil && !killed {
				t.Error(err)
			}
		})
	}
	must(t, start.Close())
	group.Wait()
	return acknowledged
}

func holdsAll(t *testing.T, f Files, names []string) {
	t.Helper()
	found := map[string]bool{}
	must(t, Read(f, func(e Entry) error { found[e.Run] = true; return nil }))
	for _, name := range names {
		if !found[name] {
			t.Fatalf("entry %s was lost", name)
		}
	}
}

func TestProcessesShareOneKeyAndOneChain(t *testing.T) {
	const processes, count = 4, 30
	dir := t.TempDir()
	holdsAll(t, filesIn(dir), runWriters(t, dir, processes, count, 0))
	verifies(t, filesIn(dir), processes*goroutines*count)
}

func TestKilledWritersLoseNothing(t *testing.T) {
	dir := t.TempDir()
	for round := range 10 {
		holdsAll(t, filesIn(dir), runWriters(t, dir, 3, 10_000, 1+round))
	}
	entries, err := Verify(filesIn(dir))
	must(t, err)
	verifies(t, add(t, filesIn(dir), 1), entries+1)
}

func TestVerifyWhileAppending(t *testing.T) {
	f := filesIn(t.TempDir())
	l := open(t, f)
	var group sync.WaitGroup
	defer group.Wait()
	group.Go(func() {
		for range 500 {
			if err := l.Append(Entry{}); err != nil {
				t.Error(err)
			}
		}
	})
	for range 20 {
		_, err := Verify(f)
		must(t, err)
	}
}
