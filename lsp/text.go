package lsp

import (
	"slices"
	"strings"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/grammar/ast"
)

// A text converts between byte offsets and the protocol's positions, whose columns count UTF-16 units.
type text struct {
	content    string
	lineStarts []int

	// The last position given, from which the next goes on: a long line is then counted only once.
	lastOffset int
	last       protocol.Position
}

func newText(content string) *text {
	starts := make([]int, 1, strings.Count(content, "\n")+1)
	for i := range len(content) {
		if c := content[i]; c == '\n' || c == '\r' && !strings.HasPrefix(content[i:], "\r\n") {
			starts = append(starts, i+1)
		}
	}
	return &text{content: content, lineStarts: starts}
}

// line gives the number of the line that holds offset, counted from 0.
func (t *text) line(offset int) int {
	next, _ := slices.BinarySearch(t.lineStarts, offset+1)
	return next - 1
}

// lineRange gives a line without its line end.
func (t *text) lineRange(line int) ast.Range {
	start, end := t.lineStarts[line], len(t.content)
	if line+1 < len(t.lineStarts) {
		end = t.lineStarts[line+1]
	}
	return ast.Range{Start: start, End: start + len(strings.TrimRight(t.content[start:end], "\r\n"))}
}

// startsLine reports whether only blanks come before offset on its line.
func (t *text) startsLine(offset int) bool {
	return strings.TrimLeft(t.content[t.lineStarts[t.line(offset)]:offset], " \t\ufeff") == ""
}

// offset takes a position past the end of its line, or of the text, for that end.
func (t *text) offset(p protocol.Position) int {
	if uint64(p.Line) >= uint64(len(t.lineStarts)) {
		return len(t.content)
	}
	line := t.lineRange(int(p.Line))
	var units protocol.UInteger
	for i, r := range t.slice(line) {
		if units += protocol.UInteger(utf16.RuneLen(r)); units > p.Character {
			return line.Start + i
		}
	}
	return line.End
}

func (t *text) position(offset int) protocol.Position {
	offset = min(max(offset, 0), len(t.content))
	if line := t.line(offset); line != int(t.last.Line) || offset < t.lastOffset {
		t.lastOffset, t.last = t.lineStarts[line], protocol.Position{Line: protocol.UInteger(line)}
	}
	t.last.Character += utf16Length(t.content[t.lastOffset:offset])
	t.lastOffset = offset
	return t.last
}

func (t *text) rangeOf(node ast.Node) protocol.Range {
	span := node.Span()
	return protocol.Range{Start: t.position(span.Start), End: t.position(span.End)}
}

func (t *text) span(r protocol.Range) ast.Range {
	start, end := t.offset(r.Start), t.offset(r.End)
	return ast.Range{Start: min(start, end), End: max(start, end)}
}

func (t *text) slice(node ast.Node) string {
	end := min(node.Span().End, len(t.content))
	return t.content[min(node.Span().Start, end):end]
}

// An edit replaces part of a text.
type edit struct {
	ast.Range
	with string
}

// apply makes edits that are in order and do not overlap.
func (t *text) apply(edits ...edit) *text {
	var result strings.Builder
	result.Grow(len(t.content) + len(edits)*16)
	done := 0
	for _, e := range edits {
		result.WriteString(t.content[done:e.Start])
		result.WriteString(e.with)
		done = e.End
	}
	result.WriteString(t.content[done:])
	return newText(result.String())
}

func (t *text) textEdits(edits ...edit) []protocol.TextEdit {
	converted := make([]protocol.TextEdit, len(edits))
	for i, e := range edits {
		converted[i] = protocol.TextEdit{Range: t.rangeOf(e), NewText: e.with}
	}
	return converted
}

func utf16Length(s string) (units protocol.UInteger) {
	for _, r := range s {
		units += protocol.UInteger(utf16.RuneLen(r))
	}
	return units
}

// touches reports whether a cursor at offset is in node or at either end of it.
func touches(node ast.Node, offset int) bool {
	span := node.Span()
	return span.Start <= offset && offset <= span.End
}

func isNameByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// isWord reports whether s can stand after a dot: it is a name or a keyword.
func isWord(s string) bool {
	return s != "" && s[0] > '9' && wordAt(s, 0).End == len(s)
}

// wordAt gives the run of letters, digits and underscores that offset touches, which may be empty.
func wordAt(s string, offset int) ast.Range {
	word := ast.Range{Start: offset, End: offset}
	for word.Start > 0 && isNameByte(s[word.Start-1]) {
		word.Start--
	}
	for word.End < len(s) && isNameByte(s[word.End]) {
		word.End++
	}
	return word
}
