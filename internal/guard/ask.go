package guard

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host"
)

// An Asker puts a question to the person behind a server's client, while the run waits.
// An error means that nobody answered.
type Asker func(ctx context.Context, question string) (yes bool, err error)

type askerKey struct{}

// WithAsker gives a context under which a run asks for the approvals that it needs, rather than ending.
func WithAsker(ctx context.Context, ask Asker) context.Context {
	return context.WithValue(ctx, askerKey{}, ask)
}

// ask says which person approved a request, or gives "" if none did.
func (g *Guard) ask(h *host.Handle, r *request, rule string) (by string, err error) {
	question := func(what string) string {
		return fmt.Sprintf("ish: allow the script to %s? (%s; %s)", visible(what), r.Classes, visible(rule))
	}
	ctx := h.Budget().Context()
	if ask, _ := ctx.Value(askerKey{}).(Asker); ask != nil {
		yes, unanswered := ask(ctx, question(g.redactor.Redact(r.what())))
		if err := h.Budget().Err(); err != nil || unanswered != nil {
			return "", err
		}
		if yes {
			by = "a person at the client"
		}
	} else if !g.hasPerson(h) {
		return "", nil
	} else if by, err = askAtTerminal(h, question(r.what())); err != nil {
		return "", err
	}
	r.isDeclined = by == ""
	return by, nil
}

// hasPerson is false in agent mode, where whoever holds the terminal may be the agent itself.
func (g *Guard) hasPerson(h *host.Handle) bool {
	return !g.Agent && h.Terminal(host.Stdin).IsTerminal && h.Terminal(host.Stderr).IsTerminal
}

func askAtTerminal(h *host.Handle, question string) (by string, err error) {
	if _, err := io.WriteString(h.Stderr(), question+" [y/N] "); err != nil {
		return "", err
	}
	var answer []byte
	for one := make([]byte, 1); ; answer = append(answer, one[0]) {
		n, err := h.Stdin().Read(one)
		if n == 0 && err != io.EOF {
			return "", err
		}
		if n == 0 || one[0] == '\n' {
			break
		}
	}
	if word := strings.ToLower(strings.TrimSpace(string(answer))); word == "y" || word == "yes" {
		return "a person at the terminal", nil
	}
	return "", nil
}

// visible keeps a target from drawing anything but itself on a terminal.
func visible(text string) string {
	if quoted := strconv.Quote(text); strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return quoted
	}
	return text
}
