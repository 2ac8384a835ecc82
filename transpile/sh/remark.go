package sh

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
)

// shebangOptions gives the options on a #! line, which apply when the system starts the script.
func shebangOptions(text string, zsh bool) (names []string) {
	line, _, _ := strings.Cut(text, "\n")
	if !strings.HasPrefix(line, "#!") {
		return nil
	}
	afterShell, afterO, named := false, false, optionNamed
	if zsh {
		named = zshOptionNamed
	}
	for _, word := range strings.Fields(line[2:]) {
		switch {
		case !afterShell:
			afterShell = strings.HasSuffix(word, "sh")
		case zsh && (afterO || strings.HasPrefix(word, "--") && word != "--"):
			names = append(names, strings.ToLower(strings.NewReplacer("-", "", "_", "").Replace(word)))
		case word == "--posix":
			names = append(names, "posix")
		case word == "pipefail":
			names = append(names, word)
		case strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--"):
			for _, letter := range word[1:] {
				if name := named(letter); name != "" {
					names = append(names, name)
				}
			}
		}
		afterO = strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--") && strings.HasSuffix(word, "o")
	}
	return names
}

// optionNamed gives the name of an option of set, among those that translation depends on or a #! line may hold.
func optionNamed(letter rune) string {
	return map[rune]string{
		'a': "allexport", 'e': "errexit", 'f': "noglob", 'u': "nounset", 'x': "xtrace", 'C': "noclobber", 'E': "errtrace", 'T': "functrace",
	}[letter]
}

// heading turns the #! line into ish's, and the options on it into a command.
func (t *translator) heading() {
	if t.fragment {
		return
	}
	if len(t.comments) > 0 && t.comments[0].Hash.Offset() == 0 && strings.HasPrefix(t.comments[0].Text, "!") {
		t.comments = t.comments[1:]
		t.emit(&ast.Remark{Text: "#!/usr/bin/env ish"})
	}
	if names := shebangOptions(t.source.Text, t.options.Zsh); names != nil {
		program := &ast.Program{Words: []*ast.Word{t.plainWord("set")}}
		for _, name := range names {
			program.Words = append(program.Words, t.plainWord("-o"), t.plainWord(name))
		}
		t.do(&ast.Command{Programs: []*ast.Program{program}})
	}
}

// remarksBefore places the comments that start before an offset, with the blank lines above them.
func (t *translator) remarksBefore(offset int) {
	for t.Script == t.whole && len(t.comments) > 0 && int(t.comments[0].Hash.Offset()) < offset {
		comment := t.comments[0]
		t.comments = t.comments[1:]
		start := int(comment.Hash.Offset())
		t.blankAbove(start)
		before := t.Text[strings.LastIndexByte(t.Text[:start], '\n')+1 : start]
		t.emit(&ast.Remark{Text: "#" + comment.Text, Trailing: strings.TrimSpace(before) != "" && t.endsCode(start)})
	}
}

// endsCode reports whether a comment is on the line where the last statement ended.
func (t *translator) endsCode(offset int) bool {
	return t.lastEnd > 0 && (offset < t.lastEnd || !strings.Contains(t.Text[t.lastEnd:offset], "\n"))
}

func (t *translator) blankAbove(offset int) {
	if !t.options.ForReading || t.Script != t.whole {
		return
	}
	before := strings.TrimRight(t.Text[:offset], " \t")
	if line, startsLine := strings.CutSuffix(before, "\n"); startsLine && strings.HasSuffix(strings.TrimRight(line, " \t"), "\n") {
		t.emit(&ast.Remark{})
	}
}

// lineEnd gives the offset at which the line of a position ends.
func (t *translator) lineEnd(pos syntax.Pos) int {
	offset := min(int(pos.Offset()), len(t.Text))
	if n := strings.IndexByte(t.Text[offset:], '\n'); n >= 0 {
		return offset + n
	}
	return len(t.Text)
}
