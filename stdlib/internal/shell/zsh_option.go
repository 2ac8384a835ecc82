package shell

// The options of Zsh that change what a script does. Under Bash they are all off. Those that Bash has too keep its
// names: AllExport, CdableVars, DotGlob, ErrExit, NoCaseGlob, NoCaseMatch, NoClobber, NoExec, NoGlob, NoUnset, NullGlob,
// Physical (CHASE_LINKS), PipeFail, Verbose and XTrace.
const (
	Aliases Option = 96 + iota
	AliasFuncDef
	AppendCreate
	AutoCd
	AutoPushd
	BadPattern
	BareGlobQual
	BashRematch
	BraceCCL
	BSDEcho
	CasePaths
	CBases
	CdSilent
	ChaseDots
	ClobberEmpty
	ContinueOnError
	CPrecedences
	CshNullCmd
	CshNullGlob
	DebugBeforeCmd
	Equals
	ErrReturn
	EvalLineno
	ExtendedGlob
	ForceFloat
	FunctionArgZero
	GlobalExport
	GlobAssign
	GlobStarShort
	GlobSubst
	HistSubstPattern
	IgnoreBraces
	KshArrays
	KshAutoload
	KshGlob
	KshOptionPrint
	KshTypeset
	KshZeroSubscript
	LocalLoops
	LocalOptions
	LocalPatterns
	LocalTraps
	MagicEqualSubst
	MarkDirs
	Multibyte
	Multios
	NoMatch
	NumericGlobSort
	OctalZeroes
	PathDirs
	PosixArgZero
	PosixBuiltins
	PosixCd
	PosixIdentifiers
	PosixStrings
	PosixTraps
	PromptBang
	PromptPercent
	PromptSubst
	PushdIgnoreDups
	PushdMinus
	PushdSilent
	PushdToHome
	RCExpandParam
	RCQuotes
	RematchPCRE
	ShFileExpansion
	ShGlob
	ShNullCmd
	ShOptionLetters
	ShWordSplit
	TypesetSilent
	TypesetToUnset
	WarnCreateGlobal
	WarnNestedVar

	emulatesSh
	emulatesKsh

	firstZshIdle // the rest matter only at a prompt, or are not supported
)

// IsZsh reports whether the shell follows the rules of Zsh.
func (p *Proc) IsZsh() bool { return p.zsh }

// ZshSwitches lists the options of Zsh, by name.
func ZshSwitches() []Switch { return zshSwitches[:] }

var zshSwitches = [...]Switch{
	{Name: "aliases", Option: Aliases, Default: true},
	{Name: "aliasfuncdef", Option: AliasFuncDef},
	{Name: "allexport", Option: AllExport},
	{Name: "alwayslastprompt", Option: firstZshIdle, Default: true},
	{Name: "alwaystoend", Option: firstZshIdle + 1},
	{Name: "appendcreate", Option: AppendCreate},
	{Name: "appendhistory", Option: firstZshIdle + 2, Default: true},
	{Name: "autocd", Option: AutoCd},
	{Name: "autocontinue", Option: firstZshIdle + 3},
	{Name: "autolist", Option: firstZshIdle + 4, Default: true},
	{Name: "automenu", Option: firstZshIdle + 5, Default: true},
	{Name: "autonamedirs", Option: firstZshIdle + 6},
	{Name: "autoparamkeys", Option: firstZshIdle + 7, Default: true},
	{Name: "autoparamslash", Option: firstZshIdle + 8, Default: true},
	{Name: "autopushd", Option: AutoPushd},
	{Name: "autoremoveslash", Option: firstZshIdle + 9, Default: true},
	{Name: "autoresume", Option: firstZshIdle + 10},
	{Name: "badpattern", Option: BadPattern, Default: true},
	{Name: "banghist", Option: firstZshIdle + 11, Default: true},
	{Name: "bareglobqual", Option: BareGlobQual, Default: true},
	{Name: "bashautolist", Option: firstZshIdle + 12},
	{Name: "bashrematch", Option: BashRematch},
	{Name: "beep", Option: firstZshIdle + 13, Default: true},
	{Name: "bgnice", Option: firstZshIdle + 14, Default: true},
	{Name: "braceccl", Option: BraceCCL},
	{Name: "bsdecho", Option: BSDEcho},
	{Name: "caseglob", Option: NoCaseGlob, Inverted: true, Default: true},
	{Name: "casematch", Option: NoCaseMatch, Inverted: true, Default: true},
	{Name: "casepaths", Option: CasePaths},
	{Name: "cbases", Option: CBases},
	{Name: "cdablevars", Option: CdableVars},
	{Name: "cdsilent", Option: CdSilent},
	{Name: "chasedots", Option: ChaseDots},
	{Name: "chaselinks", Option: Physical},
	{Name: "checkjobs", Option: firstZshIdle + 15, Default: true},
	{Name: "checkrunningjobs", Option: firstZshIdle + 16, Default: true},
	{Name: "clobber", Option: NoClobber, Inverted: true, Default: true},
	{Name: "clobberempty", Option: ClobberEmpty},
	{Name: "combiningchars", Option: firstZshIdle + 17},
	{Name: "completealiases", Option: firstZshIdle + 18},
	{Name: "completeinword", Option: firstZshIdle + 19},
	{Name: "continueonerror", Option: ContinueOnError},
	{Name: "correct", Option: firstZshIdle + 20},
	{Name: "correctall", Option: firstZshIdle + 21},
	{Name: "cprecedences", Option: CPrecedences},
	{Name: "cshjunkiehistory", Option: firstZshIdle + 22},
	{Name: "cshjunkieloops", Option: firstZshIdle + 23, Fixed: true},
	{Name: "cshjunkiequotes", Option: firstZshIdle + 24, Fixed: true},
	{Name: "cshnullcmd", Option: CshNullCmd},
	{Name: "cshnullglob", Option: CshNullGlob},
	{Name: "debugbeforecmd", Option: DebugBeforeCmd, Default: true, Fixed: true},
	{Name: "dvorak", Option: firstZshIdle + 25},
	{Name: "emacs", Option: firstZshIdle + 26},
	{Name: "equals", Option: Equals, Default: true},
	{Name: "errexit", Option: ErrExit},
	{Name: "errreturn", Option: ErrReturn},
	{Name: "evallineno", Option: EvalLineno, Default: true},
	{Name: "exec", Option: NoExec, Inverted: true, Default: true},
	{Name: "extendedglob", Option: ExtendedGlob},
	{Name: "extendedhistory", Option: firstZshIdle + 27},
	{Name: "flowcontrol", Option: firstZshIdle + 28, Default: true},
	{Name: "forcefloat", Option: ForceFloat},
	{Name: "functionargzero", Option: FunctionArgZero, Default: true},
	{Name: "glob", Option: NoGlob, Inverted: true, Default: true},
	{Name: "globalexport", Option: GlobalExport, Default: true},
	{Name: "globalrcs", Option: firstZshIdle + 29, Default: true},
	{Name: "globassign", Option: GlobAssign, Fixed: true},
	{Name: "globcomplete", Option: firstZshIdle + 30},
	{Name: "globdots", Option: DotGlob},
	{Name: "globstarshort", Option: GlobStarShort},
	{Name: "globsubst", Option: GlobSubst},
	{Name: "hashcmds", Option: HashAll, Default: true},
	{Name: "hashdirs", Option: firstZshIdle + 31, Default: true},
	{Name: "hashexecutablesonly", Option: firstZshIdle + 32},
	{Name: "hashlistall", Option: firstZshIdle + 33, Default: true},
	{Name: "histallowclobber", Option: firstZshIdle + 34},
	{Name: "histbeep", Option: firstZshIdle + 35, Default: true},
	{Name: "histexpiredupsfirst", Option: firstZshIdle + 36},
	{Name: "histfcntllock", Option: firstZshIdle + 37},
	{Name: "histfindnodups", Option: firstZshIdle + 38},
	{Name: "histignorealldups", Option: firstZshIdle + 39},
	{Name: "histignoredups", Option: firstZshIdle + 40},
	{Name: "histignorespace", Option: firstZshIdle + 41},
	{Name: "histlexwords", Option: firstZshIdle + 42},
	{Name: "histnofunctions", Option: firstZshIdle + 43},
	{Name: "histnostore", Option: firstZshIdle + 44},
	{Name: "histreduceblanks", Option: firstZshIdle + 45},
	{Name: "histsavebycopy", Option: firstZshIdle + 46, Default: true},
	{Name: "histsavenodups", Option: firstZshIdle + 47},
	{Name: "histsubstpattern", Option: HistSubstPattern},
	{Name: "histverify", Option: firstZshIdle + 48},
	{Name: "hup", Option: firstZshIdle + 49, Default: true},
	{Name: "ignorebraces", Option: IgnoreBraces},
	{Name: "ignoreclosebraces", Option: firstZshIdle + 50, Fixed: true},
	{Name: "ignoreeof", Option: firstZshIdle + 51},
	{Name: "incappendhistory", Option: firstZshIdle + 52},
	{Name: "incappendhistorytime", Option: firstZshIdle + 53},
	{Name: "interactive", Option: Interactive, Fixed: true},
	{Name: "interactivecomments", Option: firstZshIdle + 54},
	{Name: "ksharrays", Option: KshArrays},
	{Name: "kshautoload", Option: KshAutoload},
	{Name: "kshglob", Option: KshGlob},
	{Name: "kshoptionprint", Option: KshOptionPrint},
	{Name: "kshtypeset", Option: KshTypeset},
	{Name: "kshzerosubscript", Option: KshZeroSubscript},
	{Name: "listambiguous", Option: firstZshIdle + 55, Default: true},
	{Name: "listbeep", Option: firstZshIdle + 56, Default: true},
	{Name: "listpacked", Option: firstZshIdle + 57},
	{Name: "listrowsfirst", Option: firstZshIdle + 58},
	{Name: "listtypes", Option: firstZshIdle + 59, Default: true},
	{Name: "localloops", Option: LocalLoops},
	{Name: "localoptions", Option: LocalOptions},
	{Name: "localpatterns", Option: LocalPatterns},
	{Name: "localtraps", Option: LocalTraps},
	{Name: "login", Option: LoginShell},
	{Name: "longlistjobs", Option: firstZshIdle + 60},
	{Name: "magicequalsubst", Option: MagicEqualSubst},
	{Name: "mailwarning", Option: firstZshIdle + 61},
	{Name: "markdirs", Option: MarkDirs},
	{Name: "menucomplete", Option: firstZshIdle + 62},
	{Name: "monitor", Option: Monitor},
	{Name: "multibyte", Option: Multibyte, Default: true},
	{Name: "multifuncdef", Option: firstZshIdle + 63, Default: true},
	{Name: "multios", Option: Multios, Default: true},
	{Name: "nomatch", Option: NoMatch, Default: true},
	{Name: "notify", Option: firstZshIdle + 64, Default: true},
	{Name: "nullglob", Option: NullGlob},
	{Name: "numericglobsort", Option: NumericGlobSort},
	{Name: "octalzeroes", Option: OctalZeroes},
	{Name: "overstrike", Option: firstZshIdle + 65},
	{Name: "pathdirs", Option: PathDirs},
	{Name: "pathscript", Option: firstZshIdle + 66},
	{Name: "pipefail", Option: PipeFail},
	{Name: "posixaliases", Option: firstZshIdle + 67},
	{Name: "posixargzero", Option: PosixArgZero},
	{Name: "posixbuiltins", Option: PosixBuiltins},
	{Name: "posixcd", Option: PosixCd},
	{Name: "posixidentifiers", Option: PosixIdentifiers},
	{Name: "posixjobs", Option: firstZshIdle + 68},
	{Name: "posixstrings", Option: PosixStrings},
	{Name: "posixtraps", Option: PosixTraps},
	{Name: "printeightbit", Option: firstZshIdle + 69},
	{Name: "printexitvalue", Option: firstZshIdle + 70, Fixed: true},
	{Name: "privileged", Option: firstZshIdle + 71},
	{Name: "promptbang", Option: PromptBang},
	{Name: "promptcr", Option: firstZshIdle + 72, Default: true},
	{Name: "promptpercent", Option: PromptPercent, Default: true},
	{Name: "promptsp", Option: firstZshIdle + 73, Default: true},
	{Name: "promptsubst", Option: PromptSubst},
	{Name: "pushdignoredups", Option: PushdIgnoreDups},
	{Name: "pushdminus", Option: PushdMinus},
	{Name: "pushdsilent", Option: PushdSilent},
	{Name: "pushdtohome", Option: PushdToHome},
	{Name: "rcexpandparam", Option: RCExpandParam},
	{Name: "rcquotes", Option: RCQuotes},
	{Name: "rcs", Option: firstZshIdle + 74, Default: true},
	{Name: "recexact", Option: firstZshIdle + 75},
	{Name: "rematchpcre", Option: RematchPCRE},
	{Name: "restricted", Option: firstZshIdle + 76, Fixed: true},
	{Name: "rmstarsilent", Option: firstZshIdle + 77},
	{Name: "rmstarwait", Option: firstZshIdle + 78},
	{Name: "sharehistory", Option: firstZshIdle + 79},
	{Name: "shfileexpansion", Option: ShFileExpansion},
	{Name: "shglob", Option: ShGlob},
	{Name: "shinstdin", Option: FromStdin, Fixed: true},
	{Name: "shnullcmd", Option: ShNullCmd},
	{Name: "shoptionletters", Option: ShOptionLetters},
	{Name: "shortloops", Option: firstZshIdle + 80, Default: true},
	{Name: "shortrepeat", Option: firstZshIdle + 81},
	{Name: "shwordsplit", Option: ShWordSplit},
	{Name: "singlecommand", Option: firstZshIdle + 82, Fixed: true},
	{Name: "singlelinezle", Option: firstZshIdle + 83},
	{Name: "sourcetrace", Option: firstZshIdle + 84, Fixed: true},
	{Name: "sunkeyboardhack", Option: firstZshIdle + 85},
	{Name: "transientrprompt", Option: firstZshIdle + 86},
	{Name: "trapsasync", Option: firstZshIdle + 87},
	{Name: "typesetsilent", Option: TypesetSilent},
	{Name: "typesettounset", Option: TypesetToUnset},
	{Name: "unset", Option: NoUnset, Inverted: true, Default: true},
	{Name: "verbose", Option: Verbose},
	{Name: "vi", Option: firstZshIdle + 88},
	{Name: "warncreateglobal", Option: WarnCreateGlobal},
	{Name: "warnnestedvar", Option: WarnNestedVar},
	{Name: "xtrace", Option: XTrace},
	{Name: "zle", Option: firstZshIdle + 89, Fixed: true},
}
