package engine

import (
	"strings"
	"sync"
	"unicode"

	"github.com/ish-lang/ish/internal/effect"
)

// A Cmdlet declares a built-in command. Its member in the module, the binding of its arguments and its entry in the docs derive from this.
type Cmdlet struct {
	Name    string
	Aliases []string
	Summary string // one sentence
	Example string // ish in the dialect, which runs as a test if there is one
	Effects effect.Set
	// Narrow, if there is one, gives the Effects that a call needs from those of its arguments that are String literals.
	Narrow func(literals []string) effect.Set
	Paths  map[string]effect.Set // the parameters that name files, for forecasts
	// Params has one parameter a line: its name, its type, and then any of a position, required, pipe, byname,
	// rest, blank, alias=A,B, set=A,B and oneof=a,b. The set that is named first is the default.
	// Common parameters are the engine's; so are WhatIf and Confirm where Changes is set.
	Params  string
	Changes bool

	Begin   func(c *Call) (Stage, error) // for one that keeps state; or else
	Process func(c *Call) error          // once for each input, or once if nothing is piped

	parseOnce sync.Once
	parsed    *signature
}

// A Stage is a command that has begun. Any of its functions may be nil.
type Stage struct {
	Process, End func() error
	Close        func() // runs last, whatever has happened

	clean func() error // a function's own block, which runs once the whole pipeline is over
}

func (c *Cmdlet) signature() *signature {
	c.parseOnce.Do(func() { c.parsed = parseSignature(c) })
	return c.parsed
}

// Member gives its name in the module, such as get_child_item.
func (c *Cmdlet) Member() string {
	var member strings.Builder
	name := c.Name
	for i, r := range name {
		if r == '-' || i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			member.WriteByte('_')
		}
		if r != '-' {
			member.WriteRune(unicode.ToLower(r))
		}
	}
	return member.String()
}

// Names implements [builtin.Cmdlet].
func (c *Cmdlet) Names() (name, member string) { return c.Name, c.Member() }

// Parameter implements [builtin.Cmdlet].
func (c *Cmdlet) Parameter(written string) (name string, isSwitch bool, err error) {
	p, err := c.signature().find(written)
	if err == nil && p == nil {
		err = c.signature().lacks(c.Name, written)
	}
	if err != nil {
		return "", false, err
	}
	return p.Name, p.isSwitch(), nil
}

// Parameters lists its own, without the common ones.
func (c *Cmdlet) Parameters() []*Parameter { return c.signature().params }

func (c *Cmdlet) begin(call *Call) (Stage, error) {
	if c.Begin != nil {
		return c.Begin(call)
	}
	return Stage{Process: func() error { return c.Process(call) }}, nil
}
