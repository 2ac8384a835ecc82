package repo

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/outline"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/textio"
)

const (
	shortFile    = 120 // lines
	usualRange   = 500
	usualHead    = 40 // lines of a long file that has no outline
	usualSymbols = 200
	widestLine   = 1000 // bytes
	maxOutlined  = 4 << 20
	sniffed      = 8000 // Git looks this far for a NUL
)

var viewDecl = &builtin.Decl{
	Signature: `repo.view(path: String, options?: {limit?: Int}) -> {path: String, lines: Int, bytes: Int, binary: Bool, language: String, ` +
		`shown: Array<{line: Int, text: String}>, outline: Array<{kind: String, name: String, start: Int, end: Int, depth: Int}>, symbols: Int}`,
	Effects: effect.ReadLocal,
	Summary: "Gives the lines of a short file or of a range, and the outline of a source file.",
	Detail: `The path may end in ":A-B", ":A-" or ":A". With no range, a file of over 120 lines gives only its outline, or else its first lines. ` +
		"A binary file gives neither. limit is on lines and on symbols; symbols counts them all.",
	Example: `file.write("a.py", "import os\n\ndef f():\n    return 1\n")
repo.view("a.py").outline  #=> [{kind: "def", name: "f", start: 3, end: 4, depth: 0}]
repo.view("a.py:3").shown  #=> [{line: 3, text: "def f():"}]`,
	Run: view,
}

// A viewing is one reading of a file.
type viewing struct {
	path         string
	from, to     int // the lines to keep
	ranged       bool
	width, lines int
	shown        []value.Value
	language     string
	source       strings.Builder // while it may be outlined
}

// parseRange reads FILE:A-B, unless a file has that very name.
func (v *viewing) parseRange(h *host.Handle) error {
	parts := regexp.MustCompile(`^(.+):(\d+)(-(\d*))?$`).FindStringSubmatch(v.path)
	if _, err := h.Lstat(v.path); parts == nil || err == nil {
		return nil
	}
	v.path, v.ranged = parts[1], true
	v.from, _ = strconv.Atoi(parts[2]) // too many digits give the largest Int
	if v.to = v.from; parts[3] != "" {
		v.to, _ = strconv.Atoi(cmp.Or(parts[4], strconv.Itoa(unlimited)))
	}
	if v.from < 1 || v.to < v.from {
		return diag.New(diag.BadArg, "%s%s is not a range of lines", parts[2], parts[3]).WithHint("lines count from 1, as in %s:10-40", v.path)
	}
	return nil
}

func view(c *builtin.Context, args []value.Value) (value.Value, error) {
	v := viewing{path: args[0].Str(), from: 1, to: unlimited, width: widestLine}
	if err := v.parseRange(c.Host); err != nil {
		return value.Null(), err
	}
	usual := shortFile
	if v.ranged {
		usual = usualRange
	}
	limit, err := limitOf(args[1], usual)
	if err != nil {
		return value.Null(), err
	}
	if limit == unlimited {
		v.width = unlimited
	} else if v.to-v.from >= limit {
		v.to = v.from + limit - 1
	}
	size, binary, err := v.read(c)
	if err != nil {
		return value.Null(), err
	}
	if v.ranged && !binary && v.from > v.lines {
		return value.Null(), diag.New(diag.BadArg, "%s has only %d lines, so no line %d", v.path, v.lines, v.from)
	}
	var symbols []outline.Symbol
	if v.source.Len() > 0 {
		symbols = outline.Of(v.language, v.source.String())
	}
	switch isLong := !v.ranged && v.lines > limit; {
	case isLong && len(symbols) > 0:
		v.shown = nil
	case isLong && limit == usual:
		v.shown = capped(v.shown, usualHead)
	}
	return value.NewShape("path", "lines", "bytes", "binary", "language", "shown", "outline", "symbols").New(
		value.String(v.path), value.Int(v.lines), value.Int(size), value.Bool(binary), value.String(v.language),
		value.Array(v.shown), symbolRows(symbols, max(limit, usualSymbols)), value.Int(len(symbols)),
	), nil
}

func (v *viewing) read(c *builtin.Context) (size int64, binary bool, err error) {
	info, err := c.Host.Stat(v.path)
	if err != nil {
		return 0, false, err
	}
	if !info.Mode().IsRegular() {
		return 0, false, diag.New(diag.BadArg, "%s is not a regular file", v.path).WithHint("for a folder, use ish tree or repo.tree")
	}
	f, err := c.Host.Open(v.path)
	if err != nil {
		return 0, false, err
	}
	defer f.Close()
	text := bufio.NewReaderSize(textio.Decode(f), sniffed)
	start, err := text.Peek(sniffed)
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, false, err
	}
	if bytes.IndexByte(start, 0) >= 0 {
		return info.Size(), true, nil
	}
	first, _, _ := strings.Cut(string(start), "\n")
	v.language = outline.Language(v.path, first)
	outlines := v.language != "" && !v.ranged && info.Size() <= maxOutlined
	return info.Size(), false, textio.EachSavedLine(text, c.Budget, func(line []byte) error {
		if v.lines++; outlines {
			v.source.Write(line)
			v.source.WriteByte('\n')
		}
		if v.lines < v.from || v.lines > v.to {
			return c.Budget.Step(1)
		}
		v.shown = append(v.shown, lineShape.New(value.Int(v.lines), value.String(excerpt(line, 0, v.width))))
		return c.Budget.Reserve(min(len(line), v.width))
	})
}

// symbolRows drops the deepest symbols first, so that what is left still covers the file.
func symbolRows(symbols []outline.Symbol, limit int) value.Value {
	if len(symbols) > limit {
		symbols = slices.Clone(symbols)
		slices.SortStableFunc(symbols, func(a, b outline.Symbol) int { return a.Depth - b.Depth })
		symbols = symbols[:limit]
		slices.SortStableFunc(symbols, func(a, b outline.Symbol) int { return a.Start - b.Start })
	}
	shape := value.NewShape("kind", "name", "start", "end", "depth")
	rows := make([]value.Value, len(symbols))
	for i, s := range symbols {
		rows[i] = shape.New(value.String(s.Kind), value.String(excerpt([]byte(s.Name), 0, widestMatch)), value.Int(s.Start), value.Int(s.End), value.Int(s.Depth))
	}
	return value.Array(rows)
}
