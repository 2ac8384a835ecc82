package state

import (
	"errors"
	"io/fs"
	"os"
)

type trusted struct {
	versioned
	Path    string `json:"path"`
	Content []byte `json:"content"`
}

// Trust keeps a copy of the policy file at path, to be enforced whatever becomes of the file.
func (d Dir) Trust(path string, content []byte) error {
	return d.store(d.path("trusted", Key(path)+".json"), trusted{versioned{version}, path, content}, os.Rename)
}

// Trusted gives the copy of a policy file, if there is one.
func (d Dir) Trusted(path string) (content []byte, ok bool, err error) {
	var copied trusted
	ok, err = d.load(d.path("trusted", Key(path)+".json"), &copied)
	return copied.Content, ok, err
}

// Distrust removes the copy of a policy file, and reports whether there was one.
func (d Dir) Distrust(path string) (bool, error) {
	return d.remove(d.path("trusted", Key(path)+".json"))
}

func (d Dir) remove(path string) (bool, error) {
	err := os.Remove(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, failure(d, err)
}

type permission struct {
	versioned
	Principal  string `json:"principal"`
	Permission string `json:"permission"`
}

func (d Dir) permissionPath(principal, granted string) string {
	return d.path("permissions", Key(principal), Key(granted)+".json")
}

// Permit gives a principal a permission for good, and reports whether that is new.
func (d Dir) Permit(principal, granted string) (bool, error) {
	err := d.store(d.permissionPath(principal, granted), permission{versioned{version}, principal, granted}, os.Link)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	}
	return err == nil, err
}

// Revoke undoes [Dir.Permit], and reports whether there was anything to undo.
func (d Dir) Revoke(principal, granted string) (bool, error) {
	return d.remove(d.permissionPath(principal, granted))
}

// Permissions lists what [Dir.Permit] has given a principal.
func (d Dir) Permissions(principal string) (all []string, err error) {
	entries, err := os.ReadDir(d.path("permissions", Key(principal)))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, failure(d, err)
	}
	for _, entry := range entries {
		var p permission
		if entry.Name()[0] == '.' {
			continue
		}
		if ok, err := d.load(d.path("permissions", Key(principal), entry.Name()), &p); err != nil {
			return nil, err
		} else if ok {
			all = append(all, p.Permission)
		}
	}
	return all, nil
}
