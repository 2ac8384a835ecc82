// Package state is the folder where ish keeps what a script must not be able to change:
// requests for approval, trusted policies, grants, and audit logs with their key.
package state

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ish-lang/ish/internal/audit"
	"github.com/ish-lang/ish/internal/diag"
)

// version is that of every record in the folder.
const version = 1

// A Dir is the state folder. It is made on the first write.
type Dir string

// Key gives a short name that stands for a path or any other text.
func Key(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

func (d Dir) path(elements ...string) string {
	return filepath.Join(append([]string{string(d)}, elements...)...)
}

// AuditLog gives where a workspace's log is unless the operator says otherwise.
func (d Dir) AuditLog(workspace string) string { return d.path("audit", Key(workspace)+".jsonl") }

// AuditFiles gives the files of a log. If key is empty, it has the folder's own.
func (d Dir) AuditFiles(log, key string) audit.Files {
	if key == "" {
		key = d.path("audit", "key")
	}
	return audit.Files{Log: log, Head: d.path("audit", Key(log)+".head"), Key: key}
}

// Make makes the folder and one within it, for the user alone.
func (d Dir) Make(folder string) error { return failure(d, os.MkdirAll(d.path(folder), 0o700)) }

func failure(d Dir, err error) error {
	if err == nil {
		return nil
	}
	return diag.New(diag.IO, "cannot use the state folder %s: %w", d, err).WithHint("IRONSHELL_STATE_DIR names another")
}

// versioned is the start of every record.
type versioned struct {
	Version int `json:"version"`
}

// load reads a record, and reports whether there is one.
func (d Dir) load(path string, record any) (bool, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	var header versioned
	if err == nil {
		err = json.Unmarshal(text, &header)
	}
	if err == nil && header.Version != version {
		return false, diag.New(diag.BadState, "%s has the format %d, which this ish does not know", path, header.Version).WithHint("upgrade ish")
	}
	if err == nil {
		err = json.Unmarshal(text, record)
	}
	return err == nil, failure(d, err)
}

// store writes a record whole. With place as os.Link it fails if there is one already, and with os.Rename it replaces it.
func (d Dir) store(path string, record any, place func(draft, path string) error) error {
	text, err := json.Marshal(record)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return failure(d, err)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".draft-*")
	if err != nil {
		return failure(d, err)
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(append(text, '\n'))
	if err = errors.Join(err, draft.Close()); err == nil {
		err = place(draft.Name(), path)
	}
	return failure(d, err)
}
