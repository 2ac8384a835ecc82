package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/stdlib/internal/filemode"
	"github.com/ish-lang/ish/stdlib/internal/utility"
	"github.com/ish-lang/ish/stdlib/internal/utility/text"
)

func tree() *utility.Utility {
	return &utility.Utility{
		Name: "tree", Effects: reads, Touches: readsOperandsOrHere, Run: runTree,
		Flags: "a d f F h i I= L= n N P= p r s t U v charset= dirsfirst filesfirst ignore-case noreport prune",
	}
}

type treePrinter struct {
	*utility.Call
	maxDepth        int
	wanted, ignored patterns
	lines           [4]string // before an entry and before the last; then below each
	dirs, files     int
}

// A branch is a file, and what is shown below it.
type branch struct {
	item
	isDir    bool // or leads to one
	children []branch
	err      error
}

func runTree(c *utility.Call) (err error) {
	t := &treePrinter{Call: c, lines: [...]string{"|-- ", "`-- ", "|   ", "    "}}
	if c.Has("L") {
		if t.maxDepth, err = strconv.Atoi(c.Value("L")); err != nil || t.maxDepth < 1 {
			return errors.New("Invalid level, must be greater than 0.") //nolint:revive,staticcheck // tree's words
		}
	}
	if charset := strings.ToLower(c.Value("charset")); c.Has("i") {
		t.lines = [4]string{}
	} else if charset == "utf-8" || charset == "utf8" || charset == "" && c.IsUTF8() {
		t.lines = [...]string{"├── ", "└── ", "│\u00a0\u00a0 ", "    "}
	}
	alternatives := func(flag string) patterns {
		texts := strings.Split(strings.Join(c.Values(flag), "|"), "|")
		return compilePatterns(c, texts, choose(c.Has("ignore-case"), wildcard.FoldCase, 0))
	}
	t.wanted, t.ignored = alternatives("P"), alternatives("I")
	for _, name := range operandsOrHere(c.Operands) {
		root := branch{item: item{name: name, path: trimSlashes(name)}}
		if root.info, root.err = c.Host.Stat(name); root.err == nil {
			root.isDir = root.info.IsDir()
			root.children, root.err = t.grow(name, 1)
		}
		if utility.Ends(root.err) {
			return root.err
		}
		if t.print(root, "", ""); root.info == nil {
			c.Status = 2
		} else if !root.isDir || len(root.children) > 0 {
			t.count(root)
		}
	}
	if !c.Has("noreport") {
		c.Printf("\n%d director%s", t.dirs, choose(t.dirs == 1, "y", "ies"))
		c.Printf("%s\n", choose(c.Has("d"), "", fmt.Sprintf(", %d file%s", t.files, choose(t.files == 1, "", "s"))))
	}
	return nil
}

// grow reads what is below a folder before any of it is shown, as the last entry looks different and may be pruned.
func (t *treePrinter) grow(dir string, depth int) (branches []branch, err error) {
	entries, err := list(t.Call, dir)
	for _, entry := range entries {
		b := branch{item: item{name: entry.Name(), path: join(dir, entry.Name())}}
		b.isDir = entry.IsDir() || entry.Type() == fs.ModeSymlink && isDir(t.Call, b.path)
		if b.name[0] == '.' && !t.Has("a") || t.ignored.match(b.name) || b.isDir && t.ignored.match(b.name+"/") ||
			!b.isDir && t.Has("d") || !entry.IsDir() && t.Has("P") && !t.wanted.match(b.name) {
			continue
		}
		if b.info, b.err = entry.Info(); b.err == nil && entry.IsDir() && depth != t.maxDepth {
			b.children, b.err = t.grow(b.path, depth+1)
		}
		if utility.Ends(b.err) {
			return nil, b.err
		}
		if b.info != nil && (!t.Has("prune") || !b.isDir || len(b.children) > 0) {
			branches = append(branches, b)
		}
	}
	if !t.Has("U") {
		slices.SortFunc(branches, t.compare)
	}
	return branches, err
}

func (t *treePrinter) compare(a, b branch) (order int) {
	switch {
	case a.isDir != b.isDir && t.Has("dirsfirst", "filesfirst"):
		return choose(a.isDir == t.Has("dirsfirst"), -1, 1)
	case t.Has("t"):
		order = a.info.ModTime().Compare(b.info.ModTime())
	case t.Has("v"):
		order = text.CompareVersions(a.name, b.name)
	}
	return cmp.Or(order, strings.Compare(a.name, b.name)) * choose(t.Has("r"), -1, 1)
}

func (t *treePrinter) count(b branch) {
	if b.isDir {
		t.dirs++
	} else {
		t.files++
	}
}

func (t *treePrinter) print(b branch, lead, indent string) {
	t.Printf("%s%s%s\n", lead, t.label(b), choose(b.err == nil, "", "  [error opening dir]"))
	for i, child := range b.children {
		last := choose(i == len(b.children)-1, 1, 0)
		t.count(child)
		t.print(child, indent+t.lines[last], indent+t.lines[2+last])
	}
}

func (t *treePrinter) label(b branch) string {
	label := choose(t.Has("f"), b.path, b.name)
	if !t.Has("N") {
		label = escaped(t.Call, label, choose(t.IsUTF8(), "", `\ `), backslashed)
	}
	if b.info == nil {
		return label
	}
	var facts []string
	if t.Has("p") {
		facts = append(facts, filemode.Letters(b.info.Mode()))
	}
	if t.Has("h") {
		facts = append(facts, roundedSize(b.info.Size()))
	} else if t.Has("s") {
		facts = append(facts, fmt.Sprintf("%11d", b.info.Size()))
	}
	mode := b.info.Mode()
	if isLink(b.info) {
		target, _ := t.Host.Readlink(b.path) // one that has just gone leads nowhere
		label, mode = label+" -> "+target, 0
		if info, err := t.Host.Stat(b.path); err == nil {
			mode = info.Mode()
		}
	}
	if t.Has("F") && !t.Has("d") {
		label += indicator(mode)
	}
	return choose(facts == nil, "", "["+strings.Join(facts, " ")+"]  ") + label
}

// roundedSize goes to the nearest, where GNU's programs round up.
func roundedSize(bytes int64) string {
	if bytes < 1024 {
		return fmt.Sprintf("%4d", bytes)
	}
	size, power := float64(bytes)/1024, 0
	for ; size >= 1024; size /= 1024 {
		power++
	}
	return fmt.Sprintf("%3.*f%c", choose(size < 10, 1, 0), size, powers[power])
}
