package mcpserver

import (
	"context"
	"io"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/ontology"
	"github.com/ish-lang/ish/internal/serve"
	"github.com/ish-lang/ish/internal/tokens"
	"github.com/ish-lang/ish/stdlib"
)

type arguments = map[string]any

type peer struct {
	*testing.T
	*mcp.ClientSession
	dir string
}

func testConfig(t *testing.T, env ...string) Config {
	t.Helper()
	return Config{Config: serve.Config{Options: ish.Options{Dir: t.TempDir(), Env: append(env, "HOME="+t.TempDir())}}}
}

func connect(t *testing.T, transport mcp.Transport, version string, options *mcp.ClientOptions) peer {
	t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, options)
	session, err := client.Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: version})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return peer{T: t, ClientSession: session}
}

func overStream(t *testing.T, version string, options *mcp.ClientOptions, env ...string) peer {
	t.Helper()
	config, served := testConfig(t, env...), make(chan error)
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	go func() { served <- ServeStream(t.Context(), config, in, out) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	p := connect(t, &mcp.IOTransport{Reader: fromServer, Writer: toServer}, version, options)
	p.dir = config.Options.Dir
	return p
}

// expect calls a tool, and looks for a part of its text, which starts with ! if it is an error.
func (p peer) expect(tool string, with arguments, want string) {
	p.Helper()
	result, err := p.CallTool(p.Context(), &mcp.CallToolParams{Name: tool, Arguments: with})
	if err != nil {
		p.Fatal(err)
	}
	want, fails := strings.CutPrefix(want, "!")
	if got := result.Content[0].(*mcp.TextContent).Text; !strings.Contains(got, want) || result.IsError != fails {
		p.Errorf("%s %v\n got %s (an error: %t)\nwant %s", tool, with, got, result.IsError, want)
	}
}

func bash(code string) arguments { return arguments{"language": "bash", "code": code} }

func TestTheBasicToolsAreShort(t *testing.T) {
	tools, err := Tools(ish.Options{})
	if count := tokens.Count(string(tools) + instructions(ish.Options{})); err != nil || count >= 800 {
		t.Errorf("they take %d tokens: %v", count, err)
	}
}

func TestTheBasicTools(t *testing.T) {
	p := overStream(t, "", nil)
	p.expect("run", arguments{"code": "let rows = [{size: 1}]\nfn wipe(path) { rm(path) }"}, "")
	p.expect("run", arguments{"code": "rows[0].size + 1"}, "2")
	p.expect("run", arguments{"code": "while true { }", "timeout": 0.001}, "!took longer than 1ms")
	p.expect("check", arguments{"code": "ls() | where(.szie > len(rows))"}, "E_UNKNOWN_FIELD")
	p.expect("check", arguments{"code": `wipe("a")`}, "destructive")
	p.expect("check", bash("if"), "E_PARSE")
	p.expect("check", bash("echo a >file"), "write_local")
	p.expect("run", arguments{"code": `is_file("file")`}, "false")
	p.expect("run", bash("echo a >file"), "")
	p.expect("undo", nil, "echo a >file")
	p.expect("run", arguments{"code": `is_file("file")`}, "false")
	p.expect("run", arguments{"code": `file.write("a", "")` + "\n" + `wipe("a")`}, "!ish approve")
	p.expect("guide", nil, ontology.Guide)
	p.expect("ontology_manifest", nil, "total_builtins")
	p.expect("ontology_describe", arguments{"name": "sort_by"}, "sort_by(")
	p.expect("ontology_describe", arguments{"name": "Files"}, "file.write")

	p.expect("run", nil, "!code is missing")
	p.expect("run", arguments{"command": "ls"}, `!unknown field \"command\"`)
	p.expect("run", arguments{"code": 1}, "!code cannot be a JSON number")
	p.expect("run", arguments{"code": "1", "timeout": -1}, "!timeout must be from 0")
	p.expect("run", arguments{"code": "1", "language": "python"}, "!there is no language")
}

func TestJobs(t *testing.T) {
	p := overStream(t, "", nil)
	p.expect("run", arguments{"code": "while !is_file(\"go\") { sleep(0.01) }\n\"done\"", "background": true}, "job j1 is running")
	p.expect("run", bash(": >go"), "")
	p.expect("job", arguments{"id": "j1", "wait": 60}, "job j1 has ended\ndone")
	p.expect("run", arguments{"code": "sleep(600)", "background": true}, "job j2 is running")
	p.expect("job", arguments{"id": "j2", "stop": true}, "job j2 was stopped")
	p.expect("job", arguments{"id": "j3"}, "!E_NOT_FOUND")
}

func TestEveryBuiltinCanBeATool(t *testing.T) {
	p := overStream(t, "", nil, "IRONSHELL_MCP_TOOLS=all")
	list, err := p.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	effects := map[string]any{}
	for _, tool := range list.Tools {
		effects[tool.Name] = tool.Meta[effectKey]
	}
	for _, family := range stdlib.Library().Families {
		for _, d := range family.Builtins {
			if effects[d.FunctionName()] == nil {
				t.Errorf("%s is not listed with its effect", d.FunctionName())
			}
		}
	}
	p.expect("file.write", arguments{"path": "a", "content": "${rm(\"a\")}"}, "success")
	p.expect("cat", arguments{"path": "a"}, "${rm(\"a\")}")
	p.expect("rm", arguments{"path": "a"}, "!E_NEEDS_APPROVAL")
}

func TestOnlyAYesApproves(t *testing.T) {
	for _, version := range []string{"2025-06-18", firstWithRoundTrips} {
		replies := make(chan *mcp.ElicitResult, 1)
		p := overStream(t, version, &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			if !strings.Contains(r.Params.Message, "victim") {
				t.Errorf("the question is %q", r.Params.Message)
			}
			return <-replies, nil
		}})
		if got := p.InitializeResult().ProtocolVersion; got != version {
			t.Fatalf("the version is %s, want %s", got, version)
		}
		p.expect("run", arguments{"code": "file.write(\"victim\", \"\")\nlet mut runs = 0"}, "")
		for _, c := range []struct {
			reply *mcp.ElicitResult
			want  string
		}{
			{&mcp.ElicitResult{Action: "cancel"}, "!E_NEEDS_APPROVAL"},
			{&mcp.ElicitResult{Action: "decline"}, "!E_POLICY_DENY"},
			{&mcp.ElicitResult{Action: "accept"}, "!E_POLICY_DENY"},
			{&mcp.ElicitResult{Action: "accept", Content: arguments{approveField: false}}, "!E_POLICY_DENY"},
			{&mcp.ElicitResult{Action: "accept", Content: arguments{approveField: true}}, "run 5"},
		} {
			replies <- c.reply
			p.expect("run", arguments{"code": "runs += 1\nrm(\"victim\")\n\"run ${runs}\""}, c.want)
			if _, err := os.Stat(filepath.Join(p.dir, "victim")); (err == nil) != (c.want[0] == '!') {
				t.Errorf("%s: after %+v, the file gives %v", version, c.reply, err)
			}
		}
	}
}

func TestAnAbandonedQuestionHoldsNothingUp(t *testing.T) {
	p := overStream(t, firstWithRoundTrips, &mcp.ClientOptions{
		MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true},
		Capabilities:   &mcp.ClientCapabilities{Elicitation: &mcp.ElicitationCapabilities{}},
	})
	p.expect("run", bash(": >victim"), "")
	params := &mcp.CallToolParams{Name: "run", Arguments: arguments{"code": `rm("victim")`}}
	asked, err := p.CallTool(t.Context(), params)
	if err != nil || !asked.NeedsInput() {
		t.Fatalf("got %+v, %v", asked, err)
	}
	p.expect("run", bash("echo next"), "next")
	params.RequestState = asked.RequestState
	params.InputResponses = mcp.InputResponseMap{approveField: &mcp.ElicitResult{Action: "accept", Content: arguments{approveField: true}}}
	if late, err := p.CallTool(t.Context(), params); err != nil || !late.IsError {
		t.Errorf("a late yes gave %+v, %v", late, err)
	}
	p.expect("run", arguments{"code": `is_file("victim")`}, "true")
}

func TestHTTPSessionsAreApart(t *testing.T) {
	handler, err := NewHandler(testConfig(t))
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(handler)
	defer server.Close()
	defer handler.Close()
	dial := func() peer { return connect(t, &mcp.StreamableClientTransport{Endpoint: server.URL + Path}, "", nil) }
	first, second := dial(), dial()
	first.expect("run", bash("export A=mine; printf '%s\n' {1..2000}"), "@handle h1")
	second.expect("run", bash("echo ${A-unset}"), "unset")
	second.expect("run", arguments{"code": `handle("h1")`}, "!there is no handle")
	first.expect("run", bash("trap 'echo $A >left' EXIT"), "")
	first.Close()
	second.expect("run", arguments{"code": `cat("left")`}, "mine")
}
