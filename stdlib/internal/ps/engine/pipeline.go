package engine

import (
	"cmp"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A pipeline is what the commands of one statement share.
type pipeline struct {
	failed   bool
	thrown   error          // on its way to the command that wrote the item, which may catch it
	cleaning []func() error // the clean blocks
}

// A link is what the reader of a Stream tells the command that makes it. The last Stream of a pipeline
// runs first, so each command binds its arguments, leaves a link for the one before it, and reads that one.
// The first command then begins, and has the others begin in order.
type link struct {
	pipeline  *pipeline    // nil for the last command
	begin     func() error // the next command's
	terminal  bool         // the output goes straight to the display
	raw       bool         // a program may send its bytes as they are
	redirects []redirection
}

func (r *Runspace) takeLink() link {
	l := r.link
	r.link = link{}
	return l
}

// read gives f all that a Stream makes, that a Function writes, or that is in any other value.
func (r *Runspace) read(from value.Value, l link, f sink) error {
	switch from.Kind() {
	case value.StreamKind:
		r.link = l
		err := from.Each(func(item value.Value) error {
			r.link = link{} // a Stream that is not a command has left it there
			return f(ps.FromIsh(item))
		})
		r.link = link{}
		return err
	case value.FunctionKind:
		inner := *r.frame
		inner.out, inner.terminal = f, l.terminal
		inner.redirect(l.redirects)
		return r.within(&inner, func() error { return r.emit(from) })
	default:
		return ps.Each(ps.FromIsh(from), f)
	}
}

// Write sends the output of a command, or the items of a value, to wherever output is going.
func (r *Runspace) Write(output value.Value) error {
	if output.Kind() == value.StreamKind {
		return r.read(output, link{terminal: r.terminal}, r.out)
	}
	r.failed = false
	return ps.Each(ps.FromIsh(output), r.out)
}

// Gather gives the output of a command or of a Function, or the items of a value.
func (r *Runspace) Gather(output value.Value) ([]ps.Value, error) {
	var items []ps.Value
	err := r.read(output, link{}, ps.Collector(r.own, &items))
	return items, err
}

// Value gives output as nothing, one item or an array. If a jump cuts it short, what there was is written instead.
func (r *Runspace) Value(output value.Value) (ps.Value, error) {
	items, err := r.Gather(output)
	if j := jumpOf(err); isExit(err) || j != nil && j.kind.isStatement() {
		return nil, cmp.Or(ps.Each(ps.NewArray(items...), r.out), err)
	}
	return ps.Collapse(items), err
}

// An outlet passes items to the next command, in the frame of the pipeline.
type outlet struct {
	r       *Runspace
	frame   *frame
	shared  *pipeline
	yield   func(value.Value) error
	waiting bool       // the next command has yet to begin
	held    []ps.Value // meanwhile
	failure error
}

func (o *outlet) write(v ps.Value) error {
	switch {
	case v == ps.Void:
		return nil
	case o.waiting:
		return ps.Collector(o.r.own, &o.held)(v)
	case o.failure == nil:
		own := o.r.frame
		o.r.frame = o.frame
		o.failure = o.yield(ps.ToIsh(v))
		o.r.frame = own
	}
	if o.failure == nil {
		thrown := o.shared.thrown
		o.shared.thrown = nil
		return thrown
	}
	if code := diag.From(o.failure).Code; code == diag.Exited || code.Unwinding() == diag.Catchable {
		return stopped.To("")
	}
	return o.failure
}

// open has the next command begin, and gives it what was written before that.
func (o *outlet) open(begin func() error) error {
	if begin != nil {
		if err := begin(); err != nil {
			return err
		}
	}
	o.waiting = false
	for _, item := range o.held {
		if err := o.write(item); err != nil {
			return err
		}
	}
	o.held = nil
	return nil
}

// A runner takes one command through its stages.
type runner struct {
	*Call
	start  starter
	outlet outlet
	next   link
	stage  Stage
	begun  bool
	linked bool // its input comes from a command
}

// stream makes the Stream of a command. prepare binds its arguments, and gives what begins it.
func (r *Runspace) stream(input *value.Value, prepare func(*Call) (starter, error)) value.Value {
	at := r.own.Thread.Location()
	return value.Stream(func(yield func(value.Value) error) (err error) {
		run := &runner{next: r.takeLink(), Call: r.newCall(at)}
		run.Piped, run.pipeline = input != nil, cmp.Or(run.next.pipeline, run.pipeline)
		run.outlet = outlet{r: r, frame: r.frame, shared: run.pipeline, yield: yield, waiting: run.next.begin != nil}
		run.frame.out, run.frame.terminal, run.raw = run.outlet.write, run.next.terminal, run.next.raw
		run.frame.redirect(run.next.redirects)
		if run.start, err = prepare(run.Call); err == nil {
			err = run.feed(input)
		} else {
			err = run.own(err)
		}
		if run.next.pipeline == nil {
			for _, clean := range run.pipeline.cleaning {
				err = cmp.Or(err, clean())
			}
			r.failed = run.pipeline.failed
		}
		return cmp.Or(run.outlet.failure, err)
	}).Value()
}

func (r *Runspace) newCall(at diag.Location) *Call {
	f := *r.frame
	return &Call{Context: r.own, Runspace: r, frame: &f, caller: r.call, callerFile: r.file, at: at, pipeline: new(pipeline)}
}

func (run *runner) feed(input *value.Value) (err error) {
	defer func() {
		if run.stage.Close != nil {
			run.stage.Close()
		}
	}()
	if input == nil {
		if err = run.begin(); err == nil {
			err = run.do(run.stage.Process)
		}
	} else {
		err = run.Runspace.read(*input, link{pipeline: run.pipeline, begin: run.beginLinked, raw: run.program != ""}, run.process)
	}
	if j := jumpOf(err); j != nil && j.kind == enough && j.call == run.Call {
		err = nil
	}
	if err == nil {
		err = run.begin()
	}
	if err == nil {
		err = run.do(run.stage.End)
	}
	return err
}

func (run *runner) beginLinked() error {
	run.linked = true
	return run.begin()
}

func (run *runner) begin() error {
	if run.begun {
		return nil
	}
	run.begun = true
	err := run.do(func() (err error) {
		run.stage, err = run.start(run.Call)
		return err
	})
	if run.stage.clean != nil {
		run.pipeline.cleaning = append(run.pipeline.cleaning, func() error { return run.do(run.stage.clean) })
	}
	if err != nil {
		return err
	}
	return run.outlet.open(run.next.begin)
}

func (run *runner) process(item ps.Value) error {
	if err := run.begin(); err != nil {
		return err
	}
	err := run.do(func() error { return run.take(item, run.stage) })
	if record := ps.RecordOf(err); record != nil && run.linked && record.Thrown && !record.Stops {
		run.pipeline.thrown = err // a Stream cannot go on once it has been given an error
		return nil
	}
	return err
}

// take gives one item of input to a stage.
func (c *Call) take(item ps.Value, stage Stage) error {
	if c.current = item; c.advanced {
		if err := c.bindInput(item); err != nil {
			return c.Report(err)
		}
	}
	if stage.Process == nil {
		return nil
	}
	return stage.Process()
}

// do runs a part of the command in its own frame.
func (c *Call) do(part func() error) error {
	if part == nil {
		return nil
	}
	return c.own(c.Runspace.within(c.frame, part))
}

// own makes an error that ends the command one of its own.
func (c *Call) own(err error) error {
	if err == nil {
		return nil
	}
	record := ps.RecordOf(err)
	if j := jumpOf(err); j != nil && j.kind == aborted && j.call == c {
		record = j.record
	}
	if record == nil {
		return err
	}
	if !record.Thrown {
		c.sign(record)
		record.Stops = record.Stops && (c.block == nil || !c.advanced)
	}
	_ = c.Runspace.within(c.frame, func() error { c.Runspace.keep(errorStream, record); return nil })
	return record.Err()
}
