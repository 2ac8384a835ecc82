package engine

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// What a function can learn of its own call: $PSBoundParameters, $MyInvocation, $input and $PSCmdlet.

var (
	boundType      = &ps.Type{Name: automation + "PSBoundParametersDictionary", Base: ps.DictionaryType, Args: []*ps.Type{ps.StringType, ps.ObjectType}}
	stackFrameType = &ps.Type{Name: automation + "CallStackFrame"}
	cmdletType     = &ps.Type{Name: automation + "PSCmdlet"}
	enumeratorType = &ps.Type{Name: "System.Collections.ArrayList+ArrayListEnumeratorSimple"}
)

func (c *Call) boundTable() *ps.Table {
	if c.boundParameters == nil {
		c.boundParameters = &ps.Table{Of: boundType}
		for _, b := range c.bound {
			c.boundParameters.Set(b.Name, b.value)
		}
	}
	return c.boundParameters
}

func (c *Call) invocation() ps.Value {
	command := &Command{Name: c.Name, Function: c.block}
	if c.block.isFile {
		command.Path = c.block.file
	}
	line, column, text := c.place()
	file := c.callerFile
	return ps.NewObject(ps.InvocationInfoType, "MyCommand", command, "BoundParameters", c.boundTable(),
		"UnboundArguments", cmp.Or(c.extra, ps.NewArray()), "ScriptLineNumber", line, "OffsetInLine", column, "ScriptName", file, "Line", text,
		"PSScriptRoot", folderOf(file), "PSCommandPath", file, "InvocationName", c.calledAs, "ExpectingInput", c.Piped)
}

// place gives where the call is written.
func (c *Call) place() (line, column int, text string) {
	if c.at.Source == nil {
		return 0, 0, ""
	}
	line, column = c.at.Source.Position(c.at.Range.Start)
	return line, column, c.at.Source.Line(line)
}

// Stack gives a CallStackFrame for each call that has led to this one.
func (c *Call) Stack() (frames []ps.Value) {
	for ; c.caller != nil; c = c.caller {
		line, _, _ := c.place()
		frames = append(frames, ps.NewObject(stackFrameType, "ScriptName", c.callerFile, "ScriptLineNumber", line, "InvocationInfo", c.caller.invocation(),
			"FunctionName", c.caller.functionName(), "Command", cmp.Or(c.caller.Name, anonymous), "Location", lineOf(baseName(c.callerFile), line)))
	}
	return frames
}

// trace has a line for each call that has led to this one.
func (c *Call) trace() string {
	var lines []string
	for ; c.caller != nil; c = c.caller {
		line, _, _ := c.place()
		lines = append(lines, "at "+c.caller.functionName()+", "+lineOf(c.callerFile, line))
	}
	return strings.Join(lines, "\n")
}

const anonymous = "<ScriptBlock>"

func (c *Call) functionName() string {
	if c.Name == "" || c.block.isFile {
		return anonymous
	}
	return c.Name
}

func lineOf(file string, line int) string {
	return fmt.Sprintf("%s: line %d", cmp.Or(file, "<No file>"), line)
}

// An inputEnumerator is $input, which gives each item only once.
type inputEnumerator struct{ call *Call }

func (inputEnumerator) Type() *ps.Type { return enumeratorType }

func (e inputEnumerator) next() bool {
	c := e.call
	if len(c.input) == 0 {
		return false
	}
	c.current, c.input = c.input[0], c.input[1:]
	return true
}

func (e inputEnumerator) Each(f func(ps.Value) error) error {
	for e.next() {
		if err := f(e.call.current); err != nil {
			return err
		}
	}
	return nil
}

// A cmdletObject is $PSCmdlet.
type cmdletObject struct{ call *Call }

func (cmdletObject) Type() *ps.Type { return cmdletType }

func (r *Runspace) cmdletObject() ps.Value {
	for c := r.call; c != nil; c = c.caller {
		if c.advanced {
			return cmdletObject{c}
		}
	}
	return nil
}

func defineCmdletObject() {
	ps.Register(cmdletType)
	cmdletType.StaticProperty("CommonParameters", func(*ps.Context, ps.Value) (ps.Value, error) {
		names := ps.NewArray()
		for _, p := range (&signature{advanced: true}).commonParameters() {
			names.Items = append(names.Items, p.Name)
		}
		return names, nil
	})
	cmdletType.StaticProperty("OptionalCommonParameters", func(*ps.Context, ps.Value) (ps.Value, error) {
		return ps.NewArray("WhatIf", "Confirm", "UseTransaction"), nil
	})
	enumeratorType.Method("MoveNext", 0, 0, func(_ *ps.Context, self ps.Value, _ []ps.Value) (ps.Value, error) {
		return self.(inputEnumerator).next(), nil
	})
	property(enumeratorType, "Current", func(_ *Runspace, e inputEnumerator) ps.Value { return e.call.current })

	property(cmdletType, "ParameterSetName", func(_ *Runspace, o cmdletObject) ps.Value { return o.call.ParameterSet() })
	property(cmdletType, "MyInvocation", func(_ *Runspace, o cmdletObject) ps.Value { return o.call.invocation() })
	property(cmdletType, "SessionState", func(*Runspace, cmdletObject) ps.Value { return sessionState() })
	cmdletType.Method("GetUnresolvedProviderPathFromPSPath", 1, 1, fullPath).Effects = effect.ReadLocal
	cmdletMethod("GetVariableValue", 1, 2, func(c *Call, args []ps.Value) (ps.Value, error) {
		if v := c.Runspace.FindVariable(c.Runspace.text(args[0])); v != nil {
			return v.Value, nil
		}
		return append(args[1:len(args):len(args)], nil)[0], nil
	})
	cmdletMethod("ShouldProcess", 1, 3, func(c *Call, args []ps.Value) (ps.Value, error) {
		texts := append(c.Runspace.texts(args), c.Name)
		if len(args) == 3 {
			return c.shouldDo(texts[0])
		}
		return c.ShouldProcess(texts[0], texts[1])
	})
	cmdletMethod("ShouldContinue", 2, 2, func(c *Call, args []ps.Value) (ps.Value, error) { return c.Ask(c.Runspace.text(args[0])) })
	defineWriters()
}

func defineWriters() {
	for name, s := range map[string]stream{"WriteWarning": warningStream, "WriteVerbose": verboseStream, "WriteDebug": debugStream} {
		cmdletMethod(name, 1, 1, func(c *Call, args []ps.Value) (ps.Value, error) {
			return ps.Void, c.remark(s, c.Runspace.text(args[0]))
		})
	}
	cmdletMethod("WriteInformation", 2, 2, func(c *Call, args []ps.Value) (ps.Value, error) {
		return ps.Void, c.Inform(args[0], c.Runspace.texts(ps.Items(args[1])))
	})
	cmdletMethod("WriteObject", 1, 2, func(c *Call, args []ps.Value) (ps.Value, error) {
		if len(args) == 2 && ps.Truth(args[1]) {
			return ps.Void, c.WriteAll(args[0])
		}
		return ps.Void, c.Write(args[0])
	})
	cmdletMethod("WriteError", 1, 1, func(c *Call, args []ps.Value) (ps.Value, error) {
		record, err := c.adopt(args[0])
		if err != nil {
			return nil, err
		}
		return ps.Void, c.abort(c.WriteError(record))
	})
	cmdletMethod("ThrowTerminatingError", 1, 1, func(c *Call, args []ps.Value) (ps.Value, error) {
		record, err := c.adopt(args[0])
		if err != nil {
			return nil, err
		}
		return nil, c.abort(record.Err())
	})
}

// adopt makes an ErrorRecord the function's own.
func (c *Call) adopt(v ps.Value) (*ps.ErrorRecord, error) {
	record, ok := v.(*ps.ErrorRecord)
	if !ok {
		return nil, ps.Fail(automation+"PSInvalidCastException", "Cannot convert the value of type \"%s\" to an ErrorRecord.", ps.TypeOf(v).Name)
	}
	if record.Command != "" {
		record.ID, _, _ = strings.Cut(record.ID, ",")
	}
	record.Command, record.At, record.Thrown, record.Stops = "", diag.Location{}, false, false
	c.sign(record)
	return record, nil
}

func cmdletMethod(name string, least, most int, run func(c *Call, args []ps.Value) (ps.Value, error)) {
	cmdletType.Method(name, least, most, func(_ *ps.Context, self ps.Value, args []ps.Value) (ps.Value, error) {
		return run(self.(cmdletObject).call, args)
	})
}

// property adds one that cannot fail.
func property[T any](t *ps.Type, name string, get func(r *Runspace, self T) ps.Value) {
	t.Property(name, func(c *ps.Context, self ps.Value) (ps.Value, error) { return get(runspaceOf(c), self.(T)), nil })
}
