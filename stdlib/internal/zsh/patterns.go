package zsh

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

const searchDetail = "The options are `{flags, nth}`: the letters `S`, `M`, `R`, `B`, `E`, `N` and `*`, and `(I:nth:)`. " + eachDetail

func patternDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.trim_prefix(v: T, pattern: String, options?: Record) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Removes the shortest match from the start: `${name#pattern}`.",
			Detail:    searchDetail,
			Example:   `zsh.trim_prefix("a/b/c", "*/")  #=> "b/c"`,
			Run:       trimming(wildcard.Search{Anchor: wildcard.AtStart, Shortest: true}),
		},
		{
			Signature: "zsh.trim_longest_prefix(v: T, pattern: String, options?: Record) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Removes the longest match from the start: `${name##pattern}`.",
			Example:   `zsh.trim_longest_prefix("a/b/c", "*/", {flags: "M"})  #=> "a/b/"`,
			Run:       trimming(wildcard.Search{Anchor: wildcard.AtStart}),
		},
		{
			Signature: "zsh.trim_suffix(v: T, pattern: String, options?: Record) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Removes the shortest match from the end: `${name%pattern}`.",
			Example:   `zsh.trim_suffix(["a.tar.gz", "b.txt"], ".*")  #=> ["a.tar", "b"]`,
			Run:       trimming(wildcard.Search{Anchor: wildcard.AtEnd, Shortest: true}),
		},
		{
			Signature: "zsh.trim_longest_suffix(v: T, pattern: String, options?: Record) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Removes the longest match from the end: `${name%%pattern}`.",
			Example:   `zsh.trim_longest_suffix("a.tar.gz", ".*")  #=> "a"`,
			Run:       trimming(wildcard.Search{Anchor: wildcard.AtEnd}),
		},
		{
			Signature: `zsh.replace(v: T, pattern: String, with: String | Function, which: "first" | "all" | "prefix" | "suffix" | "whole" = "first", options?: Record) -> T`,
			Effects:   effect.ReadLocal,
			Summary:   "Replaces the longest match, or with the flag `S` the shortest: `${name/pattern/with}`.",
			Detail:    "A function gives the text for each match, once that has set its variables. " + eachDetail,
			Example:   `zsh.replace("a1b22", "<->", "-", "all")  #=> "a-b-"`,
			Run:       onValue(replace),
		},
		{
			Signature: "zsh.without(v: T, pattern: String, options?: Record) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "The items that a pattern does not match: `${name:#pattern}`. A String that it matches becomes empty.",
			Example:   `zsh.without(["a.c", "a.o"], "*.o")  #=> ["a.c"]`,
			Run:       filtering(false),
		},
		{
			Signature: "zsh.matching(v: T, pattern: String, options?: Record) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "The opposite of `zsh.without`: `${(M)name:#pattern}`.",
			Example:   `zsh.matching(["a.c", "a.o"], "*.o")  #=> ["a.o"]`,
			Run:       filtering(true),
		},
	}
}

// A search is a pattern, and which of its matches is wanted.
type search struct {
	*wildcard.ZshPattern
	wildcard.Search
	proc  *shell.Proc
	flags string
}

func newSearch(p *shell.Proc, pattern string, how wildcard.Search, options value.Value) (s search, err error) {
	s = search{Search: how, proc: p, flags: textOption(options, "flags")}
	s.Skip = int(max(intOption(options, "nth"), 1) - 1)
	if s.has("*") && !p.Options.Has(shell.ExtendedGlob) {
		p.Options.Turn(shell.ExtendedGlob, true)
		defer p.Options.Turn(shell.ExtendedGlob, false)
	}
	s.ZshPattern, err = p.ZshPattern(pattern)
	return s, err
}

func (s *search) has(letters string) bool { return strings.ContainsAny(s.flags, letters) }

// find gives the match, and sets the variables that the pattern asks for.
func (s *search) find(text string) (match wildcard.Match, found bool, err error) {
	if match, found = s.Find(text, s.Search); found {
		err = s.proc.NoteMatch(text, match, s.Whole)
	}
	return match, found, err
}

func trimming(how wildcard.Search) builtin.Func {
	return onValue(func(p *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error) {
		s, err := newSearch(p, args[0].Str(), how, args[1])
		if err != nil {
			return v, err
		}
		if s.has("S") {
			s.Anchor = map[wildcard.Anchor]wildcard.Anchor{wildcard.AtStart: wildcard.First, wildcard.AtEnd: wildcard.Last}[s.Anchor]
		}
		return each(v, s.trim)
	})
}

// trim gives what is left without the match, or the facts about it that the flags ask for.
func (s *search) trim(text string) (string, error) {
	match, _, err := s.find(text)
	rest := text[:match.Start] + text[match.End:]
	if !s.has("MBEN") {
		return rest, err
	}
	begin, length := s.proc.Length(text[:match.Start])+1, s.proc.Length(text[match.Start:match.End])
	var facts []string
	for i, fact := range [...]string{text[match.Start:match.End], rest, strconv.Itoa(begin), strconv.Itoa(begin + length), strconv.Itoa(length)} {
		if s.has("MRBEN"[i : i+1]) {
			facts = append(facts, fact)
		}
	}
	return strings.Join(facts, " "), err
}

func replace(p *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error) {
	with, which := args[1], args[2].Str()
	anchor := wildcard.Anchor(max(slices.Index([]string{"first", "", "prefix", "suffix", "whole"}, which), 0))
	s, err := newSearch(p, args[0].Str(), wildcard.Search{Anchor: anchor}, args[3])
	if err != nil {
		return v, err
	}
	if s.Shortest = s.has("S"); which == "whole" && with.IsString() && with.Str() == "" {
		return filter(v, func(text string) bool { return !s.Match(text) }), nil
	}
	return each(v, func(text string) (string, error) {
		matches := s.FindAll(text, s.Search)
		if which != "all" {
			matches = func(yield func(wildcard.Match) bool) {
				if match, found := s.Find(text, s.Search); found {
					yield(match)
				}
			}
		}
		var out strings.Builder
		done := 0
		for match := range matches {
			replacement, err := s.replacement(text, match, with)
			if err != nil {
				return "", err
			}
			out.WriteString(text[done:match.Start])
			out.WriteString(replacement)
			done = match.End
		}
		return out.String() + text[done:], nil
	})
}

func (s *search) replacement(text string, match wildcard.Match, with value.Value) (string, error) {
	err := s.proc.NoteMatch(text, match, s.Whole)
	if err == nil && !with.IsString() {
		with, err = s.proc.Thread.Call(with, nil)
	}
	if err == nil {
		text, err = shell.Text(with)
	}
	if err != nil {
		return "", err
	}
	return text, s.proc.Host.Budget().Reserve(len(text))
}

func filtering(wanted bool) builtin.Func {
	return onValue(func(p *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error) {
		s, err := newSearch(p, args[0].Str(), wildcard.Search{Anchor: wildcard.AtBoth}, args[1])
		v = filter(v, func(text string) (found bool) {
			if err == nil {
				_, found, err = s.find(text)
			}
			return found == wanted
		})
		return v, err
	})
}

// filter keeps some items of a value that [valueOf] has made. A text that is not kept becomes empty.
func filter(v shell.Value, keeps func(string) bool) shell.Value {
	if !v.IsArray && !keeps(v.Text) {
		v.Text = ""
	}
	v.Items = slices.DeleteFunc(v.Items, func(text string) bool { return !keeps(text) })
	return v
}
