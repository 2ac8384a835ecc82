package text

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func wc() *utility.Utility {
	return &utility.Utility{
		Name: "wc", Effects: effect.ReadLocal, Flags: "l|lines w|words m|chars c|bytes L|max-line-length",
		Run: runWc, Touches: utility.ReadsOperands,
		Exact: func(c *utility.Call) bool {
			return c.Has("l", "c") && c.HasOnly("l", "c") || c.IsC() && !c.Has("L")
		},
	}
}

// The things that wc counts, in the order of its columns and of countFlags.
const (
	lineCount = iota
	wordCount
	charCount
	byteCount
	widestLine
	countFlags = "lwmcL"
)

type counts [len(countFlags)]int64

func runWc(c *utility.Call) error {
	var columns []int
	for i := range len(countFlags) {
		if c.Has(countFlags[i : i+1]) {
			columns = append(columns, i)
		}
	}
	if columns == nil {
		columns = []int{lineCount, wordCount, byteCount}
	}
	names, width := operandsOrStdin(c), 1
	if len(names) > 1 || len(columns) > 1 {
		width = countWidth(c, names)
	}
	var total counts
	for _, name := range names {
		n, err := countFile(c, name)
		switch {
		case name == "":
			c.Fail("invalid zero-length file name")
		case err != nil:
			c.Fail("%s: %v", c.QuoteIfNeeded(name), err)
		}
		if err != nil && !errors.Is(err, host.EISDIR) {
			continue
		}
		printCounts(c, n, columns, width, name)
		for i := range widestLine {
			total[i] += n[i]
		}
		total[widestLine] = max(total[widestLine], n[widestLine])
	}
	if len(names) > 1 {
		printCounts(c, total, columns, width, "total")
	}
	return nil
}

// countWidth gives the width of a column, which must be known before anything is read.
func countWidth(c *utility.Call, names []string) int {
	const unknownSize = 7
	width, size := 1, int64(0)
	for _, name := range names {
		var info fs.FileInfo
		var err error
		if name == "-" {
			info, err = c.Stdin.Stat()
		} else {
			info, err = c.Host.Stat(name)
		}
		switch {
		case err == nil && info.Mode().IsRegular():
			size += info.Size()
		case err == nil || name == "-":
			width = unknownSize
		case utility.Ends(err):
			c.Fail("%v", err)
		}
	}
	return max(width, len(strconv.FormatInt(size, 10)))
}

func printCounts(c *utility.Call, n counts, columns []int, width int, name string) {
	gap := ""
	for _, i := range columns {
		c.Printf("%s%*d", gap, width, n[i])
		gap = " "
	}
	switch {
	case len(c.Operands) == 0:
		c.Printf("\n")
	case strings.Contains(name, "\n"):
		c.Printf(" %s\n", c.Quote(name))
	default:
		c.Printf(" %s\n", name)
	}
}

func countFile(c *utility.Call, name string) (counts, error) {
	in, err := c.Open(name)
	if err != nil {
		return counts{}, err
	}
	defer in.Close()
	k := counter{isUTF8: c.IsUTF8(), measures: c.Has("L")}
	if c.Has("c") && c.HasOnly("c") {
		if k.counts[byteCount] = max(remaining(in)-blockSize, 0); k.counts[byteCount] > 0 {
			if _, err := in.Seek(k.counts[byteCount], io.SeekCurrent); err != nil {
				return counts{}, err
			}
		}
	}
	readsText := len(c.Flags) == 0 || !c.HasOnly("l", "c")
	err = eachBlock(in, func(block []byte) error {
		k.counts[byteCount] += int64(len(block))
		k.counts[lineCount] += int64(bytes.Count(block, []byte{'\n'}))
		if readsText {
			k.scan(block)
		}
		return nil
	})
	return k.counts, err
}

// A counter finds words, characters and widths. What cannot be printed neither starts a word nor ends one.
type counter struct {
	counts           counts
	isUTF8, measures bool
	inWord           bool
	column           int64
	partial          []byte // a character that the last block ended within
}

func (k *counter) scan(text []byte) {
	if len(k.partial) > 0 {
		text, k.partial = append(k.partial, text...), nil
	}
	for len(text) > 0 {
		if !k.measures {
			if text = text[k.scanPlain(text):]; len(text) == 0 {
				return
			}
		}
		r, size := rune(text[0]), 1
		if k.isUTF8 {
			if !utf8.FullRune(text) {
				k.partial = bytes.Clone(text)
				return
			}
			r, size = utf8.DecodeRune(text)
		}
		if text = text[size:]; r != utf8.RuneError || size > 1 {
			k.add(r)
		}
	}
}

// scanPlain counts the ASCII that a text starts with, and gives its size.
func (k *counter) scanPlain(text []byte) (size int) {
	words, inWord := 0, 0
	if k.inWord {
		inWord = 1
	}
	for ; size < len(text); size++ {
		b := text[size]
		if b-' ' > '~'-' ' && b-'\t' > '\r'-'\t' {
			break
		}
		visible := (int(b) + 0x7f - ' ') >> 7 // without a branch, which could not be predicted
		words += visible &^ inWord
		inWord = visible
	}
	k.inWord = inWord == 1
	k.counts[wordCount] += int64(words)
	k.counts[charCount] += int64(size)
	return size
}

func (k *counter) add(r rune) {
	k.counts[charCount]++
	switch {
	case r == '\t':
		k.column += tabSize - k.column%tabSize
	case r == '\n' || r == '\r' || r == '\f':
		k.column = 0
	case r == '\v':
	case !isPrintable(r) || r > '~' && !k.isUTF8:
		return
	case k.measures:
		k.column += int64(runeWidth(r))
	}
	k.counts[widestLine] = max(k.counts[widestLine], k.column)
	const wordJoiner = '\u2060'
	visible := !unicode.IsSpace(r) && r != wordJoiner
	if visible && !k.inWord {
		k.counts[wordCount]++
	}
	k.inWord = visible
}

// isPrintable is iswprint.
func isPrintable(r rune) bool { return unicode.IsGraphic(r) || unicode.In(r, unicode.Cf, unicode.Co) }

func runeWidth(r rune) int { return (&runewidth.Condition{StrictEmojiNeutral: true}).RuneWidth(r) }
