package repl

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/peterh/liner"

	"github.com/ish-lang/ish/internal/diag"
)

// newlineMark stands for a line end in a recalled entry, since liner edits only one line.
const newlineMark = "␤"

var errQuit = errors.New("asked to quit")

// An editor reads lines from the terminal. Between lines the terminal is in its normal
// mode, as the programs that an entry starts expect.
type editor struct {
	liner           *liner.State
	normal, editing liner.ModeApplier
	quit            <-chan struct{}
}

func newEditor(quit <-chan struct{}) (*editor, error) {
	normal, normalErr := liner.TerminalMode()
	state := liner.NewLiner()
	editing, editingErr := liner.TerminalMode()
	if err := errors.Join(normalErr, editingErr); err != nil {
		_ = state.Close()
		return nil, diag.New(diag.IO, "cannot use the terminal: %w", err)
	}
	state.SetCtrlCAborts(true)
	state.SetMultiLineMode(true)
	state.SetTabCompletionStyle(liner.TabPrints)
	e := &editor{liner: state, normal: normal, editing: editing, quit: quit}
	apply(normal)
	return e, nil
}

func (e *editor) close() { _ = e.liner.Close() }

// apply passes over a failure: the terminal has gone, which the next read finds out.
func apply(mode liner.ModeApplier) { _ = mode.ApplyMode() }

func (e *editor) remember(entry string) {
	e.liner.AppendHistory(strings.ReplaceAll(entry, "\n", newlineMark))
}

func (e *editor) readLine(prompt string, complete liner.WordCompleter) (string, error) {
	type result struct {
		line string
		err  error
	}
	e.liner.SetWordCompleter(complete)
	apply(e.editing)
	defer apply(e.normal)

	// A prompt cannot be called off, so it is left behind if the process has to end.
	done := make(chan result, 1)
	go func() {
		line, err := e.liner.Prompt(prompt)
		done <- result{line, err}
	}()
	select {
	case <-e.quit:
		fmt.Println()
		return "", errQuit
	case r := <-done:
		if errors.Is(r.err, io.EOF) {
			fmt.Println()
		}
		return strings.ReplaceAll(r.line, newlineMark, "\n"), r.err
	}
}
