package agentapi

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/serve"
)

func TestEveryRouteKeepsToTheOpenAPIDocument(t *testing.T) {
	c := newClient(t, Config{})
	for _, prefix := range []string{"POST /api/v1/", "POST /api/v1/stream/"} {
		c.expect(prefix+"eval", `{"code": "1 + 2"}`, 200, `{"success":true,"result":3,"result_type":"Int","error":null,"exit_code":0,`+
			`"metadata":{"code_executed":"1 + 2","token_accounting":{"code_tokens":4,"result_tokens":1,"output_tokens":0}}}`)
		c.expect(prefix+"call/upper", `{"args": ["<a>"]}`, 200, `"result":"<A>"`)
		c.expect(prefix+"pipeline", `{"input": [3, 1], "steps": [{"builtin": "sort"}]}`, 200, `"result":[1,3]`)
		c.expect(prefix+"execute", `{"action": "describe", "builtin": "take"}`, 200, `"json_schema":`)
		c.expect(prefix+"eval", `{}`, 400, `"success":false,"result":null`, "eval needs the field code")
	}
	c.expect("GET /api/v1/builtins?category=file", "", 200, `{"name":"file.write",`)
	c.expect("GET /api/v1/builtins/take", "", 200, `"builtin":"take"`)
	c.expect("GET /api/v1/schema", "", 200, `"take(`)
	c.expect("GET /api/v1/schema/openai?category=file", "", 200, `{"type":"function","function":{"name":"file-write",`)
	c.expect("GET /api/v1/types", "", 200, `{"name":"Record","json":"object"`)
	c.expect("GET /api/v1/openapi.json", "", 200, `"openapi": "3.1.0"`)
	c.expect("DELETE /api/v1/sessions/"+c.inSession().session, "", 200, `"success":true`)
	c.token = "wrong"
	c.expect("GET /health", "", 200, `"ok"`)
	for path, item := range c.contract.Paths {
		if !c.contract.seen[path] {
			t.Errorf("%s is not tested", path)
		}
		for method := range item {
			if path != "/health" {
				c.expect(strings.ToUpper(method)+" "+path, "", 401, "E_POLICY_DENY")
			}
		}
	}
}

func TestBadRequests(t *testing.T) {
	c := newClient(t, Config{})
	for _, bad := range []struct {
		route, body string
		status      int
		want        string
	}{
		{"POST /api/v1/eval", ``, 400, "cannot read the request"},
		{"POST /api/v1/eval", `{"code": "1"} {}`, 400, "cannot read the request"},
		{"POST /api/v1/eval", "{\"code\": \"'\xff'\"}", 400, "cannot read the request"},
		{"POST /api/v1/eval", strings.Repeat("[", 100_000), 400, "cannot read the request"},
		{"POST /api/v1/eval", `[]`, 400, "the request must be an object"},
		{"POST /api/v1/eval", `null`, 400, "needs the field code"},
		{"POST /api/v1/eval", `{"code": 1}`, 400, "code must be a string, but is a JSON number"},
		{"POST /api/v1/eval", `{"cdoe": "1"}`, 400, `"did_you_mean":["code"]`},
		{"POST /api/v1/eval", `{"code": "1", "action": "call"}`, 400, "the action cannot be"},
		{"POST /api/v1/eval", `{"code": "1", "language": "perl"}`, 400, "there is no language"},
		{"POST /api/v1/eval?session=a", `{"code": "1"}`, 400, "has no parameter"},
		{"POST /api/v1/execute", `{"code": "1"}`, 400, "set action to one of"},
		{"POST /api/v1/execute", `{"action": "evl"}`, 400, `"did_you_mean":["eval"]`},
		{"POST /api/v1/execute", `{"action": "type_info", "type_name": "Map"}`, 400, "there is no type"},
		{"POST /api/v1/call/uper", `["a"]`, 400, `"upper"`},
		{"POST /api/v1/call/pwd()%3Bpwd", ``, 400, "E_UNKNOWN_BUILTIN"},
		{"POST /api/v1/pipeline", `{"steps": []}`, 400, "has no steps"},
		{"POST /api/v1/pipeline", `{"steps": [{"builtin": "ls", "arg": 1}]}`, 400, "unknown field"},
		{"POST /api/v1/pipeline", `{"steps": [{"builtin": "ls"}, {"builtin": "map", "select": 1}]}`, 400, `"step":2`},
		{"GET /api/v1/schema/opnai", ``, 400, `"openai"`},
		{"GET /api/v1/builtins?category=nothing", ``, 400, "the categories are"},
		{"GET /api/v1/eval", ``, 405, "use POST"},
		{"POST /api/v1/evl", ``, 404, `"/api/v1/eval"`},
		{"DELETE /api/v1/sessions/a", ``, 404, "E_NOT_FOUND"},
	} {
		c.expect(bad.route, bad.body, bad.status, bad.want, `"success":false`)
	}
	c.expect("POST /api/v1/eval", "\uFEFF{\r\n\"code\": \"1\"\r\n}\r\n", 200, `"result":1,`)
}

func TestCallsAndPipelinesKeepDataAsData(t *testing.T) {
	const rows = `"input": [{"n": 2, "a b": "x"}, {"n": 9, "a b": "y"}]`
	server := newClient(t, Config{}).server
	for request, want := range map[string]string{
		`"call", "builtin": "take", "args": {"n": 1, "items": [9007199254740993, 2]}`:                         `[9007199254740993]`,
		`"call", "builtin": "str-upper", "args": ["${pwd()}\")"]`:                                             `"${PWD()}\")"`,
		`"pipeline", "steps": [{"builtin": "range", "args": [3]}, {"builtin": "sum"}]`:                        `3`,
		`"pipeline", "input": -2, "steps": [{"builtin": "abs"}]`:                                              `2`,
		`"pipeline", "input": {"a": 1}, "steps": [{"builtin": "keys"}]`:                                       `["a"]`,
		`"pipeline", ` + rows + `, "steps": [{"builtin": "where", "predicate": ".n > 5", "select": "n"}]`:     `[{"n":9}]`,
		`"pipeline", ` + rows + `, "steps": [{"builtin": "map", "select": "a b"}]`:                            `["x","y"]`,
		`"pipeline", ` + rows + `, "steps": [{"builtin": "sort_by", "select": "n", "args": ["desc"]}]`:        `[{"n":9,"a b":"y"},{"n":2,"a b":"x"}]`,
		`"pipeline", ` + rows + `, "steps": [{"builtin": "reverse", "predicate": ".n < 5", "select": ["n"]}]`: `[{"n":2}]`,
	} {
		if got := server.Execute(t.Context(), []byte(`{"action": `+request+"}")); string(got.Result) != want {
			t.Errorf("%s\ngave %s %s, want %s", request, got.Result, got.Error.RawMessage, want)
		}
	}
	for _, body := range []string{`["a", 1]`, `{"args": ["a", 1]}`} {
		if args, err := readArgs([]byte(body)); string(args) != `["a", 1]` {
			t.Errorf("%s gave the arguments %s, %v", body, args, err)
		}
	}
}

func TestToolsHaveNamesThatModelsAcceptAndCallFinds(t *testing.T) {
	schema, err := New(Config{}).Schema("claude", "")
	if err != nil {
		t.Fatal(err)
	}
	accepted := regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)
	for _, tool := range schema.Items() {
		name, _ := tool.Record().Get("name")
		if _, err := findBuiltin(name.Str()); err != nil || !accepted.MatchString(name.Str()) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTypesHaveTheirExamples(t *testing.T) {
	c := newClient(t, Config{})
	types, _ := typeInfo("")
	for _, row := range types.Items() {
		name, _ := row.Record().Get("name")
		example, _ := row.Record().Get("example")
		c.eval("ish", "type_of("+example.Str()+")", 200, `"result":"`+name.Str()+`"`)
	}
}

func TestFailuresAndLimits(t *testing.T) {
	c := newClient(t, Config{})
	c.eval("bash", "echo out; echo err >&2; exit 3", 400, `"stdout":"out\n","stderr":"err\n","exit_code":3`, "E_TOOL_FAILED")
	c.eval("ish", "print(1); exit(0)", 200, `"stdout":"1\n"`)
	c.eval("bash", "trap 'echo bye' EXIT", 200, `"stdout":"bye\n"`)
	c.eval("ish", "1 +", 400, `"code":"E_PARSE"`, `"exit_code":2`)
	c.eval("ish", "fn(x) => x", 400, "JSON cannot hold a function")
	c.eval("ish", "tx_begin(); file.write('half', 'a'); 1", 400, "E_BAD_STATE")
	c.eval("ish", "exists('half').exists", 200, `"result":false`)
	c.eval("ish", "range(40) | reduce(fn(a, _) => [a, a], repeat('x', 100k))", 400, "E_BUDGET_EXCEEDED")
	newClient(t, Config{MaxValue: 10}).eval("ish", "range(10)", 400, "over 10 bytes")
	newClient(t, Config{Config: serve.Config{Timeout: time.Millisecond}}).eval("ish", "while true {}", 400, `"limit":"time"`)
}

func TestCodeGoesThroughTheGate(t *testing.T) {
	const secret, token = "hunter2-hunter2-hunter2", "the-token-of-this-server"
	c := newClient(t, Config{}, "DB_PASSWORD="+secret, "IRONSHELL_API_TOKEN="+token)
	outside, _ := json.Marshal(filepath.Join(t.TempDir(), "a"))
	c.expect("POST /api/v1/call/file.write", `{"args": [`+string(outside)+`, "a"]}`, 400, "E_OUTSIDE_WORKSPACE")
	c.expect("POST /api/v1/call/file.write", `{"args": ["a", "`+secret+`"]}`, 200, `"success":true`)
	c.expect("POST /api/v1/call/rm", `{"args": ["a"]}`, 400, "E_NEEDS_APPROVAL", `"token":"apv_`)
	for _, code := range []string{`cat("a")`, `print(cat("a"))`, `throw cat("a")`} {
		if _, text := c.send("POST /api/v1/eval", evalRequest("ish", code)); strings.Contains(text, secret) || !strings.Contains(text, "[REDACTED]") {
			t.Errorf("%s gave %s", code, text)
		}
	}
	c.eval("ish", `env("IRONSHELL_API_TOKEN")`, 200, `"result":null`)
	c.eval("ish", "undo()", 200, `"removed":1`)
	if _, err := os.Stat(filepath.Join(c.workspace, "a")); err == nil {
		t.Error("the file was not undone")
	}
}

func TestSessionsAreApartAndBounded(t *testing.T) {
	c := newClient(t, Config{maxSessions: 3})
	a, b := c.inSession(), c.inSession()
	a.eval("ish", `let x = 1; mkdir("d"); cd("d"); set_env("V", "a")`, 200, `"success":true`)
	a.eval("bash", "y=2", 200, `"success":true`)
	const probe = `echo "${PWD: -2},$V,$y"`
	a.eval("ish", "x", 200, `"result":1,`)
	a.eval("bash", probe, 200, `/d,a,2\n`)
	for _, other := range []client{b, c} {
		other.eval("ish", "x", 400, "E_UNKNOWN_NAME")
		other.eval("bash", probe, 200, c.workspace[len(c.workspace)-2:]+`,,\n`)
	}
	c.inSession()
	c.expect("POST /api/v1/sessions", "", 429, "3 sessions are open")
	c.eval("ish", "1", 429, `"retryable":true`)
	c.expect("DELETE /api/v1/sessions/"+a.session, "", 200, `"success":true`)
	a.eval("ish", "x", 404, "no such session")
	c.eval("ish", "1", 200, `"result":1,`)
}

func TestTextRepliesHaveHandles(t *testing.T) {
	c := newClient(t, Config{})
	a, b := c.inSession(), c.inSession()
	for _, reader := range []client{c, a} {
		reader.accept = plainText
		reader.eval("bash", "echo out; (exit 3)", 400, "out\n[exit status 3")
		reader.eval("ish", "range(5000)", 200, "@handle h1\n")
		reader.eval("ish", `handle("h1") | len`, 200, "5000")
	}
	b.eval("ish", "handles()", 200, `"result":[],`)
}

func TestADefinitionHidesNoBuiltinFromCall(t *testing.T) {
	c := newClient(t, Config{}).inSession()
	c.eval("ish", "let upper = lower", 200, `"success":true`)
	c.expect("POST /api/v1/call/upper", `{"args": ["a"]}`, 200, `"result":"A"`)
}

func TestSessionsExpireOnlyWhenIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(Config{Config: serve.Config{Options: ish.Options{Dir: t.TempDir(), Env: []string{"IRONSHELL_MODE=human"}}}}).sessions
		defer p.closeAll()
		s, err := p.open(false)
		if err != nil {
			t.Fatal(err)
		}
		for _, busy := range []time.Duration{2 * idleTime, 0, 0} {
			time.Sleep(busy)
			p.release(s)
			time.Sleep(idleTime - time.Second)
			if _, err := p.find(s.id); err != nil {
				t.Fatal(err)
			}
		}
		p.release(s)
		time.Sleep(idleTime + time.Second)
		if _, err := p.find(s.id); !diag.Is(err, diag.NotFound) {
			t.Errorf("an idle session gives %v", err)
		}
	})
}

func TestStreaming(t *testing.T) {
	c := newClient(t, Config{}).inSession()
	c.expect("POST /api/v1/stream/eval", evalRequest("bash", "echo a; echo b >&2; false"), 200,
		"event: start\ndata: {}\n\nevent: stdout\ndata: {\"text\":\"a\\n\"}\n\nevent: stderr\ndata: {\"text\":\"b\\n\"}\n\nevent: error\ndata: {\"success\":false")

	// The output comes while the code runs, and when the client goes, the code stops but the session lasts.
	ctx, leave := context.WithCancel(t.Context())
	response := c.open(ctx, "POST /api/v1/stream/eval", evalRequest("ish", "print('early'); sleep(3600)"))
	defer response.Body.Close()
	for lines := bufio.NewScanner(response.Body); !strings.Contains(lines.Text(), "early"); {
		if !lines.Scan() {
			t.Fatal("the stream ended with no output")
		}
	}
	leave()
	c.eval("ish", "2", 200, `"result":2,`)
}
