package hosts

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/hosts/rules"
	"github.com/ish-lang/ish/internal/state"
)

// A file is one that is being edited.
type file struct {
	root, name string
	shown      string
	path       string // with links resolved, as CLAUDE.md often leads to AGENTS.md
	existed    bool
	stays      bool   // even if it is left empty
	mark       string // its byte order mark, which is not in before or text

	before, text string
	added        []part // those that it lacked
}

func readFile(root, name string) (*file, error) {
	if _, err := os.Stat(filepath.Join(root, name+"c")); err == nil && name == "opencode.json" {
		name += "c"
	}
	f := &file{root: root, name: name, shown: name, path: filepath.Join(root, name)}
	content, err := rules.ReadFile(f.path)
	if f.existed = err == nil; err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, diag.New(diag.IO, "cannot read %s: %w", name, err)
	}
	if strings.ContainsRune(content, 0) || filepath.Ext(name) != ".md" && !utf8.ValidString(content) {
		return nil, unparsable(name, errors.New("it is not UTF-8"))
	}
	info, err := os.Lstat(f.path)
	f.path, f.stays = resolved(root, name), err == nil && info.Mode()&fs.ModeSymlink != 0
	f.before = strings.TrimPrefix(content, "\uFEFF")
	f.mark, f.text = content[:len(content)-len(f.before)], f.before
	return f, nil
}

// resolved follows the links in a path, as far as they can be followed.
func resolved(root, name string) string {
	path := filepath.Join(root, name)
	if target, err := vfs.Resolve(vfs.Real{}, path); err == nil {
		return target
	}
	return path
}

func (p part) findIn(root string) (presence, error) {
	f, err := readFile(root, p.file)
	if err != nil {
		return missing, err
	}
	found, err := p.find(f.text)
	if err != nil {
		return missing, unparsable(f.shown, err)
	}
	return found, nil
}

// put adds a part, in place of any older one.
func (f *file) put(p part, found presence) error {
	if found == edited {
		f.text = p.remove(f.text)
	} else {
		f.added = append(f.added, p)
	}
	f.text = p.add(f.text)
	if _, err := p.find(f.text); err != nil { // TOML cannot extend an inline table, or define one twice
		return diag.New(diag.BadValue, "cannot add to %s as it is written: %w", f.shown, err).WithHint("nothing was changed; add ish's entry by hand")
	}
	return nil
}

func (f *file) verb() string {
	switch {
	case f.text == f.before:
		return "keep"
	case !f.existed:
		return "create"
	case f.text == "" && !f.stays:
		return "remove"
	}
	return "update"
}

// restore goes back to the bytes that keepOriginal has, if the file is still as ish left it.
func (f *file) restore(kept state.Dir) error {
	original, found, err := kept.Original(f.path, f.before)
	if found && f.text != f.before {
		f.text, f.stays = original, true
	}
	return err
}

// save writes the file, all or nothing, or removes it and the folders that held only it.
func (f *file) save(machine *host.Handle, kept state.Dir) error {
	switch f.verb() {
	case "keep":
		return nil
	case "remove":
		err := machine.Remove(f.path)
		for dir := filepath.Dir(f.name); dir != "." && isFolder(filepath.Join(f.root, dir)); dir = filepath.Dir(dir) {
			_ = os.Remove(filepath.Join(f.root, dir)) // it fails if there are other files
		}
		return err
	}
	if err := cmp.Or(f.keepOriginal(kept), machine.MkdirAll(filepath.Dir(f.path))); err != nil {
		return err
	}
	if err := machine.WriteFile(f.path, []byte(f.mark+f.text)); err != nil {
		return err
	}
	return kept.ForgetOriginal(f.path, f.before)
}

func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

// keepOriginal stores the file's bytes if taking the parts out would not give them back, as with an empty "hooks" object.
func (f *file) keepOriginal(kept state.Dir) error {
	text := f.text
	for _, p := range f.added {
		text = p.remove(text)
	}
	if !f.existed || len(f.added) == 0 || text == f.before && text != "" {
		return nil
	}
	return kept.KeepOriginal(f.path, f.text, f.before)
}
