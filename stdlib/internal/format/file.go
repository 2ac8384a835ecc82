package format

import (
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

const (
	formatOption = `format?: "json" | "jsonl" | "csv" | "tsv" | "yaml" | "toml" | "text"`
	writtenType  = "{path: String, bytes: Int, success: Bool}"
)

var fileDecls = []*builtin.Decl{
	{
		Signature: "open(path: String, options?: {" + formatOption + ", " + encodingOption + ", " +
			jsonReadOptions + ", " + yamlOptions + ", " + csvReadOptions + "}) -> Any | Stream<Any>",
		Effects: effect.ReadLocal,
		Summary: "Reads a file as the data that its extension promises.",
		Detail: "It knows .json, .jsonl, .ndjson, .csv, .tsv, .yaml, .yml and .toml, in any case, and the option format " +
			"overrides the extension. Any other file gives its text. The other options are those of from_json, from_csv " +
			"and from_yaml. JSON Lines are read as they are wanted, in constant memory.",
		Example: `open("package.json") | type_of  #=> "Record"
open("people.csv") | len  #=> 3
open("people.csv", {format: "text"}) | type_of  #=> "String"`,
		Run: open,
	},
	{
		Signature: "save(path: String, value: Any | Stream<Any> | Text, options?: {" + formatOption + ", " +
			jsonWriteOptions + ", " + yamlOptions + ", " + csvWriteOptions + "}) -> " + writtenType,
		Piped:   "value",
		Effects: effect.WriteLocal,
		Summary: "Writes a value in the format that the file's extension promises, all or nothing.",
		Detail: "It knows the extensions that open does, and takes the options of to_json, to_csv and to_yaml. JSON is indented by 2. " +
			"A String is taken to be in the format already, and is written as it is.",
		Example: `[{id: 1}, {id: 2}] | save("ids.csv")
read_text("ids.csv")  #=> "id\n1\n2\n"`,
		Run: save,
	},
	{
		Signature: "read_text(path: String, options?: {" + encodingOption + "}) -> String",
		Effects:   effect.ReadLocal,
		Summary:   "Reads a file as text.",
		Detail:    "A byte order mark is dropped, and the UTF-16 that one announces is decoded. Line ends stay as they are.",
		Example: `file.write("menu.txt", "caf\xe9")
read_text("menu.txt", {encoding: "latin1"})  #=> "café"`,
		Run: readAs(textCodec.decode),
	},
	{
		Signature: "read_lines(path: String, options?: {" + encodingOption + "}) -> Stream<String>",
		Effects:   effect.ReadLocal,
		Summary:   "Reads a file line by line, in constant memory.",
		Detail:    "The text is decoded as by read_text, and each line loses its LF or CRLF. In a file with no LF, a CR ends a line.",
		Example:   `read_lines("app.log") | len  #=> 4`,
		Run:       readAs(decodeLines),
	},
}

var textCodec = &codec{
	name: "text",
	decode: func(c *builtin.Context, in source, _ value.Value) (value.Value, error) {
		text, err := in.all(c)
		return value.String(text), err
	},
	encode: func(_ *builtin.Context, w io.Writer, v, _ value.Value) error {
		if v.HasText() {
			return v.WriteText(w)
		}
		return diag.New(diag.BadArg, "cannot save %s as text", value.Describe(v)).
			WithHint(`end the name in .json, .jsonl, .csv, .tsv, .yaml or .toml, or give {format: "json"}; for lines, use file.write`)
	},
}

func decodeLines(c *builtin.Context, in source, _ value.Value) (value.Value, error) {
	return value.Stream(func(yield func(value.Value) error) error {
		return in.eachLine(c, func(line []byte) error {
			if len(line) > longLine {
				if err := c.Budget.Reserve(len(line)); err != nil {
					return err
				}
			}
			return yield(value.String(string(line)))
		})
	}).Value(), nil
}

// longLine is the length past which the step that each item costs no longer stands for its memory.
const longLine = 512

func readAs(decode func(*builtin.Context, source, value.Value) (value.Value, error)) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		in, err := newSource(source{path: args[0].Str()}, args[1])
		if err != nil {
			return value.Null(), err
		}
		return decode(c, in, args[1])
	}
}

func open(c *builtin.Context, args []value.Value) (value.Value, error) {
	f := codecFor(args[0].Str(), args[1])
	if err := f.checkOptions(args[1], encodingOption+", "+f.readOptions); err != nil {
		return value.Null(), err
	}
	return readAs(f.decode)(c, args)
}

// checkOptions refuses the options that belong to other formats.
func (f *codec) checkOptions(options value.Value, fields string) error {
	if options.IsNull() {
		return nil
	}
	for name, option := range options.Record().All() {
		if name != "format" && !option.IsNull() && !strings.Contains(" "+fields, " "+name+"?:") {
			return diag.New(diag.BadArg, "the option %s does not apply to %s", name, f.name).
				WithHint(`if the file has another format, name it, as in {format: "csv"}`)
		}
	}
	return nil
}

func save(c *builtin.Context, args []value.Value) (_ value.Value, err error) {
	path, v, options := args[0].Str(), args[1], args[2]
	f := codecFor(path, options)
	if v.HasText() {
		if f == jsonCodec {
			if v, err = checkedJSON(c, v); err != nil {
				return v, err
			}
		}
		f = textCodec
	}
	if err := f.checkOptions(options, f.writeOptions); err != nil {
		return value.Null(), err
	}
	return replace(c, path, func(w io.Writer) error { return f.encode(c, w, v, options) })
}

// checkedJSON refuses a text that was meant to be encoded, and is not JSON already.
func checkedJSON(c *builtin.Context, text value.Value) (value.Value, error) {
	whole := value.Buffer{Meter: c.Budget}
	if err := text.WriteText(&whole); err != nil {
		return value.Null(), err
	}
	d := jsonvalue.Decoder{Meter: c.Budget, BigInts: jsonvalue.BigIntsAsStrings}
	_, err := d.Decode(whole.String())
	if diag.Is(err, diag.BadValue) {
		err = diag.From(err).WithHint("save writes a String as it is; to write it as a JSON string, use save_json")
	}
	return value.String(whole.String()), err
}

var writtenShape = value.NewShape("path", "bytes", "success")

func replace(c *builtin.Context, path string, write func(io.Writer) error) (value.Value, error) {
	var out counter
	err := c.Host.Replace(path, func(w io.Writer) error {
		out.Writer = w
		return write(&out)
	})
	return writtenShape.New(value.String(path), value.Int(out.bytes), value.Bool(true)), err
}

type counter struct {
	io.Writer
	bytes int
}

func (c *counter) Write(p []byte) (int, error) {
	n, err := c.Writer.Write(p)
	c.bytes += n
	return n, err
}
