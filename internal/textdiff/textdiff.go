// Package textdiff compares texts line by line.
package textdiff

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A Diff is the differences between the lines of two texts.
type Diff struct {
	Old, New []string // the lines, with their ends
	Blocks   []Block
}

// A Block puts New[ReplStart:ReplEnd] in the place of Old[Start:End].
type Block struct{ Start, End, ReplStart, ReplEnd int }

// Options say how lines are compared.
type Options struct {
	Key     func(line string) string // lines are the same if their keys are; nil for the line itself
	Horizon int                      // how far into the common start and end a block may slide
	Effort  int                      // the differences after which a search settles for its best so far; 0 is no bound
	Step    func(work int) error     // is called as the search goes, and stops it by failing
}

// Compare finds the differences, in time that grows with the texts. It calls step now and then, and stops if that fails.
func Compare(before, after string, step func() error) (*Diff, error) {
	return CompareWith(before, after, Options{Horizon: 3, Effort: 256, Step: func(int) error { return step() }})
}

// CompareWith finds the differences that GNU diff finds.
func CompareWith(before, after string, o Options) (*Diff, error) {
	d := &Diff{Old: slices.Collect(strings.Lines(before)), New: slices.Collect(strings.Lines(after))}
	var head, tail int
	for head < min(len(d.Old), len(d.New)) && d.Old[head] == d.New[head] {
		head++
	}
	head = max(0, head-o.Horizon)
	for head+tail < min(len(d.Old), len(d.New)) && d.Old[len(d.Old)-1-tail] == d.New[len(d.New)-1-tail] {
		tail++
	}
	tail = max(0, tail-o.Horizon)
	older, newer := classify(d.Old[head:len(d.Old)-tail], d.New[head:len(d.New)-tail], o.Key)
	if err := markChanges(older, newer, o); err != nil {
		return nil, err
	}
	for i, j := 0, 0; i < len(older.classes) || j < len(newer.classes); i, j = i+1, j+1 {
		b := Block{Start: head + i, ReplStart: head + j}
		i, j = older.runEnd(i), newer.runEnd(j)
		if b.End, b.ReplEnd = head+i, head+j; b.End > b.Start || b.ReplEnd > b.ReplStart {
			d.Blocks = append(d.Blocks, b)
		}
	}
	return d, o.Step(len(d.Old) + len(d.New))
}

// Around gives the lines that some blocks cover, with their context.
func (d *Diff) Around(blocks []Block, context int) Block {
	first, last := blocks[0], blocks[len(blocks)-1]
	before, after := min(context, first.Start, first.ReplStart), min(context, len(d.Old)-last.End, len(d.New)-last.ReplEnd)
	return Block{first.Start - before, last.End + after, first.ReplStart - before, last.ReplEnd + after}
}

// Unified writes the differences as patch reads them, with that many lines of context.
func (d *Diff) Unified(oldName, newName string, context int) string {
	if len(d.Blocks) == 0 {
		return ""
	}
	context = min(context, len(d.Old))
	var out strings.Builder
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", oldName, newName)
	for blocks := d.Blocks; len(blocks) > 0; {
		n := 1
		for n < len(blocks) && blocks[n].Start-blocks[n-1].End <= 2*context {
			n++
		}
		d.writeHunk(&out, blocks[:n], context)
		blocks = blocks[n:]
	}
	return out.String()
}

func (d *Diff) writeHunk(out *strings.Builder, blocks []Block, context int) {
	out.WriteString(d.Around(blocks, context).Header() + "\n")
	for sign, line := range d.Hunk(blocks, context) {
		out.WriteByte(sign)
		if out.WriteString(line); !strings.HasSuffix(line, "\n") {
			out.WriteString("\n" + NoNewline)
		}
	}
}

// NoNewline is the note that follows a line which has none.
const NoNewline = "\\ No newline at end of file\n"

// Header gives the line that opens a unified hunk.
func (b Block) Header() string {
	return "@@ -" + lineRange(b.Start, b.End) + " +" + lineRange(b.ReplStart, b.ReplEnd) + " @@"
}

// Hunk gives the lines of a unified hunk, each with its sign.
func (d *Diff) Hunk(blocks []Block, context int) iter.Seq2[byte, string] {
	return func(yield func(byte, string) bool) {
		each := func(sign byte, lines []string) bool {
			return !slices.ContainsFunc(lines, func(line string) bool { return !yield(sign, line) })
		}
		whole := d.Around(blocks, context)
		done := whole.Start
		for _, b := range blocks {
			if !each(' ', d.Old[done:b.Start]) || !each('-', d.Old[b.Start:b.End]) || !each('+', d.New[b.ReplStart:b.ReplEnd]) {
				return
			}
			done = b.End
		}
		each(' ', d.Old[done:whole.End])
	}
}

func lineRange(start, end int) string {
	switch end - start {
	case 0:
		return fmt.Sprintf("%d,0", start)
	case 1:
		return fmt.Sprint(end)
	default:
		return fmt.Sprintf("%d,%d", start+1, end-start)
	}
}

// Patch is [Diff.Unified] as Git writes it, for a file that may be new or gone.
func (d *Diff) Patch(path string, existed, exists bool) string {
	const context = 3
	oldName, newName := "a/"+path, "b/"+path
	if !existed {
		oldName = "/dev/null"
	}
	if !exists {
		newName = "/dev/null"
	}
	return d.Unified(oldName, newName, context)
}

// Verb says in a word what has become of a file.
func Verb(existed, exists bool) string {
	switch {
	case !existed:
		return "added"
	case !exists:
		return "removed"
	}
	return "changed"
}
