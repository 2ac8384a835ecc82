package files

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func du() *utility.Utility {
	return &utility.Utility{
		Name: "du", Effects: reads, Touches: readsOperandsOrHere, Run: runDu,
		Flags: "a|all apparent-size B|block-size= b|bytes c|total D|H|dereference-args d|max-depth= exclude= h|human-readable inodes k " +
			"L|dereference l|count-links m P|no-dereference S|separate-dirs s|summarize si t|threshold= x|one-file-system 0|null",
		Exact: func(c *utility.Call) bool { // versions differ on a folder's apparent size
			return c.HasOnly("a", "c", "d", "h", "k", "m", "s") && c.IsC() && c.Env("DU_BLOCK_SIZE")+c.Env("BLOCK_SIZE")+c.Env("BLOCKSIZE") == ""
		},
	}
}

func readsOperandsOrHere(c *utility.Call) []utility.Target {
	return utility.Targets(reads, operandsOrHere(c.Operands)...)
}

// A usage adds up the sizes of trees.
type usage struct {
	*utility.Call
	unit      unit
	maxDepth  uint64
	threshold int64 // if negative, the most that is shown; otherwise the least
	excluded  patterns

	seen map[identity]bool
	// sums has the grand total, and then that of each folder that the walk is in.
	sums []int64
}

func runDu(c *utility.Call) (err error) {
	u := &usage{Call: c, maxDepth: choose[uint64](c.Has("s"), 0, 1<<63), seen: map[identity]bool{}, sums: []int64{0}}
	if u.unit, err = unitFor(c, 1024); err != nil {
		return err
	}
	if c.Has("inodes") && !u.unit.scales {
		u.unit = unit{size: 1}
	}
	if c.Has("d") {
		if u.maxDepth, err = strconv.ParseUint(c.Value("d"), 10, 63); err != nil {
			return utility.Usage("invalid maximum depth %s", c.QuoteValue(c.Value("d")))
		}
	}
	if c.Has("s") && c.Has("a") {
		return utility.Usage("cannot both summarize and show all entries")
	} else if c.Has("s") && u.maxDepth > 0 {
		return utility.Usage("warning: summarizing conflicts with --max-depth=%d", u.maxDepth)
	}
	if c.Has("t") {
		text, isMost := strings.CutPrefix(c.Value("t"), "-")
		size, err := c.Size(text)
		if u.threshold = choose(isMost, -size, size); err != nil {
			return fmt.Errorf("invalid -t argument '%s'", c.Value("t"))
		}
	}
	u.excluded = compilePatterns(c, c.Values("exclude"), 0)
	w := walker{Call: c, oneDevice: c.Has("x"), trouble: cannotAccess(c), enter: u.enter, leave: u.leave}
	w.follow = following(strings.Replace(c.Last("D", "L", "P"), "D", "H", 1))
	roots := slices.Clone(operandsOrHere(c.Operands))
	for i, root := range roots {
		roots[i] = choose(strings.HasSuffix(root, "//"), join(trimSlashes(root), ""), root)
	}
	if err := w.walk(roots); err != nil || !c.Has("c") {
		return err
	}
	u.show(u.sums[0], "total")
	return nil
}

// uncounted marks the sum of a file that is left out.
const uncounted = -1

func (u *usage) enter(n *node) error {
	info, err := n.stat()
	if err != nil {
		return because(err, "cannot access %s", u.Quote(n.path))
	}
	id := identify(info)
	if u.seen[id] || u.isExcluded(n.path) {
		u.sums = append(u.sums, uncounted)
		return fs.SkipDir
	}
	if !u.Has("l") && id != (identity{}) && (len(u.Operands) > 1 || u.Has("L") || !info.IsDir() && host.InodeOf(info).Links > 1) {
		u.seen[id] = true
	}
	size := choose(u.Has("apparent-size", "b"), info.Size(), allocated(info))
	size = choose(u.Has("inodes"), 1, size)
	u.sums[0] += size
	u.sums = append(u.sums, size)
	return nil
}

// isExcluded tries the whole path, and what follows each slash.
func (u *usage) isExcluded(path string) bool {
	for more := len(u.excluded) > 0; more; _, path, more = strings.Cut(path, "/") {
		if u.excluded.match(path) {
			return true
		}
	}
	return false
}

func (u *usage) leave(n *node) error {
	last := len(u.sums) - 1
	size := u.sums[last]
	if u.sums = u.sums[:last]; size == uncounted {
		return nil
	}
	if n.depth > 0 && (!n.kind.IsDir() || !u.Has("S")) {
		u.sums[last-1] += size
	}
	if uint64(n.depth) <= u.maxDepth && (n.kind.IsDir() || n.depth == 0 || u.Has("a")) &&
		choose(u.threshold < 0, size <= -u.threshold, size >= u.threshold) {
		u.show(size, n.path)
	}
	return nil
}

func (u *usage) show(size int64, name string) {
	u.Printf("%s\t%s%s", u.unit.format(size), name, lineEnd(u.Call))
}

// patterns are wildcards, of which any may match.
type patterns []*wildcard.Pattern

func compilePatterns(c *utility.Call, texts []string, flags wildcard.Flags) (all patterns) {
	for _, text := range texts {
		all = append(all, wildcard.Compile(text, flags|choose(c.IsUTF8(), 0, wildcard.Bytes)))
	}
	return all
}

func (all patterns) match(name string) bool {
	return slices.ContainsFunc(all, func(p *wildcard.Pattern) bool { return p.Match(name) })
}
