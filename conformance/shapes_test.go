package conformance

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/handles"
	"github.com/ish-lang/ish/internal/ontology"
	"github.com/ish-lang/ish/internal/value"
)

// A witness keeps the results of one builtin. Each item of a Stream counts as an Array of one.
type witness struct {
	mu      sync.Mutex
	decl    *builtin.Decl
	results []value.Value
}

var watched witness

func (w *witness) see(decl *builtin.Decl, result func() value.Value) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if decl == w.decl {
		v := result()
		v.Freeze()
		w.results = append(w.results, v)
	}
}

// watch starts on another builtin, and gives the results of the last.
func (w *witness) watch(decl *builtin.Decl) (results []value.Value) {
	w.mu.Lock()
	defer w.mu.Unlock()
	results, w.decl, w.results = w.results, decl, nil
	return results
}

// lose does what cannot be reversed, so that a result lists it.
const lose = `touch("a"); http_get(env("TEST_URL") + "/echo"); `

// shapeProbes show the parts of a result that the builtin's example does not.
var shapeProbes = map[string]string{
	"len":            `call("len", [])`,
	"bit_not":        `call("bit_not", 1)`,
	"wc":             `wc("notes.txt")`,
	"wait":           `wait(spawn("true")); wait([spawn("true")])`,
	"undo":           `tx_begin(); ` + lose + `tx_commit(); undo()`,
	"redo":           `tx_begin(); touch("a"); sh("mkfifo f"); tx_commit(); undo(); redo()`,
	"tx_commit":      `tx_begin(); tx_commit()`,
	"tx_rollback":    `tx_begin(); ` + lose + `tx_rollback()`,
	"tx_rollback_to": `tx_begin(); tx_savepoint("s"); ` + lose + `tx_rollback_to("s"); tx_commit()`,
	"try_repair":     `try_repair(fn() { ` + lose + `throw "no" })`,
}

func probe(t *testing.T, name string) {
	script := shapeProbes[name]
	switch name {
	case "approve", "audit.verify", "handle", "handles":
		probeAfterAgent(t, `approve(args()[0]); audit.verify(); handle(handles()[0].id)`)
	case "bit_and", "bit_or", "bit_xor", "shl", "shr", "wrapping_add", "wrapping_sub", "wrapping_mul", "trunc_div":
		script = `call("` + name + `", 1, 1)` // a direct call is an instruction
	}
	if script != "" {
		(&testCase{script: script, where: script, snippet: true}).run(t)
	}
}

// probeAfterAgent runs a script where an agent has left a log, a handle and a request, whose token is the script's argument.
func probeAfterAgent(t *testing.T, script string) {
	home := t.TempDir()
	options := ish.Options{Dir: t.TempDir(), Env: []string{"HOME=" + home, "IRONSHELL_AUDIT_LOG=" + filepath.Join(home, "log")}}
	settings := guard.Settings{Dir: options.Dir, Env: options.Env}
	err := settings.Complete()
	if err == nil {
		_, err = settings.Handles().Put("1", handles.Info{})
	}
	if err != nil {
		t.Fatal(err)
	}
	run := func(agent bool, script ish.Script) error {
		options.Agent = agent
		session, err := ish.NewSession(options)
		if err != nil {
			t.Fatal(err)
		}
		defer session.Close()
		_, err = session.Run(t.Context(), script)
		return err
	}
	refusal := value.OfError(diag.From(run(true, ish.Script{Source: `touch("a"); rm("a")`})))
	token := builtin.Option(builtin.Option(refusal, "approval"), "token")
	if err := run(false, ish.Script{Source: script, Args: []string{token.Str()}}); err != nil {
		t.Fatal(err)
	}
}

// proveShape runs a builtin's example to prove what is advertised of it: it gives a result, that result fits
// its JSON Schema, and every Record in its signature is seen, and not just an empty Array of them.
func proveShape(t *testing.T, decl *builtin.Decl, example *testCase) {
	compile(t, ontology.ArgumentSchema(decl))
	schema, declared := compile(t, ontology.ResultSchema(decl)), decl.Parsed().Result
	watched.watch(decl)
	example.run(t)
	probe(t, decl.FunctionName())
	results := watched.watch(nil)
	if len(results) == 0 && declared.Kinds != 1<<value.NullKind {
		t.Fatal("its example gives no result; add one to shapeProbes")
	}
	for _, result := range results {
		var data any
		if text, err := json.Marshal(ish.Value(result)); err != nil || json.Unmarshal(text, &data) != nil {
			continue // JSON cannot hold it, so no schema speaks of it
		}
		if err := schema.Validate(data); err != nil {
			t.Error(err)
		}
	}
	if shape := unseen(declared, results); shape != nil {
		t.Errorf("no result shows %s; add one to shapeProbes", shape)
	}
}

func compile(t *testing.T, v value.Value) *jsonschema.Resolved {
	var schema jsonschema.Schema
	text, err := json.Marshal(ish.Value(v))
	if err == nil {
		err = json.Unmarshal(text, &schema)
	}
	if err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true})
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

// unseen finds a Record type within t that none of the values has.
func unseen(t *builtin.Type, values []value.Value) *builtin.Type {
	values = slices.DeleteFunc(slices.Clone(values), func(v value.Value) bool { return t.Check(v, "") != nil })
	for _, choice := range t.Choices {
		if shape := unseen(choice, values); shape != nil {
			return shape
		}
	}
	if t.Item != nil {
		var items []value.Value
		for _, v := range values {
			if v.IsArray() {
				items = append(items, v.Items()...)
			}
		}
		return unseen(t.Item, items)
	}
	if t.Fields != nil && len(values) == 0 {
		return t
	}
	for _, field := range t.Fields {
		var parts []value.Value
		for _, v := range values {
			parts = append(parts, builtin.Option(v, field.Name))
		}
		if shape := unseen(field.Type, parts); shape != nil {
			return shape
		}
	}
	return nil
}
