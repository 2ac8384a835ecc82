package shell

import "strconv"

// A Want says what is wanted of an association: the (k) and (v) flags.
type Want uint8

// With neither, it is the values, or the keys if a subscript searches those.
const (
	WantKeys Want = 1 << iota
	WantValues
)

// Fetch gives a parameter of Zsh, or the part of it that a subscript names. The subscript may be nil.
func (p *Proc) Fetch(name string, s *Subscript, want Want) (Value, error) {
	v := p.vars.entries[name]
	if v != nil && v.compute != nil {
		if s != nil && s.From.Flags == "" && want == 0 && v.Is(Associative) {
			if text, isSet, known := p.specialElement(name, s.From.key()); known {
				return Value{Text: text, IsSet: isSet}, nil
			}
		}
		v = p.Declared(name)
	}
	var whole Value
	switch {
	case name == "@" || name == "*":
		whole = ArrayValue(p.Params)
	case name == "" || name[0] < 'A':
		whole.Text, whole.IsSet = p.Special(name)
	case !v.IsSet():
		return Value{}, nil
	case v.Is(Associative):
		return p.fetchEntries(v, s, want)
	case v.Is(Indexed):
		whole = ArrayValue(v.values)
	default:
		whole = ScalarValue(p.Shown(v, v.text))
	}
	if s == nil {
		return whole, nil
	}
	return p.Select(whole, s, want == WantKeys && whole.IsArray)
}

func (p *Proc) fetchEntries(v *Variable, s *Subscript, want Want) (Value, error) {
	if s != nil && !s.From.searches() {
		key := s.key()
		e, isSet := v.entries[key]
		if want == WantKeys && isSet {
			return ScalarValue(key), nil
		}
		return Value{Text: e.value, IsSet: isSet}, nil
	}
	keys := v.ZshKeys()
	if s != nil {
		var err error
		if keys, err = p.matchingKeys(v, keys, &s.From); err != nil {
			return Value{}, err
		}
		if want == 0 && s.From.has("iI") {
			want = WantKeys
		}
	}
	items := make([]string, 0, len(keys))
	for _, key := range keys {
		if want&WantKeys != 0 {
			items = append(items, key)
		}
		if want != WantKeys {
			items = append(items, v.entries[key].value)
		}
	}
	return ArrayValue(items), nil
}

func (s *Subscript) key() string {
	if s.To != nil {
		return s.From.key() + "," + s.To.key()
	}
	return s.From.key()
}

func (p *Proc) matchingKeys(v *Variable, keys []string, b *Bound) (found []string, err error) {
	var matches func(string) bool
	if !b.has("kK") || b.has("e") {
		if matches, err = p.matcher(b); err != nil {
			return nil, err
		}
	}
	for _, key := range keys {
		var fits bool
		switch {
		case matches == nil: // the keys are the patterns
			pattern, err := p.ZshPattern(key)
			fits = err == nil && pattern.Match(b.key())
		case b.has("rR"):
			fits = matches(v.entries[key].value)
		default:
			fits = matches(key)
		}
		if fits {
			if found = append(found, key); b.has("rik") {
				break
			}
		}
	}
	return found, nil
}

// Entry gives the value of an association for a key.
func (v *Variable) Entry(key string) string { return v.entries[key].value }

// Within refers to the part of the same variable that one of Zsh's subscripts names.
func (r Ref) Within(s *Subscript) (Ref, error) {
	r.element, r.subscript = true, s
	if r.proc.vars.entries[r.Name].Is(Associative) {
		r.key = s.key()
		return r, nil
	}
	err := r.proc.settleSubscript(s)
	r.index = s.From.Number
	return r, err
}

func (r Ref) subscriptedInZsh(text string) (Ref, error) {
	s, err := r.proc.parseSubscript(text, r.proc.vars.entries[r.Name].Is(Associative))
	if err != nil {
		return r, err
	}
	return r.Within(s)
}

func (r Ref) lookupInZsh() (string, bool) {
	if r.element {
		r.subscript = r.within()
	}
	part, err := r.proc.Fetch(r.Name, r.subscript, 0)
	return part.Join(" "), part.IsSet && err == nil
}

// Parameter refers to a variable, or to a positional parameter if the name is a number.
func (p *Proc) Parameter(name string) (Ref, error) {
	if IsName(name) {
		return Ref{proc: p, Name: name}, nil
	}
	switch n, err := strconv.ParseUint(name, 10, 31); {
	case name == "@" || name == "*":
		return Ref{proc: p, Name: "argv"}, nil
	case err != nil:
		return Ref{}, Faultf("not an identifier: %s", name)
	case n == 0:
		return Ref{proc: p, Name: name}, nil
	default:
		return Ref{proc: p, Name: "argv"}.Within(Index(int64(n) - 1 + p.origin()))
	}
}

// FetchReference is [Proc.Fetch] for name[subscript] in a text, whose subscript has yet to be expanded.
func (p *Proc) FetchReference(reference string, want Want) (Value, error) {
	ref, err := p.Locate(reference)
	if err != nil {
		return Value{}, err
	}
	return p.Fetch(ref.Name, ref.subscript, want)
}
