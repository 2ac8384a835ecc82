package files

import (
	"fmt"
	"io/fs"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func install() *utility.Utility {
	return &utility.Utility{
		Name: "install", Effects: writes, Flags: "c d|directory D m|mode= p|preserve-timestamps" + transferFlags, Run: runInstall,
		Touches: func(c *utility.Call) []utility.Target {
			return choose(c.Has("d"), touchesOperands(effect.WriteLocal), touchesTransfers(reads))(c)
		},
	}
}

func runInstall(c *utility.Call) error {
	mode, err := modeFlag(c, choose[fs.FileMode](c.Has("m"), 0, 0o755)|choose(c.Has("d"), fs.ModeDir, 0))
	if err != nil {
		return err
	}
	if c.Has("d") {
		return eachOperand(c, func(name string) error {
			if err := makeAncestors(c, name+"/."); err != nil {
				return err
			}
			return because(c.Host.Chmod(name, mode&^fs.ModeDir), "cannot change permissions of %s", c.QuoteValue(name))
		})
	}
	if sources, target := sourcesAndTarget(c); c.Has("D") && (c.Has("t") || len(sources) == 1) {
		if err := makeAncestors(c, target+choose(c.Has("t"), "/.", "")); err != nil {
			return err
		}
	}
	return eachTransfer(c, false, func(t transfer) error { return installFile(c, t, mode) })
}

func installFile(c *utility.Call, t transfer, mode fs.FileMode) error {
	source, err := c.Host.Stat(t.from)
	if err != nil {
		return because(err, "cannot stat %s", c.Quote(t.from))
	} else if source.IsDir() {
		return fmt.Errorf("omitting directory %s", c.Quote(t.from))
	}
	backup := ""
	if old, err := c.Host.Lstat(t.to); err == nil {
		if vfs.SameFile(source, old) && (host.InodeOf(old).Links == 1 || sameName(c, t)) {
			return errSameFile(c, t)
		}
		if err = checkKinds(c, t, source, old); err == nil {
			backup, err = backUp(c, t.to)
		}
		if err == nil && backup == "" {
			if err = because(c.Host.MakeWay(t.to, ""), "cannot remove %s", c.Quote(t.to)); err == nil && c.Has("v") {
				c.Printf("removed %s\n", c.Quote(t.to))
			}
		}
		if err != nil {
			return err
		}
	}
	announce(c, "", t, backup)
	if err := copyContent(c, t, 0o600); err != nil {
		return err
	}
	if err = c.Host.Chmod(t.to, mode); err == nil && c.Has("p") {
		err = c.Host.Chtimes(t.to, host.AccessTime(source), source.ModTime())
	}
	return because(err, "cannot change attributes of %s", c.Quote(t.to))
}
