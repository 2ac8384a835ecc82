package files

import (
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

const rowFields = "name: String, path: String, ext: String, size: Int, is_dir: Bool, is_symlink: Bool, " +
	"modified: Int, mode: String"

var listing = []*builtin.Decl{
	{
		Signature: `ls(path: String = ".", options?: {recursive?: Bool, ` + walkOptions + `}) -> Stream<{` + rowFields + `}>`,
		Aliases:   []string{"fs.ls"},
		Effects:   effect.ReadLocal,
		Summary:   "Lists what is in a folder, one file, or the matches of a glob, sorted by name.",
		Detail: `ext has its dot, modified is in Unix seconds, mode is octal, and a folder's size is 0. ` +
			`A symbolic link shows the facts of its target, if it has one, but a recursive listing does not enter it. ` +
			`depth limits the recursion, and implies it. {hidden: false} leaves out dot files. exclude leaves out what matches ` +
			`a glob, with all below it: a glob with a slash is matched to the path, and any other to the name.`,
		Example: `ls("src") | .name  #=> ["README.md", "main.py", "util.py"]
ls("*.csv") | pick("path", "ext", "is_dir")  #=> [{path: "people.csv", ext: ".csv", is_dir: false}]
ls(".", {recursive: true, exclude: ".git"}) | where(.ext == ".py") | sort_by("size", "desc") | take(10) | len  #=> 2`,
		Run: ls,
	},
	{
		Signature: `find(dir: String = ".", name?: String | Array<String>, ` +
			`options?: {type?: "file" | "dir" | "symlink", ` + walkOptions + `}) -> Stream<String>`,
		Aliases: []string{"fs.find", "fs_walk", "fs.walk"},
		Slip:    builtin.Slip{Kind: value.FunctionKind, Hint: "find looks for files; for the first item that passes a test, write first(test)"},
		Effects: effect.ReadLocal,
		Summary: "Gives the path of a folder and of all below it, or of those whose names match a glob.",
		Detail: "It enters no symbolic link but dir itself. The other options are those of ls, which gives rows. " +
			"To find an item in an Array, use first(items, test).",
		Example: `find(".", "*.py")  #=> ["src/main.py", "src/util.py"]
find("src", "*", {type: "dir"})  #=> ["src"]`,
		Run: find,
	},
	{
		Signature: "glob(pattern: String, options?: {skip_unreadable?: Bool}) -> Array<String>",
		Aliases:   []string{"fs.glob"},
		Effects:   effect.ReadLocal,
		Targets:   []builtin.Target{{Param: "pattern", Classes: effect.ReadLocal}},
		Summary:   "Gives the paths that match a pattern, sorted.",
		Detail: "It knows *, ?, [a-z], {a,b}, ** for folders at any depth, and a final slash for folders only. " +
			"No wildcard matches a leading dot.",
		Example: `glob("**/*.{py,md}")  #=> ["src/README.md", "src/main.py", "src/util.py"]
glob("*.none")  #=> []`,
		Run: glob,
	},
	{
		Signature: `fs.tree(dir: String = ".", options?: {` + walkOptions + `}) -> Text`,
		Effects:   effect.ReadLocal,
		Summary:   "Gives an indented outline of a folder.",
		Detail:    "The options are those of ls.",
		Example:   `fs.tree("src", {exclude: "*.md"})  #=> "src/\n  main.py\n  util.py\n"`,
		Run:       tree,
	},
	{
		Signature: `fs.du(path: String = ".", options?: {` + walkOptions + `}) -> {path: String, bytes: Int, files: Int, dirs: Int}`,
		Effects:   effect.ReadLocal,
		Summary:   "Adds up the sizes of the files below a folder.",
		Detail:    "It counts the bytes of content, not blocks on disk, and follows no symbolic link. The options are those of ls.",
		Example:   `fs.du("src").bytes == ls("src") | .size | sum  #=> true`,
		Run:       du,
	},
}

var (
	rowShape   = value.NewShape("name", "path", "ext", "size", "is_dir", "is_symlink", "modified", "mode")
	usageShape = value.NewShape("path", "bytes", "files", "dirs")
)

func ls(c *builtin.Context, args []value.Value) (value.Value, error) {
	root, options := args[0].Str(), args[1]
	w, err := newWalker(c, options)
	if err != nil {
		return value.Null(), err
	}
	recursive := builtin.Option(options, "recursive")
	if recursive.IsFalse() || recursive.IsNull() && builtin.Option(options, "depth").IsNull() {
		w.depth = min(w.depth, 1)
	}
	return value.Stream(func(yield func(value.Value) error) error {
		visit := func(e entry) error {
			info, err := e.Info()
			switch {
			case host.IsMissing(err): // it has gone since its folder was read
				return nil
			case err != nil:
				return w.unreadable(err)
			}
			return yield(row(c.Host, e.path, info))
		}
		if isPattern(c.Host, root) {
			return w.listMatches(root, visit)
		}
		info, err := c.Host.Stat(root)
		if err == nil && info.IsDir() {
			return w.walkBelow(root, visit)
		}
		if info, err = c.Host.Lstat(root); err != nil {
			return notListable(c.Host, root, err)
		}
		return yield(row(c.Host, root, info))
	}).Value(), nil
}

func (w walker) walkBelow(root string, visit func(entry) error) error {
	return w.walk(root, func(e entry) error {
		if e.below == "" {
			return nil
		}
		return visit(e)
	})
}

// listMatches visits the matches of a glob as if they were what one folder holds.
func (w walker) listMatches(pattern string, visit func(entry) error) error {
	names, err := w.glob(pattern)
	if err != nil || w.depth == 0 {
		return err
	}
	w.depth--
	for _, name := range names {
		info, err := w.host.Lstat(name)
		if host.IsMissing(err) {
			continue
		} else if err != nil {
			return err
		}
		e := entry{DirEntry: fs.FileInfoToDirEntry(info), path: name}
		switch {
		case w.excludes(e):
		case e.IsDir():
			err = w.walk(name, visit)
		default:
			err = visit(e)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func notListable(h *host.Handle, name string, err error) error {
	switch {
	case !diag.Is(err, diag.NotFound):
		return err
	case strings.HasPrefix(name, "-"):
		return diag.From(err).WithHint(`ls takes a path and no flags: ls(), or ls(".", {recursive: true})`)
	}
	if _, suggesting := h.ReadDir(name); suggesting != nil {
		return suggesting
	}
	return err
}

// row describes a file, given what Lstat says of it.
func row(h *host.Handle, path string, info fs.FileInfo) value.Value {
	name, isLink := filepath.Base(path), info.Mode()&fs.ModeSymlink != 0
	if isLink {
		if target, err := h.Stat(path); err == nil {
			info = target
		}
	}
	ext, size := filepath.Ext(strings.TrimLeft(name, ".")), info.Size()
	if info.IsDir() {
		ext, size = "", 0
	}
	return rowShape.New(value.String(name), value.String(path), value.String(ext), value.Int(size),
		value.Bool(info.IsDir()), value.Bool(isLink), value.Int(info.ModTime().Unix()), value.String(formatMode(info.Mode())))
}

func find(c *builtin.Context, args []value.Value) (value.Value, error) {
	root, kind := args[0].Str(), builtin.Option(args[2], "type")
	w, err := newWalker(c, args[2])
	if err != nil {
		return value.Null(), err
	}
	names, err := parseGlobs(args[1])
	if err != nil {
		return value.Null(), err
	}
	anyName := args[1].IsNull()
	return value.Stream(func(yield func(value.Value) error) error {
		if isPattern(c.Host, root) {
			return diag.New(diag.NotFound, "there is no folder %s", args[0]).WithHint(`the folder comes first: find(".", %s)`, args[0])
		}
		return w.walk(root, func(e entry) error {
			if (anyName || names.match(e)) && (kind.IsNull() || kind.Str() == typeName(e.Type())) {
				return yield(value.String(e.path))
			}
			return nil
		})
	}).Value(), nil
}

func typeName(mode fs.FileMode) string {
	switch {
	case mode.IsRegular():
		return "file"
	case mode.IsDir():
		return "dir"
	case mode&fs.ModeSymlink != 0:
		return "symlink"
	}
	return "other"
}

func glob(c *builtin.Context, args []value.Value) (value.Value, error) {
	w, err := newWalker(c, args[1])
	if err != nil {
		return value.Null(), err
	}
	pattern := args[0].Str()
	if !isPattern(c.Host, pattern) && host.IsGlob(pattern) {
		pattern = host.QuoteGlob(pattern)
	}
	names, err := w.glob(pattern)
	return value.Strings(names), err
}

func tree(c *builtin.Context, args []value.Value) (value.Value, error) {
	root := args[0].Str()
	w, err := newWalker(c, args[1])
	return value.Text{WriteTo: func(out io.Writer) error {
		return w.walk(root, func(e entry) error {
			line := strings.Repeat("  ", e.depth()) + e.Name()
			if e.below == "" {
				line = strings.TrimSuffix(root, "/")
			}
			if e.IsDir() {
				line += "/"
			} else if e.Type()&fs.ModeSymlink != 0 {
				target, err := c.Host.Readlink(e.path)
				if err != nil {
					return err
				}
				line += " -> " + target
			}
			_, err := io.WriteString(out, line+"\n")
			return err
		})
	}}.Value(), err
}

func du(c *builtin.Context, args []value.Value) (value.Value, error) {
	w, err := newWalker(c, args[1])
	if err != nil {
		return value.Null(), err
	}
	u, err := w.measure(args[0].Str())
	return usageShape.New(args[0], value.Int(u.bytes), value.Int(u.files), value.Int(u.dirs)), err
}

type usage struct{ bytes, files, dirs int64 }

func (w walker) measure(root string) (u usage, err error) {
	err = w.walk(root, func(e entry) error {
		if e.IsDir() && e.below != "" {
			u.dirs++
		}
		if !e.Type().IsRegular() {
			return nil
		}
		info, err := e.Info()
		if err == nil {
			u.bytes, u.files = u.bytes+info.Size(), u.files+1
		} else if host.IsMissing(err) {
			return nil
		}
		return w.unreadable(err)
	})
	return u, err
}
