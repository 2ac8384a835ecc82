package cmdlet

import (
	"cmp"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func joinString() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Join-String", Effects: effect.Pure,
		Summary: "Joins the text of items, or of a property of each.",
		Params: `Property object 0
			Separator string 1
			InputObject object[] pipe
			OutputPrefix string alias=op
			OutputSuffix string alias=os
			SingleQuote switch
			DoubleQuote switch
			FormatString string
			UseCulture switch`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			properties, err := parseProperties(c, c.Items("Property"))
			var parts []ps.Value
			collect := ps.Collector(c.Context, &parts)
			return engine.Stage{
				Process: func() error {
					for _, item := range c.Items("InputObject") {
						if ps.IsNull(item) {
							continue
						}
						text, err := joinedPart(c, properties, item)
						if err = cmp.Or(err, collect(text)); err != nil {
							return err
						}
					}
					return nil
				},
				End: func() error {
					separator := c.String("Separator")
					if !c.Has("Separator") {
						separator, _ = c.Runspace.Variable("OFS").(string)
					}
					text, err := ps.Join(c.Context, parts, separator)
					if err != nil {
						return err
					}
					return c.Write(c.String("OutputPrefix") + text + c.String("OutputSuffix"))
				},
			}, err
		},
	}
}

func joinedPart(c *engine.Call, properties []property, item ps.Value) (text string, err error) {
	if len(properties) > 0 {
		if item, _, err = properties[0].get(c.Context, item); err != nil {
			return "", err
		}
	}
	if c.Has("FormatString") {
		return ps.FormatAll(c.Context, c.String("FormatString"), []ps.Value{item})
	}
	quote := ""
	if c.Switch("SingleQuote") {
		quote = "'"
	} else if c.Switch("DoubleQuote") {
		quote = `"`
	}
	text, err = ps.Text(c.Context, item)
	return quote + text + quote, err
}
