package cmdlet

import (
	"cmp"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// UseCulture means a comma, in the one culture that there is.
const (
	csvParams = `
		Delimiter char 1
		UseCulture switch`
	csvWriteParams = csvParams + `
		NoTypeInformation switch alias=NTI
		IncludeTypeInformation switch alias=ITI
		NoHeader switch
		QuoteFields string[] alias=QF
		UseQuotes string alias=UQ oneof=Never,Always,AsNeeded`
)

func convertFromCSV() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "ConvertFrom-Csv", Effects: effect.Pure,
		Summary: "Gives an object for each row of CSV text.",
		Params: `InputObject object[] 0 required pipe
			Header string[]` + csvParams,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			r := csvReader{c: c}
			return engine.Stage{Process: func() error {
				for _, text := range c.Strings("InputObject") {
					if err := r.read(&csvScanner{rest: text, delimiter: csvDelimiter(c)}); err != nil {
						return err
					}
				}
				return nil
			}}, nil
		},
	}
}

func convertToCSV() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "ConvertTo-Csv", Effects: effect.Pure,
		Summary: "Gives the lines of CSV for objects.",
		Params:  `InputObject object 0 required pipe` + csvWriteParams,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			w := csvWriter{c: c, write: func(line string) error { return c.Write(line) }}
			return engine.Stage{Process: w.row}, nil
		},
	}
}

// A csvWriter takes its columns from the first object, unless they are those of a file that it adds to.
type csvWriter struct {
	c       *engine.Call
	write   func(line string) error
	names   []string
	quotes  []bool // for each column: it is always quoted
	started bool
}

func (w *csvWriter) row() error {
	item := w.c.Arg("InputObject")
	if ps.IsNull(item) {
		return nil
	}
	if !w.started {
		if err := w.start(item); err != nil {
			return err
		}
	}
	cells := make([]ps.Value, len(w.names))
	for i, name := range w.names {
		var err error
		if cells[i], _, err = ps.Lookup(w.c.Context, item, name); err != nil && ps.RecordOf(err) == nil {
			return err
		}
	}
	return w.line(cells)
}

func (w *csvWriter) start(first ps.Value) error {
	c, appends := w.c, w.names != nil
	if w.started = true; !appends {
		w.names = selectableNames(first)
	}
	listed, always := c.Strings("QuoteFields"), strings.EqualFold(cmp.Or(c.String("UseQuotes"), "Always"), "Always")
	for _, name := range w.names {
		w.quotes = append(w.quotes, always && len(listed) == 0 || indexFold(listed, name) >= 0)
		if _, found, _ := ps.Lookup(c.Context, first, name); appends && !found && !c.Switch("Force") {
			return ps.Fail("System.InvalidOperationException", "Cannot append CSV content to the following file: %s. The appended object does not have a "+
				"property that corresponds to the following column: %s. To continue with mismatched properties, add the -Force parameter, and then retry the command.",
				c.String("Path")+c.String("LiteralPath"), name)
		}
	}
	if appends || c.Switch("NoHeader") {
		return nil
	}
	if c.Switch("IncludeTypeInformation") {
		name, _ := append(ps.Items(ps.TypeNames(first)), nil)[0].(string)
		if err := w.write("#TYPE " + strings.TrimPrefix(name, "CSV:")); err != nil {
			return err
		}
	}
	return w.line(ps.Strings(w.names).Items)
}

// fieldText is the text of a value in a file or an exported table.
func fieldText(c *ps.Context, v ps.Value) (string, error) {
	if ps.TypeOf(v) == ps.CustomObjectType {
		return ps.Text(c, v)
	}
	return ps.ToString(c, v)
}

func (w *csvWriter) line(cells []ps.Value) error {
	delimiter, asNeeded := csvDelimiter(w.c), strings.EqualFold(w.c.String("UseQuotes"), "AsNeeded")
	texts := make([]string, len(cells))
	for i, cell := range cells {
		text, err := fieldText(w.c.Context, cell)
		if err != nil {
			return err
		}
		if w.quotes[i] && !ps.IsNull(cell) || asNeeded && strings.ContainsAny(text, delimiter+"\"\r\n") {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		texts[i] = text
	}
	return w.write(strings.Join(texts, delimiter))
}
