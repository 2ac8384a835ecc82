package builtins

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// moduleBuiltins are those of Zsh's modules, and the functions that come with it.
// All but zsh/zutil's are out of sight until they are loaded; see [shell.Proc.Builtin].
func moduleBuiltins() map[string]shell.Builtin {
	table := map[string]shell.Builtin{
		"zmodload": zmodload, "zparseopts": zparseopts, "zformat": zformat, "zstyle": zstyle,
		"stat": zstat, "zstat": zstat, "strftime": zshStrftime, "zselect": zselect, "sysread": sysread, "syswrite": syswrite,
		"pcre_compile": pcreCompile, "pcre_match": pcreMatch, "pcre_study": succeed,
		"zmv": zmv, "zargs": zargs, "is-at-least": isAtLeast, "colors": colors, "regexp-replace": regexpReplace,
		"add-zsh-hook": addZshHook, "zmathfunc": zmathfunc, "throw": throw, "catch": catch,
	}
	files, _ := moduleCommands("zsh/files")
	for _, name := range files {
		table[name] = fileProgram
	}
	return table
}

// moduleCommands gives the builtins that loading a module brings in, and whether ish has the module.
func moduleCommands(module string) ([]string, bool) {
	name, ok := strings.CutPrefix(module, "zsh/")
	commands, known := map[string]string{
		"datetime": "strftime", "stat": "stat zstat", "zselect": "zselect", "pcre": "pcre_compile pcre_match pcre_study", "system": "sysread syswrite",
		"files":   "zf_chgrp zf_chmod zf_chown zf_ln zf_mkdir zf_mv zf_rm zf_rmdir zf_sync",
		"mapfile": "", "mathfunc": "", "main": "", "parameter": "", "param/private": "", "regex": "", "rlimits": "", "zutil": "",
		// These matter only at a prompt.
		"complete": "", "complist": "", "computil": "", "compctl": "", "zle": "", "zleparameter": "", "deltochar": "", "terminfo": "", "termcap": "", "zprof": "",
	}[name]
	return strings.Fields(commands), ok && known
}

func zmodload(c *shell.Invocation) error {
	given, err := takeOptionsInZsh(c, "FLabeipsu")
	switch {
	case err != nil:
		return err
	case len(c.Args) == 0:
		return listModules(c, given.has('L'))
	case given.has('e') && !given.has('F'):
		return statusOf(!slices.ContainsFunc(c.Args, func(module string) bool { loaded, _ := c.Modules.Get(module); return !loaded }))
	}
	var features []string
	if given.has('F') || given.has('a') {
		c.Args, features = c.Args[:1], c.Args[1:]
	}
	return eachArgument(c, func(module string) error {
		commands, known := moduleCommands(module)
		switch loaded, _ := c.Modules.Get(module); {
		case given.has('e'):
			return statusOf(loaded)
		case given.has('u') && !loaded:
			return shell.Faultf("no such module %s", module)
		case !known && given.has('s'):
			return shell.Status(1)
		case !known:
			return shell.Faultf("failed to load module `%s': ish does not have it", module)
		case given.has('u'):
			c.Modules.Delete(module)
		default:
			c.LoadModule(module)
		}
		if features == nil && !given.has('F') {
			for _, name := range commands {
				c.Autoloaded.Set(name, !given.has('u'))
			}
		}
		for _, feature := range features {
			if name := strings.TrimPrefix(strings.TrimLeft(feature, "+-"), "b:"); slices.Contains(commands, name) {
				c.Autoloaded.Set(name, feature[0] != '-')
			}
		}
		return nil
	})
}

func statusOf(succeeded bool) error {
	if succeeded {
		return nil
	}
	return shell.Status(1)
}

func listModules(c *shell.Invocation, asCommands bool) error {
	var out strings.Builder
	for _, module := range shell.Distinct(slices.Sorted(slices.Values(append(c.Modules.Names(), "zsh/main")))) {
		if asCommands {
			out.WriteString("zmodload ")
		}
		out.WriteString(module + "\n")
	}
	return c.Print(out.String())
}

// fileProgram leaves a command of zsh/files to the program that it imitates.
func fileProgram(c *shell.Invocation) error {
	return c.Result(c.Dispatch(append([]string{strings.TrimPrefix(c.Command, "zf_")}, c.Args...), shell.NoFunctionOrPath))
}

// countArguments is the error, if any, for having too few or too many.
func countArguments(c *shell.Invocation, least, most int) error {
	switch {
	case len(c.Args) < least:
		return tooFew()
	case len(c.Args) > most:
		return tooMany()
	}
	return nil
}
