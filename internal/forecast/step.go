package forecast

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/policy/profile"
	"github.com/ish-lang/ish/internal/value"
)

// step does to the registers what an instruction would, and reports whether it can succeed.
func (t *tracer) step(pc int, in bytecode.Instruction, r registers) bool {
	switch in.Op {
	case bytecode.GetGlobal:
		g, isSet := t.global(in.B, t.f)
		r.set(in.A, g)
		return isSet
	case bytecode.SetGlobal:
		t.setGlobal(in.B, r.get(in.A))
	case bytecode.Closure, bytecode.LoadBuiltin:
		if t.sites[t.f][pc] = nil; in.Op == bytecode.Closure {
			t.capture(t.f.Functions[in.B], r)
		}
		r.set(in.A, guess{{kind: function}})
	case bytecode.Builtin, bytecode.Perform, bytecode.RunCommand, bytecode.CallFunction, bytecode.Call:
		t.call(pc, in, r)
	case bytecode.Apply:
		t.sites[t.f][pc] = nil
		r.set(in.A, nil)
	case bytecode.RangeStart, bytecode.Finally:
		r.set(in.A, nil)
	case bytecode.Own, bytecode.Collect:
	default:
		if in.Op.Assigns() {
			r.set(in.A, t.compute(in, r))
		}
	}
	return true
}

func (t *tracer) compute(in bytecode.Instruction, r registers) guess {
	switch in.Op {
	case bytecode.Move:
		return r.get(in.B)
	case bytecode.Const:
		return choose([]form{constant(t.f.Constants[in.B], 0)})
	case bytecode.Format:
		return derive(format, r.window(in.B, in.C)...)
	case bytecode.Add, bytecode.AddTo:
		return derive(add, r.get(in.B), r.get(in.C))
	case bytecode.NewArray:
		return derive(func(items []form) form { return listOf(items...) }, r.window(in.B, in.C)...)
	case bytecode.Push:
		return derive(push, r.get(in.A), r.get(in.B))
	case bytecode.Extend:
		return derive(extend, r.get(in.A), r.get(in.B))
	case bytecode.NewRecord:
		keys := t.f.Shapes[in.C].Keys()
		values := r.window(in.B, int32(len(keys))) //nolint:gosec // they are registers
		return derive(func(items []form) form { return form{kind: record, keys: keys, items: items} }, values...)
	case bytecode.Field:
		return derive(func(of []form) form {
			if i := slices.Index(of[0].keys, t.f.Fields[in.C].Name); i >= 0 {
				return of[0].items[i]
			}
			return form{}
		}, r.get(in.B))
	default:
		return nil
	}
}

func (t *tracer) capture(f *bytecode.Function, r registers) {
	captures := make([]guess, len(f.Captures))
	for i, register := range f.Captures {
		captures[i] = r.get(register)
	}
	t.enter(f, f.FirstCapture(), captures)
}

func (t *tracer) call(pc int, in bytecode.Instruction, r registers) {
	args := r.window(in.A, in.C)
	t.sites[t.f][pc] = args
	var result guess
	switch in.Op {
	case bytecode.CallFunction:
		f := t.f.Functions[in.B]
		t.enter(f, 0, args[:min(len(args), f.Params)])
	case bytecode.Builtin, bytecode.Perform:
		result = t.result(t.f.Builtins[in.B], args)
	case bytecode.RunCommand:
		if t.f.Commands[in.B].Use == bytecode.AsText {
			result = guess{unknownText()}
		}
	}
	for i := range in.C {
		r.set(in.A+i, nil)
	}
	r.set(in.A, result)
}

func (t *tracer) result(d *builtin.Decl, args []guess) guess {
	if g := pwshResult(pwshMember(d), args); g != nil {
		return g
	}
	switch name := memberOf(d); {
	case assignsInShell(name) && len(args) > 1:
		return args[1]
	case len(args) != 1:
	case name == "checked":
		return args[0]
	case name == "split" && t.plainSplit:
		return derive(splitFields, args[0])
	case name == "fields":
		return derive(unlessEmpty, args[0])
	case name == "glob" && isZsh(d):
		return derive(func(of []form) form { return listOf(zshMatches(of[0].word())) }, args[0])
	case name == "glob":
		return derive(func(of []form) form { return listOf(matches(of[0].word())) }, args[0])
	}
	if d.Parsed().Result.Kinds == 1<<value.StringKind {
		return guess{unknownText()}
	}
	return nil
}

func assignsInShell(name string) bool {
	return name == "assign" || name == "local" || name == "export" || name == "readonly"
}

// splitFields gives the words of an unquoted expansion.
func splitFields(of []form) form {
	if profile.IsComputed(of[0].word()) {
		return form{}
	}
	var words []form
	for _, word := range strings.FieldsFunc(of[0].text, func(c rune) bool { return c == ' ' || c == '\t' || c == '\n' }) {
		words = append(words, matches(word))
	}
	return listOf(words...)
}

// matches gives the words that a pattern comes to.
func matches(pattern string) form {
	switch blurred := blurGlob(pattern); {
	case profile.IsComputed(pattern):
		return severalOf(profile.Unknown)
	case blurred != pattern:
		return severalOf(blurred)
	}
	return textOf(pattern)
}

// setsIFS reports whether a program names IFS, other than for one run of read.
func setsIFS(program *bytecode.Executable) bool {
	isIFS := func(part bytecode.Part) bool { return strings.Contains(part.Text, "IFS") }
	for _, f := range program.Functions {
		if slices.ContainsFunc(f.Constants, func(v value.Value) bool { return strings.Contains(v.String(), "IFS") }) {
			return true
		}
		for _, command := range f.Commands {
			for _, stage := range command.Programs {
				words := slices.Concat(stage.Words...)
				isRead := len(words) > 0 && len(stage.Words[0]) == 1 && words[0].Text == "read"
				if slices.ContainsFunc(words, isIFS) || !isRead && slices.ContainsFunc(stage.Env, func(v bytecode.EnvVar) bool { return v.Name == "IFS" }) {
					return true
				}
			}
		}
	}
	return false
}

// isCallOf reports whether an instruction calls that member of a shell's module.
func isCallOf(f *bytecode.Function, pc int, name string) bool {
	in := f.Code[pc]
	return (in.Op == bytecode.Builtin || in.Op == bytecode.Perform) && memberOf(f.Builtins[in.B]) == name
}

// mayAbandon reports whether an instruction can fail in a way that a shell goes on from.
// A variable that the translation mirrors has no attributes, so assigning it cannot.
func mayAbandon(f *bytecode.Function, pc int) bool {
	switch in := f.Code[pc]; in.Op {
	case bytecode.Const, bytecode.Move, bytecode.GetGlobal, bytecode.SetGlobal, bytecode.Format, bytecode.NewArray:
		return false
	case bytecode.Perform:
		return !assignsInShell(memberOf(f.Builtins[in.B]))
	default:
		return true
	}
}
