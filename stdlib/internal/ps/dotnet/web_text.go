package dotnet

import (
	"cmp"
	"fmt"
	"html"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

const (
	unreserved  = asciiLetters + asciiDigits + "-._~"
	uriReserved = ":/?#[]@!$&'()*+,;="
)

// escaped puts %XX for each byte that is not among the safe characters, of either case.
func escaped(text, safe string) string { return escapedAs("%%%02X", text, safe) }

func escapedAs(format, text, safe string) string {
	var out []byte
	isSafe := among(safe)
	for _, b := range []byte(text) {
		if isSafe(rune(b)) {
			out = append(out, b)
		} else {
			out = fmt.Appendf(out, format, b)
		}
	}
	return string(out)
}

// unescaped reads each %XX, but for those of some characters. Unlike net/url, it lets a stray % stand.
func unescaped(text, kept string) string {
	isKept := among(kept)
	return unescapedIf(text, func(r rune) bool { return !isKept(r) })
}

func unescapedIf(text string, wanted func(rune) bool) string {
	var out []byte
	for i := 0; i < len(text); i++ {
		b := text[i]
		if b == '%' && i+3 <= len(text) {
			if n, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil && wanted(rune(n)) {
				b, i = byte(n), i+2
			}
		}
		out = append(out, b)
	}
	return string(out)
}

func formEscaped(format, text string) string {
	return strings.ReplaceAll(escapedAs(format, text, asciiLetters+asciiDigits+"-_.!*() "), " ", "+")
}

func formUnescaped(text string) string { return unescaped(strings.ReplaceAll(text, "+", " "), "") }

func markupEscaper(apostrophe string) *strings.Replacer {
	return strings.NewReplacer("<", "&lt;", ">", "&gt;", `"`, "&quot;", "&", "&amp;", "'", apostrophe)
}

// HTMLEscaped is WebUtility.HtmlEncode.
func HTMLEscaped(text string) string {
	var out strings.Builder
	for _, r := range markupEscaper("&#39;").Replace(text) {
		if 0xA0 <= r && r <= 0xFF || r > 0xFFFF {
			fmt.Fprintf(&out, "&#%d;", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func defineWebText() {
	web, http := staticClass("System.Net.WebUtility"), staticClass("System.Web.HttpUtility")
	for t, format := range map[*ps.Type]string{web: "%%%02X", http: "%%%02x"} {
		function(t, "UrlEncode(string)", func(a arguments) string { return formEscaped(format, a.text(0)) })
		function(t, "UrlDecode(string)", func(a arguments) string { return formUnescaped(a.text(0)) })
		function(t, "HtmlEncode(string)", func(a arguments) string { return HTMLEscaped(a.text(0)) })
		function(t, "HtmlDecode(string)", func(a arguments) string { return html.UnescapeString(a.text(0)) })
	}
	function(staticClass("System.Security.SecurityElement"), "Escape(string)", func(a arguments) string { return markupEscaper("&apos;").Replace(a.text(0)) })
	function(http, "ParseQueryString(string)", func(a arguments) form {
		f := form{ps.NewTable(nil)}
		for pair := range strings.FieldsFuncSeq(strings.TrimPrefix(a.text(0), "?"), among("&")) {
			name, text, _ := strings.Cut(pair, "=")
			f.add(formUnescaped(name), formUnescaped(text))
		}
		return f
	})
	defineForm()
}

var formType = &ps.Type{Name: collections + "Specialized.NameValueCollection"}

// A form is the fields of a query: a list of strings for each name.
type form struct{ fields *ps.Table }

func (form) Type() *ps.Type { return formType }

func (f form) Each(visit func(ps.Value) error) error {
	return column{table: f.fields, isKeys: true}.Each(visit)
}

func (f form) values(name ps.Value) []string {
	list, _ := f.fields.Get(name)
	texts, _ := list.([]string)
	return texts
}

func (f form) add(name, text string) { f.fields.Set(name, append(f.values(name), text)) }

func (f form) Index(_ *ps.Context, name ps.Value) (ps.Value, error) {
	if texts := f.values(name); texts != nil {
		return strings.Join(texts, ","), nil
	}
	return nil, nil
}

func (f form) SetIndex(c *ps.Context, key, v ps.Value) error {
	name, err := ps.Text(c, key)
	text, textErr := ps.Text(c, v)
	f.fields.Set(name, []string{text})
	return cmp.Or(err, textErr)
}

func (f form) String() string {
	var pairs []string
	for name := range f.fields.All() {
		for _, text := range f.values(name) {
			pairs = append(pairs, formEscaped("%%%02x", name.(string))+"="+formEscaped("%%%02x", text))
		}
	}
	return strings.Join(pairs, "&")
}

func defineForm() {
	t := formType
	ps.Register(t)
	constructor(t, "new()", func(*ps.Context, *ps.Type, arguments) (ps.Value, error) { return form{ps.NewTable(nil)}, nil })
	defineCollection(t)
	for _, name := range []string{"AllKeys", "Keys"} {
		property(t, name, func(f form) ps.Value { return &ps.Array{Items: ps.Items(f), Of: ps.ArrayOf(ps.StringType)} })
	}
	method(t, "Get(string)", func(c *ps.Context, f form, a arguments) (ps.Value, error) { return f.Index(c, a[0]) })
	method(t, "Set(string, string)", func(c *ps.Context, f form, a arguments) (ps.Value, error) { return ps.Void, f.SetIndex(c, a[0], a[1]) })
	query(t, "GetValues(string)", func(f form, a arguments) ps.Value { return ps.Strings(f.values(a[0])) })
	query(t, "Add(string, string)", func(f form, a arguments) ps.Value {
		f.add(a.text(0), a.text(1))
		return ps.Void
	})
	query(t, "Remove(string)", func(f form, a arguments) ps.Value {
		f.fields.Delete(a[0])
		return ps.Void
	})
}
