package process

import (
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// split divides a command line into words by a shell's rules of quoting, and
// refuses what a shell would have gone on to act on.
func split(line string) (words []string, err error) {
	line = strings.TrimLeft(line, " \t\r\n")
	var (
		word   []byte
		inWord bool
		quote  byte
	)
	for i := 0; i < len(line); i++ {
		c, rest := line[i], line[i+1:]
		switch {
		case c == quote && quote != 0:
			quote = 0
		case c == '\\' && quote != '\'' && (strings.HasPrefix(rest, "\n") || strings.HasPrefix(rest, "\r\n")):
			i += 1 + strings.IndexByte(rest, '\n')
		case c == '\\' && rest != "" && (quote == 0 || quote == '"' && strings.IndexByte("\"\\$`", rest[0]) >= 0):
			i++
			word, inWord = append(word, rest[0]), true
		case quote != 0:
			word = append(word, c)
		case c == '\'' || c == '"':
			quote, inWord = c, true
		case c == '\n' && strings.TrimSpace(rest) != "":
			return nil, diag.New(diag.BadArg, "the command has more than one line").
				WithHint("run one program at a time, or end the line with a backslash to continue it")
		case strings.IndexByte(" \t\r\n", c) >= 0:
			if inWord {
				words, word, inWord = append(words, string(word)), word[:0], false
			}
		case strings.IndexByte("|&;<>$`", c) >= 0, c == '~' && !inWord:
			return nil, needsShell(c)
		case c == '=' && len(words) == 0 && !strings.ContainsRune(string(word), '/'):
			return nil, diag.New(diag.BadArg, "the command begins by setting a variable, which needs a shell").
				WithHint("pass the option {env: {%s: …}}", value.Key(string(word)))
		default:
			word, inWord = append(word, c), true
		}
	}
	if quote != 0 {
		return nil, diag.New(diag.BadArg, "the command has a %c that is never closed", quote).
			WithHint("an Array of arguments needs no quoting")
	}
	if inWord {
		words = append(words, string(word))
	}
	return words, nil
}

func needsShell(c byte) error {
	instead := "use a command literal, as in `sort < a | uniq > b`"
	switch c {
	case '&', ';':
		instead = "run one program at a time, as in `make` && `make test`, or with spawn for the background"
	case '$', '`', '~':
		instead = `pass the value in an Array, as in ["ls", env("HOME")]`
	}
	return diag.New(diag.BadArg, "the command has %c outside quotes, but no shell is there to act on it", c).
		WithHint(`%s; or quote it; or ask for a shell with ["sh", "-c", script]`, instead)
}
