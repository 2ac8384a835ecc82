package files

import (
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/filemode"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func chmod() *utility.Utility {
	return &utility.Utility{
		Name: "chmod", Effects: writes, Flags: "c|changes f|silent|quiet v|verbose R|recursive reference= mode=", Run: runChmod,
		Exact: exactWith("c", "f", "v", "R", "mode"),
		Rewrite: func(args []string) []string { // chmod -x
			for i, arg := range args {
				if len(arg) > 1 && arg[0] == '-' && strings.ContainsAny(arg[1:2], "rwxXstugoa,+=01234567") && !slices.Contains(args[:i], "--") {
					args[i] = "--mode=" + arg
				}
			}
			return args
		},
		Touches: func(c *utility.Call) []utility.Target {
			_, names := modeAndFiles(c)
			return utility.Targets(effect.WriteLocal, names...)
		},
	}
}

func modeAndFiles(c *utility.Call) (mode string, names []string) {
	if c.Has("mode", "reference") || len(c.Operands) == 0 {
		return strings.Join(c.Values("mode"), ","), c.Operands
	}
	return c.Operands[0], c.Operands[1:]
}

func runChmod(c *utility.Call) error {
	text, names := modeAndFiles(c)
	if len(names) == 0 {
		return utility.Usage("missing operand%s", choose(len(c.Operands) == 0, "", " after "+c.QuoteValue(text)))
	}
	if c.Has("reference") {
		info, err := c.Host.Stat(c.Value("reference"))
		if err != nil {
			return because(err, "failed to get attributes of %s", c.Quote(c.Value("reference")))
		}
		text = fmt.Sprintf("=%o", vfs.UnixBits(info.Mode()))
	}
	change, ok := filemode.Parse(text)
	if !ok {
		return utility.Usage("invalid mode: %s", c.QuoteValue(text))
	}
	umask := c.Host.Umask()
	w := walker{Call: c, follow: followOperands, trouble: cannotAccess(c)}
	if c.Has("f") {
		c.Stderr = io.Discard
	}
	w.enter = func(n *node) error {
		info, err := n.stat()
		switch {
		case err != nil:
			return w.trouble(err, n.path, false)
		case isLink(info) && n.depth == 0:
			return fmt.Errorf("cannot operate on dangling symlink %s", c.Quote(n.path))
		case !isLink(info):
			err = report(c, changeMode(c, n.path, info.Mode(), change, umask))
		case c.Has("v"):
			c.Printf("neither symbolic link %s nor referent has been changed\n", c.Quote(n.path))
		}
		return choose(err != nil || c.Has("R"), err, fs.SkipDir)
	}
	return w.walk(names)
}

func changeMode(c *utility.Call, name string, old fs.FileMode, change filemode.Change, umask fs.FileMode) error {
	mode := change.Apply(old, umask)
	if err := c.Host.Chmod(name, mode); err != nil {
		return because(err, "changing permissions of %s", c.Quote(name))
	}
	letters := func(mode fs.FileMode) string { return filemode.Letters(mode)[1:] }
	if changed := mode != old&vfs.ModeBits; changed && c.Has("c", "v") {
		c.Printf("mode of %s changed from %04o (%s) to %04o (%s)\n", c.Quote(name), vfs.UnixBits(old), letters(old), vfs.UnixBits(mode), letters(mode))
	} else if c.Last("c", "v") == "v" {
		c.Printf("mode of %s retained as %04o (%s)\n", c.Quote(name), vfs.UnixBits(mode), letters(mode))
	}
	if expected := change.Apply(old, 0); c.Has("mode") && mode&^expected != 0 {
		return fmt.Errorf("%s: new permissions are %s, not %s", c.QuoteIfNeeded(name), letters(mode), letters(expected))
	}
	return nil
}
