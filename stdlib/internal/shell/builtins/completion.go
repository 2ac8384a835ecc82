package builtins

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// An action is a list that compgen can draw on. Its word is the start that is being completed.
type action struct {
	name   string
	letter byte
	list   func(word string) []string
}

// actions gives them in the order that their lists are printed.
func actions(c *shell.Invocation) []action {
	names := func(all func() []string, keep func(name string) bool) func(string) []string {
		return func(string) []string {
			return slices.DeleteFunc(all(), func(name string) bool { return keep != nil && !keep(name) })
		}
	}
	variables := func(attrs shell.Attrs) func(string) []string {
		return names(c.VariableNames, func(name string) bool {
			return (attrs == 0 || c.Attributed(name).Is(attrs)) && c.Declared(name).IsSet()
		})
	}
	switches := func(all []shell.Switch) func(string) []string {
		return func(string) (found []string) {
			for _, s := range all {
				found = append(found, s.Name)
			}
			return found
		}
	}
	return []action{
		{"alias", 'a', names(c.Aliases.Names, nil)},
		{"arrayvar", 0, variables(anyArray)},
		{"builtin", 'b', names(Names, nil)},
		{"disabled", 0, names(Names, func(name string) bool { return c.Builtin(name) == nil })},
		{"enabled", 0, names(Names, func(name string) bool { return c.Builtin(name) != nil })},
		{"export", 'e', variables(shell.Exported)},
		{"function", 0, names(c.Functions.Names, nil)},
		{"keyword", 'k', names(keywords, nil)},
		{"setopt", 0, switches(shell.SetSwitches())},
		{"shopt", 0, switches(shell.ShoptSwitches())},
		{"signal", 0, names(conditions, func(name string) bool { return name != "" })},
		{"variable", 'v', variables(0)},
		{"command", 'c', func(word string) []string { return commandsFor(c, word) }},
		{"file", 'f', func(word string) []string { return pathsFor(c, word, nil) }},
		{"directory", 'd', func(word string) []string { return pathsFor(c, word, fs.FileInfo.IsDir) }},
	}
}

// pathsFor lists the files whose paths start with word. A folder that cannot be read has none.
func pathsFor(c *shell.Invocation, word string, keep func(fs.FileInfo) bool) (found []string) {
	folder, start := path.Split(word)
	entries, _ := c.Host.ReadDir(c.Abs(folder + "."))
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), start) {
			continue
		}
		if info, err := c.Stat(folder + entry.Name()); keep == nil || err == nil && keep(info) {
			found = append(found, folder+entry.Name())
		}
	}
	return found
}

func commandsFor(c *shell.Invocation, word string) []string {
	if hasFolder(word) {
		return pathsFor(c, word, func(info fs.FileInfo) bool { return info.IsDir() || info.Mode()&0o111 != 0 })
	}
	found := slices.Concat(c.Aliases.Names(), keywords(), c.Functions.Names(), Names())
	for _, folder := range filepath.SplitList(c.Value("PATH")) {
		for _, file := range pathsFor(c, cmp.Or(folder, ".")+"/"+word, nil) {
			if isProgram(c, file) {
				found = append(found, path.Base(file))
			}
		}
	}
	return found
}

func compgen(c *shell.Invocation) error {
	if len(c.Args) == 0 {
		return nil
	}
	var wanted []string // -A and -o may each be given many times
	for i, arg := range c.Args[1:] {
		if before := c.Args[i]; before == "-A" || before == "-o" {
			wanted = append(wanted, arg)
		}
	}
	given, err := takeOptions(c, "abcdefgjksuvA:C:F:G:o:P:S:W:X:")
	if err != nil {
		return err
	}
	for _, letter := range []byte("gjsuCF") {
		if given.has(letter) {
			return shell.Misuse("-%c: ish does not have this kind of completion", letter)
		}
	}
	if given.has('A') {
		wanted = append(wanted, given['A'])
	}
	word := ""
	if len(c.Args) > 0 {
		word = c.Args[0]
	}
	found, err := completions(c, given, wanted, word)
	switch {
	case err != nil:
		return err
	case len(found) == 0:
		return shell.Status(1)
	}
	return c.Print(strings.Join(found, "\n") + "\n")
}

func completions(c *shell.Invocation, given options, wanted []string, word string) (found []string, err error) {
	known := strings.Fields("bashdefault default dirnames filenames noquote nosort nospace plusdirs")
	for _, a := range actions(c) {
		if known = append(known, a.name); given.has(a.letter) || slices.Contains(wanted, a.name) {
			found = append(found, startingWith(word, a.list(word))...)
		}
	}
	for _, name := range wanted {
		if !slices.Contains(known, name) {
			return nil, shell.Misuse("%s: ish has no action or option of this name", name)
		}
	}
	if given.has('G') {
		fields := c.Fields()
		fields.Bare(given['G'])
		paths, _ := fields.Done() // failglob is not for this
		found = append(found, slices.DeleteFunc(paths, func(path string) bool {
			_, err := c.Stat(path)
			return err != nil
		})...)
	}
	words, err := wordList(c, given['W'])
	if err != nil {
		return nil, err
	}
	found = filtered(c, append(found, startingWith(word, words)...), given['X'], word)
	for i := range found {
		found[i] = given['P'] + found[i] + given['S']
	}
	if slices.Contains(wanted, "plusdirs") || len(found) == 0 && slices.Contains(wanted, "dirnames") {
		found = append(found, pathsFor(c, word, fs.FileInfo.IsDir)...)
	}
	if len(found) == 0 && slices.Contains(wanted, "default") {
		found = pathsFor(c, word, nil)
	}
	return found, nil
}

func startingWith(start string, words []string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, start) })
}

// wordList splits the argument of -W where IFS is not quoted, and expands each part with no globbing.
func wordList(c *shell.Invocation, text string) ([]string, error) {
	ifs := c.IFS()
	if !strings.ContainsAny(text, "$`{~'\"\\") {
		return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(ifs, r) }), nil
	}
	defer c.Options.Turn(shell.NoGlob, c.Options.Has(shell.NoGlob))
	c.Options.Turn(shell.NoGlob, true)
	elements, err := c.ExpandArray(asWords(text, ifs))
	if err != nil {
		return nil, shell.Faultf("%v", err)
	}
	words := make([]string, len(elements))
	for i, e := range elements {
		words[i] = e.Value
	}
	return words, nil
}

// asWords rewrites a list that ifs parts as one that spaces do, in which only quotes and expansions are special.
func asWords(text, ifs string) string {
	var out, closers []byte
	for i := 0; i < len(text); i++ {
		b, n := text[i], len(closers)
		switch {
		case n > 0 && b == closers[n-1]:
			closers = closers[:n-1]
		case n > 0 && closers[n-1] == '\'':
		case b == '\\' && i+1 < len(text):
			out, b, i = append(out, b), text[i+1], i+1
		case b == '"', b == '`', b == '\'' && (n == 0 || closers[n-1] != '"'):
			closers = append(closers, b)
		case b == '(' && (i > 0 && text[i-1] == '$' || n > 0 && closers[n-1] == ')'):
			closers = append(closers, ')')
		case b == '{' && i > 0 && text[i-1] == '$':
			closers = append(closers, '}')
		case n > 0:
		case strings.IndexByte(ifs, b) >= 0:
			b = ' '
		case strings.IndexByte(" \t\n|&;()<>#[", b) >= 0:
			out, b = append(out, '\'', b), '\''
		}
		out = append(out, b)
	}
	return string(out)
}

// filtered removes what matches the pattern of -X, or after ! what does not. In it, & stands for the word.
func filtered(c *shell.Invocation, found []string, pattern, word string) []string {
	if pattern == "" {
		return found
	}
	keep := pattern[0] == '!' && (!c.Options.Has(shell.ExtGlob) || !strings.HasPrefix(pattern, "!("))
	if keep {
		pattern = pattern[1:]
	}
	compiled := wildcard.Compile(strings.NewReplacer(`\&`, `\&`, "&", wildcard.Quote(word)).Replace(pattern), c.PatternFlags())
	return slices.DeleteFunc(found, func(s string) bool { return compiled.Match(s) != keep })
}
