package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The attributes that only Zsh has.
const (
	Float        Attrs = Upper << (iota + 1) // -F
	Scientific                               // -E
	LeftAligned                              // -L
	RightAligned                             // -R
	ZeroFilled                               // -Z
	Unique                                   // -U
	Hiding                                   // -h: a local of this name is not special
	HidesValue                               // -H
	Tied                                     // -T; see [Proc.Tie]
	Special                                  // the shell gives it a meaning
	Private                                  // the functions that its own calls do not see it
	unassigned                               // declared, and so empty, but not yet in the environment

	// Numeric are the attributes of a variable that holds a number.
	Numeric = Integer | Float | Scientific
	// Aligned are those that give it a width.
	Aligned = LeftAligned | RightAligned | ZeroFilled

	kinds = Numeric | Indexed | Associative
)

// A Layout says how Zsh shows a variable. A number is stored in full, in decimal, and text as it was assigned.
type Layout struct {
	Width int // of -L, -R or -Z; 0 until the first assignment decides it
	Base  int // of an integer, or how many digits a float shows; 0 for the default

	Partner   string // of a Tied variable
	Separator string
}

// A Typing is a change to the attributes of a variable. A Width or a Base of 0 leaves that as it is.
type Typing struct {
	On, Off     Attrs
	Width, Base int
	Unset       bool // a new variable gets no value
}

// Typeset declares a variable as Zsh does: a new one is set and empty, and an old one is converted.
// An attribute turns off those that it excludes. To assign a read-only variable, add ReadOnly afterwards.
func (p *Proc) Typeset(name string, where Where, t Typing) error {
	v, err := p.Declare(name, where)
	if err != nil {
		return err
	}
	if t.On.Has(Hiding) && v.IsLocal() && !v.isSet {
		v.Attrs, v.Layout, v.compute = 0, Layout{}, nil
	}
	for _, group := range [...]Attrs{kinds, Lower | Upper, LeftAligned | RightAligned} {
		if t.On.Has(group) {
			t.Off |= group &^ t.On
		}
	}
	if p.Options.Has(AllExport) && !v.isSet && !t.On.Has(Indexed|Associative) {
		t.On |= Exported &^ t.Off
	}
	attrs := v.Attrs&^t.Off | t.On
	old := ""
	switch retyped := attrs&kinds != v.Attrs&kinds; {
	case retyped && v.Is(ReadOnly) && !t.Off.Has(ReadOnly):
		return readOnlyInZsh(name)
	case retyped && v.Is(Special) && (!v.Is(Numeric) || !attrs.Has(Numeric)):
		return Faultf("%s: can't change type of a special parameter", name)
	case v.compute != nil:
	case !v.isSet && (t.Unset || t.On == ReadOnly && p.Options.Has(TypesetToUnset)):
	case retyped || !v.isSet:
		if v.isSet && v.Is(Numeric) && !attrs.Has(Numeric|Indexed|Associative) {
			old = p.numeral(v)
		} else if !attrs.Has(Indexed | Associative) {
			old = v.text
		}
		if v.empty(); !v.isSet && !attrs.Has(kinds) {
			attrs |= unassigned
		}
		if v.Attrs, v.text, v.isSet, v.Base = attrs&^ReadOnly, old, true, 0; attrs.Has(Numeric) {
			v.text = "0"
			if err := p.Named(name, where).setNumeric(old, false); err != nil {
				return err
			}
		}
	}
	v.Attrs, v.Width, v.Base = attrs, cmp.Or(t.Width, v.Width), cmp.Or(t.Base, v.Base)
	if !attrs.Has(Aligned) {
		v.Width = 0
	} else if v.Width == 0 && !attrs.Has(Numeric) {
		v.Width = p.Length(v.text)
	}
	if t.On.Has(Private) && v.IsLocal() {
		p.scopes[v.scope-1].hasPrivate = true
	}
	if t.On.Has(Unique) && v.Is(Indexed) {
		v.keepDistinct(0)
	}
	if v.Is(Tied) && v.Partner != "" {
		p.changed(name)
	}
	return nil
}

// Tie joins a scalar to an array, as typeset -T does. The scalar keeps its value.
func (p *Proc) Tie(scalarName, arrayName, separator string, where Where) error {
	if scalarName == arrayName {
		return Faultf("can't tie a variable to itself: %s", scalarName)
	}
	if err := cmp.Or(p.Typeset(scalarName, where, Typing{On: Tied, Off: kinds}), p.Typeset(arrayName, where, Typing{On: Tied | Indexed})); err != nil {
		return err
	}
	for _, pair := range [...][2]string{{scalarName, arrayName}, {arrayName, scalarName}} {
		v, _ := p.Declare(pair[0], where) // it has just been declared
		v.Partner, v.Separator = pair[1], separator
	}
	p.changed(scalarName)
	return nil
}

// follow gives the partner of a tied variable its value.
func (p *Proc) follow(v *Variable) {
	partner := p.vars.entries[v.Partner]
	if !partner.Is(Tied) {
		return
	}
	partner = p.edit(v.Partner, partner.scope)
	switch partner.isSet, partner.members = v.isSet, nil; {
	case v.Is(Indexed):
		partner.text = strings.Join(v.values, v.Separator)
	case v.text == "":
		partner.values = nil
	default:
		partner.values = strings.Split(v.text, v.Separator)
	}
}

// Trim keeps the elements of an array from one offset up to another, without copying them.
func (p *Proc) Trim(name string, start, end int) error {
	if name == "argv" {
		p.Params = p.Params[start:end:end]
		return nil
	}
	v, err := p.Named(name, Nearest).writableInZsh()
	if err == nil {
		v.values = v.values[start:end]
		p.changed(name)
	}
	return err
}

func readOnlyInZsh(name string) error { return Faultf("read-only variable: %s", name) }

// Distinct gives the first of each value.
func Distinct(values []string) []string {
	seen := make(map[string]bool, len(values))
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		repeated := seen[value]
		seen[value] = true
		return repeated
	})
}

// keepDistinct drops the elements that repeat an earlier one. Those before an offset are as it left them, or fewer.
func (v *Variable) keepDistinct(from int) {
	if from == 0 || len(v.members) != from {
		v.values, v.members, from = slices.Clone(v.values), make(map[string]bool, len(v.values)), 0
	}
	kept := v.values[:from]
	for _, value := range v.values[from:] {
		if !v.members[value] {
			kept, v.members[value] = append(kept, value), true
		}
	}
	v.values = kept
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

// Shown gives the stored text of a scalar as Zsh expands it.
func (p *Proc) Shown(v *Variable, text string) string {
	if !v.Is(Numeric | Aligned | Lower | Upper) {
		return text
	}
	if v.Is(Numeric) {
		text = p.numeral(v)
	}
	if v.Is(Aligned) && v.Width > 0 {
		text = p.aligned(v, text)
	}
	switch {
	case v.Is(Lower):
		return strings.ToLower(text)
	case v.Is(Upper):
		return strings.ToUpper(text)
	}
	return text
}

func (p *Proc) aligned(v *Variable, text string) string {
	if v.Is(LeftAligned) {
		if v.Is(ZeroFilled) {
			text = strings.TrimLeft(text, "0")
		} else {
			text = strings.TrimLeft(text, " \t")
		}
		return p.Substring(text, 0, int64(v.Width)) + strings.Repeat(" ", max(v.Width-p.Length(text), 0))
	}
	n := p.Length(text)
	if n >= v.Width {
		return p.Substring(text, int64(n-v.Width), int64(n))
	}
	digits := strings.TrimLeft(text, " \t")
	if v.Is(Numeric) {
		digits = strings.TrimPrefix(strings.TrimPrefix(digits[strings.IndexByte(digits, '#')+1:], "-"), "0x")
	}
	if first, _ := utf8.DecodeRuneInString(digits); v.Is(ZeroFilled) && (v.Is(Numeric) || '0' <= first && first <= '9') {
		return text[:len(text)-len(digits)] + strings.Repeat("0", v.Width-n) + digits
	}
	return strings.Repeat(" ", v.Width-n) + text
}

// TypeName gives what ${(t)name} does.
func (v *Variable) TypeName() string {
	if v == nil || !v.isSet && v.compute == nil {
		return ""
	}
	name := "scalar"
	for _, a := range [...]struct {
		Attrs
		word string
	}{
		{Indexed, "array"}, {Associative, "association"}, {Integer, "integer"}, {Float | Scientific, "float"},
		{0, "local"}, {LeftAligned, "left"}, {RightAligned, "right_blanks"}, {ZeroFilled, "right_zeros"}, {Lower, "lower"}, {Upper, "upper"},
		{ReadOnly, "readonly"}, {Traced, "tag"}, {Tied, "tied"}, {Exported, "export"}, {Unique, "unique"},
		{Hiding, "hide"}, {HidesValue, "hideval"}, {Special, "special"},
	} {
		switch {
		case v.Is(a.Attrs & kinds):
			name = a.word
		case v.Is(a.Attrs), a.Attrs == 0 && v.IsLocal():
			name += "-" + a.word
		}
	}
	return name
}

// ZshKeys lists keys as Zsh's hash table does. Scripts should not depend on that, but their output does.
func (v *Variable) ZshKeys() []string {
	type node struct {
		key   string
		hash  uint32
		order int
	}
	nodes := make([]node, 0, len(v.entries))
	for key, e := range v.entries {
		var hash uint32
		for _, c := range []byte(key) {
			if c == 0 || 0x83 <= c && c <= 0xa2 { // Zsh stores these as two bytes
				hash, c = hash*33+0x83, c^32
			}
			hash = hash*33 + uint32(c)
		}
		nodes = append(nodes, node{key, hash, e.order})
	}
	slices.SortFunc(nodes, func(a, b node) int { return a.order - b.order })
	// Each key goes first in its bucket. A table that grows takes the keys of the old one in their order.
	for buckets := uint32(17); ; buckets *= 4 {
		held := nodes[:min(2*int(buckets), len(nodes))]
		slices.Reverse(held)
		slices.SortStableFunc(held, func(a, b node) int { return cmp.Compare(a.hash%buckets, b.hash%buckets) })
		if len(held) < 2*int(buckets) {
			break
		}
	}
	keys := make([]string, len(nodes))
	for i, n := range nodes {
		keys[i] = n.key
	}
	return keys
}
