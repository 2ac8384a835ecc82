// Package guard holds a session to a policy. The host asks it before every effect.
//
// All that it goes by is read once, when the session starts, so that nothing which runs
// under it can change the rules. docs/security.md says what it promises.
package guard

import (
	"cmp"
	"crypto/rand"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/ish-lang/ish/internal/audit"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/journal"
	"github.com/ish-lang/ish/internal/netgate"
	"github.com/ish-lang/ish/internal/policy"
	"github.com/ish-lang/ish/internal/secret"
	"github.com/ish-lang/ish/internal/state"
)

// A Guard is the gate of one session. It is safe for concurrent use.
// Begin, Foresee, End and Close do nothing on nil, which is the gate when it is off.
type Guard struct {
	Settings
	policy  *policy.Policy
	sources []string // where the policy came from
	state   state.Dir
	// logFiles go by the workspace that the operator named, where `ish audit verify` looks, though a policy may narrow it.
	logFiles audit.Files
	places
	jail     *vfs.Jail
	network  *netgate.Gate
	confiner *confiner
	journal  *journal.Journal
	isFork   bool // jail and confiner are another's to close

	links     []string
	linksOnce sync.Once

	startEnv []string          // as the script first sees it
	secrets  map[string]string // the variables that it sees as placeholders
	redactor *secret.Redactor
	writers  []*secret.Writer
	notices  io.Writer

	asking sync.Mutex // held until a request that needs approval is settled, so that a person gets one question at a time
	mu     sync.Mutex
	log    *audit.Log // opened on first use
	run    run
}

// A run is what the guard remembers until the next starts.
type run struct {
	id       string
	program  *bytecode.Executable
	used     Counts
	approved []approval
	logged   map[string]bool // reads and notices, which are recorded once each
	refusal  error           // the first
	controls map[string]fingerprint
}

// New makes the guard that settings ask for, and changes config so that the host obeys it.
// If they ask for none, it gives nil and changes nothing.
func New(settings Settings, config *host.Config) (*Guard, error) {
	if !settings.isOn() && (!settings.Sandbox || !settings.journals()) {
		return nil, nil
	}
	if settings.Sandbox {
		return nil, misconfigured("a sandbox cannot be held to a policy, a workspace or the gate's counts, or keep a journal or an audit log").
			WithHint("its mounts, hosts and programs say what it may do")
	}
	g := &Guard{Settings: settings, notices: cmp.Or(config.Stderr, io.Discard), redactor: settings.Redactor(), confiner: new(confiner)}
	for _, step := range []func() error{g.findWorkspace, g.loadPolicy, g.enterCopy, g.findPlaces} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	if g.Workspace != "" {
		var err error
		if g.jail, err = vfs.NewJail(g.writable, func(path string) bool { return g.closedBy(path) == "" }); err != nil {
			return nil, misconfigured("cannot open a writable folder: %w", err)
		}
		config.FS, config.Workspace = g.jail, g.Workspace
	}
	if g.restricts() {
		g.network = &netgate.Gate{Env: g.Env, Listed: g.policy.ListsHost}
		config.Transport = g.network.Transport()
	}
	config.Guard, config.Dir, config.Env = g, g.Dir, g.scriptEnv()
	g.wrapStreams(config)
	g.Begin()
	return g, nil
}

// Fork gives a guard with the same rules and confinement for runs beside those of g, and changes config so that
// the host obeys it. Nothing is read again, so what has run under g has no say. It gives nil on nil.
func (g *Guard) Fork(config *host.Config) *Guard {
	if g == nil {
		return nil
	}
	fork := &Guard{
		Settings: g.Settings, policy: g.policy, sources: g.sources, state: g.state, logFiles: g.logFiles, places: g.places,
		jail: g.jail, network: g.network, confiner: g.confiner, isFork: true,
		startEnv: g.startEnv, secrets: g.secrets, redactor: g.redactor, notices: cmp.Or(config.Stderr, io.Discard),
	}
	config.Guard = fork
	fork.wrapStreams(config)
	fork.Begin()
	return fork
}

// restricts reports whether the policy refuses anything that the jail does not.
func (g *Guard) restricts() bool { return g.policy.Base != policy.Permissive || g.policy.HasRules() }

// Limits gives limits that are no looser than those of the policy and the governors.
func (o Office) Limits(limits host.Limits) host.Limits {
	limits.Time, limits.Output = tighter(limits.Time, o.Timeout), tighter(limits.Output, o.Output)
	if g := o.Guard; g != nil {
		limits.Time, limits.Memory = tighter(limits.Time, g.policy.Timeout), tighter(limits.Memory, g.policy.Memory)
	}
	return limits
}

// tighter gives the lower of two limits, where zero is none.
func tighter[N int64 | time.Duration](a, b N) N { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// scriptEnv gives the environment with a placeholder for each secret, so that no script ever holds one.
func (g *Guard) scriptEnv() []string {
	if !g.Holds() {
		g.startEnv = g.Env
		return g.Env
	}
	g.secrets = map[string]string{}
	for _, entry := range g.Env {
		name, text, _ := strings.Cut(entry, "=")
		if text != "" && g.hidesSecrets() && secret.IsName(name) {
			g.secrets[name], entry = text, name+"="+secret.Placeholder(name)
		}
		if !isOperators(name) {
			g.startEnv = append(g.startEnv, entry)
		}
	}
	if g.temp != "" {
		g.startEnv = override(g.startEnv, "TMPDIR="+g.temp)
	}
	return g.startEnv
}

func (g *Guard) wrapStreams(config *host.Config) {
	if file, ok := config.Stdin.(*os.File); ok && g.Agent && term.IsTerminal(int(file.Fd())) {
		config.Stdin = nil // nobody is going to type
	}
	if !g.Redacts() {
		return
	}
	redacted := func(to io.Writer) io.Writer {
		if to == nil {
			return nil
		}
		w := g.redactor.Writer(to)
		g.writers = append(g.writers, w)
		return w
	}
	joint := host.SamePlace(config.Stdout, config.Stderr)
	if config.Stdout = redacted(config.Stdout); joint {
		config.Stderr = config.Stdout
	} else {
		config.Stderr = redacted(config.Stderr)
	}
}

// Begin starts a run, with fresh counts and no approvals.
func (g *Guard) Begin() {
	if g == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.run = run{id: strings.ToLower(rand.Text()[:12]), logged: map[string]bool{}}
}

// Foresee tells the run in progress what its script is known to do, so that one refusal can list all that it needs.
func (g *Guard) Foresee(program *bytecode.Executable) {
	if g == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.run.program = program
}

// End reports what programs did to control files, and gives the outcome of a run that ended with err.
// A refusal is the outcome, whatever the script went on to do.
func (g *Guard) End(err error) error {
	if g == nil {
		return err
	}
	g.flush()
	g.reportControls()
	g.mu.Lock()
	defer g.mu.Unlock()
	if diag.Is(err, diag.BudgetExceeded) {
		return err
	}
	return cmp.Or(g.run.refusal, err)
}

func (g *Guard) flush() {
	for _, w := range g.writers {
		_ = w.Flush() // a stream that fails has said so already
	}
}

// Close releases all that the guard holds.
func (g *Guard) Close() error {
	if g == nil {
		return nil
	}
	g.flush()
	if !g.isFork {
		if g.confiner.close(); g.jail != nil {
			g.jail.Close()
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.log == nil {
		return nil
	}
	log := g.log
	g.log = nil
	return log.Close()
}
