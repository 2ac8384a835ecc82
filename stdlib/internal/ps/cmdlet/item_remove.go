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

func removeItem() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Remove-Item", Aliases: []string{"ri", "del", "erase", "rd"}, Changes: true,
		Effects: effect.ReadLocal | effect.Destructive, Paths: onPaths(effect.Destructive),
		Summary: "Removes files, folders or items of a drive.",
		Params:  pathParams + filterParams + "Recurse switch\nForce switch",
		Process: func(c *engine.Call) error {
			if c.Switch("Recurse") && (c.Has("Include") || c.Has("Exclude") || c.Has("Filter")) {
				return removeSelected(c)
			}
			return eachPlace(c, func(p place) error { return remove(c, p) })
		},
	}
}

func kindOfFile(f *dotnet.FileInfo) string {
	if f.IsDir {
		return "Directory"
	}
	return "File"
}

// checkUnused refuses the current folder and those above it.
func checkUnused(c *engine.Call, p place, verb string) error {
	here, err := c.Runspace.Places().Location(c.Context)
	if err == nil && strings.HasPrefix(here+"/", strings.TrimSuffix(p.path, "/")+"/") {
		return engine.Failure(badOperation, "InvalidOperation", "InvalidOperation", "Cannot %s the item at '%s' because it is in use.", verb, p.path)
	}
	return err
}

func remove(c *engine.Call, p place) error {
	if p.drive != nil && !p.isContainer() {
		if ok, err := c.ShouldProcess("Item: "+p.path, "Remove Item"); !ok {
			return err
		}
		return c.Report(p.drive.remove(c, p.path))
	}
	if err := cmp.Or(p.checkIsFile(), checkUnused(c, p, "remove")); err != nil {
		return c.Report(err)
	}
	if !c.Switch("Recurse") && p.file.IsDir && !p.file.IsLink() {
		if held, _ := c.Host.ReadDir(p.path); len(held) > 0 { // removing it meets any error again
			question := "The item at " + p.path + " has children and the Recurse parameter was not specified. " +
				"If you continue, all children will be removed with the item. Are you sure you want to continue?"
			if ok, err := c.Ask(question); !ok {
				return labelled(err, "InvalidOperation", "InvalidOperation", nil)
			}
		}
	}
	if ok, err := c.ShouldProcess(p.path, "Remove "+kindOfFile(p.file)); !ok {
		return err
	}
	return removeTree(c, p.file)
}

// removeTree removes all that it may. A tree with nothing to spare goes in one step, which is how it is asked about and undone.
func removeTree(c *engine.Call, f *dotnet.FileInfo) error {
	remove := c.Host.RemoveAll
	if !c.Switch("Force") && holdsProtected(c, f) {
		children, _ := childrenOf(c, f) // removing it meets any error again
		for _, child := range children {
			if err := removeTree(c, child); err != nil {
				return err
			}
		}
		if remove = c.Host.Remove; isProtected(f) {
			return c.Report(labelled(ps.Fail(ioException,
				"You do not have sufficient access rights to perform this operation or the item is hidden, system, or read only."),
				"RemoveFileSystemItemUnAuthorizedAccess", "PermissionDenied", f))
		}
		if left, _ := childrenOf(c, f); len(left) > 0 {
			return c.Report(labelled(ps.Fail(ioException, "Directory %s cannot be removed because it is not empty.", f.Path), "DirectoryNotEmpty", "WriteError", f))
		}
	}
	return c.Report(labelled(dotnet.FileError(c.Context, f.Path, remove(f.Path)), "RemoveFileSystemItemIOError", "WriteError", f))
}

func isProtected(f *dotnet.FileInfo) bool { return f.IsHidden() || f.IsReadOnly() }

func holdsProtected(c *engine.Call, f *dotnet.FileInfo) bool {
	children, _ := childrenOf(c, f) // removing it meets any error again
	return isProtected(f) || slices.ContainsFunc(children, func(child *dotnet.FileInfo) bool { return holdsProtected(c, child) })
}

// childrenOf lists a folder that is not a link.
func childrenOf(c *engine.Call, f *dotnet.FileInfo) ([]*dotnet.FileInfo, error) {
	if !f.IsDir || f.IsLink() {
		return nil, nil
	}
	return listFolder(c, f.Path)
}

// removeSelected removes what passes the filters, at any depth. A folder that still holds something stays.
func removeSelected(c *engine.Call) error {
	passes := nameFilter(c.String("Filter"))
	var visit func(f *dotnet.FileInfo) error
	visit = func(f *dotnet.FileInfo) error {
		isChosen := passes(f.Name()) && isIncluded(c, f.Name())
		if isChosen && !c.Has("Exclude") {
			return remove(c, placeOf(f))
		}
		children, err := childrenOf(c, f)
		err = c.Report(err)
		for _, child := range children {
			if err == nil && (!child.IsHidden() || c.Switch("Force")) {
				err = visit(child)
			}
		}
		if left, _ := childrenOf(c, f); err != nil || !isChosen || len(left) > 0 {
			return err
		}
		return remove(c, placeOf(f))
	}
	for _, a := range pathArguments(c, "Path") {
		found, err := a.find(c)
		err = c.Report(err)
		for _, p := range found {
			if err = cmp.Or(err, p.checkIsFile()); err == nil && !ps.LikeAny(p.name(), c.Strings("Exclude")) {
				err = visit(p.file)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
