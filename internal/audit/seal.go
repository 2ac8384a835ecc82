package audit

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
)

const (
	minKey, maxKey = 32, 4096

	// A domain is hashed first, so that an entry cannot pass for a head.
	entryDomain, headDomain = "", "head"

	sealOpen, sealClose = `,"mac":"`, `"}`
	trailerSize         = len(sealOpen) + 2*sha256.Size + len(sealClose)

	// noSeal stands before the first entry.
	noSeal = "0000000000000000000000000000000000000000000000000000000000000000"
)

// A sealer ends JSON objects with a field that authenticates the bytes before it.
type sealer struct{ mac hash.Hash }

func (s *sealer) sum(domain string, body []byte) string {
	s.mac.Reset()
	s.mac.Write([]byte(domain))
	s.mac.Write(body)
	return hex.EncodeToString(s.mac.Sum(nil))
}

func (s *sealer) seal(domain string, object []byte) (sealed []byte, seal string) {
	body := object[:len(object)-len("}")]
	seal = s.sum(domain, body)
	return append(body, trailer(seal)...), seal
}

func (s *sealer) check(domain string, sealed []byte) (seal string, ok bool) {
	end := len(sealed) - trailerSize
	if end < 0 {
		return "", false
	}
	seal = s.sum(domain, sealed[:end])
	return seal, hmac.Equal(sealed[end:], []byte(trailer(seal)))
}

func trailer(seal string) string { return sealOpen + seal + sealClose }

// loadKey reads the key at path, and if there is none may make one.
func loadKey(path string, create bool) (*sealer, error) {
	file, err := os.Open(path)
	if create && errors.Is(err, fs.ErrNotExist) {
		if err = writeKey(path); err != nil {
			return nil, diag.New(diag.IO, "cannot create the audit key: %w", err)
		}
		file, err = os.Open(path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.New(diag.NotFound, "there is no audit key at %s", path)
	} else if err != nil {
		return nil, ioError(err)
	}
	defer file.Close()
	key, err := io.ReadAll(io.LimitReader(file, maxKey+1))
	if err != nil {
		return nil, ioError(err)
	}
	if len(key) > maxKey {
		return nil, diag.New(diag.BadValue, "the audit key %s has more than %d bytes", path, maxKey)
	}
	if utf8.Valid(key) { // text is the same key however an editor saved it
		key = bytes.TrimSpace(bytes.TrimPrefix(key, []byte("\ufeff")))
	}
	if len(key) < minKey {
		return nil, diag.New(diag.BadValue, "the audit key %s has %d bytes, and needs %d", path, len(key), minKey).
			WithHint("`openssl rand -hex 32` makes one")
	}
	return &sealer{hmac.New(sha256.New, key)}, nil
}

// writeKey links a finished key into place, so that of several processes one wins and none reads half a key.
func writeKey(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".key-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	key := make([]byte, minKey)
	rand.Read(key)
	_, err = draft.WriteString(hex.EncodeToString(key) + "\n")
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err = os.Link(draft.Name(), path); errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}
