package policy

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

// A word is a glob for one argument or name. Its wildcards match slashes too.
type word string

func parseWord(text string) (word, *diag.Error) {
	if _, err := path.Match(text, ""); err != nil {
		return "", badGlob(text)
	}
	return word(text), nil
}

func badGlob(text string) *diag.Error {
	return invalid("%q is not a valid glob", text).WithHint(`close each bracket, or put \ before it to mean the character itself`)
}

func (w word) isLiteral() bool { return !strings.ContainsAny(string(w), `*?[\`) }

func (w word) matches(text string) bool {
	if w.isLiteral() {
		return string(w) == text
	}
	// No argument holds a NUL, so one can stand for the slash at which path.Match would stop.
	ok, _ := path.Match(strings.ReplaceAll(string(w), "/", "\x00"), strings.ReplaceAll(text, "/", "\x00"))
	return ok
}

// A commandPattern is the words that a command starts with.
type commandPattern struct {
	words             []word
	options, operands []word // those after the first
}

func parseCommand(text string) (commandPattern, *diag.Error) {
	var c commandPattern
	for i, field := range strings.Fields(text) {
		if strings.ContainsAny(field[:1], `"'`) || slices.Contains([]string{"|", "||", "&&", ";", "&", ">", ">>", "<"}, field) {
			return c, invalid("%q is shell syntax, and a rule names the words of one command", field).
				WithHint("give each command a rule of its own, and write ? for a space within a word")
		}
		w, err := parseWord(field)
		if err != nil {
			return c, err
		}
		switch c.words = append(c.words, w); {
		case i == 0 && isOption(field):
			return c, invalid("%q is an option, not a program", field).WithHint("write a command as one string; a list holds several commands")
		case isOption(field):
			c.options = append(c.options, w)
		case i > 0:
			c.operands = append(c.operands, w)
		}
	}
	return c, nil
}

// covers reports whether argv starts with exactly these words.
func (c commandPattern) covers(argv []string) bool {
	return len(argv) >= len(c.words) && slices.EqualFunc(c.words, argv[:len(c.words)], word.matches)
}

func (c commandPattern) stopsAny(r *Request) bool {
	return c.stops(r.Argv, r.Program) || slices.ContainsFunc(r.Inner, func(argv []string) bool { return c.stops(argv, "") })
}

// stops reports whether argv could be this command under another spelling. program is its real path, if that is known.
func (c commandPattern) stops(argv []string, program string) bool {
	if len(argv) == 0 {
		return false
	}
	for _, file := range []string{argv[0], program} {
		if file == "" {
			continue
		}
		file = filepath.ToSlash(file)
		if c.names(file) && c.stopsArguments(argv[1:]) {
			return true
		}
		// git-push is git push.
		if tool, sub, ok := strings.Cut(programName(file), "-"); ok && len(c.operands) > 0 && c.names(tool) &&
			c.stopsArguments(append([]string{sub}, argv[1:]...)) {
			return true
		}
	}
	return false
}

// names reports whether the first word could mean the program in file.
func (c commandPattern) names(file string) bool {
	first := foldCase(string(c.words[0]))
	want := word(programName(first))
	if strings.Contains(first, "/") && !want.isLiteral() { // the programs in a folder
		return word("*/" + strings.TrimPrefix(path.Clean(first), "/")).matches("/" + path.Clean(foldCase(file)))
	}
	name := programName(file)
	if rest, ok := strings.CutPrefix(name, string(want)+"."); ok && strings.Trim(rest, "0123456789.") == "" {
		return true // python3.12 is python3
	}
	return want.matches(name)
}

func programName(file string) string { return strings.TrimSuffix(foldCase(path.Base(file)), ".exe") }

// stopsArguments looks for the options anywhere, and for the operands in order at the start.
func (c commandPattern) stopsArguments(args []string) bool {
	for _, option := range c.options {
		if !hasOption(args, option) {
			return false
		}
	}
	// Nothing says which options take a value, so the word after one is read both ways.
	// reached[n] says that some reading of the arguments so far has matched n operands.
	last := len(c.operands)
	reached := make([]bool, last+1)
	reached[0] = true
	mayBeValue := false
	for _, arg := range args {
		if reached[last] {
			break
		}
		isFlag := isOption(arg) || strings.HasPrefix(arg, "+") // as in cargo +nightly
		for n := last; n >= 0; n-- {
			reached[n] = reached[n] && (isFlag || mayBeValue) || n > 0 && reached[n-1] && c.operands[n-1].matches(arg)
		}
		mayBeValue = isOption(arg) && (arg[1] != '-' || !strings.Contains(arg, "="))
	}
	return reached[last]
}

func isOption(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

// maxCluster is the length past which a word such as -delete is taken for one option, not several letters.
const maxCluster = len("-rfv")

// hasOption finds --force in --force=yes too, and -rf in -fr or -r -f.
func hasOption(args []string, option word) bool {
	if slices.ContainsFunc(args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return option.matches(arg) || option.matches(name)
	}) {
		return true
	}
	if option[1] == '-' || len(option) > maxCluster || !option.isLiteral() {
		return false
	}
	return someAndAll([]rune(option[1:]), func(letter rune) bool {
		return slices.ContainsFunc(args, func(arg string) bool {
			return isOption(arg) && arg[1] != '-' && strings.ContainsRune(arg, letter)
		})
	})
}
