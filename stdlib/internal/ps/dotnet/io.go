package dotnet

import (
	"errors"
	"io/fs"
	"path"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

const (
	systemIO    = "System.IO."
	ioException = systemIO + "IOException"

	readsAndWrites  = effect.ReadLocal | effect.WriteLocal
	readsAndRemoves = effect.ReadLocal | effect.Destructive
)

func defineIO() {
	definePath()
	defineFileInfo()
	defineFile()
	defineDirectory()
	defineStreams()
	defineReaders()
	defineWriters()
	defineZip()
	defineMatchInfo()
	defineProcess()
	defineWebResponse()
}

// FileError gives .NET's exception for the system's failure on a file. Any other error, such as a refusal by the gate, passes.
func FileError(c *ps.Context, name string, err error) error {
	if !diag.Is(err, diag.NotFound) && !diag.Is(err, diag.OSDenied) && !diag.Is(err, diag.IO) {
		return err
	}
	switch {
	case host.IsMissing(err) && IsFolder(c, path.Dir(name)):
		missing := ps.Fail(systemIO+"FileNotFoundException", "Could not find file '%s'.", name)
		ps.RecordOf(missing).Exception.Put("FileName", name)
		return missing
	case host.IsMissing(err):
		return missingFolder(name)
	case diag.Is(err, diag.OSDenied), IsFolder(c, name) && !errors.Is(err, fs.ErrExist):
		return ps.Fail("System.UnauthorizedAccessException", "Access to the path '%s' is denied.", name)
	case errors.Is(err, fs.ErrExist) && !IsFolder(c, name):
		return fileExists(name)
	}
	return ps.Fail(ioException, "%s : '%s'", host.Reason(err), name)
}

func missingFolder(name string) error {
	return ps.Fail(systemIO+"DirectoryNotFoundException", "Could not find a part of the path '%s'.", name)
}

func fileExists(name string) error {
	return ps.Fail(ioException, "The file '%s' already exists.", name)
}

// IsFolder reports whether a path leads to a folder.
func IsFolder(c *ps.Context, name string) bool {
	info, err := c.Host.Stat(name)
	return err == nil && info.IsDir()
}

// Exists reports whether anything has a name, be it a broken link.
func Exists(c *ps.Context, name string) bool {
	_, err := c.Host.Lstat(name)
	return err == nil
}

// A pathOperation gets its first argument as a full path. The arguments still start with that one, as it was written.
type pathOperation func(c *ps.Context, name string, a arguments) (ps.Value, error)

func (run pathOperation) call(c *ps.Context, a arguments) (ps.Value, error) {
	name, err := fullPath(c, a.text(0))
	if err != nil {
		return nil, err
	}
	v, err := run(c, name, a)
	return v, FileError(c, name, err)
}

// onPath adds a static method that takes a path.
func onPath(t *ps.Type, text string, effects effect.Set, run pathOperation) {
	static(t, text, run.call).Effects = effects
}

// onPaths adds one that takes two.
func onPaths(t *ps.Type, text string, effects effect.Set, run func(c *ps.Context, from, to string, a arguments) (ps.Value, error)) {
	onPath(t, text, effects, func(c *ps.Context, from string, a arguments) (ps.Value, error) {
		to, err := fullPath(c, a.text(1))
		if err != nil {
			return nil, err
		}
		return run(c, from, to, a)
	})
}

// forward gives FileInfo or DirectoryInfo a method that is a static one of File or Directory, with its own path first.
func forward(t *ps.Type, name string, to *ps.Type) {
	m := to.Member(name, true)
	t.Method(name, m.Least-1, m.Most-1, func(c *ps.Context, self ps.Value, args []ps.Value) (ps.Value, error) {
		f, err := receiver[*FileInfo](self, name)
		if err != nil {
			return nil, err
		}
		if m.Effects != effect.ReadLocal {
			f.refresh()
		}
		return m.Run(c, to, append([]ps.Value{f.Path}, args...))
	}).Effects = m.Effects
}
