package cmdlet

import (
	"bytes"
	"cmp"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

const formType = "application/x-www-form-urlencoded"

// newRequest gives a request and, apart from it so that it can be sent again, its body.
func newRequest(c *engine.Call) (*http.Request, []byte, error) {
	address := strings.TrimSpace(c.String("Uri"))
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	method := strings.ToUpper(cmp.Or(c.String("CustomMethod"), c.String("Method")))
	request, err := http.NewRequest(strings.TrimPrefix(method, "DEFAULT"), address, nil)
	if err != nil || request.URL.Hostname() == "" {
		return nil, nil, ps.Fail("System.UriFormatException", "Invalid URI: The hostname could not be parsed.")
	}
	request.URL.RawQuery = strings.ReplaceAll(request.URL.RawQuery, " ", "%20")
	request.Close = c.Switch("DisableKeepAlive")
	request.Header.Set("User-Agent", cmp.Or(c.String("UserAgent"), "Mozilla/5.0 (compatible; ish) PowerShell/7"))
	err = eachField(c, c.Arg("Headers"), func(name string, v ps.Value) error {
		text, err := ps.Text(c.Context, v)
		if err == nil && (!httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(text)) {
			err = ps.Fail("System.FormatException", "The format of the header '%s' is invalid.", name)
		}
		request.Header.Set(name, text)
		return err
	})
	if err = cmp.Or(err, authenticate(c, request)); err != nil {
		return nil, nil, err
	}
	body, kind, err := requestBody(c, request)
	if request.Method == http.MethodPost {
		kind = cmp.Or(kind, formType)
	}
	if !c.Has("Form") {
		kind = cmp.Or(c.String("ContentType"), request.Header.Get("Content-Type"), kind)
	}
	if request.Host = request.Header.Get("Host"); kind != "" {
		request.Header.Set("Content-Type", kind)
	}
	return request, body, err
}

func eachField(c *engine.Call, dictionary ps.Value, f func(name string, v ps.Value) error) error {
	if table, ok := dictionary.(*ps.Table); ok {
		for key, v := range table.All() {
			name, err := ps.Text(c.Context, key)
			if err == nil {
				err = f(name, v)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func authenticate(c *engine.Call, request *http.Request) error {
	scheme := strings.ToLower(c.String("Authentication"))
	if (scheme == "" || scheme == "none") && !c.Has("Credential") {
		return nil
	}
	if request.URL.Scheme != "https" && !c.Switch("AllowUnencryptedAuthentication") {
		return engine.Failure("System.Management.Automation.ValidationMetadataException", "WebCmdletAllowUnencryptedAuthenticationRequiredException",
			"InvalidArgument", "The cmdlet cannot protect plain text secrets sent over unencrypted connections. To suppress this warning and send "+
				"plain text secrets over unencrypted networks, reissue the command specifying the AllowUnencryptedAuthentication parameter.")
	}
	credential, _ := c.Arg("Credential").(*ps.Object)
	token, _ := c.Arg("Token").(*dotnet.SecureString)
	switch isBearer := scheme == "bearer" || scheme == "oauth"; {
	case isBearer && token != nil:
		request.Header.Set("Authorization", "Bearer "+token.Text)
	case !isBearer && credential != nil:
		user, _ := credential.Get("UserName")
		password, _ := credential.Get("Password")
		name, _ := user.(string)
		if secret, ok := password.(*dotnet.SecureString); ok {
			request.SetBasicAuth(name, secret.Text)
		}
	default:
		return ps.Fail("System.Management.Automation.ValidationMetadataException",
			"The cmdlet cannot run because Basic authentication needs a Credential, and Bearer or OAuth a Token.")
	}
	return nil
}

// requestBody gives the bytes to send, and their type if it has chosen one. For a GET, a dictionary goes into the query instead.
func requestBody(c *engine.Call, request *http.Request) (body []byte, kind string, err error) {
	switch {
	case c.Has("Form"):
		return multipartBody(c)
	case c.Has("InFile"):
		path, err := fullPath(c, c.String("InFile"))
		if err == nil {
			body, err = c.Host.ReadFile(path)
		}
		return body, "", dotnet.FileError(c.Context, path, err)
	}
	switch v := c.Arg("Body").(type) {
	case *ps.Table:
		var pairs []string
		err = eachField(c, v, func(name string, v ps.Value) error {
			text, err := ps.ToString(c.Context, v)
			pairs = append(pairs, url.QueryEscape(name)+"="+url.QueryEscape(text))
			return err
		})
		if request.Method != http.MethodGet {
			return []byte(strings.Join(pairs, "&")), "", err
		}
		request.URL.RawQuery = strings.Trim(request.URL.RawQuery+"&"+strings.Join(pairs, "&"), "&")
	case io.Reader:
		body, err = c.Host.ReadAll(v)
	default:
		if ps.TypeOf(v) != ps.ArrayOf(ps.ByteType) {
			return []byte(c.String("Body")), "", nil
		}
		body, err = dotnet.BytesOf(c.Context, v)
	}
	return body, "", err
}

func multipartBody(c *engine.Call) ([]byte, string, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	err := eachField(c, c.Arg("Form"), func(name string, values ps.Value) error {
		return ps.Each(values, func(v ps.Value) error {
			f, isFile := v.(*dotnet.FileInfo)
			if !isFile {
				text, err := ps.Text(c.Context, v)
				return cmp.Or(err, form.WriteField(name, text))
			}
			data, err := c.Host.ReadFile(f.Path)
			if err != nil {
				return dotnet.FileError(c.Context, f.Path, err)
			}
			part, err := form.CreateFormFile(name, f.Name())
			if err == nil {
				_, err = part.Write(data)
			}
			return err
		})
	})
	err = cmp.Or(err, form.Close())
	return body.Bytes(), form.FormDataContentType(), err
}
