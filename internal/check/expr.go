package check

import (
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
)

// expr checks an expression and gives its type.
func (c *checker) expr(expr ast.Expr, u use) *Type {
	if t := literalType(expr); t != nil {
		if t == stringType && c.reporting {
			c.bareDollars(expr, expr.Span())
		}
		return t
	}
	return c.note(expr, c.infer(expr, u))
}

func (c *checker) note(expr ast.Expr, t *Type) *Type {
	switch {
	case t == anything:
	case c.reporting:
		c.exprs[expr] = t
	default:
		c.expressions++
	}
	return t
}

func literalType(expr ast.Expr) *Type {
	switch expr.(type) {
	case *ast.Null:
		return nullType
	case *ast.Bool:
		return boolType
	case *ast.Int:
		return intType
	case *ast.Float:
		return floatType
	case *ast.String:
		return stringType
	}
	return nil
}

func (c *checker) infer(expr ast.Expr, u use) *Type {
	switch e := expr.(type) {
	case *ast.Ident, *ast.Row:
		return c.read(e, c.Names[e])
	case *ast.Template:
		return c.template(e)
	case *ast.Array:
		return c.array(e)
	case *ast.Record:
		return c.record(e)
	case *ast.Spread:
		return c.expect(e.X, c.expr(e.X, used), arrays, "what is spread here").items()
	case *ast.Func:
		return c.function(e, nil, nil)
	case *ast.Unary:
		return c.unary(e, u)
	case *ast.Binary:
		return c.binary(e, u)
	case *ast.Call, *ast.Pipe:
		return c.call(e, u)
	case *ast.Field:
		return c.field(e, e.Optional)
	case *ast.Index:
		return c.index(e, false)
	case *ast.Slice:
		return c.slice(e)
	case *ast.Assign:
		c.assign(e)
		return nullType
	case *ast.Block:
		return c.block(e, u)
	case *ast.If:
		return c.ifElse(e, u)
	case *ast.Match:
		return c.match(e, u)
	case *ast.Try:
		return c.try(e, u)
	case *ast.Return, *ast.Throw, *ast.Branch:
		return c.leave(e)
	case *ast.Command:
		c.effects++
		c.children(e)
		return stringType
	}
	return anything
}

func (c *checker) children(node ast.Node) {
	if word, ok := node.(*ast.Word); ok && c.reporting {
		c.commandDollars(word)
	}
	ast.Children(node, func(child ast.Node) {
		if expr, ok := child.(ast.Expr); ok {
			c.expr(expr, used)
		} else {
			c.children(child)
		}
	})
}

func (c *checker) template(e *ast.Template) *Type {
	for _, part := range e.Parts {
		if part.X != nil {
			c.expr(part.X, used)
		} else if c.reporting {
			c.bareDollars(e, part.Range)
		}
	}
	return stringType
}

func (c *checker) array(e *ast.Array) *Type {
	items := never
	for _, item := range e.Items {
		items = union(items, c.expr(item, used))
	}
	return arrayOf(items)
}

func (c *checker) record(e *ast.Record) *Type {
	fields, closed, tested := make([]Field, 0, len(e.Entries)), true, false
	put := func(name string, t *Type) {
		if i := indexOf(fields, name); i >= 0 {
			fields[i].Type = t
		} else if len(fields) <= maxTypeSize {
			fields = append(fields, Field{name, t})
		}
	}
	// What has unknown keys may replace any field before it.
	open := func() {
		closed = false
		for i := range fields {
			fields[i].Type = anything
		}
	}
	for _, entry := range e.Entries {
		key, named := entry.Key.(*ast.String)
		switch spread, _ := entry.Value.(*ast.Spread); {
		case spread != nil:
			from := c.expect(spread.X, c.expr(spread.X, used), records, "what is spread here")
			if tested = tested || from.tested; !from.closed {
				open()
			}
			for _, field := range from.Fields() { // which it may lack, so an earlier value may stay
				put(field.Name, union(field.Type, (&Type{kinds: records, fields: fields, closed: closed}).field(field.Name)))
			}
		case named:
			put(key.Value, c.expr(entry.Value, used))
		default:
			c.expect(entry.Key, c.expr(entry.Key, used), texts, "a key")
			c.expr(entry.Value, used)
			open()
		}
	}
	return recordOf(fields, closed).testedIf(tested)
}

// field checks X.name. If it is lenient, a missing field gives null.
func (c *checker) field(e *ast.Field, lenient bool) *Type {
	x, name := c.expr(e.X, used), e.Name.Name
	if member := c.Names[e]; member != nil {
		if lenient && member.Kind == resolve.MissingMember {
			return anything
		}
		return c.read(e, member)
	}
	if lenient {
		return c.ask(e.X, x, name)
	}
	switch {
	case x.lacks(name):
		c.noField(e.Name, x, name)
	case x.cannot(records) && name != "":
		err := diag.New(diag.BadArg, "cannot read the field %s of %s", name, x.brief())
		if x.items().may(records) {
			err.WithHint("for the field of each item, write xs | .%s", name)
		} else if name == "length" || name == "len" {
			err.WithHint("write len(x)")
		}
		c.fail(e.Name, err)
	case x.may(records):
		return x.field(name)
	}
	return anything
}

// ask gives a field that may be missing from of, whose type is x.
func (c *checker) ask(of ast.Expr, x *Type, name string) *Type {
	if x.kinds != 0 && x.field(name).kinds == 0 {
		c.asked[name] = true
		c.test(of)
		return anything
	}
	return union(x.field(name), nullType)
}

// noField reports a field that Records of the type t lack. Once they are tested, only a slip is certain enough.
func (c *checker) noField(at ast.Node, t *Type, name string) {
	if !c.reporting || name == "" {
		return
	}
	const maxListed = 16
	var known []string
	for _, field := range t.fields {
		known = append(known, field.Name)
	}
	err := diag.New(diag.UnknownField, "the Record has no field %s", value.Key(name)).Suggest(name, known)
	if len(err.DidYouMean) == 0 && len(known) > 0 && len(known) <= maxListed {
		err.WithHint("it has %s", strings.Join(known, ", "))
	}
	if !t.tested {
		c.fail(at, err)
	} else if len(err.DidYouMean) > 0 && !c.asked[name] {
		c.report(at, err, Warning)
	}
}

func (c *checker) index(e *ast.Index, lenient bool) *Type {
	x, key := c.expr(e.X, used), c.expr(e.Key, used)
	if name, ok := e.Key.(*ast.String); ok && x.may(records) {
		if lenient {
			return c.ask(e.X, x, name.Value)
		}
		if !x.lacks(name.Value) {
			return x.field(name.Value)
		}
		c.noField(name, x, name.Value)
		return anything
	}
	result, fits := never, x.kinds == 0 || key.kinds == 0
	if x.may(arrays|texts) && key.may(ints) {
		result, fits = union(x.items(), x.only(texts)), true
	}
	if x.may(records) && key.may(texts) {
		return anything
	}
	if !fits {
		if !x.tested && !key.tested {
			c.fail(e, diag.New(diag.BadArg, "cannot index %s with %s", x.brief(), key.brief()))
		}
		return anything
	}
	if lenient {
		return union(result, nullType)
	}
	return result
}

func (c *checker) slice(e *ast.Slice) *Type {
	x := c.expect(e.X, c.expr(e.X, used), arrays|texts, "what is sliced")
	for _, bound := range [...]ast.Expr{e.From, e.To} {
		if bound != nil {
			c.expect(bound, c.expr(bound, used), ints|nulls, "the bound of a slice")
		}
	}
	return x
}
