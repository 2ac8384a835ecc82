package outline

import (
	"regexp"
	"strings"
)

// What a rule asks of a statement, and does with it.
const (
	needsBody = 1 << iota
	needsLines
	hasMembers
	hasProperties // members with commas between them
	isTitled      // named by its first string
)

// A rule matches the head of a statement, in which brackets are empty. Its last group is the name,
// and its first the kind, unless it has one.
type rule struct {
	kind, pattern string
	traits        int
	compiled      *regexp.Regexp
}

func (r *rule) match(head string) (kind, name string) {
	if r.compiled == nil {
		r.compiled = regexp.MustCompile(strings.ReplaceAll(r.pattern, "NAME", `[\w$#\x{80}-\x{10FFFF}]+`))
	}
	groups := r.compiled.FindStringSubmatch(head)
	switch {
	case groups == nil:
		return "", ""
	case r.kind == "":
		return groups[1], groups[len(groups)-1]
	}
	return r.kind, groups[len(groups)-1]
}

func rulesOf(language string) []rule {
	switch language {
	case "shell":
		return []rule{
			{kind: "function", pattern: `^function ([^ (]+)`, traits: needsBody},
			{kind: "function", pattern: `^([^ (=$]+) ?\(\)$`, traits: needsBody},
			{kind: "function", pattern: `^([^ (=$]+) ?\(\) ?\(\)$`}, // its body is a subshell
		}
	case "ish":
		return []rule{{kind: "fn", pattern: `^(?:\w+ )?fn (NAME)`}, {kind: "fn", pattern: `^(?:\w+ )?let (NAME) ?= ?fn\b`}}
	case "rust":
		const lead = `^(?:(?:pub(?:\(\))?|default|const|async|unsafe|extern|"+) )*`
		return []rule{
			{pattern: lead + `(fn|struct|enum|union|type) (NAME)`},
			{pattern: lead + `(trait|mod) (NAME)`, traits: needsBody | hasMembers},
			{pattern: lead + `(impl) (.+?)(?: where\b.*)?$`, traits: needsBody | hasMembers},
			{kind: "macro", pattern: `^macro_rules! ?(NAME)`},
			{pattern: lead + `(const|static) (?:mut )?(NAME)`, traits: needsLines},
		}
	case "java":
		return []rule{
			{pattern: `^(?:[\w-]+ )*@?(class|interface|enum|record) (NAME)`, traits: needsBody | hasMembers},
			{kind: "method", pattern: `^(?:[^=(]* )?(NAME) ?\(\)(?: throws .*)?$`, traits: needsBody},
			{kind: "method", pattern: `^[^=(,]+ (NAME) ?\(\)(?: throws .*)?$`},
		}
	case "c", "c++":
		const function = `((?:NAME::)*(?:operator ?(?:\(\)|[^(]+)|~?NAME)) ?\(\)`
		return []rule{
			{pattern: `(?:^| )(namespace)(?: ([\w:]+)|$)`, traits: needsBody | hasMembers},
			{pattern: `(?:^| )(class|struct|union|enum)(?: (?:\w+(?:\(\))? )*?((?:NAME::)*NAME))??(?: final)?(?: ?:(?:[^:(][^(]*)?)?$`, traits: needsBody | hasMembers},
			{kind: "func", pattern: `^(?:[A-Z_]+\(\) |(?:__\w+|decltype) ?\(\) |[^=(])*?` + function + `(?:$| ?:| ?->| (?:const|noexcept|override|final|try|requires|throw|&|[A-Z_]+\b[^ ]*(?:$| :)))`, traits: needsBody},
			{kind: "var", pattern: `(NAME)(?: ?\[\])* ?= ?\{\}$`, traits: needsLines},
		}
	}
	const (
		lead     = `^(?:(?:export|default|declare|abstract|async|const|public|private|protected|static|readonly|override|get|set) )*`
		variable = `(?:let |var )?((?:NAME\.)*NAME)`
		function = `(?:async ?)?(?:function\b|(?:\(\)(?: ?:.*)?|NAME) ?=>)`
	)
	return []rule{
		{pattern: lead + `(function)\b ?\*? ?(NAME)?`},
		{pattern: lead + `(class|namespace|module)(?: (NAME)|$)`, traits: needsBody | hasMembers},
		{pattern: lead + `(interface|enum|type) (NAME)`},
		{kind: "function", pattern: lead + variable + `(?: ?:.*?)? ?[=:] ?` + function},
		{kind: "class", pattern: lead + variable + ` ?= ?class\b`, traits: needsBody | hasMembers},
		{kind: "method", pattern: lead + `\*? ?(NAME|\[\]|"+)\?? ?\(\)(?: ?:.*)?$`, traits: needsBody},
		{pattern: `^(describe|suite|it|test)(?:\.\w+)*\(\)$`, traits: isTitled | hasMembers},
		{kind: "const", pattern: lead + variable + `(?: ?:[^=]*)? ?= ?\{\}`, traits: needsLines | hasMembers | hasProperties},
		{kind: "const", pattern: `^(?:export )?(?:const|let|var) (NAME)`, traits: needsLines},
	}
}

// isControl reports whether a statement that starts with the word only looks like a definition.
func isControl(word string) bool {
	switch word {
	case "if", "else", "for", "while", "do", "switch", "try", "catch", "with", "return", "new", "throw", "import":
		return true
	}
	return false
}
