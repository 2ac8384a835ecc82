package compare

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// An entry is one of two paths that are compared. Its info is nil if it is missing, and taken for empty.
type entry struct {
	name string
	info fs.FileInfo
}

func (e entry) isFolder() bool { return e.info != nil && e.info.IsDir() }

func (e entry) kind() string {
	switch mode := e.info.Mode(); {
	case mode.IsDir():
		return "directory"
	case mode&fs.ModeNamedPipe != 0:
		return "fifo"
	case !mode.IsRegular():
		return "character special file"
	case e.info.Size() == 0:
		return "regular empty file"
	}
	return "regular file"
}

func join(folder, name string) string { return strings.TrimRight(folder, "/") + "/" + name }

// look reports whether both paths can be compared.
func (d *differ) look(a, b string) (files [2]entry, ok bool) {
	var errs [2]error
	for i, name := range [...]string{a, b} {
		if files[i].name = name; name == "-" {
			files[i].info, errs[i] = d.Stdin.Stat()
		} else {
			files[i].info, errs[i] = d.Host.Stat(name)
		}
	}
	ok = true
	for i, err := range errs {
		if err != nil && (!d.Has("N") || !errors.Is(err, fs.ErrNotExist) || errs[1-i] != nil) {
			d.Fail("%s: %v", files[i].name, err)
			ok = false
		}
	}
	return files, ok
}

// paths compares two paths, which lie within the given pairs of folders.
func (d *differ) paths(a, b string, within [][2]entry) error {
	files, ok := d.look(a, b)
	both, nested := files[0].info != nil && files[1].info != nil, len(within) > 0
	switch {
	case !ok:
	case both && !nested && files[0].isFolder() != files[1].isFolder():
		switch {
		case a == "-" || b == "-":
			return errors.New("cannot compare '-' to a directory")
		case files[0].isFolder():
			files, ok = d.look(join(a, path.Base(b)), b)
		default:
			files, ok = d.look(a, join(b, path.Base(a)))
		}
		if ok {
			return d.files(files, false)
		}
	case both && nested && files[0].info.Mode().Type() != files[1].info.Mode().Type(),
		both && nested && !files[0].isFolder() && !files[0].info.Mode().IsRegular():
		d.Printf("File %s is a %s while file %s is a %s\n", a, files[0].kind(), b, files[1].kind())
		d.Status = max(d.Status, statusDiffer)
	case !files[0].isFolder() && !files[1].isFolder():
		return d.files(files, nested)
	case nested && !d.Has("r"):
		d.Printf("Common subdirectories: %s and %s\n", a, b)
	default:
		return d.folders(files, within)
	}
	return d.Budget.Step(1)
}

func (d *differ) files(files [2]entry, nested bool) (err error) {
	differs := false
	if files[0].name != "-" || files[1].name != "-" {
		differs, err = d.contents(files, nested)
	}
	switch {
	case utility.Ends(err):
		return err
	case err != nil:
		d.Fail("%v", err)
	case differs:
		if d.Status = max(d.Status, statusDiffer); d.Has("q") {
			d.Printf("Files %s and %s differ\n", d.label(files, 0), d.label(files, 1))
		}
	case d.Has("s"):
		d.Printf("Files %s and %s are identical\n", d.label(files, 0), d.label(files, 1))
	}
	return nil
}

func (d *differ) folders(folders [2]entry, within [][2]entry) error {
	var listed [2][]string
	loops := 0
	for i, folder := range folders {
		if folder.info == nil || slices.ContainsFunc(within, func(above [2]entry) bool { return vfs.SameFile(folder.info, above[i].info) }) {
			if loops++; loops == len(folders) {
				d.Fail("%s: recursive directory loop", folders[0].name)
				return nil
			}
		}
		if folder.info == nil {
			continue
		}
		entries, err := d.Host.ReadDir(folder.name)
		if err != nil {
			d.Fail("%s: %v", folder.name, err)
			return nil
		}
		for _, e := range entries {
			listed[i] = append(listed[i], e.Name())
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(listed[0], listed[1])))) {
		_, inFirst := slices.BinarySearch(listed[0], name)
		_, inSecond := slices.BinarySearch(listed[1], name)
		switch {
		case slices.ContainsFunc(d.Values("x"), func(glob string) bool { return wildcard.Compile(glob, 0).Match(name) }):
		case inFirst && inSecond || d.Has("N"):
			if err := d.paths(join(folders[0].name, name), join(folders[1].name, name), append(within, folders)); err != nil {
				return err
			}
		case inFirst:
			d.onlyIn(folders[0].name, name)
		default:
			d.onlyIn(folders[1].name, name)
		}
	}
	return nil
}

func (d *differ) onlyIn(folder, name string) {
	d.Printf("Only in %s: %s\n", folder, name)
	d.Status = max(d.Status, statusDiffer)
}

func (d *differ) label(files [2]entry, i int) string {
	if labels := d.Values("L"); i < len(labels) {
		return labels[i]
	}
	return files[i].name
}

// announce prints the command that would compare two files of a tree.
func (d *differ) announce(files [2]entry) {
	words, operands := []string{"diff"}, d.Operands
	for _, arg := range d.Args {
		switch {
		case len(operands) > 0 && arg == operands[0]:
			operands = operands[1:]
		case strings.Contains(arg, "="):
			words = append(words, d.Quote(arg))
		default:
			words = append(words, d.QuoteIfNeeded(arg))
		}
	}
	d.Printf("%s %s %s\n", strings.Join(words, " "), quoteName(d.label(files, 0)), quoteName(d.label(files, 1)))
}

// quoteName writes a name as patch reads it.
func quoteName(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r == '"' || r == '\\' || r > '~' }) {
		return name
	}
	quoted := []byte{'"'}
	for _, b := range []byte(name) {
		if i := strings.IndexByte("\"\\\a\b\t\n\v\f\r", b); i >= 0 {
			quoted = append(quoted, '\\', `"\abtnvfr`[i])
		} else if b < ' ' || b > '~' {
			quoted = fmt.Appendf(quoted, `\%03o`, b)
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + `"`
}
