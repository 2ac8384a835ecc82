package ontology_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/ontology"
	"github.com/ish-lang/ish/internal/tokens"
	"github.com/ish-lang/ish/stdlib"
)

func TestArgumentSchema(t *testing.T) {
	for params, want := range map[string]string{
		`a: Int, b: Number = 1`:        `{"a":{"type":"integer"},"b":{"type":"number","default":1}},"required":["a"]`,
		`a?: "x" | "y"`:                `{"a":{"type":"string","enum":["x","y"]}}`,
		`a?: String | fn(T) -> K`:      `{"a":{"type":"string"}}`,
		`a?: Text | Stream<T>`:         `{"a":{"anyOf":[{"type":"string"},{"type":"array","items":{}}]}}`,
		`a?: {b: Bool, ...}`:           `{"a":{"type":"object","properties":{"b":{"type":"boolean"}},"required":["b"]}}`,
		`a?: Job`:                      `{"a":{"description":"a Job, which only code can hold","not":{}}}`,
		`b?: Any, ...a: Record | Null`: `{"b":{},"a":{"type":"array","items":{"anyOf":[{"type":"object"},{"type":"null"}]}}}`,
	} {
		got, err := json.Marshal(ish.Value(ontology.ArgumentSchema(&builtin.Decl{Signature: "f(" + params + ") -> Null"})))
		if want = `{"type":"object","properties":` + want + `,"additionalProperties":false}`; string(got) != want {
			t.Errorf("%s:\n got %s, %v\nwant %s", params, got, err, want)
		}
	}
}

func TestGuideIsShort(t *testing.T) {
	if n := tokens.Count(ontology.Guide); n >= 1000 {
		t.Errorf("the guide has %d tokens", n)
	}
}

func TestGuideListsOnlyRealBuiltins(t *testing.T) {
	lists := regexp.MustCompile(`(?m)^- \w+: (.*)`).FindAllStringSubmatch(ontology.Guide, -1)
	if len(lists) == 0 {
		t.Fatal("found no lists")
	}
	aside := regexp.MustCompile(`\(.*?\)|→\{.*?\}`)
	for _, list := range lists {
		for name := range strings.FieldsSeq(aside.ReplaceAllString(list[1], "")) {
			if stdlib.Library().Lookup(name) == nil {
				t.Errorf("there is no builtin %s", name)
			}
		}
	}
}
