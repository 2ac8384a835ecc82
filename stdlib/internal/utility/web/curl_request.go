package web

import (
	"cmp"
	"fmt"
	"mime"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"net/url"
	"path"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// compose makes the request that the flags describe.
func (c *curl) compose() (err error) {
	c.headers = c.Values("H")
	c.defaults = http.Header{"User-Agent": {cmp.Or(c.Value("A"), "curl/8 (ish)")}, "Accept": {"*/*"}}
	for flag, header := range map[string][2]string{
		"e": {"Referer"}, "b": {"Cookie"}, "r": {"Range", "bytes="}, "oauth2-bearer": {"Authorization", "Bearer "},
	} {
		if c.Has(flag) {
			c.defaults.Set(header[0], header[1]+c.Value(flag))
		}
	}
	if c.Has("b") && !strings.Contains(c.Value("b"), "=") {
		return utility.Usage("-b takes NAME=VALUE; files of cookies are not supported")
	}
	if c.Has("u") {
		c.defaults.Set("Authorization", basic(c.Value("u")))
	}
	if !c.Has("compressed") { // or else the library asks for gzip, and unpacks it
		c.defaults.Set("Accept-Encoding", "identity")
	}
	data, err := c.data()
	switch c.method = http.MethodGet; {
	case err != nil:
	case c.Has("G"):
		c.query = strings.Join(data, "&")
	case c.Has("json"):
		c.method, c.body = http.MethodPost, strings.Join(data, "")
		c.defaults.Set("Content-Type", "application/json")
		c.defaults.Set("Accept", "application/json")
	case data != nil:
		c.method, c.body = http.MethodPost, strings.Join(data, "&")
		c.defaults.Set("Content-Type", "application/x-www-form-urlencoded")
	case c.Has("F"):
		c.method, err = http.MethodPost, c.composeForm()
	case c.Has("T"):
		c.method = http.MethodPut
		c.body, err = c.read(c.Value("T"))
	}
	if c.Has("I") {
		c.method = http.MethodHead
	}
	c.method = cmp.Or(c.Value("X"), c.method)
	return err
}

func (c *curl) read(name string) (string, error) {
	content, err := c.ReadFile(name)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", name, err)
	}
	return string(content), nil
}

func (c *curl) data() (parts []string, err error) {
	for _, flag := range c.Flags {
		text := flag.Value
		switch file, isFile := strings.CutPrefix(text, "@"); {
		case !flag.Is("d", "data-raw", "data-binary", "data-urlencode", "json"):
			continue
		case flag.Is("data-urlencode"):
			name := ""
			if i := strings.IndexByte(text, '='); i >= 0 {
				name, text = text[:i], text[i+1:]
			} else if name, file, isFile = strings.Cut(text, "@"); isFile {
				text, err = c.read(file)
			} else {
				name = ""
			}
			text = strings.TrimPrefix(name+"="+url.QueryEscape(text), "=")
		case isFile && !flag.Is("data-raw"):
			if text, err = c.read(file); flag.Is("d") {
				text = strings.NewReplacer("\r", "", "\n", "").Replace(text)
			}
		}
		if err != nil {
			return nil, err
		}
		parts = append(parts, text)
	}
	return parts, nil
}

func (c *curl) composeForm() (err error) {
	var body strings.Builder
	form := multipart.NewWriter(&body)
	for _, field := range c.Values("F") {
		name, text, _ := strings.Cut(field, "=")
		text, kind, _ := strings.Cut(text, ";type=")
		disposition, header := map[string]string{"name": name}, textproto.MIMEHeader{}
		if file, isFile := strings.CutPrefix(text, "@"); isFile {
			file, shown, _ := strings.Cut(file, ";filename=")
			disposition["filename"], kind = cmp.Or(shown, path.Base(file)), cmp.Or(kind, "application/octet-stream")
			text, err = c.read(file)
		} else if file, isFile = strings.CutPrefix(text, "<"); isFile {
			text, err = c.read(file)
		}
		if err != nil {
			return err
		}
		if header.Set("Content-Disposition", mime.FormatMediaType("form-data", disposition)); kind != "" {
			header.Set("Content-Type", kind)
		}
		part, _ := form.CreatePart(header) // writing to memory cannot fail
		fmt.Fprint(part, text)
	}
	err = form.Close()
	c.body = body.String()
	c.defaults.Set("Content-Type", form.FormDataContentType())
	return err
}
