package cmdlet

import (
	"cmp"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func convertFromStringData() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "ConvertFrom-StringData", Effects: effect.Pure,
		Summary: "Gives a hashtable for lines of the form name = value.",
		Params: `StringData string 0 required pipe
			Delimiter char 1`,
		Process: func(c *engine.Call) error {
			table, err := parseStringData(c.Context, c.String("StringData"), cmp.Or(c.String("Delimiter"), "="))
			if err != nil {
				return err
			}
			return c.Write(table)
		},
	}
}

func parseStringData(c *ps.Context, text, delimiter string) (*ps.Table, error) {
	const exception = "System.Management.Automation.PSInvalidOperationException"
	regex, err := ps.FindType(c, "regex")
	if err != nil {
		return nil, err
	}
	table := ps.NewTable(nil)
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		name, written, ok := strings.Cut(line, delimiter)
		if name = strings.TrimSpace(name); !ok || name == "" {
			return nil, engine.Failure(exception, "InvalidOperation", "InvalidOperation", "Data line '%s' is not in 'name=value' format. ", line)
		}
		if _, taken := table.Get(name); taken {
			return nil, engine.Failure(exception, "InvalidOperation", "InvalidOperation", "Data item '%s' in line '%s' is already defined. ", name, line)
		}
		v, err := ps.CallStatic(c, regex, "Unescape", strings.TrimSpace(written))
		if err != nil {
			return nil, err
		}
		table.Set(name, v)
	}
	return table, nil
}

func importDataFile() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Import-PowerShellDataFile", Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Gives the hashtable in a .psd1 file, which may hold only constants.",
		Params:  pathParams + "SkipLimitCheck switch",
		Process: func(c *engine.Call) error {
			return eachFile(c, func(path string) error {
				text, err := readText(c, path)
				if err != nil {
					return c.Report(err)
				}
				data, err := c.Runspace.ReadData(c.Context, path, text)
				if err != nil {
					return c.Report(err)
				}
				return c.Write(data)
			})
		},
	}
}
