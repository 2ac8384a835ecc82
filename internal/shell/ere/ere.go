// Package ere has POSIX extended regular expressions as Bash's =~ has them from the GNU C library:
// the leftmost match is the longest, and \w, \s, \b, \< and their like are known.
package ere

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/shell/internal/memo"
	"github.com/ish-lang/ish/internal/shell/quote"
)

// ErrUnsupported marks an expression that Bash would take.
var ErrUnsupported = errors.New("ish does not support")

// A Regexp is safe for concurrent use.
type Regexp struct {
	find  func(string) []int
	bytes bool
}

type options struct{ foldCase, bytes bool }

type result struct {
	regexp *Regexp
	err    error
}

var compiled memo.Table[options, result]

// Compile reads an expression for UTF-8 text.
func Compile(pattern string, foldCase bool) (*Regexp, error) {
	r := compiled.Get(pattern, options{foldCase: foldCase}, compile)
	return r.regexp, r.err
}

// CompileBytes is [Compile] for a locale in which each byte is a character.
func CompileBytes(pattern string, foldCase bool) (*Regexp, error) {
	r := compiled.Get(pattern, options{foldCase, true}, compile)
	return r.regexp, r.err
}

// Quote gives an expression that matches s.
func Quote(s string) string { return quote.Chars(s, `\.[()*+?{|^$`) }

func compile(pattern string, o options) result {
	t := translator{rest: widen(pattern, o.bytes), bytes: o.bytes}
	source, err := t.translate()
	if err != nil {
		return result{err: err}
	}
	if o.foldCase {
		source = "(?i)" + source
	}
	find, err := finder(source, t.seesWords)
	if e, ok := errors.AsType[*syntax.Error](err); ok && e.Code != syntax.ErrInvalidCharRange {
		err = fmt.Errorf("%w a regular expression this large, or a count above 1000", ErrUnsupported)
	}
	if err != nil {
		return result{err: err}
	}
	return result{regexp: &Regexp{find, o.bytes}}
}

func finder(source string, seesWords bool) (func(string) []int, error) {
	if seesWords {
		return wordFinder(source)
	}
	re, err := regexp.Compile(source)
	if err != nil {
		return nil, err
	}
	re.Longest()
	return re.FindStringSubmatchIndex, nil
}

// Find gives the first match in s and then what each group matched, or nil.
func (r *Regexp) Find(s string) []string {
	bounds := r.FindBounds(s)
	if bounds == nil {
		return nil
	}
	groups := make([]string, len(bounds)/2)
	for i := range groups {
		if bounds[2*i] >= 0 {
			groups[i] = s[bounds[2*i]:bounds[2*i+1]]
		}
	}
	return groups
}

// FindBounds is Find for the offsets at which each starts and ends. Those of a group that took no part are -1.
func (r *Regexp) FindBounds(s string) []int {
	wide := widen(s, r.bytes)
	bounds := r.find(wide)
	for i, at := range bounds {
		if at > 0 && len(wide) != len(s) {
			bounds[i] = len(narrow(wide[:at]))
		}
	}
	return bounds
}

// strayByte plus a byte is the private-use character that stands for it, since Go's matcher takes only UTF-8.
const strayByte = unicode.MaxRune - 0xff

func widen(s string, bytes bool) string {
	if utf8.ValidString(s) && (!bytes || utf8.RuneCountInString(s) == len(s)) {
		return s
	}
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if r >= utf8.RuneSelf && (bytes || size == 1 || r >= strayByte) {
			r, size = strayByte+rune(s[0]), 1
		}
		out.WriteRune(r)
		s = s[size:]
	}
	return out.String()
}

func narrow(s string) string {
	out := make([]byte, 0, len(s))
	for _, r := range s {
		if r >= strayByte {
			out = append(out, byte(r-strayByte))
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return string(out)
}
