package awk

import (
	"strings"

	"github.com/ish-lang/ish/internal/awkparse"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

// specials are the variables that the run time reads or sets. NF is the record's.
type specials struct {
	nr, fnr                                   float64
	fs, fpat, fieldWidths, rs, rt             string
	ofs, ors, subsep, convfmt, ofmt           string
	argc, argind, filename, errno, ignoreCase value.Value
	rstart, rlength                           value.Value
	argv, procinfo                            *array
	environ                                   *array // nil until it is used

	splitter  *splitter // from whichever of FS, FPAT and FIELDWIDTHS was set last
	foldsCase bool
}

const defaultFormat = "%.6g"

func (p *process) initSpecials() {
	p.specials = specials{
		fs: " ", fpat: "[^[:space:]]+", rs: "\n", ofs: " ", ors: "\n", subsep: "\x1c", convfmt: defaultFormat, ofmt: defaultFormat,
		argc: number(0), argind: number(0), filename: value.String(""), errno: value.String(""), ignoreCase: number(0),
		rstart: number(0), rlength: number(0), argv: newArray(), procinfo: newArray(), splitter: &splitter{kind: atBlanks},
	}
	p.record = record{splitter: p.splitter, whole: fromInput("")}
}

func variableMembers() []*builtin.Decl {
	return []*builtin.Decl{
		hot("var(name: Any) -> Any", func(p *process, args []value.Value) value.Value { return p.special(p.text(args[0])) },
			"Gives a special variable, such as NR or ARGV.", `awk.var("OFS")  #=> " "`),
		pure("set_var(name: String, new: Any) -> Any", func(p *process, args []value.Value) value.Value {
			p.setSpecial(args[0].Str(), args[1])
			return args[1]
		}, "Sets a special variable, and gives the value.", `awk.set_var("FS", ":")`),
		member("environ() -> AwkArray", effect.ReadLocal, (*process).environment, "Gives ENVIRON.", `awk.has(awk.environ(), "PATH")`),
	}
}

func (p *process) environment([]value.Value) value.Value {
	if p.environ == nil {
		variables, err := p.Host.Environ()
		p.fail(err)
		p.environ = newArray()
		for _, variable := range variables {
			name, text, _ := strings.Cut(variable, "=")
			*p.slot(p.environ, value.String(name)) = fromInput(text)
		}
	}
	return p.environ.self
}

func (p *process) special(name string) value.Value {
	switch name {
	case "NR":
		return value.Float(p.nr)
	case "FNR":
		return value.Float(p.fnr)
	case "NF":
		return number(len(p.allFields()))
	case "ARGV":
		return p.argv.self
	case "PROCINFO":
		return p.procinfo.self
	}
	if text := p.specialText(name); text != nil {
		return value.String(*text)
	}
	return *p.specialValue(name)
}

func (p *process) specialText(name string) *string {
	switch name {
	case "FS":
		return &p.fs
	case "FPAT":
		return &p.fpat
	case "FIELDWIDTHS":
		return &p.fieldWidths
	case "RS":
		return &p.rs
	case "RT":
		return &p.rt
	case "OFS":
		return &p.ofs
	case "ORS":
		return &p.ors
	case "SUBSEP":
		return &p.subsep
	case "CONVFMT":
		return &p.convfmt
	case "OFMT":
		return &p.ofmt
	}
	return nil
}

func (p *process) specialValue(name string) *value.Value {
	switch name {
	case "ARGC":
		return &p.argc
	case "ARGIND":
		return &p.argind
	case "FILENAME":
		return &p.filename
	case "ERRNO":
		return &p.errno
	case "IGNORECASE":
		return &p.ignoreCase
	case "RSTART":
		return &p.rstart
	case "RLENGTH":
		return &p.rlength
	}
	p.failf(diag.BadArg, "%s is not a special variable of awk", name)
	return new(value.Value)
}

func (p *process) setSpecial(name string, v value.Value) {
	if name == "OFS" {
		p.wholeRecord() // fields that have changed are joined by the old one
	}
	switch text := p.specialText(name); {
	case name == "NR":
		p.nr = float64(p.integer(v))
	case name == "FNR":
		p.fnr = float64(p.integer(v))
	case name == "NF":
		p.setFieldCount(p.integer(v))
	case text != nil:
		*text = p.text(v)
	case awkparse.IsSpecialArray(name):
		p.failf(diag.BadArg, "attempt to use array `%s' in a scalar context", name)
	default:
		*p.specialValue(name) = p.scalar(v)
	}
	switch name {
	case "FS":
		p.splitter = new(p.splitterAt(p.fs))
	case "FPAT":
		p.splitter = &splitter{kind: byContent, pattern: p.fpat}
	case "FIELDWIDTHS":
		p.splitter = &splitter{kind: byWidth, columns: p.columns(p.fieldWidths)}
	case "IGNORECASE":
		p.foldsCase = p.test(v)
	}
}
