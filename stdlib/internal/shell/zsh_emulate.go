package shell

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
)

// zshSynonyms are the names that other shells have for options. A value may start with no.
const zshSynonyms = "braceexpand=noignorebraces dotglob=globdots hashall=hashcmds histappend=appendhistory histexpand=banghist " +
	"log=nohistnofunctions mailwarn=mailwarning onecmd=singlecommand physical=chaselinks promptvars=promptsubst stdin=shinstdin trackall=hashcmds"

// The letters of set, in Zsh's own way and under SH_OPTION_LETTERS.
const (
	zshLetters = "0=correct 1=printexitvalue 2=nobadpattern 3=nonomatch 4=globdots 5=notify 6=bgnice 7=ignoreeof 8=markdirs 9=autolist " +
		"B=nobeep C=noclobber D=pushdtohome E=pushdsilent F=noglob G=nullglob H=rmstarsilent I=ignorebraces J=autocd K=nobanghist " +
		"L=sunkeyboardhack M=singlelinezle N=autopushd O=correctall P=rcexpandparam Q=pathdirs R=longlistjobs S=recexact T=cdablevars " +
		"U=mailwarning V=nopromptcr W=autoresume X=listtypes Y=menucomplete Z=zle a=allexport d=noglobalrcs e=errexit f=norcs " +
		"g=histignorespace h=histignoredups i=interactive k=interactivecomments l=login m=monitor n=noexec p=privileged r=restricted " +
		"s=shinstdin t=singlecommand u=nounset v=verbose w=chaselinks x=xtrace y=shwordsplit"
	shLetters = "C=noclobber T=trapsasync X=markdirs a=allexport b=notify e=errexit f=noglob i=interactive l=login m=monitor n=noexec " +
		"p=privileged r=restricted s=shinstdin t=singlecommand u=nounset v=verbose x=xtrace"
)

// emulated are the options that emulate sets even without -R.
const emulated = "aliases aliasfuncdef allexport appendcreate autocd badpattern bareglobqual bgnice braceccl bsdecho cdablevars chasedots " +
	"chaselinks checkjobs checkrunningjobs clobber cprecedences cshnullcmd cshnullglob equals errexit errreturn evallineno extendedglob " +
	"functionargzero glob globalexport globassign globdots globstarshort globsubst histsubstpattern hup ignorebraces ksharrays kshautoload " +
	"kshglob kshoptionprint localloops localoptions localpatterns localtraps magicequalsubst multifuncdef multios nomatch nullglob " +
	"numericglobsort octalzeroes pathdirs pathscript pipefail posixaliases posixargzero posixbuiltins posixcd posixidentifiers posixjobs " +
	"posixstrings posixtraps pushdignoredups pushdminus pushdtohome rcexpandparam rcquotes shfileexpansion shglob shnullcmd " +
	"shoptionletters shortloops shortrepeat shwordsplit typesetsilent typesettounset unset warncreateglobal warnnestedvar"

// These options start out the other way round under sh and ksh, under sh alone, and under ksh alone.
const (
	bourneFlips = "aliasfuncdef appendcreate badpattern banghist bareglobqual bgnice checkjobs checkrunningjobs cprecedences equals evallineno " +
		"functionargzero globalexport globsubst hup interactivecomments ksharrays kshautoload multifuncdef multios nomatch notify pathscript " +
		"posixaliases posixbuiltins posixcd posixidentifiers posixjobs posixstrings posixtraps promptpercent promptsubst rmstarsilent " +
		"shfileexpansion shglob shnullcmd shoptionletters shortloops shwordsplit typesetsilent typesettounset"
	shFlips  = "bsdecho ignorebraces octalzeroes"
	kshFlips = "kshglob kshoptionprint localoptions localtraps promptbang singlelinezle"
)

func listed(list, name string) bool { return strings.Contains(" "+list+" ", " "+name+" ") }

// entryOf gives what follows key= in a list of such words.
func entryOf(list, key string) string {
	_, rest, _ := strings.Cut(" "+list, " "+key+"=")
	entry, _, _ := strings.Cut(rest, " ")
	return entry
}

// FindZshOption reads a name in any case, with underscores and a leading no. It tells whether the name means on.
func FindZshOption(name string) (s Switch, on, found bool) {
	name = strings.ToLower(strings.ReplaceAll(name, "_", ""))
	for i, spelling := range []string{name, strings.TrimPrefix(name, "no")} {
		if at, found := slices.BinarySearchFunc(zshSwitches[:], spelling, func(s Switch, name string) int { return strings.Compare(s.Name, name) }); found {
			return zshSwitches[at], i == 0, true
		}
		if meant := entryOf(zshSynonyms, spelling); meant != "" {
			s, on, _ = FindZshOption(meant)
			return s, on == (i == 0), true
		}
	}
	return Switch{}, false, false
}

// ZshOptionFor gives the name of the option that a letter of set turns on, or "".
func (p *Proc) ZshOptionFor(letter rune) string { return entryOf(p.letters(), string(letter)) }

func (p *Proc) letters() string {
	if p.Options.Has(ShOptionLetters) {
		return shLetters
	}
	return zshLetters
}

// IsOn reports whether an option is on, as its name has it.
func (p *Proc) IsOn(s Switch) bool { return p.Options.Has(s.Option) != s.Inverted }

// ZshOptionIsOn is the test -o. An unknown name is reported, and makes the test malformed.
func (p *Proc) ZshOptionIsOn(name string) bool {
	if len(name) == 1 && p.ZshOptionFor(rune(name[0])) != "" {
		name = p.ZshOptionFor(rune(name[0]))
	}
	s, on, found := FindZshOption(name)
	if !found && !p.Options.Has(PosixBuiltins) {
		p.Warn("no such option: %s", name)
		p.BadTest = true
	}
	return found && p.IsOn(s) == on
}

// unheeded are the options that scripts set for safety's sake, and can do without.
const unheeded = "aliasfuncdef casepaths evallineno localloops posixstrings promptbang promptpercent shfileexpansion warncreateglobal warnnestedvar"

// SetZshOption turns the option with a name on or off.
func (p *Proc) SetZshOption(name string, on bool) error {
	s, sense, found := FindZshOption(name)
	switch on = on == sense; {
	case !found:
		return Faultf("no such option: %s", name)
	case on == p.IsOn(s):
		return nil
	case s.Fixed:
		return Faultf("can't change option: %s", name)
	case s.Option == Verbose && on:
		p.Warn("warning: ish does not echo its input for VERBOSE; XTRACE shows commands")
	case on != p.StartsOn(s) && listed(unheeded, s.Name):
		p.Warn("warning: the option %s has no effect in ish", s.Name)
	}
	p.Options.Turn(s.Option, on != s.Inverted)
	return nil
}

// Emulation gives the name of the shell that is being emulated.
func (p *Proc) Emulation() string {
	switch {
	case p.Options.Has(emulatesSh):
		return "sh"
	case p.Options.Has(emulatesKsh):
		return "ksh"
	}
	return "zsh"
}

// StartsOn reports whether an option is on by default under the present emulation.
func (p *Proc) StartsOn(s Switch) bool {
	sh, ksh := p.Options.Has(emulatesSh), p.Options.Has(emulatesKsh)
	return s.Default != ((sh || ksh) && listed(bourneFlips, s.Name) || sh && listed(shFlips, s.Name) || ksh && listed(kshFlips, s.Name))
}

// Emulate gives the options that decide how scripts run their defaults under zsh, sh or ksh. With all, it does so for the others too.
func (p *Proc) Emulate(name string, all bool) {
	p.Options.Turn(emulatesSh, name == "sh")
	p.Options.Turn(emulatesKsh, name == "ksh")
	names := emulated + " "
	for _, s := range zshSwitches {
		rest, isNext := strings.CutPrefix(names, s.Name) // both are sorted
		if isNext = isNext && rest[0] == ' '; isNext {
			names = rest[1:]
		}
		if isNext || all && !s.Fixed && s.Option != LoginShell && s.Option != Monitor {
			p.Options.Turn(s.Option, p.StartsOn(s) != s.Inverted)
		}
	}
}

// EvalSticky runs text under the options as they are now, which the functions that it defines will have whenever they run.
func (p *Proc) EvalSticky(text string) error {
	defer func(outer *Options) { p.flow.sticky = outer }(p.flow.sticky)
	p.flow.sticky = new(p.Options)
	return p.Eval(text)
}

// Sticky gives the options that a function defined now is to run under, or nil.
func (p *Proc) Sticky() *Options { return p.flow.sticky }

func (s *Options) adoptEmulation(sticky *Options) {
	traces := s.Has(XTrace)
	*s = *sticky
	s.Turn(XTrace, traces)
}

// leaveFunction puts back the options from before a call: all under LOCAL_OPTIONS, and otherwise those that are always local.
func (s *Options) leaveFunction(before *Options, all bool) {
	if all || s.Has(LocalOptions) {
		*s = *before
		return
	}
	for _, o := range [...]Option{XTrace, LocalOptions, LocalLoops, WarnNestedVar} {
		s.Turn(o, before.Has(o))
	}
}

// zshFlags gives $-.
func (p *Proc) zshFlags() string {
	var letters []byte
	for entry := range strings.FieldsSeq(p.letters()) {
		if p.ZshOptionIsOn(entry[2:]) {
			letters = append(letters, entry[0])
		}
	}
	return string(letters)
}

// optionTable gives $options.
func (p *Proc) optionTable() *Variable {
	var states cow[bool]
	for _, s := range zshSwitches {
		states.Set(s.Name, p.IsOn(s))
	}
	for entry := range strings.FieldsSeq(zshSynonyms) {
		name, _, _ := strings.Cut(entry, "=")
		states.Set(name, p.ZshOptionIsOn(name))
	}
	return table(&states, func(on bool) string {
		if on {
			return "on"
		}
		return "off"
	})
}

// applyZshOptions is [Proc.applyOptions] for Zsh.
func (p *Proc) applyZshOptions(names []string) error {
	for _, name := range names {
		name, off := strings.CutPrefix(name, "+")
		if i := slices.Index([]string{"interactive", "command", "stdin"}, name); i >= 0 {
			p.Options.Turn(Interactive+Option(i), !off)
		} else if err := p.SetZshOption(name, !off); err != nil {
			return diag.New(diag.BadArg, "%v", err)
		}
	}
	return nil
}

// zshReading adds to code what decides how Zsh reads it.
func (p *Proc) zshReading(code builtin.ShellCode) builtin.ShellCode {
	code.Zsh, code.RCQuotes = true, p.Options.Has(RCQuotes)
	if code.ExpandAliases = p.Options.Has(Aliases); !code.ExpandAliases {
		return code
	}
	code.Aliases, code.GlobalAliases, code.SuffixAliases = map[string]string{}, map[string]string{}, p.SuffixAliases.entries
	for name, text := range p.Aliases.entries {
		if isGlobal, _ := p.GlobalAliases.Get(name); isGlobal {
			code.GlobalAliases[name] = text
		} else {
			code.Aliases[name] = text
		}
	}
	return code
}
