package engine

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// An error is of one of three kinds. One that a command reports lets that command go on. One that is returned ends
// its statement, and then the script goes on unless a try is waiting. One that is Thrown ends the script.

const (
	automation       = "System.Management.Automation."
	runtimeException = automation + "RuntimeException"
	maxErrors        = 256 // in $Error
)

// Failure makes an error that a script can catch, given the full name of its exception, its id and its ErrorCategory.
func Failure(exception, id, category, format string, args ...any) error {
	record := &ps.ErrorRecord{Exception: ps.NewException(exception, fmt.Sprintf(format, args...), nil), ID: id, Category: category}
	return record.Err()
}

func causedBy(cause *ps.ErrorRecord, err error) error {
	ps.RecordOf(err).Exception.Put("InnerException", cause.Exception)
	return err
}

// orFail gives err, or else a new error.
func orFail(err error, exception, format string, args ...any) error {
	if err != nil {
		return err
	}
	return ps.Fail(exception, format, args...)
}

// stopping gives the error for a preference of Stop, which no other preference can silence.
func stopping(record *ps.ErrorRecord) error {
	record.Thrown, record.Stops = true, true
	return record.Err()
}

// Report writes an error that lets the command go on, and gives nil. It gives an error, to be returned,
// if the preference is Stop or if err is not one that a script may see. A nil err is no error.
func (c *Call) Report(err error) error {
	record := ps.RecordOf(err)
	if record == nil || record.Thrown {
		return err
	}
	c.sign(record)
	return c.WriteError(record)
}

// sign names the command in an error of its own.
func (c *Call) sign(record *ps.ErrorRecord) {
	if record.Command != "" || record.At.Source != nil {
		return
	}
	record.Command, record.At = c.Name, c.at
	if c.cmdlet != nil {
		record.ID += ",Microsoft.PowerShell.Commands." + strings.ReplaceAll(c.Name, "-", "") + "Command"
	} else if c.Name != "" {
		record.ID += "," + c.Name
	}
}

// CallerName gives the name of the function or script that has called the command, if any.
func (c *Call) CallerName() string { return c.caller.Name }

// WriteError is [Call.Report] for a record that is to stay as it is.
func (c *Call) WriteError(record *ps.ErrorRecord) error {
	r, a := c.Runspace, c.action(errorStream)
	if record.At.Source == nil {
		record.At = c.at
	}
	record.Thrown, record.Stops, c.pipeline.failed = false, false, true
	if a == ignore {
		return nil
	}
	switch r.remember(record); a {
	case stop:
		return stopping(record)
	case silentlyContinue:
		return nil
	default:
		return r.writeError(record)
	}
}

func (r *Runspace) writeError(record *ps.ErrorRecord) error {
	record.Written = true
	return r.send(errorStream, record)
}

// remember adds an error to $Error and to the variables that collect errors, once.
func (r *Runspace) remember(record *ps.ErrorRecord) {
	if record.Trace == nil {
		from := &Call{caller: r.call, callerFile: r.file, at: record.At}
		record.Trace = from.trace
	}
	r.keep(errorStream, record)
	if all := r.errors.Items; len(all) == 0 || all[0] != record {
		r.errors.Items = slices.Insert(r.errors.Own()[:min(len(all), maxErrors-1)], 0, ps.Value(record))
	}
}

func (r *Runspace) showError(record *ps.ErrorRecord) error {
	text := record.String()
	if record.Command != "" {
		text = record.Command + ": " + text
	}
	if record.At.Source != nil {
		text = record.At.String() + ": " + text
	}
	if err := r.printer.Release(); err != nil {
		return err
	}
	_, err := io.WriteString(r.own.Host.Stderr(), text+"\n")
	return cmp.Or(err, r.transcribe(text+"\n"))
}

// Throw gives the error for `throw what`.
func (r *Runspace) Throw(what ps.Value) error {
	if handled, ok := r.item.(*ps.ErrorRecord); ok && ps.IsNull(what) {
		what = handled.Whole()
	}
	record, ok := what.(*ps.ErrorRecord)
	if !ok {
		record = &ps.ErrorRecord{Category: "OperationStopped", At: r.own.Thread.Location()}
		if exception, ok := what.(*ps.Object); ok && exception.Type().Is(ps.ExceptionType) {
			record.Exception = exception
		} else if ps.IsNull(what) {
			record.Exception = ps.NewException(runtimeException, "ScriptHalted", nil)
		} else {
			record.Exception, record.Target = ps.NewException(runtimeException, r.text(what), nil), what
		}
		record.ID = record.Message()
	}
	record.Thrown, record.Stops = true, false
	return record.Err()
}

// Caught gives the record for what a catch of ish has bound.
func (r *Runspace) Caught(bound value.Value) (*ps.ErrorRecord, error) {
	err := r.own.Thread.Failure(bound)
	record := ps.RecordOf(err)
	if record == nil {
		return nil, err
	}
	if err := r.own.Budget.Err(); err != nil {
		return nil, err
	}
	r.failed = true
	r.remember(record)
	record.Attach()
	return record, nil
}

// Recover follows a statement that failed. It gives nil if the script goes on.
func (r *Runspace) Recover(bound value.Value) error {
	record, err := r.Caught(bound)
	if err != nil {
		return err
	}
	if r.tries > 0 || record.Stops {
		return record.Err()
	}
	return r.goOn(record, record.Thrown)
}

// goOn deals with the error of a statement as the preference says.
func (r *Runspace) goOn(record *ps.ErrorRecord, isFatal bool) error {
	switch a := r.preference(errorStream); {
	case a.isSilent():
		return nil
	case a == stop:
		record.Stops = true // but only as far as the end of an advanced function, unless it was thrown
		return record.Err()
	case isFatal:
		return record.Err()
	}
	return r.writeError(record)
}

// EnterTry starts the body of a try.
func (r *Runspace) EnterTry() { r.tries++ }

// LeaveTry ends it.
func (r *Runspace) LeaveTry() { r.tries = max(r.tries-1, 0) }

func recordIn(v ps.Value) (*ps.ErrorRecord, error) {
	if record, ok := v.(*ps.ErrorRecord); ok {
		return record, nil
	}
	return nil, ps.Unsupported("expected an ErrorRecord, not a value of type [%s]", ps.TypeOf(v))
}

// Catches reports whether a clause for a type takes an ErrorRecord.
func (r *Runspace) Catches(v ps.Value, typeName string) (bool, error) {
	record, err := recordIn(v)
	t, missing := ps.FindType(r.own, typeName)
	if err = cmp.Or(err, missing); err != nil {
		return false, err
	}
	inner := record.Wrapped(t)
	unsigned := record.Stops && t == record.Exception.Type() && t.Name == automation+"ItemNotFoundException"
	if all := r.errors.Own(); (inner != nil || unsigned) && len(all) > 0 && all[0] == record {
		all[0] = new(*record) // $Error keeps the whole
	}
	if inner != nil {
		record.Exception, record.Wrapper = inner, record.Exception
	} else if unsigned { // the clause sees the exception's own record, which knows of no command
		record.ID, _, _ = strings.Cut(record.ID, ",")
		record.Command = ""
	}
	return record.Matches(t) || record.Stops && t.Name == automation+"ActionPreferenceStopException", nil
}

// Rethrow gives the error for an ErrorRecord that is to go on as it was.
func (r *Runspace) Rethrow(v ps.Value, thrown bool) error {
	record, err := recordIn(v)
	if err != nil {
		return err
	}
	if thrown {
		return r.Throw(record.Whole())
	}
	return record.Err()
}

// Trap gives an ErrorRecord to the first trap for its type, or else to the first for any.
func (r *Runspace) Trap(v ps.Value, traps []value.Value) error {
	record, err := recordIn(v)
	if err != nil {
		return err
	}
	body, err := r.chooseTrap(record, traps)
	if err != nil {
		return err
	}
	if body.IsNull() {
		return stopping(record)
	}
	err = r.CallFunction(r.own, body, ps.Invocation{Item: record, HasItem: true, NewScope: true}, r.out)
	switch j := jumpOf(err); {
	case j != nil && j.kind == Continue:
		return nil
	case j != nil && j.kind == Break:
		return stopping(record)
	case err != nil:
		return err
	}
	return r.goOn(record, false)
}

func (r *Runspace) chooseTrap(record *ps.ErrorRecord, traps []value.Value) (general value.Value, err error) {
	for i, trap := range traps {
		switch {
		case trap.IsString():
		case i > 0 && traps[i-1].IsString():
			if takes, err := r.Catches(record, traps[i-1].Str()); takes || err != nil {
				return trap, err
			}
		case general.IsNull():
			general = trap
		}
	}
	return general, nil
}
