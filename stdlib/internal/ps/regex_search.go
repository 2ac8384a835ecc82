package ps

import (
	"slices"
	"strings"

	"github.com/dlclark/regexp2/v2"
)

// search runs one search. regexp2 cannot be interrupted, so one that is not brief starts again on a goroutine,
// which is left to time out if the run ends first.
func (re *Regex) search(c *Context, find func(*regexp2.Regexp) (*regexp2.Match, error)) (*regexp2.Match, error) {
	found, err := find(re.compiled)
	if err != nil && re.Timeout > briefSearch {
		done := make(chan struct{})
		go func() {
			defer close(done)
			var patient *regexp2.Regexp
			if patient, err = re.compile(re.Timeout); err == nil {
				found, err = find(patient)
			}
		}()
		select {
		case <-done:
		case <-c.Budget.Context().Done():
			return nil, c.Budget.Err()
		}
	}
	if err != nil {
		return nil, Fail(regularExpressions+"RegexMatchTimeoutException",
			"The Regex engine has timed out while trying to match a pattern to an input string. This can occur for many reasons, including very large inputs "+
				"or excessive backtracking caused by nested quantifiers, back-references and other factors.")
	}
	return found, nil
}

func searchable(c *Context, text string) (*subject, error) {
	if s := keptSubject(text); s != nil {
		return s, nil
	}
	if err := c.reserve(len(text), 8); err != nil {
		return nil, err
	}
	return subjectOf(text), nil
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
	input := re.input(s)
	found, err := re.search(c, func(compiled *regexp2.Regexp) (*regexp2.Match, error) {
		return compiled.FindRunesMatchStartingAt(input, max(start, 0))
	})
	return re.matchOf(s, found), err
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
