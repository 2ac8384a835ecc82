//go:build !linux && !darwin && !windows

package host

import (
	"errors"
	"os"
)

func lockRange(*os.File, ByteRange, LockKind) (bool, error) { return false, errors.ErrUnsupported }
