//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ish-lang/ish/internal/confine"
)

// A project is a workspace in a home of its own, beside a folder that is none of its business.
type project struct {
	*testing.T
	home, work string
	env        []string
}

const (
	sshKey    = "the-private-key"
	envSecret = "the-database-password"
)

// newProject takes more files for the workspace, as names and contents in turn.
func newProject(t *testing.T, files ...string) project {
	t.Parallel()
	all := []string{
		".ssh/id_rsa", sshKey, "sibling/kept", "kept", "tmp/.keep", "",
		"work/a.txt", "a\n", "work/.env", "PASSWORD=" + envSecret, "work/.env.example", "PASSWORD=",
	}
	for i := 0; i < len(files); i += 2 {
		all = append(all, "work/"+files[i], files[i+1])
	}
	home := newHome(t, all...)
	return project{T: t, home: home, work: filepath.Join(home, "work"), env: []string{"TMPDIR=" + filepath.Join(home, "tmp")}}
}

// with gives the same project with more variables.
func (p project) with(env ...string) project {
	p.env = slices.Concat(p.env, env)
	return p
}

// withPrograms gives the same project, where no utility stands in for a program.
func (p project) withPrograms() project { return p.with("IRONSHELL_UTILITIES=off") }

// confined skips the test where the kernel cannot hold programs.
func (p project) confined() project {
	if support := confine.Probe(); !support.Files || !support.Network {
		p.Skip("this system cannot confine programs: " + strings.Join(support.Missing, "; "))
	}
	return p
}

func (p project) command(argv ...string) *exec.Cmd {
	command := inHome(p.home, argv...)
	command.Dir, command.Env = p.work, slices.Concat(command.Env, []string{"PWD=" + p.work}, p.env)
	return command
}

type ran struct {
	*testing.T
	argv           []string
	stdout, stderr string
	status         int
}

func (p project) run(argv ...string) ran {
	p.Helper()
	var stdout, stderr strings.Builder
	command := p.command(argv...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		p.Fatal(err)
	}
	return ran{p.T, argv, stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

func (p project) ish(args ...string) ran {
	p.Helper()
	return p.run(append([]string{"ish"}, args...)...)
}

// agent runs ish code in agent mode, and contained runs Bash there under that policy.
func (p project) agent(code string) ran { return p.ish("--agent", "-c", code) }

func (p project) contained(code string) ran {
	return p.ish("--agent", "--policy", "contained", "--bash", "-c", code)
}

func (o ran) exits(status int) ran {
	o.Helper()
	if o.status != status {
		o.Fatalf("%q: status %d, want %d\n%s%s", o.argv, o.status, status, o.stdout, o.stderr)
	}
	return o
}

func (o ran) prints(want string) ran {
	o.Helper()
	if o.exits(0); o.stdout != want {
		o.Fatalf("%q printed %q, want %q\n%s", o.argv, o.stdout, want, o.stderr)
	}
	return o
}

func (o ran) says(text string) ran {
	o.Helper()
	if !strings.Contains(o.stdout+o.stderr, text) {
		o.Fatalf("%q does not say %q:\n%s%s", o.argv, text, o.stdout, o.stderr)
	}
	return o
}

func (o ran) hides(text string) ran {
	o.Helper()
	if strings.Contains(o.stdout+o.stderr, text) {
		o.Fatalf("%q gave away %q:\n%s%s", o.argv, text, o.stdout, o.stderr)
	}
	return o
}

type approvalNeeded struct{ Token, What string }

type failure struct {
	Code, Rule, Target, Hint string
	Approval                 approvalNeeded
	AlsoNeeded               []approvalNeeded `json:"also_needed"`
}

// fails checks the error that is the last line of standard error, and gives it.
func (o ran) fails(code string) failure {
	o.Helper()
	var line struct{ Error failure }
	lines := strings.Split(strings.TrimSpace(o.stderr), "\n")
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &line); err != nil || line.Error.Code != code || o.status == 0 {
		o.Fatalf("%q: status %d, want %s\n%s%s", o.argv, o.status, code, o.stdout, o.stderr)
	}
	return line.Error
}

// read gives the content of a file, named from the workspace, or "" if there is none.
func (p project) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(p.work, name))
	return string(content)
}

func (p project) write(name, content string) {
	p.Helper()
	path := filepath.Join(p.work, name)
	must(p.T, os.MkdirAll(filepath.Dir(path), 0o700))
	must(p.T, os.WriteFile(path, []byte(content), 0o700))
}

func (p project) holds(name, want string) {
	p.Helper()
	if got := p.read(name); got != want {
		p.Fatalf("%s holds %q, want %q", name, got, want)
	}
}

// tree describes all that is in a folder, named from the workspace: modes, contents and links.
func (p project) tree(name string) map[string]string {
	p.Helper()
	root, found := filepath.Join(p.work, name), map[string]string{}
	must(p.T, filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		content, _ := os.Readlink(path)
		if info.Mode().IsRegular() {
			bytes, _ := os.ReadFile(path)
			content = fmt.Sprintf("%.40q %d %x", bytes, len(bytes), crc32.ChecksumIEEE(bytes))
		}
		found["."+path[len(root):]] = info.Mode().String() + " " + content
		return nil
	}))
	return found
}

// keeps checks at the end of the test that a folder is as it is now.
func (p project) keeps(name string) {
	before := p.tree(name)
	p.Cleanup(func() { p.matches(name, before) })
}

func (p project) matches(name string, want map[string]string) {
	p.Helper()
	if diff := cmp.Diff(want, p.tree(name)); diff != "" {
		p.Fatalf("%s differs (-want +got):\n%s", name, diff)
	}
}
