package wildcard

import (
	"io/fs"
	"slices"
	"strings"
)

// A ZshGlob is a Zsh pattern for paths, without its qualifiers.
type ZshGlob struct {
	segments   []segment
	exclusions []*ZshPattern // for whole paths
}

// A segment is what stands between slashes.
type segment struct {
	name    string // if there is no pattern
	pattern *ZshPattern
	repeats bool // for any number of folders
	links   bool // which may be symbolic links
}

// CompileZshGlob reads a pattern for paths. With starShort, ** and *** need no slash after them.
func CompileZshGlob(pattern string, flags Flags, starShort bool) (*ZshGlob, error) {
	g := &ZshGlob{}
	r := zshParser{rest: pattern, mode: mode{flags: flags}, path: true}
	for more := true; more; more = r.take("/") {
		g.segments = append(g.segments, r.folders(starShort)...)
		g.segments = append(g.segments, r.segment(choice(r.alternatives())))
	}
	for r.path = false; r.atTilde(); {
		r.rest, r.errors = r.rest[1:], 0
		g.exclusions = append(g.exclusions, r.finish(r.sequence()))
	}
	if r.rest != "" {
		r.fail(errBad)
	}
	if r.err != nil {
		return nil, badPattern(r.err, pattern)
	}
	return g, nil
}

func (r *zshParser) segment(terms []term) segment {
	switch {
	case len(terms) == 0:
		return segment{}
	case len(terms) > 1, terms[0].kind != textTerm, terms[0].errors > 0:
	case terms[0].flags&FoldCase == 0 && !terms[0].foldLower, terms[0].text == ".", terms[0].text == "..":
		return segment{name: terms[0].text}
	}
	return segment{pattern: r.finish(terms)}
}

// folders reads each **/, ***/ and (pattern/)# that comes next.
func (r *zshParser) folders(starShort bool) (segments []segment) {
	for {
		before := *r
		if r.takeExtended("(#") && r.globFlags() == nil {
			continue
		}
		*r = before
		stars := len(r.rest) - len(strings.TrimLeft(r.rest, "*"))
		if slash := strings.HasPrefix(r.rest[stars:], "/"); stars >= 2 && (slash && stars <= 3 || starShort) {
			if stars = min(stars, 3); slash && r.rest[stars] == '/' {
				r.rest = r.rest[stars+1:]
			} else {
				r.rest = r.rest[stars-1:]
			}
			segments = append(segments, segment{pattern: r.finish([]term{{kind: starTerm, mode: r.mode}}), repeats: true, links: stars == 3})
			continue
		}
		if !r.takeExtended("(") {
			return segments
		}
		terms := r.nested(func() term { return term{kind: choiceTerm, parts: r.alternatives()} })
		if !r.take("/)#") {
			*r = before
			return segments
		}
		s := segment{pattern: r.finish([]term{terms})}
		if r.take("#") {
			segments = append(segments, s)
		}
		s.repeats = true
		segments = append(segments, s)
	}
}

// Walk gives visit each path that matches, those in a folder before those below it, until that returns false.
// With dots, a wildcard matches a leading dot.
func (g *ZshGlob) Walk(files FS, dots bool, visit func(path string) bool) error {
	w := zshWalker{ZshGlob: g, globber: globber{files: files, GlobOptions: GlobOptions{Dots: dots}}, visit: visit}
	w.walk("", g.segments)
	return w.err
}

type zshWalker struct {
	*ZshGlob
	globber
	visit   func(string) bool
	stopped bool
}

// walk matches segments below a folder, whose path is empty or ends in a slash.
func (w *zshWalker) walk(folder string, segments []segment) {
	if segments[0].pattern != nil {
		w.among(folder, w.list(folder), segments)
	} else if path := folder + segments[0].name; len(segments) > 1 || w.exists(path) {
		w.found(path, segments[1:])
	}
}

// among is walk for a pattern, given what is in the folder.
func (w *zshWalker) among(folder string, entries []fs.DirEntry, segments []segment) {
	s, rest := segments[0], segments[1:]
	switch {
	case !s.repeats:
	case rest[0].pattern != nil:
		w.among(folder, entries, rest)
	default:
		w.walk(folder, rest)
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case w.stopped:
			return
		case len(rest) > 0 && !mayBeFolder(entry), !s.pattern.matchName(name, w.Dots):
		case !s.repeats:
			w.found(folder+name, rest)
		case entry.IsDir() || s.links && w.isFolder(folder+name):
			w.walk(folder+name+"/", segments)
		}
	}
}

func (w *zshWalker) found(path string, rest []segment) {
	switch {
	case w.stopped:
	case len(rest) > 0:
		w.walk(path+"/", rest)
	case !slices.ContainsFunc(w.exclusions, func(p *ZshPattern) bool { return p.Match(path) }):
		w.stopped = !w.visit(path)
	}
}

func (p *ZshPattern) matchName(name string, dots bool) bool {
	if dots || name[0] != '.' {
		return p.Match(name)
	}
	f := p.finder(name)
	f.hidden = true
	_, ok := f.between(0, len(name))
	return ok
}
