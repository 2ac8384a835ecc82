// Package reparse keeps a syntax tree for text that is being typed.
//
// [grammar.Parse] is the only parser of ish, but it reads a whole file and stops at
// the first mistake. So a [Document] splits its text into runs of top-level
// statements, and parses only those that it has not just seen. A run with a mistake
// is mended if that is cheap, and otherwise left out.
//
// The split may be a guess, because the parser checks it: runs that each parse
// alone parse to the same statements together.
package reparse

import (
	"strings"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
)

// maxErrors bounds the runs that are reported and mended, and so the work on text that is not ish.
const maxErrors = 50

// A Document parses the successive versions of one text.
// The zero value is ready to use. It is not safe for concurrent use.
type Document struct {
	trees map[runKey]*tree // of the last version
}

// A runKey is all that a run's tree depends on.
type runKey struct {
	text  string
	first bool // only the start of a file may have a dialect or a byte order mark
}

// A run is whole lines that hold top-level statements.
type run struct {
	ast.Range
	*tree
}

// A tree is what a run parses to.
type tree struct {
	text   string
	file   *ast.File // nil if the run is broken and not mended
	offset int       // where the run starts, as file's ranges have it
	broken bool
	mended bool // or past mending
}

// Parse returns a tree for source, never nil, and its syntax errors in source order.
//
// If the text parses, the tree equals [grammar.Parse]'s. If not, the first error does,
// and each later broken statement adds one. In a mended statement, a missing name or
// operand is an [ast.Ident] with an empty Name and an empty range where it would be
// typed, and a node that lacks its closing bracket or quote runs to the end of its line.
//
// Trees share nodes with earlier ones, which stay valid. Callers must not change them.
func (d *Document) Parse(source *ast.Source) (*ast.File, []*diag.Error) {
	previous := d.trees
	d.trees = make(map[runKey]*tree, len(previous))
	runs := d.split(source.Text, previous)

	var errs []*diag.Error
	for i, r := range runs {
		if !r.broken {
			continue
		}
		if errs == nil {
			err := firstError(source, runs[i:])
			if err == nil { // the split was wrong
				runs = append(runs[:i], d.run(source.Text, ast.Range{Start: r.Start, End: len(source.Text)}, previous))
				break
			}
			errs = append(errs, err)
		} else if err := excerptError(source, r.Start, r.text); err.Range.Start > errs[len(errs)-1].Range.Start {
			errs = append(errs, err)
		}
		if !r.mended {
			r.file, r.offset, r.mended = mend(r.text, r.Start == 0), 0, true
		}
		if len(errs) == maxErrors {
			break
		}
	}
	return assemble(source, runs), errs
}

func (d *Document) split(text string, previous map[runKey]*tree) []run {
	runs := make([]run, 0, len(previous)+1)
	unbalanced := 0
	for start := 0; start < len(text); {
		end, balanced := 0, false
		if unbalanced < maxErrors { // each failure may read to the end of the text
			end, balanced = endByBrackets(text, start)
		}
		if !balanced {
			unbalanced++
			end = endByIndent(text, start)
		}
		runs = append(runs, d.run(text, ast.Range{Start: start, End: end}, previous))
		start = end
	}
	return runs
}

// run finds or makes the tree of a part of text, and keeps it for the next version.
func (d *Document) run(text string, at ast.Range, previous map[runKey]*tree) run {
	key := runKey{text: text[at.Start:at.End], first: at.Start == 0}
	t := d.trees[key]
	if t != nil {
		return run{at, t}
	}
	if t = previous[key]; t == nil {
		t = &tree{text: strings.Clone(key.text)} // a substring would keep this whole version alive
		lead := leadIn(key.first)
		file, err := grammar.Parse(&ast.Source{Text: lead + t.text})
		t.file, t.offset, t.broken = file, len(lead), err != nil
	}
	key.text = t.text
	d.trees[key] = t
	return run{at, t}
}

// leadIn stands for the statements before a run.
func leadIn(first bool) string {
	if first {
		return ""
	}
	return ";\n"
}

func assemble(source *ast.Source, runs []run) *ast.File {
	whole := ast.Range{End: len(source.Text)}
	file := &ast.File{Range: whole, Source: source, Body: &ast.Block{Range: whole}}
	for _, r := range runs {
		if r.file == nil {
			continue
		}
		if shift := r.Start - r.offset; shift != 0 {
			r.file, r.offset = mover(func(offset int) int { return offset + shift }).file(r.file), r.Start
		}
		if r.Start == 0 {
			file.Dialect = r.file.Dialect
		}
		file.Body.Stmts = append(file.Body.Stmts, r.file.Body.Stmts...)
		file.Comments = append(file.Comments, r.file.Comments...)
	}
	return file
}
