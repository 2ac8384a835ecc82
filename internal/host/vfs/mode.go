package vfs

import "io/fs"

// specialBits are Go's names for the octal digit before the permissions, lowest bit first.
var specialBits = [...]fs.FileMode{fs.ModeSticky, fs.ModeSetgid, fs.ModeSetuid}

// UnixBits gives a mode as chmod numbers it.
func UnixBits(mode fs.FileMode) int64 {
	bits := int64(mode.Perm())
	for i, special := range specialBits {
		if mode&special != 0 {
			bits |= 0o1000 << i
		}
	}
	return bits
}

// ModeOfBits undoes [UnixBits].
func ModeOfBits(bits int64) fs.FileMode {
	mode := fs.FileMode(bits).Perm()
	for i, special := range specialBits {
		if bits&(0o1000<<i) != 0 {
			mode |= special
		}
	}
	return mode
}
