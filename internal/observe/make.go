package observe

import "strings"

// makeTool reads make's own lines, and drops the steps that it, CMake and Ninja announce.
type makeTool struct {
	diagnostic
	entered string // the line that names a sub-make's directory, to which a compiler's paths are relative
	before  int    // errors counted when it came
}

var (
	makeLine     = pattern(`^(?:g|mingw32-)?make(?:\[\d+\])?: (.*)`)
	makeFileStop = pattern(`^(\S+:\d+): \*\*\* (.*)`)
	makeOutcome  = pattern(`^\*\*\* (?:\[|Deleting )|not remade because of errors`)
	makeCompile  = pattern(`^(?:libtool: \w+: +|ccache )?(?:\S*/)?(?:[\w-]+-)?(?:gcc|g\+\+|cc|c\+\+|clang(?:\+\+)?)(?:-\d+)? (?:.* )?-[co] `)
	makeStep     = pattern(`^(?:\[ *\d+[%/]\d*\] (?:Building|Built target|Linking|Compiling|Generating) |  (?:CC|CXX|LD|CCLD|CXXLD|AR|GEN) +\S+$|ar -?[cqrsuv]+ \S+\.a |ranlib \S+\.a$)`)
)

func (p *makeTool) line(r *Report, text string) bool {
	if strings.Contains(text, ": *** ") {
		if m := makeFileStop().FindStringSubmatch(text); m != nil {
			p.begin(r, "make", text, Failure{Location: m[1], Message: m[2]})
			p.end(r)
			return true
		}
	}
	m := makeLine().FindStringSubmatch(text)
	if m == nil {
		step := makeStep().MatchString(text) ||
			(strings.Contains(text, " -c ") || strings.Contains(text, " -o ")) && makeCompile().MatchString(text)
		if step {
			r.omit("commands")
		}
		return step
	}
	r.recognise("make")
	switch message := m[1]; {
	case strings.HasPrefix(message, "Entering directory"):
		p.entered, p.before = text, r.Errors
	case strings.HasPrefix(message, "Leaving directory"):
		if p.entered != "" && r.Errors > p.before {
			r.note(p.entered)
		}
		p.entered = ""
	case strings.HasPrefix(message, "*** Waiting for unfinished"):
	case strings.HasPrefix(message, "*** ") && !makeOutcome().MatchString(message):
		p.begin(r, "make", text, Failure{Message: message[len("*** "):]})
		p.end(r)
	default:
		r.note(text)
	}
	return true
}
