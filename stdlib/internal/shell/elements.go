package shell

// An Element is one part of an array's value in parentheses: Value, or [Key]=Value, or [Key]+=Value.
type Element struct {
	Key, Value    string
	Keyed, Append bool
}

// SetArray assigns, as name=(…) and name+=(…) do.
func (r Ref) SetArray(elements []Element, appending bool) error {
	if r.proc.zsh {
		return r.setArrayInZsh(elements, appending)
	}
	if r.element || r.All != 0 {
		return Faultf("%s: cannot assign list to array member", r)
	}
	v, err := r.writable()
	if err != nil {
		return err
	}
	v.Attrs &^= NameRef
	v.MakeArray(Indexed)
	replaced := v.entries
	if v.isSet = true; !appending {
		v.empty()
	}
	if v.Is(Associative) && len(elements) > 0 && !elements[0].Keyed {
		elements = paired(elements)
	}
	next := v.end()
	for _, e := range elements {
		place := r.At(next)
		if e.Keyed {
			if place, err = r.subscripted(e.Key); err != nil {
				return err
			}
		} else if v.Is(Associative) {
			r.proc.Warn("%s: %s: must use subscript when assigning associative array", r.Name, e.Value)
			continue
		}
		if place.isBad() {
			r.proc.Warn("[%s]=%s: bad array subscript", e.Key, e.Value)
			continue
		}
		if e.Append && !appending && v.Is(Associative) { // Bash adds to the array that is being replaced
			v.setItem(0, place.key, replaced[place.key].value)
		}
		if err := place.assign(e.Value, e.Append); err != nil {
			return err
		}
		next = place.index + 1
	}
	return nil
}

// paired reads words as keys and values in turn.
func paired(words []Element) (pairs []Element) {
	for i, word := range words {
		if word.Keyed {
			word.Value = "[" + word.Key + "]=" + word.Value
		}
		if i%2 == 0 {
			pairs = append(pairs, Element{Key: word.Value, Keyed: true})
		} else {
			pairs[i/2].Value = word.Value
		}
	}
	return pairs
}

// SetValues makes a variable an indexed array of values.
func (p *Proc) SetValues(name string, values ...string) error {
	ref, err := p.Whole(name)
	if err != nil {
		return err
	}
	elements := make([]Element, len(values))
	for i, value := range values {
		elements[i].Value = value
	}
	return ref.SetArray(elements, false)
}
