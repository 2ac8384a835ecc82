package shell

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Attrs are the attributes of a variable. Snapshots hold them as numbers, so add new ones last.
type Attrs uint32

// The attributes, in the order of [AttrLetters].
const (
	Indexed Attrs = 1 << iota
	Associative
	Integer
	NameRef
	ReadOnly
	Traced
	Exported
	Capitalized
	Lower
	Upper
)

// AttrLetters has the option of declare for each attribute.
const AttrLetters = "aAinrtxclu"

// Has reports whether any of the attributes is present.
func (a Attrs) Has(some Attrs) bool { return a&some != 0 }

// String gives the letters, as declare -p does.
func (a Attrs) String() string {
	var letters []byte
	for i := range len(AttrLetters) {
		if a.Has(1 << i) {
			letters = append(letters, AttrLetters[i])
		}
	}
	return string(letters)
}

// A Variable is a scalar or an array. The methods that read one also work on nil, which is a name that is not declared.
type Variable struct {
	Attrs Attrs
	Layout
	isSet bool
	text  string

	growing *strings.Builder // has what += last made, and room for more
	members map[string]bool  // of a Unique array, so that += need not search it

	values  []string // of an indexed array, in order
	indexes []int64  // of those values; nil while they run from 0 with no gap
	entries map[string]entry
	added   int // how many keys entries has had

	scope   int       // 0 is the global one
	outer   *Variable // the one that it hides
	epoch   uint64
	compute func(*Proc) *Variable // of a variable such as RANDOM
}

type entry struct {
	value string
	order int
}

func scalar(text string) *Variable { return &Variable{isSet: true, text: text} }

func array(values ...string) *Variable {
	return &Variable{Attrs: Indexed, isSet: true, values: values}
}

// Is reports whether the variable has any of the attributes.
func (v *Variable) Is(some Attrs) bool { return v != nil && v.Attrs.Has(some) }

// IsSet reports whether it was ever given a value, be that an empty array.
func (v *Variable) IsSet() bool { return v != nil && v.isSet }

// IsLocal reports whether it belongs to a function or to one command.
func (v *Variable) IsLocal() bool { return v != nil && v.scope > 0 }

// Text gives what $name expands to, and whether that is set.
func (v *Variable) Text() (string, bool) {
	switch {
	case v == nil:
		return "", false
	case v.Attrs.Has(Indexed | Associative):
		return v.item(0, "0")
	}
	return v.text, v.isSet
}

// Len counts the elements.
func (v *Variable) Len() int {
	switch {
	case !v.IsSet():
		return 0
	case v.Is(Indexed | Associative):
		return len(v.values) + len(v.entries)
	}
	return 1
}

// Values gives the elements in order. Do not change them.
func (v *Variable) Values() []string {
	switch {
	case !v.IsSet():
		return nil
	case v.Is(Indexed):
		return v.values
	case v.Is(Associative):
		values := v.Keys()
		for i, key := range values {
			values[i] = v.entries[key].value
		}
		return values
	}
	return []string{v.text}
}

// Keys gives the subscripts, in the order of [Variable.Values].
func (v *Variable) Keys() []string {
	if v.Is(Associative) {
		return v.hashOrder()
	}
	keys := make([]string, v.Len())
	for i := range keys {
		keys[i] = strconv.FormatInt(v.indexAt(i), 10)
	}
	return keys
}

// ValuesFrom gives the elements from an index on. A negative one counts from the end.
func (v *Variable) ValuesFrom(index int64) []string {
	values := v.Values()
	if index < 0 {
		index += v.end()
	}
	if index < 0 {
		return nil
	}
	i, _ := v.search(index)
	return values[min(i, len(values)):]
}

// hashOrder lists keys as Bash's hash table does. Scripts should not depend on that, but their output does.
func (v *Variable) hashOrder() []string {
	buckets := uint32(1024)
	for len(v.entries) > 2*int(buckets) {
		buckets *= 4
	}
	type placed struct {
		key    string
		bucket uint32
		order  int
	}
	all := make([]placed, 0, len(v.entries))
	for key, e := range v.entries {
		hash := uint32(2166136261) // FNV-1, over signed bytes
		for i := range len(key) {
			hash = hash*16777619 ^ uint32(int8(key[i]))
		}
		all = append(all, placed{key, hash % buckets, e.order})
	}
	slices.SortFunc(all, func(a, b placed) int { return cmp.Or(cmp.Compare(a.bucket, b.bucket), b.order-a.order) })
	keys := make([]string, len(all))
	for i, p := range all {
		keys[i] = p.key
	}
	return keys
}

func (v *Variable) indexAt(i int) int64 {
	if v.indexes == nil {
		return int64(i)
	}
	return v.indexes[i]
}

// end is one more than the highest index.
func (v *Variable) end() int64 {
	if n := v.Len(); n > 0 {
		return v.indexAt(n-1) + 1
	}
	return 0
}

// search gives where an index is among the values, or would go.
func (v *Variable) search(index int64) (int, bool) {
	if v != nil && v.indexes != nil {
		return slices.BinarySearch(v.indexes, index)
	}
	n := int64(v.Len())
	return int(min(index, n)), index < n
}

// item takes the key of an associative array, and the index of anything else.
func (v *Variable) item(index int64, key string) (string, bool) {
	if v.Is(Associative) {
		e, ok := v.entries[key]
		return e.value, ok
	}
	if i, ok := v.search(index); ok {
		return v.Values()[i], true
	}
	return "", false
}

func (v *Variable) setItem(index int64, key, value string) {
	v.isSet = true
	if v.Is(Associative) {
		e, ok := v.entries[key]
		if v.entries == nil {
			v.entries = map[string]entry{}
		}
		if !ok {
			v.added++
			e.order = v.added
		}
		v.entries[key] = entry{value, e.order}
		return
	}
	i, found := v.search(index)
	if found {
		v.values[i] = value
		return
	}
	if v.indexes != nil || int64(i) != index {
		v.makeSparse()
		v.indexes = slices.Insert(v.indexes, i, index)
	}
	v.values = slices.Insert(v.values, i, value)
}

func (v *Variable) deleteItem(index int64, key string) {
	if v.Is(Associative) {
		delete(v.entries, key)
		return
	}
	i, found := v.search(index)
	if !found {
		return
	}
	if v.indexes != nil || i < len(v.values)-1 {
		v.makeSparse()
		v.indexes = without(v.indexes, i)
	}
	v.values = without(v.values, i)
}

// without takes constant time at either end, as a queue and a stack need.
func without[T any](items []T, i int) []T {
	if i == 0 {
		return items[1:]
	}
	return slices.Delete(items, i, i+1)
}

func (v *Variable) makeSparse() {
	if v.indexes == nil {
		v.indexes = make([]int64, len(v.values))
		for i := range v.indexes {
			v.indexes[i] = int64(i)
		}
	}
}

// MakeArray turns a scalar into an Indexed or Associative array, whose element 0 is its value.
func (v *Variable) MakeArray(kind Attrs) {
	if v.Is(Indexed | Associative) {
		return
	}
	text, isSet := v.text, v.isSet
	v.Attrs, v.text = v.Attrs|kind, ""
	if isSet {
		v.setItem(0, "0", text)
	}
}

func (v *Variable) empty() { v.values, v.indexes, v.entries, v.members = nil, nil, nil, nil }

func (v *Variable) clone() *Variable {
	c := *v
	c.growing, c.members = nil, nil
	c.values, c.indexes, c.entries = slices.Clone(v.values), slices.Clone(v.indexes), maps.Clone(v.entries)
	return &c
}
