package builtins

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func zshEcho(c *shell.Invocation) error {
	return printWords(c, takeEchoOptions(c, options{}, "neE", c.Options.Has(shell.BSDEcho)), quote.Stops)
}

// takeEchoOptions adds to given, which gets an r if escapes are to stay as they are.
func takeEchoOptions(c *shell.Invocation, given options, letters string, raw bool) options {
	for len(c.Args) > 0 && strings.HasPrefix(c.Args[0], "-") && strings.Trim(c.Args[0][1:], letters) == "" {
		cluster := c.Args[0][1:]
		if c.Args = c.Args[1:]; cluster == "" {
			break
		}
		for _, letter := range []byte(cluster) {
			given[letter] = ""
		}
	}
	if (raw || given.has('E')) && !given.has('e') {
		given['r'] = ""
	}
	return given
}

func zshPrint(c *shell.Invocation) error {
	given, err := takeOptions(c, "abcC:Df:ilmnNoOpPrRsSu:v:x:X:z")
	escapes := quote.BareOctal | quote.KeyNames | quote.Stops
	switch {
	case err != nil:
		return err
	case given.has('R') && !given.has('f'):
		given, escapes = takeEchoOptions(c, given, "ne", true), quote.Stops
	case given.has('b'):
		escapes = quote.BareOctal | quote.KeyNames | quote.Carets
	}
	if given.has('m') {
		if len(c.Args) == 0 {
			return shell.Faultf("no pattern specified")
		}
		if c.Args, err = matching(c, c.Args[0], c.Args[1:]); err != nil || len(c.Args) == 0 && given.has('f') {
			return err
		}
	}
	return printWords(c, given, escapes)
}

func pushln(c *shell.Invocation) error {
	return printWords(c, options{'z': ""}, quote.BareOctal|quote.KeyNames|quote.Stops)
}

func printWords(c *shell.Invocation, given options, escapes quote.ZshEscapes) error {
	words, stopped, err := preparedWords(c, given, escapes)
	if err != nil {
		return err
	}
	if format, ok := given['f']; ok {
		return printFormatted(c, given, format, words)
	}
	between, end := " ", "\n"
	if given.has('N') {
		between, end = "\x00", "\x00"
	}
	if given.hasAny("cC") {
		text, err := inColumns(c, given, words, end)
		if err != nil {
			return err
		}
		return deliver(c, given, text)
	}
	if given.has('l') {
		between = "\n"
	}
	if stopped || given.hasAny("nz") || given.has('v') && !given.has('l') {
		end = ""
	}
	text := strings.Join(words, between) + end
	if given.hasAny("xX") {
		if text, err = expandTabs(c, given, text); err != nil {
			return err
		}
	}
	return deliver(c, given, text)
}

// preparedWords decodes, expands and sorts the arguments. It reports whether \c has cut them short.
func preparedWords(c *shell.Invocation, given options, escapes quote.ZshEscapes) (words []string, stopped bool, err error) {
	words = make([]string, 0, len(c.Args))
	for _, word := range c.Args {
		if !given.hasAny("rf") && strings.ContainsAny(word, `\^`) {
			var decoded []byte
			decoded, stopped = quote.AppendZshDecoded(nil, word, escapes)
			word = string(decoded)
		}
		if given.has('P') {
			if c.Options.Has(shell.PromptSubst) {
				if word, err = c.Expand(word, shell.AsDocument); err != nil {
					return nil, false, err
				}
			}
			word = c.ExpandPrompt(word)
		}
		if given.has('D') {
			word = c.Abbreviate(word)
		}
		if words = append(words, word); stopped {
			break
		}
	}
	if given.hasAny("oO") {
		order := strings.Compare
		if given.has('i') {
			order = func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }
		}
		if slices.SortStableFunc(words, order); given.has('O') {
			slices.Reverse(words)
		}
	}
	return words, stopped, nil
}

// deliver sends what print has made to where its options say.
func deliver(c *shell.Invocation, given options, text string) error {
	switch {
	case given.has('v'):
		return c.Abandon(assignTo(c, given['v'], text))
	case given.has('z'):
		c.Buffers = append(slices.Clip(c.Buffers), text)
		return nil
	case given.hasAny("sS"): // a script keeps no history
		return nil
	}
	fd, err := descriptorOption(c, given, 1)
	if err != nil {
		return err
	}
	return c.Write(fd, text)
}

// descriptorOption gives the descriptor that -u or -p names in place of standard input or output.
func descriptorOption(c *shell.Invocation, given options, standard int) (int, error) {
	text, named := given['u']
	if given.has('p') || text == "p" {
		ends := c.Declared("COPROC").Values()
		if len(ends) != 2 {
			return 0, shell.Faultf("-p: no coprocess")
		}
		text, named = ends[standard], true
	}
	if !named {
		return standard, nil
	}
	fd, err := strconv.Atoi(text)
	if err != nil {
		return 0, shell.Faultf("number expected after -u: %s", text)
	}
	if !c.IsOpen(fd) {
		return 0, shell.Faultf("bad file number: %d", fd)
	}
	return fd, nil
}

func assignTo(c *shell.Invocation, reference, text string) error {
	ref, err := locateInZsh(c, reference)
	if err != nil {
		return err
	}
	return ref.Set(text)
}

// locateInZsh also finds a positional parameter.
func locateInZsh(c *shell.Invocation, reference string) (shell.Ref, error) {
	if _, _, ok := shell.SplitReference(reference); ok {
		return c.Locate(reference)
	}
	return c.Parameter(reference)
}

func inColumns(c *shell.Invocation, given options, words []string, end string) (string, error) {
	const gap = 2
	text, fixed := given['C']
	columns, err := strconv.Atoi(text)
	switch {
	case fixed && err != nil:
		return "", shell.Faultf("number expected after -C: %s", text)
	case fixed && columns <= 0:
		return "", shell.Faultf("invalid number of columns: %s", text)
	case len(words) == 0:
		return "", nil
	}
	across, width := given.has('a'), 0
	rows := (len(words)-1)/max(columns, 1) + 1
	for i, word := range words {
		inLast := across && fixed && i%columns == columns-1 || !across && fixed && i/rows == columns-1
		if !inLast {
			width = max(width, c.Length(word))
		}
	}
	if width += gap; !fixed {
		screen, _ := decimal(c.Value("COLUMNS"))
		columns = max((screen+1)/width, 1)
		rows = (len(words)-1)/columns + 1
	}
	if err := c.Host.Budget().Reserve(width * len(words)); err != nil {
		return "", err
	}
	var out strings.Builder
	for row := range rows {
		i, step := row, rows
		if across {
			i, step = row*columns, 1
		}
		for column := 0; column < columns && i < len(words); column, i = column+1, i+step {
			if out.WriteString(words[i]); column < columns-1 && (across || i+step < len(words)) {
				out.WriteString(strings.Repeat(" ", width-c.Length(words[i])))
			}
		}
		out.WriteString(end)
	}
	return out.String(), nil
}

// expandTabs puts spaces for the tabs that begin a line, or under -X for all.
func expandTabs(c *shell.Invocation, given options, text string) (string, error) {
	option := cmp.Or(given['x'], given['X'])
	size, err := strconv.ParseUint(option, 10, 31)
	if err != nil || size == 0 {
		return "", shell.Faultf("positive integer expected after -x: %s", option)
	}
	if err := c.Host.Budget().Reserve(int(size) * strings.Count(text, "\t")); err != nil {
		return "", err
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		for column := 0; ; {
			before, after, found := strings.Cut(line, "\t")
			if !found || before != "" && !given.has('X') {
				break
			}
			column += c.Length(before)
			spaces := int(size) - column%int(size)
			out.WriteString(before + strings.Repeat(" ", spaces))
			line, column = after, column+spaces
		}
		out.WriteString(line)
	}
	return out.String(), nil
}
