package pwsh

import (
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// checkData refuses a data file that would run anything.
func checkData(file *psparse.ScriptBlock) error {
	if !isPlain(file) || !is[*psparse.Hash](only(file.End)) {
		return diag.New(diag.Parse, "a data file must hold one hashtable")
	}
	if contains(file.End, func(n psparse.Node) bool { return !isData(n) }) {
		return diag.New(diag.Parse, "a data file may hold only constants, arrays and hashtables")
	}
	return nil
}

func isData(n psparse.Node) bool {
	switch n := n.(type) {
	case *psparse.Block, *psparse.Hash, *psparse.Array, *psparse.Paren:
		return true
	case *psparse.SubExpr:
		return n.AsArray
	case *psparse.Unary:
		return n.Op == "-" && is[*psparse.Number](n.Operand)
	}
	return isConstant(n)
}
