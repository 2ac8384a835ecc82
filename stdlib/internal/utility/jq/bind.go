package jq

import (
	"slices"

	"github.com/itchyny/gojq"
)

// A binder takes a value apart, and calls use with each frame in which the parts have their names.
type binder func(f *frame, v value, use func(*frame) error) error

// patterns compiles alternatives, which all bind the names of any.
func (c *compiler) patterns(patterns []*gojq.Pattern, s *scope) (binder, *scope) {
	if name := patterns[0].Name; len(patterns) == 1 && name != "" {
		return func(f *frame, v value, use func(*frame) error) error { return use(&frame{parent: f, value: v}) }, s.bind(name)
	}
	var names []string
	alternatives := make([]matcher, len(patterns))
	for i, p := range patterns {
		alternatives[i] = c.pattern(p, &names, s)
	}
	for _, name := range names {
		s = s.bind(name)
	}
	return func(f *frame, v value, use func(*frame) error) (err error) {
		for _, match := range alternatives {
			parts := make(array, len(names))
			err = match(f, v, parts, func() error {
				inner := f
				for _, part := range parts {
					inner = &frame{parent: inner, value: part}
				}
				return use(inner)
			})
			if _, failed := err.(*thrown); !failed { //nolint:errorlint // it is never wrapped
				break
			}
		}
		return err
	}, s
}

// A matcher puts the parts of a value in their places, and calls next for each way to do so.
type matcher func(f *frame, v value, parts array, next func() error) error

func (c *compiler) pattern(p *gojq.Pattern, names *[]string, s *scope) matcher {
	all := matcher(func(_ *frame, _ value, _ array, next func() error) error { return next() })
	if !c.enter() {
		return all
	}
	defer c.leave()
	if p.Name != "" {
		if !slices.Contains(*names, p.Name) {
			*names = append(*names, p.Name)
		}
		place := slices.Index(*names, p.Name)
		return func(_ *frame, v value, parts array, next func() error) error {
			parts[place] = v
			return next()
		}
	}
	add := func(key filter, part *gojq.Pattern) {
		earlier, find, match := all, c.counted(c.lookUp(identity, key, false)), c.pattern(part, names, s)
		all = func(f *frame, v value, parts array, next func() error) error {
			return earlier(f, v, parts, func() error {
				return find.each(f, v, func(found value) error { return match(f, found, parts, next) })
			})
		}
	}
	for i, part := range p.Array {
		add(constant(float64(i)), part)
	}
	for _, e := range p.Object {
		key := c.entryKey(e.Key, e.KeyString, e.KeyQuery, s)
		if e.Key != "" && e.Key[0] == '$' {
			add(key, &gojq.Pattern{Name: e.Key})
		}
		if e.Val != nil {
			add(key, e.Val)
		}
	}
	return all
}

// binding is source as patterns | body.
func (c *compiler) binding(q *gojq.Query, s *scope) filter {
	if left := q.Left; left.Term == nil && left.Right != nil { // gojq binds all of a + b, as jq 1.8 does, and jq 1.6 only b
		return c.query(&gojq.Query{Left: left.Left, Op: left.Op, Right: &gojq.Query{Left: left.Right, Patterns: q.Patterns, Right: q.Right}}, s)
	}
	source := c.query(q.Left, s)
	bind, inner := c.patterns(q.Patterns, s)
	body := c.query(q.Right, inner)
	return func(f *frame, in item, emit sink) error {
		return source.each(f, in.value, func(v value) error {
			return bind(f, v, func(f *frame) error { return body(f, in, emit) })
		})
	}
}

// fold is foreach or, if only the last state is wanted, reduce.
func (c *compiler) fold(loop *gojq.Foreach, onlyLast bool, s *scope) filter {
	source, start := c.query(loop.Query, s), c.query(loop.Start, s)
	bind, inner := c.patterns(loop.Patterns, s)
	update, extract := c.query(loop.Update, inner), or(c.query(loop.Extract, inner), identity)
	if onlyLast {
		extract = empty
	}
	return func(f *frame, in item, emit sink) error {
		return start(f, in, func(state item) error {
			turn := func(f *frame) error {
				before := state
				state = in.made(nil)
				return update(f, before, func(after item) error {
					state = after
					return extract(f, after, emit)
				})
			}
			if err := source.each(f, in.value, func(v value) error { return bind(f, v, turn) }); err != nil || !onlyLast {
				return err
			}
			return emit(state)
		})
	}
}
