package files

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func mv() *utility.Utility {
	return &utility.Utility{
		Name: "mv", Effects: writes | removes, Touches: touchesTransfers(effect.Destructive),
		Flags: "f|force i|interactive n|no-clobber u|update" + transferFlags,
		Exact: func(c *utility.Call) bool { return c.HasOnly("f", "v", "t", "T") && isRename(c) },
		Run: func(c *utility.Call) error {
			made := map[string]bool{}
			return eachTransfer(c, false, func(t transfer) error { return move(c, t, made) })
		},
	}
}

// isRename reports whether all that is moved stays on its device, and so keeps every attribute.
func isRename(c *utility.Call) bool {
	sources, target := sourcesAndTarget(c)
	there, err := c.Host.Stat(choose(isDir(c, target), target, dirOf(target)))
	return err != nil || !slices.ContainsFunc(sources, func(source string) bool {
		here, err := c.Host.Lstat(source)
		return err == nil && identify(here).device != identify(there).device
	})
}

func move(c *utility.Call, t transfer, made map[string]bool) error {
	source, err := c.Host.Lstat(t.from)
	if err != nil {
		return because(err, "cannot stat %s", c.Quote(t.from))
	}
	backup := ""
	old, err := c.Host.Lstat(t.to)
	switch {
	case isMissing(err):
		old = nil
	case err != nil:
		return because(err, "cannot stat %s", c.Quote(t.to))
	case c.Last("f", "i", "n") != "n" && (vfs.SameFile(source, old) || !isLink(old) && leadsTo(c, t.from, old)):
		return errSameFile(c, t)
	case !mayOverwrite(c, t.to, source, old):
		return nil
	default:
		if backup, err = backUp(c, t.to); err != nil || backup != "" {
			old = nil
		} else if err = checkKinds(c, t, source, old); err == nil && made[t.to] && !old.IsDir() {
			err = errJustCreated(c, t)
		}
		if err != nil {
			return err
		}
	}
	switch base := baseOf(t.from); {
	case base == "." || base == "..":
		err = host.EBUSY
	case source.IsDir() && goesInside(c, t):
		return fmt.Errorf("cannot move %s to a subdirectory of itself, %s", c.Quote(t.from), c.Quote(t.to))
	case old != nil && old.IsDir():
		err = replaceDir(c, t, old)
	default:
		err = c.Host.Rename(t.from, t.to)
	}
	if err == nil {
		made[t.to] = true
		announce(c, "renamed ", t, backup)
	}
	return because(err, "cannot move %s to %s", c.Quote(t.from), c.Quote(t.to))
}

// replaceDir moves a folder onto one that is empty, which the host does not do in one step.
func replaceDir(c *utility.Call, t transfer, old fs.FileInfo) error {
	err := c.Host.Remove(t.to)
	if err == nil {
		if err = c.Host.Rename(t.from, t.to); err != nil {
			_ = c.Host.MkdirAs(t.to, old.Mode().Perm()) // the first failure is the one to report
		}
	}
	return err
}

func errJustCreated(c *utility.Call, t transfer) error {
	return fmt.Errorf("will not overwrite just-created %s with %s", c.Quote(t.to), c.Quote(t.from))
}

func leadsTo(c *utility.Call, name string, file fs.FileInfo) bool {
	info, err := c.Host.Stat(name)
	return err == nil && vfs.SameFile(info, file)
}

func goesInside(c *utility.Call, t transfer) bool {
	from, fromErr := c.Host.RealPath(t.from)
	to, toErr := c.Host.RealPath(dirOf(t.to))
	return cmp.Or(fromErr, toErr) == nil && isWithin(from, to)
}
