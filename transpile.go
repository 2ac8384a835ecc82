package ish

import (
	"context"

	ishfmt "github.com/ish-lang/ish/fmt"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/transpile/sh"
)

// A Translation is a script of another shell, as ish.
type Translation struct {
	Text  string
	Notes []Note
}

// A Note says what in a script had to stay dynamic, and why. It is for people to read.
type Note struct {
	Line int // in the original
	Text string
}

// Transpile translates a script of another shell without running it. Any error is an [*Error].
func (s *Session) Transpile(ctx context.Context, script Script) (Translation, error) {
	budget := host.NewBudget(ctx, s.limits)
	defer budget.Close()
	source, language, err := script.read(s.host.Handle(budget, effect.ReadLocal))
	if err == nil && language == "ish" {
		err = diag.New(diag.BadArg, "nothing says that %s is a script of another shell", script.name()).
			WithHint("give it an extension such as .sh or a #! line, or name its language with --from")
	}
	if err != nil {
		return Translation{}, newError(err)
	}
	result := sh.Translate(source, sh.Options{Zsh: language == "zsh", ForReading: true})
	if result.Err != nil {
		return Translation{}, newError(result.Err)
	}
	translation := Translation{Text: ishfmt.Format(&ast.File{Dialect: result.File.Dialect, Body: result.File.Body})}
	for _, note := range result.Notes {
		translation.Notes = append(translation.Notes, Note(note))
	}
	return translation, nil
}
