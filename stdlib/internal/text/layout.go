package text

import (
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var layout = []*builtin.Decl{
	{
		Signature: `pad_left(text: String | Number, width: Int, fill: String = " ") -> String`,
		Aliases:   []string{"str.pad_left"},
		Effects:   effect.Pure,
		Summary:   "Puts a character before text until it is as wide as asked.",
		Example:   `7 | pad_left(3, "0")  #=> "007"`,
		Run:       padding(start),
	},
	{
		Signature: `pad_right(text: String | Number, width: Int, fill: String = " ") -> String`,
		Aliases:   []string{"str.pad_right"},
		Effects:   effect.Pure,
		Summary:   "Puts a character after text until it is as wide as asked.",
		Example:   `"né" | pad_right(4, ".")  #=> "né.."`,
		Run:       padding(end),
	},
	{
		Signature: `truncate(text: String, width: Int, marker: String = "…") -> String`,
		Aliases:   []string{"str.truncate"},
		Effects:   effect.Pure,
		Summary:   "Shortens text that is too wide, and ends it with a marker that counts toward the width.",
		Example:   `"a long title" | truncate(7)  #=> "a long…"`,
		Run:       truncate,
	},
	{
		Signature: "indent(text: String, prefix: Int | String = 2) -> String",
		Aliases:   []string{"str.indent"},
		Effects:   effect.Pure,
		Summary:   "Puts a prefix, or a number of spaces, before each line that is not blank.",
		Example:   `"a\n\nb" | indent("> ")  #=> "> a\n\n> b"`,
		Run:       indent,
	},
	{
		Signature: "dedent(text: String) -> String",
		Aliases:   []string{"str.dedent"},
		Effects:   effect.Pure,
		Summary:   "Removes the indentation that all lines share, and empties blank lines.",
		Example:   `"  if x:\n    y\n" | dedent  #=> "if x:\n  y\n"`,
		Run:       dedent,
	},
}

func padding(at sides) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		width, err := natural(args[1], "width")
		if err != nil {
			return value.Null(), err
		}
		if utf8.RuneCountInString(args[2].Str()) != 1 {
			return value.Null(), diag.New(diag.BadArg, "fill must be one character, not %s", args[2])
		}
		text, _ := scalarText(args[0])
		fill, err := value.Repeat(args[2], int64(max(width-utf8.RuneCountInString(text), 0)), c.Budget)
		if err != nil {
			return value.Null(), err
		}
		if at == start {
			return fill.Join(text, c.Budget)
		}
		return value.String(text).Join(fill.Str(), c.Budget)
	}
}

func truncate(c *builtin.Context, args []value.Value) (value.Value, error) {
	text, marker := args[0].Str(), args[2].Str()
	width, err := natural(args[1], "width")
	if err != nil {
		return value.Null(), err
	}
	kept := width - utf8.RuneCountInString(marker)
	switch {
	case c.Runes.Offset(text, width) == len(text):
		return args[0], nil
	case kept < 0:
		return value.Null(), diag.New(diag.BadArg, "the marker %s does not fit in a width of %d", args[2], width)
	}
	return value.String(text[:c.Runes.Offset(text, kept)]).Join(marker, c.Budget)
}

func indent(c *builtin.Context, args []value.Value) (_ value.Value, err error) {
	prefix := args[1]
	if prefix.IsInt() {
		if _, err := natural(prefix, "the number of spaces"); err != nil {
			return value.Null(), err
		}
		if prefix, err = value.Repeat(value.String(" "), prefix.Int(), c.Budget); err != nil {
			return value.Null(), err
		}
	}
	out := value.Buffer{Meter: c.Budget}
	for line := range strings.Lines(args[0].Str()) {
		before := prefix.Str()
		if isBlank(line) {
			before = ""
		}
		if err := write(&out, before, line); err != nil {
			return value.Null(), err
		}
	}
	return value.String(out.String()), nil
}

func dedent(c *builtin.Context, args []value.Value) (value.Value, error) {
	text := args[0].Str()
	margin := len(sharedMargin(text))
	out := value.Buffer{Meter: c.Budget}
	for line := range strings.Lines(text) {
		if isBlank(line) {
			_, line = cutLineEnd(line)
		} else {
			line = line[margin:]
		}
		if err := write(&out, line); err != nil {
			return value.Null(), err
		}
	}
	return value.String(out.String()), nil
}

// sharedMargin gives the spaces and tabs that start every line that is not blank.
func sharedMargin(text string) (margin string) {
	first := true
	for line := range strings.Lines(text) {
		if isBlank(line) {
			continue
		}
		if first {
			margin, first = line[:len(line)-len(strings.TrimLeft(line, " \t"))], false
		}
		shared := 0
		for shared < len(margin) && line[shared] == margin[shared] {
			shared++
		}
		margin = margin[:shared]
	}
	return margin
}

func isBlank(line string) bool { return strings.Trim(line, " \t\r\n") == "" }
