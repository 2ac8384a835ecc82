package awk

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// A process is the state of one running program.
type process struct {
	*builtin.Context       // of the member in progress
	err              error // the first failure of that member

	specials
	record record
	input  mainInput
	rules  rules
	jump   jump // what the error that is unwinding stands for
	status int
	isUTF8 bool

	stdout  output
	stdin   *reader
	streams []*stream // in the order that they were opened
	named   map[streamName]*stream
	editor  *host.Handle // nil unless files are edited in place
	edit    *edit

	regexes map[string]*regex
	latest  *regex
	scratch []byte // for building one string or one line
	random  *rand.Rand
	seed    float64
}

func processOf(c *builtin.Context) *process {
	p, started := (*c.Thread.Shell()).(*process)
	if !started {
		p = newProcess(c)
		*c.Thread.Shell() = p
	}
	p.Context = c
	return p
}

func newProcess(c *builtin.Context) *process {
	p := &process{Context: c, seed: 1, named: map[streamName]*stream{}, regexes: map[string]*regex{}}
	h, locale := c.Thread.Access(effect.ReadLocal), ""
	for _, name := range []string{"LC_ALL", "LC_CTYPE", "LANG"} {
		setting, _, err := h.Getenv(name)
		locale = cmp.Or(locale, setting)
		p.fail(err)
	}
	locale = strings.ToUpper(locale)
	p.isUTF8 = strings.HasSuffix(locale, ".UTF-8") || strings.HasSuffix(locale, ".UTF8")
	p.stdout = output{w: h.Stdout(), byLine: h.Terminal(host.Stdout).IsTerminal}
	p.initSpecials()
	return p
}

// End follows a run that has used the module. It closes what is still open, and gives the outcome in place of err.
func End(c *builtin.Context, err error) error {
	p := processOf(c)
	*c.Thread.Shell() = nil
	p.closeAll()
	if diag.Is(err, diag.Exited) {
		return cmp.Or(p.err, err)
	}
	return cmp.Or(err, p.err)
}

// fail keeps the first failure of the member in progress, which then only has to come to an end.
func (p *process) fail(err error) (failed bool) {
	if p.err == nil {
		p.err = err
	}
	return err != nil
}

func (p *process) failf(code diag.Code, format string, args ...any) {
	p.fail(diag.New(code, format, args...))
}

// reserve reports whether the member may go on to allocate.
func (p *process) reserve(bytes int) bool { return p.err == nil && !p.fail(p.Budget.Reserve(bytes)) }

// smallText is the size up to which a string is covered by the charge for a step.
const smallText = 1 << 10

// appendText is append within the budget.
func (p *process) appendText(dst []byte, text string) []byte {
	if size := len(dst) + len(text); size > cap(dst) && size > smallText && !p.reserve(2*size) {
		return dst
	}
	return append(dst, text...)
}

// finish gives the text that was built in the scratch buffer.
func (p *process) finish(text []byte) string {
	if p.scratch = text[:0]; len(text) > smallText && !p.reserve(len(text)) {
		return ""
	}
	return string(text)
}

// call calls a function of the program, if there is one.
func (p *process) call(fn value.Value, args ...value.Value) value.Value {
	if fn.IsNull() || p.err != nil {
		return value.Null()
	}
	c := p.Context
	result, err := c.Call(fn, args...)
	p.Context, p.err = c, err
	return result
}

// canGoOn reports whether a failure is one of the system's, which awk turns into a result and ERRNO. Any other ends the member.
func (p *process) canGoOn(err error) bool {
	if diag.From(err).Code.Unwinding() != diag.Catchable {
		return !p.fail(err)
	}
	p.errno = value.String(host.Reason(err))
	return true
}

// Place spells where in a program something happened, as gawk does.
func Place(at diag.Location) string {
	if at.Source == nil {
		return ""
	}
	line, _ := at.Source.Position(at.Range.Start)
	return fmt.Sprintf("%s:%d: ", at.Source.Name, line)
}

// InputDetail names the detail of an error that says which record was being read.
const InputDetail = "input"

func (p *process) inputPlace() string {
	if p.fnr == 0 {
		return ""
	}
	return fmt.Sprintf("(FILENAME=%s FNR=%.0f) ", p.text(p.filename), p.fnr)
}

func (p *process) warn(format string, args ...any) {
	p.complain(Place(p.Thread.Location()) + p.inputPlace() + "warning: " + fmt.Sprintf(format, args...))
}

func (p *process) complain(message string) {
	p.flush(&p.stdout)
	_, err := fmt.Fprintf(p.Host.Stderr(), "%s: %s\n", p.Script.Name, message)
	p.fail(err)
}
