package policy

import (
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

const anyHost = "*"

// An endpoint is a host in the one spelling that patterns are compared with.
type endpoint struct {
	name    string
	address netip.Addr // if name is one
	port    int        // 0 if it is not known
}

func parseEndpoint(text string) endpoint {
	var e endpoint
	if name, port, err := net.SplitHostPort(text); err == nil {
		if number, err := strconv.ParseUint(port, 10, 16); err == nil && number != 0 {
			text, e.port = name, int(number)
		}
	}
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	e.name = strings.TrimSuffix(strings.ToLower(text), ".")
	if address, err := netip.ParseAddr(e.name); err == nil {
		e.address = address.Unmap().WithZone("")
	}
	return e
}

// isPlainName reports whether every resolver reads name as that name. Some take 0x7f.1
// for an address, and some turn letters outside ASCII into others.
func isPlainName(name string) bool {
	var last string
	for last = range strings.SplitSeq(name, ".") {
		if last == "" || strings.Trim(last, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			return false
		}
	}
	hex, isHex := strings.CutPrefix(last, "0x")
	return strings.Trim(last, "0123456789") != "" && (!isHex || strings.Trim(hex, "0123456789abcdef") != "")
}

// A hostPattern has either a name or a range of addresses.
type hostPattern struct {
	name      string // a name, *.suffix or *
	addresses netip.Prefix
	port      int // 0 for any
}

func parseHost(text string) (hostPattern, *diag.Error) {
	text = strings.TrimSpace(text)
	if addresses, err := netip.ParsePrefix(text); err == nil {
		const mappedBits = 96
		if addresses.Addr().Is4In6() && addresses.Bits() >= mappedBits {
			addresses = netip.PrefixFrom(addresses.Addr().Unmap(), addresses.Bits()-mappedBits)
		}
		return hostPattern{addresses: addresses}, nil
	}
	switch e := parseEndpoint(text); {
	case e.address.IsValid():
		return hostPattern{addresses: netip.PrefixFrom(e.address, e.address.BitLen()), port: e.port}, nil
	case e.name == anyHost || isPlainName(strings.TrimPrefix(e.name, "*.")):
		return hostPattern{name: e.name, port: e.port}, nil
	}
	return hostPattern{}, invalid("%q is not a host", text).
		WithHint("write example.com, *.example.com, example.com:443, 192.0.2.1 or 192.0.2.0/24, in ASCII and with no scheme or path")
}

func (h hostPattern) covers(e endpoint) bool {
	return (h.port == 0 || h.port == e.port) && h.names(e)
}

// stops also matches a port that is not known, and a name that could be read as another.
func (h hostPattern) stops(e endpoint) bool {
	return (h.port == 0 || e.port == 0 || h.port == e.port) && (h.names(e) || !e.address.IsValid() && !isPlainName(e.name))
}

func (h hostPattern) names(e endpoint) bool {
	switch suffix, isWild := strings.CutPrefix(h.name, "*"); {
	case h.name == anyHost:
		return true
	case h.name == "":
		return h.addresses.Contains(e.address)
	case isWild:
		return strings.HasSuffix(e.name, suffix) && isPlainName(e.name)
	}
	return h.name == e.name
}

// Hosts are patterns of hosts.
type Hosts []hostPattern

// ParseHosts reads patterns such as example.com, *.example.com, example.com:443 and 192.0.2.0/24.
func ParseHosts(patterns []string) (Hosts, error) {
	var hosts Hosts
	for _, text := range patterns {
		host, err := parseHost(text)
		if err != nil {
			return nil, err
		}
		hosts = append(hosts, host)
	}
	return hosts, nil
}

// Covers reports whether any pattern matches a host.
func (s Hosts) Covers(host string, port int) bool {
	e := parseEndpoint(host)
	e.port = port
	return slices.ContainsFunc(s, func(h hostPattern) bool { return h.covers(e) })
}

// Names is like [Hosts.Covers], but * does not count.
func (s Hosts) Names(host string, port int) bool {
	return slices.DeleteFunc(slices.Clone(s), func(h hostPattern) bool { return h.name == anyHost }).Covers(host, port)
}
