package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/journal"
	"github.com/ish-lang/ish/internal/secret"
	"github.com/ish-lang/ish/internal/trial"
)

// A trying is one use of ish try. It starts ish again, with the same arguments, in the view.
type trying struct {
	*settings
	gate                    guard.Settings
	onlyDiff, apply, inCopy bool
}

func newTryCommand(s *settings) *cobra.Command {
	t := &trying{settings: s}
	command := &cobra.Command{
		Use:   "try [flags] (FILE | -c CODE | -- PROGRAM) [ARGS...]",
		Short: "Run against a view of the workspace, show the diff, and then apply or discard it",
		Long: `Run against a view of the workspace, show the diff, and then apply or discard it.

Without --apply or --diff, a person at a terminal is asked; otherwise the changes are
discarded. Only files are held back: what goes over the network really happens.`,
		RunE: t.run,
	}
	s.makeRunner(command)
	command.Flags().BoolVar(&t.onlyDiff, "diff", false, "show the changes, and discard them")
	command.Flags().BoolVar(&t.apply, "apply", false, "apply the changes if the run succeeds")
	command.Flags().BoolVar(&t.inCopy, "copy", false, "work in a copy, even where the kernel has an overlay")
	for _, name := range []string{"no-rc", "atomic"} {
		command.Flags().Lookup(name).Hidden = true
	}
	return command
}

func (t *trying) run(command *cobra.Command, args []string) (err error) {
	if t.gate, err = t.settings.gate(); err != nil {
		return err
	}
	if len(args) == 0 && !command.Flags().Changed(codeFlag) {
		return usageError(command, "try needs a script, or -- and a program")
	}
	if t.apply && t.onlyDiff {
		return usageError(command, "give --apply or --diff, not both")
	}
	if t.gate.TrialOf() != "" {
		return t.runInView(command, args)
	}
	workspace, err := filepath.Abs(cmp.Or(t.gate.Workspace, "."))
	if err == nil {
		workspace, err = filepath.EvalSymlinks(workspace)
	}
	if err != nil {
		return diag.New(diag.BadArg, "cannot use the workspace: %w", err)
	}
	t.gate.Dir = workspace
	j := guard.Office{Settings: &t.gate}.NewJournal(os.Stderr)
	defer j.Close()
	return t.try(command.Context(), j, strings.TrimSpace("try "+t.code+" "+strings.Join(args, " ")))
}

func (t *trying) runInView(command *cobra.Command, args []string) error {
	t.workspace = t.gate.TrialOf()
	if !command.Flags().Changed(codeFlag) && t.dashed {
		return t.runScript(programScript(args))
	}
	script, err := t.script(command, args)
	if err != nil {
		return err
	}
	if script.Path != "" && !filepath.IsAbs(script.Path) && !filepath.IsLocal(script.Path) { // a copy has other neighbours
		script.Path = filepath.Join(t.gate.Dir, script.Path)
	}
	script.Prelude = environmentPrelude()
	return t.runScript(script)
}

func (t *trying) try(ctx context.Context, j *journal.Journal, what string) error {
	view, err := trial.New(j.Workspace)
	if err != nil {
		return err
	}
	defer view.Close()
	changes, err := j.Try(ctx)
	if err != nil {
		return err
	}
	child, err := t.start(view, changes, j)
	if err != nil {
		return err
	}
	status := await(child)
	diff, err := changes.Review(view.Root, func(path string) bool { return t.gate.Agent && secret.IsFile(path) })
	if err == nil && diff != "" {
		err = t.printLines(ctx, strings.Split(strings.TrimSuffix(diff, "\n"), "\n"))
	}
	switch count := len(changes.Changes); {
	case err != nil:
		return err
	case count == 0:
		j.Notice("try_unchanged", j.Workspace, "nothing changed")
	case !t.isAccepted(count, status):
		j.Notice("try_discarded", j.Workspace, fmt.Sprintf("changes discarded: %d; --apply keeps those of a run that succeeds", count))
	default:
		result, err := changes.Apply(what)
		if err != nil {
			return err
		}
		message := fmt.Sprintf("changes applied: %d; `ish undo` takes them back", len(result.Changes))
		for _, loss := range result.Lost {
			message += fmt.Sprintf("; not applied: %s (%s)", loss.What, loss.Why)
		}
		j.Notice("try_applied", j.Workspace, message)
	}
	if status != 0 {
		return diag.Exit(status)
	}
	return nil
}

func (t *trying) start(view *trial.View, changes *journal.Trial, j *journal.Journal) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, diag.New(diag.IO, "cannot find ish itself: %w", err)
	}
	prepare := func(copied string) *exec.Cmd {
		env := append(os.Environ(), guard.TrialEnv(view.Scratch, j.Workspace, copied)...)
		return &exec.Cmd{Path: self, Args: os.Args, Env: env, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	}
	why := "as asked"
	if child := prepare(""); !t.inCopy {
		if err = view.StartInOverlay(child); err == nil {
			return child, nil
		}
		why = "as there is no overlay (" + err.Error() + ")"
	}
	j.Notice("try_in_copy", j.Workspace, "working in a copy of the workspace, "+why)
	return view.StartInCopy(prepare, changes.CopyTo)
}

// await gives a child's status, and passes signals on to it meanwhile.
func await(child *exec.Cmd) int {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer close(signals)
	defer signal.Stop(signals)
	go func() {
		for sig := range signals {
			if sig != os.Interrupt || !term.IsTerminal(int(os.Stdin.Fd())) { // a terminal has sent it to both
				_ = child.Process.Signal(sig) // it may have just ended
			}
		}
	}()
	_ = child.Wait() // its state says how it ended
	if status, ok := child.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return child.ProcessState.ExitCode()
}

func (t *trying) isAccepted(count, status int) bool {
	if t.apply || t.onlyDiff || t.gate.Agent || !hasPerson() {
		return t.apply && status == 0
	}
	if status != 0 {
		fmt.Fprintf(os.Stderr, "ish: the run failed, with status %d\n", status)
	}
	return confirm(fmt.Sprintf("apply these changes (%d)?", count))
}

func hasPerson() bool {
	return term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stderr.Fd()))
}

func confirm(question string) bool {
	fmt.Fprintf(os.Stderr, "ish: %s [y/N] ", question)
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n') // no answer is no
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}
