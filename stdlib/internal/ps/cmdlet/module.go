package cmdlet

import (
	"cmp"
	"slices"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func moduleCmdlets() []*engine.Cmdlet {
	return []*engine.Cmdlet{
		{
			Name: "Import-Module", Aliases: []string{"ipmo"}, Effects: engine.AnyCommand,
			Summary: "Runs a script module once, and brings in what it exports.",
			Params: `Name object[] 0 required pipe alias=ModuleInfo
				Function string[]
				Alias string[]
				Variable string[]
				Prefix string
				ArgumentList object[] alias=Args
				Scope string oneof=Local,Global
				Global switch
				Force switch
				NoClobber switch
				PassThru switch
				DisableNameChecking switch`,
			Process: func(c *engine.Call) error {
				return writeAll(c.Items("Name"), func(name ps.Value) error { return c.Report(importModule(c, name)) })
			},
		},
		{
			Name: "Export-ModuleMember", Effects: effect.Pure,
			Summary: "Says which functions, aliases and variables a module exports.",
			Params:  "Function string[] 0 pipe byname\nAlias string[] byname\nVariable string[] byname\nCmdlet string[] byname",
			Process: func(c *engine.Call) error {
				m := c.Runspace.CurrentModule()
				if m == nil {
					return engine.Failure("System.InvalidOperationException", "Modules_CanOnlyExecuteExportModuleMemberInsideAModule", "PermissionDenied",
						"The Export-ModuleMember cmdlet can only be called from inside a module.")
				}
				m.Export(selection(c))
				return nil
			},
		},
		{
			Name: "New-Module", Aliases: []string{"nmo"}, Effects: effect.Pure,
			Summary: "Makes a module of a script block, and brings in what it exports.",
			Params: `Name string
				ScriptBlock scriptblock 0 required
				Function string[]
				ArgumentList object[] alias=Args`,
			Process: newModule,
		},
		newModuleManifest(),
		{
			Name: "Get-Module", Aliases: []string{"gmo"}, Effects: effect.ReadLocal,
			Summary: "Lists the modules that are imported, or those on PSModulePath.",
			Params:  "Name string[] 0 pipe\nListAvailable switch",
			Process: func(c *engine.Call) error {
				modules := c.Runspace.Modules()
				if c.Switch("ListAvailable") {
					modules = availableModules(c)
				}
				return writeAll(namedModules(modules, patterns(c, "Name")), c.Write)
			},
		},
		{
			Name: "Remove-Module", Aliases: []string{"rmo"}, Effects: effect.Pure,
			Summary: "Removes modules, and what they have brought in.",
			Params:  "Name string[] 0 required pipe alias=ModuleInfo\nForce switch",
			Process: func(c *engine.Call) error {
				modules := namedModules(c.Runspace.Modules(), c.Strings("Name"))
				for _, m := range modules {
					c.Runspace.RemoveModule(m)
				}
				if len(modules) > 0 || slices.ContainsFunc(c.Strings("Name"), ps.IsWildcard) {
					return nil
				}
				return c.Report(engine.Failure("System.InvalidOperationException", "Modules_NoModulesRemoved", "ResourceUnavailable",
					"No modules were removed. Verify that the specification of modules to remove is correct and those modules exist in the runspace."))
			},
		},
	}
}

func selection(c *engine.Call) engine.Selection {
	return engine.Selection{Functions: c.Strings("Function"), Aliases: c.Strings("Alias"), Variables: c.Strings("Variable")}
}

func namedModules(modules []*engine.Module, names []string) []*engine.Module {
	return slices.DeleteFunc(slices.Clone(modules), func(m *engine.Module) bool { return !ps.LikeAny(m.Name, names) })
}

func newModule(c *engine.Call) error {
	m := c.Runspace.NewModule(cmp.Or(c.String("Name"), "__DynamicModule"), "")
	if err := m.Run(c.Context, c.Block("ScriptBlock"), c.Items("ArgumentList")); err != nil {
		return err
	}
	if c.Has("Function") {
		m.Export(selection(c))
	}
	m.Import(c.Runspace.ModuleScope(), engine.Everything(), "", false)
	return c.Write(m)
}

func importModule(c *engine.Call, name ps.Value) (err error) {
	r := c.Runspace
	m, ok := name.(*engine.Module)
	if !ok || !m.IsLoaded() {
		if m, err = (&loader{c: c, again: c.Switch("Force")}).load(moduleReference(c, name), c.Items("ArgumentList")); m == nil || err != nil {
			return err
		}
	}
	scope := r.ModuleScope()
	if c.Switch("Global") {
		scope, err = r.FindScope("global")
	} else if c.Has("Scope") {
		scope, err = r.FindScope(c.String("Scope"))
	}
	if err != nil {
		return err
	}
	wanted := engine.Everything()
	if c.Has("Function") || c.Has("Alias") || c.Has("Variable") {
		wanted = selection(c)
	}
	r.AddModule(m)
	m.Import(scope, wanted, cmp.Or(c.String("Prefix"), messageText(c, m.Setting("DefaultCommandPrefix"))), c.Switch("NoClobber"))
	return passThru(c, m)
}
