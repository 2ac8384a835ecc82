//go:build !linux && !darwin

package host

import (
	"errors"
	"time"
)

func uptime() (time.Duration, error)    { return 0, errors.ErrUnsupported }
func load() (Load, error)               { return Load{}, errors.ErrUnsupported }
func cpus() ([]CPU, error)              { return nil, errors.ErrUnsupported }
func memory() (Memory, error)           { return Memory{}, errors.ErrUnsupported }
func disks() ([]Disk, error)            { return nil, errors.ErrUnsupported }
func processes() ([]ProcessInfo, error) { return nil, errors.ErrUnsupported }
func relatives() ([]relative, error)    { return nil, errors.ErrUnsupported }
