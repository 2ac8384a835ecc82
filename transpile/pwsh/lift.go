package pwsh

import (
	"cmp"
	"slices"
	"strings"
)

// decide gives ish names to the variables that nothing but the translation can tell from ish's own.
//
// A function sees the variables of its callers. So a read is free unless its own scope is sure to have
// assigned the name, and what a free read might find stays with the run time. The exception is a name
// that only the top level has, since ish's functions see that too.
func (f *facts) decide() {
	for _, holder := range f.invoked {
		if n := f.name(holder.Name); n.mayNameScript || len(n.variables) == 0 {
			f.opaque.set("computes the name of a command", holder)
		}
	}
	for _, n := range f.ordered {
		f.showsBlocks = f.showsBlocks || n.holdsBlock && n.isShown
	}
	for _, r := range f.reads {
		f.resolve(r)
	}
	for _, n := range f.ordered {
		f.pinShared(n)
		top := f.top.variables[fold(n.written)]
		own := ""
		for _, v := range n.variables {
			if own == "" {
				own = f.freeName(identifierFor(n.written))
			}
			v.ishName, v.isLifted = own, v != top && f.whyDynamic(v).text == ""
		}
		if top == nil {
			continue
		}
		if top.isLifted = f.whyDynamic(top).text == ""; n.isQualified && len(n.variables) > 1 {
			top.ishName = f.freeName("script_" + own)
		}
	}
}

func (f *facts) freeName(name string) string {
	for f.taken[name] {
		name += "_"
	}
	f.taken[name] = true
	return name
}

// resolve finds the variable that a read is of, provided that variable is lifted.
func (f *facts) resolve(r read) {
	n, key := f.name(r.node.Name), fold(r.node.Name)
	in := r.scope
	for r.node.Scope == "" && in.variables[key] == nil && in.parent != nil {
		in = in.parent
	}
	if in.unlifted {
		n.isFree = n.isFree || in.isLoose
		return
	}
	v := in.variables[key]
	switch {
	case r.node.Scope == "script":
		v = f.top.variables[key]
	case f.readsOwn(r.node) && !in.isShared && !in.isLoose:
		v.isRead = true
		return
	case in != f.top && (v == nil || v != r.sure):
		n.isFree = true
		if in.isLoose && f.makesClosures {
			n.pin.set("may be captured by a closure", r.node)
		}
		v = cmp.Or(v, f.top.variables[key])
	}
	if v != nil {
		f.uses[r.node], v.isRead = v, true
		v.isUsedByFunctions = v.isUsedByFunctions || v.scope != in
		v.isUnsure = v.isUnsure || v != r.sure
		v.outsideLoop = v.outsideLoop || v != r.sure || !r.inLoop
	}
}

// pinShared pins a name that one scope may assign in another.
func (f *facts) pinShared(n *name) {
	for _, v := range n.variables {
		switch {
		case isAutomatic(fold(n.written)):
			n.pin.set("means something to PowerShell", v.first)
		case v.scope.isLoose && f.dotsBlocks && (len(n.variables) > 1 || n.isFree):
			n.pin.set("is assigned by a block that may run in its caller's scope", v.first)
		case v.scope.isShared && (v.hasRules && !v.isParam || v.isParam && v.writes > 0):
			n.pin.set("is shared by named blocks", v.first)
		}
	}
}

const seenByOthers = "may be used by other code"

// whyDynamic gives the reason that a variable must stay with the run time. That of the top level is decided last.
func (f *facts) whyDynamic(v *variable) reason {
	because := func(text string) reason { return reason{text, v.first.Range().Start} }
	isTop, isOpaque := v.scope == f.top, f.opaque.text != ""
	switch {
	case v.pin.text != "":
		return v.pin
	case isOpaque && (isTop || v.scope.isExposed), v.scope.unlifted:
		return because(seenByOthers)
	case v.isParam && v.writes == 0:
		if isTop && v.isFree && slices.ContainsFunc(v.variables, f.mayHide) {
			return because("may be hidden by a function's own")
		}
		return reason{} // the run time has it as well
	case v.hasRules:
		return because("has attributes, or a type that changes")
	case v.isUnsure && f.strict:
		return because("may be read before it is assigned")
	case isTop && v.isFree && slices.ContainsFunc(v.variables, f.mayHide):
		return because("may be hidden by a function's own")
	case isTop:
		return reason{}
	case v.isUnsure && (len(v.variables) > 1 || v.scope.calls || v.scope.isShared || v.scope.isLoose || isOpaque):
		return because("may be read before it is assigned")
	case v.scope.isShared && v.isFree:
		return because("is shared by named blocks")
	case v.scope.calls && isOpaque, v.isFree && (v.scope.calls || f.hasLooseBlocks):
		return because("may be read by what its function calls")
	}
	return reason{}
}

// mayHide reports whether a free read may find a variable before it finds the top level's. The default of a parameter sees those before it.
func (f *facts) mayHide(v *variable) bool {
	return v.scope != f.top && (!v.isLifted || v.isParam)
}

// isAutomatic reports whether the run time itself reads or sets a variable.
func isAutomatic(key string) bool {
	switch key {
	case "_", "?", "^", "$", "args", "input", "this", "matches", "error", "lastexitcode", "ofs", "null", "true", "false", "foreach", "switch",
		"home", "host", "pid", "pwd", "profile", "shellid", "myinvocation", "executioncontext", "stacktrace", "outputencoding", "errorview",
		"formatenumerationlimit", "nestedpromptlevel", "iswindows", "islinux", "ismacos", "iscoreclr",
		"psitem", "pscmdlet", "psboundparameters", "psscriptroot", "pscommandpath", "psversiontable", "psedition", "pshome", "psculture",
		"psuiculture", "psstyle", "psdefaultparametervalues", "psnativecommandargumentpassing":
		return true
	}
	return strings.HasSuffix(key, "preference")
}
