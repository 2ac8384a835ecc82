package handles

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/filelock"
)

const (
	maxHandles = 256
	maxValue   = 64 << 20
	maxStore   = 256 << 20
	// lifetime is how long the handles of a store outlast its latest.
	lifetime = 7 * 24 * time.Hour

	counterName, draftName = "last", "draft"
)

type counter struct {
	Version int `json:"version"`
	Last    int `json:"last"`
}

// Put keeps a value, given as AECON, under an id that the store has never used. The oldest handles make room.
func (s Store) Put(encoded string, info Info) (id string, err error) {
	if len(encoded) > maxValue {
		return "", diag.New(diag.BudgetExceeded, "a handle holds %d MB at most", maxValue>>20)
	}
	folder, err := s.Folder()
	if err == nil {
		id, err = put(folder, encoded, info)
	}
	return id, failure(err)
}

func put(folder, encoded string, info Info) (id string, err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	file, err := os.OpenFile(filepath.Join(folder, counterName), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if err := filelock.Lock(file); err != nil {
		return "", err
	}
	ids, err := idsIn(folder)
	if err != nil {
		return "", err
	}
	n, err := advance(file, ids)
	if err != nil {
		return "", err
	}
	if n == 1 {
		expire(filepath.Dir(folder))
	}
	line, _ := json.Marshal(header{version, info, len(encoded)}) // it has only text and numbers
	if err := write(folder, idOf(n), string(line)+"\n", encoded); err != nil {
		return "", err
	}
	evict(folder, ids, int64(len(encoded)))
	return idOf(n), nil
}

// advance takes the next number from the counter. If a crash has spoilt that, it goes on from the newest handle.
func advance(file *os.File, ids []string) (int, error) {
	var c counter
	if _ = json.NewDecoder(file).Decode(&c); c.Version > version {
		return 0, tooNew(file.Name(), c.Version)
	}
	if len(ids) > 0 {
		newest, _ := numberOf(ids[len(ids)-1])
		c.Last = max(c.Last, newest)
	}
	c = counter{version, max(c.Last, 0) + 1}
	text, _ := json.Marshal(c) // it has only numbers
	_, err := file.WriteAt(text, 0)
	return c.Last, err
}

// write makes a handle's file whole, or not at all.
func write(folder, id, header, encoded string) error {
	draft, err := os.OpenFile(filepath.Join(folder, draftName), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if _, err = io.WriteString(draft, header); err == nil {
		_, err = io.WriteString(draft, encoded)
	}
	if err = errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), filepath.Join(folder, id))
}

// evict removes those of the older handles that do not fit beside a new one of the given size.
func evict(folder string, older []string, size int64) {
	for i, id := range slices.Backward(older) {
		path := filepath.Join(folder, id)
		if info, err := os.Stat(path); err == nil {
			size += info.Size()
		}
		if size > maxStore || len(older)-i >= maxHandles {
			_ = os.Remove(path) // the next Put tries again
		}
	}
}

// expire empties the stores that have long had no new handle. Their counters stay, so that no id comes back.
func expire(parent string) {
	stores, _ := os.ReadDir(parent) // this is only tidying
	for _, store := range stores {
		folder := filepath.Join(parent, store.Name())
		ids, _ := idsIn(folder) // before the check of age, so that a handle which is being added is spared
		if info, err := os.Stat(filepath.Join(folder, counterName)); err == nil && time.Since(info.ModTime()) > lifetime {
			for _, id := range ids {
				_ = os.Remove(filepath.Join(folder, id))
			}
		}
	}
}
