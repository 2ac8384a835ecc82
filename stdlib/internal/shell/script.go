package shell

import (
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/value"
)

// A script is what a new shell is to run: a file with no #! line, or what bash would run on a machine that has it.
type script struct {
	name, text     string
	args           []string
	options        []string // for set
	onlyCheck, zsh bool
}

func isShellName(name string) bool { return name == "bash" || name == "sh" || name == "zsh" }

// standIn does the work of a bash, sh or zsh that is not on the path.
func (p *Proc) standIn(argv []string) error {
	s, letters := parseShellArguments(argv)
	var err error
	switch isCommand := strings.Contains(letters, "c"); {
	case isCommand && len(s.args) == 0:
		return Misuse("%s: -c: option requires an argument", argv[0])
	case isCommand:
		if s.text, s.args = s.args[0], s.args[1:]; len(s.args) > 0 {
			s.name, s.args = s.args[0], s.args[1:]
		}
	case len(s.args) == 0, strings.Contains(letters, "s"):
		s.text, err = p.ReadFile("/dev/stdin")
	default:
		s.name, s.args = s.args[0], s.args[1:]
		s.text, err = p.ReadFile(s.name)
	}
	if fault, ok := err.(*Fault); ok { //nolint:errorlint // it is never wrapped
		return &Fault{argv[0] + ": " + fault.Message, statusNotFound}
	} else if err != nil {
		return err
	}
	env, err := p.Environment()
	if err != nil {
		return err
	}
	return p.runScript(s, env)
}

// parseShellArguments leaves options to set, but for the letters that say what to do, which it gives.
func parseShellArguments(argv []string) (s script, letters string) {
	if s.name, s.args = argv[0], argv[1:]; s.name == "sh" {
		s.options = []string{"-o", "posix"}
	}
	for len(s.args) > 0 && strings.IndexAny(s.args[0], "-+") == 0 {
		word := s.args[0]
		if s.args = s.args[1:]; word == "-" || word == "--" {
			break
		}
		if strings.HasPrefix(word, "--") {
			word = strings.Replace(word, "--", "-o ", 1) // --posix, and a complaint for most others
			s.options = append(s.options, strings.Fields(word)...)
			continue
		}
		for _, letter := range word[1:] {
			if strings.ContainsRune("csn", letter) {
				letters += string(letter)
				continue
			}
			if s.options = append(s.options, word[:1]+string(letter)); letter == 'o' && len(s.args) > 0 {
				s.options, s.args = append(s.options, s.args[0]), s.args[1:]
			}
		}
	}
	s.onlyCheck, s.zsh = strings.Contains(letters, "n"), argv[0] == "zsh"
	return s, letters
}

// runScript runs source in a new shell that has only the environment.
func (p *Proc) runScript(s script, env []string) error {
	child, err := p.fork(Body{}, false)
	if err != nil {
		return err
	}
	defer p.rejoin()
	defer child.close()
	child.Functions.Clear()
	child.Aliases.Clear()
	child.Name, child.Params, child.Status, child.Options = s.name, s.args, 0, Options{}
	child.scopes, child.frames, child.foreign, child.position, child.traps, child.lenient = nil, nil, nil, position{}, traps{}, 0
	child.standsIn, child.flow, child.ZshTables = true, zshFlow{}, ZshTables{}
	if child.zsh = s.zsh; s.zsh {
		child.bootZsh(env)
	} else {
		child.boot(env)
	}
	var body value.Value
	if len(s.options) > 0 {
		err = child.builtins("set")(&Invocation{Proc: child.Proc, Command: "set", Args: s.options})
	}
	if err == nil {
		body, err = child.compile(builtin.ShellCode{Name: s.name, Text: s.text, Form: builtin.Commands})
	}
	if err == nil && !s.onlyCheck {
		err = child.Do(body)
	}
	if err != nil {
		err = child.settle("", child.syntaxFault(err))
	}
	p.Status, err = child.exit(err)
	return p.Result(err)
}
