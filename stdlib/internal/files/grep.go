package files

import (
	"bufio"
	"io/fs"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/files/search"
	"github.com/ish-lang/ish/stdlib/internal/textio"
)

const matchOptions = "ignore_case?: Bool, invert?: Bool, fixed?: Bool, word?: Bool, line_numbers?: Bool, extended?: Bool"

var searching = []*builtin.Decl{
	{
		Signature: `grep(pattern: String, path: String | Array<String> = ".", ...options: String | {` + matchOptions +
			`, glob?: String | Array<String>, ` + walkOptions + `}) -> Stream<{file: String, line: Int, text: String}>`,
		Effects: effect.ReadLocal,
		Summary: "Finds the lines that match a regular expression in a file, a folder or the matches of a glob.",
		Detail: `Text is decoded. In a folder, or among the matches of a glob, it skips binary files (those with a NUL byte); ` +
			`in a folder also .git and symbolic links. glob keeps only the files that match it, and the options after it are those of ls. ` +
			`The flags "-i", "-v", "-F", "-w" and "-n" stand for ignore_case, invert, fixed, word and line_numbers; ` +
			`"-E" (extended) and "-r" are always so. After |, it gives the matching lines of text or of an Array, ` +
			`or with line_numbers {line, text} rows.`,
		Example: `file.write("src/todo.txt", "done\nFIXME: tests\n")
grep("fixme", "src", "-i", {glob: "*.txt"})  #=> [{file: "src/todo.txt", line: 2, text: "FIXME: tests"}]
"a1\nb\nc3" | grep('\d')  #=> ["a1", "c3"]`,
		Run: grepFiles,
		Stage: &builtin.Decl{
			Signature: "grep(input: Text | Stream<String | Number | Bool>, pattern: String, ...options: String | {" + matchOptions +
				"}) -> Stream<String | {line: Int, text: String}>",
			Effects: effect.Pure,
			Summary: "Keeps the lines that match a regular expression.",
			Example: `["a.go", "b.md"] | grep('\.go$', "-v")  #=> ["b.md"]`,
			Run:     grepInput,
		},
	},
}

var (
	hitShape      = value.NewShape("file", "line", "text")
	numberedShape = value.NewShape("line", "text")
)

// grepOptions joins flags and Records in one Record.
func grepOptions(args []value.Value) (value.Value, error) {
	var options value.RecordBuilder
	for _, arg := range args {
		if arg.IsRecord() {
			options.Merge(arg.Record())
			continue
		}
		letters, isFlag := strings.CutPrefix(arg.Str(), "-")
		if !isFlag || letters == "" || strings.Trim(letters, "ivFwnEr") != "" {
			return value.Null(), diag.New(diag.BadArg, "%s is not one of the flags -i -v -F -w -n -E -r", arg).
				WithHint(`write grep(pattern, path, "-i"), with an Array for several paths; for -c add | len, and for -l | .file | unique`)
		}
		for _, letter := range letters {
			names := [...]string{"ignore_case", "invert", "fixed", "word", "line_numbers", "extended", "recursive"}
			options.Set(names[strings.IndexRune("ivFwnEr", letter)], value.Bool(true))
		}
	}
	return options.Build(), nil
}

func newSearcher(c *builtin.Context, expr string, args []value.Value) (s *search.Searcher, options value.Value, err error) {
	if options, err = grepOptions(args); err != nil {
		return nil, options, err
	}
	if builtin.Option(options, "extended").IsFalse() {
		return nil, options, diag.New(diag.BadArg, "extended cannot be false: patterns always have Go's syntax").
			WithHint("for plain text, pass {fixed: true}")
	}
	s, err = search.New(expr, search.Options{
		IgnoreCase: switchedOn(options, "ignore_case"),
		Invert:     switchedOn(options, "invert"),
		Fixed:      switchedOn(options, "fixed"),
		Word:       switchedOn(options, "word"),
	}, c.Budget)
	return s, options, err
}

func grepInput(c *builtin.Context, args []value.Value) (value.Value, error) {
	input := args[0]
	s, options, err := newSearcher(c, args[1].Str(), args[2:])
	if err != nil {
		return value.Null(), err
	}
	numbered := switchedOn(options, "line_numbers")
	return value.Stream(func(yield func(value.Value) error) error {
		emit := func(number int, line value.Value) error {
			if numbered {
				return yield(numberedShape.New(value.Int(number), line))
			}
			return yield(line)
		}
		if input.HasText() {
			r := input.TextReader()
			defer r.Close()
			return s.Scan(textio.Decode(r), false, func(number int, line []byte) error {
				return emit(number, value.String(string(line)))
			})
		}
		var buffer []byte
		number := 0
		return input.Each(func(item value.Value) error {
			line, err := lineOf(item)
			number, buffer = number+1, append(buffer[:0], line...)
			if err != nil || !s.Selects(buffer) {
				return err
			}
			return emit(number, value.String(line))
		})
	}).Value(), nil
}

// A fileSearch is one run of grep over files.
type fileSearch struct {
	walker
	searcher *search.Searcher
	only     globs // all files, if nil
	yield    func(value.Value) error
	input    *bufio.Reader // reused, as decoding would otherwise make a buffer for each file
}

func grepFiles(c *builtin.Context, args []value.Value) (value.Value, error) {
	searcher, options, err := newSearcher(c, args[0].Str(), args[2:])
	if err != nil {
		return value.Null(), err
	}
	if builtin.Option(options, "line_numbers").IsFalse() {
		return value.Null(), diag.New(diag.BadArg, "line_numbers cannot be false: the rows for a file always have them").
			WithHint("for the lines alone, add | .text")
	}
	s := fileSearch{searcher: searcher, input: bufio.NewReaderSize(nil, 64<<10)}
	if s.walker, err = newWalker(c, options); err != nil {
		return value.Null(), err
	}
	if s.only, err = parseGlobs(builtin.Option(options, "glob")); err != nil {
		return value.Null(), err
	}
	s.exclude = append(s.exclude, ".git")
	paths := oneOrMany(args[1])
	return value.Stream(func(yield func(value.Value) error) error {
		s.yield = yield
		for _, path := range paths {
			if err := s.inPath(path.Str()); err != nil {
				return err
			}
		}
		return nil
	}).Value(), nil
}

func (s *fileSearch) inPath(path string) error {
	if !isPattern(s.host, path) {
		info, err := s.host.Stat(path)
		switch {
		case err != nil:
			return s.inFile(path, false) // opening it says best what is wrong
		case info.IsDir():
			return s.walk(path, s.inEntry)
		case s.wants(entry{DirEntry: fs.FileInfoToDirEntry(info), path: path}):
			return s.inFile(path, false)
		}
		return nil
	}
	names, err := s.expand(path)
	for i := 0; i < len(names) && err == nil; i++ {
		err = s.inMatch(names[i], !strings.Contains(path, "**"))
	}
	return err
}

// inMatch searches one match of a glob. A folder is not entered if the glob went into it already.
func (s *fileSearch) inMatch(path string, enter bool) error {
	info, err := s.host.Stat(path)
	if host.IsMissing(err) { // a dangling link
		return nil
	} else if err != nil {
		return s.unreadable(err)
	}
	e := entry{DirEntry: fs.FileInfoToDirEntry(info), path: path}
	if e.IsDir() && enter && !s.excludes(e) {
		return s.walk(path, s.inEntry)
	}
	return s.inEntry(e)
}

func (s *fileSearch) wants(e entry) bool { return !s.excludes(e) && (s.only == nil || s.only.match(e)) }

func (s *fileSearch) inEntry(e entry) error {
	if !e.Type().IsRegular() || !s.wants(e) || s.host.Hides(e.path) {
		return nil
	}
	return s.inFile(e.path, true)
}

func (s *fileSearch) inFile(path string, skipBinary bool) error {
	f, err := s.host.Open(path)
	if err != nil {
		return s.unreadable(err)
	}
	defer f.Close()
	s.input.Reset(f)
	return s.searcher.Scan(textio.Decode(s.input), skipBinary, func(number int, line []byte) error {
		return s.yield(hitShape.New(value.String(path), value.Int(number), value.String(string(line))))
	})
}
