//go:build darwin || freebsd || netbsd

package host

import (
	"os"

	"golang.org/x/sys/unix"
)

const getTermios, setTermios = unix.TIOCGETA, unix.TIOCSETA

// writeWhatFits writes nothing, as only Linux can promise not to wait.
func writeWhatFits(*os.File, []byte) int { return 0 }

func furtherResources() []int { return nil }
