package conformance

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ish-lang/ish"
)

// TestPowerShell runs each case directly, through its printed translation, and under real PowerShell.
func TestPowerShell(t *testing.T) {
	state := t.TempDir()
	peer := &powerShell{env: []string{
		"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "NO_COLOR=1", "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off",
		"DOTNET_EnableDiagnostics=0", "XDG_CACHE_HOME=" + state, "XDG_CONFIG_HOME=" + state, "XDG_DATA_HOME=" + state,
	}}
	t.Cleanup(peer.stop)
	testShell(t, "pwsh", "under PowerShell", peer.runShared, peer.runAlone)
}

// A powerShell spares most cases the second that pwsh takes to warm up, by running them in turn in one process.
type powerShell struct {
	env []string

	mu             sync.Mutex
	process        *exec.Cmd // nil until it is needed, and after it has ended
	requests       io.WriteCloser
	stdout, stderr *bufio.Reader
}

const noVerdict = -1

// runShared may be wrong for a case that depends on how pwsh is started, or on what an earlier one left in the process.
func (p *powerShell) runShared(t *testing.T, options ish.Options, script ish.Script) int {
	if _, err := exec.LookPath("pwsh"); err != nil || testing.Short() {
		t.Skip("needs pwsh 7, and a run without -short")
	}
	if len(script.Args) > 0 || options.Stdin.(*strings.Reader).Len() > 0 {
		return noVerdict
	}
	options.Env = slices.Concat(options.Env, p.env)
	p.mu.Lock()
	defer p.mu.Unlock()
	status, err := p.share(options, script)
	if err != nil {
		p.stop()
		return noVerdict
	}
	return status
}

func (p *powerShell) runAlone(t *testing.T, options ish.Options, script ish.Script) int {
	options.Env = slices.Concat(options.Env, p.env)
	return runUnder(t, options, script, "pwsh", "-NoProfile", "-NonInteractive", "-File")
}

func (p *powerShell) share(options ish.Options, script ish.Script) (int, error) {
	if p.process == nil {
		if err := p.start(); err != nil {
			return 0, err
		}
	}
	process := p.process.Process
	defer time.AfterFunc(limits.Time, func() { _ = process.Kill() }).Stop()
	if err := json.NewEncoder(p.requests).Encode(map[string]any{"path": script.Path, "dir": options.Dir, "env": options.Env}); err != nil {
		return 0, err
	}
	var errors sync.WaitGroup
	defer errors.Wait()
	errors.Go(func() { _, _ = copyCase(options.Stderr, p.stderr) }) // it ends when the other stream does
	return copyCase(options.Stdout, p.stdout)
}

// copyCase copies what one case printed, and gives the status from the line that ends it.
func copyCase(to io.Writer, from *bufio.Reader) (int, error) {
	for {
		line, err := from.ReadString('\n')
		text, status, ended := strings.Cut(line, "\x1eend of case ")
		if _, _ = io.WriteString(to, text); err != nil {
			return 0, err
		}
		if ended {
			return strconv.Atoi(strings.TrimSpace(status))
		}
	}
}

func (p *powerShell) start() error {
	process := exec.Command("pwsh", "-NoProfile", "-NonInteractive", "-File", "testdata/serve.ps1")
	inbox, requests, err := os.Pipe() // not standard input, which a case's programs would read
	if err != nil {
		return err
	}
	defer inbox.Close()
	process.Env, process.ExtraFiles = slices.Concat(os.Environ(), p.env, []string{"TZ=UTC"}), []*os.File{inbox}
	stdout, _ := process.StdoutPipe() // Start fails too, if these do
	stderr, _ := process.StderrPipe()
	if err := process.Start(); err != nil {
		return err
	}
	p.process, p.requests, p.stdout, p.stderr = process, requests, bufio.NewReader(stdout), bufio.NewReader(stderr)
	return nil
}

func (p *powerShell) stop() {
	if p.process != nil {
		_, _, _ = p.requests.Close(), p.process.Process.Kill(), p.process.Wait()
		p.process = nil
	}
}
