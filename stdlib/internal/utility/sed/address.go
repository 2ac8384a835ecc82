package sed

import (
	"errors"

	"github.com/ish-lang/ish/internal/shell/ere"
)

// use gives the matcher to search with, which for an empty pattern is the last that was used.
func (e *editor) use(m *ere.Matcher) (*ere.Matcher, error) {
	if m != nil {
		e.recent = m
	} else if e.recent == nil {
		return nil, errors.New("-e expression #1, char 0: no previous regular expression")
	}
	return e.recent, nil
}

func (e *editor) matches(a *address) (bool, error) {
	switch a.kind {
	case '$':
		return !e.in.more(), e.in.err
	case '~':
		return e.line >= a.number && (e.line-a.number)%a.step == 0, nil
	case '/':
		m, err := e.use(a.matcher)
		if err != nil {
			return false, err
		}
		return m.Match(ere.View(e.space.text)), m.Err()
	}
	return e.line == a.number, nil
}

// selects reports whether the addresses of a command take in the current line.
func (e *editor) selects(c *command) (bool, error) {
	switch {
	case c.from == nil:
		return true, nil
	case c.to == nil:
		return e.matches(c.from)
	case c.active:
		return e.goesOn(c)
	case c.from.kind == 0: // the line itself may have been passed over by n or d
		if c.spent || e.line < c.from.number || c.to.kind == 0 && e.line > max(c.from.number, c.to.number) {
			return false, nil
		}
	default:
		if begins, err := e.matches(c.from); !begins {
			return false, err
		}
	}
	c.active, c.spent = true, true
	switch step := c.to.step; c.to.kind {
	case '/':
		return true, nil
	case '+':
		c.last = e.line + step
	case '%':
		c.last = e.line + (step-e.line%max(step, 1))%max(step, 1)
	case 0:
		c.last = max(c.to.number, e.line)
	}
	return e.goesOn(c)
}

func (e *editor) goesOn(c *command) (bool, error) {
	c.spent = true
	switch c.to.kind {
	case 0, '+', '%':
		c.active = e.line < c.last
		return e.line <= c.last || c.to.kind != 0, nil
	}
	ends, err := e.matches(c.to)
	c.active = !ends
	return true, err
}
