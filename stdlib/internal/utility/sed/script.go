package sed

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/shell/ere"
)

// A command is one of a flat list, in which a block is a jump past its end.
type command struct {
	from, to *address
	negated  bool
	name     byte
	text     string // to add, or a label or a file's name
	number   int    // an exit status or a width, or -1; for a jump, where to
	swap     *substitution
	letters  map[string]string

	active bool // the range has begun
	spent  bool // a range from a line number, which begins only once, has ended
	last   int  // the line that ends it, where that is a number
}

// An address has the kind 0 for a line number, $, / for a pattern, ~ for first~step, + for +N, or % for ~N.
type address struct {
	kind         byte
	number, step int
	matcher      *ere.Matcher // nil for the last that was used
}

// A script is what the expressions and files of a command line come to.
type script struct {
	commands []command
	quiet    bool // it begins with #n
	odd      bool // the system's sed might read it otherwise
}

// A piece is an expression or a file, and how a place in it is worded.
type piece struct {
	text  string
	where func(offset int) string
}

type parser struct {
	script
	options ere.Options
	meter   ere.Meter
	text    string
	at      int
	blocks  []int
}

const end = 0 // what peek gives at the end of the text

func parse(pieces []piece, options ere.Options, meter ere.Meter) (*script, error) {
	p := parser{options: options, meter: meter}
	texts := make([]string, len(pieces))
	for i, piece := range pieces {
		texts[i] = piece.text
	}
	p.text = strings.Join(texts, "\n")
	p.quiet = p.text == "#n" || strings.HasPrefix(p.text, "#n\n")
	var err error
	for p.skipAny(" \t\r\n\v\f;"); p.at < len(p.text) && err == nil; {
		if err = p.command(); err == nil {
			p.skipAny(" \t\r\n\v\f;")
		}
	}
	if err == nil && len(p.blocks) > 0 {
		p.at, err = 0, errors.New("unmatched `{'")
	}
	if err == nil {
		return &p.script, p.resolveLabels()
	}
	for len(pieces) > 1 && p.at > len(pieces[0].text)+1 {
		p.at, pieces = p.at-len(pieces[0].text)-1, pieces[1:]
	}
	return nil, fmt.Errorf("%s: %w", pieces[0].where(min(p.at, len(pieces[0].text))), err)
}

func (p *parser) resolveLabels() error {
	labels := map[string]int{}
	for i, c := range p.commands {
		if c.name == ':' {
			labels[c.text] = i
		}
	}
	labels[""] = len(p.commands)
	for i, c := range p.commands {
		if strings.IndexByte("btT", c.name) >= 0 {
			target, ok := labels[c.text]
			if !ok {
				return failure{fmt.Errorf("can't find label for jump to `%s'", c.text)}
			}
			p.commands[i].number = target
		}
	}
	return nil
}

func (p *parser) peek() byte {
	if p.at == len(p.text) {
		return end
	}
	return p.text[p.at]
}

func (p *parser) take() byte {
	b := p.peek()
	p.at = min(p.at+1, len(p.text))
	return b
}

func (p *parser) skip(b byte) bool {
	found := p.peek() == b
	if found {
		p.at++
	}
	return found
}

func (p *parser) skipAny(set string) string {
	start := p.at
	p.at = len(p.text) - len(strings.TrimLeft(p.text[start:], set))
	return p.text[start:p.at]
}

func (p *parser) skipBlanks() { p.skipAny(" \t") }

// until takes the text before any of some bytes, less the blanks at its start.
func (p *parser) until(set string) string {
	p.skipBlanks()
	rest := p.text[p.at:]
	if i := strings.IndexAny(rest, set); i >= 0 {
		rest = rest[:i]
	}
	p.at += len(rest)
	return rest
}

// number gives -1 if there is none.
func (p *parser) number() int {
	p.skipBlanks()
	n, _ := strconv.ParseInt(cmp.Or(p.skipAny("0123456789"), "-1"), 10, 48) // too many digits give the greatest
	return int(n)
}

func (p *parser) address() (a *address, err error) {
	switch b := p.peek(); {
	case b == '$':
		a = &address{kind: p.take()}
	case b == '+' || b == '~':
		p.at++
		if a = (&address{kind: '+', step: max(p.number(), 0)}); b == '~' {
			a.kind = '%'
		}
	case '0' <= b && b <= '9':
		a = &address{number: p.number()}
		if p.skipBlanks(); p.skip('~') {
			if a.step = p.number(); a.step > 0 {
				a.kind = '~'
			}
		}
	case b == '/' || b == '\\':
		p.skip('\\')
		pattern, ok := p.delimited(p.take(), true)
		if !ok {
			return nil, errors.New("unterminated address regex")
		}
		a = &address{kind: '/'}
		p.skipBlanks()
		flags := p.skipAny("IM")
		a.matcher, err = p.compile(pattern, strings.Contains(flags, "I"), strings.Contains(flags, "M"))
	}
	p.skipBlanks()
	return a, err
}

func (p *parser) addresses(c *command) (err error) {
	if c.from, err = p.address(); err != nil || c.from == nil {
		return err
	} else if c.from.kind == '+' || c.from.kind == '%' {
		return errors.New("invalid usage of +N or ~N as first address")
	}
	if p.skip(',') {
		p.skipBlanks()
		if c.to, err = p.address(); err == nil && c.to == nil {
			p.take()
			return errors.New("unexpected `,'")
		}
	}
	if err == nil && c.from.isZero() && (c.to == nil || c.to.kind != '/') {
		p.take()
		return errors.New("invalid usage of line address 0")
	}
	return err
}

func (a *address) isZero() bool { return a != nil && a.kind == 0 && a.number == 0 }

func (p *parser) command() (err error) {
	c := command{number: -1}
	if err := p.addresses(&c); err != nil {
		return err
	}
	c.negated = p.skip('!')
	p.skipBlanks()
	switch c.name = p.take(); c.name {
	case end:
		return errors.New("missing command")
	case '!':
		return errors.New("multiple `!'s")
	case '#':
		if p.until("\n"); c.from != nil {
			return errors.New("comments don't accept any addresses")
		}
		return nil
	case '{':
		p.blocks = append(p.blocks, len(p.commands))
	case '}':
		if len(p.blocks) == 0 {
			return errors.New("unexpected `}'")
		} else if c.from != nil {
			return errors.New("`}' doesn't want any addresses")
		}
		last := len(p.blocks) - 1
		p.commands[p.blocks[last]].number, p.blocks = len(p.commands), p.blocks[:last]
		return p.endOfCommand()
	default:
		err = p.arguments(&c)
	}
	p.commands = append(p.commands, c)
	return err
}

func (p *parser) arguments(c *command) (err error) {
	switch c.name {
	case '=', 'd', 'D', 'F', 'g', 'G', 'h', 'H', 'n', 'N', 'p', 'P', 'x', 'z':
		return p.endOfCommand()
	case 'q', 'Q', 'l':
		if c.to != nil && c.name != 'l' {
			return errors.New("command only uses one address")
		}
		c.number = p.number()
		return p.endOfCommand()
	case ':':
		if c.from != nil {
			return errors.New(": doesn't want any addresses")
		} else if c.text = p.until(" \t\r\n;"); c.text == "" {
			return errors.New(`":" lacks a label`)
		}
	case 'b', 't', 'T':
		c.text = p.until(" \t\r\n;}")
	case 'a', 'i', 'c':
		c.text, err = p.addedText()
	case 'r', 'R', 'w', 'W':
		c.text, err = p.fileName()
	case 's':
		c.swap, err = p.substitution()
	case 'y':
		if c.letters, err = p.transliteration(); err == nil {
			err = p.endOfCommand()
		}
	case 'e':
		return errRuns
	default:
		return fmt.Errorf("unknown command: `%s'", []byte{c.name})
	}
	return err
}

var errRuns = errors.New("ish's sed does not run commands: pipe its output to sh")

func (p *parser) endOfCommand() error {
	if p.skipBlanks(); p.peek() == '}' || p.peek() == '#' {
		return nil
	} else if b := p.take(); b != end && b != '\n' && b != ';' {
		return errors.New("extra characters after command")
	}
	return nil
}

func (p *parser) fileName() (string, error) {
	name := p.until("\n")
	if name == "" {
		return "", errors.New("missing filename in r/R/w/W commands")
	}
	return name, nil
}
