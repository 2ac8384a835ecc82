package engine

import (
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A Call is one use of a cmdlet, a function or a script. Its arguments have been converted to the
// types of their parameters, so reading one cannot fail; one that was not given reads as zero.
type Call struct {
	*ps.Context // with the effects that the command declares
	Runspace    *Runspace
	Name        string // the command's own
	Piped       bool

	binder
	frame      *frame // what its code sees
	caller     *Call
	callerFile string
	cmdlet     *Cmdlet // or else
	block      *Block
	calledAs   string
	dotted     bool
	at         diag.Location
	pipeline   *pipeline
	program    string // the path of one
	raw        bool   // the next command takes its bytes

	arguments       []argument
	input           []ps.Value // $input
	current         ps.Value   // the item in progress
	boundParameters *ps.Table  // made when a script first asks
}

// Has reports whether a parameter was given, as an argument or by the current input.
func (c *Call) Has(name string) bool {
	_, given := c.lookup(name)
	return given
}

// Arg gives the value of a parameter.
func (c *Call) Arg(name string) ps.Value {
	v, _ := c.lookup(name)
	return v
}

// String gives the text of a parameter.
func (c *Call) String(name string) string { return c.Runspace.text(c.Arg(name)) }

// Strings gives the text of each item of a parameter.
func (c *Call) Strings(name string) []string { return c.Runspace.texts(c.Items(name)) }

// Items gives the items of a parameter. Do not change the slice.
func (c *Call) Items(name string) []ps.Value {
	if v := c.Arg(name); v != nil {
		return ps.Items(v)
	}
	return nil
}

// Int gives a parameter that is declared as a whole number.
func (c *Call) Int(name string) int {
	n, _ := ps.ToLong(c.Context, c.Arg(name))
	return int(n)
}

// Float gives a parameter that is declared as a number.
func (c *Call) Float(name string) float64 {
	n, _ := ps.ToDouble(c.Context, c.Arg(name))
	return n
}

// Switch reports whether a switch is on.
func (c *Call) Switch(name string) bool { return ps.Truth(c.Arg(name)) }

// Block gives a parameter that is declared as a scriptblock, or nil.
func (c *Call) Block(name string) ps.Block {
	block, _ := c.Arg(name).(ps.Block)
	return block
}

// Write sends one item on, as it is. Its error must be returned.
func (c *Call) Write(v ps.Value) error { return c.frame.out(v) }

// WriteAll sends on each item of a collection, or else v itself.
func (c *Call) WriteAll(v ps.Value) error { return ps.Each(v, c.frame.out) }

// StopUpstream gives the error that Process returns when it wants no more input. End still runs.
func (c *Call) StopUpstream() error { return (&jump{kind: enough, call: c}).err() }
