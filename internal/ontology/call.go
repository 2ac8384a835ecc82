package ontology

import (
	"encoding/json"
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

// Find gives the builtin with a name or alias.
func Find(library *builtin.Library, name string) (*builtin.Decl, error) {
	if d := library.Lookup(name); d != nil {
		return d, nil
	}
	return nil, diag.New(diag.UnknownBuiltin, "there is no builtin %s", value.String(name)).
		WithHint("ontology_manifest() lists the categories").SuggestBuiltin(name, library.Names())
}

// Call gives ish source that calls a builtin. args is an array of arguments in order, an object of
// them by name, or null or empty for none. Each is written as a literal, so none can become code.
func Call(d *builtin.Decl, args json.RawMessage) (string, error) {
	s := d.Parsed()
	return spell(d, s.Params, s.Rest, args)
}

// Stage is like [Call], but gives what stands after a |, so args lack the piped parameter.
func Stage(d *builtin.Decl, args json.RawMessage) (string, error) {
	d = d.AsStage()
	s := d.Parsed()
	params := s.Params
	if s.Piped < len(params) {
		params = slices.Delete(slices.Clone(params), s.Piped, s.Piped+1)
	}
	return spell(d, params, s.Rest, args)
}

// Literal gives ish source that has the value of a JSON text.
func Literal(data json.RawMessage) (string, error) {
	v, err := decode(data)
	if err != nil {
		return "", err
	}
	text, err := value.AppendLiteral(nil, v, unmetered{})
	return string(text), err
}

func decode(data json.RawMessage) (value.Value, error) {
	if len(data) == 0 {
		return value.Null(), nil
	}
	return jsonvalue.Decode(string(data), unmetered{})
}

// unmetered serves for values read from JSON, which are no larger than a small multiple of their text.
type unmetered struct{}

func (unmetered) Reserve(int) error { return nil }

func spell(d *builtin.Decl, params []builtin.Param, rest *builtin.Param, args json.RawMessage) (string, error) {
	decoded, err := decode(args)
	if err != nil {
		return "", err
	}
	ordered, failure := inOrder(params, rest, decoded)
	if failure != nil {
		failure.Builtin, failure.Message = d.FunctionName(), d.FunctionName()+": "+failure.Message
		if failure.Hint == "" {
			failure.Hint = d.Signature
		}
		return "", failure
	}
	if d.Parsed().Constant && len(ordered) == 0 {
		return d.FunctionName(), nil
	}
	list, err := value.AppendLiteral(nil, value.Array(ordered), unmetered{})
	if err != nil {
		return "", err
	}
	return d.FunctionName() + "(" + string(list[1:len(list)-1]) + ")", nil
}

// inOrder leaves the types of the arguments, and the count of positional ones, for the call itself to check.
func inOrder(params []builtin.Param, rest *builtin.Param, args value.Value) ([]value.Value, *diag.Error) {
	for _, p := range params {
		if !p.Optional && !isData(p.Type) {
			return nil, diag.New(diag.BadArg, "%s is a %s, which JSON cannot hold", p.Name, p.Type.Plain()).
				WithHint("write the call as ish code, and run that").Final()
		}
	}
	switch {
	case args.IsNull():
		return nil, nil
	case args.IsArray():
		return args.Items(), nil
	case args.IsRecord():
		return byName(params, rest, args.Record())
	}
	return nil, diag.New(diag.BadArg, "the arguments must be an array or an object, not %s", value.Describe(args))
}

func byName(params []builtin.Param, rest *builtin.Param, args *value.Record) ([]value.Value, *diag.Error) {
	var names []string
	for _, p := range params {
		names = append(names, p.Name)
	}
	var more value.Value
	if rest != nil {
		names = append(names, rest.Name)
		if more, _ = args.Get(rest.Name); !more.IsNull() && !more.IsArray() {
			return nil, diag.New(diag.BadArg, "%s must be an array of arguments, not %s", rest.Name, value.Describe(more))
		}
	}
	for _, key := range args.Keys() {
		if !slices.Contains(names, key) {
			return nil, diag.New(diag.BadArg, "there is no parameter %s", value.Key(key)).Suggest(key, names)
		}
	}
	ordered, given := make([]value.Value, len(params)), 0
	for i, p := range params {
		var present bool
		switch ordered[i], present = args.Get(p.Name); {
		case present:
			given = i + 1
		case !p.Optional:
			return nil, diag.New(diag.BadArg, "the argument %s is missing", p.Name)
		}
	}
	if more.IsArray() && len(more.Items()) > 0 {
		return append(ordered, more.Items()...), nil
	}
	return ordered[:given], nil
}
