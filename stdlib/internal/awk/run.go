package awk

import (
	"strings"

	"github.com/ish-lang/ish/internal/awkparse"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// rules are the program's functions that the run time calls. Any may be null.
type rules struct{ assign, begin, eachRecord, end, beginFile, endFile, compare value.Value }

// A jump leaves the rules from any depth of calls, as an error that no catch sees.
type jump uint8

const (
	noJump jump = iota
	nextRecord
	nextFile
	exitProgram
)

func runMembers() []*builtin.Decl {
	const rule = "?: fn() -> Any"
	jumping := func(j jump) method {
		return func(p *process, _ []value.Value) value.Value { return p.leave(j) }
	}
	return []*builtin.Decl{
		member("run(assign?: fn(String, String) -> Any, begin"+rule+", each_record"+rule+", end"+rule+", begin_file"+rule+", end_file"+rule+
			", compare?: fn(String, Any, Any, Any, Any) -> Any) -> Null", effect.ReadLocal, (*process).run,
			"Runs the rules over the files that the script's arguments name; assign sets a variable by its name, and compare calls a function by its.",
			`awk.run(null, fn() => awk.print("begun"))`),
		pure("next() -> Null", jumping(nextRecord), "Goes on with the next record.", "awk.run(null, null, fn() => awk.next())"),
		pure("nextfile() -> Null", jumping(nextFile), "Goes on with the next file.", "awk.run(null, null, fn() => awk.nextfile())"),
		pure("exit(status?: Any) -> Null", func(p *process, args []value.Value) value.Value {
			if !args[0].IsNull() {
				p.status = p.integer(args[0]) & 0xff
			}
			return p.leave(exitProgram)
		}, "Goes on with the END rules, or from one of those ends the program.", "awk.run(null, fn() => awk.exit(0))"),
	}
}

func (p *process) leave(j jump) value.Value {
	if p.err == nil {
		p.jump, p.err = j, diag.Exit(p.status)
	}
	return value.Null()
}

// landed reports whether a jump was under way, and ends it.
func (p *process) landed(j jump) bool {
	if p.jump != j {
		return false
	}
	p.jump, p.err = noJump, nil
	return true
}

func (p *process) run(args []value.Value) value.Value {
	p.rules = rules{args[0], args[1], args[2], args[3], args[4], args[5], args[6]}
	p.takeArguments(p.Script.Args)
	p.call(p.rules.begin)
	readsInput := !p.rules.eachRecord.IsNull() || !p.rules.end.IsNull() || !p.rules.beginFile.IsNull() || !p.rules.endFile.IsNull()
	for readsInput && p.err == nil {
		text, found := p.nextRecord()
		if !found {
			break
		}
		p.setRecord(text)
		if p.call(p.rules.eachRecord); p.err != nil && !p.landed(nextRecord) && p.landed(nextFile) {
			p.endFile()
		}
	}
	p.landed(exitProgram)
	p.endEdit()
	p.input.isOver = true
	p.call(p.rules.end)
	switch {
	case p.landed(nextRecord), p.landed(nextFile):
		p.failf(diag.BadState, "`next' and `nextfile' can only be used while there is a record")
	case (p.landed(exitProgram) || p.err == nil) && p.status != 0:
		p.fail(diag.Exit(p.status))
	case p.err != nil && p.fnr > 0:
		p.err = diag.From(p.err).With(InputDetail, p.inputPlace())
	}
	return value.Null()
}

// takeArguments makes the assignments that -v asks for, and ARGV of what follows them.
func (p *process) takeArguments(args []string) {
	for ; len(args) > 1 && args[0] == "-v"; args = args[2:] {
		if !p.assignArgument(args[1]) {
			p.failf(diag.BadArg, "`%s' argument to `-v' not in `var=value' form", args[1])
		}
	}
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	for i, arg := range append([]string{p.Script.Name}, args...) {
		*p.slot(p.argv, value.Int(i)) = fromInput(arg)
	}
	p.argc = number(1 + len(args))
}

// assignArgument reports whether an argument is name=value, and if so makes that assignment.
func (p *process) assignArgument(arg string) bool {
	name, text, found := strings.Cut(arg, "=")
	if !found || !awkparse.IsName(name) {
		return false
	}
	v := fromInput(awkparse.Unescape(text, func(message string) { p.complain("warning: " + message) }))
	switch {
	case awkparse.IsReserved(name), awkparse.IsSpecialArray(name):
		p.failf(diag.BadArg, "cannot use gawk builtin `%s' as variable name", name)
	case awkparse.IsSpecialScalar(name):
		p.setSpecial(name, v)
	default:
		p.call(p.rules.assign, value.String(name), v)
	}
	return true
}

// mainInput goes through the files that ARGV names.
type mainInput struct {
	reader  *reader // nil between files
	index   int     // in ARGV of the last argument that was used
	hadFile bool
	isOver  bool
}

func (p *process) nextRecord() (text string, found bool) {
	for p.err == nil && !p.input.isOver {
		if p.input.reader == nil {
			p.nextArgument()
		} else if text, found = p.read(p.input.reader); found {
			p.nr++
			p.fnr++
			return text, true
		} else if err := p.input.reader.failure(); err != nil && p.canGoOn(err) {
			p.failf(diag.IO, "error reading input file `%s': %s", p.text(p.filename), host.Reason(err))
		} else {
			p.endFile()
		}
	}
	return "", false
}

func (p *process) nextArgument() {
	switch p.input.index++; {
	case p.fail(p.Budget.Step(1)):
	case p.input.index < p.integer(p.argc):
		arg, _ := p.argv.get(p.keyOf(p.argv, value.Int(p.input.index)))
		if name := p.text(arg); name != "" && !p.assignArgument(name) {
			p.argind = number(p.input.index)
			p.beginFile(name)
		}
	case p.input.hadFile:
		p.input.isOver = true
	default:
		p.beginFile("-")
	}
}

func (p *process) beginFile(name string) {
	p.input.hadFile, p.filename, p.fnr, p.errno = true, fromInput(name), 0, value.String("")
	r, err := p.open(name)
	if err != nil && !p.canGoOn(err) {
		return
	}
	if p.input.reader = r; err == nil {
		p.beginEdit(name)
	}
	p.call(p.rules.beginFile)
	switch skipped := p.landed(nextFile); {
	case err == nil && skipped:
		p.endFile()
	case err == nil, skipped:
	case isDirectory(err):
		p.complain("warning: command line argument `" + name + "' is a directory: skipped")
	default:
		p.failf(diag.From(err).Code, "cannot open file `%s' for reading: %s", name, host.Reason(err))
	}
}

func (p *process) endFile() {
	if r := p.input.reader; r != nil {
		r.close()
		p.input.reader = nil
		p.call(p.rules.endFile)
		p.endEdit()
	}
}
