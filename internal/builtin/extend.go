package builtin

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	shellname "github.com/ish-lang/ish/internal/shell/name"
	"github.com/ish-lang/ish/internal/value"
)

// Extend gives a library with an embedder's family too, whose mistakes are errors and no bugs of ours.
func (l *Library) Extend(family Family) (*Library, error) {
	more := l.With(Family{})
	more.Families = append(slices.Clip(l.Families), family)
	for _, d := range family.Builtins {
		if problem := more.problem(d); problem != "" {
			return nil, diag.New(diag.BadArg, "cannot add the builtin %q: %s", d.Signature, problem)
		}
		more.add(d.FunctionName(), d)
	}
	return more, nil
}

func (l *Library) problem(d *Decl) string {
	name, _, isCall := strings.Cut(d.Signature, "(")
	module, member, dotted := strings.Cut(name, ".")
	switch {
	case !isCall || !shellname.IsValid(module) || dotted && !shellname.IsValid(member):
		return "a signature reads name(parameter: Type) -> Type"
	case l.Lookup(name) != nil || l.Lookup(module) != nil || l.base.Members(module) != nil || l.Members(name) != nil || l.Dialect(module) != nil:
		return "its name or its module's is taken"
	case d.Effects == 0:
		return "it declares no effects, not even Pure"
	}
	signature, err := parseSignature(d.Signature, "")
	if err != nil {
		return err.Error()
	}
	for i := range len(signature.Params) + 1 {
		if p := signature.Param(i); p != nil && !isData(p.Type) {
			return "the type " + p.Type.Text + " is not one of Any, Null, Bool, Int, Float, Number, String, Array and Record"
		}
	}
	return ""
}

func isData(t *Type) bool {
	return t.Kinds == value.AnyKind || t.Kinds&(value.Lazy|1<<value.FunctionKind|1<<value.OpaqueKind) == 0
}
