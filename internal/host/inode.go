package host

import (
	"os/user"
	"strconv"
	"time"
)

// An Inode is what the system knows of a file beyond [io/fs.FileInfo].
type Inode struct {
	Device, Number, Links int64
	Represents            int64 // the device that a special file stands for
	BlockSize, Blocks     int64
	Changed               time.Time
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

// AccountName gives the name of the user, or else of the group, that has a number.
func (h *Handle) AccountName(id int, isGroup bool) (string, error) {
	return fact(h, "the name of "+strconv.Itoa(id), func() (string, error) {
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
