// Package search has grep and rg. Each reads its own flags and picks its own files; they select and print lines alike.
package search

import (
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// All gives the family.
func All() []*utility.Utility {
	return []*utility.Utility{grep("grep", "G"), grep("egrep", "E"), grep("fgrep", "F"), grep("zgrep", "G"), ripgrep()}
}

// blockSize is GNU's, as a NUL byte makes a file binary from the start of the block that holds it.
const blockSize = 96 << 10

var blocks = sync.Pool{New: func() any { return new([blockSize]byte) }}

// errEnough ends the search of a file, and errFound that of all files.
var (
	errEnough = errors.New("enough lines")
	errFound  = errors.New("a line was found")
)

// A report is what is printed of a file.
type report uint8

const (
	lines report = iota
	lineCount
	matchCount
	nameIfAny
	nameIfNone
	silence
)

// A binaryMode says what becomes of a file that is not text.
type binaryMode uint8

const (
	noteBinary binaryMode = iota // say that it matches
	skipBinary
	asText
)

// A searcher is one run of grep or rg.
type searcher struct {
	*utility.Call
	matcher       *ere.Matcher
	separator     byte
	invert        bool
	most          int // selected lines in a file, or -1
	before, after int
	report        report
	binary        binaryMode
	layout
	file

	found bool
}

// A line is part of a block, without its separator.
type line struct {
	text           []byte
	number, offset int
}

// A file is the state of the search of one input.
type file struct {
	name     string
	next     line // the place of the line that comes next
	selected int
	matches  int
	shown    int    // the number of the last line that was printed
	owed     int    // lines of context that are yet to follow it
	recent   []line // copies of those that may have to come before the next
	nul      int    // the offset of the first NUL byte, or -1
	withheld bool   // a selected line was not fit to print
	used     int    // the offset after the last selected line
}

// search reads one input, and leaves what it found in s.file.
func (s *searcher) search(name string, in *utility.Input) (err error) {
	s.file = file{name: name, next: line{number: 1}, nul: -1}
	var content io.Reader = in
	if s.Name == "zgrep" {
		if content, err = unpacked(in); err != nil {
			return err
		}
	}
	pooled := blocks.Get().(*[blockSize]byte)
	defer blocks.Put(pooled)
	buffer, read := pooled[:], 0
	for held := 0; ; { // held bytes start a line whose end has yet to come
		if held == len(buffer) {
			if err := s.Budget.Reserve(2 * held); err != nil {
				return err
			}
			buffer = append(buffer, make([]byte, held)...)
		}
		n, readErr := content.Read(buffer[held:])
		fresh := buffer[held : held+n]
		if s.noteNUL(fresh, read); s.nul >= 0 && s.binary == skipBinary {
			s.selected = 0
			return nil
		}
		read += n
		whole := 0
		if last := bytes.LastIndexByte(fresh, s.separator); readErr != nil {
			whole = held + n
		} else if last >= 0 {
			whole = held + last + 1
		}
		switch err := s.searchBlock(buffer[:whole]); {
		case errors.Is(err, errEnough):
			if in == s.Stdin && s.selected == s.most && in.IsRegular() {
				_, _ = in.Seek(int64(s.used-read), io.SeekCurrent) // a courtesy to the next reader
			}
			return nil
		case err != nil:
			return err
		case errors.Is(readErr, io.EOF):
			return nil
		case readErr != nil:
			return readErr
		case whole == 0:
			held += n
		default:
			held = copy(buffer, buffer[whole:held+n])
		}
	}
}

// noteNUL looks for a sign of binary data, in which each NUL byte then ends a line.
func (s *searcher) noteNUL(fresh []byte, offset int) {
	at := bytes.IndexByte(fresh, 0)
	if at < 0 || s.separator == 0 || s.binary == asText {
		return
	}
	if s.nul < 0 {
		s.nul = offset + at
	}
	for i, b := range fresh {
		if b == 0 {
			fresh[i] = s.separator
		}
	}
}

func (s *searcher) searchBlock(block []byte) error {
	needle := []byte(s.matcher.Needle())
	skips := len(needle) > 0 && !s.invert && s.before == 0
	for len(block) > 0 {
		if skips && s.owed == 0 {
			at := bytes.Index(block, needle)
			if at < 0 {
				s.pass(block)
				break
			}
			at = bytes.LastIndexByte(block[:at], s.separator) + 1
			s.pass(block[:at])
			block = block[at:]
		}
		l, end := s.next, bytes.IndexByte(block, s.separator)
		if end < 0 {
			l.text, block = block, nil
		} else {
			l.text, block = block[:end], block[end+1:]
		}
		s.next.number++
		s.next.offset += len(l.text) + 1
		if err := s.consider(l); err != nil {
			return err
		}
	}
	return s.matcher.Err()
}

func (s *searcher) pass(skipped []byte) {
	if s.next.offset += len(skipped); s.numbers || s.groupSeparator != nil {
		s.next.number += bytes.Count(skipped, []byte{s.separator})
	}
}

func (s *searcher) consider(l line) (err error) {
	switch {
	case s.selected != s.most && s.matcher.Match(ere.View(l.text)) != s.invert:
		err = s.choose(l)
	case s.owed > 0:
		s.owed--
		err = s.print(l, '-')
	case s.before > 0:
		var spare []byte
		if len(s.recent) == s.before {
			spare, s.recent = s.recent[0].text[:0], s.recent[1:]
		}
		l.text = append(spare, l.text...)
		s.recent = append(s.recent, l)
	}
	if err == nil && s.selected == s.most && s.owed == 0 {
		return errEnough
	}
	return err
}

func (s *searcher) choose(l line) error {
	if err := s.matcher.Err(); err != nil {
		return err
	}
	s.selected, s.used, s.found = s.selected+1, s.next.offset, true
	switch s.report {
	case silence:
		return errFound
	case nameIfAny, nameIfNone:
		return errEnough
	case matchCount:
		for range s.spans(l.text) {
			s.matches++
		}
		return nil
	case lineCount:
		return nil
	case lines:
	}
	if s.nul >= 0 {
		s.withheld = true
		return errEnough
	}
	for _, earlier := range s.recent {
		if err := s.print(earlier, '-'); err != nil {
			return err
		}
	}
	s.recent, s.owed = s.recent[:0], s.after
	return s.print(l, ':')
}
