package rules

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/policy/profile"
)

// maxNesting bounds how far code within code, as in sh -c, is followed.
const maxNesting = 8

// maxPath is longer than any folder that a command can change to.
const maxPath = 4096

// A Command is one simple command, in one of its spellings. What would be expanded is left as it is written.
type Command struct {
	Text  string
	Argv  []string
	paths []profile.Path
	moves string // the folder that it changes to, if any
}

// Commands finds the simple commands in a script: in lists, functions and substitutions, and behind such as env, xargs and sh -c.
func Commands(script string) []Command { return commandsIn(script, 0) }

func commandsIn(script string, depth int) (found []Command) {
	for statement, err := range syntax.NewParser().StmtsSeq(strings.NewReader(script)) {
		if err != nil { // ish may yet run it, so take all that could be a command for one
			for piece := range strings.FieldsFuncSeq(script, func(r rune) bool { return strings.ContainsRune("\n;&|(){}`", r) }) {
				found = append(found, spellings(strings.Fields(piece), maxNesting)...)
			}
			break
		}
		for node := range syntax.Preorder(statement) {
			switch node := node.(type) {
			case *syntax.CallExpr:
				found = append(append(found, Command{Text: source(script, node)}), spellings(arguments(script, node), depth)...)
			case *syntax.DeclClause:
				found = append(found, spellings(strings.Fields(source(script, node)), depth)...)
			case *syntax.Stmt:
				found = append(found, redirections(script, node)...)
				if code := codeFed(script, node); code != "" && depth < maxNesting {
					found = append(found, commandsIn(code, depth+1)...)
				}
			}
		}
	}
	return found
}

func source(script string, node syntax.Node) string {
	end := min(int(node.End().Offset()), len(script))
	return script[min(int(node.Pos().Offset()), end):end]
}

func arguments(script string, call *syntax.CallExpr) []string {
	argv := make([]string, len(call.Args))
	for i, word := range call.Args {
		argv[i] = unquoted(script, word.Parts, false)
	}
	return argv
}

func unquoted(script string, parts []syntax.WordPart, inQuotes bool) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			for i := 0; i < len(part.Value); i++ {
				if part.Value[i] == '\\' && i+1 < len(part.Value) && (!inQuotes || strings.ContainsRune("\"\\$`", rune(part.Value[i+1]))) {
					i++
				}
				text.WriteByte(part.Value[i])
			}
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(unquoted(script, part.Parts, true))
		case *syntax.CmdSubst, *syntax.ProcSubst: // their commands are found in turn
			text.WriteString("$(" + profile.Unknown + ")")
		default:
			text.WriteString(source(script, part))
		}
	}
	return text.String()
}

// spellings gives a command as it stands, without its program's folder, and as the commands that it starts.
func spellings(argv []string, depth int) (found []Command) {
	if len(argv) == 0 {
		return nil
	}
	known := profile.Of(argv)
	for _, words := range append([][]string{argv}, known.Inner...) {
		bare := append([]string{path.Base(words[0])}, words[1:]...)
		found = append(found, Command{Text: strings.Join(words, " "), Argv: words}, Command{Text: strings.Join(bare, " "), Argv: bare})
		if code := codeIn(bare); code != "" && depth < maxNesting {
			found = append(found, commandsIn(code, depth+1)...)
		}
		if depth < maxNesting {
			found = append(found, spellings(behindIsh(words), depth+1)...)
		}
	}
	found[0].paths = known.Paths
	if argv[0] == "cd" || argv[0] == "pushd" {
		found[0].moves = cmp.Or(operand(argv[1:]), "~")
	}
	return found
}

// codeIn gives what a command hands to a shell, or "".
func codeIn(argv []string) string {
	switch name := argv[0]; {
	case name == "trap":
		return operand(argv[1:])
	case slices.Contains([]string{"eval", "command", "builtin", "exec"}, name):
		return strings.Join(argv[1:], " ")
	case isShell(name):
		i := slices.IndexFunc(argv, func(word string) bool {
			return word == "--" || strings.HasPrefix(word, "-") && strings.HasSuffix(word, "c") && !strings.HasPrefix(word, "--")
		})
		if i > 0 {
			return operand(argv[i+1:])
		}
	}
	return ""
}

// codeFed gives the here-documents and here-strings that a statement feeds to a shell, or "".
func codeFed(script string, statement *syntax.Stmt) (code string) {
	call, ok := statement.Cmd.(*syntax.CallExpr)
	if !ok || len(statement.Redirs) == 0 || !slices.ContainsFunc(spellings(arguments(script, call), maxNesting), func(c Command) bool { return isShell(c.Argv[0]) }) {
		return ""
	}
	for _, r := range statement.Redirs {
		if r.Hdoc != nil {
			code += unquoted(script, r.Hdoc.Parts, true) + "\n"
		} else if r.Op == syntax.WordHdoc {
			code += unquoted(script, r.Word.Parts, false) + "\n"
		}
	}
	return code
}

func isShell(name string) bool {
	return slices.Contains([]string{"sh", "bash", "dash", "zsh", "ish", "ish-bash"}, name)
}

// operand gives the first word that is not an option, or "".
func operand(words []string) string {
	if i := slices.IndexFunc(words, func(word string) bool { return !strings.HasPrefix(word, "-") }); i >= 0 {
		return words[i]
	}
	return ""
}

// redirections gives a statement with the files that it redirects, if it has any.
func redirections(script string, statement *syntax.Stmt) []Command {
	var paths []profile.Path
	for _, r := range statement.Redirs {
		switch name := unquoted(script, r.Word.Parts, false); r.Op {
		case syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc, syntax.DplIn, syntax.DplOut:
		case syntax.RdrIn:
			paths = profile.AddPath(paths, name, effect.ReadLocal)
		default:
			paths = profile.AddPath(paths, name, effect.WriteLocal)
		}
	}
	if paths == nil {
		return nil
	}
	return []Command{{Text: source(script, statement), paths: paths}}
}

// locate makes the command's paths absolute, and gives the folder that it leaves a script in.
// A cd may fail or be in a subshell, so a path counts both from dir and from where the script began.
func (c *Command) locate(at Places, dir string) string {
	var paths []profile.Path
	for _, p := range c.paths {
		for _, from := range slices.Compact([]string{at.Dir, dir}) {
			paths = append(paths, profile.Path{Name: at.absolute(from, p.Name), Classes: p.Classes})
		}
	}
	c.paths = paths
	if next := at.absolute(dir, c.moves); len(next) <= maxPath {
		return next
	}
	return dir
}

func (at Places) absolute(dir, name string) string {
	switch first, rest, _ := strings.Cut(name, "/"); {
	case first == "~", first == "$HOME", first == "${HOME}":
		return filepath.Join(at.Home, rest)
	case filepath.IsAbs(name):
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}
