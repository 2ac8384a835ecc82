// Package shparse reads Bash source into the syntax tree of mvdan.cc/sh.
//
// That parser and Bash disagree at the edges, so a scanner goes first. In one
// pass it splits the text where Bash does, expands aliases, and notes edits:
// some rewrite the text, and others only hide a byte from the parser, to be put
// back in the tree. Offsets lead back through the edits to the source.
//
// The tree differs from the parser's own in these ways:
//   - Arithmetic that makes no tree, or a subscript that makes none, is one
//     double-quoted word. Empty arithmetic is 0, except in the header of a loop.
//   - let is an ordinary command, and `…` is $(…).
//   - Names are not checked. That of a function, of a loop's variable, or of an
//     assignment before a command (a[i]=x cmd) is the text as it was written.
//   - In [[ … ]], the operators !, && and || have their precedence.
//   - See also [BadSubstitution], [ToggleFirst] and [Script.Appends].
//
// Extended patterns are read whether or not extglob is set.
//
// With Options.Zsh it reads Zsh into the same tree, as zshtree.go describes.
package shparse

import (
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/internal/diag"
)

// BadSubstitution names the variable that stands in for a ${…}, or the like,
// which Bash refuses only when it is expanded.
const BadSubstitution = "__ish_bad_substitution__"

// Options is the state of the shell when it starts to read.
type Options struct {
	Aliases                            map[string]string
	ExpandAliases, Posix, KeepComments bool

	// Zsh reads the text as Zsh, where aliases expand unless NoAliases is set.
	Zsh, NoAliases, RCQuotes     bool
	AtOnce                       bool // as eval and -c read: no command changes how the rest is read
	GlobalAliases, SuffixAliases map[string]string
}

// A Script is what was read.
type Script struct {
	Stmts []*syntax.Stmt
	Last  []syntax.Comment
	Word  *syntax.Word        // from Word, Document and Fragment; never nil there
	Elems []*syntax.ArrayElem // from Elements
	Text  string              // the mended text, which the nodes' offsets index
	Err   *diag.Error         // Stmts has the complete lines before it, which Bash would run

	source *diag.Source
	maps   []offsetMap // from Text to the source, step by step
	zsh    *zshNodes   // nil for Bash
}

// Offset gives the place of pos in the original source. Text that was spliced
// in maps to where it was put.
func (s *Script) Offset(pos syntax.Pos) int { return s.locate(int(pos.Offset()), s.maps) }

func (s *Script) locate(offset int, maps []offsetMap) int {
	for _, m := range maps {
		offset = m.origin(offset)
	}
	return max(0, min(offset, len(s.source.Text)))
}

// Appends says whether an element of an array is written [key]+=value.
func (s *Script) Appends(elem *syntax.ArrayElem) bool {
	return elem.Index != nil && elem.Value != nil && strings.HasSuffix(s.Text[:elem.Value.Pos().Offset()], "]+=")
}

// Parse reads a script.
func Parse(source *diag.Source, o Options) *Script {
	if r := checkEncoding(source.Text); r != nil {
		s := &Script{source: source}
		s.fail(r, nil)
		return s
	}
	text := strings.TrimPrefix(source.Text, byteOrderMark)
	return read(&Script{source: source, maps: startingAt(len(source.Text) - len(text))}, text, o, asScript)
}

// Word reads the text as one word, in which blanks and operators are plain
// characters but quotes and expansions work.
func Word(source *diag.Source) *Script {
	return (&Script{source: source, Text: source.Text}).Fragment(0, len(source.Text), false)
}

// Document reads the text as the body of an unquoted here-document.
func Document(source *diag.Source) *Script {
	return (&Script{source: source, Text: source.Text}).Fragment(0, len(source.Text), true)
}

// Fragment reads s.Text[start:end] as Document does if quoted, else as Word does.
func (s *Script) Fragment(start, end int, quoted bool) *Script {
	as := asWord
	if quoted {
		as = asDocument
	}
	f := read(&Script{source: s.source, maps: append(startingAt(start), s.maps...), zsh: s.zsh}, s.Text[start:end], Options{}, as)
	if f.Word == nil || f.Err != nil {
		f.Word = &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{}}}
	}
	return f
}

// Elements reads what stands between the parentheses of name=( … ).
func Elements(source *diag.Source) *Script {
	const before = "a=("
	return read(&Script{source: source, maps: startingAt(-len(before))}, before+source.Text+"\n)", Options{}, asElements)
}

func startingAt(offset int) []offsetMap { return []offsetMap{{{0, offset, unbounded}}} }

// A form is a way to read text.
type form uint8

const (
	asScript form = iota
	asWord
	asDocument
	asElements
)

// read fills in a copy of blank. Only after an error does it parse again, to
// find out whether Bash would have left that error until later.
func read(blank *Script, text string, o Options, as form) *Script {
	if o.Zsh || blank.zsh != nil {
		return readZsh(blank, text, o, as)
	}
	for careful := false; ; careful = true {
		s, scan := *blank, newScanner(text, newShellState(o))
		scan.careful = careful
		scan.scan(as)
		if r := scan.checkLineEnds(text); r != nil && as == asScript {
			s.fail(r, s.maps)
			return &s
		}
		if s.build(scan, as, o.KeepComments); s.Err == nil || careful || !scan.deferrable {
			return &s
		}
	}
}

func (s *scanner) scan(as form) {
	switch as {
	case asScript:
		(&commandReader{scanner: s}).read()
	case asWord:
		s.looseWord()
	case asDocument:
		s.documentText()
	case asElements:
		s.accept("a=")
		if s.array("=#"); !s.done() {
			s.refuse(s.here()-1, "unexpected `)` in an array", "quote it if it is part of an element")
		}
	}
}

// draft gives the mended text: after a refusal, that of the complete lines before it.
func (s *scanner) draft() (draft, offsetMap) {
	end, edits := s.here(), s.edits
	if s.refusal != nil {
		end = s.lineStart(s.refusal.at)
		edits = slices.DeleteFunc(edits, func(e edit) bool { return e.start >= end })
	}
	d, shifts := apply(s.out, 0, end, edits)
	d.seen = hideRawBytes(d.seen)
	return d, shifts
}

// lineStart gives the end of the last complete line before an offset.
func (s *scanner) lineStart(offset int) int {
	i, _ := slices.BinarySearch(s.lineEnds, offset+1)
	if i == 0 {
		return 0
	}
	return s.lineEnds[i-1]
}

// parsers are reused, as making one costs more than parsing a line.
var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// build parses what was scanned.
func (s *Script) build(scan *scanner, as form, keepComments bool) {
	d, shifts := scan.draft()
	s.Text, s.maps = d.text, append([]offsetMap{shifts, scan.splices}, s.maps...)
	parse := parseCommands
	switch as {
	case asWord:
		parse = parseWord
	case asDocument:
		parse = parseDocument
	default:
	}
	parser := parsers.Get().(*syntax.Parser)
	syntax.KeepComments(keepComments)(parser)
	root, err := parse(parser, d.seen)
	parsers.Put(parser)
	file, _ := root.(*syntax.File)
	if err != nil {
		r := explain(err)
		if s.fail(r, s.maps); file == nil {
			return
		}
		end := scan.lineStart(shifts.origin(r.at))
		file.Last = nil
		file.Stmts = slices.DeleteFunc(file.Stmts, func(stmt *syntax.Stmt) bool {
			return shifts.origin(int(stmt.Pos().Offset())) >= end
		})
	} else if scan.refusal != nil {
		s.fail(scan.refusal, s.maps[1:])
	}
	if root == nil {
		return
	}
	d.repair(root)
	switch {
	case as == asScript:
		s.Stmts, s.Last = file.Stmts, file.Last
	case as != asElements:
		s.Word, _ = root.(*syntax.Word)
	case s.Err == nil:
		for node := range syntax.Preorder(root) {
			if array, ok := node.(*syntax.ArrayExpr); ok {
				s.Elems = array.Elems
				break
			}
		}
	}
}

func (s *Script) fail(r *refusal, maps []offsetMap) {
	at := s.locate(r.at, maps)
	s.Err = diag.New(diag.Parse, "%s", r.message).At(s.source, diag.Range{Start: at, End: min(at+1, len(s.source.Text))})
	s.Err.Hint, s.Err.Incomplete = r.hint, r.incomplete
}

func parses(d draft, parse func(*syntax.Parser, string) (syntax.Node, error)) bool {
	_, err := parse(syntax.NewParser(), d.seen)
	return err == nil
}

func parseCommands(p *syntax.Parser, text string) (syntax.Node, error) {
	return p.Parse(strings.NewReader(text), "")
}

func parseDocument(p *syntax.Parser, text string) (syntax.Node, error) {
	word, err := p.Document(strings.NewReader(text))
	if word == nil {
		return nil, err
	}
	return word, err
}

func parseWord(p *syntax.Parser, text string) (syntax.Node, error) {
	for word, err := range p.WordsSeq(strings.NewReader(text)) {
		if err != nil {
			return nil, err
		}
		return word, nil
	}
	return nil, nil
}
