package builtins

import (
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// options has the argument of each option that was given, or "" for one that takes none.
type options map[byte]string

func (o options) has(letter byte) bool {
	_, given := o[letter]
	return given
}

// takeOptions removes the leading options from c.Args. In letters, a colon follows each that takes an argument.
func takeOptions(c *shell.Invocation, letters string) (given options, err error) {
	if c.IsZsh() {
		return takeOptionsInZsh(c, letters)
	}
	for len(c.Args) > 0 && len(c.Args[0]) > 1 && c.Args[0][0] == '-' {
		cluster := c.Args[0][1:]
		if c.Args = c.Args[1:]; cluster == "-" {
			break
		}
		for cluster != "" {
			letter, argument := cluster[0], ""
			i := strings.IndexByte(letters, letter)
			switch cluster = cluster[1:]; {
			case i < 0 || letter == ':':
				return nil, shell.Misuse("-%c: invalid option", letter)
			case !strings.HasPrefix(letters[i+1:], ":"):
			case cluster != "":
				argument, cluster = cluster, ""
			case len(c.Args) == 0:
				return nil, shell.Misuse("-%c: option requires an argument", letter)
			default:
				argument, c.Args = c.Args[0], c.Args[1:]
			}
			if given == nil {
				given = options{}
			}
			given[letter] = argument
		}
	}
	return given, nil
}
