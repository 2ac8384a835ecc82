package check

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/resolve"
)

func (c *checker) unusedVariables() {
	for _, name := range c.locals {
		if b := c.Names[name]; b != nil && !c.isRead(b) && !strings.HasPrefix(name.Name, "_") {
			finding := c.warn(name, Unused, "%s is never read", name.Name)
			finding.Unnecessary = true
			finding.WithHint("remove it, or name it _%s", name.Name)
		}
	}
}

func (c *checker) isRead(b *resolve.Binding) bool { return c.variable(b).readIn == c.module }

// imports lists those of the current file that loaded.
func (c *checker) imports() (all []*ast.Import) {
	for _, stmt := range c.module.File.Body.Stmts {
		if stmt, ok := stmt.(*ast.Import); ok && c.Imported[stmt] != nil {
			all = append(all, stmt)
		}
	}
	return all
}

// importNames puts what the current file imports in scope.
func (c *checker) importNames() {
	for name, b := range c.module.Names {
		if b.Kind == resolve.Variable && b.Declared.Source != c.module.File.Source {
			c.scope.add(name, b)
		}
	}
}

func (c *checker) unusedImports() {
	unused := func(at ast.Node, name string) *Finding {
		finding := c.warn(at, Unused, "%s is imported, but never used", name)
		finding.Unnecessary = true
		return finding
	}
	for _, stmt := range c.imports() {
		for _, name := range stmt.Names {
			local := cmp.Or(name.Alias, name.Name).Name
			if b := c.Names[name.Name]; b != nil && !c.isRead(b) && !strings.HasPrefix(local, "_") {
				unused(name, local)
			}
		}
		m := c.Imported[stmt]
		var finding *Finding
		switch alias := stmt.Alias; {
		case alias != nil && !c.isRead(c.Names[alias]) && !strings.HasPrefix(alias.Name, "_"):
			finding = unused(alias, alias.Name)
		case alias == nil && stmt.Names == nil && onlyDefines(m) && !slices.ContainsFunc(m.Exports, c.isRead):
			finding = unused(stmt, stmt.Path)
		}
		if finding != nil && onlyDefines(m) {
			finding.fix("Remove the import", Edit{Range: stmt.Range})
		}
	}
}

// onlyDefines is false for a module that may be imported for what it does.
func onlyDefines(m *resolve.Module) bool {
	return !slices.ContainsFunc(m.File.Body.Stmts, func(stmt ast.Stmt) bool {
		switch stmt := stmt.(type) {
		case *ast.Let:
			_, lambda := stmt.Value.(*ast.Func)
			return !lambda && literalType(stmt.Value) == nil
		case *ast.FuncDecl, *ast.Remark:
			return false
		}
		return true
	})
}

// runs is false for a statement that counts wherever it stands in its block.
func runs(stmt ast.Stmt) bool {
	switch stmt.(type) {
	case *ast.FuncDecl, *ast.Import, *ast.Remark:
		return false
	}
	return true
}

// unreachable reports the statements up to the next that is hoisted.
func (c *checker) unreachable(stmts []ast.Stmt) {
	if end := slices.IndexFunc(stmts, func(stmt ast.Stmt) bool { return !runs(stmt) }); end >= 0 {
		stmts = stmts[:end]
	}
	c.warn(stmts[0].Span().To(stmts[len(stmts)-1].Span()), Unreachable, "this code can never run").Unnecessary = true
}

// lostUpdate reports a loop that ends by changing its own copy of an item.
func (c *checker) lostUpdate(loop *ast.For) {
	last, ok := loop.Body.Last().(*ast.ExprStmt)
	if !ok {
		return
	}
	item := c.Names[loop.Pattern]
	if assign, ok := last.X.(*ast.Assign); ok && item != nil && !item.Captured && c.root(assign.Target) == item {
		c.warn(assign, Discarded, "this change is thrown away, since %s is a copy of the item", item.Name).
			WithHint("make a new Array with map, or assign through an index: xs[i].field = …")
	}
}

// shadowedArms reports the arms below one that fits any value.
func (c *checker) shadowedArms(arms []*ast.Arm) {
	for i, arm := range arms {
		name, fitsAll := arm.Pattern.(*ast.Ident)
		if !fitsAll || arm.Guard != nil || i == len(arms)-1 {
			continue
		}
		finding := c.warn(arms[i+1].Span().To(arms[len(arms)-1].Span()), Unreachable, "this can never run, since %s above fits any value", name.Name)
		finding.Unnecessary = true
		if c.scope.byName[name.Name] != nil {
			finding.WithHint("a name in a pattern is a new variable: to compare, write v if v == %s", name.Name)
		}
		return
	}
}

// discardedResult reports a call, as a statement, that does nothing but compute its result.
// pure says that nothing in the expression, arguments included, has an effect.
func (c *checker) discardedResult(expr, callee ast.Expr, result *Type, pure bool) {
	if c.guard == expected || result.kinds == 0 || result.is(nulls) {
		return // it may be there to see whether it fails
	}
	call := c.Calls[expr]
	subject := c.subject(call)
	if f := c.TypeOf(callee).fn; call.Builtin != nil && subject != nil && f != nil && f.pure {
		pure = true // whatever its other arguments do
	}
	if !pure || call.Builtin == nil && result.may(nulls) {
		return
	}
	name := "this stage"
	if !call.Broadcast {
		name = cmp.Or(c.text(callee), "this call")
	}
	finding := c.warn(expr, Discarded, "the result of %s is thrown away", name)
	finding.WithHint("it changes nothing, so bind or print its result")

	// In a pipeline, what changes is at its start.
	for subject == nil && call != nil && call.Piped >= 0 {
		if call = c.Calls[call.Args[call.Piped]]; call != nil {
			subject = c.subject(call)
		}
	}
	if subject == nil || !result.is(c.TypeOf(subject).kinds&(texts|arrays|records)) {
		return
	}
	target, b := c.text(subject), c.root(subject)
	finding.WithHint("values never change in place: write %s = …", target)
	if edits, ok := c.makeMutable(b); ok {
		start := expr.Span().Start
		finding.fix("Assign the result to "+target, append(edits, Edit{diag.Range{Start: start, End: start}, target + " = "})...)
	}
}

// subject gives the first argument of a call, if that is a variable or a path from one.
func (c *checker) subject(call *resolve.Call) ast.Expr {
	if len(call.Args) > 0 {
		if b := c.root(call.Args[0]); b != nil && b.Kind == resolve.Variable && b.Name != "_" {
			return call.Args[0]
		}
	}
	return nil
}

// makeMutable gives the edits, if any, after which a variable can be assigned.
func (c *checker) makeMutable(b *resolve.Binding) (edits []Edit, possible bool) {
	source, start := c.module.File.Source, b.Declared.Range.Start
	switch {
	case b.Declared.Source != source:
		return nil, false
	case b.Mutable:
		return nil, true
	}
	before := strings.TrimRight(excerpt(source, diag.Range{End: start}), " \t")
	return []Edit{{diag.Range{Start: start, End: start}, "mut "}}, strings.HasSuffix(before, "let")
}

// idleValue reports a statement with no effect that only names or computes a value.
func (c *checker) idleValue(expr ast.Expr, t *Type) {
	if !c.reporting || c.guard == expected {
		return
	}
	hint := "only a block's last value is kept, so bind or print this one"
	switch e := expr.(type) {
	case *ast.Binary:
		if e.Op <= ast.And {
			return // it is there for its right side
		}
		if e.Op == ast.Eq {
			hint = "to assign, write one ="
		}
	case *ast.Ident, *ast.Field:
		if c.root(e) == nil {
			return // an unknown name, which has its error
		}
		if t.is(functions) {
			hint = "a function needs parentheses to be called: f()"
		}
	case *ast.Index, *ast.Slice, *ast.Array, *ast.Record, *ast.Template, *ast.String:
	default:
		return
	}
	c.warn(expr, Discarded, "this value is thrown away").WithHint("%s", hint)
}

// leadingMinus reports a statement that looks like the rest of a subtraction.
func (c *checker) leadingMinus(expr ast.Expr) bool {
	if !strings.HasPrefix(c.text(expr), "-") {
		return false
	}
	if binary, ok := expr.(*ast.Binary); ok && binary.Op <= ast.And {
		return false
	}
	if _, piped := expr.(*ast.Pipe); piped {
		return false
	}
	c.warn(expr, Discarded, "a line that starts with - is a statement of its own, and its value is thrown away").
		WithHint("to go on with the line above, put the - at its end")
	return true
}

// nullCommand reports a use of the result of a function that ends in a command.
func (c *checker) nullCommand(at ast.Node, f *function) {
	if f.endsInCommand {
		c.warn(at, NullCommand, "%s gives null, since it ends in a command whose output goes to ours", f.name).
			WithHint("for the output, put return before the command")
	}
}

// bareDollars reports each $name, in a part of a quoted string, for which there is a variable.
func (c *checker) bareDollars(literal ast.Node, part diag.Range) {
	if strings.HasPrefix(c.text(literal), `"`) {
		c.dollarsIn(part)
	}
}

// commandDollars does the same between the double quotes of a command's word.
func (c *checker) commandDollars(word *ast.Word) {
	var quote byte
	from := word.Start
	scan := func(to int) {
		text, start := c.text(diag.Range{Start: from, End: to}), from
		for i := 0; i < len(text); i++ {
			switch char := text[i]; {
			case char == '\\' && quote != '\'':
				i++
			case quote == 0 && (char == '"' || char == '\''):
				quote, start = char, from+i
			case char == quote:
				if quote == '"' {
					c.dollarsIn(diag.Range{Start: start, End: from + i})
				}
				quote = 0
			}
		}
		if quote == '"' {
			c.dollarsIn(diag.Range{Start: start, End: to})
		}
	}
	for _, part := range word.Parts {
		if part.X != nil {
			scan(part.Start)
			from = part.End
		}
	}
	scan(word.End)
}

func (c *checker) dollarsIn(part diag.Range) {
	text := c.text(part)
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' || strings.HasPrefix(text[i:], "$$") {
			i++
			continue
		}
		if text[i] != '$' {
			continue
		}
		name := text[i+1:][:nameLength(text[i+1:])]
		b := c.scope.byName[name]
		if b == nil || b.Function != nil || name == "_" || c.namesGroup(name) {
			continue
		}
		c.variable(b).readIn = c.module
		at := diag.Range{Start: part.Start + i, End: part.Start + i + 1 + len(name)}
		finding := c.warn(at, NotInterpolated, "$%s is plain text here", name)
		finding.WithHint(`for the variable, write ${%s}; for the text, \$%[1]s`, name)
		finding.fix("Interpolate "+name, Edit{at, "${" + name + "}"})
		finding.fix("Escape the $", Edit{at, `\$` + name})
	}
}

// namesGroup reports whether the current statement has a regular expression with a group that $name may mean.
func (c *checker) namesGroup(name string) bool {
	const reach = 1000 // keeps a huge statement linear
	text := c.text(c.statement)
	return strings.Contains(text[:min(len(text), reach)], "<"+name+">")
}

// nameLength gives the length of the name that text starts with.
func nameLength(text string) int {
	for i, r := range text {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return i
		}
	}
	return len(text)
}
