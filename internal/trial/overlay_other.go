//go:build !linux

package trial

import (
	"errors"
	"os/exec"
)

// ServeMount has nothing to do on this system.
func ServeMount() {}

// StartInOverlay fails on this system.
func (*View) StartInOverlay(*exec.Cmd) error { return errors.New("this system has none") }
