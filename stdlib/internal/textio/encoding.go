package textio

import (
	"bufio"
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
	if e.charset == nil {
		return unicode.BOMOverride(transform.Nop)
	}
	return unicode.BOMOverride(e.charset.NewDecoder())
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
