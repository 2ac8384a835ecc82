package repo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

const statusType = `{branch: String, commit: String, upstream: String, ahead: Int, behind: Int, changed: Int, staged: Int, unstaged: Int, ` +
	`untracked: Int, conflicts: Int, files: Array<{status: String, path: String, from: String}>}`

var statusDecl = &builtin.Decl{
	Signature: `repo.status(options?: {limit?: Int}) -> ` + statusType,
	Effects:   runsGit,
	Summary:   "Gives the branch and the changed files of the Git repository here.",
	Detail: "status is Git's two letters, and from the old name of a renamed file. Conflicts come first. " +
		"Each file in an untracked folder counts. limit is on files.",
	Example: "`git init -q -b main .`\n" + `repo.status().branch  #=> "main"`,
	Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
		limit, err := limitOf(args[0], usualChanges)
		if err != nil {
			return value.Null(), err
		}
		return status(c, limit)
	},
}

var inspectDecl = &builtin.Decl{
	Signature: `repo.inspect() -> {project: Array<String>, files: Int, dirs: Int, important: Array<String>, ` +
		`git: ` + statusType + ` | Null, git_error: String, rules: Array<String>}`,
	Effects: runsGit,
	Summary: "Gives a first look at the project here: its kind and size, Git's state and its instructions for agents.",
	Detail:  "Where Git cannot answer, git is null and git_error says why. rules names the files of instructions that exist.",
	Example: "`git init -q .`\n" + `file.write("AGENTS.md", "Be brief.")
repo.inspect().rules  #=> ["AGENTS.md"]`,
	Run: inspect,
}

// A workState is what git status says.
type workState struct {
	branch, commit, upstream                   string
	ahead, behind, staged, unstaged, untracked int
	conflicts, others                          []value.Value
}

var changeShape = value.NewShape("status", "path", "from")

func status(c *builtin.Context, limit int) (value.Value, error) {
	k, err := findCheckout(c)
	if err != nil {
		return value.Null(), err
	}
	output, err := k.git("status", "--porcelain=v2", "--branch", "--untracked-files=all", "-z")
	if err != nil {
		return value.Null(), err
	}
	var s workState
	for rest := fields(output); rest != ""; {
		s.read(k, &rest)
	}
	files := slices.Concat(s.conflicts, s.others)
	return value.NewShape("branch", "commit", "upstream", "ahead", "behind", "changed", "staged", "unstaged", "untracked", "conflicts", "files").New(
		value.String(s.branch), value.String(s.commit), value.String(s.upstream), value.Int(s.ahead), value.Int(s.behind), value.Int(len(files)),
		value.Int(s.staged), value.Int(s.unstaged), value.Int(s.untracked), value.Int(len(s.conflicts)), value.Array(capped(files, limit)),
	), nil
}

// read takes one entry of porcelain version 2, in which the path follows a number of words that depends on the first.
func (s *workState) read(k checkout, rest *fields) {
	kind, entry, _ := strings.Cut(rest.next(), " ")
	change := func(letters string, words int, from string) value.Value {
		parts := strings.SplitN(entry, " ", words+1)
		return changeShape.New(value.String(strings.ReplaceAll(letters, ".", " ")), value.String(k.relative(parts[len(parts)-1])), value.String(k.relative(from)))
	}
	switch letters, text, _ := strings.Cut(entry, " "); kind {
	case "#":
		s.readHeader(letters, text)
	case "?":
		s.untracked, s.others = s.untracked+1, append(s.others, change("??", 0, ""))
	case "u":
		s.conflicts = append(s.conflicts, change(letters, 9, ""))
	case "1", "2":
		if !strings.HasPrefix(letters, ".") {
			s.staged++
		}
		if !strings.HasSuffix(letters, ".") {
			s.unstaged++
		}
		if kind == "1" {
			s.others = append(s.others, change(letters, 7, ""))
		} else {
			s.others = append(s.others, change(letters, 8, rest.next()))
		}
	}
}

func (s *workState) readHeader(name, text string) {
	switch name {
	case "branch.head":
		s.branch = text
	case "branch.oid":
		if text != "(initial)" {
			s.commit = text
		}
	case "branch.upstream":
		s.upstream = text
	case "branch.ab":
		_, _ = fmt.Sscanf(text, "+%d -%d", &s.ahead, &s.behind) // they stay 0 if Git has not counted
	}
}

func inspect(c *builtin.Context, _ []value.Value) (value.Value, error) {
	s, err := newSurvey(c, ".", value.Null(), 1)
	if err != nil {
		return value.Null(), err
	}
	git, err := status(c, usualChanges)
	problem := ""
	if err != nil {
		if stopped := c.Budget.Err(); stopped != nil {
			return value.Null(), stopped
		}
		problem, _, _ = strings.Cut(diag.From(err).Message, "\n")
	}
	rules := slices.DeleteFunc([]string{"AGENTS.md", "CLAUDE.md", "GEMINI.md", ".cursor/rules"}, func(name string) bool {
		_, err := c.Host.Stat(name)
		return err != nil
	})
	return value.NewShape("project", "files", "dirs", "important", "git", "git_error", "rules").New(
		value.Strings(s.project), value.Int(s.folders[0].files), value.Int(s.dirs), value.Strings(s.important),
		git, value.String(problem), value.Strings(rules),
	), nil
}
