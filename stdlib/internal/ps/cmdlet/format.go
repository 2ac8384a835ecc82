package cmdlet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/display"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

const formatParams = `
	InputObject object pipe
	GroupBy object
	Force switch`

func formatTable() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Format-Table", Aliases: []string{"ft"}, Effects: effect.Pure,
		Summary: "Lays out objects as a table.",
		Params: `Property object[] 0
			AutoSize switch
			HideTableHeaders switch
			Wrap switch` + formatParams,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			return formatAs(c, display.View{Shape: display.Table, AutoSize: c.Switch("AutoSize"), Wrap: c.Switch("Wrap"), HideHeaders: c.Switch("HideTableHeaders")})
		},
	}
}

func formatList() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Format-List", Aliases: []string{"fl"}, Effects: effect.Pure,
		Summary: "Lays out objects with a line for each property.",
		Params:  `Property object[] 0` + formatParams,
		Begin:   func(c *engine.Call) (engine.Stage, error) { return formatAs(c, display.View{Shape: display.List}) },
	}
}

func formatWide() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Format-Wide", Aliases: []string{"fw"}, Effects: effect.Pure,
		Summary: "Lays out one property of each object in columns.",
		Params: `Property object 0
			AutoSize switch
			Column int` + formatParams,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			if err := atLeast(c, 1, "Column"); err != nil {
				return engine.Stage{}, err
			}
			return formatAs(c, display.View{Shape: display.Wide, AutoSize: c.Switch("AutoSize"), PerLine: c.Int("Column")})
		},
	}
}

func formatAs(c *engine.Call, view display.View) (engine.Stage, error) {
	view.Force = c.Switch("Force")
	properties, err := parseProperties(c, slices.Concat(c.Items("Property"), c.Items("GroupBy")))
	for _, p := range properties {
		_, problem := columnFor(c, p)
		err = cmp.Or(err, problem)
	}
	if err != nil {
		return engine.Stage{}, err
	}
	shown, groups := properties[:len(c.Items("Property"))], properties[len(c.Items("Property")):]
	if len(groups) > 0 {
		column, _ := columnFor(c, groups[0]) // checked above
		view.GroupBy = &column
	}
	if len(shown) > 0 {
		view.Select = func(item ps.Value) (columns []display.Column) {
			for _, p := range expandProperties(shown, item) {
				if _, found, _ := ps.Lookup(c.Context, item, p.source); found || p.block != nil || view.Shape != display.List {
					column, _ := columnFor(c, p) // checked above
					columns = append(columns, column)
				}
			}
			return columns
		}
	}
	formatter := display.NewFormatter(c.Context, view, c.Write)
	return engine.Stage{Process: func() error { return formatter.Add(c.Arg("InputObject")) }, End: formatter.End}, nil
}

func columnFor(c *engine.Call, p property) (column display.Column, err error) {
	column = display.Column{Label: p.name, Get: func(c *ps.Context, item ps.Value) (ps.Value, error) {
		v, _, err := p.get(c, item)
		return v, err
	}}
	if format, ok := p.option("FormatString"); ok {
		column.Format, _ = format.(string)
	}
	if width, ok := p.option("Width"); ok {
		if column.Width, err = ps.ToInt(c.Context, width); err == nil && column.Width <= 0 {
			err = ps.Fail(badArgument, "The value \"%d\" for the key \"width\" is not valid. It must be greater than 0.", column.Width)
		}
	}
	if given, ok := p.option("Alignment"); ok {
		word, _ := given.(string)
		i := slices.IndexFunc([]string{"left", "center", "right"}, func(name string) bool { return strings.HasPrefix(name, strings.ToLower(word)) })
		if column.Align = display.Left + display.Alignment(i); i < 0 || word == "" {
			err = ps.Fail(badArgument, "The value \"%s\" for the key \"alignment\" is not valid. Use left, center or right.", word)
		}
	}
	return column, err
}

func outString() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Out-String", Effects: effect.Pure,
		Summary: "Gives the text that the items would be shown as.",
		Params: `InputObject object pipe
			NoNewline switch set=Whole
			Stream switch set=Lines
			Width int`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			var text strings.Builder
			streams, ends := c.Switch("Stream"), !c.Switch("NoNewline")
			printer := display.NewPrinter(c.Context, func(line string) error {
				if streams {
					return c.Write(line)
				}
				if text.WriteString(line); ends {
					text.WriteByte('\n')
				}
				return c.Budget.Reserve(len(line) + 1)
			})
			printer.Width = cmp.Or(c.Int("Width"), c.Host.Terminal(host.Stdout).Width, printer.Width)
			return engine.Stage{
				Process: func() error { return printer.Print(c.Arg("InputObject")) },
				End: func() error {
					if err := printer.Flush(); err != nil || streams {
						return err
					}
					return c.Write(text.String())
				},
			}, atLeast(c, 2, "Width")
		},
	}
}

func outHost() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Out-Host", Aliases: []string{"oh"}, Effects: effect.Pure,
		Summary: "Shows the items, wherever other output is going.",
		Params:  `InputObject object pipe`,
		Begin:   showItems,
	}
}

func outDefault() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Out-Default", Effects: effect.Pure,
		Summary: "Shows the items, as the end of a pipeline does.",
		Params:  `InputObject object pipe`,
		Begin:   showItems,
	}
}

func showItems(c *engine.Call) (engine.Stage, error) {
	printer := c.Runspace.NewConsole()
	return engine.Stage{Process: func() error { return printer.Print(c.Arg("InputObject")) }, End: printer.Flush}, nil
}
