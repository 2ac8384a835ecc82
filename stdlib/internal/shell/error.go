package shell

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

// A Status is the failure of a command that has nothing to say.
type Status int

func (s Status) Error() string { return "status " + strconv.Itoa(int(s)) }

// A Fault is a failure that the shell reports and survives. In a builtin it becomes the
// status; in an expansion or an assignment it abandons the top-level command.
type Fault struct {
	Message string
	Status  int
}

func (f *Fault) Error() string { return f.Message }

// Faultf makes a Fault with the status 1.
func Faultf(format string, args ...any) error { return &Fault{fmt.Sprintf(format, args...), 1} }

// Misuse makes a Fault with the status 2.
func Misuse(format string, args ...any) error { return &Fault{fmt.Sprintf(format, args...), 2} }

// OSFault words a failure of the host as the system does. One that ends the run stays as it is.
func OSFault(subject string, err error) error {
	if err == nil || Ends(err) {
		return err
	}
	return Faultf("%s: %s", subject, host.Reason(err))
}

// Ends reports whether err is on its way out of the shell, and so must be passed on as it is.
func Ends(err error) bool {
	e, ok := errors.AsType[*diag.Error](err)
	return ok && e.Code.Unwinding() != diag.Catchable
}

// Jumps that no bytecode could make unwind as exits do, so that only finally blocks see them.
var (
	errAbandoned = errors.New("the command was abandoned")
	errReturned  = errors.New("the function returned")
	errJumped    = errors.New("the loop was left")
)

func unwinding(cause error, status int) error {
	e := diag.New(diag.Exited, "%w", cause)
	e.Status = status
	return e
}

// Warn writes a message to the shell's standard error, after the place in the script.
func (p *Proc) Warn(format string, args ...any) {
	if p.zsh {
		p.warnZsh("", fmt.Sprintf(format, args...))
		return
	}
	place := p.Name
	if at := p.place(); at.Line > 0 && !p.Options.Has(Interactive) {
		place = fmt.Sprintf("%s: line %d", at.File, at.Line)
	}
	_ = p.Write(2, place+": "+fmt.Sprintf(format, args...)+"\n") // there is nowhere else to say so
}

// Fatal reports a failure, and gives the error that ends the shell.
func (p *Proc) Fatal(format string, args ...any) error {
	p.Warn(format, args...)
	if p.Options.Has(Interactive) && !p.IsSubshell() {
		return unwinding(errAbandoned, 1)
	}
	if p.Options.Has(ErrExit) { // only then does Bash run the EXIT trap on the spot
		return p.Exit(1)
	}
	return diag.Exit(1)
}

// Abandon reports a Fault, and gives the error that skips the rest of the top-level command.
// Any other error stays as it is.
func (p *Proc) Abandon(err error) error {
	return p.abandon(err, p.Options.Has(ErrExit) && p.lenient == 0)
}

// AbandonArithmetic is Abandon for an error in arithmetic, which set -e overlooks.
func (p *Proc) AbandonArithmetic(err error) error { return p.abandon(err, false) }

func (p *Proc) abandon(err error, fatal bool) error {
	if _, coded := err.(*diag.Error); coded || err == nil { //nolint:errorlint // a Fault may have one as its cause
		return err
	}
	if !p.zsh && (fatal || p.Options.Has(Posix)) {
		return p.Fatal("%v", err)
	}
	p.Warn("%v", err)
	return unwinding(errAbandoned, 1)
}

// Recover lets the script go on after an abandoned command. It gives back any other error.
func (p *Proc) Recover(err error) error {
	if !errors.Is(err, errAbandoned) || p.zsh && (p.nesting > 0 || !p.Options.Has(Interactive) && !p.Options.Has(ContinueOnError)) {
		return err
	}
	p.Status = 1
	return nil
}

// settle turns what a builtin returned into the status. It gives back an error that ends more than the command.
func (p *Proc) settle(name string, err error) error {
	switch e := err.(type) { //nolint:errorlint // these are never wrapped
	case nil:
		p.Status = 0
	case Status:
		p.Status = int(e)
	case *diag.Error:
		return err
	default:
		p.Status = 1
		if fault, ok := e.(*Fault); ok { //nolint:errorlint // as above
			p.Status = fault.Status
		}
		p.complain(name, err)
	}
	return nil
}

// complain reports a failure, under the name of a builtin if there is one.
func (p *Proc) complain(name string, err error) {
	switch {
	case p.zsh:
		p.warnZsh(name, err.Error())
	case name == "":
		p.Warn("%v", err)
	default:
		p.Warn("%s: %v", name, err)
	}
}

// Result gives the status as a builtin returns it, unless there is an error to pass on.
func (p *Proc) Result(err error) error {
	if err != nil || p.Status == 0 {
		return err
	}
	return Status(p.Status)
}
