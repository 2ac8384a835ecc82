package yamlvalue

import (
	"encoding/base64"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"github.com/ish-lang/ish/internal/value"
)

// scalar gives the text of a scalar node, and whether it was written bare.
func scalar(node ast.Node) (text string, plain, ok bool) {
	switch node := node.(type) {
	case *ast.LiteralNode:
		return node.Value.Value, false, true
	case *ast.StringNode:
		return node.Value, node.Token.Type != token.SingleQuoteType && node.Token.Type != token.DoubleQuoteType, true
	case *ast.NullNode, *ast.BoolNode, *ast.IntegerNode, *ast.FloatNode, *ast.InfinityNode, *ast.NanNode, *ast.MergeKeyNode:
		if node.GetToken().Type == token.ImplicitNullType {
			return "", true, true
		}
		return node.GetToken().Value, true, true
	}
	return "", false, false
}

// resolve reads a bare scalar by the core schema. An integer stays a String if it is too big,
// or starts with a zero: YAML 1.1 and 1.2 disagree about 0644, and 01234 may be a postcode.
func resolve(text string, at *token.Token) (value.Value, error) {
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

// resolveTagged reads a scalar as its tag says, if that is one of YAML's own.
func resolveTagged(tag, text string, at *token.Token) (v value.Value, known bool, err error) {
	var want value.Kind
	switch tag {
	case "!", "!!str", "!!timestamp":
		return value.String(text), true, nil
	case "!!binary":
		data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
		if err != nil {
			return v, true, fail(at, "the text after !!binary is not base64")
		}
		return value.String(string(data)), true, nil
	case "!!null":
		want = value.NullKind
	case "!!bool":
		want = value.BoolKind
	case "!!int":
		want = value.IntKind
	case "!!float":
		want = value.FloatKind
	default:
		return v, false, nil
	}
	if v, err = resolve(text, at); v.IsInt() && want == value.FloatKind {
		v = value.Float(v.Number())
	}
	if err == nil && v.Kind() != want {
		err = fail(at, "%s is not a valid %s", value.String(text), tag)
	}
	return v, true, err
}
