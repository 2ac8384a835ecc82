// Package search finds the lines of a text that match a pattern.
//
// Most patterns cannot match without one of a few literal texts. Those are sought in
// whole blocks of lines, and only the lines that hold one go to the regexp engine.
package search

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/pattern"
)

const blockSize = 64 << 10

var newline = []byte{'\n'}

// Options say how a pattern is read.
type Options struct {
	IgnoreCase bool
	Invert     bool // select the lines that do not match
	Fixed      bool // the pattern is plain text
	Word       bool // a match has no letter, digit or underscore beside it
}

// A Searcher selects lines. It reuses its buffers, so it is not safe for concurrent use.
type Searcher struct {
	re     *regexp.Regexp // nil if holding a needle is all that it takes
	invert bool
	needles
	meter         value.Meter
	block, folded []byte
}

// New compiles a pattern.
func New(expr string, options Options, meter value.Meter) (*Searcher, error) {
	s := &Searcher{invert: options.Invert, meter: meter}
	if options.Fixed && !options.IgnoreCase && !options.Word && expr != "" {
		s.texts = [][]byte{[]byte(expr)} // which need not be UTF-8
	} else if err := s.compile(expr, options); err != nil {
		return nil, err
	}
	if s.texts != nil && !slices.ContainsFunc(s.texts, func(text []byte) bool { return !bytes.Contains(text, newline) }) {
		return nil, diag.New(diag.BadArg, "the pattern needs a line end, but is matched to one line at a time").
			WithHint("to match across lines: cat(path) | regex_find_all(pattern)")
	}
	return s, nil
}

func (s *Searcher) compile(expr string, options Options) (err error) {
	if options.Fixed {
		expr = regexp.QuoteMeta(expr)
	}
	if _, err := pattern.Compile(expr); err != nil { // so that an error shows it as it was written
		return err
	}
	if options.Word {
		expr = `(?:^|[^\pL\pN_])(?:` + expr + `)(?:[^\pL\pN_]|$)`
	}
	if options.IgnoreCase {
		expr = "(?i)" + expr
	}
	var suffice bool
	if s.needles, suffice = needlesOf(expr); !suffice {
		s.re, err = pattern.Compile(expr)
	}
	return err
}

// Selects reports whether one line is wanted.
func (s *Searcher) Selects(line []byte) bool {
	if s.re != nil {
		return s.re.Match(line) != s.invert
	}
	return slices.ContainsFunc(s.texts, func(text []byte) bool { return bytes.Contains(line, text) }) != s.invert
}

// Scan calls yield with each wanted line of r, less its LF or CRLF, as soon as it has arrived.
// The bytes are valid only during the call. With skipBinary, it stops at a block that has a NUL byte.
func (s *Searcher) Scan(r io.Reader, skipBinary bool, yield func(number int, line []byte) error) error {
	number, held := 1, 0 // held bytes start a line whose end has yet to come
	for {
		if held == len(s.block) {
			if err := s.meter.Reserve(4 * held); err != nil {
				return err
			}
			s.block = append(s.block, make([]byte, max(held, blockSize))...)
		}
		n, readErr := r.Read(s.block[held:])
		fresh, whole := s.block[held:held+n], 0
		switch last := bytes.LastIndexByte(fresh, '\n'); {
		case skipBinary && bytes.IndexByte(fresh, 0) >= 0:
			return nil
		case errors.Is(readErr, io.EOF):
			return s.scanBlock(s.block[:held+n], number, yield)
		case readErr != nil:
			return readErr
		case last < 0:
			held += n
			continue
		default:
			whole = held + last + 1
		}
		if err := s.scanBlock(s.block[:whole], number, yield); err != nil {
			return err
		}
		number += bytes.Count(s.block[:whole], newline)
		held = copy(s.block, s.block[whole:held+n])
	}
}

// scanBlock searches whole lines, the first of which has the given number.
func (s *Searcher) scanBlock(block []byte, number int, yield func(int, []byte) error) error {
	haystack, skips := block, s.texts != nil && !s.invert
	if skips && s.fold {
		s.folded, skips = foldASCII(s.folded, block)
		haystack = s.folded
	}
	var found [maxNeedles]int
	for start := 0; start < len(block); number++ {
		if skips {
			at := s.next(haystack, start, &found)
			if at == len(block) {
				return nil
			}
			skipped := block[start : start+bytes.LastIndexByte(block[start:at], '\n')+1]
			start, number = start+len(skipped), number+bytes.Count(skipped, newline)
		}
		line, _, ended := bytes.Cut(block[start:], newline)
		start += len(line) + 1
		if ended && len(line) > 0 && line[len(line)-1] == '\r' {
			line = line[:len(line)-1]
		}
		if s.Selects(line) {
			if err := yield(number, line); err != nil {
				return err
			}
		}
	}
	return nil
}
