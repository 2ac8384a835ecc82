// Package vm runs bytecode. It knows no source language.
//
// Registers live in one stack, and a call slides a window over it. The loop in
// interpret.go handles the common cases of the common instructions; whatever it
// leaves falls to step.go, which gives every instruction its full meaning.
//
// To embed ish, use the root package's Session.
package vm

import (
	"cmp"
	"runtime/debug"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// A Machine runs programs, one at a time, and keeps their global variables.
type Machine struct {
	Host interface {
		Handle(budget *host.Budget, allowed effect.Set) *host.Handle
	}
	// RunCommand runs a command literal.
	RunCommand func(c *builtin.Context, command *bytecode.Command, input value.Value, values []value.Value) (value.Value, error)
	// EndShell follows a run that has used a shell, and gives the run's outcome in place of err.
	EndShell func(c *builtin.Context, dialect string, err error) error

	globals []value.Value
	shells  map[string]any // by dialect, what is left of the last run's
}

// Run verifies a program and runs it. A program that was compiled to follow
// earlier ones finds their globals as they left them.
func (m *Machine) Run(program *bytecode.Executable, script *builtin.Script, budget *host.Budget) (value.Value, error) {
	if err := bytecode.Verify(program); err != nil {
		return value.Null(), err
	}
	for len(m.globals) < len(program.Globals) {
		m.globals = append(m.globals, value.Unset())
	}
	script.Dialect = program.Dialect
	t := newThread(&run{Machine: m, program: program, script: script}, budget)
	dialect := cmp.Or(program.Dialect, "bash")
	t.globals, t.shell = m.globals, m.shells[dialect]
	result, err := t.protect(value.NewFunction(program.Main, nil), nil)
	if t.shell != nil {
		err = t.guard(func() error { return m.EndShell(t.context(nil, effect.All), program.Dialect, err) })
		if m.shells == nil {
			m.shells = map[string]any{}
		}
		m.shells[dialect] = t.shell
	}
	result.Freeze()
	return result, err
}

// Shell gives the shell that the next run in a dialect will go on in, or nil. A program with no dialect uses Bash's.
func (m *Machine) Shell(dialect string) builtin.SuspendedShell {
	shell, _ := m.shells[dialect].(builtin.SuspendedShell)
	return shell
}

// Saver gives what is left of a dialect's last run, or nil.
func (m *Machine) Saver(dialect string) builtin.Saver {
	saver, _ := m.shells[dialect].(builtin.Saver)
	return saver
}

// Globals gives the global variables, by number. Do not change or keep them.
func (m *Machine) Globals() []value.Value { return m.globals }

// SetGlobals gives a new machine the variables that another had.
func (m *Machine) SetGlobals(globals []value.Value) { m.globals = globals }

// IsSet reports whether a global variable has a value.
func (m *Machine) IsSet(global int) bool {
	return global < len(m.globals) && !m.globals[global].IsUnset()
}

// Global returns the value of a global variable that is set.
func (m *Machine) Global(global int) value.Value {
	m.globals[global].Freeze()
	return m.globals[global]
}

// protect calls fn on an idle thread, and keeps a bug of ours from ending the process.
func (t *thread) protect(fn value.Value, args []value.Value) (result value.Value, err error) {
	err = t.guard(func() error {
		result, err = t.Call(fn, args)
		return err
	})
	return result, err
}

func (t *thread) guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			t.release(len(t.holds))
			t.frames = t.frames[:0]
			err = diag.Internal(cause, debug.Stack())
		}
	}()
	return work()
}
