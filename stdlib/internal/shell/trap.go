package shell

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

// traps are by name: EXIT, ERR, DEBUG, RETURN, or a signal's such as SIGINT. An empty action ignores the signal.
type traps struct {
	actions   map[string]string // never changed in place
	inherited map[string]string // the parent's, which a subshell lists until it sets one
	running   int
	active    []string
	releases  map[string]func() // give the process's signals back
}

func (t *traps) set(name, action string, on bool) {
	if t.actions = maps.Clone(t.actions); !on {
		delete(t.actions, name)
		return
	}
	if t.actions == nil {
		t.actions = map[string]string{}
	}
	t.actions[name] = action
}

// hide takes away the traps that a function does not inherit, and gives them.
func (t *traps) hide(keepErr, keepDebug bool) (hidden map[string]string) {
	if len(t.actions) == 0 {
		return nil
	}
	return t.take(map[string]bool{"ERR": !keepErr, "DEBUG": !keepDebug, "RETURN": !keepDebug})
}

func (t *traps) hideDebug(keep bool) map[string]string {
	return t.take(map[string]bool{"DEBUG": !keep})
}

func (t *traps) take(names map[string]bool) map[string]string {
	hidden := map[string]string{}
	for name, action := range t.actions {
		if names[name] {
			hidden[name] = action
			t.set(name, "", false)
		}
	}
	return hidden
}

// reveal puts hidden traps back, unless others were set meanwhile.
func (t *traps) reveal(hidden map[string]string) {
	for name, action := range hidden {
		if _, replaced := t.actions[name]; !replaced {
			t.set(name, action, true)
		}
	}
}

// forSubshell keeps what is ignored, and what the options pass down.
func (t *traps) forSubshell(options *Options) (kept traps) {
	if kept.inherited, kept.active = t.inherited, slices.Clone(t.active); len(t.actions) > 0 && t.inherited == nil {
		kept.inherited = t.actions
	}
	for name, action := range t.actions {
		_, isFunction := TrapFunction(action)
		if action == "" || isFunction && name != "EXIT" || name == "ERR" && options.Has(ErrTrace) || (name == "DEBUG" || name == "RETURN") && options.Has(FuncTrace) {
			kept.set(name, action, true)
		}
	}
	return kept
}

// Traps gives the traps as the trap builtin lists them. Do not change them.
func (p *Proc) Traps() map[string]string {
	if p.traps.inherited != nil && !p.zsh {
		return p.traps.inherited
	}
	return p.traps.actions
}

// SetTrap sets the action for a condition, or with on false removes it.
func (p *Proc) SetTrap(name, action string, on bool) {
	p.traps.inherited = nil
	p.traps.set(name, action, on)
	if name == "EXIT" && on && !p.zsh && !p.IsSubshell() && p.Host.IsUtility() {
		p.outliveSignals()
	}
	signal, err := host.ParseSignal(name)
	if err != nil {
		return
	}
	p.inbox.catch(signal, on)
	if p.IsSubshell() {
		return
	}
	if release := p.traps.releases[name]; release != nil {
		release()
		delete(p.traps.releases, name)
	}
	if !on {
		return
	}
	var handler func()
	if box := p.inbox; action != "" {
		handler = func() { box.post(signal) }
	}
	if p.traps.releases == nil {
		p.traps.releases = map[string]func(){}
	}
	p.traps.releases[name] = p.Host.CatchSignal(signal, handler)
}

// outliveSignals keeps a nested shell from being stopped at once, so that its EXIT trap can run.
func (p *Proc) outliveSignals() {
	box := p.inbox
	for _, name := range []string{"SIGHUP", "SIGINT", "SIGTERM"} {
		signal, err := host.ParseSignal(name)
		if _, trapped := p.traps.actions[name]; err == nil && !trapped {
			p.Host.CatchSignal(signal, func() { box.post(signal) }) // until the utility ends
		}
	}
}

// trap runs an action, if there is one and it is not running already. The status stays as it was.
func (p *Proc) trap(name string) error {
	action := p.traps.actions[name]
	if action == "" || slices.Contains(p.traps.active, name) {
		return nil
	}
	status, pipeStatus, substituted, lenient := p.Status, slices.Clone(p.pipeStatus), p.substituted, p.lenient
	lastArgument, unclaimed, announced, trapStatus := p.lastArgument, p.unclaimed, p.announced, p.trapStatus
	p.traps.active, p.unclaimed, p.lenient, p.trapStatus = append(p.traps.active, name), nil, 0, &status
	p.traps.running++
	var err error
	if function, ok := TrapFunction(action); ok {
		err = p.callTrap(name, function)
	} else {
		err = p.Eval(action)
	}
	if err != nil {
		err = p.settle("trap", err)
	}
	p.traps.running--
	p.traps.active = p.traps.active[:len(p.traps.active)-1]
	p.lastArgument, p.unclaimed, p.announced, p.lenient, p.trapStatus = lastArgument, unclaimed, announced, lenient, trapStatus
	if err == nil {
		p.Status, p.pipeStatus, p.substituted = status, pipeStatus, substituted
	}
	return err
}

// ExitStatus gives the status for an exit that names none: within a trap, the one from before it.
func (p *Proc) ExitStatus() int {
	if p.trapStatus != nil {
		return *p.trapStatus
	}
	return p.Status
}

// RunTraps acts on the signals that have arrived.
func (p *Proc) RunTraps() error {
	for p.inbox.waiting.Load() {
		for _, signal := range p.inbox.take() {
			name := host.SignalName(signal)
			if _, trapped := p.traps.actions[name]; !trapped && host.IsFatal(signal) {
				return diag.Exit(128 + int(signal))
			}
			if err := p.trap(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// Attend runs traps from within an expansion or a test, as a loop of nothing else would never get to them.
func (p *Proc) Attend() error {
	if p.prefixing {
		return nil
	}
	return p.RunTraps()
}

// An inbox takes the signals for one shell, from any goroutine.
type inbox struct {
	pid     int
	waiting atomic.Bool
	arrived chan struct{}

	mu       sync.Mutex
	budget   *host.Budget // to interrupt, if the shell has one to itself
	signals  []host.Signal
	caught   map[host.Signal]bool
	killedBy host.Signal
}

func newInbox(budget *host.Budget) *inbox {
	return &inbox{budget: budget, arrived: make(chan struct{}, 1)}
}

func (b *inbox) catch(signal host.Signal, on bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.caught == nil {
		b.caught = map[host.Signal]bool{}
	}
	if b.caught[signal] = true; !on || signal == host.SIGKILL {
		delete(b.caught, signal)
	}
}

func (b *inbox) catches() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.caught) > 0
}

func (b *inbox) post(signal host.Signal) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.caught[signal] {
		if !host.IsFatal(signal) {
			return
		}
		if b.killedBy = signal; b.budget != nil {
			b.budget.Interrupt()
		}
	}
	b.signals = append(b.signals, signal)
	b.waiting.Store(true)
	select {
	case b.arrived <- struct{}{}:
	default:
	}
}

func (b *inbox) take() []host.Signal {
	b.mu.Lock()
	defer b.mu.Unlock()
	signals := b.signals
	b.signals = nil
	b.waiting.Store(false)
	return signals
}

// first gives the earliest signal that is waiting, or 0.
func (b *inbox) first() host.Signal {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.signals) == 0 {
		return 0
	}
	return b.signals[0]
}

func (b *inbox) killer() host.Signal {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.killedBy
}
