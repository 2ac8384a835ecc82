package digest

import (
	"compress/gzip"
	"errors"
	"io"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var compression = []*builtin.Decl{
	{
		Signature: "gzip(data: Text) -> Text",
		Effects:   effect.Pure,
		Summary:   "Compresses data in the gzip format, as it comes.",
		Example:   `"ab" * 1000 | gzip | byte_len < 100  #=> true`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			data := args[0]
			return value.Text{WriteTo: func(w io.Writer) error { return pourAndClose(c, gzip.NewWriter(w), data) }}.Value(), nil
		},
	},
	{
		Signature: "gunzip(data: Text) -> Text",
		Effects:   effect.Pure,
		Summary:   "Decompresses gzip data, as it comes.",
		Example: `"one\ntwo\n" | gzip | file.write("old.log.gz")
file.read("old.log.gz") | gunzip | lines  #=> ["one", "two"]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			data := args[0]
			return value.Text{WriteTo: func(w io.Writer) error { return gunzip(&meteredWriter{w, c.Budget}, data) }}.Value(), nil
		},
	},
}

func gunzip(w io.Writer, data value.Value) error {
	compressed := data.TextReader()
	defer compressed.Close()
	reader, err := gzip.NewReader(compressed)
	switch {
	case isCoded(err):
		return err
	case err != nil:
		return diag.New(diag.BadValue, "the data is not in the gzip format").
			WithHint("to read a compressed file, write file.read(path) | gunzip")
	}
	// Unlike io.Copy, this keeps the writer's errors apart, to return them as they are.
	piece := make([]byte, pieceSize)
	for {
		n, readErr := reader.Read(piece)
		if _, err := w.Write(piece[:n]); err != nil {
			return err
		}
		switch {
		case readErr == nil:
		case isCoded(readErr):
			return readErr
		case errors.Is(readErr, io.EOF):
			return nil
		case errors.Is(readErr, io.ErrUnexpectedEOF):
			return diag.New(diag.BadValue, "the gzip data is cut short")
		default:
			return diag.New(diag.BadValue, "the data is damaged: %w", readErr)
		}
	}
}

// isCoded tells the failure of an earlier stage from a fault in the data.
func isCoded(err error) bool {
	_, coded := errors.AsType[*diag.Error](err)
	return coded
}
