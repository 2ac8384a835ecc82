package agentapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/ontology"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib"
)

// toolDot stands for the dot in a tool's name, where models' APIs allow none.
const toolDot = "-"

type entry struct {
	*builtin.Decl
	category string
}

// entries gives the builtins of a category or else a module, or all of them if name is empty.
func entries(name string) (found []entry, err error) {
	var titles []string
	for _, family := range stdlib.Library().Families {
		titles = append(titles, family.Title)
		for _, d := range family.Builtins {
			inModule := slices.ContainsFunc(append([]string{d.FunctionName()}, d.Aliases...), func(spelling string) bool {
				return strings.HasPrefix(spelling, name+".")
			})
			if name == "" || inModule || strings.EqualFold(family.Title, name) {
				found = append(found, entry{d, family.Title})
			}
		}
	}
	if found == nil {
		return nil, diag.New(diag.BadArg, "there is no category or module %q", name).Suggest(name, titles).
			WithHint("the categories are %s", strings.Join(titles, ", "))
	}
	return found, nil
}

// Builtins lists the builtins of a category or a module, or all of them.
func Builtins(category string) (value.Value, error) {
	found, err := entries(category)
	shape, rows := value.NewShape("name", "category", "effect", "signature", "summary"), make([]value.Value, len(found))
	for i, e := range found {
		rows[i] = shape.New(value.String(e.FunctionName()), value.String(e.category), value.String(ontology.Effect(e.Decl)),
			value.String(e.Signature), value.String(e.Summary))
	}
	return value.Array(rows), err
}

// Schema describes the builtins of a category or a module, or all of them, in a format that docs/http-api.md names.
func (s *Server) Schema(format, category string) (value.Value, error) {
	if format == "openapi" {
		if category != "" {
			return value.Null(), diag.New(diag.BadArg, "the OpenAPI document has no categories").WithHint("leave the category out")
		}
		document, err := s.openAPI()
		if err != nil {
			return value.Null(), err
		}
		return jsonvalue.Decode(string(document), valueLimit(maxValue))
	}
	spell, err := speller(cmp.Or(format, "compact"))
	if err != nil {
		return value.Null(), err
	}
	found, err := entries(category)
	var items []value.Value
	for _, e := range found {
		if item := spell(e.Decl); !item.IsNull() {
			items = append(items, item)
		}
	}
	return value.Array(items), err
}

func speller(format string) (func(*builtin.Decl) value.Value, error) {
	switch format {
	case "compact":
		return func(d *builtin.Decl) value.Value { return value.String(d.Signature) }, nil
	case "json", "ontology":
		return func(d *builtin.Decl) value.Value { return ontology.Builtin(stdlib.Library(), d) }, nil
	case "claude", "anthropic":
		return func(d *builtin.Decl) value.Value { return tool(d, "input_schema") }, nil
	case "gemini":
		return func(d *builtin.Decl) value.Value { return tool(d, "parametersJsonSchema") }, nil
	case "openai":
		return func(d *builtin.Decl) value.Value {
			function := tool(d, "parameters")
			if function.IsNull() {
				return function
			}
			return value.NewShape("type", "function").New(value.String("function"), function)
		}, nil
	}
	formats := []string{"compact", "json", "openai", "claude", "gemini", "openapi"}
	return nil, diag.New(diag.BadArg, "there is no format %q", format).Suggest(format, formats).
		WithHint("the formats are %s", strings.Join(formats, ", "))
}

// tool declares a builtin for a model's API, or gives null for one that needs more than JSON can hold.
func tool(d *builtin.Decl, schemaKey string) value.Value {
	if _, err := ontology.Call(d, nil); err != nil {
		return value.Null()
	}
	return value.NewShape("name", "description", schemaKey).New(
		value.String(strings.ReplaceAll(d.FunctionName(), ".", toolDot)), value.String(ontology.Description(d)), ontology.ArgumentSchema(d))
}

// typeInfo describes one type, or lists them all.
func typeInfo(name string) (value.Value, error) {
	shape := value.NewShape("name", "json", "example")
	var rows []value.Value
	for _, t := range []struct{ name, json, example string }{
		{"Null", "null", "null"},
		{"Bool", "boolean", "true"},
		{"Int", "integer", "42"},
		{"Float", "number", "2.5"},
		{"String", "string", `"text"`},
		{"Array", "array", "[1, 2]"},
		{"Record", "object", `{name: "a"}`},
		{"Function", "none", "fn(x) => x * 2"},
	} {
		row := shape.New(value.String(t.name), value.String(t.json), value.String(t.example))
		if rows = append(rows, row); t.name == name {
			return row, nil
		}
	}
	if name != "" {
		return value.Null(), diag.New(diag.BadArg, "there is no type %q", name).WithHint("leave type_name out to list them")
	}
	return value.Array(rows), nil
}
