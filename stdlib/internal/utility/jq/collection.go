package jq

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

func length(m *machine, v value, _ array) (value, error) {
	switch v := v.(type) {
	case bool:
		return nil, wrongType(v, "has no length")
	case float64:
		return math.Abs(v), nil
	case string:
		m.work += len(v) / bytesPerWork
		return float64(utf8.RuneCountInString(v)), nil
	case nil:
		return 0.0, nil
	}
	values, err := members(v)
	return float64(len(values)), err
}

func keys(sorted bool) native {
	return func(m *machine, v value, _ array) (value, error) {
		values, err := members(v)
		if err != nil || !m.reserve(2*valueSize*len(values)) {
			return nil, wrongType(v, "has no keys")
		} else if o, ok := v.(*object); ok && sorted {
			return arrayOf(o.sortedKeys()), nil
		} else if ok {
			return arrayOf(o.keys()), nil
		}
		indexes := make(array, len(values))
		for i := range indexes {
			indexes[i] = float64(i)
		}
		return indexes, nil
	}
}

func has(_ *machine, v value, args array) (value, error) {
	switch v := v.(type) {
	case nil:
		return false, nil
	case *object:
		if key, ok := args[0].(string); ok {
			return v.find(key) >= 0, nil
		}
	case array:
		if i, ok := args[0].(float64); ok {
			return 0 <= i && i < float64(len(v)), nil
		}
	}
	return nil, throw("Cannot check whether %s has a %s key", typeOf(v), typeOf(args[0]))
}

func contains(m *machine, v value, args array) (value, error) {
	if rank(v) != rank(args[0]) {
		return nil, wrongTypes(v, args[0], "cannot have their containment checked")
	}
	return m.contains(v, args[0]), nil
}

func (m *machine) contains(a, b value) bool {
	if !m.enter() {
		return false
	}
	defer m.leave()
	if whole, part, ok := both[string](a, b); ok {
		m.work += len(whole) / bytesPerWork
		return strings.Contains(whole, part)
	} else if whole, parts, ok := both[array](a, b); ok {
		return !slices.ContainsFunc(parts, func(part value) bool {
			return !slices.ContainsFunc(whole, func(v value) bool { return m.contains(v, part) })
		})
	} else if whole, parts, ok := both[*object](a, b); ok {
		return !slices.ContainsFunc(parts.keys(), func(key string) bool {
			return whole.find(key) < 0 || !m.contains(whole.get(key), parts.get(key))
		})
	}
	return m.equal(a, b)
}

// sum adds up in time that grows with the total, which adding in pairs would not.
func sum(m *machine, v value, _ array) (total value, err error) {
	values, err := members(v)
	values = slices.DeleteFunc(slices.Clone(values), func(v value) bool { return v == nil })
	if len(values) > 0 && !slices.ContainsFunc(values, func(v value) bool { return rank(v) != rank(values[0]) }) {
		switch values[0].(type) {
		case string:
			return join(m, values, array{""})
		case array:
			return flatten(m, values, array{1.0})
		case *object:
			merged := newObject(0)
			for _, v := range values {
				o := v.(*object)
				for i := 0; i < len(o.values) && m.tick(); i++ {
					merged.put(o.keys()[i], o.values[i])
				}
			}
			return merged, nil
		}
	}
	for i := 0; i < len(values) && err == nil && m.tick(); i++ {
		total, err = m.add(total, values[i])
	}
	return total, err
}

func flatten(m *machine, v value, args array) (value, error) {
	depth, ok := args[0].(float64)
	if !ok || depth < 0 {
		return nil, throw("flatten depth must not be negative")
	}
	values, err := members(v)
	return m.flatten(array{}, values, depth), err
}

func (m *machine) flatten(flat, values array, depth float64) array {
	for _, v := range values {
		if !m.enter() {
			break
		}
		if inner, ok := v.(array); ok && depth > 0 {
			flat = m.flatten(flat, inner, depth-1)
		} else {
			flat = append(flat, v)
		}
		m.leave()
	}
	return flat
}

func setPath(m *machine, v value, args array) (value, error) {
	path, ok := args[0].(array)
	if !ok {
		return nil, throw("Path must be specified as an array")
	}
	return (&edit{machine: m}).set(v, path, args[1])
}

// sortBy orders an array by another of keys and, if grouped, gathers the items whose keys are equal.
func sortBy(grouped bool) native {
	return func(m *machine, v value, args array) (value, error) {
		items, keys, ok := both[array](v, args[0])
		if !ok || len(items) != len(keys) || !m.reserve(2*valueSize*len(items)) {
			return nil, wrongType(v, "cannot be sorted, as it is not an array")
		}
		order := make([]int, len(items))
		for i := range order {
			order[i] = i
		}
		slices.SortFunc(order, func(i, j int) int { return cmp.Or(m.compare(keys[i], keys[j]), i-j) })
		sorted, groups, start := make(array, len(items)), array{}, 0
		for n, i := range order {
			if sorted[n] = items[i]; grouped && (n+1 == len(order) || !m.equal(keys[i], keys[order[n+1]])) {
				groups, start = append(groups, sorted[start:n+1]), n+1
			}
		}
		if grouped {
			return groups, nil
		}
		return sorted, nil
	}
}

// extreme gives the first of the least items, or the last of the greatest.
func extreme(greatest bool) native {
	return func(m *machine, v value, args array) (value, error) {
		items, keys, ok := both[array](v, args[0])
		if !ok || len(items) != len(keys) {
			return nil, wrongTypes(v, args[0], "cannot be iterated over")
		} else if len(items) == 0 {
			return nil, nil
		}
		best := 0
		for i, key := range keys {
			if m.compare(key, keys[best]) >= 0 == greatest {
				best = i
			}
		}
		return items[best], nil
	}
}
