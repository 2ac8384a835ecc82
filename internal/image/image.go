// Package image is the format of a session's snapshot: its state as bytes, and back.
//
// Code is kept as source and compiled again, so no snapshot can bring in bytecode of its own making.
package image

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// The bytes are magic, the version in four, an [Image] as a gob, and the SHA-256 of all that.
const (
	magic   = "ish snapshot\n"
	version = 1
)

// An Image is what a snapshot holds.
type Image struct {
	Dir         string
	Set         map[string]string // how the environment differs from the one that the session started with
	Unset       []string
	Definitions Definitions
	Shells      map[string][]byte          // by dialect
	Files       map[string][]vfs.SavedFile // by where they are mounted
}

// Encode gives the snapshot.
func (i *Image) Encode() ([]byte, error) {
	out := bytes.NewBuffer(binary.BigEndian.AppendUint32([]byte(magic), version))
	if err := gob.NewEncoder(out).Encode(i); err != nil {
		return nil, diag.New(diag.BadValue, "cannot write the snapshot: %w", err)
	}
	sum := sha256.Sum256(out.Bytes())
	return append(out.Bytes(), sum[:]...), nil
}

// Decode undoes [Image.Encode].
func Decode(data []byte) (*Image, error) {
	const header = len(magic) + 4
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, diag.New(diag.BadValue, "the bytes are not a snapshot of ish")
	}
	end := len(data) - sha256.Size
	if end < header || sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return nil, Damaged("its checksum is wrong")
	}
	if found := binary.BigEndian.Uint32(data[len(magic):]); found != version {
		return nil, diag.New(diag.Unimplemented, "the snapshot has version %d, and this ish reads version %d", found, version).
			WithHint("restore it with the release that made it")
	}
	i := new(Image)
	if err := gob.NewDecoder(bytes.NewReader(data[header:end])).Decode(i); err != nil {
		return nil, Damaged(err.Error())
	}
	return i, nil
}

// Damaged makes the error for a snapshot that no session could have made.
func Damaged(how string) error { return diag.New(diag.BadValue, "the snapshot is damaged: %s", how) }
