package vfs

import (
	"crypto/rand"
	"io"
	"io/fs"
	"slices"
	"syscall"
)

// A device is the name of a file in /dev, and "" for any other.
type device string

// devices are the origin of /dev.
type devices struct{}

func (devices) list() ([]string, error) {
	return []string{"full", "null", "random", "stderr", "stdin", "stdout", "urandom", "zero"}, nil
}

func (d devices) entry(name string) (*node, error) {
	if names, _ := d.list(); !slices.Contains(names, name) {
		return nil, nil
	}
	n := newNode(fs.ModeDevice | fs.ModeCharDevice | 0o666)
	n.isRoots, n.device = true, device(name)
	return n, nil
}

func (devices) open() (RandomAccess, error) { return nil, syscall.EISDIR }

// opens reports whether there is anything behind the name. The host answers for the three streams.
func (d device) opens() bool { return d != "" && d != "stdin" && d != "stdout" && d != "stderr" }

func (d device) read(p []byte) (int, error) {
	switch d {
	case "null":
		return 0, io.EOF
	case "random", "urandom":
		return rand.Read(p)
	}
	clear(p)
	return len(p), nil
}

func (d device) write(p []byte) (int, error) {
	if d == "full" {
		return 0, syscall.ENOSPC
	}
	return len(p), nil
}
