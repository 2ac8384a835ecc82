package text

import (
	"encoding/binary"
	"errors"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// notACharacter is what bytes that spell none are decoded as.
const notACharacter rune = -1

// A charset converts one character at a time. The library's decoders would replace a bad one without a word.
type charset struct {
	decode func(text []byte) (r rune, size int) // the size is 0 if text ends within the character
	encode func(out []byte, r rune) (_ []byte, ok bool)
	// swapped is set for one whose text starts with a byte order mark. It is the other order.
	swapped *charset
}

func simplified(name string) string {
	return strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToUpper(name))
}

func charsetNamed(name string) *charset {
	little, big := binary.LittleEndian, binary.BigEndian
	simple := simplified(name)
	switch simple {
	case "UTF8":
		return &charset{decode: decodeUTF8, encode: func(out []byte, r rune) ([]byte, bool) { return utf8.AppendRune(out, r), true }}
	case "ASCII", "USASCII", "ANSIX3.41968":
		return singleByte(charmap.ISO8859_1, unicode.MaxASCII)
	case "UTF16LE", "UCS2LE", "UCS2":
		return utf16In(little)
	case "UTF16BE", "UCS2BE":
		return utf16In(big)
	case "UTF32LE", "UCS4LE":
		return utf32In(little)
	case "UTF32BE", "UCS4BE", "UCS4":
		return utf32In(big)
	case "UTF16", "UTF32":
		marked := charsetNamed(simple + "LE")
		marked.swapped = charsetNamed(simple + "BE")
		return marked
	case "SJIS", "SHIFTJIS", "EUCJP", "EUCKR", "GBK", "GB2312", "GB18030", "BIG5":
		e, err := htmlindex.Get(strings.NewReplacer("EUC", "EUC-", "SHIFT", "SHIFT_").Replace(simple))
		if err == nil {
			return multibyte(e)
		}
	}
	common := strings.NewReplacer("IBMCODEPAGE", "CP", "WINDOWSCODEPAGE", "CP", "WINDOWS", "CP", "IBM", "CP", "MACROMAN", "MACINTOSH",
		"LATIN9", "ISO885915", "LATIN5", "ISO88599", "LATIN1", "ISO88591", "LATIN2", "ISO88592")
	for _, e := range charmap.All {
		if m, ok := e.(*charmap.Charmap); ok && common.Replace(simplified(m.String())) == common.Replace(simple) {
			return singleByte(m, 0xff)
		}
	}
	return nil
}

func decodeUTF8(text []byte) (rune, int) {
	r, size := utf8.DecodeRune(text)
	switch {
	case r != utf8.RuneError || size > 1:
		return r, size
	case utf8.FullRune(text):
		return notACharacter, 1
	}
	return 0, 0
}

func singleByte(m *charmap.Charmap, highest byte) *charset {
	// The library leaves out the control characters from 0x80 to 0x9f that every part of ISO 8859 has.
	isControl := func(r rune) bool { return 0x80 <= r && r <= 0x9f && strings.HasPrefix(m.String(), "ISO") }
	return &charset{
		decode: func(text []byte) (rune, int) {
			r := m.DecodeByte(text[0])
			if isControl(rune(text[0])) {
				r = rune(text[0])
			}
			if r == utf8.RuneError || text[0] > highest {
				r = notACharacter
			}
			return r, 1
		},
		encode: func(out []byte, r rune) ([]byte, bool) {
			b, ok := m.EncodeRune(r)
			if isControl(r) {
				b, ok = byte(r), true
			}
			if !ok || b > highest {
				return out, false
			}
			return append(out, b), true
		},
	}
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

func utf16In(order byteOrder) *charset {
	return &charset{
		decode: func(text []byte) (rune, int) {
			if len(text) < 2 {
				return 0, 0
			}
			switch first := rune(order.Uint16(text)); {
			case !utf16.IsSurrogate(first):
				return first, 2
			case len(text) < 4:
				return 0, 0
			default:
				if r := utf16.DecodeRune(first, rune(order.Uint16(text[2:]))); r != utf8.RuneError {
					return r, 4
				}
				return notACharacter, 2
			}
		},
		encode: func(out []byte, r rune) ([]byte, bool) {
			for _, unit := range utf16.AppendRune(make([]uint16, 0, 2), r) {
				out = order.AppendUint16(out, unit)
			}
			return out, true
		},
	}
}

func utf32In(order byteOrder) *charset {
	return &charset{
		decode: func(text []byte) (rune, int) {
			if len(text) < 4 {
				return 0, 0
			}
			if r := rune(order.Uint32(text)); utf8.ValidRune(r) {
				return r, 4
			}
			return notACharacter, 4
		},
		encode: func(out []byte, r rune) ([]byte, bool) { return order.AppendUint32(out, uint32(r)), true },
	}
}

// multibyte adapts an encoding that keeps no state between characters.
func multibyte(e encoding.Encoding) *charset {
	decoder, encoder := e.NewDecoder(), e.NewEncoder()
	var from, to [4 * utf8.UTFMax]byte
	return &charset{
		decode: func(text []byte) (rune, int) {
			for size := 1; size <= len(text); size++ {
				if n, _, err := decoder.Transform(to[:], text[:size], false); n > 0 || !errors.Is(err, transform.ErrShortSrc) {
					if r, _ := utf8.DecodeRune(to[:n]); r != utf8.RuneError {
						return r, size
					}
					return notACharacter, 1
				}
			}
			return 0, 0
		},
		encode: func(out []byte, r rune) ([]byte, bool) {
			n, _, err := encoder.Transform(to[:], utf8.AppendRune(from[:0], r), true)
			return append(out, to[:n]...), err == nil
		},
	}
}

// likeness gives plainer characters that can stand for one.
func likeness(r rune) string {
	const pairs = "ß ss Æ AE æ ae Œ OE œ oe Ø O ø o Ł L ł l Đ D đ d Ð D ð d Þ TH þ th ı i € EUR £ GBP ¥ JPY ¢ c © (C) ® (R) ™ (TM) " +
		"‘ ' ’ ' ‚ , ´ ' “ \" ” \" „ ,, « << » >> ‹ < › > ‐ - ‑ - – - — -- − - • o · . × x ÷ / ± +/- µ u ← <- → -> ≤ <= ≥ >= ≠ != ¡ ! "
	if _, rest, ok := strings.Cut(pairs, string(r)+" "); ok {
		plain, _, _ := strings.Cut(rest, " ")
		return plain
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFKD.String(string(r)))
}
