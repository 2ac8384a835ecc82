package hosts

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/internal/state"
)

const policyFile = ".ish/policy.yaml"

// A Setup puts ish into a project's hosts, or takes it out.
type Setup struct {
	Gate                  guard.Settings
	Hosts                 []Host
	Force, Remove, DryRun bool
	// Global is asked whether the skills in the home folder are to change too, if any would. It may be nil for no.
	Global func() bool

	root  string
	state state.Dir
	files []*file
	notes []string
}

// Run reads and checks every file before it writes any, and says what it did.
func (s *Setup) Run(machine *host.Handle) (report []string, err error) {
	for _, step := range []func() error{requirePOSIX, s.findRoot, s.planProject, s.planSkills} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	for _, f := range s.files {
		if s.Remove {
			err = f.restore(s.state)
		}
		if err == nil && !s.DryRun {
			err = f.save(machine, s.state)
		}
		if err != nil {
			return report, err
		}
		if verb := f.verb(); !s.Remove || verb != "keep" {
			report = append(report, fmt.Sprintf("%-6s %s", verb, f.shown))
		}
	}
	if s.DryRun {
		s.notes = append(s.notes, "this was a dry run, so nothing was written")
	} else if err := s.settlePolicy(); err != nil {
		return report, err
	}
	if len(report) == 0 {
		report = []string{"there is nothing to remove"}
	}
	for _, note := range append(s.notes, s.nextSteps()...) {
		report = append(report, "note: "+note)
	}
	return report, nil
}

func (s *Setup) findRoot() (err error) {
	if s.state, err = s.Gate.State(); err == nil && !s.DryRun {
		_, err = s.Gate.Operator()
	}
	if err != nil {
		return err
	}
	if s.root, err = realFolder(cmp.Or(s.Gate.Workspace, s.Gate.Dir)); err != nil {
		return err
	}
	home, _ := realFolder(homeFolder()) // with none, nothing is exposed
	if _, exposed := vfs.Within(s.root, home); home != "" && exposed && !s.Remove {
		return diag.New(diag.BadArg, "%s cannot be a project, as it holds your home folder", s.root).WithHint("run ish init in a project's own folder")
	}
	return nil
}

func realFolder(path string) (string, error) {
	abs, err := filepath.Abs(path)
	if err == nil {
		abs, err = filepath.EvalSymlinks(abs)
	}
	if info, statErr := os.Stat(abs); path == "" || err != nil || statErr != nil || !info.IsDir() {
		return "", diag.New(diag.NotFound, "%s is not a folder", path)
	}
	return abs, nil
}

func homeFolder() string {
	home, _ := os.UserHomeDir() // "" if there is none
	return home
}

func (s *Setup) planProject() error {
	// What the hosts share stays for as long as one of them does.
	var shared []string
	for _, h := range All() {
		if found, _ := h.hook.findIn(s.root); s.Remove && found != missing && !slices.ContainsFunc(s.Hosts, h.is) {
			shared = append(shared, resolved(s.root, h.instructions.file))
		}
	}
	for _, h := range s.Hosts {
		for _, p := range h.parts() {
			if slices.Contains(shared, resolved(s.root, p.file)) {
				continue
			}
			if err := s.plan(s.root, "", p); err != nil {
				return err
			}
		}
	}
	if _, err := os.Lstat(s.Gate.FindPolicy("")); len(shared) > 0 || err == nil && s.Gate.FindPolicy("") != filepath.Join(s.root, policyFile) {
		return nil // a policy of ours would hide the one that the project has
	}
	return s.plan(s.root, "", policyPart())
}

func (h Host) is(other Host) bool { return h.Name == other.Name }

func policyPart() part { return part{policyFile, wholeFile(containedPolicy)} }

func (h Host) skillPart() part { return part{h.skill, wholeFile(skillFile())} }

func (s *Setup) planSkills() error {
	if s.Global == nil || homeFolder() == "" {
		return nil
	}
	project := len(s.files)
	for _, h := range s.Hosts {
		if err := s.plan(homeFolder(), "~/", h.skillPart()); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(s.files[project:], func(f *file) bool { return f.verb() != "keep" }) && !s.Global() {
		s.files = s.files[:project]
		s.notes = append(s.notes, "the skills in your home folder were left alone; --yes includes them")
	}
	return nil
}

// plan makes one part's change to its file, in memory.
func (s *Setup) plan(root, shownRoot string, p part) error {
	f, err := readFile(root, p.file)
	if err != nil {
		return err
	}
	if _, inside := vfs.Within(resolved(root, ""), f.path); !inside && !strings.HasPrefix(filepath.Ext(f.path), filepath.Ext(p.file)) {
		// A link that came with a repository must not get text into such as ~/.bashrc.
		return diag.New(diag.BadValue, "%s leads to %s, which is another kind of file", shownRoot+f.shown, f.path).
			WithHint("nothing was changed; remove the link, or name only the other hosts")
	}
	if i := slices.IndexFunc(s.files, func(known *file) bool { return known.path == f.path }); i >= 0 {
		f = s.files[i]
	} else {
		f.shown, s.files = shownRoot+f.shown, append(s.files, f)
	}
	found, err := p.find(f.text)
	if err != nil {
		return unparsable(f.shown, err)
	}
	switch {
	case found == edited && p.file == policyFile: // a person's rules are never ours to replace
	case found == edited && !s.Force:
		s.note("ish's part of %s is not as ish writes it, and was kept; --force overrides that", f.shown)
	case s.Remove && found != missing:
		f.text = p.remove(f.text)
	case !s.Remove && found != current:
		return f.put(p, found)
	}
	return nil
}

func unparsable(name string, cause error) error {
	return diag.New(diag.BadValue, "cannot parse %s: %w", name, cause).WithHint("nothing was changed; mend the file, or name only the other hosts")
}

func (s *Setup) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
}

// settlePolicy trusts only the text that ish wrote itself: any other may have come with a stranger's repository.
func (s *Setup) settlePolicy() error {
	path := s.Gate.FindPolicy("")
	text, readErr := os.ReadFile(path)
	copied, trusted, err := s.state.Trusted(path)
	switch {
	case err != nil:
	case s.Remove && errors.Is(readErr, os.ErrNotExist):
		_, err = s.state.Distrust(path)
	case s.Remove, trusted && string(copied) == string(text):
	case !trusted && withLF(string(text)) == containedPolicy:
		err = s.state.Trust(path, text)
	default:
		s.note("%s is not trusted as it stands; read it, and run ish trust", path)
	}
	return err
}

func (s *Setup) nextSteps() (steps []string) {
	if s.Remove || s.DryRun {
		return nil
	}
	if _, err := exec.LookPath("ish"); err != nil {
		steps = append(steps, "ish is not on PATH, so the hosts will not find it")
	}
	for _, h := range s.Hosts {
		if h.next != "" {
			steps = append(steps, "in "+h.title+", "+strings.Replace(h.next, "STATE", quote.IfNeeded(string(s.state)), 1))
		}
	}
	return append(steps, "restart your agent, and check with ish doctor --agents")
}
