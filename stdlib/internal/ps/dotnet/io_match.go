package dotnet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

const commands = "Microsoft.PowerShell.Commands."

var (
	matchInfoType    = &ps.Type{Name: commands + "MatchInfo"}
	matchContextType = &ps.Type{Name: commands + "MatchInfoContext"}
)

// A MatchInfo is a line that Select-String found.
type MatchInfo struct {
	ps.Extended
	Path, Line, Pattern string // the path is empty for what was piped
	LineNumber          int
	Matches             []*ps.Match
	IgnoreCase          bool

	HasContext              bool
	Before, After           []string
	ShownBefore, ShownAfter int // how many of those no other match shows
}

// Type implements [ps.Typed].
func (*MatchInfo) Type() *ps.Type { return matchInfoType }

func (m *MatchInfo) String() string { return m.textFrom("") }

func (m *MatchInfo) path() string { return cmp.Or(m.Path, "InputStream") }

func (m *MatchInfo) pathFrom(dir string) string {
	if dir == "" {
		return m.path()
	}
	return strings.TrimPrefix(m.path(), strings.TrimSuffix(dir, "/")+"/")
}

func (m *MatchInfo) shownContext() (before, after []string) {
	return m.Before[len(m.Before)-m.ShownBefore:], m.After[:m.ShownAfter]
}

// textFrom gives the line and those around it, with a path that is relative to a folder.
func (m *MatchInfo) textFrom(dir string) string {
	before, after := m.shownContext()
	lines := slices.Concat(before, []string{m.Line}, after)
	for i, line := range lines {
		if m.Path != "" {
			line = fmt.Sprintf("%s:%d:%s", m.pathFrom(dir), m.LineNumber-len(before)+i, line)
		}
		switch {
		case !m.HasContext:
			return line
		case i == len(before):
			lines[i] = "> " + line
		default:
			lines[i] = "  " + line
		}
	}
	return strings.Join(lines, "\n")
}

func defineMatchInfo() {
	t := matchInfoType
	ps.Register(t, matchContextType)
	property(t, "IgnoreCase", func(m *MatchInfo) bool { return m.IgnoreCase })
	property(t, "LineNumber", func(m *MatchInfo) uint64 { return uint64(m.LineNumber) })
	property(t, "Line", func(m *MatchInfo) string { return m.Line })
	property(t, "Filename", func(m *MatchInfo) string { return fileName(m.path()) })
	property(t, "Path", (*MatchInfo).path)
	property(t, "Pattern", func(m *MatchInfo) string { return m.Pattern })
	property(t, "Context", func(m *MatchInfo) ps.Value {
		if !m.HasContext {
			return nil
		}
		before, after := m.shownContext()
		return ps.NewObject(matchContextType, "PreContext", ps.Strings(m.Before), "PostContext", ps.Strings(m.After),
			"DisplayPreContext", ps.Strings(before), "DisplayPostContext", ps.Strings(after))
	})
	property(t, "Matches", func(m *MatchInfo) ps.Value { return arrayOf(ps.ArrayOf(ps.MatchType), m.Matches) })
	query(t, "RelativePath(string)", func(m *MatchInfo, a arguments) string { return m.pathFrom(a.text(0)) })
	query(t, "ToString(string)", func(m *MatchInfo, a arguments) string { return m.textFrom(a.text(0)) })
}
