package cmdlet

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// A drive shows a table of the session as items. Each is also a variable, such as $env:NAME, which is how it is read and set.
type drive struct {
	name, providerName string

	item   func(c *engine.Call, name string) ps.Value // or nil
	names  func(c *engine.Call) []string
	remove func(c *engine.Call, name string) error
}

func driveNamed(name string) *drive {
	switch strings.ToLower(name) {
	case "env", "environment":
		return &drive{"Env", "Environment", environmentItem, environmentNames, func(c *engine.Call, name string) error {
			return c.Runspace.SetVariable("env:"+name, nil)
		}}
	case "variable":
		return &drive{"Variable", "Variable", variableItem, variableNames, removeVariableItem}
	case "function":
		return commandDrive("Function", func(c *engine.Command) bool { return c.Function != nil }, func(r *engine.Runspace, name string) {
			if _, scope := r.FindFunction(name); scope != nil {
				scope.RemoveFunction(name)
			}
		})
	case "alias":
		return commandDrive("Alias", func(c *engine.Command) bool { return c.Alias != nil }, func(r *engine.Runspace, name string) { r.RemoveAlias(name) })
	}
	return nil
}

func (d *drive) provider() string { return `Microsoft.PowerShell.Core\` + d.providerName }

func (d *drive) match(c *engine.Call, pattern string) (found []place) {
	for _, name := range matching(d.names(c), pattern) {
		found = append(found, place{drive: d, path: name})
	}
	return found
}

func (d *drive) read(c *engine.Call, name string) (ps.Value, error) {
	return c.Runspace.Read(d.name + ":" + name)
}

func (d *drive) write(c *engine.Call, name string, v ps.Value) error {
	if ok, err := c.ShouldProcess("Item: "+name+" Value: "+c.String("Value"), "Set Item"); !ok {
		return err
	}
	return c.Runspace.SetVariable(d.name+":"+name, v)
}

// value gives what Get-Item does.
func (p place) value(c *engine.Call) ps.Value {
	switch {
	case p.drive != nil:
		return p.drive.item(c, p.path)
	case p.slash && p.file.IsDir:
		return p.file.WithSlash()
	}
	return p.file
}

func environmentItem(c *engine.Call, name string) ps.Value {
	text, isSet, _ := c.Host.Getenv(name) // it fails only when the budget has ended
	if !isSet {
		return nil
	}
	entry := dotnet.NewEntry(name, text)
	entry.Put("PSPath", `Microsoft.PowerShell.Core\Environment::`+name)
	return entry
}

func environmentNames(c *engine.Call) []string {
	names, _ := c.Host.Environ() // it fails only when the budget has ended
	for i, entry := range names {
		names[i], _, _ = strings.Cut(entry, "=")
	}
	slices.SortStableFunc(names, func(a, b string) int { return ps.CompareText(a, b, false) })
	return names
}

func variableItem(c *engine.Call, name string) ps.Value {
	if v := c.Runspace.FindVariable(name); v != nil {
		return v
	}
	return nil
}

func variableNames(c *engine.Call) (names []string) {
	for _, v := range c.Runspace.MatchVariables(c.Runspace.Scope(), "*", true) {
		names = append(names, v.Name)
	}
	return names
}

func removeVariableItem(c *engine.Call, name string) error {
	v := c.Runspace.FindVariable(name)
	if v.Constant || v.ReadOnly && !c.Switch("Force") {
		return engine.Failure("System.Management.Automation.SessionStateUnauthorizedAccessException", "VariableNotRemovable", "WriteError",
			"Cannot remove variable %s because it is constant or read-only.", v.Name)
	}
	for scope := range c.Runspace.Scope().Outward() {
		if scope.Variable(v.Name) == v {
			scope.RemoveVariable(v.Name)
		}
	}
	return nil
}

func commandDrive(name string, belongs func(*engine.Command) bool, remove func(r *engine.Runspace, name string)) *drive {
	like := func(c *engine.Call, pattern string) []*engine.Command {
		return slices.DeleteFunc(c.Runspace.Commands(pattern, false), func(command *engine.Command) bool { return !belongs(command) })
	}
	return &drive{
		name: name, providerName: name,
		item: func(c *engine.Call, name string) ps.Value {
			if found := like(c, ps.EscapeWildcard(name)); len(found) > 0 {
				return found[0]
			}
			return nil
		},
		names: func(c *engine.Call) (names []string) {
			for _, command := range like(c, "*") {
				names = append(names, command.Name)
			}
			return names
		},
		remove: func(c *engine.Call, name string) error {
			remove(c.Runspace, name)
			return nil
		},
	}
}

var driveInfoType = &ps.Type{Name: "System.Management.Automation.PSDriveInfo"}

func getPSDrive() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-PSDrive", Aliases: []string{"gdr"}, Effects: effect.ReadLocal,
		Summary: "Lists the drives, with the space on those that hold files.",
		Params:  "Name string[] 0 byname\nPSProvider string[] byname",
		Process: func(c *engine.Call) error {
			wants := func(parameter, name string) bool { return !c.Has(parameter) || ps.LikeAny(name, c.Strings(parameter)) }
			found := ps.NewArray()
			for _, name := range [...]string{"/", "Alias", "Env", "Function", "Temp", "Variable"} {
				if info, provider := describeDrive(c, name); wants("Name", name) && wants("PSProvider", provider) {
					found.Items = append(found.Items, info)
				}
			}
			if name := c.String("Name"); len(found.Items) == 0 && name != "" && !ps.IsWildcard(name) {
				return c.Report(driveNotFound(name))
			}
			return c.WriteAll(found)
		},
	}
}

func describeDrive(c *engine.Call, name string) (info *ps.Object, provider string) {
	if d := driveNamed(name); d != nil {
		return ps.NewObject(driveInfoType, "Name", name, "Used", nil, "Free", nil, "Provider", d.provider(), "Root", ""), d.providerName
	}
	root := "/"
	if name == "Temp" {
		root, _ = dotnet.TempPath(c.Context) // it fails only when the budget has ended
	}
	var holder host.Disk
	disks, _ := c.Host.Disks() // without them the space is unknown
	for _, disk := range disks {
		if strings.HasPrefix(root, strings.TrimSuffix(disk.Mount, "/")+"/") && len(disk.Mount) > len(holder.Mount) {
			holder = disk
		}
	}
	return ps.NewObject(driveInfoType, "Name", name, "Used", holder.Total-holder.Available, "Free", holder.Available,
		"Provider", `Microsoft.PowerShell.Core\FileSystem`, "Root", root), "FileSystem"
}

func driveNotFound(name string) error {
	return engine.Failure("System.Management.Automation.DriveNotFoundException", "DriveNotFound", "ObjectNotFound",
		"Cannot find drive. A drive with the name '%s' does not exist.", name)
}
