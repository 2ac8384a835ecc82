package forecast

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/policy/profile"
)

// maxTexts bounds eval within eval.
const maxTexts = 8

// memberOf gives the name of a builtin within the module of a shell's dialect, or "".
func memberOf(d *builtin.Decl) string {
	if !strings.HasPrefix(d.Signature, "bash.") && !isZsh(d) {
		return ""
	}
	_, member, _ := strings.Cut(d.FunctionName(), ".")
	return member
}

func isZsh(d *builtin.Decl) bool { return strings.HasPrefix(d.Signature, "zsh.") }

// definesShellFunction reports whether an instruction makes a function only for the next to give it a name in the shell.
func definesShellFunction(f *bytecode.Function, pc int) bool {
	return f.Code[pc].Op == bytecode.Closure && isCallOf(f, pc+1, "define") && f.Code[pc].A == f.Code[pc+1].A+1
}

func (w *walk) define(names guess, b body) {
	w.pending = append(w.pending, b)
	if len(names) != 1 || profile.IsComputed(names[0].word()) {
		w.visit(b)
		return
	}
	name := names[0].text
	w.bodies[name] = append(w.bodies[name], b)
	isUnset := slices.ContainsFunc(w.unset, func(word string) bool { return profile.Fits(word, name) })
	if w.inMain && !isUnset && w.unavoidable[w.now] {
		w.defined[name] = true
	}
	if w.called[name] || isHook(name) {
		w.visit(b)
	}
}

// unavoidable marks the instructions that no jump or failure of an earlier statement can pass over.
func unavoidable(f *bytecode.Function) []bool {
	const definition = 3 // the instructions before bash.define, in a statement that is nothing else
	reach := make([]int, len(f.Code)+definition+1)
	for _, handler := range f.Handlers {
		reach[handler.Start+definition] = max(reach[handler.Start+definition], handler.Target)
	}
	marks, furthest := make([]bool, len(f.Code)), 0
	for pc, in := range f.Code {
		furthest = max(furthest, reach[pc])
		if marks[pc] = furthest <= pc; in.Op.Jumps() {
			furthest = max(furthest, target(pc, in))
		}
	}
	return marks
}

// shellModule lists what a builtin of the bash or zsh module does. Most only keep the shell's books.
func (w *walk) shellModule(c call) {
	name := memberOf(c.Decl)
	if w.zsh = isZsh(c.Decl); w.zsh {
		w.zshMember(name, c)
	}
	if name != "run" && name != "redirect" {
		w.classes |= c.Effects
	}
	switch name {
	case "run":
		w.shellCommand(w.globbed(literally(wordsOf(c.arg(0)))), true)
		w.redirections(c.arg(1))
	case "redirect":
		w.redirections(c.arg(0))
	case "read_file":
		w.redirect(w.globbed(literally(wordsOf(c.arg(0)))), effect.ReadLocal)
	case "transform":
		if profile.Fits(c.arg(1).word(), "P") {
			w.anything(nil, "text that is expanded as a prompt")
		}
	case "keep_source", "line", "time":
	default:
		for _, arg := range c.args {
			if hidesCommand(arg.word()) || assignsInShell(name) && c.arg(0).text == "PS4" && hasSubstitution(arg.word()) {
				w.anything(nil, "text that may be expanded again")
			}
		}
	}
}

func hasSubstitution(text string) bool {
	return strings.Contains(strings.ReplaceAll(text, "$((", ""), "$(") || strings.Contains(text, "`")
}

// hidesCommand reports whether text would run a command if it were taken as an array's element or its list.
func hidesCommand(text string) bool {
	for _, opening := range []string{"[", "=(", "PS4="} {
		if before, after, found := strings.Cut(text, opening); found && !strings.Contains(before, "\n") && hasSubstitution(after) {
			return true
		}
	}
	return false
}

func (w *walk) redirections(pairs form) {
	if pairs.kind == null {
		return
	}
	items := pairs.spread()
	for i := 0; i < len(items); i += 2 {
		operator := items[i].word()
		if i+1 == len(items) || profile.IsComputed(operator) || items[i+1].kind == several {
			w.redirect([]word{{text: profile.Unknown}}, effect.ReadLocal|effect.WriteLocal)
			return
		}
		target := w.globbed(literally(wordsOf(items[i+1])))
		switch operator[max(0, strings.IndexAny(operator, "<>&")):] {
		case "<<<", "<&":
		case "<":
			w.redirect(target, effect.ReadLocal)
		case "<>":
			w.redirect(target, effect.ReadLocal|effect.WriteLocal)
		case ">&": // which names a file, unless it is a number
			if len(target) == 1 && strings.Trim(target[0].text, "0123456789-") == "" {
				break
			}
			fallthrough
		default:
			w.redirect(target, effect.WriteLocal)
		}
	}
}

// anything lists shell code that cannot be seen.
func (w *walk) anything(words []word, why string) {
	w.unknown(Item{Argv: texts(words)}, why)
	w.move()
}

// shellCommand lists a command that may be a function, a builtin or a program.
func (w *walk) shellCommand(words []word, mayBeFunction bool) {
	w.classes |= effect.ReadLocal // a shell starts by reading its environment
	if len(words) == 0 {
		return
	}
	name := words[0].text
	if profile.IsComputed(name) {
		if strings.Contains(name, "/") && !words[0].many {
			w.program("", words, "")
		} else {
			w.anything(words, "a computed command")
		}
		return
	}
	if mayBeFunction {
		w.called[name] = true
		for _, b := range w.bodies[name] {
			w.visit(b)
		}
		if w.defined[name] {
			return
		}
	}
	if w.zsh && w.zshBuiltin(words) {
		return
	}
	if classes, isBuiltin := profile.Builtin(name); isBuiltin && (!w.zsh || !isBashOnly(name)) {
		w.classes |= classes
		w.shellBuiltin(words)
	} else {
		w.program("", words, "")
	}
}

func (w *walk) shellBuiltin(words []word) {
	args := texts(words[1:])
	switch words[0].text {
	case "cd", "pushd", "popd":
		w.move()
	case "kill":
		w.add(Item{Classes: effect.Process, Argv: texts(words)})
	case "command", "builtin", "exec":
		w.lookThrough(words)
	case "eval":
		w.shellText(words, strings.Join(withoutEnd(args), " "), "eval of computed text")
	case "trap":
		w.trap(words)
	case "source", ".":
		w.anything(words, "a file that is read as the script runs")
	case "alias":
		w.hasAliases = true
	case "shopt":
		w.loosensGlob = w.loosensGlob || mayHave(args, "nullglob", "nocaseglob")
	case "enable", "hash", "mapfile", "readarray", "compgen":
		if changesCommands(words[0].text, args) {
			w.anything(words, "it may run a command, or change what a name runs")
		}
	case "echo":
	case "unset":
		if !slices.Contains(args, "-v") {
			w.unset = append(w.unset, args...)
		}
		fallthrough
	default:
		if slices.ContainsFunc(args, hidesCommand) {
			w.anything(words, "text that may be expanded again")
		}
	}
}

func mayHave(args []string, names ...string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return profile.Fits(arg, name) })
	})
}

func changesCommands(name string, args []string) bool {
	letters := map[string]string{"enable": "n", "hash": "p", "mapfile": "C", "readarray": "C", "compgen": "CFW"}[name]
	for i, arg := range args {
		isOption := strings.HasPrefix(arg, "-") && (strings.ContainsAny(arg, letters) || profile.IsComputed(arg))
		if isOption || strings.HasPrefix(arg, profile.Unknown) && i < len(args)-1 {
			return true
		}
	}
	return false
}

func withoutEnd(args []string) []string {
	if len(args) > 0 && args[0] == "--" {
		return args[1:]
	}
	return args
}

// lookThrough lists the command that follows command, builtin or exec.
func (w *walk) lookThrough(words []word) {
	name, rest := words[0].text, words[1:]
	for len(rest) > 0 && strings.HasPrefix(rest[0].text, "-") && !profile.IsComputed(rest[0].text) {
		option := rest[0].text
		if rest = rest[1:]; option == "--" {
			break
		}
		if name == "command" && strings.ContainsAny(option, "vV") {
			return
		}
		if name == "exec" && strings.IndexByte(option, 'a') == len(option)-1 && len(rest) > 0 && !rest[0].many {
			rest = rest[1:]
		}
	}
	switch {
	case name == "exec" && w.zsh:
		w.shellCommand(rest, true)
	case name == "exec", name == "command" && w.zsh:
		w.program("", rest, "")
	default:
		w.shellCommand(rest, false)
	}
}

func (w *walk) trap(words []word) {
	args := withoutEnd(texts(words[1:]))
	if len(args) == 0 || slices.Contains([]string{"-", "-p", "-l"}, args[0]) || len(args) == 1 && !words[len(words)-1].many {
		return
	}
	if strings.Trim(args[0], "0123456789") != "" {
		w.shellText(words, args[0], "a trap with computed text")
	}
}

// shellText lists what is in the text of an eval or a trap, as if it all stood where they do.
func (w *walk) shellText(words []word, text, why string) {
	if profile.IsComputed(text) {
		w.anything(words, why)
		return
	}
	code := shellText{text, w.zsh}
	program, known := w.texts[code]
	if !known && w.Shell != nil {
		program, _ = w.Shell(builtin.ShellCode{Text: text, Zsh: w.zsh})
		w.texts[code] = program
	}
	if program == nil || w.hasAliases || w.texting >= maxTexts {
		w.anything(words, "text that is translated as the script runs")
		return
	}
	w.texting++
	w.visit(body{w.flowOf(program), program.Main, w.at})
	w.texting--
}
