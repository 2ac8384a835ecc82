// Package reformat applies the formatter to files and streams.
package reformat

import (
	"io"
	"path/filepath"

	ishfmt "github.com/ish-lang/ish/fmt"
	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/sources"
	"github.com/ish-lang/ish/internal/textdiff"
)

// Effects are what a Job needs of its host.
const Effects = effect.ReadLocal | effect.WriteLocal

// The exit statuses, of which the highest counts.
const (
	unformatted = 1
	failed      = 2
)

// A Job is one run of `ish fmt`.
type Job struct {
	Host        *host.Handle
	Report      func(error)
	Check, Diff bool // tell of changes rather than make them

	status int
}

// Run formats each path, going on after a failure, and gives the exit status.
func (j *Job) Run(paths []string) int {
	for _, path := range paths {
		if path == "-" {
			j.note(j.stdin())
			continue
		}
		files, err := sources.Find(j.Host, path, 0)
		j.note(err)
		for _, file := range files {
			j.note(j.file(file))
		}
	}
	return j.status
}

func (j *Job) note(err error) {
	if err != nil {
		j.status = failed
		j.Report(err)
	}
}

func (j *Job) stdin() error {
	text, err := j.Host.ReadAll(j.Host.Stdin())
	if err != nil {
		return err
	}
	return j.format("<stdin>", string(text), j.print)
}

func (j *Job) file(name string) error {
	text, err := j.Host.ReadFile(name)
	if err == nil {
		err = sources.RequireIsh(name, string(text))
	}
	if err != nil {
		return err
	}
	return j.format(name, string(text), func(after string) error {
		if after == string(text) {
			return nil
		}
		return j.Host.WriteFile(name, []byte(after))
	})
}

func (j *Job) format(name, before string, keep func(after string) error) error {
	file, err := grammar.Parse(&ast.Source{Name: name, Text: before})
	if err != nil {
		return err
	}
	after := ishfmt.Format(file)
	switch {
	case !j.Check && !j.Diff:
		return keep(after)
	case after == before:
		return nil
	}
	j.status = max(j.status, unformatted)
	if !j.Diff {
		return j.print(name + "\n")
	}
	diff, err := textdiff.Compare(before, after, j.Host.Budget().Err)
	if err != nil {
		return err
	}
	const context = 3
	return j.print(diff.Unified(filepath.ToSlash(name), filepath.ToSlash(name), context))
}

func (j *Job) print(text string) error {
	_, err := io.WriteString(j.Host.Stdout(), text)
	return err
}
