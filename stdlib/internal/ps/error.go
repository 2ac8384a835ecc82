package ps

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/ish-lang/ish/internal/diag"
)

// An ErrorRecord is an error as a script sees it.
type ErrorRecord struct {
	Extended
	Exception    *Object
	Wrapper      *Object // what held the Exception, while a catch clause for its type runs
	ID, Category string
	Target       Value
	Command      string // the cmdlet or function that reported it, if one did
	Activity     string // what it was doing, if that is not the Command itself
	At           diag.Location
	Trace        func() string // gives its ScriptStackTrace, once it has been raised
	Details      Value         // ErrorDetails, if a script set them
	Thrown       bool          // by throw, or by -ErrorAction Stop: it ends the script unless it is caught
	Stops        bool          // and no preference can silence it
	Written      bool          // to the error stream, so that it is shown on standard error even after 2>&1
}

// Type implements [Typed].
func (*ErrorRecord) Type() *Type { return errorRecordType }

// Message gives the exception's message.
func (r *ErrorRecord) Message() string { return messageOf(r.Exception) }

func (r *ErrorRecord) String() string {
	if details, ok := r.Details.(*Object); ok {
		return messageOf(details)
	}
	return r.Message()
}

func (r *ErrorRecord) Error() string { return r.String() }

// Err makes the error that carries r.
func (r *ErrorRecord) Err() *diag.Error {
	e := diag.New(diag.User, "%w", r)
	e.Location = r.At
	return e
}

// cause gives the exception without the RuntimeException that an operator or a cast wraps it in.
func (r *ErrorRecord) cause() *Object {
	if inner := innerOf(r.Exception); inner != nil && r.Exception.Type().Name == runtimeException {
		return inner
	}
	return r.Exception
}

// Matches reports whether `catch [t]` takes r: by its exception, or by the one that PowerShell wrapped in it.
func (r *ErrorRecord) Matches(t *Type) bool {
	return r.Exception.Type().Is(t) || r.Wrapped(t) != nil || t.Name == runtimeException
}

// Whole undoes what a catch clause for the inner exception did to r, as a bare throw does.
func (r *ErrorRecord) Whole() *ErrorRecord {
	r.Exception = cmp.Or(r.Wrapper, r.Exception)
	return r
}

// Attach gives one of PowerShell's own exceptions its ErrorRecord. That is hidden, or showing either would never end.
func (r *ErrorRecord) Attach() {
	if e := r.Exception; e.Type().Is(exceptionType(runtimeException)) && addedMember(e, "ErrorRecord") == nil {
		added := e.additions()
		added.members = append(added.members, &Member{Name: "ErrorRecord", Hidden: true, Get: func(*Context, Value) (Value, error) { return r, nil }})
		e.Put("WasThrownFromThrowStatement", r.Thrown && !r.Stops)
	}
}

// Wrapped gives the exception of type t that PowerShell wrapped in r's own, or nil. It is the one that `catch [t]` sees.
func (r *ErrorRecord) Wrapped(t *Type) *Object {
	if inner := innerOf(r.Exception); inner != nil && inner.Type().Is(t) && r.Exception.Type().Is(exceptionType(runtimeException)) {
		return inner
	}
	return nil
}

// Fail makes an error that a script can catch, given the full name of an exception and .NET's message.
func Fail(exception, format string, args ...any) error {
	return failure(exception, exception, "OperationStopped", nil, format, args...)
}

func failure(exception, id, category string, inner *Object, format string, args ...any) error {
	r := &ErrorRecord{Exception: NewException(exception, fmt.Sprintf(format, args...), inner), ID: id, Category: category}
	return r.Err()
}

const runtimeException = automation + "RuntimeException"

func runtimeError(id, format string, args ...any) error {
	return failure(runtimeException, id, "InvalidOperation", nil, format, args...)
}

func castError(id string, reason *Object, format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	return failure(runtimeException, id, "InvalidArgument", NewException(automation+"PSInvalidCastException", message, reason), "%s", message)
}

// wrapped puts the exception of an error from [Fail] inside a RuntimeException, as operators do.
func wrapped(err error) error {
	r := RecordOf(err)
	return failure(runtimeException, "RuntimeException", "NotSpecified", r.Exception, "%s", r.Message())
}

// Unsupported makes the error for what PowerShell has and ish lacks. Name the thing; no script can catch it.
func Unsupported(format string, args ...any) error {
	return diag.New(diag.Unimplemented, format, args...)
}

// UnlessCatchable drops an error that a script could have caught, where failing is an answer.
func UnlessCatchable(err error) error {
	if RecordOf(err) == nil {
		return err
	}
	return nil
}

// RecordOf gives what a script would catch for an error, or nil if it may not catch it.
func RecordOf(err error) *ErrorRecord {
	if err == nil {
		return nil
	}
	e, isCoded := errors.AsType[*diag.Error](err)
	if r, ok := errors.AsType[*ErrorRecord](err); ok {
		if isCoded && r.At.Source == nil {
			r.At = e.Location
		}
		return r
	}
	if !isCoded || e.Code.Unwinding() != diag.Catchable || e.Code == diag.Unimplemented || e.Code == diag.Unknown {
		return nil
	}
	exception, category := runtimeException, "NotSpecified"
	switch {
	case errors.Is(err, fs.ErrNotExist):
		exception, category = "System.IO.FileNotFoundException", "ObjectNotFound"
	case e.Code == diag.OSDenied:
		exception, category = "System.UnauthorizedAccessException", "PermissionDenied"
	case e.Code == diag.IO:
		exception, category = "System.IO.IOException", "WriteError"
	case e.Code == diag.Network:
		exception, category = "System.Net.Http.HttpRequestException", "InvalidOperation"
	case e.Code == diag.Parse:
		exception, category = automation+"ParseException", "ParserError"
	}
	return &ErrorRecord{Exception: NewException(exception, e.Message, nil), ID: exception, Category: category, At: e.Location}
}
