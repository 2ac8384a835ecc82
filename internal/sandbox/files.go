package sandbox

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// A Mode says what becomes of changes to a mounted folder.
type Mode int

// The modes.
const (
	ReadOnly Mode = iota
	ReadWrite
	Overlay
)

// A Mount brings a real folder into the sandbox.
type Mount struct {
	Dir, At string
	Mode    Mode
}

// A mounted is a Mount whose paths are resolved.
type mounted struct {
	Mount
	folder  *vfs.Folder
	overlay *vfs.Memory // nil unless it is one
}

// newRoot gives the files that every sandbox starts with.
func newRoot(virtual *host.Sandbox, programs func() []string) (*vfs.Memory, error) {
	root, user := vfs.NewMemory(), virtual.User
	var err error
	for _, dir := range [...]string{"/etc", "/home", virtual.Home(), "/usr", host.UtilityDir} {
		err = cmp.Or(err, root.Mkdir(dir, 0o755))
	}
	err = cmp.Or(err, root.ListPrograms(host.UtilityDir, programs), root.Symlink("usr/bin", "/bin"),
		write(root, "/etc/hostname", virtual.Hostname+"\n"),
		write(root, "/etc/group", "root:x:0:\n"+user+":x:1000:\n"),
		write(root, "/etc/passwd", "root:x:0:0:root:/root:/bin/bash\n"+user+":x:1000:1000::"+virtual.Home()+":/bin/bash\n"))
	return root, err
}

// writeAll makes files, whose names may be relative to dir, and the folders that they need.
func writeAll(fsys vfs.FS, dir string, files map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		abs := filepath.ToSlash(name[len(filepath.VolumeName(name)):])
		if !path.IsAbs(abs) {
			abs = path.Join(dir, abs)
		}
		if err := cmp.Or(makeFolder(fsys, path.Dir(abs)), write(fsys, abs, files[name])); err != nil {
			return misconfigured("cannot put %s in the sandbox: %s", name, host.Reason(err))
		}
	}
	return nil
}

func write(fsys vfs.FS, name, content string) error {
	mode := fs.FileMode(0o644)
	if strings.HasPrefix(content, "#!") {
		mode = 0o755
	}
	f, err := fsys.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = io.WriteString(f, content)
	return cmp.Or(err, f.Close())
}

// makeFolder makes a folder and those above it, as far as they are missing.
func makeFolder(fsys vfs.FS, dir string) error {
	switch info, err := fsys.Stat(dir); {
	case err == nil && !info.IsDir():
		return syscall.ENOTDIR
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	if err := makeFolder(fsys, path.Dir(dir)); err != nil {
		return err
	}
	return fsys.Mkdir(dir, 0o755)
}

// mountAll gives root with the mounts in it. A relative one is found from dir.
func (s *Sandbox) mountAll(root vfs.FS, mounts []Mount, dir string, quota *vfs.Quota) (vfs.FS, error) {
	if len(mounts) == 0 {
		return root, nil
	}
	mounts = slices.Clone(mounts)
	for i := range mounts {
		if err := mounts[i].complete(dir); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(mounts, func(a, b Mount) int { return cmp.Compare(len(a.At), len(b.At)) }) // outer ones first
	table := vfs.NewTable(root)
	for _, m := range mounts {
		if err := s.mount(table, m, quota); errors.Is(err, syscall.EBUSY) {
			return nil, misconfigured("cannot mount %s at %s: another mount is there", m.Dir, m.At)
		} else if err != nil {
			return nil, misconfigured("cannot mount %s at %s: %s", m.Dir, m.At, host.Reason(err))
		}
	}
	return table, nil
}

// complete makes both paths absolute.
func (m *Mount) complete(dir string) error {
	switch {
	case m.Mode < ReadOnly || m.Mode > Overlay:
		return misconfigured("the mount of %s has no valid mode", m.Dir)
	case m.Dir == "":
		return misconfigured("a mount needs a folder")
	case m.At != "" && m.At[0] != '/':
		return misconfigured("cannot mount %s at %s, which is no absolute path", m.Dir, m.At)
	case !filepath.IsAbs(m.Dir) && dir == "":
		return misconfigured("cannot mount %s, as there is no working directory to find it from", m.Dir)
	case !filepath.IsAbs(m.Dir):
		m.Dir = filepath.Join(dir, m.Dir)
	}
	if m.At = path.Clean(cmp.Or(m.At, filepath.ToSlash(m.Dir[len(filepath.VolumeName(m.Dir)):]))); m.At == "/" {
		return misconfigured("cannot mount %s over the sandbox's own root", m.Dir).WithHint("give it a place, such as /mnt")
	}
	return nil
}

func (s *Sandbox) mount(table *vfs.Table, m Mount, quota *vfs.Quota) (err error) {
	if m.Dir, err = filepath.EvalSymlinks(m.Dir); err != nil {
		return err
	}
	folder, err := vfs.OpenFolder(m.Dir, m.Mode == ReadWrite, quota)
	if err != nil {
		return err
	}
	s.mounts = append(s.mounts, mounted{Mount: m, folder: folder})
	var fsys vfs.FS = folder
	if m.Mode == Overlay {
		added := &s.mounts[len(s.mounts)-1]
		added.overlay, err = vfs.NewOverlay(folder, quota)
		fsys = added.overlay
	}
	if err = cmp.Or(err, makeFolder(table, m.At)); err == nil {
		s.mounts[len(s.mounts)-1].At, err = table.Mount(m.At, fsys)
	}
	return err
}

// Mounts lists the mounts, with their paths resolved.
func (s *Sandbox) Mounts() (mounts []Mount) {
	for _, m := range s.mounts {
		mounts = append(mounts, m.Mount)
	}
	return mounts
}

// placeOf gives where a real folder is in the sandbox, or "".
func (s *Sandbox) placeOf(dir string) (place string) {
	if len(s.mounts) == 0 || dir == "" {
		return ""
	}
	dir, _ = filepath.EvalSymlinks(dir) // one that is gone is in no mount
	nearest := 0
	for _, m := range s.mounts {
		if relative, ok := vfs.Within(m.Dir, dir); ok && len(m.Dir) > nearest {
			place, nearest = path.Join(m.At, filepath.ToSlash(relative)), len(m.Dir)
		}
	}
	return place
}

// realPlace gives the real folder that a resolved name in the sandbox stands for, or "".
func (s *Sandbox) realPlace(dir string) string {
	for _, m := range slices.Backward(s.mounts) {
		if rest, ok := strings.CutPrefix(dir+"/", m.At+"/"); ok && m.Mode == Overlay {
			return ""
		} else if ok {
			return filepath.Join(m.Dir, rest)
		}
	}
	return ""
}
