package cmdlet

import (
	"path"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// glob gives the matches of a path with wildcards, in the order of a listing.
func glob(c *engine.Call, pattern string) ([]place, error) {
	start, rest, err := anchor(c, pattern)
	if err != nil {
		return nil, err
	}
	if start.drive != nil {
		return start.drive.match(c, rest), nil
	}
	parts := strings.Split(path.Clean("./"+rest), "/")
	found := []place{start}
	for i, part := range parts {
		var next []place
		for _, dir := range found {
			matches, err := matchIn(c, dir.path, part, i == len(parts)-1)
			if err != nil {
				return nil, err
			}
			next = append(next, matches...)
		}
		found = next
	}
	return found, nil
}

// matchIn gives what one part of a pattern matches in a folder. As for a shell, one that cannot be read holds nothing.
func matchIn(c *engine.Call, dir, part string, isLast bool) (matches []place, err error) {
	if !ps.IsWildcard(part) {
		p := place{path: path.Join(dir, ps.UnescapeWildcard(part))}
		if found, err := p.look(c); !found {
			return nil, ps.UnlessCatchable(err)
		}
		return []place{p}, nil
	}
	pattern, err := ps.NewWildcard(part, false)
	if err != nil || c.Host.Hides(dir) {
		return nil, err
	}
	files, err := listFolder(c, dir)
	passes := nameFilter(c.String("Filter"))
	descends := !isLast || c.Switch("Recurse") && c.Name != "Copy-Item" // and so -Filter is for what a folder holds
	for _, f := range files {
		if pattern.Match(f.Name()) && (!f.IsHidden() || showsHidden(c)) && (isLast && passes(f.Name()) || descends && f.IsDir) {
			matches = append(matches, placeOf(f))
		}
	}
	return matches, ps.UnlessCatchable(err)
}

// listFolder gives the folders in one and then its files, each by name.
func listFolder(c *engine.Call, dir string) ([]*dotnet.FileInfo, error) {
	files, err := dotnet.ListFolder(c.Context, dir)
	slices.SortStableFunc(files, func(a, b *dotnet.FileInfo) int {
		switch {
		case a.IsDir == b.IsDir:
			return ps.CompareText(a.Name(), b.Name(), false)
		case a.IsDir:
			return -1
		}
		return 1
	})
	return files, err
}

func showsHidden(c *engine.Call) bool {
	return c.Switch("Force") || c.Switch("Hidden") || strings.Contains(strings.ToLower(c.String("Attributes")), "h")
}

func nameFilter(filter string) func(name string) bool {
	return dotnet.NameFilter(filter, wildcard.FoldCase)
}

// isIncluded applies -Include and -Exclude.
func isIncluded(c *engine.Call, name string) bool {
	included := c.Strings("Include")
	return (len(included) == 0 || ps.LikeAny(name, included)) && !ps.LikeAny(name, c.Strings("Exclude"))
}
