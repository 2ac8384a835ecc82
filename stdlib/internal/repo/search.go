package repo

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/files/search"
	"github.com/ish-lang/ish/stdlib/internal/pattern"
	"github.com/ish-lang/ish/stdlib/internal/textio"
)

const (
	usualFiles   = 20
	usualMatches = 60 // shared among the files that are listed
	widestMatch  = 160
	maxScanners  = 8
)

var searchDecl = &builtin.Decl{
	Signature: `repo.search(pattern: String, ...paths: String | {ignore_case?: Bool, fixed?: Bool, word?: Bool, limit?: Int, ignore?: Bool}) -> ` +
		`{matches: Int, files: Int, results: Array<{path: String, count: Int, lines: Array<{line: Int, text: String}>}>, unreadable: Int}`,
	Effects: effect.ReadLocal,
	Targets: []builtin.Target{{Param: "paths", Classes: effect.ReadLocal}},
	Summary: "Counts the lines of a project that match a regular expression, and gives the first few of each file.",
	Detail: "It searches the working directory unless paths are given. In a folder it skips binary files and symbolic links and, unless ignore is false, " +
		"what .gitignore names, installed packages and caches. limit is on files.",
	Example: `mkdir("app")
file.write("app/a.txt", "login\nlogout\n")
repo.search("LOGIN", "app", {ignore_case: true}).results  #=> [{path: "app/a.txt", count: 1, lines: [{line: 1, text: "login"}]}]`,
	Run: searchProject,
}

var lineShape = value.NewShape("line", "text")

// A hunt is one search of a project. It counts in every file, on every core, and then reads again the few that it lists.
type hunt struct {
	*walker
	expr       string
	how        search.Options
	limit      int
	candidates []candidate
	seen       map[string]bool // since the paths may overlap
}

type candidate struct {
	path  string
	named bool // by the user, and not found in a folder
	count int
	err   error
}

func searchProject(c *builtin.Context, args []value.Value) (_ value.Value, err error) {
	paths, options := pathsAndOptions(args[1:])
	h := hunt{walker: newWalker(c, options), expr: args[0].Str(), seen: map[string]bool{}, how: search.Options{
		IgnoreCase: builtin.Option(options, "ignore_case").IsTrue(),
		Fixed:      builtin.Option(options, "fixed").IsTrue(),
		Word:       builtin.Option(options, "word").IsTrue(),
	}}
	if h.limit, err = limitOf(options, usualFiles); err != nil {
		return value.Null(), err
	}
	scanners := make([]scanner, min(runtime.GOMAXPROCS(0), maxScanners))
	for i := range scanners {
		if scanners[i], err = h.newScanner(); err != nil {
			return value.Null(), err
		}
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, path := range paths {
		if err := h.addPath(path); err != nil {
			return value.Null(), err
		}
	}
	found, matches, err := h.count(scanners)
	if err != nil {
		return value.Null(), err
	}
	rows, err := h.rows(scanners[0], capped(found, h.limit))
	return value.NewShape("matches", "files", "results", "unreadable").New(
		value.Int(matches), value.Int(len(found)), value.Array(rows), value.Int(h.unreadable)), err
}

func (h *hunt) addPath(path string) error {
	info, err := h.Host.Stat(path)
	if err != nil {
		return err
	}
	root, err := h.root(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return h.addFolder(root)
	case !info.Mode().IsRegular():
		return diag.New(diag.BadArg, "%s is not a regular file or a folder", path).WithHint("grep reads a pipe")
	}
	h.addFile(root, true)
	return nil
}

func (h *hunt) addFolder(folder place) error {
	entries, err := h.list(&folder)
	for i := 0; i < len(entries) && err == nil; i++ {
		if entry := entries[i]; entry.IsDir() {
			err = h.tolerate(h.addFolder(folder.child(entry.Name())))
		} else if entry.Type().IsRegular() {
			h.addFile(folder.child(entry.Name()), false)
		}
	}
	return err
}

func (h *hunt) addFile(file place, named bool) {
	if !h.seen[file.abs] {
		h.seen[file.abs], h.candidates = true, append(h.candidates, candidate{path: file.path, named: named})
	}
}

// count gives the files that match, in order, and the sum of their matches.
func (h *hunt) count(scanners []scanner) (found []candidate, matches int, err error) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for _, s := range scanners {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(h.candidates)) && h.Budget.Err() == nil; i = next.Add(1) - 1 {
				file := &h.candidates[i]
				file.err = s.scan(file.path, func(int, []byte) error {
					file.count++
					return h.Budget.Work(1)
				})
			}
		})
	}
	workers.Wait()
	for _, file := range h.candidates {
		if file.err != nil && (file.named || h.tolerate(file.err) != nil) {
			return nil, 0, file.err
		}
		if file.count > 0 {
			found, matches = append(found, file), matches+file.count
		}
	}
	return found, matches, h.Budget.Err()
}

func (h *hunt) rows(s scanner, files []candidate) (rows []value.Value, err error) {
	shape, share := value.NewShape("path", "count", "lines"), h.share(files)
	for _, file := range files {
		var lines []value.Value
		err := s.scan(file.path, func(number int, line []byte) error {
			text := h.shorten(line)
			if lines = append(lines, lineShape.New(value.Int(number), value.String(text))); len(lines) == min(share, file.count) {
				return fs.SkipAll
			}
			return h.Budget.Reserve(len(text))
		})
		if err != nil && !errors.Is(err, fs.SkipAll) {
			return nil, err
		}
		rows = append(rows, shape.New(value.String(filepath.ToSlash(file.path)), value.Int(file.count), value.Array(lines)))
	}
	return rows, nil
}

// share gives the most lines that each file may show.
func (h *hunt) share(files []candidate) int {
	if h.limit == unlimited {
		return unlimited
	}
	for share := usualMatches; ; share-- {
		total := 0
		for _, file := range files {
			total += min(file.count, share)
		}
		if total <= usualMatches || share <= usualMatches/usualFiles {
			return share
		}
	}
}

// shorten keeps the part of a long line that matches.
func (h *hunt) shorten(line []byte) string {
	if h.limit == unlimited || len(line) <= widestMatch {
		return string(line)
	}
	expr, around := h.expr, 0
	if h.how.Fixed {
		expr = regexp.QuoteMeta(expr)
	}
	if h.how.IgnoreCase {
		expr = "(?i)" + expr
	}
	if re, err := pattern.Compile(expr); err == nil { // plain text need not be UTF-8
		if at := re.FindIndex(line); at != nil && at[1] > widestMatch {
			around = at[0]
		}
	}
	return excerpt(line, around, widestMatch)
}

// A scanner reads one file at a time, reusing its buffers.
type scanner struct {
	host     *host.Handle
	searcher *search.Searcher
	input    *bufio.Reader
}

func (h *hunt) newScanner() (scanner, error) {
	searcher, err := search.New(h.expr, h.how, h.Budget)
	return scanner{h.Host, searcher, bufio.NewReaderSize(nil, 64<<10)}, err
}

func (s scanner) scan(path string, yield func(number int, line []byte) error) error {
	f, err := s.host.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	s.input.Reset(f)
	var text io.Reader = s.input
	if first, _ := s.input.Peek(1); len(first) == 1 && first[0] >= utf8.RuneSelf { // decoding is slow, and changes only a text with a byte order mark
		text = textio.Decode(text)
	}
	return s.searcher.Scan(text, true, yield)
}
