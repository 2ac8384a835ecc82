package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/value"
)

// zshParameterTables are the variables of the zsh/parameter module, which show the shell's own tables.
func zshParameterTables() []computedVariable {
	const hidden = Hiding | HidesValue
	tables := []computedVariable{
		{"dirstack", Indexed | hidden, func(p *Proc) *Variable { return array(p.DirStack...) }},
		{"reswords", Indexed | ReadOnly | hidden, func(*Proc) *Variable { return array(ZshReservedWords()...) }},
	}
	for _, name := range [...]string{
		"aliases", "galiases", "saliases", "builtins", "commands", "functions", "functions_source", "nameddirs", "options", "parameters", "modules",
		"dis_aliases", "dis_builtins", "dis_functions", "jobstates", "jobtexts",
	} {
		tables = append(tables, computedVariable{name, Associative | hidden, func(p *Proc) *Variable {
			v := &Variable{Attrs: Associative, isSet: true}
			for _, key := range p.specialKeys(name) {
				if text, isSet, _ := p.specialElement(name, key); isSet {
					v.setItem(0, key, text)
				}
			}
			return v
		}})
	}
	return tables
}

// specialKeys lists the keys that one of those associations may have.
func (p *Proc) specialKeys(name string) (keys []string) {
	switch name {
	case "aliases", "galiases":
		return p.Aliases.Names()
	case "saliases":
		return p.SuffixAliases.Names()
	case "functions", "functions_source":
		return p.Functions.Names()
	case "nameddirs":
		return p.NamedDirs.Names()
	case "modules":
		return p.Modules.Names()
	case "parameters":
		return p.vars.Names()
	case "options":
		for _, s := range zshSwitches {
			keys = append(keys, s.Name)
		}
	case "commands":
		return append(p.ProgramNames(), p.Hashed.Names()...)
	case "jobstates", "jobtexts":
		for _, job := range p.Jobs {
			keys = append(keys, strconv.Itoa(job.Number))
		}
	case "builtins":
		return ZshBuiltinNames()
	case "dis_functions":
		return p.DisabledFunctions.Names()
	case "dis_aliases":
		return p.DisabledAliases.Names()
	case "dis_builtins":
		return p.Disabled.Names()
	}
	return keys
}

// specialElement gives one element without computing the rest. It is not known if the name is not one of those associations.
func (p *Proc) specialElement(name, key string) (text string, isSet, known bool) {
	switch name {
	case "aliases", "galiases":
		isGlobal, _ := p.GlobalAliases.Get(key)
		if isGlobal == (name == "galiases") {
			text, isSet = p.Aliases.Get(key)
		}
	case "saliases":
		text, isSet = p.SuffixAliases.Get(key)
	case "nameddirs":
		text, isSet = p.NamedDirs.Get(key)
	case "mapfile":
		text, isSet = p.mappedFile(key)
	case "modules":
		if isSet, _ = p.Modules.Get(key); isSet {
			text = "loaded"
		}
	case "builtins":
		if isSet = p.Builtin(key) != nil; isSet {
			text = "defined"
		}
	case "jobstates", "jobtexts":
		text, isSet = p.describeJob(key, name == "jobstates")
	case "dis_aliases":
		text, isSet = p.DisabledAliases.Get(key)
	case "dis_builtins":
		if isSet, _ = p.Disabled.Get(key); isSet {
			text = "defined"
		}
	case "dis_functions":
		var f *Function
		if f, isSet = p.DisabledFunctions.Get(key); isSet {
			text = p.functionValue(f)
		}
	case "commands":
		text, isSet = p.hashCommand(key)
	case "functions", "functions_source":
		var f *Function
		if f, isSet = p.Functions.Get(key); isSet && name == "functions" {
			text = p.functionValue(f)
		} else if isSet {
			text = f.File
		}
	case "parameters":
		text = p.TypeOf(key)
		isSet = text != ""
	case "options":
		var s Switch
		if s, isSet = zshSwitchNamed(key); isSet {
			text = map[bool]string{true: "on", false: "off"}[p.Options.Has(s.Option) != s.Inverted]
		}
	default:
		return "", false, false
	}
	return text, isSet, true
}

// zshSwitchNamed finds an option as $options spells it, inverted if the name has no before it.
func zshSwitchNamed(name string) (Switch, bool) {
	name = strings.ToLower(strings.ReplaceAll(name, "_", ""))
	s, ok := FindSwitch(zshSwitches[:], name)
	if rest, negated := strings.CutPrefix(name, "no"); !ok && negated {
		s, ok = FindSwitch(zshSwitches[:], rest)
		s.Inverted = !s.Inverted
	}
	return s, ok
}

// hashCommand finds a program by its bare name, and remembers where.
func (p *Proc) hashCommand(name string) (path string, found bool) {
	if hashed, ok := p.Hashed.Get(name); ok {
		return hashed.Path, true
	}
	if path = p.FindProgram(name, AnyCommand); path == "" || path == name || p.Host.Access(p.Abs(path), vfs.Execute) != nil {
		return "", false
	}
	p.Hashed.Set(name, Program{Path: path})
	return path, true
}

// describeJob gives the text or the state of the running job with a number.
func (p *Proc) describeJob(number string, state bool) (string, bool) {
	running := slices.DeleteFunc(slices.Clone(p.Jobs), func(job *Job) bool { return job.Number == 0 || job.IsDone() })
	i := slices.IndexFunc(running, func(job *Job) bool { return strconv.Itoa(job.Number) == number })
	switch {
	case i < 0:
		return "", false
	case !state:
		return strings.TrimRight(running[i].Text, " &"), true
	}
	mark := map[int]string{1: "+", 2: "-"}[len(running)-i]
	return "running:" + mark + ":" + strconv.Itoa(running[i].PID) + "=running", true
}

// LoadingCommand gives what stands for the body of an undefined function.
func (f *Function) LoadingCommand() string {
	command := "builtin autoload -X"
	for i, given := range [...]bool{f.NoAliases, f.KshStyle, f.ZshStyle} {
		if given {
			command += "Ukz"[i : i+1]
		}
	}
	return command
}

// functionValue gives a body without its braces. It is never empty, since scripts test it to learn whether a function exists.
func (p *Proc) functionValue(f *Function) string {
	if f.Undefined {
		return f.LoadingCommand()
	}
	body, err := p.FunctionBody(f)
	if err != nil {
		return "\t# the source of this function was not kept"
	}
	if inside, ok := strings.CutSuffix(body, "\n}"); ok {
		return strings.TrimPrefix(inside, "{\n")
	}
	return body
}

func (p *Proc) setSpecialElement(name, key, text string) {
	switch name {
	case "aliases", "galiases":
		p.Aliases.Set(key, text)
		if p.GlobalAliases.Delete(key); name == "galiases" {
			p.GlobalAliases.Set(key, true)
		}
		p.lateAliases = true
	case "saliases":
		p.SuffixAliases.Set(key, text)
	case "nameddirs":
		p.NamedDirs.Set(key, text)
	case "commands":
		p.Hashed.Set(key, Program{Path: text})
	case "functions":
		p.Functions.Set(key, &Function{Name: key, Body: value.Null(), Text: "{\n" + text + "\n}", File: p.place().File})
	case "options":
		if s, ok := zshSwitchNamed(key); !ok || s.Fixed || text != "on" && text != "off" {
			p.Warn("can't change option: %s", key)
		} else {
			p.Options.Turn(s.Option, text == "on" != s.Inverted)
		}
	default:
		p.Warn("%v", readOnlyInZsh(name))
	}
}

func (p *Proc) unsetSpecialElement(name, key string) {
	switch name {
	case "aliases", "galiases":
		p.Aliases.Delete(key)
		p.GlobalAliases.Delete(key)
	case "saliases":
		p.SuffixAliases.Delete(key)
	case "nameddirs":
		p.NamedDirs.Delete(key)
	case "commands":
		p.Hashed.Delete(key)
	case "functions":
		p.Functions.Delete(key)
	}
}

// TypeOf gives what ${(t)name} does.
func (p *Proc) TypeOf(name string) string {
	switch name {
	case "@", "*":
		return "array-readonly-special"
	case "#", "?", "$", "!":
		return "integer-readonly-special"
	case "-":
		return "scalar-readonly-special"
	case "0":
		return "scalar-special"
	}
	return p.vars.entries[name].TypeName()
}
