package shell

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/shell/arith"
)

// maxReferences bounds a chain of name references.
const maxReferences = 8

// A Ref is a variable or one of its elements, once name references have been followed and its subscript evaluated.
type Ref struct {
	proc    *Proc
	Name    string
	All     byte // '@' or '*' if that was the subscript
	element bool
	reach   reach
	index   int64
	key     string

	subscript *Subscript // in Zsh, of an element or a range
}

// A reach says which of the variables that have a name a Ref is for.
type reach uint8

const (
	visible reach = iota
	global
	nowhere // name references went round in a circle, or led to an element of an element
)

// IsName reports whether s can name a variable.
func IsName(s string) bool {
	for i := range len(s) {
		if c := s[i]; c != '_' && (c|0x20 < 'a' || c|0x20 > 'z') && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return s != ""
}

// SplitReference takes name or name[subscript] apart, and reports whether the text is one of those.
func SplitReference(text string) (name, subscript string, ok bool) {
	name, subscript, indexed := strings.Cut(text, "[")
	subscript, closed := strings.CutSuffix(subscript, "]")
	return name, subscript, IsName(name) && (!indexed || closed && subscript != "")
}

// Locate finds what a name or name[subscript] in a string refers to. The subscript is expanded.
func (p *Proc) Locate(reference string) (Ref, error) { return p.locate(reference, 0) }

func (p *Proc) locate(reference string, depth int) (Ref, error) {
	name, subscript, ok := SplitReference(reference)
	if !ok {
		return Ref{}, Faultf("`%s': not a valid identifier", reference)
	}
	ref, err := p.whole(name, depth)
	if err != nil || subscript == "" {
		return ref, err
	}
	return ref.Subscript(subscript)
}

// Whole refers to a variable, or to what it is a name reference for.
func (p *Proc) Whole(name string) (Ref, error) { return p.whole(name, 0) }

func (p *Proc) whole(name string, depth int) (Ref, error) {
	v := p.vars.entries[name]
	switch {
	case !v.Is(NameRef) || v.text == "":
		return Ref{proc: p, Name: name}, nil
	case depth < maxReferences && v.text != name:
		return p.locate(v.text, depth+1)
	}
	if p.Warn("warning: %s: circular name reference", name); v.IsLocal() {
		return Ref{proc: p, Name: name, reach: global}, nil
	}
	return Ref{proc: p, Name: name, reach: nowhere}, nil
}

// Named refers to the variable that [Proc.Declare] gives. It follows no name reference.
func (p *Proc) Named(name string, where Where) Ref {
	if where == Global {
		return Ref{proc: p, Name: name, reach: global}
	}
	return Ref{proc: p, Name: name}
}

// Subscript refers to an element of the same variable, by a subscript that has yet to be expanded.
func (r Ref) Subscript(subscript string) (_ Ref, err error) {
	switch {
	case subscript == "@", subscript == "*":
		r.All = subscript[0]
		return r, nil
	case strings.ContainsAny(subscript, "$`\"'\\") && (!r.proc.zsh || strings.ContainsAny(subscript, "$`")):
		if subscript, err = r.proc.Expand(subscript, AsWord); err != nil {
			return r, err
		}
	}
	return r.subscripted(subscript)
}

// Element refers to an element, by its key or by arithmetic that gives its index.
func (p *Proc) Element(name, subscript string) (Ref, error) {
	ref, err := p.Whole(name)
	if err != nil {
		return ref, err
	}
	return ref.subscripted(subscript)
}

func (r Ref) subscripted(subscript string) (Ref, error) {
	if r.proc.zsh {
		return r.subscriptedInZsh(subscript)
	}
	if r.element { // a name reference gave it a subscript already, and elements have none
		r.reach, r.index = nowhere, 0
		return r, nil
	}
	if r.Variable().Is(Associative) {
		r.element, r.key = true, subscript
		return r, nil
	}
	index, err := r.proc.Arithmetic(subscript)
	return r.At(index), err
}

// At refers to an element of the same variable. A negative index counts from the end.
func (r Ref) At(index int64) Ref {
	switch v := r.Variable(); {
	case v.Is(Associative):
		r.key = strconv.FormatInt(index, 10)
	case index < 0:
		r.index = index + v.end()
	default:
		r.index = index
	}
	r.element = true
	return r
}

// IsElement reports whether it has a subscript other than @ or *.
func (r Ref) IsElement() bool { return r.element }

// Variable gives the variable, or nil if it is not declared. Do not change it.
func (r Ref) Variable() *Variable {
	v := r.proc.Declared(r.Name)
	for r.reach == global && v.IsLocal() {
		v = v.outer
	}
	if r.reach == nowhere {
		return nil
	}
	return v
}

// writable gives the variable for an assignment, making it if need be.
func (r Ref) writable() (*Variable, error) {
	switch {
	case r.reach == visible:
		return r.proc.writable(r.Name)
	case r.reach == nowhere:
		return nil, Faultf("%s: the name reference leads to no variable", r.Name)
	case r.Variable().Is(ReadOnly):
		return nil, readOnly(r.Name)
	}
	return r.proc.edit(r.Name, 0), nil
}

func (r Ref) String() string {
	switch {
	case r.All != 0:
		return r.Name + "[" + string(r.All) + "]"
	case !r.element:
		return r.Name
	case r.Variable().Is(Associative):
		return r.Name + "[" + r.key + "]"
	}
	return r.Name + "[" + strconv.FormatInt(r.index, 10) + "]"
}

// Lookup gives the value, and whether it is set.
func (r Ref) Lookup() (string, bool) {
	if r.proc.zsh {
		return r.lookupInZsh()
	}
	switch v := r.Variable(); {
	case r.All != 0:
		return strings.Join(v.Values(), " "), v.Len() > 0
	case !r.element:
		return v.Text()
	case r.index < 0:
		r.proc.Warn("%s: bad array subscript", r.Name)
		return "", false
	default:
		return v.item(r.index, r.key)
	}
}

// Get gives the value. With nounset on, that it is unset ends the shell.
func (r Ref) Get() (string, error) {
	text, isSet := r.Lookup()
	if !isSet {
		return "", r.proc.Unbound(r.String())
	}
	return text, nil
}

// Unbound gives the error, if any, for the use of a parameter that is not set.
func (p *Proc) Unbound(name string) error {
	if !p.Options.Has(NoUnset) {
		return nil
	}
	if p.zsh {
		return Faultf("%s: parameter not set", strings.TrimPrefix(name, "$"))
	}
	return p.Fatal("%s: unbound variable", name)
}

// Set assigns, as = does.
func (r Ref) Set(text string) error { return r.assign(text, false) }

// Append assigns, as += does.
func (r Ref) Append(text string) error { return r.assign(text, true) }

// isBad reports whether its subscript is one that cannot be assigned to.
func (r Ref) isBad() bool {
	return r.All != 0 || r.element && (r.index < 0 || r.key == "" && r.Variable().Is(Associative))
}

func (r Ref) assign(text string, appending bool) error {
	p := r.proc
	if p.zsh {
		return r.assignInZsh(text, appending)
	}
	if r.isBad() {
		return Faultf("%s: bad array subscript", r)
	}
	v, err := r.writable()
	if err != nil {
		return err
	}
	if v.Attrs.Has(Integer|Capitalized|Lower|Upper|NameRef) || appending {
		if text, err = r.convert(v, text, appending); err != nil {
			return err
		}
		if v, err = r.writable(); err != nil { // arithmetic may have run anything
			return err
		}
	}
	switch {
	case r.element:
		v.MakeArray(Indexed)
		v.setItem(r.index, r.key, text)
	case v.Attrs.Has(Indexed | Associative):
		v.setItem(0, "0", text)
	default:
		v.text, v.isSet = text, true
		if p.Options.Has(AllExport) {
			v.Attrs |= Exported
		}
	}
	p.changed(r.Name)
	return nil
}

// convert gives what a variable, which must be writable, stores for text.
func (r Ref) convert(v *Variable, text string, appending bool) (string, error) {
	old, attrs := "", v.Attrs
	if appending {
		old, _ = r.Lookup()
	}
	if attrs.Has(Integer) {
		sum, err := r.proc.Arithmetic(text)
		if err != nil {
			return "", err
		}
		before, err := r.proc.Arithmetic(old)
		return strconv.FormatInt(before+sum, 10), err
	}
	text, err := r.proc.concat(v, old, text)
	switch {
	case attrs.Has(NameRef):
		if _, _, ok := SplitReference(text); !ok {
			return "", Faultf("`%s': not a valid identifier", text)
		}
	case attrs.Has(Upper):
		text = strings.ToUpper(text)
	case attrs.Has(Lower):
		text = strings.ToLower(text)
	case attrs.Has(Capitalized) && text != "":
		first, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(first)) + strings.ToLower(text[size:])
	}
	return text, err
}

// Unset removes the variable or the element.
func (r Ref) Unset() error {
	if r.proc.zsh {
		return r.unsetInZsh()
	}
	v := r.Variable()
	isArray := v.Is(Indexed | Associative)
	switch {
	case v == nil:
		return nil
	case r.element && r.index < 0:
		return Faultf("[%d]: bad array subscript", r.index-v.end())
	case !isArray && (r.index != 0 || r.All != 0):
		return Faultf("%s: not an array variable", r.Name)
	case !isArray || !r.element && r.All == 0 || v.Is(ReadOnly):
		return r.proc.Undeclare(r.Name)
	}
	v, err := r.writable()
	switch {
	case r.All == 0:
		v.deleteItem(r.index, r.key)
	case v.Is(Associative):
		v.deleteItem(0, string(r.All))
	default:
		v.empty()
	}
	return err
}

// Set assigns to a variable.
func (p *Proc) Set(name, text string) error {
	ref, err := p.Whole(name)
	if err != nil {
		return err
	}
	return ref.Set(text)
}

// Arithmetic evaluates text as $((…)) does once it has been expanded.
func (p *Proc) Arithmetic(text string) (int64, error) {
	if n, ok := arith.Decimal(text); ok {
		return n, nil
	}
	if p.zsh {
		result, err := p.Calculate(text)
		return result.Int(), err
	}
	// A subscript comes back through here, where the evaluator cannot count it.
	const deepest = 1024
	if p.calculating++; p.calculating > deepest {
		p.calculating--
		return 0, Faultf("%s: expression recursion level exceeded", text)
	}
	defer func() { p.calculating-- }()
	return arith.Eval(text, func(reference string) (arith.Place, error) {
		if err := p.Host.Budget().Step(1); err != nil {
			return nil, err
		}
		return p.Locate(reference)
	})
}

// concat joins two strings, in amortised constant time when old is what it gave last for the variable.
func (p *Proc) concat(v *Variable, old, more string) (string, error) {
	if old == "" {
		return more, nil
	}
	if err := p.Host.Budget().Reserve(len(more)); err != nil {
		return "", err
	}
	if v.growing == nil || v.growing.String() != old {
		v.growing = new(strings.Builder)
		v.growing.WriteString(old)
	}
	v.growing.WriteString(more)
	return v.growing.String(), nil
}
