package diag

// A Code is the stable name of a kind of failure. Scripts and agents branch on it.
type Code string

// The codes. docs/errors.md says when each is raised.
const (
	User             Code = "E_USER"
	Unknown          Code = "E_UNKNOWN"
	Parse            Code = "E_PARSE"
	BadArg           Code = "E_BAD_ARG"
	BadValue         Code = "E_BAD_VALUE"
	UnknownField     Code = "E_UNKNOWN_FIELD"
	NotFound         Code = "E_NOT_FOUND"
	BudgetExceeded   Code = "E_BUDGET_EXCEEDED"
	ToolFailed       Code = "E_TOOL_FAILED"
	Network          Code = "E_NETWORK"
	Unimplemented    Code = "E_UNIMPLEMENTED"
	IO               Code = "E_IO"
	BadState         Code = "E_BAD_STATE"
	PolicyDeny       Code = "E_POLICY_DENY"
	NeedsApproval    Code = "E_NEEDS_APPROVAL"
	OutsideWorkspace Code = "E_OUTSIDE_WORKSPACE"
	OSDenied         Code = "E_OS_DENIED"
	UnknownBuiltin   Code = "E_UNKNOWN_BUILTIN"
	UnknownName      Code = "E_UNKNOWN_NAME"
	ToolMissing      Code = "E_TOOL_MISSING"
	Interrupted      Code = "E_INTERRUPTED"
	OutputClosed     Code = "E_OUTPUT_CLOSED"
	Exited           Code = "E_EXITED" // exit() unwinding; never shown
)

// Unwinding says what a script may do while an error passes through it.
type Unwinding uint8

// From the most that a script may do to the least.
const (
	Catchable   Unwinding = iota // catch and finally blocks run
	CleanupOnly                  // only finally blocks run
	Immediate                    // nothing more runs
)

type traits struct {
	status    int
	retryable bool
	unwinding Unwinding
}

func (c Code) traits() traits {
	switch c {
	case Parse:
		return traits{status: 2, retryable: true}
	case BadArg, UnknownField:
		return traits{status: 64, retryable: true}
	case BadValue:
		return traits{status: 64}
	case NotFound:
		return traits{status: 66, retryable: true}
	case BudgetExceeded:
		return traits{status: 69, unwinding: Immediate}
	case ToolFailed:
		return traits{status: 69}
	case Network:
		return traits{status: 69, retryable: true}
	case Unimplemented:
		return traits{status: 70}
	case IO:
		return traits{status: 74}
	case BadState:
		return traits{status: 76, retryable: true}
	case NeedsApproval:
		return traits{status: 75, retryable: true, unwinding: CleanupOnly}
	case PolicyDeny, OutsideWorkspace:
		return traits{status: 77, unwinding: CleanupOnly}
	case OSDenied:
		return traits{status: 77}
	case UnknownBuiltin, UnknownName, ToolMissing:
		return traits{status: 127}
	case Interrupted:
		return traits{status: 130, unwinding: CleanupOnly}
	case OutputClosed:
		return traits{status: 141, unwinding: CleanupOnly}
	case Exited:
		return traits{unwinding: CleanupOnly}
	default:
		return traits{status: 1}
	}
}

// Unwinding says whether a script can catch an error with this code.
func (c Code) Unwinding() Unwinding { return c.traits().unwinding }

// IsRefusal reports whether the code is one by which the gate refuses an action.
func (c Code) IsRefusal() bool { return c == NeedsApproval || c == PolicyDeny || c == OutsideWorkspace }
