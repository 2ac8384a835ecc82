package builtins

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// A setting is an option of set to turn on or off. With no name, it is a request to list them.
type setting struct {
	name string
	on   bool
}

func set(c *shell.Invocation) error {
	if len(c.Args) == 0 {
		return listEverything(c)
	}
	settings, clears, err := takeSettings(c)
	if err != nil {
		return err
	}
	for _, s := range settings {
		if err := s.apply(c); err != nil {
			return err
		}
	}
	if clears || len(c.Args) > 0 {
		c.Params = slices.Clone(c.Args)
	}
	return stopIfNoExec(c)
}

// takeSettings removes the leading options, and reports whether -- ended them.
func takeSettings(c *shell.Invocation) (settings []setting, clears bool, err error) {
	switches := shell.SetSwitches()
	for len(c.Args) > 0 && (strings.HasPrefix(c.Args[0], "-") || strings.HasPrefix(c.Args[0], "+")) {
		cluster := c.Args[0]
		switch c.Args = c.Args[1:]; cluster {
		case "--":
			return settings, true, nil
		case "-":
			return append(settings, setting{name: "xtrace"}, setting{name: "verbose"}), false, nil
		}
		for _, letter := range []byte(cluster[1:]) {
			s := setting{on: cluster[0] == '-'}
			switch i := slices.IndexFunc(switches, func(s shell.Switch) bool { return s.Letter == letter }); {
			case i >= 0:
				s.name = switches[i].Name
			case letter != 'o':
				return nil, false, shell.Misuse("%c%c: invalid option", cluster[0], letter)
			case len(c.Args) > 0 && c.Args[0] != "" && c.Args[0][0] != '-' && c.Args[0][0] != '+':
				s.name, c.Args = c.Args[0], c.Args[1:]
			}
			settings = append(settings, s)
		}
	}
	return settings, false, nil
}

func (s setting) apply(c *shell.Invocation) error {
	if s.name == "" {
		var out strings.Builder
		for _, each := range shell.SetSwitches() {
			out.WriteString(describeSwitch(c, each, true, !s.on))
		}
		return c.Print(out.String())
	}
	found, ok := shell.FindSwitch(shell.SetSwitches(), s.name)
	if !ok {
		return shell.Misuse("%s: invalid option name", s.name)
	}
	return c.Switch(found, s.on)
}

// stopIfNoExec ends a shell that has been told to run nothing more, not even a trap. No command could undo that.
func stopIfNoExec(c *shell.Invocation) error {
	if !c.Options.Has(shell.NoExec) {
		return nil
	}
	c.SetTrap("EXIT", "", false)
	return diag.Exit(0)
}

func describeSwitch(c *shell.Invocation, s shell.Switch, ofSet, asCommand bool) string {
	state, setFlag, shoptFlag := "off", "+o", "-u"
	if c.Options.Has(s.Option) {
		state, setFlag, shoptFlag = "on", "-o", "-s"
	}
	switch {
	case !asCommand:
		return fmt.Sprintf("%-15s\t%s\n", s.Name, state)
	case ofSet:
		return "set " + setFlag + " " + s.Name + "\n"
	}
	return "shopt " + shoptFlag + " " + s.Name + "\n"
}

func shopt(c *shell.Invocation) error {
	given, err := takeOptions(c, "opqsu")
	if err != nil {
		return err
	}
	on, off, switches, kind := given.has('s'), given.has('u'), shell.ShoptSwitches(), "shell option"
	if on && off {
		return shell.Faultf("cannot set and unset shell options simultaneously")
	}
	if given.has('o') {
		switches, kind = shell.SetSwitches(), "option"
	}
	show := func(s shell.Switch) error {
		if given.has('q') {
			return nil
		}
		return c.Print(describeSwitch(c, s, given.has('o'), given.has('p')))
	}
	if len(c.Args) == 0 {
		for _, s := range switches {
			if err == nil && (on == off || c.Options.Has(s.Option) == on) {
				err = show(s)
			}
		}
		return err
	}
	err = eachArgument(c, func(name string) error {
		s, ok := shell.FindSwitch(switches, name)
		switch {
		case !ok:
			return shell.Faultf("%s: invalid %s name", name, kind)
		case on || off:
			return c.Switch(s, on)
		}
		if err := show(s); err != nil || c.Options.Has(s.Option) {
			return err
		}
		return shell.Status(1)
	})
	if err != nil {
		return err
	}
	return stopIfNoExec(c)
}

func shift(c *shell.Invocation) error {
	n, err := soleNumber(c, 1)
	switch {
	case err != nil:
		return err
	case n < 0:
		return shell.Faultf("%d: shift count out of range", n)
	case n > len(c.Params):
		if c.Options.Has(shell.ShiftVerbose) {
			c.Complain(shell.Faultf("%d: shift count out of range", n))
		}
		return shell.Status(1)
	}
	c.Params = c.Params[n:]
	return nil
}
