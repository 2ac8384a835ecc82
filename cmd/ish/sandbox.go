package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
)

// addSandboxFlags adds --sandbox and the flags that furnish one, each of which implies it.
func (s *settings) addSandboxFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&s.sandboxed, "sandbox", false, "run on files in memory, with no process or network")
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

// carryIn reads a script from the real machine, which a sandbox cannot do.
func (s *settings) carryIn(ctx context.Context, script *ish.Script) error {
	if s.sandboxOption() == nil || script.Path == "" {
		return nil
	}
	machine, err := host.New(host.System())
	if err != nil {
		return err
	}
	budget := host.NewBudget(ctx, host.Limits{Memory: s.limits.Memory, Time: s.limits.Time})
	defer budget.Close()
	text, err := machine.Handle(budget, effect.ReadLocal).ReadFile(script.Path)
	script.Source = cmp.Or(string(text), "\n") // no Source would mean to read Path
	return cmp.Or(err, machine.Close())
}
