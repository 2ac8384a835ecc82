package zsh

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func paddingDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.pad(v: T, sides: Record) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Fills or cuts a text to a width: `${(l:left::left_fill::left_once:)name}`, and the same for `r` and `right`.",
			Detail:    "With both, each has half of the text. `columns` counts as a terminal does. " + eachDetail,
			Example:   `zsh.pad("7", {left: 3, left_fill: "0"})  #=> "007"`,
			Run:       onEach(pad),
		},
		{
			Signature: "zsh.width(text: String) -> Int",
			Effects:   effect.Pure,
			Summary:   "How many columns a text takes on a terminal: `${(m)#name}`.",
			Example:   `zsh.width("日本")  #=> 4`,
			Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
				return value.Int(runewidth.StringWidth(args[0].Str())), nil
			},
		},
	}
}

func pad(p *shell.Proc, text string, args []value.Value) (string, error) {
	sides := args[0]
	measure := func(string) int { return 1 }
	if builtin.Option(sides, "columns").IsTrue() {
		measure = runewidth.StringWidth
	}
	width := func(side string) int64 { return max(intOption(sides, side), -intOption(sides, side), 0) }
	if err := p.Host.Budget().Reserve(value.Product(max(width("left"), width("right")), int64(2*value.Size))); err != nil {
		return "", err
	}
	// fit works outward from the middle, so for the left side all is reversed.
	fit := func(side string, text []string, order func([]string)) string {
		fill, once := " ", characters(p, textOption(sides, side+"_once"))
		if given := builtin.Option(sides, side+"_fill"); given.IsString() {
			fill = cmp.Or(given.Str(), p.Joiner(), fill)
		}
		repeated := characters(p, fill)
		order(text)
		order(once)
		order(repeated)
		var out []string
		for room, next := width(side), slices.Concat(text, once); room > 0; next = next[1:] {
			if len(next) == 0 {
				next = repeated
			}
			if room -= int64(max(measure(next[0]), 1)); room >= 0 {
				out = append(out, next[0])
			}
		}
		order(out)
		return strings.Join(out, "")
	}
	all := characters(p, text)
	middle := len(all) / 2
	switch {
	case width("left") == 0 && width("right") == 0:
		return text, nil
	case width("left") == 0:
		middle = 0
	case width("right") == 0:
		middle = len(all)
	}
	return fit("left", all[:middle], slices.Reverse) + fit("right", all[middle:], func([]string) {}), nil
}
