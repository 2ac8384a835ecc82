package format

import (
	"bytes"
	"io"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

const (
	jsonReadOptions  = `big_ints?: "string" | "float"`
	jsonWriteOptions = "indent?: Int, sort_keys?: Bool"
)

var jsonDecls = []*builtin.Decl{
	{
		Signature: "from_json(text: Text, options?: {" + jsonReadOptions + ", " + encodingOption + "}) -> Any",
		Aliases:   []string{"json_parse", "json.parse"},
		Effects:   effect.Pure,
		Summary:   "Reads JSON, keeping the order of keys.",
		Detail: "A number with a point or an exponent is a Float, and any other an Int. An integer that does not fit " +
			"is an error unless big_ints says what to make of it. If a key repeats, its last value wins.",
		Example: `'{"id": 9007199254740993, "load": 2.0}' | from_json  #=> {id: 9007199254740993, load: 2.0}
from_json("[1, 2,]")  #!> E_BAD_VALUE trailing comma`,
		Run: jsonCodec.from,
	},
	{
		Signature: "to_json(value: Any, indent?: Int | {" + jsonWriteOptions + "}) -> String",
		Aliases:   []string{"json_stringify", "json.stringify"},
		Effects:   effect.Pure,
		Summary:   "Writes a value as JSON, on one line unless it is given an indent.",
		Detail:    "A Function, or a String that is not UTF-8, is an error.",
		Example: `{b: [1, 2.0], a: null} | to_json  #=> "{\"b\":[1,2.0],\"a\":null}"
[1] | to_json(2)  #=> "[\n  1\n]"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			text, err := appendJSON(c, args[0], args[1], jsonvalue.Options{})
			return value.String(string(text)), err
		},
	},
	{
		Signature: "canonical(value: Any) -> String",
		Effects:   effect.Pure,
		Summary:   "Writes a value as compact JSON with sorted keys, for hashes and snapshots.",
		Example:   `canonical({b: 1, a: {d: 2, c: 3}})  #=> "{\"a\":{\"c\":3,\"d\":2},\"b\":1}"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			text, err := jsonvalue.Append(nil, args[0], jsonvalue.Options{SortKeys: true}, c.Budget)
			return value.String(string(text)), err
		},
	},
	{
		Signature: "save_json(path: String, value: Any, indent?: Int | {" + jsonWriteOptions + "}) -> " + writtenType,
		Aliases:   []string{"json.save"},
		Piped:     "value",
		Effects:   effect.WriteLocal,
		Summary:   "Writes a value to a file as JSON, indented by 2, whatever the file's extension.",
		Example: `{debug: true} | save_json(".apprc")
read_text(".apprc")  #=> "{\n  \"debug\": true\n}\n"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return replace(c, args[0].Str(), func(w io.Writer) error { return jsonCodec.encode(c, w, args[1], args[2]) })
		},
	},
	{
		Signature: "json_set(path: String, key: String | Array<String | Int>, value: Any) -> " + writtenType,
		Effects:   effect.ReadLocal | effect.WriteLocal,
		Summary:   "Sets one value in a JSON file, and leaves every other byte as it is.",
		Detail: `The key is written as "a.b[0].c", or as an Array where a name holds a dot. Missing fields are added, ` +
			"and the index just past the end of an Array adds an item.",
		Example: `json_set("package.json", "scripts.lint", "eslint .")
open("package.json").scripts.lint  #=> "eslint ."`,
		Run: jsonSet,
	},
	{
		Signature: "from_jsonl(text: Text, options?: {" + jsonReadOptions + ", " + encodingOption + "}) -> Stream<Any>",
		Effects:   effect.Pure,
		Summary:   "Reads a JSON value from each line that is not blank, as the lines arrive.",
		Example:   `"{\"n\": 1}\n{\"n\": 2}\n" | from_jsonl | .n  #=> [1, 2]`,
		Run:       jsonlCodec.from,
	},
	{
		Signature: "to_jsonl(items: Stream<Any>) -> Text",
		Effects:   effect.Pure,
		Summary:   "Writes each item as a line of JSON.",
		Example:   `[{n: 1}, [2]] | to_jsonl  #=> "{\"n\":1}\n[2]\n"`,
		Run:       jsonlCodec.to,
	},
}

var jsonCodec = &codec{
	name: "json", extensions: []string{".json"},
	readOptions: jsonReadOptions, writeOptions: jsonWriteOptions,
	decode: func(c *builtin.Context, in source, options value.Value) (value.Value, error) {
		return parse(c, in, jsonDecoder(c, options).Decode)
	},
	encode: func(c *builtin.Context, w io.Writer, v, options value.Value) error {
		v, err := v.Collect(c.Budget)
		if err != nil {
			return err
		}
		text, err := appendJSON(c, v, options, jsonvalue.Options{Indent: 2})
		if err == nil {
			_, err = w.Write(append(text, '\n'))
		}
		return err
	},
}

var jsonlCodec = &codec{
	name: "jsonl", extensions: []string{".jsonl", ".ndjson"},
	readOptions: jsonReadOptions,
	decode:      decodeJSONLines,
	encode:      encodeJSONLines,
}

func jsonDecoder(c *builtin.Context, options value.Value) *jsonvalue.Decoder {
	d := &jsonvalue.Decoder{Meter: c.Budget}
	switch stringOption(options, "big_ints") {
	case "string":
		d.BigInts = jsonvalue.BigIntsAsStrings
	case "float":
		d.BigInts = jsonvalue.BigIntsAsFloats
	}
	return d
}

// appendJSON encodes v. What is given, an indent or a Record of options, overrides the layout.
func appendJSON(c *builtin.Context, v, given value.Value, layout jsonvalue.Options) ([]byte, error) {
	const maxIndent = 16
	indent := given
	if given.IsRecord() {
		indent, layout.SortKeys = builtin.Option(given, "indent"), builtin.Option(given, "sort_keys").IsTrue()
	}
	if indent.IsInt() {
		if indent.Int() < 0 || indent.Int() > maxIndent {
			return nil, diag.New(diag.BadArg, "indent must be from 0 to %d, not %d", maxIndent, indent.Int())
		}
		layout.Indent = int(indent.Int())
	}
	return jsonvalue.Append(nil, v, layout, c.Budget)
}

func decodeJSONLines(c *builtin.Context, in source, options value.Value) (value.Value, error) {
	return value.Stream(func(yield func(value.Value) error) error {
		d, number := jsonDecoder(c, options), 0
		return in.eachLine(c, func(line []byte) error {
			if number++; len(bytes.TrimSpace(line)) == 0 {
				return c.Budget.Step(1)
			}
			v, err := d.DecodeLine(string(line), number)
			if err != nil {
				return in.blame(err)
			}
			return yield(v)
		})
	}).Value(), nil
}

func encodeJSONLines(c *builtin.Context, w io.Writer, items, _ value.Value) error {
	if err := rowsOnly(items); err != nil {
		return err
	}
	var line []byte
	return items.Each(func(item value.Value) (err error) {
		if line, err = jsonvalue.Append(line[:0], item, jsonvalue.Options{}, c.Budget); err != nil {
			return err
		}
		line = append(line, '\n')
		_, err = w.Write(line)
		return err
	})
}

func jsonSet(c *builtin.Context, args []value.Value) (value.Value, error) {
	path := args[0].Str()
	steps, err := keySteps(args[1])
	if err != nil {
		return value.Null(), err
	}
	data, err := c.Host.ReadFile(path)
	if err != nil {
		return value.Null(), err
	}
	if data, err = jsonvalue.Set(string(data), steps, args[2], c.Budget); err != nil {
		return value.Null(), source{path: path}.blame(err)
	}
	return replace(c, path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// keySteps reads a key such as "a.b[0].c".
func keySteps(key value.Value) ([]value.Value, error) {
	if key.IsArray() {
		return key.Items(), nil
	}
	bad := diag.New(diag.BadArg, "the key %s is not of the form a.b[0].c", key).
		WithHint(`give any other key as an Array of its parts: ["a.b", 0]`)
	var steps []value.Value
	for part := range strings.SplitSeq(strings.TrimPrefix(key.Str(), "."), ".") {
		pieces := strings.Split(part, "[")
		if pieces[0] != "" {
			steps = append(steps, value.String(pieces[0]))
		} else if len(pieces) == 1 {
			return nil, bad
		}
		for _, piece := range pieces[1:] {
			digits, closed := strings.CutSuffix(piece, "]")
			index, err := strconv.Atoi(digits)
			if err != nil || !closed {
				return nil, bad
			}
			steps = append(steps, value.Int(index))
		}
	}
	return steps, nil
}
