//go:build !linux

package vfs

// openResolved has no way here to refuse a symbolic link that has come into the path since it was resolved.
func openResolved(name string, flag int) (File, error) { return Real{}.OpenFile(name, flag, 0) }
