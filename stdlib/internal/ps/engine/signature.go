package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A signature is the parameters of a cmdlet, a function or a script.
type signature struct {
	params     []*Parameter
	sets       []string
	defaultSet string
	advanced   bool // it has the common parameters, and no $args
	changes    bool // it has WhatIf and Confirm
	builtIn    bool
}

// A Parameter is one that a command declares.
type Parameter struct {
	Name    string
	Aliases []string

	typeName string
	known    *ps.Type // a script's is found when first needed, since a class may be defined later
	uses     []use
	checks   []check
	choices  []string    // of its ValidateSet
	fallback value.Value // its default, or a Function that gives it

	allowsNull, allowsEmptyString, allowsEmptyCollection bool
	common                                               bool
}

// A use says how a parameter behaves in some of the parameter sets.
type use struct {
	sets                         setMask
	position                     int
	required, pipe, byName, rest bool
}

// A setMask has a bit for each of the sets of a signature.
type setMask uint64

const (
	allSets    = ^setMask(0)
	noPosition = -1
)

func (s *signature) set(name string) setMask {
	if name == "" || name == "__AllParameterSets" {
		return allSets
	}
	i := slices.IndexFunc(s.sets, func(set string) bool { return strings.EqualFold(set, name) })
	if i < 0 {
		i, s.sets = len(s.sets), append(s.sets, name)
	}
	return 1 << i
}

// where gives the sets in which a use of the parameter passes a test.
func (p *Parameter) where(test func(use) bool) (sets setMask) {
	for _, u := range p.uses {
		if test(u) {
			sets |= u.sets
		}
	}
	return sets
}

func anyUse(use) bool        { return true }
func isRequired(u use) bool  { return u.required }
func takesValue(u use) bool  { return u.pipe }
func takesByName(u use) bool { return u.byName }
func takesInput(u use) bool  { return u.pipe || u.byName }
func takesRest(u use) bool   { return u.rest }

// Mandatory reports whether any set requires it.
func (p *Parameter) Mandatory() bool { return p.where(isRequired) != 0 }

// Type gives its type, which is object if it declares none.
func (p *Parameter) Type(c *ps.Context) (t *ps.Type, err error) {
	if p.typeName == "" {
		return ps.ObjectType, nil
	}
	if p.known != nil {
		return p.known, nil
	}
	if t, err = ps.FindType(c, p.typeName); err == nil {
		p.known = t
	}
	return t, err
}

func (p *Parameter) isSwitch() bool {
	return strings.EqualFold(p.typeName, "switch") || strings.HasSuffix(fold(p.typeName), "switchparameter")
}

func (p *Parameter) convert(c *ps.Context, v ps.Value) (ps.Value, error) {
	t, err := p.Type(c)
	if err != nil || t == ps.ObjectType {
		return v, err
	}
	return ps.Convert(c, v, t)
}

func (p *Parameter) answersTo(matches func(name string) bool) bool {
	return matches(p.Name) || slices.ContainsFunc(p.Aliases, matches)
}

func (s *signature) commonParameters() []*Parameter {
	switch all := commonParameters(); {
	case s.changes:
		return all
	case s.advanced:
		return all[:len(all)-2]
	}
	return nil
}

// find gives the parameter with a name, an alias or a prefix, or nil.
func (s *signature) find(written string) (*Parameter, error) {
	groups := [...][]*Parameter{s.params, s.commonParameters()}
	for _, group := range groups {
		for _, p := range group {
			if p.answersTo(func(name string) bool { return strings.EqualFold(name, written) }) {
				return p, nil
			}
		}
	}
	for _, group := range groups {
		var found *Parameter
		var names []string
		for _, p := range group {
			if p.answersTo(func(name string) bool { return hasPrefixFold(name, written) }) {
				found, names = p, append(names, "-"+p.Name)
			}
		}
		if len(names) > 1 {
			return nil, bindingFailure("AmbiguousParameter",
				"Parameter cannot be processed because the parameter name '%s' is ambiguous. Possible matches include: %s.",
				written, strings.Join(names, " "))
		}
		if found != nil {
			return found, nil
		}
	}
	return nil, nil
}

// lacks makes the error for a parameter that was not found. A cmdlet's may be one that only PowerShell has.
func (s *signature) lacks(command, written string) error {
	if s.builtIn && isAbsentParameter(command, written) {
		return ps.Unsupported("the parameter -%s of %s is not supported", written, command)
	}
	return bindingFailure("NamedParameterNotFound", "A parameter cannot be found that matches parameter name '%s'.", written)
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

var commonParameters = sync.OnceValue(func() []*Parameter {
	params := parseSignature(&Cmdlet{Params: `
		Verbose switch alias=vb
		Debug switch alias=db
		ErrorAction ActionPreference alias=ea
		WarningAction ActionPreference alias=wa
		InformationAction ActionPreference alias=infa
		ProgressAction ActionPreference alias=proga
		ErrorVariable string alias=ev
		WarningVariable string alias=wv
		InformationVariable string alias=iv
		OutVariable string alias=ov
		OutBuffer int alias=ob
		PipelineVariable string alias=pv
		WhatIf switch alias=wi
		Confirm switch alias=cf`}).params
	for _, p := range params {
		p.common = true
	}
	return params
})

// parseSignature reads [Cmdlet.Params], and panics at a mistake in it.
func parseSignature(cmdlet *Cmdlet) *signature {
	s := &signature{advanced: true, builtIn: true, changes: cmdlet.Changes}
	for line := range strings.Lines(cmdlet.Params) {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		p, u := &Parameter{Name: words[0], typeName: words[1]}, use{sets: allSets, position: noPosition}
		lenient := !strings.HasSuffix(p.Name, "Path") // cmdlets mostly take what is empty, but not as a path
		for _, word := range words[2:] {
			switch key, list, _ := strings.Cut(word, "="); key {
			case "required":
				u.required = true
			case "pipe":
				u.pipe = true
			case "byname":
				u.byName = true
			case "blank":
				lenient = true
			case "rest":
				u.rest = true
			case "alias":
				p.Aliases = strings.Split(list, ",")
			case "oneof":
				p.checks = append(p.checks, oneOf(strings.Split(list, ","), false))
			case "set":
				u.sets = 0
				for name := range strings.SplitSeq(list, ",") {
					u.sets |= s.set(name)
				}
			default:
				var err error
				if u.position, err = strconv.Atoi(word); err != nil {
					panic(fmt.Sprintf("engine: %s: cannot read %q", cmdlet.Name, line))
				}
			}
		}
		p.allowsNull, p.allowsEmptyString, p.allowsEmptyCollection = lenient, lenient, true
		var err error
		if p.known, err = ps.FindType(nil, p.typeName); err != nil { // now, since all sessions share the signature
			panic(fmt.Sprintf("engine: %s: %v", cmdlet.Name, err))
		}
		p.uses, s.params = []use{u}, append(s.params, p)
	}
	if len(s.sets) > 0 {
		s.defaultSet = s.sets[0]
	}
	return s
}
