package pattern

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

// A Template is a replacement that may name the groups of a pattern.
type Template []part

type part struct {
	literal string
	groups  []int // the first of these that took part follows the literal
}

// Expand writes the replacement for a match in text, given as the offsets of its groups.
func (t Template) Expand(out io.StringWriter, text string, match []int) error {
	for _, p := range t {
		if _, err := out.WriteString(p.literal); err != nil {
			return err
		}
		if i := slices.IndexFunc(p.groups, func(n int) bool { return match[2*n] >= 0 }); i >= 0 {
			n := p.groups[i]
			if _, err := out.WriteString(text[match[2*n]:match[2*n+1]]); err != nil {
				return err
			}
		}
	}
	return nil
}

// ParseTemplate reads a replacement. Unlike regexp's Expand, it ends a number at its
// last digit, and refuses to name a group that the pattern lacks.
func ParseTemplate(template string, re *regexp.Regexp) (Template, error) {
	if err := refuseBackslashGroups(template, re); err != nil {
		return nil, err
	}
	var parts Template
	for template != "" {
		literal, after, found := strings.Cut(template, "$")
		name, rest := cutGroupName(after)
		if name == "" { // the end, or a dollar sign, which may be doubled
			if found {
				literal = template[:len(literal)+1]
			}
			parts, template = append(parts, part{literal: literal}), strings.TrimPrefix(after, "$")
			continue
		}
		groups := GroupsNamed(re, name)
		if n, err := strconv.ParseUint(name, 10, 31); err == nil && int(n) <= re.NumSubexp() {
			groups = []int{int(n)}
		}
		if groups == nil {
			return nil, diag.New(diag.BadArg, "the replacement uses $%s, but the pattern has no such group", name).
				Suggest(name, re.SubexpNames()).
				WithHint("$0 is the whole match and $$ a dollar sign; before more text, write '${1}' or '${name}' in single quotes")
		}
		parts, template = append(parts, part{literal, groups}), rest
	}
	return parts, nil
}

// cutGroupName reads what follows a dollar sign. The name is empty if that is not a reference.
func cutGroupName(s string) (name, rest string) {
	const digits, letters = "0123456789", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	switch {
	case s == "":
	case s[0] == '{':
		if name, rest, closed := strings.Cut(s[1:], "}"); closed {
			return name, rest
		}
		return s, ""
	case s[0] == '&': // JavaScript's whole match, which should fail rather than come out as text
		rest = s[1:]
	case '0' <= s[0] && s[0] <= '9':
		rest = strings.TrimLeft(s, digits)
	default:
		rest = strings.TrimLeft(s, letters+digits)
	}
	return s[:len(s)-len(rest)], rest
}

// refuseBackslashGroups catches \1, which Python and the sed program would read as a group.
func refuseBackslashGroups(template string, re *regexp.Regexp) error {
	for n := 1; n <= min(re.NumSubexp(), 9); n++ {
		if strings.Contains(template, `\`+strconv.Itoa(n)) {
			return diag.New(diag.BadArg, `\%d does not stand for a group in a replacement`, n).
				WithHint("write $%d; for a backslash before a digit, pass a function to regex_replace", n)
		}
	}
	return nil
}

// GroupsNamed gives the numbers of the groups with a name: alternatives may share one.
func GroupsNamed(re *regexp.Regexp, name string) (numbers []int) {
	for n, other := range re.SubexpNames() {
		if other == name {
			numbers = append(numbers, n)
		}
	}
	return numbers
}
