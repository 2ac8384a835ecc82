package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

func (d *document) goDeclarations() {
	files := token.NewFileSet()
	file, _ := parser.ParseFile(files, "", d.text, parser.SkipObjectResolution|parser.AllErrors) // what did parse is still of use
	offset := func(at token.Pos) int { return min(max(int(at-file.FileStart), 0), len(d.text)-1) }
	add := func(kind, name string, node ast.Node) {
		last := len(d.text) - 1
		if node.End() > node.Pos() {
			last = offset(node.End() - 1)
		}
		d.add(kind, name, offset(node.Pos()), last, 0)
	}
	for _, declaration := range file.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			name := declaration.Name.Name
			if receiver := declaration.Recv; receiver.NumFields() > 0 {
				of := receiver.List[0].Type
				owner, _, _ := strings.Cut(d.text[offset(of.Pos()):max(offset(of.Pos()), offset(of.End()))], "[")
				name = strings.TrimPrefix(owner, "*") + "." + name
			}
			add("func", name, declaration)
		case *ast.GenDecl:
			for _, spec := range declaration.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add("type", spec.Name.Name, spec)
				case *ast.ValueSpec:
					if d.line(offset(spec.Pos())) < d.line(offset(spec.End())) {
						add(declaration.Tok.String(), spec.Names[0].Name, spec)
					}
				}
			}
		}
	}
}
