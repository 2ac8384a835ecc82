// Package aish reads AgentShell's command line, which ish takes under the name aish, as one of ish's own.
package aish

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ish-lang/ish/internal/diag"
)

// Usage is what aish --help prints.
const Usage = `aish is ish with the command line of AgentShell. It prints a summary first.

Usage:
  aish tree [DIR]                     the layout of a project
  aish view FILE[:A-B]                a file, a range of it, or a long file's outline
  aish search PATTERN [PATH]          the lines that match
  aish status                         the state of the git repository
  aish diff [--staged] [FILE | REF]   what has changed
  aish inspect                        the project, its repository and its set-up
  aish test -- PROGRAM [ARGS]         the tests that failed; ends it after 120 s
  aish build -- PROGRAM [ARGS]        errors and warnings; ends it after 120 s
  aish PROGRAM [ARGS]                 a summary of any other program; ends it after 30 s
  aish run -- PROGRAM [ARGS]          the same, even if it has the name of a command
  aish init [--yes] [--force] [--no-global]
  aish doctor [--agents]
  aish skill print HOST
  aish benchmark

Before the --, test, build and run take --timeout SECONDS, from 0.1 to 3600.
The status is the program's, or 2 for bad usage, 3 if aish fails, 124 after a
time-out and 127 if there is no such program.`

// AgentShell's statuses, and its limits in seconds.
const (
	statusUsage   = 2
	statusFailure = 3

	runTimeout, testTimeout = 30, 120
	minTimeout, maxTimeout  = 0.1, 3600
)

// IsName reports whether a program that is started under this name is aish.
func IsName(program string) bool {
	return strings.TrimSuffix(filepath.Base(program), ".exe") == "aish"
}

// commands gives the first words that name no program.
func commands() []string {
	return []string{"tree", "view", "search", "status", "diff", "inspect", "test", "build", "run", "init", "doctor", "skill", "benchmark"}
}

// Translate gives the arguments with which ish does what aish would. Its error is [pflag.ErrHelp] if [Usage] is asked for.
func Translate(args []string) ([]string, error) {
	if len(args) == 0 {
		return nil, misuse("aish needs a command, or a program to run")
	}
	switch first := args[0]; {
	case first == "-h", first == "--help":
		return nil, pflag.ErrHelp
	case first == "-V", first == "-v", first == "--version":
		return []string{"--version"}, nil
	case first == "test", first == "build", first == "run":
		return translateRun(first, args[1:])
	case slices.Contains(commands(), first):
		return args, nil
	case strings.HasPrefix(first, "-"):
		return nil, misuse("unknown flag: %s", first)
	}
	return observing("observe", runTimeout, args), nil
}

func translateRun(command string, args []string) ([]string, error) {
	flags := pflag.NewFlagSet(command, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SetInterspersed(false)
	verb, seconds := command, float64(testTimeout)
	if command == "run" {
		verb, seconds = "observe", runTimeout
	}
	flags.Float64Var(&seconds, "timeout", seconds, "")
	switch err := flags.Parse(args); {
	case errors.Is(err, pflag.ErrHelp):
		return nil, err
	case err != nil:
		return nil, misuse("%v", err)
	case flags.NArg() == 0, command == "run" && flags.ArgsLenAtDash() != 0:
		return nil, misuse("%s needs -- and then a program to run", command)
	case seconds >= minTimeout && seconds <= maxTimeout:
		return observing(verb, seconds, flags.Args()), nil
	}
	return nil, misuse("--timeout must be between %v and %v seconds", minTimeout, maxTimeout)
}

func observing(verb string, seconds float64, argv []string) []string {
	return append([]string{verb, "--timeout", strconv.FormatFloat(seconds, 'f', -1, 64), "--"}, argv...)
}

func misuse(format string, args ...any) error {
	e := diag.New(diag.BadArg, format, args...).WithHint("see aish --help")
	e.Status = statusUsage
	return e
}

// Failure words what became of a command line as aish does: a slip gets a suggestion, and ish's own failures have one status.
// A refusal keeps its own, since AgentShell has none and an agent must tell it apart.
func Failure(args []string, e *diag.Error) *diag.Error {
	switch {
	case e.Code == diag.ToolMissing:
		if !slices.Contains(commands(), args[0]) {
			e.DidYouMean = append(diag.Closest(args[0], commands()), e.DidYouMean...)
		}
	case e.Status != statusUsage && e.Code.Unwinding() != diag.CleanupOnly:
		e.Status = statusFailure
	}
	return e
}
