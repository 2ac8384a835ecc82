package textio

import (
	"bufio"
	"bytes"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// An Encoding says how bytes with no byte order mark spell text. Under the zero Encoding they pass unchanged.
type Encoding struct{ charset encoding.Encoding }

// EncodingNamed finds an Encoding by any name that browsers know.
func EncodingNamed(name string) (Encoding, error) {
	charset, err := htmlindex.Get(strings.Replace(strings.ToLower(name), "latin-", "latin", 1))
	switch {
	case err != nil || charset == encoding.Replacement:
		return Encoding{}, diag.New(diag.BadArg, "unknown encoding %s", value.Quote(name)).
			WithHint(`write one such as "windows-1252", "latin1", "utf-16le" or "shift_jis"`)
	case charset == unicode.UTF8: // whose decoder would replace bad bytes without a word
		return Encoding{}, nil
	}
	return Encoding{charset}, nil
}

func (e Encoding) decoder() transform.Transformer {
	var unmarked transform.Transformer = transform.Nop
	if e.charset != nil {
		unmarked = e.charset.NewDecoder()
	}
	return &promptDecoder{Transformer: unicode.BOMOverride(unmarked), unmarked: unmarked}
}

// A promptDecoder stops waiting for a byte order mark once a line has ended, since no mark holds an LF.
type promptDecoder struct {
	transform.Transformer
	unmarked transform.Transformer
	started  bool
}

func (d *promptDecoder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	const longestMark = 3
	if !d.started && len(src) < longestMark && bytes.IndexByte(src, '\n') >= 0 {
		d.Transformer = d.unmarked
	}
	d.started = d.started || len(src) >= longestMark
	return d.Transformer.Transform(dst, src, atEOF)
}

// Decode is like the function [Decode], for text in this Encoding.
func (e Encoding) Decode(r io.Reader) io.Reader {
	return transform.NewReader(bufio.NewReaderSize(r, bufferSize), e.decoder())
}

// DecodeString decodes a whole text, and copies it only if it changes.
func (e Encoding) DecodeString(text string, meter value.Meter) (string, error) {
	if err := meter.Reserve(len(text)); err != nil {
		return "", err
	}
	text, _, err := transform.String(e.decoder(), text)
	return text, err
}
