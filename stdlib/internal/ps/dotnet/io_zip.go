package dotnet

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	zipArchiveType = &ps.Type{Name: compression + "ZipArchive", Interfaces: []*ps.Type{ps.DisposableType}}
	zipEntryType   = &ps.Type{Name: compression + "ZipArchiveEntry"}
)

// A ZipArchive is one that has been read into memory.
type ZipArchive struct{ Entries []ZipEntry }

// A ZipEntry is a file or a folder in one.
type ZipEntry struct{ file *zip.File }

// Type implements [ps.Typed].
func (*ZipArchive) Type() *ps.Type { return zipArchiveType }

// Type implements [ps.Typed].
func (ZipEntry) Type() *ps.Type { return zipEntryType }

func (e ZipEntry) String() string { return e.file.Name }

// ReadZip reads an archive.
func ReadZip(c *ps.Context, name string) (*ZipArchive, error) {
	data, err := c.Host.ReadFile(name)
	if err != nil {
		return nil, FileError(c, name, err)
	}
	reader, _ := zip.NewReader(bytes.NewReader(data), int64(len(data))) // Place judges the names
	if reader == nil {
		return nil, ps.Fail(systemIO+"InvalidDataException", "End of Central Directory record could not be found.")
	}
	archive := new(ZipArchive)
	for _, file := range reader.File {
		archive.Entries = append(archive.Entries, ZipEntry{file})
	}
	return archive, nil
}

// IsFolder reports whether the name ends in a slash, of either kind.
func (e ZipEntry) IsFolder() bool {
	return strings.HasSuffix(e.file.Name, "/") || strings.HasSuffix(e.file.Name, `\`)
}

// Place gives the path of the entry within a folder, and refuses a name that leads out of it.
func (e ZipEntry) Place(dir string) (string, error) {
	name := path.Clean(strings.ReplaceAll(e.file.Name, `\`, "/"))
	if path.IsAbs(name) || strings.HasPrefix(name+"/", "../") {
		return "", ps.Fail(ioException, "Extracting Zip entry would have resulted in a file outside the specified destination directory.")
	}
	return path.Join(dir, name), nil
}

func (e ZipEntry) open() *stream {
	return &stream{of: streamType, reader: &unpacker{open: func() (io.Reader, error) { return e.file.Open() }}}
}

// modified takes a time with no zone, as most archives have it, for local.
func (e ZipEntry) modified(c *ps.Context) time.Time {
	if t := e.file.Modified; t.Location() == time.UTC {
		return dateOf(t, unspecifiedKind).Time(c)
	}
	return e.file.Modified
}

// Extract writes the entry, and any folders that it needs.
func (e ZipEntry) Extract(c *ps.Context, name string, overwrites bool) error {
	if e.IsFolder() {
		return FileError(c, name, c.Host.MkdirAll(name))
	}
	if !overwrites && Exists(c, name) {
		return fileExists(name)
	}
	err := c.Host.MkdirAll(path.Dir(name))
	if err == nil {
		err = SaveFile(c, name, e.open())
	}
	if mode := fs.FileMode(e.file.ExternalAttrs >> 16).Perm(); err == nil && mode != 0 {
		err = c.Host.Chmod(name, mode&^c.Host.Umask())
	}
	if err == nil {
		err = c.Host.Chtimes(name, time.Time{}, e.modified(c))
	}
	return FileError(c, name, err)
}

// A ZipSource is a file or an empty folder, and its name in an archive.
type ZipSource struct {
	*FileInfo
	Entry string
}

// ZipSources lists what to pack of f, which has the entry name. It follows no link to a folder but f itself.
func ZipSources(c *ps.Context, f *FileInfo, entry string, hidden bool) ([]ZipSource, error) {
	if !f.IsDir {
		return []ZipSource{{f, entry}}, nil
	}
	children, err := ListFolder(c, f.Path)
	var sources []ZipSource
	for _, child := range children {
		if child.IsHidden() && !hidden || child.IsDir && child.IsLink() {
			continue
		}
		more, err := ZipSources(c, child, path.Join(entry, child.Name()), hidden)
		if err != nil {
			return nil, err
		}
		sources = append(sources, more...)
	}
	if len(sources) == 0 && entry != "" {
		sources = append(sources, ZipSource{f, entry + "/"})
	}
	return sources, err
}

// WriteZip writes an archive of the sources, after those of the kept entries that none of them replaces.
func WriteZip(c *ps.Context, name string, kept []ZipEntry, sources []ZipSource, compresses bool) error {
	replaced := map[string]bool{}
	for _, source := range sources {
		replaced[source.Entry] = true
	}
	return FileError(c, name, c.Host.Replace(name, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, e := range kept {
			if !replaced[e.file.Name] {
				if err := archive.Copy(e.file); err != nil {
					return damaged(err)
				}
			}
		}
		for _, source := range sources {
			if source.Path != name {
				if err := source.pack(c, archive, compresses); err != nil {
					return FileError(c, source.Path, err)
				}
			}
		}
		return archive.Close()
	}))
}

func (s ZipSource) pack(c *ps.Context, archive *zip.Writer, compresses bool) error {
	info, err := c.Host.Stat(s.Path)
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: s.Entry, Modified: info.ModTime().In(localZone(c))}
	if header.SetMode(info.Mode()); compresses {
		header.Method = zip.Deflate
	}
	w, err := archive.CreateHeader(header)
	if err != nil || s.IsDir {
		return damaged(err)
	}
	file, err := c.Host.Open(s.Path)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, file)
	return cmp.Or(err, file.Close())
}

func createZip(c *ps.Context, dir, name string, a arguments) (ps.Value, error) {
	if Exists(c, name) {
		return nil, fileExists(name)
	}
	root, top := folderAt(dir), ""
	if a.bool(3) {
		top = root.Name()
	}
	sources, err := ZipSources(c, root, top, true)
	if err != nil {
		return nil, err
	}
	return ps.Void, WriteZip(c, name, nil, sources, a.enum(2) != noCompression)
}

func extractZip(c *ps.Context, name, dir string, a arguments) (ps.Value, error) {
	archive, err := ReadZip(c, name)
	if err != nil {
		return nil, err
	}
	for _, e := range archive.Entries {
		to, err := e.Place(dir)
		if err == nil {
			err = e.Extract(c, to, a.bool(2))
		}
		if err != nil {
			return nil, err
		}
	}
	return ps.Void, FileError(c, dir, c.Host.MkdirAll(dir))
}

const noCompression = 2 // of CompressionLevel

func defineZip() {
	t := staticClass(compression + "ZipFile")
	onPaths(t, "CreateFromDirectory(string, string, CompressionLevel?, bool?)", readsAndWrites, createZip)
	onPaths(t, "ExtractToDirectory(string, string, bool?)", readsAndWrites, extractZip)
	onPath(t, "OpenRead(string)", effect.ReadLocal, func(c *ps.Context, name string, _ arguments) (ps.Value, error) { return ReadZip(c, name) })

	ps.Register(zipArchiveType, zipEntryType)
	property(zipArchiveType, "Entries", func(z *ZipArchive) ps.Value { return arrayOf(ps.Instance(ps.ResultsType, zipEntryType), z.Entries) })
	action(zipArchiveType, "Dispose", func(z *ZipArchive) { z.Entries = nil })
	query(zipArchiveType, "GetEntry(string)", func(z *ZipArchive, a arguments) ps.Value {
		for _, e := range z.Entries {
			if e.file.Name == a.text(0) {
				return e
			}
		}
		return nil
	})
	property(zipEntryType, "FullName", ZipEntry.String)
	property(zipEntryType, "Name", func(e ZipEntry) string { return fileName(e.file.Name) })
	property(zipEntryType, "Length", func(e ZipEntry) int64 { return int64(e.file.UncompressedSize64) })
	property(zipEntryType, "CompressedLength", func(e ZipEntry) int64 { return int64(e.file.CompressedSize64) })
	property(zipEntryType, "LastWriteTime", func(e ZipEntry) DateTime { return dateOf(e.file.Modified, offsetKind) })
	query(zipEntryType, "Open()", func(e ZipEntry, _ arguments) *stream { return e.open() })
	static(staticClass(compression+"ZipFileExtensions"), "ExtractToFile(ZipArchiveEntry, string, bool?)", func(c *ps.Context, a arguments) (ps.Value, error) {
		name, err := fullPath(c, a.text(1))
		if err != nil {
			return nil, err
		}
		return ps.Void, argument[ZipEntry](a, 0).Extract(c, name, a.bool(2))
	}).Effects = readsAndWrites
}
