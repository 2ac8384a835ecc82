package host

import (
	"os"
	"os/user"
	"strconv"

	"github.com/ish-lang/ish/internal/host/vfs"
)

// IDs are the numbers that the system knows a process by.
type IDs struct {
	Parent, User, EffectiveUser int
	Groups                      []int // its own first
}

// IDs gives those of this process, or zeros in a session that is cut off from the machine.
func (h *Handle) IDs() IDs {
	ids := h.processIDs()
	if t := h.host.task; t != nil {
		ids.Parent = t.parent
	}
	return ids
}

func (h *Handle) processIDs() IDs {
	if h.IsSandbox() {
		return IDs{sandboxParent, vfs.User, vfs.User, []int{vfs.User}}
	}
	ids, _ := fact(h, "the ids of this process", func() (IDs, error) {
		groups := []int{os.Getgid()}
		others, _ := os.Getgroups() // Windows has none
		for _, group := range others {
			if group != groups[0] {
				groups = append(groups, group)
			}
		}
		return IDs{os.Getppid(), os.Getuid(), os.Geteuid(), groups}, nil
	})
	return ids
}

// HomeOf gives the home folder of an account, or of this process's if the name is empty.
func (h *Handle) HomeOf(name string) (string, error) {
	return eitherFact(h, "the home folder of "+quote(name), func(s *Sandbox) (string, error) { return s.homeOf(name) }, func() (string, error) {
		find, key := user.Lookup, name
		if name == "" {
			find, key = user.LookupId, strconv.Itoa(os.Getuid())
		}
		account, err := find(key)
		if err != nil {
			return "", err
		}
		return account.HomeDir, nil
	})
}
