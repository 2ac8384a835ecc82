package vfs

import (
	"io/fs"
	"os"
	"time"
)

// User is the number of the user, and of the group, that owns the files of a virtual file system.
const User = 1000

// BlockSize is the unit in which a virtual file system says that it stores files.
const BlockSize = 4096

// An Inode is what the system knows of a file beyond [fs.FileInfo].
type Inode struct {
	Device, Number, Links int64
	Represents            int64 // the device that a special file stands for
	BlockSize, Blocks     int64
	Changed               time.Time
}

// An info describes a virtual file as it was at one moment.
type info struct {
	name               string
	size               int64
	mode               fs.FileMode
	modified, accessed time.Time
	owner              int
	inode              Inode
}

func (i *info) Name() string       { return i.name }
func (i *info) Size() int64        { return i.size }
func (i *info) Mode() fs.FileMode  { return i.mode }
func (i *info) ModTime() time.Time { return i.modified }
func (i *info) IsDir() bool        { return i.mode.IsDir() }
func (i *info) Sys() any           { return i }

// InodeOf gives a file's, or one with a single link if its file system has none.
func InodeOf(file fs.FileInfo) Inode {
	if i, ok := file.Sys().(*info); ok {
		return i.inode
	}
	return realInode(file)
}

// AccessTime gives when a file was last read, or else when it was last changed.
func AccessTime(file fs.FileInfo) time.Time {
	if i, ok := file.Sys().(*info); ok {
		return i.accessed
	}
	return realAccessTime(file)
}

// Owner gives the user and group that own a file, if its file system has owners.
func Owner(file fs.FileInfo) (uid, gid int, ok bool) {
	if i, ok := file.Sys().(*info); ok {
		return i.owner, i.owner, true
	}
	return realOwner(file)
}

// SameFile reports whether a and b describe one file.
func SameFile(a, b fs.FileInfo) bool {
	first, isVirtual := a.Sys().(*info)
	second, isVirtualToo := b.Sys().(*info)
	if !isVirtual || !isVirtualToo {
		return os.SameFile(a, b)
	}
	return first.inode.Number != 0 && first.inode.Number == second.inode.Number && first.inode.Device == second.inode.Device
}

// IsHardLinked reports whether a plain file has other names. On Windows it cannot tell.
func IsHardLinked(file fs.FileInfo) bool { return file.Mode().IsRegular() && InodeOf(file).Links > 1 }
