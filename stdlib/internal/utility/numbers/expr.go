package numbers

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const (
	maxExprNesting = 1000
	maxExprDigits  = 100_000
)

func expr() *utility.Utility {
	return &utility.Utility{
		Name: "expr", Effects: effect.Pure, Raw: true, Trouble: 2, Run: runExpr,
		Exact: func(c *utility.Call) bool {
			return c.IsC() && len(c.Args) > 1 && len(c.Args) < maxExprNesting && !slices.ContainsFunc(c.Args, isUnusual)
		},
	}
}

// isUnusual reports whether a word of expr may be a number past the limit, or a pattern that repeats a group,
// for which libraries differ on what is captured.
func isUnusual(word string) bool {
	return len(word) > maxExprDigits/maxExprNesting || strings.Contains(word, `\)*`) || strings.Contains(word, `\)\`) ||
		strings.Contains(word, `\|`) || strings.Contains(word, `\{`)
}

// An evaluation works through the words of an expression. Every value is text. After a failure no words are left.
type evaluation struct {
	c        *utility.Call
	words    []string
	previous string
	nesting  int
	skipping bool // the value will not be used, so only its syntax counts
	err      error
}

func runExpr(c *utility.Call) error {
	e := evaluation{c: c, words: c.Operands}
	if e.accept("--"); len(e.words) == 0 {
		return utility.Usage("missing operand")
	}
	result := e.binary(0)
	if len(e.words) > 0 {
		e.fail(fmt.Errorf("syntax error: unexpected argument %s", c.QuoteValue(e.words[0])))
	}
	if e.err != nil {
		return e.err
	}
	if c.Printf("%s\n", result); isNull(result) {
		c.Status = 1
	}
	return nil
}

func isNull(value string) bool {
	return value != "-" && strings.Trim(strings.TrimPrefix(value, "-"), "0") == ""
}

func isInteger(value string) bool {
	digits, rest := cutDigits(strings.TrimPrefix(value, "-"))
	return digits != "" && rest == ""
}

func (e *evaluation) fail(err error) string {
	e.err, e.words = cmp.Or(e.err, err), nil
	return ""
}

func (e *evaluation) take() string {
	if len(e.words) == 0 {
		return e.fail(fmt.Errorf("syntax error: missing argument after %s", e.c.QuoteValue(e.previous)))
	}
	e.previous, e.words = e.words[0], e.words[1:]
	return e.previous
}

func (e *evaluation) accept(word string) bool {
	found := len(e.words) > 0 && e.words[0] == word
	if found {
		e.take()
	}
	return found
}

// The operators, loosest first.
const (
	either = iota
	both
	comparing
	adding
	multiplying
	matching
	notAnOperator = -1
)

func levelOf(word string) int {
	switch word {
	case "|":
		return either
	case "&":
		return both
	case "<", "<=", "=", "==", "!=", ">=", ">":
		return comparing
	case "+", "-":
		return adding
	case "*", "/", "%":
		return multiplying
	case ":":
		return matching
	}
	return notAnOperator
}

func (e *evaluation) binary(loosest int) string {
	left := e.operand()
	for len(e.words) > 0 && levelOf(e.words[0]) >= loosest {
		operator, skipping := e.take(), e.skipping
		e.skipping = skipping || operator == "|" && !isNull(left) || operator == "&" && isNull(left)
		right := e.binary(levelOf(operator) + 1)
		if e.skipping = skipping; !skipping && e.err == nil {
			left = e.apply(left, operator, right)
		}
	}
	return left
}

func (e *evaluation) apply(left, operator, right string) string {
	switch levelOf(operator) {
	case either, both:
		if !isNull(left) && (operator == "|" || !isNull(right)) {
			return left
		} else if operator == "|" && !isNull(right) {
			return right
		}
		return "0"
	case comparing:
		order := strings.Compare(left, right)
		if isInteger(left) && isInteger(right) {
			order = e.integer(left).Cmp(e.integer(right))
		}
		if strings.Contains(operator, "<=>"[order+1:order+2]) != (operator == "!=") {
			return "1"
		}
		return "0"
	case matching:
		return e.match(left, right)
	}
	a, b := e.integer(left), e.integer(right)
	if b.Sign() == 0 && (operator == "/" || operator == "%") {
		return e.fail(errors.New("division by zero"))
	}
	return map[string]func(x, y *big.Int) *big.Int{"+": a.Add, "-": a.Sub, "*": a.Mul, "/": a.Quo, "%": a.Rem}[operator](a, b).String()
}

func (e *evaluation) integer(value string) *big.Int {
	n := new(big.Int)
	switch err := e.c.Budget.Step(len(value)); {
	case err != nil:
		e.fail(err)
	case !isInteger(value):
		e.fail(errors.New("non-integer argument"))
	case len(value) > maxExprDigits:
		e.fail(fmt.Errorf("a number has more than %d digits", maxExprDigits))
	default:
		n.SetString(value, 10)
	}
	return n
}

func (e *evaluation) operand() string {
	defer func() { e.nesting-- }()
	if e.nesting++; e.nesting > maxExprNesting {
		return e.fail(fmt.Errorf("nested more than %d deep", maxExprNesting))
	}
	switch word := e.take(); word {
	case "+":
		return e.take()
	case "length":
		return strconv.Itoa(len(e.characters(e.operand())))
	case "match":
		return e.match(e.operand(), e.operand())
	case "index":
		text, wanted := e.characters(e.operand()), e.characters(e.operand())
		slices.Sort(wanted)
		return strconv.Itoa(1 + slices.IndexFunc(text, func(char string) bool {
			_, found := slices.BinarySearch(wanted, char)
			return found
		}))
	case "substr":
		text, start, count := e.characters(e.operand()), position(e.operand()), position(e.operand())
		if start == 0 || start > len(text) {
			return ""
		}
		return strings.Join(text[start-1:min(start-1+count, len(text))], "")
	case ")":
		return e.fail(errors.New("syntax error: unexpected ')'"))
	case "(":
		value := e.binary(either)
		if len(e.words) == 0 {
			e.fail(fmt.Errorf("syntax error: expecting ')' after %s", e.c.QuoteValue(e.previous)))
		} else if !e.accept(")") {
			e.fail(fmt.Errorf("syntax error: expecting ')' instead of %s", e.c.QuoteValue(e.words[0])))
		}
		return value
	default:
		return word
	}
}

// position gives 0 for what is not a count.
func position(value string) int {
	if n, rest := cutCount(value); rest == "" {
		return n
	}
	return 0
}

func (e *evaluation) characters(text string) (chars []string) {
	const bytesPerCharacter = 16
	if err := e.c.Budget.Reserve(bytesPerCharacter * len(text)); err != nil {
		e.fail(err)
		return nil
	}
	for isUTF8 := e.c.IsUTF8(); text != ""; {
		size := 1
		if isUTF8 {
			_, size = utf8.DecodeRuneInString(text)
		}
		chars, text = append(chars, text[:size]), text[size:]
	}
	return chars
}

// match gives what the first group matched at the start of a text, or with no group the length of the match.
func (e *evaluation) match(text, pattern string) string {
	if e.skipping {
		return text
	}
	re, err := ere.Compile(pattern, ere.Options{Syntax: ere.Basic, Bytes: !e.c.IsUTF8()})
	if err != nil {
		return e.fail(err)
	}
	bounds, err := re.Find(text, e.c.Budget)
	matches := bounds != nil && bounds[0] == 0
	switch hasGroup := len(re.Names()) > 1; {
	case err != nil:
		return e.fail(err)
	case hasGroup && matches:
		return ere.Texts(text, bounds)[1]
	case hasGroup:
		return ""
	case matches:
		return strconv.Itoa(len(e.characters(text[:bounds[1]])))
	}
	return "0"
}
