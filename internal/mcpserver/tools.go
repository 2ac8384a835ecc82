package mcpserver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/ontology"
	"github.com/ish-lang/ish/internal/serve"
	"github.com/ish-lang/ish/internal/summary"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib"
)

const (
	// firstWait lets the call that starts a job report one that fails at once.
	firstWait  = 300 * time.Millisecond
	maxSeconds = 24 * 60 * 60

	runDescription = "Run code. Variables, functions and the directory last between calls. ish is typed: ls() | where(.size > 1M) | take(5). "
	codeProperties = `"code":{"type":"string"},"language":{"type":"string","enum":["ish","bash","zsh","pwsh"],"default":"ish"}`
)

type tool struct {
	*mcp.Tool
	call func(context.Context, *exchange) (*mcp.CallToolResult, error)
}

// basicTools are those of every server. A model reads all of this in each of its sessions, so it is short.
func basicTools() []tool {
	readOnly := &mcp.ToolAnnotations{ReadOnlyHint: true}
	return []tool{
		{&mcp.Tool{
			Name: "run", Description: runDescription + `A long result becomes a handle; get parts in ish with handle("h1").`,
			InputSchema: object(codeProperties+`,"timeout":{"type":"number","description":"seconds"},`+
				`"background":{"type":"boolean","description":"start it as a job"}`, "code"),
		}, withArguments(run)},
		{&mcp.Tool{
			Name: "job", Description: "Get a job's new output and state, or stop it.",
			InputSchema: object(`"id":{"type":"string"},"wait":{"type":"number","description":"seconds to wait for its end"},"stop":{"type":"boolean"}`, "id"),
		}, withArguments(job)},
		{&mcp.Tool{
			Name: "check", Description: "Without running code, list its mistakes, its effects and the policy's verdicts.",
			InputSchema: object(codeProperties, "code"), Annotations: readOnly,
		}, withArguments(check)},
		{&mcp.Tool{
			Name: "undo", Description: "Take back the last runs that changed files.",
			InputSchema: object(`"count":{"type":"integer","default":1},"force":{"type":"boolean","description":"overwrite later edits"}`),
		}, withArguments(undo)},
		{&mcp.Tool{
			Name: "guide", Description: "Learn the ish language, in one page.", InputSchema: object(""), Annotations: readOnly,
		}, withArguments(guide)},
		{&mcp.Tool{
			Name: "ontology_manifest", Description: "List the categories of ish's builtins.",
			InputSchema: object(""), Annotations: readOnly,
		}, withArguments(manifest)},
		{&mcp.Tool{
			Name: "ontology_describe", Description: "Describe a builtin, module or category.",
			InputSchema: object(`"name":{"type":"string"}`, "name"), Annotations: readOnly,
		}, withArguments(describe)},
	}
}

func object(properties string, required ...string) json.RawMessage {
	schema := `{"type":"object","properties":{` + properties + "}"
	if required != nil {
		schema += `,"required":["` + strings.Join(required, `","`) + `"]`
	}
	return json.RawMessage(schema + "}")
}

func withArguments[A any](call func(context.Context, *exchange, A) (*mcp.CallToolResult, error)) func(context.Context, *exchange) (*mcp.CallToolResult, error) {
	return func(ctx context.Context, x *exchange) (*mcp.CallToolResult, error) {
		var arguments A
		if given := x.request.Params.Arguments; len(given) > 0 {
			decoder := json.NewDecoder(bytes.NewReader(given))
			decoder.DisallowUnknownFields()
			err := decoder.Decode(&arguments)
			if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
				name := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
				return nil, x.badArguments("%s cannot be a JSON %s", cmp.Or(name, "its arguments"), wrong.Value)
			} else if err != nil {
				return nil, x.badArguments("%s", strings.TrimPrefix(err.Error(), "json: "))
			}
		}
		return call(ctx, x, arguments)
	}
}

func (x *exchange) badArguments(format string, args ...any) error {
	name, tools := x.request.Params.Name, basicTools()
	schema := tools[indexOf(tools, name)].InputSchema
	return diag.New(diag.BadArg, "%s: %s", name, fmt.Sprintf(format, args...)).WithHint("its arguments are %s", schema)
}

func (x *exchange) seconds(name string, seconds float64) (time.Duration, error) {
	if seconds < 0 || seconds > maxSeconds {
		return 0, x.badArguments("%s must be from 0 to %d seconds", name, maxSeconds)
	}
	return time.Duration(seconds * float64(time.Second)), nil
}

type codeArguments struct {
	Code     *string `json:"code"`
	Language string  `json:"language"`
}

func (x *exchange) script(a codeArguments) (ish.Script, error) {
	if a.Code == nil {
		return ish.Script{}, x.badArguments("code is missing")
	}
	return serve.Script(a.Language, *a.Code), nil
}

type runArguments struct {
	codeArguments
	Timeout    float64 `json:"timeout"`
	Background bool    `json:"background"`
}

func run(ctx context.Context, x *exchange, a runArguments) (*mcp.CallToolResult, error) {
	script, noCode := x.script(a.codeArguments)
	timeout, err := x.seconds("timeout", a.Timeout)
	if err = cmp.Or(noCode, err); err != nil {
		return nil, err
	}
	if !a.Background {
		return x.eval(ctx, serve.Request{Script: script, Timeout: timeout})
	}
	call, err := x.StartJob(serve.Request{Script: script, Timeout: timeout, Asks: x.canAsk()})
	if err != nil {
		return nil, err
	}
	return x.follow(ctx, watch{call: call, wait: firstWait})
}

type jobArguments struct {
	ID   string  `json:"id"`
	Wait float64 `json:"wait"`
	Stop bool    `json:"stop"`
}

func job(ctx context.Context, x *exchange, a jobArguments) (*mcp.CallToolResult, error) {
	call, noJob := x.Job(a.ID)
	wait, err := x.seconds("wait", a.Wait)
	if err = cmp.Or(noJob, err); err != nil {
		return nil, err
	}
	if a.Stop {
		call.Stop()
		wait = maxSeconds * time.Second
	}
	return x.follow(ctx, watch{call: call, wait: max(wait, time.Millisecond)}) // time for a question that is waiting
}

func check(ctx context.Context, x *exchange, a codeArguments) (*mcp.CallToolResult, error) {
	script, err := x.script(a)
	if err != nil {
		return nil, err
	}
	x.dismissQuestions()
	return x.follow(ctx, watch{call: x.Check(script)})
}

type undoArguments struct {
	Count *int `json:"count"`
	Force bool `json:"force"`
}

func undo(ctx context.Context, x *exchange, a undoArguments) (*mcp.CallToolResult, error) {
	return x.callBuiltin(ctx, "undo", fmt.Appendf(nil, `[{"count":%d,"force":%t}]`, *cmp.Or(a.Count, new(1)), a.Force))
}

func guide(context.Context, *exchange, struct{}) (*mcp.CallToolResult, error) {
	return textResult(ontology.Guide, false), nil
}

func manifest(context.Context, *exchange, struct{}) (*mcp.CallToolResult, error) {
	return whole(ontology.Manifest(stdlib.Library()))
}

type describeArguments struct {
	Name string `json:"name"`
}

func describe(_ context.Context, x *exchange, a describeArguments) (*mcp.CallToolResult, error) {
	if a.Name == "" {
		return nil, x.badArguments("name is missing")
	}
	description, err := ontology.Describe(stdlib.Library(), a.Name)
	if err != nil {
		return nil, err
	}
	return whole(description)
}

// whole answers with a description. It makes no handle, which only one who knew the builtins already could open.
func whole(description value.Value) (*mcp.CallToolResult, error) {
	budget := host.NewBudget(context.Background(), host.Limits{})
	defer budget.Close()
	text, err := summary.Text(description, budget)
	return textResult(text, false), err
}
