// Package textdiff compares texts line by line.
package textdiff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// A Diff is the differences between the lines of two texts.
//
// It uses go-udiff's search but not its printer, which takes quadratic time.
type Diff struct {
	Old, New []string   // the lines, with their ends
	Blocks   []lcs.Diff // each puts New[ReplStart:ReplEnd] in the place of Old[Start:End]
}

// Compare finds the differences. It calls step between searches, and stops if that fails.
func Compare(before, after string, step func() error) (*Diff, error) {
	d := &Diff{Old: slices.Collect(strings.Lines(before)), New: slices.Collect(strings.Lines(after))}
	pending := []lcs.Diff{{End: len(d.Old), ReplEnd: len(d.New)}}
	// A search gives up after some dozens of differences and calls the rest one
	// block, so each block is searched again until it has no common line left.
	for len(pending) > 0 {
		if err := step(); err != nil {
			return nil, err
		}
		block := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		parts := d.split(block)
		if len(parts) == 1 && parts[0] == block {
			parts = d.splitByShared(block)
		}
		if len(parts) == 1 && parts[0] == block {
			d.Blocks = append(d.Blocks, block)
			continue
		}
		slices.Reverse(parts)
		pending = append(pending, parts...)
	}
	return d, nil
}

func (d *Diff) split(b lcs.Diff) []lcs.Diff {
	parts := lcs.DiffLines(d.Old[b.Start:b.End], d.New[b.ReplStart:b.ReplEnd])
	for i, p := range parts {
		parts[i] = lcs.Diff{
			Start: b.Start + p.Start, End: b.Start + p.End,
			ReplStart: b.ReplStart + p.ReplStart, ReplEnd: b.ReplStart + p.ReplEnd,
		}
	}
	return parts
}

// splitByShared finds common lines that lie too deep in a block for a search to
// reach. Its anchors are the lines that occur once on each side, in the same order.
func (d *Diff) splitByShared(b lcs.Diff) []lcs.Diff {
	inOld, inNew := uniqueLines(d.Old, b.Start, b.End), uniqueLines(d.New, b.ReplStart, b.ReplEnd)
	type anchor struct {
		old, new int
		previous *anchor
	}
	var tails []*anchor // tails[n] ends the best rising run of n+1 anchors
	for i := b.Start; i < b.End; i++ {
		j, shared := inNew[d.Old[i]]
		if !shared || j < 0 || inOld[d.Old[i]] < 0 {
			continue
		}
		a := &anchor{old: i, new: j}
		n, _ := slices.BinarySearchFunc(tails, j, func(tail *anchor, j int) int { return tail.new - j })
		if n > 0 {
			a.previous = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, nil)
		}
		tails[n] = a
	}
	if tails == nil {
		return []lcs.Diff{b}
	}
	var parts []lcs.Diff
	for a := tails[len(tails)-1]; a != nil; a = a.previous {
		parts = append(parts, lcs.Diff{Start: a.old + 1, End: b.End, ReplStart: a.new + 1, ReplEnd: b.ReplEnd})
		b.End, b.ReplEnd = a.old, a.new
	}
	parts = append(parts, b)
	slices.Reverse(parts)
	return parts
}

// uniqueLines maps each line in a range to its index, or to -1 if it repeats.
func uniqueLines(lines []string, start, end int) map[string]int {
	indexes := make(map[string]int, end-start)
	for i := start; i < end; i++ {
		if _, repeats := indexes[lines[i]]; repeats {
			indexes[lines[i]] = -1
		} else {
			indexes[lines[i]] = i
		}
	}
	return indexes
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

func (d *Diff) writeHunk(out *strings.Builder, blocks []lcs.Diff, context int) {
	first, last := blocks[0], blocks[len(blocks)-1]
	before, after := min(context, first.Start), min(context, len(d.Old)-last.End)
	fmt.Fprintf(out, "@@ -%s +%s @@\n",
		lineRange(first.Start-before, last.End+after), lineRange(first.ReplStart-before, last.ReplEnd+after))
	done := first.Start - before
	for _, b := range blocks {
		writeLines(out, ' ', d.Old[done:b.Start])
		writeLines(out, '-', d.Old[b.Start:b.End])
		writeLines(out, '+', d.New[b.ReplStart:b.ReplEnd])
		done = b.End
	}
	writeLines(out, ' ', d.Old[done:done+after])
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

func writeLines(out *strings.Builder, sign byte, lines []string) {
	for _, line := range lines {
		out.WriteByte(sign)
		out.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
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
