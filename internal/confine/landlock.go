//go:build linux && (amd64 || arm64)

package confine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Sets of Landlock's rights to files.
const (
	mayList = unix.LANDLOCK_ACCESS_FS_READ_DIR
	mayRead = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_EXECUTE
	mayEdit = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE

	mayUseDevice    = mayEdit | unix.LANDLOCK_ACCESS_FS_IOCTL_DEV
	mayShareMemory  = mayEdit | unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE
	mayWrite        = allRights &^ (unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK)
	allRights       = unix.LANDLOCK_ACCESS_FS_RESOLVE_UNIX<<1 - 1
	rightsOfOneFile = mayRead | mayUseDevice | unix.LANDLOCK_ACCESS_FS_RESOLVE_UNIX
)

// knownRights returns the rights that an ABI can withhold. Each new one took the next bit.
func knownRights(abi int) uint64 {
	switch {
	case abi < abiRefer:
		return unix.LANDLOCK_ACCESS_FS_REFER - 1
	case abi < abiTruncate:
		return unix.LANDLOCK_ACCESS_FS_TRUNCATE - 1
	case abi < abiIoctl:
		return unix.LANDLOCK_ACCESS_FS_IOCTL_DEV - 1
	case abi < abiUnix:
		return unix.LANDLOCK_ACCESS_FS_RESOLVE_UNIX - 1
	}
	return allRights
}

// A ruleset is a Landlock domain in the making.
type ruleset struct {
	fd    int
	known uint64
}

func newRuleset(p paths, abi int, openNetwork bool) (*ruleset, error) {
	attr := unix.LandlockRulesetAttr{Handled_access_fs: knownRights(abi)}
	if abi >= abiTCP && !openNetwork {
		attr.Handled_access_net = unix.LANDLOCK_ACCESS_NET_CONNECT_TCP // with no port allowed: only the supervisor connects
	}
	if abi >= abiScopes {
		attr.Scoped = unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET
	}
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attr)), unsafe.Sizeof(attr), 0)
	if errno != 0 {
		return nil, fmt.Errorf("%w: landlock_create_ruleset: %w", ErrUnsupported, errno)
	}
	r := &ruleset{fd: int(fd), known: knownRights(abi)}
	if err := r.allowPaths(p); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *ruleset) allowPaths(p paths) error {
	allowReading := r.allowMost
	if len(p.readable) > 0 {
		allowReading = r.allowListed
	}
	err := allowReading(p)
	for i := 0; i < len(p.writable) && err == nil; i++ {
		err = r.allow(p.writable[i], mayWrite)
	}
	return err
}

func (r *ruleset) allowListed(p paths) error {
	for _, path := range p.readable {
		if err := r.allowAround(path, nil, mayRead|mayList); err != nil {
			return err
		}
	}
	for _, name := range []string{"null", "zero", "full", "random", "urandom"} {
		if err := r.allowAround("/dev/"+name, nil, mayUseDevice); err != nil {
			return err
		}
	}
	return nil
}

func (r *ruleset) allowMost(p paths) error {
	// A right holds for a whole subtree, so `ls ~` comes at the price of `ls ~/.ssh`.
	if err := r.allow("/", mayList); err != nil {
		return err
	}
	// A disk under /dev would give away every file.
	if err := r.allowAround("/", append(pathSet{"/dev"}, p.unreadable...), mayRead); err != nil {
		return err
	}
	for name, rights := range map[string]uint64{
		"null": mayUseDevice, "zero": mayUseDevice, "full": mayUseDevice, "random": mayUseDevice, "urandom": mayUseDevice,
		"tty": mayUseDevice, "ptmx": mayUseDevice, "pts": mayUseDevice,
		"shm": mayShareMemory, // the C library keeps semaphores there, and no variable moves them
	} {
		path, err := resolve("/dev/" + name)
		if err == nil && !p.unreadable.covers(path) {
			err = r.allowAround(path, p.unreadable, rights)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// allowAround grants rights to all of path but what is closed. Landlock has no rule that denies,
// so in each folder above a closed path the other entries get a rule each.
func (r *ruleset) allowAround(path string, closed pathSet, rights uint64) error {
	closed = closed.beneath(path)
	if slices.Contains(closed, path) {
		return nil
	}
	if len(closed) == 0 {
		err := r.allow(path, rights)
		if unopened := (*os.PathError)(nil); errors.As(err, &unopened) {
			return nil // gone, or closed to this user anyway
		}
		return err
	}
	for _, name := range entries(path, closed) {
		if err := r.allowAround(filepath.Join(path, name), closed, rights); err != nil {
			return err
		}
	}
	return nil
}

// entries returns the names in dir. If it cannot be listed, as /home often cannot, the ways to known remain.
func entries(dir string, known pathSet) []string {
	var names []string
	if f, err := os.OpenFile(dir, os.O_RDONLY|unix.O_DIRECTORY, 0); err == nil {
		names, _ = f.Readdirnames(-1) // what is missed stays closed
		f.Close()
	}
	for _, path := range known {
		name, _, _ := strings.Cut(strings.TrimPrefix(path[len(dir):], "/"), "/")
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// allow grants rights to path itself, never to where a link leads. Failing to open it is a *os.PathError.
func (r *ruleset) allow(path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return &os.PathError{Op: "open", Path: path, Err: err}
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return &os.PathError{Op: "stat", Path: path, Err: err}
	}
	if stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		rights &= rightsOfOneFile
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights & r.known, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, uintptr(r.fd), unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 && errno != unix.EBADFD { // which is said of the kernel's own objects, such as a mounted namespace
		return fmt.Errorf("landlock_add_rule %s: %w", path, errno)
	}
	return nil
}

// enter puts the calling thread into a new domain with these rules.
func (r *ruleset) enter() error {
	switch _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, uintptr(r.fd), 0, 0); errno {
	case 0:
		return nil
	case unix.E2BIG:
		return errors.New("jails are nested deeper than Landlock allows")
	default:
		return fmt.Errorf("landlock_restrict_self: %w", errno)
	}
}

func (r *ruleset) close() { unix.Close(r.fd) }
