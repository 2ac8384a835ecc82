package jq

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/shell/ere"
)

// A search is a pattern and the text that it is to be found in.
type search struct {
	*machine
	matcher     *ere.Matcher
	text, flags string
}

func (m *machine) newSearch(v value, args array) (*search, error) {
	text, ok := v.(string)
	if !ok {
		return nil, wrongType(v, "cannot be matched, as it is not a string")
	}
	pattern, ok := args[0].(string)
	if !ok {
		return nil, wrongType(args[0], "is not a string")
	}
	flags, ok := args[1].(string)
	if !ok && args[1] != nil {
		return nil, wrongType(args[1], "is not a string")
	} else if strings.Trim(flags, "gixnsp") != "" {
		return nil, throw("%s is not a valid modifier string", flags)
	}
	if strings.Contains(flags, "x") {
		pattern = withoutLayout(pattern)
	}
	if strings.Contains(flags, "p") {
		pattern = "(?s)" + pattern
	}
	re, err := ere.Compile(pattern, ere.Options{Syntax: ere.Perl, Unicode: true, FoldCase: strings.Contains(flags, "i")})
	if err != nil {
		return nil, throw("Regex failure: %v", err)
	}
	m.work += searchWork
	const mostKept = 32
	if m.matchers[re] == nil {
		if len(m.matchers) == mostKept {
			clear(m.matchers)
		}
		m.matchers[re] = re.Matcher(m.Budget)
	}
	return &search{m, m.matchers[re], text, flags}, nil
}

// withoutLayout drops the spaces and comments of an extended pattern.
func withoutLayout(pattern string) string {
	var escaped, inClass, inComment bool
	return strings.Map(func(r rune) rune {
		switch {
		case inComment, !escaped && !inClass && (r == '#' || unicode.IsSpace(r)):
			inComment = r != '\n' && (inComment || r == '#')
			return -1
		case !escaped && (r == '[' || r == ']'):
			inClass = r == '['
		}
		escaped = !escaped && r == '\\'
		return r
	}, pattern)
}

func (s *search) each(use func(bounds []int)) error {
	global, skipsEmpty := strings.Contains(s.flags, "g"), strings.Contains(s.flags, "n")
	for from := 0; from <= len(s.text) && s.tick(); {
		bounds := s.matcher.Groups(s.text, from)
		if bounds == nil {
			break
		}
		isEmpty := bounds[0] == bounds[1]
		if from = bounds[1]; isEmpty {
			from += s.matcher.Width(s.text[from:])
		}
		if !isEmpty || !skipsEmpty {
			if use(bounds); !global || from == len(s.text) {
				break
			}
		}
	}
	return cmp.Or(s.err, s.matcher.Err())
}

func test(m *machine, v value, args array) (value, error) {
	s, err := m.newSearch(v, args)
	if err != nil {
		return nil, err
	}
	found := false
	err = s.each(func([]int) { found = true })
	return found, err
}

func match(m *machine, v value, args array) (value, error) {
	s, err := m.newSearch(v, args)
	if err != nil {
		return nil, err
	}
	matches, counted, letters := array{}, 0, 0
	part := func(start, end int) *object {
		if start < 0 {
			return objectOf("offset", -1.0, "string", nil, "length", 0.0)
		}
		letters += utf8.RuneCountInString(s.text[counted:max(start, counted)]) - utf8.RuneCountInString(s.text[min(start, counted):counted])
		counted = start
		text := s.text[start:max(start, end)]
		return objectOf("offset", float64(letters), "length", float64(utf8.RuneCountInString(text)), "string", text)
	}
	err = s.each(func(bounds []int) {
		whole, captures := part(bounds[0], bounds[1]), array{}
		for i, name := range s.matcher.Names()[1:] {
			capture := part(bounds[2*i+2], bounds[2*i+3])
			if capture.put("name", nil); name != "" {
				capture.put("name", name)
			}
			captures = append(captures, capture)
		}
		whole.put("captures", captures)
		matches = append(matches, whole)
		m.reserve(2 * bytesPerWork * (1 + len(captures)))
	})
	return matches, err
}

// between gives the texts before, between and after the matches.
func between(m *machine, v value, args array) (value, error) {
	s, err := m.newSearch(v, args)
	if err != nil {
		return nil, err
	}
	texts, done := array{}, 0
	err = s.each(func(bounds []int) { texts, done = append(texts, s.text[done:max(done, bounds[0])]), bounds[1] })
	return append(texts, s.text[done:]), err
}
