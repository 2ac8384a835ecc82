package dotnet

import (
	"bytes"
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"hash"
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

const cryptography = "System.Security.Cryptography."

// HashNamed gives the function that starts a hash such as SHA256, or nil.
func HashNamed(name string) func() hash.Hash {
	switch strings.ToUpper(name) {
	case "MD5":
		return md5.New
	case "SHA1":
		return sha1.New
	case "SHA256":
		return sha256.New
	case "SHA384":
		return sha512.New384
	case "SHA512":
		return sha512.New
	}
	return nil
}

// A hasher is a HashAlgorithm.
type hasher struct {
	of      *ps.Type
	start   func() hash.Hash
	isKeyed bool
	key     []byte
	latest  ps.Value
}

func (h *hasher) Type() *ps.Type { return h.of }

// compute hashes bytes, or what is left of a stream.
func (h *hasher) compute(c *ps.Context, from ps.Value) (ps.Value, error) {
	input, isStream := from.(io.Reader)
	if !isStream {
		data, err := BytesOf(c, from)
		if err != nil {
			return nil, err
		}
		input = bytes.NewReader(data)
	}
	sum := h.start()
	if h.isKeyed {
		sum = hmac.New(h.start, h.key)
	}
	_, err := io.Copy(sum, input)
	h.latest = ps.Bytes(sum.Sum(nil))
	return h.latest, err
}

func defineHashes() {
	base := staticClass(cryptography + "HashAlgorithm")
	method(base, "ComputeHash(object)", func(c *ps.Context, h *hasher, a arguments) (ps.Value, error) { return h.compute(c, a[0]) })
	method(base, "ComputeHash(byte[], int, int)", func(c *ps.Context, h *hasher, a arguments) (ps.Value, error) {
		data, err := a.byteRange()
		if err != nil {
			return nil, err
		}
		return h.compute(c, ps.Bytes(data))
	})
	property(base, "Hash", func(h *hasher) ps.Value { return h.latest })
	property(base, "HashSize", func(h *hasher) int { return 8 * h.start().Size() })
	action(base, "Dispose", func(*hasher) {})
	action(base, "Clear", func(*hasher) {})
	function(base, "Create(string)", func(a arguments) ps.Value {
		if start := HashNamed(strings.ReplaceAll(a.text(0), "-", "")); start != nil {
			return &hasher{of: base, start: start}
		}
		return nil
	})
	keyed := &ps.Type{Name: cryptography + "HMAC", Base: base}
	ps.Register(keyed)
	property(keyed, "Key", func(h *hasher) ps.Value { return ps.Bytes(h.key) }).Set = func(c *ps.Context, self, v ps.Value) (err error) {
		self.(*hasher).key, err = BytesOf(c, v)
		return err
	}
	for _, name := range []string{"MD5", "SHA1", "SHA256", "SHA384", "SHA512"} {
		defineHash(&ps.Type{Name: cryptography + name, Base: base}, HashNamed(name))
		defineHMAC(&ps.Type{Name: cryptography + "HMAC" + name, Base: keyed}, HashNamed(name))
	}
}

func defineHash(t *ps.Type, start func() hash.Hash) {
	ps.Register(t)
	function(t, "Create()", func(arguments) *hasher { return &hasher{of: t, start: start} })
	static(t, "HashData(object)", func(c *ps.Context, a arguments) (ps.Value, error) { return (&hasher{start: start}).compute(c, a[0]) })
	for _, suffix := range []string{"Managed", "CryptoServiceProvider"} {
		legacy := &ps.Type{Name: t.Name + suffix, Base: t}
		ps.Register(legacy)
		constructor(legacy, "new()", func(*ps.Context, *ps.Type, arguments) (ps.Value, error) {
			return &hasher{of: legacy, start: start}, nil
		})
	}
}

func defineHMAC(t *ps.Type, start func() hash.Hash) {
	ps.Register(t)
	t.Effects = effect.ReadLocal
	constructor(t, "new(byte[]?)", func(c *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		h := &hasher{of: t, start: start, isKeyed: true, key: a.bytes(0)}
		if a.has(0) {
			return h, nil
		}
		h.key = make([]byte, start().BlockSize())
		return h, c.Host.Random(h.key)
	})
	static(t, "HashData(byte[], object)", func(c *ps.Context, a arguments) (ps.Value, error) {
		return (&hasher{start: start, isKeyed: true, key: a.bytes(0)}).compute(c, a[1])
	})
}
