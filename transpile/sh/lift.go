package sh

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
)

// plan decides who has each variable, from a tree in which the shell has them all.
func (u *unit) plan(t *translator, body *ast.Block) {
	f := &flow{translator: t, known: map[fact]bool{}}
	f.topLevel(body)
	u.planning = false
	u.facts.findReachable()
	for _, v := range u.ordered {
		if v.owner != nil {
			u.checkDynamicScope(v)
		}
	}
	for _, v := range u.ordered {
		u.decide(v)
		assigned := v.writes > 0 || u.facts.pins[v.name].mode == shellsOwn && !isShellVariable(v.name)
		if v.mode != lifted && assigned && v.reason != "" {
			keeps := map[mode]string{mirrored: "is also kept in the shell", shellsOwn: "stays in the shell"}[v.mode]
			u.note(v.offset, "$"+v.name+" "+keeps+", as it "+v.reason)
		}
		for v.ishName = v.name; isReserved(v.ishName) || u.facts.functions[v.ishName] != nil || v.ishName != v.name && u.facts.names[v.ishName]; {
			v.ishName += "_"
		}
	}
}

// checkDynamicScope pins a local that another function can see, and the global that it stands in for there.
func (u *unit) checkDynamicScope(local *variable) {
	global := u.variables[variableKey{name: local.name}]
	if global == nil {
		return
	}
	if global.readOnly || global.mode == shellsOwn && u.facts.refusesAssignments {
		hidden := pin{shellsOwn, "is a local of " + local.owner.name + " that may hide a read-only variable", local.offset}
		local.raise(hidden)
		global.raise(hidden)
	}
	if user := u.facts.firstReached(local.owner, &global.userSet); user != nil {
		shared := pin{shellsOwn, "is a local of " + local.owner.name + " that " + user.name + " can see", local.offset}
		local.raise(shared)
		global.raise(shared)
	}
}

// mayNest reports whether one use of a global may run within another, by way of a call.
func (u *unit) mayNest(v *variable) bool {
	return slices.ContainsFunc(v.users, func(f *function) bool { return v.usedAtTop || u.facts.firstReached(f, &v.userSet) != nil })
}

// isSpeltInPart reports whether an expansion in arithmetic may complete a piece of a name to this one.
func (u *unit) isSpeltInPart(name string) bool {
	for start := range len(name) {
		for end := start + 1; end <= min(len(name), start+u.longestPart); end++ {
			if u.parts[name[start:end]] {
				return true
			}
		}
	}
	return false
}

func (u *unit) decide(v *variable) {
	refuse := func(reason string) { v.raise(pin{shellsOwn, reason, v.offset}) }
	v.raise(u.facts.pins[v.name])
	v.raise(u.facts.everything)
	if u.facts.evaluatesText || u.facts.computesCommands {
		v.raise(u.facts.spelt[v.name])
	}
	if u.isSpeltInPart(v.name) {
		refuse("may be named in part by arithmetic")
	}
	v.outsideLoop = v.outsideLoop || v.boundByLoop && u.mayNest(v)
	switch {
	case isShellVariable(v.name), u.options.Zsh && isZshVariable(v.name):
		refuse("means something to the shell")
	case v.holdsList && u.facts.mayTurnOn["ksharrays"]:
		refuse("is subject to KSH_ARRAYS")
	case v.holdsList && v.usedAsScalar, !v.holdsList && v.usedAsList:
		refuse("is used both as an array and as a scalar")
	case v.readOnly && v.writes > 1:
		refuse("is read-only, yet assigned")
	case v.writes == 0, v.sureReads == 0 && !v.boundByLoop || v.sureReads == 0 && len(v.unsure) > 0:
		refuse(map[bool]string{true: "may be read before it is assigned"}[len(v.unsure) > 0])
	case len(v.unsure) > 0:
		v.raise(pin{mirrored, "may be read before it is assigned", v.offset})
	case !v.holdsList && mayBeInherited(v.name):
		v.raise(pin{mirrored, "has a name that the environment may export", v.offset})
	}
	if v.mode == mirrored && (v.holdsList || v.appendsUnsurely) {
		v.mode = shellsOwn
	}
	if v.sureReads == 0 && (v.mode != lifted || !v.boundByLoop || v.outsideLoop) {
		v.mode = shellsOwn
	}
}

// mayBeInherited reports whether a name is like those in environments. If it is in ours, assigning it tells every program.
func mayBeInherited(name string) bool {
	return name == strings.ToUpper(name) || strings.HasSuffix(name, "_proxy") || strings.HasPrefix(name, "npm_")
}

func isShellVariable(name string) bool {
	switch name {
	case "_", "CDPATH", "COPROC", "COPROC_PID", "DIRSTACK", "EPOCHREALTIME", "EPOCHSECONDS", "EUID", "FUNCNAME", "FUNCNEST", "GLOBIGNORE",
		"GROUPS", "HOME", "HOSTNAME", "IFS", "LANG", "LINENO", "MAPFILE", "OLDPWD", "OPTARG", "OPTERR", "OPTIND", "PATH", "PIPESTATUS",
		"POSIXLY_CORRECT", "PPID", "PS3", "PS4", "PWD", "RANDOM", "REPLY", "SECONDS", "SHELLOPTS", "SRANDOM", "TIMEFORMAT", "TMOUT", "UID":
		return true
	}
	return strings.HasPrefix(name, "BASH") || strings.HasPrefix(name, "LC_")
}
