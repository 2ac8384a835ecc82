package format

import (
	"io"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/format/tomlvalue"
	"github.com/ish-lang/ish/stdlib/internal/format/yamlvalue"
)

const yamlOptions = "documents?: Bool"

var configDecls = []*builtin.Decl{
	{
		Signature: "from_yaml(text: Text, options?: {" + yamlOptions + ", " + encodingOption + "}) -> Any",
		Effects:   effect.Pure,
		Summary:   "Reads YAML 1.2, keeping the order of keys and following anchors and merge keys.",
		Detail: "Several documents are an error unless {documents: true} asks for an Array of those that are not empty. " +
			"Keys, dates, yes and no, and integers that start with 0 or do not fit an Int are Strings. " +
			`An application's tag is kept as a Record: !Ref x gives {"!Ref": "x"}. ` +
			"A document may nest 1,000 deep.",
		Example: `"on: [push]\nport: 80" | from_yaml  #=> {on: ["push"], port: 80}
"a: 1\n---\na: 2" | from_yaml({documents: true})  #=> [{a: 1}, {a: 2}]`,
		Run: yamlCodec.from,
	},
	{
		Signature: "to_yaml(value: Any, options?: {" + yamlOptions + "}) -> Text",
		Effects:   effect.Pure,
		Summary:   "Writes a value as YAML, quoting each String that could be taken for something else.",
		Detail:    "With {documents: true}, each item of an Array is a document.",
		Example:   `{country: "NO", ports: [80]} | to_yaml  #=> "country: \"NO\"\nports:\n  - 80\n"`,
		Run:       yamlCodec.to,
	},
	{
		Signature: "from_toml(text: Text, options?: {" + encodingOption + "}) -> Record",
		Effects:   effect.Pure,
		Summary:   "Reads TOML, keeping the order of keys.",
		Detail:    "Dates and times are Strings, spelt as they were written.",
		Example:   `"day = 2024-02-29\n[db]\nport = 5432" | from_toml  #=> {day: "2024-02-29", db: {port: 5432}}`,
		Run:       tomlCodec.from,
	},
	{
		Signature: "to_toml(value: Record) -> Text",
		Effects:   effect.Pure,
		Summary:   "Writes a Record as TOML, keeping the order of keys.",
		Detail:    "TOML has no null, so one is an error. A Record that comes before a plain field is written as an inline table.",
		Example:   `{name: "a", db: {port: 5432}} | to_toml  #=> "name = \"a\"\n\n[db]\nport = 5432\n"`,
		Run:       tomlCodec.to,
	},
}

var yamlCodec = &codec{
	name: "yaml", extensions: []string{".yaml", ".yml"},
	readOptions: yamlOptions, writeOptions: yamlOptions,
	decode: decodeYAML,
	encode: encodeYAML,
}

var tomlCodec = &codec{
	name: "toml", extensions: []string{".toml"},
	decode: func(c *builtin.Context, in source, _ value.Value) (value.Value, error) {
		return parse(c, in, func(text string) (value.Value, error) { return tomlvalue.Decode(text, c.Budget) })
	},
	encode: func(c *builtin.Context, w io.Writer, v, _ value.Value) error {
		text, err := tomlvalue.Encode(v, c.Budget)
		if err == nil {
			_, err = io.WriteString(w, text)
		}
		return err
	},
}

func decodeYAML(c *builtin.Context, in source, options value.Value) (value.Value, error) {
	return parse(c, in, func(text string) (value.Value, error) {
		switch documents, err := yamlvalue.Decode(text, c.Budget); {
		case builtin.Option(options, "documents").IsTrue():
			return value.Array(documents), err
		case len(documents) == 0:
			return value.Null(), err
		case len(documents) == 1:
			return documents[0], nil
		default:
			return value.Null(), diag.New(diag.BadValue, "the YAML has %d documents", len(documents)).
				WithHint("give {documents: true} for an Array of them")
		}
	})
}

func encodeYAML(c *builtin.Context, w io.Writer, v, options value.Value) (err error) {
	separator := ""
	write := func(document value.Value) error {
		text, err := yamlvalue.Encode(document, c.Budget)
		if err == nil {
			_, err = io.WriteString(w, separator+text)
		}
		separator = "---\n"
		return err
	}
	if !builtin.Option(options, "documents").IsTrue() {
		if v, err = v.Collect(c.Budget); err != nil {
			return err
		}
		return write(v)
	}
	if !v.HasItems() {
		return diag.New(diag.BadArg, "the option documents needs an Array, not %s", value.Describe(v))
	}
	return v.Each(write)
}
