package ish

import (
	"cmp"
	"io"
	"path/filepath"
	"time"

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

	Limits Limits
	// Deterministic makes UTC the local time zone.
	Deterministic bool

	// These turn on the effect gate, as the flags of the same names do. So do the IRONSHELL_ variables in Env.
	// All are read once, by [NewSession]; docs/security.md has their meaning.
	Agent     bool
	Policy    string // "strict", "contained", "permissive" or a file
	Workspace string

	ownsProcess bool
}

// Limits bound each run. One that passes a limit ends with E_BUDGET_EXCEEDED, which
// it cannot catch. A zero field means no limit, except where it names a default.
type Limits struct {
	Steps  int64         // calls, jumps and items that pass through pipelines
	Depth  int           // nested calls; 100,000 by default
	Memory int64         // bytes of live heap in the whole process; 1 GiB by default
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

func (o Options) hostConfig() host.Config {
	return host.Config{
		Dir: o.Dir, Env: o.Env, Stdin: o.Stdin, Stdout: o.Stdout, Stderr: o.Stderr, Deterministic: o.Deterministic,
		OwnsProcess: o.ownsProcess,
	}
}

func (o Options) gateSettings() guard.Settings {
	return guard.Settings{
		Agent: o.Agent, Policy: o.Policy, Workspace: o.Workspace, Dir: cmp.Or(o.Dir, string(filepath.Separator)), Env: o.Env,
		Library: stdlib.Library,
	}
}
