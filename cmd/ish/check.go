package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/check"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/load"
	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/sources"
	"github.com/ish-lang/ish/stdlib"
	"github.com/ish-lang/ish/transpile/pwsh"
)

func newCheckCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:   "check [PATH... | -c CODE | -]",
		Short: "Find mistakes in scripts, without running them",
		Long: `Find mistakes in scripts and in what they import, without running them.

A folder is searched for .ish files that git does not ignore; the default is the current one.
A PowerShell script that is named is checked for syntax errors and for what is not supported.
The status is 0 if all is well, 1 with findings, and 2 if a file cannot be read or parsed.

With --effects, it lists instead what one script, in ish or another shell, may do, and the policy's verdict on each thing.`,
		Example: `  ish check
  ish check --effects --policy contained deploy.sh
  ish check --json -c 'ls() | where(.szie > 1)'`,
		Args: func(command *cobra.Command, args []string) error {
			if err := s.checkEffectsUsage(command, args); err != nil {
				return err
			}
			if len(args) > 0 && command.Flags().Changed(codeFlag) || len(args) > 1 && slices.Contains(args, "-") {
				return usageError(command, "check takes paths, or -c CODE, or - for standard input")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			if s.explain {
				return s.checkEffects(command, args)
			}
			return withMachine(command, effect.ReadLocal, func(files *host.Handle) error { return s.check(command, args, files) })
		},
	}
	s.addCodeFlag(command)
	command.Flags().BoolVar(&s.json, "json", false, "print the findings as JSON")
	command.Flags().BoolVar(&s.explain, "effects", false, "list what the script may do")
	s.addShellFlags(command)
	s.addGateFlags(command)
	return command
}

func (s *settings) checkEffectsUsage(command *cobra.Command, args []string) error {
	if s.explain && (len(args) > 1 || (len(args) == 1) == command.Flags().Changed(codeFlag)) {
		return usageError(command, "check --effects takes one script: FILE, -c CODE, or - for standard input")
	}
	if !s.explain && slices.ContainsFunc([]string{"bash", "zsh", "policy", "workspace"}, command.Flags().Changed) {
		return usageError(command, "check takes --bash, --zsh, --policy and --workspace only with --effects")
	}
	return nil
}

func (s *settings) checkEffects(command *cobra.Command, args []string) error {
	script, err := s.script(command, args)
	if err != nil {
		return err
	}
	script.Prelude = environmentPrelude()
	return s.explainScript(command.Context(), script)
}

func (s *settings) check(command *cobra.Command, args []string, files *host.Handle) error {
	run := &checkRun{loader: load.New(files), allPowerShell: s.pwsh}
	switch {
	case command.Flags().Changed(codeFlag), slices.Contains(args, "-"):
		script, err := s.script(command, args)
		if run.read(err) && s.pwsh {
			run.addPowerShell(script.Name, script.Source)
		} else if err == nil {
			run.add(grammar.Parse(&ast.Source{Name: script.Name, Text: script.Source}))
		}
	case len(args) == 0:
		run.addPath(files, ".")
	default:
		for _, path := range args {
			run.addPath(files, path)
		}
	}
	findings := run.check()
	if err := s.printFindings(command.Context(), findings); err != nil {
		return err
	}
	switch {
	case run.unreadable:
		return diag.Exit(2)
	case len(findings) > 0:
		return diag.Exit(1)
	case len(run.files) == 0 && !run.hadPowerShell:
		fmt.Fprintln(os.Stderr, "there are no .ish files to check")
	}
	return nil
}

// A checkRun checks several programs, which may share files.
type checkRun struct {
	loader     *load.Loader
	files      []*ast.File
	findings   []*check.Finding
	unreadable bool // some file could not be read or parsed

	allPowerShell, hadPowerShell bool
}

// read reports whether reading went well, and otherwise makes a finding of the failure.
func (r *checkRun) read(err error) bool {
	if err != nil {
		r.findings = append(r.findings, &check.Finding{Error: diag.From(err), Severity: check.Error})
		r.unreadable = true
	}
	return err == nil
}

func (r *checkRun) add(file *ast.File, err error) {
	if r.read(err) {
		r.files = append(r.files, file)
	}
}

func (r *checkRun) addPath(files *host.Handle, root string) {
	paths, err := sources.Find(files, root, 0)
	r.read(err)
	for _, path := range paths {
		text := peek(files, path)
		if sources.Language(path, text) == "pwsh" || r.allPowerShell && path == root {
			if content, err := files.ReadFile(path); r.read(err) {
				r.addPowerShell(path, string(content))
			}
		} else if r.read(sources.RequireIsh(path, text)) {
			r.add(r.loader.File(filepath.Clean(path)))
		}
	}
}

// addPowerShell finds syntax errors, and what is not supported.
func (r *checkRun) addPowerShell(name, content string) {
	r.hadPowerShell = true
	source := &ast.Source{Name: name, Text: sources.Decode(content)}
	result := pwsh.Translate(source, pwsh.Options{Catalog: stdlib.Library().Dialect("pwsh").Catalog})
	if result.Err != nil {
		r.findings = append(r.findings, &check.Finding{Error: result.Err, Severity: check.Error})
		r.unreadable = r.unreadable || result.Err.Code == diag.Parse
	}
	for _, warning := range result.Warnings {
		r.findings = append(r.findings, &check.Finding{Error: warning, Severity: check.Warning})
	}
}

// peek gives the text that may name a file's language. It leaves alone what cannot be read twice, and reports no failure.
func peek(files *host.Handle, path string) string {
	var text []byte
	if info, err := files.Stat(path); err == nil && info.Mode().IsRegular() && filepath.Ext(path) != ".ish" {
		text, _ = files.ReadFile(path)
	}
	return string(text)
}

func (r *checkRun) check() []*check.Finding {
	options := resolve.Options{
		Library: stdlib.Library(),
		Import: func(from *ast.File, path string) (*ast.File, error) {
			file, err := r.loader.Import(from, path)
			r.unreadable = r.unreadable || err != nil
			return file, err
		},
	}
	checked := map[*ast.File]bool{}
	for _, file := range r.files {
		if checked[file] {
			continue
		}
		program := resolve.File(file, options)
		for _, module := range program.Modules {
			checked[module.File] = true
		}
		r.findings = append(r.findings, check.Program(program).Findings...)
	}
	return check.Sort(r.findings)
}

func (s *settings) printFindings(ctx context.Context, findings []*check.Finding) error {
	if s.json = s.json || s.printer().Agent; s.json {
		return s.printer().Value(ctx, check.Data(findings))
	}
	if len(findings) == 0 {
		return nil
	}
	screen, counts := render.ScreenOf(os.Stdout), map[check.Severity]int{}
	var reports, totals []string
	for _, finding := range findings {
		reports = append(reports, screen.Report(string(finding.Severity), finding.Error))
		counts[finding.Severity]++
	}
	for _, severity := range []check.Severity{check.Error, check.Warning} {
		if n := counts[severity]; n == 1 {
			totals = append(totals, fmt.Sprintf("1 %s", severity))
		} else if n > 1 {
			totals = append(totals, fmt.Sprintf("%d %ss", n, severity))
		}
	}
	return s.printer().Line(ctx, strings.Join(append(reports, strings.Join(totals, " and ")), "\n\n"))
}
