package text

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func iconv() *utility.Utility {
	return &utility.Utility{
		Name: "iconv", Effects: effect.ReadLocal | effect.WriteLocal, Flags: "f|from-code= t|to-code= c o|output= s|silent",
		CannotOpen: "cannot open input file %s", Run: runIconv, Touches: readsAndWritesOutput,
	}
}

const byteOrderMark = '\ufeff'

type converter struct {
	c                        *utility.Call
	from, to                 *charset
	drops, likens, hasMarked bool
	out                      []byte
}

func runIconv(c *utility.Call) error {
	own := "ASCII"
	if c.IsUTF8() {
		own = "UTF-8"
	}
	from, _, _ := strings.Cut(c.Value("f"), "//")
	to, suffixes, _ := strings.Cut(c.Value("t"), "//")
	suffixes = strings.ToUpper(suffixes)
	k := &converter{
		c: c, from: charsetNamed(cmp.Or(from, own)), to: charsetNamed(cmp.Or(to, own)),
		drops: c.Has("c") || strings.Contains(suffixes, "IGNORE"), likens: strings.Contains(suffixes, "TRANSLIT"),
	}
	switch {
	case k.from == nil:
		return utility.Usage("conversion from `%s' is not supported", from)
	case k.to == nil:
		return utility.Usage("conversion to `%s' is not supported", to)
	}
	convertAll := func(w io.Writer) error {
		return c.EachInput(c.Operands, func(_ string, r io.Reader) error { return k.convert(w, r) })
	}
	if name := c.Value("o"); name == "" || name == "-" {
		return convertAll(c.Stdout)
	}
	var whole bytes.Buffer // the file may be one of the inputs, and is left alone if they are at fault
	if err := convertAll(&whole); err != nil || c.Status != 0 {
		return err
	}
	return withOutput(c, c.Values("o"), "", func(w *bufio.Writer) error { return write(w, whole.Bytes()) })
}

func (k *converter) convert(w io.Writer, r io.Reader) error {
	var text []byte
	from, offset := k.from, 0
	err := eachBlock(r, func(block []byte) error {
		text, k.out = append(text, block...), k.out[:0]
		at := 0
		for at < len(text) {
			r, size := from.decode(text[at:])
			if size == 0 {
				break
			}
			switch isFirst := offset+at == 0 && from.swapped != nil; {
			case isFirst && r == byteOrderMark:
			case isFirst && from.swapped.startsWithMark(text):
				from = from.swapped
			case !k.put(r) && !k.drops:
				return cmp.Or(write(w, k.out), fmt.Errorf("illegal input sequence at position %d", offset+at))
			}
			at += size
		}
		text, offset = append(text[:0], text[at:]...), offset+at
		return cmp.Or(k.c.Budget.Reserve(len(k.out)), write(w, k.out))
	})
	if err == nil && len(text) > 0 {
		return errors.New("incomplete character or shift sequence at end of buffer")
	}
	return err
}

func (s *charset) startsWithMark(text []byte) bool {
	r, _ := s.decode(text)
	return r == byteOrderMark
}

func (k *converter) put(r rune) (ok bool) {
	if r == notACharacter {
		return false
	}
	if k.to.swapped != nil && !k.hasMarked {
		k.out, k.hasMarked = k.to.encode(k.out, byteOrderMark)
	}
	if k.out, ok = k.to.encode(k.out, r); ok || !k.likens {
		return ok
	}
	start := len(k.out)
	for _, plain := range likeness(r) {
		if k.out, ok = k.to.encode(k.out, plain); !ok {
			k.out, _ = k.to.encode(k.out[:start], '?')
			break
		}
	}
	return true
}
