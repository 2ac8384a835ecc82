package arith_test

import (
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/shell/arith"
	"github.com/ish-lang/ish/internal/shell/internal/bashtest"
)

// A zshVariable is an integer, a float, or else text.
type zshVariable struct {
	text    string
	numeric bool
	number  arith.Number
}

func (v *zshVariable) Number() (arith.Number, bool) { return v.number, v.numeric }
func (v *zshVariable) Get() (string, error)         { return v.text, nil }

func (v *zshVariable) SetNumber(n arith.Number, _ arith.Format) (arith.Number, error) {
	switch {
	case !v.numeric:
		v.text = n.String()
		return n, nil
	case v.number.IsFloat():
		v.number = arith.Float(n.Float())
	default:
		v.number = arith.Int(n.Int())
	}
	return v.number, nil
}

type zshVariables map[string]*zshVariable

func (vs zshVariables) Locate(name string) (arith.ZshPlace, error) {
	if vs[name] == nil {
		vs[name] = &zshVariable{}
	}
	return vs[name], nil
}

func (zshVariables) Function(string) (arith.Function, bool) { return arith.Function{}, false }

const zshScript = `zmodload zsh/mathfunc; f() {
	integer -i10 i=3; float x=1.5; local s=7 t=i+1
	{
		print -rn -- "$(( $1 )) $i $(( x ))"
	} always {
		(( TRY_BLOCK_ERROR )) && print -n error
		TRY_BLOCK_ERROR=0
	}
}`

func compareWithZsh(t *testing.T, setopt string, options arith.ZshOptions, count int, expression func(bashtest.Source) string) {
	t.Helper()
	batch, random := bashtest.Batch{Zsh: true}, bashtest.NewSource()
	for range count {
		text, answer := expression(random), "error"
		vs := zshVariables{"i": {numeric: true, number: arith.Int(3)}, "x": {numeric: true, number: arith.Float(1.5)}, "s": {text: "7"}, "t": {text: "i+1"}}
		if r, err := arith.EvalZsh(text, options|arith.MathFunctions, vs); err == nil {
			answer = r.Text(r.Number, options) + " " + vs["i"].number.String() + " " + vs["x"].number.String()
		}
		batch.Add(answer, text)
	}
	batch.Compare(t, "setopt "+setopt+"; "+zshScript)
}

func zshExpression(r bashtest.Source, depth int) string {
	if depth == 0 {
		return r.Pick("0", "1", "2", "3", "-2", "17", "0.5", "2.", "1e2", ".25", "i", "x", "s", "t", "0x1f", "2#101", "010", "1_000", "##a", "#s")
	}
	next := func() string { return zshExpression(r, r.IntN(depth)) }
	switch r.IntN(12) {
	case 0:
		return "(" + next() + ")"
	case 1:
		return r.Pick("- ", "+ ", "!", "~") + next()
	case 2:
		return next() + " ? " + next() + " : " + next()
	case 3:
		return "(" + r.Pick("i", "x", "s") + " " + r.Pick("", "", "+", "-", "*", "/", "%", "|", "<<", "&&", "||") + "= " + next() + ")"
	case 4:
		return r.Pick("i++", "--i", "x--", "++x", "s++")
	case 5: // Zsh takes as long as the exponent is large
		return next() + " ** " + r.Pick("0", "2", "3", "-1") + " " + r.Pick("*", "+", "<", ",") + " " + next()
	}
	return next() + " " + r.Pick(strings.Fields("+ - * / % << >> & | ^ && || ^^ < <= > >= == != ,")...) + " " + next()
}

func TestExpressionsAgreeWithZsh(t *testing.T) {
	for setopt, options := range map[string]arith.ZshOptions{
		"nocbases": 0, "cprecedences octalzeroes": arith.CPrecedences | arith.OctalZeroes, "forcefloat": arith.ForceFloat,
	} {
		t.Run(setopt, func(t *testing.T) {
			compareWithZsh(t, setopt, options, 2000, func(r bashtest.Source) string { return zshExpression(r, 4) })
		})
	}
}

func TestConstantsAndBasesAgreeWithZsh(t *testing.T) {
	constants := strings.Fields(`0 8 255 -255 1234567 08 0777 0b11 0XfF 36#zz 16#F_f 37#1 2#12 [16]1f 1.5 -1234567.1234567 1e22 1e-7 1e 1.2.3 . 1_0.0_1
		9223372036854775807 9223372036854775808 -9223372036854775808 99999999999999999999 0xffffffffffffffff Inf -inf NaN 1/0. ##é ##^A ##\n ##\M-a ##\C-a #\a "3"`)
	for setopt, options := range map[string]arith.ZshOptions{"nocbases": 0, "cbases": arith.CBases, "cbases octalzeroes": arith.CBases | arith.OctalZeroes} {
		t.Run(setopt, func(t *testing.T) {
			compareWithZsh(t, setopt, options, 800, func(r bashtest.Source) string {
				return r.Pick("", "", "[#16] ", "[##16]", "[#8]", "[#2_4]", "[#_]", "[#10_2]", "[#10]", "[#1]", "[#x]") + r.Pick(constants...)
			})
		})
	}
}

func TestMalformedExpressionsAgreeWithZsh(t *testing.T) {
	pieces := strings.Fields(`1 2 i x + - * ++ = += ( ) : , ! @ && 1?`)
	for i := range pieces {
		pieces[i] += " "
	}
	compareWithZsh(t, "nocbases", 0, 2000, func(r bashtest.Source) string { return r.Join(5, pieces...) })
}

func TestFunctionsAgreeWithZsh(t *testing.T) {
	compareWithZsh(t, "nocbases", 0, 1500, func(r bashtest.Source) string {
		argument := func() string {
			return r.Pick("1", "2", "3", "10", "-3", "0.5", "2.5", "100", "1000", "x", "i + 1", "1.05", "27")
		}
		if r.IntN(4) == 0 {
			return r.Pick("atan", "copysign", "fmod", "hypot", "ldexp", "sqrt", "none") + "(" + argument() + ", " + argument() + ")"
		}
		if r.IntN(4) == 0 {
			return argument() + " ** " + argument()
		}
		return r.Pick(strings.Fields("abs int float ceil floor rint sqrt exp log log2 sin cos tan atan asin acos logb ilogb fabs fmod")...) + "(" + argument() + ")"
	})
}

func TestZshNestingIsBounded(t *testing.T) {
	for _, text := range []string{"a", strings.Repeat("(", 100_000), strings.Repeat("abs(", 5000) + strings.Repeat(")", 5000)} {
		if _, err := arith.EvalZsh(text, arith.MathFunctions, zshVariables{"a": {text: "a"}}); err == nil {
			t.Errorf("%.10s gave no error", text)
		}
	}
}
