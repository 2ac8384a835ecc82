//go:build darwin || freebsd || netbsd

package vfs

import (
	"io/fs"
	"syscall"
	"time"
)

func realInode(file fs.FileInfo) Inode {
	if stat, ok := file.Sys().(*syscall.Stat_t); ok {
		return Inode{
			int64(stat.Dev), int64(stat.Ino), int64(stat.Nlink), int64(stat.Rdev), int64(stat.Blksize), stat.Blocks, time.Unix(stat.Ctimespec.Unix()), //nolint:unconvert // the types vary by architecture
		}
	}
	return Inode{Links: 1, Changed: file.ModTime()}
}

func realAccessTime(file fs.FileInfo) time.Time {
	if stat, ok := file.Sys().(*syscall.Stat_t); ok {
		return time.Unix(stat.Atimespec.Unix())
	}
	return file.ModTime()
}
