package compare

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/internal/textdiff"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func diff() *utility.Utility {
	return &utility.Utility{
		Name: "diff", Effects: effect.ReadLocal, Trouble: statusTrouble,
		Flags: "normal u U= unified[=] c C= context[=] y|side-by-side W|width= left-column suppress-common-lines " +
			"q|brief s|report-identical-files r|recursive N|new-file x|exclude= a|text d|minimal L|label= color[=] p|show-c-function " +
			"i|ignore-case w|ignore-all-space b|ignore-space-change Z|ignore-trailing-space B|ignore-blank-lines " +
			"I|ignore-matching-lines= strip-trailing-cr line-format= old-line-format= new-line-format= unchanged-line-format= " +
			"old-group-format= new-group-format= changed-group-format= unchanged-group-format=",
		Rewrite: func(args []string) []string {
			for i, arg := range args {
				if len(arg) > 2 && (arg[:2] == "-u" || arg[:2] == "-c") && strings.Trim(arg[2:], "0123456789") == "" {
					args[i] = strings.ToUpper(arg)
				}
			}
			return args
		},
		Run: runDiff, Exact: diffIsExact, Touches: utility.ReadsOperands,
	}
}

func diffIsExact(c *utility.Call) bool {
	return c.IsC() && len(c.Operands) == 2 && c.HasOnly("u", "U", "q", "s", "a", "L", "w", "b", "Z") &&
		!slices.ContainsFunc(c.Operands, func(name string) bool {
			// The time of a stream, and the quoting of an odd name, show in the header.
			info, err := c.Host.Stat(name)
			if name == "-" || err == nil && !info.Mode().IsRegular() && !info.IsDir() {
				return c.Has("u", "U")
			}
			return err != nil || info.IsDir() || quoteName(name) != name
		})
}

// A differ is one run of diff.
type differ struct {
	*utility.Call
	style   byte // n for normal, u, c, y, or f for formats
	context int
	width   int
	colour  bool
	ignored *ere.Matcher
}

func runDiff(c *utility.Call) (err error) {
	d := &differ{Call: c, style: 'n'}
	if problem := d.readFlags(); problem != "" {
		return usage(c, "%s", problem)
	} else if len(c.Operands) < 2 {
		return usage(c, "missing operand after '%s'", append([]string{c.Name}, c.Args...)[len(c.Args)])
	} else if len(c.Operands) > 2 {
		return usage(c, "extra operand '%s'", c.Operands[2])
	}
	if c.Has("I") {
		re, err := ere.Compile(strings.Join(c.Values("I"), "\n"), ere.Options{Syntax: ere.Basic, Dialect: ere.Grep, Bytes: !c.IsUTF8()})
		if err != nil {
			return fmt.Errorf("%s: %w", c.Value("I"), err)
		}
		d.ignored = re.Matcher(c.Budget)
	}
	return d.paths(c.Operands[0], c.Operands[1], nil)
}

func (d *differ) readFlags() (problem string) {
	for _, f := range d.Flags {
		style := d.style
		switch {
		case f.Is("u", "U", "unified", "c", "C", "context"):
			n, err := strconv.ParseUint(cmp.Or(f.Value, "3"), 10, 64)
			if err != nil {
				return fmt.Sprintf("invalid context length '%s'", f.Value)
			}
			style, d.context = strings.ToLower(f.Name)[0], max(d.context, int(min(n, math.MaxInt32)))
		case f.Is("y"):
			style = 'y'
		case strings.HasSuffix(f.Name, "-format"):
			if style = 'f'; !knownFormat(f.Value, strings.HasSuffix(f.Name, "line-format")) {
				return fmt.Sprintf("ish's diff does not support the format '%s'", f.Value)
			}
		}
		if d.style != 'n' && style != d.style {
			return "conflicting output style options"
		}
		d.style = style
	}
	if d.style == 'n' && d.Has("p") {
		d.style, d.context = 'c', 3
	}
	width, err := strconv.ParseUint(cmp.Or(d.Value("W"), "130"), 10, 20)
	if d.width = int(width); err != nil || width == 0 {
		return fmt.Sprintf("invalid width '%s'", d.Value("W"))
	}
	when := cmp.Or(d.Value("color"), "auto")
	if when != "always" && when != "never" && when != "auto" {
		return fmt.Sprintf("invalid color '%s'", when)
	}
	d.colour = when == "always" || d.Has("color") && when == "auto" && d.IsTerminal(host.Stdout)
	return ""
}

// key gives what is compared of a line.
func (d *differ) key() func(string) string {
	if !d.Has("i", "w", "b", "Z") {
		return nil
	}
	fold, all, amount, trailing := d.Has("i"), d.Has("w"), d.Has("b"), d.Has("b", "Z")
	return func(line string) string {
		if trailing {
			line = strings.TrimRight(line, spaces)
		}
		key := make([]byte, 0, len(line))
		for _, b := range []byte(line) {
			switch isSpace := b <= ' ' && strings.IndexByte(spaces, b) >= 0; {
			case isSpace && (all || amount && bytes.HasSuffix(key, []byte{' '})):
			case isSpace && amount:
				key = append(key, ' ')
			case fold && 'A' <= b && b <= 'Z':
				key = append(key, b+'a'-'A')
			default:
				key = append(key, b)
			}
		}
		return string(key)
	}
}

const spaces = " \t\n\v\f\r"

// isTrivial reports whether a block changes only lines that are to be ignored.
func (d *differ) isTrivial(changes *textdiff.Diff, b textdiff.Block) bool {
	if !d.Has("B", "I") {
		return false
	}
	matters := func(line string) bool {
		line = strings.TrimSuffix(line, "\n")
		blank := line == "" || d.Has("w", "b", "Z") && strings.Trim(line, spaces) == ""
		return (!blank || !d.Has("B")) && (d.ignored == nil || !d.ignored.Match(line))
	}
	return !slices.ContainsFunc(changes.Old[b.Start:b.End], matters) && !slices.ContainsFunc(changes.New[b.ReplStart:b.ReplEnd], matters)
}

// contents compares two files, and reports whether they differ.
func (d *differ) contents(files [2]entry, announce bool) (bool, error) {
	var texts [2]string
	binary := false
	for i, f := range files {
		if f.info == nil {
			continue
		}
		text, err := d.ReadFile(f.name)
		if err != nil {
			return false, fmt.Errorf("%s: %w", f.name, err)
		}
		const sniffed = 4096
		texts[i], binary = ere.View(text), binary || !d.Has("a") && bytes.IndexByte(text[:min(len(text), sniffed)], 0) >= 0
		if d.Has("strip-trailing-cr") && !binary {
			texts[i] = strings.ReplaceAll(texts[i], "\r\n", "\n")
		}
	}
	switch same := texts[0] == texts[1]; {
	case same && (binary || d.Has("q") || d.style != 'y' && d.style != 'f'):
		return false, nil
	case d.Has("q") && (binary || !d.Has("i", "w", "b", "Z", "B", "I")):
		return true, nil
	case binary:
		d.Printf("Binary files %s and %s differ\n", d.label(files, 0), d.label(files, 1))
		return true, nil
	}
	changes, err := d.search(texts)
	if err != nil {
		return false, err
	}
	differs := slices.ContainsFunc(changes.Blocks, func(b textdiff.Block) bool { return !d.isTrivial(changes, b) })
	if !d.Has("q") && (differs || d.style == 'y' || d.style == 'f') {
		if announce {
			d.announce(files)
		}
		(&printer{differ: d, Diff: changes}).print(files)
	}
	return differs, d.Budget.Err()
}

func (d *differ) search(texts [2]string) (*textdiff.Diff, error) {
	const bytesPerLine = 100
	if err := d.Budget.Reserve(bytesPerLine * (strings.Count(texts[0], "\n") + strings.Count(texts[1], "\n"))); err != nil {
		return nil, err
	}
	options := textdiff.Options{Key: d.key(), Horizon: d.context, Effort: 4096, Step: d.Budget.Step}
	if d.Has("d") {
		options.Effort = 0
	}
	return textdiff.CompareWith(texts[0], texts[1], options)
}
