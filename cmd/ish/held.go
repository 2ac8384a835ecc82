package main

import (
	"cmp"
	"context"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// runHeld is runScript, but shows long output in short if an agent reads it on a terminal.
// Code that calls handle is asking for what was left out, and so gets all of it.
func (s *settings) runHeld(script ish.Script) error {
	if !term.IsTerminal(int(os.Stdout.Fd())) || !host.SamePlace(os.Stdout, os.Stderr) || s.json || strings.Contains(script.Source, "handle(") {
		return s.runScript(script)
	}
	printer := s.resultPrinter()
	if printer.Model != nil {
		s.held = printer.Model.Hold(os.Stdout)
	}
	if s.held == nil {
		return s.runScript(script)
	}
	result, err := s.evaluate(script)
	if err = cmp.Or(err, s.held.Show()); err != nil {
		return err
	}
	return printer.Value(context.Background(), value.Value(result))
}
