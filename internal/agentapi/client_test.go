package agentapi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/httpfront"
)

// A client calls a server of its own, and holds every exchange to the OpenAPI document that the server gives.
type client struct {
	*testing.T
	server          *Server
	workspace       string
	url             string
	token           string
	session, accept string
	contract        *contract
}

func newClient(t *testing.T, config Config, env ...string) client {
	t.Helper()
	home, workspace := t.TempDir(), t.TempDir()
	env = append(env, "HOME="+home, "IRONSHELL_STATE_DIR="+filepath.Join(home, "state"), "PATH="+os.Getenv("PATH"))
	front, err := httpfront.Listen(httpfront.Config{Env: env})
	if err != nil {
		t.Fatal(err)
	}
	config.Options, config.Version = ish.Options{Dir: workspace, Env: front.Env}, "1.0"
	c := client{T: t, server: New(config), workspace: workspace, url: front.URL(), token: front.Token}
	served := make(chan error)
	go func() { served <- front.Serve(t.Context(), c.server) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
		_ = c.server.Close()
	})
	document := c.open(t.Context(), "GET /api/v1/openapi.json", "")
	defer document.Body.Close()
	c.contract = &contract{seen: map[string]bool{}}
	if err := json.NewDecoder(document.Body).Decode(c.contract); err != nil {
		t.Fatal(err)
	}
	return c
}

func (c client) open(ctx context.Context, route, body string) *http.Response {
	c.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(ctx, method, c.url+path, strings.NewReader(body))
	if err != nil {
		c.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Header.Set(sessionHeader, c.session)
	request.Header.Set("Accept", c.accept)
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		c.Fatal(err)
	}
	return response
}

func (c client) send(route, body string) (status int, text string) {
	c.Helper()
	response := c.open(c.Context(), route, body)
	defer response.Body.Close()
	all, err := io.ReadAll(response.Body)
	if err != nil {
		c.Fatal(err)
	}
	if err := c.contract.check(response, body, string(all)); err != nil {
		c.Errorf("%s %s breaks the OpenAPI document: %v", route, body, err)
	}
	return response.StatusCode, string(all)
}

// expect checks a reply's status, and that it holds each of some texts.
func (c client) expect(route, body string, status int, parts ...string) string {
	c.Helper()
	got, text := c.send(route, body)
	for _, part := range parts {
		if got != status || !strings.Contains(text, part) {
			c.Errorf("%s %s\ngave %d %.600s\nwant %d with %s", route, body, got, text, status, part)
		}
	}
	return text
}

func (c client) eval(language, code string, status int, parts ...string) {
	c.Helper()
	c.expect("POST /api/v1/eval", evalRequest(language, code), status, parts...)
}

func evalRequest(language, code string) string {
	body, _ := json.Marshal(evalBody{code, language})
	return string(body)
}

// inSession gives a client that has a new session.
func (c client) inSession() client {
	c.Helper()
	var reply struct{ Result struct{ Session string } }
	if err := json.Unmarshal([]byte(c.expect("POST /api/v1/sessions", "", 200, `"session":"`)), &reply); err != nil {
		c.Fatal(err)
	}
	c.session = reply.Result.Session
	return c
}

type content map[string]struct {
	Schema struct {
		Ref string `json:"$ref"`
	}
}

// A contract is the part of an OpenAPI document that exchanges can be held to.
type contract struct {
	Paths map[string]map[string]struct {
		RequestBody struct{ Content content }
		Responses   map[string]struct{ Content content }
	}
	Components struct{ Schemas json.RawMessage }

	seen map[string]bool // the paths that have succeeded
}

func (c *contract) check(response *http.Response, request, reply string) error {
	for path, item := range c.Paths {
		prefix, _, open := strings.Cut(path, "{")
		operation, ok := item[strings.ToLower(response.Request.Method)]
		if asked := response.Request.URL.Path; !ok || asked != path && (!open || !strings.HasPrefix(asked, prefix)) {
			continue
		}
		declared, ok := operation.Responses[strconv.Itoa(response.StatusCode)]
		if !ok {
			declared = operation.Responses["default"]
		}
		mediaType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
		media, ok := declared.Content[mediaType]
		if !ok {
			return fmt.Errorf("the type %q is not declared", mediaType)
		}
		if response.StatusCode == http.StatusOK {
			c.seen[path] = true
			if err := c.validate(operation.RequestBody.Content["application/json"].Schema.Ref, request); err != nil {
				return err
			}
		}
		return c.validate(media.Schema.Ref, reply)
	}
	return c.validate("#/components/schemas/Reply", reply)
}

func (c *contract) validate(ref, text string) error {
	if ref == "" || text == "" {
		return nil
	}
	var schema jsonschema.Schema
	whole := strings.ReplaceAll(`{"$ref":"`+ref+`","$defs":`+string(c.Components.Schemas)+"}", "#/components/schemas/", "#/$defs/")
	var instance any
	if err := errors.Join(json.Unmarshal([]byte(whole), &schema), json.Unmarshal([]byte(strings.TrimPrefix(text, "\uFEFF")), &instance)); err != nil {
		return err
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return err
	}
	return resolved.Validate(instance)
}
