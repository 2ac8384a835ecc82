package files

import (
	"io/fs"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

var inspecting = []*builtin.Decl{
	{
		Signature: "exists(path: String) -> {exists: Bool, is_file: Bool, is_dir: Bool, path: String}",
		Aliases:   []string{"file.exists", "file_exists", "fs.exists"},
		Effects:   effect.ReadLocal,
		Slight:    true,
		Summary:   "Says whether anything is at a path, and what it is.",
		Detail:    "It gives a Record, so a condition needs exists(path).exists, is_file or is_dir. It follows symbolic links.",
		Example: `exists("src")  #=> {exists: true, is_file: false, is_dir: true, path: "src"}
exists("nothing").exists  #=> false`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			info, err := statIfPresent(c.Host, args[0].Str())
			found := info != nil
			return existsShape.New(value.Bool(found), value.Bool(found && info.Mode().IsRegular()),
				value.Bool(found && info.IsDir()), args[0]), err
		},
	},
	{
		Signature: "is_file(path: String) -> Bool",
		Effects:   effect.ReadLocal,
		Slight:    true,
		Summary:   "Says whether a path leads to a regular file.",
		Example:   `[is_file("notes.txt"), is_file("src"), is_file("nothing")]  #=> [true, false, false]`,
		Run:       leadsTo(fs.FileMode.IsRegular),
	},
	{
		Signature: "is_dir(path: String) -> Bool",
		Effects:   effect.ReadLocal,
		Slight:    true,
		Summary:   "Says whether a path leads to a folder.",
		Example:   `is_dir("src")  #=> true`,
		Run:       leadsTo(fs.FileMode.IsDir),
	},
	{
		Signature: "fs.stat(path: String) -> {" + rowFields + ", is_file: Bool, target: String | Null}",
		Aliases:   []string{"fs_stat"},
		Effects:   effect.ReadLocal,
		Slight:    true,
		Summary:   "Describes one file or folder, as a row of ls does.",
		Detail:    "target is what a symbolic link holds.",
		Example:   `fs.stat("src/main.py") | pick("name", "is_file", "target")  #=> {name: "main.py", is_file: true, target: null}`,
		Run:       stat,
	},
	{
		Signature: "fs.realpath(path: String) -> String",
		Effects:   effect.ReadLocal,
		Slight:    true,
		Summary:   "Gives the absolute path of something that exists, with every symbolic link resolved.",
		Example:   `fs.realpath("src/../notes.txt") == fs.realpath("notes.txt")  #=> true`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			path, err := c.Host.RealPath(args[0].Str())
			return value.String(path), err
		},
	},
	{
		Signature: "pwd() -> String",
		Effects:   effect.ReadLocal,
		Summary:   "Gives the working directory.",
		Example:   `is_file(pwd() + "/notes.txt")  #=> true`,
		Run:       pwd,
	},
	{
		Signature: "cd(path: String) -> String",
		Effects:   effect.ReadLocal,
		Summary:   "Changes the working directory, for builtins and commands alike, and gives the new one.",
		Example: `cd("src")
is_file("main.py")  #=> true`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			if err := c.Host.Chdir(args[0].Str()); err != nil {
				return value.Null(), err
			}
			return pwd(c, nil)
		},
	},
}

var existsShape = value.NewShape("exists", "is_file", "is_dir", "path")

// statIfPresent gives nil if nothing is at the path, and an error if that cannot be known.
func statIfPresent(h *host.Handle, path string) (fs.FileInfo, error) {
	if path == "" {
		return nil, nil
	}
	info, err := h.Stat(path)
	if host.IsMissing(err) {
		return nil, nil
	}
	return info, err
}

func leadsTo(test func(fs.FileMode) bool) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		info, err := statIfPresent(c.Host, args[0].Str())
		return value.Bool(info != nil && test(info.Mode())), err
	}
}

func stat(c *builtin.Context, args []value.Value) (value.Value, error) {
	path := args[0].Str()
	info, err := c.Host.Lstat(path)
	if err != nil {
		return value.Null(), err
	}
	isFile, target := info.Mode().IsRegular(), value.Null()
	if info.Mode()&fs.ModeSymlink != 0 {
		text, err := c.Host.Readlink(path)
		if err != nil {
			return value.Null(), err
		}
		followed, err := c.Host.Stat(path)
		isFile, target = err == nil && followed.Mode().IsRegular(), value.String(text)
	}
	var fields value.RecordBuilder
	fields.Merge(row(c.Host, path, info).Record())
	fields.Set("is_file", value.Bool(isFile))
	fields.Set("target", target)
	return fields.Build(), nil
}

func pwd(c *builtin.Context, _ []value.Value) (value.Value, error) {
	dir, err := c.Host.Cwd()
	return value.String(dir), err
}
