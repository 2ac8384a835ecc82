package ps

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dlclark/regexp2/v2"
)

// A Capture is a part of a text that was searched. Its place counts UTF-16 units.
type Capture struct {
	Index, Length int
	Value         string
}

// A Group is the last capture of one pair of parentheses.
type Group struct {
	Capture
	Name    string
	Success bool

	subject  *subject
	captures []regexp2.Capture
}

// A Match is where a [Regex] was found. The zero Match is one that failed.
type Match struct {
	Group

	re     *Regex
	found  *regexp2.Match
	groups []*Group
}

// Type implements [Typed].
func (*Capture) Type() *Type { return CaptureType }

// Type implements [Typed].
func (*Group) Type() *Type { return GroupType }

// Type implements [Typed].
func (*Match) Type() *Type { return MatchType }

func (c *Capture) String() string { return c.Value }

// Place gives the Capture that is in a Group or a Match.
func (c *Capture) Place() *Capture { return c }

// Whole gives the Group that is in a Match.
func (g *Group) Whole() *Group { return g }

func (s *subject) capture(c regexp2.Capture) Capture {
	return Capture{c.RuneIndex, c.RuneLength, s.slice(c.RuneIndex, c.RuneIndex+c.RuneLength)}
}

func (s *subject) group(name string, g *regexp2.Group) Group {
	return Group{s.capture(g.Capture), name, len(g.Captures) > 0, s, g.Captures}
}

func (re *Regex) matchOf(s *subject, found *regexp2.Match) *Match {
	if found == nil {
		return nil
	}
	return &Match{Group: s.group("0", &found.Group), re: re, found: found}
}

// Captures lists all that the group captured.
func (g *Group) Captures() []*Capture {
	all := make([]*Capture, len(g.captures))
	for i, c := range g.captures {
		all[i] = new(g.subject.capture(c))
	}
	return all
}

// Next gives the match after m, or nil.
func (m *Match) Next(c *Context) (*Match, error) {
	if err := c.reserve(len(m.Groups()), 16*valueSize); err != nil || m.found == nil {
		return nil, err
	}
	if err := c.step(1); err != nil {
		return nil, err
	}
	found, err := m.re.search(c, func(compiled *regexp2.Regexp) (*regexp2.Match, error) { return compiled.FindNextMatch(m.found) })
	return m.re.matchOf(m.subject, found), err
}

// Groups lists the groups in order of their numbers, the whole match first.
func (m *Match) Groups() []*Group {
	if m.groups == nil {
		m.groups = []*Group{&m.Group}
		for i := 1; m.re != nil && i < len(m.re.Numbers); i++ {
			m.groups = append(m.groups, new(m.subject.group(m.re.Names[i], m.found.GroupByNumber(m.re.Numbers[i]))))
		}
	}
	return m.groups
}

// Named finds a group by its name or its number, or gives nil.
func (m *Match) Named(name string) *Group {
	if m.re == nil {
		return nil
	}
	i := slices.Index(m.re.Names, name)
	if number, err := strconv.ParseUint(name, 10, 31); err == nil {
		i = slices.Index(m.re.Numbers, int(number))
	}
	if i < 0 {
		return nil
	}
	return m.Groups()[i]
}

// Table gives the value for $Matches.
func (m *Match) Table() *Table {
	table := NewTable(nil)
	for _, group := range slices.Backward(m.Groups()) { // PowerShell lists the numbers from the highest
		if !group.Success {
			continue
		}
		if number, err := strconv.Atoi(group.Name); err == nil {
			table.Set(number, group.Value)
		} else {
			table.Set(group.Name, group.Value)
		}
	}
	return table
}

// Expand fills in a replacement such as "$1-${name}".
func (m *Match) Expand(c *Context, replacement string) (string, error) {
	if !strings.Contains(replacement, "$") {
		return replacement, nil
	}
	var out strings.Builder
	for {
		literal, rest, more := strings.Cut(replacement, "$")
		out.WriteString(literal)
		if !more {
			return out.String(), nil
		}
		text, size := m.substitution(rest)
		if err := c.reserve(len(text), 1); err != nil {
			return "", err
		}
		out.WriteString(text)
		replacement = rest[size:]
	}
}

// substitution reads what follows a $, and tells how many bytes it took. What names nothing stands for itself.
func (m *Match) substitution(s string) (text string, size int) {
	if s == "" {
		return "$", 0
	}
	switch s[0] {
	case '$':
		return "$", 1
	case '&':
		return m.Value, 1
	case '`':
		return m.subject.slice(0, m.Index), 1
	case '\'':
		return m.subject.slice(m.Index+m.Length, len(m.subject.units)), 1
	case '_':
		return m.subject.text, 1
	case '+':
		return m.Groups()[len(m.Groups())-1].Value, 1
	}
	size = len(s) - len(strings.TrimLeft(s, "0123456789"))
	name := s[:size]
	if end := strings.IndexAny(s, "}$"); s[0] == '{' && end > 0 && s[end] == '}' {
		name, size = s[1:end], end+1
	}
	if group := m.Named(name); group != nil {
		return group.Value, size
	}
	return "$", 0
}
