package digest

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"hash/crc32"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

const algorithms = "md5, sha1, sha224, sha256, sha384, sha512, sha3-256, sha3-512, crc32"

var hashing = []*builtin.Decl{
	{
		Signature: "crypto.hash(algorithm: String, data: Text) -> String",
		Aliases:   []string{"crypto_hash"},
		Piped:     "data",
		Effects:   effect.Pure,
		Summary:   "Gives the hash of data, in hexadecimal.",
		Detail:    "The algorithms are " + algorithms + ".",
		Example:   `"abc" | crypto.hash("crc32")  #=> "352441c2"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			algorithm, err := findAlgorithm(args[0].Str())
			if err != nil {
				return value.Null(), err
			}
			return sum(c, algorithm(), args[1])
		},
	},
	{
		Signature: "sha256(data: Text) -> String",
		Aliases:   []string{"crypto.sha256"},
		Effects:   effect.Pure,
		Summary:   "Gives the SHA-256 hash of data, in hexadecimal.",
		Detail:    "For a file, write `file.read(path) | sha256`.",
		Example:   `sha256("abc")[:16]  #=> "ba7816bf8f01cfea"`,
		Run:       summing(sha256.New),
	},
	{
		Signature: "sha1(data: Text) -> String",
		Aliases:   []string{"crypto.sha1"},
		Effects:   effect.Pure,
		Summary:   "Gives the SHA-1 hash of data, in hexadecimal.",
		Example:   `sha1("abc")  #=> "a9993e364706816aba3e25717850c26c9cd0d89d"`,
		Run:       summing(sha1.New),
	},
	{
		Signature: "md5(data: Text) -> String",
		Aliases:   []string{"crypto.md5"},
		Effects:   effect.Pure,
		Summary:   "Gives the MD5 hash of data, in hexadecimal.",
		Example:   `md5("abc")  #=> "900150983cd24fb0d6963f7d28e17f72"`,
		Run:       summing(md5.New),
	},
	{
		Signature: `crypto.hmac(data: Text, key: String, algorithm: String = "sha256") -> String`,
		Aliases:   []string{"crypto_hmac"},
		Effects:   effect.Pure,
		Summary:   "Signs data with a key, and gives the signature in hexadecimal.",
		Example:   `"what do ya want for nothing?" | crypto.hmac("Jefe", "md5")  #=> "750c783e6ab0b503eaa86e310a5db738"`,
		Run:       sign,
	},
}

func findAlgorithm(name string) (func() hash.Hash, error) {
	switch strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", "")) {
	case "md5":
		return md5.New, nil
	case "sha1":
		return sha1.New, nil
	case "sha224":
		return sha256.New224, nil
	case "sha256":
		return sha256.New, nil
	case "sha384":
		return sha512.New384, nil
	case "sha512":
		return sha512.New, nil
	case "sha3256":
		return func() hash.Hash { return sha3.New256() }, nil
	case "sha3512":
		return func() hash.Hash { return sha3.New512() }, nil
	case "crc32":
		return func() hash.Hash { return crc32.NewIEEE() }, nil
	}
	// The name is not repeated: with the arguments in the wrong order, it is the data or the key.
	return nil, diag.New(diag.BadArg, "unknown algorithm").Suggest(name, strings.Split(algorithms, ", ")).
		WithHint("use one of %s, as in crypto.hash(algorithm, data) or crypto.hmac(data, key, algorithm)", algorithms)
}

func summing(algorithm func() hash.Hash) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) { return sum(c, algorithm(), args[0]) }
}

func sum(c *builtin.Context, h hash.Hash, data value.Value) (value.Value, error) {
	if err := pour(c, h, data); err != nil {
		return value.Null(), err
	}
	return value.String(hex.EncodeToString(h.Sum(nil))), nil
}

func sign(c *builtin.Context, args []value.Value) (value.Value, error) {
	algorithm, err := findAlgorithm(args[2].Str())
	if err != nil {
		return value.Null(), err
	}
	if _, isChecksum := algorithm().(hash.Hash32); isChecksum {
		return value.Null(), diag.New(diag.BadArg, "a checksum cannot sign anything").WithHint(`use "sha256"`)
	}
	return sum(c, hmac.New(algorithm, []byte(args[1].Str())), args[0])
}
