package builtins

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// A zshMeaning is one thing that a command's name stands for, as each form of whence says it.
type zshMeaning struct {
	kind                    string // -w
	short, sentence, cShell string // with no option, -v and -c
	function                *shell.Function
}

// whence is also type, which and where.
func whence(c *shell.Invocation) error {
	given, err := takeOptions(c, "acfmpsSvwx:")
	if err != nil {
		return err
	}
	if given == nil {
		given = options{}
	}
	for _, letter := range []byte(map[string]string{"type": "v", "which": "c", "where": "ca"}[c.Command]) {
		given[letter] = ""
	}
	if given.has('m') {
		given['a'] = ""
		if err := expandPatterns(c, given, func() []string { return commandNames(c) }); err != nil {
			return err
		}
	}
	return describeCommands(c, given, shell.AnyCommand)
}

func commandNames(c *shell.Invocation) []string {
	names := slices.Concat(c.Aliases.Names(), shell.ZshReservedWords(), c.Functions.Names(), ZshNames(), c.ProgramNames())
	slices.Sort(names)
	return slices.Compact(names)
}

func describeCommands(c *shell.Invocation, given options, search shell.Search) error {
	if len(c.Args) == 0 {
		return shell.Status(1)
	}
	return eachArgument(c, func(name string) error {
		var found []zshMeaning
		if !given.has('p') {
			found = zshMeanings(c, name)
		}
		if given.has('a') || len(found) == 0 {
			found = append(found, zshPrograms(c, given, name, search)...)
		}
		if len(found) == 0 {
			return reportUnknown(c, given, name)
		}
		for _, m := range found {
			if err := m.print(c, given, name); err != nil || !given.has('a') {
				return err
			}
		}
		return nil
	})
}

func reportUnknown(c *shell.Invocation, given options, name string) (err error) {
	switch {
	case given.has('m'):
		return nil
	case given.has('w'):
		err = c.Print(name + ": none\n")
	case given.hasAny("cv"):
		err = c.Print(name + " not found\n")
	}
	if err != nil {
		return err
	}
	return shell.Status(1)
}

func (m zshMeaning) print(c *shell.Invocation, given options, name string) error {
	line := m.short
	switch {
	case given.has('w'):
		line = name + ": " + m.kind
	case m.function != nil && given.hasAny("cf"):
		return printZshFunction(c, m.function, given)
	case given.has('c'):
		line = m.cShell
	case given.has('v'):
		line = m.sentence
	case c.Command == "command" && m.kind == "alias":
		line = "alias " + name + "=" + quote.ZshListed(m.short)
	case c.Command == "command" && m.kind == "global alias":
		line = "alias -g " + name + "=" + quote.ZshListed(m.short)
	}
	return c.Print(line + "\n")
}

// zshMeanings gives all that a name stands for short of a program, in the order that the shell tries them.
func zshMeanings(c *shell.Invocation, name string) (found []zshMeaning) {
	add := func(kind, subject, short, sentence, cShell string) {
		found = append(found, zshMeaning{kind: kind, short: short, sentence: subject + " is " + sentence, cShell: subject + ": " + cShell})
	}
	text, isAlias := c.Aliases.Get(name)
	if isGlobal, _ := c.GlobalAliases.Get(name); isAlias && isGlobal {
		add("global alias", name, text, "a global alias for "+text, "globally aliased to "+text)
	} else if isAlias {
		add("alias", name, text, "an alias for "+text, "aliased to "+text)
	}
	dot := strings.LastIndexByte(name, '.')
	if text, ok := c.SuffixAliases.Get(name[dot+1:]); ok && dot > 0 {
		add("suffix alias", name[dot+1:], text, "a suffix alias for "+text, "suffix aliased to "+text)
	}
	if slices.Contains(shell.ZshReservedWords(), name) {
		add("reserved", name, name, "a reserved word", "shell reserved word")
	}
	if f, ok := c.Functions.Get(name); ok {
		m := zshMeaning{kind: "function", short: name, sentence: name + " is a shell function", function: f}
		if f.Undefined {
			m.sentence = name + " is an autoload shell function"
		}
		if f.File != "" {
			m.sentence += " from " + f.File
		}
		found = append(found, m)
	}
	if c.Builtin(name) != nil {
		add("builtin", name, name, "a shell builtin", "shell built-in command")
	}
	return found
}

func zshPrograms(c *shell.Invocation, given options, name string, search shell.Search) (found []zshMeaning) {
	for _, m := range programs(c, name, search, given.has('a') && !given.has('m')) {
		path := m.short
		if !isProgram(c, path) {
			continue
		}
		if given.hasAny("sS") {
			if target, err := c.Host.RealPath(c.Abs(path)); err == nil && target != path {
				path += " -> " + target
			}
		}
		found = append(found, zshMeaning{kind: "command", short: path, sentence: name + " is " + path, cShell: path})
	}
	return found
}

// zshCommand runs only a program, unless POSIX_BUILTINS is on.
func zshCommand(c *shell.Invocation) error {
	given, err := takeOptions(c, "?pvV")
	if err != nil || len(c.Args) == 0 && !given.hasAny("vV") {
		return err
	}
	search := shell.NoFunction
	if given.has('p') {
		search = shell.NoFunctionOrPath
	}
	switch {
	case given.has('V'):
		return describeCommands(c, options{'v': ""}, search)
	case given.has('v'):
		return describeCommands(c, nil, search)
	case c.Options.Has(shell.PosixBuiltins):
		return c.Result(c.Dispatch(c.Args, search))
	}
	return c.Result(c.RunProgram(c.Args, search))
}

func zshBuiltin(c *shell.Invocation) error {
	if len(c.Args) > 0 && c.Builtin(c.Args[0]) == nil {
		c.Warn("no such builtin: %s", c.Args[0])
		return shell.Status(1)
	}
	return runBuiltin(c)
}
