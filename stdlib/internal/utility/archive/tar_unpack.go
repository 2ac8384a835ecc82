package archive

import (
	"archive/tar"
	"bufio"
	"cmp"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"
)

// eachMember reads the archive. A fault in it is reported, and ends the reading.
func (t *tarrer) eachMember(mayBeCompressed bool, use func(h *tar.Header, content io.Reader) error) error {
	f, err := t.Open(t.archive)
	if err != nil {
		return fmt.Errorf("%s: Cannot open: %w", t.archive, err)
	}
	defer f.Close()
	buffered := bufio.NewReaderSize(f, 32<<10)
	var r io.Reader = buffered
	switch start, _ := buffered.Peek(10); {
	case !mayBeCompressed:
	case strings.HasPrefix(string(start), gzipMagic), t.Has("z"):
		if r, err = gzip.NewReader(buffered); err != nil {
			return fmt.Errorf("%s: not in gzip format", t.archive)
		}
	case strings.HasPrefix(string(start), "BZh") && strings.HasSuffix(string(start), "1AY&SY"):
		r = bzip2.NewReader(buffered)
	}
	r = metered{r, t.Budget}
	for members := tar.NewReader(r); ; {
		h, err := members.Next()
		if err == nil {
			err = use(h, metered{members, t.Budget})
		}
		switch {
		case errors.Is(err, io.EOF):
			_, err = io.Copy(io.Discard, r) // the checksum comes last
			return err
		case errors.Is(err, tar.ErrHeader), errors.Is(err, io.ErrUnexpectedEOF):
			return errors.New("This does not look like a tar archive, or it is cut short") //nolint:staticcheck // as GNU's begins
		case err != nil:
			return err
		}
	}
}

type tarUnpacker struct {
	*tarrer
	target
	strip   int
	umask   fs.FileMode
	folders []func() // give each its mode and time, once it is filled
}

func (t *tarrer) unpack() (err error) {
	u := &tarUnpacker{tarrer: t}
	if u.strip, err = strconv.Atoi(cmp.Or(t.Value("strip-components"), "0")); err != nil || u.strip < 0 {
		return fmt.Errorf("%s: Invalid number of elements", t.Value("strip-components"))
	}
	if u.target, err = newTarget(t.Host, cmp.Or(t.dir, ".")); err != nil {
		return fmt.Errorf("%s: Cannot open: %w", t.dir, err)
	}
	if t.Has("no-same-permissions") || !t.Has("p") && t.Host.IDs().EffectiveUser != 0 {
		u.umask = t.Host.Umask()
	}
	found := make([]bool, len(t.operands))
	err = t.eachMember(true, func(h *tar.Header, content io.Reader) error {
		isWanted := len(t.operands) == 0
		for i, operand := range t.operands {
			wanted := strings.TrimRight(operand.name, "/")
			if t.isUnder(h.Name, func(name string) bool {
				return name == wanted || t.Has("wildcards") && matchesAny([]string{wanted}, name)
			}) {
				found[i], isWanted = true, true
			}
		}
		if !isWanted || t.isExcluded(h.Name) || h.Typeflag == tar.TypeXGlobalHeader {
			return nil
		}
		return u.member(h, content)
	})
	for _, finish := range slices.Backward(u.folders) {
		finish()
	}
	for i, operand := range t.operands {
		if err == nil && !found[i] {
			t.Fail("%s: Not found in archive", operand.name)
		}
	}
	return err
}

func (u *tarUnpacker) stripped(name string) string {
	for range min(u.strip, len(name)) {
		_, name, _ = strings.Cut(strings.TrimLeft(name, "/"), "/")
	}
	return name
}

func (u *tarUnpacker) member(h *tar.Header, content io.Reader) error {
	name, err := u.rename(u.stripped(h.Name))
	switch {
	case err != nil:
		return err
	case u.Has("t"):
		u.list(h, h.Name, u.verbosity+1)
		return nil
	case name == "":
		return nil
	case slices.Contains(strings.Split(name, "/"), ".."):
		u.Fail("%s: Member name contains '..'", h.Name)
		return nil
	}
	if u.list(h, h.Name, u.verbosity); u.Has("O") {
		_, err := io.Copy(u.Stdout, content)
		return err
	}
	err = u.extract(h, u.relative(name), content)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		u.Fail("%s: Cannot open: %v", name, err)
		return u.Budget.Err()
	}
	return err
}

func (u *tarUnpacker) extract(h *tar.Header, name string, content io.Reader) error {
	path, err := u.place(name)
	if err != nil {
		return err
	}
	mode := h.FileInfo().Mode()
	_, missing := u.Host.Lstat(path)
	switch keeps := missing == nil && !mode.IsDir(); {
	case keeps && u.Has("skip-old-files"):
		return nil
	case keeps && u.Has("k"):
		return errors.New("File exists") //nolint:staticcheck // the system's words
	case h.Typeflag == tar.TypeSymlink:
		return u.create(path, mode, strings.NewReader(h.Linkname))
	case h.Typeflag == tar.TypeLink:
		first, err := u.rename(u.stripped(h.Linkname))
		if err == nil {
			first, err = u.place(first)
		}
		if err != nil || first == path {
			return err
		}
		return u.Host.ReplaceWithLink(first, path)
	}
	if err := u.create(path, mode, content); err != nil {
		return err
	}
	finish := func() {
		if info, err := u.Host.Lstat(path); err != nil || info.Mode().Type() != mode.Type() {
			return // a later member has taken its place
		}
		err := u.Host.Chmod(path, mode.Perm()&^u.umask)
		if err == nil && !u.Has("m") {
			err = u.Host.Chtimes(path, time.Time{}, h.ModTime)
		}
		if err != nil {
			u.Fail("%s: Cannot change mode or time: %v", name, err)
		}
	}
	if mode.IsDir() {
		u.folders = append(u.folders, finish)
	} else {
		finish()
	}
	return nil
}
