package host

import (
	"os/user"
	"strconv"
	"time"
)

// An Inode is what the system knows of a file beyond [io/fs.FileInfo].
type Inode struct {
	Device, Links int64
	Changed       time.Time
}

// AccountID gives the number of the user, or else of the group, that has a name.
func (h *Handle) AccountID(name string, isGroup bool) (int, error) {
	return fact(h, "the id of "+quote(name), func() (int, error) {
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
