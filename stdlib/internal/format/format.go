// Package format holds the builtins that read and write JSON, CSV, YAML, TOML and AECON.
package format

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// Family declares them.
var Family = builtin.Family{
	Title: "Data formats",
	Summary: "Read and write JSON, JSON Lines, CSV, TSV, YAML, TOML and AECON. Text is UTF-8 unless a byte order mark " +
		`or the option encoding (such as "windows-1252" or "utf-16le") says otherwise. Bad text is E_BAD_VALUE.`,
	Builtins: slices.Concat(fileDecls, jsonDecls, csvDecls, configDecls, aeconDecls),
}

// A codec is one format. open, save and the format's own builtins all go through it.
type codec struct {
	name       string
	extensions []string
	// The options that it takes, as the fields of a signature.
	readOptions, writeOptions string

	decode func(c *builtin.Context, in source, options value.Value) (value.Value, error)
	encode func(c *builtin.Context, w io.Writer, v, options value.Value) error
}

var codecs = []*codec{jsonCodec, jsonlCodec, csvCodec, tsvCodec, yamlCodec, tomlCodec}

// codecFor picks the format that the options name, or else the one that the path's extension stands for.
func codecFor(path string, options value.Value) *codec {
	name := builtin.Option(options, "format")
	for _, f := range codecs {
		if name.IsNull() && f.ownsExtension(path) || name.IsString() && name.Str() == f.name {
			return f
		}
	}
	return textCodec
}

func (f *codec) ownsExtension(path string) bool {
	return slices.Contains(f.extensions, strings.ToLower(filepath.Ext(path)))
}

// from implements a builtin such as from_json.
func (f *codec) from(c *builtin.Context, args []value.Value) (value.Value, error) {
	in, err := f.given(args[0], args[1])
	if err != nil {
		return value.Null(), err
	}
	return f.decode(c, in, args[1])
}

// given makes a source of an argument, unless it is plainly a file's name and not its content.
func (f *codec) given(text, options value.Value) (source, error) {
	if text.IsString() && !strings.ContainsAny(text.Str(), "\n\t ,;") && f.ownsExtension(text.Str()) {
		return source{}, diag.New(diag.BadArg, "%s is the name of a file, not its text", text).WithHint("write open(%s)", text)
	}
	return newSource(source{text: text}, options)
}

// to implements a builtin such as to_csv.
func (f *codec) to(c *builtin.Context, args []value.Value) (value.Value, error) {
	v, options := args[0], value.Null()
	if len(args) > 1 {
		options = args[1]
	}
	return value.Text{WriteTo: func(w io.Writer) error { return f.encode(c, w, v, options) }}.Value(), nil
}

// rowsOnly refuses a value that a format of rows cannot hold.
func rowsOnly(v value.Value) error {
	if v.HasItems() {
		return nil
	}
	return diag.New(diag.BadArg, "the format holds an Array of rows, not %s", value.Describe(v)).WithHint("for one row, write [x]")
}

// stringOption gives "" for an option that is absent.
func stringOption(options value.Value, name string) string {
	if v := builtin.Option(options, name); v.IsString() {
		return v.Str()
	}
	return ""
}
