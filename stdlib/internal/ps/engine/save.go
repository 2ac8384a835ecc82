package engine

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A savedRunspace is the global scope in a snapshot. Values go by their place in Nodes, so references stay references.
type savedRunspace struct {
	Nodes     []savedNode
	Variables []savedVariable
	Functions map[string]int
	Aliases   []*Alias
	Strict    []int // empty unless it was set
}

type savedVariable struct {
	Name, Description           string
	Value                       int
	ReadOnly, Constant, Private bool
}

type savedNode struct {
	Kind   string // "" for a Simple value, or else the name of a type
	Simple any
	Parts  []int // items, or each key followed by its value
}

type saver struct {
	savedRunspace
	places map[ps.Value]int
	queue  []ps.Value // in the order of Nodes, which has yet to get the last of them
}

// Save implements [builtin.Saver].
func (r *Runspace) Save(h *host.Handle) (state []byte, omitted []string, err error) {
	s := &saver{places: map[ps.Value]int{}}
	s.Functions, s.Aliases = map[string]int{}, r.global.Aliases()
	for _, v := range r.global.Variables() {
		place, lost := s.add(v.Value)
		if lost != "" {
			omitted = append(omitted, fmt.Sprintf("the %s in $%s, which becomes $null", lost, v.Name))
		}
		if v.rules != nil {
			omitted = append(omitted, "the type and validation of $"+v.Name)
		}
		s.Variables = append(s.Variables, savedVariable{v.Name, v.Description, place, v.ReadOnly, v.Constant, v.Private})
	}
	for _, f := range r.global.Functions() {
		if place, lost := s.add(f.Body); lost != "" || f.Body.source == "" {
			omitted = append(omitted, "the function "+f.Name)
		} else {
			s.Functions[f.Name] = place
		}
	}
	if len(r.classes)+len(r.modules) > 0 {
		omitted = append(omitted, "classes, enums and imported modules")
	}
	if r.global.strict != nil {
		s.Strict = []int{*r.global.strict}
	}
	var out bytes.Buffer
	if err = h.Budget().Err(); err == nil {
		err = gob.NewEncoder(&out).Encode(s.savedRunspace)
	}
	return out.Bytes(), omitted, err
}

// add writes all that v leads to. lost is the type of something there that cannot be kept.
func (s *saver) add(v ps.Value) (place int, lost string) {
	place = s.place(v)
	for len(s.Nodes) < len(s.queue) {
		v := s.queue[len(s.Nodes)]
		node, parts, ok := takeApart(v)
		if !ok {
			node, parts, lost = savedNode{}, nil, "["+ps.TypeOf(v).String()+"]"
		}
		for _, part := range parts {
			node.Parts = append(node.Parts, s.place(part))
		}
		s.Nodes = append(s.Nodes, node)
	}
	return place, lost
}

func (s *saver) place(v ps.Value) int {
	switch v.(type) {
	case string, *ps.Array, *ps.Table, *ps.Object:
		if place, ok := s.places[v]; ok {
			return place
		}
		s.places[v] = len(s.queue)
	}
	s.queue = append(s.queue, v)
	return len(s.queue) - 1
}

func takeApart(v ps.Value) (node savedNode, parts []ps.Value, ok bool) {
	switch v := v.(type) {
	case nil, bool, string, int, int8, int16, int64, uint8, uint16, uint32, uint64, float32, float64:
		return savedNode{Simple: v}, nil, true
	case *ps.Array:
		parts = v.Items
	case *ps.Table:
		for key, item := range v.All() {
			parts = append(parts, key, item)
		}
	case *ps.Object:
		for _, name := range v.Names() {
			item, _ := v.Get(name)
			parts = append(parts, name, item)
		}
	case *Block:
		source := cmp.Or(v.source, v.text)
		return savedNode{Kind: ps.BlockType.String(), Simple: source}, nil, source != "" && !v.isBound()
	default:
		return node, nil, v == ps.Void
	}
	node.Kind = ps.TypeOf(v).String()
	return node, parts, emptyOf(node.Kind) != nil && !ps.IsExtended(v)
}

// isBound reports whether the block has the variables of a module or a closure.
func (b *Block) isBound() bool { return b.root != nil && b.root.parent != nil }

// emptyOf gives a new collection of a type that is kept, or else nil.
func emptyOf(kind string) ps.Value {
	for _, empty := range []ps.Value{
		ps.NewArray(), &ps.Array{Of: ps.ArrayOf(ps.StringType)}, &ps.Array{Of: ps.ArrayListType},
		ps.NewTable(nil), ps.NewTable(ps.OrderedType), ps.NewObject(nil),
	} {
		if ps.TypeOf(empty).String() == kind {
			return empty
		}
	}
	return nil
}

// Restore implements [builtin.Saver].
func (r *Runspace) Restore(_ *host.Handle, state []byte) (err error) {
	var saved savedRunspace
	if err := gob.NewDecoder(bytes.NewReader(state)).Decode(&saved); err != nil {
		return diag.New(diag.BadValue, "the snapshot is damaged: %w", err)
	}
	values := make([]ps.Value, len(saved.Nodes))
	for i, node := range saved.Nodes {
		if text, isText := node.Simple.(string); isText && node.Kind != "" {
			if values[i], err = r.translate("<script block>", text); err != nil {
				return err
			}
		} else if values[i] = node.Simple; node.Kind != "" {
			values[i] = emptyOf(node.Kind)
		}
	}
	at := func(place int) ps.Value {
		if place < 0 || place >= len(values) {
			err = diag.New(diag.BadValue, "the snapshot is damaged: a value in it leads nowhere")
			return nil
		}
		return values[place]
	}
	for i, node := range saved.Nodes {
		fill(values[i], node.Parts, at)
	}
	for _, v := range saved.Variables {
		r.global.Define(&Variable{Name: v.Name, Value: at(v.Value), ReadOnly: v.ReadOnly, Constant: v.Constant, Private: v.Private, Description: v.Description})
	}
	for name, place := range saved.Functions {
		if body, ok := at(place).(*Block); ok {
			r.global.DefineFunction(&Function{name, body})
		}
	}
	for _, alias := range saved.Aliases {
		r.global.DefineAlias(alias)
	}
	for _, version := range saved.Strict {
		r.global.SetStrictness(version)
	}
	return err
}

func fill(collection ps.Value, parts []int, at func(int) ps.Value) {
	for i, part := range parts {
		switch c := collection.(type) {
		case *ps.Array:
			c.Items = append(c.Items, at(part))
		case *ps.Table:
			if i%2 == 1 {
				c.Set(at(parts[i-1]), at(part))
			}
		case *ps.Object:
			if i%2 == 1 {
				c.Put(fmt.Sprint(at(parts[i-1])), at(part))
			}
		}
	}
}
