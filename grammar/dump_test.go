package grammar_test

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
)

// dump shows a tree as an S-expression. An absent part is `-`.
func dump(node ast.Node) string {
	switch n := node.(type) {
	case nil:
		return "-"
	case *ast.File:
		return strings.Join(children(n.Body), "; ")
	case *ast.ExprStmt:
		return dump(n.X)
	case *ast.Ident:
		return n.Name
	case *ast.Null:
		return "null"
	case *ast.Bool:
		return strconv.FormatBool(n.Value)
	case *ast.Int:
		return strconv.FormatInt(n.Value, 10)
	case *ast.Float:
		return fmt.Sprintf("%vf", n.Value)
	case *ast.String:
		return strconv.Quote(n.Value)
	case *ast.Row:
		return "row"
	case *ast.Block:
		return "{" + strings.Join(children(n), "; ") + "}"
	case *ast.Slice:
		return fmt.Sprintf("(slice %s %s %s)", dump(n.X), dump(n.From), dump(n.To))
	case *ast.Template:
		var parts []string
		for _, part := range n.Parts {
			parts = append(parts, dumpPart(strconv.Quote(part.Text), part.X))
		}
		return "(template " + strings.Join(parts, " ") + ")"
	case *ast.Word:
		return dumpWord(n)
	}
	return "(" + strings.Join(append([]string{head(node)}, children(node)...), " ") + ")"
}

func children(node ast.Node) (dumps []string) {
	ast.Children(node, func(child ast.Node) { dumps = append(dumps, dump(child)) })
	return dumps
}

func dumpPart(text string, x ast.Expr) string {
	if x != nil {
		return "$" + dump(x)
	}
	return text
}

// dumpWord joins parts with +, and puts the quoted ones in ‹›.
func dumpWord(word *ast.Word) string {
	var parts []string
	for _, part := range word.Parts {
		text := dumpPart(part.Text, part.X)
		if part.Quoted {
			text = "‹" + text + "›"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "+")
}

func head(node ast.Node) string {
	flag := func(on bool, text string) string {
		if on {
			return text
		}
		return ""
	}
	switch n := node.(type) {
	case *ast.Unary:
		return n.Op.String()
	case *ast.Binary:
		return n.Op.String()
	case *ast.Assign:
		return n.Op.String() + "="
	case *ast.Pipe:
		return "|"
	case *ast.Field:
		return flag(n.Optional, "?") + "."
	case *ast.Entry:
		return flag(n.Computed, "[]") + ":"
	case *ast.Param:
		return flag(n.Rest, "...") + "param"
	case *ast.Let:
		return flag(n.Pub, "pub-") + "let" + flag(n.Mut, "-mut")
	case *ast.FuncDecl:
		return flag(n.Pub, "pub-") + "def"
	case *ast.Branch:
		return flag(n.Continue, "continue") + flag(!n.Continue, "break")
	case *ast.Try:
		return "try" + flag(n.Catch != nil, "-catch") + flag(n.Finally != nil, "-finally")
	case *ast.Import:
		return "import " + n.Path
	case *ast.EnvVar:
		return n.Name + "="
	case *ast.Redirect:
		op := []string{"<", ">", ">>", "&>", "&>>", ">&"}[n.Op]
		return strconv.Itoa(n.FD) + op + flag(n.Op == ast.Duplicate, strconv.Itoa(n.ToFD))
	}
	return strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", node), "*ast."))
}
