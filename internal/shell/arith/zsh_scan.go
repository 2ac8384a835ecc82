package arith

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxDigits is the length from which a decimal constant may be too large.
const maxDigits = 19

// A level says how tightly an operator binds. It is 0 for what does not stand between operands.
type level uint8

const (
	commaLevel level = iota + 1
	assignmentLevel
	questionLevel
	unaryLevel level = 20
)

// binding gives the level of the token at hand.
func (e *zshEvaluator) binding() level {
	levels := [power + 1]level{
		comma: commaLevel, assignment: assignmentLevel, question: questionLevel,
		logicalOr: 4, logicalXor: 4, logicalAnd: 6, equality: 7, comparison: 8, sum: 9, product: 10, power: 11,
		bitOr: 12, bitXor: 13, bitAnd: 14, shift: 15,
	}
	if e.options&CPrecedences != 0 && e.kind > question {
		return questionLevel + level(e.kind-question)
	}
	return levels[e.kind]
}

// A zshScanner has one token at hand.
type zshScanner struct {
	token
	constant Number // if the token is a number
	at, rest string // the text from the token on, and after it
}

// advance moves to the next token, which depends on whether an operand is due.
func (e *zshEvaluator) advance(operandDue bool) {
	for e.token = (token{}); ; {
		for e.rest != "" && (isSpace(e.rest[0]) || e.rest[0] == '"') {
			e.rest = e.rest[1:]
		}
		if e.at = e.rest; !e.take("[#") {
			break
		}
		e.outputFormat()
	}
	if e.rest == "" {
		return
	}
	k := e.scan(operandDue)
	if e.err == nil {
		e.token = token{k, e.at[:len(e.at)-len(e.rest)]}
	}
	if e.kind == character {
		e.text = e.text[1:]
	}
}

func (e *zshEvaluator) take(prefix string) (ok bool) {
	e.rest, ok = strings.CutPrefix(e.rest, prefix)
	return ok
}

func (e *zshEvaluator) takeWhile(wanted func(byte) bool) string {
	size := 0
	for size < len(e.rest) && wanted(e.rest[size]) {
		size++
	}
	text := e.rest[:size]
	e.rest = e.rest[size:]
	return text
}

func (e *zshEvaluator) scan(operandDue bool) kind {
	switch c := e.rest[0]; {
	case isDigit(c), c == '.', c == '[':
		e.constant = e.number()
		return number
	case isNamePart(c):
		return e.name()
	case e.take("##"), e.take(`#\`):
		e.constant = Int(e.key())
		return number
	case c == '#' && len(e.rest) > 1 && isNamePart(e.rest[1]):
		e.rest = e.rest[1:]
		e.takeWhile(isNamePart)
		e.enclosed('[', ']')
		return character
	case c == '#', c == '$', c == '?' && operandDue:
		e.rest = e.rest[1:]
		return reference
	case e.take("++"), e.take("--"):
		if operandDue {
			return prefixStep
		}
		return postfixStep
	case e.take("&&="), e.take("||="), e.take("^^="), e.take("**="):
		return assignment
	case e.take("^^"):
		return logicalXor
	}
	for size := min(3, len(e.rest)); size > 0; size-- {
		if k := operator(e.rest[:size]); k != invalid {
			e.rest = e.rest[size:]
			return k
		}
	}
	e.fail("illegal character: %c", e.rest[0])
	return invalid
}

func isNamePart(c byte) bool { return isLetter(c) || isDigit(c) || c >= utf8.RuneSelf }

func (e *zshEvaluator) name() kind {
	switch name := e.takeWhile(isNamePart); {
	case e.enclosed('(', ')'):
		return call
	case e.enclosed('[', ']'):
	case strings.EqualFold(name, "inf"):
		e.constant = Float(math.Inf(1))
		return number
	case strings.EqualFold(name, "nan"):
		e.constant = Float(math.NaN())
		return number
	}
	return reference
}

// enclosed skips a pair of brackets and what is in them, if one comes next.
func (e *zshEvaluator) enclosed(opening, closing byte) bool {
	if e.rest == "" || e.rest[0] != opening {
		return false
	}
	size := 1
	for depth := 1; depth > 0 && size < len(e.rest); size++ {
		switch e.rest[size] {
		case opening:
			depth++
		case closing:
			depth--
		case '\\':
			size++
		}
	}
	e.rest = e.rest[min(size, len(e.rest)):]
	return true
}

// outputFormat reads what follows "[#".
func (e *zshEvaluator) outputFormat() {
	f := &e.result.Format
	bare, base := e.take("#"), e.takeWhile(isDigit)
	grouped := e.take("_")
	if grouped {
		if size, err := strconv.Atoi(e.takeWhile(isDigit)); err == nil {
			f.Group = size
		} else {
			f.Group = 3
		}
	}
	switch {
	case base == "" && !grouped, !e.take("]"):
		e.check(errors.New("bad output format specification"))
	case base != "":
		f.Base, f.Bare = e.base(base), bare
	}
}

func (e *zshEvaluator) base(digits string) int {
	base, _ := strconv.Atoi(digits)
	if base < 2 || base > 36 {
		e.check(fmt.Errorf("invalid base (must be 2 to 36 inclusive): %d", base))
		return 10
	}
	return base
}

func isDecimal(c byte) bool { return isDigit(c) || c == '_' }

func (e *zshEvaluator) number() Number {
	start := e.rest
	switch {
	case e.take("0x"), e.take("0X"):
		return e.integer(16)
	case e.take("0b"), e.take("0B"):
		return e.integer(2)
	case e.take("["):
		base := e.takeWhile(isDigit)
		if base == "" {
			e.check(errors.New("bad output format specification"))
		} else if !e.take("]") || e.rest == "" || !isDigit(e.rest[0]) {
			e.check(errors.New("bad base syntax"))
		}
		return e.integer(e.base(base))
	}
	digits := e.takeWhile(isDecimal)
	switch {
	case e.take("#"):
		return e.integer(e.base(strings.ReplaceAll(digits, "_", "")))
	case e.rest != "" && (e.rest[0] == '.' || e.rest[0]|0x20 == 'e'):
		return e.float(start)
	}
	if e.rest = start; e.options&OctalZeroes != 0 && len(digits) > 1 && digits[0] == '0' {
		return e.integer(8)
	}
	return Int(e.digits(10))
}

func (e *zshEvaluator) integer(base int) Number {
	e.result.InputBase = base
	return Int(e.digits(uint64(base))) //nolint:gosec // from 2 to 36
}

// digits drops those that do not fit in 64 bits, and one more if the rest would be negative.
func (e *zshEvaluator) digits(base uint64) int64 {
	var n uint64
	full := false
	e.takeWhile(func(c byte) bool {
		digit := uint64(digitValue(c, 36)) //nolint:gosec // what is no digit is too large
		if digit < base {
			if full = full || n > (math.MaxUint64-digit)/base; !full {
				n = n*base + digit
			}
		}
		return digit < base || c == '_'
	})
	if n > math.MaxInt64 && !full {
		n /= base
	}
	return int64(n) //nolint:gosec // it wraps around
}

// float reads what follows the whole part of a constant.
func (e *zshEvaluator) float(start string) Number {
	if e.take(".") {
		e.takeWhile(isDecimal)
	}
	if mantissa := e.rest; e.take("e") || e.take("E") {
		if _ = e.take("+") || e.take("-"); e.takeWhile(isDecimal) == "" {
			e.rest = mantissa
		}
	}
	f, err := strconv.ParseFloat(strings.ReplaceAll(start[:len(start)-len(e.rest)], "_", ""), 64)
	if errors.Is(err, strconv.ErrSyntax) || e.take(".") {
		e.check(errors.New("bad floating point constant"))
	}
	return Float(f)
}

// key reads the character after ##, in the notation of bindkey.
func (e *zshEvaluator) key() (code int64) {
	const escapes, meanings = "abeEfnrtv", "\a\b\x1b\x1b\f\n\r\t\v"
	switch {
	case e.rest == "":
		e.fail("character missing after ##")
		return 0
	case e.take(`\M-`), e.take(`\M`):
		return e.plainKey() | 0x80
	case e.take(`\x`):
		return e.code(16, 2)
	case e.take(`\u`):
		return e.code(16, 4)
	case e.take(`\U`):
		return e.code(16, 8)
	case len(e.rest) > 1 && e.rest[0] == '\\' && e.rest[1] != 'C':
		if e.rest = e.rest[1:]; isDigit(e.rest[0]) {
			return e.code(8, 3)
		}
		if i := strings.IndexByte(escapes, e.rest[0]); i >= 0 {
			e.rest = e.rest[1:]
			return int64(meanings[i])
		}
		code, e.rest = firstCode(e.rest)
		return code
	}
	return e.plainKey()
}

// plainKey reads a character, or a control character such as ^A or \C-a.
func (e *zshEvaluator) plainKey() (code int64) {
	control := len(e.rest) > 1 && e.take("^") || e.take(`\C-`) || e.take(`\C`)
	switch code, e.rest = firstCode(e.rest); {
	case !control:
		return code
	case code == '?':
		return 0x7f
	}
	return code & 0x9f
}

func (e *zshEvaluator) code(base int64, most int) (code int64) {
	e.takeWhile(func(c byte) bool {
		digit := digitValue(c, base)
		if most--; most < 0 || digit < 0 || digit >= base {
			return false
		}
		code = code*base + digit
		return true
	})
	return code
}

// FirstCode gives the code of a text's first character, or 0.
func FirstCode(text string) int64 {
	code, _ := firstCode(text)
	return code
}

// firstCode takes a character from a text, or a byte if that is not UTF-8.
func firstCode(text string) (code int64, rest string) {
	switch r, size := utf8.DecodeRuneInString(text); size {
	case 0:
		return 0, ""
	case 1:
		return int64(text[0]), text[1:]
	default:
		return int64(r), text[size:]
	}
}
