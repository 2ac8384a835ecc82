package cmdlet

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func testPath() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Test-Path", Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Says whether something is at each path.",
		Params: filterParams + `Path string[] 0 required pipe byname blank set=Path
			LiteralPath string[] required byname blank alias=PSPath,LP set=Literal
			PathType string alias=Type oneof=Any,Container,Leaf
			IsValid switch
			NewerThan datetime
			OlderThan datetime`,
		Process: func(c *engine.Call) error {
			if len(c.Items("Path"))+len(c.Items("LiteralPath")) == 0 {
				return c.Report(engine.Failure("System.ArgumentNullException", "NullPathNotPermitted", "InvalidArgument",
					"Value cannot be null. (Parameter 'The provided Path argument was null or an empty collection.')"))
			}
			for _, a := range pathArguments(c, "Path") {
				exists, err := pathPasses(c, a)
				if err = cmp.Or(ps.UnlessCatchable(err), c.Budget.Err()); err == nil {
					err = c.Write(exists)
				}
				if err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func pathPasses(c *engine.Call, a pathArgument) (bool, error) {
	if strings.TrimSpace(a.text) == "" || strings.Contains(a.text, "\x00") {
		return false, nil
	}
	if c.Switch("IsValid") {
		_, err := a.locate(c)
		return err == nil, err
	}
	found, err := a.find(c)
	found = slices.DeleteFunc(found, func(p place) bool { return !isIncluded(c, p.name()) || !hasAge(c, p) })
	allAreContainers := !slices.ContainsFunc(found, func(p place) bool { return !p.isContainer() })
	switch strings.ToLower(c.String("PathType")) {
	case "container":
		return len(found) > 0 && allAreContainers, err
	case "leaf":
		return !allAreContainers, err
	}
	return len(found) > 0, err
}

func hasAge(c *engine.Call, p place) bool {
	if p.file == nil {
		return true
	}
	changed := p.file.Stat().ModTime()
	after, hasAfter := c.Arg("NewerThan").(dotnet.DateTime)
	before, hasBefore := c.Arg("OlderThan").(dotnet.DateTime)
	return (!hasAfter || changed.After(after.Time(c.Context))) && (!hasBefore || changed.Before(before.Time(c.Context)))
}

func joinPath() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Join-Path", Effects: effect.ReadLocal,
		Summary: "Joins the parts of a path.",
		Params: `Path string[] 0 required pipe byname alias=PSPath
			ChildPath string[] 1 required byname blank
			AdditionalChildPath string[] 2 rest byname blank
			Resolve switch`,
		Process: func(c *engine.Call) error {
			children := slices.Concat(c.Strings("ChildPath"), c.Strings("AdditionalChildPath"))
			if len(children) == 0 {
				children = []string{""}
			}
			for _, joined := range c.Strings("Path") {
				if _, err := locate(c, joined); err != nil {
					return c.Report(err)
				}
				joined = strings.TrimPrefix(joined, dotnet.ProviderPrefix)
				for _, child := range children {
					joined = strings.TrimSuffix(slashed(joined), "/") + "/" + strings.TrimPrefix(slashed(child), "/")
				}
				if err := writePaths(c, pathArgument{text: joined}, func(path string) (ps.Value, error) { return path, nil }); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// writePaths writes what part makes of a path, or with -Resolve of each that it matches.
func writePaths(c *engine.Call, a pathArgument, part func(path string) (ps.Value, error)) error {
	paths := []string{a.text}
	if c.Switch("Resolve") {
		found, err := a.find(c)
		if err != nil {
			return c.Report(err)
		}
		paths = paths[:0]
		for _, p := range found {
			paths = append(paths, p.String())
		}
	}
	for _, path := range paths {
		v, err := part(path)
		if err == nil {
			err = c.Write(v)
		} else {
			err = c.Report(err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func splitPath() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Split-Path", Effects: effect.ReadLocal,
		Summary: "Gives a part of each path: by default, all but its last name.",
		Params: `Parent switch set=Parent
			Path string[] 0 required pipe byname set=Parent,Leaf,LeafBase,Extension,Qualifier,NoQualifier,IsAbsolute
			Leaf switch required set=Leaf
			LeafBase switch required set=LeafBase
			Extension switch required set=Extension
			Qualifier switch required set=Qualifier
			NoQualifier switch required set=NoQualifier
			IsAbsolute switch required set=IsAbsolute
			Resolve switch` + literalPathParam,
		Process: func(c *engine.Call) error {
			for _, a := range pathArguments(c, "Path") {
				if err := writePaths(c, a, func(path string) (ps.Value, error) { return pathPart(c, path) }); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func pathPart(c *engine.Call, written string) (ps.Value, error) {
	drive, rest := splitDrive(written)
	qualifier := written[:len(written)-len(rest)]
	parent, leaf := path.Split(strings.TrimRight(slashed(rest), "/"))
	if leaf == "." || leaf == ".." || leaf == "~" && parent == "" {
		if p, err := locate(c, written); err == nil {
			leaf = p.name()
		}
	}
	switch {
	case c.Switch("Leaf"):
		return leaf, nil
	case c.Switch("LeafBase"):
		return dotnet.Stem(leaf), nil
	case c.Switch("Extension"):
		return dotnet.Extension(leaf), nil
	case c.Switch("NoQualifier"):
		return rest, nil
	case c.Switch("IsAbsolute"):
		return drive != "" || path.IsAbs(rest), nil
	case c.Switch("Qualifier") && drive == "":
		return nil, engine.Failure("System.FormatException", "ParsePathFormatError", "InvalidArgument",
			"Cannot parse path because path '%s' does not have a qualifier specified.", written)
	case c.Switch("Qualifier"):
		return qualifier, nil
	case parent == "":
		return "", nil
	case parent == "/" && drive != "":
		return qualifier + parent, nil
	}
	return qualifier + strings.TrimSuffix(parent, "/"), nil
}

func resolvePath() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Resolve-Path", Aliases: []string{"rvpa"}, Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Gives the full paths, or the relative ones, of what exists at some paths.",
		Params:  pathParams + "Relative switch\nRelativeBasePath string\nForce switch",
		Process: func(c *engine.Call) error {
			base, err := fullPath(c, c.String("RelativeBasePath"))
			for _, a := range pathArguments(c, "Path") {
				if drive, _ := splitDrive(a.text); c.Has("RelativeBasePath") && drive == "" && strings.IndexAny(a.text, `/\~`) != 0 {
					a.text = base + "/" + a.text
				}
				found, missing := a.find(c)
				if err == nil {
					err = c.Report(missing)
				}
				for _, p := range found {
					if err == nil && c.Switch("Relative") && p.drive == nil {
						err = c.Write(relativePath(base, p.path))
					} else if err == nil {
						err = c.Write(engine.PathInfo(p.String()))
					}
				}
			}
			return err
		},
	}
}

// relativePath always ends in the name of its target.
func relativePath(base, target string) string {
	up, _ := filepath.Rel(base, path.Dir(target)) // both are absolute
	relative := path.Join(filepath.ToSlash(up), path.Base(target))
	if strings.HasPrefix(relative, ".") {
		return relative
	}
	return "./" + relative
}

func convertPath() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Convert-Path", Aliases: []string{"cvpa"}, Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Gives the full paths of what exists at some paths, as strings that a program can use.",
		Params:  pathParams + "Force switch",
		Process: func(c *engine.Call) error { return eachPlace(c, func(p place) error { return c.Write(p.String()) }) },
	}
}
