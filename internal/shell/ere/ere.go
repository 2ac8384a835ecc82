// Package ere has regular expressions as the GNU tools have them: POSIX's basic and extended ones, whose
// leftmost match is the longest, with \w, \<, back-references and their like; and Perl's.
//
// Each notation is rewritten in Go's, and compiled by regexp/syntax. What that cannot say is written as a
// group, to which a mark gives its meaning. The program is run here: an automaton finds where a match lies,
// and backtracking settles only its groups, or an expression that is not regular.
package ere

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"sync"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/shell/internal/memo"
	"github.com/ish-lang/ish/internal/shell/quote"
)

// ErrUnsupported marks an expression that the real tool would take.
var ErrUnsupported = errors.New("ish does not support")

// A syntaxError is worded as the GNU C library words it.
type syntaxError string

func (e syntaxError) Error() string { return string(e) }

// Syntax is a notation.
type Syntax uint8

// The notations.
const (
	Extended Syntax = iota
	Basic
	Fixed // plain text
	Perl  // the first match wins, not the longest
)

// A Dialect is one program's reading of the POSIX notations.
type Dialect uint8

// The dialects.
const (
	Shell Dialect = iota
	Grep          // a count with nothing to repeat is ignored, a malformed one is text, and each line is an alternative
	Sed           // \n, \t, \x41 and their like are characters
	Awk           // so are \101 and \b, between brackets too; \y is the edge of a word; a malformed count is text
)

// Options say how an expression is read.
type Options struct {
	Syntax    Syntax
	Dialect   Dialect
	FoldCase  bool
	Bytes     bool // each byte is a character, as in the C locale
	Multiline bool // ^ and $ match at each line
	Word      bool // a match has no letter, digit or underscore beside it
	Whole     bool // a match is the whole text
	Unicode   bool // Perl's \w and \b know the letters beyond ASCII
}

// A Regexp is safe for concurrent use.
type Regexp struct {
	options  Options
	program  *syntax.Prog
	marks    []mark   // one for each group of the program, from 0
	names    []string // of the groups that were written, from 0
	regular  bool     // it needs no backtracking
	anchored bool     // a match starts where the text does
	needle   string
	literal  bool // a match is the needle alone
	odd      bool
	idle     sync.Pool
}

type result struct {
	regexp *Regexp
	err    error
}

var compiled memo.Table[Options, result]

// Compile reads an expression.
func Compile(pattern string, options Options) (*Regexp, error) {
	r := compiled.Get(pattern, options, func(pattern string, options Options) result {
		re, err := compile(pattern, options)
		return result{re, err}
	})
	return r.regexp, r.err
}

// Quote gives an extended expression that matches s.
func Quote(s string) string { return quote.Chars(s, `\.[()*+?{|^$`) }

// maxPattern bounds the time and memory of compiling, which no budget sees.
const maxPattern = 4 << 20

func compile(pattern string, o Options) (*Regexp, error) {
	tooLarge := fmt.Errorf("%w a regular expression this large, or a count above 1000", ErrUnsupported)
	if len(pattern) > maxPattern {
		return nil, tooLarge
	}
	t := translator{Options: o, marks: []mark{{kind: capture}}, names: []string{""}}
	if err := t.translate(pattern); err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(string(t.out), syntax.Perl)
	if e, ok := errors.AsType[*syntax.Error](err); ok && o.Syntax == Perl {
		return nil, syntaxError(e.Code)
	} else if err != nil {
		return nil, tooLarge
	}
	re := &Regexp{options: o, marks: t.marks, names: t.names, regular: true, odd: t.odd}
	for _, m := range t.marks {
		re.regular = re.regular && m.kind <= anchor
	}
	re.odd = re.odd || t.loose && (o.Dialect == Sed || !re.regular)
	re.needle = re.required(tree)
	re.literal = tree.Op == syntax.OpLiteral && re.needle != ""
	if re.program, err = syntax.Compile(tree.Simplify()); err != nil {
		return nil, err
	}
	re.anchored = re.regular && re.program.StartCond()&syntax.EmptyBeginText != 0
	return re, nil
}

// required gives the longest text that it can tell is in every match.
func (r *Regexp) required(tree *syntax.Regexp) (text string) {
	switch tree.Op {
	case syntax.OpLiteral:
		for _, c := range tree.Rune {
			if tree.Flags&syntax.FoldCase != 0 || !utf8.ValidRune(c) {
				return ""
			}
		}
		return string(tree.Rune)
	case syntax.OpCapture:
		if r.marks[tree.Cap].kind == capture {
			return r.required(tree.Sub[0])
		}
	case syntax.OpPlus, syntax.OpConcat:
		for _, sub := range tree.Sub {
			if other := r.required(sub); len(other) > len(text) {
				text = other
			}
		}
	}
	return text
}

// Names gives the name of each group, or "". The whole match is group 0.
func (r *Regexp) Names() []string { return r.names }

// Needle gives a text that is in every match. It may be empty.
func (r *Regexp) Needle() string { return r.needle }

// Odd reports whether the expression leans on what POSIX leaves undefined, where the GNU tools may warn or differ.
func (r *Regexp) Odd() bool { return r.odd }

// Find gives the offsets at which the first match in s, and each of its groups, starts and ends, or nil.
// To search many texts, use a [Matcher].
func (r *Regexp) Find(s string, meter Meter) ([]int, error) {
	m, ok := r.idle.Get().(*Matcher)
	if !ok {
		m = r.Matcher(nil)
	}
	m.meter = meter
	bounds, err := append([]int(nil), m.Groups(s, 0)...), m.err
	if err == nil {
		m.meter, m.text = nil, ""
		r.idle.Put(m)
	}
	return bounds, err
}

// Texts gives what each group matched in s.
func Texts(s string, bounds []int) []string {
	var groups []string
	for i := 0; i < len(bounds); i += 2 {
		groups = append(groups, s[max(bounds[i], 0):max(bounds[i+1], 0)])
	}
	return groups
}

// stray plus a byte is the surrogate that stands for a byte which is no character.
const stray = 0xdc00

func decode(s string, bytes bool) (r rune, size int) {
	if r, size = utf8.DecodeRuneInString(s); r >= utf8.RuneSelf && size > 0 && (bytes || size == 1) {
		return stray + rune(s[0]), 1
	}
	return r, size
}
