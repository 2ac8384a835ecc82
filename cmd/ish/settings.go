package main

import (
	"cmp"
	"errors"
	"math"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/stdlib"
)

const codeFlag = "command"

// settings are what the flags say.
type settings struct {
	code                 string
	json, deterministic  bool
	limits               ish.Limits
	tokenBudget          int
	bash, zsh, pwsh      bool
	noRC, explain        bool
	agent, atomic        bool
	dashed               bool         // the user put -- before the arguments
	dir                  string       // if not empty, the session starts there
	held                 *render.Held // if not nil, sessions write to it
	policy, workspace    string
	sandboxed, furnished bool // by --sandbox, and by the flags that imply it
	sandbox              ish.Sandbox
}

func (s *settings) addCodeFlag(command *cobra.Command) {
	command.Flags().StringVarP(&s.code, codeFlag, "c", "", "take the script from `CODE` rather than a file")
}

func (s *settings) addShellFlags(command *cobra.Command) {
	command.Flags().BoolVar(&s.bash, "bash", false, "the script is Bash, whatever its name")
	command.Flags().BoolVar(&s.zsh, "zsh", false, "the script is Zsh, whatever its name")
	command.Flags().BoolVar(&s.pwsh, "pwsh", false, "the script is PowerShell, whatever its name")
	command.MarkFlagsMutuallyExclusive("bash", "zsh", "pwsh")
}

// shell gives the language that a flag has named, or "".
func (s *settings) shell() string {
	switch {
	case s.pwsh:
		return "pwsh"
	case s.zsh:
		return "zsh"
	case s.bash:
		return "bash"
	}
	return ""
}

// addRunFlags adds the flags of every command that runs code.
func (s *settings) addRunFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&s.json, "json", false, "print the last value and errors as JSON")
	flags.BoolVar(&s.deterministic, "deterministic", false, "print the same bytes in any locale, time zone and terminal")
	flags.Func("budget", "show at most `N` tokens of the last value", s.setTokenBudget)
	flags.Func("timeout", "end the run after `SECONDS`", s.setTimeout)
	flags.Func("memory-limit", "end the run if it needs over `MB` (default 1024)", s.setMemoryLimit)
	flags.BoolVar(&s.atomic, "atomic", false, "if the script fails, roll back what it changed")
	s.addBoundsFlags(command)
}

// addBoundsFlags adds the flags that choose what holds a session: a policy or a sandbox.
func (s *settings) addBoundsFlags(command *cobra.Command) {
	s.addGateFlags(command)
	s.addSandboxFlags(command)
}

// addGateFlags adds the flags that choose a policy.
func (s *settings) addGateFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&s.agent, "agent", false, "hold the script to a policy, and answer as an agent needs")
	flags.StringVar(&s.policy, "policy", "", "strict, contained, permissive or a `FILE`")
	s.addWorkspaceFlag(command)
}

func (s *settings) addWorkspaceFlag(command *cobra.Command) {
	command.Flags().StringVar(&s.workspace, "workspace", "", "keep all changes within `DIR`")
}

// gate gives what the flags and the environment say of the effect gate. After an error, it has what could be read.
func (s *settings) gate() (guard.Settings, error) {
	system := host.System()
	gate := guard.Settings{Agent: s.agent, Policy: s.policy, Workspace: s.workspace, Dir: system.Dir, Env: system.Env, Library: stdlib.Library}
	gate.Sandbox = s.sandboxOption() != nil
	err := gate.Complete()
	return gate, err
}

func (s *settings) setTimeout(text string) error {
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(seconds) || seconds <= 0 {
		return errors.New("expected a number of seconds above 0")
	}
	const longest = 1 << 62
	s.limits.Time = time.Duration(math.Ceil(min(seconds*float64(time.Second), longest)))
	return nil
}

func (s *settings) setMemoryLimit(text string) error {
	megabytes, err := strconv.ParseInt(text, 10, 32)
	if err != nil || megabytes <= 0 {
		return errors.New("expected a whole number of megabytes above 0")
	}
	s.limits.Memory = megabytes << 20
	return nil
}

func (s *settings) setTokenBudget(text string) (err error) {
	if s.tokenBudget, err = strconv.Atoi(text); err != nil || s.tokenBudget <= 0 {
		return errors.New("expected a whole number of tokens above 0")
	}
	return nil
}

func (s *settings) newSession() (*ish.Session, error) { return ish.NewSession(s.options()) }

func (s *settings) options() ish.Options {
	options := ish.Inherited()
	options.Limits, options.Deterministic = s.limits, s.deterministic
	options.Agent, options.Policy, options.Workspace = s.agent, s.policy, s.workspace
	options.Dir, options.Sandbox = cmp.Or(s.dir, options.Dir), s.sandboxOption()
	if s.held != nil {
		options.Stdout, options.Stderr = s.held, s.held
	}
	return options
}

func (s *settings) printer() *render.Printer {
	gate, _ := s.gate() // starting a session reports what is wrong with it
	display, _ := gate.Display()
	printer := &render.Printer{
		Stdout: os.Stdout, Stderr: os.Stderr, JSON: s.json, Deterministic: s.deterministic || display.Deterministic, Memory: s.limits.Memory,
		Agent: gate.Agent, MaxValue: gate.Output,
	}
	if gate.Redacts() {
		printer.Redact = gate.Redactor().Redact
	}
	return printer
}

// resultPrinter is the printer for the value of the user's own script, which a model may be reading.
func (s *settings) resultPrinter() *render.Printer {
	printer := s.printer()
	gate, _ := s.gate() // starting a session reports what is wrong with it
	if model, err := render.NewAgent(gate, s.limits.Memory, s.deterministic); err == nil {
		if model.TokenBudget = cmp.Or(s.tokenBudget, model.TokenBudget); printer.Agent || model.TokenBudget > 0 {
			printer.Model = model
		}
	}
	return printer
}
