package ish

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib"
)

// Options say what a [Session] starts with. With the zero Options it has the real file
// system, but none of this process's directory, environment or streams; see [Inherited].
type Options struct {
	Dir string   // the working directory, which must be absolute; the root if empty
	Env []string // NAME=value

	Stdin          io.Reader // empty if nil
	Stdout, Stderr io.Writer // discarded if nil

	// Sandbox, unless it is nil, is all that scripts see. Dir and Env then only describe the real machine, to find what
	// the sandbox names there. It takes the place of the effect gate, so it cannot be given with Policy or Workspace.
	Sandbox *Sandbox

	Limits Limits
	// Deterministic gives scripts and their programs UTC, the locale C.UTF-8, and no terminal to write to.
	// So does IRONSHELL_DETERMINISTIC=1 in Env.
	Deterministic bool
	// NoUtilities starts the system's own cat, grep and so on, even where ish's would do the same without a process.
	// So does IRONSHELL_UTILITIES=off in Env.
	NoUtilities bool

	// These turn on the effect gate, as the flags of the same names do. So do the IRONSHELL_ variables in Env.
	// All are read once, by [NewSession]; docs/security.md has their meaning.
	Agent     bool
	Policy    string // "strict", "contained", "permissive" or a file
	Workspace string

	Builtins []Builtin // for ish code, beside the usual ones
	Commands []Command // for every language
	// Restore, unless it is nil, is what [Session.Snapshot] gave, and the session starts in that state.
	// A snapshot holds no options, so give the same builtins, commands and mounts again.
	Restore []byte

	ownsProcess bool
}

// Limits bound each run. One that passes a limit ends with E_BUDGET_EXCEEDED, which
// it cannot catch. A zero field means no limit, except where it names a default.
// In a [Sandbox] each has a default: 50 million steps, a depth of 1,000, 192 MiB of memory, 16 MiB of output and a minute.
type Limits struct {
	Steps  int64         // calls, jumps and items that pass through pipelines; costlier work counts as several
	Depth  int           // nested calls; 100,000 by default
	Memory int64         // bytes of live data, with what earlier runs left; 1 GiB by default
	Output int64         // bytes written to Stdout and Stderr
	Time   time.Duration // wall time
}

// Inherited returns Options with this process's directory, environment and standard streams.
// Only with them does a shell script's trap catch the process's signals.
func Inherited() Options {
	system := host.System()
	return Options{
		Dir: system.Dir, Env: system.Env, Stdin: system.Stdin, Stdout: system.Stdout, Stderr: system.Stderr, ownsProcess: true,
	}
}

// steadied takes away what differs from one user to the next, if the session is to be deterministic.
func (o Options) steadied() (Options, error) {
	settings := o.gateSettings()
	display, err := settings.Display()
	if o.Deterministic = o.Deterministic || display.Deterministic; !o.Deterministic {
		return o, err
	}
	o.Env = slices.DeleteFunc(slices.Clone(o.Env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return strings.HasPrefix(name, "LC_") || slices.Contains([]string{
			"TZ", "LANG", "LANGUAGE", "TERM", "COLORTERM", "COLUMNS", "LINES", "NO_COLOR", "FORCE_COLOR", "CLICOLOR", "CLICOLOR_FORCE",
		}, name)
	})
	steady := []string{"TZ=UTC", "LANG=C.UTF-8", "TERM=dumb", "NO_COLOR=1"}
	if o.Env = append(o.Env, steady...); o.Sandbox != nil {
		o.Sandbox = new(*o.Sandbox)
		o.Sandbox.Env = slices.Concat(o.Sandbox.Env, steady)
	}
	joint := host.SamePlace(o.Stdout, o.Stderr)
	if o.Stdout = noTerminal(o.Stdout); joint {
		o.Stderr = o.Stdout
	} else {
		o.Stderr = noTerminal(o.Stderr)
	}
	return o, err
}

// noTerminal hides that w is a terminal, so that programs get a pipe.
func noTerminal(w io.Writer) io.Writer {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &struct{ io.Writer }{w}
	}
	return w
}

func (o Options) hostConfig() host.Config {
	return host.Config{
		Dir: o.Dir, Env: o.Env, Stdin: o.Stdin, Stdout: o.Stdout, Stderr: o.Stderr, Deterministic: o.Deterministic,
		OwnsProcess: o.ownsProcess, Utilities: withCommands(o.Commands, o.utilities()),
	}
}

// utilities gives the programs that may run inside this process.
func (o Options) utilities() func(name string) *host.Utility {
	switch {
	case o.Sandbox != nil: // it has no others
	case o.NoUtilities || slices.Contains(o.Env, "IRONSHELL_UTILITIES=off"):
		return nil
	case slices.Contains(o.Env, "IRONSHELL_UTILITIES=always"):
		return func(name string) *host.Utility {
			u := stdlib.Utility(name)
			if u != nil {
				u.Always = true
			}
			return u
		}
	}
	return stdlib.Utility
}

func (o Options) gateSettings() guard.Settings {
	return guard.Settings{
		Agent: o.Agent, Sandbox: o.Sandbox != nil, Policy: o.Policy, Workspace: o.Workspace, Dir: cmp.Or(o.Dir, string(filepath.Separator)), Env: o.Env,
	}
}
