package pwsh

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// hasParameters reports whether a cmdlet's arguments can be matched with its parameters before it runs.
// If they cannot, the run time deals with them as PowerShell would.
func (t *translator) hasParameters(cmdlet builtin.Cmdlet, c *psparse.Command) bool {
	own, _ := cmdlet.Names()
	var seen []string
	for i, arg := range c.Args {
		if text, _ := constantText(arg); text == "--" || is[*psparse.Verbatim](arg) {
			return false
		}
		p, ok := arg.(*psparse.Parameter)
		if !ok {
			continue
		}
		name, isSwitch, err := cmdlet.Parameter(p.Name)
		switch {
		case own == "Write-Host", own == "Write-Output": // they print it
		case diag.Is(err, diag.Unimplemented):
			t.lack(p, err, ifReached)
		default:
			t.lack(p, err, never)
		}
		if err != nil || slices.Contains(seen, name) || !isSwitch && p.Value == nil && (i+1 == len(c.Args) || !isValue(c.Args[i+1])) {
			return false
		}
		seen = append(seen, name)
	}
	return true
}

func isValue(arg psparse.Expr) bool {
	v, isVariable := arg.(*psparse.Variable)
	return !is[*psparse.Parameter](arg) && (!isVariable || !v.Splat)
}

// cmdletCall calls a cmdlet's own member, with its named arguments in a Record at the end.
func (t *translator) cmdletCall(cmdlet builtin.Cmdlet, c *psparse.Command) ast.Expr {
	own, member := cmdlet.Names()
	var args []ast.Expr
	var named []field
	for i := 0; i < len(c.Args); i++ {
		if n, ok := c.Args[i].(*psparse.Number); ok && own == "Write-Host" { // it shows one as it is written
			args = append(args, t.str(n.Text))
			continue
		}
		p, ok := c.Args[i].(*psparse.Parameter)
		if !ok {
			args = append(args, t.argument(c.Args[i]))
			continue
		}
		name, isSwitch, _ := cmdlet.Parameter(p.Name)
		value := p.Value
		if value == nil && !isSwitch {
			i++
			value = c.Args[i]
		}
		if n, ok := value.(*psparse.Number); ok && !isCanonical(n) && !hasMultiplier(n) {
			named = append(named, field{name, t.word(t.str(n.Text))})
		} else if value == nil {
			named = append(named, field{name, t.bool(true)})
		} else {
			named = append(named, field{name, t.namedValue(value)})
		}
	}
	namesMember := func(f field) bool {
		return own == "ForEach-Object" && f.key == "MemberName" || own == "New-Object" && f.key == "TypeName"
	}
	if i := slices.IndexFunc(named, namesMember); i >= 0 { // only a positional name narrows the effects
		args = slices.Insert(args, 0, named[i].value)
		named = slices.Delete(named, i, i+1)
	}
	switch own {
	case "Where-Object":
		if test := t.comparison(c); test != nil && len(args) == 2 && len(named) == 1 {
			return t.call(member, test)
		}
		fallthrough
	case "Sort-Object", "Group-Object":
		args = mapped(args, selector)
	case "New-Object":
		t.checkNewObject(c, args)
	}
	return t.call(member, append(args, t.optionalRecord(named))...)
}

// namedValue keeps a hashtable from being taken for one of the Records that mark an argument.
func (t *translator) namedValue(value psparse.Expr) ast.Expr {
	x := t.expr(value)
	if r, ok := x.(*ast.Record); ok && len(r.Entries) == 1 && slices.Contains([]string{"word", "unquoted"}, r.Entries[0].Key.(*ast.String).Value) {
		return t.asTable(x)
	}
	return x
}

func hasMultiplier(n *psparse.Number) bool {
	return len(n.Text) > 2 && slices.Contains([]string{"kb", "mb", "gb", "tb", "pb"}, fold(n.Text[len(n.Text)-2:]))
}

// argument lowers a positional argument of a cmdlet. How a number was written matters if it is taken as text.
func (t *translator) argument(arg psparse.Expr) ast.Expr {
	defer t.enter(arg)()
	switch x := arg.(type) {
	case *psparse.Variable:
		if x.Splat {
			return t.record(field{"splat", t.variable(x)})
		}
	case *psparse.Number:
		if !isCanonical(x) {
			return t.word(t.str(x.Text))
		}
	}
	return t.asTable(t.expr(arg))
}

// comparison gives `.Length > 1024` for the arguments `Length -gt 1kb`, and nil for any of another form.
func (t *translator) comparison(c *psparse.Command) ast.Expr {
	if len(c.Args) != 3 || t.strict {
		return nil
	}
	property, _ := constantText(c.Args[0])
	p, ok := c.Args[1].(*psparse.Parameter)
	if !ok || p.Value != nil || !isIdentifier(property) {
		return nil
	}
	op, operand := fold(p.Name), c.Args[2]
	v, isVariable := operand.(*psparse.Variable)
	if own := operatorFor(op); own < ast.Eq || own > ast.Ge || !isConstant(operand) && (!isVariable || t.lifted(v) == nil || t.lifted(v).writes > 1) {
		return nil
	}
	if text, _ := constantText(operand); strings.HasPrefix(text, "-") {
		return nil
	}
	return t.operate(t.field(&ast.Row{Range: ast.Range{Start: t.at.Start, End: t.at.Start}}, property), op, t.expr(operand))
}

// checkNewObject treats the name of a type as it would one in brackets.
func (t *translator) checkNewObject(c *psparse.Command, args []ast.Expr) {
	if len(args) == 0 {
		return
	}
	if name, ok := args[0].(*ast.String); ok {
		name.Value = t.typeName(&psparse.TypeName{Span: c.Span, Name: name.Value})
	}
}
