package agentapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/jsonvalue"
)

// An action is the body of execute. Every other route stands for one.
type action struct {
	Action   string          `json:"action" jsonschema:"eval, call, pipeline, describe, list_builtins, schema or type_info"`
	Code     string          `json:"code,omitzero" jsonschema:"for eval"`
	Language string          `json:"language,omitzero" jsonschema:"for eval"`
	Builtin  string          `json:"builtin,omitzero" jsonschema:"for call and describe"`
	Args     json.RawMessage `json:"args,omitzero" jsonschema:"for call"`
	Steps    []step          `json:"steps,omitzero" jsonschema:"for pipeline"`
	Input    json.RawMessage `json:"input,omitzero" jsonschema:"for pipeline"`
	Category string          `json:"category,omitzero" jsonschema:"for list_builtins and schema"`
	Format   string          `json:"format,omitzero" jsonschema:"for schema"`
	TypeName string          `json:"type_name,omitzero" jsonschema:"for type_info"`
}

type evalBody struct {
	Code     string `json:"code"`
	Language string `json:"language,omitzero" jsonschema:"ish, which is the default, bash, zsh or pwsh"`
}

type callBody struct {
	Args json.RawMessage `json:"args,omitzero" jsonschema:"an array of arguments in order, or an object of them by name"`
}

type pipelineBody struct {
	Steps []step          `json:"steps"`
	Input json.RawMessage `json:"input,omitzero" jsonschema:"what is piped into the first step"`
}

type step struct {
	Builtin   string          `json:"builtin"`
	Args      json.RawMessage `json:"args,omitzero" jsonschema:"as for call, but without the one that is piped"`
	Predicate string          `json:"predicate,omitzero" jsonschema:"ish code for a function, such as .size > 1000"`
	Select    json.RawMessage `json:"select,omitzero" jsonschema:"the name of a field, or an array of names"`
}

// takes gives the fields that each action must have, and those that it may.
func takes() map[string]struct{ required, optional []string } {
	return map[string]struct{ required, optional []string }{
		"eval":          {[]string{"code"}, []string{"language"}},
		"call":          {[]string{"builtin"}, []string{"args"}},
		"pipeline":      {[]string{"steps"}, []string{"input"}},
		"describe":      {[]string{"builtin"}, nil},
		"list_builtins": {nil, []string{"category"}},
		"schema":        {nil, []string{"format", "category"}},
		"type_info":     {nil, []string{"type_name"}},
	}
}

// readAction reads an action. If implied is not empty, the body need not name it.
func readAction(body []byte, implied string) (a action, err error) {
	var fields map[string]json.RawMessage
	if err := decode(body, &fields); err != nil {
		return a, err
	}
	if a.Action = implied; fields["action"] != nil {
		if json.Unmarshal(fields["action"], &a.Action) != nil || implied != "" && a.Action != implied {
			return a, diag.New(diag.BadArg, "the action cannot be %s here", fields["action"])
		}
		delete(fields, "action")
	}
	actions := takes()
	wanted, known := actions[a.Action]
	if !known {
		names := slices.Sorted(maps.Keys(actions))
		return a, diag.New(diag.BadArg, "there is no action %q", a.Action).Suggest(a.Action, names).
			WithHint("set action to one of %s", strings.Join(names, ", "))
	}
	allowed := slices.Concat(wanted.required, wanted.optional)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(allowed, name) {
			return a, diag.New(diag.BadArg, "%s has no field %q", a.Action, name).Suggest(name, allowed).
				WithHint("it takes %s", strings.Join(allowed, ", "))
		}
	}
	for _, name := range wanted.required {
		if isAbsent(fields[name]) {
			return a, diag.New(diag.BadArg, "%s needs the field %s", a.Action, name).WithHint("it takes %s", strings.Join(allowed, ", "))
		}
	}
	return a, decode(body, &a)
}

// readArgs gives the arguments in the body of call, which is either they or {"args": they}.
func readArgs(body []byte) (args json.RawMessage, err error) {
	if len(bytes.TrimSpace(body)) == 0 {
		return nil, nil
	}
	if err := decode(body, &args); err != nil {
		return nil, err
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(args, &fields) == nil && len(fields) == 1 && fields["args"] != nil {
		return fields["args"], nil
	}
	return args, nil
}

func isAbsent(field json.RawMessage) bool { return len(field) == 0 || string(field) == "null" }

func decode(body []byte, into any) error {
	const hint = "/api/v1/openapi.json describes each request"
	body = bytes.TrimPrefix(body, []byte("\uFEFF"))
	// This refuses what encoding/json would let by: text after the value, and bytes that are not UTF-8.
	if _, err := jsonvalue.Decode(string(body), valueLimit(maxValue)); err != nil {
		return diag.New(diag.BadArg, "cannot read the request: %s", diag.From(err).Message).WithHint(hint)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		expected := map[reflect.Kind]string{reflect.String: "a string", reflect.Slice: "an array"}[wrong.Type.Kind()]
		return diag.New(diag.BadArg, "%s must be %s, but is a JSON %s", cmp.Or(wrong.Field, "the request"), cmp.Or(expected, "an object"), wrong.Value).WithHint(hint)
	} else if err != nil {
		return diag.New(diag.BadArg, "cannot read the request: %s", strings.TrimPrefix(err.Error(), "json: ")).WithHint(hint)
	}
	return nil
}
