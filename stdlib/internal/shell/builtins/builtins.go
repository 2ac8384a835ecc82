// Package builtins has the commands that are part of Bash.
package builtins

import (
	"maps"
	"slices"
	"sync"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// table is made on first use. It is declared apart from its value, as some builtins list the others.
var (
	table     map[string]shell.Builtin
	tableOnce sync.Once
)

func all() map[string]shell.Builtin {
	tableOnce.Do(func() {
		table = map[string]shell.Builtin{
			":": succeed, "true": succeed, "false": fail,
			"declare": declare, "typeset": declare, "local": local, "export": export, "readonly": readonly,
			"unset": unset, "let": let, "set": set, "shopt": shopt, "shift": shift,
			"eval": eval, "source": source, ".": source, "exec": exec, "caller": caller,
			"exit": exit, "logout": logout, "return": returnFrom, "break": leaveLoop, "continue": leaveLoop,
			"trap": trap, "kill": kill, "wait": wait, "jobs": jobs, "disown": disown, "fg": noJobControl, "bg": noJobControl,
			"alias": alias, "unalias": unalias, "type": typeOf, "command": command, "builtin": runBuiltin,
			"hash": hash, "enable": enable, "compgen": compgen, "complete": complete, "compopt": compopt,
			"history": history, "suspend": suspend, "bind": bind, "fc": absent, "help": absent,
			"echo": echo, "printf": printf, "read": readBuiltin, "mapfile": mapfile, "readarray": mapfile,
			"test": testBuiltin, "[": testBuiltin, "getopts": getopts,
			"cd": cd, "pwd": pwd, "pushd": pushd, "popd": popd, "dirs": dirs,
			"umask": umask, "ulimit": ulimit, "times": times,
		}
	})
	return table
}

// Lookup gives the builtin with a name, or nil.
func Lookup(name string) shell.Builtin { return all()[name] }

// Names lists the builtins, sorted.
func Names() []string { return slices.Sorted(maps.Keys(all())) }

func succeed(*shell.Invocation) error { return nil }
func fail(*shell.Invocation) error    { return shell.Status(1) }
