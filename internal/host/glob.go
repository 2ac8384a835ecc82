package host

import (
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

const (
	globSpecials = `*?[]{},\`
	maxPattern   = 32 << 10 // bytes
	maxExpansion = 16 << 20 // bytes, roughly, that braces may expand to

	maxAlternatives = 1000 // each is tried on every name
)

// IsGlob reports whether text has a character that opens a wildcard or a choice.
func IsGlob(text string) bool { return strings.ContainsAny(text, "*?[{") }

// QuoteGlob gives the pattern that matches text and nothing else.
func QuoteGlob(text string) string {
	var pattern strings.Builder
	for i := range len(text) {
		if strings.IndexByte(globSpecials, text[i]) >= 0 {
			pattern.WriteByte('\\')
		}
		pattern.WriteByte(text[i])
	}
	return pattern.String()
}

// Glob gives the names that match a pattern, sorted and spelt as the pattern is.
//
// It knows *, ?, [a-z], [!a-z], {a,b}, a backslash that quotes, ** for any depth
// of folders, and a final slash for folders only. As in shells, no wildcard
// matches a leading dot, ** follows no symbolic link, and a folder that cannot be
// listed holds no match. A malformed pattern is E_BAD_ARG.
func (h *Handle) Glob(pattern string) ([]string, error) {
	return obtain(h, action{effect: effect.ReadLocal, op: "match", path: h.locate(pattern)}, func() ([]string, error) {
		alternatives, err := ExpandGlob(pattern)
		if err != nil {
			return nil, err
		}
		g := globber{handle: h}
		if len(alternatives) > 1 {
			g.listed = map[string][]fs.DirEntry{}
		}
		for _, alternative := range alternatives {
			if err := g.match("", alternative); err != nil {
				return nil, err
			}
		}
		slices.Sort(g.found)
		return slices.Compact(g.found), nil
	})
}

// ExpandGlob checks a pattern, and gives one without braces for each of its alternatives. Whatever takes
// a glob matches those: braces may hold slashes, and matching them in place takes exponential time.
func ExpandGlob(pattern string) (alternatives []string, err error) {
	if len(pattern) > maxPattern {
		return nil, diag.New(diag.BadArg, "the pattern %s is longer than %d bytes", quote(pattern), maxPattern)
	}
	if !doublestar.ValidatePattern(pattern) {
		return nil, diag.New(diag.BadArg, "the pattern %s has an unmatched bracket, brace or backslash", quote(pattern)).
			WithHint(`write \[ or \{ for the character itself`)
	}
	for todo, size := []string{pattern}, 0; len(todo) > 0; todo = todo[1:] {
		before, choices, after := cutBraces(todo[0])
		if choices == nil {
			alternatives = append(alternatives, todo[0])
			continue
		}
		size += len(choices)*(len(before)+len(after)) + len(todo[0])
		if size > maxExpansion || len(alternatives)+len(todo)-1+len(choices) > maxAlternatives {
			return nil, diag.New(diag.BadArg, "the pattern %s has too many alternatives", quote(pattern)).
				WithHint("braces may combine in %d ways; use [ab] or a wildcard, or filter with regex_match", maxAlternatives)
		}
		for _, choice := range choices {
			todo = append(todo, before+choice+after)
		}
	}
	return alternatives, nil
}

// cutBraces divides a pattern around its first braces. There are no choices if it has none.
func cutBraces(pattern string) (before string, choices []string, after string) {
	depth, open, start := 0, 0, 0
	for i, inClass := 0, false; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case inClass || c == '[':
			inClass = c != ']'
		case c == '{':
			if depth++; depth == 1 {
				open, start = i, i+1
			}
		case c == ',' && depth == 1:
			choices, start = append(choices, pattern[start:i]), i+1
		case c == '}' && depth > 1:
			depth--
		case c == '}' && depth == 1:
			return pattern[:open], append(choices, pattern[start:i]), pattern[i+1:]
		}
	}
	return pattern, nil, ""
}

type globber struct {
	handle *Handle
	found  []string
	listed map[string][]fs.DirEntry // so that alternatives share one reading of each folder
}

// match finds what matches pattern below prefix, which is empty or ends in a slash.
func (g *globber) match(prefix, pattern string) error {
	element, rest, more := strings.Cut(pattern, "/")
	if name, ok := literal(element); ok {
		if more {
			return g.match(prefix+name+"/", rest)
		}
		return g.keepIfPresent(prefix + name)
	}
	entries, err := g.list(prefix)
	if err != nil {
		return err
	}
	return g.matchEntries(prefix, pattern, entries)
}

// matchEntries is match for a pattern that begins with a wildcard, given what the folder holds.
func (g *globber) matchEntries(prefix, pattern string, entries []fs.DirEntry) error {
	element, rest, more := strings.Cut(pattern, "/")
	if element == "**" {
		return g.matchDeep(prefix, rest, more, entries)
	}
	wantsDot := strings.HasPrefix(element, ".") || strings.HasPrefix(element, `\.`)
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case name[0] == '.' && !wantsDot || !doublestar.MatchUnvalidated(element, name):
		case !more:
			g.found = append(g.found, prefix+name)
		case entry.Type()&(fs.ModeDir|fs.ModeSymlink) != 0:
			if err := g.match(prefix+name+"/", rest); err != nil {
				return err
			}
		}
	}
	return nil
}

// matchDeep matches rest in a folder and in every folder below it, listing each once.
func (g *globber) matchDeep(prefix, rest string, more bool, entries []fs.DirEntry) (err error) {
	for more && (rest == "**" || strings.HasPrefix(rest, "**/")) {
		_, rest, more = strings.Cut(rest, "/")
	}
	if !more {
		rest = "*"
	}
	first, _, _ := strings.Cut(rest, "/")
	if name, ok := literal(first); !ok {
		err = g.matchEntries(prefix, rest, entries)
	} else if mayHold(entries, name) {
		err = g.match(prefix, rest)
	}
	for i := 0; i < len(entries) && err == nil; i++ {
		if name := entries[i].Name(); entries[i].IsDir() && name[0] != '.' {
			var below []fs.DirEntry
			if below, err = g.list(prefix + name + "/"); err == nil {
				err = g.matchDeep(prefix+name+"/", rest, true, below)
			}
		}
	}
	return err
}

// mayHold is false if a listing rules a name out, even where the file system ignores case or the form of accents.
// An empty one rules out nothing, as its folder may be closed to listing alone.
func mayHold(entries []fs.DirEntry, name string) bool {
	return len(entries) == 0 || name == "" || name == "." || name == ".." || utf8.RuneCountInString(name) < len(name) ||
		slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), name) })
}

func (g *globber) list(prefix string) ([]fs.DirEntry, error) {
	if prefix == "" {
		prefix = "."
	}
	if entries, ok := g.listed[prefix]; ok {
		return entries, g.handle.budget.Err()
	}
	// Asking first spares a missing folder the search for a suggestion.
	if info, err := g.handle.Stat(prefix); err != nil || !info.IsDir() || g.handle.Hides(prefix) {
		return nil, unlessFileFault(err)
	}
	entries, err := g.handle.ReadDir(prefix)
	if g.listed != nil {
		g.listed[prefix] = entries
	}
	return entries, unlessFileFault(err)
}

func (g *globber) keepIfPresent(name string) error {
	if name == "" {
		return nil
	}
	_, err := g.handle.Lstat(name)
	if err == nil {
		g.found = append(g.found, name)
	}
	return unlessFileFault(err)
}

func unlessFileFault(err error) error {
	if isFileFault(err) {
		return nil
	}
	return err
}

// literal gives the one name that an element matches, if it has no wildcard.
func literal(element string) (string, bool) {
	var name strings.Builder
	for i := 0; i < len(element); i++ {
		switch c := element[i]; {
		case c == '*' || c == '?' || c == '[':
			return "", false
		case c == '\\' && i+1 < len(element):
			i++
		}
		name.WriteByte(element[i])
	}
	return name.String(), true
}
