// Package diag describes failures as data: a code, a message, a place in the
// source and perhaps a hint. Front ends decide how they look.
package diag

import (
	"errors"
	"fmt"
	"strings"
)

// An Error is any failure that a user can meet.
//
// The layers that it passes through fill in what they know, so make a new one
// for each failure rather than sharing one.
type Error struct {
	Code       Code
	Message    string // lower case, with no final stop
	Hint       string // what to write or do instead
	DidYouMean []string
	Retryable  bool // whether a corrected attempt may succeed
	Status     int  // the exit status if nothing catches it

	Builtin string   // the builtin that failed, if one did
	Details []Detail // further fields of the record that catch binds

	Location         // the zero Location until a layer knows the place
	Stack    []Frame // the calls that led there, innermost first

	// Incomplete marks a syntax error that more input could mend.
	Incomplete bool

	cause error
}

// A Detail is a named fact about a failure. Value is a string, an int, a bool or an ish value.
type Detail struct {
	Name  string
	Value any
}

// MaxFrames is how many calls an Error remembers.
const MaxFrames = 40

// A Frame is one active call: the function, and how far it had got.
type Frame struct {
	Function string
	Location
}

// New makes an error. The format is that of [fmt.Errorf], and %w keeps a cause.
func New(code Code, format string, args ...any) *Error {
	message := fmt.Errorf(format, args...)
	traits := code.traits()
	return &Error{
		Code:      code,
		Message:   message.Error(),
		Retryable: traits.retryable,
		Status:    traits.status,
		cause:     errors.Unwrap(message),
	}
}

// Exit makes the error that ends a run with the given status.
func Exit(status int) *Error {
	e := New(Exited, "exit %d", status)
	e.Status = status
	return e
}

// From finds the coded error in err, or else wraps err as E_UNKNOWN.
func From(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return New(Unknown, "%w", err)
}

// Is reports whether err has the given code.
func Is(err error, code Code) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Code == code
}

func (e *Error) Error() string {
	if e.Source == nil {
		return fmt.Sprintf("%s: %s", e.Code, e.Message)
	}
	return fmt.Sprintf("%s: %s: %s", e.Location, e.Code, e.Message)
}

func (e *Error) Unwrap() error { return e.cause }

// At sets the place of the failure.
func (e *Error) At(source *Source, r Range) *Error {
	e.Location = Location{source, r}
	return e
}

// WithHint says what to write or do instead.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// With adds a [Detail].
func (e *Error) With(name string, value any) *Error {
	e.Details = append(e.Details, Detail{name, value})
	return e
}

// Final marks a failure that trying again will not mend, whatever its code says.
func (e *Error) Final() *Error {
	e.Retryable = false
	return e
}

// Suggest offers the candidates that are close to the misspelt name, if any are.
func (e *Error) Suggest(name string, candidates []string) *Error {
	e.DidYouMean = Closest(name, candidates)
	e.Retryable = e.Retryable || len(e.DidYouMean) > 0
	return e
}

// NoMember makes the error for a member that a module lacks.
func NoMember(module, name string, members []string) *Error {
	err := New(UnknownField, "%s has no member %s", module, name).Suggest(name, members)
	if len(err.DidYouMean) > 0 || len(members) == 0 {
		return err
	}
	if err.WithHint("it has %s", strings.Join(members, ", ")); OurSpelling(name) != "" {
		return err.WithHint("write %s; %s", OurSpelling(name), err.Hint)
	}
	return err
}

// Internal makes the error for a panic, which is always a bug of ours.
func Internal(cause any, stack []byte) *Error {
	return New(Unknown, "internal error: %v", cause).WithHint("this is a bug in ish; please report it").With("trace", string(stack))
}
