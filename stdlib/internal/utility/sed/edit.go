package sed

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// A space is the pattern space or the hold space.
type space struct {
	text         []byte
	unterminated bool // its line had no separator, and is printed without one
}

// An editor runs a script.
type editor struct {
	*utility.Call
	*script
	files
	separator byte
	bytes     bool
	width     int // of the l command

	in          *source
	out         *sink
	line        int
	space, hold space
	spare       []byte
	appended    []*command
	replaced    bool
	recent      *ere.Matcher
	steps       int
}

// An outcome is how a command ends a cycle, if it does.
type outcome uint8

const (
	proceed outcome = iota
	finish          // print the pattern space, and start the next cycle
	discard         // start the next cycle
	again           // start a cycle with the pattern space as it is
)

var errQuit = errors.New("quit")

// edit runs the script over files as over one stream.
func (e *editor) edit(names []string, out *sink) error {
	e.in, e.out = &source{Call: e.Call, names: names, separator: e.separator}, out
	defer e.in.close()
	e.line, e.hold.text = 0, e.hold.text[:0]
	for i := range e.commands {
		c := &e.commands[i]
		c.active, c.spent = c.from.isZero(), false
	}
	for how := finish; how == again || e.read(false); {
		var err error
		if how, err = e.cycle(); how == finish && !e.quiet {
			e.print(e.space)
		}
		if how != again && (err == nil || how == finish) {
			e.flushAppended()
		}
		if err != nil {
			if how == finish { // as GNU's q does
				e.out.settle(e.separator)
			}
			return err
		}
	}
	return e.in.err
}

// read puts the next line in the pattern space, or adds it.
func (e *editor) read(add bool) bool {
	if !e.in.more() {
		return false
	}
	if add {
		e.space.text = append(e.space.text, e.separator)
	} else {
		e.space.text, e.replaced = e.space.text[:0], false
	}
	line, terminated := e.in.take()
	e.space.text, e.in.err = e.grow(e.space.text, ere.View(line))
	e.space.unterminated = !terminated
	e.line++
	return e.in.err == nil
}

// grow appends within the budget.
func (e *editor) grow(text []byte, added string) ([]byte, error) {
	if size := len(text) + len(added); size > cap(text) {
		if err := e.Budget.Reserve(size + size/4); err != nil {
			return nil, err
		}
	}
	return append(text, added...), nil
}

func (e *editor) print(s space) { e.out.line(s, e.separator) }

func (e *editor) cycle() (outcome, error) {
	const batch, bytesPerStep = 1 << 10, 1 << 10
	for pc := 0; pc < len(e.commands); {
		c := &e.commands[pc]
		pc++
		if e.steps += 1 + len(e.space.text)/bytesPerStep; e.steps >= batch {
			if err := errors.Join(e.Budget.Step(e.steps), e.out.err); err != nil {
				return discard, err
			}
			e.steps = 0
		}
		selected, err := e.selects(c)
		switch {
		case err != nil:
			return discard, err
		case selected == c.negated:
			if c.name == '{' {
				pc = c.number
			}
		case c.name == 'b':
			pc = c.number
		case c.name == 't' || c.name == 'T':
			if e.replaced == (c.name == 't') {
				pc = c.number
			}
			e.replaced = false
		default:
			if how, err := e.perform(c); err != nil || how != proceed {
				return how, err
			}
		}
	}
	return finish, nil
}

func (e *editor) perform(c *command) (_ outcome, err error) {
	switch c.name {
	case 's':
		return proceed, e.replace(c.swap)
	case 'y':
		e.transliterate(c.letters)
	case 'd':
		return discard, nil
	case 'D':
		_, rest, found := bytes.Cut(e.space.text, []byte{e.separator})
		if e.space.text = rest; found {
			return again, nil
		}
		return discard, nil
	case 'c':
		if !c.active {
			e.addText(c.text)
		}
		return discard, nil
	case 'n', 'N':
		return e.advance(c.name == 'N')
	case 'q', 'Q':
		if e.Status == 0 {
			e.Status = max(c.number, 0) & 0xff
		}
		if c.name == 'q' {
			return finish, errQuit
		}
		return discard, errQuit
	case 'g', 'G':
		err = e.transfer(&e.space, e.hold, c.name == 'G')
	case 'h', 'H':
		err = e.transfer(&e.hold, e.space, c.name == 'H')
	case 'x':
		e.space, e.hold = e.hold, e.space
	case 'z':
		e.space.text = e.space.text[:0]
	case 'a', 'r', 'R':
		e.appended = append(e.appended, c)
	default:
		e.show(c)
	}
	return proceed, err
}

func (e *editor) show(c *command) {
	firstLine := func() space {
		text, _, found := bytes.Cut(e.space.text, []byte{e.separator})
		return space{text, e.space.unterminated && !found}
	}
	switch c.name {
	case 'p':
		e.print(e.space)
	case 'P':
		e.print(firstLine())
	case 'w':
		e.sinks[c.text].line(e.space, e.separator)
	case 'W':
		e.sinks[c.text].line(firstLine(), e.separator)
	case 'i':
		e.addText(c.text)
	case '=':
		e.print(space{text: strconv.AppendInt(e.spare[:0], int64(e.line), 10)})
	case 'F':
		e.print(space{text: []byte(e.in.current)})
	case 'l':
		e.list(c.number)
	}
}

func (e *editor) addText(text string) {
	if text != "" {
		e.print(space{text: []byte(text[:len(text)-1])})
	}
}

func (e *editor) replace(s *substitution) error {
	replaced, err := e.substitute(s)
	if e.replaced = e.replaced || replaced; replaced && s.print {
		e.print(e.space)
	}
	if replaced && s.file != "" {
		e.sinks[s.file].line(e.space, e.separator)
	}
	return err
}

func (e *editor) advance(add bool) (outcome, error) {
	if !e.in.more() {
		return finish, nil
	}
	if !add && !e.quiet {
		e.print(e.space)
	}
	e.flushAppended()
	e.read(add)
	e.replaced = false
	return proceed, e.in.err
}

func (e *editor) transfer(to *space, from space, add bool) (err error) {
	if add {
		to.text = append(to.text, e.separator)
	} else {
		to.text = to.text[:0]
	}
	to.unterminated = from.unterminated
	to.text, err = e.grow(to.text, ere.View(from.text))
	return err
}

func (e *editor) transliterate(letters map[string]string) {
	out := slices.Grow(e.spare[:0], len(e.space.text))
	for text := ere.View(e.space.text); text != ""; {
		letter := text[:width(text, e.bytes)]
		text = text[len(letter):]
		if other, ok := letters[letter]; ok {
			letter = other
		}
		out = append(out, letter...)
	}
	e.space.text, e.spare = out, e.space.text
}

// list shows the pattern space with nothing left invisible.
func (e *editor) list(width int) {
	if width < 0 {
		width = e.width
	}
	var out []byte
	for _, b := range e.space.text {
		shown := []byte{b}
		if i := bytes.IndexByte([]byte("\\\a\b\f\n\r\t\v"), b); i >= 0 {
			shown = []byte{'\\', `\abfnrtv`[i]}
		} else if b < ' ' || b > '~' {
			shown = fmt.Appendf(nil, `\%03o`, b)
		}
		if width > 0 && len(out)+len(shown) >= width {
			e.print(space{text: append(out, '\\')})
			out = out[:0]
		}
		out = append(out, shown...)
	}
	e.print(space{text: append(out, '$')})
}
