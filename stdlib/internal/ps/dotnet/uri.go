package dotnet

import (
	"cmp"
	"net/netip"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// uriType is [uri].
var uriType = &ps.Type{Name: "System.Uri", Aliases: []string{"uri"}}

// A URI is an address. One that is relative has only its original text.
type URI struct {
	original           string
	scheme, user, host string
	port               int
	hasAuthority       bool
	path, query, frag  string // escaped, and with their ? and #
}

// Type implements [ps.Typed].
func (*URI) Type() *ps.Type { return uriType }

func (u *URI) String() string {
	if u.scheme == "" {
		return u.original
	}
	return unescaped(u.Absolute(), uriReserved+"%")
}

// Compare implements [ps.Ordered].
func (u *URI) Compare(other ps.Value) int { return cmp.Compare(u.Absolute(), other.(*URI).Absolute()) }

// Absolute gives the address with its escapes, or the text of a relative one.
func (u *URI) Absolute() string {
	if u.scheme == "" {
		return u.original
	}
	return u.leftPart(wholeQuery) + u.frag
}

// The parts of UriPartial.
const (
	wholeScheme = iota
	wholeAuthority
	wholePath
	wholeQuery
)

func (u *URI) leftPart(through int) string {
	parts := []string{u.scheme + ":", u.authority(), u.path, u.query}
	if u.hasAuthority {
		parts[wholeScheme] += "//"
	}
	if u.user != "" {
		parts[wholeAuthority] = u.user + "@" + parts[wholeAuthority]
	}
	return strings.Join(parts[:through+1], "")
}

func (u *URI) authority() string {
	if u.port == defaultPort(u.scheme) {
		return u.host
	}
	return u.host + ":" + strconv.Itoa(u.port)
}

func defaultPort(scheme string) int {
	return cmp.Or(map[string]int{"http": 80, "ws": 80, "https": 443, "wss": 443, "ftp": 21, "mailto": 25, "telnet": 23, "ldap": 389}[scheme], -1)
}

// The kinds of UriKind.
const (
	anyURI = iota
	absoluteURI
	relativeURI
)

func badURI(reason string) error {
	return ps.Fail("System.UriFormatException", "Invalid URI: %s", reason)
}

func parseURI(text string, kind int) (*URI, error) {
	u, trimmed := &URI{original: text}, strings.TrimSpace(text)
	scheme, rest, hasScheme := strings.Cut(trimmed, ":")
	scheme = strings.ToLower(scheme)
	hasScheme = hasScheme && scheme != "" && among(asciiLetters)(rune(scheme[0])) && strings.Trim(scheme, asciiLetters+asciiDigits+"+-.") == ""
	switch {
	case hasScheme && kind == relativeURI:
		return nil, ps.Fail("System.UriFormatException", "A relative URI cannot be created because the 'uriString' parameter represents an absolute URI.")
	case hasScheme && len(scheme) == 1: // a drive
		scheme, rest = "file", "///"+trimmed
	case hasScheme:
	case kind != absoluteURI:
		return u, nil
	case strings.HasPrefix(trimmed, "/"):
		scheme, rest = "file", "//"+escaped(trimmed, unreserved+"/!$&'()*+,;=:@")
	case text == "":
		return nil, badURI("The URI is empty.")
	default:
		return nil, badURI("The format of the URI could not be determined.")
	}
	u.scheme, u.port = scheme, defaultPort(scheme)
	rest, u.frag = cutAt(rest, "#")
	rest, u.query = cutAt(rest, "?")
	if rest, u.hasAuthority = strings.CutPrefix(rest, "//"); u.hasAuthority || u.port > 0 {
		var authority string
		authority, rest = cutAt(strings.ReplaceAll(rest, `\`, "/"), "/")
		if err := u.readAuthority(authority); err != nil {
			return nil, err
		}
	}
	if u.hasAuthority {
		rest = withoutDots(cmp.Or(rest, "/"))
	}
	u.path, u.query, u.frag = normalized(rest), normalized(u.query), normalized(u.frag)
	return u, nil
}

// cutAt parts a text before the first of some characters.
func cutAt(text, chars string) (before, rest string) {
	if i := strings.IndexAny(text, chars); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

func normalized(part string) string {
	return escaped(unescapedIf(part, among(unreserved)), unreserved+uriReserved+"%")
}

func (u *URI) readAuthority(text string) error {
	if at := strings.LastIndexByte(text, '@'); at >= 0 {
		u.user, text = text[:at], text[at+1:]
	}
	if colon := strings.LastIndexByte(text, ':'); colon > strings.LastIndexByte(text, ']') {
		if port, err := strconv.ParseUint(text[colon+1:], 10, 16); err == nil {
			u.port = int(port)
		} else if colon < len(text)-1 {
			return badURI("Invalid port specified.")
		}
		text = text[:colon]
	}
	if u.host = strings.ToLower(text); hostKind(u.host) == "Unknown" && (u.host != "" || u.port > 0) {
		return badURI("The hostname could not be parsed.")
	}
	return nil
}

func hostKind(host string) string {
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	switch {
	case err == nil && address.Is4():
		return "IPv4"
	case err == nil:
		return "IPv6"
	case host == "" || strings.Contains(host, "..") || strings.ContainsAny(host[:1], ".-"):
	case !strings.ContainsFunc(host, func(r rune) bool { return r < 0x80 && !among(asciiLetters+asciiDigits+"-_.")(r) }):
		return "Dns"
	}
	return "Unknown"
}

// withoutDots resolves . and .. in a path that starts with a slash.
func withoutDots(path string) string {
	segments := strings.Split(path[1:], "/")
	var kept []string
	for i, segment := range segments {
		switch {
		case segment != "." && segment != "..":
			kept = append(kept, segment)
			continue
		case segment == ".." && len(kept) > 0:
			kept = kept[:len(kept)-1]
		}
		if i == len(segments)-1 {
			kept = append(kept, "")
		}
	}
	return "/" + strings.Join(kept, "/")
}

// resolve finds what a reference names, from u.
func (u *URI) resolve(reference string) (*URI, error) {
	if u.scheme == "" {
		return nil, outOfRange("baseUri", "Specified argument was out of the range of valid values.")
	}
	if other, err := parseURI(reference, anyURI); err != nil || other.scheme != "" {
		return other, err
	}
	base := u.leftPart(wholeAuthority) + u.path[:strings.LastIndexByte(u.path, '/')+1]
	switch {
	case strings.HasPrefix(reference, "//"):
		base = u.scheme + ":"
	case strings.HasPrefix(reference, "/"):
		base = u.leftPart(wholeAuthority)
	case strings.HasPrefix(reference, "?"):
		base = u.leftPart(wholePath)
	case reference == "" || reference[0] == '#':
		base = u.leftPart(wholeQuery)
	}
	return parseURI(base+reference, absoluteURI)
}

// relative gives the reference that leads from u to another.
func (u *URI) relative(to *URI) *URI {
	if to.scheme != u.scheme || to.authority() != u.authority() {
		return to
	}
	folder, up := u.path[:strings.LastIndexByte(u.path, '/')+1], ""
	for !strings.HasPrefix(to.path, folder) {
		folder, up = folder[:strings.LastIndexByte(folder[:len(folder)-1], '/')+1], up+"../"
	}
	if to.path == u.path {
		folder = to.path
	}
	return &URI{original: up + to.path[len(folder):] + to.query + to.frag}
}
