package reparse

import (
	"reflect"

	"github.com/ish-lang/ish/grammar/ast"
)

// A mover copies trees, and maps each offset in them to a new one.
// It works by reflection, so that it knows every kind of node.
type mover func(offset int) int

func (m mover) file(file *ast.File) *ast.File {
	moved := &ast.File{Dialect: file.Dialect, Body: file.Body, Comments: file.Comments}
	m.move(reflect.ValueOf(moved).Elem())
	return moved
}

// move changes v in place, after replacing whatever it refers to with a copy.
func (m mover) move(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(m.copy(v.Elem()))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			v.Set(m.copy(v))
		}
	case reflect.Slice:
		if n := v.Len(); n > 0 {
			items := reflect.MakeSlice(v.Type(), n, n)
			reflect.Copy(items, v)
			for i := range n {
				m.move(items.Index(i))
			}
			v.Set(items)
		}
	case reflect.Struct:
		if r, ok := v.Addr().Interface().(*ast.Range); ok {
			r.Start, r.End = m(r.Start), m(r.End)
			return
		}
		for i := range v.NumField() {
			m.move(v.Field(i))
		}
	default:
	}
}

func (m mover) copy(pointer reflect.Value) reflect.Value {
	node := reflect.New(pointer.Type().Elem())
	node.Elem().Set(pointer.Elem())
	m.move(node.Elem())
	if name, ok := node.Interface().(*ast.Ident); ok && name.Start == name.End {
		name.Name = "" // it was never typed
	}
	return node
}
