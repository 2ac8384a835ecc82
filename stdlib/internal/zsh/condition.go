package zsh

import (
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
			Detail:    "It sets `MATCH` and `match`, with their positions.",
			Example:   "zsh.matches_regex(\"v12\", \"v([0-9]+)\")\nzsh.number(\"match\", 1)  #=> 12",
			Run:       inShell(matchesRegex),
		},
	}
}

func matchesRegex(p *shell.Proc, args []value.Value) (value.Value, error) {
	text := args[0].Str()
	options := ere.Options{FoldCase: p.Options.Has(shell.NoCaseMatch), Bytes: p.CountsBytes()}
	if args[2].IsTrue() || p.Options.Has(shell.RematchPCRE) {
		options.Syntax = ere.Perl
	}
	re, err := ere.Compile(args[1].Str(), options)
	if err != nil {
		p.Warn("failed to compile regex: %v", err)
		return value.Bool(false), nil
	}
	bounds, err := re.Find(text, p.Host.Budget())
	if bounds == nil {
		return value.Bool(false), err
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
