package dotnet

import (
	"cmp"
	"io"
	"io/fs"
	"path"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var fileLinesType = &ps.Type{Name: systemIO + "ReadLinesIterator", Interfaces: []*ps.Type{ps.EnumerableType}}

// A fileLines reads its file whenever it is enumerated, so that a long one takes no memory.
type fileLines struct {
	c        *ps.Context
	name     string
	encoding Encoding
}

func (*fileLines) Type() *ps.Type { return fileLinesType }

func (l *fileLines) Each(f func(ps.Value) error) error {
	r, err := OpenText(l.c, l.name, l.encoding)
	if err != nil {
		return err
	}
	defer r.Close()
	return l.c.EndIfSpent(r.EachLine(func(line string) error { return f(line) }))
}

func readLines(c *ps.Context, name string, a arguments) (ps.Value, error) {
	s, err := openStream(c, name, openMode, readAccess) // a missing file is reported at once
	if err != nil {
		return nil, err
	}
	return &fileLines{c, name, argument[Encoding](a, 1)}, s.Close()
}

func readAllLines(c *ps.Context, name string, a arguments) (ps.Value, error) {
	lines := &ps.Array{Of: ps.ArrayOf(ps.StringType)}
	return lines, (&fileLines{c, name, argument[Encoding](a, 1)}).Each(ps.Collector(c, &lines.Items))
}

// writeAll gives the operation that puts a text, or each of some lines, in a file.
func writeAll(appends bool, end string) pathOperation {
	return func(c *ps.Context, name string, a arguments) (ps.Value, error) {
		w, err := CreateText(c, name, argument[Encoding](a, 2), appends)
		if err != nil {
			return nil, err
		}
		err = ps.Each(a[1], func(text ps.Value) error { return w.WriteText(text.(string) + end) })
		return ps.Void, cmp.Or(err, w.Close())
	}
}

// CopyFile copies a file with its permissions and the time of its last change.
func CopyFile(c *ps.Context, from, to string) error {
	info, err := c.Host.Stat(from)
	if err != nil {
		return FileError(c, from, err)
	}
	if err = c.Host.Copy(from, to); err == nil && info.Mode().IsRegular() {
		err = c.Host.Chtimes(to, time.Time{}, info.ModTime())
	}
	return FileError(c, to, err)
}

// transfer gives Copy or Move, whose last argument allows a file to be replaced.
func transfer(act func(c *ps.Context, from, to string) error) func(*ps.Context, string, string, arguments) (ps.Value, error) {
	return func(c *ps.Context, from, to string, a arguments) (ps.Value, error) {
		switch {
		case !Exists(c, from) || IsFolder(c, from):
			return nil, FileError(c, from, diag.New(diag.NotFound, "%w", fs.ErrNotExist))
		case IsFolder(c, to):
			return nil, ps.Fail(ioException, "The target file '%s' is a directory, not a file.", to)
		case Exists(c, to) && !a.bool(2):
			return nil, fileExists(to)
		}
		return ps.Void, FileError(c, to, act(c, from, to))
	}
}

func deleteFile(c *ps.Context, name string, _ arguments) (ps.Value, error) {
	f, err := FindFile(c, name)
	switch {
	case err != nil || f == nil && IsFolder(c, path.Dir(name)):
		return ps.Void, err
	case f != nil && f.IsDir && !f.IsLink():
		return nil, ps.Fail("System.UnauthorizedAccessException", "Access to the path '%s' is denied.", name)
	}
	return ps.Void, c.Host.Remove(name)
}

func defineFile() {
	t := staticClass(systemIO + "File")
	static(t, "Exists(string)", exists(func(f *FileInfo) bool { return !f.IsDir })).Effects = effect.ReadLocal
	defineAccessors(t, "Attributes", "UnixFileMode")
	onPath(t, "ReadAllText(string, Text.Encoding?)", effect.ReadLocal, func(c *ps.Context, name string, a arguments) (ps.Value, error) {
		return ReadText(c, name, argument[Encoding](a, 1))
	})
	onPath(t, "ReadAllLines(string, Text.Encoding?)", effect.ReadLocal, readAllLines)
	defineCollection(fileLinesType)
	onPath(t, "ReadLines(string, Text.Encoding?)", effect.ReadLocal, readLines)
	onPath(t, "ReadAllBytes(string)", effect.ReadLocal, func(c *ps.Context, name string, _ arguments) (ps.Value, error) {
		data, err := c.Host.ReadFile(name)
		if err != nil {
			return nil, err
		}
		return newBytes(c, data)
	})
	onPath(t, "WriteAllText(string, string, Text.Encoding?)", readsAndWrites, writeAll(false, ""))
	onPath(t, "AppendAllText(string, string, Text.Encoding?)", readsAndWrites, writeAll(true, ""))
	onPath(t, "WriteAllLines(string, string[], Text.Encoding?)", readsAndWrites, writeAll(false, "\n"))
	onPath(t, "AppendAllLines(string, string[], Text.Encoding?)", readsAndWrites, writeAll(true, "\n"))
	onPath(t, "WriteAllBytes(string, byte[])", readsAndWrites, func(c *ps.Context, name string, a arguments) (ps.Value, error) {
		return ps.Void, c.Host.WriteFile(name, a.bytes(1))
	})
	onPaths(t, "Copy(string, string, bool?)", readsAndWrites, transfer(CopyFile))
	onPaths(t, "Move(string, string, bool?)", readsAndRemoves, transfer(func(c *ps.Context, from, to string) error { return c.Host.Rename(from, to) }))
	onPath(t, "Delete(string)", readsAndRemoves, deleteFile)
	onPath(t, "CreateSymbolicLink(string, string)", readsAndWrites, func(c *ps.Context, name string, a arguments) (ps.Value, error) {
		return FileAt(name), c.Host.Symlink(a.text(1), name)
	})
	defineOpening(t)
	for _, name := range [...]string{"Delete", "Open", "OpenRead", "OpenWrite", "OpenText", "Create", "CreateText", "AppendText"} {
		forward(fileInfoType, name, t)
	}
	defineMoveTo(fileInfoType, t)
	method(fileInfoType, "CopyTo(string, bool?)", func(c *ps.Context, f *FileInfo, a arguments) (ps.Value, error) {
		to, err := fullPath(c, a.text(0))
		if err == nil {
			_, err = transfer(CopyFile)(c, f.Path, to, arguments{f.Path, to, a[1]})
		}
		return FileAt(to), err
	}).Effects = readsAndWrites
}

func defineOpening(t *ps.Type) {
	opens := func(mode, access int) pathOperation {
		return func(c *ps.Context, name string, _ arguments) (ps.Value, error) {
			return openStream(c, name, mode, access)
		}
	}
	onPath(t, "Open(string, IO.FileMode, IO.FileAccess?, IO.FileShare?)", readsAndWrites, openFile)
	onPath(t, "OpenRead(string)", effect.ReadLocal, opens(openMode, readAccess))
	onPath(t, "OpenWrite(string)", readsAndWrites, opens(openOrCreateMode, writeAccess))
	onPath(t, "Create(string)", readsAndWrites, opens(createMode, 0))
	onPath(t, "OpenText(string)", effect.ReadLocal, func(c *ps.Context, name string, _ arguments) (ps.Value, error) {
		return OpenText(c, name, Encoding{})
	})
	for _, verb := range [...]string{"Create", "Append"} {
		onPath(t, verb+"Text(string)", readsAndWrites, func(c *ps.Context, name string, _ arguments) (ps.Value, error) {
			return CreateText(c, name, Encoding{}, verb == "Append")
		})
	}
}

// SaveFile replaces a file with all that can be read, or leaves it as it was.
func SaveFile(c *ps.Context, name string, content io.Reader) error {
	return FileError(c, name, c.Host.Replace(name, func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	}))
}
