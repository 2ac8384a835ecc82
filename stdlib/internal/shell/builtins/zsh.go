package builtins

import (
	"maps"
	"slices"
	"sync"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

var (
	zshTable     map[string]shell.Builtin
	zshTableOnce sync.Once
)

// allZsh has Zsh's builtins. Those that behave as Bash's do are Bash's.
func allZsh() map[string]shell.Builtin {
	zshTableOnce.Do(func() {
		zshTable = map[string]shell.Builtin{
			":": succeed, "true": succeed, "false": fail,
			"print": zshPrint, "echo": zshEcho, "printf": zshPrintf, "read": readBuiltin,
			"declare": typeset, "typeset": typeset, "local": typeset, "export": typeset, "readonly": typeset,
			"integer": typeset, "float": typeset, "private": typeset, "functions": functions,
			"unset": unset, "let": zshLet, "shift": shift, "getopts": getopts, "test": testBuiltin, "[": testBuiltin,
			"source": zshSource, ".": zshSource, "exit": zshExit, "return": zshReturn, "break": zshLeaveLoop, "continue": zshLeaveLoop,
			"kill": kill, "wait": wait, "jobs": jobs, "disown": disown, "fg": noJobControl, "bg": noJobControl,
			"alias": alias, "unalias": unalias, "type": typeOf, "command": command, "builtin": runBuiltin, "hash": hash,
			"cd": cd, "pwd": pwd, "pushd": pushd, "popd": popd, "dirs": dirs,
			"umask": umask, "ulimit": ulimit, "times": times,

			"eval": zshEval, "set": zshSet, "trap": zshTrap, "exec": zshExec, "noglob": precommand, "-": precommand,
			"setopt": setopt, "unsetopt": setopt, "emulate": emulate, "autoload": autoload,
		}
		maps.Copy(zshTable, moduleBuiltins())
	})
	return zshTable
}

// LookupZsh gives the builtin of Zsh with a name, or nil.
func LookupZsh(name string) shell.Builtin { return allZsh()[name] }

// ZshNames lists the builtins of Zsh, sorted.
func ZshNames() []string { return slices.Sorted(maps.Keys(allZsh())) }
