package files

import (
	"io"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

var reading = []*builtin.Decl{
	{
		Signature: "file.read(path: String) -> Text",
		Aliases:   []string{"file_read", "fs.read"},
		Effects:   effect.ReadLocal,
		Summary:   "Gives the exact bytes of a file.",
		Detail:    "In a pipeline it streams. read_text and read_lines decode text, and open parses it.",
		Example: `file.write("a.txt", "one\r\n\xff")
file.read("a.txt") == "one\r\n\xff"  #=> true`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			path := args[0].Str()
			return value.Text{WriteTo: func(w io.Writer) error { return copyOut(c.Host, w, path) }}.Value(), nil
		},
	},
	{
		Signature: "cat(path: String | Array<String>, ...more: String) -> Text",
		Effects:   effect.ReadLocal,
		Targets:   []builtin.Target{{Param: "path", Classes: effect.ReadLocal}, {Param: "more", Classes: effect.ReadLocal}},
		Summary:   "Gives the exact bytes of files, one after another.",
		Detail:    "A path may be a glob, which must match something; the folders that it matches are left out.",
		Example: `cat("src/*.py") == cat("src/main.py") + cat("src/util.py")  #=> true
cat("missing.txt")  #!> E_NOT_FOUND missing.txt`,
		Run: cat,
	},
	{
		Signature: "stdin() -> Text",
		Effects:   effect.Pure,
		Summary:   "Gives the exact bytes of standard input.",
		Detail:    "In a pipeline it streams. What has been read is gone, so bind the result to use it twice.",
		Example:   `stdin() | lines | where(fn(line) => line != "") | len  #=> 0`,
		Run: func(c *builtin.Context, _ []value.Value) (value.Value, error) {
			return value.Text{WriteTo: func(w io.Writer) error {
				_, err := io.Copy(w, c.Host.Stdin())
				return err
			}}.Value(), nil
		},
	},
}

func cat(c *builtin.Context, args []value.Value) (value.Value, error) {
	paths := append(oneOrMany(args[0]), args[1:]...)
	return value.Text{WriteTo: func(w io.Writer) error {
		for _, path := range paths {
			if err := copyMatches(c.Host, w, path.Str()); err != nil {
				return err
			}
		}
		return nil
	}}.Value(), nil
}

func copyMatches(h *host.Handle, w io.Writer, path string) error {
	if !isPattern(h, path) {
		return copyOut(h, w, path)
	}
	names, err := walker{host: h}.expand(path)
	for i := 0; i < len(names) && err == nil; i++ {
		if !isFolder(h, names[i]) {
			err = copyOut(h, w, names[i])
		}
	}
	return err
}

// isFolder is for where the next use of the path will report whatever else is wrong with it.
func isFolder(h *host.Handle, path string) bool {
	info, err := h.Stat(path)
	return err == nil && info.IsDir()
}

func copyOut(h *host.Handle, w io.Writer, path string) error {
	f, err := h.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err
}
