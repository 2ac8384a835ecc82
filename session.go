// Package ish runs scripts in the ish shell language, Bash, Zsh and PowerShell inside a Go program.
//
// A [Session] is the one way in: source and options go in, and a [Value] or an
// [Error] comes out. The ish command and its REPL are built on it.
//
// Scripts have the real machine unless [Options] say otherwise. Give untrusted ones a [Sandbox], or a policy.
// A [Builtin] or a [Command] lets them call Go, and a [Tool] offers a session to a language model.
package ish

import (
	"cmp"
	"context"
	"io"
	"sync"
	"sync/atomic"

	"github.com/ish-lang/ish/compiler"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/image"
	"github.com/ish-lang/ish/internal/journal"
	"github.com/ish-lang/ish/internal/nested"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/sandbox"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib"
	"github.com/ish-lang/ish/vm"
)

// A Session has a working directory, an environment and streams of its own, which
// last from one run to the next. Sessions share nothing. One runs one thing at a
// time, and its methods may be called from any goroutine.
type Session struct {
	limits   host.Limits
	config   host.Config
	host     *host.Host
	settings guard.Settings
	guard    *guard.Guard     // nil where the gate is off
	sandbox  *sandbox.Sandbox // nil without one, and in a fork
	commands []Command
	journal  *journal.Journal
	opened   builtin.Sessions            // by its scripts
	budget   atomic.Pointer[host.Budget] // of the run in progress

	isNested bool // it is a program that another session's run has started

	mu      sync.Mutex // held while code runs
	scope   resolve.Scope
	history image.History // of scope
	held    int64         // the memory that earlier runs have left
	machine *vm.Machine   // has the variables that scope names
	// lingering are the budgets of runs that used the machine's shell, under which its jobs go on.
	lingering []*host.Budget
}

// NewSession starts a session. Close it when it is no longer needed.
func NewSession(options Options) (*Session, error) {
	options, err := options.steadied()
	if err != nil {
		return nil, newError(err)
	}
	s, config := &Session{limits: host.Limits(options.Limits), settings: options.gateSettings(), commands: options.Commands}, options.hostConfig()
	if s.settings.Library, err = options.library(); err == nil {
		err = cmp.Or(checkCommands(options.Commands), s.settings.Complete())
	}
	if err == nil {
		s.guard, err = guard.New(s.settings, &config)
	}
	if err == nil && options.Sandbox != nil {
		s.limits = options.Limits.inSandbox()
		s.sandbox, err = options.Sandbox.enter(&config, options.programNames)
		s.settings.Dir, s.settings.Env = config.Dir, nil // builtins can ask about them
	}
	if err == nil {
		err = s.open(config, options.Stderr)
	}
	if err != nil {
		s.sandbox.Close()
		return nil, newError(cmp.Or(err, s.guard.Close()))
	}
	s.journal.Recover()
	if options.Restore == nil {
		return s, nil
	}
	if err := s.restore(options.Restore); err != nil {
		_ = s.Close() // it has started nothing that could fail to end
		return nil, newError(err)
	}
	return s, nil
}

func (s *Session) open(config host.Config, notices io.Writer) (err error) {
	s.journal = s.gate().NewJournal(notices)
	config.Languages = nested.Languages{Session: (*interpreter)(s)}
	if s.config = config; config.Sandbox == nil {
		config.Journal = s.journal
	}
	if s.host, err = host.New(config); err != nil {
		return err
	}
	if s.limits = s.gate().Limits(s.limits); config.OwnsProcess {
		s.held = host.WholeHeap
	}
	s.machine, s.journal.Programs = s.newMachine(), s.host
	return nil
}

// Fork starts a session that can run beside s, with no input and the given output. It has the present
// directory and environment of s, but none of its definitions. The same gate holds it, so the programs
// of each can reach the other's servers. Close it before s.
func (s *Session) Fork(stdout, stderr io.Writer) (*Session, error) {
	config := s.config
	config.Dir, config.Env = s.Place()
	config.Stdin, config.Stdout, config.Stderr, config.OwnsProcess = nil, stdout, stderr, false
	fork := &Session{limits: s.limits, settings: s.settings, commands: s.commands, guard: s.guard.Fork(&config)}
	if err := fork.open(config, stderr); err != nil {
		return nil, newError(err)
	}
	return fork, nil
}

func (s *Session) gate() gate {
	return gate{guard.Office{Settings: &s.settings, Guard: s.guard}, s.commands}
}

func (s *Session) library() *builtin.Library { return s.settings.Library() }

func (s *Session) newMachine() *vm.Machine {
	return &vm.Machine{Host: s.host, RunCommand: stdlib.RunCommand, EndShell: stdlib.EndShell}
}

// Close ends the session's background processes, and the shells that calls of [Session.Eval] shared, whose EXIT traps run.
// A program that was disowned goes on only if the session's options came from [Inherited].
func (s *Session) Close() error {
	if s.mu.TryLock() { // or else code is still running, and is not waited for
		for _, budget := range s.lingering {
			budget.Close()
		}
		s.lingering = nil
		shells := shellsOf(s.machine)
		for i, shell := range shells {
			if shell != nil && shell.Discard() {
				shells[i] = nil
			}
		}
		s.mu.Unlock()
		for i, language := range shellLanguages {
			if shells[i] != nil {
				_, _ = s.run(context.Background(), Script{Language: language}, s.machine, nil) // its status is nobody's
			}
		}
	}
	defer s.sandbox.Close()
	return newError(cmp.Or(s.journal.Close(), s.host.Close(), s.guard.Close()))
}

// shellLanguages are those whose shells have jobs and traps.
var shellLanguages = [...]string{"bash", "zsh"}

func shellsOf(machine *vm.Machine) (shells [len(shellLanguages)]builtin.SuspendedShell) {
	for i, language := range shellLanguages {
		shells[i] = machine.Shell(language)
	}
	return shells
}

// Run runs a script and returns the value of its last statement. The script sees none
// of the session's definitions, and leaves none. Any error is an [*Error].
//
// When ctx ends, the script stops at once, as if it had run out of time.
func (s *Session) Run(ctx context.Context, script Script) (Value, error) {
	return s.run(ctx, script, s.newMachine(), nil)
}

// Eval is like [Session.Run], but the script sees what earlier calls of Eval
// defined, and its own definitions last, as they do in the REPL.
//
// Bash scripts share one shell until one exits, and its exported variables are the session's.
// A script that ends with a status other than 0, but does not exit, gives E_TOOL_FAILED.
// Zsh scripts share another shell likewise, and PowerShell scripts a runspace.
func (s *Session) Eval(ctx context.Context, script Script) (Value, error) {
	return s.run(ctx, script, s.machine, &s.scope)
}

func (s *Session) run(ctx context.Context, script Script, machine *vm.Machine, scope *resolve.Scope) (Value, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	budget := host.NewBudget(ctx, s.limits)
	s.budget.Store(budget)
	defer s.budget.Store(nil)
	before := shellsOf(machine)

	budget.Inherit(s.held)
	defer func() { s.held = budget.Held() }()

	s.guard.Begin()
	result, err := s.execute(script, machine, scope, budget)
	if diag.Is(err, diag.BudgetExceeded) {
		s.host.EndPrograms()
	}
	if err = s.journal.End(s.guard.End(cmp.Or(err, s.host.Flush()))); scope != nil && shellsOf(machine) != before {
		s.lingering = append(s.lingering, budget)
	} else {
		budget.Close()
	}
	return Value(result), newError(err)
}

func (s *Session) execute(script Script, machine *vm.Machine, scope *resolve.Scope, budget *host.Budget) (value.Value, error) {
	files := s.host.Handle(budget, effect.ReadLocal)
	source, language, err := script.read(files)
	if err != nil {
		return value.Null(), err
	}
	facts := builtin.Script{
		Path: script.Path, Name: script.name(), Args: script.Args, Library: s.library(),
		Gate: s.gate(), Handles: s.settings.Handles(), Shell: translator{}, ShellOptions: script.ShellOptions, Continues: scope != nil,
	}
	facts.Journal, facts.Sessions = s.journal, &s.opened
	facts.NewEvaluator = func() builtin.Evaluator { return s.newEvaluator(facts) }
	run := journal.Run{Context: budget.Context, What: script.summary(), Atomic: script.Atomic, Lasts: scope != nil}
	if language != "ish" {
		if language != "bash" {
			script.Prelude = ""
		}
		if language == "sh" {
			language = "bash"
		}
		if err := s.begin(run); err != nil {
			return value.Null(), err
		}
		return value.Null(), shellRun{machine, budget, facts, s.foreseer(), language}.script(source, script.Prelude)
	}
	if scope != nil {
		scope = new(*scope) // the session's stays as it is unless the program runs
	}
	resolved, err := resolveIsh(source, script.Path, files, s.library(), scope)
	if err != nil {
		return value.Null(), err
	}
	program, err := compiler.Compile(resolved)
	if err == nil {
		err = s.begin(run)
	}
	if err != nil {
		return value.Null(), err
	}
	s.foreseer().Foresee(program)
	result, err := machine.Run(program, &facts, budget)
	if scope != nil {
		scope.Commit(machine.IsSet)
		s.scope = *scope
		s.history.Add(resolved, program, machine.IsSet)
	}
	return result, err
}

// Interrupt does what Ctrl-C does: the running script stops with E_INTERRUPTED, after its
// finally blocks. A program that has the terminal gets to handle the key itself first.
func (s *Session) Interrupt() {
	if budget := s.budget.Load(); budget != nil {
		s.host.Interrupt(budget)
	}
}

// Stop is like [Session.Interrupt], but ends the programs that the script is waiting for
// rather than letting them decide.
func (s *Session) Stop() {
	if budget := s.budget.Load(); budget != nil {
		budget.Interrupt()
	}
}

// Place gives the session's working directory and environment as they are now.
func (s *Session) Place() (dir string, env []string) {
	budget := host.NewBudget(context.Background(), host.Limits{})
	defer budget.Close()
	h := s.host.Handle(budget, effect.ReadLocal)
	dir, _ = h.Cwd() // both fail only when the budget has ended
	env, _ = h.Environ()
	return dir, env
}

// Names lists what calls of [Session.Eval] have defined, sorted.
func (s *Session) Names() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.scope.Names()
}

// Variable returns a variable that a call of [Session.Eval] defined.
func (s *Session) Variable(name string) (Value, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	global, ok := s.scope.Global(name)
	if !ok {
		return Value(value.Null()), false
	}
	return Value(s.machine.Global(global)), true
}
