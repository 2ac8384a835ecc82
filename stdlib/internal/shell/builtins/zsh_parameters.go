package builtins

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/cnumber"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func zshUnset(c *shell.Invocation) error {
	given, err := takeOptions(c, "fmv")
	switch {
	case err != nil:
		return err
	case given.has('f'):
		return removeEntries(c, given, &c.Functions)
	case len(c.Args) == 0:
		return tooFew()
	}
	if err := expandPatterns(c, given, c.VariableNames); err != nil || len(c.Args) == 0 {
		return cmp.Or[error](err, shell.Status(1))
	}
	return eachArgument(c, func(word string) error {
		name, subscript, valid := shell.SplitReference(word)
		switch {
		case !valid && word != "" && cnumber.CountDigits(word, 10) == len(word), valid && c.Attributed(name) == nil:
			return nil
		case !valid:
			return c.Abort(shell.Faultf("%s: invalid parameter name", word))
		}
		return c.Abandon(unsetInZsh(c, name, subscript))
	})
}

func unsetInZsh(c *shell.Invocation, name, subscript string) (err error) {
	ref := c.Named(name, shell.Nearest)
	switch v := c.Attributed(name); {
	case subscript == "":
	case v.Is(shell.Associative): // the key is not expanded
		ref, err = ref.Within(&shell.Subscript{From: shell.Bound{Text: subscript}})
	case v.Is(shell.Indexed) && (subscript == "@" || subscript == "*"):
		return ref.SetArray([]shell.Element{{}}, false)
	default:
		ref, err = ref.Subscript(subscript)
	}
	if err != nil {
		return err
	}
	return ref.Unset()
}

func zshShift(c *shell.Invocation) error {
	given, err := takeOptions(c, "p")
	if err != nil {
		return err
	}
	n := int64(1)
	if len(c.Args) > 0 && !c.Attributed(c.Args[0]).Is(shell.Indexed) {
		if n, err = c.Arithmetic(c.Args[0]); err != nil {
			return c.Abandon(err)
		}
		c.Args = c.Args[1:]
	}
	if n < 0 {
		return shell.Faultf("argument to shift must be non-negative")
	}
	if len(c.Args) == 0 {
		c.Args = []string{"argv"}
	}
	return eachArgument(c, func(name string) error {
		switch v := c.Declared(name); {
		case !v.Is(shell.Indexed):
			return nil
		case n > int64(v.Len()):
			return shell.Faultf("shift count must be <= $#")
		case given.has('p'):
			return c.Abandon(c.Trim(name, 0, v.Len()-int(n)))
		default:
			return c.Abandon(c.Trim(name, int(n), v.Len()))
		}
	})
}

func zshGetopts(c *shell.Invocation) error {
	if skipDashes(c); len(c.Args) < 2 {
		return tooFew()
	}
	index, _ := strconv.Atoi(c.Value("OPTIND")) // anything else starts afresh
	scan := optionScan{args: c.Params, index: max(index, 1), offset: c.OptionChar}
	if len(c.Args) > 2 {
		scan.args = c.Args[2:]
	}
	found, argument := nextZshOption(c, &scan, c.Args[0])
	err := c.Set("OPTIND", strconv.Itoa(scan.index))
	if c.OptionChar = scan.offset; found == "" {
		return cmp.Or[error](err, shell.Status(1))
	}
	return c.Abandon(cmp.Or(err, c.Set("OPTARG", argument), assignTo(c, c.Args[1], found)))
}

// signedLetter is letter where a plus sign may begin options, and OPTIND moves on only when the next is wanted.
func (s *optionScan) signedLetter() (sign, letter string) {
	if s.index <= len(s.args) && s.offset > 0 && s.offset >= len(s.args[s.index-1]) {
		s.index, s.offset = s.index+1, 0
	}
	if s.index > len(s.args) {
		return "", ""
	}
	arg := s.args[s.index-1]
	if s.offset == 0 {
		if arg == "--" {
			s.index++
		}
		if len(arg) < 2 || strings.IndexAny(arg, "-+") != 0 || arg == "--" {
			return "", ""
		}
		s.offset = 1
	}
	s.offset++
	return arg[:1], arg[s.offset-1 : s.offset]
}

// nextZshOption gives what getopts stores in its variable, which is "" after the last option, and in OPTARG.
func nextZshOption(c *shell.Invocation, scan *optionScan, letters string) (found, argument string) {
	letters, silent := strings.CutPrefix(letters, ":")
	sign, letter := scan.signedLetter()
	_, after, known := strings.Cut(letters, letter)
	found = strings.TrimPrefix(sign, "-") + letter
	problem, mark := "bad option: %s", "?"
	switch {
	case letter == "":
		return "", ""
	case !known || letter == ":":
	case !strings.HasPrefix(after, ":"):
		return found, ""
	case scan.offset == len(scan.args[scan.index-1]) && scan.index == len(scan.args):
		problem, mark = "argument expected after %s option", ":"
	default:
		if argument, _ = scan.argument(); argument == "" {
			argument, _ = scan.argument()
		}
		return found, argument
	}
	if silent {
		return mark, found
	}
	c.Warn(problem, sign+letter)
	return "?", ""
}
