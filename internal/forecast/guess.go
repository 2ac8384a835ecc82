package forecast

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/policy/profile"
	"github.com/ish-lang/ish/internal/value"
)

// Past these limits a value is taken to be unknown, which also makes loops settle.
const (
	maxChoices = 12
	maxText    = 16 << 10
	maxItems   = 256
	maxNesting = 4
)

// A guess lists all that a value may be. Nil is anything.
type guess []form

// A form is one thing that a value may be. Its zero is anything.
type form struct {
	kind  kind
	text  string   // of a text or a number, with unknown parts
	items []form   // of a list or a record
	keys  []string // of a record
}

type kind uint8

const (
	anything kind = iota
	null
	text
	number
	function
	list
	record
	several // as an item of a list, any number of Strings that fit text, or if that is unknown, of any values
)

func textOf(s string) form {
	return form{kind: text, text: s}
}

func unknownText() form { return textOf(profile.Unknown) }

func severalOf(pattern string) form { return form{kind: several, text: pattern} }

func listOf(items ...form) form { return form{kind: list, items: items} }

func constant(v value.Value, depth int) form {
	switch {
	case v.IsNull():
		return form{kind: null}
	case v.IsString():
		return textOf(v.Str())
	case v.IsInt():
		return form{kind: number, text: strconv.FormatInt(v.Int(), 10)}
	case depth >= maxNesting:
	case v.IsArray() && len(v.Items()) <= maxItems:
		return form{kind: list, items: constants(v.Items(), depth+1)}
	case v.IsRecord() && v.Record().Len() <= maxItems:
		return form{kind: record, keys: v.Record().Keys(), items: constants(v.Record().Values(), depth+1)}
	}
	return form{}
}

func constants(values []value.Value, depth int) []form {
	forms := make([]form, len(values))
	for i, v := range values {
		forms[i] = constant(v, depth)
	}
	return forms
}

// size counts the forms in a form, as far as is needed to tell that it has too many.
func (f form) size() int {
	n := 1
	for _, item := range f.items {
		if n += item.size(); n > 2*maxItems {
			break
		}
	}
	return n
}

// word gives the text that a value is interpolated as.
func (f form) word() string {
	if f.kind == text || f.kind == number {
		return f.text
	}
	return profile.Unknown
}

func (f form) field(key string) form {
	if i := slices.Index(f.keys, key); i >= 0 {
		return f.items[i]
	}
	if f.kind == anything {
		return f
	}
	return form{kind: null}
}

// spread gives the items that ...f stands for.
func (f form) spread() []form {
	if f.kind == list {
		return f.items
	}
	return []form{severalOf(profile.Unknown)}
}

func (f form) equal(other form) bool {
	return f.kind == other.kind && f.text == other.text && slices.Equal(f.keys, other.keys) && slices.EqualFunc(f.items, other.items, form.equal)
}

func (f form) covers(other form) bool {
	return f.equal(other) || f.kind == text && other.kind == text && f.text == profile.Unknown
}

func concat(parts ...string) string {
	joined := strings.Join(parts, "")
	if len(joined) > maxText {
		return profile.Unknown
	}
	for strings.Contains(joined, profile.Unknown+profile.Unknown) {
		joined = strings.ReplaceAll(joined, profile.Unknown+profile.Unknown, profile.Unknown)
	}
	return joined
}

// choose makes a guess of forms, which may repeat.
func choose(forms []form) (g guess) {
	for _, f := range forms {
		if f.kind == anything || f.size() > 2*maxItems {
			return nil
		}
		if !g.covers(f) {
			g = append(slices.DeleteFunc(g, f.covers), f)
		}
		if len(g) > maxChoices {
			return blur(forms)
		}
	}
	return g
}

// blur gives a guess of one form at most that covers all the forms.
func blur(forms []form) guess {
	if len(forms) == 0 || slices.ContainsFunc(forms, func(f form) bool { return f.kind != text }) {
		return nil
	}
	return guess{unknownText()}
}

func (g guess) covers(f form) bool {
	return slices.ContainsFunc(g, func(choice form) bool { return choice.covers(f) })
}

// or gives a guess that covers both, and reports whether that is more than g.
func (g guess) or(other guess) (guess, bool) {
	switch {
	case g == nil, len(other) > 0 && &g[0] == &other[0]:
		return g, false
	case other == nil:
		return nil, true
	case !slices.ContainsFunc(other, func(f form) bool { return !g.covers(f) }):
		return g, false
	}
	return choose(slices.Concat(g, other)), true
}

// combinations lists the ways to take a form from each guess. Where there would be too many, the later guesses are blurred.
func combinations(guesses []guess) [][]form {
	all := [][]form{make([]form, 0, len(guesses))}
	for _, g := range guesses {
		if len(all)*len(g) > maxChoices {
			g = blur(g)
		}
		if g == nil {
			g = guess{{}}
		}
		before := all
		for _, f := range g[1:] {
			for _, forms := range before {
				all = append(all, append(slices.Clone(forms), f))
			}
		}
		for i := range before {
			all[i] = append(all[i], g[0])
		}
	}
	return all
}

// derive gives what an operation makes of its operands.
func derive(operation func([]form) form, operands ...guess) guess {
	var results []form
	for _, forms := range combinations(operands) {
		results = append(results, operation(forms))
	}
	return choose(results)
}

func add(operands []form) form {
	switch a, b := operands[0], operands[1]; {
	case a.kind == text || b.kind == text: // nothing else can be added to a String
		return textOf(concat(a.word(), b.word()))
	case a.kind == list || b.kind == list:
		return extend(operands)
	}
	return form{}
}

func extend(operands []form) form {
	return listOf(slices.Concat(operands[0].spread(), operands[1].spread())...)
}

func push(operands []form) form {
	if operands[0].kind != list {
		return form{}
	}
	return listOf(slices.Concat(operands[0].items, operands[1:])...)
}

func format(parts []form) form {
	words := make([]string, len(parts))
	for i, part := range parts {
		words[i] = part.word()
	}
	return textOf(concat(words...))
}

// itemsOf gives what a loop over a value may see.
func itemsOf(g guess) guess {
	var items []form
	for _, f := range g {
		for _, item := range f.spread() {
			switch {
			case item.kind != several:
				items = append(items, item)
			case item.text == profile.Unknown:
				return nil
			default:
				items = append(items, textOf(item.text))
			}
		}
	}
	return choose(items)
}

// blurGlob gives a word that covers both a pattern and what it matches.
func blurGlob(pattern string) string {
	first := strings.IndexAny(pattern, `*?[{(\`)
	if first < 0 {
		return pattern
	}
	start, end := pattern[:first], pattern[strings.LastIndexAny(pattern, `*?[]{}()\`)+1:]
	if pattern[first] == '(' {
		start = strings.TrimRight(start, "@+!")
	}
	if strings.Contains(pattern, "**") || strings.HasSuffix(end, "/") { // which may match no folder, or drop the slash
		end = strings.Trim(end, "/")
		if strings.HasSuffix(pattern, "**") {
			start = strings.TrimSuffix(start, "/")
		}
	}
	return concat(start, profile.Unknown, end)
}
