package host

import (
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

const onWindows = runtime.GOOS == "windows"

// Cwd gives the session's working directory.
func (h *Handle) Cwd() (string, error) {
	return obtain(h, action{effect: effect.ReadLocal, op: "read the working directory"}, func() (string, error) {
		return h.host.cwd(), nil
	})
}

// Chdir makes the real path of dir the session's working directory, and sets PWD and OLDPWD.
func (h *Handle) Chdir(dir string) error {
	return h.onFile(effect.ReadLocal, "enter", dir, func(abs string) error {
		if err := h.enterable(abs); err != nil {
			return err
		}
		resolved, err := vfs.Resolve(h.host.fs, abs)
		if err != nil {
			return err
		}
		s := h.host
		s.mu.Lock()
		defer s.mu.Unlock()
		s.dir, s.env = resolved, mergeEnv(s.env, "OLDPWD="+s.dir, "PWD="+resolved)
		return nil
	})
}

func (h *Handle) enterable(abs string) error {
	info, err := h.host.fs.Stat(abs)
	switch {
	case err != nil:
		return err
	case !info.IsDir():
		return syscall.ENOTDIR
	}
	return h.host.fs.Access(abs, vfs.Execute)
}

// Getenv gives the value of a variable, and whether it is set.
func (h *Handle) Getenv(name string) (value string, ok bool, err error) {
	err = h.perform(action{effect: effect.ReadLocal, op: "read the variable", name: name}, func() error {
		value, ok = lookupEnv(h.host.environ(), name)
		return nil
	})
	return value, ok, err
}

// Environ gives every variable as NAME=value, sorted by name.
func (h *Handle) Environ() ([]string, error) {
	return obtain(h, action{effect: effect.ReadLocal, op: "read the environment"}, func() ([]string, error) {
		return slices.Clone(h.host.environ()), nil
	})
}

// Setenv sets a variable for the session and the programs that it starts.
func (h *Handle) Setenv(name, value string) error {
	return h.perform(action{effect: effect.WriteLocal, op: "set the variable", name: name}, func() error {
		if err := checkVariable(name, value); err != nil {
			return err
		}
		h.host.mu.Lock()
		defer h.host.mu.Unlock()
		h.host.env = mergeEnv(h.host.env, name+"="+value)
		return nil
	})
}

// Unsetenv removes a variable, if it is set.
func (h *Handle) Unsetenv(name string) error {
	return h.perform(action{effect: effect.WriteLocal, op: "unset the variable", name: name}, func() error {
		h.host.mu.Lock()
		defer h.host.mu.Unlock()
		if i, ok := searchEnv(h.host.env, name); ok {
			h.host.env = slices.Concat(h.host.env[:i], h.host.env[i+1:])
		}
		return checkVariable(name, "")
	})
}

// Home gives the user's home folder, as the session's environment names it.
func (h *Handle) Home() (string, error) {
	name := "HOME"
	if onWindows {
		name = "USERPROFILE"
	}
	home, _, err := h.Getenv(name)
	if err == nil && home == "" {
		return "", diag.New(diag.NotFound, "the home folder is unknown, as %s is not set", name)
	}
	return home, err
}

func (h *Host) cwd() string {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return h.dir
}

func (h *Host) environ() []string {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return h.env
}

// firstEnv gives the first of the named variables that is not empty.
func (h *Host) firstEnv(names ...string) string {
	for _, name := range names {
		if value, _ := lookupEnv(h.environ(), name); value != "" {
			return value
		}
	}
	return ""
}

func checkVariable(name, value string) error {
	if name == "" || strings.ContainsAny(name, "=\x00") {
		return diag.New(diag.BadArg, "%s cannot be the name of an environment variable", quote(name))
	}
	if strings.ContainsRune(value, 0) {
		return diag.New(diag.BadArg, "the value of %s holds a NUL byte", name)
	}
	return nil
}

// mergeEnv gives a copy of the sorted env with the entries set in it. Of two for one name, the later wins.
func mergeEnv(env []string, entries ...string) []string {
	env = slices.Grow(slices.Clone(env), len(entries))
	for _, entry := range entries {
		name, _, ok := cutEntry(entry)
		if !ok {
			continue
		}
		if i, found := searchEnv(env, name); found {
			env[i] = entry
		} else {
			env = slices.Insert(env, i, entry)
		}
	}
	return env
}

// sortedEnv is mergeEnv for a whole environment, which is mostly in order already.
func sortedEnv(entries []string) []string {
	sorted, last := 0, ""
	for _, entry := range entries {
		name, _, ok := cutEntry(entry)
		if !ok || name <= last || onWindows {
			break
		}
		sorted, last = sorted+1, name
	}
	if sorted == len(entries) {
		return entries
	}
	return mergeEnv(entries[:sorted], entries[sorted:]...)
}

func lookupEnv(env []string, name string) (string, bool) {
	i, ok := searchEnv(env, name)
	if !ok {
		return "", false
	}
	_, value, _ := cutEntry(env[i])
	return value, true
}

func searchEnv(env []string, name string) (int, bool) {
	return slices.BinarySearchFunc(env, name, func(entry, name string) int {
		other, _, _ := cutEntry(entry)
		if onWindows {
			other, name = strings.ToUpper(other), strings.ToUpper(name)
		}
		return strings.Compare(other, name)
	})
}

// cutEntry divides NAME=value. On Windows some names begin with "=".
func cutEntry(entry string) (name, value string, ok bool) {
	if entry == "" {
		return "", "", false
	}
	name, value, ok = strings.Cut(entry[1:], "=")
	return entry[:1+len(name)], value, ok
}
