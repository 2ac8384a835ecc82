package audit

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A heldFile stays open between entries, but follows its path if it is removed or replaced.
type heldFile struct {
	*os.File
	path     string
	identity fs.FileInfo
}

// refresh opens the file that is at the path now, creating it if need be, and gives its size.
func (h *heldFile) refresh() (size int64, err error) {
	if h.File != nil {
		if now, err := os.Lstat(h.path); err == nil && os.SameFile(now, h.identity) {
			return now.Size(), nil
		}
	}
	if err := os.MkdirAll(filepath.Dir(h.path), 0o700); err != nil {
		return 0, err
	}
	file, info, err := openRegular(h.path, os.O_RDWR|os.O_CREATE|noFollow)
	if err != nil {
		if link, _ := os.Readlink(h.path); link != "" {
			err = fmt.Errorf("%s is a symbolic link", h.path)
		}
		return 0, err
	}
	_ = h.close() // nothing is buffered
	h.File, h.identity = file, info
	return info.Size(), nil
}

func (h *heldFile) close() error {
	if h.File == nil {
		return nil
	}
	return h.Close()
}

func openRegular(path string, flags int) (*os.File, fs.FileInfo, error) {
	file, err := os.OpenFile(path, flags|noWait, 0o600)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file", path)
	}
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return file, info, nil
}

// lines scans the finished lines of a part of a file, without their line feeds.
func lines(file io.ReaderAt, from, to int64) *bufio.Scanner {
	scanner := bufio.NewScanner(io.NewSectionReader(file, from, to-from))
	scanner.Buffer(make([]byte, min(to-from+1, 64<<10)), maxLine)
	scanner.Split(func(data []byte, _ bool) (int, []byte, error) {
		if end := bytes.IndexByte(data, '\n'); end >= 0 {
			return end + 1, data[:end], nil
		}
		return 0, nil, nil
	})
	return scanner
}

// endsWith reports whether text stands just before offset end.
func endsWith(file io.ReaderAt, end int64, text string) bool {
	found := make([]byte, len(text))
	_, err := file.ReadAt(found, end-int64(len(text)))
	return err == nil && string(found) == text
}
