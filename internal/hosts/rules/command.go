package rules

import (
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

// A Command is one simple command, in one of its spellings. What would be expanded is left as it is written.
type Command struct {
	Text  string
	Argv  []string
	paths []profile.Path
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
				argv := make([]string, len(node.Args))
				for i, word := range node.Args {
					argv[i] = unquoted(script, word.Parts, false)
				}
				found = append(append(found, Command{Text: source(script, node)}), spellings(argv, depth)...)
			case *syntax.DeclClause:
				found = append(found, spellings(strings.Fields(source(script, node)), depth)...)
			case *syntax.Stmt:
				found = append(found, redirections(script, node)...)
			}
		}
	}
	return found
}

func source(script string, node syntax.Node) string {
	end := min(int(node.End().Offset()), len(script))
	return script[min(int(node.Pos().Offset()), end):end]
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
	}
	found[0].paths = known.Paths
	return found
}

// codeIn gives what a command hands to a shell, or "".
func codeIn(argv []string) string {
	switch argv[0] {
	case "eval", "command", "builtin", "exec":
		return strings.Join(argv[1:], " ")
	case "sh", "bash", "dash", "zsh", "ish", "ish-bash":
		i := slices.IndexFunc(argv, func(word string) bool {
			return word == "--" || strings.HasPrefix(word, "-") && strings.HasSuffix(word, "c") && !strings.HasPrefix(word, "--")
		})
		if i > 0 && i+1 < len(argv) {
			return argv[i+1]
		}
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

// locate makes the command's paths absolute.
func (c *Command) locate(at Places) {
	for i, p := range c.paths {
		if rest, ok := strings.CutPrefix(p.Name, "~/"); ok {
			c.paths[i].Name = filepath.Join(at.Home, rest)
		} else if !filepath.IsAbs(p.Name) {
			c.paths[i].Name = filepath.Join(at.Dir, p.Name)
		}
	}
}
