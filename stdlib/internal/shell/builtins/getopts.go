package builtins

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// An optionScan is how far getopts has got through some arguments.
type optionScan struct {
	args   []string
	index  int // OPTIND, which counts from 1
	offset int // within that argument; 0 until it has been started
}

// letter takes the next option, or gives "" when there are no more.
func (s *optionScan) letter() string {
	if s.index > len(s.args) {
		s.index, s.offset = len(s.args)+1, 0
		return ""
	}
	arg := s.args[s.index-1]
	if s.offset == 0 || s.offset >= len(arg) {
		if arg == "--" {
			s.index++
		}
		if s.offset = 0; len(arg) < 2 || arg[0] != '-' || arg == "--" {
			return ""
		}
		s.offset = 1
	}
	letter := arg[s.offset : s.offset+1]
	if s.offset++; s.offset == len(arg) {
		s.index, s.offset = s.index+1, 0
	}
	return letter
}

// argument takes the rest of the argument in progress, or else all of the next.
func (s *optionScan) argument() (string, bool) {
	if s.index > len(s.args) {
		return "", false
	}
	text := s.args[s.index-1][s.offset:]
	s.index, s.offset = s.index+1, 0
	return text, true
}

func getopts(c *shell.Invocation) error {
	if _, err := takeOptions(c, ""); err != nil {
		return err
	}
	if len(c.Args) < 2 {
		return usage(c, "optstring name [arg ...]")
	}
	index, _ := strconv.Atoi(c.Value("OPTIND")) // anything else starts afresh
	scan := optionScan{args: c.Params, index: max(index, 1), offset: c.OptionChar}
	if len(c.Args) > 2 {
		scan.args = c.Args[2:]
	}
	found, argument, hasArgument := nextOption(c, &scan, c.Args[0])
	err := c.Set("OPTIND", strconv.Itoa(scan.index))
	if c.OptionChar = scan.offset; hasArgument {
		err = cmp.Or(err, c.Set("OPTARG", argument))
	} else if !c.Declared("OPTARG").Is(shell.ReadOnly) {
		err = cmp.Or(err, c.Undeclare("OPTARG"))
	}
	if !shell.IsName(c.Args[1]) {
		return shell.Faultf("`%s': not a valid identifier", c.Args[1])
	}
	if err = cmp.Or(c.Set(c.Args[1], cmp.Or(found, "?")), err); err == nil && found == "" {
		return shell.Status(1)
	}
	return err
}

// nextOption gives what getopts stores in its variable, which is "" after the last option, and in OPTARG.
func nextOption(c *shell.Invocation, scan *optionScan, letters string) (found, argument string, hasArgument bool) {
	letters, silent := strings.CutPrefix(letters, ":")
	letter := scan.letter()
	_, after, known := strings.Cut(letters, letter)
	problem, mark := "illegal option", "?"
	switch {
	case letter == "":
		return "", "", false
	case !known || letter == ":":
	case !strings.HasPrefix(after, ":"):
		return letter, "", false
	default:
		if argument, ok := scan.argument(); ok {
			return letter, argument, true
		}
		problem, mark = "option requires an argument", ":"
	}
	if silent {
		return mark, letter, true
	}
	if level, _ := decimalOperand(cmp.Or(c.Value("OPTERR"), "1")); level != 0 {
		_ = c.Write(2, c.Name+": "+problem+" -- "+letter+"\n") // there is nowhere else to say so
	}
	return "?", "", false
}
