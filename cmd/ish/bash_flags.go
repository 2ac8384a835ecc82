package main

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

// bashFlags are what a command line in the manner of Bash says.
type bashFlags struct {
	options         []string // as in [ish.Script], each at most once
	noProfile, noRC bool
	rcFile          string
	help, version   bool
	operands        []string
}

func (f *bashFlags) has(option string) bool { return slices.Contains(f.options, option) }

func (f *bashFlags) turn(option string, on bool) {
	f.options = slices.DeleteFunc(f.options, func(old string) bool { return strings.TrimPrefix(old, "+") == option })
	if !on {
		option = "+" + option
	}
	f.options = append(f.options, option)
}

func bashUsageError(format string, args ...any) error {
	return withStatus(usageStatus, diag.New(diag.BadArg, format, args...).WithHint("see ish-bash --help"))
}

// parseBashFlags reads flags up to the first operand. The code of -c is that operand, so flags may follow -c.
func parseBashFlags(args []string) (*bashFlags, error) {
	f := &bashFlags{operands: args}
	for len(f.operands) > 0 && (strings.HasPrefix(f.operands[0], "-") || strings.HasPrefix(f.operands[0], "+")) {
		flag, _ := f.take("")
		if flag == "-" || flag == "--" {
			break
		}
		parse := f.letters
		if strings.HasPrefix(flag, "--") {
			parse = f.long
		}
		if err := parse(flag); err != nil {
			return nil, err
		}
	}
	if f.has("command") && len(f.operands) == 0 {
		return nil, bashUsageError("-c: option requires an argument")
	}
	return f, nil
}

// take gives the next word, as the value of a flag.
func (f *bashFlags) take(flag string) (string, error) {
	if len(f.operands) == 0 {
		return "", bashUsageError("%s: option requires an argument", flag)
	}
	word := f.operands[0]
	f.operands = f.operands[1:]
	return word, nil
}

func (f *bashFlags) long(flag string) (err error) {
	switch flag {
	case "--help":
		f.help = true
	case "--version":
		f.version = true
	case "--login":
		f.turn("login_shell", true)
	case "--posix", "--verbose":
		f.turn(flag[2:], true)
	case "--noprofile":
		f.noProfile = true
	case "--norc":
		f.noRC = true
	case "--rcfile", "--init-file":
		f.rcFile, err = f.take(flag)
	default:
		err = bashUsageError("%s: invalid option", flag)
	}
	return err
}

// letters reads a cluster such as -euo, in which each o or O takes a further word.
func (f *bashFlags) letters(cluster string) (err error) {
	names := map[rune]string{
		'a': "allexport", 'b': "notify", 'c': "command", 'e': "errexit", 'f': "noglob", 'h': "hashall", 'i': "interactive",
		'k': "keyword", 'l': "login_shell", 'm': "monitor", 'n': "noexec", 'p': "privileged", 's': "stdin", 't': "onecmd",
		'u': "nounset", 'v': "verbose", 'x': "xtrace", 'B': "braceexpand", 'C': "noclobber", 'E': "errtrace",
		'H': "histexpand", 'P': "physical", 'T': "functrace",
	}
	for _, letter := range cluster[1:] {
		name, flag := names[letter], cluster[:1]+string(letter)
		if letter == 'o' || letter == 'O' {
			name, err = f.take(flag)
		} else if name == "" {
			err = bashUsageError("%s: invalid option", flag)
		}
		if err != nil {
			return err
		}
		f.turn(name, cluster[0] == '-')
	}
	return nil
}
