package process

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// exitFailure makes the error for a program that did not exit with 0.
func exitFailure(argv []string, exit host.Exit) *diag.Error {
	var err *diag.Error
	if exit.Signal != 0 {
		err = diag.New(diag.ToolFailed, "%s was ended by %s", mention(argv), cmp.Or(host.SignalName(exit.Signal), "a signal"))
	} else {
		err = diag.New(diag.ToolFailed, "%s exited with status %d", mention(argv), exit.Code)
	}
	return err.With("exit_code", exit.Code).With("command", commandLine(argv))
}

// mention shows a command in a message.
func mention(argv []string) string {
	const longest = 100
	line := commandLine(argv)
	if len(line) > longest {
		line = strings.ToValidUTF8(line[:longest], "") + "…"
	}
	return "`" + line + "`"
}

// commandLine spells argv as it would be written in a command literal.
func commandLine(argv []string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:=+,@%", r)
	}
	words := make([]string, len(argv))
	for i, argument := range argv {
		if words[i] = argument; argument == "" || strings.ContainsFunc(argument, special) {
			words[i] = value.Quote(argument)
		}
	}
	return strings.Join(words, " ")
}

// refuseShellWord explains a command that only a shell could run. It goes by
// the name alone, since some systems have a program called cd that does nothing.
func refuseShellWord(name string) error {
	var hint string
	switch name {
	case "cd", "pushd", "popd":
		hint = `write cd("dir"), or sh(argv, {cwd: "dir"}) for one program`
	case "export":
		hint = `write set_env("NAME", value), or put NAME=value before one program`
	case "unset":
		hint = `write unset_env("NAME")`
	case "source", ".":
		hint = "write import \"file.ish\", or have a shell read the file: `sh -c '. ./file && program'`"
	case "exit":
		hint = "write exit(status)"
	case "set":
		hint = "a command that fails already stops the script, whichever of its stages it was"
	case "alias":
		hint = "define a function: fn ll() { `ls -l` }"
	case "command", "type":
		hint = `write which("name") to find a program`
	case "read":
		hint = "write stdin() | lines"
	case "wait", "jobs", "fg", "bg":
		hint = "start background programs with spawn(argv), and then use wait(job) or jobs()"
	case "trap":
		hint = "write try { … } finally { … }"
	case "declare", "local", "readonly":
		hint = "write let name = value"
	case "exec", "eval":
		hint = "write the command by itself"
	case "ulimit", "umask":
		hint = "have a shell set it for one program: `sh -c '" + name + " … && program'`"
	case "if", "for", "while", "until", "case", "[[", "!":
		hint = "control flow goes around the backticks: if !`test -f a` { … }"
	default:
		return nil
	}
	return diag.New(diag.ToolMissing, "cannot run %s: it is part of a shell, and not a program", value.Quote(name)).
		WithHint("%s", hint)
}
