package cmdlet

import (
	"path"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

const transferParams = pathParams + filterParams + "Destination string 1 byname\nForce switch\nPassThru switch\n"

func copyItem() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Copy-Item", Aliases: []string{"cpi", "copy"}, Effects: readsAndWrites, Changes: true,
		Paths:   map[string]effect.Set{"Path": effect.ReadLocal, "LiteralPath": effect.ReadLocal, "Destination": effect.WriteLocal},
		Summary: "Copies files, folders or items of a drive.",
		Params:  transferParams + "Recurse switch\nContainer switch",
		Process: func(c *engine.Call) error { return eachTransfer(c, "Copy", copyTree) },
	}
}

func moveItem() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Move-Item", Aliases: []string{"mi", "move"}, Effects: effect.ReadLocal | effect.Destructive, Changes: true,
		Paths:   map[string]effect.Set{"Path": effect.Destructive, "LiteralPath": effect.Destructive, "Destination": effect.Destructive},
		Summary: "Moves files, folders or items of a drive.",
		Params:  transferParams,
		Process: func(c *engine.Call) error { return eachTransfer(c, "Move", moveTree) },
	}
}

func renameItem() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Rename-Item", Aliases: []string{"rni", "ren"}, Changes: true,
		Effects: effect.ReadLocal | effect.Destructive, Paths: onPaths(effect.Destructive),
		Summary: "Gives a file, a folder or an item of a drive another name.",
		Params: `Path string 0 required pipe byname set=Path
			LiteralPath string required byname alias=PSPath,LP set=Literal
			NewName string 1 required byname
			Force switch
			PassThru switch`,
		Process: func(c *engine.Call) error { return eachPlace(c, func(p place) error { return rename(c, p) }) },
	}
}

// eachTransfer calls act with each file and the path that it is to have, which is inside -Destination if that is a folder.
func eachTransfer(c *engine.Call, verb string, act func(c *engine.Call, f *dotnet.FileInfo, to string) error) error {
	return eachPlace(c, func(from place) error {
		to, err := locate(c, c.String("Destination"))
		if err != nil {
			return c.Report(err)
		}
		if from.drive != nil || to.drive != nil {
			return transferInDrive(c, verb, from, to)
		}
		isFolder := dotnet.IsFolder(c.Context, to.path)
		if to.slash && !isFolder && !from.file.IsDir {
			return c.Report(ps.Fail("System.IO.DirectoryNotFoundException", "Could not find a part of the path '%s'.", to))
		}
		if isFolder && (verb == "Move" || !flattens(c) || !from.file.IsDir) {
			to.path = path.Join(to.path, from.name())
		}
		if ok, err := shouldTransfer(c, verb, from.file, to.path); !ok {
			return err
		}
		return act(c, from.file, to.path)
	})
}

func shouldTransfer(c *engine.Call, verb string, f *dotnet.FileInfo, to string) (bool, error) {
	return c.ShouldProcess("Item: "+f.Path+" Destination: "+to, verb+" "+kindOfFile(f))
}

func transferInDrive(c *engine.Call, verb string, from, to place) error {
	if from.drive == nil || to.drive == nil || from.drive.name != to.drive.name || from.isContainer() || to.isContainer() {
		return c.Report(ps.Fail(badArgument, "Source and destination path did not resolve to the same provider."))
	}
	if ok, err := c.ShouldProcess("Item: "+from.path+" Destination: "+to.path, verb+" Item"); !ok {
		return err
	}
	v, err := from.drive.read(c, from.path)
	if err == nil && verb != "Copy" {
		err = from.drive.remove(c, from.path)
	}
	if err == nil {
		err = c.Runspace.SetVariable(to.drive.name+":"+to.path, v)
	}
	if err != nil {
		return c.Report(err)
	}
	return writeItem(c, to)
}

// flattens reports whether -Container:$false asks for files without their folders.
func flattens(c *engine.Call) bool { return c.Has("Container") && !c.Switch("Container") }

func copyTree(c *engine.Call, f *dotnet.FileInfo, to string) (err error) {
	switch {
	case f.Path == to:
		err = labelled(ps.Fail(ioException, "Cannot overwrite the item %s with itself.", to), "CopyError", "WriteError", to)
	case !f.IsDir:
		err = labelled(dotnet.CopyFile(c.Context, f.Path, to), "CopyFileInfoItemIOError", "WriteError", f)
	case dotnet.Exists(c.Context, to) && !dotnet.IsFolder(c.Context, to):
		err = engine.Failure(badArgument, "CopyContainerItemToLeafError", "InvalidArgument", "Container cannot be copied onto existing leaf item.")
	case c.Switch("Recurse") && strings.HasPrefix(to, f.Path+"/"):
		err = ps.Fail(ioException, "Cannot copy the item %s into itself.", f.Path)
	default:
		return copyFolder(c, f, to)
	}
	if err != nil {
		return c.Report(err)
	}
	return writeItem(c, place{path: to})
}

// copyFolder copies the files of a folder before the folders in it. A link to a folder is copied as a link.
func copyFolder(c *engine.Call, f *dotnet.FileInfo, to string) error {
	children, err := listFolder(c, f.Path)
	if err != nil {
		return c.Report(err)
	}
	if !flattens(c) || !dotnet.IsFolder(c.Context, to) {
		if err = createFolder(c, to); err == nil {
			err = writeItem(c, place{path: to})
		} else {
			err = c.Report(err)
		}
	}
	if !c.Switch("Recurse") {
		return err
	}
	passes := nameFilter(c.String("Filter"))
	folders := slices.IndexFunc(children, func(child *dotnet.FileInfo) bool { return !child.IsDir })
	for _, child := range slices.Concat(children[max(folders, 0):], children[:max(folders, 0)]) {
		switch target := path.Join(to, child.Name()); {
		case err != nil:
			return err
		case ps.LikeAny(child.Name(), c.Strings("Exclude")) || !child.IsDir && !passes(child.Name()):
		case child.IsDir && child.IsLink():
			err = c.Report(copyLink(c, child.Path, target))
		case child.IsDir && flattens(c):
			err = copyFolder(c, child, to)
		default:
			err = copyTree(c, child, target)
		}
	}
	return err
}

func copyLink(c *engine.Call, from, to string) error {
	target, err := c.Host.Readlink(from)
	if err == nil {
		err = c.Host.Symlink(target, to)
	}
	return dotnet.FileError(c.Context, to, err)
}

func moveTree(c *engine.Call, f *dotnet.FileInfo, to string) error {
	err := checkUnused(c, placeOf(f), "move")
	switch {
	case err != nil || f.Path == to:
	case f.IsDir && strings.HasPrefix(to, f.Path+"/"):
		err = engine.Failure(ioException, "MoveItemArgumentError", "InvalidArgument",
			"Destination path cannot be a subdirectory of the source or the source itself: %s.", to)
	case f.IsDir && !f.IsLink() && dotnet.IsFolder(c.Context, to):
		return mergeFolder(c, f, to)
	default:
		err = labelled(moveEntry(c, f, to, c.Switch("Force")), "Move"+ps.TypeOf(f).ShortName()+"ItemIOError", "WriteError", f)
	}
	if err != nil {
		return c.Report(err)
	}
	return writeItem(c, place{path: to})
}

func moveEntry(c *engine.Call, f *dotnet.FileInfo, to string, replaces bool) error {
	if !replaces && dotnet.Exists(c.Context, to) {
		return ps.Fail(ioException, "The file '%s' already exists.", to)
	}
	return dotnet.FileError(c.Context, to, c.Host.Rename(f.Path, to))
}

// mergeFolder moves what a folder holds into another, and removes it unless something had to stay.
func mergeFolder(c *engine.Call, f *dotnet.FileInfo, to string) error {
	children, err := childrenOf(c, f)
	if err != nil {
		return c.Report(err)
	}
	for _, child := range children {
		if err := moveTree(c, child, path.Join(to, child.Name())); err != nil {
			return err
		}
	}
	if left, err := childrenOf(c, f); len(left) > 0 || err != nil {
		return c.Report(err)
	}
	return c.Report(dotnet.FileError(c.Context, f.Path, c.Host.Remove(f.Path)))
}

func rename(c *engine.Call, p place) error {
	name := slashed(c.String("NewName"))
	if p.drive != nil {
		_, name = splitDrive(name)
		return transferInDrive(c, "Rename", p, place{drive: p.drive, path: strings.TrimLeft(name, "/")})
	}
	dir := path.Dir(p.path)
	name = strings.TrimPrefix(strings.TrimPrefix(name, "./"), dir+"/")
	if strings.Contains(name, "/") || name == "" {
		return engine.Failure(badArgument, "Argument", "InvalidArgument", "Cannot rename the specified target, because it represents a path or device name.")
	}
	to := path.Join(dir, name)
	if ok, err := shouldTransfer(c, "Rename", p.file, to); !ok {
		return err
	}
	err := checkUnused(c, p, "rename")
	if err == nil && to != p.path {
		err = labelled(moveEntry(c, p.file, to, false), "RenameItemIOError", "WriteError", p.path)
	}
	if err != nil {
		return c.Report(err)
	}
	return writeItem(c, place{path: to})
}
