package search

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func ripgrep() *utility.Utility {
	return &utility.Utility{
		Name: "rg", Effects: effect.ReadLocal, Trouble: statusTrouble,
		Flags: commonFlags + "P|pcre2 s|case-sensitive S|smart-case count-matches files-without-match files q|quiet no-messages " +
			"N|no-line-number I|no-filename column vimgrep heading no-heading trim 0|null r|replace= color= " +
			"context-separator= no-context-separator g|glob= iglob= t|type= T|type-not= .|hidden no-ignore no-ignore-vcs " +
			"u|unrestricted L|follow max-depth|maxdepth= sort= sort-files j|threads= no-config",
		Run:     runRipgrep,
		Touches: func(c *utility.Call) []utility.Target { return touches(c, true) },
	}
}

func runRipgrep(c *utility.Call) error {
	if len(c.Operands) == 0 && !c.Has("e", "f", "files") {
		return utility.Usage("no pattern was given")
	} else if order := c.Value("sort"); order != "" && order != "path" && order != "none" {
		return utility.Usage("--sort takes only path or none")
	}
	s, err := newSearcher(c)
	if err != nil {
		return err
	}
	picker, err := newPicker(c)
	if err = cmp.Or(err, s.readRipgrepFlags(), s.compileRipgrep()); err != nil {
		return err
	}
	return s.finish(s.ripgrepAll(paths(c), picker))
}

func (s *searcher) compileRipgrep() error {
	given, err := patterns(s.Call)
	if err != nil {
		return err
	}
	pattern := strings.Join(given, "\n")
	options := ere.Options{Syntax: ere.Perl, Dialect: ere.Grep, Unicode: true, Word: s.Has("w"), Whole: s.Has("x")}
	if s.Has("F") {
		options.Syntax = ere.Fixed
	}
	switch s.Last("i", "s", "S") {
	case "i":
		options.FoldCase = true
	case "S":
		options.FoldCase = !hasCapital(pattern)
	}
	re, err := ere.Compile(pattern, options)
	if err != nil {
		return errors.New("regex parse error: " + err.Error())
	}
	s.matcher, s.invert = re.Matcher(s.Budget), s.invert != (len(given) == 0)
	return nil
}

func hasCapital(pattern string) bool {
	escaped := false
	return strings.ContainsFunc(pattern, func(r rune) bool {
		capital := !escaped && unicode.IsUpper(r)
		escaped = !escaped && r == '\\'
		return capital
	})
}

func (s *searcher) readRipgrepFlags() error {
	terminal := s.IsTerminal(host.Stdout)
	s.linePerMatch, s.columns, s.trim = s.Has("vimgrep"), s.Has("column", "vimgrep"), s.Has("trim")
	s.numbers = s.Last("n", "N") == "n" || !s.Has("N") && (s.columns || terminal)
	s.heading = !s.linePerMatch && (s.Last("heading", "no-heading") == "heading" || terminal && !s.Has("no-heading"))
	if s.Has("r") {
		s.replacement = new(s.Value("r"))
	}
	if s.report <= lineCount && s.Has("count-matches") || s.report == lineCount && s.onlyMatches {
		s.report = matchCount
	}
	if s.before+s.after == 0 || s.Has("no-context-separator") {
		s.groupSeparator = nil
	} else if s.Has("context-separator") {
		s.groupSeparator = new(s.Value("context-separator"))
	}
	colour, err := wantsColour(s.Call)
	if colour {
		s.palette = palette{"\x1b[0m\x1b[1m\x1b[31m", "\x1b[0m\x1b[35m", "\x1b[0m\x1b[32m", "", "\x1b[0m"}
	}
	return err
}

func (s *searcher) ripgrepAll(names []string, p *picker) error {
	inFolders := skipBinary
	if p.freedom > 2 {
		inFolders = noteBinary
	}
	w := walk[scope]{searcher: s, list: s.Host.ReadDir, follow: s.Has("L"), enter: p.enter, wants: p.wants}
	w.visit = func(path string) error { return s.ripgrepFile(path, inFolders) }
	if len(names) == 0 {
		info, err := s.Stdin.Stat()
		if names = []string{""}; !s.Has("files") && (err != nil || info.Mode()&fs.ModeCharDevice == 0) {
			names[0] = "-"
		}
	}
	for _, name := range names {
		var err error
		isFolder := s.isFolder(cmp.Or(name, "."))
		s.names = s.Last("H", "I") == "H" || !s.Has("I") && (len(names) > 1 || isFolder || s.linePerMatch)
		if isFolder {
			err = w.folder(name, p.above(cmp.Or(name, ".")))
		} else {
			err = s.ripgrepFile(name, noteBinary)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *searcher) ripgrepFile(path string, binary binaryMode) error {
	if s.Has("files") {
		s.name, s.found = path, true
		s.addName("\n")
		return s.flush()
	}
	if s.binary = binary; s.Has("a") {
		s.binary = asText
	}
	shown, found := path, s.found
	if path == "-" {
		shown = "<stdin>"
	}
	return s.searchFile(path, shown, func() error {
		if s.withheld {
			if s.names {
				s.out = append(s.out, shown+": "...)
			}
			s.out = append(s.out, `binary file matches (found "\0" byte around offset `+strconv.Itoa(s.nul)+")\n"...)
		}
		if s.report == nameIfNone {
			s.found = found || s.selected == 0
		}
		if s.selected == 0 && (s.report != nameIfNone || s.nul >= 0 && s.binary == skipBinary) {
			return nil
		}
		return s.summarize()
	})
}

// expand fills in $1, $name and ${name}.
func expand(template string, names, groups []string) string {
	var out strings.Builder
	for {
		text, rest, found := strings.Cut(template, "$")
		if out.WriteString(text); !found {
			return out.String()
		}
		template = strings.TrimLeftFunc(rest, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
		name := rest[:len(rest)-len(template)]
		if inside, after, closed := strings.Cut(rest, "}"); closed && rest[0] == '{' {
			name, template = inside[1:], after
		}
		number, err := strconv.Atoi(name)
		if err != nil {
			number = slices.Index(names, name)
		}
		if name == "" {
			out.WriteByte('$')
			template = strings.TrimPrefix(rest, "$")
		} else if 0 <= number && number < len(groups) {
			out.WriteString(groups[number])
		}
	}
}
