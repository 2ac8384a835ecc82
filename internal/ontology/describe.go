// Package ontology tells a program about the builtins, and lets it call one with data.
// All of it derives from their declarations.
package ontology

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

// Manifest lists the categories, each with its size and the effects of its builtins.
func Manifest(library *builtin.Library) value.Value {
	var categories []value.Value
	shape, total := value.NewShape("category", "count", "effects"), 0
	for _, family := range library.Families {
		var effects effect.Set
		for _, d := range family.Builtins {
			effects |= d.Effects
		}
		total += len(family.Builtins)
		categories = append(categories, shape.New(value.String(family.Title), value.Int(len(family.Builtins)), value.Strings(effects.Names())))
	}
	return value.NewShape("total_builtins", "categories", "hint").New(
		value.Int(total), value.Array(categories), value.String("ontology_describe takes the name of a category, a module or a builtin"))
}

// Describe describes the builtin, or else the module or category, that has a name.
func Describe(library *builtin.Library, name string) (value.Value, error) {
	if d := library.Lookup(name); d != nil {
		return Builtin(library, d), nil
	}
	topics := library.Names()
	if members := library.Members(name); members != nil && !isTitle(library, name) {
		names := make([]string, len(members))
		for i, member := range members {
			names[i] = name + "." + member
		}
		return listing(library, name, "The members of the module "+name+".", names), nil
	}
	for _, family := range library.Families {
		if strings.EqualFold(family.Title, name) {
			names := make([]string, len(family.Builtins))
			for i, d := range family.Builtins {
				names[i] = d.FunctionName()
			}
			return listing(library, family.Title, family.Summary, names), nil
		}
		topics = append(topics, family.Title)
	}
	return value.Null(), diag.New(diag.UnknownBuiltin, "there is no builtin, module or category %s", value.String(name)).
		WithHint("ontology_manifest() lists the categories").SuggestBuiltin(name, topics)
}

func isTitle(library *builtin.Library, name string) bool {
	return slices.ContainsFunc(library.Families, func(family builtin.Family) bool { return family.Title == name })
}

func listing(library *builtin.Library, title, summary string, names []string) value.Value {
	shape, rows := value.NewShape("name", "effect", "summary"), make([]value.Value, len(names))
	for i, name := range names {
		d := library.Lookup(name)
		rows[i] = shape.New(value.String(name), value.String(Effect(d)), value.String(d.Summary))
	}
	return value.NewShape("category", "summary", "builtins").New(value.String(title), value.String(summary), value.Array(rows))
}

// Builtin describes one builtin in full.
func Builtin(library *builtin.Library, d *builtin.Decl) value.Value {
	var fields value.RecordBuilder
	fields.Set("builtin", value.String(d.FunctionName()))
	fields.Set("category", value.String(category(library, d)))
	fields.Set("signature", value.String(d.Signature))
	if d.Stage != nil {
		fields.Set("stage_signature", value.String(d.Stage.Signature))
	}
	if stage := d.AsStage().Parsed(); stage.Param(stage.Piped) != nil {
		fields.Set("piped", value.String(stage.Param(stage.Piped).Name))
	}
	fields.Set("description", value.String(Description(d)))
	fields.Set("aliases", value.Strings(d.Aliases))
	fields.Set("effect", value.String(Effect(d)))
	fields.Set("effects", value.Strings(d.Effects.Names()))
	fields.Set("effect_declared", value.Bool(d.Effects != 0))
	fields.Set("parameters", describeParameters(d.Parsed()))
	fields.Set("return_type", value.String(d.Parsed().Result.Text))
	fields.Set("examples", value.ArrayOf(value.String(strings.TrimSpace(d.Example))))
	fields.Set("json_schema", ArgumentSchema(d))
	return fields.Build()
}

// Description says in prose what a builtin does.
func Description(d *builtin.Decl) string { return strings.TrimSpace(d.Summary + " " + d.Detail) }

// Effect names the gravest of a builtin's effect classes.
func Effect(d *builtin.Decl) string {
	names := d.Effects.Names()
	return names[len(names)-1]
}

func category(library *builtin.Library, d *builtin.Decl) string {
	for _, family := range library.Families {
		if slices.Contains(family.Builtins, d) {
			return family.Title
		}
	}
	return ""
}

func describeParameters(s *builtin.Signature) value.Value {
	shape := value.NewShape("name", "type", "required", "variadic")
	var rows []value.Value
	for _, p := range s.Params {
		rows = append(rows, shape.New(value.String(p.Name), value.String(brief(p.Type)), value.Bool(!p.Optional), value.Bool(false)))
	}
	if p := s.Rest; p != nil {
		rows = append(rows, shape.New(value.String(p.Name), value.String(brief(p.Type)), value.Bool(false), value.Bool(true)))
	}
	return value.Array(rows)
}

// brief spells a type without a Record's fields, which the signature and the schema both have.
func brief(t *builtin.Type) string {
	if t.Fields != nil {
		return t.Kinds.String()
	}
	return t.Plain()
}
