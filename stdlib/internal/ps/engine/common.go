package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func isCommon(b binding) bool { return b.common }

// common gives a common parameter, and not one of a function's own with the same name.
func (c *Call) common(name string) (ps.Value, bool) {
	for _, b := range c.bound {
		if b.common && b.Name == name {
			return b.value, true
		}
	}
	return nil, false
}

// defaultArguments gives what $PSDefaultParameterValues has for the command.
func (c *Call) defaultArguments() (args []argument) {
	r := c.Runspace
	if !c.advanced || r.global.variables["psdefaultparametervalues"] == nil { // naming it anywhere makes the global one
		return nil
	}
	table, ok := r.Variable("PSDefaultParameterValues").(*ps.Table)
	if !ok {
		return nil
	}
	if disabled, _ := table.Get("Disabled"); ps.Truth(disabled) {
		return nil
	}
	for key, v := range table.All() {
		pattern, name, _ := strings.Cut(r.text(key), ":")
		if !ps.Like(c.Name, pattern) {
			continue
		}
		if block, ok := v.(ps.Block); ok {
			v, _ = ps.Output(r.own, block, ps.Invocation{NewScope: true}) // one that fails gives no default
		}
		if v != ps.Void {
			args = append(args, named(name, v))
		}
	}
	return args
}

// applyCommon has the variables that the common parameters name collect what they are for.
func (c *Call) applyCommon() error {
	if !slices.ContainsFunc(c.bound, isCommon) {
		return nil
	}
	r, f := c.Runspace, c.frame
	for _, s := range [...]stream{errorStream, warningStream, informationStream} {
		if name, given := c.common(streamNames[s] + "Variable"); given {
			list, err := r.collecting(r.text(name))
			if err != nil {
				return err
			}
			changed := *f.streams
			changed[s].variables = append(slices.Clip(changed[s].variables), list)
			f.streams = &changed
		}
	}
	if name, given := c.common("OutVariable"); given {
		list, err := r.collecting(r.text(name))
		if err != nil {
			return err
		}
		f.tee(ps.Collector(r.own, &list.Items))
	}
	if name, given := c.common("PipelineVariable"); given {
		variable := &Variable{Name: r.text(name)}
		r.scope.Define(variable)
		f.tee(func(v ps.Value) error { return r.Assign(variable, v) })
	}
	return nil
}

func (f *frame) tee(also sink) {
	out := f.out
	f.terminal, f.out = false, func(v ps.Value) error {
		if err := also(v); err != nil {
			return err
		}
		return out(v)
	}
}

// collecting puts a list in a variable. After a +, it keeps what the variable has.
func (r *Runspace) collecting(name string) (*ps.Array, error) {
	name, adds := strings.CutPrefix(name, "+")
	list := &ps.Array{Of: ps.ArrayListType}
	if old := r.Variable(name); adds && old != nil {
		list.Items = slices.Clone(ps.Items(old))
	}
	return list, r.SetVariable(name, list)
}

// passPreferences makes a function's common parameters the preferences of what it calls.
func (c *Call) passPreferences() {
	if !slices.ContainsFunc(c.bound, isCommon) {
		return
	}
	define := func(name string, v ps.Value) { c.frame.scope.Define(&Variable{Name: name, Value: v}) }
	for s := errorStream; s <= informationStream; s++ {
		if a, given := c.givenAction(s); given {
			define(preferenceName(s), a.value())
		}
	}
	if v, given := c.common("ProgressAction"); given {
		define("ProgressPreference", v)
	}
	if v, given := c.common("WhatIf"); given {
		define("WhatIfPreference", v)
	}
	if _, given := c.common("Confirm"); given {
		define("ConfirmPreference", c.confirmLevel())
	}
}

// confirmLevel gives the least impact that needs a person's word.
func (c *Call) confirmLevel() ps.Enum {
	level := c.Runspace.Variable("ConfirmPreference")
	if v, given := c.common("Confirm"); ps.Truth(v) {
		level = "Low"
	} else if given {
		level = "None"
	}
	return c.impactOf(level)
}

func (c *Call) impactOf(v ps.Value) ps.Enum {
	converted, _ := ps.Convert(c.Context, v, impactType)
	level, _ := converted.(ps.Enum)
	return ps.Enum{Of: impactType, Number: level.Number}
}

// ShouldProcess reports whether a command that declares Changes may go on, as -WhatIf and -Confirm decide.
func (c *Call) ShouldProcess(target, operation string) (bool, error) {
	return c.shouldDo(operationOn(target, operation))
}

func operationOn(target, operation string) string {
	return fmt.Sprintf(`Performing the operation "%s" on target "%s".`, operation, target)
}

func (c *Call) shouldDo(description string) (bool, error) {
	whatIf, given := c.common("WhatIf")
	if !given {
		whatIf = c.Runspace.Variable("WhatIfPreference")
	}
	if ps.Truth(whatIf) {
		return false, c.Runspace.Print("What if: " + description + "\n")
	}
	impact := ""
	if c.block != nil {
		impact = c.block.impact
	}
	if level := c.confirmLevel().Number; c.changes && level > 0 && level <= c.impactOf(cmp.Or(impact, "Medium")).Number {
		return c.Ask(description)
	}
	if a, given := c.givenAction(verboseStream); given && a == proceed || !given && c.block != nil {
		return true, c.Verbose(description)
	}
	return true, nil
}

// Ask puts a question to the person at the terminal.
func (c *Call) Ask(question string) (bool, error) {
	if !c.Host.Terminal(host.Stdin).IsTerminal {
		return false, ps.Fail(automation+"PSInvalidOperationException", "PowerShell is in NonInteractive mode. Read and Prompt functionality is not available.")
	}
	if err := c.Runspace.Print(question + "\n[Y] Yes  [N] No (default is \"Y\"): "); err != nil {
		return false, err
	}
	answer := make([]byte, 256) // a terminal gives a line at a time
	n, err := c.Host.Stdin().Read(answer)
	reply := fold(strings.TrimSpace(string(answer[:n])))
	return n > 0 && (reply == "" || reply == "y" || reply == "yes"), cmp.Or(c.Budget.Err(), ignoreEnd(err))
}
