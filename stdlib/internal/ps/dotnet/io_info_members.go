package dotnet

import (
	"io/fs"
	"path"
	"strconv"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/filemode"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// diskFact adds a property that depends on what is on the disk.
func diskFact(t *ps.Type, name string, get func(c *ps.Context, f *FileInfo) ps.Value) *ps.Member {
	return t.Property(name, func(c *ps.Context, self ps.Value) (ps.Value, error) {
		f, err := receiver[*FileInfo](self, name)
		if err != nil {
			return nil, err
		}
		f.look(c)
		return get(c, f), nil
	})
}

// foundFact adds one that is $null for a missing file.
func foundFact(t *ps.Type, name string, get func(c *ps.Context, f *FileInfo) ps.Value) {
	diskFact(t, name, func(c *ps.Context, f *FileInfo) ps.Value {
		if f.info == nil {
			return nil
		}
		return get(c, f)
	})
}

// settable lets a fact be assigned a value of a type.
func settable(m *ps.Member, of *ps.Type, set func(c *ps.Context, name string, v ps.Value) error) {
	m.SetEffects = readsAndWrites
	m.Set = func(c *ps.Context, self, v ps.Value) error {
		f, err := receiver[*FileInfo](self, m.Name)
		if err == nil {
			v, err = ps.Convert(c, v, of)
		}
		if err != nil {
			return err
		}
		f.refresh()
		return FileError(c, f.Path, set(c, f.Path, v))
	}
}

func defineFileInfo() {
	ps.Register(fileSystemInfoType, fileInfoType, directoryInfoType)
	attributesType = enumeration(systemIO+"FileAttributes", true, "None", "ReadOnly", "Hidden", "System", 4, "Directory", 16, "Archive", 32,
		"Device", 64, "Normal", 128, "Temporary", 256, "SparseFile", 512, "ReparsePoint", 1024, "Compressed", 2048, "Offline", 4096,
		"NotContentIndexed", 8192, "Encrypted", 16384)
	unixModeType = enumeration(systemIO+"UnixFileMode", true, "None", "OtherExecute", "OtherWrite", "OtherRead", 4, "GroupExecute", 8,
		"GroupWrite", 16, "GroupRead", 32, "UserExecute", 64, "UserWrite", 128, "UserRead", 256, "StickyBit", 512, "SetGroup", 1024, "SetUser", 2048)
	for _, t := range [...]*ps.Type{fileInfoType, directoryInfoType} {
		constructor(t, "new(string)", func(c *ps.Context, t *ps.Type, a arguments) (ps.Value, error) {
			full, err := fullPath(c, a.text(0))
			return &FileInfo{Path: full, written: a.text(0), IsDir: t == directoryInfoType}, err
		})
		defineProviderFacts(t)
		defineUnixFacts(t)
	}
	defineNames()
	defineTimes()
	settable(diskFact(fileSystemInfoType, "Attributes", func(_ *ps.Context, f *FileInfo) ps.Value { return ps.Enum{Of: attributesType, Number: f.Attributes()} }),
		attributesType, func(c *ps.Context, name string, v ps.Value) error {
			return SetReadOnly(c, name, v.(ps.Enum).Number&readOnlyAttribute != 0)
		})
	settable(diskFact(fileSystemInfoType, "UnixFileMode", func(_ *ps.Context, f *FileInfo) ps.Value {
		if f.info == nil {
			return ps.Enum{Of: unixModeType, Number: -1}
		}
		return ps.Enum{Of: unixModeType, Number: vfs.UnixBits(f.info.Mode())}
	}), unixModeType, func(c *ps.Context, name string, v ps.Value) error {
		return c.Host.Chmod(name, vfs.ModeOfBits(v.(ps.Enum).Number))
	})
	action(fileSystemInfoType, "Refresh", (*FileInfo).refresh)
}

// defineProviderFacts adds what PowerShell's cmdlets attach to a file, by which one binds to the next one's -LiteralPath.
func defineProviderFacts(t *ps.Type) {
	property(t, "PSPath", func(f *FileInfo) string { return ProviderPrefix + f.Path })
	property(t, "PSParentPath", func(f *FileInfo) string { return ProviderPrefix + path.Dir(path.Clean(f.Path)) })
	property(t, "PSChildName", (*FileInfo).Name)
	property(t, "PSIsContainer", func(f *FileInfo) bool { return f.IsDir })
}

func defineUnixFacts(t *ps.Type) {
	foundFact(t, "UnixMode", func(_ *ps.Context, f *FileInfo) ps.Value { return filemode.Letters(f.info.Mode()) })
	foundFact(t, "User", func(c *ps.Context, f *FileInfo) ps.Value { return ownerName(c, f, false) })
	foundFact(t, "Group", func(c *ps.Context, f *FileInfo) ps.Value { return ownerName(c, f, true) })
	foundFact(t, "Size", func(_ *ps.Context, f *FileInfo) ps.Value { return f.info.Size() })
	diskFact(t, "Mode", func(_ *ps.Context, f *FileInfo) ps.Value { return f.mode() })
	property(t, "BaseName", func(f *FileInfo) string {
		if f.IsDir {
			return f.Name()
		}
		return f.Name()[:len(f.Name())-len(Extension(f.Name()))]
	})
	foundFact(t, "ResolvedTarget", func(c *ps.Context, f *FileInfo) ps.Value {
		if target, err := inspector(c).RealPath(f.Path); err == nil && f.IsLink() {
			return target
		}
		return f.Path
	})
	diskFact(t, "Target", linkTarget)
	foundFact(t, "LinkType", func(_ *ps.Context, f *FileInfo) ps.Value {
		switch {
		case f.IsLink():
			return "SymbolicLink"
		case !f.IsDir && host.InodeOf(f.info).Links > 1:
			return "HardLink"
		}
		return nil
	})
}

func ownerName(c *ps.Context, f *FileInfo, isGroup bool) string {
	id, group, _ := vfs.Owner(f.info)
	if isGroup {
		id = group
	}
	if name, err := inspector(c).AccountName(id, isGroup); err == nil {
		return name
	}
	return strconv.Itoa(id)
}

func linkTarget(c *ps.Context, f *FileInfo) ps.Value {
	if f.IsLink() {
		if target, err := inspector(c).Readlink(f.Path); err == nil {
			return target
		}
	}
	return nil
}

func parentOf(f *FileInfo) ps.Value {
	if f.Path == "/" {
		return nil
	}
	return folderAt(path.Dir(path.Clean(f.Path)))
}

func defineNames() {
	file, folder := fileInfoType, directoryInfoType
	foundFact(file, "Length", func(_ *ps.Context, f *FileInfo) ps.Value { return f.info.Size() })
	property(file, "DirectoryName", func(f *FileInfo) string { return path.Dir(f.Path) })
	property(file, "Directory", parentOf)
	settable(diskFact(file, "IsReadOnly", func(_ *ps.Context, f *FileInfo) ps.Value { return f.info == nil || f.IsReadOnly() }),
		ps.BoolType, func(c *ps.Context, name string, v ps.Value) error { return SetReadOnly(c, name, v.(bool)) })
	property(folder, "Parent", parentOf)
	property(folder, "Root", func(*FileInfo) *FileInfo { return folderAt("/") })
	property(fileSystemInfoType, "FullName", func(f *FileInfo) string { return f.Path })
	property(fileSystemInfoType, "Extension", func(f *FileInfo) string { return path.Ext(f.Path) })
	property(fileSystemInfoType, "Name", (*FileInfo).Name)
	diskFact(fileSystemInfoType, "Exists", func(_ *ps.Context, f *FileInfo) ps.Value {
		return f.info != nil && (f.IsLink() || f.info.IsDir() == f.IsDir)
	})
	diskFact(fileSystemInfoType, "LinkTarget", linkTarget)
}

// fileTimes are the names of a file's times, each of which also has a form that ends in Utc.
var fileTimes = [...]string{"CreationTime", "LastAccessTime", "LastWriteTime"}

func defineTimes() {
	for i, read := range [...]func(fs.FileInfo) time.Time{created, host.AccessTime, fs.FileInfo.ModTime} {
		for _, suffix := range [...]string{"", "Utc"} {
			m := diskFact(fileSystemInfoType, fileTimes[i]+suffix, func(c *ps.Context, f *FileInfo) ps.Value {
				t := time.Date(1601, 1, 1, 0, 0, 0, 0, time.UTC)
				if f.info != nil {
					t = read(f.info)
				}
				if suffix == "" {
					return LocalDate(c, t)
				}
				return UTCDate(t)
			})
			settable(m, DateTimeType, func(c *ps.Context, name string, v ps.Value) error {
				date := v.(DateTime)
				t := date.Time(c)
				if suffix != "" && date.kind == unspecifiedKind {
					t = date.wall()
				}
				if fileTimes[i] == "LastAccessTime" {
					return c.Host.Chtimes(name, t, time.Time{})
				}
				return c.Host.Chtimes(name, time.Time{}, t)
			})
		}
	}
}

// defineAccessors gives File or Directory a static Get and Set method for each of some properties of a FileInfo.
func defineAccessors(t *ps.Type, names ...string) {
	for _, name := range fileTimes {
		names = append(names, name, name+"Utc")
	}
	for _, name := range names {
		onPath(t, "Get"+name+"(string)", effect.ReadLocal, func(c *ps.Context, file string, _ arguments) (ps.Value, error) {
			f := FileAt(file)
			f.IsDir = IsFolder(c, file)
			return ps.Get(c, f, name)
		})
		onPath(t, "Set"+name+"(string, object)", readsAndWrites, func(c *ps.Context, file string, a arguments) (ps.Value, error) {
			return ps.Void, fileInfoType.Member(name, false).Set(c, FileAt(file), a[1])
		})
	}
}
