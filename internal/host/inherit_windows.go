package host

import "os"

// Claim gives nil, as a process has no numbered descriptors here.
func Claim(int) *os.File { return nil }
