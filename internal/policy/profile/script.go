package profile

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/internal/effect"
)

// maxScript is the most that Linux passes as one argument.
const maxScript = 128 << 10

// Builtin reports whether Bash runs a command itself, and gives what it does to the machine if it runs no other.
func Builtin(name string) (effect.Set, bool) {
	switch name {
	case ":", "true", "false", "echo", "printf", "declare", "typeset", "local", "export", "readonly", "unset", "let",
		"set", "shopt", "shift", "eval", "exec", "caller", "exit", "logout", "return", "break", "continue", "trap",
		"alias", "unalias", "builtin", "enable", "complete", "compopt", "history", "bind", "fc", "help", "getopts",
		"fg", "bg", "suspend":
		return effect.Pure, true
	case "source", ".", "type", "command", "hash", "compgen", "read", "mapfile", "readarray", "test", "[",
		"cd", "pwd", "pushd", "popd", "dirs", "umask", "ulimit", "times":
		return effect.ReadLocal, true
	case "kill", "wait", "jobs", "disown":
		return effect.Process, true
	}
	return 0, false
}

// script notes the commands in text that a shell is given to run.
func (r *reading) script(text string) {
	if len(text) > maxScript || IsComputed(text) {
		r.start([]string{Unknown}, "")
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		r.start([]string{Unknown}, "")
		return
	}
	var commands [][]string
	dir, functions := r.dir, map[string]bool{}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.FuncDecl:
			if node.Name != nil {
				functions[node.Name.Value] = true
			}
		case *syntax.CallExpr:
			if len(node.Args) > 0 {
				commands = append(commands, wordsOf(node.Args))
			}
		}
		return true
	})
	for _, argv := range commands {
		switch argv[0] {
		case "cd", "pushd", "popd":
			dir = Unknown
		case "eval", "source", ".", "trap":
			dir, argv[0] = Unknown, Unknown
		}
	}
	for _, argv := range commands {
		switch _, isBuiltin := Builtin(argv[0]); {
		case argv[0] == Unknown:
			r.start(argv[:1], dir)
		case functions[argv[0]] && lookup(argv[0]) == nil:
		case isBuiltin:
			r.merge(read(argv, r.possible, r.depth+1), dir)
		default:
			r.start(argv, dir)
		}
	}
}

func wordsOf(words []*syntax.Word) []string {
	argv := make([]string, len(words))
	for i, word := range words {
		argv[i] = textOf(word.Parts, `\*?[{~`)
		if word.Lit() == "[" {
			argv[i] = "["
		}
	}
	return argv
}

// textOf gives the text of a word, unless the shell would expand any of it.
func textOf(parts []syntax.WordPart, special string) string {
	var whole strings.Builder
	for _, part := range parts {
		text := Unknown
		switch part := part.(type) {
		case *syntax.Lit:
			if !strings.ContainsAny(part.Value, special) {
				text = part.Value
			}
		case *syntax.SglQuoted:
			if !part.Dollar {
				text = part.Value
			}
		case *syntax.DblQuoted:
			text = textOf(part.Parts, `\`)
		}
		if text == Unknown {
			return Unknown
		}
		whole.WriteString(text)
	}
	return whole.String()
}
