package process

import (
	"io"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// RunCommand gives the value of a command literal.
func RunCommand(c *builtin.Context, command *bytecode.Command, input value.Value, values []value.Value) (value.Value, error) {
	p := &pipeline{host: c.Host, piped: command.Piped, input: input}
	if command.Piped {
		if err := checkInput(input); err != nil {
			return value.Null(), err
		}
	}
	for _, program := range command.Programs {
		s, err := expander{c.Host, values}.stage(program)
		if err != nil {
			return value.Null(), err
		}
		p.stages = append(p.stages, s)
	}
	switch command.Use {
	case bytecode.AsText:
		return value.Text{WriteTo: p.mustSucceed, Trimmed: true}.Value(), nil
	case bytecode.AsCondition:
		failed, err := p.run(c.Host.Stdout())
		return value.Bool(failed == nil), err
	default:
		return value.Null(), p.mustSucceed(c.Host.Stdout())
	}
}

// A pipeline is a command literal whose words are known. It runs once.
type pipeline struct {
	host   *host.Handle
	stages []*stage
	piped  bool
	input  value.Value
}

func (p *pipeline) mustSucceed(w io.Writer) error {
	failed, err := p.run(w)
	if failed != nil {
		return exitFailure(failed.argv, failed.exit)
	}
	return err
}

// run sends the pipeline's output to w, and returns either an error or the first stage that failed, if any.
// It reads the input and writes to w on the calling goroutine alone.
func (p *pipeline) run(w io.Writer) (failed *stage, err error) {
	if err := p.findPrograms(); err != nil {
		return nil, err
	}
	x := newExchange(p.host, w)
	defer x.close()
	stdin := p.host.Stdin()
	if p.piped {
		stdin = x.inlet
	}
	startErr := p.start(stdin, x.stdout)
	var waitErr error
	go func() {
		defer close(x.over)
		waitErr = p.wait()
	}()
	defer p.end(x)

	if startErr != nil {
		return nil, startErr
	}
	if p.piped {
		if err := x.feed(p.input); err != nil {
			return nil, err
		}
	}
	if err := x.finish(); err != nil {
		return nil, err
	}
	if waitErr != nil {
		return nil, waitErr
	}
	return p.verdict()
}

// findPrograms lets a misspelt name fail before another stage has run or a file has been emptied.
func (p *pipeline) findPrograms() error {
	for _, s := range p.stages {
		if err := refuseShellWord(s.argv[0]); err != nil {
			return err
		}
		// With a PATH of its own, only starting it can tell.
		if !slices.ContainsFunc(s.env, func(entry string) bool { return strings.HasPrefix(entry, "PATH=") }) {
			if _, err := p.host.LookPath(s.argv[0]); err != nil {
				return err
			}
		}
	}
	return nil
}

// start starts the stages in order, up to one that cannot be started.
func (p *pipeline) start(stdin io.Reader, stdout io.Writer) error {
	last := len(p.stages) - 1
	for _, s := range p.stages[:last] {
		r, w, err := p.host.Pipe()
		if err != nil {
			return err
		}
		defer r.Close() // the programs have their own copies
		defer w.Close()
		if err := s.start(p.host, stdin, w); err != nil {
			return err
		}
		stdin = r
	}
	return p.stages[last].start(p.host, stdin, stdout)
}

// wait goes backwards, so that the host can still end the descendants of an
// earlier stage for as long as a later one may be waiting for their output.
func (p *pipeline) wait() (err error) {
	for _, s := range slices.Backward(p.stages) {
		if s.process == nil {
			continue
		}
		var waitErr error
		if s.exit, waitErr = p.host.Wait(s.process); waitErr != nil {
			err = waitErr
		}
	}
	return err
}

// end stops whatever still runs. It goes backwards, and the input is still open,
// so no program takes input that was cut short for the whole.
func (p *pipeline) end(x *exchange) {
	if isClosed(x.over) {
		return
	}
	x.dropOutput()
	for _, s := range slices.Backward(p.stages) {
		if s.process != nil {
			_ = p.host.Kill(s.process) // fails only when the budget has ended, which ends the process too
		}
	}
	<-x.over
}

func (p *pipeline) verdict() (failed *stage, err error) {
	for i, s := range p.stages {
		switch isLast := i == len(p.stages)-1; {
		case s.exit.Code == 0, s.lostReader() && !isLast:
		case s.lostReader() && s.stdout == p.host.Stdout() && !p.host.Terminal(host.Stdout).IsTerminal && s.exit.Signal != 0:
			return nil, diag.New(diag.OutputClosed, "cannot write to standard output: its reader has gone")
		default:
			return s, nil
		}
	}
	return nil, nil
}
