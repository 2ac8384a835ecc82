//go:build unix

package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// randomChanges gives ish code that changes a few of a small set of paths, by builtins and by programs. Many of the changes fail.
func randomChanges(random *rand.Rand, count int) string {
	path := func() string {
		names := make([]string, 1+random.IntN(3))
		for i := range names {
			names[i] = []string{"a", "b", "c d"}[random.IntN(3)]
		}
		return fmt.Sprintf("%q", strings.Join(names, "/"))
	}
	var code strings.Builder
	for range count {
		a, b, text, mode := path(), path(), fmt.Sprintf(`"%d"`, random.IntN(1000)), []string{"700", "755", "555", "4750"}[random.IntN(4)]
		changes := []string{
			"file.write(A, T)", "file.append(A, T)", "mkdir(A)", "mkdir(A)", "rm(A)", "rmdir(A, true)", "mv(A, B)", "cp(A, B)", "fs.symlink(A, B)",
			`fs.chmod(A, "M")`, "`rm -rf ${A}`", "`mkdir -p ${A}`", "`mv ${A} ${B}`", "`cp -R ${A} ${B}`", "`ln -s ${A} ${B}`", "`ln ${A} ${B}`",
			"`chmod M ${A}`", "`sh -c 'echo $1 >> \"$0\"' ${A} ${T}`", "`touch ${A}`",
		}
		change := changes[random.IntN(len(changes))]
		code.WriteString("try { " + strings.NewReplacer("A", a, "B", b, "T", text, "M", mode).Replace(change) + " } catch e { 0 }\n")
	}
	return code.String()
}

// unlock lets the test's folder be removed, whatever modes it was left with.
func (p project) unlock() {
	p.Cleanup(func() { _ = exec.Command("chmod", "-R", "u+rwx", p.home).Run() })
}

func TestRandomChangesAreUndone(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p, random := journaled(t), rand.New(rand.NewPCG(seed, 0))
			p.unlock()
			states := []map[string]string{p.tree(".")}
			for range 8 {
				code, now := randomChanges(random, 1+random.IntN(12)), states[len(states)-1]
				p.eval("tx_begin()\n" + code + "tx_rollback()").exits(0)
				p.matches(".", now)
				if p.eval(code).exits(0); !maps.Equal(now, p.tree(".")) {
					states = append(states, p.tree("."))
				}
			}
			for _, state := range slices.Backward(states[:len(states)-1]) {
				p.eval("undo().complete").prints("true\n")
				p.matches(".", state)
			}
			for _, verb := range []string{"redo", "undo"} {
				p.ish(verb, fmt.Sprint(len(states)-1)).exits(0)
				p.matches(".", states[len(states)-1])
				slices.Reverse(states)
			}
		})
	}
}

func manyFiles() (files []string) {
	for i := range 120 {
		files = append(files, fmt.Sprintf("d%d/%d", i%6, i), strings.Repeat(fmt.Sprint(i), 500))
	}
	return files
}

// kill starts ish and kills it after a time. It reports whether that was before its end.
func (p project) kill(after time.Duration, args ...string) bool {
	command := p.command(append([]string{"ish"}, args...)...)
	must(p.T, command.Start())
	timer := time.AfterFunc(after, func() { _ = command.Process.Kill() })
	defer timer.Stop()
	_ = command.Wait()
	return !command.ProcessState.Exited()
}

func (p project) timed(args ...string) time.Duration {
	began := time.Now()
	p.ish(args...)
	return time.Since(began)
}

// Each of four kinds of work is killed at 50 random points.
func TestAKillEndsBeforeOrAfter(t *testing.T) {
	builtins := `rmdir("d0", true); mv("d1", "moved"); for f in ls("d2") { file.write(f.path, "new") }; fs.symlink("d3", "link"); `
	programs := "`rm -r d4`; `sh -c 'for f in d5/*; do echo more >> $f; done'`; "
	if runtime.GOOS != "linux" {
		programs = "" // only there can the programs of a killed ish be found
	}
	change := []string{"--atomic", "-c", builtins + programs}
	for name, killed := range map[string][]string{
		"commit":   change,
		"rollback": {"-c", "tx_begin(); " + builtins + programs + "throw 1"},
		"undo":     {"undo"},
		"redo":     {"redo"},
	} {
		t.Run(name, func(t *testing.T) {
			p, random := newProject(t, manyFiles()...), rand.New(rand.NewPCG(1, 0))
			old := p.tree(".")
			p.ish(change...).exits(0)
			changed, isChanged := p.tree("."), true
			points := 50
			if testing.Short() {
				points = 5
			}
			var takes time.Duration
			for hits := 0; hits < points; {
				if isChanged != (name == "undo") {
					p.ish(map[bool][]string{true: {"undo"}, false: change}[isChanged]...).exits(0)
				}
				if takes == 0 {
					takes = p.timed(killed...)
				} else if p.kill(time.Duration(random.Int64N(int64(takes))), killed...) {
					hits++
				}
				p.eval("1").prints("1\n").hides("not finished")
				if isChanged = name != "rollback" && maps.Equal(p.tree("."), changed); !isChanged {
					p.matches(".", old)
				}
			}
		})
	}
}

// onSmallDisk mounts a file system of 4 MB on a folder, named from the home.
func (p project) onSmallDisk(name string) {
	folder := filepath.Join(p.home, name)
	must(p.T, os.MkdirAll(folder, 0o700))
	if out, err := exec.Command("mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder).CombinedOutput(); err != nil {
		p.Skipf("cannot mount a small disk: %s", out)
	}
	p.Cleanup(func() { _ = exec.Command("umount", "-l", folder).Run() })
}

// fill leaves only so many bytes free on the disk that a file is on.
func fill(t *testing.T, path string, free int64) {
	_ = os.WriteFile(path, make([]byte, 4<<20), 0o600) // it stops short
	info, err := os.Stat(path)
	must(t, err)
	must(t, os.Truncate(path, max(info.Size()-free, 0)))
}

func TestAFullDiskEndsBeforeOrAfter(t *testing.T) {
	const change = "set -e; rm -r d0; for f in d1/*; do echo $f > $f; done; mkdir new; head -c 200000 /dev/zero > new/zeros"
	for name, disk := range map[string][3]string{ // its mount point, the workspace and the state folder
		"workspace": {"disk", "disk/work", "state"}, "state": {"disk", "elsewhere", "disk/state"}, "both": {"disk", "disk/work", "disk/state"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.onSmallDisk(disk[0])
			p = p.with("IRONSHELL_STATE_DIR=" + filepath.Join(p.home, disk[2]))
			p.work = filepath.Join(p.home, disk[1])
			for files := manyFiles(); len(files) > 0; files = files[2:] {
				p.write(files[0], files[1])
			}
			old, filler := p.tree("."), filepath.Join(p.home, disk[0], "filler")
			if name != "state" { // the run itself fills the disk, and is rolled back there and then
				p.ish("--atomic", "--bash", "-c", change+"; cat /dev/zero > new/huge").exits(1).says("rolled back")
				p.matches(".", old)
				must(t, os.RemoveAll(filepath.Join(p.home, disk[2])))
			}
			p.ish("--atomic", "--bash", "-c", change).exits(0)
			changed, isChanged, failures := p.tree("."), true, 0
			for _, again := range [][]string{{"redo"}, {"--atomic", "--bash", "-c", change}} {
				for _, free := range []int64{0, 0, 4 << 10, 8 << 10, 16 << 10, 40 << 10, 40 << 10, 100 << 10, 150 << 10, 300 << 10, 1 << 20} {
					fill(t, filler, free)
					o := p.ish(map[bool][]string{true: {"undo"}, false: again}[isChanged]...)
					must(t, os.Remove(filler))
					p.eval("1").prints("1\n")
					if o.status != 0 {
						failures++
					}
					if isChanged = isChanged != (o.status == 0); isChanged {
						p.matches(".", changed)
					} else {
						p.matches(".", old)
					}
				}
			}
			if failures == 0 {
				t.Error("the disk was never too full")
			}
		})
	}
}
