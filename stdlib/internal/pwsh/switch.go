package pwsh

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func switchDecls() []*builtin.Decl {
	return []*builtin.Decl{{
		Signature: "pwsh.fits(item: Any, clause: Function | Any, options?: {regex?: Bool, wildcard?: Bool, case_sensitive?: Bool}) -> Bool",
		Effects:   effect.Pure,
		Summary:   "Whether an item fits a clause of a `switch`. A script block is a test; anything else is compared as text.",
		Example:   `[pwsh.fits(1, "1"), pwsh.fits("ab", "A*", {wildcard: true})][1]  #=> true`,
		Run:       computing(fits),
	}}
}

func fits(c *ps.Context, args []value.Value) (ps.Value, error) {
	item, clause := ps.FromIsh(args[0]), ps.FromIsh(args[1])
	if test, ok := clause.(ps.Block); ok {
		result, err := ps.Output(c, test, ps.Invocation{Item: item, HasItem: true, NewScope: true})
		return ps.Truth(result), err
	}
	text, err := ps.Text(c, item)
	if err != nil {
		return nil, err
	}
	op := "eq"
	switch options := args[2]; {
	case builtin.Option(options, "regex").IsTrue():
		op = "match"
	case builtin.Option(options, "wildcard").IsTrue():
		op = "like"
	case ps.IsNull(clause):
		return ps.IsNull(item), nil
	}
	if builtin.Option(args[2], "case_sensitive").IsTrue() {
		op = "c" + op
	}
	return ps.Operate(c, op, text, clause)
}
