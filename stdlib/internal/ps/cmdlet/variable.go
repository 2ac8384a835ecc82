package cmdlet

import (
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

const sessionState = "System.Management.Automation.SessionState"

func variableCmdlets() []*engine.Cmdlet {
	const (
		names    = "Name string[] 0 required byname\nScope string\nForce switch\n"
		settings = "\nValue object 1 pipe byname\nOption ScopedItemOptions\nDescription string\nScope string\nForce switch\nPassThru switch"
	)
	return []*engine.Cmdlet{
		{
			Name: "Get-Variable", Aliases: []string{"gv"}, Effects: effect.Pure,
			Summary: "Gives variables, or their values.",
			Params:  "Name string[] 0 pipe byname\nScope string\nValueOnly switch\nExclude string[]",
			Process: eachVariable(func(c *engine.Call, v *engine.Variable, _ *engine.Scope) error {
				if c.Switch("ValueOnly") {
					return c.Write(v.Value)
				}
				return c.Write(v)
			}),
		},
		{
			Name: "New-Variable", Aliases: []string{"nv"}, Effects: effect.Pure, Changes: true,
			Summary: "Makes a variable, which may be read-only or constant.",
			Params:  "Name string 0 required byname" + settings,
			Process: func(c *engine.Call) error { return setVariable(c, c.String("Name"), c.Arg("Value"), true) },
		},
		{
			Name: "Set-Variable", Aliases: []string{"sv", "set"}, Effects: effect.Pure, Changes: true,
			Summary: "Sets the value or the options of a variable, and makes it if need be.",
			Params:  "Name string[] 0 required" + settings,
			Begin: func(c *engine.Call) (engine.Stage, error) {
				var values []ps.Value
				collect := ps.Collector(c.Context, &values)
				return engine.Stage{
					Process: func() error {
						if !c.Has("Value") {
							return nil
						}
						return collect(c.Arg("Value"))
					},
					End: func() error {
						for _, name := range c.Strings("Name") {
							if err := setVariable(c, name, ps.Collapse(values), false); err != nil {
								return err
							}
						}
						return nil
					},
				}, nil
			},
		},
		{
			Name: "Remove-Variable", Aliases: []string{"rv"}, Effects: effect.Pure, Changes: true,
			Summary: "Removes variables.",
			Params:  names + "Exclude string[]",
			Process: eachVariable(func(c *engine.Call, v *engine.Variable, scope *engine.Scope) error {
				if v.Constant || v.ReadOnly && !c.Switch("Force") {
					return engine.Failure(sessionState+"UnauthorizedAccessException", "VariableNotRemovable", "WriteError",
						"Cannot remove variable %s because it is constant or read-only. "+
							"If the variable is read-only, try the operation again specifying the Force option.", v.Name)
				}
				proceed, err := c.ShouldProcess("Name: "+v.Name, "Remove variable")
				if proceed {
					scope.RemoveVariable(v.Name)
				}
				return err
			}),
		},
		{
			Name: "Clear-Variable", Aliases: []string{"clv"}, Effects: effect.Pure, Changes: true,
			Summary: "Sets variables to $null.",
			Params:  names + "Exclude string[]\nPassThru switch",
			Process: eachVariable(func(c *engine.Call, v *engine.Variable, _ *engine.Scope) error {
				if proceed, err := c.ShouldProcess("Name: "+v.Name, "Clear variable"); !proceed {
					return err
				}
				if err := forceAssign(c, v, nil); err != nil {
					return err
				}
				return passThru(c, v)
			}),
		},
	}
}

// eachVariable makes a Process that acts on the variables that Name matches, and reports what fails.
func eachVariable(act func(c *engine.Call, v *engine.Variable, scope *engine.Scope) error) func(*engine.Call) error {
	return func(c *engine.Call) error {
		scope, err := c.Runspace.FindScope(c.String("Scope"))
		if err != nil {
			return err
		}
		// Only Get-Variable and Clear-Variable look beyond the current scope unasked.
		outward := !c.Has("Scope") && c.Name != "Remove-Variable"
		for _, name := range patterns(c, "Name") {
			found := c.Runspace.MatchVariables(scope, name, outward)
			if len(found) == 0 && !ps.IsWildcard(name) {
				err = c.Report(engine.Failure("System.Management.Automation.ItemNotFoundException", "VariableNotFound", "ObjectNotFound",
					"Cannot find a variable with the name '%s'.", name))
			}
			for _, v := range found {
				if err == nil && !ps.LikeAny(v.Name, c.Strings("Exclude")) {
					err = c.Report(act(c, v, scope))
				}
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

// patterns gives a parameter's strings, or else one that matches anything.
func patterns(c *engine.Call, name string) []string {
	if !c.Has(name) {
		return []string{"*"}
	}
	return c.Strings(name)
}

// setVariable leaves the value as it is if v is Void.
func setVariable(c *engine.Call, name string, v ps.Value, isNew bool) error {
	scopeName := c.String("Scope")
	if modifier, rest, found := strings.Cut(name, ":"); found && indexFold([]string{"global", "script", "local"}, modifier) >= 0 {
		scopeName, name = modifier, rest
	}
	scope, err := c.Runspace.FindScope(scopeName)
	if err != nil {
		return err
	}
	operation := strings.Replace(c.Name, "-V", " v", 1)
	if proceed, err := c.ShouldProcess("Name: "+name+" Value: "+messageText(c, v), operation); !proceed {
		return err
	}
	variable := &engine.Variable{Name: name, Private: strings.EqualFold(scopeName, "private")}
	switch found := c.Runspace.MatchVariables(scope, ps.EscapeWildcard(name), false); {
	case len(found) == 0:
	case isNew && !c.Switch("Force"):
		return c.Report(engine.Failure(sessionState+"Exception", "VariableAlreadyExists", "ResourceExists", "A variable with name '%s' already exists.", name))
	case !isNew || found[0].Constant:
		variable = found[0]
	}
	if v == ps.Void {
		v = variable.Value
	}
	if err := forceAssign(c, variable, v); err != nil {
		return c.Report(err)
	}
	if options, ok := c.Arg("Option").(ps.Enum); ok {
		c.Runspace.SetOptions(variable, options)
	}
	if c.Has("Description") {
		variable.Description = c.String("Description")
	}
	scope.Define(variable)
	return passThru(c, variable)
}

// forceAssign lets -Force write a read-only variable.
func forceAssign(c *engine.Call, variable *engine.Variable, v ps.Value) error {
	if variable.ReadOnly && c.Switch("Force") {
		variable.ReadOnly = false
		defer func() { variable.ReadOnly = true }()
	}
	return c.Runspace.Assign(variable, v)
}
