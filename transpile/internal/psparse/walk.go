package psparse

// Walk calls visit on n and, unless that gives false, on all that is in n.
func Walk(n Node, visit func(Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	w := walker(visit)
	w.inStatement(n)
	w.inDefinition(n)
	w.inExpression(n)
}

type walker func(Node) bool

func (w walker) walk(nodes ...Node) { each(w, nodes...) }

// each walks those of the nodes that are not nil.
func each[N interface {
	Node
	comparable
}](w walker, nodes ...N) {
	var absent N
	for _, n := range nodes {
		if n != absent {
			Walk(n, w)
		}
	}
}

func (w walker) clauses(clauses []Clause, otherwise *Block) {
	for _, c := range clauses {
		w.walk(c.Cond, c.Body)
	}
	each(w, otherwise)
}

func (w walker) named(args []NamedArg) {
	for _, arg := range args {
		w.walk(arg.Value)
	}
}

func (w walker) inStatement(n Node) {
	switch n := n.(type) {
	case *Block:
		each(w, n.Stmts...)
	case *Pipeline:
		for _, e := range n.Elements {
			w.walk(e.Body)
			each(w, e.Redirects...)
		}
	case *Redirect:
		w.walk(n.Target)
	case *Command:
		w.walk(n.Name)
		each(w, n.Args...)
	case *Chain:
		w.walk(n.Left, n.Right)
	case *Background:
		w.walk(n.Body)
	case *Assign:
		w.walk(n.Target, n.Value)
	case *If:
		w.clauses(n.Clauses, n.Else)
	case *While:
		w.walk(n.Cond, n.Body)
	case *For:
		w.walk(n.Init, n.Cond, n.Step, n.Body)
	case *ForEach:
		w.walk(n.Variable, n.Items, n.Body)
	case *Switch:
		w.walk(n.Subject)
		w.clauses(n.Clauses, n.Default)
	case *Try:
		w.walk(n.Body)
		each(w, n.Catches...)
		each(w, n.Finally)
	case *Catch:
		each(w, n.Types...)
		w.walk(n.Body)
	case *Trap:
		each(w, n.Type)
		w.walk(n.Body)
	case *Jump:
		w.walk(n.Value)
	case *Data:
		w.walk(n.Body)
	}
}

func (w walker) inDefinition(n Node) {
	switch n := n.(type) {
	case *Function:
		w.walk(n.Body)
	case *ScriptBlock:
		each(w, n.Attributes...)
		each(w, n.Params...)
		each(w, n.DynamicParam, n.Begin, n.Process, n.End, n.Clean)
	case *Param:
		each(w, n.Attributes...)
		w.walk(n.Default)
	case *Attribute:
		w.walk(n.Type)
		each(w, n.Args...)
		w.named(n.Named)
	case *Class:
		each(w, n.Attributes...)
		each(w, n.Bases...)
		each(w, n.Properties...)
		each(w, n.Methods...)
	case *Property:
		w.inDefinition(&n.Param)
	case *Method:
		each(w, n.Attributes...)
		each(w, n.Returns)
		each(w, n.BaseArgs...)
		w.walk(n.Body)
	case *Enum:
		each(w, n.Attributes...)
		each(w, n.Base)
		w.named(n.Members)
	}
}

func (w walker) inExpression(n Node) {
	switch n := n.(type) {
	case *Expandable:
		each(w, n.Parts...)
	case *Parameter:
		w.walk(n.Value)
	case *Array:
		each(w, n.Items...)
	case *Hash:
		for _, e := range n.Entries {
			w.walk(e.Key, e.Value)
		}
	case *Paren:
		w.walk(n.Body)
	case *SubExpr:
		w.walk(n.Body)
	case *TypeLiteral:
		w.walk(n.Type)
	case *Cast:
		w.walk(n.Type, n.Operand)
	case *Attributed:
		w.walk(n.Attribute, n.Operand)
	case *Unary:
		w.walk(n.Operand)
	case *Binary:
		w.walk(n.Left, n.Right)
	case *Ternary:
		w.walk(n.Cond, n.Then, n.Else)
	case *Member:
		w.walk(n.Target, n.Name)
	case *Call:
		w.walk(n.Method)
		each(w, n.TypeArgs...)
		each(w, n.Args...)
	case *Index:
		w.walk(n.Target, n.Key)
	}
}
