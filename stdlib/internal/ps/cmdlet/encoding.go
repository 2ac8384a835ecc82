package cmdlet

import (
	"cmp"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// encodingOf reads -Encoding: a name, the number of a code page or an Encoding.
func encodingOf(c *engine.Call) (dotnet.Encoding, error) {
	if e, ok := c.Arg("Encoding").(dotnet.Encoding); ok {
		return e, nil
	}
	switch name := c.String("Encoding"); strings.ToLower(name) {
	case "", "utf8", "utf8nobom", "default", "oem":
		return dotnet.Encoding{}, nil
	case "utf8bom":
		return dotnet.Encoding{Marked: true}, nil
	case "ansi":
		return dotnet.EncodingNamed("windows-1252")
	default:
		return dotnet.EncodingNamed(name)
	}
}

// openInput opens a file in its -Encoding.
func openInput(c *engine.Call, path string) (*dotnet.TextReader, error) {
	e, err := encodingOf(c)
	if err != nil {
		return nil, err
	}
	return dotnet.OpenText(c.Context, path, e)
}

// readText gives all the text of a file in its -Encoding.
func readText(c *engine.Call, path string) (string, error) {
	e, err := encodingOf(c)
	if err != nil {
		return "", err
	}
	return dotnet.ReadText(c.Context, path, e)
}

// openOutput opens a file for text in its -Encoding, or else in the one that it is marked with, as -NoClobber and -Force allow.
func openOutput(c *engine.Call, path string, appends bool) (*dotnet.TextWriter, error) {
	e, err := encodingOf(c)
	if err != nil {
		return nil, err
	}
	if appends && !c.Has("Encoding") {
		e = dotnet.EncodingOfFile(c.Context, path)
	}
	if c.Switch("NoClobber") && !appends && dotnet.Exists(c.Context, path) {
		return nil, engine.Failure(ioException, "NoClobber", "ResourceExists", "The file '%s' already exists.", path)
	}
	isLocked := false
	if c.Switch("Force") {
		info, err := c.Host.Stat(path)
		isLocked = err == nil && info.Mode()&0o200 == 0 && dotnet.SetReadOnly(c.Context, path, false) == nil
	}
	w, err := dotnet.CreateText(c.Context, path, e, appends)
	if isLocked {
		err = cmp.Or(err, dotnet.SetReadOnly(c.Context, path, true))
	}
	return w, labelled(err, "FileOpenFailure", "OpenError", nil)
}
