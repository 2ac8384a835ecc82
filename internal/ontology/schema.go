package ontology

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/value"
)

// ArgumentSchema gives the JSON Schema (2020-12) of a builtin's arguments by name, as [Call] takes them.
// Rest arguments are one array.
func ArgumentSchema(d *builtin.Decl) value.Value {
	s := d.Parsed()
	params := s.Params
	if s.Rest != nil {
		list := &builtin.Type{Kinds: 1 << value.ArrayKind, Item: s.Rest.Type}
		params = append(slices.Clip(params), builtin.Param{Name: s.Rest.Name, Type: list, Optional: true})
	}
	var schema value.RecordBuilder
	setObject(&schema, params, false)
	return schema.Build()
}

// ResultSchema gives the JSON Schema (2020-12) of a builtin's result. No JSON fits a Function or an opaque value.
func ResultSchema(d *builtin.Decl) value.Value { return schemaOf(d.Parsed().Result).Build() }

func schemaOf(t *builtin.Type) *value.RecordBuilder {
	schema := new(value.RecordBuilder)
	switch {
	case t.Kinds&value.AnyKind == value.AnyKind:
	case !isData(t):
		schema.Set("description", value.String("a "+t.Plain()+", which only code can hold"))
		schema.Set("not", new(value.RecordBuilder).Build())
	case t.Choices != nil:
		return unionSchema(t)
	case t.Literal != nil:
		schema.Set("type", value.String("string"))
		schema.Set("const", value.String(*t.Literal))
	case t.Fields != nil:
		setObject(schema, t.Fields, t.Open)
	case t.Kinds.Has(value.ArrayKind):
		items := new(value.RecordBuilder)
		if t.Item != nil {
			items = schemaOf(t.Item)
		}
		schema.Set("type", value.String("array"))
		schema.Set("items", items.Build()) // some model APIs refuse an array without it
	default:
		schema.Set("type", value.String(jsonType(t.Kinds)))
	}
	return schema
}

func unionSchema(t *builtin.Type) *value.RecordBuilder {
	choices := slices.DeleteFunc(slices.Clone(t.Choices), func(choice *builtin.Type) bool { return !isData(choice) })
	if len(choices) == 1 {
		return schemaOf(choices[0])
	}
	var schemas, literals []value.Value
	for _, choice := range choices {
		schemas = append(schemas, schemaOf(choice).Build())
		if choice.Literal != nil {
			literals = append(literals, value.String(*choice.Literal))
		}
	}
	schema := new(value.RecordBuilder)
	if len(literals) == len(choices) {
		schema.Set("type", value.String("string"))
		schema.Set("enum", value.Array(literals))
	} else {
		schema.Set("anyOf", value.Array(schemas))
	}
	return schema
}

func setObject(schema *value.RecordBuilder, fields []builtin.Param, open bool) {
	var properties value.RecordBuilder
	var required []string
	for _, field := range fields {
		property := schemaOf(field.Type)
		if !field.Default.IsNull() {
			property.Set("default", field.Default)
		}
		properties.Set(field.Name, property.Build())
		if !field.Optional {
			required = append(required, field.Name)
		}
	}
	schema.Set("type", value.String("object"))
	schema.Set("properties", properties.Build())
	if required != nil {
		schema.Set("required", value.Strings(required))
	}
	if !open {
		schema.Set("additionalProperties", value.Bool(false))
	}
}

func jsonType(kinds value.Kinds) string {
	switch {
	case kinds.Has(value.FloatKind):
		return "number"
	case kinds.Has(value.IntKind):
		return "integer"
	case kinds.Has(value.StringKind):
		return "string"
	case kinds.Has(value.BoolKind):
		return "boolean"
	case kinds.Has(value.RecordKind):
		return "object"
	}
	return "null"
}

// isData reports whether JSON can hold some value of the type.
func isData(t *builtin.Type) bool { return t.Kinds&^(1<<value.FunctionKind|1<<value.OpaqueKind) != 0 }
