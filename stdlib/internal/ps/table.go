package ps

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
)

// A Table is a hashtable, an ordered dictionary or a Dictionary. It keeps the order of insertion.
type Table struct {
	Extended
	Of        *Type
	MatchCase bool // set it while the table is empty
	// Order keeps the keys of a sorted dictionary.
	Order func(a, b Value) int
	// Changes counts those that end an enumeration.
	Changes int

	entries []entry
	places  map[any]int // made once there are too many entries to search
	removed int
}

type entry struct {
	key, value Value
	hash       any // nil once the entry is removed
}

// smallTable is how many names are searched one by one.
const smallTable = 8

// NewTable makes an empty table of a type; nil is hashtable.
func NewTable(of *Type) *Table {
	if of == nil {
		of = HashtableType
	}
	return &Table{Of: of, MatchCase: of.Is(DictionaryType)}
}

// Type implements [Typed].
func (t *Table) Type() *Type { return t.Of }

// Key gives a Go map key that is the same for values that .NET's Equals holds equal.
func Key(v Value, matchCase bool) any {
	type spelled struct {
		of   *Type
		text string
	}
	switch v := v.(type) {
	case nil:
		return Void
	case string:
		if !matchCase {
			return fold(v)
		}
	case *Object:
		if key := v.Type().Key; key != nil {
			return key(v)
		}
	case Decimal:
		return spelled{DecimalType, v.trimmed(0).String()}
	case Ordered:
		if formattable, ok := v.(Formattable); ok {
			if text, err := formattable.Format("o"); err == nil {
				return spelled{TypeOf(v), text}
			}
		}
		return spelled{TypeOf(v), fmt.Sprint(v)}
	case Typed:
		if !reflect.ValueOf(v).Comparable() {
			return spelled{v.Type(), fmt.Sprint(v)}
		}
	}
	return v
}

// find gives the place of a key, or a negative number: in a sorted table, the complement of where it would go.
// It folds a short string without allocating.
func (t *Table) find(key Value) int {
	if t.Order != nil {
		i, found := slices.BinarySearchFunc(t.entries, key, func(e entry, key Value) int { return t.Order(e.key, key) })
		if found && i < len(t.entries) { // a script's comparer may have removed some
			return i
		}
		return ^min(i, len(t.entries))
	}
	if text, ok := key.(string); ok && !t.MatchCase {
		var buffer [32]byte
		return t.findHash(string(appendFolded(buffer[:0], text)))
	}
	return t.findHash(Key(key, t.MatchCase))
}

func (t *Table) findHash(hash any) int {
	if t.places == nil {
		return slices.IndexFunc(t.entries, func(e entry) bool { return e.hash == hash })
	}
	if i, ok := t.places[hash]; ok {
		return i
	}
	return -1
}

// Get gives the value for a key.
func (t *Table) Get(key Value) (Value, bool) {
	if i := t.find(key); i >= 0 {
		return t.entries[i].value, true
	}
	return nil, false
}

// Set adds a key or replaces its value. It converts neither.
func (t *Table) Set(key, v Value) {
	i := t.find(key)
	if i >= 0 {
		if t.entries[i].value = v; t.Of.Generic == nil {
			t.Changes++
		}
		return
	}
	t.Changes++
	hash := Key(key, t.MatchCase)
	if t.Order != nil {
		t.entries = slices.Insert(t.entries, ^i, entry{key, v, hash})
		return
	}
	t.entries = append(t.entries, entry{key, v, hash})
	if t.places != nil {
		t.places[hash] = len(t.entries) - 1
	} else if len(t.entries) > smallTable {
		t.reindex()
	}
}

// AddLiteral adds an entry of @{ … }, whose keys must differ.
func (t *Table) AddLiteral(key, v Value) error {
	if IsNull(key) {
		return runtimeError("InvalidNullKey", "A null key is not allowed in a hash literal.")
	}
	count := t.Len()
	if t.Set(key, v); t.Len() == count {
		return runtimeError("DuplicateKeyInHashLiteral", "Duplicate keys '%s' are not allowed in hash literals.", plainText(key))
	}
	return nil
}

func (t *Table) reindex() {
	t.entries = slices.DeleteFunc(slices.Clone(t.entries), func(e entry) bool { return e.hash == nil })
	t.removed, t.places = 0, nil
	if len(t.entries) > smallTable && t.Order == nil {
		t.places = make(map[any]int, len(t.entries))
		for i, e := range t.entries {
			t.places[e.hash] = i
		}
	}
}

// Delete removes a key, and reports whether it was there.
func (t *Table) Delete(key Value) bool {
	i := t.find(key)
	if i < 0 {
		return false
	}
	if t.Of.Generic == nil || t.Order != nil {
		t.Changes++
	}
	if t.Order != nil {
		t.entries = slices.Delete(t.entries, i, i+1)
		return true
	}
	delete(t.places, t.entries[i].hash)
	t.entries[i] = entry{}
	if t.removed++; t.removed > len(t.entries)/2 {
		t.reindex()
	}
	return true
}

// spelling gives a key that the table has, as it was first written.
func (t *Table) spelling(key Value) Value { return t.entries[t.find(key)].key }

// Clear removes every key.
func (t *Table) Clear() { t.entries, t.places, t.removed = nil, nil, 0 }

// Len counts the keys.
func (t *Table) Len() int { return len(t.entries) - t.removed }

// All yields the keys and values in order.
func (t *Table) All() iter.Seq2[Value, Value] {
	return func(yield func(key, v Value) bool) {
		for _, e := range t.entries {
			if e.hash != nil && !yield(e.key, e.value) {
				return
			}
		}
	}
}

// Clone makes a shallow copy.
func (t *Table) Clone() *Table {
	clone := &Table{Of: t.Of, MatchCase: t.MatchCase, Order: t.Order, entries: t.entries}
	clone.reindex()
	return clone
}

// At gives the key and the value at a position, which must be below Len.
func (t *Table) At(position int) (key, v Value) {
	e := t.at(position)
	return e.key, e.value
}

// at gives the entry at a position, which must be below Len.
func (t *Table) at(position int) *entry {
	if t.removed > 0 {
		t.reindex()
	}
	return &t.entries[position]
}
