package forecast

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/policy/profile"
)

// pwshMember gives the name of a builtin within PowerShell's module, or "".
func pwshMember(d *builtin.Decl) string {
	if !strings.HasPrefix(d.Signature, "pwsh.") {
		return ""
	}
	return strings.TrimPrefix(d.FunctionName(), "pwsh.")
}

// pwshCalled gives the member that an instruction calls, or "".
func pwshCalled(f *bytecode.Function, pc int) string {
	if in := f.Code[pc]; in.Op == bytecode.Builtin || in.Op == bytecode.Perform {
		return pwshMember(f.Builtins[in.B])
	}
	return ""
}

// A definition is a call of pwsh.function, with the instructions that only make its arguments.
type definition struct{ start, call int }

// definitionsIn gives the definition that each instruction is part of.
func definitionsIn(f *bytecode.Function) map[int]definition {
	definitions := map[int]definition{}
	for call, last := range f.Code {
		if pwshCalled(f, call) != "function" {
			continue
		}
		start := call
		for start > 0 && f.Code[start].A >= last.A && (start == call || f.Code[start].A > last.A) && onlyBuilds(f, start-1) {
			start--
		}
		for pc := start; pc <= call && f.Code[start].A == last.A; pc++ {
			definitions[pc] = definition{start, call}
		}
	}
	return definitions
}

func onlyBuilds(f *bytecode.Function, pc int) bool {
	switch f.Code[pc].Op {
	case bytecode.Const, bytecode.Closure, bytecode.NewRecord, bytecode.NewArray:
		return true
	default:
		return pwshCalled(f, pc) == "block"
	}
}

// definePowerShell puts off a function's body until it may be called, as by then the functions that it calls exist.
func (w *walk) definePowerShell(b body, d definition) {
	names := b.sites[b.function][d.call][0]
	name, isKnown := "", len(names) == 1 && !profile.IsComputed(names[0].word())
	if isKnown {
		name = strings.ToLower(names[0].text[strings.Index(names[0].text, ":")+1:])
		w.defined[name] = w.defined[name] || w.inMain && w.unavoidable[d.start]
	}
	for _, in := range b.function.Code[d.start:d.call] {
		if in.Op != bytecode.Closure {
			continue
		}
		part := body{b.flow, b.function.Functions[in.B], b.at}
		if w.pending, w.bodies[name] = append(w.pending, part), append(w.bodies[name], part); !isKnown || w.called[name] {
			w.visit(part)
		}
	}
}

// pwshModule lists what a member of the module does. Its arguments are nil if it is used as a value.
func (w *walk) pwshModule(d *builtin.Decl, args []guess) {
	w.classes |= effect.ReadLocal // a runspace starts by reading its environment
	name, signature := pwshMember(d), d.Parsed()
	piped := len(args) > 0 && len(signature.Params) > 0 && signature.Params[0].Name == "input"
	if piped {
		args = args[1:]
	}
	switch {
	case w.Library == nil, args == nil && !d.Effects.IsPure():
		w.anything(nil, "a member of the pwsh module that may be given anything")
	case name == "run":
		w.pwshCommand(args, piped)
	case signature.Rest != nil && w.catalog().Member(name) != nil:
		w.cmdlet(w.catalog().Member(name), d.Effects, args, piped)
	default:
		for _, forms := range combinations(args) {
			w.pwshCall(name, call{d, forms, args == nil})
		}
	}
}

func (w *walk) catalog() builtin.Catalog { return w.Library.Dialect("pwsh").Catalog }

// pwshDecl gives a member of the module.
func (w *walk) pwshDecl(member string) *builtin.Decl {
	return w.Library.Dialect("pwsh").Library.Lookup("pwsh." + member)
}

func (w *walk) pwshCall(name string, c call) {
	w.classes |= c.Effects
	switch name {
	case "redirect":
		w.redirect(w.places(c.arg(2), effect.WriteLocal, true), effect.WriteLocal)
	case "var", "set", "declare", "ref":
		w.pwshVariable(strings.ToLower(c.arg(0).word()), name != "var")
	case "get", "put", "call":
		w.instanceMember(c.arg(1).word(), name == "call", c.Effects, c.named("arguments"))
	case "static", "put_static":
		w.staticMember(c.arg(0).word(), c.arg(1).word(), c.Effects, c.named("arguments"))
	case "new":
		w.staticMember(c.arg(0).word(), "new", c.Effects, c.named("arguments"))
	case "cast", "typed":
		w.staticMember(c.arg(0).word(), "new", c.Effects, c.named("value"))
	case "as":
		w.staticMember(c.arg(1).word(), "new", c.Effects, c.named("value"))
	default:
		if !effect.ReadLocal.Covers(c.Effects) {
			w.anything(nil, "a member of the pwsh module that may do anything")
		}
	}
}

func (w *walk) pwshVariable(name string, assigns bool) {
	switch {
	case strings.HasSuffix(name, "psdefaultparametervalues"):
		w.anything(nil, "default values for the parameters of cmdlets")
	case assigns && (strings.HasPrefix(name, "alias:") || strings.HasPrefix(name, "function:")):
		w.anything(nil, "it may change what a name runs")
	case assigns && (strings.HasPrefix(name, "env:") || profile.IsComputed(name)):
		w.classes |= effect.WriteLocal
	}
}

// bareWord gives the text of {word: …}, which stands for a word without quotes.
func bareWord(f form) (string, bool) {
	if f.kind != record || !slices.Equal(f.keys, []string{"word"}) {
		return "", false
	}
	return f.items[0].word(), true
}

func (w *walk) pwshCommand(args []guess, piped bool) {
	if len(args) > 1 && len(args[0]) == 1 {
		if word, _ := bareWord(args[0][0]); word == "." || word == "&" {
			args = args[1:]
		}
	}
	for _, target := range combinations(args[:1]) {
		name, isBare := bareWord(target[0])
		if !isBare {
			name = target[0].word()
		}
		if target[0].kind != function { // what that does is listed where it is made
			w.pwshNamed(name, args[1:], piped, map[string]bool{})
		}
	}
}

// pwshNamed lists a command that may be an alias, a function, a cmdlet, a script or a program.
func (w *walk) pwshNamed(name string, args []guess, piped bool, tried map[string]bool) {
	key := strings.ToLower(name)
	if tried[key] {
		return
	}
	tried[key], w.called[key] = true, true
	if key == "md" { // the one built-in alias that is not a cmdlet's
		w.pwshNamed("mkdir", args, piped, tried)
	}
	for _, target := range w.aliases[key] {
		w.pwshNamed(target, args, piped, tried)
	}
	for _, b := range w.bodies[key] {
		w.visit(b)
	}
	switch cmdlet, _ := w.catalog().Cmdlet(name); {
	case profile.IsComputed(name) && !strings.HasSuffix(key, ".ps1"):
		w.anything([]word{{text: name}}, "a computed command")
	case strings.HasSuffix(key, ".ps1"):
		w.anything([]word{{text: name}}, "a file that is read as the script runs")
	case cmdlet != nil:
		if own, member := cmdlet.Names(); !strings.EqualFold(own, name) { // an alias comes before a function
			w.pwshNamed(own, args, piped, tried)
		} else if !w.defined[key] {
			w.cmdlet(cmdlet, w.pwshDecl(member).Effects, args, piped)
		}
	case !w.defined[key] && key != "md":
		w.pwshProgram(name, args)
	}
}

func (w *walk) pwshProgram(name string, args []guess) {
	if strings.ContainsAny(name, `/\`) && !strings.HasPrefix(name, "/") { // it is started by its full name
		name = concat(profile.Unknown, "/", name[strings.LastIndexAny(name, `/\`)+1:])
	}
	for _, forms := range combinations(args) {
		words := []word{{text: name}}
		for _, f := range forms {
			if text, isBare := bareWord(f); isBare {
				words = append(words, patternWord(text))
			} else {
				words = append(words, programWords(f)...)
			}
		}
		w.program("", words, "")
	}
}

func patternWord(text string) word {
	if strings.ContainsAny(text, "*?["+profile.Unknown) {
		return word{blurGlob(text), true}
	}
	return word{text: text}
}

// programWords gives what a program gets for a value. Text from a variable may be a pattern.
func programWords(f form) (words []word) {
	switch f.kind {
	case null:
	case list:
		for _, item := range f.items {
			words = append(words, programWords(item)...)
		}
	case text, number:
		words = literally([]word{patternWord(f.text)})
	default:
		words = []word{{profile.Unknown, true}}
	}
	return words
}

// pwshResult gives what a member makes of its arguments, where that cannot fail and nothing can change it later.
func pwshResult(member string, args []guess) guess {
	switch {
	case member == "text":
		return derive(format, args...)
	case member == "block":
		return guess{{kind: function}}
	case member == "items" && len(args) == 1:
		return derive(func(of []form) form {
			if of[0].kind == text {
				return listOf(of[0])
			}
			return of[0]
		}, args[0])
	case member == "add" && allText(args[:1]):
		return derive(format, args...)
	case member == "join_path" && len(args) > 1 && allText(args):
		return derive(joinPath, args...)
	case member == "value" && allText(args):
		return args[0]
	}
	return nil
}

func allText(args []guess) bool {
	isOther := func(f form) bool { return f.kind != text }
	return !slices.ContainsFunc(args, func(g guess) bool { return g == nil || slices.ContainsFunc(g, isOther) })
}

func joinPath(parts []form) form {
	joined := parts[0].text
	for _, part := range parts[1:] {
		joined = concat(strings.TrimRight(joined, `/\`), "/", strings.TrimLeft(part.text, `/\`))
	}
	if strings.Contains(joined, ":") || parts[0].text == "" {
		return form{}
	}
	return textOf(strings.ReplaceAll(joined, `\`, "/"))
}

// pwshMayFail reports whether an instruction can fail, so that the script goes on without the rest of its statement.
func (t *tracer) pwshMayFail(pc int) bool {
	switch t.f.Code[pc].Op {
	case bytecode.Const, bytecode.Move, bytecode.GetGlobal, bytecode.SetGlobal, bytecode.NewArray, bytecode.Closure, bytecode.Jump:
		return false
	}
	member := pwshCalled(t.f, pc)
	if args, traced := t.sites[t.f][pc]; member == "text" || member == "add" || member == "join_path" || member == "value" {
		return traced && (!allText(args) || pwshResult(member, args) == nil) // it is asked again once it has been traced
	}
	return true
}
