package jq

import (
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// A printer writes results.
type printer struct {
	*machine
	encoder
	raw bool
	end string
}

func (m *machine) newPrinter() (*printer, error) {
	p := &printer{machine: m, raw: m.Has("r", "j", "raw-output0"), end: "\n"}
	p.sorted, p.ascii, p.indent = m.Has("S"), m.Has("a"), "  "
	p.colour = !m.Has("M") && (m.Has("C") || m.IsTerminal(host.Stdout) && m.Env("NO_COLOR") == "")
	p.most, p.more = 32<<10, func() bool { return p.flush() == nil }
	switch m.Last("c", "tab", "indent") {
	case "c":
		p.indent = ""
	case "tab":
		p.indent = "\t"
	case "indent":
		n, err := strconv.ParseUint(m.Value("indent"), 10, 3)
		if p.indent = strings.Repeat(" ", int(n)); err != nil {
			return nil, utility.Usage("--indent takes a number between 0 and 7")
		}
	}
	if m.Has("raw-output0") {
		p.end = "\x00"
	} else if m.Has("j") {
		p.end = ""
	}
	return p, nil
}

func (p *printer) flush() error {
	_, err := p.Stdout.Write(p.out)
	p.out = p.out[:0]
	return err
}

func (p *printer) print(v value) error {
	if text, ok := v.(string); ok && p.raw && !p.ascii {
		p.out = append(p.out, text...)
	} else {
		p.value(v, 0)
	}
	p.out = append(p.out, p.end...)
	return p.flush()
}
