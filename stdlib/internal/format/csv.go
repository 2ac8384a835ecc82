package format

import (
	"cmp"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/format/csvvalue"
)

const (
	csvWriteOptions = "delimiter?: String, header?: Bool, columns?: Array<String>, escape_formulas?: Bool"
	csvReadOptions  = csvWriteOptions + ", skip?: Int, skip_footer?: Int, ragged?: Bool, quotes?: Bool, " +
		`infer?: Bool, strings?: Array<String>, nulls?: Array<String>, decimal?: "." | ","`

	csvReadParams  = "(text: Text, options?: {" + csvReadOptions + ", " + encodingOption + "})"
	csvWriteParams = "(rows: Stream<Record>, options?: Array<String> | {" + csvWriteOptions + "})"
)

var csvDecls = []*builtin.Decl{
	{
		Signature: "from_csv" + csvReadParams + " -> Stream<Record>",
		Effects:   effect.Pure,
		Summary:   "Reads CSV as a Record for each row, with a type for each column.",
		Detail: "A column is of Ints, Floats or Bools if all its cells are, and a blank cell is then null. A column that " +
			"would lose something (01234, +1555, 12e3, 20 digits) stays Strings; 1.10 is a Float. strings names further " +
			"columns to keep as text, {infer: false} keeps all, and nulls lists cells such as \"NA\" that stand for null.\n\n" +
			"The delimiter (comma, semicolon, tab or bar) and the decimal mark are found from the text unless delimiter and " +
			"decimal give them. Blank rows and repeats of the header are skipped. Names are trimmed, a repeated one becomes " +
			"name_2, and a missing one column3. With {header: false} or columns, the first row is data.\n\n" +
			"What is in doubt is an error that names its option: skip (lines above the header), skip_footer (rows such as a total), " +
			"ragged (rows of other lengths) or {quotes: false}. The apostrophe that to_csv puts before a formula is taken off, " +
			"unless escape_formulas is false. A row may have 100,000 cells.",
		Example: `"zip,n\n01234,1\n99501,\n" | from_csv  #=> [{zip: "01234", n: 1}, {zip: "99501", n: null}]
"Prices\nitem;eur\ntea;2,5\n" | from_csv({skip: 1})  #=> [{item: "tea", eur: 2.5}]`,
		Run: csvCodec.from,
	},
	{
		Signature: "to_csv" + csvWriteParams + " -> Text",
		Effects:   effect.Pure,
		Summary:   "Writes Records as CSV, with the columns given or else every field that any row has.",
		Detail: "Null and a missing field are blank, and an Array or a Record is JSON. A String that a spreadsheet would run " +
			"(it starts with =, +, - or @) gets an apostrophe in front, which from_csv takes off; {escape_formulas: false} " +
			"leaves it bare. CSV has no types, so the String \"12\" reads back as an Int.",
		Example: `[{a: 1}, {a: -2, b: "=x, y"}] | to_csv  #=> "a,b\n1,\n-2,\"'=x, y\"\n"
[{a: 1, b: 2}] | to_csv(["b"])  #=> "b\n2\n"`,
		Run: csvCodec.to,
	},
	{
		Signature: "from_tsv" + csvReadParams + " -> Stream<Record>",
		Effects:   effect.Pure,
		Summary:   "Reads tab-separated text, as from_csv does.",
		Example:   `"name\tage\nDoe, J\t41\n" | from_tsv  #=> [{name: "Doe, J", age: 41}]`,
		Run:       tsvCodec.from,
	},
	{
		Signature: "to_tsv" + csvWriteParams + " -> Text",
		Effects:   effect.Pure,
		Summary:   "Writes Records as tab-separated text, as to_csv does.",
		Example:   `[{a: 1, b: "x"}] | to_tsv  #=> "a\tb\n1\tx\n"`,
		Run:       tsvCodec.to,
	},
	{
		Signature: "csv_columns" + csvReadParams + " -> Array<String>",
		Effects:   effect.Pure,
		Summary:   "Lists the columns that from_csv would give, even if there are no rows.",
		Example:   `"id, name,name\n" | csv_columns  #=> ["id", "name", "name_2"]`,
		Run:       csvColumns,
	},
}

var (
	csvCodec = tableCodec("csv", ",")
	tsvCodec = tableCodec("tsv", "\t")
)

func tableCodec(name, delimiter string) *codec {
	return &codec{
		name: name, extensions: []string{"." + name},
		readOptions: csvReadOptions, writeOptions: csvWriteOptions,
		decode: func(c *builtin.Context, in source, options value.Value) (value.Value, error) {
			table, err := readTable(c, in, options, csvvalue.ReadOptions{Usual: delimiter})
			if err != nil {
				return value.Null(), err
			}
			return table.Rows(c.Budget).Value(), nil
		},
		encode: func(c *builtin.Context, w io.Writer, rows, options value.Value) error {
			given, err := delimiterOption(options)
			if err := cmp.Or(err, rowsOnly(rows)); err != nil {
				return err
			}
			columns := options
			if !options.IsArray() {
				columns = builtin.Option(options, "columns")
			}
			return csvvalue.Write(w, rows, csvvalue.WriteOptions{
				Delimiter:     cmp.Or(given, delimiter),
				Columns:       stringsOf(columns),
				NoHeader:      builtin.Option(options, "header").IsFalse(),
				AllowFormulas: builtin.Option(options, "escape_formulas").IsFalse(),
			}, c.Budget)
		},
	}
}

func csvColumns(c *builtin.Context, args []value.Value) (value.Value, error) {
	in, err := csvCodec.given(args[0], args[1])
	if err != nil {
		return value.Null(), err
	}
	// The names do not depend on what the cells mean, or on a total below them.
	table, err := readTable(c, in, args[1], csvvalue.ReadOptions{Usual: ",", NoInference: true, SkipFooter: new(0)})
	if err != nil {
		return value.Null(), err
	}
	return value.Strings(table.Columns()), nil
}

// readTable reads with the options that a script gave, on top of o.
func readTable(c *builtin.Context, in source, options value.Value, o csvvalue.ReadOptions) (_ *csvvalue.Table, err error) {
	option := func(name string) value.Value { return builtin.Option(options, name) }
	if o.Delimiter, err = delimiterOption(options); err != nil {
		return nil, err
	}
	for _, name := range []string{"skip", "skip_footer"} {
		if option(name).Int() < 0 {
			return nil, diag.New(diag.BadArg, "%s cannot be negative", name)
		}
	}
	if footer := option("skip_footer"); footer.IsInt() {
		o.SkipFooter = new(int(footer.Int()))
	}
	if header := option("header"); !header.IsNull() {
		o.Header = new(header.IsTrue())
	}
	o.Skip = int(option("skip").Int())
	o.Columns, o.Strings, o.Nulls = stringsOf(option("columns")), stringsOf(option("strings")), stringsOf(option("nulls"))
	o.Ragged, o.NoQuotes = option("ragged").IsTrue(), option("quotes").IsFalse()
	o.NoInference, o.Decimal = o.NoInference || option("infer").IsFalse(), stringOption(options, "decimal")
	o.KeepApostrophe = option("escape_formulas").IsFalse()
	return parse(c, in, func(text string) (*csvvalue.Table, error) { return csvvalue.Read(text, o, c.Budget) })
}

func delimiterOption(options value.Value) (string, error) {
	given := builtin.Option(options, "delimiter")
	if given.IsNull() {
		return "", nil
	}
	if utf8.RuneCountInString(given.Str()) != 1 || strings.ContainsAny(given.Str(), "\"\r\n") {
		return "", diag.New(diag.BadArg, "delimiter must be one character, other than a quote or a line end, not %s", given).
			WithHint(`a tab is "\t", in double quotes`)
	}
	return given.Str(), nil
}

// stringsOf gives nil for null, and otherwise the Strings of an Array.
func stringsOf(v value.Value) []string {
	if v.IsNull() {
		return nil
	}
	texts := make([]string, len(v.Items()))
	for i, item := range v.Items() {
		texts[i] = item.Str()
	}
	return texts
}
