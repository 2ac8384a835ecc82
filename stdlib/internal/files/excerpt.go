package files

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/textio"
)

const (
	wcTail        = `only?: "-l" | "-w" | "-m" | "-c") -> {lines: Int, words: Int, chars: Int} | Int`
	excerptDetail = "n is 10 by default, and may come before the path. The text is decoded, and its lines are joined with LF, " +
		"with none after the last. After |, it takes lines from text, or items from an Array."
	defaultExcerpt = 10
	tailWindow     = 64 << 10
)

var excerpting = []*builtin.Decl{
	{
		Signature: "head(path: String | Int, n?: Int | String) -> String",
		Effects:   effect.ReadLocal,
		Targets:   []builtin.Target{{Param: "path", Classes: effect.ReadLocal}, {Param: "n", Classes: effect.ReadLocal}},
		Summary:   "Gives the first lines of a file, reading no further.",
		Detail:    excerptDetail,
		Example: `head("people.csv", 1) == read_lines("people.csv") | first  #=> true
"a\nb\nc\n" | head(2)  #=> "a\nb"`,
		Run: ofFile(func(c *builtin.Context, f *host.File, n int) ([]value.Value, error) {
			return firstOf(linesIn(c, f), n).Gather(c.Budget)
		}),
		Stage: &builtin.Decl{
			Signature: "head(input: Text | Stream<T>, n: Int = 10) -> String | Stream<T>",
			Effects:   effect.Pure,
			Summary:   "Gives the first lines of text, or the first items.",
			Example:   `range(1G) | head(2)  #=> [0, 1]`,
			Run: ofInput(func(_ *builtin.Context, items value.Value, n int) (value.Value, error) {
				return firstOf(items, n), nil
			}),
		},
	},
	{
		Signature: "tail(path: String | Int, n?: Int | String) -> String",
		Effects:   effect.ReadLocal,
		Targets:   []builtin.Target{{Param: "path", Classes: effect.ReadLocal}, {Param: "n", Classes: effect.ReadLocal}},
		Summary:   "Gives the last lines of a file, reading only its end.",
		Detail:    excerptDetail,
		Example: `tail("app.log", 1) == read_lines("app.log") | last  #=> true
"a\nb\nc\n" | tail(2)  #=> "b\nc"`,
		Run: ofFile(tailOfFile),
		Stage: &builtin.Decl{
			Signature: "tail(input: Text | Stream<T>, n: Int = 10) -> String | Array<T>",
			Effects:   effect.Pure,
			Summary:   "Gives the last lines of text, or the last items.",
			Example:   `range(100) | tail(2)  #=> [98, 99]`,
			Run: ofInput(func(c *builtin.Context, items value.Value, n int) (value.Value, error) {
				last, _, err := lastOf(c, items, n)
				return value.Array(last), err
			}),
		},
	},
	{
		Signature: "wc(path: String, " + wcTail,
		Effects:   effect.ReadLocal,
		Summary:   "Counts the lines, words and characters of a file.",
		Detail: `The text is decoded, and a last line counts even with no line end. A flag gives one number: ` +
			`"-l" lines, "-w" words, "-m" characters or "-c" bytes. After |, it counts text, or items as lines.`,
		Example: `wc("people.csv", "-l") == read_lines("people.csv") | len  #=> true
"one two\nthree" | wc  #=> {lines: 2, words: 3, chars: 13}`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			f, err := c.Host.Open(args[0].Str())
			if err != nil {
				return value.Null(), err
			}
			defer f.Close()
			return wc(f, args[1])
		},
		Stage: &builtin.Decl{
			Signature: "wc(input: Text | Stream<String | Number | Bool>, " + wcTail,
			Effects:   effect.Pure,
			Summary:   "Counts the lines, words and characters of text, or of items as lines.",
			Example:   `["a b", "c"] | wc("-w")  #=> 3`,
			Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
				r := value.Text{WriteTo: func(w io.Writer) error { return writeContent(w, args[0]) }}.Value().TextReader()
				defer r.Close()
				return wc(r, args[1])
			},
		},
	},
}

// ofFile makes head or tail for a path and a count, in either order.
func ofFile(excerpt func(*builtin.Context, *host.File, int) ([]value.Value, error)) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		path, count := args[0], args[1]
		if path.IsInt() {
			path, count = count, path
		}
		if !path.IsString() || count.IsString() {
			return value.Null(), diag.New(diag.BadArg, "the arguments must be a path and, optionally, a number of lines").
				WithHint(`write head("a.txt", 5), or text | head(5)`)
		}
		n, err := natural(count, "n", defaultExcerpt)
		if err != nil {
			return value.Null(), err
		}
		f, err := c.Host.Open(path.Str())
		if err != nil {
			return value.Null(), err
		}
		defer f.Close()
		lines, err := excerpt(c, f, n)
		if err != nil {
			return value.Null(), err
		}
		return joinLines(c, value.Array(lines))
	}
}

// ofInput makes the piped form of head or tail from what it does to items.
func ofInput(excerpt func(*builtin.Context, value.Value, int) (value.Value, error)) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		n, err := natural(args[1], "n", defaultExcerpt)
		if err != nil {
			return value.Null(), err
		}
		if args[0].HasItems() {
			return excerpt(c, args[0], n)
		}
		r := args[0].TextReader()
		defer r.Close()
		lines, err := excerpt(c, linesIn(c, r), n)
		if err != nil {
			return value.Null(), err
		}
		return joinLines(c, lines)
	}
}

func linesIn(c *builtin.Context, r io.Reader) value.Value {
	return value.Stream(func(yield func(value.Value) error) error {
		return textio.EachLine(textio.Decode(r), c.Budget, func(line []byte) error {
			if err := c.Budget.Reserve(len(line)); err != nil {
				return err
			}
			return yield(value.String(string(line)))
		})
	}).Value()
}

func joinLines(c *builtin.Context, lines value.Value) (value.Value, error) {
	text, err := gatherContent(c, lines)
	return value.String(strings.TrimSuffix(text, "\n")), err
}

func firstOf(items value.Value, n int) value.Value {
	return value.Stream(func(yield func(value.Value) error) error {
		if n == 0 {
			return nil
		}
		return items.EachWhile(func(item value.Value) (bool, error) {
			n--
			return n > 0, yield(item)
		})
	}).Value()
}

// lastOf gives the last n items, and how many came before them.
func lastOf(c *builtin.Context, items value.Value, n int) (last []value.Value, dropped int, err error) {
	drop := func() {
		extra := max(len(last)-n, 0)
		last, dropped = slices.Delete(last, 0, extra), dropped+extra
	}
	err = items.Each(func(item value.Value) (err error) {
		if len(last)/2 >= n {
			drop()
		}
		item.Freeze()
		if last, err = value.Grow(last, 1, c.Budget); err == nil {
			last = append(last, item)
		}
		return err
	})
	drop()
	return last, dropped, err
}

// tailOfFile reads ever more of the end of a file, until that holds enough lines.
func tailOfFile(c *builtin.Context, f *host.File, n int) ([]value.Value, error) {
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil { // a pipe, or the like
		last, _, err := lastOf(c, linesIn(c, f), n)
		return last, err
	}
	// Each window is decoded after the file's first bytes, which hold any byte order mark.
	// So its first few lines are not to be trusted.
	const markSize = 4
	for window := int64(tailWindow); ; window *= 4 {
		start := max(size-window, markSize) &^ 1 // UTF-16 units start at even offsets
		if _, err := f.Seek(0, io.SeekStart); err != nil {
			return nil, err
		}
		mark, err := io.ReadAll(io.LimitReader(f, markSize))
		if err == nil && start > markSize {
			_, err = f.Seek(start, io.SeekStart)
		}
		if err != nil {
			return nil, err
		}
		last, dropped, err := lastOf(c, linesIn(c, io.MultiReader(bytes.NewReader(mark), f)), n)
		if err != nil || start == markSize || dropped > markSize {
			return last, err
		}
	}
}

var countsShape = value.NewShape("lines", "words", "chars")

func wc(r io.Reader, only value.Value) (value.Value, error) {
	flag := ""
	if !only.IsNull() {
		flag = only.Str()
	}
	var all tally
	switch flag {
	case "-c":
		_, err := io.Copy(&all, r)
		return value.Int(all.bytes), err
	case "-l":
		_, err := io.Copy(&all, textio.Decode(r))
		return value.Int(all.lines()), err
	}
	words, chars, err := countWords(io.TeeReader(textio.Decode(r), &all))
	switch flag {
	case "-w":
		return value.Int(words), err
	case "-m":
		return value.Int(chars), err
	}
	return countsShape.New(value.Int(all.lines()), value.Int(words), value.Int(chars)), err
}

func countWords(r io.Reader) (words, chars int64, err error) {
	buffer, held, inWord := make([]byte, 32<<10), 0, false
	for err == nil {
		var n int
		n, err = r.Read(buffer[held:])
		text := buffer[:held+n]
		// The start of a character is held back until its end has come.
		for len(text) > 0 && (len(text) >= utf8.UTFMax || utf8.FullRune(text) || err != nil) {
			char, size := utf8.DecodeRune(text)
			isSpace := unicode.IsSpace(char)
			if !isSpace && !inWord {
				words++
			}
			text, inWord, chars = text[size:], !isSpace, chars+1
		}
		held = copy(buffer, text)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return words, chars, err
}
