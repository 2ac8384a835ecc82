package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
)

// leaveOut makes a comment of a command that only matters at a prompt, and reports whether it was one.
func (t *translator) leaveOut(s *syntax.Stmt, live bool) bool {
	if !t.isForPrompt(s) {
		return false
	}
	if t.options.ForReading {
		written := strings.TrimRight(t.written(s), "; ")
		for line := range strings.SplitSeq(written, "\n") {
			t.emit(&ast.Remark{Text: strings.TrimRight("# zsh-only: "+line, " \t")})
		}
		first, _, _ := strings.Cut(written, "\n")
		t.note(t.at.Start, "zsh-only, and left out: "+strings.TrimSuffix(first, " \\"))
	}
	if live {
		t.ok()
	}
	return true
}

func (t *translator) isForPrompt(s *syntax.Stmt) bool {
	if s.Negated || s.Background {
		return false
	}
	if both, ok := s.Cmd.(*syntax.BinaryCmd); ok {
		return (both.Op == syntax.AndStmt || both.Op == syntax.OrStmt) && t.isForPrompt(both.X) && t.isForPrompt(both.Y)
	}
	call, ok := s.Cmd.(*syntax.CallExpr)
	return ok && t.facts.isForPrompt(call)
}

func (f *facts) isForPrompt(call *syntax.CallExpr) bool {
	if len(call.Args) == 0 || f.functions[call.Args[0].Lit()] != nil {
		return false
	}
	var operands []string
	for _, w := range call.Args[1:] {
		if written := outline(w.Parts); strings.IndexAny(written, "-+") != 0 {
			operands = append(operands, written)
		}
	}
	switch command := call.Args[0].Lit(); command {
	case "autoload":
		return operands != nil && !slices.ContainsFunc(operands, func(name string) bool { return !isPromptFunction(name) })
	case "zle":
		return len(call.Args) > 1 // alone, it asks whether the editor is active
	case "zstyle":
		return !f.readsStyles && len(operands) > 1 && slices.ContainsFunc([]string{":completion", ":zle", ":vcs_info", ":compinstall", ":bracketed-paste", ":prompt"},
			func(prefix string) bool { return strings.HasPrefix(operands[0], prefix) })
	case "add-zsh-hook":
		return len(operands) > 1 && slices.Contains([]string{"precmd", "preexec", "periodic", "zshaddhistory"}, operands[0]) && !f.names[operands[0]+"_functions"]
	default:
		return slices.Contains([]string{"bindkey", "compdef", "compctl", "compinit", "bashcompinit", "promptinit", "select-word-style", "add-zle-hook-widget"}, command) ||
			(command == "complete" && f.names["bashcompinit"]) || (command == "prompt" && f.names["promptinit"])
	}
}

// isPromptFunction reports whether a function that comes with Zsh is for completion, line editing or prompts.
func isPromptFunction(name string) bool {
	return slices.Contains(strings.Fields(`compinit bashcompinit compaudit compdump compinstall promptinit add-zle-hook-widget run-help
		edit-command-line select-word-style select-bracketed select-quoted surround url-quote-magic bracketed-paste-magic history-search-end
		up-line-or-beginning-search down-line-or-beginning-search copy-earlier-word smart-insert-last-word zkbd`), name)
}
