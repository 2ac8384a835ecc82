package host

import "io/fs"

// withUmask has nothing to do, as files have no such modes.
func withUmask(_ *fs.FileMode, act func()) { act() }

// Umask gives the mask that is usual elsewhere.
func (h *Handle) Umask() fs.FileMode { return 0o022 }
