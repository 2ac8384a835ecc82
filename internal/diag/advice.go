package diag

import (
	"fmt"
	"slices"
)

// Advice gives the Hint or, where there is none, the next step for any failure of this kind.
// An agent gets it, as it has no manual at hand.
func (e *Error) Advice() string {
	switch {
	case e.Hint != "":
		return e.Hint
	case len(e.DidYouMean) > 0:
		return fmt.Sprintf("did you mean %s?", e.DidYouMean[0])
	case e.Builtin != "" && (e.Code == BadArg || e.Code == BadValue || e.Code == BadState):
		return fmt.Sprintf("help(%q) says what it needs", e.Builtin)
	case e.Code == Parse && !slices.ContainsFunc(e.Details, func(d Detail) bool { return d.Name == "dialect" }):
		return "ish guide prints the syntax of ish; if the code is Bash, run it with --bash, or with the language bash"
	}
	return e.Code.advice()
}

func (c Code) advice() string {
	switch c {
	case Parse:
		return "correct the source at this line and column"
	case BadArg, BadValue:
		return "check the value before this step"
	case UnknownField:
		return "keys(r) lists a Record's fields"
	case UnknownName, UnknownBuiltin:
		return "declare it with let or fn, or put text in quotes; help() lists the builtins"
	case NotFound:
		return "check the name; a relative path starts at the working directory"
	case BudgetExceeded:
		return "do less in one run, or ask the operator to raise the limit"
	case ToolFailed:
		return "read what the program wrote to standard error"
	case ToolMissing:
		return "install the program, or give its path"
	case Network:
		return "check the address, and try again"
	case Unimplemented:
		return "do it another way, as trying again will not help"
	case IO, OSDenied:
		return "check the path's type and permissions"
	case BadState:
		return "do first what this step depends on"
	case NeedsApproval:
		return "ask the operator to approve it"
	case PolicyDeny, OutsideWorkspace:
		return "do without it, or ask the operator"
	case Interrupted:
		return "the run was stopped from outside, and may be half done"
	case Unknown:
		return "this is a bug in ish; please report it"
	}
	return "the script raised this itself"
}
