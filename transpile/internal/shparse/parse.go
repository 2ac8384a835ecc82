// Package shparse reads Bash source into the syntax tree of mvdan.cc/sh.
package shparse

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/internal/diag"
)

// BadSubstitution names the variable that stands in for a ${…} which Bash
// refuses only when it is expanded.
const BadSubstitution = "__ish_bad_substitution__"

// Options is the state of the shell when it starts to read.
type Options struct {
	Aliases                            map[string]string
	ExpandAliases, Posix, KeepComments bool
}

// A Script is what was read.
type Script struct {
	Stmts []*syntax.Stmt
	Last  []syntax.Comment
	Word  *syntax.Word        // from Word, Document and Fragment; never nil there
	Elems []*syntax.ArrayElem // from Elements
	Text  string              // the mended text, which the nodes' offsets index
	Err   *diag.Error         // Stmts has the complete lines before it

	source *diag.Source
	shift  int
}

// Offset gives the place of pos in the original source.
func (s *Script) Offset(pos syntax.Pos) int {
	return max(0, min(int(pos.Offset())+s.shift, len(s.source.Text)))
}

func (s *Script) fail(err error) {
	if err == nil {
		return
	}
	var e syntax.ParseError
	if !errors.As(err, &e) {
		e.Text = err.Error()
	}
	at := s.Offset(e.Pos)
	s.Err = diag.New(diag.Parse, "%s", e.Text).At(s.source, diag.Range{Start: at, End: at})
	s.Err.Incomplete = e.Incomplete
}

// Parse reads a script.
func Parse(source *diag.Source, o Options) *Script {
	s := &Script{source: source, Text: source.Text}
	file, err := syntax.NewParser(syntax.KeepComments(o.KeepComments)).Parse(strings.NewReader(s.Text), "")
	if s.fail(err); err == nil {
		s.Stmts, s.Last = file.Stmts, file.Last
	}
	return s
}

// Word reads one word in which blanks and operators are plain characters.
func Word(source *diag.Source) *Script {
	return (&Script{source: source, Text: source.Text}).Fragment(0, len(source.Text), false)
}

// Document reads the body of an unquoted here-document.
func Document(source *diag.Source) *Script {
	return (&Script{source: source, Text: source.Text}).Fragment(0, len(source.Text), true)
}

// Elements reads what stands between the parentheses of name=( … ).
func Elements(source *diag.Source) *Script {
	s := &Script{source: source, Text: "a=(" + source.Text + "\n)", shift: -3}
	file, err := syntax.NewParser().Parse(strings.NewReader(s.Text), "")
	if s.fail(err); err == nil {
		if call, ok := file.Stmts[0].Cmd.(*syntax.CallExpr); ok {
			s.Elems = call.Assigns[0].Array.Elems
		}
	}
	return s
}

// Fragment reads s.Text[start:end] as Document does if quoted, else as Word does.
func (s *Script) Fragment(start, end int, quoted bool) *Script {
	f := &Script{source: s.source, Text: s.Text[start:end], shift: s.shift + start}
	if !quoted {
		f.Text, f.shift = "${a-"+f.Text+"}", f.shift-4
	}
	word, err := syntax.NewParser().Document(strings.NewReader(f.Text))
	if f.fail(err); err == nil && !quoted {
		word = word.Parts[0].(*syntax.ParamExp).Exp.Word
	}
	if f.Word = word; word == nil {
		f.Word = &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{}}}
	}
	return f
}
