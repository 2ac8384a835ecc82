package bash

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// A literal is one run of a command literal.
type literal struct {
	*bytecode.Command
	input  string
	values []value.Value
}

// RunCommand runs a command literal by the rules of Bash.
func RunCommand(c *builtin.Context, command *bytecode.Command, input value.Value, values []value.Value) (value.Value, error) {
	l := literal{Command: command, values: values}
	return inShell(func(p *shell.Proc, _ []value.Value) (result value.Value, err error) {
		if command.Piped {
			if l.input, err = inputText(input, c.Budget); err != nil {
				return value.Null(), err
			}
		}
		switch command.Use {
		case bytecode.AsText:
			output, err := p.Capture(shell.Body{Run: l.run})
			return value.String(output), err
		case bytecode.AsCondition:
			succeeded, err := p.Test(func() error { return l.run(p) })
			return value.Bool(succeeded), err
		default:
			return value.Null(), l.run(p)
		}
	})(c, nil)
}

// inputText gives a String as it is, and an Array as a line for each item.
func inputText(input value.Value, meter value.Meter) (string, error) {
	text := value.Buffer{Meter: meter}
	switch {
	case input.IsString():
		return input.Str(), nil
	case input.HasText():
		err := input.WriteText(&text)
		return text.String(), err
	case !input.HasItems():
		return shell.Text(input)
	}
	err := input.Each(func(item value.Value) error {
		line, err := shell.Text(item)
		if err == nil {
			_, err = text.WriteString(line + "\n")
		}
		return err
	})
	return text.String(), err
}

func (l literal) run(p *shell.Proc) error {
	if len(l.Programs) == 1 {
		if err := l.stage(p, 0); err != nil {
			return err
		}
		return p.Conclude()
	}
	stages := make([]shell.Body, len(l.Programs))
	for i := range stages {
		stages[i].Run = func(p *shell.Proc) error { return l.stage(p, i) }
	}
	if size, ok := l.echoSize(); ok {
		stages[0].Brief = p.EchoIsBrief(size)
	}
	return p.Pipeline(stages)
}

// echoSize gives the most that the first stage writes, if it is a plain echo.
func (l literal) echoSize() (size int, ok bool) {
	first := &l.Programs[0]
	if l.Piped || len(first.Redirects)+len(first.Env) > 0 || len(first.Words) == 0 || len(first.Words[0]) != 1 || first.Words[0][0].Text != "echo" {
		return 0, false
	}
	for _, word := range first.Words {
		for _, part := range word {
			text := part.Text
			if part.Hole && l.values[part.Value].IsString() {
				text = l.values[part.Value].Str()
			} else if part.Hole || !part.Quoted && strings.ContainsAny(text, "*?[~") {
				return 0, false
			}
			size += len(text) + 1
		}
	}
	return size, true
}

func (l literal) stage(p *shell.Proc, i int) error {
	command := shell.Command{Argv: make([]string, 0, len(l.Programs[i].Words))}
	if err := l.prepare(p, i, &command); err != nil {
		if len(command.Argv) > 0 && p.SparesProgram(command.Argv[0], err) {
			return nil
		}
		return err
	}
	return p.Run(&command)
}

// prepare expands a stage. After an error, the command has the words before it.
func (l literal) prepare(p *shell.Proc, i int, command *shell.Command) error {
	program := &l.Programs[i]
	for _, word := range program.Words {
		argv, err := l.expand(p, command.Argv, word)
		if err != nil {
			return err
		}
		command.Argv = argv
	}
	if i == 0 && l.Piped {
		command.Redirects = []shell.Redirect{{Op: "<<<", Target: l.input}}
	}
	for _, r := range program.Redirects {
		redirect := shell.Redirect{FD: r.FD, Op: ">&", Target: strconv.Itoa(r.ToFD)}
		if r.Op != bytecode.Duplicate {
			targets, err := l.expand(p, nil, r.Target)
			if err != nil {
				return err
			}
			redirect.Op = [...]string{bytecode.ReadFile: "<", bytecode.WriteFile: ">", bytecode.AppendFile: ">>"}[r.Op]
			redirect.Target, redirect.Unclear, redirect.Fields = strings.Join(targets, " "), len(targets) != 1, targets
		}
		command.Redirects = append(command.Redirects, redirect)
	}
	if len(program.Env) > 0 {
		command.Assign = func() error { return l.assign(p, program.Env) }
	}
	return nil
}

func (l literal) assign(p *shell.Proc, variables []bytecode.EnvVar) error {
	for _, variable := range variables {
		var text string
		err := l.eachPart(p, variable.Value, func(part string, _ bool) { text += part })
		if err != nil {
			return err
		}
		ref, err := p.Whole(variable.Name)
		if err == nil {
			err = p.Assign(ref, text, false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// expand appends the arguments that a word gives.
func (l literal) expand(p *shell.Proc, argv []string, word bytecode.Word) ([]string, error) {
	if len(word) == 1 && word[0].Hole && !word[0].Quoted {
		return appendTexts(argv, l.values[word[0].Value])
	}
	var text string
	wild := false
	err := l.eachPart(p, word, func(part string, bare bool) {
		text += part
		wild = wild || bare && strings.ContainsAny(part, "*?[")
	})
	if err != nil || !wild || text == "[" {
		return append(argv, text), err
	}
	fields := p.Fields()
	err = l.eachPart(p, word, func(part string, bare bool) {
		if bare {
			fields.Bare(part)
		} else {
			fields.Quoted(part)
		}
	})
	if err != nil {
		return nil, err
	}
	paths, err := fields.Done()
	return append(argv, paths...), err
}

func (l literal) eachPart(p *shell.Proc, word bytecode.Word, visit func(text string, bare bool)) error {
	for i, part := range word {
		switch {
		case part.Hole:
			text, err := shell.Text(l.values[part.Value])
			if err != nil {
				return err
			}
			visit(text, false)
		case i == 0 && !part.Quoted && (strings.HasPrefix(part.Text, "~/") || part.Text == "~" && len(word) == 1):
			visit(p.Tilde("~"), false)
			visit(part.Text[1:], true)
		default:
			visit(part.Text, !part.Quoted)
		}
	}
	return nil
}

// appendTexts appends a String or a number, or each item of an Array.
func appendTexts(to []string, v value.Value) ([]string, error) {
	if !v.IsArray() {
		text, err := shell.Text(v)
		return append(to, text), err
	}
	for _, item := range v.Items() {
		text, err := shell.Text(item)
		if err != nil {
			return nil, err
		}
		to = append(to, text)
	}
	return to, nil
}

// End follows a run that has a shell, which is suspended if a later run will go on in it.
// The script's own dialect decides whether the shell's status is the run's.
func End(c *builtin.Context, isScript bool, reason error) error {
	if !isScript && c.Script.Continues && diag.Is(reason, diag.Exited) { // ish code does not end the shell that it shares with Bash
		return cmp.Or(End(c, isScript, nil), reason)
	}
	state := c.Thread.Shell()
	if _, unused := (*state).(*shell.Suspended); unused && c.Script.Continues {
		return reason
	}
	p, err := procOf(c)
	if err != nil {
		return err
	}
	if p.Host = c.Host; !isScript {
		p.Status = 0
	}
	if reason = p.Recover(reason); !c.Script.Continues || !p.Survives(reason) {
		defer func() { *state = nil }()
		if err = p.Finish(reason); err == nil && c.Script.Continues {
			return diag.Exit(0) // whoever meant to go on must learn that the shell has ended
		}
		return err
	}
	if reason != nil {
		p.Status = diag.From(reason).Status
	} else if p.Status != 0 {
		failure := diag.New(diag.ToolFailed, "the command ended with status %d", p.Status).With("exit_code", p.Status)
		failure.Status, reason = p.Status, failure
	}
	*state, err = p.Suspend()
	return cmp.Or(err, reason)
}
