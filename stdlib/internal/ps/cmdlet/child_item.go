package cmdlet

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func getChildItem() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-ChildItem", Aliases: []string{"gci", "dir"}, Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Lists what folders hold, or the items of a drive such as Env:.",
		Params: "Path string[] 0 pipe byname set=Path" + literalPathParam + `Filter string 1
			Include string[]
			Exclude string[]
			Recurse switch alias=s,r
			Depth uint
			Force switch
			Name switch
			Directory switch alias=ad
			File switch alias=af
			Hidden switch alias=ah,h
			ReadOnly switch alias=ar
			Attributes string[]
			FollowSymlink switch`,
		Process: func(c *engine.Call) error {
			for _, a := range pathArguments(c, "Path") {
				l, err := newListing(c)
				if err == nil {
					err = l.list(a)
				}
				if err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// A listing is the work of Get-ChildItem on one path.
type listing struct {
	c                *engine.Call
	depth            int
	include, exclude []string
	passes           func(name string) bool
	below            string // the folder that -Filter starts with
	attributes       []attributeTest
	hidden           bool
	root             string          // what -Name is relative to
	entered          map[string]bool // the real paths of the links in progress
}

func newListing(c *engine.Call) (*listing, error) {
	below, filter := path.Split(slashed(c.String("Filter")))
	l := &listing{
		c: c, include: c.Strings("Include"), exclude: c.Strings("Exclude"), passes: nameFilter(filter), below: below,
		hidden: showsHidden(c), entered: map[string]bool{},
	}
	if l.depth = c.Int("Depth"); !c.Has("Depth") && c.Switch("Recurse") {
		l.depth = math.MaxInt
	}
	var err error
	l.attributes, err = parseAttributes(c)
	return l, err
}

func (l *listing) list(a pathArgument) error {
	c := l.c
	recurses := c.Switch("Recurse") || c.Has("Depth")
	if recurses && !a.literal && !c.Switch("Name") {
		a = l.widen(a)
	}
	found, err := a.find(c)
	if err != nil {
		return c.Report(err)
	}
	isFiltered := len(l.include)+len(l.exclude) > 0
	for _, p := range found {
		l.root = p.path
		switch {
		case p.drive != nil:
			err = l.listDrive(p)
		case !recurses && isFiltered && !l.admits(p.name()) && (a.isWild() || !c.Switch("Name")):
		case !p.file.IsDir && p.file.IsHidden() && !l.hidden:
			err = c.Report(hiddenItem(p))
		case !p.file.IsDir || a.isWild() && !recurses && (!isFiltered || c.Switch("Name")):
			l.root = path.Dir(p.path)
			err = l.offer(p.file)
		default:
			err = l.walk(path.Join(p.path, l.below), l.depth, (isFiltered || a.isWild()) && !c.Switch("Name"))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// widen makes a recursive listing of what is no folder into a search for that name, from the folder above.
func (l *listing) widen(a pathArgument) pathArgument {
	if drive, _ := splitDrive(a.text); driveNamed(drive) != nil {
		return a
	}
	dir, name := path.Split(slashed(a.text))
	above := pathArgument{text: cmp.Or(dir, ".")}
	if name == "*" && (l.c.Switch("File") || l.c.Switch("Directory")) {
		return above
	}
	found, _ := a.find(l.c) // the listing meets any error again
	if len(l.include) > 0 || len(found) > 0 && !slices.ContainsFunc(found, func(p place) bool { return !p.isContainer() }) {
		return a
	}
	if name != "*" {
		l.include = []string{name}
	}
	return above
}

func (l *listing) listDrive(p place) error {
	items := []place{p}
	if p.isContainer() {
		items = p.drive.match(l.c, "*")
	}
	for _, item := range items {
		v := item.value(l.c)
		if l.c.Switch("Name") {
			v = item.path
		}
		if l.admits(item.path) {
			if err := l.c.Write(v); err != nil {
				return err
			}
		}
	}
	return nil
}

// walk lists a folder. It goes into the folders there once all of it is listed, or if eager as it meets each.
func (l *listing) walk(dir string, depth int, eager bool) error {
	files, err := l.visible(dir)
	if err != nil {
		return l.c.Report(labelled(err, "DirIOError", "ReadError", dir))
	}
	for _, f := range files {
		err := l.offer(f)
		if err == nil && eager && !l.isGone(f) {
			err = l.enter(f, depth, eager)
		}
		if err != nil {
			return err
		}
	}
	if eager || depth == 0 {
		return nil
	}
	if slices.ContainsFunc(files, l.isGone) { // a later command has renamed or removed it
		files, _ = l.visible(dir)
	}
	for _, f := range files {
		if err := l.enter(f, depth, eager); err != nil {
			return err
		}
	}
	return nil
}

func (l *listing) visible(dir string) ([]*dotnet.FileInfo, error) {
	files, err := listFolder(l.c, dir)
	return slices.DeleteFunc(files, func(f *dotnet.FileInfo) bool { return f.IsHidden() && !l.hidden }), err
}

func (l *listing) isGone(f *dotnet.FileInfo) bool {
	return f.IsDir && !dotnet.Exists(l.c.Context, f.Path)
}

func (l *listing) enter(f *dotnet.FileInfo, depth int, eager bool) error {
	if !f.IsDir || depth == 0 || f.IsLink() && !l.c.Switch("FollowSymlink") || l.c.Host.Hides(f.Path) {
		return nil
	}
	if f.IsLink() {
		target, err := l.c.Host.RealPath(f.Path)
		if err != nil {
			return l.c.Report(err)
		}
		if l.entered[target] {
			return l.c.Warn("Skip already-visited directory " + f.Path + ".")
		}
		l.entered[target] = true
	}
	return l.walk(f.Path, depth-1, eager)
}

func (l *listing) admits(name string) bool {
	return (len(l.include) == 0 || ps.LikeAny(name, l.include)) && !ps.LikeAny(name, l.exclude)
}

// offer writes a file that passes every test.
func (l *listing) offer(f *dotnet.FileInfo) error {
	c, name := l.c, f.Name()
	switch {
	case !l.passes(name) || !l.admits(name):
	case c.Switch("File") && f.IsDir, c.Switch("Directory") && !f.IsDir:
	case c.Switch("Hidden") && !f.IsHidden(), c.Switch("ReadOnly") && !f.IsReadOnly():
	case len(l.attributes) > 0 && !slices.ContainsFunc(l.attributes, func(t attributeTest) bool { return t.passes(f.Attributes()) }):
	case c.Switch("Name"):
		return c.Write(strings.TrimPrefix(strings.TrimPrefix(f.Path, l.root), "/"))
	default:
		return c.Write(f)
	}
	return nil
}
