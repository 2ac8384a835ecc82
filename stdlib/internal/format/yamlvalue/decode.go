// Package yamlvalue reads and writes YAML 1.2, keeping the order of keys.
package yamlvalue

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

const (
	maxDepth         = 1000
	treeBytesPerByte = 100 // about the most that the parser's tree takes for each byte of text
)

// Decode reads every document that is not empty.
func Decode(text string, meter value.Meter) (documents []value.Value, err error) {
	if err := meter.Reserve(len(text) * treeBytesPerByte); err != nil {
		return nil, err
	}
	text, restore := disguise(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
	d := decoder{meter: meter, restore: restore}
	var refusal error // ours, not the parser's
	err = parse(text, func(root *yaml.Node) error {
		d.anchors = map[*yaml.Node]anchor{}
		var v value.Value
		v, refusal = d.node(root, 0)
		documents = append(documents, v)
		return refusal
	})
	switch {
	case refusal != nil:
		return nil, refusal
	case err != nil:
		return nil, explain(text, err, meter)
	}
	return documents, nil
}

func fail(at *yaml.Node, format string, args ...any) *diag.Error {
	return diag.New(diag.BadValue, "bad YAML at line %d, column %d: %s", at.Line, at.Column, fmt.Sprintf(format, args...))
}

func tooDeep() string { return fmt.Sprintf("the document is nested more than %d deep", maxDepth) }

func noAnchor(name string) string { return "no anchor &" + name + " ends before the alias *" + name }

type decoder struct {
	meter   value.Meter
	restore func(*yaml.Node)
	records value.RecordBuilder
	anchors map[*yaml.Node]anchor
	// Aliases share their values, but whatever walks the result pays for each use.
	// So the meter is asked about the size that it would have if they were copies.
	size, approved int
}

type anchor struct {
	value value.Value
	size  int
}

func (d *decoder) grow(bytes int) error {
	if d.size += bytes; d.size <= d.approved {
		return nil
	}
	d.approved = d.size + d.size/4
	return d.meter.Reserve(d.size)
}

func (d *decoder) node(node *yaml.Node, depth int) (v value.Value, err error) {
	before := d.size
	if err := d.grow(value.Size + len(node.Value)); err != nil {
		return value.Null(), err
	}
	switch {
	case node.Kind == yaml.AliasNode:
		anchored, ok := d.anchors[node.Alias]
		if !ok {
			return value.Null(), fail(node, "%s", noAnchor(node.Value))
		}
		return anchored.value, d.grow(anchored.size)
	case node.Kind == yaml.ScalarNode:
		d.restore(node)
		v, err = scalar(node)
	case depth >= maxDepth:
		return value.Null(), fail(node, "%s", tooDeep())
	case node.Kind == yaml.SequenceNode:
		v, err = d.sequence(node, depth+1)
	default:
		v, err = d.mapping(node, depth+1)
	}
	if hasOwnTag(node) { // which is part of the meaning
		v = value.NewShape(node.Tag).New(v)
	}
	if node.Anchor != "" {
		d.anchors[node] = anchor{v, d.size - before}
	}
	return v, err
}

func (d *decoder) sequence(node *yaml.Node, depth int) (_ value.Value, err error) {
	items := make([]value.Value, len(node.Content))
	for i, item := range node.Content {
		if items[i], err = d.node(item, depth); err != nil {
			return value.Null(), err
		}
	}
	return value.Array(items), nil
}

func (d *decoder) mapping(node *yaml.Node, depth int) (value.Value, error) {
	type field struct {
		key    string
		value  value.Value
		merged bool
	}
	fields, taken := make([]field, 0, len(node.Content)/2), map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		keyNode := pair[0]
		key, err := d.key(keyNode, depth)
		switch {
		case err != nil:
			return value.Null(), err
		case taken[key]:
			return value.Null(), fail(keyNode, "the key %s is already defined", value.Quote(key))
		case node.Style&yaml.FlowStyle != 0 && isBare(keyNode) && isEmpty(pair[1]) && strings.Contains(key, ":"):
			return value.Null(), fail(keyNode, "no space follows the colon in %s", key).WithHint("add one after a key, or put the text in quotes")
		}
		v, err := d.node(pair[1], depth)
		if err != nil {
			return v, err
		}
		if keyNode.Tag != "!!merge" {
			fields, taken[key] = append(fields, field{key, v, false}), true
			continue
		}
		sources := []value.Value{v}
		if v.IsArray() {
			sources = v.Items()
		}
		for _, source := range sources {
			if !source.IsRecord() {
				return v, fail(keyNode, "<< merges mappings, not %s", value.Describe(source))
			}
			for key, v := range source.Record().All() {
				fields = append(fields, field{key, v, true})
			}
		}
	}
	// A mapping's own keys win over merged ones, and an earlier merge over a later.
	for _, f := range fields {
		if !f.merged || !taken[f.key] {
			taken[f.key] = true
			d.records.Set(f.key, f.value)
		}
	}
	return d.records.Build(), nil
}

// key gives a scalar key as it is written, since a Record's keys are Strings.
func (d *decoder) key(node *yaml.Node, depth int) (string, error) {
	if node.Kind == yaml.ScalarNode && node.Style&yaml.TaggedStyle == 0 && node.Anchor == "" {
		d.restore(node)
		return node.Value, d.grow(len(node.Value))
	}
	v, err := d.node(node, depth)
	if err != nil {
		return "", err
	}
	if v.IsArray() || v.IsRecord() {
		return "", fail(node, "a key cannot be %s", value.Describe(v)).WithHint("text that starts with { or [ needs quotes")
	}
	return value.ToText(v, d.meter)
}
