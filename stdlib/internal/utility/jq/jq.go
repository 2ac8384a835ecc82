// Package jq is the JSON processor, as jq 1.6 behaves, with the builtins that later versions added.
//
// gojq parses the program. Its evaluator cannot serve, since it forgets the order of keys and allocates
// where no budget can see, so the tree is compiled here into closures.
package jq

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const (
	statusFalse      = 1
	statusUsage      = 2
	statusBadProgram = 3
	statusNoResult   = 4
	statusBadInput   = 4
	statusError      = 5
)

// maxProgram bounds the time and memory of parsing, which no budget sees.
const maxProgram = 1 << 20

// All gives the family.
func All() []*utility.Utility {
	return []*utility.Utility{{
		Name: "jq", Effects: effect.ReadLocal, Trouble: statusUsage,
		Flags: "n|null-input R|raw-input s|slurp stream c|compact-output r|raw-output j|join-output raw-output0 a|ascii-output " +
			"S|sort-keys C|color-output M|monochrome-output tab indent= unbuffered e|exit-status f|from-file " +
			"arg= argjson= slurpfile= rawfile= args jsonargs V|version",
		Rewrite: rewrite, Run: run, Touches: touches,
	}}
}

// rewrite joins the name and the value that follow a flag with a NUL, which no argument holds,
// makes each operand after --args a nameless --arg, and moves a program such as -1 to where it is no flag.
func rewrite(args []string) []string {
	var flags, operands []string
	addOperand := func(arg string) {
		if len(operands) > 0 && (slices.Contains(flags, "--args") || slices.Contains(flags, "--jsonargs")) {
			flags = append(flags, "--arg=\x00\x00"+arg)
		} else {
			operands = append(operands, arg)
		}
	}
	for len(args) > 0 {
		arg, n := args[0], 1
		switch {
		case arg == "--":
			for _, arg := range args[1:] {
				addOperand(arg)
			}
			n = len(args)
		case slices.Contains([]string{"--arg", "--argjson", "--slurpfile", "--rawfile"}, arg):
			n = min(3, len(args))
			flags = append(flags, arg+"="+strings.Join(args[1:n], "\x00"))
		case arg == "--indent" && len(args) > 1:
			flags, n = append(flags, args[:2]...), 2
		case len(arg) > 1 && arg[0] == '-' && (arg[1] == '-' || 'a' <= arg[1]|' ' && arg[1]|' ' <= 'z'):
			flags = append(flags, arg)
		default:
			addOperand(arg)
		}
		args = args[n:]
	}
	return slices.Concat(flags, []string{"--"}, operands)
}

func touches(c *utility.Call) []utility.Target {
	names := c.Operands
	if !c.Has("f") && len(names) > 0 {
		names = names[1:]
	}
	for _, f := range c.Flags {
		if _, name, _ := strings.Cut(f.Value, "\x00"); f.Is("slurpfile", "rawfile") {
			names = append(slices.Clip(names), name)
		}
	}
	return utility.Targets(effect.ReadLocal, names...)
}

func run(c *utility.Call) error {
	if c.Has("V") {
		c.Printf("jq-1.6\n")
		return nil
	}
	m := &machine{Call: c, prelude: map[signature]*function{}, matchers: map[*ere.Regexp]*ere.Matcher{}}
	source, names := ".", []string{"-"}
	if len(c.Operands) > 0 {
		source = c.Operands[0]
	}
	if len(c.Operands) > 1 {
		names = c.Operands[1:]
	}
	if c.Has("f") {
		text, err := c.ReadFile(source)
		if err != nil {
			return fmt.Errorf("Could not open %s: %w", source, err) //nolint:staticcheck // jq's words
		}
		source = strings.TrimPrefix(string(text), "\uFEFF")
	}
	m.inputs = m.newInputs(names, c.Has("R"), c.Has("s"))
	defer m.inputs.close()
	p, err := m.newPrinter()
	if err = cmp.Or(err, m.bindArguments()); err != nil {
		return err
	}
	program, err := m.compile(source)
	if err != nil && m.err == nil {
		m.complain("jq: error: %v at <top-level>, line 1:\n%s\njq: 1 compile error\n", err, source)
		c.Status = statusBadProgram
		return nil
	}
	if c.Has("stream") {
		m.inputs.events, _ = m.compile("tostream")
	}
	return cmp.Or(m.err, m.process(program, p))
}

func (m *machine) newInputs(names []string, raw, slurp bool) *inputs {
	in := &inputs{machine: m, names: names, raw: raw, slurp: slurp}
	in.decoder.machine, in.decoder.more = m, in.line
	return in
}

func (m *machine) compile(source string) (filter, error) {
	if len(source) > maxProgram {
		return empty, errors.New("the program is larger than 1 MiB")
	}
	q, err := gojq.Parse(source)
	if err != nil {
		return empty, fmt.Errorf("syntax error, %w", err)
	}
	c := compiler{machine: m}
	return c.query(q, &scope{}), c.problem
}

func (m *machine) bindArguments() (err error) {
	named, positional, asJSON := newObject(0), array{}, false
	for _, f := range m.Flags {
		if f.Is("args", "jsonargs") {
			asJSON = f.Is("jsonargs")
		}
		if !f.Is("arg", "argjson", "slurpfile", "rawfile") {
			continue
		}
		name, text, ok := strings.Cut(f.Value, "\x00")
		text, isPositional := strings.CutPrefix(text, "\x00")
		v := value(validText([]byte(text)))
		switch {
		case !ok:
			return utility.Usage("--%s takes two parameters (e.g. --%[1]s varname value)", f.Name)
		case f.Is("argjson") || isPositional && asJSON:
			if v, err = m.fromJSON(text); err != nil {
				return cmp.Or(m.err, utility.Usage("invalid JSON text passed to --argjson"))
			}
		case !f.Is("arg"):
			file := m.newInputs([]string{text}, f.Is("rawfile"), true)
			v, err = file.next()
			if file.close(); err != nil || file.failed {
				return cmp.Or(m.err, fmt.Errorf("Bad JSON in --%s %s %s: %w", f.Name, name, text, cmp.Or(err, errUnreadable))) //nolint:staticcheck // jq's words
			}
		}
		if isPositional {
			positional = append(positional, v)
		} else {
			named.put(name, v)
		}
	}
	m.globals = m.with(named, "ARGS", objectOf("positional", positional, "named", named))
	return nil
}

var errUnreadable = errors.New("the file cannot be read")

// process runs the program on each input. As in jq 1.6, the last decides the status.
func (m *machine) process(program filter, p *printer) error {
	for once, checks := m.Has("n"), m.Has("e"); ; {
		var v value
		var err error
		if !once {
			v, err = m.inputs.next()
		}
		if err == nil {
			if m.Status = 0; checks {
				m.Status = statusNoResult
			}
			err = program.each(nil, v, func(result value) error {
				if m.Status = 0; checks && !isTrue(result) {
					m.Status = statusFalse
				}
				return p.print(result)
			})
		}
		switch problem := err.(type) { //nolint:errorlint // none is wrapped
		case nil:
		case *thrown:
			m.reportThrown(problem.value)
		case halted:
			m.Status = int(problem)
			return nil
		case syntaxError:
			m.complain("parse error: %s\n", problem)
			m.Status = statusBadInput
			return nil
		default:
			if once = true; !errors.Is(err, io.EOF) {
				return err
			}
		}
		if m.inputs.failed {
			m.Status = statusUsage
		}
		if once || m.err != nil {
			return m.err
		}
	}
}

func (m *machine) reportThrown(v value) {
	if text, ok := v.(string); ok {
		m.complain("jq: error (at %s): %s\n", m.inputs.place(), text)
	} else if m.err == nil {
		m.complain("jq: error (at %s) (not a string): %s\n", m.inputs.place(), m.toJSON(v))
	}
	m.Status = statusError
}
