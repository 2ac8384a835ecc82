package nested

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/shell/bashflags"
)

func (p *program) shell(language string, args []string) error {
	f, err := bashflags.Parse(args)
	switch {
	case err != nil:
		return misuse("%s", diag.From(err).Message)
	case f.Help:
		return p.line("Usage: " + language + " [OPTION]... [FILE | -c CODE [NAME]] [ARGUMENT]...")
	case f.Version && language == "zsh":
		return p.line("zsh 5.9 (ish)")
	case f.Version:
		return p.line(language + ", version 5.2.0(1)-ish")
	}
	script := Script{Language: language, Name: p.name, Args: f.Operands, OnlyCheck: f.Has("noexec")}
	switch {
	case f.Has("command"):
		if script.Source, script.Args = script.Args[0], script.Args[1:]; len(script.Args) > 0 {
			script.Name, script.Args = script.Args[0], script.Args[1:]
		}
	case len(f.Operands) > 0 && !f.Has("stdin"):
		script.Path, err = p.findScript(script.Args[0])
		script.Args = script.Args[1:]
	default:
		f.Turn("stdin", true)
		script.Source, err = p.readStdin()
	}
	if err != nil {
		return err
	}
	switch script.ShellOptions = f.Options; language {
	case "bash":
		script.Prelude = f.Prelude(p.env("BASH_ENV"))
	case "sh": // the two ways in which scripts most often notice dash
		script.ShellOptions = append(script.ShellOptions, "xpg_echo", "inherit_errexit")
	case "zsh": // whose -f only skips start-up files
		script.ShellOptions = slices.DeleteFunc(f.Options, func(option string) bool { return option == "noglob" })
	}
	if _, err = p.execute(script); diag.Is(err, diag.BadArg) { // the name of an option, which only the shell can judge
		return misuse("%s", diag.From(err).Message)
	}
	return err
}

// findScript looks along PATH for a bare name that is not in the working directory.
func (p *program) findScript(name string) (string, error) {
	switch info, err := p.host.Stat(name); {
	case err == nil && info.IsDir():
		return "", complaint{name + ": Is a directory", 126}
	case name != "" && !host.IsMissing(err):
		return name, nil // reading it tells of any other trouble
	}
	for _, folder := range filepath.SplitList(p.env("PATH")) {
		path := filepath.Join(folder, name)
		if info, err := p.host.Stat(path); err == nil && info.Mode().IsRegular() && filepath.Base(name) == name {
			return path, nil
		}
	}
	return "", complaint{name + ": No such file or directory", 127}
}

func (p *program) pwsh(args []string) (err error) {
	script := Script{Language: "pwsh", Name: "pwsh"}
	for len(args) > 0 && script.Source == "" && script.Path == "" {
		flag := strings.ToLower(args[0])
		is := func(name string, least int) bool { return len(flag) >= least && strings.HasPrefix(name, flag) }
		switch {
		case flag == "-", is("-noprofile", 4), is("-nologo", 4), is("-noninteractive", 5):
			args = args[1:]
		case !strings.HasPrefix(flag, "-"):
			script.Path, script.Args = args[0], args[1:]
		case len(args) > 1 && (flag == "-ep" || is("-executionpolicy", 3)): // only Windows has one
			args = args[2:]
		case len(args) > 1 && args[1] == "-":
			args = nil
		case len(args) > 1 && is("-command", 2):
			script.Source = strings.Join(args[1:], " ") + "\n"
		case len(args) > 1 && is("-file", 2):
			script.Path, script.Args = args[1], args[2:]
		default:
			return complaint{args[0] + ": this parameter is not supported, or lacks its value", 64}
		}
	}
	if script.Source == "" && script.Path == "" {
		if script.Source, err = p.readStdin(); err != nil {
			return err
		}
	}
	_, err = p.execute(script)
	return err
}
