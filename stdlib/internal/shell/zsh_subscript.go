package shell

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/shell/wildcard"
)

// A Value is what one of Zsh's expansions gives: a scalar, an array, or nothing.
type Value struct {
	Text           string
	Items          []string // do not change them
	IsArray, IsSet bool
}

// ScalarValue makes a Value of text.
func ScalarValue(text string) Value { return Value{Text: text, IsSet: true} }

// ArrayValue makes a Value of elements.
func ArrayValue(items []string) Value { return Value{Items: items, IsArray: true, IsSet: true} }

// All gives the elements, of which a scalar has one.
func (v Value) All() []string {
	if v.IsArray {
		return v.Items
	}
	return []string{v.Text}
}

// Join gives an array as one text.
func (v Value) Join(separator string) string {
	if v.IsArray {
		return strings.Join(v.Items, separator)
	}
	return v.Text
}

// A Subscript is what stands between the brackets in Zsh, once it has been expanded.
type Subscript struct {
	From Bound
	To   *Bound // of a range
}

// A Bound is one end of a Subscript.
type Bound struct {
	Text      string // arithmetic, a key or a pattern
	Number    int64
	IsNumber  bool   // Number stands for Text
	Flags     string // the letters that take no argument
	Nth       int64  // (n:…:)
	Begin     int64  // (b:…:)
	Separator string // (s:…:)
}

// Index makes the Subscript of one element.
func Index(n int64) *Subscript { return &Subscript{From: Bound{Number: n, IsNumber: true}} }

func (b *Bound) has(letters string) bool {
	return b.Flags != "" && strings.ContainsAny(b.Flags, letters)
}
func (b *Bound) searches() bool { return b.has("rRiIkK") }

func (b *Bound) key() string {
	if b.IsNumber {
		return decimal(b.Number)
	}
	return b.Text
}

// parseSubscript reads a subscript that has been expanded. A key has no range.
func (p *Proc) parseSubscript(text string, keyed bool) (*Subscript, error) {
	if comma := topComma(text); comma >= 0 && !keyed {
		from, err := p.parseBound(text[:comma])
		if err != nil {
			return nil, err
		}
		to, err := p.parseBound(text[comma+1:])
		return &Subscript{from, &to}, err
	}
	from, err := p.parseBound(text)
	return &Subscript{From: from}, err
}

func topComma(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case ',':
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

// parseBound reads the flags, if what stands in parentheses is that and not arithmetic.
func (p *Proc) parseBound(text string) (b Bound, err error) {
	rest, opened := strings.CutPrefix(text, "(")
	for opened && len(rest) > 1 && err == nil {
		switch letter := rest[0]; letter {
		case ')':
			b.Text = rest[1:]
			return b, nil
		case 'r', 'R', 'i', 'I', 'k', 'K', 'e', 'w', 'f', 'p':
			b.Flags, rest = b.Flags+rest[:1], rest[1:]
		case 'n', 'b', 's':
			var argument string
			switch argument, rest, opened = strings.Cut(rest[2:], rest[1:2]); {
			case !opened:
			case letter == 'n':
				b.Nth, err = p.Arithmetic(argument)
			case letter == 'b':
				b.Begin, err = p.Arithmetic(argument)
			default:
				b.Separator = argument
			}
		default:
			opened = false
		}
	}
	return Bound{Text: text}, err
}

// settleSubscript does the arithmetic of a subscript, so that its effects happen once.
func (p *Proc) settleSubscript(s *Subscript) (err error) {
	if s.To == nil && !s.From.IsNumber && s.From.Flags == "" && topComma(s.From.Text) >= 0 {
		parsed, err := p.parseSubscript(s.From.Text, false)
		if err != nil {
			return err
		}
		*s = *parsed
	}
	for _, b := range [...]*Bound{&s.From, s.To} {
		if b != nil && !b.IsNumber && !b.searches() && err == nil {
			b.Number, err = p.Arithmetic(b.Text)
			b.IsNumber = true
		}
	}
	return err
}

// origin is the index of an array's first element.
func (p *Proc) origin() int64 {
	if p.Options.Has(KshArrays) {
		return 0
	}
	return 1
}

// matcher gives the test of a subscript that searches.
func (p *Proc) matcher(b *Bound) (func(string) bool, error) {
	if b.has("e") {
		return func(text string) bool { return text == b.key() }, nil
	}
	pattern, err := p.ZshPattern(b.key())
	if err != nil {
		return nil, err
	}
	return pattern.Match, nil
}

// seek gives the position, from 1, of the match that a subscript asks for among n places. If there is none, it is just outside them.
func (p *Proc) seek(b *Bound, n int, matches func(i int) bool) int64 {
	backward, nth := b.has("RIK"), b.Nth
	if nth < 0 {
		backward, nth = !backward, -nth
	}
	at, step := int64(1), int64(1)
	if backward {
		at, step = int64(n), -1
	}
	if b.Begin > 0 {
		at = min(b.Begin, int64(n)+1)
	} else if b.Begin < 0 {
		at = max(b.Begin+int64(n)+1, 0)
	}
	for ; 1 <= at && at <= int64(n); at += step {
		if matches(int(at - 1)) {
			if nth--; nth <= 0 {
				return at
			}
		}
	}
	if backward {
		return 0
	}
	return int64(n) + 1
}

// numbered gives a plain bound counted from 1, or from -1 at the end.
func (p *Proc) numbered(b *Bound) int64 {
	if b.Number == 0 && p.Options.Has(KshZeroSubscript) {
		return 1
	}
	if b.Number >= 0 {
		return b.Number + 1 - p.origin()
	}
	return b.Number
}

func (p *Proc) amongItems(b *Bound, items []string) (int64, error) {
	if !b.searches() {
		return p.numbered(b), nil
	}
	matches, err := p.matcher(b)
	if err != nil {
		return 0, err
	}
	return p.seek(b, len(items), func(i int) bool { return matches(items[i]) }), nil
}

// itemRange gives the first and last elements that a subscript covers.
func (p *Proc) itemRange(s *Subscript, items []string) (first, last int64, err error) {
	if err = p.settleSubscript(s); err == nil {
		first, err = p.amongItems(&s.From, items)
	}
	if last = first; s.To != nil && err == nil {
		last, err = p.amongItems(s.To, items)
	}
	return first, last, err
}

// offsets turns positions into the bounds of a slice of n things. They may lie outside it.
func offsets(first, last int64, n int) (start, end int64) {
	if start, end = max(first-1, 0), last; first < 0 {
		start = first + int64(n)
	}
	if last < 0 {
		end = last + int64(n) + 1
	}
	return start, end
}

// Span gives the bounds of a range of plain numbers, counted from 1, if that starts among n elements.
func (s *Subscript) Span(n int) (start, end int64, ok bool) {
	if s.To == nil || !s.From.IsNumber || !s.To.IsNumber || s.From.Flags+s.To.Flags != "" {
		return 0, 0, false
	}
	start, end = offsets(s.From.Number, s.To.Number, n)
	return start, min(end, int64(n)), 0 <= start && start < min(end, int64(n))
}

// Select gives the part of a value that a subscript names. With index, it gives the position of an element instead.
func (p *Proc) Select(v Value, s *Subscript, index bool) (Value, error) {
	if index = index || s.From.has("iI"); !v.IsArray {
		return p.selectText(v, s, index)
	}
	first, last, err := p.itemRange(s, v.Items)
	start, end := offsets(first, last, len(v.Items))
	switch n := int64(len(v.Items)); {
	case err != nil:
		return Value{}, err
	case index && s.To == nil && first < 0:
		return ScalarValue(decimal(start + p.origin())), nil
	case index && s.To == nil:
		return ScalarValue(decimal(first - 1 + p.origin())), nil
	case s.To != nil && end > start && (start < 0 || start > n):
		return ArrayValue(make([]string, min(max(end-start-1, 0), 1))), nil
	case s.To != nil && end > start:
		return ArrayValue(v.Items[start:min(end, n)]), nil
	case s.To != nil:
		return ArrayValue(nil), nil
	case first == 0 || start < 0 || start >= n:
		return Value{}, nil
	}
	return ScalarValue(v.Items[start]), nil
}

func (p *Proc) selectText(v Value, s *Subscript, index bool) (Value, error) {
	text := p.characters(v.Text)
	first, last, err := p.textRange(s, text)
	if err != nil || !v.IsSet {
		return Value{}, err
	}
	if index && s.To == nil {
		return ScalarValue(decimal(first - 1 + p.origin())), nil
	}
	start, end := offsets(first, last, text.count)
	return ScalarValue(text.slice(start, end)), nil
}

// textRange gives the first and last characters that a subscript covers.
func (p *Proc) textRange(s *Subscript, text characters) (first, last int64, err error) {
	if err = p.settleSubscript(s); err == nil {
		first, last, err = p.withinText(&s.From, text)
	}
	if s.To == nil && !s.From.has("wf") {
		last = first
	} else if s.To != nil && err == nil {
		_, last, err = p.withinText(s.To, text)
	}
	return first, last, err
}

func (p *Proc) withinText(b *Bound, text characters) (first, last int64, err error) {
	switch {
	case b.has("wf"):
		return p.wordWithin(b, text)
	case !b.searches():
		return p.numbered(b), p.numbered(b), nil
	}
	written := b.key()
	if b.has("e") {
		written = wildcard.QuoteZsh(written)
	}
	pattern, err := p.ZshPattern(written)
	if err != nil {
		return 0, 0, err
	}
	first = p.seek(b, text.count, func(i int) bool {
		rest := text.text[text.offset(i):]
		match, ok := pattern.Find(rest, wildcard.Search{Anchor: wildcard.AtStart, Shortest: true})
		if ok {
			last = int64(i + p.Length(rest[:match.End]))
		}
		return ok
	})
	if first == 0 || first > int64(text.count) {
		last = first
	}
	if text.count == 0 {
		return 0, 0, nil
	}
	return first, last, nil
}

// wordWithin finds the word or the line that a subscript with (w) or (f) names.
func (p *Proc) wordWithin(b *Bound, text characters) (first, last int64, err error) {
	words := p.SplitAtIFS(text.text)
	if b.has("f") {
		words = strings.Split(text.text, "\n")
	} else if b.Separator != "" {
		words = strings.Split(text.text, b.Separator)
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	n, err := p.amongItems(b, words)
	if n < 0 {
		n += int64(len(words)) + 1
	}
	if err != nil || len(words) == 0 || b.searches() && (n < 1 || n > int64(len(words))) {
		return 0, 0, err
	}
	start, end := 0, 0
	for _, word := range words[:min(max(n, 1), int64(len(words)))] {
		start = end + strings.Index(text.text[end:], word)
		end = start + len(word)
	}
	return int64(p.Length(text.text[:start]) + 1), int64(p.Length(text.text[:end])), nil
}
