// Package wildcard matches the patterns of Bash and Zsh against text and against the names of files.
//
// A pattern without groups is runs of fixed length between stars, each of which is looked for once.
// A pattern with groups is matched by following every position that it can reach at once. Neither backtracks.
// Zsh prefers one match to another by the order of backtracking, so a [ZshPattern] does, but tries no state twice.
package wildcard

import (
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/shell/internal/memo"
	"github.com/ish-lang/ish/internal/shell/quote"
)

// Flags change what a pattern means.
type Flags uint8

// The flags.
const (
	Extended Flags = 1 << iota // ?(…), *(…), +(…), @(…) and !(…) are groups
	FoldCase                   // capitals and small letters are alike
	Bytes                      // a character is a byte; otherwise it is UTF-8, or a byte that is not

	ZshExtended // for [CompileZsh], EXTENDED_GLOB: ^, ~, # and (#…) are special
	ZshPlain    // for [CompileZsh], SH_GLOB: parentheses, | and <…> are not
)

// maxNesting is the depth at which a group is taken for plain text.
const maxNesting = 1000

// A Pattern is safe for concurrent use.
type Pattern struct {
	flags Flags
	nodes []node
	runs  [][]node // the nodes between stars; nil if there is a group
}

// A node is a star, a group, one character of a set, or else text.
type node struct {
	star  bool
	group *group
	set   *set
	text  string
}

type group struct {
	operator     byte
	alternatives [][]node
}

// Quote gives a pattern that matches s alone, wherever in a pattern it is put.
func Quote(s string) string { return quote.Chars(s, `\*?[]()|!^-+@`) }

// Has reports whether a word has a wildcard, and so is matched against files.
func Has(pattern string, flags Flags) bool {
	bracket := false
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '*', c == '?', c == ']' && bracket, opensGroup(pattern[i:], flags):
			return true
		case c == '\\':
			i++
		case c == '[', c == '/':
			bracket = c == '['
		}
	}
	return false
}

func opensGroup(s string, flags Flags) bool {
	return flags&Extended != 0 && len(s) > 1 && s[1] == '(' && strings.IndexByte("?*+@!", s[0]) >= 0
}

var compiled memo.Table[Flags, *Pattern]

// Compile reads a pattern. What is malformed in it stands for itself.
func Compile(pattern string, flags Flags) *Pattern { return compiled.Get(pattern, flags, compile) }

func compile(pattern string, flags Flags) *Pattern {
	if !utf8.ValidString(pattern) {
		flags |= Bytes
	}
	r := parser{rest: pattern, flags: flags}
	p := &Pattern{flags: flags, nodes: r.sequence(0)}
	start := 0
	for i, n := range p.nodes {
		switch {
		case n.group != nil:
			p.runs = nil
			return p
		case n.star:
			p.runs, start = append(p.runs, p.nodes[start:i]), i+1
		}
	}
	p.runs = append(p.runs, p.nodes[start:])
	return p
}

type parser struct {
	rest  string
	flags Flags
}

// sequence reads up to the end of the pattern or, within a group, of the alternative.
func (r *parser) sequence(depth int) []node {
	var nodes []node
	var text []byte
	flush := func() {
		if len(text) > 0 {
			nodes, text = append(nodes, node{text: string(text)}), text[:0]
		}
	}
	for parentheses := 0; r.rest != ""; {
		c := r.rest[0]
		if depth > 0 && parentheses == 0 && (c == '|' || c == ')') {
			break
		}
		if n, ok := r.wildcard(depth); ok {
			if flush(); !n.star || len(nodes) == 0 || !nodes[len(nodes)-1].star {
				nodes = append(nodes, n)
			}
			continue
		}
		switch {
		case c == '(':
			parentheses++
		case c == ')':
			parentheses--
		case c == '\\' && len(r.rest) > 1:
			r.rest = r.rest[1:]
		}
		text, r.rest = append(text, r.rest[0]), r.rest[1:]
	}
	flush()
	return nodes
}

// wildcard reads one, if one comes next.
func (r *parser) wildcard(depth int) (node, bool) {
	switch c := r.rest[0]; {
	case opensGroup(r.rest, r.flags):
		return r.group(depth + 1), true
	case c == '*':
		r.rest = r.rest[1:]
		return node{star: true}, true
	case c == '?':
		r.rest = r.rest[1:]
		return node{set: &set{negated: true}}, true
	case c == '[':
		if s, rest := parseSet(r.rest[1:], r.flags); s != nil {
			r.rest = rest
			return node{set: s}, true
		}
	}
	return node{}, false
}

func (r *parser) group(depth int) node {
	whole := r.rest
	g := &group{operator: whole[0]}
	for r.rest = whole[1:]; r.rest != "" && depth < maxNesting; {
		separator := r.rest[0]
		if r.rest = r.rest[1:]; separator == ')' {
			return node{group: g}
		}
		g.alternatives = append(g.alternatives, r.sequence(depth))
	}
	r.rest = ""
	return node{text: whole}
}
