//go:build !(linux && (amd64 || arm64))

package confine

import (
	"fmt"
	"runtime"
)

const unsupported = "files, network and signals: confinement needs Linux on amd64 or arm64, and this is " + runtime.GOOS + " on " + runtime.GOARCH

// Probe reports that nothing can be enforced.
func Probe() Support { return Support{Missing: []string{unsupported}} }

// A Jail cannot be made on this system.
type Jail struct{}

// New fails with ErrUnsupported.
func New(Rules) (*Jail, error) { return nil, fmt.Errorf("%w: %s", ErrUnsupported, unsupported) }

// Run fails with ErrUnsupported.
func (*Jail) Run(func()) error { return ErrUnsupported }

// Support is the same as Probe.
func (*Jail) Support() Support { return Probe() }

// Close has nothing to release.
func (*Jail) Close() {}
