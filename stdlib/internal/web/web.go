// Package web holds the builtins that make HTTP requests.
package web

import (
	"io"
	"net/http"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

const (
	optionTypes  = "headers?: Record, query?: Record, timeout?: Number"
	optionsParam = "options?: {" + optionTypes + "}"
	bodyParam    = "body?: Text|Record|Array"
	responseType = "{url: String, status: Int, headers: Record, body: String}"
)

// Family declares them.
var Family = builtin.Family{
	Title: "HTTP",
	Summary: "Every request takes the options `headers`, `query` (added to the URL; an Array repeats the name) and `timeout` " +
		"(seconds for the whole exchange, 60 by default). A header or query field that is null is left out. " +
		"A String body is sent as it is, and a Record or an Array as JSON, or as a form if the `Content-Type` header says " +
		"`application/x-www-form-urlencoded`. Up to five redirects are followed, and a response's `url` is the last. " +
		"Its header names are in lower case. A request that gets no whole answer is `E_NETWORK`.",
	Builtins: []*builtin.Decl{
		{
			Signature: "http_get(url: String, " + optionsParam + ") -> " + responseType,
			Aliases:   []string{"http.get"},
			Effects:   effect.Network,
			Summary:   "Sends a GET request and gives the response, whatever its status.",
			Example:   `http.get("${env("TEST_URL")}/status/404").status  #=> 404`,
			Run:       withoutBody(http.MethodGet, readResponse),
		},
		{
			Signature: "http.post(url: String, " + bodyParam + ", " + optionsParam + ") -> " + responseType,
			Piped:     "body",
			Effects:   effect.Network,
			Summary:   "Sends a POST request and gives the response, whatever its status.",
			Example: `let response = {name: "ada"} | http.post("${env("TEST_URL")}/echo")
from_json(response.body).body  #=> "{\"name\":\"ada\"}"`,
			Run: withBody(http.MethodPost),
		},
		{
			Signature: "http.put(url: String, " + bodyParam + ", " + optionsParam + ") -> " + responseType,
			Piped:     "body",
			Effects:   effect.Network,
			Summary:   "Sends a PUT request and gives the response, whatever its status.",
			Example:   `http.put("${env("TEST_URL")}/status/201", cat("notes.txt")).status  #=> 201`,
			Run:       withBody(http.MethodPut),
		},
		{
			Signature: "http.patch(url: String, " + bodyParam + ", " + optionsParam + ") -> " + responseType,
			Piped:     "body",
			Effects:   effect.Network,
			Summary:   "Sends a PATCH request and gives the response, whatever its status.",
			Example:   `http.patch("${env("TEST_URL")}/status/200", {done: true}).status  #=> 200`,
			Run:       withBody(http.MethodPatch),
		},
		{
			Signature: "http.delete(url: String, " + optionsParam + ") -> " + responseType,
			Effects:   effect.Network,
			Summary:   "Sends a DELETE request and gives the response, whatever its status.",
			Example:   `http.delete("${env("TEST_URL")}/status/204").status  #=> 204`,
			Run:       withoutBody(http.MethodDelete, readResponse),
		},
		{
			Signature: "http.fetch(url: String, options?: {method?: String, body?: String|Record|Array, " + optionTypes + "}) -> " + responseType,
			Effects:   effect.Network,
			Summary:   "Sends a request with any method, GET by default, and gives the response, whatever its status.",
			Example: `let response = http.fetch("${env("TEST_URL")}/echo", {method: "OPTIONS"})
from_json(response.body).method  #=> "OPTIONS"`,
			Run: fetch,
		},
		{
			Signature: "http.json_get(url: String, " + optionsParam + ") -> Any",
			Effects:   effect.Network,
			Summary:   "Sends a GET request and gives the JSON value that answers it.",
			Detail: "A status outside 200 to 299 is `E_NETWORK`, with `status`, `headers` and the start of the `body`. " +
				"An empty answer gives null, and one that is not JSON is `E_BAD_VALUE`.",
			Example: `http.json_get("${env("TEST_URL")}/echo").path  #=> "/echo"
try { http.json_get("${env("TEST_URL")}/status/404") } catch e { e.status }  #=> 404`,
			Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
				return request{method: http.MethodGet, url: args[0].Str(), options: args[1], json: true}.send(c, readJSON)
			},
		},
		{
			Signature: "http.json_post(url: String, body: Any, " + optionsParam + ") -> Any",
			Piped:     "body",
			Effects:   effect.Network,
			Summary:   "Posts a value as JSON and gives the JSON value that answers it.",
			Detail:    "It fails as `http.json_get` does. A String is sent as a JSON string, so pass the value itself and not its `to_json`.",
			Example:   `http.json_post("${env("TEST_URL")}/echo", [1, 2]).body  #=> "[1,2]"`,
			Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
				return request{method: http.MethodPost, url: args[0].Str(), body: args[1], options: args[2], json: true}.send(c, readJSON)
			},
		},
		{
			Signature: "http.headers(url: String, " + optionsParam + ") -> Record",
			Effects:   effect.Network,
			Summary:   "Sends a HEAD request and gives the response's headers.",
			Detail:    "A status outside 200 to 299 is `E_NETWORK`, with `status`.",
			Example:   `"date" in http.headers("${env("TEST_URL")}/echo")  #=> true`,
			Run:       withoutBody(http.MethodHead, readHeaders),
		},
		{
			Signature: "http.download(url: String, path: String, " + optionsParam + ") -> {url: String, path: String, bytes: Int}",
			Effects:   effect.Network | effect.WriteLocal,
			Summary:   "Saves what a URL holds to a file, without keeping it in memory.",
			Detail: "The file changes only once the whole body has arrived. A status outside 200 to 299 is `E_NETWORK`, " +
				"with `status`. The default `timeout` is an hour.",
			Example: `http.download("${env("TEST_URL")}/echo", "echo.json").path  #=> "echo.json"
open("echo.json").method  #=> "GET"`,
			Run: download,
		},
	},
}

func withoutBody(method string, read reader) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		return request{method: method, url: args[0].Str(), options: args[1]}.send(c, read)
	}
}

func withBody(method string) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		return request{method: method, url: args[0].Str(), body: args[1], options: args[2]}.send(c, readResponse)
	}
}

func fetch(c *builtin.Context, args []value.Value) (value.Value, error) {
	r := request{method: http.MethodGet, url: args[0].Str(), body: builtin.Option(args[1], "body"), options: args[1]}
	if method := builtin.Option(args[1], "method"); !method.IsNull() {
		r.method = strings.ToUpper(method.Str())
	}
	return r.send(c, readResponse)
}

var downloadShape = value.NewShape("url", "path", "bytes")

func download(c *builtin.Context, args []value.Value) (value.Value, error) {
	r := request{method: http.MethodGet, url: args[0].Str(), options: args[2], download: true}
	return r.send(c, func(c *builtin.Context, response *http.Response) (value.Value, error) {
		if err := requireSuccess(response); err != nil {
			return value.Null(), err
		}
		var size int64
		err := c.Host.Replace(args[1].Str(), func(w io.Writer) (err error) {
			size, err = io.Copy(w, response.Body)
			return err
		})
		return downloadShape.New(value.String(response.Request.URL.String()), args[1], value.Int(size)), err
	})
}
