// Package builtin says how a builtin is declared, checked and called.
//
// One [Decl] gives a builtin's signature, effects, summary and example. Argument
// checks, help and the reference all derive from it, and its example runs as a test.
package builtin

import (
	"fmt"
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

// A Func implements a builtin. args has a checked value for each parameter (the
// default, or null, where the caller gave none) followed by any rest arguments.
// It must not change the values, and may keep the slice only inside a Stream or Text that it returns.
type Func func(c *Context, args []value.Value) (value.Value, error)

// A Decl declares a builtin.
type Decl struct {
	// Signature gives the name, parameters and result, in the notation that [Type] describes:
	//
	//	take(items: Stream<T>, n: Int) -> Stream<T>
	//	round(x: Number, digits?: Int) -> Number
	//	pad_left(text: String, width: Int, fill: String = " ") -> String
	//	path_join(...parts: String) -> String
	//	math.pi: Float
	Signature string
	Aliases   []string // other names, such as "arr.take"
	Piped     string   // the parameter that | fills; the first, if empty
	// Stage is used after | instead, where a piped value means something that no argument
	// could: grep("x", "file") but text | grep("x"). It has the same name.
	Stage *Decl

	Effects effect.Set // never zero: say effect.Pure
	// Narrow, if there is one, gives the Effects that a call needs. It sees String literals, and null for any other argument.
	Narrow func(args []value.Value) effect.Set
	// Targets are the files that it acts on, for forecasts. If they are nil, its Effects fall on the parameter
	// named path or dir. A parameter named url gives the host, and one named command the program.
	Targets []Target
	Slight  bool // it only asks facts or waits, so that a forecast does not list it

	Summary string // one sentence
	Detail  string // what else a user must know, if anything
	// Example is a program that is run as a test. After an expression, `#=> literal` states
	// its value, and `#!> E_CODE text` the error that it raises.
	Example string
	Run     Func
	// Quick, if a pure builtin has it, is tried before Run, and reports whether it has the result. Nothing has checked its arguments, or their number.
	Quick func(args []value.Value) (value.Value, bool)
	// QuickIn is Quick for a member of a dialect, and gets what [Thread.Shell] holds. It must not call back.
	QuickIn func(shell any, args []value.Value) (value.Value, bool)
	Slip    Slip // a likely mistake, if there is one

	parseOnce sync.Once
	parsed    Signature
	narrowed  sync.Map // effect.Set to *Decl
}

// A Target is a file or folder that a builtin acts on.
type Target struct {
	Param   string // the parameter that names it, or a field such as "options.stdout"; if empty, the builtin chooses it
	Suffix  string // a parameter whose text is added to the name
	Classes effect.Set
}

// A Slip is a call that was meant for another builtin: when the arguments
// are refused and one of them has the Kind, the Hint says what to write.
type Slip struct {
	Kind value.Kind
	Hint string
}

func (s Slip) shows(arg value.Value) bool { return arg.Kind() == s.Kind }

// A Signature is the parsed form of [Decl.Signature].
type Signature struct {
	Params   []Param
	Rest     *Param // nil unless there are rest arguments
	Required int    // how many of Params must be given
	Piped    int    // the position that | fills
	Result   *Type
	Constant bool // a named value, and not a function
}

// A Param is one parameter of a builtin.
type Param struct {
	Name     string
	Type     *Type
	Optional bool // it may be left out, or given as null
	Default  value.Value
}

// FunctionName gives the main name, such as "file.read".
func (d *Decl) FunctionName() string { return d.Signature[:strings.IndexAny(d.Signature, "(:")] }

// Parsed returns the Signature, reading it on first use so that start-up does not pay for it.
func (d *Decl) Parsed() *Signature {
	d.parseOnce.Do(func() {
		var err error
		if d.parsed, err = parseSignature(d.Signature, d.Piped); err != nil {
			panic(fmt.Sprintf("builtin: bad signature %q: %v", d.Signature, err))
		}
	})
	return &d.parsed
}

// AsStage returns the declaration that applies after |.
func (d *Decl) AsStage() *Decl {
	if d.Stage != nil {
		return d.Stage
	}
	return d
}

// For returns the declaration with only the effects that [Decl.Narrow] finds for the arguments.
func (d *Decl) For(args []value.Value) *Decl {
	effects := d.Narrow(args)&d.Effects | effect.Pure
	known, ok := d.narrowed.Load(effects)
	if !ok {
		known, _ = d.narrowed.LoadOrStore(effects, &Decl{
			Signature: d.Signature, Piped: d.Piped, Effects: effects, Targets: d.Targets, Slight: d.Slight,
			Summary: d.Summary, Detail: d.Detail, Example: d.Example, Run: d.Run, Quick: d.Quick, Slip: d.Slip,
		})
	}
	return known.(*Decl)
}

// Param returns the parameter that takes argument i, or nil if there is none.
func (s *Signature) Param(i int) *Param {
	if i < len(s.Params) {
		return &s.Params[i]
	}
	return s.Rest
}

// Takes reports whether a call may have that many arguments.
func (s *Signature) Takes(count int) bool {
	return count >= s.Required && (count <= len(s.Params) || s.Rest != nil)
}

// Streams reports whether the result may be a Stream or Text.
func (s *Signature) Streams() bool { return s.Result.Kinds&value.Lazy != 0 }
