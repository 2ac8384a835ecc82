package repl

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/peterh/liner"
	"github.com/rogpeppe/go-internal/lockedfile"
)

const (
	historyHeader = "ish history 1\n"
	// A file that outgrows maxHistoryBytes is cut to its newest half.
	maxHistoryBytes = 512 << 10
	maxEntryBytes   = maxHistoryBytes / 8
)

// A history is a private file of entries, which REPLs lock to share it.
// After a line that gives its version, each line is one entry, as a quoted Go string.
type history struct{ path string }

// load gives as many of the newest entries as the editor keeps, oldest first.
func (h *history) load() (entries []string, err error) {
	err = h.use(func(_ *lockedfile.File, body string) error {
		for line := range strings.Lines(body) {
			if entry, err := strconv.Unquote(strings.TrimSpace(line)); err == nil { // a crash can tear a line
				entries = append(entries, entry)
			}
		}
		return nil
	})
	entries = slices.Compact(entries)
	return entries[max(len(entries)-liner.HistoryLimit, 0):], err
}

// add saves an entry, unless it is so large that it would push out many others.
func (h *history) add(entry string) error {
	line := strconv.Quote(entry) + "\n"
	if len(line) > maxEntryBytes {
		return nil
	}
	return h.use(func(file *lockedfile.File, body string) error {
		if body != "" && !strings.HasSuffix(body, "\n") {
			line = "\n" + line
		}
		if len(body)+len(line) <= maxHistoryBytes {
			_, err := file.WriteString(line)
			return err
		}
		_, newest, _ := strings.Cut(body[len(body)-maxHistoryBytes/2:], "\n")
		content := historyHeader + newest + line
		if _, err := file.WriteAt([]byte(content), 0); err != nil {
			return err
		}
		return file.Truncate(int64(len(content)))
	})
}

// use calls f with the file, locked and at its end, and with all that follows the header.
func (h *history) use(f func(file *lockedfile.File, body string) error) (err error) {
	if err := os.MkdirAll(filepath.Dir(h.path), 0o700); err != nil {
		return err
	}
	file, err := lockedfile.OpenFile(h.path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	content, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	body, known := strings.CutPrefix(string(content), historyHeader)
	switch {
	case len(content) == 0:
		if _, err := file.WriteString(historyHeader); err != nil {
			return err
		}
	case !known:
		return fmt.Errorf("%s is in a format that this version of ish does not know", h.path)
	}
	return f(file, body)
}
