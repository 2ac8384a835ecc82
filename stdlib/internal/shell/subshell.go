package shell

import (
	"cmp"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// A Body is what a subshell runs: Run if that is set, and otherwise an ish function of no parameters.
type Body struct {
	Func value.Value
	Run  func(*Proc) error
	// Brief says that it waits for nothing and writes less than a pipe holds, so that it can finish before the next stage starts.
	Brief bool
}

// EchoIsBrief reports whether an echo of so many bytes would be [Body.Brief].
func (p *Proc) EchoIsBrief(size int) bool {
	_, replaced := p.Functions.Get("echo")
	return size < pipeRoom && !replaced && p.Builtin("echo") != nil && !p.Options.Has(XTrace) && p.traps.actions["DEBUG"] == ""
}

// A subshell is a copy of a shell with something to run.
type subshell struct {
	*Proc
	body Body
}

// fork copies the shell. If the copy is to run beside this one, it gets a budget of its own, so that it can be killed.
func (p *Proc) fork(body Body, beside bool) (subshell, error) {
	budget := p.Host.Budget()
	if err := p.admit(budget); err != nil {
		return subshell{}, err
	}
	child := &Proc{
		family: p.family, script: p.script, lasting: p.lasting, Host: p.Host, parent: p, inbox: newInbox(nil), epoch: p.serial.Add(1),
		Name: p.Name, Params: p.Params, Status: p.Status, Dir: p.Dir, DirStack: p.DirStack, Umask: p.Umask,
		Options: p.Options, OptionChar: p.OptionChar, Limits: p.Limits, foreign: p.foreign,
		Functions: p.Functions.shared(), Aliases: p.Aliases.shared(), Hashed: p.Hashed.shared(),
		Disabled: p.Disabled.shared(), vars: p.vars.shared(),
		scopes: slices.Clone(p.scopes), traps: p.traps.forSubshell(&p.Options),
		depth: p.depth + 1, nesting: p.nesting, lenient: p.lenient,
		pipeStatus: slices.Clone(p.pipeStatus), lastArgument: p.lastArgument, lastJob: p.lastJob,
		position: p.position, markedSource: p.markedSource, clock: p.clock, lateAliases: p.lateAliases, feeding: p.feeding,
	}
	child.ZshTables = p.shared()
	p.flow.failureSeen = false
	child.zsh, child.flow = p.zsh, p.flow
	child.frames, child.callSites, child.origins = slices.Clone(p.frames), slices.Clone(p.callSites), slices.Clone(p.origins)
	child.scopes, child.seed = slices.Clip(child.scopes), p.seed+uint32(child.epoch)*2654435761
	for i := range child.scopes {
		child.scopes[i].names = slices.Clone(child.scopes[i].names)
	}
	for name := range child.traps.actions {
		if signal, err := host.ParseSignal(name); err == nil {
			child.inbox.catch(signal, true)
		}
	}
	if beside {
		budget = budget.Fork()
		child.Host, child.inbox.budget = p.Host.With(budget), budget
		p.share()
	}
	var err error
	if child.Thread, body.Func, err = p.Thread.Fork(budget, child, body.Func); err != nil {
		return subshell{}, err
	}
	p.living.Add(1)
	child.fds, child.openDir = slices.Clone(p.fds), p.openDir.retain()
	for _, d := range child.fds {
		d.retain()
	}
	return subshell{child, body}, nil
}

// admit says whether another subshell may start. Too many end the whole run, as nobody need be waiting for this one.
func (p *Proc) admit(budget *host.Budget) error {
	const maxLiving, size = 8192, 8 << 10
	if most := min(maxLiving, budget.Limits().Depth); int(p.living.Load()) >= most {
		budget.Abort(diag.New(diag.BudgetExceeded, "more than %d subshells are running at once", most).
			With("limit", "depth").WithHint("look for recursion that never ends"))
	}
	return cmp.Or(budget.Err(), budget.Reserve(size))
}

// share gives up changing anything in place, as a copy of the shell is going to run beside it. The shells that
// are waiting for this one must do so too. A shell that waits for all its copies has no such need.
func (p *Proc) share() {
	for ancestor := p.parent; ancestor != nil; ancestor = ancestor.parent {
		ancestor.outlived.Store(true)
	}
	p.epoch = p.serial.Add(1)
	p.vars.owned, p.Functions.owned, p.Aliases.owned, p.Hashed.owned, p.Disabled.owned = false, false, false, false, false
	p.ZshTables = p.shared()
}

// rejoin follows the end of the subshells that p waited for.
func (p *Proc) rejoin() {
	if p.outlived.Swap(false) {
		p.share()
	}
}

func (p *Proc) runBody(body Body) error {
	if body.Run == nil {
		return p.Do(body.Func)
	}
	return p.Abandon(body.Run(p))
}

// run runs the subshell to its end. An error is one that ends its parent too.
func (s subshell) run() (status int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = diag.Internal(cause, debug.Stack())
		}
	}()
	defer s.close()
	return s.exit(s.runBody(s.body))
}

// exit gives the status of a shell that stopped for the given reason, after its EXIT trap.
func (p *Proc) exit(reason error) (int, error) {
	if p.zsh {
		return p.exitZsh(reason)
	}
	return p.runExitTrap(reason)
}

func (p *Proc) runExitTrap(reason error) (int, error) {
	status, err := p.outcome(reason)
	if p.traps.actions["EXIT"] == "" || p.inbox.killer() == host.SIGKILL || err != nil && diag.From(err).Code.Unwinding() == diag.Immediate {
		return status, err
	}
	p.Host.Budget().Resume()
	p.Status = status
	if reason = p.trap("EXIT"); reason != nil && (err == nil || diag.Is(err, diag.Parse)) {
		if err != nil { // the trap's own exit takes its place
			p.Warn("%v", err)
		}
		status, err = p.outcome(reason)
	}
	p.traps.set("EXIT", "", false)
	return status, err
}

// Exit gives the error that ends the shell. The EXIT trap runs first, so that it sees the locals and redirections in force.
func (p *Proc) Exit(status int) error {
	if p.zsh { // there each function's trap runs on the way out
		p.Status = status
		return diag.Exit(status & 0xff)
	}
	status, err := p.exit(diag.Exit(status))
	if err != nil {
		return err
	}
	return diag.Exit(status)
}

func (p *Proc) outcome(reason error) (int, error) {
	if signal := p.inbox.killer(); signal != 0 && (reason == nil || diag.Is(reason, diag.Interrupted) || diag.Is(reason, diag.Exited)) {
		p.inbox.take()
		return 128 + int(signal), nil
	}
	if reason == nil {
		return p.Status, nil
	}
	e := diag.From(reason)
	if e.Code == diag.Exited || e.Code == diag.OutputClosed {
		return e.Status, nil
	}
	return e.Status, e
}

func (p *Proc) close() {
	for _, d := range p.fds {
		d.release()
	}
	if p.IsSubshell() {
		p.living.Add(-1)
	}
	p.openDir.release()
	if p.fds, p.openDir = nil, nil; p.inbox.pid != 0 {
		p.inboxes.Delete(p.inbox.pid)
	}
}

// Subshell runs body in a copy of the shell, and sets the status.
func (p *Proc) Subshell(body Body) error {
	child, err := p.fork(body, false)
	if err == nil {
		if p.isEnding() {
			child.letGo = p.letGo
		}
		p.Status, err = child.run()
		p.rejoin()
	}
	return err
}

// Capture is command substitution. It sets the status.
func (p *Proc) Capture(body Body) (string, error) {
	child, err := p.fork(body, false)
	if err != nil {
		return "", err
	}
	budget := p.Host.Budget()
	c := &capture{text: value.Buffer{Meter: budget}, done: make(chan struct{})}
	child.swap(1, (&Descriptor{capture: c}).retain()).release()
	child.nesting++
	if !p.zsh {
		child.Jobs = p.unfinishedJobs()
	}
	child.Options.Turn(ErrExit, p.Options.Has(ErrExit) && p.Options.Has(InheritErrExit))
	p.Status, err = child.run()
	if p.rejoin(); err != nil {
		return "", err
	}
	select {
	case <-c.done:
	case <-budget.Context().Done():
		return "", budget.Err()
	}
	return p.Substituted(c.text.String()), c.err
}

// Substituted gives what a command substitution makes of its output.
func (p *Proc) Substituted(output string) string {
	if p.substituted = true; !p.zsh && strings.Contains(output, "\x00") {
		p.Warn("warning: command substitution: ignored null byte in input")
		output = strings.ReplaceAll(output, "\x00", "")
	}
	return strings.TrimRight(output, "\n")
}

// pipe makes the two ends of a pipe.
func (p *Proc) pipe() (r, w *Descriptor, err error) {
	readEnd, writeEnd, err := p.Host.Pipe()
	if err != nil {
		return nil, nil, OSFault("pipe error", err)
	}
	r, w = newDescriptor(readEnd), newDescriptor(writeEnd)
	r.private = true
	return r, w, nil
}

// Pipeline runs stages side by side, each in a subshell, and concludes.
func (p *Proc) Pipeline(stages []Body) error {
	var (
		running  sync.WaitGroup
		statuses = make([]int, len(stages))
		errs     = make([]error, len(stages))
		input    = p.descriptor(0).retain()
		last     = len(stages) - 1
		inPlace  = p.Options.Has(LastPipe) && !p.Options.Has(Monitor) && !p.zsh || p.zsh && !p.isEnding() && !p.Options.Has(emulatesSh)
		ending   = !inPlace && p.isEnding()
	)
	u, _ := p.redirect(nil)
	for i := 0; i <= last && errs[last] == nil; i++ {
		if i == last && inPlace {
			p.share()
			before := p.swap(0, input)
			if p.zsh && stages[i].Run == nil { // a failure within a loop or a group counts
				errs[i] = p.runBody(stages[i])
			} else {
				_, errs[i] = p.Test(func() error { return p.runBody(stages[i]) })
			}
			input, statuses[i] = p.swap(0, before), p.Status
			break
		}
		child, err := p.fork(stages[i], false)
		if errs[last] = err; err != nil {
			break
		}
		child.swap(0, input).release()
		if input = nil; !p.zsh {
			child.Jobs = slices.Clone(p.Jobs)
		}
		if i == last {
			if ending {
				child.letGo = p.letGo
			}
			statuses[i], errs[i] = child.run()
			break
		}
		var output *Descriptor
		input, output, errs[last] = p.pipe()
		child.swap(1, output).release()
		if stages[i].Brief {
			statuses[i], errs[i] = child.run()
			continue
		}
		letGo := func() {}
		if ending {
			letGo = child.straggle()
		}
		running.Go(func() {
			defer letGo()
			statuses[i], errs[i] = child.run()
		})
	}
	input.release()
	running.Wait()
	p.restore(u)
	p.rejoin()
	if err := cmp.Or(errs...); err != nil {
		return p.Abandon(err)
	}
	p.Status, p.pipeStatus = statuses[last], statuses
	for _, status := range statuses {
		if status != 0 && p.Options.Has(PipeFail) {
			p.Status = status
		}
	}
	return p.conclude()
}

// Finish ends a run of the first shell: its EXIT trap runs, and it waits for the subshells that are still
// running, which would otherwise die with the process. It gives the error that carries the exit status.
func (p *Proc) Finish(reason error) error {
	status, err := p.exit(reason)
	for _, release := range p.traps.releases {
		release()
	}
	for len(p.restores) > 0 {
		p.Restore()
	}
	p.close()
	if err == nil && p.inbox.killer() == 0 && !p.script.Continues { // or else they end with the session
		err = p.awaitStragglers()
	}
	if err == nil && status != 0 {
		return diag.Exit(status)
	}
	return err
}
