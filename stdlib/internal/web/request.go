package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/scalar"
)

const (
	defaultTimeout  = time.Minute
	downloadTimeout = time.Hour

	jsonType = "application/json"
	formType = "application/x-www-form-urlencoded"
)

// A request is what a builtin was asked to send.
type request struct {
	method, url   string
	body, options value.Value

	json     bool // any body goes as JSON, and JSON is asked for
	download bool // it may take long, and the bytes are wanted as the server stores them
}

// A reader makes a builtin's result from the response.
type reader func(*builtin.Context, *http.Response) (value.Value, error)

func (r request) send(c *builtin.Context, read reader) (value.Value, error) {
	timeout := defaultTimeout
	if r.download {
		timeout = downloadTimeout
	}
	timeout, err := scalar.Timeout(builtin.Option(r.options, "timeout"), timeout)
	if err != nil {
		return value.Null(), err
	}
	message, err := r.build(c.Budget)
	if err != nil {
		return value.Null(), err
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	var result value.Value
	response, err := c.Host.HTTP(message.WithContext(ctx))
	if err == nil {
		defer response.Body.Close()
		result, err = read(c, response)
	}
	if diag.Is(err, diag.Network) && ctx.Err() != nil {
		err = diag.New(diag.Network, "%s gave no whole answer within %v", message.URL.Redacted(), timeout).
			With("timed_out", true).WithHint("allow more seconds with the option {timeout: n}")
	}
	return result, err
}

func (r request) build(meter value.Meter) (*http.Request, error) {
	if !httpguts.ValidHeaderFieldName(r.method) { // both are tokens
		return nil, diag.New(diag.BadArg, "%s cannot be the name of a method", value.Quote(r.method))
	}
	address, err := r.address(meter)
	if err != nil {
		return nil, err
	}
	header, err := r.header()
	if err != nil {
		return nil, err
	}
	body, err := r.content(header, meter)
	if err != nil {
		return nil, err
	}
	message, err := http.NewRequest(r.method, address.String(), strings.NewReader(body))
	if err != nil {
		return nil, badURL(err)
	}
	message.Header, message.Host = header, header.Get("Host")
	return message, nil
}

func (r request) address(meter value.Meter) (*url.URL, error) {
	address, err := url.Parse(strings.TrimSpace(r.url))
	if err != nil {
		return nil, badURL(err)
	}
	// Parse escapes a space in the path, but leaves one in the query to break the request.
	address.RawQuery = strings.ReplaceAll(address.RawQuery, " ", "%20")
	if query := builtin.Option(r.options, "query"); !query.IsNull() {
		address.RawQuery, err = appendForm(address.RawQuery, query.Record(), "options.query", meter)
	}
	return address, err
}

// badURL leaves out the URL itself, which may hold a password.
func badURL(err error) error {
	return diag.New(diag.BadArg, "the URL is malformed: %w", errors.Unwrap(err)).
		WithHint("write it as https://host/path, and pass text for it through url_encode or the query option")
}

func (r request) header() (http.Header, error) {
	header := http.Header{"User-Agent": {"ish"}}
	if r.json {
		header.Set("Accept", jsonType)
	}
	if r.download {
		header.Set("Accept-Encoding", "identity") // or a .tar.gz labelled as gzip would be saved unpacked
	}
	given := builtin.Option(r.options, "headers")
	if given.IsNull() {
		return header, nil
	}
	for name, v := range given.Record().All() {
		if !httpguts.ValidHeaderFieldName(name) {
			return nil, diag.New(diag.BadArg, "%s cannot be the name of a header", value.Quote(name))
		}
		if !v.IsNull() {
			header.Del(name) // it replaces ours
		}
		err := eachText(v, "options.headers."+value.Key(name), func(text string) error {
			if !httpguts.ValidHeaderFieldValue(text) {
				return diag.New(diag.BadArg, "the header %s holds a line break or another control character", name).
					WithHint("if it was read from a file, trim it")
			}
			header.Add(name, text)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return header, nil
}

// content gives the bytes of the body, and says in the header what they are if it encodes them.
func (r request) content(header http.Header, meter value.Meter) (string, error) {
	switch contentType := header.Get("Content-Type"); {
	case r.body.IsNull() && (!r.json || r.method == http.MethodGet):
		return "", nil
	case r.json:
	case r.body.IsString():
		return r.body.Str(), nil
	case r.body.HasText():
		exact := value.Buffer{Meter: meter}
		err := r.body.WriteText(&exact)
		return exact.String(), err
	case strings.HasPrefix(strings.ToLower(contentType), formType):
		if !r.body.IsRecord() {
			return "", diag.New(diag.BadArg, "a form must be a Record, not %s", value.Describe(r.body))
		}
		return appendForm("", r.body.Record(), "body", meter)
	}
	if header.Get("Content-Type") == "" {
		header.Set("Content-Type", jsonType)
	}
	encoded, err := jsonvalue.Append(nil, r.body, jsonvalue.Options{}, meter)
	return string(encoded), err
}

// appendForm adds fields to a query or form, in their order. Messages call them by the given name.
func appendForm(form string, fields *value.Record, name string, meter value.Meter) (string, error) {
	pairs := value.Buffer{Meter: meter}
	for key, v := range fields.All() {
		err := eachText(v, name+"."+value.Key(key), func(text string) error {
			_, err := pairs.WriteString("&" + url.QueryEscape(key) + "=" + url.QueryEscape(text))
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return strings.TrimPrefix(form+pairs.String(), "&"), nil
}

// eachText calls use with a scalar's text, or that of each item of an Array, and never for null.
func eachText(v value.Value, name string, use func(string) error) error {
	one := func(v value.Value) error {
		text, err := scalar.Text(v, name)
		if err != nil {
			return err
		}
		return use(text)
	}
	switch {
	case v.IsNull():
		return nil
	case v.IsArray():
		name = "each item of " + name
		return v.Each(one)
	}
	return one(v)
}
