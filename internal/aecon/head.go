package aecon

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/value"
)

// A head is what the header and the directives of a table say.
type head struct {
	columns []*column // those of the header, and then the constants
	shown   int       // how many are in the header
	byName  map[string]*column
	nested  map[string]bool
	places  []string
}

// nextLine reads up to the end of the line.
func (d *decoder) nextLine() string {
	text := d.text[:indexOrEnd(d.text, "\n")]
	d.text = d.text[len(text):]
	return text
}

// newline passes to the next line, if there is one.
func (d *decoder) newline() bool {
	if d.err != nil || !d.accept("\n") {
		return false
	}
	d.line++
	return true
}

func (d *decoder) head() *head {
	h := &head{byName: map[string]*column{}, nested: map[string]bool{}}
	for name := range strings.SplitSeq(d.nextLine(), "\t") {
		d.addColumn(h, readText(name))
	}
	h.shown = len(h.columns)
	for isDirective(strings.TrimPrefix(d.text, "\n")) && d.newline() {
		word, entries, _ := strings.Cut(d.nextLine(), " ")
		d.directive(h, word, entries)
	}
	for _, c := range h.columns {
		switch {
		case c.kind != anyKind && c.kind != stringKind && c.kind != floatKind:
			d.fail("the @type of %s is %s, not s or f", value.String(c.name), value.String(string(c.kind)))
		case c.ends != nil && c.ends.ends != nil:
			d.fail("%s ends with %s, which has an @ends of its own", value.String(c.name), value.String(c.ends.name))
		}
	}
	return h
}

func (d *decoder) addColumn(h *head, name string) {
	const columnSize = 256
	if h.byName[name] != nil {
		d.fail("the column %s is named twice", value.String(name))
	}
	if d.charge(columnSize) {
		h.byName[name] = &column{name: name}
		h.columns = append(h.columns, h.byName[name])
	}
}

func (d *decoder) directive(h *head, word, text string) {
	entries := strings.Split(text, "\t")
	switch word {
	case nestWord:
		for _, name := range entries {
			h.nested[readText(name)] = true
		}
		return
	case atWord:
		h.places = entries
		return
	}
	known := slices.IndexFunc(directives[:], func(d directive) bool { return d.word == word })
	if known < 0 {
		d.fail("%s is not a directive that this version of ish knows", value.String(word))
		return
	}
	named := func(name string) *column {
		if c := h.byName[name]; c != nil {
			return c
		}
		d.fail("%s names %s, which is not a column", word, value.String(name))
		return new(column)
	}
	directive := &directives[known]
	if !directive.shared {
		entries = []string{text}
	}
	for _, entry := range entries {
		name, argument, ok := cutName(entry, directive.separator)
		if !ok {
			d.fail("%s needs a column, %q and a value, not %s", word, directive.separator, value.String(entry))
		}
		if word == constWord {
			d.addColumn(h, name)
		}
		directive.read(named(name), argument, named)
	}
}

// cutName splits an entry of a directive into the column's name and the argument.
func cutName(entry, separator string) (name, argument string, ok bool) {
	if separator == "" {
		return readText(entry), "", true
	}
	if name, rest, quoted := cutQuoted(entry); quoted {
		argument, ok = strings.CutPrefix(rest, separator)
		return name, argument, ok && argument != ""
	}
	name, argument, ok = strings.Cut(entry, separator)
	return name, argument, ok && argument != ""
}

// A field is a key of the rows. It holds either a column or the fields of a nested Record.
type field struct {
	key    string
	column *column
	fields []*field
}

// fields lays the columns out as the keys of a row.
func (d *decoder) fields(h *head, depth int) []*field {
	type step struct {
		parent *field
		key    string
	}
	root, known := new(field), map[step]*field{}
	for _, c := range d.ordered(h) {
		path := []string{c.name}
		if parent, _, _ := strings.Cut(c.name, "."); h.nested[parent] {
			path = strings.SplitN(c.name, ".", value.MaxDepth)
		}
		if !d.within(depth+len(path)) || !d.charge(len(path)*8*value.Size) {
			return nil
		}
		f := root
		for _, key := range path {
			next := known[step{f, key}]
			if next == nil {
				next = &field{key: key}
				known[step{f, key}], f.fields = next, append(f.fields, next)
			}
			if f = next; f.column != nil {
				break
			}
		}
		if f.column != nil || f.fields != nil {
			d.fail("the column %s overlaps another under %s", value.String(c.name), nestWord)
		}
		f.column = c
	}
	return root.fields
}

// ordered puts the constants where @at says, and those that it does not place last.
func (d *decoder) ordered(h *head) []*column {
	var order []*column
	shown, constants := h.columns[:h.shown], h.columns[h.shown:]
	for _, text := range h.places {
		place, err := strconv.Atoi(text)
		before := place - len(order)
		if err != nil || place < len(order) || before > len(shown) || len(constants) == 0 {
			d.fail("%s cannot put a constant at %s", atWord, value.String(text))
			return nil
		}
		order = append(append(order, shown[:before]...), constants[0])
		shown, constants = shown[before:], constants[1:]
	}
	return slices.Concat(order, shown, constants)
}
