package mcpserver

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/ontology"
	"github.com/ish-lang/ish/internal/serve"
	"github.com/ish-lang/ish/stdlib"
)

const (
	toolsVariable = "IRONSHELL_MCP_TOOLS"
	effectKey     = "x-effect"
)

// offered gives the tools that the environment asks for, less what a sandbox lacks.
func offered(options ish.Options) ([]tool, error) {
	var choice string
	for _, entry := range options.Env {
		if text, found := strings.CutPrefix(entry, toolsVariable+"="); found {
			choice = text
		}
	}
	tools := basicTools()
	if options.Sandbox != nil {
		tools = slices.DeleteFunc(tools, func(t tool) bool { return t.Name == "undo" })
		tools[indexOf(tools, "run")].Description = runDescription + "Only the ends of a long result are shown; keep it in a file or a variable, and ask for parts."
	}
	if choice == "" {
		return tools, nil
	}
	if choice != "all" {
		e := diag.New(diag.BadArg, "%s is %q, but must be all or empty", toolsVariable, choice)
		e.Status = 2
		return nil, e
	}
	for name, gravest := range map[string]string{"run": "exec", "job": "process", "check": "read_local", "guide": "pure"} {
		tools[indexOf(tools, name)].Meta = mcp.Meta{effectKey: gravest}
	}
	basic := tools
	for _, family := range stdlib.Library().Families {
		for _, d := range family.Builtins {
			if i := indexOf(basic, d.FunctionName()); i >= 0 {
				tools[i].Meta = mcp.Meta{effectKey: ontology.Effect(d)}
				continue
			}
			t, err := builtinTool(d)
			if err != nil {
				return nil, err
			}
			tools = append(tools, t)
		}
	}
	return tools, nil
}

func indexOf(tools []tool, name string) int {
	return slices.IndexFunc(tools, func(t tool) bool { return t.Name == name })
}

func builtinTool(d *builtin.Decl) (tool, error) {
	schema, err := ish.Value(ontology.ArgumentSchema(d)).MarshalJSON()
	return tool{&mcp.Tool{
		Name: d.FunctionName(), Description: ontology.Description(d), InputSchema: json.RawMessage(schema),
		Meta: mcp.Meta{effectKey: ontology.Effect(d)}, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: effect.ReadLocal.Covers(d.Effects)},
	}, func(ctx context.Context, x *exchange) (*mcp.CallToolResult, error) {
		return x.callBuiltin(ctx, d.FunctionName(), x.request.Params.Arguments)
	}}, err
}

func (x *exchange) callBuiltin(ctx context.Context, name string, arguments json.RawMessage) (*mcp.CallToolResult, error) {
	d, err := ontology.Find(stdlib.Library(), name)
	if err != nil {
		return nil, err
	}
	code, err := ontology.Call(d, arguments)
	if err != nil {
		return nil, err
	}
	return x.eval(ctx, serve.Request{Script: ish.Script{Name: name, Language: "ish", Source: code}, Builtin: name})
}

// A listedTool has its effect as a field of its own too, for which the SDK's type has no place.
type listedTool struct {
	*mcp.Tool
	Effect any `json:"x-effect,omitempty"`
}

type toolList struct {
	*mcp.ListToolsResult
	Tools []listedTool `json:"tools"`
}

func listed(tools []*mcp.Tool) []listedTool {
	list := make([]listedTool, len(tools))
	for i, t := range tools {
		list[i] = listedTool{t, t.Meta[effectKey]}
	}
	return list
}

func listEffects(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if list, ok := result.(*mcp.ListToolsResult); ok && err == nil {
			return toolList{list, listed(list.Tools)}, nil
		}
		return result, err
	}
}

// Tools describes what a server with the given options offers, as a JSON array.
func Tools(options ish.Options) ([]byte, error) {
	tools, err := offered(options)
	if err != nil {
		return nil, err
	}
	declared := make([]*mcp.Tool, len(tools))
	for i, t := range tools {
		declared[i] = t.Tool
	}
	return json.Marshal(listed(declared))
}
