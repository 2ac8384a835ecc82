package jq

import "slices"

func empty(*frame, item, sink) error { return nil }

func choose(condition, then, otherwise filter) filter {
	return func(f *frame, in item, emit sink) error {
		return condition(f, item{value: in.value}, func(answer item) error {
			if isTrue(answer.value) {
				return then(f, in, emit)
			}
			return otherwise(f, in, emit)
		})
	}
}

func try(body, handler filter) filter {
	return func(f *frame, in item, emit sink) error {
		caught, err := attempt(body, f, in, emit)
		if caught == nil || handler == nil {
			return err
		}
		return handler(f, in.made(caught.value), emit)
	}
}

func alternative(first, second filter) filter {
	return func(f *frame, in item, emit sink) error {
		found := false
		err := first(f, in, func(out item) error {
			if !isTrue(out.value) {
				return nil
			}
			found = true
			return emit(out)
		})
		if err != nil || found {
			return err
		}
		return second(f, in, emit)
	}
}

func (m *machine) array(items filter) filter {
	return func(f *frame, in item, emit sink) error {
		all, err := m.collect(items, f, in.value)
		if err != nil {
			return err
		}
		return emit(in.made(all))
	}
}

func (m *machine) lookUp(target, key filter, optional bool) filter {
	return func(f *frame, in item, emit sink) error {
		return key(f, item{value: in.value}, func(key item) error {
			return target(f, in, func(whole item) error {
				v, err := m.index(whole.value, key.value)
				if err == nil {
					return emit(whole.at(key.value, v))
				} else if optional {
					return nil
				}
				return err
			})
		})
	}
}

// members gives the values in an array or an object.
func members(v value) (array, error) {
	switch v := v.(type) {
	case array:
		return v, nil
	case *object:
		return v.values, nil
	}
	return nil, throw("Cannot iterate over %s", describe(v))
}

func (m *machine) iterate(optional bool) filter {
	return func(_ *frame, in item, emit sink) error {
		if optional && rank(in.value) < rank(array{}) {
			return nil
		}
		values, err := members(in.value)
		for i := 0; i < len(values) && err == nil; i++ {
			var key value
			if o, ok := in.value.(*object); ok && in.path != nil {
				key = o.keys()[i]
			} else if in.path != nil {
				key = float64(i)
			}
			if !m.tick() {
				return m.err
			}
			err = emit(in.at(key, values[i]))
		}
		return err
	}
}

// recurse keeps its own stack, so that the loops that are built on it can run for any time.
func (m *machine) recurse(next filter) filter {
	return func(f *frame, in item, emit sink) error {
		pending := []item{in}
		push := func(out item) error {
			pending = append(pending, out)
			return nil
		}
		for len(pending) > 0 && m.tick() {
			last := len(pending) - 1
			current := pending[last]
			if err := emit(current); err != nil {
				return err
			}
			pending = pending[:last]
			if err := next(f, current, push); err != nil {
				return err
			}
			slices.Reverse(pending[last:])
		}
		return m.err
	}
}

func (m *machine) count(args []filter) filter {
	bounds := []filter{args[2], args[1], args[0]}
	return func(f *frame, in item, emit sink) error {
		values := make(array, len(bounds))
		return combine(bounds, f, in.value, values, func() error {
			by, okBy := values[0].(float64)
			end, okEnd := values[1].(float64)
			n, okStart := values[2].(float64)
			if !okBy || !okEnd || !okStart {
				return throw("Range bounds must be numeric")
			}
			for ; (by > 0 && n < end || by < 0 && n > end) && m.tick(); n += by {
				if err := emit(in.made(n)); err != nil {
					return err
				}
			}
			return m.err
		})
	}
}

func limit(most, source filter) filter {
	return func(f *frame, in item, emit sink) error {
		return most.each(f, in.value, func(v value) error {
			left, ok := v.(float64)
			if !ok {
				return wrongType(v, "number required")
			} else if left == 0 {
				return nil
			}
			enough, unbounded := new(stop), left < 0
			return enough.absorb(source(f, in, func(out item) error {
				left--
				if err := emit(out); err != nil || left > 0 || unbounded {
					return err
				}
				return enough
			}))
		})
	}
}
