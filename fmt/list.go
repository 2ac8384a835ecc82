package ishfmt

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
)

// A bracketed list is laid out on one line, or else with a line and a comma for each item.
type bracketed struct {
	opener, closer   string
	opening, closing *doc // comments after the opener and before the closer
	items            []item
	spread           bool // never on one line
	annotated        bool // it has comments or blank lines of its own
}

type item struct {
	leading, doc, trailing *doc
	noComma                bool
}

// list prints nodes, and the comments that start before the end of within.
func list[N ast.Node](p *printer, opener, closer string, nodes []N, within ast.Range, show func(N) *doc) *bracketed {
	start := func(i int) int {
		if i < len(nodes) {
			return nodes[i].Span().Start
		}
		return within.End
	}
	l := &bracketed{opener: opener, closer: closer, opening: p.trailing(start(0))}
	done := within.Start
	for i, node := range nodes {
		next := item{leading: p.leading(done, start(i), i == 0), doc: show(node), trailing: p.trailing(start(i + 1))}
		l.items, done = append(l.items, next), node.Span().End
		l.annotated = l.annotated || next.leading != nil || next.trailing != nil
	}
	l.closing = p.closing(done, within.End, len(nodes) == 0)
	l.annotated = l.annotated || l.opening != nil || l.closing != nil
	return l
}

func (l *bracketed) layout() *doc {
	if len(l.items) == 0 && !l.annotated {
		return text(l.opener + l.closer)
	}
	var inner []*doc
	for i, item := range l.items {
		before, comma := line, text(",")
		if i == 0 {
			before = softLine
		}
		if i == len(l.items)-1 {
			comma = trailingComma
		}
		inner = append(inner, before, item.leading, item.doc, when(!item.noComma, comma), item.trailing)
	}
	return l.around(concat(inner...))
}

func (l *bracketed) around(inner *doc) *doc {
	return group(text(l.opener), l.opening, indent(inner, l.closing), softLine, text(l.closer), when(l.spread, mustBreak))
}

// filled puts as many items on each line as fit.
func (l *bracketed) filled() *doc {
	inner := []*doc{softLine, l.items[0].doc}
	for _, item := range l.items[1:] {
		inner = append(inner, text(","), group(line, item.doc))
	}
	return l.around(concat(append(inner, trailingComma)...))
}

// hugged lets the last item alone break, where those before it fit in the line.
func (l *bracketed) hugged() *doc {
	last := len(l.items) - 1
	if l.annotated || slices.ContainsFunc(l.items[:last], func(i item) bool { return i.doc.isForced() }) {
		return l.layout()
	}
	parts := []*doc{text(l.opener)}
	for _, item := range l.items[:last] {
		parts = append(parts, flat(item.doc), text(", "))
	}
	return choice(concat(append(parts, l.items[last].doc, text(l.closer))...), l.layout())
}

// hugs reports whether x ends in brackets that can hold its lines.
func hugs(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.Array:
		return len(x.Items) > 0
	case *ast.Record:
		return len(x.Entries) > 0
	case *ast.Func:
		return hugs(x.Body)
	case *ast.Call:
		return len(x.Args) == 1 && isBlockLambda(x.Args[0])
	case *ast.Block, *ast.Match:
		return true
	}
	return false
}

func isBlockLambda(x ast.Expr) bool {
	f, ok := x.(*ast.Func)
	if ok {
		_, ok = f.Body.(*ast.Block)
	}
	return ok
}

func (p *printer) arguments(call *ast.Call) *doc {
	args := list(p, "(", ")", call.Args, ast.Range{Start: call.Fn.Span().End, End: call.End}, p.value)
	if n := len(call.Args); n > 0 && hugs(call.Args[n-1]) {
		return args.hugged()
	}
	return args.layout()
}

func (p *printer) array(x *ast.Array) *doc {
	items := list(p, "[", "]", x.Items, x.Range, p.value)
	items.spread = p.opensLine(x.Range)
	if len(x.Items) > 1 && !items.annotated && !slices.ContainsFunc(x.Items, func(x ast.Expr) bool { return !isNumber(x) }) {
		return items.filled()
	}
	return items.layout()
}

func isNumber(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.Int, *ast.Float:
		return true
	case *ast.Unary:
		return x.Op == ast.Neg && isNumber(x.X)
	}
	return false
}

// opensLine reports whether the writer ended a line with the bracket that starts a range.
func (p *printer) opensLine(at ast.Range) bool {
	if !p.parsed {
		return false
	}
	next := at.Start + 1
	for p.source[next] == ' ' || p.source[next] == '\t' || p.source[next] == '\r' {
		next++
	}
	return p.source[next] == '\n'
}

func (p *printer) record(x *ast.Record) *doc {
	entries := list(p, "{", "}", x.Entries, x.Range, p.entry)
	entries.spread = p.opensLine(x.Range)
	return entries.layout()
}

func (p *printer) entry(e *ast.Entry) *doc {
	key, isString := e.Key.(*ast.String)
	_, isTemplate := e.Key.(*ast.Template)
	switch {
	case e.Key == nil || p.isShorthand(e):
		return p.value(e.Value)
	case isString && !e.Computed:
		return concat(p.key(key), text(": "), p.value(e.Value))
	case isTemplate:
		return concat(p.value(e.Key), text(": "), p.value(e.Value))
	}
	return concat(text("["), p.value(e.Key), text("]: "), p.value(e.Value))
}

func (p *printer) isShorthand(e *ast.Entry) bool {
	key, ok := e.Key.(*ast.String)
	return ok && !e.Computed && p.repeats(key, e.Value)
}

// repeats reports whether a key and its value are to be written as one name.
func (p *printer) repeats(key *ast.String, value ast.Node) bool {
	name, ok := value.(*ast.Ident)
	return ok && name.Name == key.Value && (!p.parsed || name.Range == key.Range)
}

func (p *printer) key(key *ast.String) *doc {
	return p.spelling(key.Range, func() string {
		if isName(key.Value) {
			return key.Value
		}
		return quote(key.Value)
	})
}
