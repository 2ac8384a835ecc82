// Package name knows what a shell variable may be called.
package name

// Length gives how much of the start of s is a name.
func Length(s string) int {
	for i := range len(s) {
		if c := s[i]; c != '_' && (c|0x20 < 'a' || c|0x20 > 'z') && (i == 0 || c < '0' || c > '9') {
			return i
		}
	}
	return len(s)
}

// IsValid reports whether s can name a variable.
func IsValid(s string) bool { return s != "" && Length(s) == len(s) }
