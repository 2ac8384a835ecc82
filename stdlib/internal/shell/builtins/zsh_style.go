package builtins

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func zstyle(c *shell.Invocation) error {
	mode := ""
	switch {
	case len(c.Args) == 0:
		return listStyles(c, false)
	case strings.HasPrefix(c.Args[0], "-"):
		mode, c.Args = c.Args[0], c.Args[1:]
	}
	const many = math.MaxInt
	counts, known := map[string][2]int{
		"": {2, many}, "-": {2, many}, "--": {2, many}, "-e": {2, many}, "-L": {0, 2}, "-d": {0, many}, "-g": {1, 3},
		"-s": {3, 4}, "-b": {3, 3}, "-a": {3, 3}, "-t": {2, many}, "-T": {2, many}, "-m": {3, 3},
	}[mode]
	if !known {
		return shell.Faultf("invalid option: %s", mode)
	}
	if err := countArguments(c, counts[0], counts[1]); err != nil {
		return err
	}
	switch mode {
	case "", "-", "--", "-e":
		return setStyle(c, c.Args[1], shell.Style{Pattern: c.Args[0], Values: slices.Clone(c.Args[2:]), Evaluated: mode == "-e"})
	case "-L":
		return listStyles(c, true)
	case "-d":
		deleteStyles(c)
		return nil
	case "-g":
		return getStyles(c, c.Args[0], c.Args[1:])
	}
	values, found, err := lookUpStyle(c, c.Args[0], c.Args[1])
	if err != nil {
		return err
	}
	return answerStyle(c, mode, values, found, c.Args[2:])
}

func answerStyle(c *shell.Invocation, mode string, values []string, found bool, args []string) (err error) {
	isTrue := len(values) > 0 && slices.Contains([]string{"true", "yes", "on", "1"}, values[0])
	switch mode {
	case "-s":
		return cmp.Or(assignNamed(c, args[0], strings.Join(values, append(args, " ")[1])), statusOf(len(values) > 0))
	case "-b":
		isTrue = isTrue && len(values) == 1
		return cmp.Or(assignNamed(c, args[0], map[bool]string{true: "yes", false: "no"}[isTrue]), statusOf(isTrue))
	case "-a":
		return cmp.Or(c.SetValues(args[0], values...), statusOf(found))
	case "-m":
		pattern, err := c.ZshPattern(args[0])
		return cmp.Or(err, statusOf(err == nil && slices.ContainsFunc(values, pattern.Match)))
	}
	switch {
	case len(values) == 0 && mode == "-T":
		return nil
	case !found:
		return shell.Status(2)
	case len(args) > 0:
		return statusOf(slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(values, arg) }))
	}
	return statusOf(isTrue)
}

func setStyle(c *shell.Invocation, name string, style shell.Style) error {
	if _, err := c.ZshPattern(style.Pattern); err != nil {
		return shell.Faultf("invalid pattern: %s", style.Pattern)
	}
	styles, _ := c.Styles.Get(name)
	styles = slices.Clone(styles)
	if i := slices.IndexFunc(styles, func(s shell.Style) bool { return s.Pattern == style.Pattern }); i >= 0 {
		styles[i] = style
	} else {
		styles = append(styles, style)
		slices.SortStableFunc(styles, func(a, b shell.Style) int { return slices.Compare(specificity(b.Pattern), specificity(a.Pattern)) })
	}
	c.Styles.Set(name, styles)
	return nil
}

// specificity ranks a pattern by how many components it has, and then by how literal they are.
func specificity(pattern string) []int {
	components, weight := strings.Split(pattern, ":"), 0
	for _, component := range components {
		if !strings.ContainsAny(component, "(|*[<?#^") {
			weight += 2
		} else if component != "*" {
			weight++
		}
	}
	return []int{len(components), weight}
}

func lookUpStyle(c *shell.Invocation, context, name string) (values []string, found bool, err error) {
	styles, _ := c.Styles.Get(name)
	for _, style := range styles {
		if pattern, err := c.ZshPattern(style.Pattern); err != nil || !pattern.Match(context) {
			continue
		}
		if !style.Evaluated {
			return style.Values, true, nil
		}
		err = c.AsFunction([]string{"reply"}, func() error {
			_, err := c.Test(func() error { return c.Eval(strings.Join(style.Values, " ")) })
			values, found = slices.Clone(c.Declared("reply").Values()), c.Declared("reply").IsSet()
			return err
		})
		break
	}
	return values, found, err
}

func deleteStyles(c *shell.Invocation) {
	for _, name := range c.Styles.Names() {
		styles, _ := c.Styles.Get(name)
		styles = slices.DeleteFunc(slices.Clone(styles), func(s shell.Style) bool {
			return len(c.Args) == 0 || s.Pattern == c.Args[0] && (len(c.Args) == 1 || slices.Contains(c.Args[1:], name))
		})
		if c.Styles.Set(name, styles); len(styles) == 0 {
			c.Styles.Delete(name)
		}
	}
}

// getStyles gives the patterns, the styles of one pattern, or the values of one style.
func getStyles(c *shell.Invocation, array string, path []string) error {
	var words []string
	found := len(path) < 2
	for _, name := range c.Styles.Names() {
		styles, _ := c.Styles.Get(name)
		for _, style := range styles {
			switch {
			case len(path) == 0:
				words = shell.Distinct(append(words, style.Pattern))
			case style.Pattern != path[0]:
			case len(path) == 1:
				words = append(words, name)
			case name == path[1]:
				words, found = style.Values, true
			}
		}
	}
	return cmp.Or(c.SetValues(array, words...), statusOf(found))
}

func listStyles(c *shell.Invocation, asCommands bool) error {
	wanted, err := c.ZshPattern(append(c.Args, "*")[0])
	if err != nil {
		return err
	}
	var out strings.Builder
	for _, name := range c.Styles.Names() {
		if !asCommands {
			out.WriteString(name + "\n")
		}
		styles, _ := c.Styles.Get(name)
		for _, style := range styles {
			switch {
			case !wanted.Match(style.Pattern), len(c.Args) > 1 && c.Args[1] != name:
				continue
			case asCommands && style.Evaluated:
				out.WriteString("zstyle -e " + quotedWords(style.Pattern, name))
			case asCommands:
				out.WriteString("zstyle " + quotedWords(style.Pattern, name))
			case style.Evaluated:
				out.WriteString("(eval)  " + style.Pattern)
			default:
				out.WriteString("        " + style.Pattern)
			}
			out.WriteString(strings.TrimSuffix(" "+quotedWords(style.Values...), " ") + "\n")
		}
	}
	return c.Print(out.String())
}

func quotedWords(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote.ZshListed(word)
	}
	return strings.Join(quoted, " ")
}
