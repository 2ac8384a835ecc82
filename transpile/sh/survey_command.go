package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/internal/shell/name"
)

// This file has what the survey knows of builtins.

func takesNames(command string) bool {
	switch command {
	case "read", "mapfile", "readarray", "getopts", "unset", "let", "declare", "typeset", "local", "export", "readonly":
		return true
	}
	return false
}

func (s *surveyor) call(c *syntax.CallExpr) {
	if len(c.Args) == 0 {
		return
	}
	s.prefixed(c.Assigns)
	args := c.Args
	command, isLiteral := literalOf(args[0])
	for (command == "command" || command == "builtin" || s.unit.options.Zsh && (command == "noglob" || command == "exec")) && len(args) > 1 {
		if args = args[1:]; args[0].Lit() == "-v" || args[0].Lit() == "-V" {
			s.showsFunctions = s.showsFunctions || args[0].Lit() == "-V"
			return
		}
		if command, isLiteral = literalOf(args[0]); strings.HasPrefix(command, "-") {
			command = "command"
		}
	}
	if !isLiteral && !strings.Contains(command, "/") {
		s.computesCommands = true
		s.within.mention(anyCommand, s.topStart)
	}
	s.within.mention(command, s.topStart)
	if prints := command == "echo" || command == "printf" && (len(args) == 1 || args[1].Lit() != "-v"); !prints {
		s.data(args[1:]...)
	}
	if !s.unit.options.Zsh || !s.zshBuiltin(c, command, args[1:]) {
		s.builtin(c, command, args[1:])
	}
}

func (s *surveyor) prefixed(assigns []*syntax.Assign) {
	for _, assign := range assigns {
		s.pinName(assign.Name.Value, pin{shellsOwn, "is set for one command", s.offset(assign)})
	}
}

func (s *surveyor) builtin(c *syntax.CallExpr, command string, args []*syntax.Word) {
	switch command {
	case "eval", "source", ".":
		s.hide(c, command+" runs code that is only known at run time")
		s.inText(args)
	case "alias":
		s.hide(c, "an alias may stand for any code")
		for _, w := range args {
			alias, text, _ := strings.Cut(outline(w.Parts), "=")
			if strings.Contains(alias, hole) {
				alias, text = hole, hole
			}
			s.aliases[alias] = s.aliases[alias] || strings.Contains(text, hole)
		}
	case "enable":
		s.disablesBuiltins = true
	case "caller":
		s.marksLines = true
	case "type":
		s.showsFunctions = s.showsFunctions || !slices.ContainsFunc(args, func(w *syntax.Word) bool { return strings.HasPrefix(w.Lit(), "-") && w.Lit() != "-a" })
	case "compgen":
		s.expose(c, "compgen")
		s.named(command, args, "ACFGPSWXo", "", false)
	case "set":
		s.set(c, args)
	case "shopt":
		s.shopt(args)
	case "trap":
		s.trap(c, args)
	case "test", "[":
		for i, w := range args[:max(len(args)-1, 0)] {
			if w.Lit() == "-v" || w.Lit() == "-R" {
				s.tested(args[i+1])
			}
		}
	case "read":
		s.named(command, args, "adinNptu", "a", true)
	case "mapfile", "readarray":
		if s.named(command, args, "CcdnOsu", "", true); slices.ContainsFunc(args, func(w *syntax.Word) bool { return strings.HasPrefix(w.Lit(), "-C") }) {
			s.hide(c, "a callback may be any code")
		}
	case "printf":
		s.named(command, args, "v", "v", false)
	case "wait":
		s.named(command, args, "p", "p", false)
	case "getopts":
		s.named(command, args[min(len(args), 1):min(len(args), 2)], "", "", true)
	case "unset":
		s.named(command, args, "", "", len(args) == 0 || args[0].Lit() != "-f")
	case "let":
		s.evaluatesText = true
		for _, w := range args {
			s.pinAll(outline(w.Parts), w, "is named in let", true)
		}
	case "declare", "typeset", "local", "export", "readonly": // spelt so that the parser took it for any command
		s.hide(c, command+" is not written plainly")
	}
}

// inText notes what the literal text of code may need kept.
func (s *surveyor) inText(args []*syntax.Word) {
	for _, w := range args {
		text := outline(w.Parts)
		s.showsFunctions = s.showsFunctions || strings.Contains(text, " -f") && (strings.Contains(text, "declare") || strings.Contains(text, "export"))
	}
}

// named pins the variables that a builtin is given. Of its options that take an argument, some take a name.
func (s *surveyor) named(command string, args []*syntax.Word, withArgument, withName string, operands bool) {
	for len(args) > 0 {
		flags, isOption := strings.CutPrefix(outline(args[0].Parts), "-")
		if !isOption {
			break
		}
		word, i := args[0], strings.IndexAny(flags, withArgument)
		if args = args[1:]; i < 0 {
			continue
		}
		argument := flags[i+1:]
		if argument == "" && len(args) > 0 {
			word, argument, args = args[0], outline(args[0].Parts), args[1:]
		}
		if strings.IndexByte(withName, flags[i]) >= 0 {
			s.assignedByName(command, word, argument)
		}
	}
	if operands {
		for _, w := range args {
			s.assignedByName(command, w, outline(w.Parts))
		}
	}
}

func (s *surveyor) assignedByName(command string, w *syntax.Word, written string) {
	if rest := written[name.Length(written):]; strings.HasPrefix(rest, hole) {
		s.hide(w, command+" is given a computed name")
	}
	reference, _, _ := strings.Cut(written, "=")
	s.pinAll(reference, w, "is given to "+command, true)
	s.evaluatesText = s.evaluatesText || strings.Contains(reference, "[")
}

// tested notes the operand of -v.
func (s *surveyor) tested(w *syntax.Word) {
	written := outline(w.Parts)
	if strings.HasPrefix(written[name.Length(written):], hole) {
		s.expose(w, "-v with a computed name")
	}
	s.pinAll(written, w, "is tested with -v", true)
}

func (s *surveyor) declaration(c *syntax.DeclClause) {
	s.prefixed(c.Assigns)
	command, flags, names := c.Variant.Value, "", 0
	for _, a := range c.Args {
		if a.Name != nil {
			continue
		}
		if written := outline(a.Value.Parts); strings.HasPrefix(written, "-") || strings.HasPrefix(written, "+") {
			flags += written
		}
	}
	aboutFunctions := strings.ContainsAny(flags, "fF")
	s.showsFunctions = s.showsFunctions || strings.Contains(flags, "f")
	if strings.Contains(flags, hole) || strings.Contains(flags, "n") && command != "export" {
		s.hide(c, "a name reference may stand for any variable")
	}
	for _, a := range c.Args {
		declared := ""
		if a.Name != nil {
			declared = a.Name.Value
		} else if written := outline(a.Value.Parts); written != "" && written[0] != '-' && written[0] != '+' && !aboutFunctions {
			s.assignedByName(command, a.Value, written)
			declared = written[:name.Length(written)]
		}
		if declared == "" {
			continue
		}
		names++
		s.references[declared] = s.references[declared] || strings.Contains(flags, "n") && command != "export" && !strings.Contains(flags, "+")
		s.associative[declared] = s.associative[declared] || strings.Contains(flags, "A")
		if s.within != s.top && command != "export" && command != "readonly" && !strings.ContainsAny(flags, "gpfF") {
			s.within.locals[declared] = true
		}
		if strings.ContainsAny(flags, "gp") { // these look past a local of the name, or at it
			s.pinName(declared, pin{shellsOwn, "is given to " + command + " " + flags, s.offset(c)})
		}
		if strings.Contains(flags, "x") && s.unit.options.Zsh { // there it may be global too
			s.pinName(declared, pin{shellsOwn, "is exported", s.offset(c)})
		} else if strings.Contains(flags, "x") {
			s.pinName(declared, pin{mirrored, "is exported", s.offset(c)})
		}
	}
	if s.unit.options.Zsh && (command == "integer" || command == "float" || strings.ContainsAny(flags, "EF")) {
		flags += "i" // what is assigned is arithmetic
	}
	s.evaluatesText = s.evaluatesText || strings.Contains(flags, "i")
	s.refusesAssignments = s.refusesAssignments || command == "readonly" || strings.ContainsAny(flags, "ri")
	if names == 0 && !aboutFunctions {
		s.everything.raise(pin{shellsOwn, "may be listed by " + command, s.offset(c)})
	}
}

func (s *surveyor) turn(option string, on bool, offset int) {
	if !on {
		s.mayTurnOff[option] = true
		return
	}
	s.mayTurnOn[option] = true
	if _, known := s.turnedOnAt[option]; !known && offset >= 0 {
		s.turnedOnAt[option] = offset
	}
	if option == "allexport" || option == "xtrace" {
		s.everything.raise(pin{mirrored, "is subject to set -o " + option, max(offset, 0)})
	}
	if option == "localvar_inherit" {
		s.everything.raise(pin{shellsOwn, "is subject to " + option, max(offset, 0)})
	}
}

// anyOption notes an option with a computed name.
func (s *surveyor) anyOption() {
	for _, option := range []string{"errexit", "nounset", "nocasematch", "allexport"} {
		s.turn(option, true, -1)
		s.turn(option, false, -1)
	}
}

func (s *surveyor) set(c *syntax.CallExpr, args []*syntax.Word) {
	if len(args) == 0 {
		s.showsFunctions = true
		s.everything.raise(pin{shellsOwn, "may be listed by set", s.offset(c)})
	}
	at := -1
	if c == s.topCall {
		at = offsetOf(c.End())
	}
	for ; len(args) > 0; args = args[1:] {
		written := outline(args[0].Parts)
		switch {
		case strings.HasPrefix(written, hole), len(written) > 1 && strings.HasPrefix(written[1:], hole) && strings.ContainsAny(written[:1], "-+"):
			s.anyOption()
			return
		case len(written) < 2 || written == "--" || written[0] != '-' && written[0] != '+':
			return
		}
		for _, letter := range written[1:] {
			option := optionNamed(letter)
			if letter == 'o' && len(args) > 1 {
				if args, option = args[1:], outline(args[1].Parts); strings.Contains(option, hole) {
					s.anyOption()
				}
			}
			s.turn(option, written[0] == '-', at)
		}
	}
}

func (s *surveyor) shopt(args []*syntax.Word) {
	for _, w := range args {
		if option, isLiteral := literalOf(w); isLiteral {
			s.turn(option, true, -1)
			s.turn(option, false, -1)
		} else {
			s.anyOption()
		}
	}
}

func (s *surveyor) trap(c *syntax.CallExpr, args []*syntax.Word) {
	if len(args) > 0 && args[0].Lit() == "--" {
		args = args[1:]
	}
	if len(args) < 2 {
		return
	}
	action := outline(args[0].Parts)
	s.firstTrap = min(s.firstTrap, s.topStart)
	for _, w := range args[1:] {
		condition := strings.ToUpper(outline(w.Parts))
		s.debugs = s.debugs || condition == "DEBUG" && action != "-"
		s.trapsErrors = s.trapsErrors || condition == "ERR" || strings.Contains(condition, hole)
	}
	s.marksLines = s.marksLines || s.debugs || strings.Contains(action, "LINENO") || strings.Contains(action, "BASH_COMMAND")
	if strings.HasPrefix(action, hole) || s.debugs {
		s.hide(c, "this trap may run any code at any time")
	}
	s.spellsJump = s.spellsJump || strings.Contains(action, "break")
	for text := action; text != ""; {
		n := name.Length(text)
		if word, before := text[:n], action[:len(action)-len(text)]; n > 0 {
			to := pin{shellsOwn, "is named in a trap", s.offset(c)}
			if (strings.HasSuffix(before, "$") || strings.HasSuffix(before, "${")) && !strings.HasPrefix(strings.TrimPrefix(text[n:], ":"), "=") {
				to = pin{mirrored, "is read by a trap", s.offset(c)}
			} else if word == "eval" || word == "source" {
				s.hide(c, "this trap may run any code at any time")
			}
			s.pinName(word, to)
		}
		text = text[max(n, 1):]
	}
	for _, word := range strings.FieldsFunc(action, func(r rune) bool { return strings.ContainsRune(" \t\n;&|(){}`\"'", r) }) {
		s.trapped = append(s.trapped, word)
		s.within.mention(word, s.topStart)
	}
}
