// Package discovery holds the builtins by which an agent learns the library and mends a failed call.
package discovery

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/ontology"
	"github.com/ish-lang/ish/internal/value"
)

// Family declares them.
var Family = builtin.Family{
	Title:    "Discovery",
	Summary:  "The library as data, the repair of a failed call, and sessions in which to try code.",
	Builtins: slices.Concat(descriptions, sessions),
}

var descriptions = []*builtin.Decl{
	{
		Signature: "ontology_manifest() -> {total_builtins: Int, categories: Array<{category: String, count: Int, effects: Array<String>}>, hint: String}",
		Effects:   effect.Pure,
		Summary:   "Lists the categories of builtins, each with its size and effects.",
		Example:   `ontology_manifest().categories | first(.category == "Text") | .effects  #=> ["pure"]`,
		Run: func(c *builtin.Context, _ []value.Value) (value.Value, error) {
			return ontology.Manifest(c.Script.Library), nil
		},
	},
	{
		Signature: "ontology_describe(name: String) -> Record",
		Effects:   effect.Pure,
		Summary:   "Describes a builtin, with its parameters, result, effects, example and JSON Schema, or lists a category or a module.",
		Example: `ontology_describe("rm").effect  #=> "destructive"
ontology_describe("take").json_schema.required  #=> ["items", "n"]
ontology_describe("Paths").builtins[0].name  #=> "path_join"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return ontology.Describe(c.Script.Library, args[0].Str())
		},
	},
	{
		Signature: "diagnose(error: {code: String, ...}) -> {code: String, retryable: Bool, hint?: String, did_you_mean?: Array<String>, " +
			"expected?: Any, got?: Any, approval?: Any, builtin?: String, signature?: String, effect?: String, example?: String}",
		Effects: effect.Pure,
		Summary: "Gives what is needed to mend the call that raised an error.",
		Detail:  "That is the error's own advice, and the signature, effect and example of the builtin that failed or was probably meant.",
		Example: `try { file.raed("notes.txt") } catch e { diagnose(e).did_you_mean }  #=> ["read"]
try { upper(1) } catch e { diagnose(e).signature }  #=> "upper(text: String) -> String"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return ontology.Diagnose(c.Script.Library, args[0]), nil
		},
	},
}
