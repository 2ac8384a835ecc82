package ish

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/transpile/bash"
)

// A Script is a program to run.
type Script struct {
	// Path is the file to read it from, relative to the session's directory.
	Path string
	// Source is the program itself, where Path is empty.
	Source string
	// Name stands for Source in errors.
	Name string
	// Language is "ish", "bash" or "sh". If it is empty, the extension or the #! line decides, and otherwise it is ish.
	Language string
	// ShellOptions are those of set -o or shopt that a shell script starts with. A + before a name turns it off.
	ShellOptions []string
	// Args are what args() gives.
	Args []string
}

func (s Script) name() string { return cmp.Or(s.Path, s.Name, "<script>") }

// read gives the script's source and its language, which is one that is supported.
func (s Script) read(files *host.Handle) (source *ast.Source, language string, err error) {
	source = &ast.Source{Name: s.name(), Text: s.Source}
	if s.Path != "" {
		text, err := files.ReadFile(s.Path)
		if err != nil {
			return nil, "", err
		}
		source.Text = string(text)
	}
	switch language = cmp.Or(s.Language, languageOf(s.Path, source.Text)); language {
	case "ish", "bash":
	case "sh":
		language = "bash"
	case "zsh", "pwsh":
		err = diag.New(diag.Unimplemented, "%s is a %s script, and those are not supported yet", s.name(), language).
			WithHint("run it with its own shell, or rewrite it in ish")
	default:
		err = diag.New(diag.BadArg, "there is no language %q", language).WithHint("there are ish, bash and sh")
	}
	return source, language, err
}

// languageOf goes by the extension .ish, then by the #! line, and then by any other extension.
func languageOf(path, text string) string {
	known := func(name string) string {
		return map[string]string{
			"ish": "ish", "bash": "bash", "ish-bash": "bash", "sh": "sh", "dash": "sh", "zsh": "zsh", "pwsh": "pwsh", "ps1": "pwsh",
		}[name]
	}
	byExtension := known(strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), "."))
	line, _, _ := strings.Cut(strings.TrimPrefix(text, "\uFEFF"), "\n")
	if command, ok := strings.CutPrefix(line, "#!"); ok && byExtension != "ish" {
		for word := range strings.FieldsSeq(command) {
			if language := known(filepath.Base(word)); language == "ish" && strings.Contains(command, "--bash") {
				return "bash"
			} else if language != "" {
				return language
			}
		}
	}
	return cmp.Or(byExtension, "ish")
}

// parse gives the script's tree. If it is open, other source will run in the same shell.
func (s Script) parse(files *host.Handle, open bool) (*ast.File, error) {
	source, language, err := s.read(files)
	switch {
	case err != nil:
		return nil, err
	case language == "ish":
		return grammar.Parse(source)
	}
	return bash.Translate(source, bash.Options{Set: s.ShellOptions, Open: open}).File, nil
}
