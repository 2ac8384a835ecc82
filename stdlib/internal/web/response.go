package web

import (
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unsafe"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/textio"
)

// excerptSize is how much of a body an error carries.
const excerptSize = 4 << 10

var responseShape = value.NewShape("url", "status", "headers", "body")

func readResponse(c *builtin.Context, response *http.Response) (value.Value, error) {
	body, err := readAll(c, response.Body)
	if err != nil {
		return value.Null(), err
	}
	return responseShape.New(value.String(response.Request.URL.String()), value.Int(response.StatusCode),
		headersOf(response), value.String(body)), nil
}

func readHeaders(_ *builtin.Context, response *http.Response) (value.Value, error) {
	return headersOf(response), requireSuccess(response)
}

func readJSON(c *builtin.Context, response *http.Response) (value.Value, error) {
	if err := requireSuccess(response); err != nil {
		return value.Null(), err
	}
	body, err := readAll(c, textio.Decode(response.Body))
	if err != nil || body == "" {
		return value.Null(), err
	}
	result, err := jsonvalue.Decode(body, c.Budget)
	if diag.Is(err, diag.BadValue) {
		err = diag.New(diag.BadValue, "cannot read the answer from %s: %s", response.Request.URL.Redacted(), diag.From(err).Message).
			With("status", response.StatusCode).With("body", body[:min(len(body), excerptSize)]).
			WithHint("it begins %s; http.get gives it as text", value.String(body))
	}
	return result, err
}

func readAll(c *builtin.Context, r io.Reader) (string, error) {
	content, err := c.Host.ReadAll(r)
	return unsafe.String(unsafe.SliceData(content), len(content)), err // nothing else refers to it
}

func requireSuccess(response *http.Response) error {
	status := response.StatusCode
	if status/100 == 2 {
		return nil
	}
	body, _ := io.ReadAll(io.LimitReader(response.Body, excerptSize)) // the status is the failure, however much of this arrives
	err := diag.New(diag.Network, "%s answered %s", response.Request.URL.Redacted(), strings.TrimSpace(response.Status)).
		With("status", status).With("headers", headersOf(response)).With("body", string(body))
	err.Retryable = status >= 500 || status == http.StatusRequestTimeout || status == http.StatusTooManyRequests
	return err
}

// headersOf joins the values of a header that repeats.
func headersOf(response *http.Response) value.Value {
	var headers value.RecordBuilder
	for _, name := range slices.Sorted(maps.Keys(response.Header)) {
		separator := ", "
		if name == "Set-Cookie" { // its dates hold commas
			separator = "\n"
		}
		headers.Set(strings.ToLower(name), value.String(strings.Join(response.Header[name], separator)))
	}
	return headers.Build()
}
