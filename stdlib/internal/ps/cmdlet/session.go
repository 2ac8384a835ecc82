package cmdlet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func sessionCmdlets() []*engine.Cmdlet {
	return slices.Concat(writeCmdlets(), variableCmdlets(), aliasCmdlets(), moduleCmdlets(), secureCmdlets(), []*engine.Cmdlet{
		readHost(), getCommand(), invokeCommand(), invokeExpression(), setStrictMode(), addType(), getCulture("Culture"), getCulture("UICulture"),
	})
}

func invokeCommand() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Invoke-Command", Aliases: []string{"icm"}, Effects: effect.Pure,
		Summary: "Runs a script block on this machine.",
		Params:  "ScriptBlock scriptblock 0 required alias=Command\nArgumentList object[] alias=Args\nInputObject object pipe\nNoNewScope switch",
		Begin: func(c *engine.Call) (engine.Stage, error) {
			var input []ps.Value
			return engine.Stage{
				Process: eachInput(c, ps.Collector(c.Context, &input)),
				End: func() error {
					return c.RunBlock(c.Block("ScriptBlock"), c.Items("ArgumentList"), input, c.Switch("NoNewScope"))
				},
			}, nil
		},
	}
}

func invokeExpression() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Invoke-Expression", Aliases: []string{"iex"}, Effects: engine.AnyCommand,
		Summary: "Translates text, and runs it in the current scope.",
		Params:  "Command string 0 required pipe",
		Process: func(c *engine.Call) error {
			block, err := c.Runspace.Compile(c.String("Command"))
			if err != nil {
				return err
			}
			return block.Invoke(c.Context, ps.Invocation{}, c.Write)
		},
	}
}

func setStrictMode() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Set-StrictMode", Effects: effect.Pure,
		Summary: "Makes it an error, in this scope and below, to use a variable, a property or an index that is not there.",
		Params:  "Version string required alias=v set=On oneof=Latest,1,1.0,2,2.0,3,3.0,4,4.0,5,5.0,5.1,6,6.0,7,7.0\nOff switch required set=Off",
		Process: func(c *engine.Call) error {
			const latest = 3
			version := 0
			if text := c.String("Version"); text != "" {
				version = min(int(text[0]-'0'), latest)
			}
			c.Runspace.Scope().SetStrictness(version)
			return nil
		},
	}
}

func addType() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Add-Type", Effects: effect.Pure,
		Summary: "Accepts the name of an assembly of .NET itself. The types that ish has are always loaded.",
		Params:  "AssemblyName string[] required alias=AN",
		Process: func(c *engine.Call) error {
			for _, name := range c.Strings("AssemblyName") {
				if !ps.LikeAny(name, []string{"System", "System.*", "mscorlib", "netstandard"}) || ps.Like(name, "System.Windows*") {
					return ps.Unsupported("the assembly %s is not supported", name)
				}
			}
			return nil
		},
	}
}

func getCulture(noun string) *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-" + noun, Effects: effect.Pure,
		Summary: "Gives the culture, which is always the invariant one.",
		Process: func(c *engine.Call) error { return c.Write(dotnet.Culture()) },
	}
}

func getCommand() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-Command", Aliases: []string{"gcm"}, Effects: effect.ReadLocal,
		Summary: "Finds aliases, functions, cmdlets, scripts and programs.",
		Params: `Name string[] 0 pipe byname
			CommandType CommandTypes alias=Type
			Module string[] alias=PSSnapin
			Verb string[]
			Noun string[]
			All switch
			ListImported switch
			TotalCount int`,
		Process: func(c *engine.Call) error {
			names := c.Strings("Name")
			if len(names) == 0 {
				names = []string{"*"}
			}
			for _, name := range names {
				if err := writeCommands(c, name); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func writeCommands(c *engine.Call, name string) error {
	found := slices.DeleteFunc(c.Runspace.Commands(name, c.Has("Name") || c.Has("CommandType")), func(command *engine.Command) bool {
		verb, noun, _ := strings.Cut(command.Name, "-")
		lacks := func(parameter, text string) bool { return c.Has(parameter) && !ps.LikeAny(text, c.Strings(parameter)) }
		kinds, limited := c.Arg("CommandType").(ps.Enum)
		return limited && kinds.Number&command.Kind().Number == 0 || command.Alias != nil && !limited && !c.Has("Name") ||
			lacks("Verb", verb) || lacks("Noun", noun) || lacks("Module", c.Runspace.ModuleName(command))
	})
	switch {
	case ps.IsWildcard(name):
		slices.SortStableFunc(found, func(a, b *engine.Command) int {
			return cmp.Or(a.Kind().Compare(b.Kind()), ps.CompareText(a.Name, b.Name, false))
		})
	case len(found) == 0:
		return c.Report(engine.NoCommand(name))
	case !c.Switch("All") && !c.Has("CommandType"):
		found = found[:1]
	}
	if most := c.Int("TotalCount"); most > 0 {
		found = found[:min(most, len(found))]
	}
	return writeAll(found, c.Write)
}
