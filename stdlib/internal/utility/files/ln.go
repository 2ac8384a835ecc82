package files

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func ln() *utility.Utility {
	return &utility.Utility{
		Name: "ln", Effects: writes, Touches: touchesTransfers(reads), Exact: exactWith("s", "f", "n", "r", "v", "T"),
		Flags: "s|symbolic f|force i|interactive n|no-dereference r|relative L|logical P|physical" + transferFlags,
		Run: func(c *utility.Call) error {
			if c.Has("r") && !c.Has("s") {
				return errors.New("cannot do --relative without --symbolic")
			}
			if len(c.Operands) == 1 && !c.Has("t", "T") {
				c.Operands = append(c.Operands, ".")
			}
			return eachTransfer(c, c.Has("n"), func(t transfer) error { return link(c, t) })
		},
	}
}

func link(c *utility.Call, t transfer) (err error) {
	symbolic, target := c.Has("s"), t.from
	if !symbolic {
		follow := c.Last("L", "P") == "L"
		if source, err := describe(c, t.from, follow); err != nil {
			return because(err, "failed to access %s", c.Quote(t.from))
		} else if source.IsDir() {
			return fmt.Errorf("%s: hard link not allowed for directory", c.QuoteIfNeeded(t.from))
		}
		if follow {
			target, err = c.Host.RealPath(t.from)
		}
	} else if c.Has("r") {
		r := resolver{host: c.Host, anyMissing: true}
		dir, dirErr := r.resolve(dirOf(t.to))
		target, err = r.resolve(t.from)
		target, err = relative(dir, target), cmp.Or(dirErr, err)
	}
	backup, replace := "", false
	if old, missing := c.Host.Lstat(t.to); missing == nil && c.Has("f", "i", "b", "backup", "S") {
		switch {
		case old.IsDir():
			return fmt.Errorf("%s: cannot overwrite directory", c.QuoteIfNeeded(t.to))
		case !isLink(old) && (sameName(c, t) || host.InodeOf(old).Links == 1 && leadsTo(c, t.from, old)):
			return errSameFile(c, t)
		case c.Last("f", "i") == "i" && !confirm(c, "ln: replace "+c.Quote(t.to)+"? "):
			return nil
		}
		if backup, missing = backUp(c, t.to); missing != nil {
			return missing
		}
		replace = backup == "" && c.Has("f", "i")
	}
	switch {
	case err != nil:
	case symbolic:
		err = choose(replace, c.Host.ReplaceWithSymlink, c.Host.Symlink)(target, t.to)
	default:
		err = choose(replace, c.Host.ReplaceWithLink, c.Host.Link)(target, t.to)
	}
	arrow := choose(symbolic, " -> ", " => ") + c.Quote(choose(symbolic, target, t.from))
	if err == nil && c.Has("v") {
		c.Printf("%s%s%s\n", choose(backup == "", "", c.Quote(backup)+" ~ "), c.Quote(t.to), arrow)
	}
	return because(err, "failed to create %s link %s%s", choose(symbolic, "symbolic", "hard"), c.Quote(t.to),
		choose(target == "" || !symbolic && isMissing(err), arrow, ""))
}

func sameName(c *utility.Call, t transfer) bool {
	return baseOf(t.from) == baseOf(t.to) && shareFolder(c, t.from, t.to)
}

// shareFolder reports whether two names are in one folder.
func shareFolder(c *utility.Call, a, b string) bool {
	dir, err := c.Host.Stat(dirOf(a))
	return err == nil && leadsTo(c, dirOf(b), dir)
}
