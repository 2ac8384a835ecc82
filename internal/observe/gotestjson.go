package observe

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// maxGoPackages is how many packages may be running at once.
const maxGoPackages = 64

// goTestJSON reads go test -json, which is the text of -v in events, with the packages interleaved.
type goTestJSON struct {
	packages map[string]*goTestStream
	builds   []parser
}

type goTestStream struct {
	goTest
	partial string // a long line comes in several events
}

func (p *goTestJSON) line(r *Report, text string) bool {
	if !strings.HasPrefix(text, `{"`) || !strings.Contains(text, `"Action":"`) {
		return false
	}
	var event struct{ Action, Package, ImportPath, Test, Output string }
	if json.Unmarshal([]byte(text), &event) != nil || event.Package+event.ImportPath == "" {
		return false
	}
	switch event.Action {
	case "build-output":
		p.build(r, strings.TrimSuffix(event.Output, "\n"))
	case "output":
		return p.output(r, event.Package, event.Test, event.Output)
	case "pass", "fail", "skip":
		if s := p.packages[event.Package]; s != nil && event.Test == "" {
			s.closePackage(r, event.Action == "fail")
			delete(p.packages, event.Package)
		}
	case "build-fail":
		p.endBuild(r)
	case "start", "run", "pause", "cont", "bench":
	default:
		return false
	}
	return true
}

func (p *goTestJSON) build(r *Report, text string) {
	if p.builds == nil {
		p.builds = buildParsers()
	}
	if !slices.ContainsFunc(p.builds, func(b parser) bool { return b.line(r, text) }) {
		r.release(text)
	}
}

func (p *goTestJSON) output(r *Report, pkg, test, output string) bool {
	s := p.packages[pkg]
	if s == nil {
		if len(p.packages) == maxGoPackages {
			return false
		}
		if p.packages == nil {
			p.packages = map[string]*goTestStream{}
		}
		s = &goTestStream{goTest: goTest{active: true}}
		p.packages[pkg] = s
	}
	s.partial += output
	text, ended := strings.CutSuffix(s.partial, "\n")
	if !ended && len(text) < maxLine {
		return true
	}
	s.partial = ""
	if c := s.running[test]; c != nil {
		s.current = c
	}
	if text = clean([]byte(text), 0); !s.line(r, text) {
		r.release(text)
	}
	return true
}

func (p *goTestJSON) end(r *Report) {
	for _, pkg := range slices.Sorted(maps.Keys(p.packages)) {
		p.packages[pkg].closePackage(r, true)
	}
	p.endBuild(r)
}

func (p *goTestJSON) endBuild(r *Report) {
	for _, b := range p.builds {
		b.end(r)
	}
	p.builds = nil
}
