package builtins

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// zshSettings are the leading arguments of set, setopt or emulate.
type zshSettings struct {
	options []setting
	own     map[rune]bool // the builtin's own letters, by whether a minus came before them
	ended   bool          // by - or --
}

// takeZshSettings removes the leading options. The first of the builtin's own letters that is in last ends them.
func takeZshSettings(c *shell.Invocation, own, last string) (s zshSettings, err error) {
	s.own = map[rune]bool{}
	for stops := false; !stops && len(c.Args) > 0 && strings.IndexAny(c.Args[0], "-+") == 0; {
		cluster := c.Args[0]
		if c.Args, s.ended = c.Args[1:], cluster == "--" || cluster == "-"; s.ended {
			break
		}
		on := cluster[0] == '-'
		for i, letter := range cluster[1:] {
			if letter == 'o' {
				name := cluster[i+2:]
				if name == "" && len(c.Args) > 0 {
					name, c.Args = c.Args[0], c.Args[1:]
				}
				s.options = append(s.options, setting{name, on})
				break
			}
			switch name := c.ZshOptionFor(letter); {
			case strings.ContainsRune(own, letter):
				s.own[letter], stops = on, stops || strings.ContainsRune(last, letter)
			case name == "":
				return s, shell.Faultf("bad option: %c%c", cluster[0], letter)
			default:
				s.options = append(s.options, setting{name, on})
			}
		}
	}
	return s, nil
}

// fatally makes a failure an error that ends the script, as it is in the builtins that Zsh sets apart.
func fatally(c *shell.Invocation, err error) error {
	if _, failed := err.(*shell.Fault); !failed { //nolint:errorlint // it is never wrapped
		return err
	}
	return c.Abort(err)
}

func zshSet(c *shell.Invocation) error {
	if len(c.Args) == 0 {
		return zshListVariables(c)
	}
	given, err := takeZshSettings(c, "As", "A")
	for _, s := range given.options {
		switch {
		case err != nil:
		case s.name == "":
			err = listZshOptions(c, s.on)
		default:
			err = c.SetZshOption(s.name, s.on)
		}
	}
	if err != nil {
		return fatally(c, err)
	}
	replaces, toArray := given.own['A']
	name := ""
	if toArray {
		if len(c.Args) == 0 {
			return zshListVariables(c)
		}
		if name, c.Args = c.Args[0], c.Args[1:]; len(c.Args) > 0 && c.Args[0] == "--" && c.Options.Has(shell.KshArrays) {
			c.Args = c.Args[1:]
		}
	}
	values := slices.Clone(c.Args)
	if ascending, sorts := given.own['s']; sorts {
		if len(values) == 0 && !toArray {
			values = slices.Clone(c.Params)
		}
		if slices.Sort(values); !ascending {
			slices.Reverse(values)
		}
	}
	switch {
	case toArray:
		if old := c.Declared(name).Values(); !replaces && len(old) > len(values) {
			values = append(values, old[len(values):]...)
		}
		return fatally(c, c.SetValues(name, values...))
	case given.ended || len(values) > 0:
		c.Params = values
	}
	return stopIfNoExec(c)
}

// shownName gives the name under which an option is off by default.
func shownName(c *shell.Invocation, s shell.Switch) (name string, on bool) {
	if c.StartsOn(s) {
		return "no" + s.Name, !c.IsOn(s)
	}
	return s.Name, c.IsOn(s)
}

// listZshOptions prints every option, in a table or as commands.
func listZshOptions(c *shell.Invocation, asTable bool) error {
	var out strings.Builder
	for _, s := range shell.ZshSwitches() {
		name, on := shownName(c, s)
		state, flag := "off", "+o"
		if on {
			state, flag = "on", "-o"
		}
		if asTable {
			fmt.Fprintf(&out, "%-21s %s\n", name, state)
		} else {
			fmt.Fprintf(&out, "set %s %s\n", flag, name)
		}
	}
	return c.Print(out.String())
}

// setopt is also unsetopt.
func setopt(c *shell.Invocation) error {
	on := c.Command == "setopt"
	if len(c.Args) == 0 {
		return listChangedOptions(c, on)
	}
	given, err := takeZshSettings(c, "m", "")
	if err != nil {
		return err
	}
	for _, name := range c.Args {
		if !given.own['m'] {
			given.options = append(given.options, setting{name, true})
			continue
		}
		for _, s := range shell.ZshSwitches() {
			if matches, _ := path.Match(strings.ToLower(strings.ReplaceAll(name, "_", "")), s.Name); matches && !s.Fixed {
				given.options = append(given.options, setting{s.Name, true})
			}
		}
	}
	var result error
	for _, s := range given.options {
		if err := c.SetZshOption(s.name, s.on == on); err != nil {
			c.Complain(err)
			result = shell.Status(1)
		}
	}
	if result != nil {
		return result
	}
	return stopIfNoExec(c)
}

func listChangedOptions(c *shell.Invocation, changed bool) error {
	if c.Options.Has(shell.KshOptionPrint) {
		return listZshOptions(c, true)
	}
	var out strings.Builder
	for _, s := range shell.ZshSwitches() {
		if name, on := shownName(c, s); on == changed {
			out.WriteString(name + "\n")
		}
	}
	return c.Print(out.String())
}

func emulate(c *shell.Invocation) error {
	flags, err := takeOptions(c, "LR")
	switch {
	case err != nil:
		return err
	case len(c.Args) == 0 && len(flags) > 0:
		return shell.Faultf("not enough arguments")
	case len(c.Args) == 0:
		return c.Print(c.Emulation() + "\n")
	}
	name, before := "zsh", c.Options
	switch first := strings.TrimPrefix(c.Args[0], "r") + " "; first[0] {
	case 's', 'b':
		name = "sh"
	case 'k':
		name = "ksh"
	case 'c':
		return c.Abort(shell.Faultf("ish does not emulate csh"))
	}
	c.Args = c.Args[1:]
	given, err := takeZshSettings(c, "c", "")
	_, runs := given.own['c']
	switch {
	case err != nil:
		return err
	case runs && len(c.Args) == 0:
		return shell.Faultf("string expected after -c")
	case runs && flags.has('L'):
		return shell.Faultf("option -L incompatible with -c")
	case len(c.Args) > 1 || len(c.Args) > 0 && !runs:
		return shell.Faultf("unknown argument %s", c.Args[len(c.Args)-1])
	}
	c.Emulate(name, flags.has('R'))
	for _, s := range given.options {
		if err := c.SetZshOption(s.name, s.on); err != nil {
			c.Options = before
			return err
		}
	}
	if flags.has('L') {
		for _, o := range []shell.Option{shell.LocalOptions, shell.LocalPatterns, shell.LocalTraps} {
			c.Options.Turn(o, true)
		}
	}
	if !runs {
		return nil
	}
	defer func() { c.Options = before }()
	return c.Result(c.EvalSticky(c.Args[0]))
}
