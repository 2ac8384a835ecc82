// Package bytes has the utilities that copy, encode, dump and sum bytes.
package bytes

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"

	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// All gives the family.
func All() []*utility.Utility {
	return []*utility.Utility{
		base64Utility(), odUtility(), xxdUtility(), hexdumpUtility(), ddUtility(), cksumUtility(),
		sumUtility("md5", md5.New), sumUtility("sha1", sha1.New), sumUtility("sha224", sha256.New224),
		sumUtility("sha256", sha256.New), sumUtility("sha384", sha512.New384), sumUtility("sha512", sha512.New),
	}
}
