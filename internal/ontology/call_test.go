package ontology_test

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/ontology"
	"github.com/ish-lang/ish/stdlib"
)

func TestCall(t *testing.T) {
	for _, c := range []struct{ name, args, want string }{
		{"pwd", ``, `pwd()`},
		{"math.pi", `{}`, `math.pi`},
		{"arr.take", `[[1, 2.0], 1]`, `take([1, 2.0], 1)`},
		{"take", `{"n": 1, "items": []}`, `take([], 1)`},
		{"ls", `{"options": {"hidden": true}}`, `ls(null, {hidden: true})`},
		{"path_join", `{"parts": ["a", "b"]}`, `path_join("a", "b")`},
		{"upper", `["${rm(\"a\")}"]`, `upper("\${rm(\"a\")}")`},
		{"take", `{"items": []}`, `E_BAD_ARG: take: the argument n is missing`},
		{"take", `{"itmes": [], "n": 1}`, `E_BAD_ARG: take: there is no parameter itmes`},
		{"take", `3`, `E_BAD_ARG: take: the arguments must be an array or an object`},
		{"path_join", `{"parts": "a"}`, `E_BAD_ARG: path_join: parts must be an array`},
		{"reduce", `[[1], "fn(a, b) => a"]`, `E_BAD_ARG: reduce: f is a Function`},
		{"take", `[1,`, `E_BAD_VALUE`},
		{"pwd(); pwd", ``, `E_UNKNOWN_BUILTIN`},
	} {
		var got string
		d, err := ontology.Find(stdlib.Library(), c.name)
		if err == nil {
			got, err = ontology.Call(d, json.RawMessage(c.args))
		}
		if err == nil && got != c.want || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s %s: got %q, %v; want %s", c.name, c.args, got, err, c.want)
		}
	}
}

func TestStageLeavesOutThePipedParameter(t *testing.T) {
	for _, c := range []struct{ name, args, want string }{
		{"take", `{"n": 1}`, `take(1)`},
		{"file.write", `{"path": "a"}`, `file.write("a")`},
		{"grep", `{"pattern": "x", "options": ["-i"]}`, `grep("x", "-i")`},
		{"path_join", `["a"]`, `path_join("a")`},
	} {
		if got, err := ontology.Stage(stdlib.Library().Lookup(c.name), json.RawMessage(c.args)); got != c.want {
			t.Errorf("%s %s: got %q, %v; want %s", c.name, c.args, got, err, c.want)
		}
	}
}

func TestArgumentsStayData(t *testing.T) {
	session, err := ish.NewSession(ish.Options{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	awkward := rapid.StringOf(rapid.RuneFrom([]rune("a\\\"'`${}()#\r\n\x00\uFEFF\u2028.")))
	for seed := range 200 {
		want, _ := json.Marshal(rapid.MapOf(awkward, awkward).Example(seed))
		source, err := ontology.Call(stdlib.Library().Lookup("Some"), json.RawMessage("["+string(want)+"]"))
		if err != nil {
			t.Fatal(err)
		}
		result, err := session.Run(t.Context(), ish.Script{Source: source})
		if got, _ := json.Marshal(result); string(got) != string(want) {
			t.Fatalf("%s gave %s, %v; want %s", source, got, err, want)
		}
	}
}
