package cmdlet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func convertToHTML() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "ConvertTo-Html", Effects: effect.Pure,
		Summary: "Gives the lines of an HTML page, or of just its table, for objects.",
		Params: `Property object[] 0
			Head string[] 1 set=Page
			Title string 2 set=Page
			Body string[] 3 set=Page
			CssUri string alias=cu,uri set=Page
			Charset string set=Page
			Meta hashtable set=Page
			Fragment switch set=Fragment
			As string oneof=Table,List
			PreContent string[]
			PostContent string[]
			InputObject object pipe`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			wanted, err := parseProperties(c, c.Items("Property"))
			if err != nil {
				return engine.Stage{}, err
			}
			if len(wanted) == 0 {
				wanted = []property{{name: "*", source: "*"}}
			}
			var start, end []string
			if !c.Switch("Fragment") {
				start, end = htmlHead(c), []string{"</body></html>"}
			}
			table := &htmlTable{c: c, columns: wanted, start: slices.Concat(start, c.Strings("PreContent"), []string{"<table>"})}
			return engine.Stage{
				Process: eachInput(c, table.row),
				End: func() error {
					return table.write(slices.Concat([]string{"</table>"}, c.Strings("PostContent"), end)...)
				},
			}, nil
		},
	}
}

func htmlHead(c *engine.Call) []string {
	lines := []string{
		`<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN"  "http://www.w3.org/TR/xhtml1/DTD/xhtml1-strict.dtd">`,
		`<html xmlns="http://www.w3.org/1999/xhtml">`, "<head>",
	}
	if c.Has("Charset") {
		lines = append(lines, `<meta charset="`+c.String("Charset")+`">`)
	}
	if table, ok := c.Arg("Meta").(*ps.Table); ok {
		for name, content := range table.All() {
			lines = append(lines, fmt.Sprintf(`<meta name="%v" content="%v">`, name, content))
		}
	}
	if lines = append(lines, c.Strings("Head")...); !c.Has("Head") {
		lines = append(lines, "<title>"+cmp.Or(dotnet.HTMLEscaped(c.String("Title")), "HTML TABLE")+"</title>")
	}
	if c.Has("CssUri") {
		lines = append(lines, `<link rel="stylesheet" type="text/css" href="`+c.String("CssUri")+`" />`)
	}
	return append(append(lines, "</head><body>"), c.Strings("Body")...)
}

type htmlTable struct {
	c       *engine.Call
	columns []property
	start   []string // what comes before the first row, until that is written
}

func (t *htmlTable) write(lines ...string) error {
	lines, t.start = append(t.start, lines...), nil
	return t.c.WriteAll(ps.Strings(lines))
}

func (t *htmlTable) row(item ps.Value) error {
	if ps.IsNull(item) {
		return nil
	}
	var lines []string
	isList := strings.EqualFold(t.c.String("As"), "List")
	if t.start != nil {
		if t.columns = expandProperties(t.columns, item); !isList {
			lines = t.header()
		}
	} else if isList {
		lines = []string{"<tr><td><hr></td></tr>"}
	}
	var cells strings.Builder
	for _, p := range t.columns {
		v, _, err := p.get(t.c.Context, item)
		if err != nil && ps.RecordOf(err) == nil {
			return err
		}
		text, err := fieldText(t.c.Context, v)
		if err != nil {
			return err
		}
		if text = "<td>" + dotnet.HTMLEscaped(text) + "</td>"; isList {
			lines = append(lines, "<tr><td>"+dotnet.HTMLEscaped(p.name)+":</td>"+text+"</tr>")
		}
		cells.WriteString(text)
	}
	if !isList {
		lines = append(lines, "<tr>"+cells.String()+"</tr>")
	}
	return t.write(lines...)
}

func (t *htmlTable) header() []string {
	var group, names strings.Builder
	for _, p := range t.columns {
		group.WriteString("<col")
		if width, ok := p.option("Width"); ok {
			fmt.Fprintf(&group, ` width = "%v"`, width)
		}
		if alignment, ok := p.option("Alignment"); ok {
			fmt.Fprintf(&group, ` align = "%v"`, alignment)
		}
		group.WriteString("/>")
		names.WriteString("<th>" + dotnet.HTMLEscaped(p.name) + "</th>")
	}
	return []string{"<colgroup>" + group.String() + "</colgroup>", "<tr>" + names.String() + "</tr>"}
}
