package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func cp() *utility.Utility {
	return &utility.Utility{
		Name: "cp", Effects: writes, Touches: touchesTransfers(reads), Run: runCp,
		Flags: "a|archive d f|force H i|interactive l|link L|dereference n|no-clobber P|no-dereference p preserve[=] no-preserve= parents " +
			"r|R|recursive reflink[=] remove-destination s|symbolic-link u|update" + transferFlags,
		Exact: func(c *utility.Call) bool { return c.HasOnly("f", "r", "t", "T", "v") && areSmall(c) },
	}
}

// areSmall reports whether the sources are small, plain files. The system's cp can share blocks, keep holes and make devices.
func areSmall(c *utility.Call) bool {
	const maxSize = 1 << 20
	sources, _ := sourcesAndTarget(c)
	return !slices.ContainsFunc(sources, func(name string) bool {
		info, err := c.Host.Stat(name)
		return err == nil && (!info.Mode().IsRegular() || info.Size() > maxSize)
	})
}

type copier struct {
	*utility.Call
	follow following
	keep   map[string]bool // the attributes that a copy takes over

	operand transfer
	made    map[string]string   // the operand that each was copied from
	copies  map[identity]string // of files that have several names
	within  []fs.FileInfo       // the folders being copied
	topCopy fs.FileInfo         // the outermost folder being filled
}

func runCp(c *utility.Call) error {
	cp := &copier{Call: c, keep: map[string]bool{}, made: map[string]string{}, copies: map[identity]string{}}
	cp.follow = following(cmp.Or(c.Last("H", "L", "P", "a", "d"), choose(c.Has("r") && !c.Has("l"), "P", "L")))
	for _, f := range c.Flags {
		attributes := map[string]string{"a": "all", "d": "links", "p": "mode,ownership,timestamps"}[f.Name]
		if f.Is("preserve", "no-preserve") {
			attributes = cmp.Or(f.Value, "mode,ownership,timestamps")
		} else if f.Is("reflink") && f.Value != "auto" && f.Value != "never" {
			return errors.New("--reflink can only be auto or never")
		}
		for word := range strings.FieldsFuncSeq(attributes, func(r rune) bool { return r == ',' }) {
			word, err := oneOf(c, f.Name, word, "mode timestamps ownership links all")
			if err != nil {
				return err
			}
			for attribute := range strings.FieldsSeq(choose(word == "all", "mode timestamps ownership links", word)) {
				cp.keep[attribute] = !f.Is("no-preserve")
			}
		}
	}
	return eachTransfer(c, false, func(t transfer) error {
		cp.operand, cp.topCopy = t, nil
		if c.Has("parents") {
			if err := cp.makeParents(t); err != nil {
				return err
			}
		}
		return cp.copy(t)
	})
}

func (c *copier) makeParents(t transfer) error {
	sources, targets := ancestors(t.from), ancestors(t.to)
	for i, from := range sources {
		to := targets[len(targets)-len(sources)+i]
		info, err := c.Host.Stat(from)
		if err != nil {
			return because(err, "failed to get attributes of %s", c.Quote(from))
		}
		if isDir(c.Call, to) {
			continue
		}
		if err := c.Host.MkdirAs(to, info.Mode().Perm()|ownerBits); err != nil {
			return because(err, "cannot make directory %s", c.Quote(to))
		}
		if c.Has("v") {
			c.Printf("%s -> %s\n", from, to)
		}
	}
	return nil
}

func (c *copier) copy(t transfer) error {
	source, err := describe(c.Call, t.from, c.follow.at(len(c.within)))
	switch {
	case err != nil:
		return because(err, "cannot stat %s", c.Quote(t.from))
	case c.made[t.to] == t.from:
		c.Warn("warning: source file %s specified more than once", c.Quote(t.from))
		return nil
	case source.IsDir() && !c.Has("r", "a"):
		return fmt.Errorf("-r not specified; omitting directory %s", c.Quote(t.from))
	}
	// Content is written through whatever has the name. Anything else takes its place.
	inPlace := !c.Has("l", "s", "remove-destination") && (source.Mode().IsRegular() || !c.Has("r", "a") && !isLink(source))
	old, err := describe(c.Call, t.to, inPlace)
	backup := ""
	switch {
	case isMissing(err):
		old = nil
	case err != nil:
		return because(err, "cannot stat %s", c.Quote(t.to))
	case c.Last("i", "n") != "n" && (vfs.SameFile(source, old) || !isLink(old) && leadsTo(c.Call, t.from, old)):
		return choose(c.Has("l"), nil, errSameFile(c.Call, t))
	case !source.IsDir() && !mayOverwrite(c.Call, t.to, source, old):
		return nil
	default:
		if err := checkKinds(c.Call, t, source, old); err != nil {
			return err
		}
		if !source.IsDir() {
			if backup, err = c.makeWay(t, inPlace); err != nil {
				return err
			}
		}
	}
	if source.IsDir() {
		return c.copyDir(t, source, old)
	}
	announce(c.Call, "", t, backup)
	if err := c.copyEntry(t, source, inPlace, old != nil && backup == ""); err != nil {
		return err
	}
	if len(c.within) == 0 {
		c.made[t.to] = t.from
	}
	return nil
}

func (c *copier) makeWay(t transfer, inPlace bool) (backup string, err error) {
	if backup, err = backUp(c.Call, t.to); backup == "" && err == nil {
		if c.made[t.to] != "" {
			return "", errJustCreated(c.Call, t)
		}
		if !inPlace && (!c.Has("l", "s") || c.Has("f")) {
			err = because(c.Host.MakeWay(t.to, ""), "cannot remove %s", c.Quote(t.to))
		}
	}
	return backup, err
}

// copyEntry copies anything but a folder.
func (c *copier) copyEntry(t transfer, source fs.FileInfo, inPlace, exists bool) (err error) {
	first, isCopied := c.copies[identify(source)]
	if !isCopied && c.keep["links"] && host.InodeOf(source).Links > 1 {
		c.copies[identify(source)] = t.to
	}
	switch {
	case isCopied:
		return because(c.Host.ReplaceWithLink(first, t.to), "cannot create hard link %s to %s", c.Quote(t.to), c.Quote(first))
	case c.Has("l"):
		return because(c.Host.Link(t.from, t.to), "cannot create hard link %s to %s", c.Quote(t.to), c.Quote(t.from))
	case c.Has("s") && !vfs.IsAbs(t.from) && !shareFolder(c.Call, ".", t.to):
		return fmt.Errorf("%s: can make relative symbolic links only in current directory", c.QuoteIfNeeded(t.to))
	case c.Has("s"):
		return because(c.Host.Symlink(t.from, t.to), "cannot create symbolic link %s to %s", c.Quote(t.to), c.Quote(t.from))
	case isLink(source):
		target, err := c.Host.Readlink(t.from)
		if err == nil {
			err = c.Host.Symlink(target, t.to)
		}
		return because(err, "cannot create symbolic link %s", c.Quote(t.to))
	case inPlace || source.Mode().IsRegular():
		err = c.copyFile(t, source, exists && inPlace)
	case source.Mode()&fs.ModeNamedPipe != 0:
		err = because(c.Host.Mkfifo(t.to, source.Mode().Perm()), "cannot create fifo %s", c.Quote(t.to))
	default:
		err = because(host.EPERM, "cannot create special file %s", c.Quote(t.to))
	}
	if err != nil {
		return err
	}
	return c.preserve(t.to, source)
}

func (c *copier) copyFile(t transfer, source fs.FileInfo, exists bool) error {
	if !exists {
		if _, err := c.Host.Lstat(t.to); err == nil {
			return fmt.Errorf("not writing through dangling symlink %s", c.Quote(t.to))
		}
	} else if c.Has("f") && errors.Is(c.Host.Access(t.to, vfs.Write), fs.ErrPermission) {
		if err := c.Host.MakeWay(t.to, ""); err != nil {
			return because(err, "cannot remove %s", c.Quote(t.to))
		}
	}
	kept, said := c.keep["mode"]
	return copyContent(c.Call, t, choose(said && !kept, newFileMode, source.Mode().Perm()))
}

// copyContent uses perm only for a file that is new.
func copyContent(c *utility.Call, t transfer, perm fs.FileMode) error {
	in, err := c.Open(choose(t.from == "-", "./-", t.from))
	if err != nil {
		return because(err, "cannot open %s for reading", c.Quote(t.from))
	}
	defer in.Close()
	var out *host.File
	if err = host.ENOTDIR; !strings.HasSuffix(t.to, "/") {
		out, err = c.Host.OpenAs(t.to, host.ForWriting, perm)
	}
	if err != nil {
		return because(err, "cannot create regular file %s", c.Quote(t.to))
	}
	_, err = io.Copy(out, in)
	return because(cmp.Or(err, out.Close()), "error copying %s to %s", c.Quote(t.from), c.Quote(t.to))
}

// ownerBits are needed to fill a folder.
const ownerBits = 0o700

func (c *copier) copyDir(t transfer, source, old fs.FileInfo) error {
	switch {
	case c.topCopy != nil && vfs.SameFile(source, c.topCopy):
		return fmt.Errorf("cannot copy a directory, %s, into itself, %s", c.Quote(c.operand.from), c.Quote(c.operand.to))
	case slices.ContainsFunc(c.within, func(above fs.FileInfo) bool { return vfs.SameFile(above, source) }):
		return fmt.Errorf("cannot copy cyclic symbolic link %s", c.Quote(t.from))
	}
	made, err := old, error(nil)
	if old == nil {
		if err = c.Host.MkdirAs(t.to, source.Mode().Perm()|ownerBits); err == nil {
			made, err = c.Host.Stat(t.to)
		}
		if err != nil {
			return because(err, "cannot create directory %s", c.Quote(t.to))
		}
		announce(c.Call, "", t, "")
	}
	if c.topCopy == nil {
		c.topCopy = made
	}
	entries, err := c.Host.ReadDir(t.from)
	if err != nil {
		return because(err, "cannot access %s", c.Quote(t.from))
	}
	c.within = append(c.within, source)
	err = each(c.Call, entries, func(entry fs.DirEntry) error {
		return c.copy(transfer{join(t.from, entry.Name()), join(t.to, entry.Name())})
	})
	c.within = c.within[:len(c.within)-1]
	if lent := ownerBits &^ source.Mode(); err == nil && old == nil && lent != 0 {
		err = c.Host.Chmod(t.to, made.Mode()&^lent)
	}
	if err != nil {
		return err
	}
	return c.preserve(t.to, source)
}

func (c *copier) preserve(name string, source fs.FileInfo) (err error) {
	if c.keep["timestamps"] {
		err = c.Host.Chtimes(name, host.AccessTime(source), source.ModTime())
	}
	switch {
	case err != nil || !c.keep["mode"]:
	case c.keep["ownership"]:
		err = c.Host.CopyOwnerAndMode(name, source)
	default:
		err = c.Host.Chmod(name, source.Mode()&vfs.ModeBits)
	}
	return because(err, "preserving attributes for %s", c.Quote(name))
}
