// Package summary tells of a value in few tokens: its shape, a sample of it, or one page.
package summary

import (
	"maps"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/value"
)

const (
	ellipsis = "…"
	// A shape names so many fields in all, and goes so many levels down.
	maxFields, maxLevels = 40, 4
	maxKeyLength         = 40
)

// Shape gives the type that all of values have, such as array<record{id:int,note?:str|null}>.
// Its length does not depend on theirs.
func Shape(values ...value.Value) string {
	if len(values) == 0 {
		return "any"
	}
	// Outer fields get the room first.
	level, room := []*shape{{values: values}}, maxFields
	top := level[0]
	for depth := 0; len(level) > 0; depth++ {
		var next []*shape
		for _, s := range level {
			next = append(next, s.fill(depth < maxLevels, &room)...)
		}
		level = next
	}
	return top.String()
}

// A shape is what is common to the values at one place.
type shape struct {
	values  []value.Value
	kinds   value.Kinds
	item    *shape
	fields  map[string]*shape
	records int
	open    bool // some fields are not named
}

// fill reads the values, and gives the shapes within, which have yet to be filled.
func (s *shape) fill(descend bool, room *int) (within []*shape) {
	for _, v := range s.values {
		s.kinds |= 1 << v.Kind()
		switch {
		case !descend:
		case v.IsArray() && len(v.Items()) > 0:
			if s.item == nil {
				s.item = new(shape)
				within = append(within, s.item)
			}
			s.item.values = append(s.item.values, v.Items()...)
		case v.IsRecord():
			if s.records++; s.fields == nil {
				s.fields = map[string]*shape{}
			}
			for key, field := range v.Record().All() {
				if s.fields[key] == nil && *room > 0 {
					s.fields[key] = new(shape)
					within, *room = append(within, s.fields[key]), *room-1
				}
				if known := s.fields[key]; known != nil {
					known.values = append(known.values, field)
				} else {
					s.open = true
				}
			}
		}
	}
	return within
}

func (s *shape) String() string {
	var choices []string
	for kind := value.BoolKind; kind <= value.OpaqueKind; kind++ {
		switch {
		case !s.kinds.Has(kind):
		case kind == value.StringKind:
			choices = append(choices, "str")
		case kind == value.ArrayKind && s.item != nil:
			choices = append(choices, "array<"+s.item.String()+">")
		case kind == value.RecordKind && s.fields != nil:
			choices = append(choices, "record{"+s.fieldList()+"}")
		default:
			choices = append(choices, strings.ToLower(kind.String()))
		}
	}
	if s.kinds.Has(value.NullKind) {
		choices = append(choices, "null")
	}
	return strings.Join(choices, "|")
}

func (s *shape) fieldList() string {
	var fields []string
	for _, key := range slices.Sorted(maps.Keys(s.fields)) {
		name, field := value.Key(Clip(key, maxKeyLength)), s.fields[key]
		if len(field.values) < s.records {
			name += "?"
		}
		fields = append(fields, name+":"+field.String())
	}
	if s.open {
		fields = append(fields, ellipsis)
	}
	return strings.Join(fields, ",")
}
