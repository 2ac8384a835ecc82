package ps

// Index is v[key]. A collection of keys gives an array.
func Index(c *Context, v, key Value) (Value, error) {
	if IsNull(v) {
		return nil, runtimeError("NullArray", "Cannot index into a null array.")
	}
	if IsNull(key) {
		return nil, nullIndex()
	}
	pick := func(key Value) (Value, bool, error) {
		item, found, err := indexOne(c, v, key)
		if !found && err == nil && c.isStrict(3) {
			err = outOfBounds()
		}
		return item, found, err
	}
	if _, many := key.(Enumerable); !many || TypeOf(v).Rank > 1 {
		item, _, err := pick(key)
		return item, err
	}
	picked := NewArray()
	return picked, Each(key, func(key Value) error {
		item, found, err := pick(key)
		if found {
			picked.Items = append(picked.Items, item)
		}
		return err
	})
}

func indexOne(c *Context, v, key Value) (item Value, found bool, err error) {
	switch v := v.(type) {
	case *Array:
		n, found, err := v.position(c, key)
		if found {
			item = v.Items[n]
		} else if RecordOf(err) != nil && v.Shape == nil {
			err = nil
		}
		return item, found, err
	case Indexed:
		item, err = v.Index(c, key)
		return item, true, err
	case *Table:
		if n, ok := key.(int); ok && v.Of == OrderedType {
			if n, ok = within(n, v.Len()); ok {
				item = v.at(n).value
			}
			return item, true, nil
		}
		if key, err = v.KeyFor(c, key); err == nil {
			item, _ = v.Get(key)
		}
		return item, true, err
	}
	n, err := ToInt(c, key)
	if err != nil {
		return nil, true, nil //nolint:nilerr // a key that is no number finds nothing
	}
	switch v := v.(type) {
	case string:
		item, found = charAt(c, v, n)
	case Enumerable:
		items := Items(v)
		if n, found = within(n, len(items)); found {
			item = items[n]
		}
	default:
		if _, found = within(n, 1); found {
			item = v
		}
	}
	return item, found, nil
}

func charAt(c *Context, s string, n int) (Value, bool) {
	if isNarrow(c, s) {
		if n, ok := within(n, len(s)); ok {
			return Char(s[n]), true
		}
		return nil, false
	}
	units := subjectOf(s).units
	if n, ok := within(n, len(units)); ok {
		return Char(units[n]), true
	}
	return nil, false
}

// within resolves an index that counts from the end if it is negative.
func within(n, length int) (int, bool) {
	if n < 0 {
		n += length
	}
	return n, 0 <= n && n < length
}

// SetIndex is v[key] = x.
func SetIndex(c *Context, v, key, x Value) error {
	switch {
	case IsNull(v):
		return runtimeError("NullArray", "Cannot index into a null array.")
	case IsNull(key):
		return nullIndex()
	}
	switch v := v.(type) {
	case Indexed:
		return v.SetIndex(c, key, OrNull(x))
	case *Table:
		if n, ok := key.(int); ok && v.Of == OrderedType {
			if n < 0 || n >= v.Len() {
				return Fail("System.ArgumentOutOfRangeException", "Specified argument was out of the range of valid values. (Parameter 'index')")
			}
			key = v.at(n).key
		}
		return v.Store(c, key, x)
	case *Array:
		return v.store(c, key, x)
	}
	return runtimeError("CannotIndex", "Unable to index into an object of type \"%s\".", TypeOf(v).Name)
}

// position finds the item for an index, or for one in each dimension.
func (a *Array) position(c *Context, key Value) (at int, found bool, err error) {
	if a.Shape == nil {
		at, err = ToInt(c, key)
		at, found = within(at, len(a.Items))
		return at, found && err == nil, err
	}
	keys := Items(key)
	if len(keys) != len(a.Shape) {
		return 0, false, runtimeError("NeedMultidimensionalIndex", "You cannot index into a %d dimensional array with index [%s].", len(a.Shape), keysText(key))
	}
	for i, length := range a.Shape {
		n, err := ToInt(c, keys[i])
		if n, found = within(n, length); !found || err != nil {
			return 0, false, err
		}
		at = at*length + n
	}
	return at, true, nil
}

func keysText(keys Value) string {
	text, _ := Join(nil, Items(keys), ",") // without a Context nothing fails
	return text
}

func (a *Array) store(c *Context, key, x Value) error {
	if _, many := key.(Enumerable); many && a.Shape == nil {
		return runtimeError("ArraySliceAssignmentFailed", "Array assignment to [%s] failed because assignment to slices is not supported.", keysText(key))
	}
	x, err := Convert(c, OrNull(x), a.Type().Element())
	if err != nil {
		return err
	}
	switch n, found, err := a.position(c, key); {
	case err != nil:
		return err
	case found:
		a.Own()[n] = x
		return nil
	case a.IsFixed():
		return outOfBounds()
	}
	return outOfList()
}

// KeyFor converts a key to the table's type of keys.
func (t *Table) KeyFor(c *Context, key Value) (Value, error) {
	if len(t.Of.Args) == 0 {
		return key, nil
	}
	return Convert(c, key, t.Of.Args[0])
}

// Store is Set, with the key and the value converted to the table's types.
func (t *Table) Store(c *Context, key, v Value) (err error) {
	if key, err = t.KeyFor(c, key); err != nil {
		return err
	}
	if v, err = Convert(c, v, t.Of.Element()); err != nil {
		return err
	}
	t.Set(key, v)
	return c.reserve(1, 4*valueSize)
}

func nullIndex() error {
	return runtimeError("NullArrayIndex", "Index operation failed; the array index evaluated to null.")
}

func outOfBounds() error {
	return Fail("System.IndexOutOfRangeException", "Index was outside the bounds of the array.")
}

func outOfList() error {
	return Fail("System.ArgumentOutOfRangeException",
		"Index was out of range. Must be non-negative and less than the size of the collection. (Parameter 'index')")
}
