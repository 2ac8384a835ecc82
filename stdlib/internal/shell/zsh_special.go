package shell

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/shell/arith"
)

// ZshIFS is the value that IFS starts with.
const ZshIFS = defaultIFS + "\x00"

// defineZshVariables gives a new Zsh the variables that it has before its first command.
func (p *Proc) defineZshVariables(env []string) {
	p.vars = cow[*Variable]{make(map[string]*Variable, len(env)+96), true}
	for _, entry := range env {
		if strings.HasPrefix(entry, functionPrefix) {
			p.foreign = append(p.foreign, entry)
		} else {
			p.inherit(entry)
		}
	}
	if pwd := p.Value("PWD"); pwd != p.Dir && vfs.IsAbs(pwd) && p.Host.SameFile(pwd, p.Dir) {
		p.Dir = pwd
	}
	level, _ := strconv.Atoi(p.Value("SHLVL"))
	p.define("SHLVL", Exported|Integer|Special, number(level+1))
	p.define("PWD", Exported, scalar(p.Dir))
	p.define("OPTIND", Integer|Special, scalar("1"))
	p.define("IFS", Special, scalar(ZshIFS))
	p.define("ZSH_VERSION", 0, scalar("5.9"))
	p.define("ZSH_PATCHLEVEL", 0, scalar("ish"))
	p.define("ZSH_NAME", 0, scalar("zsh"))
	p.define("ZSH_ARGZERO", 0, scalar(p.Name))
	machine := strings.NewReplacer("amd64", "x86_64", "arm64", "aarch64").Replace(runtime.GOARCH)
	for _, pair := range [][2]string{
		{"PATH", "/bin:/usr/bin:/usr/local/bin"}, {"OLDPWD", p.Dir}, {"PS1", ""}, {"PS2", ""}, {"PS3", "?# "}, {"PS4", "+%N:%i> "},
		{"OSTYPE", strings.NewReplacer("linux", "linux-gnu").Replace(runtime.GOOS)}, {"CPUTYPE", machine}, {"MACHTYPE", machine}, {"VENDOR", "unknown"},
		{"NULLCMD", "cat"}, {"READNULLCMD", "more"}, {"TMPPREFIX", "/tmp/zsh"}, {"OPTARG", ""}, {"WORDCHARS", "*?_-.[]~=/&;!#$%^(){}<>"},
		{"TIMEFMT", "%J  %U user %S system %P cpu %*E total"}, {"histchars", "!^#"}, {"HISTCHARS", "!^#"}, {"TTY", ""},
	} {
		if p.vars.entries[pair[0]] == nil {
			p.define(pair[0], 0, scalar(pair[1]))
		}
	}
	for _, pair := range [][2]string{{"COLUMNS", "0"}, {"LINES", "0"}, {"HISTSIZE", "30"}, {"SAVEHIST", "0"}, {"FUNCNEST", "500"}} {
		n, err := strconv.Atoi(p.Value(pair[0]))
		if p.define(pair[0], Integer|Special, scalar(pair[1])); err == nil {
			p.define(pair[0], Integer|Special, number(n))
		}
	}
	for _, name := range [...]string{"PATH", "FPATH", "CDPATH", "MANPATH", "MAILPATH", "MODULE_PATH", "FIGNORE", "PSVAR"} {
		joined, split, separator := scalar(p.Value(name)), array(), string(filepath.ListSeparator)
		joined.Layout, split.Layout = Layout{Partner: strings.ToLower(name), Separator: separator}, Layout{Partner: name, Separator: separator}
		p.define(name, Tied|Special, joined)
		p.define(joined.Partner, Tied|Special, split)
		p.follow(joined)
	}
	for _, c := range slices.Concat(computedInZsh(), zshParameterTables()) {
		p.define(c.name, c.attrs|Special, &Variable{compute: c.compute})
	}
	for name := range strings.FieldsSeq("HOME TERM LANG LC_ALL OPTARG PS1 PS2 PS3 PS4 NULLCMD READNULLCMD WORDCHARS histchars") {
		if v := p.vars.entries[name]; v != nil {
			v.Attrs |= Special
		}
	}
	p.define("signals", Indexed, &Variable{compute: func(*Proc) *Variable {
		return array(slices.Concat([]string{"EXIT"}, ZshSignals(), []string{"ZERR", "DEBUG"})...)
	}})
	if p.vars.entries["LOGNAME"] == nil {
		p.define("LOGNAME", 0, &Variable{compute: (*Proc).userName})
	}
	p.Aliases.Set("run-help", "man")
	p.Aliases.Set("which-command", "whence")
	p.generator.seed(p.seed)
	p.lastArgument = p.Name
}

func computedInZsh() []computedVariable {
	const fixed = Integer | ReadOnly
	return []computedVariable{
		{"_", 0, func(p *Proc) *Variable { return scalar(p.lastArgument) }},
		{"argv", Indexed, func(p *Proc) *Variable { return array(p.Params...) }},
		{"ARGC", fixed, func(p *Proc) *Variable { return number(len(p.Params)) }},
		{"status", fixed, func(p *Proc) *Variable { return number(p.Status) }},
		{"pipestatus", Indexed, func(p *Proc) *Variable { return numbers(p.pipeStatus) }},
		{"LINENO", fixed, func(p *Proc) *Variable { return number(p.zshLine()) }},
		{"ZSH_SUBSHELL", fixed, func(p *Proc) *Variable { return number(p.depth) }},
		{"ZSH_DEBUG_CMD", 0, func(p *Proc) *Variable { return scalar(p.commandText) }},
		{"ZSH_SCRIPT", 0, func(p *Proc) *Variable { return scalar(p.script.Name) }},
		{"ZSH_EVAL_CONTEXT", ReadOnly, func(p *Proc) *Variable { return scalar(strings.Join(p.evalContext(), ":")) }},
		{"zsh_eval_context", Indexed | ReadOnly, func(p *Proc) *Variable { return array(p.evalContext()...) }},
		{"PPID", fixed, func(p *Proc) *Variable { return number(p.Host.IDs().Parent) }},
		{"UID", fixed, func(p *Proc) *Variable { return number(p.Host.IDs().User) }},
		{"EUID", fixed, func(p *Proc) *Variable { return number(p.Host.IDs().EffectiveUser) }},
		{"GID", fixed, (*Proc).group},
		{"EGID", fixed, (*Proc).group},
		{"USERNAME", 0, (*Proc).userName},
		{"HISTCMD", fixed, func(*Proc) *Variable { return number(0) }},
		{"HOST", 0, func(p *Proc) *Variable {
			platform, _ := p.Host.Platform() // a session without a machine has no name for it
			return scalar(platform.Hostname)
		}},
		{"RANDOM", Integer, func(p *Proc) *Variable { return number(p.generator.next()) }},
		{"SECONDS", Integer, func(p *Proc) *Variable {
			v := &Variable{Attrs: p.vars.entries["SECONDS"].Attrs, Layout: p.vars.entries["SECONDS"].Layout}
			v.store(arith.Float(p.Now().Sub(p.started).Seconds()))
			return v
		}},
		{"PROMPT", 0, func(p *Proc) *Variable { return scalar(p.Value("PS1")) }},
		{"PROMPT2", 0, func(p *Proc) *Variable { return scalar(p.Value("PS2")) }},
		{"PROMPT3", 0, func(p *Proc) *Variable { return scalar(p.Value("PS3")) }},
		{"PROMPT4", 0, func(p *Proc) *Variable { return scalar(p.Value("PS4")) }},
	}
}

// defineEpoch makes the variables of the zsh/datetime module.
func (p *Proc) defineEpoch() {
	for _, c := range []computedVariable{
		{"EPOCHSECONDS", Integer, func(p *Proc) *Variable { return number(p.Now().Unix()) }},
		{"EPOCHREALTIME", Float, func(p *Proc) *Variable {
			return scalar(strconv.FormatFloat(float64(p.Now().UnixNano())/float64(time.Second), 'f', -1, 64))
		}},
		{"epochtime", Indexed, func(p *Proc) *Variable {
			now := p.Now()
			return array(decimal(now.Unix()), strconv.Itoa(now.Nanosecond()))
		}},
	} {
		p.define(c.name, c.attrs|ReadOnly|Hiding|HidesValue|Special, &Variable{compute: c.compute})
	}
}

func (p *Proc) userName() *Variable { return scalar(p.ExpandPrompt("%n")) }

func (p *Proc) group() *Variable {
	if groups := p.Host.IDs().Groups; len(groups) > 0 {
		return number(groups[0])
	}
	return number(0)
}

func (p *Proc) evalContext() []string {
	context := []string{"toplevel"}
	if p.Options.Has(FromString) {
		context[0] = "cmdarg"
	}
	for _, call := range p.frames {
		if call.Function == "source" {
			context = append(context, "file")
		} else {
			context = append(context, "shfunc")
		}
	}
	return context
}

// changedInZsh lets the shell act on a variable that means something to it.
func (p *Proc) changedInZsh(name string) {
	v := p.vars.entries[name]
	if !v.Is(Special | Tied) {
		if v != nil && v.compute != nil && v.isSet { // it was only a default
			p.edit(name, v.scope).compute = nil
		}
		return
	}
	if v.Is(Tied) {
		p.follow(v)
	}
	switch {
	case name == "PATH" || name == "path":
		p.Hashed.Clear()
	case v.compute == nil || !v.isSet:
	default:
		p.absorb(name, p.edit(name, v.scope))
	}
}

// absorb moves what has been assigned to a computed variable to where the shell keeps it.
func (p *Proc) absorb(name string, v *Variable) {
	switch name {
	case "argv":
		p.Params = v.values
	case "dirstack":
		p.DirStack = v.values
	case "RANDOM":
		p.generator.seed(uint32(v.number().Int()))
	case "SECONDS":
		p.started = p.Now().Add(-time.Duration(v.number().Float() * float64(time.Second)))
	case "PROMPT", "PROMPT2", "PROMPT3", "PROMPT4":
		_ = p.Set("PS"+cmp.Or(name[len("PROMPT"):], "1"), v.text) // one that is read-only stays as it is
	case "HOST", "ZSH_SCRIPT":
		v.compute = nil
		return
	}
	for key, e := range v.entries {
		p.setSpecialElement(name, key, e.value)
	}
	v.empty()
	v.isSet = false
}
