// Package ishfmt prints a syntax tree as ish source, in the one style.
package ishfmt

import (
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
)

// Format returns the text of a file.
//
// If the file has a Source, its comments, blank lines and the spelling of its literals are kept. If it has none,
// as when a program built the tree, ranges are ignored and comments come from [ast.Remark] statements.
func Format(file *ast.File) string {
	p := &printer{}
	stmts := file.Body.Stmts
	if file.Source != nil {
		p.source, p.comments, p.parsed = file.Source.Text, file.Comments, true
	}
	if file.Dialect != nil {
		at := 0
		if len(stmts) > 0 && isShebang(stmts[0]) {
			at = 1
		}
		stmts = append(append(stmts[:at:at], dialectLine{Dialect: file.Dialect}), stmts[at:]...)
	}
	_, lines := p.statements(stmts, ast.Range{End: len(p.source)}, false)
	if len(lines) == 0 {
		return ""
	}
	return render(concat(join(hardLine, lines), hardLine))
}

// A printer turns nodes into docs. It must meet them in source order, as it hands out comments on the way.
type printer struct {
	parsed   bool // the tree came from source
	source   string
	comments []ast.Comment // those not printed yet
	frozen   bool          // the statement being printed holds a `# fmt: off`
}

// dialectLine lets a file's dialect be laid out as its first statement.
type dialectLine struct {
	ast.Stmt
	Dialect *ast.Dialect
}

func (d dialectLine) Span() ast.Range { return d.Dialect.Range }

func isShebang(stmt ast.Stmt) bool {
	remark, ok := stmt.(*ast.Remark)
	return ok && strings.HasPrefix(remark.Text, "#!")
}

func each[N any](nodes []N, show func(N) *doc) []*doc {
	docs := make([]*doc, len(nodes))
	for i, node := range nodes {
		docs[i] = show(node)
	}
	return docs
}
