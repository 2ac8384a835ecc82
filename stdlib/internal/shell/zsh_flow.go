package shell

import (
	"errors"
	"strconv"
	"strings"
	"unicode"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// In Zsh an error abandons all that is running, as far as the nearest eval, source or always.

func isExit(err error) bool { return diag.Is(err, diag.Exited) }

// contain makes a status of an error or a mistake in syntax that has ended eval or source.
func (p *Proc) contain(err error, status int) error {
	if fault, ok := p.syntaxFault(err).(*Fault); ok { //nolint:errorlint // it is never wrapped
		p.Warn("%v", fault)
	} else if !errors.Is(err, errAbandoned) {
		return err
	}
	p.Status, p.globs.failed = status, false
	return nil
}

// SparesProgram reports whether an error in expanding a command only makes it fail, as it then has. Zsh globs
// for a program after it has forked, so there a pattern that matches nothing does not end the script.
func (p *Proc) SparesProgram(name string, err error) bool {
	_, isFunction := p.Functions.Get(name)
	unmatched := p.globs.failed
	p.globs.failed = false
	if !unmatched || isFunction || name != "command" && p.Builtin(name) != nil || !errors.Is(p.Abandon(err), errAbandoned) {
		return false
	}
	p.Status = 1
	return true
}

const tryBlockError = "TRY_BLOCK_ERROR"

// Always runs body, and then cleanup however body ended. The cleanup may call off an error, or raise one.
func (p *Proc) Always(body, cleanup value.Value) error {
	err := p.DoFirst(body)
	failed := errors.Is(err, errAbandoned)
	exits := isExit(err) && !failed && !errors.Is(err, errReturned) && !errors.Is(err, errJumped)
	if err != nil && !isExit(err) || exits && (p.flow.abrupt || !p.InFunction()) {
		return err
	}
	flag, outer, jump := "0", p.Value(tryBlockError), p.jump
	if failed {
		flag, p.Status = "1", 1
	}
	status := p.Status
	p.define(tryBlockError, Integer, scalar(flag))
	cleanupErr := p.Do(cleanup)
	fails := p.Value(tryBlockError) != "0"
	p.define(tryBlockError, Integer, scalar(outer))
	switch {
	case cleanupErr != nil && !errors.Is(cleanupErr, errReturned) && !errors.Is(cleanupErr, errAbandoned) && !exits:
		return cleanupErr
	case fails && !exits:
		return unwinding(errAbandoned, 1)
	case errors.Is(cleanupErr, errReturned) && (err == nil || failed):
		return p.Return(status)
	case failed:
		err = nil
	}
	p.Status, p.jump = status, jump
	return err
}

// failInZsh does what follows a command that has failed, outside any condition or in a function that one has called.
func (p *Proc) failInZsh() error {
	if p.lenient == 0 && !p.flow.failureSeen {
		if err := p.trap("ERR"); err != nil {
			return err
		}
		p.flow.failureSeen = true
	}
	returns := p.Options.Has(ErrReturn) && p.lenient == p.flow.lenientBelow && p.traps.running == 0
	switch {
	case p.lenient == 0 && p.Options.Has(ErrExit), returns && !p.CanReturn():
		status, err := p.exit(diag.Exit(p.Status))
		if p.flow.abrupt = true; err != nil {
			return err
		}
		return diag.Exit(status)
	case returns:
		return p.Return(p.Status)
	}
	return nil
}

// exitZsh gives the status of a shell that stopped for the given reason, after its EXIT trap and its zshexit hooks.
func (p *Proc) exitZsh(reason error) (int, error) {
	if p.flow.abrupt {
		return p.outcome(reason)
	}
	if diag.Is(reason, diag.Parse) {
		diag.From(reason).Status = 1
	}
	status, err := p.runExitTrap(reason)
	if err == nil && p.inbox.killer() == 0 && !p.IsSubshell() {
		p.Status = status
		if reason = p.RunHooks("zshexit"); reason != nil {
			status, err = p.outcome(reason)
		}
	}
	return status & 0xff, err
}

// A function such as TRAPINT is a trap whose action is its name after this.
const functionTrap = "\x00"

// TrapFunction gives the name of the function that is a trap's action, if one is.
func TrapFunction(action string) (string, bool) { return strings.CutPrefix(action, functionTrap) }

// ZshCondition gives the name under which a trap is kept, for a name without SIG.
func ZshCondition(name string) (string, bool) {
	switch name {
	case "ZERR", "ERR":
		return "ERR", true
	case "EXIT", "DEBUG":
		return name, true
	}
	if name == "" || !unicode.IsUpper(rune(name[0])) {
		return "", false
	}
	signal, err := host.ParseSignal("SIG" + name)
	return host.SignalName(signal), err == nil
}

// noteDefinition makes a trap of a function that has the name of one.
func (p *Proc) noteDefinition(f *Function) {
	f.Sticky = p.flow.sticky
	if name, ok := strings.CutPrefix(f.Name, "TRAP"); ok {
		if condition, ok := ZshCondition(name); ok {
			p.SetTrap(condition, functionTrap+f.Name, true)
		}
	}
}

// callTrap runs a function as a trap. If it fails for a signal, the shell is interrupted.
func (p *Proc) callTrap(condition, name string) error {
	f, defined := p.Functions.Get(name)
	signal, err := host.ParseSignal(condition)
	isSignal := err == nil && condition != "EXIT"
	if !defined {
		if p.SetTrap(condition, "", false); isSignal && host.IsFatal(signal) {
			return diag.Exit(128 + int(signal))
		}
		return nil
	}
	if _, err := p.Test(func() error { return p.Call(f, []string{strconv.Itoa(int(signal))}) }); err != nil || !isSignal || p.Status == 0 {
		return err
	}
	if p.Status > 128 {
		return diag.Exit(p.Status)
	}
	return unwinding(errAbandoned, 1)
}

// zshLine gives the line in progress, which within a function counts from its start. A script that marks its lines has counted so itself.
func (p *Proc) zshLine() int {
	if last := len(p.frames) - 1; last >= 0 && p.markedSource == nil {
		return p.place().Line - p.frames[last].Line
	}
	return p.place().Line
}

// warnZsh writes a message after the function or file, the builtin if there is one, and the line.
func (p *Proc) warnZsh(command, message string) {
	at := Place{p.place().File, p.zshLine()}
	if last := len(p.frames) - 1; last >= 0 && p.frames[last].Function != "source" {
		at.File = p.frames[last].Function
	}
	if command != "" {
		at.File += ":" + command
	}
	if at.Line > 0 && !p.Options.Has(Interactive) {
		at.File += ":" + strconv.Itoa(at.Line)
	}
	_ = p.Write(2, at.File+": "+inZshOrder(message)+"\n") // there is nowhere else to say so
}

// inZshOrder puts the reason for a failure before its subject, where the message is one that both dialects use.
func inZshOrder(message string) string {
	for _, reason := range []string{
		"command not found", "No such file or directory", "Permission denied", "Is a directory", "Not a directory", "Bad file descriptor",
	} {
		if subject, ok := strings.CutSuffix(message, ": "+reason); ok && !strings.Contains(subject, "error") {
			return strings.ToLower(reason) + ": " + subject
		}
	}
	return message
}

// Disown makes the latest job one that the shell does not list or wait for.
func (p *Proc) Disown() {
	if last := len(p.Jobs) - 1; last >= 0 {
		p.Jobs = p.Jobs[:last:last]
	}
}

// defineZshCommandVariables makes the variables that are about commands and options.
func (p *Proc) defineZshCommandVariables() {
	p.defineZshStacks()
	p.define(tryBlockError, Integer, scalar("-1"))
	p.define("options", Associative|Hiding|HidesValue|Special, &Variable{compute: (*Proc).optionTable})
}
