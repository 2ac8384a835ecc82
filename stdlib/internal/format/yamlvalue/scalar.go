package yamlvalue

import (
	"encoding/base64"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ish-lang/ish/internal/value"
)

func isBare(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Style&^yaml.TaggedStyle == 0
}

func isEmpty(node *yaml.Node) bool { return isBare(node) && node.Style == 0 && node.Value == "" }

// hasOwnTag reports whether a node has an application's tag, rather than one of YAML's.
func hasOwnTag(node *yaml.Node) bool {
	switch node.Tag {
	case "!!map", "!!seq", "!!set", "!!omap", "!!pairs", "!!merge", "!!str", "!!timestamp", "!!binary", "!!null", "!!bool", "!!int", "!!float":
		return false
	}
	return node.Style&yaml.TaggedStyle != 0
}

func scalar(node *yaml.Node) (value.Value, error) {
	switch {
	case node.Style&yaml.TaggedStyle != 0 && !hasOwnTag(node):
		return resolveTagged(node.Tag, node.Value, node)
	case !isBare(node):
		return value.String(node.Value), nil
	case node.Value == "" && hasOwnTag(node):
		return value.Null(), fail(node, "the tag %s has no value", node.Tag).WithHint(`write %s "", or put text that starts with ! in quotes`, node.Tag)
	}
	return resolve(node.Value, node)
}

// resolve reads a bare scalar by the core schema. An integer stays a String if it is too big,
// or starts with a zero: YAML 1.1 and 1.2 disagree about 0644, and 01234 may be a postcode.
func resolve(text string, at *yaml.Node) (value.Value, error) {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return value.Null(), nil
	case "true", "True", "TRUE":
		return value.Bool(true), nil
	case "false", "False", "FALSE":
		return value.Bool(false), nil
	}
	unsigned := strings.TrimLeft(text, "+-")
	switch {
	case unsigned == "" || strings.Contains(text, "_"):
	case strings.EqualFold(unsigned, ".inf"), strings.EqualFold(text, ".nan"):
		return value.Null(), fail(at, "%s does not fit a Float", text).WithHint("put it in quotes to read it as a String")
	case strings.HasPrefix(text, "0x"), strings.HasPrefix(text, "0o"), consistsOf(unsigned, digits) && (unsigned == "0" || unsigned[0] != '0'):
		if n, err := strconv.ParseInt(text, 0, 64); err == nil {
			return value.Int(n), nil
		}
	case consistsOf(unsigned, digits+".eE+-") && !consistsOf(unsigned, digits):
		if f, err := strconv.ParseFloat(text, 64); err == nil {
			return value.Float(f), nil
		}
	}
	return value.String(text), nil
}

const digits = "0123456789"

func consistsOf(text, characters string) bool { return strings.TrimLeft(text, characters) == "" }

// resolveTagged reads a scalar as one of YAML's own tags says.
func resolveTagged(tag, text string, at *yaml.Node) (v value.Value, err error) {
	var want value.Kind
	switch tag {
	case "!!binary":
		data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
		if err != nil {
			return v, fail(at, "the text after !!binary is not base64")
		}
		return value.String(string(data)), nil
	case "!!null":
		want = value.NullKind
	case "!!bool":
		want = value.BoolKind
	case "!!int":
		want = value.IntKind
	case "!!float":
		want = value.FloatKind
	default:
		return value.String(text), nil
	}
	if v, err = resolve(text, at); v.IsInt() && want == value.FloatKind {
		v = value.Float(v.Number())
	}
	if err == nil && v.Kind() != want {
		err = fail(at, "%s is not a valid %s", value.String(text), tag)
	}
	return v, err
}
