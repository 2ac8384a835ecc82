package digest

import (
	"encoding/hex"
	"fmt"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var secrets = []*builtin.Decl{
	{
		Signature: "crypto.uuid() -> String",
		Aliases:   []string{"uuid", "crypto_uuid"},
		Effects:   effect.ReadLocal,
		Summary:   "Makes a random UUID, of version 4.",
		Example:   `crypto.uuid() | split("-") | map(len)  #=> [8, 4, 4, 4, 12]`,
		Run:       uuid,
	},
	{
		Signature: "crypto.token(bytes: Int = 16) -> String",
		Effects:   effect.ReadLocal,
		Summary:   "Gives random bytes that are fit for a secret, in hexadecimal.",
		Example:   `crypto.token(32) | len  #=> 64`,
		Run:       token,
	},
}

func uuid(c *builtin.Context, _ []value.Value) (value.Value, error) {
	b := make([]byte, 16)
	if err := c.Host.Random(b); err != nil {
		return value.Null(), err
	}
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80 // RFC 9562's version and variant
	return value.String(fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])), nil
}

func token(c *builtin.Context, args []value.Value) (value.Value, error) {
	size := args[0].Int()
	if size < 1 {
		return value.Null(), diag.New(diag.BadArg, "bytes must be at least 1, not %d", size)
	}
	if err := c.Budget.Reserve(value.Product(size, 5)); err != nil { // the bytes, their digits, and the String
		return value.Null(), err
	}
	b := make([]byte, size)
	if err := c.Host.Random(b); err != nil {
		return value.Null(), err
	}
	return value.String(hex.EncodeToString(b)), nil
}
