package cmdlet

import (
	"cmp"
	"errors"
	"slices"

	"github.com/dlclark/regexp2/v2"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func selectString() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Select-String", Aliases: []string{"sls"}, Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Finds the lines of files, or the strings, that match a pattern.",
		Params: `Pattern string[] 0 required
			Path string[] 1 required byname set=File
			InputObject object required pipe set=Object` + literalPathParam + `SimpleMatch switch
			CaseSensitive switch
			NotMatch switch
			AllMatches switch
			Context int[]
			Quiet switch
			List switch
			Raw switch
			NoEmphasis switch
			Include string[]
			Exclude string[]
			Encoding object`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			s, err := newSearch(c)
			return engine.Stage{Process: s.process, End: s.end}, err
		},
	}
}

// A search is the work of Select-String.
type search struct {
	c             *engine.Call
	patterns      []string
	expressions   []*ps.Regex
	before, after int
	input         scan // of the strings that are piped
	found         bool
}

// A scan is a search's progress through one file.
type scan struct {
	path    string
	number  int
	shown   int // the last line that a match shows
	recent  []string
	waiting []*dotnet.MatchInfo // for the lines after them
	matched bool
}

func newSearch(c *engine.Call) (*search, error) {
	s := &search{c: c, patterns: c.Strings("Pattern")}
	if context := c.Items("Context"); len(context) > 0 && !c.Switch("Raw") {
		s.before, s.after = max(context[0].(int), 0), max(context[len(context)-1].(int), 0)
	}
	var options ps.RegexOptions
	if !c.Switch("CaseSensitive") {
		options = ps.IgnoreCase
	}
	for _, pattern := range s.patterns {
		source := pattern
		if c.Switch("SimpleMatch") {
			source = regexp2.Escape(pattern)
		}
		re, err := ps.NewRegex(source, options)
		if err != nil {
			return s, engine.Failure("System.ArgumentException", "InvalidRegex", "InvalidArgument",
				"The string %s is not a valid regular expression: %s", pattern, ps.RecordOf(err))
		}
		s.expressions = append(s.expressions, re)
	}
	return s, nil
}

func (s *search) process() error {
	c := s.c
	if !c.Has("InputObject") {
		for _, a := range pathArguments(c, "Path") {
			found, err := a.find(c)
			for _, p := range found {
				if err = cmp.Or(err, p.checkIsFile()); err == nil {
					err = s.file(p.file, !a.isWild())
				}
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	switch item := c.Arg("InputObject").(type) {
	case nil:
		return nil
	case *dotnet.FileInfo:
		return s.file(item, false)
	case *dotnet.MatchInfo:
		m, err := s.match(item.Line)
		if m == nil {
			return err
		}
		m.Path, m.LineNumber = item.Path, item.LineNumber
		return s.write(m)
	default:
		text, err := ps.Text(c.Context, item)
		if err != nil {
			return err
		}
		return s.line(&s.input, text)
	}
}

func (s *search) end() error {
	if err := s.flush(&s.input, 0); err != nil || s.found || !s.c.Switch("Quiet") || s.c.Piped {
		return err
	}
	return s.c.Write(false)
}

// file passes over one that the policy closes, unless it was asked for by name.
func (s *search) file(f *dotnet.FileInfo, isNamed bool) error {
	if f.IsDir || !isIncluded(s.c, f.Name()) || !isNamed && s.c.Host.Hides(f.Path) {
		return nil
	}
	r, err := openInput(s.c, f.Path)
	if err != nil {
		return s.c.Report(err)
	}
	defer r.Close()
	at := &scan{path: f.Path}
	err = r.EachLine(func(line string) error {
		if s.isDone(at) && len(at.waiting) == 0 {
			return errEnough
		}
		return s.line(at, line)
	})
	if err != nil && !errors.Is(err, errEnough) {
		return err
	}
	return s.flush(at, 0)
}

func (s *search) isDone(at *scan) bool {
	return at.matched && at.path != "" && s.c.Switch("List") || s.found && s.c.Switch("Quiet") && !s.c.Switch("List")
}

func (s *search) line(at *scan, text string) error {
	at.number++
	for _, m := range at.waiting {
		m.After = append(m.After, text)
	}
	if !s.isDone(at) {
		m, err := s.match(text)
		if err != nil {
			return err
		}
		if m != nil {
			m.Path, m.LineNumber, m.Before = at.path, at.number, slices.Clone(at.recent)
			at.waiting, at.matched = append(at.waiting, m), true
		}
	}
	if s.before > 0 {
		at.recent = append(at.recent[max(len(at.recent)-s.before+1, 0):], text)
	}
	return s.flush(at, s.after)
}

// flush writes the matches that have enough lines after them.
func (s *search) flush(at *scan, after int) error {
	for len(at.waiting) > 0 && len(at.waiting[0].After) >= after {
		m := at.waiting[0]
		m.ShownBefore, m.ShownAfter = min(len(m.Before), m.LineNumber-at.shown-1), len(m.After)
		if at.waiting = at.waiting[1:]; len(at.waiting) > 0 {
			m.ShownAfter = min(m.ShownAfter, at.waiting[0].LineNumber-m.LineNumber-1)
		}
		at.shown = m.LineNumber + m.ShownAfter
		if err := s.write(m); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) write(m *dotnet.MatchInfo) error {
	switch s.found = true; {
	case s.c.Switch("Quiet"):
		return s.c.Write(true)
	case s.c.Switch("Raw"):
		return s.c.Write(m.Line)
	}
	return s.c.Write(m)
}

// match gives nil for a line that is not wanted.
func (s *search) match(line string) (*dotnet.MatchInfo, error) {
	c, count := s.c, 1
	if c.Switch("AllMatches") {
		count = -1
	}
	info := func(pattern string) *dotnet.MatchInfo {
		return &dotnet.MatchInfo{Line: line, Pattern: pattern, IgnoreCase: !c.Switch("CaseSensitive"), HasContext: s.before+s.after > 0}
	}
	for i, re := range s.expressions {
		matches, err := re.MatchesFrom(c.Context, line, -1, count)
		switch {
		case err != nil || len(matches) > 0 && c.Switch("NotMatch"):
			return nil, err
		case len(matches) > 0:
			m := info(s.patterns[i])
			if !c.Switch("SimpleMatch") {
				m.Matches = matches
			}
			return m, nil
		}
	}
	if c.Switch("NotMatch") && len(s.patterns) > 0 {
		return info(s.patterns[0]), nil
	}
	return nil, nil
}
