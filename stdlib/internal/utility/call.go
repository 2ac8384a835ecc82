package utility

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

// A Call is one run of a utility. It is for one goroutine.
type Call struct {
	Host   *host.Handle
	Budget *host.Budget

	Name     string
	Args     []string // as they were given, without the name
	Flags    []Flag   // in order
	Operands []string

	Stdin  *Input
	Stdout *Output
	Stderr io.Writer

	Status int

	utility  *Utility
	calledAs string
	writeErr error // why standard output failed
	fatal    error // what ends the whole run
}

func (u *Utility) newCall(h *host.Handle, argv []string) *Call {
	c := &Call{Host: h, Budget: h.Budget(), Name: u.Name, Args: argv[1:], utility: u, calledAs: argv[0]}
	c.Stdin = &Input{File: h.StreamFile(host.Stdin), call: c}
	return c
}

// Env gives a variable of the utility's environment, or "".
func (c *Call) Env(name string) string {
	value, _ := c.LookupEnv(name)
	return value
}

// LookupEnv is [Call.Env] that also says whether the variable is set.
func (c *Call) LookupEnv(name string) (string, bool) {
	if c.Host == nil {
		return "", false
	}
	return c.Host.OwnVariable(name)
}

// Locale gives the name of the locale for a category such as "LC_COLLATE".
func (c *Call) Locale(category string) string {
	return cmp.Or(c.Env("LC_ALL"), c.Env(category), c.Env("LANG"), "C")
}

// IsUTF8 reports whether characters are those of UTF-8, and not bytes.
func (c *Call) IsUTF8() bool {
	_, charset, _ := strings.Cut(c.Locale("LC_CTYPE"), ".")
	return strings.EqualFold(charset, "UTF-8") || strings.EqualFold(charset, "utf8")
}

// IsC reports whether the locale is C, POSIX or C.UTF-8: text sorts by its bytes, and numbers and dates have their plain forms.
func (c *Call) IsC() bool {
	for _, category := range [...]string{"LC_CTYPE", "LC_COLLATE", "LC_NUMERIC", "LC_TIME"} {
		if language, _, _ := strings.Cut(c.Locale(category), "."); language != "C" && language != "POSIX" {
			return false
		}
	}
	return true
}

// IsTerminal reports whether one of the utility's streams is a terminal.
func (c *Call) IsTerminal(s host.Stream) bool { return c.Host.Terminal(s).IsTerminal }

// Printf writes to standard output. A failure is reported when the utility ends.
func (c *Call) Printf(format string, args ...any) { _, _ = fmt.Fprintf(c.Stdout, format, args...) }

// Warn writes a line on standard error, after the utility's name. An argument that is an error of the host
// is shown in the system's words, such as "No such file or directory". One that [Ends] ends the run instead.
func (c *Call) Warn(format string, args ...any) {
	shown := make([]any, len(args))
	for i, arg := range args {
		shown[i] = arg
		if err, ok := arg.(error); ok {
			if Ends(err) {
				c.end(err)
				return
			}
			shown[i] = reason(err)
		}
	}
	_, _ = io.WriteString(c.Stderr, c.calledAs+": "+fmt.Sprintf(format, shown...)+"\n") // there is nowhere left to complain
}

// reason words an error, and keeps what was put before a failure of the host with %w.
func reason(err error) string {
	if coded, ok := errors.AsType[*diag.Error](err); ok {
		return strings.Replace(err.Error(), coded.Error(), host.Reason(coded), 1)
	}
	if cause, ok := errors.AsType[host.Errno](err); ok {
		return strings.Replace(err.Error(), cause.Error(), host.Reason(cause), 1)
	}
	return err.Error()
}

// Fail is [Call.Warn] that also sets the status of trouble. The utility goes on.
func (c *Call) Fail(format string, args ...any) {
	c.Warn(format, args...)
	c.Status = c.utility.trouble()
}

// end makes whatever the utility tries next fail, so that it cannot go on past a refusal or a limit.
func (c *Call) end(err error) {
	if c.fatal == nil {
		c.fatal = err
		c.Budget.Interrupt()
	}
}

// The statuses of a command that did not start.
const (
	StatusCannotRun = 126
	StatusNotFound  = 127
)

// Start starts a program or a utility, once standard output is flushed. A stream that is nil is the utility's own.
func (c *Call) Start(command host.Command) (*host.Process, error) {
	if err := c.Stdout.Flush(); err != nil {
		return nil, err
	}
	if command.Stdin == nil || command.Stdin == io.Reader(c.Stdin) {
		command.Stdin = c.Host.Stdin()
	}
	if command.Stdout == nil || command.Stdout == io.Writer(c.Stdout) {
		command.Stdout = c.Host.Stdout()
	}
	if command.Stderr == nil || command.Stderr == c.Stderr {
		command.Stderr = c.Host.Stderr()
	}
	p, err := c.Host.Start(command)
	if !errors.Is(err, host.ErrNotProgram) {
		return p, err
	}
	script := command.Argv[0] // which has no #! line, and so goes to sh, as execvp has it
	if !strings.Contains(script, "/") {
		if script, err = c.Host.LookPath(script); err != nil {
			return nil, err
		}
	}
	command.Argv = append([]string{"/bin/sh", script}, command.Argv[1:]...)
	return c.Host.Start(command)
}

// Run is [Call.Start], and waits. Each of the changes may set more of the command.
func (c *Call) Run(argv []string, changes ...func(*host.Command)) (host.Exit, error) {
	command := host.Command{Argv: argv}
	for _, change := range changes {
		change(&command)
	}
	p, err := c.Start(command)
	if err != nil {
		return host.Exit{}, err
	}
	return c.Host.Wait(p)
}

// StartStatus gives the usual status for a command that failed to start.
func StartStatus(err error) int {
	if errors.Is(err, fs.ErrNotExist) {
		return StatusNotFound
	}
	return StatusCannotRun
}
