//go:build darwin || freebsd || netbsd

package snapshot

import "syscall"

func changeTime(stat *syscall.Stat_t) *syscall.Timespec { return &stat.Ctimespec }
