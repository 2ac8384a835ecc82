package snapshot

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
)

// smallFile is the size up to which content is hashed in memory, and so never written if the store has it.
const smallFile = 1 << 20

// A Store is a folder of contents, each named for its hash.
type Store struct {
	Dir   string
	Added atomic.Int64 // the disk space that new contents have taken
}

// DiskSize gives about how much of a disk a file takes.
func DiskSize(size int64) int64 {
	const block = 4096
	return (size + block - 1) / block * block
}

func (s *Store) path(h Hash) string {
	name := hex.EncodeToString(h[:])
	return filepath.Join(s.Dir, name[:1], name[1:])
}

// Has reports whether the store has a file's content. The size shows up what a power cut has left unwritten.
func (s *Store) Has(e Entry) bool {
	info, err := os.Stat(s.path(e.Hash))
	return err == nil && info.Size() == e.Size
}

// Open opens a file's content.
func (s *Store) Open(e Entry) (*os.File, error) { return os.Open(s.path(e.Hash)) }

func hashOf(r io.Reader) (h Hash, size int64, err error) {
	sum := sha256.New()
	size, err = io.Copy(sum, r)
	return Hash(sum.Sum(nil)), size, err
}

// put keeps up to e.Size bytes of a file, and gives e the hash and size of what it kept.
func (s *Store) put(from *os.File, e *Entry) error {
	var content io.Reader = &io.LimitedReader{R: from, N: e.Size}
	if e.Size <= smallFile {
		small := make([]byte, e.Size)
		n, err := io.ReadFull(from, small)
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return err
		}
		if e.Hash, e.Size = sha256.Sum256(small[:n]), int64(n); s.Has(*e) {
			return nil
		}
		content = bytes.NewReader(small[:n])
	}
	draft, err := os.OpenFile(filepath.Join(s.Dir, "draft-"+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	// From one file to another the kernel does the copying, by a reflink where the file system has them.
	size, err := io.Copy(draft, content)
	if _, isFile := content.(*io.LimitedReader); isFile && err == nil {
		e.Hash, e.Size, err = hashOf(io.NewSectionReader(draft, 0, size))
	}
	if err = errors.Join(err, draft.Close()); err == nil {
		err = s.place(*e, func(path string) error { return os.Rename(draft.Name(), path) })
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // or else the next sweep will
	}
	return err
}

func (s *Store) place(e Entry, moveTo func(path string) error) error {
	path := s.path(e.Hash)
	err := moveTo(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
			err = moveTo(path)
		}
	}
	if err == nil {
		s.Added.Add(DiskSize(e.Size))
	}
	return err
}

// copyTo writes a file's content, and makes sure that it is what was kept.
func (s *Store) copyTo(to *os.File, e Entry) error {
	from, err := s.Open(e)
	if err != nil {
		return err
	}
	defer from.Close()
	if h, _, err := hashOf(io.NewSectionReader(from, 0, e.Size+1)); err != nil {
		return err
	} else if h != e.Hash {
		return fmt.Errorf("the stored copy %s is damaged", from.Name())
	}
	_, err = io.Copy(to, from)
	return err
}

// Sweep removes all but the wanted contents. Nothing may be adding to the store meanwhile.
func (s *Store) Sweep(wanted func(Hash) bool) error {
	return filepath.WalkDir(s.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		var h Hash
		if h.UnmarshalText([]byte(filepath.Base(filepath.Dir(path))+entry.Name())) == nil && wanted(h) {
			return nil
		}
		return os.Remove(path)
	})
}
