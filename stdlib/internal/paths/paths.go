// Package paths holds the builtins that take paths apart and join them.
package paths

import (
	"path/filepath"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

// Family declares them.
var Family = builtin.Family{
	Title:   "Paths",
	Summary: "These work on the text of a path: the file need not exist, and links are not followed.",
	Builtins: []*builtin.Decl{
		{
			Signature: "path_join(...parts: String) -> String",
			Effects:   effect.Pure,
			Summary:   "Joins parts into one path.",
			Detail:    "An absolute part replaces those before it, and an empty one is left out.",
			Example: `path_join("src/", "app", "main.go")  #=> "src/app/main.go"
path_join("src", "/etc/hosts")  #=> "/etc/hosts"`,
			Run: join,
		},
		{
			Signature: "path_basename(path: String) -> String",
			Effects:   effect.Pure,
			Summary:   "Gives the last part of a path.",
			Example:   `["src/main.go", "/srv/www/"] | map(path_basename)  #=> ["main.go", "www"]`,
			Run:       deriving(basename),
		},
		{
			Signature: "path_dirname(path: String) -> String",
			Effects:   effect.Pure,
			Summary:   "Gives a path without its last part.",
			Example:   `["src/main.go", "main.go"] | map(path_dirname)  #=> ["src", "."]`,
			Run:       deriving(dirname),
		},
		{
			Signature: "path_extension(path: String) -> String",
			Effects:   effect.Pure,
			Summary:   "Gives the extension with its dot, or an empty String if there is none.",
			Example:   `["a.tar.gz", "Makefile", ".bashrc"] | map(path_extension)  #=> [".gz", "", ""]`,
			Run:       deriving(extension),
		},
		{
			Signature: "path_stem(path: String) -> String",
			Effects:   effect.Pure,
			Summary:   "Gives the last part of a path without its extension.",
			Example:   `path_stem("dist/a.tar.gz")  #=> "a.tar"`,
			Run:       deriving(stem),
		},
		{
			Signature: "path_with_extension(path: String, extension: String) -> String",
			Effects:   effect.Pure,
			Summary:   "Changes the extension, whose dot is optional, or removes it if the new one is empty.",
			Example:   `path_with_extension("docs/intro.md", ".html")  #=> "docs/intro.html"`,
			Run:       withExtension,
		},
		{
			Signature: "path_normalize(path: String) -> String",
			Effects:   effect.Pure,
			Summary:   "Gives the shortest spelling of a path, without needless slashes, `.` and `..`.",
			Example:   `path_normalize("./src//app/../main.go")  #=> "src/main.go"`,
			Run:       deriving(filepath.Clean),
		},
		{
			Signature: "path_is_absolute(path: String) -> Bool",
			Effects:   effect.Pure,
			Summary:   "Tells whether a path means the same from every working directory.",
			Example:   `path_is_absolute("src/main.go")  #=> false`,
			Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
				return value.Bool(filepath.IsAbs(args[0].Str())), nil
			},
		},
		{
			Signature: "path_absolute(path: String) -> String",
			Effects:   effect.ReadLocal,
			Slight:    true,
			Summary:   "Puts the working directory before a relative path, and normalizes the result.",
			Example:   `path_absolute("./src") == path_join(pwd(), "src")  #=> true`,
			Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
				path, err := absolute(c, args[0].Str())
				return value.String(path), err
			},
		},
		{
			Signature: `path_relative(path: String, base: String = ".") -> String`,
			Effects:   effect.ReadLocal,
			Slight:    true,
			Summary:   "Gives the way to a path from a folder, by default the working directory.",
			Example:   `path_relative("docs/img/a.png", "docs/guide")  #=> "../img/a.png"`,
			Run:       relative,
		},
	},
}

func isSeparator(r rune) bool { return r == '/' || r == filepath.Separator }

func deriving(derive func(path string) string) builtin.Func {
	return func(_ *builtin.Context, args []value.Value) (value.Value, error) {
		return value.String(derive(args[0].Str())), nil
	}
}

// join does not clean as filepath.Join does: after a link, ".." is not the folder that the text suggests.
func join(c *builtin.Context, parts []value.Value) (path value.Value, err error) {
	path = value.String("")
	for _, part := range parts {
		switch next := part.Str(); {
		case next == "":
		case path.Str() == "" || filepath.IsAbs(next):
			path = part
		case strings.TrimRightFunc(path.Str(), isSeparator) == path.Str():
			path, err = path.Join(string(filepath.Separator)+next, c.Budget)
		default:
			path, err = path.Join(next, c.Budget)
		}
		if err != nil {
			break
		}
	}
	return path, err
}

// trimEnd removes the separators at the end of a path, unless they are its root.
func trimEnd(path string) string {
	root := min(len(filepath.VolumeName(path))+1, len(path))
	return path[:max(len(strings.TrimRightFunc(path, isSeparator)), root)]
}

func basename(path string) string {
	if path == "" {
		return ""
	}
	return filepath.Base(path)
}

func dirname(path string) string {
	if dir, _ := filepath.Split(trimEnd(path)); dir != "" {
		return trimEnd(dir)
	}
	return "."
}

func extension(path string) string { return filepath.Ext(strings.TrimLeft(basename(path), ".")) }

func stem(path string) string { return strings.TrimSuffix(basename(path), extension(path)) }

func withExtension(_ *builtin.Context, args []value.Value) (value.Value, error) {
	path, ext := trimEnd(args[0].Str()), args[1].Str()
	switch {
	case strings.TrimFunc(strings.Trim(basename(path), "."), isSeparator) == "":
		return value.Null(), diag.New(diag.BadArg, "%s does not end in a file name", args[0])
	case strings.ContainsFunc(ext, isSeparator):
		return value.Null(), diag.New(diag.BadArg, "the extension %s has a slash in it", args[1])
	case ext != "" && ext[0] != '.':
		ext = "." + ext
	}
	return value.String(strings.TrimSuffix(path, extension(path)) + ext), nil
}

func absolute(c *builtin.Context, path string) (string, error) {
	path, err := c.Host.Abs(filepath.Clean(path))
	return filepath.Clean(path), err
}

func relative(c *builtin.Context, args []value.Value) (value.Value, error) {
	path, err := absolute(c, args[0].Str())
	if err != nil {
		return value.Null(), err
	}
	base, err := absolute(c, args[1].Str())
	if err != nil {
		return value.Null(), err
	}
	way, err := filepath.Rel(base, path)
	if err != nil {
		return value.Null(), diag.New(diag.BadArg, "%s and %s are on different drives", args[0], args[1])
	}
	return value.String(way), nil
}
