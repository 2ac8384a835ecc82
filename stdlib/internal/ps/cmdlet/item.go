package cmdlet

import (
	"path"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func hiddenItem(p place) error {
	return labelled(ps.Fail(ioException, "Could not find item %s.", p.path), "ItemNotFound", "ObjectNotFound", p.path)
}

// writeItem gives what is at a path that has just been made, if -PassThru asks for it.
func writeItem(c *engine.Call, p place) error {
	if !c.Switch("PassThru") && c.Name != "New-Item" {
		return nil
	}
	p.slash = false
	if found, err := p.look(c); !found {
		return c.Report(err)
	}
	return c.Write(p.value(c))
}

func getItem() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-Item", Aliases: []string{"gi"}, Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Gives the files, folders or other items at some paths.",
		Params:  pathParams + filterParams + "Force switch",
		Process: func(c *engine.Call) error {
			return eachPlace(c, func(p place) error {
				switch {
				case p.drive != nil && p.isContainer():
					return (&listing{c: c}).listDrive(p)
				case p.drive == nil && p.file.IsHidden() && !c.Switch("Force"):
					return c.Report(hiddenItem(p))
				}
				return c.Write(p.value(c))
			})
		},
	}
}

func setItem() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Set-Item", Aliases: []string{"si"}, Effects: effect.ReadLocal, Changes: true,
		Summary: "Sets an item of a drive such as Env: or Function:.",
		Params:  "Path string[] 0 required byname set=Path" + literalPathParam + "Value object 1 pipe byname\nForce switch\nPassThru switch",
		Process: func(c *engine.Call) error {
			return eachTarget(c, func(p place) error {
				if p.drive == nil {
					return c.Report(ps.Fail("System.Management.Automation.PSNotSupportedException",
						"Provider operation stopped because the provider does not support this operation."))
				}
				if err := p.drive.write(c, p.path, c.Arg("Value")); err != nil {
					return c.Report(err)
				}
				return writeItem(c, p)
			})
		},
	}
}

// eachTarget is [eachPlace] for paths that need not exist, unless they have wildcards.
func eachTarget(c *engine.Call, f func(place) error) error {
	for _, a := range pathArguments(c, "Path") {
		p, err := a.locate(c)
		targets := []place{p}
		if err == nil && a.isWild() {
			if targets, err = glob(c, a.text); err == nil && len(targets) == 0 {
				err = nothingMatches(a)
			}
		}
		if err != nil {
			targets, err = nil, c.Report(err)
		}
		for _, p := range targets {
			if err == nil && isIncluded(c, p.name()) {
				err = f(p)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func nothingMatches(a pathArgument) error {
	return engine.Failure("System.Exception", "ItemNotFound", "ObjectNotFound",
		"An object at the specified path %s does not exist, or has been filtered by the -Include or -Exclude parameter.", a.text)
}

func newItem() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "New-Item", Aliases: []string{"ni"}, Effects: readsAndWrites, Changes: true,
		Paths:   map[string]effect.Set{"Path": effect.WriteLocal, "Name": effect.WriteLocal},
		Summary: "Makes a file, a folder, a link or an item of a drive.",
		Params: `Path string[] 0 byname
			Name string byname
			ItemType string byname alias=Type
			Value object pipe byname alias=Target
			Force switch`,
		Process: func(c *engine.Call) error {
			if !c.Has("Path") && !c.Has("Name") {
				return engine.Failure("System.Management.Automation.ParameterBindingException", "MissingMandatoryParameter", "InvalidArgument",
					"Cannot process command because of one or more missing mandatory parameters: Path.")
			}
			kind, err := itemKind(c.String("ItemType"))
			for _, a := range pathArguments(c, "Path") {
				if c.Has("Name") {
					a.text += "/" + c.String("Name")
				}
				if err == nil {
					err = createItem(c, a.text, kind)
				}
			}
			return err
		},
	}
}

// itemKind reads -ItemType, which may be shortened.
func itemKind(written string) (string, error) {
	for _, kind := range [...]string{"File", "Directory", "Container", "SymbolicLink", "HardLink"} {
		if strings.HasPrefix(strings.ToLower(kind), strings.ToLower(written)) {
			return strings.Replace(kind, "Container", "Directory", 1), nil
		}
	}
	return "", engine.Failure(badArgument, "Argument", "InvalidArgument",
		`The type is not a known type for the file system. Only "file","directory" or "symboliclink" can be specified.`)
}

func createItem(c *engine.Call, written, kind string) error {
	p, err := locate(c, written)
	if err != nil {
		return c.Report(err)
	}
	if p.drive != nil {
		if p.drive.item(c, p.path) != nil && !c.Switch("Force") {
			err = engine.Failure(badArgument, "Argument", "InvalidArgument", "The item at path '%s' already exists.", p.path)
		} else {
			err = p.drive.write(c, p.path, c.Arg("Value"))
		}
	} else {
		operation := "Create " + strings.Replace(kind, "Link", " Link", 1)
		if ok, err := c.ShouldProcess("Destination: "+p.path, operation); !ok {
			return err
		}
		if kind == "Directory" {
			err = createFolder(c, p.path)
		} else {
			err = labelled(dotnet.FileError(c.Context, p.path, createFile(c, p.path, kind)), "NewItemIOError", "WriteError", p.path)
		}
	}
	if err != nil {
		return c.Report(err)
	}
	return writeItem(c, p)
}

func createFolder(c *engine.Call, name string) error {
	if dotnet.Exists(c.Context, name) && !c.Switch("Force") {
		return labelled(ps.Fail(ioException, "An item with the specified name %s already exists.", name), "DirectoryExist", "ResourceExists", name)
	}
	return labelled(dotnet.FileError(c.Context, name, c.Host.MkdirAll(name)), "CreateDirectoryIOError", "WriteError", name)
}

func createFile(c *engine.Call, name, kind string) (err error) {
	exists, value := dotnet.Exists(c.Context, name), c.String("Value")
	switch {
	case exists && !c.Switch("Force"):
		return ps.Fail(ioException, "The file '%s' already exists.", name)
	case kind != "File" && value == "":
		return ps.Fail("System.ArgumentNullException", "A link needs a -Target.")
	case exists && kind == "SymbolicLink":
		return c.Host.ReplaceWithSymlink(slashed(value), name)
	case c.Switch("Force"):
		err = c.Host.MkdirAll(path.Dir(name))
	}
	switch {
	case err != nil:
		return err
	case kind == "SymbolicLink":
		return c.Host.Symlink(slashed(value), name)
	case kind == "HardLink":
		existing, err := fullPath(c, value)
		if err != nil {
			return err
		}
		return c.Host.Link(existing, name)
	}
	return c.Host.WriteFile(name, []byte(value))
}

func newTemporaryFile() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "New-TemporaryFile", Effects: readsAndWrites, Changes: true,
		Summary: "Makes an empty file in the folder for temporary files.",
		Process: func(c *engine.Call) error {
			dir, _ := dotnet.TempPath(c.Context) // it fails only when the budget has ended
			if ok, err := c.ShouldProcess(dir, "New-TemporaryFile"); !ok {
				return err
			}
			name, err := dotnet.TempFile(c.Context)
			if err != nil {
				return err
			}
			return c.Write(dotnet.FileAt(name))
		},
	}
}
