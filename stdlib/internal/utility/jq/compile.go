package jq

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/itchyny/gojq"
)

// A signature is the name of a function and how many arguments it takes, or that of a variable or a label.
type signature struct {
	name  string
	arity int
}

// A scope is the innermost name that code can see. A function takes no frame: it runs below the one in which it was defined.
type scope struct {
	parent *scope
	signature
	frames   int
	function *function
}

type function struct{ body filter }

func (s *scope) bind(name string) *scope {
	return &scope{parent: s, signature: signature{name: name}, frames: s.frames + 1}
}

func (s *scope) find(name string, arity int) *scope {
	for s != nil && s.signature != (signature{name, arity}) {
		s = s.parent
	}
	return s
}

// A compiler turns gojq's tree into closures. It keeps its first error.
type compiler struct {
	*machine
	problem error
}

func (c *compiler) fail(format string, args ...any) filter {
	c.problem = cmp.Or(c.problem, fmt.Errorf(format, args...))
	return identity
}

// query gives nil for what was left out.
func (c *compiler) query(q *gojq.Query, s *scope) filter {
	if q == nil {
		return nil
	} else if !c.enter() {
		return identity
	}
	defer c.leave()
	if q.Meta != nil || len(q.Imports) > 0 {
		return c.fail("ish's jq does not support modules")
	}
	for _, def := range q.FuncDefs {
		s = &scope{s, signature{def.Name, len(def.Args)}, s.frames, &function{}}
		c.define(s.function, def, s)
	}
	switch {
	case q.Term != nil:
		return c.suffixed(q.Term, s)
	case q.Left == nil:
		return identity
	case len(q.Patterns) > 0:
		return c.counted(c.binding(q, s))
	}
	return c.counted(c.operator(q.Op, c.query(q.Left, s), c.query(q.Right, s)))
}

func (m *machine) counted(run filter) filter {
	return func(f *frame, in item, emit sink) error {
		if !m.enter() {
			return m.err
		}
		err := run(f, in, emit)
		m.leave()
		return err
	}
}

func (c *compiler) define(fn *function, def *gojq.FuncDef, s *scope) {
	body := def.Body
	for _, param := range def.Args {
		s = s.bind(strings.TrimPrefix(param, "$"))
	}
	for _, param := range slices.Backward(def.Args) {
		if name, isValue := strings.CutPrefix(param, "$"); isValue {
			source := &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeFunc, Func: &gojq.Func{Name: name}}}
			body = &gojq.Query{Left: source, Patterns: []*gojq.Pattern{{Name: param}}, Right: body}
		}
	}
	fn.body = c.query(body, s)
}

func (c *compiler) call(name string, queries []*gojq.Query, s *scope) filter {
	args := make([]filter, len(queries))
	for i, q := range queries {
		args[i] = c.query(q, s)
	}
	switch found := s.find(name, len(args)); {
	case found == nil && name[0] == '$':
		return c.global(name)
	case found == nil:
		return c.builtin(signature{name, len(args)}, args, s)
	case found.function != nil:
		return invoke(found.function, args, s.frames-found.frames)
	case name[0] == '$':
		levels := s.frames - found.frames
		return func(f *frame, in item, emit sink) error { return emit(in.made(f.up(levels).value)) }
	default:
		levels := s.frames - found.frames
		return func(f *frame, in item, emit sink) error {
			argument := f.up(levels)
			return argument.filter(argument.caller, in, emit)
		}
	}
}

func invoke(fn *function, args []filter, levels int) filter {
	return func(caller *frame, in item, emit sink) error {
		f := caller.up(levels)
		for _, arg := range args {
			f = &frame{parent: f, filter: arg, caller: caller}
		}
		return fn.body(f, in, emit)
	}
}

func (c *compiler) global(name string) filter {
	switch {
	case c.globals.find(name[1:]) >= 0:
		return constant(c.globals.get(name[1:]))
	case name == "$ENV":
		return c.apply(nil, environment)
	case name == "$__loc__":
		return constant(objectOf("file", "<top-level>", "line", 1.0))
	}
	return c.fail("%s is not defined", name)
}

func (c *compiler) suffixed(t *gojq.Term, s *scope) filter {
	suffixes := t.SuffixList
	run := filter(identity)
	if t.Type == gojq.TermTypeIndex {
		suffixes = append([]*gojq.Suffix{{Index: t.Index}}, suffixes...)
	} else {
		run = c.counted(c.term(t, s))
	}
	for i, suffix := range suffixes {
		// A question mark after an index excuses that index alone.
		optional := i+1 < len(suffixes) && suffixes[i+1].Optional
		switch {
		case suffix.Iter:
			run = c.counted(pipe(run, c.iterate(optional)))
		case suffix.Index != nil:
			run = c.counted(c.lookUp(run, c.key(suffix.Index, s), optional))
		case i == 0:
			run = try(run, nil)
		}
	}
	return run
}

func (c *compiler) key(index *gojq.Index, s *scope) filter {
	switch {
	case index.Name != "":
		return constant(index.Name)
	case index.Str != nil:
		return c.text(index.Str, "", s)
	case !index.IsSlice:
		return c.query(index.Start, s)
	}
	return c.apply([]filter{or(c.query(index.End, s), constant(nil)), or(c.query(index.Start, s), constant(nil))},
		func(_ *machine, _ value, bounds array) (value, error) {
			return objectOf("start", bounds[1], "end", bounds[0]), nil
		})
}

func or(run, otherwise filter) filter {
	if run == nil {
		return otherwise
	}
	return run
}

func (c *compiler) term(t *gojq.Term, s *scope) filter {
	switch t.Type {
	case gojq.TermTypeIdentity:
		return identity
	case gojq.TermTypeRecurse:
		return c.recurse(c.iterate(true))
	case gojq.TermTypeNull:
		return constant(nil)
	case gojq.TermTypeTrue, gojq.TermTypeFalse:
		return constant(t.Type == gojq.TermTypeTrue)
	case gojq.TermTypeNumber:
		n, _ := strconv.ParseFloat(t.Number, 64) // one that is too large is infinite
		return constant(n)
	case gojq.TermTypeString, gojq.TermTypeFormat:
		if t.Str == nil {
			return c.apply([]filter{constant(t.Format[1:])}, format)
		}
		return c.text(t.Str, t.Format, s)
	case gojq.TermTypeFunc:
		return c.call(t.Func.Name, t.Func.Args, s)
	case gojq.TermTypeObject:
		return c.object(t.Object.KeyVals, s)
	case gojq.TermTypeArray:
		return c.array(or(c.query(t.Array.Query, s), empty))
	case gojq.TermTypeUnary:
		operand := c.query(&gojq.Query{Term: t.Unary.Term}, s)
		if t.Unary.Op == gojq.OpSub {
			return pipe(operand, c.apply(nil, negate))
		}
		return operand
	case gojq.TermTypeIf:
		otherwise := or(c.query(t.If.Else, s), identity)
		for _, branch := range slices.Backward(t.If.Elif) {
			otherwise = c.counted(choose(c.query(branch.Cond, s), c.query(branch.Then, s), otherwise))
		}
		return choose(c.query(t.If.Cond, s), c.query(t.If.Then, s), otherwise)
	case gojq.TermTypeTry:
		return try(c.query(t.Try.Body, s), c.query(t.Try.Catch, s))
	case gojq.TermTypeReduce:
		r := t.Reduce
		return c.fold(&gojq.Foreach{Query: r.Query, Patterns: r.Patterns, Start: r.Start, Update: r.Update}, true, s)
	case gojq.TermTypeForeach:
		return c.fold(t.Foreach, false, s)
	case gojq.TermTypeLabel:
		body := c.query(t.Label.Body, s.bind("*"+t.Label.Ident))
		return func(f *frame, in item, emit sink) error {
			label := new(stop)
			return label.absorb(body(&frame{parent: f, value: label}, in, emit))
		}
	case gojq.TermTypeBreak:
		label := s.find("*"+t.Break, 0)
		if label == nil {
			return c.fail("$*label-%s is not defined", t.Break[1:])
		}
		return func(f *frame, _ item, _ sink) error { return f.up(s.frames - label.frames).value.(*stop) }
	default:
		return c.query(t.Query, s)
	}
}

func (c *compiler) text(text *gojq.String, style string, s *scope) filter {
	if text.Queries == nil {
		return constant(text.Str)
	}
	style = cmp.Or(style, text.Format, "@text")
	parts := make([]filter, len(text.Queries))
	for i, q := range text.Queries {
		if parts[i] = c.query(q, s); q.Term.Type != gojq.TermTypeString {
			parts[i] = pipe(parts[i], c.apply([]filter{constant(style[1:])}, format))
		}
	}
	return c.apply(parts, func(m *machine, _ value, texts array) (value, error) { return join(m, texts, array{""}) })
}

// entryKey compiles the key of an object or of a pattern.
func (c *compiler) entryKey(name string, text *gojq.String, q *gojq.Query, s *scope) filter {
	switch {
	case text != nil:
		return c.text(text, "", s)
	case q != nil:
		return c.query(q, s)
	}
	return constant(strings.TrimPrefix(name, "$"))
}

func (c *compiler) object(entries []*gojq.ObjectKeyVal, s *scope) filter {
	var parts []filter // the last first, as the first varies most slowly
	for _, e := range slices.Backward(entries) {
		key, v := c.entryKey(e.Key, e.KeyString, e.KeyQuery, s), c.query(e.Val, s)
		switch isVariable := strings.HasPrefix(e.Key, "$"); {
		case isVariable && v == nil:
			v = c.call(e.Key, nil, s)
		case isVariable:
			key = c.call(e.Key, nil, s)
		case v == nil:
			v = c.lookUp(identity, key, false)
		}
		parts = append(parts, c.counted(v), key)
	}
	return c.apply(parts, func(_ *machine, _ value, values array) (value, error) {
		o := newObject(len(entries))
		for i := len(values) - 1; i > 0; i -= 2 {
			key, ok := values[i].(string)
			if !ok {
				return nil, throw("Cannot use %s as object key", describe(values[i]))
			}
			o.put(key, values[i-1])
		}
		return o, nil
	})
}
