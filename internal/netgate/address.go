package netgate

import (
	"encoding/binary"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"github.com/ish-lang/ish/internal/diag"
)

// A target is a destination in the one spelling by which it is both judged and reached.
type target struct {
	host   string // a lower-case ASCII name with no final dot, or an address in its usual form
	port   int
	addr   netip.Addr // valid if host is an address
	rooted bool       // the name had a final dot, so search domains do not apply
}

func (t target) String() string { return net.JoinHostPort(t.host, strconv.Itoa(t.port)) }

func targetOfURL(u *url.URL) (target, error) {
	port := u.Port()
	switch {
	case port != "":
	case u.Scheme == "https":
		port = "443"
	default:
		port = "80"
	}
	return parseTarget(net.JoinHostPort(u.Hostname(), port))
}

func parseTarget(address string) (target, error) {
	bad := func() (target, error) {
		return target{}, diag.New(diag.BadArg, "%q is not a host and port", address)
	}
	host, portText, err := net.SplitHostPort(address)
	if err != nil {
		return bad()
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil || port == 0 {
		return bad()
	}
	if strings.ContainsFunc(host, func(r rune) bool { return r >= utf8.RuneSelf }) {
		if host, err = idna.Lookup.ToASCII(host); err != nil {
			return bad()
		}
	}
	t := target{port: int(port)}
	host, t.rooted = strings.CutSuffix(host, ".")
	if t.addr, err = netip.ParseAddr(host); err != nil {
		t.host = strings.ToLower(host)
		labels := strings.Split(t.host, ".")
		for _, label := range labels {
			if label == "" || strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
				return bad()
			}
		}
		if !isNumber(labels[len(labels)-1]) {
			return t, nil
		}
		if t.addr = parseOldIPv4(labels); !t.addr.IsValid() {
			return bad()
		}
	}
	t.addr = t.addr.Unmap()
	t.host = t.addr.String()
	return t, nil
}

func isNumber(label string) bool {
	if hex, ok := strings.CutPrefix(label, "0x"); ok {
		return strings.Trim(hex, "0123456789abcdef") == ""
	}
	return strings.Trim(label, "0123456789") == ""
}

// parseOldIPv4 reads what inet_aton does: one to four numbers, in decimal, octal
// or hexadecimal, the last of which fills the bytes that are left.
func parseOldIPv4(parts []string) netip.Addr {
	if len(parts) > 4 {
		return netip.Addr{}
	}
	var whole uint64
	for i, part := range parts {
		bits := 8
		if i == len(parts)-1 {
			bits = 32 - 8*i
		}
		n, err := strconv.ParseUint(part, 0, bits)
		if err != nil || !isNumber(part) {
			return netip.Addr{}
		}
		whole = whole<<bits | n
	}
	return netip.AddrFrom4([4]byte(binary.BigEndian.AppendUint32(nil, uint32(whole))))
}

type addressRange struct {
	prefix netip.Prefix
	kind   string
}

// internalRanges are searched in order.
var internalRanges = sync.OnceValue(func() (ranges []addressRange) {
	for _, row := range [][2]string{
		{"metadata", "169.254.169.254/32 168.63.129.16/32 100.100.100.200/32 fd00:ec2::254/128"},
		{"loopback", "127.0.0.0/8 ::1/128"},
		{"unspecified", "0.0.0.0/8 ::/128"},
		{"private", "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fec0::/10 64:ff9b:1::/48"},
		{"link-local", "169.254.0.0/16 fe80::/10"},
		{"carrier-grade NAT", "100.64.0.0/10"},
		{"multicast", "224.0.0.0/4 ff00::/8"},
		{"unique-local", "fc00::/7"},
		{"reserved", "192.0.0.0/24 198.18.0.0/15 240.0.0.0/4"},
	} {
		for prefix := range strings.FieldsSeq(row[1]) {
			ranges = append(ranges, addressRange{netip.MustParsePrefix(prefix), row[0]})
		}
	}
	return ranges
})

// internalKind says in what way an address is internal, or gives "" for a public one.
func internalKind(addr netip.Addr) string {
	if addr.Zone() != "" {
		return "link-local" // a zone names one of this machine's own links
	}
	addr = addr.Unmap()
	for _, r := range internalRanges() {
		if r.prefix.Contains(addr) {
			return r.kind
		}
	}
	if addr.Is4() {
		return ""
	}
	b := addr.As16()
	inner := func(v4 ...byte) string { return internalKind(netip.AddrFrom4([4]byte(v4))) }
	switch {
	case [12]byte(b[:12]) == [12]byte{0, 0x64, 0xff, 0x9b}: // NAT64
		return inner(b[12:]...)
	case b[0] == 0x20 && b[1] == 0x02: // 6to4
		return inner(b[2:6]...)
	case [4]byte(b[:4]) == [4]byte{0x20, 0x01}: // Teredo holds a server, and a client with its bits inverted
		if kind := inner(b[4:8]...); kind != "" {
			return kind
		}
		return inner(^b[12], ^b[13], ^b[14], ^b[15])
	case b[0]>>5 != 1: // outside 2000::/3, as the other ways to wrap IPv4 are
		return "reserved"
	}
	return ""
}
