package shell

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/value"
)

// writableInZsh is [Ref.writable]. A special array has its present elements in it.
func (r Ref) writableInZsh() (*Variable, error) {
	if v := r.proc.vars.entries[r.Name]; v.Is(ReadOnly) && r.reach == visible {
		return nil, readOnlyInZsh(r.Name)
	}
	v, err := r.writable()
	if err == nil && v.compute != nil && v.Is(Indexed) {
		v.values, v.members, v.isSet = slices.Clone(v.compute(r.proc).values), nil, true
	}
	return v, err
}

func (r Ref) assignInZsh(text string, appending bool) error {
	p := r.proc
	if r.Name == "0" {
		p.Name = text
		return nil
	}
	v, err := r.writableInZsh()
	switch {
	case err != nil:
		return err
	case v.Is(Associative) && r.element:
		if r.subscript != nil && r.subscript.From.searches() {
			return Faultf("%s: attempt to set slice of associative array", r.Name)
		}
		if appending {
			text = v.entries[r.key].value + text
		}
		v.setItem(0, r.key, text)
	case v.Is(Associative):
		return Faultf("%s: attempt to set associative array to scalar", r.Name)
	case r.element && v.isSet && !v.Is(Indexed):
		err = r.spliceText(v, text, appending)
	case r.element:
		err = r.splice(v, []string{text}, appending, true)
	case v.Is(Indexed) && p.Options.Has(KshArrays):
		r.subscript = Index(0)
		err = r.splice(v, []string{text}, appending, true)
	case v.Is(Indexed) && (appending || v.Is(Special|Tied)):
		return r.setArrayInZsh([]Element{{Value: text}}, appending)
	default:
		err = r.setScalar(v, text, appending)
	}
	p.changed(r.Name)
	return err
}

func (r Ref) setScalar(v *Variable, text string, appending bool) (err error) {
	p, old := r.proc, ""
	switch v.Attrs &^= unassigned; {
	case v.Is(Numeric):
		return r.setNumeric(text, appending)
	case appending:
		old, _ = r.Variable().Text()
		text, err = p.concat(v, old, text)
	case v.Is(Indexed):
		v.Attrs &^= Indexed | Unique
		v.empty()
	}
	if err != nil {
		return err
	}
	if v.Is(Unique) && v.Is(Tied) {
		text = strings.Join(Distinct(strings.Split(text, v.Separator)), v.Separator)
	}
	if v.text, v.isSet = text, true; v.Is(Aligned) && v.Width == 0 {
		v.Width = p.Length(text)
	}
	if p.Options.Has(AllExport) {
		v.Attrs |= Exported
	}
	return nil
}

func (r Ref) spliceText(v *Variable, text string, appending bool) error {
	old := r.proc.characters(v.text)
	first, last, err := r.proc.textRange(r.within(), old)
	if err != nil {
		return err
	}
	if first == 0 && last == 0 {
		return Faultf("%s: assignment to invalid subscript range", r.Name)
	}
	start, end := offsets(first, last, old.count)
	if end = max(start, end); appending {
		start = end
	}
	v.text = old.slice(0, start) + text + old.slice(end, int64(old.count))
	return nil
}

// within gives the subscript of an element, which [Ref.At] counts from 0.
func (r Ref) within() *Subscript {
	if r.subscript == nil {
		return Index(r.index + r.proc.origin())
	}
	return r.subscript
}

// splice replaces the elements that the subscript covers, or adds to them. Text is added to the last of them itself.
func (r Ref) splice(v *Variable, values []string, appending, isText bool) error {
	first, last, err := r.proc.itemRange(r.within(), v.values)
	if err != nil {
		return err
	}
	if first == 0 && last == 0 {
		return Faultf("%s: assignment to invalid subscript range", r.Name)
	}
	start, end := offsets(first, last, len(v.values))
	start = max(start, 0)
	if end = max(start, end); appending && isText && end > 0 {
		if start = end - 1; start < int64(len(v.values)) {
			values = []string{v.values[start] + values[0]}
		}
	} else if appending {
		start = end
	}
	if missing := start - int64(len(v.values)); missing > 0 {
		if err := r.proc.Host.Budget().Reserve(value.Product(missing, int64(value.Size))); err != nil {
			return err
		}
		v.values = append(v.values, make([]string, missing)...)
	}
	if end = min(end, int64(len(v.values))); start == 0 && len(values) == 0 { // a queue does not move the rest
		v.values = v.values[end:]
	} else {
		v.values = slices.Replace(v.values, int(start), int(end), values...)
	}
	if v.Attrs, v.isSet = v.Attrs|Indexed, true; v.Is(Unique) && len(values) > 0 {
		v.keepDistinct(0)
	}
	return nil
}

func (r Ref) setArrayInZsh(elements []Element, appending bool) error {
	v, err := r.writableInZsh()
	switch {
	case err != nil:
		return err
	case v.Is(Associative) && r.element:
		return Faultf("%s: attempt to set slice of associative array", r.Name)
	case v.Is(Associative):
		err = r.setEntries(v, elements, appending)
	case !v.Is(Indexed) && (v.Is(Special|Tied) || r.element && v.isSet):
		return Faultf("%s: attempt to assign array value to non-array", r.Name)
	case r.element:
		values := make([]string, len(elements))
		for i, e := range elements {
			values[i] = e.Value
		}
		err = r.splice(v, values, appending, false)
	default:
		err = r.setElements(v, elements, appending)
	}
	r.proc.changed(r.Name)
	return err
}

func (r Ref) setElements(v *Variable, elements []Element, appending bool) error {
	v.Attrs &^= Numeric
	if v.MakeArray(Indexed); !appending {
		v.values = make([]string, 0, len(elements))
	}
	v.isSet = true
	next, before := len(v.values), len(v.values)
	for _, e := range elements {
		if !e.Keyed && next == len(v.values) {
			v.values, next = append(v.values, e.Value), next+1
			continue
		}
		index := int64(next) + r.proc.origin()
		if e.Keyed {
			var err error
			if index, err = r.proc.Arithmetic(e.Key); err != nil {
				return err
			}
			if index < r.proc.origin() {
				return Faultf("bad subscript for direct array assignment: %s", e.Key)
			}
		}
		r.subscript = Index(index)
		if err := r.splice(v, []string{e.Value}, e.Append, true); err != nil {
			return err
		}
		next = int(index-r.proc.origin()) + 1
	}
	if v.Is(Unique) {
		v.keepDistinct(min(before, len(v.values)))
	}
	return nil
}

func (r Ref) setEntries(v *Variable, elements []Element, appending bool) error {
	keyed := slices.ContainsFunc(elements, func(e Element) bool { return e.Keyed })
	switch {
	case keyed && slices.ContainsFunc(elements, func(e Element) bool { return !e.Keyed }):
		return Faultf("bad [key]=value syntax for associative array")
	case !keyed && len(elements)%2 != 0:
		return Faultf("bad set of key/value pairs for associative array")
	case !keyed:
		elements = paired(elements)
	}
	if v.isSet = true; !appending {
		v.empty()
	}
	for _, e := range elements {
		if e.Append {
			e.Value = v.entries[e.Key].value + e.Value
		}
		v.setItem(0, e.Key, e.Value)
	}
	return nil
}

func (r Ref) unsetInZsh() error {
	p, v := r.proc, r.proc.vars.entries[r.Name]
	switch {
	case v == nil:
		return nil
	case v.Is(ReadOnly):
		return readOnlyInZsh(r.Name)
	case r.element && v.Is(Associative):
		if v.compute != nil {
			p.unsetSpecialElement(r.Name, r.key)
		}
		p.edit(r.Name, v.scope).deleteItem(0, r.key)
		return nil
	case r.element:
		if _, isSet := r.Lookup(); !isSet {
			return nil
		}
		return r.assignInZsh("", false)
	case v.Is(Special) && v.Is(Tied) || r.Name == "argv": // it keeps its meaning
		v = p.edit(r.Name, v.scope)
		v.text, v.values, v.isSet = "", nil, r.Name == "argv"
		p.changed(r.Name)
		return nil
	case v.Is(Tied) && p.vars.entries[v.Partner].Is(Tied):
		if err := p.Undeclare(v.Partner); err != nil {
			return err
		}
	}
	return p.Undeclare(r.Name)
}
