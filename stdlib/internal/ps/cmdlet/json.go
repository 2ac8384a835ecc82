package cmdlet

import (
	"fmt"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func convertToJSON() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "ConvertTo-Json", Effects: effect.Pure,
		Summary: "Gives the items as JSON.",
		Params: `InputObject object 0 required pipe
			Depth int
			Compress switch
			EnumsAsStrings switch
			AsArray switch
			EscapeHandling string oneof=Default,EscapeNonAscii,EscapeHtml`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			var items []ps.Value
			collect := ps.Collector(c.Context, &items)
			return engine.Stage{
				Process: func() error { return collect(c.Arg("InputObject")) },
				End:     func() error { return writeJSON(c, items) },
			}, between(c, "Depth", 0, 100)
		},
	}
}

func writeJSON(c *engine.Call, items []ps.Value) error {
	if len(items) == 0 {
		return nil
	}
	escapes := strings.ToLower(c.String("EscapeHandling"))
	w := jsonWriter{
		c: c.Context, maxDepth: 2, compress: c.Switch("Compress"), enumsAsText: c.Switch("EnumsAsStrings"),
		escapesHTML: escapes == "escapehtml", onlyASCII: escapes == "escapenonascii",
	}
	if c.Has("Depth") {
		w.maxDepth = c.Int("Depth")
	}
	v := ps.Collapse(items)
	if c.Switch("AsArray") {
		v = ps.NewArray(items...)
	}
	err := w.value(v, 0)
	if err == nil && w.truncated {
		err = c.Warn(fmt.Sprintf("Resulting JSON is truncated as serialization has exceeded the set depth of %d.", w.maxDepth))
	}
	if err != nil {
		return err
	}
	return c.Write(string(w.out))
}

func convertFromJSON() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "ConvertFrom-Json", Effects: effect.Pure,
		Summary: "Reads JSON: one document in any number of lines, or a document in each.",
		Params: `InputObject string 0 required pipe
			AsHashtable switch
			Depth int
			NoEnumerate switch
			DateKind string oneof=Default,Local,Utc,Offset,String`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			var texts []string
			return engine.Stage{
				Process: func() error {
					if c.Arg("InputObject") == nil {
						return c.Report(ps.Fail("System.Management.Automation.ParameterBindingValidationException",
							"Cannot bind argument to parameter 'InputObject' because it is null."))
					}
					texts = append(texts, c.String("InputObject"))
					return c.Budget.Reserve(len(texts[len(texts)-1]) + 16)
				},
				End: func() error { return readJSON(c, texts) },
			}, atLeast(c, 1, "Depth")
		},
	}
}

func readJSON(c *engine.Call, texts []string) error {
	r := jsonReader{c: c.Context, asTables: c.Switch("AsHashtable"), dateKind: strings.ToLower(c.String("DateKind")), maxDepth: jsonDepth}
	if c.Has("Depth") {
		r.maxDepth = min(c.Int("Depth"), 16*jsonDepth)
	}
	if len(texts) > 1 {
		if first, err := r.document(texts[0]); err != nil || first == ps.Void {
			texts = []string{strings.Join(texts, "\n")}
		}
	}
	write := c.WriteAll
	if c.Switch("NoEnumerate") {
		write = c.Write
	}
	for _, text := range texts {
		v, err := r.document(text)
		if err == nil && v != ps.Void {
			err = write(v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
