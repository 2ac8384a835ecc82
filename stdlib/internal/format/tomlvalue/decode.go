// Package tomlvalue reads and writes TOML, keeping the order of keys.
package tomlvalue

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// treeBytesPerByte is about what the tree of tables takes for each byte of text.
const treeBytesPerByte = 30

// Decode reads a document. Dates and times become Strings, spelt as they were written.
//
// It builds on the library's parser, as the library's decoder forgets the order of
// keys, and takes a time that grows with the square of their number.
func Decode(text string, meter value.Meter) (value.Value, error) {
	if err := meter.Reserve(len(text) * treeBytesPerByte); err != nil {
		return value.Null(), err
	}
	text = strings.ReplaceAll(text, "\r\n", "\n") // in multi-line strings too
	var d decoder
	root := new(node)
	table := root
	for d.parser.Reset([]byte(text)); d.parser.NextExpression(); {
		var err error
		if expression := d.parser.Expression(); expression.Kind == unstable.KeyValue {
			err = d.assign(table, expression)
		} else {
			table, err = d.header(root, expression)
		}
		if err != nil {
			return value.Null(), err
		}
	}
	if err, ok := errors.AsType[*unstable.ParserError](d.parser.Error()); ok {
		// The highlight is the end of the same array, or nil at the end of the text.
		offset := min(cap(d.parser.Data())-cap(err.Highlight), len(text))
		if strings.HasPrefix(text[offset:], "\r") {
			err.Message = "a line ends in CR alone, and TOML needs LF or CRLF"
		}
		return value.Null(), d.fail(unstable.Range{Offset: uint32(offset)}, "%s", err.Message)
	}
	return d.build(root), d.parser.Error()
}

// A node is a key's value so far.
type node struct {
	origin origin
	depth  int
	keys   []string
	fields map[string]*node
	tables []*node
	value  value.Value
}

// An origin is how a node came to be, which decides what may still be added to it.
type origin uint8

const (
	implied     origin = iota // a, by [a.b]
	dotted                    // a, by a.b = 1
	headed                    // by [a]
	arrayOfRows               // by [[a]]
	assigned                  // by a = 1
)

type decoder struct {
	parser  unstable.Parser
	records value.RecordBuilder
}

func (d *decoder) fail(at unstable.Range, format string, args ...any) *diag.Error {
	start := d.parser.Shape(at).Start
	return diag.New(diag.BadValue, "bad TOML at line %d, column %d: %s", start.Line, start.Column, fmt.Sprintf(format, args...))
}

// define follows an expression's dotted key from n. New tables on the way get the origin via, and the last node gets last.
func (d *decoder) define(n *node, expression *unstable.Node, via, last origin) (*node, error) {
	for parts := expression.Key(); parts.Next(); {
		if n.origin == arrayOfRows {
			n = n.tables[len(n.tables)-1]
		}
		if n.depth >= value.MaxDepth {
			return nil, value.TooDeep()
		}
		key := string(parts.Node().Data)
		child, exists := n.fields[key]
		if !exists {
			if child = (&node{origin: via, depth: n.depth + 1}); n.fields == nil {
				n.fields = map[string]*node{}
			}
			n.keys, n.fields[key] = append(n.keys, key), child
		}
		allowed := child.origin == via || via == implied && child.origin != assigned
		if parts.IsLast() {
			allowed = !exists || last == headed && child.origin == implied || last == arrayOfRows && child.origin == last
			child.origin = last
		}
		if !allowed {
			return nil, d.fail(parts.Node().Raw, "%s is already defined", value.Key(key))
		}
		n = child
	}
	return n, nil
}

// header returns the table that [a] or [[a]] opens.
func (d *decoder) header(root *node, expression *unstable.Node) (*node, error) {
	if expression.Kind == unstable.Table {
		return d.define(root, expression, implied, headed)
	}
	array, err := d.define(root, expression, implied, arrayOfRows)
	if err != nil {
		return nil, err
	}
	table := &node{origin: headed, depth: array.depth + 1}
	array.tables = append(array.tables, table)
	return table, nil
}

func (d *decoder) assign(table *node, pair *unstable.Node) error {
	field, err := d.define(table, pair, dotted, assigned)
	if err == nil {
		field.value, err = d.value(pair.Value(), field.depth)
	}
	return err
}

func (d *decoder) value(n *unstable.Node, depth int) (value.Value, error) {
	switch n.Kind {
	case unstable.Array:
		var items []value.Value
		for children := n.Children(); children.Next(); {
			item, err := d.value(children.Node(), depth+1)
			if err != nil {
				return item, err
			}
			items = append(items, item)
		}
		return value.Array(items), nil
	case unstable.InlineTable:
		table := &node{depth: depth}
		for children := n.Children(); children.Next(); {
			if err := d.assign(table, children.Node()); err != nil {
				return value.Null(), err
			}
		}
		return d.build(table), nil
	case unstable.Bool:
		return value.Bool(n.Data[0] == 't'), nil
	case unstable.String:
		return value.String(string(n.Data)), nil
	default:
		return d.numberOrDate(n)
	}
}

// numberOrDate has the library's decoder read what its parser only marks off.
func (d *decoder) numberOrDate(n *unstable.Node) (value.Value, error) {
	var document struct{ V any }
	if err := toml.Unmarshal(append([]byte("V="), n.Data...), &document); err != nil {
		return value.Null(), d.fail(n.Raw, "%s", strings.TrimPrefix(err.Error(), "toml: "))
	}
	switch v := document.V.(type) {
	case int64:
		return value.Int(v), nil
	case float64:
		if math.IsInf(v, 0) || math.IsNaN(v) {
			return value.Null(), d.fail(n.Raw, "%s does not fit a Float", n.Data).WithHint("put it in quotes to read it as a String")
		}
		return value.Float(v), nil
	}
	return value.String(string(n.Data)), nil
}

func (d *decoder) build(n *node) value.Value {
	switch n.origin {
	case assigned:
		return n.value
	case arrayOfRows:
		items := make([]value.Value, len(n.tables))
		for i, table := range n.tables {
			items[i] = d.build(table)
		}
		return value.Array(items)
	default:
		mark := d.records.Mark()
		for _, key := range n.keys {
			d.records.Set(key, d.build(n.fields[key]))
		}
		return d.records.BuildFrom(mark)
	}
}
