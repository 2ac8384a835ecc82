//go:build unix

package audit

import "syscall"

const (
	noFollow = syscall.O_NOFOLLOW
	noWait   = syscall.O_NONBLOCK // for a named pipe put in a file's place
)
