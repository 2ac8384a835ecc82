//go:build !linux

package host

import "os"

// The memory of programs is only counted on Linux.

func residentBelow([]int) int64           { return 0 }
func peakResident(*os.ProcessState) int64 { return 0 }
