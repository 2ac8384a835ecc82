// Package bashflags reads a command line in the manner of Bash.
package bashflags

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/shell/quote"
)

// Flags are what a command line says.
type Flags struct {
	Options         []string // as in [ish.Script], each at most once
	noProfile, noRC bool
	rcFile          string
	Help, Version   bool
	Operands        []string
}

// Has reports whether an option is on.
func (f *Flags) Has(option string) bool { return slices.Contains(f.Options, option) }

// Turn sets an option.
func (f *Flags) Turn(option string, on bool) {
	f.Options = slices.DeleteFunc(f.Options, func(old string) bool { return strings.TrimPrefix(old, "+") == option })
	if !on {
		option = "+" + option
	}
	f.Options = append(f.Options, option)
}

func usageError(format string, args ...any) error {
	e := diag.New(diag.BadArg, format, args...)
	e.Status = 2
	return e
}

// Parse reads flags up to the first operand. The code of -c is that operand, so flags may follow -c.
func Parse(args []string) (*Flags, error) {
	f := &Flags{Operands: args}
	for len(f.Operands) > 0 && (strings.HasPrefix(f.Operands[0], "-") || strings.HasPrefix(f.Operands[0], "+")) {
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
	if f.Has("command") && len(f.Operands) == 0 {
		return nil, usageError("-c: option requires an argument")
	}
	return f, nil
}

// take gives the next word, as the value of a flag.
func (f *Flags) take(flag string) (string, error) {
	if len(f.Operands) == 0 {
		return "", usageError("%s: option requires an argument", flag)
	}
	word := f.Operands[0]
	f.Operands = f.Operands[1:]
	return word, nil
}

func (f *Flags) long(flag string) (err error) {
	switch flag {
	case "--help":
		f.Help = true
	case "--version":
		f.Version = true
	case "--login":
		f.Turn("login_shell", true)
	case "--posix", "--verbose":
		f.Turn(flag[2:], true)
	case "--noprofile":
		f.noProfile = true
	case "--norc":
		f.noRC = true
	case "--rcfile", "--init-file":
		f.rcFile, err = f.take(flag)
	default:
		err = usageError("%s: invalid option", flag)
	}
	return err
}

// letters reads a cluster such as -euo, in which each o or O takes a further word.
func (f *Flags) letters(cluster string) (err error) {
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
			err = usageError("%s: invalid option", flag)
		}
		if err != nil {
			return err
		}
		f.Turn(name, cluster[0] == '-')
	}
	return nil
}

// Prelude gives the Bash that reads the start-up files. The shell finds them itself, as one may say where the next is.
func (f *Flags) Prelude(bashEnv string) string {
	prelude := ""
	profiles := f.Has("login_shell") && !f.noProfile
	if profiles {
		prelude = sourceFirst("/etc/profile") + sourceFirst("~/.bash_profile", "~/.bash_login", "~/.profile")
	}
	switch interactive := f.Has("interactive"); {
	case f.Has("posix"), interactive && (f.noRC || f.Has("login_shell")):
		return prelude
	case interactive && f.rcFile != "":
		return sourceFirst(quote.Single(f.rcFile))
	case interactive:
		return sourceFirst("~/.bashrc")
	case profiles:
		return prelude + sourceBashEnv()
	}
	return EnvironmentPrelude(bashEnv)
}

// EnvironmentPrelude takes the value of BASH_ENV. It is empty where it can be, since a script that has its shell to itself runs faster.
func EnvironmentPrelude(bashEnv string) string {
	if bashEnv == "" {
		return ""
	}
	return sourceBashEnv()
}

// sourceBashEnv expands the variable's value in turn, as Bash does.
func sourceBashEnv() string { return `eval "` + sourceFirst(`\"${BASH_ENV-}\"`) + `"` }

// sourceFirst gives Bash that reads the first of the files that exists. A failure in it does not end a shell under -e.
func sourceFirst(words ...string) string {
	var branches []string
	for _, word := range words {
		branches = append(branches, "if [[ -e "+word+" ]]; then . "+word+" || :; ")
	}
	return strings.Join(branches, "el") + "fi\n"
}
