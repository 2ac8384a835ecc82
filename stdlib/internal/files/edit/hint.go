package edit

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

const (
	maxQuoted     = 200 // bytes of a text that a message shows
	minSimilarity = 0.5 // below this, a nearest line would only mislead
)

// NotFound makes the error for text that is not in the document, with a hint at what is.
func (d *Document) NotFound(text string) *diag.Error {
	err := diag.New(diag.NotFound, "%s is not in %s", quote(text), d.name)
	err.Hint = d.nearMiss(text)
	return err
}

func (d *Document) nearMiss(text string) string {
	if d.endsLinesInCR() && strings.Contains(text, "\n") {
		return bareCRHint
	}
	if start, end, found := indexIgnoringSpace(d.text, text); found {
		start = strings.LastIndexByte(d.text[:start], '\n') + 1
		rest, _, _ := strings.Cut(d.text[end:], "\n")
		lines := d.text[start : end+len(rest)]
		if strings.Contains(lines, text) {
			return fmt.Sprintf("it is only a part of line %d: %s", d.lineAt(start), quote(lines))
		}
		return fmt.Sprintf("only white space differs at line %d: %s", d.lineAt(start), quote(lines))
	}
	if utf8.RuneCountInString(text) < len(text) && !utf8.ValidString(d.text) {
		return `the file is not UTF-8; write its other bytes as \xHH`
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); !strings.Contains(d.text, line) {
			if number, nearest := d.nearestLine(line); number > 0 {
				return fmt.Sprintf("the nearest to %s is line %d: %s", quote(line), number, quote(nearest))
			}
			return fmt.Sprintf("no line is like %s; read the file again", quote(line))
		}
	}
	return "each of its lines is there, but not together in that order"
}

func indexIgnoringSpace(text, sought string) (start, end int, found bool) {
	sought = withoutSpace(sought)
	index := strings.Index(withoutSpace(text), sought)
	if index < 0 || sought == "" {
		return 0, 0, false
	}
	seen := 0
	for ; seen < index+len(sought); end++ {
		if !isSpace(text[end]) {
			if seen++; seen == index+1 {
				start = end
			}
		}
	}
	return start, end, true
}

func withoutSpace(text string) string {
	kept := make([]byte, 0, len(text))
	for i := range len(text) {
		if !isSpace(text[i]) {
			kept = append(kept, text[i])
		}
	}
	return string(kept)
}

func isSpace(b byte) bool { return b < utf8.RuneSelf && unicode.IsSpace(rune(b)) }

// nearestLine compares the pairs of neighbouring bytes in each line, which takes
// linear time where an edit distance would not. The number is zero if no line is near.
func (d *Document) nearestLine(sought string) (number int, nearest string) {
	sought = strings.ToLower(sought)
	lastSeen := map[string]int{} // the line on which each pair of sought last counted
	for i := range len(sought) - 1 {
		lastSeen[sought[i:i+2]] = 0
	}
	best, current := minSimilarity, 0
	for line := range strings.Lines(d.text) {
		current++
		folded, shared := strings.ToLower(strings.TrimSpace(line)), 0
		for i := range len(folded) - 1 {
			if seen, wanted := lastSeen[folded[i:i+2]]; wanted && seen != current {
				lastSeen[folded[i:i+2]] = current
				shared++
			}
		}
		// What is sought may be a part of a line, so extra text counts for little.
		extra := float64(max(len(folded)-len(sought), 0)) / 8
		if score := float64(shared) / (float64(len(lastSeen)) + extra); score > best {
			best, number, nearest = score, current, strings.TrimSuffix(line, "\n")
		}
	}
	return number, nearest
}

func quote(text string) string {
	if len(text) > maxQuoted {
		return value.Quote(strings.ToValidUTF8(text[:maxQuoted], "")) + "…"
	}
	return value.Quote(text)
}

func emptySearch() error { return diag.New(diag.BadArg, "the text to find is empty") }
