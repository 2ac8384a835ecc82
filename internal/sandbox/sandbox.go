// Package sandbox puts a session on a virtual machine: a file system in memory with real folders mounted in it,
// a made-up user, and no programs or network but those that are listed. docs/sandbox.md says what it promises.
package sandbox

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// The quota, unless another is given.
const (
	defaultFileSize = 64 << 20
	defaultFiles    = 100_000
	defaultBytes    = 128 << 20
)

// Settings say what is in a sandbox. The root package's Sandbox has their meaning.
type Settings struct {
	Files           map[string]string
	Mounts          []Mount
	Dir             string
	Env             []string
	User, Hostname  string
	Hosts, Programs []string

	MaxFileSize, MaxFiles, MaxBytes int64

	Utilities func() []string // sorted
}

// A Sandbox holds what its session has open on the real machine. Close does nothing on nil.
type Sandbox struct {
	root     *vfs.Memory
	mounts   []mounted
	network  *network
	programs *programs // nil if there are none
}

// New makes a sandbox, and changes config, which describes the real machine, so that the host sees only the sandbox.
func New(settings Settings, config *host.Config) (_ *Sandbox, err error) {
	s := new(Sandbox)
	defer func() {
		if err != nil {
			s.Close()
		}
	}()
	virtual, err := settings.machine()
	if err != nil {
		return nil, err
	}
	if s.network, err = newNetwork(settings.Hosts, config.Env); err != nil {
		return nil, err
	}
	names := settings.Utilities
	if len(settings.Programs) > 0 {
		if s.programs, err = findPrograms(s, settings.Programs, config.Dir, config.Env); err != nil {
			return nil, err
		}
		names, config.Utilities = s.programs.among(names, config.Utilities)
		virtual.Launch = s.programs.launch
	}
	root, err := newRoot(virtual, names)
	if err != nil {
		return nil, err
	}
	if config.FS, err = s.mountAll(root, settings.Mounts, config.Dir, virtual.Quota); err != nil {
		return nil, err
	}
	home := cmp.Or(s.placeOf(realHome(config.Env)), virtual.Home())
	dir := cmp.Or(settings.Dir, s.placeOf(config.Dir), home)
	if err := makeFolder(config.FS, dir); err != nil {
		return nil, misconfigured("cannot start in %s: %s", dir, host.Reason(err))
	}
	s.root = root
	root.Limit(virtual.Quota)
	if err := writeAll(root, dir, settings.Files); err != nil {
		return nil, err
	}
	config.Env = append([]string{
		"HOME=" + home, "USER=" + virtual.User, "LOGNAME=" + virtual.User, "PWD=" + dir,
		"PATH=/usr/local/bin:/usr/bin:/bin", "SHELL=/bin/bash", "LANG=C.UTF-8",
	}, settings.Env...)
	config.Dir, config.Sandbox, config.Transport = dir, virtual, s.network
	config.OwnsProcess = false
	return s, nil
}

func realHome(env []string) string {
	for _, entry := range slices.Backward(env) {
		if home, ok := strings.CutPrefix(entry, "HOME="); ok {
			return home
		}
	}
	return ""
}

// machine checks the settings, and gives the facts that they make up.
func (s Settings) machine() (*host.Sandbox, error) {
	virtual := &host.Sandbox{
		User: cmp.Or(s.User, "user"), Hostname: cmp.Or(s.Hostname, "sandbox"),
		Quota: &vfs.Quota{
			FileSize: cmp.Or(s.MaxFileSize, defaultFileSize), Files: cmp.Or(s.MaxFiles, defaultFiles), Bytes: cmp.Or(s.MaxBytes, defaultBytes),
		},
	}
	malformed := slices.IndexFunc(s.Env, func(entry string) bool { return strings.IndexByte(entry, '=') < 1 || strings.ContainsRune(entry, 0) })
	switch {
	case !isPlainName(virtual.User):
		return nil, misconfigured("%q cannot be the name of a user", virtual.User)
	case !isPlainName(virtual.Hostname):
		return nil, misconfigured("%q cannot be the name of a host", virtual.Hostname)
	case malformed >= 0:
		return nil, misconfigured("%q is not of the form NAME=value", s.Env[malformed])
	case s.Dir != "" && s.Dir[0] != '/':
		return nil, misconfigured("the sandbox's working directory %q has no absolute path", s.Dir)
	case min(s.MaxFileSize, s.MaxFiles, s.MaxBytes) < 0:
		return nil, misconfigured("a limit on files cannot be negative")
	}
	return virtual, nil
}

func isPlainName(name string) bool {
	return name[0] != '.' && name[0] != '-' && !strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`/\:`, r) })
}

// misconfigured makes the error for a sandbox that cannot start as it was asked to.
func misconfigured(format string, args ...any) *diag.Error {
	e := diag.New(diag.BadArg, format, args...)
	e.Status = 2
	return e
}

// Close releases the mounted folders, the connections and the jail.
func (s *Sandbox) Close() {
	if s == nil {
		return
	}
	s.programs.close()
	s.network.close()
	for _, m := range s.mounts {
		_ = m.folder.Close() // nothing was written through the descriptor itself
	}
}
