package ps

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf16"

	"github.com/dlclark/regexp2/v2"
	"github.com/dlclark/regexp2/v2/syntax"
)

const regularExpressions = "System.Text.RegularExpressions."

// The types of regular expressions and of what they find.
var (
	RegexType   = &Type{Name: regularExpressions + "Regex", Aliases: []string{"regex"}}
	CaptureType = &Type{Name: regularExpressions + "Capture"}
	GroupType   = &Type{Name: regularExpressions + "Group", Base: CaptureType}
	MatchType   = &Type{Name: regularExpressions + "Match", Base: GroupType}
)

// RegexOptions have the numbers of .NET's.
type RegexOptions = regexp2.RegexOptions

// The options that change what a pattern matches.
const (
	IgnoreCase              = regexp2.IgnoreCase
	Multiline               = regexp2.Multiline
	ExplicitCapture         = regexp2.ExplicitCapture
	Singleline              = regexp2.Singleline
	IgnorePatternWhitespace = regexp2.IgnorePatternWhitespace
	RightToLeft             = regexp2.RightToLeft
	ECMAScript              = regexp2.ECMAScript
)

const (
	// MatchTimeout bounds one search, as backtracking can take exponential time.
	MatchTimeout = 10 * time.Second

	maxBacktracking = 1 << 25
	maxGroupDepth   = 1000
	maxCached       = 256
)

// A Regex is a .NET regular expression.
type Regex struct {
	RegexSource
	Numbers []int    // of its groups, from 0
	Names   []string // for each of those

	compiled *regexp2.Regexp
}

// A RegexSource is what a [Regex] is made from.
type RegexSource struct {
	Pattern string
	Options RegexOptions
	Timeout time.Duration
}

// Type implements [Typed].
func (*Regex) Type() *Type { return RegexType }

func (re *Regex) String() string { return re.Pattern }

var regexes struct {
	sync.Mutex
	bySource map[RegexSource]*Regex
}

// NewRegex compiles a pattern, unless it has done so lately.
func NewRegex(pattern string, options RegexOptions) (*Regex, error) {
	return RegexSource{pattern, options, MatchTimeout}.Compile()
}

// Compile is [NewRegex] with any time-out.
func (source RegexSource) Compile() (*Regex, error) {
	regexes.Lock()
	defer regexes.Unlock()
	if re := regexes.bySource[source]; re != nil {
		return re, nil
	}
	pattern, depth := inUnits(source.Pattern)
	if depth > maxGroupDepth {
		return nil, Unsupported("a regular expression with groups nested more than %d deep", maxGroupDepth)
	}
	const known = IgnoreCase | Multiline | ExplicitCapture | Singleline | IgnorePatternWhitespace | RightToLeft | ECMAScript
	compiled, err := regexp2.Compile(pattern, source.Options&known, regexp2.OptionMaxBacktrackingStackSize(maxBacktracking))
	if err != nil {
		return nil, badPattern(source.Pattern, err)
	}
	compiled.MatchTimeout = source.Timeout
	re := &Regex{source, compiled.GetGroupNumbers(), compiled.GetGroupNames(), compiled}
	if regexes.bySource == nil || len(regexes.bySource) == maxCached {
		regexes.bySource = map[RegexSource]*Regex{}
	}
	regexes.bySource[source] = re
	return re, nil
}

// inUnits spells each character beyond 16 bits as its two units, and tells how deeply parentheses nest.
func inUnits(pattern string) (spelled string, deepest int) {
	var out []byte
	depth, quoted := 0, false
	for _, unit := range Units(pattern) {
		switch r := rune(unit); {
		case utf16.IsSurrogate(r) && quoted:
			out = fmt.Appendf(out, "u%04X", r)
		case utf16.IsSurrogate(r):
			out = fmt.Appendf(out, `\u%04X`, r)
		default:
			out = append(out, string(r)...)
		}
		if unit == '(' && !quoted {
			depth++
		} else if unit == ')' && !quoted && depth > 0 {
			depth--
		}
		deepest, quoted = max(deepest, depth), unit == '\\' && !quoted
	}
	return string(out), deepest
}

func badPattern(pattern string, err error) error {
	reason, place := err.Error(), ""
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		reason = fmt.Sprintf(string(e.Code), e.Args...)
		switch e.Code {
		case syntax.ErrMissingParen:
			reason, place = "Not enough )'s", " at offset "+strconv.Itoa(Length(nil, pattern))
		case syntax.ErrUnterminatedBracket, syntax.ErrIllegalEndEscape:
			place = " at offset " + strconv.Itoa(Length(nil, pattern))
		}
	}
	return Fail(regularExpressions+"RegexParseException", "Invalid pattern '%s'%s. %s%s.", pattern, place, strings.ToUpper(reason[:1]), reason[1:])
}

func searchError(err error) error {
	if err == nil {
		return nil
	}
	return Fail(regularExpressions+"RegexMatchTimeoutException",
		"The Regex engine has timed out while trying to match a pattern to an input string. This can occur for many reasons, including very large inputs "+
			"or excessive backtracking caused by nested quantifiers, back-references and other factors.")
}

func searchable(c *Context, text string) (*subject, error) {
	if latest := latestSubject.Load(); latest != nil && latest.text == text {
		return latest, nil
	}
	if err := c.reserve(len(text), 8); err != nil {
		return nil, err
	}
	return subjectOf(text), nil
}

// IsMatch reports whether the pattern is found in text.
func (re *Regex) IsMatch(c *Context, text string) (bool, error) {
	s, err := searchable(c, text)
	if err != nil {
		return false, err
	}
	found, err := re.compiled.MatchRunes(s.units)
	return found, searchError(err)
}

// Match gives the first match, or nil.
func (re *Regex) Match(c *Context, text string) (*Match, error) { return re.MatchFrom(c, text, -1) }

// MatchFrom starts at a position within text. A negative one is the end at which the pattern starts.
func (re *Regex) MatchFrom(c *Context, text string, start int) (*Match, error) {
	s, err := searchable(c, text)
	if err != nil {
		return nil, err
	}
	if start < 0 && re.Options&RightToLeft != 0 {
		start = len(s.units)
	}
	found, err := re.compiled.FindRunesMatchStartingAt(s.units, max(start, 0))
	return re.matchOf(s, found), searchError(err)
}

// Matches gives all the matches.
func (re *Regex) Matches(c *Context, text string) ([]*Match, error) {
	return re.MatchesFrom(c, text, -1, -1)
}

// MatchesFrom gives at most count matches, or all if that is negative.
func (re *Regex) MatchesFrom(c *Context, text string, start, count int) ([]*Match, error) {
	var all []*Match
	err := re.each(c, text, start, count, func(m *Match) error {
		all = append(all, m)
		return nil
	})
	return all, err
}

func (re *Regex) each(c *Context, text string, start, count int, visit func(*Match) error) error {
	if count == 0 {
		return nil
	}
	m, err := re.MatchFrom(c, text, start)
	for ; m != nil && err == nil; m, err = m.Next(c) {
		if count--; count == 0 {
			return visit(m)
		}
		if err := visit(m); err != nil {
			return err
		}
	}
	return err
}

// Replace puts what with gives in place of at most count matches.
func (re *Regex) Replace(c *Context, text string, start, count int, with func(*Match) (string, error)) (string, error) {
	pieces, err := re.cut(c, text, start, count, func(pieces []string, m *Match) ([]string, error) {
		piece, err := with(m)
		if err == nil {
			err = c.reserve(len(piece), 2)
		}
		return append(pieces, piece), err
	})
	if len(pieces) == 1 {
		return text, err
	}
	size := 0
	for _, piece := range pieces {
		size += len(piece)
	}
	if err == nil {
		err = c.reserve(size, 1)
	}
	if err != nil {
		return "", err
	}
	return pairSurrogates(strings.Join(pieces, "")), nil
}

// Split gives the text between the matches, with what their groups captured. A count of zero sets no limit.
func (re *Regex) Split(c *Context, text string, start, count int) ([]string, error) {
	return re.cut(c, text, start, count-1, func(pieces []string, m *Match) ([]string, error) {
		for _, group := range m.Groups()[1:] {
			if group.Success {
				pieces = append(pieces, group.Value)
			}
		}
		return pieces, nil
	})
}

// cut lists the text around the matches, and lets between add pieces for each.
func (re *Regex) cut(c *Context, text string, start, count int, between func([]string, *Match) ([]string, error)) ([]string, error) {
	var pieces []string
	var s *subject
	backward := re.Options&RightToLeft != 0
	from, to := 0, -1 // what is left of the text
	err := re.each(c, text, start, count, func(m *Match) (err error) {
		if s == nil {
			s, to = m.subject, len(m.subject.units)
		}
		if backward {
			pieces, to = append(pieces, s.slice(m.Index+m.Length, to)), m.Index
		} else {
			pieces, from = append(pieces, s.slice(from, m.Index)), m.Index+m.Length
		}
		pieces, err = between(pieces, m)
		return err
	})
	if s == nil {
		return []string{text}, err
	}
	if pieces = append(pieces, s.slice(from, to)); backward {
		slices.Reverse(pieces)
	}
	return pieces, err
}
