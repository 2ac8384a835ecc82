// Package yamlvalue reads and writes YAML 1.2, keeping the order of keys.
package yamlvalue

import (
	"cmp"
	"errors"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// treeBytesPerByte is about what the parser's tokens and tree take for each byte of text.
const treeBytesPerByte = 100

// Decode reads every document that is not empty.
func Decode(text string, meter value.Meter) ([]value.Value, error) {
	if err := meter.Reserve(len(text) * treeBytesPerByte); err != nil {
		return nil, err
	}
	d := decoder{meter: meter}
	var documents []value.Value
	for _, tokens := range splitDocuments(lexer.Tokenize(lineEnds.Replace(text))) {
		if err := cmp.Or(checkLimits(tokens), mend(tokens)); err != nil {
			return nil, err
		}
		file, err := parser.Parse(tokens, 0)
		if err != nil {
			return nil, explain(err)
		}
		for _, document := range file.Docs {
			d.anchors = map[string]anchor{}
			v, err := d.node(document.Body)
			if err != nil {
				return nil, err
			}
			documents = append(documents, v)
		}
	}
	return documents, nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func fail(at *token.Token, format string, args ...any) *diag.Error {
	return diag.New(diag.BadValue, "bad YAML at line %d, column %d: "+format,
		append([]any{at.Position.Line, at.Position.Column}, args...)...)
}

func explain(err error) error {
	type syntaxError interface {
		error
		GetToken() *token.Token
		GetMessage() string
	}
	syntax, ok := errors.AsType[syntaxError](err)
	if !ok || syntax.GetToken() == nil {
		return diag.New(diag.BadValue, "bad YAML: %w", err)
	}
	failure := fail(syntax.GetToken(), "%s", strings.ReplaceAll(syntax.GetMessage(), "'\t'", "tab"))
	if strings.Contains(failure.Message, "tab") {
		return failure.WithHint("indent with spaces: YAML allows no tabs there")
	}
	return failure
}

type decoder struct {
	meter   value.Meter
	records value.RecordBuilder
	anchors map[string]anchor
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

func (d *decoder) node(node ast.Node) (value.Value, error) {
	if err := d.grow(value.Size); err != nil || node == nil {
		return value.Null(), err
	}
	switch node := node.(type) {
	case *ast.MappingNode:
		return d.mapping(node.Values)
	case *ast.MappingValueNode:
		return d.mapping([]*ast.MappingValueNode{node})
	case *ast.SequenceNode:
		return d.sequence(node)
	case *ast.TagNode:
		return d.tagged(node)
	case *ast.AnchorNode:
		before := d.size
		v, err := d.node(node.Value)
		d.anchors[node.Name.GetToken().Value] = anchor{v, d.size - before}
		return v, err
	case *ast.AliasNode:
		name := node.Value.GetToken().Value
		anchored, ok := d.anchors[name]
		if !ok {
			return value.Null(), fail(node.Start, "no anchor &%s ends before the alias *%s", name, name).
				WithHint("text that starts with * needs quotes")
		}
		return anchored.value, d.grow(anchored.size)
	}
	text, plain, ok := scalar(node)
	if !ok {
		return value.Null(), fail(node.GetToken(), "expected a value")
	}
	if err := d.grow(len(text)); err != nil || !plain {
		return value.String(text), err
	}
	return resolve(text, node.GetToken())
}

func (d *decoder) sequence(node *ast.SequenceNode) (_ value.Value, err error) {
	items := make([]value.Value, len(node.Values))
	for i, item := range node.Values {
		if items[i], err = d.node(item); err != nil {
			return value.Null(), err
		}
	}
	return value.Array(items), nil
}

func (d *decoder) mapping(pairs []*ast.MappingValueNode) (value.Value, error) {
	type field struct {
		key    string
		value  value.Value
		merged bool
	}
	fields, taken := make([]field, 0, len(pairs)), map[string]bool{}
	for _, pair := range pairs {
		key, err := d.key(pair.Key)
		if err != nil {
			return value.Null(), err
		}
		v, err := d.node(pair.Value)
		if err != nil {
			return v, err
		}
		if !pair.Key.IsMergeKey() {
			fields, taken[key] = append(fields, field{key, v, false}), true
			continue
		}
		sources := []value.Value{v}
		if v.IsArray() {
			sources = v.Items()
		}
		for _, source := range sources {
			if !source.IsRecord() {
				return v, fail(pair.Key.GetToken(), "<< merges mappings, not %s", value.Describe(source))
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
func (d *decoder) key(node ast.Node) (string, error) {
	if explicit, ok := node.(*ast.MappingKeyNode); ok {
		node = explicit.Value
	}
	if text, _, ok := scalar(node); ok {
		return text, nil
	}
	v, err := d.node(node)
	if err != nil {
		return "", err
	}
	if v.IsArray() || v.IsRecord() {
		return "", fail(node.GetToken(), "a key cannot be %s", value.Describe(v)).WithHint("text that starts with { or [ needs quotes")
	}
	return value.ToText(v, d.meter)
}

func (d *decoder) tagged(node *ast.TagNode) (value.Value, error) {
	tag := node.Start.Value
	if text, _, ok := scalar(node.Value); ok {
		if v, known, err := resolveTagged(tag, text, node.Start); known {
			return v, cmp.Or(err, d.grow(len(text)))
		}
	}
	v, err := d.node(node.Value)
	switch tag {
	case "!!map", "!!seq", "!!set", "!!omap", "!!pairs", "!!str", "!":
		return v, err
	}
	return value.NewShape(tag).New(v), err // an application's tag is part of the meaning
}
