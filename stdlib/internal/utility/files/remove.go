package files

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func rm() *utility.Utility {
	return &utility.Utility{
		Name: "rm", Effects: removes, Touches: touchesOperands(effect.Destructive), Run: runRm,
		Flags: "f|force i I interactive[=] r|R|recursive d|dir v|verbose preserve-root",
		Exact: func(c *utility.Call) bool { // at a terminal, it asks about a file that is write-protected
			return c.HasOnly("f", "r", "d", "v") && (c.Has("f") || !c.IsTerminal(host.Stdin)) && namesNoDevice(c)
		},
	}
}

type remover struct {
	*utility.Call
	force, ask bool
}

func runRm(c *utility.Call) (err error) {
	manner := c.Last("f", "i", "I", "interactive")
	if manner == "interactive" {
		if manner = "always"; c.Value("interactive") != "" {
			if manner, err = oneOf(c, "interactive", c.Value("interactive"), "never no none once always yes"); err != nil {
				return err
			}
		}
	}
	r := remover{c, manner == "f", manner == "i" || manner == "always" || manner == "yes"}
	if n := len(c.Operands); n == 0 && r.force {
		return nil
	} else if (manner == "I" || manner == "once") && (n > 3 || n > 0 && c.Has("r")) &&
		!confirm(c, fmt.Sprintf("rm: remove %d argument%s%s? ", n, choose(n == 1, "", "s"), choose(c.Has("r"), " recursively", ""))) {
		return nil
	}
	return eachOperand(c, r.removeOperand)
}

func (r remover) removeOperand(name string) error {
	info, err := r.Host.Lstat(name)
	switch {
	case r.force && host.IsMissing(systemReason(err)):
		return nil
	case err != nil:
		return r.cannot(name, err)
	case !info.IsDir():
	case !r.Has("r", "d"):
		return r.cannot(name, host.EISDIR)
	case !r.Has("r"):
	case baseOf(name) == "." || baseOf(name) == "..":
		return fmt.Errorf("refusing to remove '.' or '..' directory: skipping %s", r.Quote(name))
	case r.isRoot(info):
		return fmt.Errorf("it is dangerous to operate recursively on %s", r.Quote(name))
	case !r.ask && !r.Has("v") && !r.leadsThroughLink(name):
		// One action is one decision for the gate. If it fails, going file by file finds what to report.
		if err := r.Host.RemoveAll(name); err == nil || utility.Ends(err) {
			return err
		}
	}
	_, err = r.remove(name, info)
	return err
}

func (r remover) isRoot(info fs.FileInfo) bool {
	root, err := r.Host.Stat("/")
	return err == nil && vfs.SameFile(root, info)
}

func (r remover) leadsThroughLink(name string) bool {
	info, err := r.Host.Lstat(trimSlashes(name))
	return err == nil && isLink(info)
}

func (r remover) cannot(name string, err error) error {
	return because(err, "cannot remove %s", r.Quote(name))
}

// remove reports whether the file has gone.
func (r remover) remove(name string, info fs.FileInfo) (gone bool, err error) {
	if info.IsDir() && r.Has("r") {
		if emptied, err := r.empty(name); !emptied {
			return false, err
		}
	}
	guarded := !r.force && !isLink(info) && r.IsTerminal(host.Stdin) && r.Host.Access(name, vfs.Write) != nil
	if (r.ask || guarded) && !confirm(r.Call, fmt.Sprintf("rm: remove %s%s %s? ", choose(guarded, "write-protected ", ""), kindInWords(info), r.Quote(name))) {
		return false, nil
	}
	if err = r.Host.Remove(name); r.force && host.IsMissing(err) {
		return true, nil
	} else if err == nil && r.Has("v") {
		r.Printf("removed %s%s\n", choose(info.IsDir(), "directory ", ""), r.Quote(name))
	}
	return err == nil, r.cannot(name, err)
}

func (r remover) empty(dir string) (emptied bool, err error) {
	entries, err := r.Host.ReadDirUnsorted(dir)
	if err != nil || len(entries) > 0 && r.ask && !confirm(r.Call, "rm: descend into directory "+r.Quote(dir)+"? ") {
		return false, r.cannot(dir, err)
	}
	left := len(entries)
	err = each(r.Call, entries, func(entry fs.DirEntry) error {
		name := join(dir, entry.Name())
		info, err := entry.Info()
		if err != nil {
			return r.cannot(name, err)
		}
		gone, err := r.remove(name, info)
		left -= choose(gone, 1, 0)
		return err
	})
	return left == 0, err
}

func rmdir() *utility.Utility {
	return &utility.Utility{
		Name: "rmdir", Effects: removes, Flags: "p|parents v|verbose ignore-fail-on-non-empty", Exact: utility.Always, Touches: touchesOperands(effect.Destructive),
		Run: func(c *utility.Call) error {
			return eachOperand(c, func(name string) error {
				for i, dir := range slices.Backward(append(choose(c.Has("p"), ancestors(name), nil), name)) {
					if err := removeDir(c, dir); errors.Is(err, fs.ErrExist) && c.Has("ignore-fail-on-non-empty") {
						break
					} else if err != nil {
						return because(err, "failed to remove %s%s", choose(c.Has("p") && i < len(ancestors(name)), "directory ", ""), c.Quote(dir))
					}
				}
				return nil
			})
		},
	}
}

func removeDir(c *utility.Call, name string) error {
	if c.Has("v") {
		c.Printf("rmdir: removing directory, %s\n", c.Quote(name))
	}
	switch info, err := c.Host.Lstat(trimSlashes(name)); {
	case err != nil:
		return err
	case isLink(info) && name != trimSlashes(name):
		return errors.New("Symbolic link not followed") //nolint:staticcheck // GNU's words
	case !info.IsDir():
		return host.ENOTDIR
	}
	return c.Host.Remove(name)
}

func unlink() *utility.Utility {
	return &utility.Utility{
		Name: "unlink", Effects: removes, Exact: utility.Always, Touches: touchesOperands(effect.Destructive),
		Run: func(c *utility.Call) error {
			if len(c.Operands) > 1 {
				return utility.Usage("extra operand %s", c.QuoteValue(c.Operands[1]))
			}
			return eachOperand(c, func(name string) error {
				var err error = host.EISDIR
				if info, missing := c.Host.Lstat(name); missing != nil || !info.IsDir() {
					err = c.Host.Remove(name)
				}
				return because(err, "cannot unlink %s", c.Quote(name))
			})
		},
	}
}
