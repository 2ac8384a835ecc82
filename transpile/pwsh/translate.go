// Package pwsh translates PowerShell into the syntax tree of ish.
//
// A survey first follows the script's scopes, and decides which variables can be ish's own. The script is then
// lowered in one pass, and last each of those variables is declared where its uses allow. The tree is in the
// dialect "pwsh", which gives ish's operators, members and conditions PowerShell's meaning.
//
// To translate a script, use the ish command or the root package.
package pwsh

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// Options say how a script will run, and what the tree is for.
type Options struct {
	Catalog builtin.Catalog
	// ForReading keeps comments and blank lines, and gives notes.
	ForReading bool
	// Open says that other source shares the script's scopes, as in a session or a file that another loads.
	Open bool
	// Data says that the source may only be a hashtable of constants, as in a .psd1 file.
	Data bool
}

// A Result is a translated script.
type Result struct {
	File  *ast.File // its ranges are in the PowerShell source
	Notes []diag.Note
	// Warnings are for what is not supported, on paths that the script may never take.
	Warnings []*diag.Error
	// Err is a syntax error, or the first thing that the script needs and that is not supported. File is then nil.
	Err *diag.Error
}

// Translate translates a whole script.
func Translate(source *diag.Source, options Options) Result {
	script, err := psparse.Parse(source)
	if err == nil && options.Data {
		err = checkData(script.Body)
	}
	if err != nil {
		return Result{Err: diag.From(err)}
	}
	t := &translator{
		facts: survey(script, options), Options: options, source: source,
		occurrences: map[*ast.Ident]*variable{}, roots: map[*ast.Block]bool{}, sureCalls: map[string][]string{},
		hoisted: map[psparse.Node]func() ast.Expr{},
	}
	if options.ForReading {
		t.comments = script.Comments
	}
	whole := ast.Range{End: len(source.Text)}
	t.at = whole
	body := t.gather(func() { t.script(script) })
	t.declareVariables(body)

	var result Result
	if result.Warnings, result.Err = t.verdict(); result.Err != nil {
		return result
	}
	result.File = &ast.File{Range: whole, Source: source, Dialect: &ast.Dialect{Name: "pwsh"}, Body: body}
	if options.ForReading {
		result.Notes = t.notes()
	}
	return result
}

type translator struct {
	*facts
	Options
	context
	source     *diag.Source
	namespaces []string

	comments []psparse.Comment // those not placed yet
	lastEnd  int               // where the previous statement ended

	exits       []exit
	occurrences map[*ast.Ident]*variable
	roots       map[*ast.Block]bool              // the bodies of scopes
	assignments int                              // to lifted variables, so far
	hoisted     map[psparse.Node]func() ast.Expr // what stands for a node that has been lowered already

	gaps      []gap
	sureCalls map[string][]string // by the caller's name, which is "" for the top level
}

// A context is where the translator is.
type context struct {
	at    ast.Range
	out   *ast.Block
	loops []*loop // those that a jump can leave, innermost last
	bindings

	function string // the one whose body this is in
	returns  returning
	inTry    bool
	guarded  bool // the script, or the function, may well not get here
}

// bindings are the automatic variables that have ish names here. Any may be nil.
type bindings struct {
	item, this                *binding
	handled                   *binding // the error of the innermost catch or trap
	isTypedCatch              bool
	forEachItems, switchItems *binding
}

// A binding is the ish name of an automatic variable.
type binding struct {
	name string
	uses []*ast.Ident
}

func (t *translator) use(b *binding) *ast.Ident {
	b.uses = append(b.uses, t.ident(b.name))
	return b.uses[len(b.uses)-1]
}

func (t *translator) script(script *psparse.Script) {
	t.heading()
	for _, using := range script.Using {
		t.using(using)
	}
	for _, requires := range script.Requires {
		t.requires(requires)
	}
	body := script.Body
	if body.HasParams && len(body.Params) > 0 {
		t.remarksBefore(t.lineStart(body.Params[0].Start))
	}
	if body.HasParams || body.HasNamedBlocks {
		t.scriptParameters(body)
	}
	if !body.HasNamedBlocks {
		t.statements(body.End)
	}
	t.remarksBefore(len(t.source.Text))
	t.escape(0, func(e exit) bool { return e.keyword != "return" })
}

// scriptParameters binds the arguments, and names those that are lifted.
func (t *translator) scriptParameters(body *psparse.ScriptBlock) {
	fields := t.attributes(body.Attributes)
	params := t.parameters(body.Params)
	if body.HasNamedBlocks {
		fields = append(fields, t.namedBlocks(body)...)
	}
	t.do(t.call("param", params, t.optionalRecord(fields)))
	for _, p := range body.Params {
		if v := t.top.variables[fold(p.Name)]; v != nil && v.isLifted && v.isRead {
			t.assignLifted(v, ast.NoOp, t.call("var", t.str(p.Name)))
		}
	}
	if n := len(body.Params); n > 0 {
		t.lastEnd = body.Params[n-1].End
	}
}

func (t *translator) notes() (notes []diag.Note) {
	add := func(offset int, text string) {
		line, _ := t.source.Position(offset)
		notes = append(notes, diag.Note{Line: line, Text: text})
	}
	if t.opaque.text != "" {
		add(t.opaque.offset, "variables that other code could see stay dynamic, as the script "+t.opaque.text)
	}
	for _, n := range t.ordered {
		for _, v := range n.variables {
			if why := t.whyDynamic(v); !v.isLifted && why.text != seenByOthers && !isAutomatic(fold(n.written)) {
				add(why.offset, "$"+n.written+" stays dynamic, as it "+why.text)
			}
		}
	}
	slices.SortStableFunc(notes, func(a, b diag.Note) int { return a.Line - b.Line })
	return slices.Compact(notes)
}
