package vm

import (
	"cmp"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

func usedTooEarly(name string) error {
	return diag.New(diag.BadState, "%s is used before it has a value", name).
		WithHint("move the call below the line that sets %s", name)
}

func notCallable(v value.Value) error {
	return diag.New(diag.BadArg, "cannot call %s", value.Describe(v)).
		WithHint("only a function can be called; a variable may be hiding one of the same name")
}

func wrongType(name string, expected value.Kinds, v value.Value) error {
	err := diag.New(diag.BadArg, "%s must be %s, not %s", name, expected, value.Describe(v)).
		With("expected", expected.String()).With("got", v.TypeName())
	if v.IsInt() && expected.Has(value.FloatKind) {
		return err.WithHint("the type Number takes both; float(n) converts")
	}
	return err
}

// noField knows the habits of languages that have methods.
func (t *thread) noField(v value.Value, name string) error {
	err := value.NoField(v, name)
	at := t.top().location()
	text, after := at.Source.Text[at.Range.Start:at.Range.End], at.Source.Text[at.Range.End:]
	holder := strings.TrimSuffix(text, "."+name)
	switch library := t.script.Library; {
	case library.Lookup(text) != nil:
		err.WithHint("a variable hides the module %s; rename it", holder)
	case v.IsNull(), len(err.DidYouMean) > 0:
	case v.IsFunction() && library.Lookup(holder) != nil:
		err.WithHint("it is a function, so call it: %s", library.Lookup(holder).Signature)
	case !v.IsRecord() && (name == "length" || name == "len"):
		err.WithHint("write len(x)")
	case !v.IsRecord() && (name == "append" || name == "push"):
		err.WithHint("ish has no methods: write xs += [item]")
	case strings.HasPrefix(after, "("):
		if spelling := methodSpelling(library, name); spelling != "" || !v.IsRecord() {
			err.WithHint("ish has no methods: write %s", cmp.Or(spelling, "x | f(…), and see help() for the builtins"))
		}
	}
	return err
}

// methodSpelling gives what ish has for a method of another language, or "".
func methodSpelling(library *builtin.Library, method string) string {
	if library.Lookup(method) != nil {
		return "x | " + method + "(…)"
	}
	spelling := diag.OurSpelling(method)
	if meant := diag.Closest(method, library.Names()); spelling == "" && len(meant) > 0 {
		return "x | " + meant[0] + "(…)"
	}
	return spelling
}

func mismatch(v value.Value, what string) error {
	err := diag.New(diag.BadValue, "%s does not fit %s", v, what)
	if strings.HasSuffix(what, "match") {
		return err.WithHint("end the match with an arm for anything else: _ => …")
	}
	return err.WithHint("[a, b] fits an Array, and {a, b} a Record: for {index, value} in enumerate(xs), for {key, value} in entries(r)")
}

func noMember(facts []value.Value) error {
	module, name := facts[0].Str(), facts[1].Str()
	var members []string
	for _, member := range facts[2:] {
		members = append(members, member.Str())
	}
	return diag.NoMember(module, name, members)
}
