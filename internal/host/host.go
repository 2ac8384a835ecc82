// Package host is the only door to the machine: files, processes, the network,
// the environment and the clock.
//
// A [Host] holds the state of one session. Builtins never see it; each gets a
// [Handle], which is narrowed to the effects that the builtin declared and
// bound to the [Budget] of a run. Every operation of a Handle first works out
// what it is about to touch, and then passes through one gate, [Handle.perform].
//
// Whatever can block ends with [Budget.Err] when the budget does, and every
// error is a *diag.Error.
package host

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// A Config says what a session starts with. The zero Config has the real file
// system, but nothing of this process's directory, environment or streams.
type Config struct {
	// FS is the real file system if nil. With any other but a jail the machine is out of
	// reach: there are no programs, no system facts and no network but Transport.
	FS      vfs.FS
	Sandbox *Sandbox // if not nil, it answers for the machine that FS is not
	Dir     string   // absolute; the root if empty
	Env     []string // NAME=value

	Workspace string // absolute; Dir if empty

	Stdin          io.Reader // empty if nil
	Stdout, Stderr io.Writer // discarded if nil

	Guard   Guard   // if not nil, it is asked before every effect
	Journal Journal // if not nil, it is told before every change

	Utilities func(name string) *Utility // if not nil, it gives the programs that can run in this process, or nil

	Languages Languages // if not nil, it runs the programs bash, ish and so on

	Transport     http.RoundTripper // if set, carries HTTP in place of the real network
	Deterministic bool              // the local time zone is UTC
	OwnsProcess   bool              // the session may catch this process's signals and change its limits
}

// System gives the Config of this process.
//
// Go ends a program that writes to a closed standard output. To get
// E_OUTPUT_CLOSED instead, the program has to signal.Notify for SIGPIPE.
func System() Config {
	return Config{Dir: processDir(), Env: os.Environ(), Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, OwnsProcess: true}
}

func processDir() string {
	if dir, err := os.Getwd(); err == nil {
		return dir
	}
	// The folder was removed. Under its old name, only relative paths fail.
	dir := os.Getenv("PWD")
	if _, err := os.Stat(dir); dir != "" && errors.Is(err, fs.ErrNotExist) {
		return dir
	}
	return "."
}

// A Host is one session's view of the machine. It is safe for concurrent use.
type Host struct {
	*machine

	stdin  *input
	output *output

	fs    vfs.FS       // the machine's, under the umask
	task  *task        // nil unless this is a utility's view
	umask *fs.FileMode // the process's if nil

	mu  sync.RWMutex
	dir string
	env []string // never changed in place, so it may be shared
}

// A machine is what stays the same wherever in a session the code runs.
type machine struct {
	fs            vfs.FS
	sandbox       *Sandbox
	started       time.Time
	workspace     string
	isReal        bool
	deterministic bool
	ownsProcess   bool
	transport     http.RoundTripper
	network       network
	guard         Guard
	journal       Journal
	utilities     func(name string) *Utility
	languages     Languages
	tasks         atomic.Int32  // how many utilities are running
	lastTask      atomic.Uint32 // how many have started
	locks         lockTable
	loans         loans
	children      children
	strays        children // disowned
	zones         sync.Map // name to *time.Location
}

// New starts a session. Call [Host.Close] when it is over.
func New(config Config) (*Host, error) {
	if config.FS == nil {
		config.FS = vfs.Real{}
	}
	if config.Dir == "" {
		config.Dir = string(filepath.Separator)
	}
	if !vfs.IsAbs(config.Dir) {
		return nil, diag.New(diag.BadArg, "the working directory %q has no absolute path", config.Dir).
			WithHint("start in a folder that exists, and name it in full")
	}
	_, isReal := config.FS.(vfs.Real)
	_, isJail := config.FS.(*vfs.Jail)
	if !isReal && !isJail {
		config.FS = vfs.Masked{FS: config.FS, Mask: sandboxUmask}
	}
	if config.Journal != nil {
		config.FS = config.Journal.Watch(config.FS)
	}
	return &Host{
		machine: &machine{
			fs:            config.FS,
			sandbox:       config.Sandbox,
			started:       time.Now(),
			isReal:        isReal || isJail,
			workspace:     cmp.Or(config.Workspace, config.Dir),
			guard:         config.Guard,
			journal:       config.Journal,
			deterministic: config.Deterministic,
			ownsProcess:   config.OwnsProcess,
			utilities:     config.Utilities,
			languages:     config.Languages,
			transport:     config.Transport,
		},
		fs:     config.FS,
		stdin:  newInput(config.Stdin),
		output: newOutput(config.Stdout, config.Stderr),
		dir:    config.Dir,
		env:    mergeEnv(nil, config.Env...),
	}, nil
}

// Flush writes out what standard output has buffered.
func (h *Host) Flush() error { return h.output.drain() }

// HasPrograms reports whether a process that the session started may still be running. A utility is none.
func (h *Host) HasPrograms() bool {
	return slices.ContainsFunc(append(h.children.all(), h.strays.all()...), func(p *Process) bool { return p.task == nil && !isClosed(p.done) })
}

// EndPrograms ends every process that the session started, disowned or not, with its descendants.
func (h *Host) EndPrograms() {
	h.children.endAll()
	h.strays.endAll()
}

// Close ends the processes that the session started, each with its descendants, and then flushes. It leaves
// the streams open. Those that were disowned go on if the session owns this process; a server would gather them for ever.
func (h *Host) Close() error {
	h.children.endAll()
	if !h.ownsProcess {
		h.strays.endAll()
	}
	h.network.close()
	return h.Flush()
}
