// Package repl is the interactive ish: it reads entries from the terminal,
// runs them in one session and shows their values.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/peterh/liner"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/value"
)

// A Config says what a REPL works with. The caller passes SIGINT on to the Session.
type Config struct {
	Session   *ish.Session
	Printer   *render.Printer
	SkipRC    bool
	Sandboxed bool            // the real files are not the session's, so none is run or completed
	Shell     *ish.Script     // if set, it runs in place of the start-up file, and every entry is in its language
	Quit      <-chan struct{} // closed to end the REPL once no code is running
}

type repl struct {
	Config
	editor  *editor
	history *history // nil if it cannot be kept
	entries int
}

// Run reads and runs entries until the input ends or one calls exit, which gives E_EXITED.
func Run(ctx context.Context, config Config) error {
	// Ctrl-\ is for the program in the foreground.
	quits := make(chan os.Signal, 1)
	signal.Notify(quits, syscall.SIGQUIT)
	defer signal.Stop(quits)

	r := &repl{Config: config}
	if err := r.report(r.runRC(ctx)); err != nil {
		return err
	}
	var err error
	if r.editor, err = newEditor(config.Quit); err != nil {
		return err
	}
	defer r.editor.close()
	r.loadHistory()

	for {
		entry, err := r.read()
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, errQuit):
			return nil
		case errors.Is(err, liner.ErrPromptAborted), err == nil && strings.TrimSpace(entry) == "":
			continue
		case err != nil:
			return diag.New(diag.IO, "cannot read from the terminal: %w", err)
		}
		r.remember(entry)
		if err := r.report(r.run(ctx, entry)); err != nil {
			return err
		}
	}
}

// runRC runs the user's start-up file. Only one that the user has named needs to exist.
func (r *repl) runRC(ctx context.Context) error {
	if r.Shell != nil {
		_, err := r.Session.Eval(ctx, *r.Shell)
		return err
	}
	path, named := rcPath()
	if _, err := os.Stat(path); r.SkipRC || r.Sandboxed || !named && host.IsMissing(err) {
		return nil
	}
	_, err := r.Session.Eval(ctx, ish.Script{Path: path})
	return err
}

// read gathers lines until they make a whole entry, or one that no further line could mend.
func (r *repl) read() (string, error) {
	r.freshLine()
	prompt := promptFor(r.Session, render.ScreenOf(r.Printer.Stdout).Width)
	entry := ""
	for {
		line, err := r.editor.readLine(prompt, completer{r.Session, entry, r.Sandboxed}.complete)
		if errors.Is(err, io.EOF) && entry != "" {
			return strings.TrimSuffix(entry, "\n"), nil // running it shows what is missing
		}
		if err != nil {
			return "", err
		}
		entry += line
		if _, incomplete := r.classify(entry); !incomplete {
			return entry, nil
		}
		entry, prompt = entry+"\n", continuation(prompt)
	}
}

func (r *repl) classify(entry string) (language string, incomplete bool) {
	script := ish.Script{Source: entry}
	if r.Shell != nil {
		script.Language = r.Shell.Language
	}
	return r.Session.Classify(script)
}

func (r *repl) runShell(ctx context.Context, language, entry string) error {
	if r.Shell == nil {
		r.Printer.Note("[bash]")
	}
	_, err := r.Session.Eval(ctx, ish.Script{Name: "ish", Source: entry, Language: language, ShellOptions: []string{"interactive"}})
	if !diag.Is(err, diag.ToolFailed) {
		return err
	}
	r.freshLine()
	r.Printer.Note(fmt.Sprintf("[status %d]", diag.From(err).Status))
	return nil
}

func (r *repl) run(ctx context.Context, entry string) error {
	if language, _ := r.classify(entry); language != "ish" {
		return r.runShell(ctx, language, entry)
	}
	r.entries++
	result, err := r.Session.Eval(ctx, ish.Script{Name: fmt.Sprintf("<entry %d>", r.entries), Source: entry, Language: "ish"})
	if err != nil || result.IsNull() {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	r.freshLine()
	return r.Printer.Value(ctx, value.Value(result))
}

// report shows an error, unless it is one that ends the REPL: that it returns.
func (r *repl) report(err error) error {
	if err == nil || diag.Is(err, diag.Exited) || diag.Is(err, diag.OutputClosed) {
		return err
	}
	select {
	case <-r.Quit:
		return err
	default:
	}
	r.freshLine()
	r.Printer.Error(err)
	return nil
}

// freshLine keeps output that lacks a final newline from being written over or run into.
func (r *repl) freshLine() {
	fmt.Fprint(r.Printer.Stdout, render.ScreenOf(r.Printer.Stdout).FreshLine())
}

func (r *repl) loadHistory() {
	var entries []string
	path, err := historyPath()
	if err == nil {
		r.history = &history{path}
		entries, err = r.history.load()
	}
	for _, entry := range entries {
		r.editor.remember(entry)
	}
	r.checkHistory(err)
}

func (r *repl) remember(entry string) {
	r.editor.remember(entry)
	if r.history != nil {
		r.checkHistory(r.history.add(entry))
	}
}

// checkHistory reports the first failure to keep the history, and carries on without.
func (r *repl) checkHistory(err error) {
	if err != nil {
		r.history = nil
		r.Printer.Error(diag.New(diag.IO, "the history will not be saved: %w", err).
			WithHint("%s names the folder to keep it in", stateVariable))
	}
}
