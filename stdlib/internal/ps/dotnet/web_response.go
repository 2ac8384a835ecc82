package dotnet

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"mime"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	binaryResponseType  = &ps.Type{Name: commands + "WebResponseObject"}
	textResponseType    = &ps.Type{Name: commands + "BasicHtmlWebResponseObject", Base: binaryResponseType}
	responseMessageType = &ps.Type{Name: "System.Net.Http.HttpResponseMessage"}

	statusCodeType *ps.Type
)

// maxIndented bounds the JSON that an error lays out, since indenting may square its size.
const maxIndented = 8 << 10

// HeaderTable gives each header with an array of its values.
func HeaderTable(header http.Header) *ps.Table {
	table := &ps.Table{Of: ps.Instance(ps.DictionaryType, ps.StringType, ps.ArrayOf(ps.StringType))}
	for _, name := range slices.Sorted(maps.Keys(header)) {
		table.Set(name, ps.Strings(header[name]))
	}
	return table
}

// ResponseText decodes a body in the character set that its response names, or else as UTF-8.
func ResponseText(r *http.Response, body []byte) string {
	_, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	e, _ := EncodingNamed(parameters["charset"])
	return strings.TrimPrefix(e.Decode(body), "\uFEFF")
}

func reasonPhrase(r *http.Response) string {
	_, reason, _ := strings.Cut(r.Status, " ")
	return reason
}

func responseMessage(c *ps.Context, r *http.Response) *ps.Object {
	address, _ := ps.Convert(c, r.Request.URL.String(), uriType) // it has been used, and so is one
	return ps.NewObject(responseMessageType, "StatusCode", ps.Enum{Of: statusCodeType, Number: int64(r.StatusCode)}, "ReasonPhrase", reasonPhrase(r),
		"Headers", HeaderTable(r.Header), "IsSuccessStatusCode", r.StatusCode/100 == 2,
		"RequestMessage", ps.NewObject(nil, "Method", r.Request.Method, "RequestUri", address))
}

// WebResponse makes what Invoke-WebRequest gives. Its Content is bytes unless it is of a type that is text.
func WebResponse(c *ps.Context, r *http.Response, body []byte) (ps.Value, error) {
	kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	of, text := textResponseType, ResponseText(r, body)
	content := ps.Value(text)
	if !strings.HasPrefix(kind, "text/") && !slices.ContainsFunc([]string{"json", "xml", "javascript"}, func(end string) bool { return strings.HasSuffix(kind, end) }) {
		var err error
		if content, err = newBytes(c, body); err != nil {
			return nil, err
		}
		of = binaryResponseType
	}
	var head strings.Builder
	_ = r.Header.Write(&head) // a Builder takes anything
	return ps.NewObject(of, "StatusCode", r.StatusCode, "StatusDescription", reasonPhrase(r), "Content", content,
		"RawContent", r.Proto+" "+r.Status+"\n"+strings.ReplaceAll(head.String(), "\r", "")+"\n"+text, "Headers", HeaderTable(r.Header),
		"RawContentLength", int64(len(body)), "RawContentStream", MemoryStream(c, body), "BaseResponse", responseMessage(c, r)), nil
}

// StatusError makes the error for a response that is no success. Its details are the body.
func StatusError(c *ps.Context, r *http.Response, body []byte) error {
	err := ps.Fail(commands+"HttpResponseException", "Response status code does not indicate success: %d (%s).", r.StatusCode, reasonPhrase(r))
	record := ps.RecordOf(err)
	record.Exception.Put("Response", responseMessage(c, r))
	record.Exception.Put("StatusCode", ps.Enum{Of: statusCodeType, Number: int64(r.StatusCode)})
	if len(body) == 0 {
		return err
	}
	details := ResponseText(r, body)
	if indented := new(bytes.Buffer); strings.Contains(r.Header.Get("Content-Type"), "json") && len(body) < maxIndented && json.Indent(indented, body, "", "  ") == nil {
		details = "\n" + strings.TrimSpace(indented.String())
	}
	return cmp.Or(ps.Set(c, record, "ErrorDetails", details), err)
}

func defineWebResponse() {
	var statuses []any
	asLabel := strings.NewReplacer(" ", "", "-", "", "HTTP", "Http", "URI", "Uri")
	for code := http.StatusContinue; code <= http.StatusNetworkAuthenticationRequired; code++ {
		if text := http.StatusText(code); text != "" && code != http.StatusTeapot {
			statuses = append(statuses, asLabel.Replace(text), code)
		}
	}
	statusCodeType = enumeration("System.Net.HttpStatusCode", false, statuses...)
	ps.Register(binaryResponseType, textResponseType, responseMessageType)
	method(textResponseType, "ToString()", func(c *ps.Context, o *ps.Object, _ arguments) (ps.Value, error) { return ps.Get(c, o, "Content") })

	defineWebClient()

	// Scripts for Windows PowerShell ask for TLS 1.2 here. As in PowerShell 7, the cmdlets pay it no heed.
	protocols := enumeration("System.Net.SecurityProtocolType", true, "SystemDefault", "Ssl3", 48, "Tls", 192, "Tls11", 768, "Tls12", 3072, "Tls13", 12288)
	var chosen atomic.Int64
	staticClass("System.Net.ServicePointManager").StaticProperty("SecurityProtocol", func(*ps.Context, ps.Value) (ps.Value, error) {
		return ps.Enum{Of: protocols, Number: chosen.Load()}, nil
	}).Set = func(c *ps.Context, _, v ps.Value) error {
		converted, err := ps.Convert(c, v, protocols)
		if e, ok := converted.(ps.Enum); ok {
			chosen.Store(e.Number)
		}
		return err
	}
}
