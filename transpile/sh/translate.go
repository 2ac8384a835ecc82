// Package sh translates Bash and Zsh into the syntax tree of ish.
//
// A survey first finds what holds for the whole script. The script is then lowered with every variable
// left to the shell. If that tree shows that some could be ish's own, it is lowered again with those lifted.
//
// To translate a script, use the ish command or the root package.
package sh

import (
	"cmp"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/transpile/internal/shparse"
)

// Options say how a script is to be read, and what the tree is for.
type Options struct {
	// Zsh says that the script is Zsh, and not Bash.
	Zsh bool
	// Set has the options that the shell starts with, by name.
	Set []string
	// ForReading keeps comments and blank lines. Otherwise the tree keeps each function's source instead.
	ForReading bool
	// Open says that other source will run in the same shell, so that every variable must stay the shell's.
	Open bool
}

// A Result is a translated script.
type Result struct {
	File  *ast.File // its ranges are in the Bash source
	Notes []diag.Note
	// Err is the first thing that could not be translated. Like Bash, File runs up to there and then fails.
	Err *diag.Error
}

// Translate translates a whole script.
func Translate(source *diag.Source, options Options) Result {
	options.Set = slices.Concat(options.Set, shebangOptions(source.Text, options.Zsh))
	posix := slices.Contains(options.Set, "posix")
	script := shparse.Parse(source, shparse.Options{
		Zsh: options.Zsh, KeepComments: options.ForReading, Posix: posix, ExpandAliases: posix || slices.Contains(options.Set, "expand_aliases"),
		AtOnce: slices.Contains(options.Set, "command"),
	})
	u := newUnit(source, script, options, false)
	if !u.facts.opaque {
		u.planVariables()
	}
	t := u.translator()
	body := t.script()
	t.declareVariables(body)
	slices.SortStableFunc(u.notes, func(a, b diag.Note) int { return a.Line - b.Line })
	return Result{File: u.file(body), Notes: slices.Compact(u.notes), Err: cmp.Or(t.err, script.Err)}
}

// Fragment translates source that a running script has come up with. The file's last statement gives what the form says.
func Fragment(code builtin.ShellCode) (*ast.File, error) {
	source := &diag.Source{Name: code.Name, Text: code.Text}
	var script *shparse.Script
	switch {
	case code.Form == builtin.Word && code.Zsh:
		script = shparse.ZshWord(source)
	case code.Form == builtin.Word:
		script = shparse.Word(source)
	case code.Form == builtin.Document && code.Zsh:
		script = shparse.ZshDocument(source)
	case code.Form == builtin.Document:
		script = shparse.Document(source)
	case code.Form == builtin.Elements:
		script = shparse.Elements(source)
	default:
		script = shparse.Parse(source, shparse.Options{
			Aliases: code.Aliases, ExpandAliases: code.ExpandAliases, Posix: code.Posix,
			AtOnce: code.AtOnce, Zsh: code.Zsh, NoAliases: code.Zsh && !code.ExpandAliases, RCQuotes: code.RCQuotes, GlobalAliases: code.GlobalAliases, SuffixAliases: code.SuffixAliases,
		})
	}
	if code.Form == builtin.FunctionFile {
		script.Stmts = functionIn(code.Name, script.Stmts)
	}
	u := newUnit(source, script, Options{Open: true, Zsh: code.Zsh}, true)
	t := u.translator()
	if code.Form == builtin.Commands {
		if body := t.script(); t.braceWords <= mostBraceWords {
			return u.file(body), nil
		}
		return nil, t.err
	}
	var body ast.Expr
	switch t.at = (ast.Range{End: len(source.Text)}); {
	case script.Err != nil:
		return nil, script.Err
	case code.Form == builtin.FunctionBody && len(script.Stmts) != 1:
		return nil, diag.New(diag.Parse, "a function's body must be one command")
	case code.Form == builtin.FunctionBody, code.Form == builtin.FunctionFile:
		t.function = &function{}
		body = t.block(script.Stmts, len(script.Text), true)
	case code.Form == builtin.Word:
		body = t.text(t.pieces(script.Word.Parts, unquoted))
	case code.Form == builtin.Document:
		body = t.text(t.pieces(script.Word.Parts, inDocument))
	default:
		body = t.elements(script.Elems, "")
	}
	if t.err != nil {
		return nil, t.err
	}
	return u.file(&ast.Block{Stmts: []ast.Stmt{&ast.FuncDecl{Name: t.ident("fragment"), Func: &ast.Func{Range: t.at, Body: body}}}}), nil
}

// Describe lays out the source of a function's body as declare -f does, or Zsh's functions.
func Describe(body string, zsh bool) string {
	if zsh {
		return shparse.DescribeZsh(body)
	}
	return shparse.Describe(body)
}

// A unit is what the passes over one source share.
type unit struct {
	source   *diag.Source
	whole    *shparse.Script
	options  Options
	fragment bool // it is the text of eval, source or a trap
	facts    *facts
	notes    []diag.Note

	planning  bool
	variables map[variableKey]*variable
	ordered   []*variable
	arrays    map[string]bool // in Zsh, the names that may be those of arrays

	parts       map[string]bool // pieces of names in arithmetic, which an expansion beside them completes
	longestPart int

	guesses
}

func newUnit(source *diag.Source, script *shparse.Script, options Options, fragment bool) *unit {
	u := &unit{source: source, whole: script, options: options, fragment: fragment, variables: map[variableKey]*variable{}, parts: map[string]bool{}}
	u.guesses = guesses{integers: map[*variable]bool{}, doubted: map[variableKey]bool{}}
	u.facts = survey(u)
	return u
}

// planVariables decides who has each variable. It starts again for as long as it has guessed wrongly what one holds.
func (u *unit) planVariables() {
	for notes := len(u.notes); ; u.variables, u.ordered, u.notes = map[variableKey]*variable{}, nil, u.notes[:notes] {
		u.planning = true
		t := u.translator()
		u.plan(t, t.script())
		if u.planning = false; !u.reviseGuesses() {
			return
		}
	}
}

func (u *unit) file(body *ast.Block) *ast.File {
	body.Range = ast.Range{End: len(u.source.Text)}
	return &ast.File{Range: body.Range, Source: u.source, Dialect: &ast.Dialect{Name: u.dialect()}, Body: body}
}

// dialect names the dialect, and so its module.
func (u *unit) dialect() string {
	if u.options.Zsh {
		return "zsh"
	}
	return "bash"
}

func (u *unit) lineAt(offset int) int {
	line, _ := u.source.Position(offset)
	return line
}

func (u *unit) note(offset int, text string) {
	if u.options.ForReading && !u.planning {
		u.notes = append(u.notes, diag.Note{Line: u.lineAt(offset), Text: text})
	}
}

// A translator is one pass that lowers a unit.
type translator struct {
	*unit
	*shparse.Script // the whole, or the fragment of a word that is being read
	context
	comments    []syntax.Comment // those not placed yet
	occurrences map[ast.Node]occurrence
	bodies      map[*ast.Func]*function
	temporaries map[string]int
	abandoning  map[string]bool // the functions so far in which an error may abandon the top-level command
	inTrial     bool
	err         *diag.Error

	lastSubstitution shparse.ZshModifier
	filledItems      map[string]bool // the names for items of loops that are never empty
}

// A context is where the translator is.
type context struct {
	at         ast.Range // of the command in progress
	out        *[]ast.Stmt
	function   *function // nil outside any
	loops      []*loop   // those that a break can leave, innermost last
	loopBeyond bool      // there are others, outside the subshell
	binding    []*variable
	nested     bool             // the statement is not directly at the top level
	wrapped    bool             // it is in a lambda that return must leave too
	captured   bool             // the subshell is a $( … ), which a break ends
	survivable bool             // under set -e, a failure here may yet leave the script running
	decisive   *syntax.CmdSubst // the substitution that gives its status to the assignment in progress
	copies     int              // how many times braces repeat the word that it is in, less one
	braceWords float64          // that braces have given so far
	lastEnd    int              // where the previous statement ended
}

func (u *unit) translator() *translator {
	t := &translator{
		unit: u, Script: u.whole,
		occurrences: map[ast.Node]occurrence{}, bodies: map[*ast.Func]*function{}, temporaries: map[string]int{},
		abandoning: map[string]bool{}, filledItems: map[string]bool{},
	}
	if !u.planning {
		t.comments = u.facts.comments
	}
	return t
}

func (t *translator) script() *ast.Block {
	body := &ast.Block{}
	t.out = &body.Stmts
	t.heading()
	if len(t.Stmts) == 0 && t.fragment {
		t.ok()
	}
	t.statements(t.Stmts, len(t.Text)+1, t.Err == nil)
	if e := t.Err; e != nil {
		t.at = e.Range
		t.do(t.throw(e))
	}
	return body
}

// refuse gives code that fails when it is reached, for what has no translation.
func (t *translator) refuse(node syntax.Node, reason string) ast.Expr {
	e := diag.New(diag.Unimplemented, "%s", reason).At(t.source, t.span(node))
	t.err = cmp.Or(t.err, e)
	return t.throw(e)
}

func (t *translator) throw(e *diag.Error) ast.Expr {
	fields := []field{{"code", t.str(string(e.Code))}, {"message", t.str(e.Message)}}
	if e.Hint != "" {
		fields = append(fields, field{"hint", t.str(e.Hint)})
	}
	return &ast.Throw{Range: e.Range, X: t.record(fields...)}
}

func (t *translator) span(node syntax.Node) ast.Range {
	start := min(t.Offset(node.Pos()), len(t.source.Text))
	return ast.Range{Start: start, End: min(max(start, t.Offset(node.End())), len(t.source.Text))}
}

// written gives a node's source.
func (t *translator) written(node syntax.Node) string { return t.between(node.Pos(), node.End()) }

func (t *translator) between(from, to syntax.Pos) string {
	end := min(int(to.Offset()), len(t.Text))
	return t.Text[min(int(from.Offset()), end):end]
}
