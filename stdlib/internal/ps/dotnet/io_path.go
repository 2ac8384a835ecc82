package dotnet

import (
	"encoding/base32"
	"path"
	"path/filepath"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// Extension gives the end of a file's name from its last dot, unless nothing follows that.
func Extension(name string) string {
	if extension := path.Ext(name); extension != "." {
		return extension
	}
	return ""
}

// Stem gives the last part of a path up to its last dot.
func Stem(name string) string { return strings.TrimSuffix(fileName(name), path.Ext(name)) }

func fileName(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

// TempPath gives the folder for temporary files, with a final slash.
func TempPath(c *ps.Context) (string, error) {
	dir, _, err := c.Host.Getenv("TMPDIR")
	if dir == "" {
		dir = "/tmp"
	}
	return strings.TrimSuffix(dir, "/") + "/", err
}

// TempFile makes an empty file there.
func TempFile(c *ps.Context) (string, error) { return c.Host.TempFile("", "tmp*.tmp") }

// fullPath resolves a name against the folder of the process, which Set-Location does not change.
func fullPath(c *ps.Context, name string) (string, error) {
	if name == "" {
		return "", ps.Fail("System.ArgumentException", "The value cannot be an empty string. (Parameter 'path')")
	}
	if path.IsAbs(name) {
		return resolvePath("", name), nil
	}
	dir, err := c.Runspace.Places().ProcessDir(c)
	return resolvePath(dir, name), err
}

// resolvePath keeps a final slash.
func resolvePath(dir, name string) string {
	full := path.Clean(combine(dir, name))
	if strings.HasSuffix(name, "/") && full != "/" {
		full += "/"
	}
	return full
}

// combine starts again at a part that is absolute.
func combine(parts ...string) string {
	for i := len(parts) - 1; i > 0; i-- {
		if path.IsAbs(parts[i]) {
			return joinPath(parts[i:]...)
		}
	}
	return joinPath(parts...)
}

func joinPath(parts ...string) string {
	var joined []byte
	for _, part := range parts {
		if part != "" && len(joined) > 0 && joined[len(joined)-1] != '/' && part[0] != '/' {
			joined = append(joined, '/')
		}
		joined = append(joined, part...)
	}
	return string(joined)
}

func directoryName(name string) ps.Value {
	if name == "" || name == "/" {
		return nil
	}
	dir, _ := path.Split(name)
	parts := strings.FieldsFunc(dir, func(r rune) bool { return r == '/' })
	return pathRoot(name) + strings.Join(parts, "/")
}

func pathRoot(name string) string {
	if path.IsAbs(name) {
		return "/"
	}
	return ""
}

func changeExtension(name, extension string) string {
	if name == "" {
		return ""
	}
	return strings.TrimSuffix(name, path.Ext(name)) + "." + strings.TrimPrefix(extension, ".")
}

func definePath() {
	t := staticClass(systemIO + "Path")
	t.Constant("DirectorySeparatorChar", ps.Char('/'))
	t.Constant("AltDirectorySeparatorChar", ps.Char('/'))
	t.Constant("VolumeSeparatorChar", ps.Char('/'))
	t.Constant("PathSeparator", ps.Char(':'))
	function(t, "GetInvalidFileNameChars()", func(arguments) ps.Value { return arrayOf(ps.ArrayOf(ps.CharType), []ps.Char{0, '/'}) })
	function(t, "GetInvalidPathChars()", func(arguments) ps.Value { return arrayOf(ps.ArrayOf(ps.CharType), []ps.Char{0}) })
	function(t, "Combine(string...)", func(a arguments) string { return combine(sliceOf[string](a[0])...) })
	function(t, "Join(string...)", func(a arguments) string { return joinPath(sliceOf[string](a[0])...) })
	function(t, "ChangeExtension(string, string)", func(a arguments) string { return changeExtension(a.text(0), a.text(1)) })
	function(t, "GetDirectoryName(string)", func(a arguments) ps.Value { return directoryName(a.text(0)) })
	function(t, "GetExtension(string)", func(a arguments) string { return Extension(a.text(0)) })
	function(t, "GetFileName(string)", func(a arguments) string { return fileName(a.text(0)) })
	function(t, "GetFileNameWithoutExtension(string)", func(a arguments) string { return Stem(a.text(0)) })
	function(t, "GetPathRoot(string)", func(a arguments) string { return pathRoot(a.text(0)) })
	function(t, "HasExtension(string)", func(a arguments) bool { return Extension(a.text(0)) != "" })
	function(t, "IsPathRooted(string)", func(a arguments) bool { return path.IsAbs(a.text(0)) })
	function(t, "IsPathFullyQualified(string)", func(a arguments) bool { return path.IsAbs(a.text(0)) })
	function(t, "EndsInDirectorySeparator(string)", func(a arguments) bool { return strings.HasSuffix(a.text(0), "/") })
	function(t, "TrimEndingDirectorySeparator(string)", func(a arguments) string {
		if a.text(0) == "/" {
			return "/"
		}
		return strings.TrimSuffix(a.text(0), "/")
	})
	static(t, "GetFullPath(string, string?)", func(c *ps.Context, a arguments) (ps.Value, error) {
		if a.has(1) && !path.IsAbs(a.text(1)) {
			return nil, ps.Fail("System.ArgumentException", "Basepath argument is not fully qualified. (Parameter 'basePath')")
		}
		return fullPath(c, combine(a.text(1), a.text(0)))
	}).Effects = effect.ReadLocal
	onPaths(t, "GetRelativePath(string, string)", effect.ReadLocal, func(_ *ps.Context, from, to string, _ arguments) (ps.Value, error) {
		relative, err := filepath.Rel(from, to)
		if strings.HasSuffix(to, "/") && path.Base(relative) == path.Base(to) {
			relative += "/"
		}
		return filepath.ToSlash(relative), err
	})
	static(t, "Exists(string)", exists(func(*FileInfo) bool { return true })).Effects = effect.ReadLocal
	static(t, "GetTempPath()", func(c *ps.Context, _ arguments) (ps.Value, error) { return TempPath(c) }).Effects = effect.ReadLocal
	static(t, "GetTempFileName()", func(c *ps.Context, _ arguments) (ps.Value, error) { return TempFile(c) }).Effects = effect.WriteLocal
	static(t, "GetRandomFileName()", func(c *ps.Context, _ arguments) (ps.Value, error) {
		random := make([]byte, 8)
		err := c.Host.Random(random)
		name := strings.ToLower(base32.HexEncoding.EncodeToString(random))
		return name[:8] + "." + name[8:11], err
	}).Effects = effect.ReadLocal
}
