package shell

import (
	"strings"

	"github.com/ish-lang/ish/internal/host"
)

// ZshReservedWords lists the words that Zsh's grammar sets apart, sorted.
func ZshReservedWords() []string {
	return strings.Fields(`! [[ case coproc declare do done elif else end esac export fi float for foreach function if integer
		local nocorrect readonly repeat select then time typeset until while { }`)
}

// ZshBuiltinNames lists the builtins that Zsh has before any module is loaded.
func ZshBuiltinNames() []string {
	return strings.Fields(`- . : [ alias autoload bg bindkey break builtin bye cd chdir command compadd comparguments compcall compctl
		compdescribe compfiles compgroups compquote compset comptags comptry compvalues continue declare dirs disable disown echo echotc
		echoti emulate enable eval exec exit export false fc fg float functions getln getopts hash history integer jobs kill let limit
		local logout noglob popd print printf private pushd pushln pwd r read readonly rehash return sched set setopt shift source
		suspend test times trap true ttyctl type typeset ulimit umask unalias unfunction unhash unlimit unset unsetopt vared wait
		whence where which zcompile zformat zle zmodload zparseopts zregexparse zstyle`)
}

// ZshSignals names the standard signals, from number 1 on.
func ZshSignals() (names []string) {
	const standard = 31
	for signal := host.Signal(1); signal <= standard; signal++ {
		names = append(names, strings.TrimPrefix(host.SignalName(signal), "SIG"))
	}
	return names
}

// ProgramNames lists the files in the folders of the path.
func (p *Proc) ProgramNames() (names []string) {
	for _, folder := range p.Declared("path").Values() {
		entries, _ := folders{p}.ReadDir(folder) // one that cannot be read has no commands
		for _, e := range entries {
			names = append(names, e.Name())
		}
	}
	return names
}

// RunProgram runs words as a program, even if a builtin has the name, and sets the status.
func (p *Proc) RunProgram(argv []string, search Search) error {
	return p.settle("", p.runProgram(argv, search))
}
