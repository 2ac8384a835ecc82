package tokens

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// pieceLength gives the length of the first piece of text. No token spans two pieces. cl100k defines them as
//
//	(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+
func pieceLength(text string) int {
	first, size := utf8.DecodeRuneInString(text)
	second, secondSize := utf8.DecodeRuneInString(text[size:])
	if first == '\'' {
		if strings.ContainsRune("sSſtTmMdD", second) {
			return size + secondSize
		}
		for _, ending := range [...]string{"'re", "'ve", "'ll"} {
			if strings.EqualFold(text[:min(len(ending), len(text))], ending) {
				return len(ending)
			}
		}
	}
	switch {
	case unicode.IsNumber(first):
		for digits := 1; digits < 3; digits++ {
			if next, more := utf8.DecodeRuneInString(text[size:]); unicode.IsNumber(next) {
				size += more
			}
		}
		return size
	case unicode.IsLetter(first), !isLineEnd(first) && unicode.IsLetter(second):
		return skip(text, size, unicode.IsLetter)
	case isSign(first), first == ' ' && secondSize > 0 && isSign(second):
		return skip(text, skip(text, size, isSign), isLineEnd)
	}
	blanks := text[:skip(text, size, unicode.IsSpace)]
	if last := strings.LastIndexAny(blanks, "\r\n"); last >= 0 {
		return last + 1
	}
	if len(blanks) == len(text) || len(blanks) == size {
		return len(blanks)
	}
	_, lastSize := utf8.DecodeLastRuneInString(blanks)
	return len(blanks) - lastSize // the last is left for what follows
}

func skip(text string, from int, is func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text[from:], is))
}

func isLineEnd(r rune) bool { return r == '\r' || r == '\n' }

func isSign(r rune) bool { return !unicode.IsSpace(r) && !unicode.IsLetter(r) && !unicode.IsNumber(r) }
