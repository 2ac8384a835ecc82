package ish

import (
	"context"

	"github.com/ish-lang/ish/compiler"
	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/load"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/transpile/pwsh"
	"github.com/ish-lang/ish/transpile/sh"
)

func compileIsh(source *ast.Source, path string, files *host.Handle, library *builtin.Library, scope *resolve.Scope) (*bytecode.Executable, error) {
	resolved, err := resolveIsh(source, path, files, library, scope)
	if err != nil {
		return nil, err
	}
	return compiler.Compile(resolved)
}

func resolveIsh(source *ast.Source, path string, files *host.Handle, library *builtin.Library, scope *resolve.Scope) (*resolve.Program, error) {
	file, err := grammar.Parse(source)
	if err != nil {
		return nil, err
	}
	sources := load.New(files)
	if path != "" {
		sources.Add(path, file)
	}
	return resolve.File(file, resolve.Options{Library: library, Import: sources.Import, Scope: scope}), nil
}

// Disassemble compiles a script and lists its instructions with their effects.
// The listing is for people to read, and may change from one release to the next.
func (s *Session) Disassemble(ctx context.Context, script Script) (string, error) {
	budget := host.NewBudget(ctx, s.limits)
	defer budget.Close()
	files := s.host.Handle(budget, effect.ReadLocal)
	var program *bytecode.Executable
	source, language, err := script.read(files)
	switch {
	case err != nil:
	case language == "ish":
		program, err = compileIsh(source, script.Path, files, s.library(), nil)
	case language == "pwsh":
		program, _, err = compilePowerShell(source, pwsh.Options{})
	default:
		program, err = compileShell(source, sh.Options{Zsh: language == "zsh", Set: script.ShellOptions})
	}
	if err != nil {
		return "", newError(err)
	}
	return bytecode.Disassemble(program), nil
}
