package repo

import (
	"path/filepath"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/ignore"
)

const (
	runsGit      = effect.ReadLocal | effect.Exec
	usualChanges = 40
	maxGitOutput = 64 << 20
)

// A checkout is the Git work tree that holds the working directory.
type checkout struct {
	*builtin.Context
	top, here string
}

func findCheckout(c *builtin.Context) (checkout, error) {
	here, err := c.Host.RealPath(".")
	top := here
	for err == nil && !ignore.IsRepository(c.Host, top) {
		if filepath.Dir(top) == top { // Git may still know of one, as through GIT_DIR
			top, err = checkout{Context: c}.git("rev-parse", "--show-toplevel")
			return checkout{c, strings.TrimSuffix(top, "\n"), here}, err
		}
		top = filepath.Dir(top)
	}
	return checkout{c, top, here}, err
}

// relative spells one of Git's paths from the working directory, so that it can be given to another command.
func (k checkout) relative(path string) string {
	if relative, err := filepath.Rel(k.here, filepath.Join(k.top, path)); err == nil && path != "" {
		return filepath.ToSlash(relative)
	}
	return path
}

// git runs Git through the gate, and gives its output.
func (k checkout) git(args ...string) (string, error) {
	var output, complaint boundedText
	exit, err := k.Host.Run(host.Command{
		Argv: append([]string{"git", "--no-optional-locks"}, args...), Stdout: &output, Stderr: &complaint,
	})
	switch {
	case err != nil:
		return "", err
	case output.overflowed:
		return "", diag.New(diag.BudgetExceeded, "git %s gave over %d MB", args[0], maxGitOutput>>20).WithHint("name fewer files")
	case exit.Code != 0:
		return "", diag.New(diag.ToolFailed, "git %s failed: %s", args[0], strings.TrimPrefix(strings.TrimSpace(complaint.text.String()), "fatal: "))
	}
	return output.text.String(), k.Budget.Reserve(output.text.Len())
}

type boundedText struct {
	text       strings.Builder
	overflowed bool
}

func (b *boundedText) Write(p []byte) (int, error) {
	if b.overflowed = b.overflowed || b.text.Len()+len(p) > maxGitOutput; b.overflowed {
		return len(p), nil
	}
	return b.text.Write(p)
}

// fields are what Git separates with NUL.
type fields string

func (f *fields) next() string {
	field, rest, _ := strings.Cut(string(*f), "\x00")
	*f = fields(rest)
	return field
}
