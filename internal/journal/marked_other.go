//go:build !linux

package journal

// endMarked has no way to look into other processes here. docs/undo.md says so.
func endMarked(string) {}
