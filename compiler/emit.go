package compiler

import (
	"strconv"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/value"
)

// An emitter appends to one function's code and tables, and hands out its registers like a stack.
type emitter struct {
	code      *op.Function
	free      register
	constants map[constantKey]int32
	shapes    map[string]*value.Shape // shared by the whole program, so that caches hit
}

type register = int32

type constantKey struct {
	kind value.Kind
	word int64
	text string
}

// A label is a place in the code, and the jumps that wait to learn it.
type label struct {
	pc      int
	placed  bool
	waiting []int
}

func (e *emitter) emit(at ast.Node, in op.Instruction) {
	e.code.Code = append(e.code.Code, in)
	e.code.Ranges = append(e.code.Ranges, at.Span())
}

func (e *emitter) pc() int { return len(e.code.Code) }

func (e *emitter) jump(at ast.Node, in op.Instruction, to *label) {
	if to.placed {
		in.C = int32(to.pc - e.pc())
	} else {
		to.waiting = append(to.waiting, e.pc())
	}
	e.emit(at, in)
}

func (e *emitter) goTo(at ast.Node, to *label) { e.jump(at, op.Instruction{Op: op.Jump}, to) }

func (e *emitter) place(l *label) *label {
	l.pc, l.placed = e.pc(), true
	for _, from := range l.waiting {
		e.code.Code[from].C = int32(l.pc - from)
	}
	return l
}

// reserve returns the first of n new registers.
func (e *emitter) reserve(n int) register {
	first := e.free
	e.free += register(n)
	e.code.Registers = max(e.code.Registers, e.free)
	return first
}

// freeFrom gives back a register and all after it: defer e.freeFrom(e.free).
func (e *emitter) freeFrom(first register) { e.free = first }

func (e *emitter) move(at ast.Node, to, from register) {
	if to != from {
		e.emit(at, op.Instruction{Op: op.Move, A: to, B: from})
	}
}

func (e *emitter) load(at ast.Node, to register, v value.Value) {
	e.emit(at, op.Instruction{Op: op.Const, A: to, B: e.constant(v)})
}

func (e *emitter) constant(v value.Value) int32 {
	key := constantKey{kind: v.Kind()}
	switch v.Kind() {
	case value.ArrayKind, value.RecordKind:
		return add(&e.code.Constants, v)
	case value.StringKind:
		key.text = v.Str()
	default:
		key.word = v.Int()
	}
	index, ok := e.constants[key]
	if !ok {
		index = add(&e.code.Constants, v)
		e.constants[key] = index
	}
	return index
}

func (e *emitter) text(s string) int32 { return e.constant(value.String(s)) }

// field makes a cache for one instruction.
func (e *emitter) field(name string) int32 {
	e.code.Fields = append(e.code.Fields, value.FieldCache{Name: name})
	return int32(len(e.code.Fields) - 1)
}

func (e *emitter) shape(keys []string) *value.Shape {
	if len(keys) == 0 {
		return value.NewShape() // each {} grows in its own way
	}
	var id strings.Builder
	for _, key := range keys {
		id.WriteString(strconv.Quote(key))
	}
	if e.shapes[id.String()] == nil {
		e.shapes[id.String()] = value.NewShape(keys...)
	}
	return e.shapes[id.String()]
}

func (e *emitter) builtin(decl *builtin.Decl) int32 { return add(&e.code.Builtins, decl) }

func add[T any](table *[]T, item T) int32 {
	*table = append(*table, item)
	return int32(len(*table) - 1)
}
