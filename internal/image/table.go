package image

import (
	"cmp"
	"math"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// A Table holds values flat, each once, so that what they share stays shared and no depth needs recursion.
type Table struct {
	Texts []string
	Nodes []Node // each after its parts
	Cells []Ref  // only these can lead round in a circle
}

// A Ref is a Bool or a number, or else says where a value is in the list for its kind.
type Ref struct {
	Kind value.Kind
	Word int64
}

// A Node is an Array, a Record or a Function.
type Node struct {
	Kind  value.Kind
	Parts []Ref // items, values or captures
	Keys  []Ref
	Code  *Code
}

// A Code names a builtin, or else a function of a [Program].
type Code struct {
	Builtin           string
	Program, Function int
	Range             diag.Range
}

// partSize is about what a part takes in the table, its index and the bytes.
const partSize = 64

type writer struct {
	Table
	budget *host.Budget
	codeOf func(value.Code) (Code, bool)
	seen   map[value.Identity]Ref
	cells  []*value.Cell // in the order of Table.Cells, which has yet to get the last of them
	size   int           // of the texts, which are not copied until all is written
	lost   string
}

func newWriter(budget *host.Budget, codeOf func(value.Code) (Code, bool)) *writer {
	return &writer{budget: budget, codeOf: codeOf, seen: map[value.Identity]Ref{}}
}

// add writes all that v leads to. lost is the type of something there that cannot be kept.
func (w *writer) add(v value.Value) (ref Ref, lost string, err error) {
	w.lost = ""
	ref, err = w.tree(v)
	for err == nil && len(w.Cells) < len(w.cells) {
		var content Ref
		content, err = w.tree(w.cells[len(w.Cells)].Value)
		w.Cells = append(w.Cells, content)
	}
	if err == nil && int64(w.size) > w.budget.Limits().Memory {
		err = w.budget.OutOfMemory()
	}
	return ref, w.lost, err
}

// An unfinished node has the refs of its first few parts.
type unfinished struct {
	Node
	of    value.Value
	parts []value.Value
}

func (w *writer) tree(root value.Value) (Ref, error) {
	stack := []unfinished{{parts: []value.Value{root}}}
	for len(stack[0].Parts) == 0 {
		if err := cmp.Or(w.budget.Err(), w.budget.Reserve(partSize)); err != nil {
			return Ref{}, err
		}
		top := &stack[len(stack)-1]
		if len(top.Parts) == len(top.parts) {
			w.seen[top.of.Identity()] = Ref{top.Kind, int64(len(w.Nodes))}
			w.Nodes, stack = append(w.Nodes, top.Node), stack[:len(stack)-1]
		} else if ref, next := w.visit(top.parts[len(top.Parts)]); next != nil {
			stack = append(stack, *next)
		} else {
			top.Parts = append(top.Parts, ref)
		}
	}
	return stack[0].Parts[0], nil
}

// visit gives the Ref of v, or else the node that must be finished first.
func (w *writer) visit(v value.Value) (Ref, *unfinished) {
	if ref, ok := w.seen[v.Identity()]; ok {
		return ref, nil
	}
	ref := Ref{Kind: v.Kind()}
	switch ref.Kind {
	case value.NullKind, value.UnsetKind:
	case value.BoolKind:
		if v.IsTrue() {
			ref.Word = 1
		}
	case value.IntKind:
		ref.Word = v.Int()
	case value.FloatKind:
		ref.Word = int64(math.Float64bits(v.Float()))
	case value.StringKind:
		ref.Word, w.Texts, w.size = int64(len(w.Texts)), append(w.Texts, v.Str()), w.size+len(v.Str())
		w.seen[v.Identity()] = ref
	case value.CellKind:
		ref.Word, w.cells = int64(len(w.cells)), append(w.cells, v.Cell())
		w.seen[v.Identity()] = ref
	case value.ArrayKind:
		return ref, &unfinished{Node{Kind: ref.Kind}, v, v.Items()}
	case value.RecordKind:
		keys := make([]Ref, v.Record().Len())
		for i, key := range v.Record().Keys() {
			keys[i], _ = w.visit(value.String(key))
		}
		return ref, &unfinished{Node{Kind: ref.Kind, Keys: keys}, v, v.Record().Values()}
	case value.FunctionKind:
		if code, ok := w.codeOf(v.Function().Code); ok {
			return ref, &unfinished{Node{Kind: ref.Kind, Code: &code}, v, v.Function().Captures}
		}
		fallthrough
	default:
		ref, w.lost = Ref{}, v.TypeName()
	}
	return ref, nil
}

type reader struct {
	*Table
	nodes   []value.Value
	cells   []value.Cell
	damaged bool
}

// values gives what the refs of globals stand for.
func (t *Table) values(globals []Ref, codeOf func(c Code, captures int) (value.Code, error)) ([]value.Value, error) {
	r := &reader{Table: t, cells: make([]value.Cell, len(t.Cells))}
	var record value.RecordBuilder
	for _, node := range t.Nodes {
		var v value.Value
		switch {
		case node.Kind == value.ArrayKind:
			v = value.Array(r.all(node.Parts, value.AnyKind))
		case node.Kind == value.RecordKind && len(node.Keys) == len(node.Parts):
			for i, part := range node.Parts {
				key, ok := at(t.Texts, node.Keys[i].Word)
				r.damaged = r.damaged || !ok
				record.Set(key, r.value(part, value.AnyKind))
			}
			v = record.Build()
		case node.Kind == value.FunctionKind && node.Code != nil:
			code, err := codeOf(*node.Code, len(node.Parts))
			if err != nil {
				return nil, err
			}
			v = value.NewFunction(code, r.all(node.Parts, value.AnyKind|1<<value.CellKind))
		default:
			r.damaged = true
		}
		r.nodes = append(r.nodes, v)
	}
	const variable = value.AnyKind | 1<<value.UnsetKind
	for i, content := range r.all(t.Cells, variable) {
		r.cells[i].Value = content
	}
	values := r.all(globals, variable)
	if r.damaged {
		return nil, Damaged("a value in it leads nowhere")
	}
	return values, nil
}

func (r *reader) all(refs []Ref, allowed value.Kinds) []value.Value {
	values := make([]value.Value, len(refs))
	for i, ref := range refs {
		values[i] = r.value(ref, allowed)
	}
	return values
}

func (r *reader) value(ref Ref, allowed value.Kinds) (v value.Value) {
	ok := true
	switch ref.Kind {
	case value.NullKind:
	case value.UnsetKind:
		v = value.Unset()
	case value.BoolKind:
		v = value.Bool(ref.Word != 0)
	case value.IntKind:
		v = value.Int(ref.Word)
	case value.FloatKind:
		var err error
		v, err = value.Finite(math.Float64frombits(uint64(ref.Word)))
		ok = err == nil
	case value.StringKind:
		var text string
		text, ok = at(r.Texts, ref.Word)
		v = value.String(text)
	case value.CellKind:
		if _, ok = at(r.cells, ref.Word); ok {
			v = value.CellValue(&r.cells[ref.Word])
		}
	default:
		v, ok = at(r.nodes, ref.Word)
	}
	r.damaged = r.damaged || !ok || !allowed.Has(v.Kind())
	return v
}
