package engine

import (
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// Commands are the cmdlets and their aliases. It is the [builtin.Catalog].
type Commands struct {
	All     []*Cmdlet
	cmdlets map[string]*Cmdlet
	aliases map[string]*Alias
}

// installed has the commands that every runspace has, once [Install] has run.
var installed *Commands

// Install indexes the cmdlets, and defines the engine's types.
func Install(all []*Cmdlet) *Commands {
	c := &Commands{All: all, cmdlets: make(map[string]*Cmdlet, len(all)), aliases: make(map[string]*Alias, len(all))}
	for _, cmdlet := range all {
		c.cmdlets[fold(cmdlet.Name)] = cmdlet
		for _, alias := range cmdlet.Aliases {
			c.aliases[fold(alias)] = &Alias{Name: alias, Target: cmdlet.Name}
		}
	}
	c.aliases["md"] = &Alias{Name: "md", Target: "mkdir"}
	defineRecords()
	defineBlock()
	defineCommandInfo()
	defineCmdletObject()
	defineHost()
	defineModule()
	defineInterfaces()
	defineVariable()
	installed = c
	return c
}

// Aliases lists the built-in aliases, by name.
func (c *Commands) Aliases() []*Alias { return sorted(c.aliases) }

// Named gives the cmdlet with a name, which may start with that of its module, or nil.
func (c *Commands) Named(name string) *Cmdlet { return c.cmdlets[unqualified(name)] }

func unqualified(name string) string {
	key := fold(name)
	if module, rest, found := strings.Cut(key, `\`); found && strings.HasPrefix(module, "microsoft.powershell.") {
		return rest
	}
	return key
}

// Cmdlet implements [builtin.Catalog].
func (c *Commands) Cmdlet(name string) (builtin.Cmdlet, error) {
	if alias := c.aliases[fold(name)]; alias != nil {
		name = alias.Target
	}
	if cmdlet := c.Named(name); cmdlet != nil {
		return cmdlet, nil
	}
	if known := listed(windowsCommands, name); known != "" {
		return nil, diag.New(diag.UnknownName, "the cmdlet %s is only in PowerShell on Windows", known)
	}
	return nil, checkAbsent(name)
}

// CheckType implements [builtin.Catalog].
func (c *Commands) CheckType(name string) error {
	if _, err := ps.FindType(nil, name); err != nil {
		return ps.Unsupported("the type [%s] is unknown or not supported", name)
	}
	return nil
}

// CheckStatic implements [builtin.Catalog].
func (c *Commands) CheckStatic(typeName, member string) error {
	t, err := ps.FindType(nil, typeName)
	if err != nil {
		return c.CheckType(typeName)
	}
	if t.Member(member, true) == nil && !strings.EqualFold(member, "new") {
		return ps.Unsupported("[%s]::%s is unknown or not supported", typeName, member)
	}
	return nil
}

// checkAbsent gives an error for a name that PowerShell itself has, to be asked only once ish is known to lack it.
func checkAbsent(name string) error {
	if known := listed(powerShellCommands, name); known != "" {
		return ps.Unsupported("the cmdlet %s is not supported", known)
	}
	return nil
}

// listed gives a command's name as a list spells it, or "".
func listed(list, name string) string {
	key := unqualified(name)
	for known := range strings.FieldsSeq(list) {
		if len(known) == len(key) && strings.EqualFold(known, key) {
			return known
		}
	}
	return ""
}
