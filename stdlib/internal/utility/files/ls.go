package files

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/utility"
	"github.com/ish-lang/ish/stdlib/internal/utility/text"
)

func ls() *utility.Utility {
	return &utility.Utility{
		Name: "ls", Effects: reads, Trouble: 2, Touches: readsOperandsOrHere, Run: runLs,
		Flags: "1 a|all A|almost-all b|escape B|ignore-backups block-size= c C color[=] d|directory f F classify[=] file-type format= full-time " +
			"g G|no-group group-directories-first h|human-readable H|dereference-command-line hide= i|inode I|ignore= indicator-style= " +
			"k|kibibytes l L|dereference m n|numeric-uid-gid N|literal o p q|hide-control-chars Q|quote-name quoting-style= r|reverse " +
			"R|recursive s|size S si sort= t time= time-style= u U v w|width= x X zero",
		Exact: func(c *utility.Call) bool { // a long listing also shows access control lists
			return c.HasOnly("1", "a", "A", "d", "F", "p", "r", "R", "S", "t") && c.IsC() && namesNoDevice(c) &&
				!c.IsTerminal(host.Stdout) && c.Env("QUOTING_STYLE") == ""
		},
	}
}

// An item is a file in a listing.
type item struct {
	name, path string
	kind       fs.FileMode
	info       fs.FileInfo // nil unless the listing needs it
}

type lister struct {
	*utility.Call
	listStyle
	accounts accounts
	within   []fs.FileInfo

	started, hasColored bool
}

func runLs(c *utility.Call) error {
	l := &lister{Call: c, accounts: accounts{}}
	if err := l.readFlags(c); err != nil {
		return err
	}
	var all []item
	err := each(c, operandsOrHere(c.Operands), func(name string) error {
		info, err := describe(c, name, c.Has("H", "L"))
		if err == nil && isLink(info) && !c.Has("d") && l.format != 'l' && l.indicators != "classify" {
			if target, broken := c.Host.Stat(name); broken == nil && target.IsDir() {
				info = target
			} else if !isMissing(broken) {
				err = broken
			}
		}
		if err != nil {
			return because(err, "cannot access %s", c.Quote(name))
		}
		all = append(all, item{name, name, info.Mode().Type(), info})
		return nil
	})
	if err != nil {
		return err
	}
	l.sort(all)
	isOpened := func(it item) bool { return it.kind.IsDir() && !c.Has("d") }
	if plain := slices.DeleteFunc(slices.Clone(all), isOpened); len(plain) > 0 {
		l.print(plain, all)
		l.started = true
	}
	return each(c, all, func(it item) error {
		if !isOpened(it) {
			return nil
		}
		return l.listDir(it.path)
	})
}

func (l *lister) listDir(dir string) error {
	entries, err := list(l.Call, dir)
	if err != nil {
		return l.lesser(len(l.within) > 0, because(err, "cannot open directory %s", l.Quote(dir)))
	}
	if l.Has("R") {
		info, err := l.Host.Stat(dir)
		if err != nil {
			return because(err, "cannot open directory %s", l.Quote(dir))
		} else if slices.ContainsFunc(l.within, func(above fs.FileInfo) bool { return vfs.SameFile(above, info) }) {
			return fmt.Errorf("%s: not listing already-listed directory", l.QuoteIfNeeded(dir))
		}
		l.within = append(l.within, info)
		defer func() { l.within = l.within[:len(l.within)-1] }()
	}
	if l.Has("R") || len(l.Operands) > 1 {
		l.Printf("%s%s:\n", choose(l.started, "\n", ""), l.quoted(l.Call, dir))
	}
	l.started = true
	items, err := l.gather(dir, entries)
	if err != nil {
		return err
	}
	l.sort(items)
	if l.format == 'l' || l.Has("s") {
		var total int64
		for _, it := range items {
			total += allocated(it.info)
		}
		l.Printf("total %s%s", l.blockUnit.format(total), lineEnd(l.Call))
	}
	l.print(items, items)
	return each(l.Call, choose(l.Has("R"), items, nil), func(it item) error {
		if !it.kind.IsDir() || it.name == "." || it.name == ".." {
			return nil
		}
		return l.listDir(it.path)
	})
}

// lesser reports a failure with what was not named on the command line, which has a status of its own.
func (l *lister) lesser(is bool, err error) error {
	if !is || utility.Ends(err) {
		return err
	}
	l.Warn("%v", err)
	l.Status = max(l.Status, 1)
	return nil
}

func (l *lister) gather(dir string, entries []fs.DirEntry) (items []item, err error) {
	dots := l.Last("a", "A", "f")
	if dots == "a" || dots == "f" {
		items = []item{{name: ".", kind: fs.ModeDir}, {name: "..", kind: fs.ModeDir}}
	}
	for _, entry := range entries {
		if name := entry.Name(); dots != "" || name[0] != '.' && !l.hidden.match(name) {
			items = append(items, item{name: name, kind: entry.Type()})
		}
	}
	needsInfo := l.format == 'l' || l.Has("i", "s") || l.Has("L") && l.Has("R") || l.order == 't' || l.order == 'S' || l.indicators == "classify" || l.colors
	kept := items[:0]
	for _, it := range items {
		if l.ignored.match(it.name) {
			continue
		}
		if it.path = join(dir, it.name); needsInfo {
			if it.info, err = describe(l.Call, it.path, l.Has("L")); l.Has("L") && host.IsMissing(err) {
				it.info, err = l.Host.Lstat(it.path)
			}
			if err != nil {
				if err = l.lesser(true, because(err, "cannot access %s", l.Quote(it.path))); err != nil {
					return nil, err
				}
				continue
			}
			it.kind = it.info.Mode().Type()
		}
		kept = append(kept, it)
	}
	return kept, nil
}

func (l *lister) sort(items []item) {
	if l.order == 'U' {
		return
	}
	slices.SortFunc(items, func(a, b item) int {
		var first int
		switch l.order {
		case 't':
			first = fileTime(b.info, l.clock).Compare(fileTime(a.info, l.clock))
		case 'S':
			first = cmp.Compare(b.info.Size(), a.info.Size())
		case 'X':
			first = strings.Compare(path.Ext(a.name), path.Ext(b.name))
		case 'v':
			first = text.CompareVersions(a.name, b.name)
		}
		return cmp.Or(first, strings.Compare(a.name, b.name))
	})
	if l.Has("r") {
		slices.Reverse(items)
	}
	if l.Has("group-directories-first") {
		rank := func(it item) int {
			return choose(it.kind.IsDir() || it.kind == fs.ModeSymlink && isDir(l.Call, it.path), 0, 1)
		}
		slices.SortStableFunc(items, func(a, b item) int { return rank(a) - rank(b) })
	}
}
