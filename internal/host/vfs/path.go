package vfs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const (
	separator = string(filepath.Separator)
	// As on Linux.
	maxLinks = 40
	maxName  = 255
	maxPath  = 4095
)

// IsAbs reports whether name does not depend on a working directory.
func IsAbs(name string) bool {
	return name != "" && os.IsPathSeparator(name[0]) || filepath.IsAbs(name)
}

// Join puts name below dir. Unlike [filepath.Join] it cleans nothing, since
// only the file system knows what link/.. means. Below "" or "." a name stays as it is.
func Join(dir, name string) string {
	switch {
	case dir == "" || dir == ".":
		return name
	case os.IsPathSeparator(dir[len(dir)-1]):
		return dir + name
	}
	return dir + separator + name
}

// Split gives the last element of name, and the folder that holds it as name spells it.
func Split(name string) (dir, base string) {
	return filepath.Split(strings.TrimRightFunc(name, func(r rune) bool { return r == '/' || r == filepath.Separator }))
}

// Links is the part of an [FS] that it takes to resolve a name.
type Links interface {
	Lstat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
}

// Resolve gives the name of the same file with no symlink, "." or ".." in it.
// The last element need not exist: a dangling link resolves to the file that writing to it would create.
func Resolve(fsys Links, name string) (string, error) {
	resolved, rest := splitRoot(name)
	for links := 0; rest != ""; {
		element, after, mustBeDir := strings.Cut(rest, "/")
		rest = after
		// Cleaning is sound here, as resolved holds no link.
		next := filepath.Join(resolved, element)
		info, err := fsys.Lstat(next)
		switch {
		case errors.Is(err, fs.ErrNotExist) && !mustBeDir:
			return next, nil
		case err != nil:
			return "", err
		case info.Mode()&fs.ModeSymlink == 0:
			if mustBeDir && !info.IsDir() {
				return "", pathError("resolve", name, syscall.ENOTDIR)
			}
			resolved = next
			continue
		}
		if links++; links > maxLinks {
			return "", pathError("resolve", name, syscall.ELOOP)
		}
		target, err := fsys.Readlink(next)
		if err != nil {
			return "", err
		}
		if IsAbs(target) {
			resolved, target = splitRoot(target)
		}
		if mustBeDir {
			target += "/" + rest
		}
		rest = filepath.ToSlash(target)
	}
	return resolved, nil
}

// splitRoot divides an absolute name into its root and the rest, which it spells with slashes.
func splitRoot(name string) (root, rest string) {
	volume := filepath.VolumeName(name)
	return volume + separator, strings.TrimLeft(filepath.ToSlash(name[len(volume):]), "/")
}

func pathError(op, name string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: op, Path: name, Err: err}
}

// bare takes the operation and the names off a failure.
func bare(err error) error {
	for {
		switch err.(type) { //nolint:errorlint // only the outermost layer is in question
		case *fs.PathError, *os.LinkError, *os.SyscallError:
			err = errors.Unwrap(err)
		default:
			return err
		}
	}
}
