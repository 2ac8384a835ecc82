package dotnet

import (
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// ProviderPrefix starts the PSPath of a file.
const ProviderPrefix = `Microsoft.PowerShell.Core\FileSystem::`

var (
	fileSystemInfoType = &ps.Type{Name: systemIO + "FileSystemInfo"}
	fileInfoType       = &ps.Type{Name: systemIO + "FileInfo", Base: fileSystemInfoType, Effects: effect.ReadLocal}
	directoryInfoType  = &ps.Type{Name: systemIO + "DirectoryInfo", Base: fileSystemInfoType, Effects: effect.ReadLocal}

	attributesType, unixModeType *ps.Type
)

// The bits of FileAttributes that a file can have here.
const (
	readOnlyAttribute  = 1
	hiddenAttribute    = 2
	directoryAttribute = 16
	normalAttribute    = 128
	linkAttribute      = 1024
)

// A FileInfo is a FileInfo or a DirectoryInfo. As in .NET, it looks at its file once, when first asked.
type FileInfo struct {
	ps.Extended
	Path  string // in full
	IsDir bool

	written string
	looked  bool
	info    fs.FileInfo // of the link, if it is one; nil if nothing has the name
}

// FindFile describes what has a full path, or gives nil if nothing has.
func FindFile(c *ps.Context, name string) (*FileInfo, error) {
	info, err := c.Host.Lstat(name)
	if host.IsMissing(err) {
		return nil, nil
	} else if err != nil {
		return nil, FileError(c, name, err)
	}
	return describeFile(c, name, info), nil
}

func describeFile(c *ps.Context, name string, info fs.FileInfo) *FileInfo {
	f := &FileInfo{Path: name, written: name, looked: true, info: info}
	f.IsDir = info.IsDir() || f.IsLink() && IsFolder(c, name)
	return f
}

// ListFolder describes what a folder holds, in order of name.
func ListFolder(c *ps.Context, dir string) ([]*FileInfo, error) {
	entries, err := c.Host.ReadDir(dir)
	if host.IsMissing(err) {
		return nil, missingFolder(dir)
	}
	files := make([]*FileInfo, 0, len(entries))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil { // or else it has just been removed
			files = append(files, describeFile(c, path.Join(dir, entry.Name()), info))
		}
	}
	return files, FileError(c, dir, err)
}

// FileAt describes a file that it has yet to look at.
func FileAt(name string) *FileInfo { return &FileInfo{Path: name, written: name} }

func folderAt(name string) *FileInfo { return &FileInfo{Path: name, written: name, IsDir: true} }

// Type implements [ps.Typed].
func (f *FileInfo) Type() *ps.Type {
	if f.IsDir {
		return directoryInfoType
	}
	return fileInfoType
}

func (f *FileInfo) String() string { return f.written }

// Name gives the last part of the path.
func (f *FileInfo) Name() string { return path.Base(f.Path) }

// IsHidden reports whether the name starts with a dot.
func (f *FileInfo) IsHidden() bool { return strings.HasPrefix(f.Name(), ".") }

// IsLink reports whether it was found to be a symbolic link.
func (f *FileInfo) IsLink() bool { return f.info != nil && f.info.Mode()&fs.ModeSymlink != 0 }

// IsReadOnly reports whether it was found to be one that its owner may read but not write.
func (f *FileInfo) IsReadOnly() bool { return f.info != nil && f.info.Mode()&0o600 == 0o400 }

// Stat gives what was found, or nil.
func (f *FileInfo) Stat() fs.FileInfo { return f.info }

func (f *FileInfo) refresh() { f.looked = false }

// inspector is the access that f was made with. Whatever makes one declares ReadLocal, so that .Length need not.
func inspector(c *ps.Context) *host.Handle { return c.Thread.Access(effect.ReadLocal) }

func (f *FileInfo) look(c *ps.Context) {
	if !f.looked && c != nil {
		f.info, _ = inspector(c).Lstat(f.Path) // .NET takes any failure to mean that it does not exist
		f.looked = true
	}
}

// Attributes gives the number of its FileAttributes.
func (f *FileInfo) Attributes() int64 {
	if f.info == nil {
		return -1
	}
	var bits int64
	for bit, has := range map[int64]bool{
		readOnlyAttribute: f.IsReadOnly(), hiddenAttribute: f.IsHidden(), directoryAttribute: f.IsDir, linkAttribute: f.IsLink(),
	} {
		if has {
			bits |= bit
		}
	}
	if bits == 0 {
		return normalAttribute
	}
	return bits
}

func (f *FileInfo) mode() string {
	if f.info == nil {
		return "larhs"
	}
	mode := []byte("-----")
	switch {
	case f.IsLink():
		mode[0] = 'l'
	case f.IsDir:
		mode[0] = 'd'
	}
	if f.IsReadOnly() {
		mode[2] = 'r'
	}
	if f.IsHidden() {
		mode[3] = 'h'
	}
	return string(mode)
}

// created is the earliest time that the system records, which .NET takes for the file's birth.
func created(info fs.FileInfo) time.Time {
	if changed := host.InodeOf(info).Changed; !changed.IsZero() && changed.Before(info.ModTime()) {
		return changed
	}
	return info.ModTime()
}

// SetReadOnly takes away every permission to write, or gives back the owner's.
func SetReadOnly(c *ps.Context, name string, readOnly bool) error {
	info, err := c.Host.Stat(name)
	switch {
	case err != nil:
		return err
	case readOnly:
		return c.Host.Chmod(name, info.Mode()&^0o222)
	}
	return c.Host.Chmod(name, info.Mode()|0o200)
}

// AttributeNamed gives the bit of one of the FileAttributes.
func AttributeNamed(name string) (int64, error) {
	v, err := ps.Convert(nil, name, attributesType)
	e, _ := v.(ps.Enum)
	return e.Number, err
}

// WithSlash gives the same folder, with a slash at the end of its full name.
func (f *FileInfo) WithSlash() *FileInfo {
	name := strings.TrimSuffix(f.Path, "/") + "/"
	return &FileInfo{Path: name, IsDir: true, written: name, looked: f.looked, info: f.info}
}
