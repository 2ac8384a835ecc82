package jsonvalue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// MaxPath is the most steps that [Set] takes. Each reads its container again.
const MaxPath = 100

// Set returns the JSON text with v at a path of one or more Strings and Ints, adding what is
// missing. What it writes is laid out like its neighbours, and no other byte changes.
func Set(text string, path []value.Value, v value.Value, meter value.Meter) ([]byte, error) {
	if len(path) == 0 || len(path) > MaxPath {
		return nil, diag.New(diag.BadArg, "the key must have 1 to %d parts, not %d", MaxPath, len(path))
	}
	d := &Decoder{Meter: meter, BigInts: BigIntsAsStrings}
	if _, err := d.Decode(text); err != nil {
		return nil, err
	}
	d.pos = 0
	change, err := d.plan(path, v)
	if err != nil {
		return nil, err
	}
	mark := len(text) - len(d.text)
	e := encoder{layout: change.layout, meter: meter}
	e.out = append(append(e.out, text[:mark+change.from]...), change.before...)
	out, err := e.encode(change.value)
	if err != nil {
		return nil, err
	}
	return append(append(out, change.after...), d.text[change.to:]...), nil
}

// A splice replaces part of the text with a value and what goes around it.
type splice struct {
	from, to      int
	before, after string
	value         value.Value
	layout        layout
}

// A member is the place of an Array's item or a Record's field.
type member struct {
	key                string
	start, value, stop int
}

// plan follows the path from the value that is next, as far as it exists.
func (d *Decoder) plan(path []value.Value, v value.Value) (splice, error) {
	opener, start := d.peek(), d.pos
	if opener != '{' && opener != '[' {
		found, _ := d.value(0)
		return splice{}, diag.New(diag.BadArg, "cannot set %s in %s", path[0], value.Describe(found))
	}
	members, err := d.members()
	if err != nil {
		return splice{}, err
	}
	i, err := find(opener, members, path[0])
	if err != nil {
		return splice{}, err
	}
	if i < len(members) && len(path) > 1 {
		d.pos = members[i].value
		return d.plan(path[1:], v)
	}
	if i < len(members) {
		m := members[i]
		return splice{from: m.value, to: m.stop, value: v, layout: d.layoutAt(m.start)}, nil
	}
	if v, err = nest(path[1:], v); err != nil {
		return splice{}, err
	}
	s := d.addition(start, members)
	s.value = v
	if opener == '{' {
		key := encoder{meter: d.Meter}
		err = key.string(path[0].Str())
		s.before += string(key.out) + ":" + s.layout.colon
	}
	return s, err
}

// members lists those of the container that opens next, and stops at its closing bracket.
func (d *Decoder) members() (members []member, err error) {
	closer := byte(']')
	if d.text[d.pos] == '{' {
		closer = '}'
	}
	d.pos++
	for more := d.peek() != closer; more; {
		d.peek()
		m := member{start: d.pos}
		if closer == '}' {
			if m.key, err = d.key(); err != nil {
				return nil, err
			}
		}
		d.peek()
		m.value = d.pos
		if _, err = d.value(0); err != nil {
			return nil, err
		}
		m.stop = d.pos
		members = append(members, m)
		if more, err = d.separator(closer); err != nil {
			return nil, err
		}
	}
	return members, nil
}

// find gives the index of the member that a step names, or len(members) for a new one.
func find(opener byte, members []member, step value.Value) (int, error) {
	if opener == '{' {
		if !step.IsString() {
			return 0, diag.New(diag.BadArg, "cannot index a Record with %s", value.Describe(step))
		}
		for i, m := range slices.Backward(members) { // the last of a repeated key is the one that counts
			if m.key == step.Str() {
				return i, nil
			}
		}
		return len(members), nil
	}
	index := step.Int()
	if step.IsString() {
		var err error
		if index, err = strconv.ParseInt(step.Str(), 10, 64); err != nil {
			return 0, diag.New(diag.BadArg, "cannot index an Array with %s", value.Describe(step))
		}
	}
	if i, ok := value.Position(index, len(members)); ok || i == len(members) {
		return i, nil
	}
	return 0, diag.New(diag.BadArg, "index %d is out of range: the Array has length %d", index, len(members)).
		WithHint("index %d adds an item", len(members))
}

// nest wraps v in the containers that a path needs.
func nest(path []value.Value, v value.Value) (value.Value, error) {
	for _, step := range slices.Backward(path) {
		if step.IsString() {
			v = value.NewShape(step.Str()).New(v)
			continue
		}
		if _, err := find('[', nil, step); err != nil {
			return v, err
		}
		v = value.ArrayOf(v)
	}
	return v, nil
}

// addition makes room for a last member in the container from start up to d.pos.
func (d *Decoder) addition(start int, members []member) splice {
	if len(members) > 0 {
		last := members[len(members)-1]
		l := d.layoutAt(last.start)
		return splice{from: last.stop, to: last.stop, before: "," + l.comma + l.newline, layout: l}
	}
	s := splice{from: start + 1, to: d.pos, layout: d.fileLayout()}
	if s.layout.newline != "" {
		s.after = s.layout.newline + margin(d.text, start)
		s.before = s.after + s.layout.indent
		s.layout.newline = s.before
	}
	return s
}

// fileLayout gives the white space that the text has at its top level.
func (d *Decoder) fileLayout() layout {
	var l layout
	text := strings.TrimSpace(d.text)
	if _, after, _ := strings.Cut(text, `":`); strings.HasPrefix(after, " ") {
		l.colon = " "
	}
	first, rest, manyLines := strings.Cut(text, "\n")
	if !manyLines {
		l.comma = l.colon
		return l
	}
	if l.newline = "\n"; strings.HasSuffix(first, "\r") {
		l.newline = "\r\n"
	}
	l.indent = cmp.Or(margin(strings.TrimLeft(rest, "\r\n"), 0), "  ")
	return l
}

// layoutAt gives the layout for the member that starts at an offset.
func (d *Decoder) layoutAt(offset int) layout {
	l, own := d.fileLayout(), margin(d.text, offset)
	if !strings.HasSuffix(d.text[:offset], "\n"+own) {
		return layout{colon: l.colon, comma: l.colon}
	}
	l.newline += own
	return l
}

// margin gives the indentation of the line that holds an offset.
func margin(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
