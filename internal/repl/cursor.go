package repl

import (
	"slices"
	"strings"
)

// A nest is a bracket, string or command that is still open at the cursor.
// Half-typed text does not parse, so completion goes by these alone.
type nest struct {
	opener byte  // one of ( [ { " ' ` #, or 0 for the entry itself
	start  int   // of the content
	stages []int // where each stage of the latest pipeline starts
	word   int   // in a command, where the latest word starts
}

func (n *nest) isQuote() bool { return n.opener == '"' || n.opener == '\'' }

// openNests finds the nests that text leaves open, outermost first.
func openNests(text string) []nest {
	nests := []nest{{stages: []int{0}}}
	for i := 0; i < len(text); i++ {
		top, c := &nests[len(nests)-1], text[i]
		push := func(opener byte) {
			nests = append(nests, nest{opener: opener, start: i + 1, stages: []int{i + 1}, word: i + 1})
		}
		switch interpolates := top.opener == '"' || top.opener == '`'; {
		case top.opener != 0 && c == closerOf(top.opener):
			nests = nests[:len(nests)-1]
		case top.opener == '\'' || top.opener == '#':
		case interpolates && c == '\\':
			i++
		case interpolates && strings.HasPrefix(text[i:], "${"):
			i++
			push('{')
		case top.opener == '"':
		case c == '"' || c == '\'':
			push(c)
		case top.opener == '`':
			if c == '|' {
				top.stages = append(top.stages, i+1)
			}
			if strings.IndexByte(" \t\n|<>", c) >= 0 {
				top.word = i + 1
			}
		case strings.IndexByte("([{`#", c) >= 0:
			push(c)
		case strings.HasPrefix(text[i:], "||"):
			i++
			top.stages = []int{i + 1}
		case c == '|':
			top.stages = append(top.stages, i+1)
		case c == ';' || c == ',' || c == '\n' && !continuesPipeline(text, i):
			top.stages = []int{i + 1}
		}
	}
	return nests
}

func closerOf(opener byte) byte {
	if i := strings.IndexByte("([{#", opener); i >= 0 {
		return ")]}\n"[i]
	}
	return opener
}

func continuesPipeline(text string, newline int) bool {
	return strings.HasSuffix(strings.TrimRight(text[:newline], " \t"), "|") ||
		strings.HasPrefix(strings.TrimLeft(text[newline+1:], " \t"), "|")
}

// stagesBefore gives the finished stages of the innermost pipeline that the cursor is in.
func stagesBefore(text string, nests []nest) []string {
	for _, n := range slices.Backward(nests) {
		var stages []string
		for i := 1; i < len(n.stages); i++ {
			stages = append(stages, strings.TrimSpace(text[n.stages[i-1]:n.stages[i]-1]))
		}
		if stages != nil && n.opener != '`' {
			return stages
		}
	}
	return nil
}
