// Package engine is what PowerShell has beyond its values: scopes, script blocks, the binding of
// parameters, pipelines, errors and programs.
//
// A pipeline is a chain of ish Streams, so its commands call one another on one thread. All that
// depends on which of them is running is in a frame, which a command swaps whenever it passes an item on.
package engine

import (
	"cmp"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/display"
)

// A Runspace is the state of PowerShell on one thread.
type Runspace struct {
	*frame
	// own is for what is the shell's own state: the environment, the working directory and the display.
	own      *ps.Context
	contexts map[*builtin.Context]*ps.Context

	places   ps.Places
	global   *Scope
	names    map[string]variableName
	classes  map[string]*ps.Type
	errors   *ps.Array // $Error
	failed   bool      // the opposite of $?
	link     link      // for the command that is about to start
	printer  *display.Printer
	ownFiles int // how many script files are running within the first

	translator  builtin.Translator
	definitions map[*ps.Type]*class
	hasAllScope bool // some variable has that option
	modules     []*Module
	transcripts []*Transcript
	Random      ps.Value // the generator that Get-Random was given a seed for, if any
}

// A frame is what the running code sees.
type frame struct {
	scope    *Scope
	out      sink
	terminal bool // nothing stands between out and the display
	streams  *streams
	item     ps.Value // $_
	this     ps.Value
	args     *ps.Array
	call     *Call  // of the function or script
	file     string // where the code was written, if in a file
	tries    int
	depth    int
}

type sink func(ps.Value) error

// Of gives the runspace of the calling thread, which it starts or resumes when it is first needed.
func Of(c *builtin.Context) *Runspace {
	state := c.Thread.Shell()
	r, ok := (*state).(*Runspace)
	if !ok {
		r = &Runspace{global: newRoot(nil), names: map[string]variableName{}, errors: ps.NewArray()}
		r.errors.Of = ps.ArrayListType
		*state = r
	}
	if r.own == nil {
		r.start(c)
	}
	return r
}

func (r *Runspace) start(c *builtin.Context) {
	own := *c
	own.Host = c.Thread.Access(effect.ReadLocal)
	r.own, r.contexts = &ps.Context{Context: &own, Runspace: r}, map[*builtin.Context]*ps.Context{}
	r.printer, r.translator = r.NewConsole(), c.Script.Shell
	r.frame = &frame{scope: r.global, out: r.Show, terminal: true, streams: new(streams)}
	if c.Script.Path != "" {
		r.file = r.absolute(c.Script.Path)
	}
	r.call = r.scriptCall(c.Script)
}

// NewConsole makes a printer that writes to standard output, whatever is redirected.
func (r *Runspace) NewConsole() *display.Printer { return display.NewConsole(r.own, r.Print) }

// Context gives the context for a member of the module, with that member's own access to the host.
func (r *Runspace) Context(c *builtin.Context) *ps.Context {
	known := r.contexts[c]
	if known == nil {
		known = &ps.Context{Context: c, Runspace: r}
		r.contexts[c] = known
	}
	return known
}

// narrowed gives a context that may have only some of the effects of c.
func narrowed(c *ps.Context, name string, effects effect.Set) *ps.Context {
	inner := *c.Context
	inner.Host = c.Host.Only(effects).For(name)
	return &ps.Context{Context: &inner, Runspace: c.Runspace}
}

// End follows a run, and gives its outcome in place of reason.
func (r *Runspace) End(reason error) error {
	if r.own == nil {
		return reason
	}
	script := r.own.Script
	if spent := r.own.Budget.Err(); diag.Is(spent, diag.BudgetExceeded) && !diag.Is(reason, diag.BudgetExceeded) {
		reason = spent
	}
	closing := r.Flush()
	record := ps.RecordOf(reason)
	if j := jumpOf(reason); j != nil {
		record = j.record
	}
	switch {
	case record != nil:
		r.remember(record)
		reason = cmp.Or(r.showError(record), r.failure())
	case jumpOf(reason) != nil:
		reason = nil
	case reason == nil && r.failed && script.Path == "":
		reason = r.failure()
	}
	for len(r.transcripts) > 0 {
		_, err := r.StopTranscript()
		closing = cmp.Or(closing, err)
	}
	r.own = nil // a later run has another thread
	return cmp.Or(reason, closing)
}

func (r *Runspace) failure() error {
	if !r.own.Script.Continues {
		return diag.Exit(1)
	}
	failure := diag.New(diag.ToolFailed, "the command failed")
	failure.Status = 1
	return failure
}

// Exit gives the error that ends the script file in progress.
func (r *Runspace) Exit(status ps.Value) error {
	code, err := ps.ToInt(r.own, status)
	if err != nil {
		code = 0 // as for `exit "text"`
	}
	if r.ownFiles == 0 {
		code &= 0xff
	}
	return diag.Exit(code)
}

// Succeed sets $?.
func (r *Runspace) Succeed() { r.failed = false }

// SwapItem sets $_, and gives what it was.
func (r *Runspace) SwapItem(item ps.Value) ps.Value {
	item, r.item = r.item, item
	return item
}

// Class implements [ps.Runspace].
func (r *Runspace) Class(name string) *ps.Type {
	if len(r.classes) == 0 {
		return nil
	}
	return r.classes[fold(name)]
}

// Flush ends the table or list that the display is in the midst of.
func (r *Runspace) Flush() error { return r.printer.Flush() }

// within runs code in a frame.
func (r *Runspace) within(f *frame, run func() error) error {
	outer := r.frame
	r.frame = f
	err := run()
	r.frame = outer
	return err
}
