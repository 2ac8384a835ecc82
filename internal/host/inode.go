package host

import (
	"io/fs"
	"os/user"
	"strconv"
	"time"

	"github.com/ish-lang/ish/internal/host/vfs"
)

// An Inode is what the system knows of a file beyond [fs.FileInfo].
type Inode = vfs.Inode

// InodeOf gives a file's, or one with a single link if its file system has none.
func InodeOf(info fs.FileInfo) Inode { return vfs.InodeOf(info) }

// AccessTime gives when a file was last read, or else when it was last changed.
func AccessTime(info fs.FileInfo) time.Time { return vfs.AccessTime(info) }

// AccountID gives the number of the user, or else of the group, that has a name.
func (h *Handle) AccountID(name string, isGroup bool) (int, error) {
	return eitherFact(h, "the id of "+quote(name), func(s *Sandbox) (int, error) { return s.accountID(name) }, func() (int, error) {
		if isGroup {
			group, err := user.LookupGroup(name)
			if err != nil {
				return 0, err
			}
			return strconv.Atoi(group.Gid)
		}
		account, err := user.Lookup(name)
		if err != nil {
			return 0, err
		}
		return strconv.Atoi(account.Uid)
	})
}

// AccountName gives the name of the user, or else of the group, that has a number.
func (h *Handle) AccountName(id int, isGroup bool) (string, error) {
	return eitherFact(h, "the name of "+strconv.Itoa(id), func(s *Sandbox) (string, error) { return s.accountName(id) }, func() (string, error) {
		if isGroup {
			group, err := user.LookupGroupId(strconv.Itoa(id))
			if err != nil {
				return "", err
			}
			return group.Name, nil
		}
		account, err := user.LookupId(strconv.Itoa(id))
		if err != nil {
			return "", err
		}
		return account.Username, nil
	})
}
