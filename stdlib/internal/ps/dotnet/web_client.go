package dotnet

import (
	"fmt"
	"net/http"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// download gets an address with a WebClient's headers, and gives a response that is a success to read.
func download(c *ps.Context, client *ps.Object, address string, read func(*http.Response) (ps.Value, error)) (ps.Value, error) {
	request, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return nil, ps.Fail("System.UriFormatException", "Invalid URI: The format of the URI could not be determined.")
	}
	headers, _ := client.Get("Headers")
	if table, ok := headers.(*ps.Table); ok {
		for name, v := range table.All() {
			request.Header.Set(fmt.Sprint(name), fmt.Sprint(v))
		}
	}
	response, err := c.Host.HTTP(request)
	if diag.Is(err, diag.Network) {
		return nil, ps.Fail("System.Net.WebException", "%s", diag.From(err).Message)
	} else if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return nil, ps.Fail("System.Net.WebException", "The remote server returned an error: (%d) %s.", response.StatusCode, reasonPhrase(response))
	}
	return read(response)
}

func defineWebClient() {
	t := staticClass("System.Net.WebClient")
	constructor(t, "new()", func(_ *ps.Context, t *ps.Type, _ arguments) (ps.Value, error) {
		return ps.NewObject(t, "Headers", ps.NewTable(ps.Instance(ps.DictionaryType, ps.StringType, ps.StringType))), nil
	})
	action(t, "Dispose", func(o *ps.Object) { o.Put("Headers", nil) })
	for _, name := range [...]string{"DownloadString", "DownloadData"} {
		method(t, name+"(string)", func(c *ps.Context, client *ps.Object, a arguments) (ps.Value, error) {
			return download(c, client, a.text(0), func(r *http.Response) (ps.Value, error) {
				body, err := c.Host.ReadAll(r.Body)
				if err != nil || name == "DownloadString" {
					return ResponseText(r, body), err
				}
				return newBytes(c, body)
			})
		}).Effects = effect.Network
	}
	method(t, "DownloadFile(string, string)", func(c *ps.Context, client *ps.Object, a arguments) (ps.Value, error) {
		name, err := fullPath(c, a.text(1))
		if err != nil {
			return nil, err
		}
		return download(c, client, a.text(0), func(r *http.Response) (ps.Value, error) { return ps.Void, SaveFile(c, name, r.Body) })
	}).Effects = effect.Network | readsAndWrites
}
