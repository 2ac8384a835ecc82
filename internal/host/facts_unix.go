//go:build unix

package host

import "golang.org/x/sys/unix"

func kernelRelease() (string, error) {
	var name unix.Utsname
	err := unix.Uname(&name)
	return unix.ByteSliceToString(name.Release[:]), err
}
