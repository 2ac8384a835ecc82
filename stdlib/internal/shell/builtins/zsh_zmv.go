package builtins

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

type renaming struct{ from, to string }

// zmv renames the files that match a pattern, to what a word expands to with its groups as $1 and on.
// It does nothing unless every renaming is sound.
func zmv(c *shell.Invocation) error {
	given, err := takeOptionsInZsh(c, "fiCLMnqQsvwWo:p:P:")
	if err != nil {
		return err
	}
	if len(c.Args) != 2 {
		return shell.Faultf("usage: zmv [-finqQsvwW] [-C | -L | -M | -p program] [-o options] pattern replacement")
	}
	command, err := renamingCommand(given)
	if err != nil {
		return err
	}
	var plan []renaming
	err = c.AsFunction([]string{"f", "match", "mbegin", "mend", "MATCH", "MBEGIN", "MEND"}, func() error {
		c.Emulate("zsh", false)
		c.Options.Turn(shell.ExtendedGlob, true)
		c.Options.Turn(shell.BareGlobQual, given.has('Q'))
		plan, err = planRenamings(c, given, command[0] == "mv")
		return err
	})
	if err != nil {
		return err
	}
	var result error
	for _, r := range plan {
		switch err := carryOut(c, given, append(slices.Clone(command), r.from, r.to)); err.(type) { //nolint:errorlint // it is never wrapped
		case nil:
		case shell.Status:
			result = shell.Status(1)
		default:
			return err
		}
	}
	return result
}

func renamingCommand(given options) ([]string, error) {
	program := "mv"
	switch {
	case given.has('p'), given.has('P'):
		program = given['p'] + given['P']
	case given.has('L'):
		program = "ln"
	case given.has('C'):
		program = "cp"
	}
	command := strings.Fields(program)
	if len(command) == 0 || given.has('s') && program != "ln" {
		return nil, shell.Faultf("invalid option: -s needs -L, and -p a program")
	}
	if command = append(command, strings.Fields(given['o'])...); given.has('s') {
		command = append(command, "-s")
	}
	if !given.has('P') {
		command = append(command, "--")
	}
	return command, nil
}

func carryOut(c *shell.Invocation, given options, argv []string) error {
	if given.has('i') || given.has('n') || given.has('v') {
		shown := make([]string, len(argv))
		for i, word := range argv {
			shown[i] = quote.ZshMinimal(word, false)
		}
		if err := c.Print(strings.Join(shown, " ") + "\n"); err != nil {
			return err
		}
	}
	if given.has('i') {
		in, err := c.Input(0)
		if err = cmp.Or(err, c.Write(2, "Execute? ")); err != nil {
			return err
		}
		answer, err := in.AppendUntil(nil, '\n')
		if shell.Ends(err) {
			return err
		}
		if len(answer) == 0 || answer[0]|0x20 != 'y' {
			return nil
		}
	}
	if given.has('n') {
		return nil
	}
	return c.Result(c.Dispatch(argv, shell.AnyCommand))
}

// groupWildcards is -w, which puts each wildcard in a group, and -W, which also numbers those of the replacement.
func groupWildcards(pattern, replacement string, both bool) (string, string, error) {
	wildcards := regexp.MustCompile(`\\.|\*\*+/|(?:[*?]|<\d*-\d*>|\[[!^]?\]?(?:\[:\w+:\]|[^]])*\])#{0,2}`)
	count := 0
	each := func(text string, replace func(string) string) string {
		count = 0
		return wildcards.ReplaceAllStringFunc(text, func(found string) string {
			if found[0] == '\\' {
				return found
			}
			count++
			return replace(found)
		})
	}
	pattern = each(pattern, func(found string) string { return "(" + found + ")" })
	if groups := count; both {
		if replacement = each(replacement, func(string) string { return "${" + strconv.Itoa(count) + "}" }); count != groups {
			return "", "", shell.Faultf("error: number of wildcards in each pattern must match")
		}
	}
	return pattern, replacement, nil
}

func planRenamings(c *shell.Invocation, given options, moves bool) (plan []renaming, err error) {
	pattern, replacement := c.Args[0], c.Args[1]
	if given.has('w') || given.has('W') {
		if pattern, replacement, err = groupWildcards(pattern, replacement, given.has('W')); err != nil {
			return nil, err
		}
	}
	glob := strings.NewReplacer("(**/)", "**/", "(***/)", "***/").Replace(pattern)
	if glob != pattern {
		glob += "(#qodon)" // what is in a folder goes before the folder does
	}
	files, err := c.GlobZsh(nil, glob)
	if err != nil {
		return nil, c.Abort(err)
	}
	if open := strings.LastIndexByte(pattern, '('); given.has('Q') && open > 0 && strings.HasSuffix(pattern, ")") && !strings.ContainsAny(pattern[open:], "|~") {
		pattern = pattern[:open]
	}
	pattern = "(#b)" + strings.NewReplacer("(**/)", "(*/|)", "(***/)", "(*/|)", "**/", "(#B)(*/|)(#b)").Replace(pattern)
	var problems []string
	sources := map[string]string{}
	for _, from := range files {
		to, matches, err := newName(c, from, pattern, replacement)
		if err != nil {
			return nil, err
		}
		info, missing := c.Stat(to)
		switch {
		case !matches:
		case to == "":
			problems = append(problems, "`"+from+"' expanded to an empty string")
		case to == from && given.has('v'):
			if err := c.Print(from + " not altered, ignored\n"); err != nil {
				return nil, err
			}
		case to == from:
		case sources[to] != "" && (missing != nil || !info.IsDir()):
			problems = append(problems, from+" and "+sources[to]+" both map to "+to)
		case missing == nil && info.Mode().IsRegular() && !given.has('f') && (!moves || !c.Host.SameFile(c.Abs(from), c.Abs(to))):
			problems = append(problems, "file exists: "+to)
		default:
			plan, sources[to] = append(plan, renaming{from, to}), from
		}
	}
	if problems != nil {
		return nil, cmp.Or(c.Write(2, "zmv: error(s) in substitution:\n"+strings.Join(problems, "\n")+"\n"), statusOf(false))
	}
	return plan, nil
}

func newName(c *shell.Invocation, file, pattern, replacement string) (name string, matches bool, err error) {
	if _, err := c.Host.Lstat(c.Abs(file)); err != nil {
		return "", false, nil //nolint:nilerr // a pattern with no wildcard may name nothing
	}
	if matches, err = c.MatchZsh(file, pattern); err != nil || !matches {
		return "", false, err
	}
	c.Params = slices.Clone(c.Declared("match").Values())
	if err := c.Set("f", file); err != nil {
		return "", false, err
	}
	name, err = c.Expand(replacement, builtin.Document)
	return name, true, err
}
