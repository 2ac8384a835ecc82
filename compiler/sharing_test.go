package compiler_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ish-lang/ish"
)

// This file checks value semantics against a model that copies everything.
//
// Every generated value is a tree: an Array of one or more Ints and trees, or a Record
// with the fields a and b. Each piece of a program is made as source and as a Go function at once.

type tree struct {
	leaf   int
	items  []tree // nil for a leaf
	record bool
}

func (t tree) String() string {
	switch {
	case t.items == nil:
		return fmt.Sprint(t.leaf)
	case t.record:
		return fmt.Sprintf("{a: %v, b: %v}", t.items[0], t.items[1])
	}
	var parts []string
	for _, item := range t.items {
		parts = append(parts, item.String())
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (t tree) size() int {
	size := 1
	for _, item := range t.items {
		size += item.size()
	}
	return size
}

// changed returns a copy of t with the part at path replaced.
func (t tree) changed(path []int, change func(tree) tree) tree {
	if len(path) == 0 {
		return change(t)
	}
	t.items = slices.Clone(t.items)
	t.items[path[0]] = t.items[path[0]].changed(path[1:], change)
	return t
}

// A program is generated as it is run by the model, so each step can fit the values that it meets.
type program struct {
	*rand.Rand
	source  strings.Builder
	values  map[string]tree
	mutable []string
	names   []string // in scope
	printed []string
	count   int
}

func (p *program) fresh(prefix string) string {
	p.count++
	return fmt.Sprint(prefix, p.count)
}

// place picks a variable and a path into it.
func (p *program) place(names []string) (name, text string, path []int, at tree) {
	name = names[p.IntN(len(names))]
	text, at = name, p.values[name]
	for at.items != nil && p.IntN(2) == 0 {
		i := p.IntN(len(at.items))
		if at.record {
			text += "." + "ab"[i:i+1]
		} else {
			text += fmt.Sprintf("[%d]", i)
		}
		path, at = append(path, i), at.items[i]
	}
	return name, text, path, at
}

func (p *program) expr(depth int) (string, tree) {
	choice := p.IntN(14)
	if depth == 0 || choice < 3 {
		if _, text, _, at := p.place(p.names); at.size() < 40 {
			return text, at
		}
		p.count++
		return fmt.Sprintf("[%d]", p.count), tree{items: []tree{{leaf: p.count}}}
	}
	x, v := p.expr(depth - 1)
	switch choice {
	case 3:
		y, w := p.expr(depth - 1)
		return fmt.Sprintf("[%s, %s]", x, y), tree{items: []tree{v, w}}
	case 4:
		y, w := p.expr(depth - 1)
		return fmt.Sprintf("({a: %s, b: %s})", x, y), tree{items: []tree{v, w}, record: true}
	case 5:
		return "same(" + x + ")", v
	case 6:
		return "later(" + x + ")()", v
	case 7:
		return fmt.Sprintf("(%s ?? 0)", x), v
	case 8:
		return fmt.Sprintf("front(%s, if true { %s })", x, p.write(depth-1)), v
	case 9:
		return fmt.Sprintf("after(%s, fn() { %s })", x, p.write(depth-1)), v
	case 10:
		return fmt.Sprintf("(try { %s } finally { %s })", x, p.write(depth-1)), v
	case 11:
		return fmt.Sprintf("(match %s { _ if if true { %s; false } => 0, m => m })", x, p.write(depth-1)), v
	case 12:
		return fmt.Sprintf("(fn() => %s)()", x), v
	default:
		if v.items == nil || v.record {
			return x, v
		}
		return fmt.Sprintf("(%s | take(1) | map(fn(item) { %s; item }) | first)", x, p.write(depth-1)), v.items[0]
	}
}

// write makes an assignment. Its right side runs first, and may itself change the place.
func (p *program) write(depth int) string {
	x, v := p.expr(depth)
	name, text, path, at := p.place(p.mutable)
	isArray := at.items != nil && !at.record
	source, change := text+" = "+x, func(tree) tree { return v }
	switch choice := p.IntN(6); {
	case choice < 2 && isArray:
		source = text + " += [" + x + "]"
		change = func(old tree) tree { return tree{items: append(slices.Clone(old.items), v)} }
	case choice == 2 && isArray && v.items != nil && !v.record:
		source = text + " += " + x
		change = func(old tree) tree { return tree{items: slices.Concat(old.items, v.items)} }
	case choice == 3 && isArray && len(at.items) > 1:
		source = fmt.Sprintf("%s; %s = %[2]s[1:]", x, text)
		change = func(old tree) tree { return tree{items: old.items[1:]} }
	}
	p.values[name] = p.values[name].changed(path, change)
	return source
}

func (p *program) declare(name string, v tree, mutable bool) {
	p.values[name], p.names = v, append(p.names, name)
	if mutable {
		p.mutable = append(p.mutable, name)
	}
}

func (p *program) block(depth int) {
	names, mutable := len(p.names), len(p.mutable)
	for range 3 + p.IntN(6) {
		p.statement(depth)
	}
	for _, name := range p.names[names:] {
		if p.IntN(3) > 0 {
			fmt.Fprintf(&p.source, "print(%s)\n", name)
			p.printed = append(p.printed, p.values[name].String())
		}
	}
	p.names, p.mutable = p.names[:names], p.mutable[:mutable]
}

func (p *program) statement(depth int) {
	choice := p.IntN(9)
	if choice < 4 {
		fmt.Fprintln(&p.source, p.write(p.IntN(3)))
		return
	}
	name := p.fresh("v")
	x, v := p.expr(p.IntN(3))
	switch {
	case choice == 4:
		fmt.Fprintf(&p.source, "let mut %s = %s\n", name, x)
		p.declare(name, v, true)
	case choice == 5 && v.record:
		fmt.Fprintf(&p.source, "let {b: %s} = %s\n", name, x)
		p.declare(name, v.items[1], false)
	case choice == 6 && depth > 0 && v.items != nil && !v.record:
		// Only the last turn does anything, but each looks at what the loop goes through.
		fmt.Fprintf(&p.source, "let mut turn = 0\nfor %s in %s {\nturn += 1\nif turn < %d { continue }\n", name, x, len(v.items))
		p.scoped(name, v.items[len(v.items)-1], depth)
		p.source.WriteString("}\n")
	case choice == 7 && depth > 0:
		fmt.Fprintf(&p.source, "fn run_%s(%[1]s) {\n", name)
		p.scoped(name, v, depth)
		fmt.Fprintf(&p.source, "}\nrun_%s(%s)\n", name, x)
	default:
		fmt.Fprintf(&p.source, "let %s = %s\n", name, x)
		p.declare(name, v, false)
	}
}

func (p *program) scoped(name string, v tree, depth int) {
	names, mutable := len(p.names), len(p.mutable)
	p.declare(name, v, p.IntN(2) == 0)
	p.block(depth - 1)
	fmt.Fprintf(&p.source, "print(%s)\n", name)
	p.printed = append(p.printed, p.values[name].String())
	p.names, p.mutable = p.names[:names], p.mutable[:mutable]
}

func generateProgram(seed uint64) *program {
	p := &program{Rand: rand.New(rand.NewPCG(seed, 0)), values: map[string]tree{}}
	p.source.WriteString(`fn same(x) { x }
fn later(x) { fn() => x }
fn front(x, _) { x }
fn after(x, action) { action(); x }
`)
	// Variables at the top of a file, and those in a function, are stored differently.
	inFunction := seed%2 == 0
	if inFunction {
		p.source.WriteString("fn main() {\n")
	}
	p.source.WriteString("let mut root = [0]\n")
	p.declare("root", tree{items: []tree{{}}}, true)
	p.block(2)
	p.source.WriteString("print(root)\n")
	p.printed = append(p.printed, p.values["root"].String())
	if inFunction {
		p.source.WriteString("}\nmain()\n")
	}
	return p
}

func TestValuesBehaveAsCopies(t *testing.T) {
	var stdout strings.Builder
	session, err := ish.NewSession(ish.Options{Stdout: &stdout})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	for seed := range uint64(1500) {
		p := generateProgram(seed)
		run := session.Run
		if seed%4 == 1 {
			run = session.Eval
		}
		stdout.Reset()
		_, err := run(t.Context(), ish.Script{Source: p.source.String()})
		if want := strings.Join(p.printed, "\n") + "\n"; err != nil || stdout.String() != want {
			t.Fatalf("seed %d:\n%s\nerror: %v\ngot:\n%swant:\n%s", seed, &p.source, err, &stdout, want)
		}
	}
}
