package shell

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

// An Option is a switch of set or shopt.
type Option uint16

// The options that change what a script does.
const (
	AllExport Option = iota
	BraceExpand
	Emacs
	ErrExit
	ErrTrace
	FuncTrace
	HashAll
	Monitor
	NoClobber
	NoExec
	NoGlob
	NoUnset
	Physical
	PipeFail
	Posix
	Verbose
	Vi
	XTrace

	CdableVars
	DotGlob
	ExecFail
	ExpandAliases
	ExtDebug
	ExtGlob
	FailGlob
	GlobSkipDots
	GlobStar
	InheritErrExit
	LastPipe
	LocalVarInherit
	LocalVarUnset
	LoginShell
	NoCaseGlob
	NoCaseMatch
	NullGlob
	PatsubReplacement
	ShiftVerbose
	SourcePath
	XpgEcho

	Interactive // how the shell was started: with -i, -c or -s
	FromString
	FromStdin

	firstIdle // the rest matter only at a prompt, or are not supported
)

// Options is a set of options.
type Options [5]uint64

// Has reports whether an option is on.
func (s *Options) Has(o Option) bool { return s[o/64]&(1<<(o%64)) != 0 }

// Turn turns an option on or off.
func (s *Options) Turn(o Option, on bool) {
	if s[o/64] &^= 1 << (o % 64); on {
		s[o/64] |= 1 << (o % 64)
	}
}

// A Switch is an option as set or shopt names it.
type Switch struct {
	Name     string
	Letter   byte // 0 if it has none
	Option   Option
	Default  bool
	Inverted bool // the name says the opposite of Option
	Fixed    bool // it would change what a script does, and only its default is supported
}

// SetSwitches lists the options of set -o, by name.
func SetSwitches() []Switch { return setSwitches[:] }

// ShoptSwitches lists the options of shopt, in the order that it prints them.
func ShoptSwitches() []Switch { return shoptSwitches[:] }

// FindSwitch gives the switch with a name.
func FindSwitch(switches []Switch, name string) (Switch, bool) {
	if i := slices.IndexFunc(switches, func(s Switch) bool { return s.Name == name }); i >= 0 {
		return switches[i], true
	}
	return Switch{}, false
}

// posixVariable is set just when the option posix is on.
const posixVariable = "POSIXLY_CORRECT"

// Switch turns an option on or off, with all that follows from that.
func (p *Proc) Switch(s Switch, on bool) error {
	if s.Fixed && on != s.Default {
		return Misuse("%s: ish cannot change this option", s.Name)
	}
	if s.Option == Verbose && on && !p.Options.Has(Verbose) {
		p.Warn("warning: ish does not echo its input for set -v; set -x shows commands")
	}
	p.Options.Turn(s.Option, on)
	switch s.Option {
	case NoExec:
		p.Options.Turn(NoExec, on && !p.Options.Has(Interactive))
	case Interactive:
		p.Options.Turn(ExpandAliases, on)
	case Emacs:
		p.Options.Turn(Vi, !on && p.Options.Has(Vi))
	case Vi:
		p.Options.Turn(Emacs, !on && p.Options.Has(Emacs))
	case Posix:
		if isSet := p.vars.entries[posixVariable].IsSet(); on && !isSet {
			_ = p.Set(posixVariable, "y") // one that is readonly stays as it is
		} else if !on && isSet {
			_ = p.Undeclare(posixVariable)
		}
		p.Options.Turn(ExpandAliases, on || p.Options.Has(Interactive))
		p.Options.Turn(InheritErrExit, on || p.Options.Has(InheritErrExit))
	case ExtDebug:
		p.Options.Turn(ErrTrace, on)
		p.Options.Turn(FuncTrace, on)
	default:
	}
	return nil
}

// applyOptions sets the options that the shell was started with: a name to turn on, or +name to turn off.
func (p *Proc) applyOptions(names []string) error {
	if p.zsh {
		return p.applyZshOptions(names)
	}
	if len(names) == 0 {
		return nil
	}
	switches := slices.Concat(setSwitches[:], shoptSwitches[:], []Switch{
		{Name: "interactive", Option: Interactive}, {Name: "command", Option: FromString}, {Name: "stdin", Option: FromStdin},
	})
	for _, name := range names {
		name, off := strings.CutPrefix(name, "+")
		s, ok := FindSwitch(switches, name)
		if !ok {
			return diag.New(diag.BadArg, "%s: invalid option name", name)
		}
		s.Fixed = s.Fixed && s.Option != LoginShell
		if err := p.Switch(s, !off); err != nil {
			return diag.New(diag.BadArg, "%v", err)
		}
	}
	if source := p.Thread.Location().Source; source != nil && p.Options.Has(FromString) {
		p.define("BASH_EXECUTION_STRING", 0, scalar(source.Text))
	}
	return nil
}

func (p *Proc) enabled(switches []Switch) string {
	var names []string
	for _, s := range switches {
		if p.Options.Has(s.Option) {
			names = append(names, s.Name)
		}
	}
	return strings.Join(names, ":")
}

// flags gives $-.
func (p *Proc) flags() string {
	if p.zsh {
		return p.zshFlags()
	}
	var letters []byte
	for _, letter := range []byte("abefhikmnptuvxBCEHPTcs") {
		on := letter == 'i' && p.Options.Has(Interactive) || letter == 'c' && p.Options.Has(FromString) ||
			letter == 's' && p.Options.Has(FromStdin)
		if on || slices.ContainsFunc(setSwitches[:], func(s Switch) bool { return s.Letter == letter && p.Options.Has(s.Option) }) {
			letters = append(letters, letter)
		}
	}
	return string(letters)
}

var setSwitches = [...]Switch{
	{Name: "allexport", Letter: 'a', Option: AllExport},
	{Name: "braceexpand", Letter: 'B', Option: BraceExpand, Default: true, Fixed: true},
	{Name: "emacs", Option: Emacs},
	{Name: "errexit", Letter: 'e', Option: ErrExit},
	{Name: "errtrace", Letter: 'E', Option: ErrTrace},
	{Name: "functrace", Letter: 'T', Option: FuncTrace},
	{Name: "hashall", Letter: 'h', Option: HashAll, Default: true},
	{Name: "histexpand", Letter: 'H', Option: firstIdle},
	{Name: "history", Option: firstIdle + 2},
	{Name: "ignoreeof", Option: firstIdle + 3},
	{Name: "interactive-comments", Option: firstIdle + 4, Default: true},
	{Name: "keyword", Letter: 'k', Option: firstIdle + 5, Fixed: true},
	{Name: "monitor", Letter: 'm', Option: Monitor},
	{Name: "noclobber", Letter: 'C', Option: NoClobber},
	{Name: "noexec", Letter: 'n', Option: NoExec},
	{Name: "noglob", Letter: 'f', Option: NoGlob},
	{Name: "nolog", Option: firstIdle + 6},
	{Name: "notify", Letter: 'b', Option: firstIdle + 7},
	{Name: "nounset", Letter: 'u', Option: NoUnset},
	{Name: "onecmd", Letter: 't', Option: firstIdle + 8, Fixed: true},
	{Name: "physical", Letter: 'P', Option: Physical},
	{Name: "pipefail", Option: PipeFail},
	{Name: "posix", Option: Posix},
	{Name: "privileged", Letter: 'p', Option: firstIdle + 9},
	{Name: "verbose", Letter: 'v', Option: Verbose},
	{Name: "vi", Option: Vi},
	{Name: "xtrace", Letter: 'x', Option: XTrace},
}

var shoptSwitches = [...]Switch{
	{Name: "autocd", Option: firstIdle + 11},
	{Name: "assoc_expand_once", Option: firstIdle + 12},
	{Name: "cdable_vars", Option: CdableVars},
	{Name: "cdspell", Option: firstIdle + 13},
	{Name: "checkhash", Option: firstIdle + 14},
	{Name: "checkjobs", Option: firstIdle + 15},
	{Name: "checkwinsize", Option: firstIdle + 16, Default: true},
	{Name: "cmdhist", Option: firstIdle + 17, Default: true},
	{Name: "compat31", Option: firstIdle + 18, Fixed: true},
	{Name: "compat32", Option: firstIdle + 19, Fixed: true},
	{Name: "compat40", Option: firstIdle + 20, Fixed: true},
	{Name: "compat41", Option: firstIdle + 21, Fixed: true},
	{Name: "compat42", Option: firstIdle + 22, Fixed: true},
	{Name: "compat43", Option: firstIdle + 23, Fixed: true},
	{Name: "compat44", Option: firstIdle + 24, Fixed: true},
	{Name: "complete_fullquote", Option: firstIdle + 25, Default: true},
	{Name: "direxpand", Option: firstIdle + 26},
	{Name: "dirspell", Option: firstIdle + 27},
	{Name: "dotglob", Option: DotGlob},
	{Name: "execfail", Option: ExecFail},
	{Name: "expand_aliases", Option: ExpandAliases},
	{Name: "extdebug", Option: ExtDebug},
	{Name: "extglob", Option: ExtGlob},
	{Name: "extquote", Option: firstIdle + 28, Default: true, Fixed: true},
	{Name: "failglob", Option: FailGlob},
	{Name: "force_fignore", Option: firstIdle + 29, Default: true},
	{Name: "globasciiranges", Option: firstIdle + 30, Default: true},
	{Name: "globskipdots", Option: GlobSkipDots, Default: true},
	{Name: "globstar", Option: GlobStar},
	{Name: "gnu_errfmt", Option: firstIdle + 31},
	{Name: "histappend", Option: firstIdle + 32},
	{Name: "histreedit", Option: firstIdle + 33},
	{Name: "histverify", Option: firstIdle + 34},
	{Name: "hostcomplete", Option: firstIdle + 35, Default: true},
	{Name: "huponexit", Option: firstIdle + 36},
	{Name: "inherit_errexit", Option: InheritErrExit},
	{Name: "interactive_comments", Option: firstIdle + 37, Default: true},
	{Name: "lastpipe", Option: LastPipe},
	{Name: "lithist", Option: firstIdle + 38},
	{Name: "localvar_inherit", Option: LocalVarInherit},
	{Name: "localvar_unset", Option: LocalVarUnset},
	{Name: "login_shell", Option: LoginShell, Fixed: true},
	{Name: "mailwarn", Option: firstIdle + 39},
	{Name: "no_empty_cmd_completion", Option: firstIdle + 40},
	{Name: "nocaseglob", Option: NoCaseGlob},
	{Name: "nocasematch", Option: NoCaseMatch},
	{Name: "noexpand_translation", Option: firstIdle + 41},
	{Name: "nullglob", Option: NullGlob},
	{Name: "patsub_replacement", Option: PatsubReplacement, Default: true},
	{Name: "progcomp", Option: firstIdle + 42, Default: true},
	{Name: "progcomp_alias", Option: firstIdle + 43},
	{Name: "promptvars", Option: firstIdle + 44, Default: true},
	{Name: "restricted_shell", Option: firstIdle + 45, Fixed: true},
	{Name: "shift_verbose", Option: ShiftVerbose},
	{Name: "sourcepath", Option: SourcePath, Default: true},
	{Name: "varredir_close", Option: firstIdle + 46, Fixed: true},
	{Name: "xpg_echo", Option: XpgEcho},
}
