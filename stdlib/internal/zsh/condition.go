package zsh

import (
	"regexp"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func conditionDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.matches(text: String, pattern: String) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "Whether a pattern matches all of a text, as in `case` and `[[ text == pattern ]]`.",
			Detail:    "`(#b)` sets `match`, `mbegin` and `mend`, and `(#m)` sets `MATCH`, `MBEGIN` and `MEND`.",
			Example:   `zsh.matches("notes-12.md", "*-<1-20>.(md|txt)")  #=> true`,
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				matches, err := p.MatchZsh(args[0].Str(), args[1].Str())
				return value.Bool(matches), err
			}),
		},
		{
			Signature: "zsh.matches_regex(text: String, regex: String, perl: Bool = false) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "Whether a POSIX extended expression, or one in Perl's notation, matches within a text: `[[ text =~ regex ]]`.",
			Detail:    "It sets `MATCH` and `match`, with their positions. Back-references and look-arounds are not supported.",
			Example:   "zsh.matches_regex(\"v12\", \"v([0-9]+)\")\nzsh.number(\"match\", 1)  #=> 12",
			Run:       inShell(matchesRegex),
		},
	}
}

func matchesRegex(p *shell.Proc, args []value.Value) (value.Value, error) {
	text := args[0].Str()
	bounds, err := findRegex(p, text, args[1].Str(), args[2].IsTrue() || p.Options.Has(shell.RematchPCRE))
	if err != nil {
		p.Warn("failed to compile regex: %v", err)
	}
	if bounds == nil {
		return value.Bool(false), nil
	}
	var spans []wildcard.Span
	var parts []string
	for ; len(bounds) > 0; bounds = bounds[2:] {
		spans = append(spans, wildcard.Span{Start: bounds[0], End: bounds[1]})
		parts = append(parts, text[max(bounds[0], 0):max(bounds[1], 0)])
	}
	if p.Options.Has(shell.BashRematch) {
		return value.Bool(true), p.SetValues("BASH_REMATCH", parts...)
	}
	return value.Bool(true), p.NoteMatch(text, wildcard.Match{Span: spans[0], Groups: spans[1:]}, true)
}

func findRegex(p *shell.Proc, text, regex string, perl bool) ([]int, error) {
	foldCase := p.Options.Has(shell.NoCaseMatch)
	if perl {
		if foldCase {
			regex = "(?i)" + regex
		}
		re, err := regexp.Compile(regex)
		if err != nil {
			return nil, err
		}
		return re.FindStringSubmatchIndex(text), nil
	}
	compile := ere.Compile
	if p.CountsBytes() {
		compile = ere.CompileBytes
	}
	re, err := compile(regex, foldCase)
	if err != nil {
		return nil, err
	}
	return re.FindBounds(text), nil
}
