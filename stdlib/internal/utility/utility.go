// Package utility is what programs such as cat and grep are written against, to run inside this process.
//
// A utility is plain code over a [host.Handle] that has the program's own directory, environment and streams.
// Each family is a package below this one.
package utility

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
)

// A Utility declares a program.
type Utility struct {
	Name    string
	Effects effect.Set

	// Flags lists the flags, as in "n|number k|key= color[=]". The names of one flag are joined by |, and one of a
	// single letter is short. A flag that ends in = takes a value, and one that ends in [=] may have one attached.
	Flags   string
	InOrder bool                         // flags end at the first operand
	Raw     bool                         // it has a grammar of its own, so every argument is an operand
	Rewrite func(args []string) []string // turns old spellings, such as head -5, into flags

	Trouble int // the status of bad usage and of errors; 1 if zero
	// CannotOpen and CannotRead word the failures of [Call.EachInput], as in "cannot open %s for reading".
	// The name comes in quotes. Without them, the name stands alone.
	CannotOpen, CannotRead string

	Run func(*Call) error
	// Exact reports whether a call is known to behave as the system's own program does. Nil means never. It must not act.
	Exact func(*Call) bool
	// Touches gives the files that a call reads, writes or removes. Its Call has only the arguments, and no Host.
	Touches func(*Call) []Target
}

// A Target is a file, and what is done to it.
type Target = host.Target

// Targets gives the same effects to each of some operands, leaving out "-".
func Targets(classes effect.Set, names ...string) (targets []Target) {
	for _, name := range names {
		if name != "-" {
			targets = append(targets, Target{Path: name, Classes: classes})
		}
	}
	return targets
}

// ReadsOperands is the Touches of a utility that reads the files which its operands name.
func ReadsOperands(c *Call) []Target { return Targets(effect.ReadLocal, c.Operands...) }

// Always is the Exact of a utility that agrees with the system's for every flag that it has.
func Always(*Call) bool { return true }

// Program gives the utility as the host starts it.
func (u *Utility) Program() *host.Utility {
	program := &host.Utility{Effects: u.Effects, Run: u.main}
	if u.Exact != nil {
		program.Exact = u.isExact
	}
	if u.Touches != nil {
		program.Touches = u.touches
	}
	return program
}

func (u *Utility) isExact(h *host.Handle, argv []string) bool {
	c := u.newCall(h, argv)
	return c.parse() == nil && u.Exact(c)
}

func (u *Utility) touches(argv []string) []Target {
	if c, err := u.Parse(argv); err == nil {
		return u.Touches(c)
	}
	return nil
}

func (u *Utility) main(h *host.Handle, argv []string) (int, error) {
	c := u.newCall(h, argv)
	defer c.openOutput()()
	err := c.parse()
	if err == nil {
		err = u.Run(c)
	}
	if err == nil {
		err = c.Stdout.Flush()
	}
	switch usage, isUsage := errors.AsType[usageError](err); {
	case err == nil, c.writeErr != nil && errors.Is(err, c.writeErr):
	case errors.Is(err, errHelp):
		c.printHelp()
	case errors.Is(err, errVersion):
		c.Printf("%s (ish, with the options of GNU's)\n", u.Name)
	case isUsage:
		c.Fail("%s\nTry '%s --help' for more information.", string(usage), u.Name)
	default:
		c.Fail("%v", err)
	}
	if c.Stdout.Flush() != nil {
		c.Fail("write error: %v", c.writeErr)
	}
	return c.Status, c.fatal
}

func (u *Utility) trouble() int { return cmp.Or(u.Trouble, 1) }

type usageError string

func (e usageError) Error() string { return string(e) }

// Usage makes the error for a bad command line, after which the user is pointed to --help.
func Usage(format string, args ...any) error { return usageError(fmt.Sprintf(format, args...)) }

// Ends reports whether an error is a refusal or the end of the budget, after which a utility must not go on.
func Ends(err error) bool {
	e, coded := errors.AsType[*diag.Error](err)
	return coded && (e.Code.IsRefusal() || e.Code == diag.BudgetExceeded || e.Code == diag.Interrupted)
}
