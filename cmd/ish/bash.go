package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/cmd/ish/internal/process"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/hosts"
	"github.com/ish-lang/ish/internal/shell/bashflags"
)

const bashUsage = `ish-bash is ish with the flags of Bash.

Usage:
  ish-bash [flags] FILE [ARGS...]
  ish-bash [flags] -c CODE [NAME [ARGS...]]
  ish-bash [flags] [-s] [ARGS...] < FILE

Flags:
  -e, -u, -x, -o NAME   turn on an option of set; + in place of - turns it off
  -O NAME, +O NAME      the same for an option of shopt
  -n                    only check the syntax
  -l, --login           read the profile files first, unless --noprofile is given
  -i                    be interactive, and read ~/.bashrc or --rcfile FILE first, unless --norc is given
  --posix               the same as -o posix
  --version             print the version`

// isBashName reports whether the program was started as ish-bash. Login puts a - before the name.
func isBashName(program string) bool {
	return strings.TrimPrefix(strings.TrimSuffix(filepath.Base(program), ".exe"), "-") == "ish-bash"
}

// actAsBash does what Bash does with a command line.
func (s *settings) actAsBash(program string, args []string) error {
	f, err := bashflags.Parse(args)
	switch {
	case err != nil:
		return diag.From(err).WithHint("see ish-bash --help")
	case f.Help:
		return s.printer().Line(context.Background(), bashUsage)
	case f.Version:
		return s.printer().Line(context.Background(), "ish-bash, version 5.2.0(1)-ish (ish "+buildVersion()+")")
	}
	if strings.HasPrefix(program, "-") {
		f.Turn("login_shell", true)
	}
	script := ish.Script{Language: "bash", Name: program, Args: f.Operands}
	switch {
	case f.Has("command"):
		script.Source = f.Operands[0]
		script.Name, script.Args = cutName(program, f.Operands[1:])
	case len(f.Operands) > 0 && !f.Has("stdin"):
		if script.Path, script.Args = findBashScript(f.Operands[0]), f.Operands[1:]; script.Path == "" {
			return withStatus(127, diag.New(diag.NotFound, "the script's name is empty"))
		}
	case term.IsTerminal(int(os.Stdin.Fd())) && !f.Has("noexec"):
		f.Turn("interactive", true)
		script.ShellOptions, script.Prelude = f.Options, f.Prelude(os.Getenv("BASH_ENV"))
		return s.interact(&script)
	default:
		f.Turn("stdin", true)
		if script.Source, err = process.ReadStdin(s.limits); err != nil {
			return err
		}
	}
	if f.Has("noexec") {
		_, err := s.translate(script)
		return err
	}
	script.ShellOptions, script.Prelude = f.Options, f.Prelude(os.Getenv("BASH_ENV"))
	if err = s.runAsShell(script); diag.Is(err, diag.BadArg) { // the name of an option, which only the shell can judge
		return withStatus(usageStatus, diag.From(err).At(nil, diag.Range{}))
	}
	return err
}

// runAsShell also hands the working directory back to Claude Code, where the gate would refuse its way of asking for that.
func (s *settings) runAsShell(script ish.Script) error {
	command, file := hosts.CutDirFile(script.Source)
	if file == "" {
		return s.runScript(script)
	}
	if gate, err := s.gate(); err != nil || !gate.Holds() {
		return s.runScript(script)
	}
	session, err := s.newSession()
	if err != nil {
		return err
	}
	script.Source = command
	if _, err := s.evaluateIn(session, script); err != nil {
		return err
	}
	dir, _ := session.Place()
	return file.Write(dir)
}

func withStatus(status int, e *diag.Error) *diag.Error {
	e.Status = status
	return e
}

// cutName divides what follows the code of -c into $0 and the arguments.
func cutName(otherwise string, operands []string) (name string, args []string) {
	if len(operands) == 0 {
		return otherwise, nil
	}
	return operands[0], operands[1:]
}

// findBashScript looks along PATH for a bare name that is not in the working directory.
func findBashScript(name string) string {
	if _, err := os.Stat(name); err == nil || filepath.Base(name) != name {
		return name
	}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.Mode().IsRegular() {
			return filepath.Join(folder, name)
		}
	}
	return name
}

func environmentPrelude() string { return bashflags.EnvironmentPrelude(os.Getenv("BASH_ENV")) }
