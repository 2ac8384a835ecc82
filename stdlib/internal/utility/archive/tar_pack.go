package archive

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/date/gnudate"
)

// recordSize is what the size of an archive is a multiple of.
const recordSize = 10240

type tarPacker struct {
	*tarrer
	out     *tar.Writer
	mtime   time.Time
	linked  map[[2]int64]string // the first name of each file that has several
	entered []fs.FileInfo       // the folders above the file in hand
	packed  []string
}

func (t *tarrer) pack() error {
	p := &tarPacker{tarrer: t, linked: map[[2]int64]string{}}
	if t.Has("mtime") {
		now, err := t.Host.Now()
		var ok bool
		if p.mtime, ok = gnudate.Parse(t.Value("mtime"), now.In(zoneOf(t.Call))); !ok || err != nil {
			return cmp.Or(err, fmt.Errorf("unknown date format %s", t.QuoteValue(t.Value("mtime"))))
		}
	}
	var err error
	switch suffix := filepath.Ext(t.archive); {
	case t.Has("j"), t.Has("a") && slices.Contains([]string{".bz2", ".xz", ".zst"}, suffix):
		return errors.New("only gzip is supported for writing")
	case t.archive == "-":
		err = p.write(t.Stdout)
	default:
		began := false
		err = t.Host.Replace(t.archive, func(w io.Writer) error { began = true; return p.write(w) })
		if err != nil && !began {
			return fmt.Errorf("%s: Cannot open: %w", t.archive, err)
		}
	}
	for _, path := range slices.Backward(p.packed) {
		if err == nil && t.Has("remove-files") {
			err = t.Host.Remove(path)
		}
	}
	return err
}

func (p *tarPacker) write(w io.Writer) (err error) {
	if p.Has("z") || p.Has("a") && strings.HasSuffix(p.archive, "gz") {
		z := gzip.NewWriter(w)
		defer func() { err = cmp.Or(err, z.Close()) }()
		w = z
	}
	var size counter
	p.out = tar.NewWriter(io.MultiWriter(w, &size))
	if _, missing := p.Host.Stat(p.archive); p.Has("r") && missing == nil {
		err = p.eachMember(false, func(h *tar.Header, content io.Reader) error {
			if err := p.out.WriteHeader(h); err != nil {
				return err
			}
			_, err := io.Copy(p.out, content)
			return err
		})
	}
	for _, operand := range p.operands {
		if err == nil {
			err = p.add(operand.dir, cmp.Or(strings.TrimRight(operand.name, "/"), operand.name))
		}
	}
	if err = cmp.Or(err, p.out.Close()); err == nil {
		_, err = w.Write(make([]byte, (recordSize-size%recordSize)%recordSize))
	}
	return err
}

// add reports a file that cannot be read, and gives an error only if the archive is spoilt.
func (p *tarPacker) add(dir, name string) error {
	path, stat := within(dir, name), p.Host.Lstat
	if p.Has("h") {
		stat = p.Host.Stat
	}
	if p.isExcluded(name) || strings.HasPrefix(filepath.Base(name), host.DraftPrefix) {
		return nil
	}
	member, err := p.rename(p.relative(name))
	if err != nil {
		return err
	}
	info, err := stat(path)
	if err != nil {
		p.Fail("%s: Cannot stat: %v", name, err)
		return p.Budget.Err()
	}
	if info.Mode().IsRegular() && p.Host.SameFile(path, p.archive) {
		p.Warn("%s: file is the archive; not dumped", name)
		return nil
	}
	h, err := p.header(path, member, info)
	var content *host.File
	if err == nil && h.Typeflag == tar.TypeReg {
		if content, err = p.Host.Open(path); err == nil {
			defer content.Close()
		}
	}
	if err != nil {
		p.Fail("%s: Cannot open: %v", name, err)
		return p.Budget.Err()
	}
	if err = p.out.WriteHeader(h); err == nil && content != nil {
		_, err = io.CopyN(p.out, content, h.Size)
	}
	if p.packed = append(p.packed, path); err != nil || !info.IsDir() {
		p.list(h, name, p.verbosity)
		return err
	}
	name = strings.TrimSuffix(name, "/") + "/"
	p.list(h, name, p.verbosity)
	return p.addContent(dir, name, info)
}

func (p *tarPacker) addContent(dir, name string, info fs.FileInfo) error {
	if p.Has("no-recursion") || slices.ContainsFunc(p.entered, func(above fs.FileInfo) bool { return vfs.SameFile(above, info) }) {
		return nil
	}
	p.entered = append(p.entered, info)
	defer func() { p.entered = p.entered[:len(p.entered)-1] }()
	entries, err := p.Host.ReadDir(within(dir, name))
	if err != nil {
		p.Fail("%s: Cannot open: %v", name, err)
	}
	for _, entry := range entries {
		if err := p.add(dir, name+entry.Name()); err != nil {
			return err
		}
	}
	return p.Budget.Err()
}

// bareInfo keeps the library from looking up a file's owner behind the host's back.
type bareInfo struct{ fs.FileInfo }

func (bareInfo) Sys() any { return nil }

func (p *tarPacker) header(path, member string, info fs.FileInfo) (h *tar.Header, err error) {
	if h, err = tar.FileInfoHeader(bareInfo{info}, ""); err != nil {
		return nil, err
	}
	h.Name, h.Format, h.ModTime = member, tar.FormatGNU, cmp.Or(p.mtime, h.ModTime).Truncate(time.Second)
	user, group, _ := vfs.Owner(info)
	h.Uid, h.Uname = p.account(p.Value("owner"), user, false)
	h.Gid, h.Gname = p.account(p.Value("group"), group, true)
	switch inode := host.InodeOf(info); {
	case info.IsDir():
		h.Name = strings.TrimSuffix(member, "/") + "/"
	case h.Typeflag == tar.TypeSymlink:
		h.Linkname, err = p.Host.Readlink(path)
	case inode.Links > 1:
		key := [2]int64{inode.Device, inode.Number}
		if first, ok := p.linked[key]; ok {
			h.Typeflag, h.Linkname, h.Size = tar.TypeLink, first, 0
		} else {
			p.linked[key] = member
		}
	}
	return h, err
}

// account gives an owner's number and name, as NAME, ID or NAME:ID may have chosen them. What is unknown is left out.
func (p *tarPacker) account(chosen string, id int, isGroup bool) (int, string) {
	name, number, _ := strings.Cut(chosen, ":")
	if n, err := strconv.Atoi(cmp.Or(number, name)); err == nil {
		if id = n; number == "" {
			name = ""
		}
	} else if n, err := p.Host.AccountID(name, isGroup); err == nil && name != "" {
		id = n
	}
	if p.Has("numeric-owner") {
		return id, ""
	} else if name == "" {
		name, _ = p.Host.AccountName(id, isGroup)
	}
	return id, name
}
