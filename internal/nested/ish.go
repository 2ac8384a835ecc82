package nested

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/value"
)

// An ishCommand is the part of ish's command line that needs nothing but a session.
type ishCommand struct {
	*pflag.FlagSet
	verb string

	code                             string
	json, agent, deterministic       bool
	bash, zsh, pwsh, force, showDiff bool
	tokens, step, last               int
	seconds                          float64
}

func parseIsh(args []string) (*ishCommand, error) {
	c := &ishCommand{FlagSet: pflag.NewFlagSet("ish", pflag.ContinueOnError)}
	if len(args) > 0 && slices.Contains([]string{"run", "undo", "redo", "journal", "test", "build", "observe"}, args[0]) {
		c.verb, args = args[0], args[1:]
	}
	c.SetOutput(io.Discard)
	c.BoolVar(&c.json, "json", false, "")
	c.BoolVar(&c.agent, "agent", false, "")
	c.String("policy", "", "")
	c.String("workspace", "", "")
	switch c.verb {
	case "undo", "redo":
		c.BoolVar(&c.force, "force", false, "")
		c.IntVar(&c.step, "step", 0, "")
	case "journal":
		c.BoolVar(&c.showDiff, "diff", false, "")
		c.IntVarP(&c.last, "last", "n", 20, "")
	case "test", "build", "observe":
		c.SetInterspersed(false)
		c.Float64Var(&c.seconds, "timeout", 0, "")
	default:
		c.SetInterspersed(false)
		c.StringVarP(&c.code, "command", "c", "", "")
		c.BoolVar(&c.deterministic, "deterministic", false, "")
		c.IntVar(&c.tokens, "budget", 0, "")
		c.BoolVar(&c.bash, "bash", false, "")
		c.BoolVar(&c.zsh, "zsh", false, "")
		c.BoolVar(&c.pwsh, "pwsh", false, "")
		if i := slices.Index(args, "-c"); i >= 0 && i+2 < len(args) && !slices.ContainsFunc(args[:i], isPath) {
			args = slices.Insert(slices.Clone(args), i+2, "--") // the rest is the script's
		}
	}
	if err := c.Parse(args); err != nil {
		return nil, misuse("%v; an ish inside another has only the flags that choose and print a script", err)
	}
	if c.verb == "" && c.NArg() > 0 && !c.Changed("command") && c.language() == "" && !isPath(c.Arg(0)) {
		return nil, misuse("%s: an ish inside another has only the commands that run code, observe, read a repository or use the journal; for a script, write ./%[1]s", c.Arg(0))
	}
	return c, nil
}

func isPath(arg string) bool { return arg == "-" || strings.ContainsAny(arg, "./") }

func (c *ishCommand) language() string {
	switch {
	case c.bash:
		return "bash"
	case c.zsh:
		return "zsh"
	case c.pwsh:
		return "pwsh"
	}
	return ""
}

// Knows implements [host.Languages].
func (l Languages) Knows(argv []string) bool {
	if len(argv) > 1 && argv[1] == "aish" {
		return l.knowsAish(argv[2:])
	}
	if c, _ := parseRepo(argv[1:]); c != nil {
		return true
	}
	_, err := parseIsh(argv[1:])
	return err == nil
}

func (p *program) ish(args []string) error {
	if len(args) > 0 && args[0] == "aish" {
		return p.aish(args[1:])
	}
	if c, err := parseRepo(args); err != nil {
		return err
	} else if c != nil {
		return p.repo(c)
	}
	c, err := parseIsh(args)
	if err != nil {
		return err
	}
	settings := p.session.Settings()
	if c.Changed("policy") || c.Changed("workspace") || c.agent && !settings.Agent {
		return errChoosesGate()
	}
	model, err := render.NewAgent(settings, p.printer.Memory, c.deterministic)
	if err != nil {
		return err
	}
	p.printer.JSON, p.printer.Agent, p.printer.Deterministic = c.json, settings.Agent, model.Deterministic
	switch c.verb {
	case "test", "build", "observe":
		return p.observe(c)
	case "journal":
		return p.report(fmt.Sprintf("journal({last: %d, diff: %t})", c.last, c.showDiff), render.Journal)
	case "undo", "redo":
		count, err := strconv.Atoi(cmp.Or(c.Arg(0), "1"))
		which := fmt.Sprint("count: ", count)
		if c.Changed("step") {
			which = fmt.Sprint("id: ", c.step)
		}
		if err != nil || count < 1 || c.NArg() > 1 || c.NArg() > 0 && c.Changed("step") {
			return misuse("%s takes a number of steps, or else --step", c.verb)
		}
		return p.report(fmt.Sprintf("%s({%s, force: %t})", c.verb, which, c.force), render.Reversal(c.verb))
	}
	if model.TokenBudget = cmp.Or(c.tokens, model.TokenBudget); settings.Agent || model.TokenBudget > 0 {
		p.printer.Model = model
	}
	return p.runIsh(c)
}

func errChoosesGate() error {
	return diag.New(diag.PolicyDeny, "an ish inside another cannot choose its gate").
		With("rule", "nothing under the gate can grant").WithHint("leave out --agent, --policy and --workspace")
}

func (p *program) runIsh(c *ishCommand) (err error) {
	script := Script{Language: c.language(), Args: c.Args()}
	switch {
	case c.Changed("command") && (c.bash || c.zsh):
		return p.shell(script.Language, append([]string{"-c", "--", c.code}, c.Args()...))
	case c.Changed("command"):
		script.Name, script.Source = "<code>", c.code
	case c.NArg() == 0 || c.Arg(0) == "-":
		script.Name, script.Args = "<stdin>", script.Args[min(1, c.NArg()):]
		if script.Source, err = p.readStdin(); err != nil {
			return err
		}
	default:
		script.Path, script.Args = c.Arg(0), script.Args[1:]
	}
	result, err := p.execute(script)
	if err != nil {
		return err
	}
	return p.printer.Value(p.host.Budget().Context(), result)
}

func (p *program) observe(c *ishCommand) error {
	if c.NArg() == 0 || c.Changed("timeout") && !(c.seconds > 0) {
		return misuse("%s takes a program to run, and perhaps a --timeout above 0", c.verb)
	}
	result, err := p.execute(Script{Name: p.name, Source: render.ObserveCall(c.seconds), Args: c.Args()})
	if err != nil {
		return diag.From(err).At(nil, diag.Range{})
	}
	return p.printer.Observation(p.host.Budget().Context(), result)
}

// report prints what a builtin of the journal gives.
func (p *program) report(call string, describe func(value.Value) []string) error {
	return p.reportScript(Script{Name: p.name, Source: call}, describe)
}

func (p *program) reportScript(script Script, describe func(value.Value) []string) error {
	result, err := p.execute(script)
	switch {
	case err != nil:
		return diag.From(err).At(nil, diag.Range{})
	case p.printer.JSON:
		return p.printer.Value(p.host.Budget().Context(), result)
	}
	lines := describe(result)
	if p.host.Terminal(host.Stdout).IsTerminal {
		render.MakeVisible(lines)
	}
	return p.line(strings.Join(lines, "\n"))
}
