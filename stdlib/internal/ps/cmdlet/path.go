package cmdlet

import (
	"cmp"
	"path"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

const (
	ioException  = "System.IO.IOException"
	itemNotFound = "System.Management.Automation.ItemNotFoundException"

	readsAndWrites = effect.ReadLocal | effect.WriteLocal
)

// The parameters by which most cmdlets name their items.
const (
	literalPathParam = "\nLiteralPath string[] required byname alias=PSPath,LP set=Literal\n"
	pathParams       = "Path string[] 0 required pipe byname set=Path" + literalPathParam
	filterParams     = "Filter string\nInclude string[]\nExclude string[]\n"
)

// onPaths says what a cmdlet does to the files that those name.
func onPaths(classes effect.Set) map[string]effect.Set {
	return map[string]effect.Set{"Path": classes, "LiteralPath": classes}
}

// A place is where a path leads: to a file, or to a name in a drive such as Env:.
type place struct {
	drive *drive           // nil for a file
	path  string           // a file's is absolute and clean
	slash bool             // it was written with a final one
	file  *dotnet.FileInfo // once it has been found
}

func placeOf(f *dotnet.FileInfo) place { return place{path: f.Path, file: f} }

func (p place) String() string {
	switch {
	case p.drive != nil:
		return p.drive.name + ":/" + p.path
	case p.slash && p.path != "/":
		return p.path + "/"
	}
	return p.path
}

func (p place) name() string { return path.Base(p.path) }

func (p place) isContainer() bool {
	return p.file != nil && p.file.IsDir || p.drive != nil && p.path == ""
}

func slashed(written string) string { return strings.ReplaceAll(written, `\`, "/") }

// splitDrive takes a drive, or a provider's name, from the start of a path.
func splitDrive(written string) (name, rest string) {
	if provider, rest, found := strings.Cut(written, "::"); found && !strings.Contains(provider, "/") {
		return provider[strings.LastIndex(provider, `\`)+1:], rest
	}
	if i := strings.IndexAny(written, `:/\`); i > 0 && written[i] == ':' {
		return written[:i], written[i+1:]
	}
	return "", written
}

// anchor gives the place that a path starts from, and the rest of it.
func anchor(c *engine.Call, written string) (start place, rest string, err error) {
	name, rest := splitDrive(written)
	if d := driveNamed(name); d != nil {
		return place{drive: d}, strings.TrimLeft(rest, `/\`), nil
	}
	switch rest = slashed(rest); {
	case strings.EqualFold(name, "Temp"):
		start.path, err = dotnet.TempPath(c.Context)
	case name != "" && !strings.EqualFold(name, "FileSystem"):
		err = driveNotFound(name)
	case rest == "~" || strings.HasPrefix(rest, "~/"):
		start.path, err = c.Host.Home()
		rest = rest[1:]
	case path.IsAbs(rest):
		start.path = "/"
	default:
		start.path, err = c.Runspace.Places().Location(c.Context)
	}
	return start, rest, err
}

// locate reads a path that has no wildcards. Nothing need be there.
func locate(c *engine.Call, written string) (place, error) {
	p, rest, err := anchor(c, written)
	if p.drive != nil || err != nil {
		p.path = rest
		return p, err
	}
	// A file that really has a backslash in its name is reached by its PSPath.
	if name, isWhole := strings.CutPrefix(written, dotnet.ProviderPrefix); isWhole && dotnet.Exists(c.Context, name) {
		rest = name
	}
	return place{path: path.Join(p.path, rest), slash: strings.HasSuffix(rest, "/")}, nil
}

// fullPath is [locate] for a cmdlet that only works on files.
func fullPath(c *engine.Call, written string) (string, error) {
	p, err := locate(c, written)
	return p.path, cmp.Or(err, p.checkIsFile())
}

func (p place) checkIsFile() error {
	if p.drive != nil {
		return ps.Fail(badOperation, "Cannot open file because the current provider (%s) cannot open a file.", p.drive.provider())
	}
	return nil
}

// look finds what is at p, and reports whether anything is.
func (p *place) look(c *engine.Call) (found bool, err error) {
	if p.drive != nil {
		return p.path == "" || p.drive.item(c, p.path) != nil, nil
	}
	p.file, err = dotnet.FindFile(c.Context, p.path)
	return p.file != nil, err
}

func pathNotFound(shown string) error {
	err := engine.Failure(itemNotFound, "PathNotFound", "ObjectNotFound", "Cannot find path '%s' because it does not exist.", shown)
	record := ps.RecordOf(err)
	record.Target = shown
	record.Exception.Put("ItemName", shown)
	return err
}

// labelled gives an error the id and the category that a cmdlet reports it with.
func labelled(err error, id, category string, target ps.Value) error {
	if record := ps.RecordOf(err); record != nil {
		record.ID, record.Category, record.Target = id, category, target
		if record.Exception.Type().ShortName() == "UnauthorizedAccessException" {
			record.Category = "PermissionDenied"
		}
	}
	return err
}

// A pathArgument is one value of -Path or -LiteralPath.
type pathArgument struct {
	text    string
	literal bool
}

func (a pathArgument) isWild() bool { return !a.literal && ps.IsWildcard(a.text) }

func (a pathArgument) locate(c *engine.Call) (place, error) {
	if a.literal {
		return locate(c, a.text)
	}
	return locate(c, ps.UnescapeWildcard(a.text))
}

// find gives what exists of a path. It is no error that a wildcard matches nothing.
func (a pathArgument) find(c *engine.Call) ([]place, error) {
	if a.isWild() {
		return glob(c, a.text)
	}
	p, err := a.locate(c)
	if err != nil {
		return nil, err
	}
	if found, err := p.look(c); !found {
		return nil, cmp.Or(err, pathNotFound(p.String()))
	}
	return []place{p}, nil
}

// pathArguments gives the values of -LiteralPath or of another parameter, or else the current folder.
func pathArguments(c *engine.Call, parameter string) []pathArgument {
	literal := c.Has("LiteralPath")
	if literal {
		parameter = "LiteralPath"
	} else if !c.Has(parameter) {
		return []pathArgument{{text: "."}}
	}
	var all []pathArgument
	for _, text := range c.Strings(parameter) {
		all = append(all, pathArgument{text, literal})
	}
	return all
}

// eachPlace calls f for all that exists of -Path or -LiteralPath and passes the filters. It reports what is missing.
func eachPlace(c *engine.Call, f func(place) error) error {
	for _, a := range pathArguments(c, "Path") {
		found, err := a.find(c)
		if err := c.Report(err); err != nil {
			return err
		}
		for _, p := range found {
			if isIncluded(c, p.name()) {
				if err := f(p); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// eachFile is [eachPlace] for a cmdlet that only works on files.
func eachFile(c *engine.Call, f func(path string) error) error {
	return eachPlace(c, func(p place) error {
		if err := p.checkIsFile(); err != nil {
			return err
		}
		return f(p.path)
	})
}

// outputPath gives the one file, which need not exist, of -LiteralPath or of another parameter.
func outputPath(c *engine.Call, parameter string) (string, error) {
	a := pathArguments(c, parameter)[0]
	p, err := a.locate(c)
	if err == nil && a.isWild() {
		var found []place
		if found, err = glob(c, a.text); err == nil && len(found) != 1 {
			return "", engine.Failure("System.IO.FileNotFoundException", "FileOpenFailure", "OpenError",
				"Cannot perform operation because the wildcard path %s did not resolve to a file.", a.text)
		} else if err == nil {
			p = found[0]
		}
	}
	return p.path, cmp.Or(err, p.checkIsFile())
}
