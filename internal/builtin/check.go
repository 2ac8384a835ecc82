package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// CheckCount returns an error unless the builtin takes that many arguments.
func (d *Decl) CheckCount(count int) error {
	s := d.Parsed()
	if s.Takes(count) {
		return nil
	}
	return WrongCount(d.FunctionName(), s.Required, len(s.Params), s.Rest != nil, count).WithHint("%s", d.Signature)
}

// WrongCount makes the error for a call of any function with too few or too many arguments.
func WrongCount(name string, least, most int, rest bool, given int) *diag.Error {
	expected, last := fmt.Sprint(least), least
	switch {
	case rest:
		expected = "at least " + expected
	case most > least:
		expected, last = fmt.Sprintf("%d to %d", least, most), most
	}
	if expected += " argument"; last != 1 || most > least && !rest {
		expected += "s"
	}
	return diag.New(diag.BadArg, "%s takes %s, but got %d", name, expected, given).
		With("expected", expected).With("got", given)
}

// Bind checks args, which has a place for each parameter. It fills in defaults,
// and gathers any Stream or Text that its parameter cannot read as it comes.
func (d *Decl) Bind(args []value.Value, meter value.Meter) (err error) {
	s := d.Parsed()
	for i, arg := range args {
		p := s.Param(i)
		kind := arg.Kind()
		if kind == value.NullKind && p.Optional {
			args[i] = p.Default
			continue
		}
		if p.Type.Kinds.Has(kind) && !p.Type.detailed {
			continue
		}
		if value.Lazy.Has(kind) && !p.Type.Kinds.Has(kind) {
			if args[i], err = arg.Collect(meter); err != nil {
				return err
			}
		}
		if err := p.Type.check(args[i], p.Name); err != nil {
			err.Hint = cmp.Or(d.likelyMistake(args, i), err.Hint, d.Signature)
			err.Message, err.Builtin = d.FunctionName()+": "+err.Message, d.FunctionName()
			return err
		}
	}
	return nil
}

// likelyMistake gives a hint for the habit that made argument i wrong, or "".
func (d *Decl) likelyMistake(args []value.Value, i int) string {
	s := d.Parsed()
	fits := func(v value.Value, at int) bool { return s.Param(at).Type.check(v, "") == nil }
	isFlag := func(v value.Value) bool {
		return v.IsString() && len(v.Str()) > 1 && v.Str()[0] == '-' && unicode.IsLetter(rune(v.Str()[1]))
	}
	switch {
	case i+1 < len(args) && !args[i+1].IsNull() && fits(args[i+1], i) && fits(args[i], i+1):
		return fmt.Sprintf("%s comes before %s: %s", s.Param(i).Name, s.Param(i+1).Name, d.Signature)
	case d.Slip.Hint != "" && slices.ContainsFunc(args, d.Slip.shows):
		return d.Slip.Hint
	case i > 0 && isFlag(args[0]):
		return "it takes no flags: " + d.Signature
	case args[i].IsFunction():
		if named, ok := args[i].Function().Code.(*Decl); ok {
			return fmt.Sprintf("a function needs parentheses to be called: %s()", named.FunctionName())
		}
	}
	return ""
}

// Check returns an error unless v has the type. The message calls v by the given name.
func (t *Type) Check(v value.Value, name string) error {
	if err := t.check(v, name); err != nil {
		return err
	}
	return nil
}

func (t *Type) check(v value.Value, name string) *diag.Error {
	switch {
	case !t.Kinds.Has(v.Kind()):
		return t.mismatch(v, name)
	case !t.detailed:
		return nil
	case t.Choices != nil:
		return t.checkChoices(v, name)
	case t.Literal != nil && v.Str() != *t.Literal, t.Opaque != "" && v.TypeName() != t.Opaque:
		return t.mismatch(v, name)
	case t.Item != nil:
		for i, item := range v.Items() {
			if t.Item.check(item, "") != nil { // the name is only worth making for a failure
				return t.Item.check(item, fmt.Sprintf("%s[%d]", name, i))
			}
		}
	case v.IsRecord():
		return t.checkFields(v.Record(), name)
	}
	return nil
}

func (t *Type) checkChoices(v value.Value, name string) *diag.Error {
	var nearest []*diag.Error
	for _, choice := range t.Choices {
		if choice.Kinds.Has(v.Kind()) {
			err := choice.check(v, name)
			if err == nil {
				return nil
			}
			nearest = append(nearest, err)
		}
	}
	if len(nearest) == 1 && !v.IsString() {
		return nearest[0]
	}
	return t.mismatch(v, name)
}

func (t *Type) checkFields(r *value.Record, name string) *diag.Error {
	for _, key := range r.Keys() {
		if !t.Open && !slices.ContainsFunc(t.Fields, func(f Param) bool { return f.Name == key }) {
			known := make([]string, len(t.Fields))
			for i, field := range t.Fields {
				known[i] = field.Name
			}
			return diag.New(diag.BadArg, "%s cannot have the field %s", name, value.Key(key)).
				Suggest(key, known).WithHint("it may have %s", strings.Join(known, ", "))
		}
	}
	for _, field := range t.Fields {
		v, present := r.Get(field.Name)
		switch {
		case field.Optional && v.IsNull():
		case !present:
			return diag.New(diag.BadArg, "%s needs the field %s", name, field.Name)
		case field.Type.check(v, "") != nil:
			return field.Type.check(v, name+"."+field.Name)
		}
	}
	return nil
}

func (t *Type) mismatch(v value.Value, name string) *diag.Error {
	expected := t.Plain()
	err := diag.New(diag.BadArg, "%s must be %s, not %s", name, expected, value.Describe(v)).
		With("expected", expected).With("got", v.TypeName())
	if v.HasText() && t.Kinds.Has(value.StreamKind) && !t.Kinds.Has(value.StringKind) {
		return err.WithHint("to work on each line of a text, put | lines first")
	}
	return err
}
