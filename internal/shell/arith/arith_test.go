package arith_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/shell/arith"
	"github.com/ish-lang/ish/internal/shell/internal/bashtest"
)

type variables map[string]string

type place struct {
	variables
	name string
}

func (p place) Get() (string, error) { return p.variables[p.name], nil }

func (p place) Set(text string) error {
	p.variables[p.name] = text
	return nil
}

func (v variables) locate(reference string) (arith.Place, error) {
	name, subscript, indexed := strings.Cut(reference, "[")
	if !indexed {
		return place{v, name}, nil
	}
	index, err := arith.Eval(strings.TrimSuffix(subscript, "]"), v.locate)
	return place{v, fmt.Sprint(name, index)}, err
}

var (
	operands  = strings.Fields("0 1 2 7 64 010 0xfF 2#101 64#_@z 36#Z 9223372036854775807 99999999999999999999 x y e unset a[1] a[x&1] a[y++&1]")
	operators = strings.Fields("+ - * / % ** << >> < <= > >= == != & | ^ && || ,")
)

func expression(r bashtest.Source, depth int) string {
	if depth == 0 {
		return r.Pick(operands...)
	}
	inner := func() string { return expression(r, r.IntN(depth)) }
	target := r.Pick("x", "y", "a[1]", "a[y++&1]")
	switch r.IntN(9) {
	case 0:
		return r.Pick("-", "+", "!", "~", "- -") + inner()
	case 1:
		return "(" + inner() + ")"
	case 2:
		return inner() + " ? " + inner() + " : " + inner()
	case 3:
		return "(" + target + r.Pick("=", "+=", "-=", "*=", "%=", "<<=", "^=") + inner() + ")"
	case 4:
		return r.Pick("++"+target, target+"--")
	}
	return inner() + " " + r.Pick(operators...) + " " + inner()
}

func TestEvalAgreesWithBash(t *testing.T) {
	var batch bashtest.Batch
	random := bashtest.NewSource()
	add := func(text string) {
		v := variables{"x": "3", "y": "-5", "e": "x + 1", "a0": "4", "a1": "6"}
		n, err := arith.Eval(text, v.locate)
		if err != nil {
			batch.Add("failed", text)
		} else {
			batch.Add(fmt.Sprint(n, " ", v["x"], " ", v["y"], " ", v["a0"], " ", v["a1"]), text)
		}
	}
	for range 2000 {
		add(expression(random, 4))
		add(random.Join(5, strings.Fields("1 08 2#2 x y ( ) + - ++ -- = += ? : * ! , # .")...))
	}
	batch.Compare(t, `f() {
		unset ${!x*} ${!y*} unset
		x=3 y=-5 e='x + 1' a=(4 6) text=$1
		if let 'n = text, 1'; then printf %s "$n $x $y ${a[*]}"; else printf failed; fi
	}`)
}

func TestMessagesAgreeWithBash(t *testing.T) {
	var batch bashtest.Batch
	for _, text := range []string{
		"1 +", "1 / 0", "4 % (1 - 1) + 2", "2 ** -1", "1 2", "(1", "1 ? 2", "1 ? : 2", "1 = 2", "1 + x = 2", "1.5", "'a'",
		"09", "1 + 2#3 + 4", "65#1", "10#", "0x1#1", "a[1", "x /= 0", "++x++", "loop",
	} {
		_, err := arith.Eval(text, variables{"loop": "loop"}.locate)
		batch.Add(fmt.Sprint(err), text)
	}
	batch.Compare(t, `loop=loop; f() { message=$(let "$1" 2>&1); printf %s "${message#*let: }"; }`)
}

func TestErrorsOfPlacesPassUntouched(t *testing.T) {
	refused := errors.New("refused")
	_, err := arith.Eval("0 && a, 1 + b +", func(reference string) (arith.Place, error) {
		if reference != "b" {
			t.Errorf("located %s", reference)
		}
		return nil, refused
	})
	if err != refused { //nolint:errorlint // it must not be wrapped
		t.Errorf("got %v", err)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, opening := range []string{"(", "!", "x=", "2**", "1?"} {
		_, err := arith.Eval(strings.Repeat(opening, 100_000)+"1", variables{}.locate)
		if err == nil || !strings.Contains(err.Error(), "recursion level exceeded") {
			t.Errorf("%s: got %.40v", opening, err)
		}
	}
}

func TestIsOperand(t *testing.T) {
	for text, want := range map[string]bool{
		"1": true, "-x": true, "(1+2)": true, "a[i+1]": true, "x++": true, "!-1": true,
		"1+2": false, "x++ - 1": false, "(1)*(2)": false, "x=1": false, "a,b": false, "1)+(2": false,
	} {
		if arith.IsOperand(text) != want {
			t.Errorf("IsOperand(%q) is not %v", text, want)
		}
	}
}
