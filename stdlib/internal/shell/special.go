package shell

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/ish-lang/ish/internal/host/vfs"
)

// How Bash names an exported function in the environment.
const functionPrefix, functionSuffix = "BASH_FUNC_", "%%"

const defaultPath = "/usr/local/bin:/usr/local/sbin:/usr/bin:/usr/sbin:/bin:/sbin:."

// boot gives a new shell its options, and the variables that it has before its first command.
func (p *Proc) boot(env []string) {
	for _, switches := range [...][]Switch{setSwitches[:], shoptSwitches[:]} {
		for _, s := range switches {
			p.Options.Turn(s.Option, s.Default)
		}
	}
	p.vars = cow[*Variable]{make(map[string]*Variable, len(env)+48), true}
	for _, entry := range env {
		p.inherit(entry)
	}
	p.inheritOptions("SHELLOPTS", setSwitches[:])
	p.inheritOptions("BASHOPTS", shoptSwitches[:])
	if p.vars.entries[posixVariable].IsSet() {
		p.changed(posixVariable)
	}
	if pwd := p.Value("PWD"); pwd != p.Dir && vfs.IsAbs(pwd) && p.Host.SameFile(pwd, p.Dir) {
		p.Dir = pwd
	}
	level, _ := strconv.Atoi(p.Value("SHLVL"))
	p.define("SHLVL", Exported, scalar(strconv.Itoa(level+1)))
	p.define("PWD", Exported, scalar(p.Dir))
	presets.once.Do(makePresets)
	for _, preset := range presets.all {
		if p.vars.entries[preset.name] == nil {
			p.vars.Set(preset.name, preset.variable)
		} else if preset.overrides {
			p.define(preset.name, 0, preset.variable.clone())
		}
	}
	p.lastArgument = p.Name
}

// presets are the variables that every Bash starts with. They have no shell's epoch, so each copies one before it writes.
var presets struct {
	once sync.Once
	all  []preset
}

type preset struct {
	name      string
	variable  *Variable
	overrides bool // what the environment says
}

func makePresets() {
	add := func(name string, attrs Attrs, v *Variable, overrides bool) {
		v.Attrs |= attrs
		presets.all = append(presets.all, preset{name, v, overrides})
	}
	add("OPTIND", Integer, scalar("1"), true)
	add("OPTERR", 0, scalar("1"), true)
	add("IFS", 0, scalar(defaultIFS), true)
	add("BASH_VERSION", 0, scalar("5.2.0(1)-ish"), true)
	machine := strings.NewReplacer("amd64", "x86_64", "arm64", "aarch64").Replace(runtime.GOARCH)
	system := strings.NewReplacer("linux", "linux-gnu").Replace(runtime.GOOS)
	add("BASH_VERSINFO", ReadOnly, array("5", "2", "0", "1", "ish", machine+"-pc-"+system), true)
	for _, pair := range [][2]string{
		{"PATH", defaultPath}, {"PS4", "+ "}, {"BASH", "/bin/bash"}, {"SHELL", "/bin/sh"}, {"TERM", "dumb"},
		{"OSTYPE", system}, {"HOSTTYPE", machine}, {"MACHTYPE", machine + "-pc-" + system},
	} {
		add(pair[0], 0, scalar(pair[1]), false)
	}
	add("OLDPWD", Exported, &Variable{}, false)
	for _, c := range computedVariables() {
		add(c.name, c.attrs, &Variable{compute: c.compute}, true)
	}
}

func (p *Proc) inherit(entry string) {
	name, text, _ := strings.Cut(entry, "=")
	function, prefixed := strings.CutPrefix(name, functionPrefix)
	function, suffixed := strings.CutSuffix(function, functionSuffix)
	switch {
	case prefixed && suffixed && strings.HasPrefix(text, "() {"):
		p.Functions.Set(function, &Function{Name: function, Attrs: Exported, Text: text[len("() "):], File: "environment"})
	case name == "_":
	case IsName(name):
		p.define(name, Exported, scalar(text))
	default:
		p.foreign = append(p.foreign, entry)
	}
}

func (p *Proc) inheritOptions(variable string, switches []Switch) {
	for name := range strings.SplitSeq(p.Value(variable), ":") {
		if s, ok := FindSwitch(switches, name); ok && !s.Fixed {
			p.Options.Turn(s.Option, true)
		}
	}
}

func (p *Proc) define(name string, attrs Attrs, v *Variable) {
	if v.Attrs |= attrs; p.vars.entries[name].Is(Exported) {
		v.Attrs |= Exported
	}
	v.epoch = p.epoch
	p.vars.Set(name, v)
}

type computedVariable struct {
	name    string
	attrs   Attrs
	compute func(*Proc) *Variable
}

func number[N int | int64 | uint32](n N) *Variable { return scalar(strconv.FormatInt(int64(n), 10)) }

func computedVariables() []computedVariable {
	return []computedVariable{
		{"_", 0, func(p *Proc) *Variable { return scalar(p.lastArgument) }},
		{"LINENO", 0, func(p *Proc) *Variable { return number(p.place().Line) }},
		{"BASH_COMMAND", 0, func(p *Proc) *Variable { return scalar(p.command()) }},
		{"BASH_SUBSHELL", 0, func(p *Proc) *Variable { return number(p.depth) }},
		{"BASHPID", Integer, func(p *Proc) *Variable { return number(p.PID()) }},
		{"PPID", Integer | ReadOnly, func(p *Proc) *Variable { return number(p.Host.IDs().Parent) }},
		{"UID", Integer | ReadOnly, func(p *Proc) *Variable { return number(p.Host.IDs().User) }},
		{"EUID", Integer | ReadOnly, func(p *Proc) *Variable { return number(p.Host.IDs().EffectiveUser) }},
		{"GROUPS", Indexed, func(p *Proc) *Variable { return numbers(p.Host.IDs().Groups) }},
		{"HOSTNAME", 0, func(p *Proc) *Variable {
			platform, _ := p.Host.Platform() // a session without a machine has no name for it
			return scalar(platform.Hostname)
		}},
		{"RANDOM", Integer, func(p *Proc) *Variable { return number(p.random()) }},
		{"SRANDOM", Integer, (*Proc).secureRandom},
		{"SECONDS", Integer, func(p *Proc) *Variable { return number(int64(p.Now().Sub(p.started) / time.Second)) }},
		{"EPOCHSECONDS", 0, func(p *Proc) *Variable { return number(p.Now().Unix()) }},
		{"EPOCHREALTIME", 0, func(p *Proc) *Variable {
			now := p.Now()
			return scalar(fmt.Sprintf("%d.%06d", now.Unix(), now.Nanosecond()/1000))
		}},
		{"SHELLOPTS", ReadOnly, func(p *Proc) *Variable { return scalar(p.enabled(setSwitches[:])) }},
		{"BASHOPTS", ReadOnly, func(p *Proc) *Variable { return scalar(p.enabled(shoptSwitches[:])) }},
		{"BASH_ALIASES", Associative, func(p *Proc) *Variable { return table(&p.Aliases, func(text string) string { return text }) }},
		{"BASH_CMDS", Associative, func(p *Proc) *Variable { return table(&p.Hashed, func(h Program) string { return h.Path }) }},
		{"BASH_ARGV0", 0, func(p *Proc) *Variable { return scalar(p.Name) }},
		{"DIRSTACK", Indexed, func(p *Proc) *Variable { return array(append([]string{p.Dir}, p.DirStack...)...) }},
		{"PIPESTATUS", Indexed, func(p *Proc) *Variable { return numbers(p.pipeStatus) }},
		{"FUNCNAME", Indexed, func(p *Proc) *Variable {
			if !p.InFunction() {
				return &Variable{}
			}
			return p.ofCalls(func(c Call) string { return c.Function })
		}},
		{"BASH_SOURCE", Indexed, func(p *Proc) *Variable { return p.ofCalls(func(c Call) string { return c.File }) }},
		{"BASH_LINENO", Indexed, func(p *Proc) *Variable { return p.ofCalls(func(c Call) string { return strconv.Itoa(c.From.Line) }) }},
	}
}

func numbers(ns []int) *Variable {
	v := array()
	for _, n := range ns {
		v.values = append(v.values, strconv.Itoa(n))
	}
	return v
}

func table[V any](c *cow[V], text func(V) string) *Variable {
	v := &Variable{Attrs: Associative, isSet: true}
	for _, name := range c.Names() {
		v.setItem(0, name, text(c.entries[name]))
	}
	return v
}

func (p *Proc) ofCalls(fact func(Call) string) *Variable {
	v := array()
	for _, call := range p.Calls() {
		v.values = append(v.values, fact(call))
	}
	return v
}

// Now gives the time. If the run has been stopped, the next step says so.
func (p *Proc) Now() time.Time {
	now, _ := p.Host.Now()
	return now
}

// Started gives the time when the shell started.
func (p *Proc) Started() time.Time { return p.started }

// random is the generator of Bash, so that a seed gives the same numbers.
func (p *Proc) random() uint32 {
	for {
		if p.seed == 0 {
			p.seed = 123459876
		}
		p.seed = uint32(uint64(p.seed) * 16807 % (1<<31 - 1))
		if n := (p.seed>>16 ^ p.seed) & 32767; n != p.lastRandom {
			p.lastRandom = n
			return n
		}
	}
}

func (p *Proc) secureRandom() *Variable {
	var b [4]byte
	if p.Host.Random(b[:]) != nil {
		return &Variable{}
	}
	return number(uint32(b[0])<<24 | uint32(b[1])<<16 | uint32(b[2])<<8 | uint32(b[3]))
}

// changed lets the shell act on a variable that means something to it.
func (p *Proc) changed(name string) {
	if p.zsh {
		p.changedInZsh(name)
		return
	}
	if name[0] > 'Z' {
		return
	}
	v := p.vars.entries[name]
	stored := func() int64 {
		n, _ := strconv.ParseInt(v.text, 10, 64) // as in Bash, anything else counts as 0
		return n
	}
	switch {
	case name == "PATH":
		p.Hashed.Clear()
	case name == "OPTIND":
		p.OptionChar = 0
	case name == "GLOBIGNORE":
		p.Options.Turn(DotGlob, p.Value(name) != "")
	case name == posixVariable:
		_ = p.Switch(Switch{Option: Posix}, v.IsSet()) // it is not fixed
	case v == nil || v.compute == nil || !v.isSet:
	case name == "RANDOM":
		p.seed, p.lastRandom = uint32(stored()), 0
	case name == "SECONDS":
		p.started = p.Now().Add(-time.Duration(stored()) * time.Second)
	case name == "BASH_ARGV0":
		p.Name = v.text
	case name == "BASH_ALIASES":
		for key, e := range v.entries {
			p.Aliases.Set(key, e.value)
		}
		p.edit(name, v.scope).empty()
	case name == "BASH_CMDS":
		for key, e := range v.entries {
			p.Hashed.Set(key, Program{Path: e.value})
		}
		p.edit(name, v.scope).empty()
	case name == "HOSTNAME":
		v.compute = nil
	}
}

// Special gives a parameter whose name is digits or a symbol, other than @ and *, and whether it is set.
func (p *Proc) Special(name string) (string, bool) {
	switch name {
	case "?":
		return strconv.Itoa(p.Status), true
	case "#":
		return strconv.Itoa(len(p.Params)), true
	case "$":
		return strconv.Itoa(p.pid), true
	case "-":
		return p.flags(), true
	case "!":
		if p.lastJob != 0 {
			return strconv.Itoa(p.lastJob), true
		}
	}
	switch n, err := strconv.ParseUint(name, 10, 31); {
	case err != nil || int(n) > len(p.Params):
		return "", false
	case n == 0:
		return p.Name, true
	default:
		return p.Params[n-1], true
	}
}

// CountsBytes reports whether the locale is one in which each byte is a character.
func (p *Proc) CountsBytes() bool {
	if p.zsh && !p.Options.Has(Multibyte) {
		return true
	}
	for _, name := range [...]string{"LC_ALL", "LC_CTYPE", "LANG"} {
		if locale := p.Value(name); locale != "" {
			return !strings.Contains(strings.ToLower(locale), "utf")
		}
	}
	return true
}
