package shell

import (
	"strconv"

	"github.com/ish-lang/ish/internal/shell/arith"
)

// number gives the value of a Numeric variable.
func (v *Variable) number() arith.Number {
	if v.Is(Integer) {
		n, _ := strconv.ParseInt(v.text, 10, 64) // one with no value yet is 0
		return arith.Int(n)
	}
	f, _ := strconv.ParseFloat(v.text, 64) // likewise
	return arith.Float(f)
}

// store gives a Numeric variable a value, and gives that as its type has made it.
func (v *Variable) store(n arith.Number) arith.Number {
	if v.isSet = true; v.Is(Integer) {
		v.text = decimal(n.Int())
		return arith.Int(n.Int())
	}
	v.text = strconv.FormatFloat(n.Float(), 'g', -1, 64)
	return arith.Float(n.Float())
}

// setNumeric assigns text to a Numeric variable, or adds it.
func (r Ref) setNumeric(text string, adding bool) error {
	result, err := r.proc.Calculate(text)
	if err != nil {
		return err
	}
	switch old := r.Variable(); {
	case adding && old.Is(Integer):
		result.Number = arith.Int(old.number().Int() + result.Int())
	case adding:
		result.Number = arith.Float(old.number().Float() + result.Float())
	}
	v, err := r.writableInZsh() // arithmetic may have run anything
	if err != nil {
		return err
	}
	if v.store(result.Number); v.Base == 0 && v.Is(Integer) {
		v.Base = result.InputBase
	}
	return nil
}

// numeral gives the value of a Numeric variable in its base or precision.
func (p *Proc) numeral(v *Variable) string {
	switch {
	case v.Is(Float):
		return arith.FormatFloat(v.number().Float(), 'f', v.Base)
	case v.Is(Scientific):
		return arith.FormatFloat(v.number().Float(), 'e', v.Base)
	case v.Base == 0 || v.Base == 10:
		return v.text
	}
	return arith.Format{Base: v.Base}.Text(v.number(), p.MathOptions())
}
