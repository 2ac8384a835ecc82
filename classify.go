package ish

import (
	"context"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/load"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/stdlib"
	"github.com/ish-lang/ish/transpile/pwsh"
	"github.com/ish-lang/ish/transpile/sh"
)

// Classify says how to pass a Source that was typed at a prompt to [Session.Eval], and whether it wants more lines
// first. Unless the entry names its language, it is "bash" if it starts with a command and does not parse and
// resolve as ish, and otherwise "ish". Nothing runs.
func (s *Session) Classify(entry Script) (language string, incomplete bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	budget := host.NewBudget(context.Background(), host.Limits{})
	defer budget.Close()
	c := classifier{s, s.host.Handle(budget, effect.ReadLocal), &ast.Source{Text: entry.Source}}
	if entry.Language == "pwsh" {
		err := translatePowerShell(c.source, pwsh.Options{Open: true}).Err
		return entry.Language, err != nil && err.Incomplete
	}
	if entry.Language != "" && entry.Language != "ish" {
		_, incomplete = c.readAsShell(entry.Language == "zsh")
		return entry.Language, incomplete
	}
	file, err := grammar.Parse(c.source)
	if words := leadingWords(entry.Source); entry.Language == "" && c.startsWithCommand(words) {
		// Without its parentheses, ls is only a function as a value, which is never what is meant.
		namesBuiltin := s.library().Lookup(words[0]) != nil
		valid, incomplete := c.readAsShell(false)
		if (valid || incomplete || !namesBuiltin) && (err != nil || namesBuiltin || !c.resolves(file)) {
			return "bash", incomplete
		}
	}
	return "ish", err != nil && diag.From(err).Incomplete
}

type classifier struct {
	session *Session
	files   *host.Handle
	source  *ast.Source
}

func (c classifier) resolves(file *ast.File) bool {
	scope := c.session.scope // a copy, which may take the proposal
	return len(resolve.File(file, resolve.Options{Library: c.session.library(), Import: load.New(c.files).Import, Scope: &scope}).Errors) == 0
}

func (c classifier) readAsShell(zsh bool) (valid, incomplete bool) {
	text := c.source.Text
	if err := sh.Translate(c.source, sh.Options{Open: true, Zsh: zsh}).Err; err != nil {
		return false, err.Incomplete
	}
	// A script may end after a backslash or within a here-document, but a prompt waits for the rest.
	// Only a here-document would take in a stray parenthesis.
	inDocument := sh.Translate(&ast.Source{Text: text + "\n)"}, sh.Options{Open: true, Zsh: zsh}).Err == nil
	backslashes := len(text) - len(strings.TrimRight(text, `\`))
	return true, backslashes%2 == 1 || inDocument
}

// leadingWords gives the words of the first command as they are written. A word that is called keeps its parenthesis.
func leadingWords(text string) (words []string) {
	text, _, _ = strings.Cut(strings.TrimLeft(text, "( \t"), "\n")
	for word, err := range syntax.NewParser().WordsSeq(strings.NewReader(text)) {
		if err != nil {
			break
		}
		start, end := int(word.Pos().Offset()), min(int(word.End().Offset()), len(text))
		if strings.HasPrefix(text[end:], "(") {
			return append(words, text[start:end+1])
		}
		words = append(words, text[start:end])
	}
	return words
}

func (c classifier) startsWithCommand(words []string) bool {
	if len(words) == 0 {
		return false
	}
	first, text := words[0], c.source.Text
	has := func(word string) bool {
		return slices.Contains(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("; \t\n", r) }), word)
	}
	if name, value, assigns := strings.Cut(first, "="); assigns && syntax.ValidName(strings.TrimSuffix(name, "+")) && !strings.HasPrefix(value, "=") {
		if name == strings.ToUpper(name) || strings.HasPrefix(value, "$") {
			return !strings.HasSuffix(value, "(") || value == "("
		}
		return c.startsWithCommand(words[1:])
	}
	if name, called := strings.CutSuffix(first, "("); called {
		return strings.HasPrefix(strings.Join(strings.Fields(text), ""), name+"(){") && name != "fn"
	}
	if len(words) > 1 && slices.Contains([]string{"=", "==", "!=", "+=", "-=", "*=", "/=", "+", "??"}, words[1]) {
		return false
	}
	switch first {
	case "for", "while":
		return has("do")
	case "if":
		return has("then")
	case "[", "[[":
		return len(words) > 2 && !strings.Contains(text, ",") && has(strings.Repeat("]", len(first)))
	case "case", "until", "select", "function", "time", "coproc":
		return !slices.Contains(c.session.scope.Names(), first)
	case "let", "import", "return", "break", "continue", "fn", "pub", "match", "try", "throw", "not", "null", "help":
		return false
	}
	return !slices.Contains(c.session.scope.Names(), first) && c.isCommand(first)
}

func (c classifier) isCommand(name string) bool {
	for _, prefix := range []string{"./", "../", "~/", "$", `\`} { // no ish starts so
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	if shell := c.session.machine.Shell("bash"); shell != nil && shell.Defines(name) {
		return true
	}
	_, err := c.files.LookPath(name)
	return err == nil || stdlib.Library().Dialect("bash").HasCommand(name)
}
