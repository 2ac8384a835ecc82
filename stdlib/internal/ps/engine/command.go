package engine

import (
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A Command is what a name stands for, and a script's CommandInfo. It has one of the fields after Name.
type Command struct {
	ps.Extended
	Name     string
	Alias    *Alias
	Function *Block
	Cmdlet   *Cmdlet
	Path     string // of a script or a program
}

func (c *Command) String() string { return c.Name }

func isScript(path string) bool { return strings.HasSuffix(fold(path), ".ps1") }

// FindCommand gives the alias, function, cmdlet, script or program with a name, or nil.
func (r *Runspace) FindCommand(name string) *Command {
	if a := r.FindAlias(name); a != nil {
		return &Command{Name: a.Name, Alias: a}
	}
	if f, _ := r.FindFunction(name); f != nil {
		return &Command{Name: f.Name, Function: f.Body}
	}
	if modifier, rest, found := strings.Cut(name, ":"); found && isModifier(fold(modifier)) {
		if scope, _ := r.FindScope(modifier); scope.Function(rest) != nil {
			return &Command{Name: rest, Function: scope.Function(rest).Body}
		}
	}
	if cmdlet := installed.Named(name); cmdlet != nil {
		return &Command{Name: cmdlet.Name, Cmdlet: cmdlet}
	}
	return r.FindFile(name)
}

// FindFile gives the script or the program with a name or a path, or nil.
func (r *Runspace) FindFile(name string) *Command {
	found := func(path string) *Command { return &Command{Name: baseName(path), Path: path} }
	if strings.ContainsAny(name, `/\`) {
		name = r.absolute(name)
	} else if path, err := r.own.Host.LookPath(name); err == nil {
		return found(path)
	}
	for _, path := range r.candidates(name) {
		if info, err := r.own.Host.Stat(path); err == nil && !info.IsDir() {
			return found(path)
		}
	}
	return nil
}

// resolve follows aliases to what can run.
func (r *Runspace) resolve(target ps.Value) (*Command, error) {
	const maxAliases = 100
	command, name := (*Command)(nil), ""
	switch target := target.(type) {
	case *Block:
		return &Command{Function: target}, nil
	case *Command:
		command = target
	default:
		if name = r.text(target); name == "" {
			return nil, Failure(runtimeException, "BadExpression", "InvalidOperation", "The expression after '&' in a pipeline element "+
				"produced an object that was not valid. It must result in a command name, a script block, or a CommandInfo object.")
		}
		command = r.FindCommand(name)
	}
	for hops := 0; command != nil && command.Alias != nil && hops < maxAliases; hops++ {
		name = command.Alias.Target
		command = r.FindCommand(name)
	}
	if command == nil {
		if err := checkAbsent(name); err != nil {
			return nil, err
		}
		if !strings.ContainsAny(name, `-/\`) {
			command = r.FindCommand("Get-" + name)
		}
	}
	if command == nil || command.Alias != nil {
		return nil, NoCommand(name)
	}
	return command, nil
}

// NoCommand makes the error for a name that stands for nothing.
func NoCommand(name string) error {
	err := Failure(automation+"CommandNotFoundException", "CommandNotFoundException", "ObjectNotFound",
		"The term '%s' is not recognized as a name of a cmdlet, function, script file, or executable program.\n"+
			"Check the spelling of the name, or if a path was included, verify that the path is correct and try again.", name)
	record := ps.RecordOf(err)
	record.Target = name
	record.Exception.Put("CommandName", name)
	return err
}

// AnyCommand is the effects of code that is not known until it runs.
const AnyCommand = effect.All &^ effect.Privileged

// A starter begins a command whose arguments are bound.
type starter = func(*Call) (Stage, error)

// Command gives the Stream for pwsh.run. input is nil unless something is piped into it.
func (r *Runspace) Command(c *builtin.Context, input *value.Value, words []value.Value) value.Value {
	return r.stream(input, func(call *Call) (starter, error) {
		call.Context = r.Context(c)
		if word, _ := wordIn(words[0]); (word == "." || word == "&") && len(words) > 1 {
			call.dotted, call.calledAs, words = word == ".", word, words[1:]
		}
		target := r.valueArgument(words[0]).value
		if word, isWord := wordIn(words[0]); isWord {
			target = word
		}
		if m, ok := target.(*Module); ok && len(words) > 1 { // & $module { … }
			if b, ok := r.asBlock(r.valueArgument(words[1]).value); ok {
				target, words = m.bind(b), words[1:]
			}
		}
		command, err := r.resolve(target)
		if err != nil {
			return nil, err
		}
		if name, isName := target.(string); isName && call.calledAs == "" {
			call.calledAs = name
		}
		return call.prepare(command, r.readArguments(words[1:], command.Path != "" && !isScript(command.Path)))
	})
}

// Cmdlet gives the Stream for a cmdlet's own member.
func (r *Runspace) Cmdlet(c *builtin.Context, cmdlet *Cmdlet, input *value.Value, args []value.Value) value.Value {
	return r.stream(input, func(call *Call) (starter, error) {
		call.Context = r.Context(c)
		if f, _ := r.FindFunction(cmdlet.Name); f != nil { // another file has taken the name, as a mock does
			return call.prepare(&Command{Name: f.Name, Function: f.Body}, r.readArguments(args, false))
		}
		return call.prepareCmdlet(cmdlet, r.readArguments(args, false))
	})
}

func (c *Call) prepare(command *Command, args []argument) (starter, error) {
	c.Name = command.Name
	switch {
	case command.Cmdlet != nil:
		c.Context = narrowed(c.Context, "pwsh."+command.Cmdlet.Member(), command.Cmdlet.Effects)
		return c.prepareCmdlet(command.Cmdlet, args)
	case command.Function != nil:
		return c.prepareBlock(command.Function, args)
	case isScript(command.Path):
		script, err := c.Runspace.LoadFile(c.Context, command.Path)
		if err != nil {
			return nil, err
		}
		return c.prepareBlock(script, args)
	}
	c.signature, c.program, c.arguments = new(signature), command.Path, args
	return (*Call).startProgram, nil
}

func (c *Call) prepareCmdlet(cmdlet *Cmdlet, args []argument) (starter, error) {
	c.Name, c.cmdlet = cmdlet.Name, cmdlet
	return cmdlet.begin, c.bindTo(cmdlet.signature(), args)
}

func (c *Call) bindTo(s *signature, args []argument) error {
	c.binder = binder{signature: s, context: c.Runspace.own, command: c.Name, piped: c.Piped}
	if err := c.bindArguments(args, c.defaultArguments()); err != nil {
		return err
	}
	return c.applyCommon()
}

// isExit reports whether err is that of an exit statement.
func isExit(err error) bool { return diag.Is(err, diag.Exited) && jumpOf(err) == nil }
