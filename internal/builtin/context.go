package builtin

import (
	"slices"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/handles"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/journal"
	"github.com/ish-lang/ish/internal/value"
)

// A Context is what a builtin may use. It belongs to one thread of the VM, and stays
// valid while any Stream or Text that the builtin returned is running.
type Context struct {
	Host   *host.Handle // narrowed to the effects that the builtin declares
	Budget *host.Budget // call Reserve before a large allocation, and Step in a long loop
	Runes  *value.Runes
	Script *Script
	Thread Thread

	arguments [4]value.Value
}

// Script is what a program can learn about its own run.
type Script struct {
	Path    string // empty unless the source is a file
	Name    string // the path, or what stands for it
	Args    []string
	Library *Library

	Gate    Gate
	Journal *journal.Journal
	Handles handles.Store

	NewEvaluator func() Evaluator
	Sessions     *Sessions

	Dialect      string // of the shell that the run starts, if it needs one
	Shell        Translator
	ShellOptions []string // those that a shell starts with: a name to turn on, or +name to turn off
	Continues    bool     // a later run will go on in the same shell
}

// Compile translates source that a running shell has come up with, and charges for that.
func Compile(translator Translator, code ShellCode, budget *host.Budget) (value.Value, error) {
	if err := budget.Work(host.CompileSteps(code.Text)); err != nil {
		return value.Null(), err
	}
	return translator.Compile(code)
}

// A Thread runs ish functions.
type Thread interface {
	// Call calls a Function. It reads args before it runs any code.
	Call(fn value.Value, args []value.Value) (value.Value, error)
	// Fold replaces total with fn(total, item), and lets fn change it in place where nothing else holds it.
	Fold(fn value.Value, total *Total, item value.Value) error
	// Parallel calls fn on each item, on every core, and returns the results in order.
	// Each call sees its own snapshot of the variables that fn captured.
	// If calls fail, it returns the error of the earliest item. Zero workers means one for each core.
	Parallel(fn value.Value, items []value.Value, workers int) ([]value.Value, error)
	// Fork gives a thread that starts with a snapshot of every variable, and fn as that thread must call it.
	// The two threads may run side by side.
	Fork(budget *host.Budget, shell any, fn value.Value) (Thread, value.Value, error)
	// IsEnding reports whether a fork has only to return once the builtin in progress has. The caller vouches
	// for a number of calls back that are in progress; any other might be followed by more.
	IsEnding(callbacks int) bool
	// Shell is where a dialect keeps its state for this thread.
	Shell() *any
	// Access gives access to the host beyond a builtin's own, for a shell to start and end with.
	Access(effects effect.Set) *host.Handle
	// Location gives the place of the instruction in progress.
	Location() diag.Location
	// Failure gives the error that a catch has just bound as a Record, with its cause.
	Failure(caught value.Value) error
}

// A Total is what [Thread.Fold] has so far.
type Total struct {
	Value value.Value
	Owned bool // leave it to Fold
}

// Call calls a Function.
func (c *Context) Call(fn value.Value, args ...value.Value) (value.Value, error) {
	if len(args) > len(c.arguments) {
		return c.Thread.Call(fn, slices.Clone(args))
	}
	// Passing a copy keeps args off the heap.
	for i, arg := range args { //nolint:staticcheck // for one or two, a loop is quicker than copy
		c.arguments[i] = arg
	}
	return c.Thread.Call(fn, c.arguments[:len(args)])
}

// Test calls a Function that must return a Bool or null.
func (c *Context) Test(fn, item value.Value) (bool, error) {
	result, err := c.Call(fn, item)
	if err != nil {
		return false, err
	}
	return result.Truth()
}

// Option returns a field of an optional Record of options, or null if either is absent.
func Option(options value.Value, name string) value.Value {
	if !options.IsRecord() {
		return value.Null()
	}
	option, _ := options.Record().Get(name)
	return option
}
