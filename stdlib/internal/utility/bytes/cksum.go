package bytes

import (
	"hash/crc32"
	"io"
	"math/bits"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func cksumUtility() *utility.Utility {
	return &utility.Utility{Name: "cksum", Effects: effect.ReadLocal, Run: func(c *utility.Call) error {
		return c.EachInput(c.Operands, func(name string, r io.Reader) error {
			var sum posixCRC
			size, err := io.Copy(&sum, r)
			if err != nil {
				return err
			}
			for rest := size; rest > 0; rest >>= 8 {
				_, _ = sum.Write([]byte{byte(rest)}) // it cannot fail
			}
			if name = " " + name; len(c.Operands) == 0 {
				name = ""
			}
			c.Printf("%d %d%s\n", ^bits.Reverse32(uint32(sum)), size, name)
			return nil
		})
	}}
}

// A posixCRC is the library's CRC-32 with the bits in the other order, and no inversion at the start.
type posixCRC uint32

func (sum *posixCRC) Write(p []byte) (int, error) {
	for _, b := range p {
		*sum = posixCRC(crc32.IEEETable[byte(*sum)^bits.Reverse8(b)]) ^ *sum>>8
	}
	return len(p), nil
}
