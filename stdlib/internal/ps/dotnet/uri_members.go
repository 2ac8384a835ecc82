package dotnet

import (
	"cmp"
	"net/netip"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func defineURI() {
	t := uriType
	ps.Register(t)
	kinds := enumeration("System.UriKind", false, "RelativeOrAbsolute", "Absolute", "Relative")
	hostKinds := enumeration("System.UriHostNameType", false, "Unknown", "Basic", "Dns", "IPv4", "IPv6")
	enumeration("System.UriPartial", false, "Scheme", "Authority", "Path", "Query")
	t.From = func(c *ps.Context, _ *ps.Type, v ps.Value) (ps.Value, error) {
		text, err := ps.Text(c, v)
		if err != nil {
			return nil, err
		}
		return parseURI(text, anyURI)
	}
	create := func(c *ps.Context, a arguments) (ps.Value, error) { return newURI(c, a, kinds) }
	constructor(t, "new(object, object?)", func(c *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) { return create(c, a) })
	static(t, "TryCreate(object, object, ref)", func(c *ps.Context, a arguments) (ps.Value, error) {
		u, err := create(c, a)
		return attempt(a[2], t, u, err == nil)
	})
	function(t, "IsWellFormedUriString(string, UriKind)", func(a arguments) bool {
		text := a.text(0)
		u, err := parseURI(text, a.enum(1))
		return err == nil && !strings.ContainsAny(text, " \"<>\\^`{|}") && (u.scheme == "" || !strings.HasPrefix(text, "/"))
	})
	static(t, "CheckHostName(string)", func(c *ps.Context, a arguments) (ps.Value, error) {
		return ps.Convert(c, hostKind(a.text(0)), hostKinds)
	})
	function(t, "EscapeDataString(string)", func(a arguments) string { return escaped(a.text(0), unreserved) })
	function(t, "EscapeUriString(string)", func(a arguments) string { return escaped(a.text(0), unreserved+uriReserved) })
	function(t, "UnescapeDataString(string)", func(a arguments) string { return unescaped(a.text(0), "") })
	for _, scheme := range []string{"Http", "Https", "Ftp", "File"} {
		t.Constant("UriScheme"+scheme, strings.ToLower(scheme))
	}
	defineURIParts(hostKinds)
	method(t, "GetLeftPart(UriPartial)", func(_ *ps.Context, u *URI, a arguments) (ps.Value, error) {
		if u.scheme == "" {
			return nil, invalidOperation("This operation is not supported for a relative URI.")
		}
		return u.leftPart(a.enum(0) & wholeQuery), nil
	})
	query(t, "MakeRelativeUri(uri)", func(u *URI, a arguments) *URI { return u.relative(a[0].(*URI)) })
	defineURIBuilder()
}

// newURI takes a text and its kind, or a base and a reference.
func newURI(c *ps.Context, a arguments, kinds *ps.Type) (ps.Value, error) {
	texts, err := ps.Convert(c, ps.NewArray(a[0], ps.OrNull(a[1])), ps.ArrayOf(ps.StringType))
	if err != nil {
		return nil, err
	}
	first, second := sliceOf[string](texts)[0], sliceOf[string](texts)[1]
	base, isBase := a[0].(*URI)
	switch kind, notKind := ps.Convert(c, second, kinds); {
	case !a.has(1):
		return parseURI(first, absoluteURI)
	case isBase:
	case notKind == nil:
		return parseURI(first, int(kind.(ps.Enum).Number))
	default:
		if base, err = parseURI(first, absoluteURI); err != nil {
			return nil, err
		}
	}
	return base.resolve(second)
}

func defineURIParts(hostKinds *ps.Type) {
	part := func(name string, get func(u *URI) ps.Value) {
		property(uriType, name, func(u *URI) ps.Value {
			if u.scheme == "" {
				return nil
			}
			return get(u)
		})
	}
	bareHost := func(u *URI) ps.Value { return strings.Trim(u.host, "[]") }
	part("AbsolutePath", func(u *URI) ps.Value { return u.path })
	part("AbsoluteUri", func(u *URI) ps.Value { return u.Absolute() })
	part("LocalPath", func(u *URI) ps.Value { return unescaped(u.path, "") })
	part("Authority", func(u *URI) ps.Value { return u.authority() })
	part("HostNameType", func(u *URI) ps.Value {
		kind, _ := ps.Convert(nil, strings.Replace(hostKind(u.host), "Unknown", "Basic", 1), hostKinds) // it is one of the names
		return kind
	})
	part("IsDefaultPort", func(u *URI) ps.Value { return u.port == defaultPort(u.scheme) })
	part("IsFile", func(u *URI) ps.Value { return u.scheme == "file" })
	part("IsLoopback", func(u *URI) ps.Value {
		address, _ := netip.ParseAddr(bareHost(u).(string)) // a name gives the zero address
		return u.host == "" || u.host == "localhost" || address.IsLoopback()
	})
	part("PathAndQuery", func(u *URI) ps.Value { return u.path + u.query })
	part("Segments", func(u *URI) ps.Value {
		segments := strings.SplitAfter(u.path, "/")
		if last := len(segments) - 1; segments[last] == "" {
			segments = segments[:last]
		}
		return ps.Strings(segments)
	})
	part("IsUnc", func(u *URI) ps.Value { return u.scheme == "file" && u.host != "" })
	part("Host", func(u *URI) ps.Value { return u.host })
	part("Port", func(u *URI) ps.Value { return u.port })
	part("Query", func(u *URI) ps.Value { return u.query })
	part("Fragment", func(u *URI) ps.Value { return u.frag })
	part("Scheme", func(u *URI) ps.Value { return u.scheme })
	property(uriType, "OriginalString", func(u *URI) string { return u.original })
	part("DnsSafeHost", bareHost)
	part("IdnHost", bareHost)
	property(uriType, "IsAbsoluteUri", func(u *URI) bool { return u.scheme != "" })
	fixed(uriType, "UserEscaped", false)
	part("UserInfo", func(u *URI) ps.Value { return u.user })
}

// defineURIBuilder adds a bag of parts, which are put together whenever it is asked for the whole.
func defineURIBuilder() {
	t := staticClass("System.UriBuilder")
	constructor(t, "new(string?, string?, int?, string?)", func(_ *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		u, err := &URI{scheme: cmp.Or(a.text(0), "http"), host: cmp.Or(a.text(1), "localhost"), port: a.intOr(2, -1), path: cmp.Or(a.text(3), "/")}, error(nil)
		if text := a.text(0); a.has(0) && !a.has(1) {
			if !strings.Contains(text, "://") {
				text = "http://" + text
			}
			if u, err = parseURI(text, absoluteURI); err != nil {
				return nil, err
			}
		}
		user, password, _ := strings.Cut(u.user, ":")
		return ps.NewObject(t, "Scheme", u.scheme, "UserName", user, "Password", password, "Host", u.host, "Port", u.port,
			"Path", u.path, "Query", u.query, "Fragment", u.frag), nil
	})
	query(t, "ToString()", func(parts *ps.Object, _ arguments) string { return builtURI(parts) })
	t.Property("Uri", func(_ *ps.Context, self ps.Value) (ps.Value, error) {
		return parseURI(builtURI(self.(*ps.Object)), absoluteURI)
	})
}

func builtURI(parts *ps.Object) string {
	part := func(mark, name string) string {
		v := field(parts, name)
		if ps.TypeOf(v) == parts.Of { // which could hold this one
			return ""
		}
		text, _ := ps.Text(nil, v) // without a Context nothing fails
		if text == "" || name == "Port" && text == "-1" {
			return ""
		}
		return mark + strings.TrimPrefix(text, mark)
	}
	user := part("", "UserName") + part(":", "Password")
	if user != "" {
		user += "@"
	}
	return part("", "Scheme") + "://" + user + part("", "Host") + part(":", "Port") +
		cmp.Or(normalized(part("/", "Path")), "/") + part("?", "Query") + part("#", "Fragment")
}
