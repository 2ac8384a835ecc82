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
			"print": zshPrint, "echo": zshEcho, "printf": zshPrintf, "read": zshRead, "pushln": pushln, "getln": getln,
			"declare": typeset, "typeset": typeset, "local": typeset, "export": typeset, "readonly": typeset,
			"integer": typeset, "float": typeset, "private": typeset, "functions": functions,
			"unset": zshUnset, "let": zshLet, "shift": zshShift, "getopts": zshGetopts, "test": testBuiltin, "[": testBuiltin,
			"source": zshSource, ".": zshSource, "exit": zshExit, "bye": zshExit, "logout": logout,
			"return": zshReturn, "break": zshLeaveLoop, "continue": zshLeaveLoop,
			"kill": zshKill, "wait": wait, "jobs": jobs, "disown": disown, "fg": noJobControl, "bg": noJobControl,
			"alias": zshAlias, "unalias": unhash, "unfunction": unhash, "unhash": unhash, "hash": zshHash, "rehash": zshHash,
			"whence": whence, "type": whence, "which": whence, "where": whence, "command": zshCommand, "builtin": zshBuiltin,
			"enable": zshEnable, "disable": zshEnable,
			"cd": zshCd, "chdir": zshCd, "pushd": zshCd, "popd": zshCd, "pwd": zshPwd, "dirs": zshDirs,
			"umask": umask, "ulimit": ulimit, "limit": limit, "unlimit": limit, "times": times,

			"eval": zshEval, "set": zshSet, "trap": zshTrap, "exec": zshExec, "noglob": precommand, "-": precommand,
			"setopt": setopt, "unsetopt": setopt, "emulate": emulate, "autoload": autoload,
		}
		maps.Copy(zshTable, moduleBuiltins())
		for _, name := range shell.ZshBuiltinNames() {
			if zshTable[name] == nil {
				zshTable[name] = unsupported
			}
		}
	})
	return zshTable
}

// LookupZsh gives the builtin of Zsh with a name, or nil.
func LookupZsh(name string) shell.Builtin { return allZsh()[name] }

// ZshNames lists the builtins of Zsh, sorted.
func ZshNames() []string { return slices.Sorted(maps.Keys(allZsh())) }
