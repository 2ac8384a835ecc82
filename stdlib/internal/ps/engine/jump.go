package engine

import (
	"errors"
	"strings"

	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A Jump is a way out of a function that is no failure. It travels as an error that runs finally blocks, but no catch.
type Jump string

// The jumps.
const (
	Break    Jump = "break"
	Continue Jump = "continue"
	Return   Jump = "return"

	enough  Jump = "enough"  // a command wants no more input
	stopped Jump = "stopped" // a later command has failed or jumped, which is none of this one's business
	aborted Jump = "aborted" // a function ends its own call with an error
)

func (kind Jump) isStatement() bool { return kind == Break || kind == Continue || kind == Return }

type jump struct {
	kind   Jump
	label  string
	call   *Call
	record *ps.ErrorRecord
	result ps.Value // of a method
}

func (j *jump) Error() string { return string(j.kind) }

func (j *jump) err() error { return diag.New(diag.Exited, "%w", j) }

// To gives the error that makes the jump. The label may be empty.
func (kind Jump) To(label string) error { return (&jump{kind: kind, label: label}).err() }

// Returning gives the error that leaves a script block, or a method with a result.
func Returning(result ps.Value) error { return (&jump{kind: Return, result: result}).err() }

func jumpOf(err error) *jump {
	if err == nil {
		return nil
	}
	j, _ := errors.AsType[*jump](err)
	return j
}

// CatchJump runs part of a loop, and gives the break or continue that came out of it for that loop.
func (r *Runspace) CatchJump(body value.Value, label string) (Jump, error) {
	_, err := r.callBack(body)
	if j := jumpOf(err); j != nil && (j.kind == Break || j.kind == Continue) && (j.label == "" || strings.EqualFold(j.label, label)) {
		return j.kind, nil
	}
	return "", err
}

// callBody runs a Function of a script block, and writes what it returns.
func (r *Runspace) callBody(b *Block, fn value.Value) error {
	if fn.IsNull() {
		return nil
	}
	err := r.emit(fn, r.bodyArguments(b.signature.params, fn)...)
	if j := jumpOf(err); j != nil && j.kind == Return {
		return nil
	}
	return err
}

// bodyArguments gives what a Function that has parameters takes: the values of those that are declared, or $_ if none are.
func (r *Runspace) bodyArguments(params []*Parameter, fn value.Value) []value.Value {
	if !fn.IsFunction() {
		return nil
	}
	if code, ok := fn.Function().Code.(*bytecode.Function); !ok || code.Params == 0 {
		return nil
	}
	if len(params) == 0 {
		return []value.Value{ps.ToIsh(r.item)}
	}
	args := make([]value.Value, len(params))
	for i, p := range params {
		args[i] = ps.ToIsh(r.Variable(p.Name))
	}
	return args
}

func (r *Runspace) emit(fn value.Value, args ...value.Value) error {
	result, err := r.callBack(fn, args...)
	if err != nil || result.IsNull() {
		return err
	}
	return ps.Each(ps.FromIsh(result), r.out)
}

func (r *Runspace) callBack(fn value.Value, args ...value.Value) (value.Value, error) {
	result, err := r.own.Call(fn, args...)
	return result, r.own.EndIfSpent(err)
}
