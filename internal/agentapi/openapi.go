package agentapi

import (
	"encoding/json"
	"net/http"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/ish-lang/ish/internal/httpfront"
)

type object = map[string]any

func (s *Server) sendOpenAPI(w http.ResponseWriter, _ *http.Request) {
	document, err := s.openAPI()
	if err != nil {
		failure(statusError{http.StatusInternalServerError, err}).send(w)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(document) // the client has gone
}

// openAPI gives the OpenAPI 3.1 document of the routes.
func (s *Server) openAPI() ([]byte, error) {
	schemas, err := componentSchemas()
	if err != nil {
		return nil, err
	}
	paths := object{httpfront.HealthPath: object{"get": object{
		"operationId": "health", "summary": "Check that the server is up", "security": []object{},
		"responses": object{"200": response("It is up", "Health"), "403": response("The Origin or the Host is foreign", "Refusal")},
	}}}
	for _, route := range s.routes() {
		paths[base+route.path] = object{strings.ToLower(route.method): route.operation()}
	}
	return json.MarshalIndent(object{
		"openapi":    "3.1.0",
		"info":       object{"title": "ish agent API", "version": s.version, "description": "Runs ish, Bash, Zsh and PowerShell under ish's effect gate."},
		"security":   []object{{"token": []string{}}},
		"paths":      paths,
		"components": object{"schemas": schemas, "securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}}},
	}, "", "  ")
}

func (route route) operation() object {
	responses := object{
		"200": response("It succeeded", "Reply"), "default": response("The request or its code failed", "Reply"),
		"401": response("The token is missing or wrong", "Refusal"), "403": response("The Origin or the Host is foreign", "Refusal"),
		"408": response("The request did not arrive whole", "Refusal"), "413": response("The request is too large", "Refusal"),
	}
	switch route.answer {
	case aReply:
		if route.runsCode {
			content := jsonContent("Reply")
			content[plainText] = object{"schema": object{"type": "string", "description": "what agent mode shows"}}
			responses["200"].(object)["content"], responses["default"].(object)["content"] = content, content
		}
	case anEventStream:
		responses["200"] = object{
			"description": "The events start; stdout and stderr, each with an Output; and last complete or error, with a Reply",
			"content":     object{"text/event-stream": object{"schema": object{"type": "string"}}},
		}
	case aDocument:
		responses["200"] = object{"description": "The document", "content": object{"application/json": object{"schema": object{"type": "object"}}}}
	}
	parameters := []object{}
	add := func(name, in string) {
		parameters = append(parameters, object{"name": name, "in": in, "required": in == "path", "schema": object{"type": "string"}})
	}
	if name := route.pathParameter(); name != "" {
		add(name, "path")
	}
	for _, name := range route.query {
		add(name, "query")
	}
	if route.runsCode {
		add(sessionHeader, "header")
	}
	operation := object{"operationId": route.id, "summary": route.summary, "parameters": parameters, "responses": responses}
	if route.body != "" {
		operation["requestBody"] = object{"required": true, "content": jsonContent(route.body)}
	}
	return operation
}

func response(description, schema string) object {
	return object{"description": description, "content": jsonContent(schema)}
}

func jsonContent(schema string) object {
	return object{"application/json": object{"schema": object{"$ref": "#/components/schemas/" + schema}}}
}

// errorFields are those that every error has.
type errorFields struct {
	Code       string   `json:"code" jsonschema:"such as E_NOT_FOUND"`
	Message    string   `json:"message"`
	Hint       string   `json:"hint" jsonschema:"what to do instead; it may be empty"`
	Retryable  bool     `json:"retryable" jsonschema:"whether a corrected attempt may succeed"`
	DidYouMean []string `json:"did_you_mean,omitzero"`
}

// componentSchemas derives the schemas from the types that are read and written.
func componentSchemas() (map[string]*jsonschema.Schema, error) {
	options := &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[json.RawMessage](): {Types: []string{"null", "boolean", "number", "string", "array", "object"}},
		reflect.TypeFor[errorObject]():     {AnyOf: []*jsonschema.Schema{{Ref: "#/components/schemas/Error"}, {Type: "null"}}},
	}}
	schemas := map[string]*jsonschema.Schema{
		"Refusal": {Type: "object", Required: []string{"error"}, Properties: map[string]*jsonschema.Schema{"error": {Ref: "#/components/schemas/Error"}}},
		"Health":  {Type: "object", Required: []string{"status"}, Properties: map[string]*jsonschema.Schema{"status": {Type: "string"}}},
	}
	for name, example := range (object{
		"Eval": evalBody{}, "Call": callBody{}, "Pipeline": pipelineBody{}, "Execute": action{},
		"Reply": Reply{}, "Error": errorFields{}, "Output": outputEvent{},
	}) {
		var err error
		if schemas[name], err = jsonschema.ForType(reflect.TypeOf(example), options); err != nil {
			return nil, err
		}
	}
	schemas["Error"].AdditionalProperties = nil // each code has fields of its own
	return schemas, nil
}
