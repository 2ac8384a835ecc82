package compare

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// save puts the patched text in its place.
func (a *application) save(f *filePatch, from, to string) error {
	text := a.result()
	switch {
	case a.Has("dry-run"):
		return nil
	case a.Has("o"):
		return a.add(to, text)
	}
	if backup := to + cmp.Or(a.Value("z"), ".orig"); !a.written[to] && (a.Has("b") || a.inexact && !a.Has("no-backup-if-mismatch")) {
		if err := cmp.Or(a.Host.MkdirAll(path.Dir(to)), a.add(backup, strings.Join(a.in, ""))); err != nil {
			return err
		}
	}
	a.written[to] = true
	if text == "" && (f.missing[1] || a.Has("E")) {
		return a.remove(from)
	} else if f.missing[1] && f.names[1] == "" {
		a.tell("Not deleting file %s as content differs from patch\n", a.QuoteIfNeeded(to))
		a.Status = statusDiffer
	}
	err := a.Host.MkdirAll(path.Dir(to))
	if err == nil && from != to {
		err = a.Host.Copy(from, to) // for its mode
	}
	if err == nil {
		err = a.Host.Replace(to, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		})
	}
	if mode := f.modes[1].Perm(); err == nil && mode != 0 && (mode&0o111 != 0 || !f.missing[0]) {
		err = a.Host.Chmod(to, mode)
	}
	if err != nil {
		return fmt.Errorf("can't write %s : %w", to, err)
	} else if f.renames && from != to {
		return a.remove(from)
	}
	return nil
}

// remove also takes away the folders that it leaves empty.
func (p *patcher) remove(name string) error {
	if err := p.Host.Remove(name); err != nil {
		return fmt.Errorf("can't remove %s : %w", name, err)
	}
	for name = path.Dir(name); name != "." && filepath.IsLocal(name) && p.isEmptyFolder(name); name = path.Dir(name) {
		if err := p.Host.Remove(name); utility.Ends(err) {
			return err
		}
	}
	return nil
}

func (p *patcher) isEmptyFolder(name string) bool {
	info, err := p.Host.Lstat(name)
	if err != nil || !info.IsDir() {
		return false
	}
	entries, err := p.Host.ReadDir(name)
	return err == nil && len(entries) == 0
}

// add writes a file, after whatever this run has written to it.
func (p *patcher) add(name, text string) error {
	if name == "-" {
		p.Printf("%s", text)
		return nil
	}
	open := p.Host.Create
	if p.written[name] {
		open = p.Host.Append
	}
	p.written[name] = true
	file, err := open(name)
	if err == nil {
		_, err = file.WriteString(text)
		err = cmp.Or(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("can't write %s : %w", name, err)
	}
	return nil
}

// reject reports hunks that were not applied, and keeps them beside their file, if there is one.
func (p *patcher) reject(f *filePatch, name string, hunks []hunk, fate string) error {
	p.Status = statusDiffer
	if len(hunks) == 0 {
		return nil
	}
	p.tell("%d out of %d hunk%s %s", len(hunks), len(f.hunks), plural(len(f.hunks)), fate)
	if name == "" || name == "-" || p.Has("dry-run") || p.Value("r") == "-" {
		p.tell("\n")
		return nil
	}
	name = cmp.Or(p.Value("r"), name+".rej")
	p.tell(" -- saving rejects to file %s\n", p.QuoteIfNeeded(name))
	return p.add(name, p.rejectText(f, hunks))
}
