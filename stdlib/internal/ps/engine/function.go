package engine

import (
	"cmp"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func (c *Call) prepareBlock(b *Block, args []argument) (starter, error) {
	c.block, c.arguments, c.frame.call = b, args, c
	err := cmp.Or(c.bindTo(b.signature, args), c.Runspace.enter(c.frame, b, c.dotted))
	c.frame.args = c.extra
	if b.translated {
		return (*Call).startScript, err
	}
	return (*Call).startBlock, err
}

// runAlone runs a block that is no part of a pipeline.
func (c *Call) runAlone(b *Block, args []argument, input []ps.Value) error {
	start, err := c.prepareBlock(b, args)
	if err != nil {
		return err
	}
	return c.do(func() error { return c.runStages(start, input) })
}

// RunBlock runs a script block as a command within this one, with input that is already at hand.
func (c *Call) RunBlock(block ps.Value, args, input []ps.Value, dotted bool) error {
	b, ok := c.Runspace.asBlock(block)
	if !ok {
		return rejection("NullNotAllowed", "Cannot bind argument to parameter 'ScriptBlock' because it is null.")
	}
	inner := c.Runspace.newCall(c.at)
	inner.Piped, inner.dotted = len(input) > 0, dotted
	return inner.runAlone(b, positionals(args), input)
}

// runStages takes the call through all its stages, with input that is already at hand.
func (c *Call) runStages(start starter, input []ps.Value) (err error) {
	stage, err := start(c)
	defer func() { err = cmp.Or(err, c.do(stage.clean)) }()
	if err == nil && !c.Piped {
		err = stage.Process()
	}
	for i := 0; err == nil && i < len(input); i++ {
		err = c.take(input[i], stage)
	}
	if err != nil {
		return err
	}
	return stage.End()
}

// An inputVariable is that of a parameter which each item of input may set.
type inputVariable struct {
	*Variable
	initial ps.Value
}

// startBlock defines the parameters as variables, and runs the begin block.
func (c *Call) startBlock() (Stage, error) {
	r, b := c.Runspace, c.block
	c.passPreferences()
	fromInput, err := c.defineParameters()
	if err != nil {
		return Stage{}, err
	}
	stage := Stage{End: func() error { return r.callBody(b, b.end) }}
	stage.Process = func() error {
		if c.Piped {
			c.refresh(fromInput)
		}
		switch {
		case b.process.IsNull() && c.Piped:
			return ps.Collector(c.Context, &c.input)(c.current)
		case b.process.IsNull():
			return nil
		case c.Piped:
			c.input = []ps.Value{c.current}
		}
		r.item = c.current
		err := r.callBody(b, b.process)
		c.input = nil
		return err
	}
	if !b.clean.IsNull() {
		stage.clean = func() error {
			r.out = discard
			return r.callBody(b, b.clean)
		}
	}
	return stage, r.callBody(b, b.begin)
}

func discard(ps.Value) error { return nil }

func (c *Call) defineParameters() (fromInput []inputVariable, err error) {
	scope := c.frame.scope
	for _, b := range c.bound { // first, since a default may use any of them
		if !b.common {
			scope.Define(&Variable{Name: b.Name, Value: b.value, rules: b.Parameter})
		}
	}
	for _, p := range c.params {
		if c.Has(p.Name) {
			continue
		}
		variable := &Variable{Name: p.Name, rules: p}
		if variable.Value, err = c.defaultOf(p); err != nil {
			return nil, err
		}
		if scope.Define(variable); c.Piped && p.where(takesInput) != 0 {
			fromInput = append(fromInput, inputVariable{variable, variable.Value})
		}
	}
	return fromInput, nil
}

func (c *Call) defaultOf(p *Parameter) (v ps.Value, err error) {
	given := p.fallback
	if given.IsFunction() {
		if given, err = c.Runspace.callBack(given); err != nil {
			return nil, err
		}
	}
	v, err = p.convert(c.Context, ps.OrNull(c.Runspace.FromArgument(given)))
	if _, unknown := p.Type(c.Context); err != nil && unknown == nil && given.IsNull() {
		return nil, nil // a type such as datetime has nothing for $null
	}
	return v, err
}

// refresh gives the parameters what the current input has bound.
func (c *Call) refresh(fromInput []inputVariable) {
	for _, variable := range fromInput {
		v, bound := c.lookup(variable.Name)
		if variable.Value = v; !bound {
			variable.Value = variable.initial
		}
		if bound && c.boundParameters != nil { // as in PowerShell, what an earlier item bound stays there
			c.boundParameters.Set(variable.Name, v)
		}
	}
}

// startScript gathers the input, since what the script does with it is not known until it runs.
func (c *Call) startScript() (Stage, error) {
	r := c.Runspace
	return Stage{
		Process: func() error {
			if !c.Piped {
				return nil
			}
			return ps.Collector(c.Context, &c.input)(c.current)
		},
		End: func() error {
			if !c.block.isFile {
				return r.callBody(c.block, c.block.end)
			}
			r.ownFiles++
			err := r.callBody(c.block, c.block.end)
			if r.ownFiles--; !isExit(err) {
				return err
			}
			c.exited(diag.From(err).Status)
			return nil
		},
	}, nil
}

// exited notes the status of a script or a program.
func (c *Call) exited(status int) {
	c.Runspace.global.Define(&Variable{Name: "LASTEXITCODE", Value: status})
	c.pipeline.failed = c.pipeline.failed || status != 0
}
