package text

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
	"github.com/ish-lang/ish/stdlib/internal/utility/fieldlist"
)

func cut() *utility.Utility {
	return &utility.Utility{
		Name: "cut", Effects: effect.ReadLocal,
		Flags: "b|bytes= c|characters= f|fields= d|delimiter= s|only-delimited n complement output-delimiter= z|zero-terminated",
		Run:   runCut, Touches: utility.ReadsOperands,
		Exact: func(c *utility.Call) bool {
			k, err := newCutter(c)
			return err == nil && k.delimiter != k.end
		},
	}
}

type cutter struct {
	c                       *utility.Call
	list                    fieldlist.List
	delimiter, end          byte
	joint                   string
	byFields, onlyDelimited bool
}

func newCutter(c *utility.Call) (k *cutter, err error) {
	k = &cutter{c: c, delimiter: '\t', end: lineEnd(c), byFields: c.Has("f"), onlyDelimited: c.Has("s")}
	lists := slices.Concat(c.Values("b"), c.Values("c"), c.Values("f"))
	switch {
	case len(lists) > 1:
		return nil, utility.Usage("only one list may be specified")
	case len(c.Value("d")) > 1:
		return nil, utility.Usage("the delimiter must be a single character")
	case len(lists) == 0:
		return nil, utility.Usage("you must specify a list of bytes, characters, or fields")
	case !k.byFields && c.Has("d"):
		return nil, utility.Usage("an input delimiter may be specified only when operating on fields")
	case !k.byFields && k.onlyDelimited:
		return nil, utility.Usage("suppressing non-delimited lines makes sense\n\tonly when operating on fields")
	case c.Has("d"):
		k.delimiter = cmp.Or(c.Value("d"), "\x00")[0]
	}
	unit := fieldlist.Positions
	if k.byFields {
		unit, k.joint = fieldlist.Fields, string([]byte{k.delimiter})
	}
	if c.Has("output-delimiter") {
		k.joint = cmp.Or(c.Value("output-delimiter"), "\x00")
	}
	if k.list, err = fieldlist.Parse(c, lists[0], unit); c.Has("complement") {
		k.list = k.list.Complement()
	}
	return k, err
}

func runCut(c *utility.Call) error {
	k, err := newCutter(c)
	switch {
	case err != nil:
		return err
	case !k.byFields:
		return mapLines(c, k.end, func(out []byte, line *utility.Lines) ([]byte, error) { return k.appendBytes(out, line.Bytes()) })
	case k.delimiter != k.end:
		return mapLines(c, k.end, func(out []byte, line *utility.Lines) ([]byte, error) { return k.appendFields(out, line.Bytes()) })
	}
	return c.EachInput(c.Operands, func(_ string, r io.Reader) error { // the lines are the fields
		text, err := appendAll(c, nil, r)
		if err == nil && len(text) > 0 {
			text, err = k.appendFields(nil, bytes.TrimSuffix(text, []byte{k.end}))
		}
		if err != nil {
			return err
		}
		return write(c.Stdout, text)
	})
}

func (k *cutter) appendBytes(out, line []byte) (_ []byte, err error) {
	for i, r := range k.list {
		if r.Start >= len(line) {
			break
		}
		if out, err = appendJoined(k.c, out, i > 0, k.joint, line[r.Start:min(r.End, len(line))]); err != nil {
			return nil, err
		}
	}
	return append(out, k.end), nil
}

func (k *cutter) appendFields(out, line []byte) (_ []byte, err error) {
	ranges, follows := k.list, false
	for field := 0; ; field++ {
		size := bytes.IndexByte(line, k.delimiter)
		isLast := size < 0
		switch isWhole := isLast && field == 0 && k.delimiter != k.end; {
		case isWhole && k.onlyDelimited:
			return out, nil
		case isWhole:
			return append(append(out, line...), k.end), nil
		case isLast:
			size = len(line)
		}
		if len(ranges) > 0 && field >= ranges[0].Start {
			if out, err = appendJoined(k.c, out, follows, k.joint, line[:size]); err != nil {
				return nil, err
			}
			if follows = true; field+1 == ranges[0].End {
				ranges = ranges[1:]
			}
		}
		if isLast || len(ranges) == 0 {
			return append(out, k.end), nil
		}
		line = line[size+1:]
	}
}

// appendJoined appends a part, after a joint if it follows another.
func appendJoined(c *utility.Call, out []byte, follows bool, joint string, part []byte) ([]byte, error) {
	out, err := grow(c, out, len(joint)+len(part)+1)
	if err != nil {
		return nil, err
	}
	if follows {
		out = append(out, joint...)
	}
	return append(out, part...), nil
}
