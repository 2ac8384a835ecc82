package cmdlet

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// A loader finds modules and runs them, with any that their manifests name.
type loader struct {
	c     *engine.Call
	again bool // even one that is loaded
	depth int
}

// moduleReference gives the name or the path in a string, a module or a table that specifies one.
func moduleReference(c *engine.Call, v ps.Value) string {
	switch given := v.(type) {
	case *engine.Module:
		return given.Path
	case *ps.Table:
		v, _ = given.Get("ModuleName")
	}
	return strings.ReplaceAll(messageText(c, v), `\`, "/")
}

// load gives nil for one of PowerShell's own modules, whose cmdlets are built in.
func (l *loader) load(name string, args []ps.Value) (*engine.Module, error) {
	const maxDepth = 10
	r := l.c.Runspace
	if ps.Like(name, "Microsoft.PowerShell.*") {
		return nil, nil
	}
	path := findModule(l.c, name)
	for _, m := range r.Modules() {
		if (path == "" || m.Path != path) && !strings.EqualFold(m.Name, name) {
			continue
		}
		if !l.again || m.Path == "" {
			return m, nil
		}
		path = m.Path
		r.RemoveModule(m)
	}
	switch {
	case path == "":
		return nil, engine.Failure("System.IO.FileNotFoundException", "Modules_ModuleNotFound", "ResourceUnavailable",
			"The specified module '%s' was not loaded because no valid module file was found in any module directory.", name)
	case l.depth > maxDepth:
		return nil, ps.Fail(badOperation, "Cannot load the module '%s' because the module nesting limit has been exceeded.", path)
	}
	m := r.NewModule(dotnet.Stem(path), path)
	r.AddModule(m) // first, so that modules may import each other
	err := l.run(m, path, args)
	if err != nil {
		r.RemoveModule(m)
	}
	return m, err
}

func (l *loader) run(m *engine.Module, path string, args []ps.Value) error {
	c := l.c
	extension := strings.ToLower(filepath.Ext(path))
	if !slices.Contains([]string{".psd1", ".psm1", ".ps1"}, extension) {
		return ps.Unsupported("the module %s is not supported, as it is not a script", path)
	}
	block, err := c.Runspace.LoadFile(c.Context, path)
	if err != nil {
		return err
	}
	if extension != ".psd1" {
		return m.Run(c.Context, block, args)
	}
	content, err := ps.Output(c.Context, block, ps.Invocation{NewScope: true})
	if m.Manifest, _ = content.(*ps.Table); m.Manifest == nil {
		return cmp.Or(err, ps.Fail(badArgument, "The module manifest '%s' could not be processed because it is not a valid manifest file.", path))
	}
	return l.follow(m, args)
}

// follow loads what a manifest names.
func (l *loader) follow(m *engine.Module, args []ps.Value) error {
	c, inner := l.c, &loader{c: l.c, depth: l.depth + 1}
	for _, key := range []string{"RequiredAssemblies", "TypesToProcess", "FormatsToProcess"} {
		if ps.Truth(m.Setting(key)) {
			return ps.Unsupported("%s in the manifest %s is not supported", key, m.Path)
		}
	}
	for _, key := range []string{"RequiredModules", "ScriptsToProcess", "NestedModules", "RootModule", "ModuleToProcess"} {
		if !ps.Truth(m.Setting(key)) {
			continue
		}
		for _, entry := range ps.Items(m.Setting(key)) {
			if err := inner.process(m, key, moduleReference(c, entry), args); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *loader) process(m *engine.Module, key, name string, args []ps.Value) error {
	c := l.c
	if beside := findModule(c, filepath.Join(filepath.Dir(m.Path), name)); beside != "" && !filepath.IsAbs(name) {
		name = beside
	}
	switch {
	case key == "ScriptsToProcess":
		block, err := c.Runspace.LoadFile(c.Context, name)
		if err != nil {
			return err
		}
		return block.Invoke(c.Context, ps.Invocation{}, c.Write)
	case key == "RequiredModules" || key == "NestedModules" && !ps.Like(name, "*.ps1"):
		other, err := l.load(name, nil)
		if other == nil || err != nil {
			return err
		}
		if key == "NestedModules" {
			m.Nest(other)
		} else {
			other.Import(c.Runspace.ModuleScope(), engine.Everything(), "", false)
		}
		return nil
	case ps.Like(name, "*.psd1"): // the manifest itself, for a root that is named without its extension
		name = strings.TrimSuffix(name, "d1") + "m1"
	}
	return l.run(m, name, args)
}

// findModule gives the file for a name or a path, or "".
func findModule(c *engine.Call, name string) string {
	paths := []string{name}
	if !strings.Contains(name, "/") {
		paths = nil
		for _, folder := range moduleFolders(c) {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	for _, base := range paths {
		base, _ = fullPath(c, base) // one on another drive leads nowhere
		inside := filepath.Join(base, filepath.Base(base))
		candidates := []string{base, base + ".psd1", base + ".psm1", inside + ".psd1", inside + ".psm1"}
		versions, _ := c.Host.ReadDir(base) // it may be no folder
		for _, version := range slices.Backward(versions) {
			candidates = append(candidates, filepath.Join(base, version.Name(), filepath.Base(base)+".psd1"))
		}
		for _, path := range candidates {
			if info, err := c.Host.Stat(path); err == nil && !info.IsDir() {
				return path
			}
		}
	}
	return ""
}

func moduleFolders(c *engine.Call) []string {
	list, _, _ := c.Host.Getenv("PSModulePath") // it fails only when the budget has ended
	home, _ := c.Host.Home()
	return append(filepath.SplitList(list), home+"/.local/share/powershell/Modules", "/usr/local/share/powershell/Modules")
}

func availableModules(c *engine.Call) (modules []*engine.Module) {
	for _, folder := range moduleFolders(c) {
		entries, _ := c.Host.ReadDir(folder) // most are not there
		for _, entry := range entries {
			if path := findModule(c, filepath.Join(folder, entry.Name())); path != "" {
				modules = append(modules, &engine.Module{Name: dotnet.Stem(path), Path: path})
			}
		}
	}
	return modules
}

func newModuleManifest() *engine.Cmdlet {
	texts := strings.Fields("RootModule ModuleVersion Guid Author CompanyName Copyright Description PowerShellVersion DefaultCommandPrefix")
	lists := strings.Fields("RequiredModules ScriptsToProcess NestedModules FunctionsToExport CmdletsToExport VariablesToExport AliasesToExport")
	return &engine.Cmdlet{
		Name: "New-ModuleManifest", Effects: readsAndWrites, Changes: true,
		Summary: "Writes a manifest that has the given entries.",
		Paths:   map[string]effect.Set{"Path": effect.WriteLocal},
		Params:  "Path string 0 required\n" + strings.Join(texts, " string\n") + " string\n" + strings.Join(lists, " string[]\n") + " string[]",
		Process: func(c *engine.Call) error {
			path, err := fullPath(c, c.String("Path"))
			if err != nil {
				return err
			}
			if ok, err := c.ShouldProcess(path, `Creating the "`+path+`" module manifest file.`); !ok {
				return err
			}
			content := "@{\n"
			for _, key := range slices.Concat(texts, lists) {
				items := c.Strings(key)
				if key == "ModuleVersion" && len(items) == 0 {
					items = []string{"0.0.1"}
				} else if !c.Has(key) {
					continue
				}
				for i, item := range items {
					items[i] = "'" + strings.ReplaceAll(item, "'", "''") + "'"
				}
				content += "    " + key + " = " + cmp.Or(strings.Join(items, ", "), "@()") + "\n"
			}
			return c.Host.WriteFile(path, []byte(content+"}\n"))
		},
	}
}
