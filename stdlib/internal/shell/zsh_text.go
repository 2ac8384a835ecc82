package shell

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// characters is text that is indexed by character.
type characters struct {
	text   string
	count  int
	starts []int // nil if each is a byte
}

func (p *Proc) characters(text string) characters {
	const long = 64
	c := p.indexed
	if c.text != text {
		if c = charactersOf(text); len(text) >= long { // a loop over it finds them once, whatever short texts it indexes too
			p.indexed = c
		}
	}
	if c.starts != nil && p.CountsBytes() {
		return characters{text: text, count: len(text)}
	}
	return c
}

func charactersOf(text string) characters {
	c := characters{text: text, count: utf8.RuneCountInString(text)}
	if c.count != len(text) {
		c.starts = make([]int, 0, c.count+1)
		for i := range text {
			c.starts = append(c.starts, i)
		}
		c.starts = append(c.starts, len(text))
	}
	return c
}

// before counts the characters that start before an offset.
func (c characters) before(offset int) int {
	if c.starts != nil {
		offset, _ = slices.BinarySearch(c.starts, offset)
	}
	return offset
}

func (c characters) offset(i int) int {
	if c.starts == nil {
		return i
	}
	return c.starts[i]
}

// slice gives as much of a range as there is.
func (c characters) slice(start, end int64) string {
	if start, end = max(start, 0), min(end, int64(c.count)); end <= start {
		return ""
	}
	return c.text[c.offset(int(start)):c.offset(int(end))]
}

// Length counts the characters of a text in the shell's locale.
func (p *Proc) Length(text string) int {
	if text == p.indexed.text {
		return p.characters(text).count
	}
	if n := utf8.RuneCountInString(text); n == len(text) || !p.CountsBytes() {
		return n
	}
	return len(text)
}

// Substring gives characters from start up to end, counted from 0, as far as there are any.
func (p *Proc) Substring(text string, start, end int64) string {
	return p.characters(text).slice(start, end)
}

// SplitAtIFS splits text as Zsh does. A separator that is not white space may end an empty field.
func (p *Proc) SplitAtIFS(text string) (fields []string) {
	ifs := p.IFS()
	blanks := strings.Map(func(r rune) rune {
		if strings.ContainsRune(defaultIFS, r) && !strings.Contains(ifs, string([]rune{r, r})) {
			return r
		}
		return -1
	}, ifs)
	for text = strings.Trim(text, blanks); text != ""; {
		end := strings.IndexAny(text, ifs)
		if end < 0 {
			return append(fields, text)
		}
		fields, text = append(fields, text[:end]), strings.TrimLeft(text[end:], blanks)
		if r, size := utf8.DecodeRuneInString(text); size > 0 && strings.ContainsRune(ifs, r) {
			if text = strings.TrimLeft(text[size:], blanks); text == "" {
				fields = append(fields, "")
			}
		}
	}
	return fields
}
