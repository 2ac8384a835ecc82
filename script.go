package ish

import (
	"cmp"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/sources"
)

// A Script is a program to run.
type Script struct {
	// Path is the file to read it from, relative to the session's directory.
	Path string
	// Source is the program itself. If it is not empty, Path is not read, and only says where the script is.
	Source string
	// Name stands for Source in errors, and is a shell script's $0.
	Name string
	// Language is "ish", "bash", "sh", "zsh" or "pwsh". If it is empty, the extension or the #! line decides, and otherwise it is ish.
	Language string
	// ShellOptions are those of set -o or shopt that a shell script starts with. A + before a name turns it off.
	ShellOptions []string
	// Prelude is Bash that runs first in the same shell, as start-up files do, if the language is "bash".
	Prelude string
	// Args are what args() gives.
	Args []string
	// Atomic makes the run one transaction: if it fails, what it changed in the workspace is rolled back.
	Atomic bool
}

// summary names the script in the journal.
func (s Script) summary() string {
	return strings.Join(append([]string{cmp.Or(s.Path, s.Source[:min(len(s.Source), 2000)])}, s.Args...), " ")
}

func (s Script) name() string { return cmp.Or(s.Path, s.Name, "<script>") }

// read gives the script's source and its language, which is one that is supported.
func (s Script) read(files *host.Handle) (source *ast.Source, language string, err error) {
	source = &ast.Source{Name: s.name(), Text: s.Source}
	if s.Path != "" && s.Source == "" {
		text, err := files.ReadFile(s.Path)
		if err != nil {
			return nil, "", sources.Unreadable(err, cmp.Or(s.Language, sources.Language(s.Path, "")))
		}
		source.Text = string(text)
	}
	if language = s.Language; language == "" {
		language = sources.Language(s.Path, source.Text)
	}
	switch language {
	case "ish", "bash", "sh", "zsh":
	case "pwsh":
		source.Text = sources.Decode(source.Text)
	default:
		err = diag.New(diag.BadArg, "there is no language %q", language).WithHint("there are ish, bash, sh, zsh and pwsh")
	}
	return source, language, err
}
