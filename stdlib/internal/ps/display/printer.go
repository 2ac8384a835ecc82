// Package display shows values as PowerShell does: as lines, tables and lists.
//
// It works in two steps, as PowerShell does, since a script may keep what lies between them. A [Formatter] turns
// values into packets that hold the text of each cell, and a [Printer] lays packets out in lines of a width.
package display

import (
	"cmp"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// The widths that PowerShell assumes where there is no terminal, and how long it waits for more rows.
const (
	textWidth    = 120
	consoleWidth = 80
	patience     = 300 * time.Millisecond
)

// A Printer turns values into lines of text. It holds back the rows of a table until it knows their widths.
type Printer struct {
	Width int

	c        *ps.Context
	write    func(line string) error
	implicit *Formatter // of the values that no Format cmdlet has seen
	isLive   bool

	view   *View
	widths []int
	// measures is set by the first table that has no widths of its own. As in PowerShell,
	// every later view is then held back and measured too.
	measures bool
	held     []*packet // a group so far
	deadline time.Time
}

// NewPrinter makes a printer that gives each line, without its end, to write.
func NewPrinter(c *ps.Context, write func(line string) error) *Printer {
	p := &Printer{Width: textWidth, c: c, write: write}
	p.implicit = NewFormatter(c, View{}, func(v ps.Value) error { return p.take(v.(*packet)) })
	return p
}

// NewConsole makes a printer for standard output. It waits only briefly for more rows, so c must be able to read the clock.
// Colours are dropped unless they go to a terminal.
func NewConsole(c *ps.Context, write func(text string) error) *Printer {
	screen := c.Host.Terminal(host.Stdout)
	p := NewPrinter(c, func(line string) error {
		if !screen.IsTerminal {
			line = WithoutColors(line)
		}
		return write(line + "\n")
	})
	p.Width, p.isLive = max(cmp.Or(screen.Width, consoleWidth)-1, 1), true
	return p
}

// Text gives the lines for some items, each with its end, as Out-String does.
func Text(c *ps.Context, items ...ps.Value) (string, error) {
	var text strings.Builder
	p := NewPrinter(c, func(line string) error {
		text.WriteString(line)
		text.WriteByte('\n')
		return c.Budget.Reserve(len(line) + 1)
	})
	for _, item := range items {
		if err := p.Print(item); err != nil {
			return "", err
		}
	}
	err := p.Flush()
	return text.String(), err
}

// Print shows one item of output.
func (p *Printer) Print(v ps.Value) error {
	if text, ok := v.(string); ok && p.held == nil {
		return p.write(text)
	}
	return eachShown(p.c, v, func(item ps.Value) error {
		k, isPacket := item.(*packet)
		if !isPacket {
			return p.implicit.add(item)
		}
		if k.kind == startPacket {
			if err := p.Flush(); err != nil {
				return err
			}
		}
		return p.take(k)
	})
}

// Flush ends the table or list in progress. The printer may be used again.
func (p *Printer) Flush() error { return cmp.Or(p.implicit.End(), p.Release()) }

func (p *Printer) take(k *packet) error {
	switch {
	case k.kind == startPacket:
		p.measures = p.measures || k.view.needsMeasuring()
		return p.write("")
	case k.kind == groupPacket && (p.measures || k.view.Shape == Wide):
		err := p.Release()
		p.held, p.deadline = []*packet{k}, time.Time{}
		return err
	case p.held == nil:
		return p.show(k)
	}
	if p.held = append(p.held, k); k.kind == groupEndPacket {
		return p.Release()
	}
	if view := p.held[0].view; !p.isLive || view.AutoSize || view.Shape == Wide {
		return nil
	}
	now, err := p.c.Host.Now()
	if p.deadline.IsZero() {
		p.deadline = now.Add(patience)
	}
	if err == nil && now.After(p.deadline) {
		return p.Release()
	}
	return err
}

// Release shows the rows that are held back, and so settles their widths.
func (p *Printer) Release() error {
	held := p.held
	if p.held = nil; held == nil {
		return nil
	}
	switch held[0].view.Shape {
	case Wide:
		held = p.gatherWide(held)
	case Table:
		p.widths = measure(held)
	default:
	}
	for _, k := range held {
		if err := p.show(k); err != nil {
			return err
		}
	}
	return nil
}

func (p *Printer) show(k *packet) error {
	switch {
	case k.kind == linePacket:
		return p.lines(k.cells...)
	case k.kind == groupPacket:
		return p.startGroup(k)
	case k.kind == groupEndPacket && k.view.Shape != List:
		return p.write("")
	case k.kind != entryPacket:
		return nil
	case k.view.Shape == List:
		return p.listEntry(k)
	case k.view.Shape == custom:
		return p.lines(k.cells...)
	case k.view != p.view:
		return ps.Fail("System.InvalidOperationException", "The object of type \"%s\" is not valid or not in the correct sequence. "+
			"This is likely caused by a user-specified \"format-*\" command which is conflicting with the default formatting.", k.Type().Name)
	}
	return p.row(k.cells, k.view.Wrap)
}

func (p *Printer) startGroup(k *packet) error {
	if p.view = k.view; k.view.Shape == List && !k.isFirst {
		if err := p.write(""); err != nil {
			return err
		}
	}
	if err := p.lines(k.cells...); err != nil || k.view.Shape == List || k.view.Shape == custom {
		return err
	}
	return p.startTable()
}

func (p *Printer) lines(lines ...string) error {
	for _, line := range lines {
		if err := p.write(line); err != nil {
			return err
		}
	}
	return nil
}

func (p *Printer) listEntry(k *packet) error {
	if k.view != p.view {
		if err := p.write(""); err != nil {
			return err
		}
	}
	room := 0
	for _, label := range k.labels {
		room = max(room, width(label))
	}
	room = min(room, max(p.Width-len(" : ")-1, 0))
	for i, label := range k.labels {
		lead := fit(head(label, room), room, Left, true) + " : "
		for _, line := range wrap(k.cells[i], p.Width-width(lead)) {
			if err := p.write(lead + line); err != nil {
				return err
			}
			lead = strings.Repeat(" ", room+len(" : "))
		}
	}
	return p.write("")
}
