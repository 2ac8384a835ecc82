package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/sources"
)

// A transpileJob is one run of `ish transpile`.
type transpileJob struct {
	*settings
	output, from string
	report       bool
}

func newTranspileCommand(s *settings) *cobra.Command {
	job, shells := &transpileJob{settings: s}, []string{"bash", "sh", "zsh", "pwsh", "awk"}
	command := &cobra.Command{
		Use:   "transpile [flags] (FILE | -c CODE | -)",
		Short: "Translate a Bash, Zsh, PowerShell or awk script into ish",
		Long: `Translate a Bash, Zsh, PowerShell or awk script into ish, without running it.

The extension or the #! line says which shell FILE is for. CODE and standard input are taken for Bash.`,
		Example: `  ish transpile deploy.sh -o deploy.ish --report
  ish transpile -c 'for f in *.log; do gzip "$f"; done'`,
		Args: func(command *cobra.Command, args []string) error {
			switch {
			case len(args) > 1 || (len(args) == 1) == command.Flags().Changed(codeFlag):
				return usageError(command, "transpile takes one script: FILE, -c CODE, or - for standard input")
			case command.Flags().Changed("from") && !slices.Contains(shells, job.from):
				return usageError(command, "--from takes one of %s", strings.Join(shells, ", "))
			}
			return nil
		},
		RunE: job.run,
	}
	s.addCodeFlag(command)
	flags := command.Flags()
	flags.StringVarP(&job.output, "output", "o", "-", "write the translation to the file `OUT`")
	flags.StringVar(&job.from, "from", "", "the `SHELL` that the script is for: bash, sh, zsh, pwsh or awk")
	flags.BoolVar(&job.report, "report", false, "list on standard error what stayed dynamic, and why")
	_ = command.RegisterFlagCompletionFunc("from", cobra.FixedCompletions(shells, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	return command
}

func (j *transpileJob) run(command *cobra.Command, args []string) error {
	script, err := j.script(command, args)
	if err != nil {
		return err
	}
	if script.Language = j.from; j.from == "" && script.Path == "" && sources.Language("", script.Source) == "ish" {
		script.Language = "bash"
	}
	translation, err := j.translate(script)
	if err != nil {
		return err
	}
	if j.output == "-" {
		err = j.printer().Line(command.Context(), strings.TrimSuffix(translation.Text, "\n"))
	} else {
		err = withMachine(command, effect.ReadLocal|effect.WriteLocal, func(h *host.Handle) error { return j.save(h, script, translation.Text) })
	}
	for _, warning := range translation.Warnings {
		fmt.Fprintln(os.Stderr, render.Visible(fmt.Sprintf("%s:%d: warning: %s", script.Path+script.Name, warning.Line, warning.Text)))
	}
	if err == nil && j.report {
		printNotes(script.Path+script.Name, translation.Notes)
	}
	return err
}

func (s *settings) translate(script ish.Script) (ish.Translation, error) {
	session, err := s.newSession()
	if err != nil {
		return ish.Translation{}, err
	}
	defer session.Close()
	return session.Transpile(context.Background(), script)
}

func (j *transpileJob) save(h *host.Handle, script ish.Script, text string) error {
	var input fs.FileInfo // stays nil for code, and for input that cannot be examined
	switch {
	case script.Path != "":
		input, _ = h.Stat(script.Path)
	case script.Name == stdinName:
		input, _ = os.Stdin.Stat()
	}
	isFile := input != nil && input.Mode().IsRegular()
	if old, err := h.Stat(j.output); err == nil && isFile && os.SameFile(input, old) {
		return diag.New(diag.BadArg, "%s is the script itself, which would be lost", j.output).WithHint("give -o another name, ending in .ish")
	}
	if err := h.WriteFile(j.output, []byte(text)); err != nil || !isFile {
		return err
	}
	const executable = 0o111
	written, err := h.Stat(j.output)
	if err != nil || !written.Mode().IsRegular() || input.Mode()&^written.Mode()&executable == 0 {
		return err
	}
	return h.Chmod(j.output, written.Mode()|input.Mode()&executable)
}

func printNotes(name string, notes []ish.Note) {
	for _, note := range notes {
		fmt.Fprintln(os.Stderr, render.Visible(fmt.Sprintf("%s:%d: %s", name, note.Line, note.Text)))
	}
	if len(notes) == 0 {
		fmt.Fprintln(os.Stderr, render.Visible(name)+": nothing had to stay dynamic")
	}
}
