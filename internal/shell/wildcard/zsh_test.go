package wildcard_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/shell/internal/bashtest"
	"github.com/ish-lang/ish/internal/shell/wildcard"
)

const zshOperators = `f() {
	local match mbegin mend p=$1 s=$2
	{
		[[ $s == $~p ]] && print -rn "yes $mbegin $mend" || print -n no
		printf '|%s' "${s#$~p}" "${s##$~p}" "${s%$~p}" "${s%%$~p}" "${(SBE)s#$~p}" "${(SBE)s##$~p}" "${(SBE)s%$~p}" "${(SBE)s%%$~p}" \
			"${(SBEI:2:)s##$~p}" "${(SBEI:2:)s%%$~p}" "${s//$~p/_}" "${(S)s//$~p/_}" "${(I:2:)s//$~p/_}"
	} always {
		(( TRY_BLOCK_ERROR )) && print -n bad
		TRY_BLOCK_ERROR=0
	}
}`

// zshAnswers gives what zshOperators prints.
func zshAnswers(pattern, s string, flags wildcard.Flags) string {
	p, err := wildcard.CompileZsh(pattern, flags)
	if err != nil {
		return "bad"
	}
	position := func(at int) int { return utf8.RuneCountInString(s[:at]) + 1 }
	out := []string{"no"}
	if match, ok := p.Find(s, wildcard.Search{Anchor: wildcard.AtBoth}); ok {
		var begins, ends []string
		for _, g := range match.Groups {
			if g.Start < 0 {
				begins, ends = append(begins, "-1"), append(ends, "-1")
			} else {
				begins, ends = append(begins, fmt.Sprint(position(g.Start))), append(ends, fmt.Sprint(position(g.End)-1))
			}
		}
		out[0] = "yes " + strings.Join(begins, " ") + " " + strings.Join(ends, " ")
	}
	for _, anchor := range []wildcard.Anchor{wildcard.AtStart, wildcard.AtEnd, wildcard.First, wildcard.Last} {
		for _, shortest := range []bool{true, false} {
			if match, _ := p.Find(s, wildcard.Search{Anchor: anchor, Shortest: shortest}); anchor >= wildcard.AtStart {
				out = append(out, s[:match.Start]+s[match.End:])
			} else {
				out = append(out, fmt.Sprint(position(match.Start), position(match.End)))
			}
		}
	}
	for _, anchor := range []wildcard.Anchor{wildcard.First, wildcard.Last} {
		match, _ := p.Find(s, wildcard.Search{Anchor: anchor, Skip: 1})
		out = append(out, fmt.Sprint(position(match.Start), position(match.End)))
	}
	for _, how := range []wildcard.Search{{}, {Shortest: true}, {Skip: 1}} {
		replaced, at := "", 0
		for match := range p.FindAll(s, how) {
			replaced, at = replaced+s[at:match.Start]+"_", match.End
		}
		out = append(out, replaced+s[at:])
	}
	return strings.Join(out, "|")
}

func compareWithZsh(t *testing.T, options string, flags wildcard.Flags, pattern func(bashtest.Source) string, letters ...string) {
	t.Helper()
	batch, random := bashtest.Batch{Zsh: true}, bashtest.NewSource()
	for range 2000 {
		p, s := pattern(random), random.Join(5, letters...)
		batch.Add(zshAnswers(p, s, flags), p, s)
	}
	batch.Compare(t, "setopt "+options+"; "+zshOperators)
}

func TestPlainPatternsAgreeWithZsh(t *testing.T) {
	pieces := strings.Fields(`a a b é 1 * * ? [ab] [!a] [^é] []a] [a-c] [c-a] [a-] [\]] [[:alpha:]] [[:IDENT:]] [[:no:]] \* \a ] - ^ # a~ <-> <2-11> <1-> (a|ab) (|b)`)
	compareWithZsh(t, "noextendedglob", 0, func(r bashtest.Source) string { return r.Join(4, pieces...) }, "a", "a", "b", "é", "*", "]", "-", "1", "1", "0")
}

func TestMalformedPatternsAgreeWithZsh(t *testing.T) {
	pieces := strings.Fields(`a a * ( ( ) ) [ ] | # ^ a~ < > - (#i) (#c2) (#z)`)
	compareWithZsh(t, "extendedglob", wildcard.ZshExtended, func(r bashtest.Source) string { return r.Join(4, pieces...) }, "a", "a", "~", "<")
}

// zshGrouped puts no exclusion within another, where Zsh misses matches.
func zshGrouped(r bashtest.Source, depth int, excluding bool) (pattern string) {
	for range 1 + r.IntN(2) {
		if depth == 0 || r.IntN(2) == 0 {
			pattern += r.Pick("a", "a", "b", "é", "?", "*", "[ab]", "a#", "b##", "?(#c1,2)", "B")
			continue
		}
		excludes := excluding && r.IntN(2) == 0
		inner := func() string { return "(" + zshGrouped(r, depth-1, excluding && !excludes) + ")" }
		if excludes {
			pattern += "(" + r.Pick("^", inner()+"~") + inner() + ")"
		} else {
			pattern += "(" + zshGrouped(r, depth-1, excluding) + r.Pick("", "|", "|"+inner()) + ")"
		}
	}
	return pattern
}

func TestExtendedPatternsAgreeWithZsh(t *testing.T) {
	compareWithZsh(t, "extendedglob", wildcard.ZshExtended, func(r bashtest.Source) string {
		return r.Pick("", "(#b)", "(#b)", "(#i)", "(#l)", "((#i)a)", "(#i)a(#I)") + zshGrouped(r, 2, true) + r.Pick("", "(ab|a)#", "(a|b?)##", "(a|b)(#c2)", "(#q.)")
	}, "a", "a", "b", "é", "A", "B")
}

// Zsh misses some matches where an error comes before a set or a group, so these have neither.
func TestApproximatePatternsAgreeWithZsh(t *testing.T) {
	batch, random := bashtest.Batch{Zsh: true}, bashtest.NewSource()
	for range 2000 {
		pattern := random.Pick("(#a1)", "(#a2)", "(#ia1)") + random.Pick("a", "b") + random.Join(4, "a", "b", "c", "ab") + random.Pick("", "", "*")
		s := random.Join(6, "a", "b", "c", "A")
		p, err := wildcard.CompileZsh(pattern, wildcard.ZshExtended)
		batch.Add(fmt.Sprint(err == nil && p.Match(s)), pattern, s)
	}
	batch.Compare(t, "setopt extendedglob; f() { [[ $2 == $~1 ]] && print -n true || print -n false }")
}

func TestKshPatternsAgreeWithZsh(t *testing.T) {
	compareWithZsh(t, "kshglob", wildcard.Extended, func(r bashtest.Source) string { return grouped(r, 1) }, "a", "a", "b", "é")
}

func TestZshQuotingMakesTextLiteral(t *testing.T) {
	random := bashtest.NewSource()
	for range 500 {
		s := random.Join(6, strings.Split(`\*?[]()|!^-+@<>~#=a1é`, "")...)
		const flags = wildcard.ZshExtended | wildcard.Extended
		quoted := wildcard.QuoteZsh(s)
		p, err := wildcard.CompileZsh(quoted, flags)
		if err != nil || !p.Match(s) || p.Match(s+"a") || wildcard.HasZsh(quoted, flags) || wildcard.UnquoteZsh(quoted) != s {
			t.Errorf("%q as %q: %v", s, quoted, err)
		}
	}
}

// Each of these would run for ever if a state could be tried twice.
func TestZshPatternsDoNotExplode(t *testing.T) {
	s := strings.Repeat("a", 120)
	for _, pattern := range []string{"((a#)#)#b", "(a|aa)##b", strings.Repeat("(*a)", 30) + "b", "(^(^(^(^(^(^a#))))))#b", "(#b)(a(#c1,9))(#c1,30)b"} {
		p, err := wildcard.CompileZsh(pattern, wildcard.ZshExtended)
		if err != nil || p.Match(s) || slices.Collect(p.FindAll(s, wildcard.Search{})) != nil {
			t.Errorf("%s: %v", pattern, err)
		}
	}
}

func TestZshPatternsThatAreRefused(t *testing.T) {
	for pattern, want := range map[string]string{
		"(#a255)abc":                     "bad pattern",
		"(a(#c9999))(#c9999)":            "pattern too large",
		"()(#c99999999999)":              "pattern too large",
		strings.Repeat("(", 5000) + "a)": "pattern too large",
		`\*[a`:                           "bad pattern: *[a",
	} {
		if _, err := wildcard.CompileZsh(pattern, wildcard.ZshExtended); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.20s: got %.40v, want %s", pattern, err, want)
		}
	}
}

func TestGlobsAgreeWithZsh(t *testing.T) {
	parts := strings.Fields(`* * ** ** *** d e a.c *.c .* ? [a-d]* (a|B).c (d|e) ^d ^*.c (*/)#* (d|e/)#b (#i)b.C (#i)D link ../d ./d (.h|b) .# *~d (*~a*) none`)
	for options, dots := range map[string]bool{"noglobdots": false, "globdots": true, "globstarshort": false, "nocaseglob": false} {
		t.Run(options, func(t *testing.T) {
			batch, random := bashtest.Batch{Zsh: true, Dir: tree(t)}, bashtest.NewSource()
			flags := wildcard.ZshExtended
			if options == "nocaseglob" {
				flags |= wildcard.FoldCase
			}
			for range 500 {
				pattern := random.Pick("", "", "", "(d/)##") + random.Pick(parts...)
				for range random.IntN(3) {
					pattern += "/" + random.Pick(parts...)
				}
				if pattern += random.Pick("", "", "", "/", "~*/a.c", "~d/*~*b"); strings.HasPrefix(pattern, "..") || strings.Count(pattern, "..") > 1 {
					continue
				}
				g, err := wildcard.CompileZshGlob(pattern, flags, options == "globstarshort")
				if err != nil {
					t.Fatal(err)
				}
				var paths []string
				if err := g.Walk(folder{root: batch.Dir}, dots, func(path string) bool { paths = append(paths, path); return true }); err != nil {
					t.Fatal(err)
				}
				slices.Sort(paths)
				batch.Add(strings.Join(paths, " "), pattern)
			}
			batch.Compare(t, "setopt extendedglob "+options+"; f() { print -rn -- $~1(N) }")
		})
	}
}
