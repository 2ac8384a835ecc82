package dotnet

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var guidType = &ps.Type{Name: "System.Guid", Aliases: []string{"guid"}, Base: ps.ValueTypeType}

// A GUID has its bytes in the order in which they are written.
type GUID [16]byte

// newGUID makes a random one. It is ReadLocal.
func newGUID(c *ps.Context) (g GUID, err error) {
	err = c.Host.Random(g[:])
	g[6], g[8] = g[6]&0x0F|0x40, g[8]&0x3F|0x80
	return g, err
}

// Type implements [ps.Typed].
func (GUID) Type() *ps.Type { return guidType }

// Compare implements [ps.Ordered].
func (g GUID) Compare(other ps.Value) int {
	h := other.(GUID)
	return bytes.Compare(g[:], h[:])
}

func (g GUID) String() string {
	return fmt.Sprintf("%x-%x-%x-%x-%x", g[:4], g[4:6], g[6:8], g[8:10], g[10:])
}

// Format implements [ps.Formattable].
func (g GUID) Format(format string) (string, error) {
	switch strings.ToUpper(format) {
	case "", "D":
		return g.String(), nil
	case "N":
		return hex.EncodeToString(g[:]), nil
	case "B":
		return "{" + g.String() + "}", nil
	case "P":
		return "(" + g.String() + ")", nil
	case "X":
		return fmt.Sprintf("{%#x,%#x,%#x,{%s}}", g[:4], g[4:6], g[6:8], strings.ReplaceAll(fmt.Sprintf("% #x", g[8:]), " ", ",")), nil
	}
	return "", badFormat(`Format string can be only "D", "d", "N", "n", "P", "p", "B", "b", "X" or "x".`)
}

// swapped turns the order in which the bytes are written into that of a byte array, or back.
func (g GUID) swapped() GUID {
	slices.Reverse(g[:4])
	slices.Reverse(g[4:6])
	slices.Reverse(g[6:8])
	return g
}

func parseGUID(text string) (ps.Value, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	data, err := hex.DecodeString(strings.NewReplacer("-", "", "0x", "", ",", "", "{", "", "}", "", "(", "", ")", "").Replace(text))
	if err == nil && len(data) == len(GUID{}) {
		for _, format := range "DNBPX" {
			if spelled, _ := GUID(data).Format(string(format)); spelled == text {
				return GUID(data), nil
			}
		}
	}
	return nil, badFormat("Unrecognized Guid format.")
}

func defineGUID() {
	t := guidType
	ps.Register(t)
	parser(t, parseGUID)
	constructor(t, "new(object?)", func(c *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		if text, ok := a[0].(string); ok {
			return parseGUID(text)
		}
		data, err := BytesOf(c, a[0])
		switch {
		case err != nil || !a.has(0):
			return GUID{}, err
		case len(data) != len(GUID{}):
			return nil, ps.Fail("System.ArgumentException", "Byte array for Guid must be exactly 16 bytes long. (Parameter 'b')")
		}
		return GUID(data).swapped(), nil
	})
	t.Constant("Empty", GUID{})
	static(t, "NewGuid()", func(c *ps.Context, _ arguments) (ps.Value, error) { return newGUID(c) }).Effects = effect.ReadLocal
	property(t, "Guid", GUID.String)
	property(t, "Variant", func(g GUID) int { return int(g[8] >> 4) })
	property(t, "Version", func(g GUID) int { return int(g[6] >> 4) })
	query(t, "ToByteArray()", func(g GUID, _ arguments) ps.Value { return ps.Bytes(new(g.swapped())[:]) })
}
