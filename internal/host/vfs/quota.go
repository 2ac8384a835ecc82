package vfs

import (
	"fmt"
	"sync"
)

// A Quota bounds how much some file systems may grow between them. What is removed makes room again.
// A zero field is no bound, and neither is a nil Quota.
type Quota struct {
	FileSize int64 // bytes in one file
	Files    int64 // names of every kind
	Bytes    int64 // in all files together

	mu           sync.Mutex
	files, bytes int64
}

// A QuotaError says which bound of a [Quota] a change would pass.
type QuotaError struct {
	Limit string // "file_size", "files" or "total_bytes"
	what  string
}

func (e *QuotaError) Error() string { return e.what }

// Used gives how many names and bytes have been added.
func (q *Quota) Used() (files, bytes int64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return max(q.files, 0), max(q.bytes, 0)
}

// add charges for names and bytes, either of which may be negative.
func (q *Quota) add(files, bytes int64) error {
	if q == nil {
		return nil
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case files > 0 && q.Files > 0 && files > q.Files-q.files:
		return &QuotaError{"files", fmt.Sprintf("there would be more than %d files", q.Files)}
	case bytes > 0 && q.Bytes > 0 && bytes > q.Bytes-q.bytes:
		return &QuotaError{"total_bytes", fmt.Sprintf("the files would hold more than %d bytes", q.Bytes)}
	}
	q.files, q.bytes = q.files+files, q.bytes+bytes
	return nil
}

func (q *Quota) release(files, bytes int64) { _ = q.add(-files, -bytes) } // only growth can fail

// resize charges for a file's change of size.
func (q *Quota) resize(from, to int64) error {
	if q != nil && q.FileSize > 0 && to > from && to > q.FileSize {
		return &QuotaError{"file_size", fmt.Sprintf("the file would be larger than %d bytes", q.FileSize)}
	}
	return q.add(0, to-from)
}
