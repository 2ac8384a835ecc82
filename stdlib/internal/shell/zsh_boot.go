package shell

// bootZsh gives a new Zsh its options, and the variables that it has before its first command.
func (p *Proc) bootZsh(env []string) {
	p.defineZshVariables(env)
	p.defineZshCommandVariables()
	p.Options = Options{}
	for _, s := range zshSwitches {
		on := s.Default && s.Name != "rcs" && s.Name != "hashdirs" // as for a script under zsh -f
		p.Options.Turn(s.Option, on != s.Inverted)
	}
	for _, o := range []Option{BraceExpand, ErrTrace, ExpandAliases, FuncTrace, GlobSkipDots, InheritErrExit, LastPipe, SourcePath} {
		p.Options.Turn(o, true)
	}
}
