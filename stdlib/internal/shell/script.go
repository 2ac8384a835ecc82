package shell

import (
	"github.com/ish-lang/ish/internal/builtin"
)

// runScript runs a file that has no #! line, in a new Bash that has only the environment.
func (p *Proc) runScript(path, text string, args, env []string) error {
	child, err := p.fork(Body{}, false)
	if err != nil {
		return err
	}
	defer p.rejoin()
	defer child.close()
	child.Functions.Clear()
	child.Aliases.Clear()
	child.Name, child.Params, child.Status, child.Options = path, args, 0, Options{}
	child.scopes, child.frames, child.foreign, child.position, child.traps, child.lenient = nil, nil, nil, position{}, traps{}, 0
	child.zsh, child.flow, child.ZshTables = false, zshFlow{}, ZshTables{}
	child.boot(env)
	body, err := child.compile(builtin.ShellCode{Name: path, Text: text, Form: builtin.Commands})
	if err == nil {
		err = child.Do(body)
	}
	if err != nil {
		err = child.settle("", child.syntaxFault(err))
	}
	p.Status, err = child.exit(err)
	return p.Result(err)
}
