package grammar_test

import (
	"os"
	"strings"
	"testing"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
)

// A repetition is source that grows: a start, n openings, a middle and n closings.
type repetition struct{ start, open, middle, close string }

func (r repetition) times(n int) string {
	return r.start + strings.Repeat(r.open, n) + r.middle + strings.Repeat(r.close, n)
}

var nestings = map[string]repetition{
	"parentheses": {"", "(", "a", ")"},
	"arrays":      {"", "[", "", "]"},
	"records":     {"", "{a: ", "1", "}"},
	"calls":       {"", "f(", "", ")"},
	"blocks":      {"", "if a { ", "", "}"},
	"matches":     {"", "match a { _ => ", "1", "}"},
	"templates":   {"", `"${`, "a", `}"`},
	"commands":    {"", "`a ${", "b", "}`"},
	"patterns":    {"let ", "[", "a", "]"},
	"lambdas":     {"", "fn() => ", "1", ""},
	"stages":      {"a | ", "fn() => ", "1", ""},
}

var chains = map[string]repetition{
	"sum":        {"", "a + ", "a", ""},
	"logic":      {"", "a && ", "a", ""},
	"power":      {"", "a ^ ", "a", ""},
	"minus":      {"", "-", "a", ""},
	"not":        {"", "not ", "a", ""},
	"return":     {"", "return ", "a", ""},
	"pipes":      {"a", " | f(1)", "", ""},
	"postfix":    {"a", "", "", ".b"},
	"else if":    {"", "if a { 1 } else ", "{ 2 }", ""},
	"conditions": {"", "if ", "a", " {}"},
}

var lists = map[string]repetition{
	"lines":    {"", "let a = f(b) + 1\n", "", ""},
	"elements": {"[", "1, ", "]", ""},
	"newlines": {"a", "\n", "| b", ""},
	"words":    {"`", "a$ ", "`", ""},
	"text":     {`"`, `é$\n${a}`, `"`, ""},
}

func TestLimits(t *testing.T) {
	for name, r := range nestings {
		t.Run(name, func(t *testing.T) {
			if name == "patterns" {
				parse(t, r.times(1000)+" = b")
			} else {
				parse(t, r.times(1000))
			}
			refused(t, r.times(100_000))
		})
	}
	for name, r := range chains {
		t.Run(name, func(t *testing.T) {
			parse(t, r.times(20_000))
			refused(t, r.times(100_000))
		})
	}
	for name, r := range lists {
		t.Run(name, func(t *testing.T) { parse(t, r.times(30_000)) })
	}
}

func TestBounds(t *testing.T) {
	parse(t, nestings["arrays"].times(2500))
	refused(t, nestings["arrays"].times(2501))
	// The statement and the first operand are two levels.
	parse(t, chains["postfix"].times(24_998))
	refused(t, chains["postfix"].times(24_999))
}

func refused(t *testing.T, text string) {
	t.Helper()
	if err := failure(t, text); !strings.Contains(err.Message, "deep") || err.Incomplete {
		t.Errorf("got %v, want it refused as too deep", err)
	}
}

// ANTLR emits a plain switch for a decision only when it has proved that one
// token settles it. So without AdaptivePredict, no input at all can be ambiguous
// or fall back to full-context prediction.
func TestGrammarIsLL1(t *testing.T) {
	code, err := os.ReadFile("internal/parser/ish_parser.go")
	if err != nil {
		t.Fatal(err)
	}
	if n := strings.Count(string(code), "AdaptivePredict"); n > 0 {
		t.Errorf("%d decisions need more than one token: factor the rule, or settle it in the token filter", n)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range shapes {
		f.Add(ticks(c.source))
	}
	for _, c := range mistakes {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := grammar.Parse(&ast.Source{Text: text})
		if err == nil {
			checkNesting(t, file)
			return
		}
		e := diag.From(err)
		if at := e.Range; e.Code != diag.Parse || at.Start < 0 || at.Start > at.End || at.End > len(text) {
			t.Errorf("%q: %v at %v", text, e, at)
		}
		if strings.HasPrefix(e.Message, "expected ,") || strings.HasPrefix(e.Message, "expected  ") {
			t.Errorf("%q: %v names nothing", text, e)
		}
	})
}
