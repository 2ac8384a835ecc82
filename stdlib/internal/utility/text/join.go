package text

import (
	"bytes"
	"cmp"
	"fmt"
	"unsafe"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func join() *utility.Utility {
	return &utility.Utility{
		Name: "join", Effects: effect.ReadLocal,
		Flags: "a= v= e= i|ignore-case j= 1= 2= o= t= check-order nocheck-order header z|zero-terminated",
		Run:   runJoin, Touches: utility.ReadsOperands,
		Exact: func(c *utility.Call) bool {
			_, err := newJoiner(c)
			return err == nil && c.IsC() && len(c.Values("e")) < 2 && len(c.Values("o")) < 2
		},
	}
}

// A row is the fields of a line. A line that is absent has none.
type row [][]byte

func (r row) field(i int) []byte {
	if i < len(r) {
		return r[i]
	}
	return nil
}

type joinFile struct {
	*source
	index, key    int
	showsUnpaired bool
	width         int // the fields of its first line
	row           row
	number        int
	ended         bool
}

// An outputField is an item of -o. Without a file it is the key.
type outputField struct {
	file  *joinFile
	field int
}

type joiner struct {
	orderCheck
	files                         [2]joinFile
	separator                     int
	joint, filler                 string
	end                           byte
	format                        []outputField
	isAuto, foldsCase, showsPairs bool
	out                           []byte
}

func runJoin(c *utility.Call) error {
	j, err := newJoiner(c)
	if err != nil {
		return err
	}
	sources, closeAll, err := openAll(c, c.Operands)
	defer closeAll()
	for i := 0; i < len(sources) && err == nil; i++ {
		j.files[i].source = sources[i]
		err = j.advance(&j.files[i])
		j.files[i].width = len(j.files[i].row)
	}
	left, right := &j.files[0], &j.files[1]
	if err == nil && c.Has("header") && (!left.ended || !right.ended) {
		err = j.print([2]row{left.row, right.row}, cmp.Or(left.present(), right.present()))
		left.row, right.row = nil, nil // a heading is in no order
		err = cmp.Or(err, j.advance(left), j.advance(right))
	}
	for err == nil && !left.ended && !right.ended {
		switch sign := j.compare(left.row.field(left.key), right); {
		case sign == 0:
			err = j.pair(left, right)
		case sign < 0:
			err, j.unpaired = j.pass(left), true
		default:
			err, j.unpaired = j.pass(right), true
		}
	}
	for _, f := range [...]*joinFile{left, right} {
		for err == nil && !f.ended && (f.showsUnpaired || !j.never && !j.warned[f.index]) {
			err = j.pass(f)
		}
	}
	return cmp.Or(err, j.verdict())
}

func (f *joinFile) present() *joinFile {
	if f.ended {
		return nil
	}
	return f
}

func (j *joiner) compare(key []byte, f *joinFile) int {
	return compareText(key, f.row.field(f.key), j.foldsCase)
}

func (j *joiner) advance(f *joinFile) error {
	previous := f.row.field(f.key)
	line, ok := f.next()
	if f.row, f.ended = nil, !ok; !ok {
		return f.err
	}
	f.number++
	if err := j.c.Budget.Reserve(len(line) * int(unsafe.Sizeof(line)) / 2); err != nil {
		return err
	}
	if f.row = j.split(bytes.Clone(line)); j.minds(f.index) && j.compare(previous, f) > 0 {
		return j.complain(f.index, fmt.Errorf("%s:%d: is not sorted: %s", j.c.Operands[f.index], f.number, line))
	}
	return nil
}

func (j *joiner) split(line []byte) (fields row) {
	switch {
	case len(line) == 0:
		return nil
	case j.separator == '\n':
		return row{line}
	case j.separator != noSeparator:
		return bytes.Split(line, []byte{byte(j.separator)})
	}
	for at := skipBlanks(line, 0); at < len(line); {
		end := skipWord(line, at)
		fields = append(fields, line[at:end])
		if at = skipBlanks(line, end); at == len(line) && at > end {
			fields = append(fields, nil)
		}
	}
	return fields
}

// pass moves past a line that has no partner.
func (j *joiner) pass(f *joinFile) error {
	if f.showsUnpaired {
		var rows [2]row
		rows[f.index] = f.row
		if err := j.print(rows, f); err != nil {
			return err
		}
	}
	return j.advance(f)
}

// pair prints every pairing of the lines that have the current key.
func (j *joiner) pair(left, right *joinFile) error {
	key := left.row.field(left.key)
	var groups [2][]row
	for i, f := range [...]*joinFile{left, right} {
		for !f.ended && j.compare(key, f) == 0 {
			groups[i] = append(groups[i], f.row)
			if err := j.advance(f); err != nil {
				return err
			}
		}
	}
	for i := 0; i < len(groups[0]) && j.showsPairs; i++ {
		for _, partner := range groups[1] {
			if err := j.print([2]row{groups[0][i], partner}, left); err != nil {
				return err
			}
		}
	}
	return nil
}

// print writes a line whose key is that of one of the files.
func (j *joiner) print(rows [2]row, keyed *joinFile) (err error) {
	out, follows := j.out[:0], false
	add := func(f *joinFile, i int) {
		field := rows[f.index].field(i)
		if len(field) == 0 {
			field = []byte(j.filler)
		}
		if err == nil {
			out, err = appendJoined(j.c, out, follows, j.joint, field)
		}
		follows = true
	}
	for _, item := range j.format {
		if item.file == nil {
			item = outputField{keyed, keyed.key}
		}
		add(item.file, item.field)
	}
	if j.format == nil {
		add(keyed, keyed.key)
		for index, r := range rows {
			f, width := &j.files[index], len(r)
			if j.isAuto {
				width = f.width
			}
			for i := range width {
				if i != f.key {
					add(f, i)
				}
			}
		}
	}
	if err != nil {
		return err
	}
	j.out = out
	return write(j.c.Stdout, append(out, j.end))
}
