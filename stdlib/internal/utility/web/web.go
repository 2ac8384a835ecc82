// Package web has the utilities that make HTTP requests.
package web

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"net/http/httptrace"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const effects = effect.ReadLocal | effect.WriteLocal | effect.Network

// All gives the family.
func All() []*utility.Utility { return []*utility.Utility{curlUtility(), wgetUtility()} }

// An exchange is a request, as a command line describes it.
type exchange struct {
	method    string
	headers   []string // such as "Accept: */*"; a later one replaces the defaults of its name, and an empty one removes them
	defaults  http.Header
	body      string
	redirects int

	timeout, connectTimeout time.Duration // none if zero
}

var errMalformed = errors.New("the URL or a header is malformed")

// send gives the response to use, and closes it afterwards.
func (e exchange) send(c *utility.Call, address string, use func(*http.Response) error) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if e.timeout > 0 {
		defer time.AfterFunc(e.timeout, cancel).Stop()
	}
	if e.connectTimeout > 0 {
		timer := time.AfterFunc(e.connectTimeout, cancel)
		defer timer.Stop()
		ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { timer.Stop() }})
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	request, err := http.NewRequestWithContext(ctx, e.method, address, strings.NewReader(e.body))
	if err != nil {
		return errMalformed
	}
	request.Header = e.defaults.Clone()
	for _, header := range e.headers {
		name, _, _ := strings.Cut(header, ":")
		request.Header.Del(name)
	}
	for _, header := range e.headers {
		if name, text, _ := strings.Cut(header, ":"); strings.TrimSpace(text) != "" {
			request.Header.Add(name, strings.TrimSpace(text))
		}
	}
	request.Host = request.Header.Get("Host")
	response, err := c.Host.HTTPFollowing(request, e.redirects)
	if err == nil {
		defer response.Body.Close()
		err = use(response)
	}
	if err != nil && ctx.Err() != nil {
		return context.DeadlineExceeded
	}
	return err
}

func basic(credentials string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(credentials))
}

// headLines gives the status line and the headers, which the library has neither in their order nor in their case.
func headLines(response *http.Response) []string {
	return append([]string{strings.Replace(response.Proto, "2.0", "2", 1) + " " + response.Status}, headerLines(response.Header)...)
}

func headerLines(header http.Header) (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, text := range header[name] {
			lines = append(lines, name+": "+text)
		}
	}
	return lines
}

// remoteName gives the last part of a URL's path, or "".
func remoteName(address string) string {
	_, rest, hasScheme := strings.Cut(address, "://")
	if !hasScheme {
		rest = address
	}
	rest = rest[:strings.IndexAny(rest+"?", "?#")]
	if dir, name := path.Split(rest); dir != "" && name != "." && name != ".." {
		return name
	}
	return ""
}

// errWrite marks a failure of the file that a body goes to.
var errWrite = errors.New("cannot write")

// save writes to a file, or to standard output for "-".
func save(c *utility.Call, name string, r io.Reader) (int64, error) {
	if name == "-" {
		return io.Copy(c.Stdout, r)
	}
	f, err := c.Host.Create(name)
	if err != nil {
		return 0, fmt.Errorf("%w to %s: %w", errWrite, name, err)
	}
	defer f.Close()
	return io.Copy(f, r)
}

// numbers reads the values of flags, and keeps the first fault.
type numbers struct {
	call *utility.Call
	err  error
}

func (n *numbers) get(flag string, otherwise float64) float64 {
	if !n.call.Has(flag) {
		return otherwise
	}
	x, err := strconv.ParseFloat(n.call.Value(flag), 64)
	if (err != nil || x < 0 || math.IsNaN(x)) && n.err == nil {
		n.err = utility.Usage("option %s: expected a proper numerical parameter", flag)
	}
	return min(x, math.MaxInt32)
}

func (n *numbers) seconds(flag string) time.Duration {
	return time.Duration(n.get(flag, 0) * float64(time.Second))
}
