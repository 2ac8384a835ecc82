package process

import "os"

// ClaimStreams takes standard input and output for a protocol. No path leads to them here.
func ClaimStreams() (in, out *os.File, err error) { return os.Stdin, os.Stdout, nil }
