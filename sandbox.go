package ish

import (
	"cmp"
	"time"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/sandbox"
)

// A Sandbox is a virtual machine for untrusted scripts. The zero Sandbox has a file system in memory, the utilities
// that run inside this process, and nothing of the real machine. docs/sandbox.md says what it promises.
type Sandbox struct {
	// Files are in memory from the start, by absolute name or from Dir. One that starts with #! is executable.
	// A mount at the same place hides it.
	Files  map[string]string
	Mounts []Mount
	// Dir is where scripts start, and is made if need be. If it is empty they start in the
	// mount that holds [Options.Dir], or else in the user's home.
	Dir string
	Env []string // NAME=value, on top of HOME, PATH and the like; scripts see nothing of [Options.Env]

	User     string // "user" if empty
	Hostname string // "sandbox" if empty

	Hosts    []string // that HTTP may reach: example.com, *.example.com, localhost:8080 or 192.0.2.0/24
	Programs []string // real ones that may run, confined to the real mounts: paths, or names on the PATH of [Options.Env]

	// These bound what scripts add to memory and mounts over the life of the session. Passing one is E_BUDGET_EXCEEDED.
	MaxFileSize int64 // bytes in one file; 64 MiB if zero
	MaxFiles    int64 // files, folders and links; 100,000 if zero
	MaxBytes    int64 // bytes in all files; 128 MiB if zero
}

// A Mount brings a real folder into a [Sandbox]. No name or link in it leads to the rest of the real machine.
type Mount struct {
	Dir  string // on the real machine, relative to [Options.Dir]
	At   string // an absolute path in the sandbox; the folder's own if empty
	Mode MountMode
}

// A MountMode says what becomes of changes to a [Mount].
type MountMode int

// The modes.
const (
	ReadOnly  MountMode = iota // they fail
	ReadWrite                  // they reach the real folder
	Overlay                    // they are kept in memory, and end with the session
)

// inSandbox fills in the limits that a sandbox has by default.
func (l Limits) inSandbox() host.Limits {
	return host.Limits{
		Steps: cmp.Or(l.Steps, 50_000_000), Depth: cmp.Or(l.Depth, 1000), Memory: cmp.Or(l.Memory, 192<<20),
		Output: cmp.Or(l.Output, 16<<20), Time: cmp.Or(l.Time, time.Minute),
	}
}

// enter changes config so that the host sees only the sandbox.
func (s *Sandbox) enter(config *host.Config, programs func() []string) (*sandbox.Sandbox, error) {
	settings := sandbox.Settings{
		Files: s.Files, Dir: s.Dir, Env: s.Env, User: s.User, Hostname: s.Hostname, Hosts: s.Hosts, Programs: s.Programs,
		MaxFileSize: s.MaxFileSize, MaxFiles: s.MaxFiles, MaxBytes: s.MaxBytes, Utilities: programs,
	}
	for _, m := range s.Mounts {
		settings.Mounts = append(settings.Mounts, sandbox.Mount{Dir: m.Dir, At: m.At, Mode: sandbox.Mode(m.Mode)})
	}
	return sandbox.New(settings, config)
}
