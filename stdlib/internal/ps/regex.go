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

	briefSearch     = 250 * time.Millisecond
	maxBacktracking = 1 << 25
	maxGroups       = 10_000 // which bounds the recursion of the compiler
	maxCached       = 256
)

// A Regex is a .NET regular expression.
type Regex struct {
	RegexSource
	Numbers []int    // of its groups, from 0
	Names   []string // for each of those

	compiled    *regexp2.Regexp
	hasStandIns bool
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
	pattern, hasStandIns := inUnits(source.Pattern)
	if strings.Count(pattern, "(")+strings.Count(pattern, "-[") > maxGroups {
		return nil, Unsupported("a regular expression with more than %d groups", maxGroups)
	}
	compiled, err := source.compile(min(source.Timeout, briefSearch))
	if err != nil {
		return nil, badPattern(source.Pattern, err)
	}
	re := &Regex{source, compiled.GetGroupNumbers(), compiled.GetGroupNames(), compiled, hasStandIns}
	if regexes.bySource == nil || len(regexes.bySource) == maxCached {
		regexes.bySource = map[RegexSource]*Regex{}
	}
	regexes.bySource[source] = re
	return re, nil
}

func (source RegexSource) compile(timeout time.Duration) (*regexp2.Regexp, error) {
	const known = IgnoreCase | Multiline | ExplicitCapture | Singleline | IgnorePatternWhitespace | RightToLeft | ECMAScript
	pattern, _ := inUnits(source.Pattern)
	compiled, err := regexp2.Compile(pattern, source.Options&known, regexp2.OptionMaxBacktrackingStackSize(maxBacktracking))
	if err == nil {
		compiled.MatchTimeout = timeout
	}
	return compiled, err
}

// standIn moves half of a surrogate pair into the private use area, as regexp2 takes all such halves in a pattern for the same.
func standIn(unit rune) rune {
	if utf16.IsSurrogate(unit) {
		return unit + 0x1000
	}
	return unit
}

// inUnits spells a pattern in UTF-16 units, with stand-ins. It tells whether it has any.
func inUnits(pattern string) (spelled string, hasStandIns bool) {
	var out []rune
	units, quoted := subjectOf(pattern).units, false
	for i := 0; i < len(units); i++ {
		r := units[i]
		if r == 'u' && quoted && i+4 < len(units) {
			if n, err := strconv.ParseUint(string(units[i+1:i+5]), 16, 16); err == nil && utf16.IsSurrogate(rune(n)) {
				r, i, out = rune(n), i+4, out[:len(out)-1]
			}
		}
		out, hasStandIns = append(out, standIn(r)), hasStandIns || utf16.IsSurrogate(r)
		quoted = r == '\\' && !quoted
	}
	return string(out), hasStandIns
}

// input gives the units to search.
func (re *Regex) input(s *subject) []rune {
	if !re.hasStandIns || s.offsets == nil {
		return s.units
	}
	units := slices.Clone(s.units)
	for i, unit := range units {
		units[i] = standIn(unit)
	}
	return units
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
