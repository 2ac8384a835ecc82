package summary

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/aecon"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/tokens"
	"github.com/ish-lang/ish/internal/value"
)

// The keys of a page of an Array, and of a page of text.
var (
	itemKeys = [...]string{"page", "elided", "from", "next_cursor", "page_tokens", "shown", "total", "truncated"}
	textKeys = [...]string{"page", "elided_chars", "next_cursor", "page_tokens", "total_tokens", "truncated"}
)

// Text gives v as an agent reads it: a String as it is, other data as AECON, and what is not data as a literal.
func Text(v value.Value, meter value.Meter) (string, error) {
	w, err := Write(v, meter)
	return w.Text, err
}

// Written is a value with its [Text].
type Written struct {
	Value   value.Value
	Text    string
	isAECON bool
}

// Write is [Text] for a caller that may also need the AECON.
func Write(v value.Value, meter value.Meter) (Written, error) {
	if !v.IsString() {
		if text, err := aecon.Encode(v, meter); !diag.Is(err, diag.BadValue) {
			return Written{v, text, true}, err
		}
	}
	text, err := value.ToText(v, meter)
	return Written{v, text, false}, err
}

// AECON encodes the value, unless the text is that already.
func (w Written) AECON(meter value.Meter) (string, error) {
	if w.isAECON {
		return w.Text, nil
	}
	return aecon.Encode(w.Value, meter)
}

// Tokens gives the cost of the [Text] of v.
func Tokens(v value.Value, budget *host.Budget) (int, error) {
	text, err := Text(v, budget)
	if err != nil {
		return 0, err
	}
	return tokens.CountWithin(text, budget)
}

// Page gives as much of v as costs at most limit tokens, in a Record that says what is left. It has the items
// of an Array from the index cursor, or else the characters of v's [Text], and at least one while there are any.
func Page(v value.Value, limit, cursor int, budget *host.Budget) (value.Value, error) {
	if v.IsArray() {
		return pageOfItems(v, limit, cursor, budget)
	}
	text, err := Text(v, budget)
	if err != nil {
		return value.Null(), err
	}
	return pageOfText(text, limit, cursor, budget)
}

// IsPage reports whether v has the form that [Page] gives.
func IsPage(v value.Value) bool {
	if !v.IsRecord() {
		return false
	}
	keys, fields := v.Record().Keys(), v.Record().Values()
	return (slices.Equal(keys, itemKeys[:]) || slices.Equal(keys, textKeys[:])) &&
		!slices.ContainsFunc(fields[1:], func(fact value.Value) bool { return fact.Kind() > value.IntKind })
}

func pageOfItems(v value.Value, limit, cursor int, budget *host.Budget) (value.Value, error) {
	total := len(v.Items())
	from := min(cursor, total)
	part := func(n int) value.Value { return v.SubArray(from, from+n) }
	shown, cost, err := longest(total-from, limit, part, budget)
	left := total - from - shown
	return value.NewShape(itemKeys[:]...).New(
		part(shown), value.Int(left), value.Int(from), next(from+shown, left), value.Int(cost), value.Int(shown), value.Int(total), value.Bool(left > 0),
	), err
}

func pageOfText(text string, limit, cursor int, budget *host.Budget) (value.Value, error) {
	total, err := tokens.CountWithin(text, budget)
	if err != nil {
		return value.Null(), err
	}
	var runes value.Runes
	length := runes.Count(text)
	from := min(cursor, length)
	rest := text[runes.Offset(text, from):]
	part := func(n int) value.Value { return value.String(rest[:breakBefore(rest, runes.Offset(rest, n))]) }
	n, cost, err := longest(length-from, limit, part, budget)
	page := part(n)
	end := from + utf8.RuneCountInString(page.Str())
	return value.NewShape(textKeys[:]...).New(
		page, value.Int(length-end), next(end, length-end), value.Int(cost), value.Int(total), value.Bool(end < length),
	), err
}

// breakBefore moves a cut in text back to the end of a line, or else of a word, if one is near.
func breakBefore(text string, cut int) int {
	const longWord = 32
	if cut == len(text) {
		return cut
	}
	if end := strings.LastIndexByte(text[:cut], '\n') + 1; end > cut/2 {
		return end
	}
	if end := strings.LastIndexByte(text[:cut+1], ' '); end > max(cut-longWord, 0) {
		return end
	}
	return cut
}

func next(cursor, left int) value.Value {
	if left == 0 {
		return value.Null()
	}
	return value.Int(cursor)
}

// longest finds the n, up to most, of the longest part within limit, and its cost. It doubles n
// and then bisects, so that the work depends on the page and not on the whole.
func longest(most, limit int, part func(n int) value.Value, budget *host.Budget) (n, cost int, err error) {
	n = min(1, most)
	if cost, err = Tokens(part(n), budget); err != nil || cost > limit {
		return n, cost, err
	}
	for over := most + 1; n+1 < over; {
		try := (n + over) / 2
		if over > most {
			if try = 2 * n; 2*try > most {
				try = most // which may fit though a part of it does not
			}
		}
		switch tried, err := Tokens(part(try), budget); {
		case err != nil:
			return 0, 0, err
		case tried > limit:
			over = try
		default:
			n, cost = try, tried
		}
	}
	return n, cost, nil
}
