package digest

import (
	"errors"
	"net/url"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var urls = []*builtin.Decl{
	{
		Signature: "url_encode(text: String) -> String",
		Aliases:   []string{"str.url_encode"},
		Effects:   effect.Pure,
		Summary:   "Makes text safe to use as one part of a URL.",
		Example:   `"a b/é" | url_encode  #=> "a%20b%2F%C3%A9"`,
		Run:       rewriting(escape, len("%20")),
	},
	{
		Signature: "url_decode(text: String) -> String",
		Aliases:   []string{"str.url_decode"},
		Effects:   effect.Pure,
		Summary:   "Undoes url_encode.",
		Detail:    "A plus sign stays. It means a space only in a query, which from_query reads.",
		Example:   `"c++%20%C3%A9" | url_decode  #=> "c++ é"`,
		Run:       urlDecode,
	},
	{
		Signature: "url_parse(url: String) -> {scheme: String, username: String, password: String, host: String, " +
			"port: Int | Null, path: String, query: String, params: Record, fragment: String}",
		Effects: effect.Pure,
		Summary: "Takes a URL apart.",
		Detail:  "A part that is absent is empty, and the port null. All but `query` are decoded; `params` is the query as from_query reads it.",
		Example: `url_parse("https://example.com:8443/a%20b?q=1#top") | pick("host", "port", "path", "params")  #=> {host: "example.com", port: 8443, path: "/a b", params: {q: "1"}}`,
		Run:     urlParse,
	},
	{
		Signature: "url_join(base: String, link: String) -> String",
		Effects:   effect.Pure,
		Summary:   "Gives the URL that a link leads to from the page at base.",
		Example:   `url_join("https://example.com/docs/a.html", "../img/b.png")  #=> "https://example.com/img/b.png"`,
		Run:       urlJoin,
	},
	{
		Signature: "from_query(query: String) -> Record",
		Effects:   effect.Pure,
		Summary:   "Reads a URL's query, or the body of a form.",
		Detail:    "Values are Strings. A name that repeats gives an Array of them.",
		Example:   `"?q=a+b&tag=x&tag=y" | from_query  #=> {q: "a b", tag: ["x", "y"]}`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return fromQuery(c, strings.TrimPrefix(strings.TrimSpace(args[0].Str()), "?"))
		},
	},
	{
		Signature: "to_query(params: Record) -> String",
		Effects:   effect.Pure,
		Summary:   "Writes a URL's query, or the body of a form.",
		Detail:    "An Array repeats its name, and null leaves it out.",
		Example:   `{q: "a&b", tag: ["x", "y"], page: 2} | to_query  #=> "q=a%26b&tag=x&tag=y&page=2"`,
		Run:       toQuery,
	},
}

// escape writes a space as %20, which unlike + is right in every part of a URL.
func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

func urlDecode(_ *builtin.Context, args []value.Value) (value.Value, error) {
	text, err := url.PathUnescape(args[0].Str())
	if err != nil {
		return value.Null(), diag.New(diag.BadValue, "%w", err).WithHint("a percent sign itself is written %%25")
	}
	return value.String(text), nil
}

func parseURL(text value.Value) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(text.Str()))
	if fault, ok := errors.AsType[*url.Error](err); ok { // whose own message has the URL, password and all
		return nil, diag.New(diag.BadValue, "bad URL: %s", strings.TrimPrefix(fault.Err.Error(), "net/url: "))
	}
	return u, err
}

var urlShape = value.NewShape("scheme", "username", "password", "host", "port", "path", "query", "params", "fragment")

func urlParse(c *builtin.Context, args []value.Value) (value.Value, error) {
	u, err := parseURL(args[0])
	if err != nil {
		return value.Null(), err
	}
	port := value.Null()
	if u.Port() != "" {
		n, err := strconv.ParseUint(u.Port(), 10, 16)
		if err != nil {
			return value.Null(), diag.New(diag.BadValue, "bad URL: the port is greater than 65535")
		}
		port = value.Int(int(n))
	}
	params, err := fromQuery(c, u.RawQuery)
	if err != nil {
		return value.Null(), err
	}
	password, _ := u.User.Password()
	path := u.Path + unescape(u.Opaque) // mailto:ann@example.com has only the latter
	return urlShape.New(value.String(u.Scheme), value.String(u.User.Username()), value.String(password),
		value.String(u.Hostname()), port, value.String(path), value.String(u.RawQuery), params, value.String(u.Fragment)), nil
}

func urlJoin(_ *builtin.Context, args []value.Value) (value.Value, error) {
	base, err := parseURL(args[0])
	if err != nil {
		return value.Null(), err
	}
	if !base.IsAbs() || base.Opaque != "" {
		return value.Null(), diag.New(diag.BadArg, "the base must be a whole URL").WithHint("start it with https://")
	}
	link, err := parseURL(args[1])
	if err != nil {
		return value.Null(), err
	}
	return value.String(base.ResolveReference(link).String()), nil
}

// fromQuery keeps the order of the names, which url.ParseQuery loses.
func fromQuery(c *builtin.Context, query string) (value.Value, error) {
	const pairSize = 8 * value.Size
	if err := c.Budget.Reserve(len(query) + strings.Count(query, "&")*pairSize); err != nil {
		return value.Null(), err
	}
	var names []string
	values := map[string][]string{}
	for pair := range strings.FieldsFuncSeq(strings.ReplaceAll(query, "+", " "), func(r rune) bool { return r == '&' }) {
		name, text, _ := strings.Cut(pair, "=")
		if name = unescape(name); values[name] == nil {
			names = append(names, name)
		}
		values[name] = append(values[name], unescape(text))
	}
	var params value.RecordBuilder
	for _, name := range names {
		if all := values[name]; len(all) == 1 {
			params.Set(name, value.String(all[0]))
		} else {
			params.Set(name, value.Strings(all))
		}
	}
	return params.Build(), nil
}

// unescape leaves a percent sign that starts no escape as it is, as browsers do.
func unescape(text string) string {
	var out strings.Builder
	for at := strings.IndexByte(text, '%'); at >= 0; at = strings.IndexByte(text, '%') {
		end := min(at+len("%20"), len(text))
		char, err := url.PathUnescape(text[at:end])
		if err != nil {
			char, end = "%", at+1
		}
		out.WriteString(text[:at])
		out.WriteString(char)
		text = text[end:]
	}
	return out.String() + text
}

func toQuery(c *builtin.Context, args []value.Value) (value.Value, error) {
	out, between := value.Buffer{Meter: c.Budget}, ""
	for name, param := range args[0].Record().All() {
		if !param.IsArray() {
			param = value.ArrayOf(param)
		}
		for _, item := range param.Items() {
			switch item.Kind() {
			case value.NullKind:
				continue
			case value.StringKind:
			case value.IntKind, value.FloatKind, value.BoolKind:
				item = value.String(item.String())
			default:
				return value.Null(), diag.New(diag.BadArg, "%s holds %s, which a query cannot", value.Key(name), value.Describe(item)).
					WithHint("make it a String first, as with to_json")
			}
			if _, err := out.WriteString(between + escape(name) + "=" + escape(item.Str())); err != nil {
				return value.Null(), err
			}
			between = "&"
		}
	}
	return value.String(out.String()), nil
}
