// Package handles keeps results that were too large to show, so that a later process can work on them.
//
// A store is a folder. Each handle is a file, hN, with a line of JSON and then the value as AECON.
// The file "last" has the latest N, and its lock is held by whoever adds a handle.
package handles

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/aecon"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// version is that of every file in a store.
const version = 1

// A Store has the handles of one workspace or named session. It is safe for concurrent use, by several processes too.
type Store struct {
	// Folder says where it is, on first use. The folders beside it are other stores.
	Folder func() (string, error)
}

// Info describes a handle.
type Info struct {
	ID    string `json:"-"`
	Shape string `json:"shape"`
	Items int    `json:"items"`
	Bytes int    `json:"bytes"` // that showing it whole would take
}

// A header is the first line of a handle's file.
type header struct {
	Version int `json:"version"`
	Info
	Length int `json:"length"` // of the AECON, which shows a file that a crash cut short
}

func idOf(n int) string { return "h" + strconv.Itoa(n) }

func numberOf(id string) (int, bool) {
	n, err := strconv.Atoi(strings.TrimPrefix(id, "h"))
	return n, err == nil && n > 0 && idOf(n) == id
}

// idsIn lists a folder's handles, oldest first.
func idsIn(folder string) (ids []string, err error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var numbers []int
	for _, entry := range entries {
		if n, ok := numberOf(entry.Name()); ok {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	for _, n := range numbers {
		ids = append(ids, idOf(n))
	}
	return ids, err
}

// Get gives the value of a handle.
func (s Store) Get(id string, meter value.Meter) (value.Value, error) {
	folder, err := s.Folder()
	if err != nil {
		return value.Null(), err
	}
	var text []byte
	err = read(folder, id, func(h header, rest io.Reader) error {
		if err := meter.Reserve(2 * h.Length); err != nil {
			return err
		}
		text = make([]byte, h.Length)
		if _, err := io.ReadFull(rest, text); err != nil {
			return damaged(id)
		}
		return nil
	})
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return value.Null(), diag.New(diag.BadArg, "there is no handle %s", value.String(id)).
			WithHint("handles() lists those of this workspace; the oldest are dropped to make room")
	case err != nil:
		return value.Null(), failure(err)
	}
	return aecon.Decode(string(text), meter)
}

// List describes the handles, oldest first.
func (s Store) List() (all []Info, err error) {
	folder, err := s.Folder()
	if err != nil {
		return nil, err
	}
	ids, err := idsIn(folder)
	if err != nil {
		return nil, failure(err)
	}
	for _, id := range ids {
		err := read(folder, id, func(h header, _ io.Reader) error {
			all = append(all, h.Info)
			return nil
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // another process may have dropped it
			return nil, failure(err)
		}
	}
	return all, nil
}

// Drop removes a handle, and reports whether there was one.
func (s Store) Drop(id string) (bool, error) {
	folder, err := s.Folder()
	if _, ok := numberOf(id); err != nil || !ok {
		return false, err
	}
	if err = os.Remove(filepath.Join(folder, id)); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, failure(err)
}

// Remove deletes the store. Its ids would start again, so it is for one whose name is never used again.
func (s Store) Remove() error {
	folder, err := s.Folder()
	if err != nil {
		return err
	}
	return failure(os.RemoveAll(folder))
}

func read(folder, id string, use func(h header, rest io.Reader) error) error {
	if _, ok := numberOf(id); !ok {
		return fs.ErrNotExist
	}
	file, err := os.Open(filepath.Join(folder, id))
	if err != nil {
		return err
	}
	defer file.Close()
	rest := bufio.NewReader(file)
	line, _ := rest.ReadBytes('\n') // a part of it is not JSON
	h := header{Info: Info{ID: id}}
	switch err := json.Unmarshal(line, &h); {
	case h.Version > version:
		return tooNew(file.Name(), h.Version)
	case err != nil || h.Version != version || h.Length < 0 || h.Length > maxValue:
		return damaged(id)
	}
	return use(h, rest)
}

func damaged(id string) error {
	return diag.New(diag.BadState, "the handle %s is damaged", id).WithHint("handle_drop(%q) removes it", id)
}

func tooNew(path string, found int) error {
	return diag.New(diag.BadState, "%s has the format %d, which this ish does not know", path, found).WithHint("upgrade ish")
}

// failure gives a code to an error that has none.
func failure(err error) error {
	if _, coded := errors.AsType[*diag.Error](err); coded || err == nil {
		return err
	}
	return diag.New(diag.IO, "cannot use the store of handles: %w", err).WithHint("IRONSHELL_SESSION_DIR names another folder for it")
}
