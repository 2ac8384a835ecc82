package ish

import (
	"fmt"

	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib"
	"github.com/ish-lang/ish/transpile/pwsh"
)

func translatePowerShell(source *diag.Source, options pwsh.Options) pwsh.Result {
	options.Catalog = stdlib.Library().Dialect("pwsh").Catalog
	result := pwsh.Translate(source, options)
	if result.Err != nil && result.Err.Code == diag.Parse {
		result.Err.Status = 1 // as under pwsh
	}
	return result
}

func compilePowerShell(source *diag.Source, options pwsh.Options) (program *bytecode.Executable, warnings []*diag.Error, err error) {
	result := translatePowerShell(source, options)
	if result.Err != nil {
		return nil, nil, result.Err
	}
	program, err = compileTranslated(result.File)
	return program, result.Warnings, err
}

func (r shellRun) runPowerShell(source *diag.Source) error {
	program, warnings, err := compilePowerShell(source, pwsh.Options{Open: r.facts.Continues})
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		_, _ = fmt.Fprintf(r.machine.Host.Handle(r.budget, effect.Pure).Stderr(), "%s: warning: %s\n", warning.Location, warning.Message)
	}
	return r.start(program)
}
