package ish

import "github.com/ish-lang/ish/internal/diag"

// An Error is why a script did not run to its end. A call of exit is one, with the code E_EXITED.
// A [Builtin] or a [Command] may return one of its own, to choose the Code, Message, Hint and Status.
type Error struct {
	Code    string // such as "E_NOT_FOUND"; docs/errors.md lists them
	Message string
	Hint    string // what to write or do instead, if that is known
	Status  int    // the exit status that the ish command gives

	File         string // empty if the failure has no place in the source
	Line, Column int    // from 1; the column counts code points

	cause *diag.Error
}

func newError(err error) error {
	if err == nil {
		return nil
	}
	cause := diag.From(err)
	e := &Error{Code: string(cause.Code), Message: cause.Message, Hint: cause.Hint, Status: cause.Status, cause: cause}
	if cause.Source != nil {
		e.File = cause.Source.Name
		e.Line, e.Column = cause.Source.Position(cause.Range.Start)
	}
	return e
}

func (e *Error) Error() string {
	if e.cause == nil {
		return e.Message
	}
	return e.cause.Error()
}

// Unwrap lets [errors.Is] find causes such as [context.Canceled] and [io/fs.ErrNotExist].
func (e *Error) Unwrap() error {
	if e.cause == nil {
		return nil
	}
	return e.cause
}
