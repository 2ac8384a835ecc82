package search

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// grep declares the program whose notation, by default, is that of the given flag.
func grep(name, notation string) *utility.Utility {
	return &utility.Utility{
		Name: name, Effects: effect.ReadLocal, Trouble: statusTrouble,
		Flags: commonFlags + "E|extended-regexp G|basic-regexp P|perl-regexp no-ignore-case L|files-without-match q|quiet|silent " +
			"s|no-messages h|no-filename label= Z|null z|null-data color|colour[=] group-separator= no-group-separator " +
			"r|recursive R|dereference-recursive d|directories= include= exclude= exclude-dir= I binary-files= U|binary",
		Rewrite: spellContext,
		Run:     func(c *utility.Call) error { return runGrep(c, notation) },
		Exact:   func(c *utility.Call) bool { return name == "grep" && grepIsExact(c) },
		Touches: func(c *utility.Call) []utility.Target { return touches(c, recurses(c)) },
	}
}

// spellContext turns -3 into -C3.
func spellContext(args []string) []string {
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		arg := args[i]
		if len(arg) < 2 || arg[0] != '-' {
			continue
		}
		letters := strings.TrimRight(arg, "0123456789")
		switch valued := strings.IndexAny(arg, "efmABCd"); {
		case arg[1] == '-':
			if slices.Contains([]string{"--regexp", "--file", "--max-count", "--label", "--group-separator"}, arg) {
				i++
			}
		case valued == len(arg)-1:
			i++
		case valued < 0 && letters != arg:
			args[i] = letters + "C" + arg[len(letters):]
		}
	}
	return args
}

func recurses(c *utility.Call) bool { return c.Has("r", "R") || c.Value("d") == "recurse" }

func grepIsExact(c *utility.Call) bool {
	if colour, err := wantsColour(c); colour || err != nil || !c.IsC() || c.Has("P", "f", "d", "z") {
		return false
	}
	given, _ := patterns(c) // no file is read
	re, err := compileGrep(c, given, "G")
	return err == nil && len(given) > 0 && !re.Odd() && (!c.Has("w") || !c.Has("o"))
}

func compileGrep(c *utility.Call, given []string, notation string) (*ere.Regexp, error) {
	notation = cmp.Or(c.Last("G", "E", "F", "P"), notation)
	if slices.ContainsFunc(c.Flags, func(f utility.Flag) bool { return f.Is("G", "E", "F", "P") && f.Name != notation }) {
		return nil, errors.New("conflicting matchers specified")
	}
	return ere.Compile(strings.Join(given, "\n"), ere.Options{
		Syntax:  [...]ere.Syntax{ere.Basic, ere.Extended, ere.Fixed, ere.Perl}[strings.Index("GEFP", notation)],
		Dialect: ere.Grep, FoldCase: c.Last("i", "no-ignore-case") == "i", Bytes: !c.IsUTF8(), Word: c.Has("w"), Whole: c.Has("x"),
	})
}

func runGrep(c *utility.Call, notation string) error {
	if len(c.Operands) == 0 && !c.Has("e", "f") {
		return utility.Usage("no pattern was given")
	}
	s, err := newSearcher(c)
	if err != nil {
		return err
	}
	given, err := patterns(c)
	if err != nil {
		return err
	}
	re, err := compileGrep(c, given, notation)
	if err = cmp.Or(err, s.readGrepFlags()); err != nil {
		return err
	}
	if len(given) == 0 { // the empty pattern, which matches every line, stands in for none
		s.invert = !s.invert
		re, _ = ere.Compile("", ere.Options{})
	}
	matchesAll := !slices.ContainsFunc(given, func(p string) bool { return p != "" }) && (len(given) == 0 || !c.Has("x", "w"))
	if (s.most == 0 || matchesAll && s.invert) && s.report != nameIfNone {
		return s.finish(nil)
	}
	s.matcher = re.Matcher(c.Budget)
	return s.finish(s.grepAll(paths(c)))
}

func (s *searcher) readGrepFlags() error {
	for _, f := range s.Flags {
		switch {
		case f.Is("z"):
			s.separator = 0
		case f.Is("a"), f.Is("binary-files") && f.Value == "text":
			s.binary = asText
		case f.Is("I"), f.Is("binary-files") && f.Value == "without-match":
			s.binary = skipBinary
		case f.Is("binary-files") && f.Value == "binary":
			s.binary = noteBinary
		case f.Is("binary-files"):
			return errors.New("unknown binary-files type")
		case f.Is("d") && !slices.Contains([]string{"read", "skip", "recurse"}, f.Value):
			return utility.Usage("invalid argument %s for '--directories'", s.QuoteValue(f.Value))
		case f.Is("no-group-separator"):
			s.groupSeparator = nil
		case f.Is("group-separator") && s.report == lines && s.Has("A", "B", "C"):
			s.groupSeparator = &f.Value
		}
	}
	s.onlyValid = s.IsUTF8() && s.binary != asText
	colour, err := wantsColour(s.Call)
	if colour {
		s.palette = palette{"\x1b[01;31m\x1b[K", "\x1b[35m\x1b[K", "\x1b[32m\x1b[K", "\x1b[36m\x1b[K", "\x1b[m\x1b[K"}
	}
	return err
}

func (s *searcher) grepAll(names []string) error {
	w := walk[struct{}]{
		searcher: s, list: s.Host.ReadDirUnsorted, follow: s.Has("R"), visit: s.grepFile,
		enter: func(struct{}, string) struct{} { return struct{}{} },
		wants: func(_ struct{}, name string, isFolder bool, _ int) bool { return s.includes(path.Base(name), isFolder) },
	}
	naming, several := s.Last("H", "h"), len(names) > 1
	if len(names) == 0 && recurses(s.Call) {
		s.names = naming != "h"
		return w.folder("", struct{}{})
	} else if len(names) == 0 {
		names = []string{"-"}
	}
	for _, name := range names {
		var err error
		isFolder := s.Has("r", "R", "d") && s.isFolder(name)
		s.names = naming == "H" || naming == "" && (several || isFolder)
		switch {
		case name != "-" && !s.includes(name, isFolder), isFolder && s.Value("d") == "skip":
		case isFolder && recurses(s.Call):
			err = w.folder(name, struct{}{})
		default:
			err = s.grepFile(name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// includes applies the globs to a name, and to each part of it that follows a slash. The last that matches decides.
func (s *searcher) includes(name string, isFolder bool) bool {
	included, first := true, true
	for _, f := range s.Flags {
		if isFolder && f.Name != "exclude-dir" || !isFolder && f.Name != "include" && f.Name != "exclude" {
			continue
		}
		if first {
			included, first = f.Name != "include", false
		}
		glob := wildcard.Compile(strings.TrimRight(f.Value, "/"), 0)
		for rest, more := name, true; more; _, rest, more = strings.Cut(rest, "/") {
			if glob.Match(rest) {
				included = f.Name == "include"
			}
		}
	}
	return included
}

func (s *searcher) grepFile(name string) error {
	shown := name
	if name == "-" {
		shown = cmp.Or(s.Value("label"), "(standard input)")
	}
	return s.searchFile(name, shown, func() error {
		if s.withheld && s.binary == noteBinary {
			s.Warn("%s: binary file matches", shown)
		}
		return s.summarize()
	})
}
