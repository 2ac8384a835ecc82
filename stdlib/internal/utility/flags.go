package utility

import (
	"errors"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Flag is one use of a flag.
type Flag struct {
	Name     string // the first of its names, however it was written
	Value    string
	HasValue bool

	names string
}

// Is reports whether the flag goes by one of some names.
func (f Flag) Is(names ...string) bool {
	for name := range strings.SplitSeq(f.names, "|") {
		if slices.Contains(names, name) {
			return true
		}
	}
	return false
}

// Has reports whether any of some flags was given.
func (c *Call) Has(names ...string) bool { return c.Last(names...) != "" }

// Last gives the [Flag.Name] of whichever of some flags was given last, or "".
func (c *Call) Last(names ...string) string { return c.last(names).Name }

// Value gives the value that a flag was last given, or "".
func (c *Call) Value(name string) string { return c.last([]string{name}).Value }

func (c *Call) last(names []string) Flag {
	for _, f := range slices.Backward(c.Flags) {
		if f.Is(names...) {
			return f
		}
	}
	return Flag{}
}

// Values gives every value of a flag, in order.
func (c *Call) Values(name string) (values []string) {
	for _, f := range c.Flags {
		if f.Is(name) {
			values = append(values, f.Value)
		}
	}
	return values
}

// HasOnly reports whether every flag that was given is among some.
func (c *Call) HasOnly(names ...string) bool {
	return !slices.ContainsFunc(c.Flags, func(f Flag) bool { return !f.Is(names...) })
}

// An option is the declaration of a flag.
type option struct {
	Flag
	needsValue, mayHaveValue bool
}

func (u *Utility) options() iter.Seq[option] {
	return func(yield func(option) bool) {
		for word := range strings.FieldsSeq(u.Flags) {
			var o option
			word, o.mayHaveValue = strings.CutSuffix(word, "[=]")
			o.names, o.needsValue = strings.CutSuffix(word, "=")
			o.Name, _, _ = strings.Cut(o.names, "|")
			if !yield(o) {
				return
			}
		}
	}
}

// The flags that every utility has, unless it declares them itself.
var (
	errHelp    = errors.New("--help")
	errVersion = errors.New("--version")
)

func commonFlag(arg string) error {
	switch arg {
	case "--help":
		return errHelp
	case "--version":
		return errVersion
	}
	return nil
}

// Parse reads a command line by GNU's rules, with no Host: the Call can only be asked about its arguments.
func (u *Utility) Parse(argv []string) (*Call, error) {
	c := &Call{Name: u.Name, Args: argv[1:], utility: u}
	return c, c.parse()
}

func (c *Call) parse() (err error) {
	u, args := c.utility, c.Args
	if u.Rewrite != nil {
		args = u.Rewrite(slices.Clone(args))
	}
	if u.Raw {
		c.Operands = slices.Clone(args)
		return nil
	}
	for len(args) > 0 && err == nil {
		arg, rest := args[0], args[1:]
		switch isOperand := len(arg) < 2 || arg[0] != '-'; {
		case arg == "--":
			c.Operands, args = append(c.Operands, rest...), nil
		case isOperand && u.InOrder:
			c.Operands, args = append(c.Operands, args...), nil
		case isOperand:
			c.Operands, args = append(c.Operands, arg), rest
		case arg[1] == '-':
			args, err = c.parseLong(arg, rest)
		default:
			args, err = c.parseCluster(arg[1:], rest)
		}
	}
	return err
}

func (c *Call) parseCluster(letters string, rest []string) ([]string, error) {
	for letters != "" {
		_, size := utf8.DecodeRuneInString(letters)
		letter := letters[:size]
		letters = letters[size:]
		o, ok := c.utility.short(letter)
		switch {
		case !ok:
			return nil, Usage("invalid option -- '%s'", letter)
		case letters != "" && (o.needsValue || o.mayHaveValue):
			o.Value, o.HasValue, letters = letters, true, ""
		case o.needsValue && len(rest) == 0:
			return nil, Usage("option requires an argument -- '%s'", letter)
		case o.needsValue:
			o.Value, o.HasValue, rest = rest[0], true, rest[1:]
		}
		c.Flags = append(c.Flags, o.Flag)
	}
	return rest, nil
}

func (u *Utility) short(letter string) (option, bool) {
	for o := range u.options() {
		if o.Is(letter) {
			return o, true
		}
	}
	return option{}, false
}

func (c *Call) parseLong(arg string, rest []string) ([]string, error) {
	written, value, hasValue := strings.Cut(arg[2:], "=")
	o, names := c.utility.long(written)
	switch {
	case commonFlag(arg) != nil && !o.Is(written):
		return nil, commonFlag(arg)
	case len(names) == 0:
		return nil, Usage("unrecognized option '%s'", arg)
	case len(names) > 1:
		return nil, Usage("option '%s' is ambiguous; possibilities: '--%s'", arg, strings.Join(names, "' '--"))
	case hasValue && !o.needsValue && !o.mayHaveValue:
		return nil, Usage("option '--%s' doesn't allow an argument", names[0])
	case !hasValue && o.needsValue && len(rest) == 0:
		return nil, Usage("option '--%s' requires an argument", names[0])
	case !hasValue && o.needsValue:
		value, hasValue, rest = rest[0], true, rest[1:]
	}
	o.Value, o.HasValue = value, hasValue
	c.Flags = append(c.Flags, o.Flag)
	return rest, nil
}

// long finds the flag that has a name, or else those whose names begin with it.
func (u *Utility) long(prefix string) (found option, names []string) {
	for o := range u.options() {
		for name := range strings.SplitSeq(o.names, "|") {
			switch {
			case len(name) == 1 || prefix == "":
			case name == prefix:
				return o, []string{name}
			case strings.HasPrefix(name, prefix) && found.names != o.names:
				found, names = o, append(names, name)
			}
		}
	}
	return found, names
}

// Spellings gives each flag as it is typed, such as "-k, --key=VALUE".
func (u *Utility) Spellings() (flags []string) {
	for o := range u.options() {
		names := strings.Split(o.names, "|")
		joint := " "
		for i, name := range names {
			if names[i], joint = "-"+name, " "; len(name) > 1 {
				names[i], joint = "--"+name, "="
			}
		}
		spelling := strings.Join(names, ", ")
		if o.needsValue {
			spelling += joint + "VALUE"
		} else if o.mayHaveValue {
			spelling += "[" + strings.TrimSpace(joint) + "VALUE]"
		}
		flags = append(flags, spelling)
	}
	return flags
}

func (c *Call) printHelp() {
	c.Printf("Usage: %s [OPTION]... [ARGUMENT]...\nThis is ish's own %[1]s. Its options have their usual meanings:\n", c.Name)
	for _, spelling := range append(c.utility.Spellings(), "--help", "--version") {
		c.Printf("  %s\n", spelling)
	}
}
