package text

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const (
	orderLetters = "bdfgihMnRrV"
	noSeparator  = -1 // a field is then blanks and a word
	endOfLine    = -1
)

// An ordering is what the flags of sort say about comparing lines.
type ordering struct {
	fields                         []sortField
	separator                      int
	end                            byte
	isReversed, isStable, isUnique bool
	salt                           []byte // of a random order
	filtered                       []byte
}

// A sortField is one -k.
type sortField struct {
	from, to position
	letters  string // as they were written

	kind                 byte // g, h, M, n, R or V; 0 for text
	keeps                byte // d or i; 0 for all
	foldsCase, isReverse bool
}

// A position is so many fields and then so many bytes into a line.
type position struct {
	fields, bytes int
	skipsBlanks   bool
}

func parseOrdering(c *utility.Call) (*ordering, error) {
	o := &ordering{separator: noSeparator, end: lineEnd(c), isReversed: c.Has("r"), isStable: c.Has("s", "u"), isUnique: c.Has("u")}
	global := ""
	for _, f := range c.Flags {
		var err error
		switch {
		case f.Is("k"):
			o.fields = append(o.fields, sortField{})
			err = o.fields[len(o.fields)-1].parse(c, f.Value)
		case f.Is("t"):
			err = setSeparator(c, &o.separator, f.Value)
		case f.Is("sort"):
			var word string
			word, err = c.Choose("--sort", f.Value, "general-numeric", "human-numeric", "month", "numeric", "random", "version")
			if err == nil {
				global += strings.NewReplacer("m", "M", "r", "R", "v", "V").Replace(word[:1])
			}
		case strings.Contains(orderLetters, f.Name):
			global += f.Name
		}
		if err != nil {
			return nil, err
		}
	}
	if len(o.fields) == 0 && strings.Trim(global, "r") != "" {
		o.fields = []sortField{{to: position{fields: endOfLine}}}
	}
	for i := range o.fields {
		if err := o.fields[i].settle(global); err != nil {
			return nil, err
		}
	}
	return o, nil
}

// setSeparator reads the -t of sort and of join.
func setSeparator(c *utility.Call, separator *int, text string) error {
	switch {
	case text == "":
		return errors.New("empty tab")
	case text == `\0`:
		text = "\x00"
	case len(text) > 1:
		return fmt.Errorf("multi-character tab %s", c.QuoteValue(text))
	}
	if *separator != noSeparator && *separator != int(text[0]) {
		return errors.New("incompatible tabs")
	}
	*separator = int(text[0])
	return nil
}

func (f *sortField) parse(c *utility.Call, spec string) (err error) {
	rest := spec
	invalid := func(why string) {
		if err == nil {
			err = fmt.Errorf("%s: invalid field specification %s", why, c.QuoteValue(spec))
		}
	}
	count := func(where string) int {
		n, after, ok := cutCount(rest)
		if !ok && err == nil {
			err = fmt.Errorf("invalid number %s: invalid count at start of %s", where, c.QuoteValue(rest))
		}
		rest = after
		return n
	}
	read := func(where string, leastByte int) (p position) {
		if p.fields = count(where) - 1; p.fields < 0 {
			invalid("field number is zero")
		}
		if strings.HasPrefix(rest, ".") {
			rest = rest[1:]
			if p.bytes = count("after '.'") - leastByte; p.bytes < 0 {
				invalid("character offset is zero")
			}
		}
		letters := rest[:len(rest)-len(strings.TrimLeft(rest, orderLetters))]
		f.letters, rest, p.skipsBlanks = f.letters+letters, rest[len(letters):], strings.Contains(letters, "b")
		return p
	}
	f.from, f.to = read("at field start", 1), position{fields: endOfLine}
	if strings.HasPrefix(rest, ",") {
		rest = rest[1:]
		f.to = read("after ','", 0)
	}
	if rest != "" {
		invalid("stray character in field spec")
	}
	return err
}

// settle works out what the letters mean. A field with none has the global ones.
func (f *sortField) settle(global string) error {
	has := func(letters string) bool { return strings.ContainsAny(f.letters, letters) }
	if f.letters == "" {
		f.letters = global
		f.from.skipsBlanks, f.to.skipsBlanks = has("b"), has("b")
	}
	f.foldsCase, f.isReverse = has("f"), has("r")
	kinds := 0
	for _, group := range [...]string{"g", "h", "M", "n", "VRid"} {
		if has(group) {
			kinds++
		}
	}
	shown := ""
	for _, letter := range []byte("dfghiMnRV") {
		switch {
		case !has(string(letter)) || letter == 'i' && f.keeps != 0:
			continue
		case letter == 'd' || letter == 'i':
			f.keeps = letter
		case letter != 'f' && f.kind == 0:
			f.kind = letter
		}
		shown += string(letter)
	}
	if kinds > 1 {
		return fmt.Errorf("options '-%s' are incompatible", shown)
	}
	return nil
}

// extract gives the part of a line that a field covers.
func (o *ordering) extract(f *sortField, line []byte) []byte {
	start, end := o.locate(line, f.from), len(line)
	switch {
	case f.to.fields == endOfLine:
	case f.to.bytes > 0:
		end = o.locate(line, f.to)
	default:
		end = o.endOfField(line, o.locate(line, position{fields: f.to.fields}))
	}
	return line[start:max(start, end)]
}

func (o *ordering) locate(line []byte, p position) (at int) {
	for n := p.fields; n > 0 && at < len(line); n-- {
		if at = o.endOfField(line, at); o.separator != noSeparator {
			at++
		}
	}
	if p.skipsBlanks {
		at = skipBlanks(line, at)
	}
	return min(at+p.bytes, len(line))
}

func (o *ordering) endOfField(line []byte, at int) int {
	if o.separator == noSeparator {
		return skipWord(line, skipBlanks(line, at))
	}
	if i := bytes.IndexByte(line[at:], byte(o.separator)); i >= 0 {
		return at + i
	}
	return len(line)
}
