package awk

import (
	"math"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/internal/value"
)

// A record is $0 and its fields. Each is made from the other only when it is asked for.
type record struct {
	whole    value.Value
	isStale  bool      // a field has changed since whole was made
	splitter *splitter // the one that was in force when it was set
	fields   []value.Value
	rest     string // what has yet to be split
	isSplit  bool
}

func recordMembers() []*builtin.Decl {
	const set = "awk.set_field(0, \"a b\")\n"
	return []*builtin.Decl{
		hot("field(number: Any) -> Any", (*process).field, "Gives a field, or for 0 the record.", set+`awk.field(2)  #=> "b"`),
		hot("set_field(number: Any, new: Any) -> Any", (*process).setField,
			"Sets a field, or for 0 the record, and gives the value.", set+"awk.set_field(1, \"c\")\nawk.field(0)  #=> \"c b\""),
	}
}

func (p *process) setRecord(text string) {
	r := &p.record
	r.whole, r.isStale, r.splitter = fromInput(text), false, p.splitter
	r.fields, r.rest, r.isSplit = r.fields[:0], text, text == ""
}

func (p *process) wholeRecord() value.Value {
	r := &p.record
	if r.isStale {
		r.whole, r.isStale = value.String(p.finish(p.appendJoined(p.scratch[:0], r.fields, p.ofs, p.convfmt))), false
	}
	return r.whole
}

// splitUpTo finds at least the first count fields, if there are so many.
func (p *process) splitUpTo(count int) {
	r := &p.record
	switch {
	case r.isSplit:
	case r.splitter.kind == atBlanks:
		r.fields, r.rest, r.isSplit = p.splitAtBlanks(r.fields, r.rest, count)
	case r.splitter.kind == atByte && p.rs != "":
		r.fields, r.rest, r.isSplit = p.splitAtByte(r.fields, r.rest, r.splitter.pattern[0], count)
	default:
		s := *r.splitter
		if s.kind == atByte { // in a paragraph, a newline divides fields too
			s = splitter{kind: atRegex, pattern: "\n|" + ere.Quote(s.pattern)}
		}
		r.fields, r.isSplit = p.split(r.fields, r.rest, s, nil), true
	}
}

func (p *process) allFields() []value.Value {
	p.splitUpTo(math.MaxInt)
	return p.record.fields
}

func (p *process) fieldNumber(v value.Value) int {
	n := p.integer(v)
	if n < 0 {
		p.failf(diag.BadArg, "attempt to access field %d", n)
	}
	return max(n, 0)
}

func (p *process) field(args []value.Value) value.Value {
	n, r := p.fieldNumber(args[0]), &p.record
	if n == 0 {
		return p.wholeRecord()
	}
	if n > len(r.fields) {
		if p.splitUpTo(n); n > len(r.fields) {
			return value.String("")
		}
	}
	return r.fields[n-1]
}

func (p *process) setField(args []value.Value) value.Value {
	n, v := p.fieldNumber(args[0]), p.scalar(args[1])
	if n == 0 {
		p.setRecord(p.text(v))
		p.record.whole = v
	} else if p.setFieldCount(max(n, len(p.allFields()))); p.err == nil {
		p.record.fields[n-1] = v
	}
	return v
}

func (p *process) setFieldCount(count int) {
	if count < 0 {
		p.failf(diag.BadArg, "NF set to negative value")
		return
	}
	fields := p.allFields()
	if count > cap(fields) && !p.reserve(2*count*value.Size) {
		return
	}
	for len(fields) < count {
		fields = append(fields, value.String(""))
	}
	p.record.fields, p.record.isStale = fields[:count], true
}
