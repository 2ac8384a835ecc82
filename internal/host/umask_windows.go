package host

import "io/fs"

// withUmask has nothing to do, as files have no such modes.
func withUmask(_ *fs.FileMode, act func()) { act() }

func processUmask() fs.FileMode { return 0o022 }
