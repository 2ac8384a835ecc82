package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/sources"
)

// addSandboxFlags adds --sandbox and the flags that furnish one, each of which implies it.
func (s *settings) addSandboxFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&s.sandboxed, "sandbox", false, "run on files in memory, with no process or network")
	flags.Func("limit", limitUsage, s.setLimit)
	furnish := func(name, usage string, set func(box *ish.Sandbox, text string) error) {
		flags.Func(name, usage, func(text string) error {
			s.furnished = true
			return set(&s.sandbox, text)
		})
	}
	furnish("mount-ro", "show the sandbox the real folder `DIR[:AT]`", addMount(ish.ReadOnly))
	furnish("mount-rw", "let the sandbox change the real folder `DIR[:AT]`", addMount(ish.ReadWrite))
	furnish("mount-overlay", "show the sandbox `DIR[:AT]`, and keep its changes in memory", addMount(ish.Overlay))
	furnish("env", "give the sandbox the variable `NAME[=VALUE]`", addVariable)
	furnish("allow-host", "let the sandbox send HTTP to `HOST[:PORT]`", func(box *ish.Sandbox, text string) error {
		box.Hosts = append(box.Hosts, text)
		return nil
	})
	furnish("allow-program", "let the sandbox run the real `PROGRAM`, confined to its mounts", func(box *ish.Sandbox, text string) error {
		box.Programs = append(box.Programs, text)
		return nil
	})
}

func addMount(mode ish.MountMode) func(*ish.Sandbox, string) error {
	return func(box *ish.Sandbox, text string) error {
		mount := ish.Mount{Dir: text, Mode: mode}
		if i := strings.LastIndexByte(text, ':'); i >= len(filepath.VolumeName(text)) {
			mount.Dir, mount.At = text[:i], text[i+1:]
		}
		box.Mounts = append(box.Mounts, mount)
		return nil
	}
}

// addVariable takes the value from this process if text has none.
func addVariable(box *ish.Sandbox, text string) error {
	if !strings.Contains(text, "=") {
		value, isSet := os.LookupEnv(text)
		if !isSet {
			return errors.New("it has no value here; write NAME=VALUE")
		}
		text += "=" + value
	}
	box.Env = append(box.Env, text)
	return nil
}

// sandboxOption gives the sandbox that the flags ask for, or nil.
func (s *settings) sandboxOption() *ish.Sandbox {
	if !s.sandboxed && !s.furnished {
		return nil
	}
	return &s.sandbox
}

// carryIn reads a script from the real machine, which a sandbox cannot do, and gives the sandbox a copy.
func (s *settings) carryIn(command *cobra.Command, script *ish.Script) error {
	if s.sandboxOption() == nil || script.Path == "" {
		return nil
	}
	return withMachine(command, effect.ReadLocal, func(h *host.Handle) error {
		text, err := h.ReadFile(script.Path)
		if err != nil {
			return sources.Unreadable(err, cmp.Or(script.Language, sources.Language(script.Path, "")))
		}
		script.Source = cmp.Or(string(text), "\n") // no Source would mean to read Path
		if info, err := h.Stat(script.Path); err == nil && info.Mode().IsRegular() && !isReserved(script.Path) {
			s.sandbox.Files = map[string]string{script.Path: script.Source}
		}
		return nil
	})
}

// isReserved reports whether a path is in one of the folders that a sandbox fills itself.
func isReserved(path string) bool {
	return slices.ContainsFunc([]string{"/bin/", "/usr/bin/", "/dev/"}, func(dir string) bool { return strings.HasPrefix(path, dir) })
}
