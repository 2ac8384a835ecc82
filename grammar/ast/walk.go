package ast

// Inspect calls visit for node and then, if that returns true, inspects its children.
func Inspect(node Node, visit func(Node) bool) {
	if visit(node) {
		Children(node, func(child Node) { Inspect(child, visit) })
	}
}

// Children calls visit for each node directly below node, in source order
// (but a Program's redirections come after its words).
func Children(node Node, visit func(Node)) {
	switch n := node.(type) {
	case *File:
		each(visit, n.Dialect)
		visit(n.Body)
	case *Type:
		each(visit, n.Names...)
	case Stmt:
		stmtChildren(n, visit)
	case Expr:
		exprChildren(n, visit)
	case *ImportName:
		each(visit, n.Name, n.Alias)
	case *Entry:
		each(visit, n.Key, n.Value)
	case *Param:
		visit(n.Name)
		each(visit, n.Type)
		each(visit, n.Default)
	case *Arm:
		visit(n.Pattern)
		each(visit, n.Guard, n.Body)
	case *ArrayPattern:
		each(visit, n.Items...)
	case *RecordPattern:
		each(visit, n.Fields...)
		each(visit, n.Rest)
	case *FieldPattern:
		visit(n.Key)
		visit(n.Value)
	case *RestPattern:
		each(visit, n.Name)
	case *OrPattern:
		each(visit, n.Choices...)
	case *Program:
		each(visit, n.Env...)
		each(visit, n.Words...)
		each(visit, n.Redirects...)
	case *EnvVar:
		visit(n.Value)
	case *Redirect:
		each(visit, n.Target)
	case *Word:
		for _, part := range n.Parts {
			each(visit, part.X)
		}
	}
}

func stmtChildren(stmt Stmt, visit func(Node)) {
	switch n := stmt.(type) {
	case *ExprStmt:
		visit(n.X)
	case *Let:
		visit(n.Pattern)
		each(visit, n.Type)
		visit(n.Value)
	case *FuncDecl:
		visit(n.Name)
		visit(n.Func)
	case *For:
		each(visit, n.Label)
		visit(n.Pattern)
		visit(n.Items)
		visit(n.Body)
	case *While:
		each(visit, n.Label)
		visit(n.Cond)
		visit(n.Body)
	case *Import:
		each(visit, n.Names...)
		each(visit, n.Alias)
	}
}

func exprChildren(expr Expr, visit func(Node)) {
	switch n := expr.(type) {
	case *Template:
		for _, part := range n.Parts {
			each(visit, part.X)
		}
	case *Array:
		each(visit, n.Items...)
	case *Record:
		each(visit, n.Entries...)
	case *Spread:
		visit(n.X)
	case *Func:
		each(visit, n.Params...)
		each(visit, n.Result)
		visit(n.Body)
	case *Unary:
		visit(n.X)
	case *Binary:
		each(visit, n.X, n.Y)
	case *Call:
		visit(n.Fn)
		each(visit, n.Args...)
	case *Field:
		visit(n.X)
		visit(n.Name)
	case *Index:
		each(visit, n.X, n.Key)
	case *Slice:
		each(visit, n.X, n.From, n.To)
	case *Pipe:
		each(visit, n.X, n.Stage)
	case *Assign:
		each(visit, n.Target, n.Value)
	case *Block:
		each(visit, n.Stmts...)
	case *If:
		visit(n.Cond)
		visit(n.Then)
		each(visit, n.Else)
	case *Match:
		visit(n.Subject)
		each(visit, n.Arms...)
	case *Try:
		visit(n.Body)
		each(visit, n.Error)
		each(visit, n.Catch, n.Finally)
	case *Return:
		each(visit, n.X)
	case *Throw:
		visit(n.X)
	case *Branch:
		each(visit, n.Label)
	case *Command:
		each(visit, n.Programs...)
	}
}

// each visits the nodes that are present.
func each[N interface {
	Node
	comparable
}](visit func(Node), nodes ...N) {
	var absent N
	for _, node := range nodes {
		if node != absent {
			visit(node)
		}
	}
}
