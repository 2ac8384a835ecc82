package ps

// Index is v[key]. A collection of keys gives an array.
func Index(c *Context, v, key Value) (Value, error) {
	if IsNull(v) {
		return nil, runtimeError("NullArray", "Cannot index into a null array.")
	}
	if IsNull(key) {
		return nil, nullIndex()
	}
	if _, many := key.(Enumerable); !many {
		item, found, err := indexOne(c, v, key)
		if !found && err == nil && c.isStrict(3) {
			return nil, outOfBounds()
		}
		return item, err
	}
	picked := NewArray()
	return picked, Each(key, func(key Value) error {
		item, found, err := indexOne(c, v, key)
		if found {
			picked.Items = append(picked.Items, item)
		}
		return err
	})
}

func indexOne(c *Context, v, key Value) (item Value, found bool, err error) {
	switch v := v.(type) {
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
		if _, isList := v.(Enumerable); !isList && TypeOf(v) != StringType {
			return nil, true, nil
		}
		return nil, false, err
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
				return outOfList()
			}
			key = v.at(n).key
		}
		return v.Store(c, key, x)
	case *Array:
		return v.store(c, key, x)
	}
	return runtimeError("CannotIndex", "Unable to index into an object of type %s.", TypeOf(v).Name)
}

func (a *Array) store(c *Context, key, x Value) error {
	n, err := ToInt(c, key)
	if err != nil {
		return err
	}
	if x, err = Convert(c, OrNull(x), a.Type().Element()); err != nil {
		return err
	}
	n, ok := within(n, len(a.Items))
	switch {
	case ok:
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
