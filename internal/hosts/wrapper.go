package hosts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/hosts/rules"
	"github.com/ish-lang/ish/internal/shell/quote"
)

// A wrapper writes the text that the host's shell runs in place of a command. That may be Bash, Zsh or sh.
type wrapper struct {
	self, workspace string
	handsBack       bool
}

// A command that may change directory tells the last one on descriptor 9. The host's shell takes that
// as a folder's name and never as code, and takes no variables, since one such as PATH would lead around the gate.
const (
	plainForm   = `%s hook run --workspace %s -- %s`
	handingForm = `{ ish_dir=$(%s hook run --workspace %s --dir-fd 9 -- %s 9>&1 >&8 8>&-); ish_status=$?; } 8>&1; ` +
		`[ -z "$ish_dir" ] || cd "$ish_dir"; (exit "$ish_status")`
)

func (w wrapper) wrap(command string) string {
	if w.handsBack && mayMove(command) {
		return w.fill(handingForm, command)
	}
	return w.fill(plainForm, command)
}

func (w wrapper) fill(form, command string) string {
	return fmt.Sprintf(form, quote.IfNeeded(w.self), quote.IfNeeded(w.workspace), quote.Verbatim(command))
}

// unwrap gives the command in text that wrap has written. Any other text is a command itself, however much it looks like one of those.
func (w wrapper) unwrap(text string) string {
	for _, form := range []string{plainForm, handingForm} {
		head, tail, _ := strings.Cut(w.fill(form, "\x00"), "\x00")
		if len(text) < len(head)+len(tail) {
			continue
		}
		if command := strings.ReplaceAll(text[len(head):len(text)-len(tail)], `'\''`, "'"); w.fill(form, command) == text {
			return command
		}
	}
	return text
}

// mayMove spares most commands the longer form, which the person reads when the host asks.
func mayMove(command string) bool {
	return slices.ContainsFunc(rules.Commands(command), func(c rules.Command) bool {
		return len(c.Argv) > 0 && (strings.ContainsAny(c.Argv[0], "$`") ||
			slices.Contains([]string{"cd", "pushd", "popd", "source", ".", "eval", "trap", "shopt", "builtin", "command"}, c.Argv[0]))
	})
}
