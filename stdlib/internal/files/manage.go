package files

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/value"
)

const (
	readWrite    = effect.ReadLocal | effect.WriteLocal
	madeType     = "{path: String, created: Bool, success: Bool}"
	transferTail = "(source: String, destination: String) -> {source: String, destination: String, bytes: Int, success: Bool}"
)

var managing = []*builtin.Decl{
	{
		Signature: "mkdir(path: String) -> " + madeType,
		Aliases:   []string{"file.mkdir", "file_mkdir", "fs.mkdir"},
		Effects:   readWrite,
		Summary:   "Makes a folder, and those above it, unless it is there already.",
		Example:   `mkdir("out/logs")  #=> {path: "out/logs", created: true, success: true}`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			if err := refuseTilde(c.Host, args[0].Str()); err != nil {
				return value.Null(), err
			}
			isNew := !isFolder(c.Host, args[0].Str())
			return madeShape.New(args[0], value.Bool(isNew), value.Bool(true)), c.Host.MkdirAll(args[0].Str())
		},
	},
	{
		Signature: "touch(path: String) -> " + madeType,
		Effects:   readWrite,
		Summary:   "Makes an empty file, or sets the time of one that exists to now.",
		Example:   `[touch("new.txt").created, touch("new.txt").created]  #=> [true, false]`,
		Run:       touch,
	},
	{
		Signature: "cp" + transferTail,
		Aliases:   []string{"file.copy", "file_copy"},
		Effects:   readWrite,
		Targets:   []builtin.Target{{Param: "source", Classes: effect.ReadLocal}, {Param: "destination", Classes: effect.WriteLocal}},
		Summary:   "Copies a file, or a folder with all that is in it.",
		Detail: "If the destination is a folder, the copy goes inside it. Files there are overwritten. " +
			"New files get the modes of their originals, less the umask, and symbolic links within a folder stay links.",
		Example: `cp("notes.txt", "src").destination  #=> "src/notes.txt"
cp("src", "src/old")  #!> E_BAD_ARG inside`,
		Run: transfer((*host.Handle).Stat, (*host.Handle).Copy),
	},
	{
		Signature: "mv" + transferTail,
		Aliases:   []string{"file.move", "file_move"},
		Effects:   effect.ReadLocal | effect.Destructive,
		Targets:   []builtin.Target{{Param: "source", Classes: effect.Destructive}, {Param: "destination", Classes: effect.Destructive}},
		Summary:   "Moves or renames a file or folder.",
		Detail:    "If the destination is a folder, the source goes inside it. A file there is overwritten.",
		Example:   `mv("notes.txt", "notes.md").destination  #=> "notes.md"`,
		Run:       transfer((*host.Handle).Lstat, (*host.Handle).Rename),
	},
	{
		Signature: `file.backup(path: String, suffix: String = ".bak") -> {path: String, backup: String, bytes: Int, success: Bool}`,
		Aliases:   []string{"file_backup"},
		Effects:   readWrite,
		Targets:   []builtin.Target{{Param: "path", Classes: effect.ReadLocal}, {Param: "path", Suffix: "suffix", Classes: effect.WriteLocal}},
		Summary:   "Copies a file to its own name with a suffix, over any earlier backup.",
		Example:   `file.backup("notes.txt").backup  #=> "notes.txt.bak"`,
		Run:       backup,
	},
	{
		Signature: "rm(path: String, force?: Bool | {force?: Bool, recursive?: Bool}) -> String",
		Effects:   effect.ReadLocal | effect.Destructive,
		Summary:   "Removes a file or a symbolic link.",
		Detail: `With force, a path that is missing is no error, and gives "absent: PATH". ` +
			`Only {recursive: true} removes a folder. The path is never a glob.`,
		Example: `rm("notes.txt")  #=> "removed: notes.txt"
rm("notes.txt", true)  #=> "absent: notes.txt"
glob("*.log") | each(rm)`,
		Run: rm,
	},
	{
		Signature: "rmdir(path: String, recursive?: Bool | {recursive?: Bool}) -> String",
		Effects:   effect.ReadLocal | effect.Destructive,
		Summary:   "Removes a folder, which must be empty unless recursive is true.",
		Detail:    `It follows no symbolic link, and refuses the root and a path that ends in "." or "..".`,
		Example: `rmdir("src")  #!> E_IO not empty
rmdir("src", true)  #=> "removed: src"`,
		Run: rmdir,
	},
	{
		Signature: "fs.symlink(target: String, path: String) -> {path: String, target: String, success: Bool}",
		Effects:   effect.WriteLocal,
		Summary:   "Makes path a symbolic link to target.",
		Detail:    "A relative target is read from the link's folder.",
		Example: `fs.symlink("main.py", "src/start.py")
cat("src/start.py") == cat("src/main.py")  #=> true`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return linkShape.New(args[1], args[0], value.Bool(true)), c.Host.Symlink(args[0].Str(), args[1].Str())
		},
	},
	{
		Signature: "fs.chmod(path: String, mode: String) -> {path: String, mode: String, success: Bool}",
		Effects:   readWrite,
		Summary:   "Sets the permissions of a file or folder.",
		Detail:    `The mode is octal ("644") or a change ("u+x", "go-rw"). A change that names nobody is for everybody.`,
		Example: `fs.chmod("src/main.py", "600")
fs.chmod("src/main.py", "u+x").mode  #=> "700"`,
		Run: chmod,
	},
	{
		Signature: `fs.tempfile(prefix: String = "ish-", suffix: String = "") -> String`,
		Aliases:   []string{"fs_tempfile"},
		Effects:   effect.WriteLocal,
		Targets:   []builtin.Target{{Classes: effect.WriteLocal}},
		Summary:   "Makes an empty private file in the temporary folder, and gives its path.",
		Detail:    "It stays until it is removed.",
		Example: `let path = fs.tempfile("report-", ".csv")
fs.stat(path).ext  #=> ".csv"
rm(path)`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			path, err := c.Host.TempFile("", args[0].Str()+"*"+args[1].Str())
			return value.String(path), err
		},
	},
	{
		Signature: `fs.tempdir(prefix: String = "ish-") -> String`,
		Aliases:   []string{"fs_tempdir"},
		Effects:   effect.WriteLocal,
		Targets:   []builtin.Target{{Classes: effect.WriteLocal}},
		Summary:   "Makes an empty private folder in the temporary folder, and gives its path.",
		Detail:    "It stays until it is removed.",
		Example: `let dir = fs.tempdir()
ls(dir)  #=> []
rmdir(dir)`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			path, err := c.Host.TempDir("", args[0].Str()+"*")
			return value.String(path), err
		},
	},
}

var (
	madeShape     = value.NewShape("path", "created", "success")
	transferShape = value.NewShape("source", "destination", "bytes", "success")
	backupShape   = value.NewShape("path", "backup", "bytes", "success")
	linkShape     = value.NewShape("path", "target", "success")
	modeShape     = value.NewShape("path", "mode", "success")
)

func touch(c *builtin.Context, args []value.Value) (value.Value, error) {
	path := args[0].Str()
	info, err := statIfPresent(c.Host, path)
	switch {
	case err != nil:
	case info == nil:
		err = appendTo(c.Host, path, "")
	default:
		var now time.Time
		if now, err = c.Host.Now(); err == nil {
			err = c.Host.Chtimes(path, now, now)
		}
	}
	return madeShape.New(args[0], value.Bool(info == nil), value.Bool(true)), err
}

// transfer makes cp or mv, which differ in whether they see a link or its target.
func transfer(
	describe func(*host.Handle, string) (fs.FileInfo, error), act func(h *host.Handle, from, to string) error,
) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		source, destination := args[0].Str(), args[1].Str()
		if _, name := vfs.Split(source); isFolder(c.Host, destination) && name != "." && name != ".." {
			destination = vfs.Join(destination, name)
		}
		var size usage
		if info, err := describe(c.Host, source); err == nil && info.Mode()&fs.ModeSymlink == 0 {
			if size, err = (walker{host: c.Host, depth: math.MaxInt, skipUnreadable: true}).measure(source); err != nil {
				return value.Null(), err
			}
		}
		err := withGlobHint(act(c.Host, source, destination), c.Host, source)
		return transferShape.New(args[0], value.String(destination), value.Int(size.bytes), value.Bool(true)), err
	}
}

// withGlobHint explains the failure to find a path that was never going to be expanded.
func withGlobHint(err error, h *host.Handle, path string) error {
	if diag.Is(err, diag.NotFound) && isPattern(h, path) {
		return diag.From(err).WithHint("it takes one path and no glob: for path in glob(%s) { … }", value.Quote(path))
	}
	return err
}

func backup(c *builtin.Context, args []value.Value) (value.Value, error) {
	path := args[0].Str()
	info, err := c.Host.Stat(path)
	switch {
	case err != nil:
		return value.Null(), err
	case info.IsDir():
		return value.Null(), diag.New(diag.BadArg, "%s is a folder", args[0]).WithHint("copy a folder with cp")
	}
	copied := path + args[1].Str()
	return backupShape.New(args[0], value.String(copied), value.Int(info.Size()), value.Bool(true)), c.Host.Copy(path, copied)
}

// switchedOn reads a Bool that may stand alone or in a Record of options.
func switchedOn(v value.Value, name string) bool {
	return v.IsTrue() || builtin.Option(v, name).IsTrue()
}

func rm(c *builtin.Context, args []value.Value) (value.Value, error) {
	path := args[0].Str()
	info, err := c.Host.Lstat(path)
	switch {
	// Under force, a glob would otherwise seem to have worked.
	case host.IsMissing(err) && switchedOn(args[1], "force") && !strings.Contains(path, "*"):
		return value.String("absent: " + path), nil
	case builtin.Option(args[1], "recursive").IsTrue():
		err = c.Host.RemoveAll(path)
	case err == nil && info.IsDir():
		err = diag.New(diag.BadArg, "%s is a folder", args[0]).WithHint("to remove it and all in it: rmdir(%s, true)", args[0])
	default:
		err = c.Host.Remove(path)
	}
	return value.String("removed: " + path), withGlobHint(err, c.Host, path)
}

func rmdir(c *builtin.Context, args []value.Value) (value.Value, error) {
	path := args[0].Str()
	dir, name := vfs.Split(path)
	info, err := c.Host.Lstat(cmp.Or(dir+name, path)) // a final slash would hide a link
	switch {
	case err != nil:
	case !info.IsDir():
		err = diag.New(diag.BadArg, "%s is not a folder", args[0]).WithHint("remove a file or a symbolic link with rm")
	case switchedOn(args[1], "recursive"):
		err = c.Host.RemoveAll(path)
	default:
		if err = c.Host.Remove(path); errors.Is(err, fs.ErrExist) {
			err = diag.From(err).WithHint("to remove all that is in it too: rmdir(%s, true)", args[0])
		}
	}
	return value.String("removed: " + path), withGlobHint(err, c.Host, path)
}

func chmod(c *builtin.Context, args []value.Value) (value.Value, error) {
	path := args[0].Str()
	info, err := c.Host.Stat(path)
	if err != nil {
		return value.Null(), err
	}
	mode, err := changeMode(info.Mode(), args[1].Str())
	if err != nil {
		return value.Null(), err
	}
	return modeShape.New(args[0], value.String(formatMode(mode)), value.Bool(true)), c.Host.Chmod(path, mode)
}
