package builtins

import (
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

func zshRead(c *shell.Invocation) error {
	given, err := takeOptions(c, "Ad:eEk%npqrst%u:z")
	if err != nil {
		return err
	}
	return readInZsh(c, given)
}

func getln(c *shell.Invocation) error {
	given, err := takeOptions(c, "AeE")
	if err != nil {
		return err
	}
	if given == nil {
		given = options{}
	}
	given['z'] = ""
	return readInZsh(c, given)
}

func readInZsh(c *shell.Invocation, given options) error {
	names, prompt := readTargets(c, given)
	if given.has('A') && len(names) > 1 {
		return shell.Faultf("only one array argument allowed")
	}
	r := lineReader{delimiter: delimiterOption(given), raw: given.has('r'), limit: -1, keepsNUL: true}
	if given.hasAny("kq") {
		r.limit, r.exact, r.raw, r.multibyte = 1, true, true, !c.CountsBytes()
		if text := given['k']; text != "" {
			var ok bool
			if r.limit, ok = decimal(text); !ok {
				return shell.Faultf("number expected after -k: %s", text)
			}
		}
	}
	var outcome error
	switch err := r.readInZsh(c, given, prompt); {
	case err == nil:
	case err == io.EOF: //nolint:errorlint // a wrapped EOF is a failure
		outcome = shell.Status(1)
	case errors.Is(err, host.ErrTimedOut) && given.has('q'):
		return shell.Status(2)
	case errors.Is(err, host.ErrTimedOut):
		return shell.Status(1)
	default:
		return err
	}
	fields := []string{string(r.text)}
	switch {
	case given.has('q') && strings.EqualFold(fields[0], "y"):
		fields[0] = "y"
	case given.has('q') && outcome != nil:
		fields[0], outcome = "n", shell.Status(2)
	case given.has('q'):
		fields[0], outcome = "n", shell.Status(1)
	case given.has('A') && !r.exact:
		fields = r.splitInZsh(c, math.MaxInt)
	case !r.exact:
		fields = r.splitInZsh(c, len(names))
		fields = append(fields, make([]string, len(names)-len(fields))...)
	}
	if err := storeFields(c, given, names, fields); err != nil {
		return err
	}
	return outcome
}

// readTargets gives the variables to be set, and what followed a question mark in the first.
func readTargets(c *shell.Invocation, given options) (names []string, prompt string) {
	if len(c.Args) > 0 {
		var first string
		first, prompt, _ = strings.Cut(c.Args[0], "?")
		if names = c.Args[1:]; first != "" {
			names = append([]string{first}, names...)
		}
	}
	switch {
	case len(names) > 0:
		return names, prompt
	case given.has('A'):
		return []string{"reply"}, prompt
	}
	return []string{"REPLY"}, prompt
}

func (r *lineReader) readInZsh(c *shell.Invocation, given options, prompt string) (err error) {
	if given.has('z') {
		last := len(c.Buffers) - 1
		if last < 0 {
			return io.EOF
		}
		r.text, c.Buffers = []byte(c.Buffers[last]), c.Buffers[:last]
		return nil
	}
	if r.fd, err = descriptorOption(c, given, 0); err != nil {
		return err
	}
	for r.exact && !given.hasAny("up") && terminalAt(c.Proc, r.fd) == nil { // keys come from the terminal, wherever input does
		if r.fd++; r.fd > 2 {
			_ = c.Write(2, "not interactive and can't open terminal\n") // there is nowhere else to say so
			return shell.Status(1)
		}
	}
	if r.input, err = c.Input(r.fd); err != nil {
		return err
	}
	if terminal := terminalAt(c.Proc, r.fd); terminal != nil {
		defer terminal.SetTyping(host.Typing{Hidden: given.has('s'), ByKey: r.exact || r.delimiter != '\n'})()
		_ = c.Write(2, prompt) // the answer matters even if the question cannot be shown
	}
	if text, ok := given['t']; ok {
		switch limit, err := c.Calculate(text); {
		case err != nil:
			return err
		case limit.Float() > 0:
			r.input.Deadline = c.Now().Add(time.Duration(min(limit.Float(), math.MaxInt32) * float64(time.Second)))
		case !r.input.Ready():
			return host.ErrTimedOut
		}
	}
	if err = r.read(); err == io.EOF || errors.Is(err, host.ErrTimedOut) { //nolint:errorlint // a wrapped EOF is a failure
		return err
	}
	return shell.OSFault("read error: "+strconv.Itoa(r.fd), err)
}

// splitInZsh gives at most some fields, the last with all that is left. A separator at the end is followed by an empty one.
func (r *lineReader) splitInZsh(c *shell.Invocation, most int) (fields []string) {
	line := lineSplitter{text: string(r.text), escaped: r.escaped, ifs: c.IFS()}
	line.multibyte = strings.ContainsFunc(line.ifs, func(r rune) bool { return r >= utf8.RuneSelf }) && !c.CountsBytes()
	for _, blank := range strings.Split(lineBlanks, "") {
		if !strings.Contains(line.ifs, blank+blank) { // one that IFS doubles is a separator like any other
			line.spaces += blank
		}
	}
	for line.skip(line.spaces); len(fields) < most-1; {
		start := line.at
		field := line.field()
		if fields = append(fields, field); start+len(field) == len(line.text) {
			return fields
		}
	}
	start := line.at
	line.escaped = nil // which saves no blank at the end
	for line.at = len(line.text) - 1; line.at >= start && line.separator() > 0 && strings.IndexByte(line.spaces, line.text[line.at]) >= 0; {
		line.at--
	}
	return append(fields, line.text[start:max(line.at+1, start)])
}

func storeFields(c *shell.Invocation, given options, names, fields []string) error {
	if given.hasAny("eE") {
		if err := printLines(c, fields); err != nil || given.has('e') {
			return err
		}
	}
	if given.has('A') {
		if !shell.IsName(names[0]) {
			return c.Abandon(shell.Faultf("not an identifier: %s", names[0]))
		}
		return c.Abandon(c.SetValues(names[0], fields...))
	}
	for i, field := range fields {
		if err := assignTo(c, names[i], field); err != nil {
			return c.Abandon(err)
		}
	}
	return nil
}
