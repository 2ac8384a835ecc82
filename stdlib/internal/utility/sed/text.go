package sed

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/shell/ere"
)

// delimited reads up to a delimiter, and drops the backslash before any that is part of the text.
func (p *parser) delimited(delimiter byte, isPattern bool) (string, bool) {
	var text []byte
	for p.at < len(p.text) {
		switch b := p.take(); {
		case b == delimiter:
			return string(text), true
		case b == '\n':
			p.at--
			return "", false
		case b == '[' && isPattern:
			text = append(append(text, b), p.bracket()...)
		case b == '\\' && p.peek() == delimiter && (isPattern || delimiter != '&'), b == '\\' && p.peek() == '\n' && isPattern:
			text = append(text, p.take())
		case b == '\\':
			text = append(text, b, p.take())
		default:
			text = append(text, b)
		}
	}
	return "", false
}

// bracket reads the rest of a bracket expression, within which a delimiter is plain.
func (p *parser) bracket() string {
	start := p.at
	p.skip('^')
	p.skip(']')
	for p.at < len(p.text) && p.peek() != '\n' && !p.skip(']') {
		if p.take() == '[' && strings.IndexByte(":.=", p.peek()) >= 0 {
			if i := strings.Index(p.text[p.at+1:], string(p.peek())+"]"); i >= 0 {
				p.at += i + len("::]")
			}
		}
	}
	return p.text[start:p.at]
}

func (p *parser) compile(pattern string, foldCase, multiline bool) (*ere.Matcher, error) {
	if pattern == "" && (foldCase || multiline) {
		return nil, errors.New("cannot specify modifiers on empty regexp")
	} else if pattern == "" {
		return nil, nil
	}
	options := p.options
	options.FoldCase, options.Multiline = foldCase, multiline
	re, err := ere.Compile(pattern, options)
	if err != nil {
		return nil, err
	}
	p.odd = p.odd || re.Odd() || multiline
	return re.Matcher(p.meter), nil
}

// unescape gives the byte that a backslash and the start of s stand for, and how much of s that takes.
func unescape(s string) (b byte, size int) {
	if b, size = ere.Unescape(s, ere.Sed); size > 0 || s == "" {
		return b, size
	}
	return s[0], 1
}

// addedText reads the text of a, i or c, with its last newline.
func (p *parser) addedText() (string, error) {
	if p.skipBlanks(); p.at == len(p.text) {
		return "", errors.New("expected \\ after `a', `c' or `i'")
	}
	if p.skip('\\') {
		if p.at == len(p.text) {
			return "", nil
		}
		p.skip('\n')
	}
	var text []byte
	for p.at < len(p.text) && p.peek() != '\n' {
		b := p.take()
		if b == '\\' {
			var size int
			if b, size = unescape(p.text[p.at:]); size == 0 {
				break
			}
			p.at += size
		}
		text = append(text, b)
	}
	return string(text) + "\n", nil
}

func (p *parser) transliteration() (map[string]string, error) {
	delimiter := p.take()
	var sides [2][]string
	for i := range sides {
		text, ok := p.delimited(delimiter, false)
		if !ok {
			return nil, errors.New("unterminated `y' command")
		}
		for text != "" {
			letter := text[:width(text, p.options.Bytes)]
			text = text[len(letter):]
			if b, size := ere.Unescape(text, ere.Sed); letter == `\` && size > 0 {
				letter, text = string([]byte{b}), text[size:]
			} else if letter == `\` {
				text = strings.TrimPrefix(text, `\`)
			}
			sides[i] = append(sides[i], letter)
		}
	}
	if len(sides[0]) != len(sides[1]) {
		return nil, errors.New("strings for `y' command are different lengths")
	}
	letters := map[string]string{}
	for i, letter := range sides[0] {
		_, repeated := letters[letter]
		if p.odd = p.odd || repeated; !repeated || p.options.Bytes {
			letters[letter] = sides[1][i]
		}
	}
	return letters, nil
}

// width gives the size of the first character of a text that has one.
func width(text string, bytes bool) int {
	if bytes {
		return 1
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}
