package ish

import (
	"context"
	"strings"

	ishfmt "github.com/ish-lang/ish/fmt"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/transpile/awk"
	"github.com/ish-lang/ish/transpile/pwsh"
	"github.com/ish-lang/ish/transpile/sh"
)

// A Translation is a script of another shell, as ish.
type Translation struct {
	Text  string
	Notes []Note // what had to stay dynamic, and why
	// Warnings are for what is not supported, on paths that the script may never take.
	Warnings []Note
}

// A Note is a remark on a line of a script, for people to read.
type Note struct {
	Line int // in the original
	Text string
}

// Transpile translates a script of another shell without running it. Its Language may also be "awk". Any error is an [*Error].
func (s *Session) Transpile(ctx context.Context, script Script) (Translation, error) {
	budget := host.NewBudget(ctx, s.limits)
	defer budget.Close()
	isAwk := script.Language == "awk" || script.Language == "" && strings.HasSuffix(script.Path, ".awk")
	if isAwk {
		script.Language = "ish" // only to be read: it is no language that a session runs
	}
	source, language, err := script.read(s.host.Handle(budget, effect.ReadLocal))
	if err == nil && isAwk {
		result := awk.Translate(source)
		return newTranslation(result.File, nil, result.Warnings, result.Err)
	}
	if err == nil && language == "ish" {
		err = diag.New(diag.BadArg, "nothing says that %s is a script of another shell", script.name()).
			WithHint("give it an extension such as .sh or a #! line, or name its language with --from")
	}
	if err != nil {
		return Translation{}, newError(err)
	}
	if language == "pwsh" {
		result := translatePowerShell(source, pwsh.Options{ForReading: true})
		return newTranslation(result.File, result.Notes, result.Warnings, result.Err)
	}
	result := sh.Translate(source, sh.Options{Zsh: language == "zsh", ForReading: true})
	return newTranslation(result.File, result.Notes, nil, result.Err)
}

func newTranslation(file *ast.File, notes []diag.Note, warnings []*diag.Error, err *diag.Error) (Translation, error) {
	if err != nil {
		return Translation{}, newError(err)
	}
	translation := Translation{Text: ishfmt.Format(&ast.File{Dialect: file.Dialect, Body: file.Body})}
	for _, note := range notes {
		translation.Notes = append(translation.Notes, Note(note))
	}
	for _, warning := range warnings {
		line, _ := file.Source.Position(warning.Range.Start)
		translation.Warnings = append(translation.Warnings, Note{line, warning.Message})
	}
	return translation, nil
}
