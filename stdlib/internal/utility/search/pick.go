package search

import (
	"fmt"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ish-lang/ish/internal/ignore"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// fileTypes has the names of each type, and then its extensions or, with a leading slash, its globs.
const fileTypes = `c:c,h cpp:cpp,cc,cxx,c++,hpp,hh,hxx,h,inl cs|csharp:cs css:css,scss csv:csv docker:/*Dockerfile* go:go
	html:html,htm,ejs java:java,jsp,properties js:js,jsx,vue json:json,/composer.lock jsonl:jsonl kotlin:kt,kts log:log lua:lua
	make:mk,mak,/[Mm]akefile,/GNUmakefile md|markdown:md,markdown,mdown,mkdn php:php,phtml perl:pl,pm,t protobuf:proto
	ps:ps1,psm1,psd1 py|python:py rst:rst ruby:rb,gemspec,/Gemfile,/Rakefile rust:rs scala:scala,sbt sh:sh,bash,zsh,ksh,bashrc
	sql:sql,psql svg:svg swift:swift tf:tf toml:toml,/Cargo.lock ts|typescript:ts,tsx txt:txt xml:xml,xsd,xsl,xslt yaml:yaml,yml zsh:zsh`

func globsOfType(name string) ([]string, error) {
	for entry := range strings.FieldsSeq(fileTypes) {
		if names, list, _ := strings.Cut(entry, ":"); slices.Contains(strings.Split(names, "|"), name) {
			globs := strings.Split(list, ",")
			for i, glob := range globs {
				if globs[i] = "*." + glob; glob[0] == '/' {
					globs[i] = glob[1:]
				}
			}
			return globs, nil
		}
	}
	return nil, fmt.Errorf("unrecognized file type: %s", name)
}

// A picker chooses the files that rg searches in a folder.
type picker struct {
	*utility.Call
	freedom      int // the number of -u
	depth        int
	types, other []string
}

// A scope is what holds within a folder.
type scope struct {
	rules        ignore.Rules
	inRepository bool
}

func newPicker(c *utility.Call) (*picker, error) {
	p := &picker{Call: c, freedom: len(c.Values("u")), depth: math.MaxInt}
	for _, f := range c.Flags {
		switch {
		case f.Is("t", "T"):
			globs, err := globsOfType(f.Value)
			if err != nil {
				return nil, err
			}
			if f.Is("t") {
				p.types = append(p.types, globs...)
			} else {
				p.other = append(p.other, globs...)
			}
		case f.Is("g", "iglob") && !doublestar.ValidatePattern(f.Value):
			return nil, fmt.Errorf("error parsing glob '%s'", f.Value)
		case f.Is("max-depth"):
			var ok bool
			if p.depth, ok = count(f.Value); !ok {
				return nil, utility.Usage("invalid depth %s", c.QuoteValue(f.Value))
			}
		}
	}
	return p, nil
}

func (p *picker) ruleFiles(inRepository bool) []string {
	switch {
	case p.freedom > 0 || p.Has("no-ignore"):
		return nil
	case inRepository && !p.Has("no-ignore-vcs"):
		return []string{ignore.Git, ".ignore", ".rgignore"}
	}
	return []string{".ignore", ".rgignore"}
}

func (p *picker) absolute(name string) string {
	absolute, _ := p.Host.Abs(name) // a folder that was listed has a path
	return filepath.Clean(absolute)
}

func (p *picker) above(folder string) (s scope) {
	if files := p.ruleFiles(true); files != nil {
		s.rules, s.inRepository = ignore.Inherited(p.Host, p.absolute(folder), files...)
	}
	return s
}

func (p *picker) enter(s scope, folder string) scope {
	s.inRepository = s.inRepository || ignore.IsRepository(p.Host, folder)
	s.rules = s.rules.With(p.Host, p.absolute(folder), p.ruleFiles(s.inRepository)...)
	return s
}

func (p *picker) wants(s scope, name string, isFolder bool, depth int) bool {
	base := path.Base(name)
	matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, base) }
	switch wanted, decided := p.byGlobs(path.Clean(name), isFolder); {
	case depth > p.depth:
		return false
	case decided:
		return wanted
	case len(s.rules) > 0 && s.rules.Match(p.absolute(name), isFolder), !isFolder && slices.ContainsFunc(p.other, matches):
		return false
	case !isFolder && p.types != nil:
		return slices.ContainsFunc(p.types, matches)
	}
	return base[0] != '.' || p.freedom > 1 || p.Has("hidden")
}

func (p *picker) byGlobs(name string, isFolder bool) (wanted, decided bool) {
	for _, f := range slices.Backward(p.Flags) {
		if f.Name != "g" && f.Name != "iglob" {
			continue
		}
		glob, negated := strings.CutPrefix(f.Value, "!")
		glob, foldersOnly := strings.CutSuffix(glob, "/")
		subject := name
		if !strings.Contains(glob, "/") {
			subject = path.Base(name)
		}
		if f.Name == "iglob" {
			glob, subject = strings.ToLower(glob), strings.ToLower(subject)
		}
		if (isFolder || !foldersOnly) && doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "/"), subject) {
			return !negated, true
		}
		decided = decided || !negated && !isFolder
	}
	return false, decided
}
