package shell

import (
	"errors"
	"strings"

	"github.com/ish-lang/ish/internal/shell/arith"
)

// MathOptions gives the options that Zsh's arithmetic heeds.
func (p *Proc) MathOptions() (options arith.ZshOptions) {
	for _, pair := range [...]struct {
		Option
		flag arith.ZshOptions
	}{{CPrecedences, arith.CPrecedences}, {CBases, arith.CBases}, {OctalZeroes, arith.OctalZeroes}, {ForceFloat, arith.ForceFloat}} {
		if p.Options.Has(pair.Option) {
			options |= pair.flag
		}
	}
	if loaded, _ := p.Modules.Get("zsh/mathfunc"); loaded {
		options |= arith.MathFunctions
	}
	return options
}

// Calculate evaluates text as Zsh's $((…)) does once it has been expanded.
func (p *Proc) Calculate(text string) (arith.Result, error) {
	if n, ok := arith.Decimal(text); ok && !p.Options.Has(ForceFloat) {
		p.LastNumber = arith.Int(n)
		return arith.Result{Number: p.LastNumber}, nil
	}
	// A subscript comes back through here, where the evaluator cannot count it.
	const deepest = 256
	if p.calculating >= deepest {
		return arith.Result{}, Faultf("math recursion limit exceeded: %s", text)
	}
	p.calculating++
	result, err := arith.EvalZsh(text, p.MathOptions(), mathShell{p})
	p.calculating--
	p.LastNumber = result.Number
	return result, err
}

// mathShell shows arithmetic the shell.
type mathShell struct{ proc *Proc }

func (m mathShell) Locate(reference string) (arith.ZshPlace, error) {
	if err := m.proc.Host.Budget().Step(1); err != nil {
		return nil, err
	}
	if reference[0] < 'A' || !strings.Contains(reference, "[") {
		return mathPlace{Ref{proc: m.proc, Name: reference}}, nil
	}
	ref, err := m.proc.Locate(reference)
	return mathPlace{ref}, err
}

func (m mathShell) Function(name string) (arith.Function, bool) {
	p := m.proc
	defined, ok := p.MathFunctions.Get(name)
	if defined.Combine != nil {
		return p.fold(defined), true
	}
	return arith.Function{Min: defined.Least, Max: defined.Most, Text: defined.TakesText, Call: func(args []string) (arith.Number, error) {
		f, ok := p.Functions.Get(defined.Function)
		if !ok {
			return arith.Number{}, Faultf("no such function: %s", defined.Function)
		}
		status := p.Status
		err := p.Call(f, args)
		p.Status = status
		return p.LastNumber, err
	}}, ok
}

type mathPlace struct{ Ref }

func (m mathPlace) Number() (arith.Number, bool) {
	v := m.proc.vars.entries[m.Name]
	if !v.Is(Numeric) || m.element {
		return arith.Number{}, false
	}
	return m.Variable().number(), true
}

func (m mathPlace) Get() (string, error) {
	if m.Name[0] < 'A' {
		text, _ := m.proc.Special(m.Name)
		return text, nil
	}
	text, isSet := m.Lookup()
	if !isSet && !m.element {
		return "", m.proc.Unbound(m.Name)
	}
	return text, nil
}

// Number gives the value as Zsh's arithmetic sees it.
func (r Ref) Number() (arith.Number, error) {
	if n, isNumeric := (mathPlace{r}).Number(); isNumeric {
		return n, nil
	}
	text, err := mathPlace{r}.Get()
	if err != nil {
		return arith.Number{}, err
	}
	result, err := r.proc.Calculate(text)
	return result.Number, err
}

// Operand refers to what a name stands for in arithmetic, where it may also be $, ? or #.
func (p *Proc) Operand(name string) Ref { return Ref{proc: p, Name: name} }

// CallMath calls a function of Zsh's arithmetic.
func (p *Proc) CallMath(name string, args []arith.Number) (arith.Number, error) {
	return arith.CallZsh(name, args, p.MathOptions(), mathShell{p})
}

// Attempt runs the arithmetic of a command, which an error only makes fail with the status 2.
func (p *Proc) Attempt(run func() error) error {
	p.BadTest = false
	_, err := p.Test(run)
	if errors.Is(err, errAbandoned) {
		p.BadTest, p.Status, err = true, 2, nil
	}
	return err
}

// SetNumber assigns as Zsh's arithmetic does, and gives the number as the type of the variable has made it.
func (r Ref) SetNumber(n arith.Number, format arith.Format) (arith.Number, error) {
	p := r.proc
	old := p.vars.entries[r.Name]
	if r.element || old.IsSet() && !old.Is(Numeric) || old.Is(Special) && !old.Is(Numeric) {
		return n, r.Set(format.Text(n, p.MathOptions()))
	}
	v, err := r.writableInZsh()
	switch {
	case err != nil:
		return n, err
	case !v.Is(Numeric) && n.IsFloat():
		v.Attrs |= Float
	case !v.Is(Numeric):
		v.Attrs, v.Base = v.Attrs|Integer, format.Base
	}
	if n = v.store(n); v.Base == 0 && v.Is(Integer) {
		v.Base = format.InputBase
	}
	p.changed(r.Name)
	return n, nil
}

func (p *Proc) setInteger(name string, n int64) error {
	_, err := Ref{proc: p, Name: name}.SetNumber(arith.Int(n), arith.Format{})
	return err
}
