package cmdlet

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

const webParams = `Uri string 0 required
	Method string oneof=Default,Get,Head,Post,Put,Delete,Trace,Options,Merge,Patch
	CustomMethod string alias=CM
	Headers Collections.IDictionary
	ContentType string
	UserAgent string
	Body object pipe
	Form Collections.IDictionary
	InFile string
	OutFile string
	PassThru switch
	Authentication string oneof=None,Basic,Bearer,OAuth
	Credential pscredential
	Token securestring
	AllowUnencryptedAuthentication switch
	ConnectionTimeoutSeconds int alias=TimeoutSec
	OperationTimeoutSeconds int
	MaximumRedirection int
	MaximumRetryCount int
	RetryIntervalSec int
	SkipHttpErrorCheck switch
	SkipHeaderValidation switch
	DisableKeepAlive switch
	UseBasicParsing switch
`

func webCmdlet(cmdlet *engine.Cmdlet, write func(c *engine.Call, r *reply) error) *engine.Cmdlet {
	cmdlet.Effects, cmdlet.Params = effect.Network|readsAndWrites, webParams+cmdlet.Params
	cmdlet.Paths = map[string]effect.Set{"InFile": effect.ReadLocal, "OutFile": effect.WriteLocal}
	cmdlet.Process = func(c *engine.Call) error {
		r, err := fetch(c)
		if err != nil || c.Has("OutFile") && !c.Switch("PassThru") {
			return err
		}
		return write(c, r)
	}
	return cmdlet
}

func invokeWebRequest() *engine.Cmdlet {
	return webCmdlet(&engine.Cmdlet{
		Name: "Invoke-WebRequest", Aliases: []string{"iwr"},
		Summary: "Sends an HTTP request, and gives the response.",
	}, func(c *engine.Call, r *reply) error {
		response, err := dotnet.WebResponse(c.Context, r.Response, r.body)
		if err != nil {
			return err
		}
		return c.Write(response)
	})
}

func invokeRestMethod() *engine.Cmdlet {
	return webCmdlet(&engine.Cmdlet{
		Name: "Invoke-RestMethod", Aliases: []string{"irm"},
		Summary: "Sends an HTTP request, and gives what the JSON or XML of the response stands for.",
		Params:  "StatusCodeVariable string\nResponseHeadersVariable string alias=RHV",
	}, func(c *engine.Call, r *reply) error {
		for parameter, v := range map[string]ps.Value{"StatusCodeVariable": r.StatusCode, "ResponseHeadersVariable": dotnet.HeaderTable(r.Header)} {
			if c.Has(parameter) {
				if err := c.Runspace.SetVariable(c.String(parameter), v); err != nil {
					return err
				}
			}
		}
		v, err := parseReply(c, dotnet.ResponseText(r.Response, r.body))
		if err != nil {
			return err
		}
		return c.Write(v)
	})
}

// parseReply gives text that is neither JSON nor XML as it is.
func parseReply(c *engine.Call, text string) (v ps.Value, err error) {
	switch trimmed := strings.TrimSpace(text); {
	case trimmed == "":
		return text, nil
	case trimmed[0] == '<':
		v, err = ps.Convert(c.Context, text, dotnet.XMLDocumentType)
	default:
		v, err = parseJSON(c.Context, text)
	}
	if err != nil {
		return text, ps.UnlessCatchable(err)
	}
	return v, nil
}

// A reply is a response whose body has been read, or saved.
type reply struct {
	*http.Response
	body []byte
}

func (r *reply) succeeded() bool { return r.StatusCode/100 == 2 }

// fetch sends the request as often as -MaximumRetryCount allows, and fails at a status that is no success.
func fetch(c *engine.Call) (*reply, error) {
	request, body, err := newRequest(c)
	if err != nil {
		return nil, err
	}
	for retries := c.Int("MaximumRetryCount"); ; retries-- {
		r, err := exchange(c, request, body)
		switch {
		case err != nil:
			return nil, err
		case retries > 0 && (r.StatusCode >= http.StatusBadRequest || r.StatusCode == http.StatusNotModified):
			if err := c.Host.Sleep(time.Duration(cmp.Or(c.Int("RetryIntervalSec"), 5)) * time.Second); err != nil {
				return nil, err
			}
		case r.succeeded() || c.Switch("SkipHttpErrorCheck"):
			return r, nil
		default:
			return nil, labelled(dotnet.StatusError(c.Context, r.Response, r.body), "WebCmdletWebResponseException", "InvalidOperation", request.URL.Redacted())
		}
	}
}

func exchange(c *engine.Call, request *http.Request, body []byte) (r *reply, err error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	// Each time-out covers one part of the exchange.
	within := func(parameter string, part func() error) error {
		seconds := c.Int(parameter)
		if seconds > 0 {
			defer time.AfterFunc(time.Duration(seconds)*time.Second, cancel).Stop()
		}
		err := part()
		if err != nil && ctx.Err() != nil {
			return engine.Failure("System.Threading.Tasks.TaskCanceledException", "ConnectionTimeoutReached", "OperationTimeout",
				"The request was canceled due to the configured HttpClient.Timeout of %d seconds elapsing.", seconds)
		}
		return err
	}
	request = request.Clone(ctx)
	if len(body) > 0 {
		request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
		request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	}
	redirects := 50
	if c.Has("MaximumRedirection") {
		redirects = c.Int("MaximumRedirection")
	}
	r = new(reply)
	if err := within("ConnectionTimeoutSeconds", func() (err error) {
		r.Response, err = c.Host.HTTPFollowing(request, redirects) //nolint:bodyclose // it is closed below
		return err
	}); err != nil {
		return nil, err
	}
	defer r.Body.Close()
	return r, within("OperationTimeoutSeconds", func() error { return r.receive(c) })
}

// receive keeps a body in memory unless it only goes to -OutFile.
func (r *reply) receive(c *engine.Call) (err error) {
	saves := c.Has("OutFile") && (r.succeeded() || c.Switch("SkipHttpErrorCheck"))
	var content io.Reader = r.Body
	if !saves || c.Switch("PassThru") {
		if r.body, err = c.Host.ReadAll(r.Body); err != nil || !saves {
			return err
		}
		content = bytes.NewReader(r.body)
	}
	name, err := fullPath(c, c.String("OutFile"))
	if err != nil {
		return err
	}
	if dotnet.IsFolder(c.Context, name) {
		name = path.Join(name, path.Base(path.Clean("/"+r.Request.URL.Path)))
	}
	return dotnet.SaveFile(c.Context, name, content)
}
