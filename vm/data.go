package vm

import (
	"slices"

	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

const maxScratch = 64 << 10

func (t *thread) format(parts []value.Value) (_ value.Value, err error) {
	text := t.scratch[:0]
	for _, part := range parts {
		if text, err = value.AppendText(text, part, t.budget); err != nil {
			return value.Null(), err
		}
	}
	if cap(text) <= maxScratch {
		t.scratch = text
	}
	return value.String(string(text)), nil
}

func (t *thread) field(v value.Value, cache *value.FieldCache, flags uint16) (value.Value, error) {
	if v.IsRecord() {
		if place := cache.Find(v.Record()); place != nil {
			return *place, nil
		}
	}
	switch {
	case !v.IsRecord() && flags&op.Lenient == 0:
	case flags&op.OrNull != 0:
		return value.Null(), nil
	case flags&op.OrUnset != 0:
		return value.Unset(), nil
	}
	return value.Null(), t.noField(v, cache.Name)
}

func (t *thread) index(v, key value.Value, flags uint16) (value.Value, error) {
	item, found, err := value.Lookup(v, key, &t.runes)
	switch {
	case err != nil:
		return item, err
	case found:
		return item, nil
	case flags&op.OrNull != 0:
		return value.Null(), nil
	}
	return item, value.Missing(v, key, &t.runes)
}

func omit(v value.Value, shape *value.Shape) value.Value {
	var rest value.RecordBuilder
	for key, field := range v.Record().All() {
		if !slices.Contains(shape.Keys(), key) {
			rest.Set(key, field)
		}
	}
	return rest.Build()
}

// kept readies a value to be stored. It must come before the container is
// owned, since the value may hold the container.
func kept(v value.Value, flags uint16) value.Value {
	if flags&op.PutBack == 0 {
		v.Freeze()
	}
	return v
}

// setField fills cache, if there is one, for the next time.
func (t *thread) setField(record value.Value, name string, v value.Value, flags uint16, cache *value.FieldCache) (value.Value, error) {
	if !record.IsRecord() {
		return record, diag.New(diag.BadArg, "cannot set the field %s of %s", value.Key(name), value.Describe(record))
	}
	v = kept(v, flags)
	record, err := record.Own(t.budget)
	if err != nil {
		return record, err
	}
	var place *value.Value
	if cache != nil {
		place = cache.Find(record.Record())
	}
	if place == nil {
		if place, err = record.Record().Place(name, t.budget); err != nil {
			return record, err
		}
	}
	*place = v
	return record, nil
}

func (t *thread) setIndex(container, key, v value.Value, flags uint16) (value.Value, error) {
	switch {
	case container.IsRecord() && key.IsString():
		return t.setField(container, key.Str(), v, flags, nil)
	case container.IsString():
		return container, diag.New(diag.BadArg, "cannot change part of a String").
			WithHint("make a new one: s = s[:i] + text + s[i + 1:]")
	case !container.IsArray() || !key.IsInt():
		return container, value.BadIndex(container, key)
	}
	i, ok := value.Position(key.Int(), len(container.Items()))
	if !ok {
		return container, value.Missing(container, key, &t.runes).WithHint("to add an item, write xs += [item]")
	}
	v = kept(v, flags)
	container, err := container.Own(t.budget)
	if items, ok := container.OwnedItems(); ok {
		items[i] = v
	}
	return container, err
}

func (t *thread) addTo(v, more value.Value) (value.Value, error) {
	if v.IsArray() && more.IsArray() {
		return v.Append(more.Items(), t.budget)
	}
	return value.Add(v, more, t.budget)
}

func (t *thread) push(v value.Value, items []value.Value) (value.Value, error) {
	if v.IsArray() {
		return v.Append(items, t.budget)
	}
	return value.Add(v, value.ArrayOf(items...), t.budget)
}

func (t *thread) extend(array, more value.Value) (value.Value, error) {
	if !more.IsArray() {
		return array, diag.New(diag.BadArg, "only an Array can be spread here, not %s", value.Describe(more))
	}
	if len(array.Items()) == 0 {
		more.Freeze()
		return more, nil
	}
	return array.Append(more.Items(), t.budget)
}

func (t *thread) merge(record, more value.Value) (_ value.Value, err error) {
	if !more.IsRecord() {
		return record, diag.New(diag.BadArg, "only a Record can be spread here, not %s", value.Describe(more))
	}
	if record.Record().Len() == 0 {
		more.Freeze()
		return more, nil
	}
	for key, field := range more.Record().All() {
		if record, err = t.setField(record, key, field, 0, nil); err != nil {
			break
		}
	}
	return record, err
}

func (t *thread) shrink(v, from, to value.Value) (value.Value, error) {
	if !v.IsArray() {
		return value.Slice(v, from, to, &t.runes)
	}
	start, end, err := value.Bounds(v, from, to, &t.runes)
	if err != nil {
		return v, err
	}
	return v.Shrink(start, end), nil
}
