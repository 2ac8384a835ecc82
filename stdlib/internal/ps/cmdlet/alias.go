package cmdlet

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func aliasCmdlets() []*engine.Cmdlet {
	const settings = `Name string 0 required byname
		Value string 1 required byname
		Scope string
		Description string
		Option ScopedItemOptions
		Force switch
		PassThru switch`
	return []*engine.Cmdlet{
		{
			Name: "Get-Alias", Aliases: []string{"gal"}, Effects: effect.Pure,
			Summary: "Finds aliases by their names, or by what they stand for.",
			Params:  "Name string[] 0 pipe byname set=Name\nDefinition string[] set=Definition\nExclude string[]",
			Process: getAlias,
		},
		{
			Name: "Set-Alias", Aliases: []string{"sal"}, Effects: effect.Pure,
			Summary: "Gives a command another name.",
			Params:  settings,
			Process: setAlias,
		},
		{
			Name: "New-Alias", Aliases: []string{"nal"}, Effects: effect.Pure,
			Summary: "Gives a command another name, which must be new.",
			Params:  settings,
			Process: func(c *engine.Call) error {
				if name := c.String("Name"); c.Runspace.FindAlias(name) != nil && !c.Switch("Force") {
					return c.Report(engine.Failure(sessionState+"Exception", "AliasAlreadyExists", "ResourceExists",
						"The alias is not allowed, because an alias with the name '%s' already exists.", name))
				}
				return setAlias(c)
			},
		},
		{
			Name: "Remove-Alias", Effects: effect.Pure,
			Summary: "Removes aliases.",
			Params:  "Name string[] 0 required pipe byname\nScope string\nForce switch",
			Process: func(c *engine.Call) error {
				for _, name := range c.Strings("Name") {
					var err error
					if isLocked(c, c.Runspace.FindAlias(name)) {
						err = engine.Failure(sessionState+"UnauthorizedAccessException", "AliasNotRemovable", "WriteError",
							"Alias was not removed because alias %s is constant or read-only.", name)
					} else if !c.Runspace.RemoveAlias(name) {
						err = noAlias("name", name)
					}
					if err := c.Report(err); err != nil {
						return err
					}
				}
				return nil
			},
		},
	}
}

func noAlias(by, text string) error {
	return engine.Failure("System.Management.Automation.ItemNotFoundException", "ItemNotFoundException", "ObjectNotFound",
		"This command cannot find a matching alias because an alias with the %s '%s' does not exist.", by, text)
}

func getAlias(c *engine.Call) error {
	by := c.ParameterSet()
	for _, pattern := range patterns(c, by) {
		found := slices.DeleteFunc(c.Runspace.Commands("*", false), func(command *engine.Command) bool {
			if command.Alias == nil || ps.LikeAny(command.Name, c.Strings("Exclude")) {
				return true
			}
			if by == "Definition" {
				return !ps.Like(command.Alias.Target, pattern)
			}
			return !ps.Like(command.Name, pattern)
		})
		err := writeAll(found, c.Write)
		if len(found) == 0 && !ps.IsWildcard(pattern) {
			err = c.Report(noAlias(strings.ToLower(by), pattern))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// The bits of ScopedItemOptions.
const (
	readOnlyOption = 1 << iota
	constantOption
	privateOption
)

func isLocked(c *engine.Call, a *engine.Alias) bool {
	return a != nil && (a.Options&constantOption != 0 || a.Options&readOnlyOption != 0 && !c.Switch("Force"))
}

func setAlias(c *engine.Call) error {
	scope, err := c.Runspace.FindScope(c.String("Scope"))
	if err != nil {
		return err
	}
	options, _ := c.Arg("Option").(ps.Enum)
	alias := &engine.Alias{Name: c.String("Name"), Target: c.String("Value"), Description: c.String("Description"), Options: options.Number}
	switch {
	case alias.Options&privateOption != 0:
		return ps.Unsupported("a private alias is not supported")
	case isLocked(c, scope.Alias(alias.Name)):
		return c.Report(engine.Failure(sessionState+"UnauthorizedAccessException", "AliasNotWritable", "WriteError",
			"Alias is not writeable because alias %s is read-only or constant and cannot be written to.", alias.Name))
	}
	scope.DefineAlias(alias)
	return passThru(c, &engine.Command{Name: alias.Name, Alias: alias})
}
