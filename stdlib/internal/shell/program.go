package shell

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/shell/quote"
)

// The statuses of a command that did not start.
const (
	statusCannotRun = 126
	statusNotFound  = 127
)

// StandardPath is where command -p looks.
const StandardPath = "/bin:/usr/bin"

// A Program is where a command was found, and how often that has been used.
type Program struct {
	Path string
	Hits int
}

// SearchPath gives the files with a name in each folder of a list such as PATH, as the list spells them.
func (p *Proc) SearchPath(name, list string, yield func(path string, executable bool) (more bool)) {
	for folder := range strings.SplitSeq(list, string(filepath.ListSeparator)) {
		if folder == "" {
			folder = "."
		}
		for _, suffix := range host.ProgramSuffixes(name, p.Value("PATHEXT")) {
			path := vfs.Join(folder, name+suffix)
			if found, executable := p.Host.Probe(p.Abs(path)); found && !yield(path, executable) {
				return
			}
		}
	}
}

// FindProgram gives the file that a name would run, or "". Where no file is executable, it gives one that is not.
func (p *Proc) FindProgram(name string, search Search) (found string) {
	list := p.Value("PATH")
	switch hashed, ok := p.Hashed.Get(name); {
	case name == "":
		return ""
	case strings.ContainsAny(name, "/"+string(filepath.Separator)):
		return name
	case search == NoFunctionOrPath:
		list = StandardPath
	case ok:
		return hashed.Path
	}
	p.SearchPath(name, list, func(path string, executable bool) bool {
		if executable || found == "" {
			found = path
		}
		return !executable
	})
	if found == "" {
		return p.Host.UtilityPath(name)
	}
	return found
}

func (p *Proc) runProgram(argv []string, search Search) error {
	name := argv[0]
	path := p.FindProgram(name, search)
	if path == "" {
		return p.notFound(argv)
	}
	if path != name && search != NoFunctionOrPath && p.Options.Has(HashAll) && !p.IsSubshell() {
		hashed, _ := p.Hashed.Get(name)
		p.Hashed.Set(name, Program{path, hashed.Hits + 1})
	}
	env, err := p.Environment()
	if err != nil {
		return err
	}
	if v := p.vars.entries["ARGV0"]; p.zsh && v.Is(Exported) {
		argv = append([]string{v.text}, argv[1:]...)
		env = slices.DeleteFunc(slices.Clone(env), func(entry string) bool { return strings.HasPrefix(entry, "ARGV0=") })
	}
	return p.Execute(path, argv, append(env, "_="+path))
}

func (p *Proc) notFound(argv []string) error {
	p.detach()
	name := argv[0]
	// An alias that translation could not know of, such as one from a sourced file.
	if text, ok := p.Aliases.Get(name); ok && p.Options.Has(ExpandAliases) && p.lateAliases {
		p.Aliases.Delete(name)
		defer p.Aliases.Set(name, text)
		for _, arg := range argv[1:] {
			text += " " + quote.Single(arg)
		}
		return p.Result(p.Eval(text))
	}
	handlerName := "command_not_found_handle"
	if p.zsh {
		handlerName += "r"
	}
	if handler, ok := p.Functions.Get(handlerName); ok {
		child, err := p.fork(Body{}, false)
		if err != nil {
			return err
		}
		defer p.rejoin()
		defer child.close()
		child.Functions.Delete(handler.Name)
		p.Status, err = child.exit(child.Call(handler, argv))
		return p.Result(err)
	}
	if name == "bash" || name == "sh" || name == "zsh" {
		env, err := p.Environment()
		if err != nil {
			return err
		}
		return p.execute(name, host.Command{Argv: argv, Env: env, OwnShell: true})
	}
	if strings.HasSuffix(name, "\r") {
		return &Fault{quote.IfNeeded(name) + ": command not found; the carriage return may come from CRLF line ends", statusNotFound}
	}
	return &Fault{name + ": command not found", statusNotFound}
}

// Execute runs the program in a file with the shell's descriptors and directory, and gives what a builtin would.
func (p *Proc) Execute(path string, argv, env []string) error {
	if filepath.Base(argv[0]) == "aish" && p.Host.SameFile(p.Abs(path), filepath.Join(filepath.Dir(p.Abs(path)), "ish")) {
		argv = append([]string{"ish", "aish"}, argv[1:]...) // only by its own name does ish run inside itself
	}
	return p.execute(path, host.Command{Argv: argv, Env: env, Written: path})
}

func (p *Proc) execute(path string, command host.Command) error {
	argv, env := command.Argv, command.Env
	command.Program, command.Dir, command.Umask, command.Limits = p.Abs(path), p.Dir, p.Umask, p.Limits
	command.Background, command.Awaited, command.NeedsProcess = p.launch != nil, true, p.needsProcess(path)
	command.RealFiles = func() ([]*host.File, error) { return p.inheritance((*Descriptor).real) }
	if p.openDir != nil {
		command.OpenDir = p.openDir.file
	}
	var err error
	if command.Files, err = p.inheritance((*Descriptor).forUtility); err != nil {
		return OSFault(path, err)
	}
	process, err := p.Host.Start(command)
	if err != nil {
		return p.cannotStart(path, argv, env, err)
	}
	if p.launch != nil {
		p.launch.program <- process
		p.launch = nil
		return p.Host.Disown(process) // as under Bash, it may outlive the script
	}
	exit, err := p.await(process)
	if err != nil {
		return err
	}
	if exit.Signal != 0 && exit.Signal != host.SIGINT && exit.Signal != host.SIGPIPE && !p.zsh {
		p.Warn("%d %s %s", process.PID(), host.DescribeSignal(exit.Signal), strings.Join(argv, " "))
	}
	p.Status = exit.Code
	return p.Result(nil)
}

// inheritance gives the descriptors that a program gets, each in the form that as makes of it.
func (p *Proc) inheritance(as func(*Descriptor, *host.Handle) (*host.File, error)) (files []*host.File, err error) {
	files = make([]*host.File, max(len(p.fds), 3))
	for fd, d := range p.fds {
		if d != nil && (fd <= 2 || !d.own) && err == nil {
			files[fd], err = as(d, p.lasting)
		}
	}
	return files, err
}

// needsProcess reports whether a program may outlive the script, or would inherit an ignored SIGPIPE. No utility does either.
// One that feeds <(...) ends with its input or its reader, unless it is only there to wait.
func (p *Proc) needsProcess(path string) bool {
	action, trapped := p.traps.actions["SIGPIPE"]
	return trapped && action == "" || p.isEnding() && (!p.feeding || filepath.Base(path) == "sleep")
}

func (p *Proc) cannotStart(path string, argv, env []string, err error) error {
	p.detach()
	_, statErr := p.Host.Stat(p.Abs(path))
	_, dirErr := p.Host.Stat(p.Dir)
	switch {
	case Ends(err):
		return err
	case errors.Is(statErr, fs.ErrNotExist):
		return &Fault{path + ": No such file or directory", statusNotFound}
	case errors.Is(dirErr, fs.ErrNotExist) && errors.Is(err, fs.ErrNotExist):
		return &Fault{path + ": the working directory has been moved or removed", statusCannotRun}
	case errors.Is(err, host.ErrNotProgram):
		text, readErr := p.ReadFile(path)
		if first, _, _ := strings.Cut(text, "\n"); readErr == nil && !strings.Contains(first, "\x00") && !strings.Contains(first, "#!") {
			return p.runScript(path, text, argv[1:], env)
		}
	case errors.Is(err, fs.ErrNotExist):
		return &Fault{explained(err), statusNotFound}
	default:
		return &Fault{path + ": " + host.Reason(err), statusCannotRun}
	}
	return &Fault{explained(err), statusCannotRun}
}

func explained(err error) string {
	e := diag.From(err)
	if e.Hint == "" {
		return e.Message
	}
	return e.Message + "; " + e.Hint
}
