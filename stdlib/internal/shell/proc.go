// Package shell is the state of a Unix shell process, and what the system and Bash do with it:
// variables, functions, options, traps, descriptors, jobs, and the running of one command.
//
// It interprets no source. Control flow is bytecode, which calls in here through the bash module.
// Go cannot fork, so a subshell is a copy of the [Proc] on a VM thread of its own.
package shell

import (
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/shell/arith"
)

// A Proc is one shell or subshell. Only its own goroutine may use it.
type Proc struct {
	*family
	Thread builtin.Thread
	Host   *host.Handle // that of the ish builtin in progress, and so narrowed to its effects

	zsh bool

	flow       zshFlow
	script     *builtin.Script
	lasting    *host.Handle // for copying that outlives the subshell which started it
	sessionEnv []string     // as the first shell found it in this run

	Name       string   // $0
	Params     []string // $1 and on; replace it, never change it in place
	Status     int      // $?
	Dir        string   // absolute, with symbolic links as they were written
	DirStack   []string // below the working directory, latest first; replace it, never change it in place
	Umask      *fs.FileMode
	Options    Options
	OptionChar int                  // how far getopts has got within the argument at OPTIND
	Limits     []host.ResourceLimit // replace it, never change it in place
	BadTest    bool                 // the test in progress is malformed, so its status will be 2
	LastNumber arith.Number         // the value of Zsh's last arithmetic, and so of a function that functions -M names

	Functions cow[*Function]
	Aliases   cow[string]
	Hashed    cow[Program] // where commands were found
	Disabled  cow[bool]    // builtins that enable -n has turned off
	vars      cow[*Variable]
	epoch     uint64 // a Variable with another is shared with some other Proc
	scopes    []scope
	frames    []Call
	foreign   []string // entries of the environment that no variable can stand for
	fds       []*Descriptor
	openDir   *Descriptor // of Dir, so that programs still start once a script has removed it
	traps     traps
	Jobs      []*Job

	parent   *Proc
	outlived atomic.Bool // a subshell that it waited for has left another running
	inbox    *inbox
	depth    int // of subshells
	nesting  int // of eval and substitutions, for the trace
	lenient  int // how many conditions are in progress, within which a failure is no error

	pipeStatus   []int
	lastArgument string
	lastJob      int
	substituted  bool  // a command substitution has set Status since the last command
	unclaimed    []int // the descriptors of process substitutions that no command has taken yet
	restores     []func()
	jump         *Jump
	lateAliases  bool // eval or source has run, and may have defined some
	awaitsJump   bool
	prefixing    bool // assignments are for the command that follows
	calculating  int
	indexed      characters // the text that a subscript of Zsh last looked into
	globs        globs
	trapStatus   *int
	markedSource *diag.Source
	launch       *launch
	feeding      bool   // it is part of a <(...)
	letGo        func() // tells the first shell that it need not wait for this one; see straggler.go
	bodies       int    // how many calls of Do are in progress
	position
	clock
	ZshTables
}

// A family is what a shell shares with all its subshells.
type family struct {
	lookup   func(name string, zsh bool) Builtin
	root     *Proc
	streams  [3]*Descriptor // the standard ones that root started with
	pid      int
	serial   atomic.Uint64
	running  sync.WaitGroup // the subshells that nobody has to wait for
	leavable sync.Map       // how to disown each *host.Process that is the last act of one of those
	inboxes  sync.Map       // by process id
	living   atomic.Int32   // subshells
	failure  atomic.Pointer[error]
	compiled compiled
}

type clock struct {
	started          time.Time
	seed, lastRandom uint32
}

// New starts a shell in the session's directory and environment. It needs to read them.
func New(thread builtin.Thread, h *host.Handle, script *builtin.Script, lookup func(name string, zsh bool) Builtin) (*Proc, error) {
	p := &Proc{family: &family{lookup: lookup}, zsh: script.Dialect == "zsh", script: script, lasting: h, Thread: thread, Host: h, Name: script.Name, Params: script.Args}
	p.root, p.epoch, p.inbox = p, p.serial.Add(1), newInbox(h.Budget())
	for _, stream := range []host.Stream{host.Stdin, host.Stdout, host.Stderr} {
		p.fds = append(p.fds, newDescriptor(h.StreamFile(stream)))
	}
	p.streams = [3]*Descriptor(p.fds)
	if script.Dialect != "" { // the shell of a command literal ends too soon to own them
		for fd, file := range h.InheritedFiles(maxDescriptor) {
			p.swap(fd, newDescriptor(file))
		}
	}
	env, err := h.Environ()
	if err == nil {
		p.Dir, err = h.Cwd()
	}
	if err == nil {
		p.started, err = h.Now()
	}
	if err != nil {
		return nil, err
	}
	if p.pid, err = h.PID(); err != nil {
		p.pid = p.newPID() // the session is cut off from the machine
	}
	p.inbox.pid, p.seed = p.pid, uint32(p.started.UnixNano())
	p.inboxes.Store(p.pid, p.inbox)
	p.sessionEnv = env
	if p.zsh {
		p.bootZsh(env)
	} else {
		p.boot(env)
	}
	return p, p.applyOptions(script.ShellOptions)
}

func (p *Proc) builtins(name string) Builtin { return p.lookup(name, p.zsh) }

// Script gives the facts of the run.
func (p *Proc) Script() *builtin.Script { return p.script }

// Abs puts the working directory before a relative path. An empty path stays empty, and so names nothing.
func (p *Proc) Abs(path string) string {
	if path == "" || vfs.IsAbs(path) {
		return path
	}
	return vfs.Join(p.Dir, path)
}

// SetDir changes the working directory, which the caller has checked. The session's follows that of its first shell.
func (p *Proc) SetDir(dir string) error {
	p.openDir.release()
	p.openDir = nil
	if runtime.GOOS == "linux" { // elsewhere it would be of no use, or keep the folder from being removed
		if file, err := p.Host.OpenDir(dir); err == nil {
			p.openDir = newDescriptor(file)
		}
	}
	if p.Dir = dir; p.IsSubshell() {
		return nil
	}
	return OSFault(dir, p.Host.Chdir(dir))
}

// IsSubshell reports whether p is not the shell that the run started with.
func (p *Proc) IsSubshell() bool { return p != p.root }

// A cow is a map that is copied on the first write after it was shared.
type cow[V any] struct {
	entries map[string]V
	owned   bool
}

// Get gives the value for a name, and whether there is one.
func (c *cow[V]) Get(name string) (V, bool) {
	v, ok := c.entries[name]
	return v, ok
}

// Set gives a name a value.
func (c *cow[V]) Set(name string, v V) {
	c.own()
	c.entries[name] = v
}

// Delete removes a name.
func (c *cow[V]) Delete(name string) {
	c.own()
	delete(c.entries, name)
}

// Clear removes every name.
func (c *cow[V]) Clear() { *c = cow[V]{} }

// Names lists the names, sorted.
func (c *cow[V]) Names() []string { return slices.Sorted(maps.Keys(c.entries)) }

// Has reports whether there is an entry.
func (c *cow[V]) Has(name string) bool {
	_, ok := c.entries[name]
	return ok
}

func (c *cow[V]) own() {
	if !c.owned {
		if c.entries, c.owned = maps.Clone(c.entries), true; c.entries == nil {
			c.entries = map[string]V{}
		}
	}
}

func (c *cow[V]) shared() cow[V] { return cow[V]{entries: c.entries} }
