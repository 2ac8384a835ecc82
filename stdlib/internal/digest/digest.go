// Package digest holds the builtins for hashes and encodings.
package digest

import (
	"io"
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// Family declares them.
var Family = builtin.Family{
	Title:    "Hashes and encodings",
	Summary:  "These work on a String's exact bytes. Those piped from a command include its last newline.",
	Builtins: slices.Concat(hashing, secrets, encodings, urls, compression),
}

// pieceSize is how many bytes make a step.
const pieceSize = 32 << 10

// pour writes a String or Text to w, and stops if the budget runs out.
func pour(c *builtin.Context, w io.Writer, data value.Value) error {
	return data.WriteText(&meteredWriter{w, c.Budget})
}

// pourAndClose is [pour] for a writer that has more to say at the end.
func pourAndClose(c *builtin.Context, w io.WriteCloser, data value.Value) error {
	if err := pour(c, w, data); err != nil {
		return err
	}
	return w.Close()
}

type meteredWriter struct {
	w      io.Writer
	budget *host.Budget
}

func (m *meteredWriter) Write(p []byte) (int, error) {
	if err := m.budget.Step(1); err != nil {
		return 0, err
	}
	return m.w.Write(p)
}

// WriteString works piece by piece, so that a large String is never copied whole.
func (m *meteredWriter) WriteString(s string) (written int, err error) {
	piece := make([]byte, min(len(s), pieceSize))
	for written < len(s) && err == nil {
		var n int
		n, err = m.Write(piece[:copy(piece, s[written:])])
		written += n
	}
	return written, err
}
