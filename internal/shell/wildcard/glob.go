package wildcard

import (
	"io/fs"
	"slices"
	"strings"
)

// An FS is the files that [Glob] sees. A path that fails matches nothing.
type FS interface {
	ReadDir(path string) ([]fs.DirEntry, error)
	Stat(path string) (fs.FileInfo, error)
	Lstat(path string) (fs.FileInfo, error)
	// Err is asked before each folder is read, and an error ends the search.
	Err() error
}

// GlobOptions are the shell's settings for [Glob].
type GlobOptions struct {
	Flags    Flags
	Dots     bool   // dotglob: a wildcard matches a leading dot
	Star     bool   // globstar: ** matches any depth of folders
	SkipDots bool   // globskipdots: no pattern matches . or ..
	Ignore   string // GLOBIGNORE: patterns, parted by colons, for paths to leave out
}

// Glob gives the paths that match a pattern, sorted by bytes.
func Glob(files FS, pattern string, o GlobOptions) ([]string, error) {
	parts := split(pattern, '/', o.Flags)
	g := globber{GlobOptions: o, files: files}
	g.wildFolders = slices.ContainsFunc(parts[:len(parts)-1], func(part string) bool { return Has(part, o.Flags) })
	g.walk("", parts)
	if g.err != nil {
		return nil, g.err
	}
	if o.Ignore != "" {
		g.ignore()
	}
	slices.Sort(g.paths)
	return g.paths, nil
}

type globber struct {
	GlobOptions
	files       FS
	wildFolders bool // there is a wildcard before the last slash
	paths       []string
	err         error
}

// walk matches the parts of a pattern below a folder, whose path is empty or ends in a slash.
func (g *globber) walk(folder string, parts []string) {
	part, rest := parts[0], parts[1:]
	switch {
	case part == "**" && g.Star:
		for len(rest) > 0 && rest[0] == "**" {
			rest = rest[1:]
		}
		if len(rest) == 0 && g.exists(folder) {
			if g.wildFolders {
				g.found(strings.TrimSuffix(folder, "/"), nil)
			} else {
				g.found(folder, nil)
			}
		}
		g.descend(folder, rest, folder != "" || len(rest) > 0 && rest[0] == "")
	case Has(part, g.Flags):
		for len(rest) > 1 && rest[0] == "" { // after a wildcard, several slashes are one
			rest = rest[1:]
		}
		pattern := Compile(part, g.Flags)
		for _, name := range []string{".", ".."} {
			if !g.SkipDots && pattern.matchHidden(name) && g.isFolder(folder+name) {
				g.found(folder+name, rest)
			}
		}
		for _, entry := range g.list(folder) {
			if name := entry.Name(); g.matches(pattern, name) && (len(rest) == 0 || mayBeFolder(entry)) {
				g.found(folder+name, rest)
			}
		}
	case len(rest) > 0, g.exists(folder + unquote(part)):
		g.found(folder+unquote(part), rest)
	}
}

func (g *globber) found(path string, rest []string) {
	if len(rest) == 0 {
		g.paths = append(g.paths, path)
	} else {
		g.walk(path+"/", rest)
	}
}

// descend matches what follows ** in a folder and in all below it.
// It never descends through a symbolic link, but with links set it tries the rest there.
func (g *globber) descend(folder string, rest []string, links bool) {
	if len(rest) > 0 {
		g.walk(folder, rest)
	}
	for _, entry := range g.list(folder) {
		if entry.Name()[0] == '.' && !g.Dots {
			continue
		}
		path := folder + entry.Name()
		if len(rest) == 0 || links && entry.Type()&fs.ModeSymlink != 0 {
			g.found(path, rest)
		}
		if entry.IsDir() {
			g.descend(path+"/", rest, links)
		}
	}
}

func (g *globber) list(folder string) []fs.DirEntry {
	if g.err == nil {
		g.err = g.files.Err()
	}
	if g.err != nil {
		return nil
	}
	if folder == "" {
		folder = "."
	}
	entries, _ := g.files.ReadDir(folder) // what cannot be read matches nothing
	return entries
}

func (g *globber) exists(path string) bool {
	if path == "" || strings.HasSuffix(path, "/") {
		return path != "" && g.isFolder(path)
	}
	_, err := g.files.Lstat(path)
	return err == nil
}

func (g *globber) isFolder(path string) bool {
	info, err := g.files.Stat(path)
	return err == nil && info.IsDir()
}

func mayBeFolder(entry fs.DirEntry) bool { return entry.Type()&(fs.ModeDir|fs.ModeSymlink) != 0 }

func (g *globber) matches(pattern *Pattern, name string) bool {
	if name[0] == '.' && !g.Dots {
		return pattern.matchHidden(name)
	}
	return pattern.Match(name)
}

// matchHidden matches a name whose leading dot only a dot in the pattern stands for.
func (p *Pattern) matchHidden(name string) bool {
	return (&search{Pattern: p, text: name, hidden: true}).pick(0, true) == len(name)
}

func (g *globber) ignore() {
	for _, pattern := range split(g.Ignore, ':', g.Flags) {
		parts := split(pattern, '/', g.Flags)
		g.paths = slices.DeleteFunc(g.paths, func(path string) bool {
			names := strings.Split(path, "/")
			if last := names[len(names)-1]; last == "." || last == ".." {
				return true
			}
			return slices.EqualFunc(parts, names, func(part, name string) bool { return Compile(part, g.Flags).Match(name) })
		})
	}
}

// split parts a pattern at a separator outside groups. A slash parts it even when quoted or between brackets.
func split(pattern string, separator byte, flags Flags) (parts []string) {
	start := 0
	for r := (parser{pattern, flags}); r.rest != ""; {
		at := len(pattern) - len(r.rest)
		if r.rest[0] == '\\' && len(r.rest) > 1 {
			if r.rest = r.rest[1:]; r.rest[0] != '/' {
				r.rest = r.rest[1:]
				continue
			}
		}
		if r.rest[0] == separator {
			parts, start = append(parts, pattern[start:at]), len(pattern)-len(r.rest)+1
		} else if r.rest[0] != '[' || separator != '/' {
			if _, ok := r.wildcard(0); ok {
				continue
			}
		}
		r.rest = r.rest[1:]
	}
	return append(parts, pattern[start:])
}

func unquote(part string) string {
	if !strings.Contains(part, `\`) {
		return part
	}
	out := make([]byte, 0, len(part))
	for i := 0; i < len(part); i++ {
		if part[i] == '\\' && i+1 < len(part) {
			i++
		}
		out = append(out, part[i])
	}
	return string(out)
}
