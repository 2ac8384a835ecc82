package aecon

import (
	"strings"
)

// A column is a name and how its cells are written: all that the directives say of it.
type column struct {
	name string
	kind kind

	constant string   // the cell of every row, if the column is not in the header
	dict     []string // the Strings that indexes stand for
	delta    bool

	// A String is the prefix, the cell, the suffix, and then the value of the column that it ends with.
	prefix, suffix string
	ends           *column
	ditto          bool

	blank    blank
	fallback string // the cell that a blank one stands for, under blankIsDefault
}

// A kind is the letter that @type gives a column.
type kind string

const (
	anyKind    kind = ""
	stringKind kind = "s"
	floatKind  kind = "f"
)

// A blank says what an empty cell means.
type blank uint8

const (
	blankIsUndeclared blank = iota
	blankIsAbove
	blankIsDefault
	blankIsAbsent
)

// isPartial reports whether a cell holds only part of a String.
func (c *column) isPartial() bool {
	return c.prefix != "" || c.suffix != "" || c.ends != nil || c.ditto
}

// A directive is one kind of line between the header and the rows.
type directive struct {
	word string
	// shared is set if one line serves all columns, whose entries tabs then part.
	shared bool
	// separator comes between a column's name and its argument. It is empty if there is no argument.
	separator string
	// write gives the argument for c, if the directive applies to it, and read takes it back.
	write func(c *column) (argument string, applies bool)
	read  func(c *column, argument string, named func(string) *column)
}

// directives are in the order that they are written. @nest and @at, which are of the whole table, are not here.
var directives = [...]directive{
	{
		word: constWord, shared: true, separator: "=",
		write: func(c *column) (string, bool) { return c.constant, c.constant != "" },
		read:  func(c *column, cell string, _ func(string) *column) { c.constant = cell },
	},
	{
		word: "@dict", separator: ": ",
		write: func(c *column) (string, bool) { return strings.Join(each(c.dict, inCell.spell), "\t"), c.dict != nil },
		read: func(c *column, list string, _ func(string) *column) {
			c.dict = each(strings.Split(list, "\t"), readText)
		},
	},
	{
		word: "@prefix", separator: ": ",
		write: func(c *column) (string, bool) { return inCell.spell(c.prefix), c.prefix != "" },
		read:  func(c *column, text string, _ func(string) *column) { c.prefix = readText(text) },
	},
	{
		word: "@suffix", separator: ": ",
		write: func(c *column) (string, bool) { return inCell.spell(c.suffix), c.suffix != "" },
		read:  func(c *column, text string, _ func(string) *column) { c.suffix = readText(text) },
	},
	{
		word: "@ends", separator: ": ",
		write: func(c *column) (string, bool) {
			if c.ends == nil {
				return "", false
			}
			return asColumn.spell(c.ends.name), true
		},
		read: func(c *column, name string, named func(string) *column) { c.ends = named(readText(name)) },
	},
	{
		word: "@ditto", shared: true,
		write: func(c *column) (string, bool) { return "", c.ditto },
		read:  func(c *column, _ string, _ func(string) *column) { c.ditto = true },
	},
	{
		word: "@same", shared: true,
		write: func(c *column) (string, bool) { return "", c.blank == blankIsAbove },
		read:  func(c *column, _ string, _ func(string) *column) { c.blank = blankIsAbove },
	},
	{
		word: "@default", shared: true, separator: "=",
		write: func(c *column) (string, bool) { return c.fallback, c.blank == blankIsDefault },
		read:  func(c *column, cell string, _ func(string) *column) { c.blank, c.fallback = blankIsDefault, cell },
	},
	{
		word: "@optional", shared: true,
		write: func(c *column) (string, bool) { return "", c.blank == blankIsAbsent },
		read:  func(c *column, _ string, _ func(string) *column) { c.blank = blankIsAbsent },
	},
	{
		word: "@delta:", shared: true,
		write: func(c *column) (string, bool) { return "", c.delta },
		read:  func(c *column, _ string, _ func(string) *column) { c.delta = true },
	},
	{
		word: "@type", shared: true, separator: ":",
		write: func(c *column) (string, bool) { return string(c.kind), c.kind != anyKind },
		read:  func(c *column, letter string, _ func(string) *column) { c.kind = kind(letter) },
	},
}

const (
	nestWord  = "@nest"
	constWord = "@const"
	atWord    = "@at"

	// dittoMark, before one of dittoStops, stands for the cell above up to the last such character in it.
	dittoMark  = "..."
	dittoStops = "/T "
)

// lines writes the directive for those columns to which it applies.
func (d *directive) lines(columns ...*column) string {
	var entries []string
	for _, c := range columns {
		if argument, applies := d.write(c); applies {
			entries = append(entries, asColumn.spell(c.name)+d.separator+argument)
		}
	}
	if d.shared {
		return line(d.word, entries)
	}
	return strings.Join(each(entries, func(entry string) string { return line(d.word, []string{entry}) }), "")
}

// line writes a directive, with the newline before it, unless it has no entries.
func line(word string, entries []string) string {
	if len(entries) == 0 {
		return ""
	}
	return "\n" + word + " " + strings.Join(entries, "\t")
}

func each[A, B any](items []A, f func(A) B) []B {
	results := make([]B, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
