package shell

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/shell/wildcard"
)

// GlobZsh appends the paths that match a pattern, in which literal text has been through [wildcard.QuoteZsh].
// If it has no wildcard it appends that text. That nothing matches is a [Fault], unless an option or a qualifier says otherwise.
func (p *Proc) GlobZsh(to []string, pattern string) ([]string, error) {
	flags := p.ZshPatternFlags()
	if p.Options.Has(NoGlob) || !wildcard.HasZsh(pattern, flags) {
		return append(to, wildcard.UnquoteZsh(pattern)), nil
	}
	q, bare, err := p.qualifiers(pattern)
	if err != nil {
		return to, err
	}
	if p.Options.Has(NoCaseGlob) {
		flags |= wildcard.FoldCase
	}
	glob, err := wildcard.CompileZshGlob(bare, flags, p.Options.Has(GlobStarShort))
	switch {
	case err != nil && p.Options.Has(BadPattern):
		return to, Faultf("%v%s", err, wildcard.UnquoteZsh(pattern[len(bare):]))
	case err != nil:
		return append(to, wildcard.UnquoteZsh(pattern)), nil //nolint:nilerr // without BAD_PATTERN it is only a word
	}
	files, err := q.collect(glob)
	switch {
	case err != nil:
		return to, err
	case len(files) > 0:
		p.globs.matched = true
		return q.arrange(to, files)
	case q.null:
		return to, nil
	case p.Options.Has(CshNullGlob):
		p.globs.missed = true
		return to, nil
	case p.Options.Has(NoMatch):
		p.globs.failed = true
		return to, Faultf("no matches found: %s", wildcard.UnquoteZsh(pattern))
	}
	return append(to, wildcard.UnquoteZsh(pattern)), nil
}

// globs is how the patterns in one list of words have fared.
type globs struct{ matched, missed, failed bool }

// endGlobs ends the words of a command. Under CSH_NULL_GLOB it is a [Fault] if that had patterns and none matched.
func (p *Proc) endGlobs() error {
	fared := p.globs
	if p.globs = (globs{}); fared.missed && !fared.matched {
		return Faultf("no match")
	}
	return nil
}

// A globbed is a file that a pattern has matched.
type globbed struct {
	path  string
	word  string   // what it expands to
	keys  []string // what the code of each oe or o+ gave
	infos *[2]fs.FileInfo
}

// info gives the facts of a file, or of what it links to if there is such a thing. It is nil if the file is gone.
func (f *globbed) info(p *Proc, follow bool) fs.FileInfo {
	if f.infos == nil {
		f.infos = &[2]fs.FileInfo{}
		if info, err := (folders{p}).Lstat(f.path); err == nil {
			f.infos[0] = info
		}
	}
	own := f.infos[0]
	if !follow || own == nil || own.Mode()&fs.ModeSymlink == 0 {
		return own
	}
	if f.infos[1] == nil {
		f.infos[1] = own
		if info, err := (folders{p}).Stat(f.path); err == nil {
			f.infos[1] = info
		}
	}
	return f.infos[1]
}

// collect gives the files that match and qualify.
func (q *qualifiers) collect(glob *wildcard.ZshGlob) (files []globbed, err error) {
	walkErr := glob.Walk(folders{q.proc}, q.dots, func(path string) bool {
		files, err = q.admit(files, globbed{path: path})
		return err == nil && (q.most == 0 || int64(len(files)) < q.most)
	})
	return files, cmp.Or(err, walkErr, q.proc.Host.Budget().Err())
}

// admit appends a file if it qualifies, once for each word that it is to give.
func (q *qualifiers) admit(files []globbed, f globbed) ([]globbed, error) {
	q.replies = []string{f.path}
	for _, alternatives := range q.lists {
		if !slices.ContainsFunc(alternatives, func(tests []fileTest) bool { return q.passes(&f, tests) }) || q.err != nil {
			return files, q.err
		}
	}
	for _, word := range q.replies {
		if f.word = word + q.mark(&f); q.modifiers != "" {
			var err error
			if f.word, err = q.proc.modifyPath(f.word, q.modifiers); err != nil {
				return files, err
			}
		}
		files = append(files, f)
	}
	return files, nil
}

func (q *qualifiers) passes(f *globbed, tests []fileTest) bool {
	for _, test := range tests {
		info := f.info(q.proc, test.follow)
		if q.err != nil || info == nil || test.holds(f.path, info) == test.negated {
			return false
		}
	}
	return true
}

// mark gives what M or T puts after a name.
func (q *qualifiers) mark(f *globbed) string {
	if !q.markDirs && !q.markTypes {
		return ""
	}
	info := f.info(q.proc, q.markTargets)
	if info == nil || !q.markTypes && !info.IsDir() {
		return ""
	}
	return string(typeMark(info.Mode()))
}

func typeMark(mode fs.FileMode) rune {
	switch {
	case mode.IsDir():
		return '/'
	case mode&fs.ModeSymlink != 0:
		return '@'
	case mode&fs.ModeNamedPipe != 0:
		return '|'
	case mode&fs.ModeSocket != 0:
		return '='
	case mode&fs.ModeCharDevice != 0:
		return '%'
	case mode&fs.ModeDevice != 0:
		return '#'
	case mode&0o111 != 0:
		return '*'
	}
	return ' '
}

// A sortKey is what o or O asks for.
type sortKey struct {
	letter byte
	code   string
	sense
}

// arrange sorts the files, and appends those that are wanted.
func (q *qualifiers) arrange(to []string, files []globbed) ([]string, error) {
	keys := q.order
	if keys == nil && q.most == 0 {
		keys = []sortKey{{letter: 'n'}}
	}
	for i := range files {
		for _, key := range keys {
			if key.letter == 'e' {
				q.run(key.code, files[i].word)
				files[i].keys = append(files[i].keys, q.proc.Value("REPLY"))
			} else if strings.IndexByte("Llamc", key.letter) >= 0 {
				files[i].info(q.proc, key.follow)
			}
		}
	}
	if !slices.ContainsFunc(keys, func(key sortKey) bool { return key.letter == 'N' }) {
		slices.SortStableFunc(files, func(a, b globbed) int { return q.compare(keys, &a, &b) })
	}
	first, last := q.first, q.last
	if first < 0 {
		first += int64(len(files)) + 1
	}
	if last < 0 {
		last += int64(len(files)) + 1
	}
	for i := max(first, 1); i <= min(last, int64(len(files))); i++ {
		to = append(append(append(to, q.before...), files[i-1].word), q.after...)
	}
	return to, q.err
}

func (q *qualifiers) compare(keys []sortKey, a, b *globbed) (order int) {
	byName, computed := strings.Compare, 0
	if q.numeric {
		byName = CompareNumbered
	}
	for _, key := range keys {
		switch key.letter {
		case 'n':
			order = byName(a.word, b.word)
		case 'e':
			order = byName(a.keys[computed], b.keys[computed])
			computed++
		case 'd':
			order = compareDepths(a.word, b.word)
		default:
			order = cmp.Compare(rank(key.letter, a.info(q.proc, key.follow)), rank(key.letter, b.info(q.proc, key.follow)))
		}
		if key.negated {
			order = -order
		}
		if order != 0 {
			break
		}
	}
	return order
}

// rank puts the smallest or the youngest first.
func rank(letter byte, info fs.FileInfo) int64 {
	switch {
	case info == nil:
		return 0
	case letter == 'L':
		return info.Size()
	case letter == 'l':
		return host.InodeOf(info).Links
	}
	return -fileTime(letter, info).UnixNano()
}

func commonPrefix(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// compareDepths puts what is in a folder after what is below it.
func compareDepths(a, b string) int {
	same := commonPrefix(a, b)
	if same > 0 && a[same-1] == '/' && (same == len(a) || same == len(b)) {
		same--
	}
	depth := func(path string) int { return min(strings.Count(strings.TrimSuffix(path[same:], "/"), "/"), 1) }
	return depth(b) - depth(a)
}

// CompareNumbered orders texts by the numbers in which they first differ, if there are such, and otherwise by bytes.
func CompareNumbered(a, b string) int {
	const digits = "0123456789"
	start := len(strings.TrimRight(a[:commonPrefix(a, b)], digits))
	x, y := a[start:], b[start:]
	x, y = x[:len(x)-len(strings.TrimLeft(x, digits))], y[:len(y)-len(strings.TrimLeft(y, digits))]
	if x == "" || y == "" {
		return strings.Compare(a, b)
	}
	x, y = strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
	return cmp.Or(len(x)-len(y), strings.Compare(x, y), strings.Compare(a, b))
}
