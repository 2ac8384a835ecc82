package jq

import (
	"math"
	"slices"
)

func cannotIndex(v, key value) error {
	if name, ok := key.(string); ok && len(name) < 30 {
		return throw(`Cannot index %s with string "%s"`, typeOf(v), name)
	}
	return throw("Cannot index %s with %s", typeOf(v), typeOf(key))
}

func (m *machine) index(v, key value) (value, error) {
	items, isArray := v.(array)
	switch key := key.(type) {
	case string:
		if o, ok := v.(*object); ok {
			return o.get(key), nil
		}
	case float64:
		if i := position(key, len(items)); isArray && 0 <= i && i < len(items) && key == math.Trunc(key) {
			return items[i], nil
		} else if isArray {
			return nil, nil
		}
	case *object:
		if text, ok := v.(string); ok && m.reserve(4*len(text)) {
			letters := []rune(text)
			start, end, err := bounds(key, len(letters), "string")
			return string(letters[start:end]), err
		} else if isArray {
			start, end, err := bounds(key, len(items), "array")
			return items[start:end:end], err
		}
	case array:
		if isArray {
			return m.occurrences(items, key), nil
		}
		return nil, cannotIndex(v, key)
	default:
		return nil, cannotIndex(v, key)
	}
	if v == nil {
		return nil, nil
	}
	return nil, cannotIndex(v, key)
}

func position(index float64, length int) int {
	if index < 0 {
		return whole(index) + length
	}
	return whole(index)
}

// bounds reads a slice, which as a key is {start, end}.
func bounds(slice *object, length int, kind string) (start, end int, err error) {
	limits := [...]float64{0, float64(length)}
	for i, name := range [...]string{"start", "end"} {
		if n, ok := slice.get(name).(float64); ok && n < 0 {
			limits[i] = max(0, n+float64(length))
		} else if ok {
			limits[i] = min(n, float64(length))
		} else if slice.get(name) != nil {
			return 0, 0, throw("Start and end indices of an %s slice must be numbers", kind)
		}
	}
	start = whole(limits[0])
	return start, max(start, whole(math.Ceil(limits[1]))), nil
}

func (m *machine) occurrences(items, part array) array {
	found := array{}
	for i := 0; len(part) > 0 && i+len(part) <= len(items) && m.tick(); i++ {
		if slices.EqualFunc(items[i:i+len(part)], part, m.equal) {
			found = append(found, float64(i))
		}
	}
	return found
}

func (m *machine) eachPath(run filter, f *frame, in value, use func(array) error) error {
	return run(f, item{in, &step{}}, func(out item) error {
		if out.path.lost {
			return throw("Invalid path expression with result %s", preview(out.value, 29))
		}
		keys := array{}
		for s := out.path; s.parent != nil; s = s.parent {
			keys = append(keys, s.key)
		}
		slices.Reverse(keys)
		m.work += len(keys)
		return use(keys)
	})
}

func (m *machine) follow(in item, path value) (item, error) {
	keys, ok := path.(array)
	if !ok {
		return in, throw("Path must be specified as an array")
	}
	for _, key := range keys {
		v, err := m.index(in.value, key)
		if err != nil {
			return in, err
		}
		in = in.at(key, v)
	}
	return in, nil
}
