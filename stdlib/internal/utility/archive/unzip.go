package archive

import (
	"archive/zip"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func unzipUtility() *utility.Utility {
	return &utility.Utility{
		Name: "unzip", Effects: changesFiles, Trouble: 10, Flags: "l t p d= j o n q x= Z 1", Rewrite: spreadLists("-x"), Run: runUnzip,
	}
}

// seeking reads at any place in a file that only it uses.
type seeking struct{ io.ReadSeeker }

func (s seeking) ReadAt(p []byte, offset int64) (int, error) {
	if _, err := s.Seek(offset, io.SeekStart); err != nil {
		return 0, err
	}
	n, err := io.ReadFull(s, p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}

func readZip(f io.ReadSeeker) (*zip.Reader, error) {
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	return zip.NewReader(seeking{f}, size)
}

type unzipper struct {
	*utility.Call
	target
	archive string
}

func runUnzip(c *utility.Call) error {
	const noArchive, notMatched = 9, 11
	if len(c.Operands) == 0 || c.Has("Z") != c.Has("1") {
		return utility.Usage("it takes the name of an archive, and -Z only as -Z1")
	}
	u, patterns := &unzipper{Call: c, archive: c.Operands[0]}, c.Operands[1:]
	f, err := c.Open(u.archive)
	if err != nil {
		if f, err = c.Open(u.archive + ".zip"); err != nil {
			c.Warn(" cannot find or open %s, %[1]s.zip or %[1]s.ZIP.", u.archive)
			c.Status = noArchive
			return nil
		}
		u.archive += ".zip"
	}
	defer f.Close()
	u.say("Archive:  %s\n", u.archive)
	r, err := readZip(f)
	if err != nil {
		c.Warn("%s: %v", u.archive, err)
		c.Status = noArchive
		return nil
	}
	members := slices.DeleteFunc(slices.Clone(r.File), func(f *zip.File) bool {
		return len(patterns) > 0 && !matchesAny(patterns, f.Name) || matchesAny(c.Values("x"), f.Name)
	})
	if c.Has("l", "Z") {
		u.list(members)
	} else if err := u.unpack(members); err != nil {
		return err
	}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(r.File, func(f *zip.File) bool { return matchesAny([]string{pattern}, f.Name) }) {
			if c.Status = notMatched; !c.Has("l") {
				_, err = io.WriteString(c.Stderr, "caution: filename not matched:  "+pattern+"\n")
			}
		}
	}
	return err
}

func (u *unzipper) say(format string, args ...any) {
	if !u.Has("q", "p", "Z") {
		u.Printf(format, args...)
	}
}

func (u *unzipper) list(members []*zip.File) {
	isBare := len(u.Values("q")) > 1 || u.Has("Z")
	if !isBare {
		u.Printf("  Length      Date    Time    Name\n---------  ---------- -----   ----\n")
	}
	var total uint64
	for _, f := range members {
		if total += f.UncompressedSize64; !u.Has("Z") {
			u.Printf("%9d  %s   ", f.UncompressedSize64, f.Modified.In(zoneOf(u.Call)).Format("2006-01-02 15:04"))
		}
		u.Printf("%s\n", f.Name)
	}
	noun := "files"
	if len(members) == 1 {
		noun = "file"
	}
	if !isBare {
		u.Printf("---------%21s-------\n%9d%21s%d %s\n", "", total, "", len(members), noun)
	}
}

func (u *unzipper) unpack(members []*zip.File) (err error) {
	if dir := cmp.Or(u.Value("d"), "."); !u.Has("t", "p") {
		if err = u.Host.MkdirAll(dir); err == nil {
			u.target, err = newTarget(u.Host, dir)
		}
	}
	for _, f := range members {
		if err = cmp.Or(err, u.Budget.Err()); err != nil {
			return err
		}
		if err := u.member(f); err != nil {
			u.Warn("%s: %v", f.Name, err)
			u.Status = 2
		}
	}
	if u.Has("t") && u.Status == 0 && len(u.Values("q")) < 2 {
		u.Printf("No errors detected in compressed data of %s.\n", u.archive)
	}
	return err
}

func (u *unzipper) member(f *zip.File) error {
	if f.Flags&1 != 0 {
		return errors.New("encryption is not supported")
	}
	packed, err := f.Open()
	if err != nil {
		return err
	}
	defer packed.Close()
	content := metered{packed, u.Budget}
	switch {
	case u.Has("p"):
		_, err = io.Copy(u.Stdout, content)
	case u.Has("t"):
		if _, err = io.Copy(io.Discard, content); err == nil {
			u.say("    testing: %-22s   OK\n", f.Name)
		}
	case !u.Has("j"):
		err = u.extract(f, f.Name, content)
	case !f.Mode().IsDir():
		err = u.extract(f, path.Base(f.Name), content)
	}
	return err
}

func (u *unzipper) extract(f *zip.File, name string, content io.Reader) error {
	place, err := u.place(name)
	if err != nil {
		return err
	}
	shown, mode := within(strings.TrimSuffix(u.Value("d"), "/"), name), f.Mode()
	switch _, missing := u.Host.Lstat(place); {
	case missing == nil && (mode.IsDir() || u.Has("n")):
		return nil
	case missing == nil && !u.Has("o"):
		u.Warn("%s exists, and is kept; -o replaces it", shown)
		u.Status = cmp.Or(u.Status, 1)
		return nil
	case mode.IsDir():
		u.say("   creating: %s\n", shown)
	case mode&fs.ModeSymlink != 0:
		u.say("    linking: %s\n", shown)
	case f.Method == zip.Store:
		u.say(" extracting: %-22s  \n", shown)
	default:
		u.say("  inflating: %-22s  \n", shown)
	}
	if err := u.create(place, mode, content); err != nil || !mode.IsRegular() {
		return err
	}
	const unix = 3
	if f.CreatorVersion>>8 != unix {
		mode &^= u.Host.Umask()
	}
	return cmp.Or(u.Host.Chmod(place, mode.Perm()), u.Host.Chtimes(place, time.Time{}, f.Modified))
}
