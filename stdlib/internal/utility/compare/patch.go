package compare

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func patch() *utility.Utility {
	return &utility.Utility{
		Name: "patch", Effects: effect.ReadLocal | effect.WriteLocal | effect.Destructive | effect.Privileged, Trouble: statusTrouble,
		Flags: "p|strip= i|input= o|output= d|directory= r|reject-file= R|reverse N|forward f|force t|batch s|silent|quiet dry-run " +
			"F|fuzz= l|ignore-whitespace E|remove-empty-files b|backup z|suffix= no-backup-if-mismatch binary u|unified c|context n|normal",
		Run: func(c *utility.Call) error {
			if err := (&patcher{Call: c, written: map[string]bool{}}).run(); err != nil {
				return fmt.Errorf("**** %w", err)
			}
			return nil
		},
	}
}

// A patcher is one run of patch. It asks nothing, and takes the answers that GNU's takes with no terminal.
type patcher struct {
	*utility.Call
	depth, fuzz int // depth is -1 to keep only the last part of a name
	written     map[string]bool
}

func (p *patcher) run() (err error) {
	if p.depth, err = strconv.Atoi(cmp.Or(p.Value("p"), "-1")); err != nil {
		return fmt.Errorf("strip count %s is not a number", p.Value("p"))
	} else if p.fuzz, err = strconv.Atoi(cmp.Or(p.Value("F"), "2")); err != nil {
		return fmt.Errorf("fuzz factor %s is not a number", p.Value("F"))
	} else if len(p.Operands) > 2 {
		return fmt.Errorf("%s: extra operand", p.Operands[2])
	}
	if p.Has("d") {
		if err := p.Host.Chdir(p.Value("d")); err != nil {
			return fmt.Errorf("Can't change to directory %s : %w", p.Value("d"), err) //nolint:staticcheck // GNU's words
		}
	}
	source := cmp.Or(p.operand(1), p.Value("i"), "-")
	text, err := p.ReadFile(source)
	if err != nil {
		return fmt.Errorf("Can't open patch file %s : %w", source, err) //nolint:staticcheck // GNU's words
	}
	r := patchReader{lines: slices.Collect(strings.Lines(strings.TrimPrefix(string(text), "\uFEFF")))}
	for first := true; ; first = false {
		f, err := r.next(p.Has("binary"))
		if f == nil && err == nil && first && len(text) > 0 {
			return errors.New("Only garbage was found in the patch input.") //nolint:staticcheck,revive // GNU's words
		} else if f == nil {
			return err
		}
		if err := cmp.Or(p.patchFile(f), p.Budget.Err()); err != nil {
			return err
		}
	}
}

func (p *patcher) operand(i int) string { return append(slices.Clip(p.Operands), "", "")[i] }

func (p *patcher) say(format string, args ...any) {
	if !p.Has("s") {
		p.tell(format, args...)
	}
}

func (p *patcher) tell(format string, args ...any) {
	if p.Value("o") == "-" {
		_, _ = fmt.Fprintf(p.Stderr, format, args...) // there is nowhere left to complain
	} else {
		p.Printf(format, args...)
	}
}

// strip gives "" for a name that is too short.
func (p *patcher) strip(name string) string {
	if p.depth < 0 {
		return name[strings.LastIndexByte(name, '/')+1:]
	}
	for n := 0; n < p.depth && name != ""; n++ {
		_, name, _ = strings.Cut(name, "/")
		name = strings.TrimLeft(name, "/")
	}
	return name
}

// target picks the file to read and that to write, or neither. A patch cannot name one outside the current folder.
func (p *patcher) target(f *filePatch) (from, to string) {
	if name := p.operand(0); name != "" {
		return name, name
	}
	var names, existing []string
	for _, name := range slices.Compact(slices.Clone(f.names[:])) {
		if name = p.strip(name); name != "" && !filepath.IsLocal(name) {
			p.tell("Ignoring potentially dangerous file name %s\n", p.QuoteIfNeeded(name))
		} else if name != "" {
			if names = append(names, name); p.exists(name) {
				existing = append(existing, name)
			}
		}
	}
	switch {
	case (f.renames || f.copies) && len(names) == 2 && len(existing) > 0:
		return existing[0], names[1]
	case len(existing) > 0:
		names = existing
	case len(names) == 0 || !f.startsEmpty() && !f.missing[1]:
		return "", ""
	}
	best := slices.MinFunc(names, func(a, b string) int {
		return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), len(path.Base(a))-len(path.Base(b)), len(a)-len(b))
	})
	return best, best
}

func (f *filePatch) startsEmpty() bool {
	if len(f.hunks) == 0 {
		return f.missing[0]
	}
	return f.hunks[0].start[0] == 0 && len(f.hunks[0].side('+')) == 0
}

func (p *patcher) exists(name string) bool {
	_, err := p.Host.Lstat(name)
	return err == nil
}

func (p *patcher) reportMissing(f *filePatch) {
	advice := "Perhaps you should have used the -p or --strip option?"
	if p.Has("p") {
		advice = "Perhaps you used the wrong -p or --strip option?"
	}
	p.say("can't find file to patch at input line %d\n%s\n", f.line, advice)
	if rule := strings.Repeat("-", 26); len(f.leading) > 0 {
		p.tell("The text leading up to this was:\n%s\n|%s%[1]s\n", rule, strings.Join(f.leading, "|"))
	}
	if p.Has("f", "t") {
		p.tell("No file to patch.  Skipping patch.\n")
	} else {
		p.tell("File to patch: \nSkip this patch? [y] \n")
		p.say("Skipping patch.\n")
	}
	_ = p.reject(f, "", f.hunks, "ignored") // nothing is written
}

// turnsAround says that a patch seems to be applied already, and reports whether to undo it instead.
func (p *patcher) turnsAround(sign string) bool {
	question := "Assume -R"
	switch {
	case p.Has("N"):
		p.tell("%s  Skipping patch.\n", sign)
		return false
	case p.Has("t") && p.Has("R"):
		p.tell("%s  Ignoring -R.\n", sign)
		return true
	case p.Has("t"):
		p.tell("%s  Assuming -R.\n", sign)
		return true
	case p.Has("R"):
		question = "Ignore -R"
	}
	p.tell("%s  %s? [n] \nApply anyway? [n] \n", sign, question)
	p.say("Skipping patch.\n")
	return false
}

// misfit words the reason why a file cannot be made or removed, or gives "".
func (p *patcher) misfit(f *filePatch, name string, exists, isEmpty bool) string {
	when := ""
	if p.Has("R") {
		when = ", when reversed,"
	}
	switch {
	case p.Has("f"):
	case f.missing[0] && f.startsEmpty() && !isEmpty:
		return fmt.Sprintf("The next patch%s would create the file %s,\nwhich already exists!", when, p.QuoteIfNeeded(name))
	case f.missing[1] && !exists:
		return fmt.Sprintf("The next patch%s would delete the file %s,\nwhich does not exist!", when, p.QuoteIfNeeded(name))
	}
	return ""
}

func (p *patcher) patchFile(f *filePatch) error {
	const symbolicLink = 0o120000
	if p.Has("R") {
		f.reverse()
	}
	from, to := p.target(f)
	if f.binary || f.modes[0] == symbolicLink || f.modes[1] == symbolicLink {
		return fmt.Errorf("ish's patch does not support binary patches or symbolic links: %s", cmp.Or(f.names[1], f.names[0]))
	} else if from == "" {
		p.reportMissing(f)
		return nil
	}
	text, err := p.Host.ReadFile(from)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("can't read %s : %w", from, err)
	}
	if sign := p.misfit(f, from, err == nil, len(text) == 0); sign != "" {
		if !p.turnsAround(sign) {
			return p.reject(f, "", f.hunks, "ignored")
		}
		f.reverse()
	}
	out := cmp.Or(p.Value("o"), to)
	p.announce(f, from, out)
	a := &application{patcher: p, in: slices.Collect(strings.Lines(string(text)))}
	if len(f.hunks) > 0 && !p.Has("f") {
		if _, _, a.inexact = a.place(f.hunks[0], true); a.inexact {
			sign := "Reversed (or previously applied) patch detected!"
			if p.Has("R") {
				sign = "Unreversed patch detected!"
			}
			if !p.turnsAround(sign) {
				return p.reject(f, out, f.hunks, "ignored")
			}
			f.reverse()
		}
	}
	for i, h := range f.hunks {
		if a.apply(i+1, h); a.err != nil {
			return a.err
		}
	}
	if err := a.save(f, from, out); err != nil || len(a.rejects) == 0 {
		return err
	}
	return p.reject(f, out, a.rejects, "FAILED")
}

func (p *patcher) announce(f *filePatch, from, to string) {
	verb, origin := "patching", ""
	if p.Has("dry-run") {
		verb = "checking"
	}
	if f.crlf {
		p.say("(Stripping trailing CRs from patch; use --binary to disable.)\n")
	}
	switch {
	case from == to && f.renames:
		origin = " (already renamed from " + p.strip(f.names[0]) + ")"
	case from == to:
	case f.renames:
		origin = " (renamed from " + from + ")"
	case f.copies:
		origin = " (copied from " + from + ")"
	default:
		origin = " (read from " + from + ")"
	}
	p.say("%s file %s%s\n", verb, p.QuoteIfNeeded(to), origin)
}
