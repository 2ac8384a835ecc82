package builtins

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// statusTimedOut is what SIGALRM would give.
const statusTimedOut = shell.Status(128 + 14)

// A lineReader gathers one line for read or select.
type lineReader struct {
	fd        int
	input     shell.Input
	delimiter byte
	raw       bool // a backslash is like any other character
	limit     int  // of characters; negative if there is none
	exact     bool // only the limit ends the line
	multibyte bool
	keepsNUL  bool

	text    []byte
	escaped []bool // for each byte of text, up to the last that followed a backslash
}

func readBuiltin(c *shell.Invocation) error {
	given, err := takeOptions(c, "ersa:d:i:n:p:t:u:N:")
	if err != nil {
		return err
	}
	r, err := newLineReader(c, given)
	if err != nil {
		return err
	}
	timeout, err := readTimeout(c, given)
	switch {
	case err != nil:
		return err
	case timeout == 0 && r.input.Ready():
		return nil
	case timeout == 0:
		return shell.Status(1)
	case timeout > 0:
		r.input.Deadline = c.Now().Add(timeout)
	}
	if len(c.Args) > 0 {
		if _, _, ok := shell.SplitReference(c.Args[0]); !ok {
			return shell.Faultf("`%s': not a valid identifier", c.Args[0])
		}
	}
	if byKey := r.limit >= 0 || r.delimiter != '\n'; byKey || given.has('s') || given.has('p') {
		if terminal := terminalAt(c.Proc, r.fd); terminal != nil {
			defer terminal.SetTyping(host.Typing{Hidden: given.has('s'), ByKey: byKey})()
			_ = c.Write(2, given['p']) // the answer matters even if the question cannot be shown
		}
	}
	var outcome error
	switch err := r.read(); {
	case err == nil:
	case err == io.EOF: //nolint:errorlint // a wrapped EOF is a failure
		outcome = shell.Status(1)
	case errors.Is(err, host.ErrTimedOut):
		outcome = statusTimedOut
	default:
		return shell.OSFault("read error: "+strconv.Itoa(r.fd), err)
	}
	if err := r.assign(c, given); err != nil {
		return err
	}
	return outcome
}

// newLineReader follows the options that say where a line comes from and where it ends.
func newLineReader(c *shell.Invocation, given options) (r lineReader, err error) {
	r = lineReader{delimiter: delimiterOption(given), raw: given.has('r'), limit: -1, exact: given.has('N')}
	for _, letter := range []byte("nN") {
		if text, ok := given[letter]; ok {
			n, ok := decimalOperand(text)
			if !ok || n < 0 || n > math.MaxInt32 {
				return r, shell.Faultf("%s: invalid number", text)
			}
			r.limit, r.multibyte = int(n), !c.CountsBytes()
		}
	}
	r.fd, r.input, err = inputOption(c, given)
	return r, err
}

func delimiterOption(given options) byte {
	if text, ok := given['d']; ok {
		return (text + "\x00")[0]
	}
	return '\n'
}

func inputOption(c *shell.Invocation, given options) (int, shell.Input, error) {
	fd := int64(0)
	if text, ok := given['u']; ok {
		if fd, ok = decimalOperand(text); !ok || fd < 0 || fd > math.MaxInt32 {
			return 0, shell.Input{}, shell.Faultf("%s: invalid file descriptor specification", text)
		}
	}
	input, err := c.Input(int(fd))
	return int(fd), input, err
}

// readTimeout gives the time that -t or TMOUT allows, which is negative if there is no end to it.
func readTimeout(c *shell.Invocation, given options) (time.Duration, error) {
	text, explicit := given['t']
	if !explicit {
		if text = c.Value("TMOUT"); text == "" {
			return -1, nil
		}
	}
	digits := strings.TrimPrefix(text, "+")
	seconds, err := strconv.ParseFloat("0"+digits, 64)
	switch valid := err == nil && strings.Trim(digits, "0123456789.") == ""; {
	case explicit && !valid:
		return 0, shell.Faultf("%s: invalid timeout specification", text)
	case !valid, !explicit && seconds == 0, seconds > math.MaxInt32:
		return -1, nil
	}
	return time.Duration(seconds * float64(time.Second)), nil
}

// read gathers the line, without its delimiter. What came before an error is kept.
func (r *lineReader) read() error {
	if r.limit >= 0 || r.delimiter == '\\' && !r.raw {
		return r.decode(r.input)
	}
	line, err := r.input.AppendUntil(nil, r.delimiter)
	if r.text = line; err == nil {
		r.text = line[:len(line)-1]
	}
	if (r.keepsNUL || bytes.IndexByte(r.text, 0) < 0) && (r.raw || bytes.IndexByte(r.text, '\\') < 0) {
		return err
	}
	r.text = nil
	return r.decode(&lineSource{r, line, err})
}

// A lineSource gives bytes from whole lines, and fetches another when a backslash has hidden the delimiter.
type lineSource struct {
	reader *lineReader
	unread []byte
	err    error
}

func (s *lineSource) ReadByte() (byte, error) {
	if len(s.unread) == 0 && s.err == nil {
		s.unread, s.err = s.reader.input.AppendUntil(nil, s.reader.delimiter)
	}
	if len(s.unread) == 0 {
		return 0, s.err
	}
	b := s.unread[0]
	s.unread = s.unread[1:]
	return b, nil
}

// decode gathers the line a character at a time.
func (r *lineReader) decode(source io.ByteReader) error {
	for count, escaping := 0, false; count != r.limit; {
		b, err := source.ReadByte()
		switch {
		case err != nil:
			return err
		case escaping:
			if escaping = false; b == '\n' || b == 0 {
				continue
			}
			r.escaped = append(append(r.escaped, make([]bool, len(r.text)-len(r.escaped))...), true)
		case b == '\\' && !r.raw:
			escaping = true
			continue
		case b == r.delimiter && !r.exact:
			return nil
		case b == 0 && !r.keepsNUL:
			continue
		}
		start := len(r.text)
		for r.text = append(r.text, b); r.multibyte && !utf8.FullRune(r.text[start:]); r.text = append(r.text, b) {
			if b, err = source.ReadByte(); err != nil {
				return err
			}
		}
		count++
	}
	return nil
}

func (r *lineReader) assign(c *shell.Invocation, given options) error {
	line := lineSplitter{text: string(r.text), escaped: r.escaped, spaces: cSpaces}
	name, toArray := given['a']
	if !toArray && len(c.Args) == 0 {
		return c.Set("REPLY", line.text)
	}
	if !r.exact {
		line.ifs = c.IFS()
		line.multibyte = strings.ContainsFunc(line.ifs, func(r rune) bool { return r >= utf8.RuneSelf }) && !c.CountsBytes()
	}
	if line.skip(lineBlanks); toArray {
		if _, err := indexedArrayNamed(c, name); err != nil {
			return err
		}
		return c.SetValues(name, line.all()...)
	}
	for i, name := range c.Args {
		ref, err := c.Locate(name)
		switch {
		case err != nil:
		case i < len(c.Args)-1:
			err = ref.Set(line.field())
		default:
			err = ref.Set(line.rest())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// indexedArrayNamed refers to a variable that is to take a list.
func indexedArrayNamed(c *shell.Invocation, name string) (shell.Ref, error) {
	if !shell.IsName(name) {
		return shell.Ref{}, shell.Faultf("`%s': not a valid identifier", name)
	}
	ref, err := c.Whole(name)
	if err == nil && ref.Variable().Is(shell.Associative) {
		err = shell.Faultf("%s: not an indexed array", name)
	}
	return ref, err
}

// A lineSplitter takes fields from the start of a line.
type lineSplitter struct {
	text      string
	escaped   []bool
	at        int
	ifs       string
	spaces    string // the separators of which a run counts as one
	multibyte bool
}

// separator gives the size of the separator that is next, or 0 if there is none.
func (s *lineSplitter) separator() int {
	switch {
	case s.at == len(s.text), strings.IndexByte(s.ifs, s.text[s.at]) < 0, s.at < len(s.escaped) && s.escaped[s.at]:
		return 0
	case !s.multibyte:
		return 1
	}
	if r, size := utf8.DecodeRuneInString(s.text[s.at:]); r != utf8.RuneError && strings.ContainsRune(s.ifs, r) {
		return size
	}
	return 0
}

// Bash trims fewer kinds of white space from the ends of a line than from between its fields.
const lineBlanks = " \t\n"

// skip passes any separators that are among some blanks.
func (s *lineSplitter) skip(blanks string) {
	for s.separator() > 0 && strings.IndexByte(blanks, s.text[s.at]) >= 0 {
		s.at++
	}
}

// field takes a field and what parts it from the next.
func (s *lineSplitter) field() string {
	if s.ifs == "" {
		field := s.text[s.at:]
		s.at = len(s.text)
		return field
	}
	s.skip(s.spaces)
	start := s.at
	for s.at < len(s.text) && s.separator() == 0 {
		s.at++
	}
	field := s.text[start:s.at]
	s.skip(s.spaces)
	s.at += s.separator()
	s.skip(s.spaces)
	return field
}

// rest takes all that is left, for the last variable. Only a lone field loses the separator after it.
func (s *lineSplitter) rest() string {
	rest := s.text[s.at:]
	if field := s.field(); s.at == len(s.text) {
		return field
	}
	for len(rest) > 1 && strings.Contains(lineBlanks, rest[len(rest)-1:]) && strings.Contains(s.ifs, rest[len(rest)-1:]) {
		rest = rest[:len(rest)-1]
	}
	return rest
}

func (s *lineSplitter) all() (fields []string) {
	for s.skip(s.spaces); s.at < len(s.text); {
		fields = append(fields, s.field())
	}
	return fields
}

// ReadReply reads a line of standard input into REPLY as read does, and reports whether there was a whole one.
func ReadReply(p *shell.Proc) (bool, error) {
	c := &shell.Invocation{Proc: p, Command: "read"}
	err := readBuiltin(c)
	if fault, ok := errors.AsType[*shell.Fault](err); ok {
		c.Complain(fault)
	}
	return err == nil, onlyEnding(err)
}
