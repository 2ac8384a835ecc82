package shell

// bootZsh gives a new Zsh its options, and the variables that it has before its first command.
func (p *Proc) bootZsh(env []string) {
	p.defineZshVariables(env)
	p.defineZshCommandVariables()
	p.Options = Options{}
	for _, s := range zshSwitches {
		p.Options.Turn(s.Option, s.Default != s.Inverted)
	}
	for _, o := range []Option{BraceExpand, ErrTrace, ExpandAliases, FuncTrace, GlobSkipDots, InheritErrExit, LastPipe, SourcePath} {
		p.Options.Turn(o, true)
	}
}
