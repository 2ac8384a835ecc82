package pwsh

import (
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
)

// heading turns the #! line into ish's.
func (t *translator) heading() {
	if len(t.comments) > 0 && t.comments[0].Start == 0 && strings.HasPrefix(t.comments[0].Text, "#!") {
		t.comments = t.comments[1:]
		t.emit(&ast.Remark{Text: "#!/usr/bin/env ish"})
	}
}

// remarksBefore places the comments that start before an offset, with the blank lines above them.
func (t *translator) remarksBefore(offset int) {
	for len(t.comments) > 0 && t.comments[0].Start < offset {
		comment := t.comments[0]
		t.comments = t.comments[1:]
		t.blankAbove(comment.Start)
		inner, isBlock := strings.CutPrefix(comment.Text, "<#")
		if !isBlock {
			t.emit(&ast.Remark{Text: comment.Text, Trailing: t.endsCode(comment.Start)})
			continue
		}
		for line := range strings.Lines(strings.TrimSpace(strings.TrimSuffix(inner, "#>"))) {
			t.emit(&ast.Remark{Text: "# " + strings.TrimRight(line, "\r\n")})
		}
	}
}

// endsCode reports whether a comment is on the line where the last statement ended.
func (t *translator) endsCode(offset int) bool {
	return 0 < t.lastEnd && t.lastEnd <= offset && !strings.Contains(t.source.Text[t.lastEnd:offset], "\n")
}

func (t *translator) blankAbove(offset int) {
	if !t.ForReading {
		return
	}
	before := strings.TrimRight(t.source.Text[:offset], " \t")
	if line, startsLine := strings.CutSuffix(before, "\n"); startsLine && strings.HasSuffix(strings.TrimRight(line, " \t\r"), "\n") {
		t.emit(&ast.Remark{})
	}
}

func (t *translator) lineStart(offset int) int {
	return strings.LastIndexByte(t.source.Text[:offset], '\n') + 1
}

// aboveRemarks moves the index of a statement up past the comments that introduce it.
func aboveRemarks(stmts []ast.Stmt, i int) int {
	for ; i > 0; i-- {
		if r, ok := stmts[i-1].(*ast.Remark); !ok || r.Trailing || r.Text == "" || strings.HasPrefix(r.Text, "#!") {
			break
		}
	}
	return i
}
