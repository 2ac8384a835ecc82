package dotnet

import (
	"encoding/binary"
	"math/bits"
	"net/netip"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var ipType = &ps.Type{Name: "System.Net.IPAddress", Aliases: []string{"ipaddress"}}

type ipAddress struct{ netip.Addr }

func (ipAddress) Type() *ps.Type { return ipType }

// parseIP also reads the old forms of IPv4: fewer than four numbers, in octal or hexadecimal.
func parseIP(text string) (ps.Value, error) {
	invalid := func() (ps.Value, error) { return nil, badFormat("An invalid IP address was specified.") }
	if strings.Contains(text, ":") {
		address, err := netip.ParseAddr(strings.Trim(text, "[]"))
		if err != nil {
			return invalid()
		}
		return ipAddress{address}, nil
	}
	parts := strings.Split(text, ".")
	if len(parts) > 4 || strings.Contains(text, "_") {
		return invalid()
	}
	var whole uint64
	for i, part := range parts {
		size := 8
		if i == len(parts)-1 {
			size = 32 - 8*i
		}
		n, err := strconv.ParseUint(part, 0, size)
		if err != nil {
			return invalid()
		}
		whole = whole<<size | n
	}
	return ipOf(binary.BigEndian.AppendUint32(nil, uint32(whole)))
}

func ipOf(data []byte) (ps.Value, error) {
	if address, ok := netip.AddrFromSlice(data); ok {
		return ipAddress{address}, nil
	}
	return nil, ps.Fail("System.ArgumentException", "An invalid IP address was specified. (Parameter 'address')")
}

// newIP takes bytes, or a number whose lowest byte comes first.
func newIP(c *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
	if _, isList := a[0].(ps.Enumerable); isList {
		data, err := BytesOf(c, a[0])
		if err != nil {
			return nil, err
		}
		return ipOf(data)
	}
	n, err := narrow(a[0], ps.UIntType)
	if err != nil {
		return nil, outOfRange("newAddress", "Specified argument was out of the range of valid values.")
	}
	return ipOf(binary.LittleEndian.AppendUint32(nil, n.(uint32)))
}

func defineIPAddress() {
	t := ipType
	ps.Register(t)
	parser(t, parseIP)
	constructor(t, "new(object)", newIP)
	for name, text := range map[string]string{"Any": "0.0.0.0", "Loopback": "127.0.0.1", "Broadcast": "255.255.255.255", "None": "255.255.255.255", "IPv6Any": "::", "IPv6Loopback": "::1"} {
		t.StaticProperty(name, func(*ps.Context, ps.Value) (ps.Value, error) { return parseIP(text) })
	}
	families := enumeration("System.Net.Sockets.AddressFamily", false, "Unspecified", "Unix", "InterNetwork", "InterNetworkV6", 23)
	property(t, "AddressFamily", func(ip ipAddress) ps.Enum {
		if ip.Is4() {
			return ps.Enum{Of: families, Number: 2}
		}
		return ps.Enum{Of: families, Number: 23}
	})
	property(t, "IsIPv6Multicast", func(ip ipAddress) bool { return ip.Is6() && ip.IsMulticast() })
	property(t, "IsIPv6LinkLocal", func(ip ipAddress) bool { return ip.Is6() && ip.IsLinkLocalUnicast() })
	property(t, "IsIPv4MappedToIPv6", ipAddress.Is4In6)
	property(t, "Address", func(ip ipAddress) ps.Value {
		if !ip.Is4() {
			return nil
		}
		return int64(binary.LittleEndian.Uint32(ip.AsSlice()))
	})
	property(t, "IPAddressToString", ipAddress.String)
	query(t, "GetAddressBytes()", func(ip ipAddress, _ arguments) ps.Value { return ps.Bytes(ip.AsSlice()) })
	query(t, "MapToIPv6()", func(ip ipAddress, _ arguments) ipAddress { return ipAddress{netip.AddrFrom16(ip.As16())} })
	method(t, "MapToIPv4()", func(_ *ps.Context, ip ipAddress, _ arguments) (ps.Value, error) { return ipOf(new(ip.As16())[12:]) })
	for _, name := range []string{"HostToNetworkOrder", "NetworkToHostOrder"} {
		function(t, name+"(int)", func(a arguments) int { return int(int32(bits.ReverseBytes32(uint32(a.int(0))))) })
	}
	function(t, "IsLoopback(ipaddress)", func(a arguments) bool { return a[0].(ipAddress).IsLoopback() })
	static(staticClass("System.Net.Dns"), "GetHostName()", func(c *ps.Context, _ arguments) (ps.Value, error) {
		platform, err := c.Host.Platform()
		return platform.Hostname, err
	}).Effects = effect.ReadLocal
}
