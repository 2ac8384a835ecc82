package jq

import "slices"

// An edit sets many paths in a value. It copies each container once, and then changes the copy in place.
type edit struct {
	*machine
	own map[any]bool
}

// address tells containers apart.
func address(v value) any {
	switch v := v.(type) {
	case *object:
		return v
	case array:
		if len(v) > 0 {
			return &v[0]
		}
	}
	return nil
}

func (e *edit) claim(v value) value {
	if e.own == nil {
		e.own = map[any]bool{}
	}
	e.own[address(v)] = true
	return v
}

func (e *edit) set(whole value, path array, v value) (value, error) {
	if len(path) == 0 {
		return v, nil
	} else if !e.enter() {
		return nil, e.err
	}
	defer e.leave()
	part, err := e.index(whole, path[0])
	if _, isSlice := path[0].(*object); isSlice {
		clear(e.own) // the slice shares the memory of the whole
	}
	if err == nil {
		part, err = e.set(part, path[1:], v)
	}
	if err != nil {
		return nil, err
	}
	items, isArray := whole.(array)
	switch key := path[0].(type) {
	case string:
		return e.setKey(whole, key, part), nil
	case float64:
		return e.setIndex(items, position(key, len(items)), part)
	case *object:
		start, end, _ := bounds(key, len(items), "array") // index has checked them
		if added, ok := part.(array); !ok {
			return nil, throw("A slice of an array can only be assigned another array")
		} else if (isArray || whole == nil) && e.reserve(valueSize*(len(items)+len(added))) {
			return slices.Concat(items[:start], added, items[end:]), nil
		}
	}
	return nil, throw("Cannot update field at object index of %s", typeOf(whole))
}

func (e *edit) setKey(whole value, key string, v value) value {
	switch o, ok := whole.(*object); {
	case !ok:
		return objectOf(key, v)
	case e.own[o]:
		o.put(key, v)
		return o
	case o.find(key) < 0:
		return e.with(o, key, v) // which may share memory with o
	default:
		return e.claim(e.with(o, key, v))
	}
}

func (e *edit) setIndex(items array, i int, v value) (value, error) {
	if i < 0 {
		return nil, throw("Out of bounds negative array index")
	}
	if size := max(len(items), i+1); size > len(items) || !e.own[address(items)] {
		if !e.reserve(valueSize * size) {
			return nil, e.err
		}
		items = append(make(array, 0, size), items...)[:size]
		e.claim(items)
	}
	items[i] = v
	return items, nil
}

// modify is paths |= change. A path for which change gives nothing is deleted.
func (m *machine) modify(paths, change filter) filter {
	return func(f *frame, in item, emit sink) error {
		e, result, doomed, enough := edit{machine: m}, in.value, array{}, new(stop)
		err := m.eachPath(paths, f, in.value, func(path array) error {
			old, err := m.follow(item{value: result}, path)
			if err != nil {
				return err
			}
			if before, _ := m.follow(item{value: in.value}, path); address(before.value) != address(old.value) {
				clear(e.own) // change may keep what it is given, and that may hold copies
			}
			err = change.each(f, old.value, func(v value) (err error) {
				if result, err = e.set(result, path, v); err != nil {
					return err
				}
				return enough
			})
			if err == nil {
				doomed = append(doomed, path)
			}
			return enough.absorb(err)
		})
		if err == nil && len(doomed) > 0 {
			result, err = deletePaths(m, result, array{doomed})
		}
		if err != nil {
			return err
		}
		return emit(in.made(result))
	}
}

func deletePaths(m *machine, v value, args array) (value, error) {
	given, ok := args[0].(array)
	if !ok {
		return nil, throw("Paths must be specified as an array")
	}
	paths := make([]array, len(given))
	for i, path := range slices.SortedFunc(slices.Values(given), m.compare) {
		if paths[i], ok = path.(array); !ok {
			return nil, throw("Path must be specified as array, not %s", typeOf(path))
		}
	}
	if len(paths) > 0 && len(paths[0]) == 0 {
		return nil, nil
	}
	return (&edit{machine: m}).prune(v, paths, 0)
}

// prune deletes sorted paths, which agree in the given number of keys and all have more.
func (e *edit) prune(v value, paths []array, depth int) (_ value, err error) {
	if !e.enter() {
		return nil, e.err
	}
	defer e.leave()
	var doomed array
	for len(paths) > 0 && v != nil {
		key, n := paths[0][depth], 1
		for n < len(paths) && e.equal(paths[n][depth], key) {
			n++
		}
		var part value
		if len(paths[0]) == depth+1 {
			doomed = append(doomed, key)
		} else if part, err = e.index(v, key); part != nil && err == nil {
			if part, err = e.prune(part, paths[:n], depth+1); err == nil {
				v, err = e.set(v, array{key}, part)
			}
		}
		if paths = paths[n:]; err != nil {
			return nil, err
		}
	}
	if len(doomed) == 0 {
		return v, nil
	}
	return without(v, doomed)
}

func without(v value, keys array) (value, error) {
	values, err := members(v)
	if err != nil {
		return nil, throw("Cannot delete fields from %s", typeOf(v))
	}
	o, isObject := v.(*object)
	gone := make([]bool, len(values))
	for _, key := range keys {
		var start, end int
		if name, ok := key.(string); ok && isObject {
			start = o.find(name)
			end = start + 1
		} else if isObject {
			return nil, throw("Cannot delete %s field of object", typeOf(key))
		} else if n, ok := key.(float64); ok {
			start = position(n, len(values))
			end = start + 1
		} else if slice, ok := key.(*object); !ok {
			return nil, throw("Cannot delete %s element of array", typeOf(key))
		} else if start, end, err = bounds(slice, len(values), "array"); err != nil {
			return nil, err
		}
		for i := max(start, 0); i < min(end, len(gone)); i++ {
			gone[i] = true
		}
	}
	items, fields := array{}, newObject(0)
	for i, v := range values {
		if !gone[i] && isObject {
			fields.put(o.keys()[i], v)
		} else if !gone[i] {
			items = append(items, v)
		}
	}
	if isObject {
		return fields, nil
	}
	return items, nil
}
