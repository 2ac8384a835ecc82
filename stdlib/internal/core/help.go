package core

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var helps = []*builtin.Decl{
	{
		Signature: "help(topic?: String | Function | Record) -> String | Array<{name: String, family: String, summary: String}>",
		Effects:   effect.Pure,
		Summary:   "Describes a builtin, a module or a family, or lists every builtin.",
		Example: `help("sort_by") | lines | first | starts_with("sort_by(")  #=> true
help() | where(.family == "Collections" && contains(.name, "join")) | .name  #=> ["inner_join", "left_join", "outer_join"]`,
		Run: help,
	},
}

func help(c *builtin.Context, args []value.Value) (value.Value, error) {
	topic := args[0]
	switch {
	case topic.IsNull():
		return catalogue(c.Script.Library), nil
	case topic.IsString():
		if pages := pagesNamed(c.Script.Library, topic.Str()); pages != nil {
			return value.String(strings.Join(pages, "\n\n")), nil
		}
		return value.Null(), noBuiltin(c, topic.Str()).WithHint(`to search, write help() | where(contains(.summary, "word"))`)
	case topic.IsFunction():
		if d, ok := topic.Function().Code.(*builtin.Decl); ok {
			return value.String(builtinPage(d)), nil
		}
	default:
		if module, ok := moduleName(c.Script.Library, topic.Record()); ok {
			return value.String(modulePage(c.Script.Library, module)), nil
		}
	}
	return value.Null(), diag.New(diag.BadArg, "only builtins and their modules have help, and %s is neither", value.Describe(topic))
}

var catalogueShape = value.NewShape("name", "family", "summary")

func catalogue(library *builtin.Library) value.Value {
	var rows []value.Value
	for _, family := range library.Families {
		for _, d := range family.Builtins {
			rows = append(rows, catalogueShape.New(value.String(d.FunctionName()), value.String(family.Title), value.String(d.Summary)))
		}
	}
	return value.Array(rows)
}

// pagesNamed gives every page for a name: str, for one, is both a builtin and a module.
func pagesNamed(library *builtin.Library, name string) []string {
	if module, _, _ := strings.Cut(name, "."); library.Dialect != nil && library.Dialect(module) != nil {
		if library = library.Dialect(module).Library; name == module {
			return []string{familyPage(library.Families[0])}
		}
	}
	var pages []string
	if d := library.Lookup(name); d != nil {
		pages = append(pages, builtinPage(d))
	}
	if library.Members(name) != nil {
		pages = append(pages, modulePage(library, name))
	}
	for _, family := range library.Families {
		if family.Title == name || pages == nil && strings.EqualFold(family.Title, name) {
			pages = append(pages, familyPage(family))
		}
	}
	return pages
}

// moduleName finds the module of which members is the value.
func moduleName(library *builtin.Library, members *value.Record) (string, bool) {
	for _, name := range library.Names() {
		known := library.Members(name)
		lacks := func(member string) bool { return !slices.Contains(members.Keys(), member) }
		if known != nil && len(known) == members.Len() && !slices.ContainsFunc(known, lacks) {
			return name, true
		}
	}
	return "", false
}

func builtinPage(d *builtin.Decl) string {
	lines := []string{d.Signature, "", d.Summary}
	if d.Detail != "" {
		lines = append(lines, d.Detail)
	}
	lines = append(lines, "")
	switch {
	case d.Stage != nil:
		lines = append(lines, strings.TrimSpace("After |: "+d.Stage.Signature+"\n  "+d.Stage.Summary))
	case d.Piped != "":
		lines = append(lines, "Piped parameter: "+d.Piped)
	}
	lines = append(lines, "Effects: "+d.Effects.String())
	if len(d.Aliases) > 0 {
		lines = append(lines, "Aliases: "+strings.Join(d.Aliases, ", "))
	}
	if d.Example != "" {
		lines = append(lines, "", "Example:", "  "+strings.ReplaceAll(strings.TrimSpace(d.Example), "\n", "\n  "))
	}
	return strings.Join(lines, "\n")
}

func modulePage(library *builtin.Library, module string) string {
	lines := []string{fmt.Sprintf("The module %s:", module), ""}
	for _, member := range slices.Sorted(slices.Values(library.Members(module))) {
		name := module + "." + member
		lines = append(lines, listing(name, library.Lookup(name)))
	}
	return strings.Join(lines, "\n")
}

func familyPage(family builtin.Family) string {
	lines := []string{family.Title + ": " + family.Summary, ""}
	for _, d := range family.Builtins {
		lines = append(lines, listing(d.FunctionName(), d))
	}
	return strings.Join(lines, "\n")
}

// listing gives the signature, under a name that may be an alias, and the summary.
func listing(name string, d *builtin.Decl) string {
	return name + strings.TrimPrefix(d.Signature, d.FunctionName()) + "\n  " + d.Summary
}
