package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// zshBuiltin notes what a builtin means in Zsh, and reports whether that is all.
func (s *surveyor) zshBuiltin(c *syntax.CallExpr, command string, args []*syntax.Word) bool {
	hasLetter := func(letters string) bool {
		return slices.ContainsFunc(args, func(w *syntax.Word) bool {
			written := outline(w.Parts)
			return strings.IndexAny(written, "-+") == 0 && strings.ContainsAny(written, letters)
		})
	}
	switch command {
	case "setopt", "unsetopt":
		s.setopt(c, args, command == "setopt")
	case "emulate":
		s.emulate(c, args)
	case "set":
		s.zshSet(c, args)
	case "autoload":
		if !s.isForPrompt(c) && slices.ContainsFunc(args, func(w *syntax.Word) bool {
			return strings.IndexAny(w.Lit(), "-+") != 0 && w.Lit() != "add-zsh-hook" && w.Lit() != "is-at-least" || strings.Contains(w.Lit(), "X")
		}) {
			s.hide(c, "an autoloaded function is only known at run time")
		}
	case "functions", "which", "whence", "where":
		if s.showsFunctions = true; command == "functions" && hasLetter("Mcu") {
			s.mathFunctions = s.mathFunctions || hasLetter("M")
			s.textFunctions = s.textFunctions || hasLetter("s")
			s.hide(c, "functions gives a function another name")
		}
	case "printf":
		s.formatted(args)
		return false
	case "print":
		if hasLetter("f") {
			s.formatted(args)
		}
		s.named(command, args, "CfuvxX", "v", false)
		if hasLetter("P") {
			s.expose(c, "a prompt's expansion")
		}
	case "read":
		s.named(command, args, "du", "", true)
	case "zstyle":
		if len(args) > 0 && strings.HasPrefix(args[0].Lit(), "-") && args[0].Lit() != "-e" {
			s.readsStyles = true
			s.mayName(command, args)
		} else if len(args) > 0 && args[0].Lit() == "-e" && !s.isForPrompt(c) {
			s.hide(c, "a style may be any code")
		}
	case "return", "exit", "break", "continue": // the argument is arithmetic
		s.mayName(command, args)
	case "shift", "zparseopts", "zformat", "strftime", "zstat", "stat", "sysread", "sysopen", "syserror", "getln", "vared", "zsystem", "pcre_match":
		s.mayName(command, args)
	case "unset":
		if hasLetter("m") {
			s.hide(c, "unset is given a pattern")
		}
		return false
	case "trap":
		s.trapsErrors = s.trapsErrors || slices.ContainsFunc(args, func(w *syntax.Word) bool { return w.Lit() == "ZERR" })
		return false
	case "disable":
		s.disablesBuiltins = true
	case "private":
		s.hide(c, "private hides a variable from the functions that are called")
	case "integer", "float":
		s.hide(c, command+" is not written plainly")
	default:
		return false
	}
	return true
}

// zshFunction notes what only Zsh's functions can have: a computed name, and a jump out to their caller's loop.
func (s *surveyor) zshFunction(decl *syntax.FuncDecl) {
	for _, name := range append(slices.Clip(decl.Names), decl.Name) {
		if s.unit.whole.ComputedName(name) != nil {
			s.hide(name, "a function has a computed name")
		}
	}
	s.functionsJump = s.functionsJump || anyCall(decl.Body, 0, func(call *syntax.CallExpr, loops int) bool {
		return loops == 0 && len(call.Args) > 0 && (call.Args[0].Lit() == "break" || call.Args[0].Lit() == "continue")
	})
}

// formatted pins the variables named in those arguments that a format takes as arithmetic.
func (s *surveyor) formatted(args []*syntax.Word) {
	at := slices.IndexFunc(args, func(w *syntax.Word) bool { return strings.Contains(outline(w.Parts), "%") })
	if at < 0 {
		return
	}
	var isNumber []bool
	for _, directive := range strings.Split(strings.ReplaceAll(outline(args[at].Parts), "%%", ""), "%")[1:] {
		verb := strings.TrimLeft(directive, "#'-+ .*$0123456789"+hole)
		for range strings.Count(directive[:len(directive)-len(verb)], "*") {
			isNumber = append(isNumber, true)
		}
		isNumber = append(isNumber, strings.IndexAny(verb, "sbqc") != 0)
	}
	for i, w := range args[at+1:] {
		s.pinAll(outline(w.Parts), w, "is named in printf's arithmetic", isNumber != nil && isNumber[i%len(isNumber)])
	}
}

// mayName pins whatever the arguments of a builtin could name.
func (s *surveyor) mayName(command string, args []*syntax.Word) {
	for i, w := range args {
		written := outline(w.Parts)
		s.pinAll(written, w, "is given to "+command, true)
		if len(written) > 2 && strings.EqualFold(written[:2], "-a") {
			s.associative[written[2:]] = s.associative[written[2:]] || written[1] == 'A'
			s.pinAll(written[2:], w, "is given to "+command, true)
		} else if i > 0 && strings.HasPrefix(args[i-1].Lit(), "-") && strings.LastIndexAny(args[i-1].Lit(), "AH") == len(args[i-1].Lit())-1 {
			s.associative[written] = true
		}
		if i > 0 && strings.HasPrefix(written, hole) && slices.Contains([]string{"-a", "-A", "-H", "-s", "-v"}, args[i-1].Lit()) {
			s.hide(w, command+" is given a computed name")
		}
	}
}

// turnZsh notes an option under its plain name. Those that Bash has too also go by their names there.
func (s *surveyor) turnZsh(option string, on bool, at int) {
	if strings.Contains(option, hole) {
		s.anyZshOption()
		return
	}
	option = strings.ToLower(strings.ReplaceAll(option, "_", ""))
	if rest, negated := strings.CutPrefix(option, "no"); negated && rest != "match" && rest != "tify" {
		option, on = rest, !on
	}
	switch s.turn(option, on, at); option {
	case "unset", "glob", "clobber":
		s.turn("no"+option, !on, at)
	case "errreturn":
		s.trapsErrors = true
	}
}

// anyZshOption notes that any option may change.
func (s *surveyor) anyZshOption() {
	s.anyOption()
	s.emulation()
	for _, option := range []string{"extendedglob", "rcexpandparam", "pipefail", "kshzerosubscript", "forcefloat", "magicequalsubst", "braceccl"} {
		s.turn(option, true, -1)
		s.turn(option, false, -1)
	}
}

// emulation notes the options that sh and ksh have.
func (s *surveyor) emulation() {
	for _, option := range []string{"shwordsplit", "ksharrays", "globsubst", "shglob", "kshglob", "octalzeroes", "cprecedences", "ignorebraces"} {
		s.turn(option, true, -1)
		s.turn(option, false, -1)
	}
}

func (s *surveyor) certainFrom(c *syntax.CallExpr) int {
	if c == s.topCall {
		return offsetOf(c.End())
	}
	return -1
}

// zshFlags notes the options at the start of args, and gives the rest.
func (s *surveyor) zshFlags(args []*syntax.Word, sense bool, at int) []*syntax.Word {
	for ; len(args) > 0; args = args[1:] {
		written := outline(args[0].Parts)
		if len(written) < 2 || written == "--" || strings.IndexAny(written, "-+") != 0 {
			break
		}
		on := (written[0] == '-') == sense
		letters, name, named := strings.Cut(written[1:], "o")
		if strings.Contains(letters, hole) || strings.Contains(letters, "m") {
			s.anyZshOption()
		}
		for _, letter := range letters {
			s.turnZsh(zshOptionNamed(letter), on, at)
		}
		if named && name == "" && len(args) > 1 {
			args, name = args[1:], outline(args[1].Parts)
		}
		s.turnZsh(name, on, at)
	}
	return args
}

// zshOptionNamed is optionNamed for Zsh.
func zshOptionNamed(letter rune) string {
	return map[rune]string{
		'a': "allexport", 'e': "errexit", 'u': "nounset", 'x': "xtrace", 'y': "shwordsplit", 'C': "noclobber", 'F': "noglob",
		'G': "nullglob", 'I': "ignorebraces", 'P': "rcexpandparam", '4': "globdots",
	}[letter]
}

func (s *surveyor) setopt(c *syntax.CallExpr, args []*syntax.Word, on bool) {
	for _, w := range s.zshFlags(args, on, s.certainFrom(c)) {
		s.turnZsh(outline(w.Parts), on, s.certainFrom(c))
	}
}

func (s *surveyor) zshSet(c *syntax.CallExpr, args []*syntax.Word) {
	rest := s.zshFlags(args, true, s.certainFrom(c))
	switch toArray := slices.ContainsFunc(args[:len(args)-len(rest)], func(w *syntax.Word) bool { return strings.HasSuffix(w.Lit(), "A") }); {
	case len(args) == 0 || toArray && len(rest) == 0:
		s.everything.raise(pin{shellsOwn, "may be listed by set", s.offset(c)})
	case toArray:
		s.assignedByName("set", rest[0], outline(rest[0].Parts))
	case len(rest) > 0 && strings.HasPrefix(outline(rest[0].Parts), hole):
		s.anyZshOption()
	}
}

func (s *surveyor) emulate(c *syntax.CallExpr, args []*syntax.Word) {
	at := slices.IndexFunc(args, func(w *syntax.Word) bool { return !strings.HasPrefix(w.Lit(), "-") })
	if at < 0 {
		return
	}
	if args[at].Lit() != "zsh" {
		s.emulation()
	}
	for option, since := range s.turnedOnAt { // at the top level, what is turned on later stays on
		s.mayTurnOff[option] = s.mayTurnOff[option] || since >= 0
	}
	s.resetsOptions = s.resetsOptions || c != s.topCall
	if len(s.zshFlags(args[at+1:], true, -1)) > 0 {
		s.hide(c, "emulate -c runs code that is only known at run time")
	}
}

// concludeZsh notes the functions that the shell calls by itself, and the tables that stand for options and functions.
func (s *surveyor) concludeZsh() {
	hooked := s.names["chpwd_functions"] || s.names["zshexit_functions"] || s.names["chpwd"] || s.names["zshexit"]
	for name := range s.functions {
		if hooked || strings.HasPrefix(name, "TRAP") || name == "command_not_found_handler" {
			s.trapped = append(s.trapped, name)
			s.top.mentions[name], s.firstTrap = 0, 0
		}
	}
	s.trapsErrors = s.trapsErrors || s.functions["TRAPZERR"] != nil || s.functions["TRAPERR"] != nil
	s.showsFunctions = s.showsFunctions || s.names["functions"]
	if s.functions["TRAPDEBUG"] != nil {
		s.debugs, s.marksLines, s.opaque = true, true, true
	}
	for option := range s.turnedOnAt {
		s.mayTurnOff[option] = s.mayTurnOff[option] || s.resetsOptions
	}
}
