package dotnet

import (
	"cmp"
	"path"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// NameFilter reads a pattern as .NET's searches do: only * and ? are special, and a final .* may match nothing.
func NameFilter(pattern string, flags wildcard.Flags) func(name string) bool {
	glob := strings.NewReplacer(`\*`, "*", `\?`, "?").Replace(wildcard.Quote(cmp.Or(pattern, "*")))
	whole, bare := wildcard.Compile(glob, flags), wildcard.Compile(strings.TrimSuffix(glob, ".*"), flags)
	return func(name string) bool { return whole.Match(name) || bare.Match(name) }
}

// An entrySearch is a call of one of the methods that list a folder.
type entrySearch struct {
	wanted  func(*FileInfo) bool
	matches func(name string) bool
	deep    bool
}

// find goes level by level. It enters no link, so that it ends.
func (s entrySearch) find(c *ps.Context, dir string) (found []*FileInfo, err error) {
	for pending := []string{dir}; len(pending) > 0; pending = pending[1:] {
		files, err := ListFolder(c, pending[0])
		if err = cmp.Or(err, reserveItems(c, len(found))); err != nil {
			return nil, err
		}
		for _, f := range files {
			if s.wanted(f) && s.matches(f.Name()) {
				found = append(found, f)
			}
			if s.deep && f.IsDir && !f.IsLink() && !c.Host.Hides(f.Path) {
				pending = append(pending, f.Path)
			}
		}
	}
	return found, nil
}

func defineSearches(t *ps.Type) {
	enumeration(systemIO+"SearchOption", false, "TopDirectoryOnly", "AllDirectories")
	for _, kind := range [...]struct {
		paths, infos string
		of           *ps.Type
		wanted       func(*FileInfo) bool
	}{
		{"Files", "Files", fileInfoType, func(f *FileInfo) bool { return !f.IsDir }},
		{"Directories", "Directories", directoryInfoType, func(f *FileInfo) bool { return f.IsDir }},
		{"FileSystemEntries", "FileSystemInfos", fileSystemInfoType, func(*FileInfo) bool { return true }},
	} {
		find := func(c *ps.Context, dir string, a arguments) ([]*FileInfo, error) {
			below, pattern := path.Split(a.text(0))
			return entrySearch{kind.wanted, NameFilter(pattern, 0), a.enum(1) == 1}.find(c, path.Join(dir, below))
		}
		for _, verb := range [...]string{"Get", "Enumerate"} {
			onPath(t, verb+kind.paths+"(string, string?, IO.SearchOption?)", effect.ReadLocal, func(c *ps.Context, dir string, a arguments) (ps.Value, error) {
				found, err := find(c, dir, a[1:])
				names := make([]string, len(found))
				for i, f := range found {
					names[i] = joinPath(a.text(0), strings.TrimPrefix(strings.TrimPrefix(f.Path, dir), "/"))
				}
				return ps.Strings(names), err
			})
			method(directoryInfoType, verb+kind.infos+"(string?, IO.SearchOption?)", func(c *ps.Context, f *FileInfo, a arguments) (ps.Value, error) {
				found, err := find(c, f.Path, a)
				return arrayOf(ps.ArrayOf(kind.of), found), err
			}).Effects = effect.ReadLocal
		}
	}
}

func exists(wanted func(*FileInfo) bool) func(*ps.Context, arguments) (ps.Value, error) {
	return func(c *ps.Context, a arguments) (ps.Value, error) {
		if a.text(0) == "" {
			return false, nil
		}
		return pathOperation(func(c *ps.Context, name string, _ arguments) (ps.Value, error) {
			f, err := FindFile(c, name)
			if ps.RecordOf(err) != nil {
				err = nil
			}
			return f != nil && wanted(f), err
		}).call(c, a)
	}
}

func createDirectory(c *ps.Context, name string, _ arguments) (ps.Value, error) {
	return folderAt(name), c.Host.MkdirAll(name)
}

func deleteDirectory(c *ps.Context, name string, a arguments) (ps.Value, error) {
	switch {
	case !IsFolder(c, name):
		return nil, missingFolder(name)
	case a.bool(1):
		return ps.Void, c.Host.RemoveAll(name)
	}
	return ps.Void, c.Host.Remove(name)
}

func defineDirectory() {
	t := staticClass(systemIO + "Directory")
	defineSearches(t)
	defineAccessors(t)
	static(t, "Exists(string)", exists(func(f *FileInfo) bool { return f.IsDir })).Effects = effect.ReadLocal
	onPath(t, "CreateDirectory(string)", readsAndWrites, createDirectory)
	onPath(t, "Delete(string, bool?)", readsAndRemoves, deleteDirectory)
	onPath(t, "GetParent(string)", effect.ReadLocal, func(_ *ps.Context, name string, _ arguments) (ps.Value, error) {
		if name == "/" {
			return nil, nil
		}
		return folderAt(path.Dir(name)), nil
	})
	onPaths(t, "Move(string, string)", readsAndRemoves, func(c *ps.Context, from, to string, _ arguments) (ps.Value, error) {
		switch {
		case !Exists(c, from):
			return nil, missingFolder(from)
		case Exists(c, to):
			return nil, ps.Fail(ioException, "Cannot create '%s' because a file or directory with the same name already exists.", to)
		}
		return ps.Void, FileError(c, to, c.Host.Rename(from, to))
	})
	onPath(t, "CreateSymbolicLink(string, string)", readsAndWrites, func(c *ps.Context, name string, a arguments) (ps.Value, error) {
		return folderAt(name), c.Host.Symlink(a.text(1), name)
	})
	static(t, "CreateTempSubdirectory(string?)", func(c *ps.Context, a arguments) (ps.Value, error) {
		name, err := c.Host.TempDir("", a.text(0)+"*")
		return folderAt(name), err
	}).Effects = effect.WriteLocal
	static(t, "GetCurrentDirectory()", func(c *ps.Context, _ arguments) (ps.Value, error) {
		return c.Runspace.Places().ProcessDir(c)
	}).Effects = effect.ReadLocal
	static(t, "SetCurrentDirectory(string)", func(c *ps.Context, a arguments) (ps.Value, error) {
		return ps.Void, setProcessDir(c, a.text(0))
	}).Effects = effect.ReadLocal

	forward(directoryInfoType, "Delete", t)
	defineMoveTo(directoryInfoType, t)
	method(directoryInfoType, "Create()", func(c *ps.Context, f *FileInfo, _ arguments) (ps.Value, error) {
		f.refresh()
		return ps.Void, FileError(c, f.Path, c.Host.MkdirAll(f.Path))
	}).Effects = readsAndWrites
	method(directoryInfoType, "CreateSubdirectory(string)", func(c *ps.Context, f *FileInfo, a arguments) (ps.Value, error) {
		return pathOperation(createDirectory).call(c, arguments{path.Join(f.Path, a.text(0))})
	}).Effects = readsAndWrites
}

func setProcessDir(c *ps.Context, name string) error {
	dir, err := fullPath(c, name)
	if err == nil && !IsFolder(c, dir) {
		err = missingFolder(dir)
	}
	if err == nil {
		c.Runspace.Places().Process = path.Clean(dir)
	}
	return err
}

// defineMoveTo adds the method after which a FileInfo stands for its new name.
func defineMoveTo(t, statics *ps.Type) {
	move := statics.Member("Move", true)
	method(t, "MoveTo(string, bool?)", func(c *ps.Context, f *FileInfo, a arguments) (ps.Value, error) {
		args := []ps.Value{f.Path, a[0], a[1]}
		if !a.has(1) {
			args = args[:2]
		}
		to, err := fullPath(c, a.text(0))
		if err == nil {
			_, err = move.Run(c, statics, args)
		}
		if err == nil {
			f.Path, f.written, f.looked = to, a.text(0), false
		}
		return ps.Void, err
	}).Effects = move.Effects
}
