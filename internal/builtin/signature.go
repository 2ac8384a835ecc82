package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ish-lang/ish/internal/value"
)

// A notation reads a signature. After an error it reads nothing more.
type notation struct {
	rest string
	err  error
}

func parseSignature(text, piped string) (Signature, error) {
	n := &notation{rest: text[strings.IndexAny(text, "(:"):]}
	var s Signature
	if s.Constant = n.accept(":"); !s.Constant {
		n.expect("(")
		n.list(")", func() { n.parameter(&s) })
		n.expect("->")
	}
	s.Result = n.union()
	if n.rest != "" {
		n.fail("the end")
	}
	if piped != "" {
		if s.Piped = slices.IndexFunc(s.Params, func(p Param) bool { return p.Name == piped }); s.Piped < 0 {
			return s, errors.New("no parameter " + piped)
		}
	}
	return s, n.err
}

func (n *notation) parameter(s *Signature) {
	if n.accept("...") {
		s.Rest = new(n.param())
		return
	}
	s.Params = append(s.Params, n.param())
	if !s.Params[len(s.Params)-1].Optional {
		s.Required = len(s.Params)
	}
}

func (n *notation) param() Param {
	p := Param{Name: n.word(), Optional: n.accept("?")}
	n.expect(":")
	p.Type = n.union()
	if n.accept("=") {
		p.Optional, p.Default = true, n.literal()
	}
	return p
}

func (n *notation) union() *Type {
	start := n.rest
	t := n.single()
	if !strings.HasPrefix(n.rest, "|") {
		return t
	}
	union := &Type{Kinds: t.Kinds, Choices: []*Type{t}, detailed: t.detailed}
	for n.accept("|") {
		t = n.single()
		union.Choices = append(union.Choices, t)
		union.Kinds |= t.Kinds
		union.detailed = union.detailed || t.detailed
	}
	union.Text = n.since(start)
	return union
}

func (n *notation) single() *Type {
	start := n.rest
	t := new(Type)
	switch {
	case n.accept("("):
		t = n.union()
		n.expect(")")
	case n.accept("fn("):
		t.Kinds = 1 << value.FunctionKind
		n.list(")", func() { t.Params = append(t.Params, n.union()) })
		n.expect("->")
		t.Result = n.single()
	case n.accept("{"):
		t.Kinds, t.detailed = 1<<value.RecordKind, true
		n.list("}", func() {
			if t.Open = n.accept("..."); !t.Open {
				t.Fields = append(t.Fields, n.param())
			}
		})
	case strings.HasPrefix(n.rest, `"`):
		t.Kinds, t.detailed, t.Literal = 1<<value.StringKind, true, new(n.literal().Str())
	default:
		n.named(t)
	}
	t.Text = n.since(start)
	return t
}

func (n *notation) named(t *Type) {
	name := n.word()
	kinds, known := value.KindsNamed(name)
	switch {
	case known:
		t.Kinds = kinds
	case name == "Stream":
		t.Kinds = 1<<value.ArrayKind | 1<<value.StreamKind
	case name == "Text":
		t.Kinds = 1<<value.StringKind | 1<<value.TextKind
	case len(name) == 1:
		t.Kinds, t.Variable = value.AnyKind, name
	default:
		t.Kinds, t.Opaque, t.detailed = 1<<value.OpaqueKind, name, true
	}
	if t.Kinds.Has(value.ArrayKind) && n.accept("<") {
		t.Item = n.union()
		t.detailed = name == "Array" && t.Item.Kinds != value.AnyKind
		n.expect(">")
	}
}

func (n *notation) literal() value.Value {
	if quoted, err := strconv.QuotedPrefix(n.rest); err == nil {
		n.accept(quoted)
		text, _ := strconv.Unquote(quoted)
		return value.String(text)
	}
	word := n.word()
	if i, err := strconv.ParseInt(word, 10, 64); err == nil {
		return value.Int(i)
	}
	if f, err := strconv.ParseFloat(word, 64); err == nil {
		return value.Float(f)
	}
	if word != "true" && word != "false" {
		n.fail("a literal")
	}
	return value.Bool(word == "true")
}

// list reads items between commas, up to end.
func (n *notation) list(end string, item func()) {
	for first := true; n.err == nil && !n.accept(end); first = false {
		if !first {
			n.expect(",")
		}
		item()
	}
}

func (n *notation) word() string {
	after := strings.TrimLeftFunc(n.rest, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-.", r)
	})
	word := n.rest[:len(n.rest)-len(after)]
	if word == "" {
		n.fail("a name")
	}
	n.accept(word)
	return word
}

func (n *notation) accept(token string) bool {
	after, found := strings.CutPrefix(n.rest, token)
	n.rest = strings.TrimLeft(after, " ")
	return found
}

func (n *notation) expect(token string) {
	if !n.accept(token) {
		n.fail(token)
	}
}

func (n *notation) fail(expected string) {
	if n.err == nil {
		n.err = fmt.Errorf("expected %s at %q", expected, n.rest)
	}
	n.rest = ""
}

func (n *notation) since(start string) string {
	return strings.TrimSpace(start[:len(start)-len(n.rest)])
}
