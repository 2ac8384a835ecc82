package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
)

func (t *translator) caseClause(c *syntax.CaseClause, live bool) {
	subject := t.wordText(c.Word)
	if slices.ContainsFunc(c.Items[:max(len(c.Items)-1, 0)], func(item *syntax.CaseItem) bool { return item.Op != syntax.Break }) {
		t.fallingCase(c, subject, live)
		return
	}
	match := &ast.Match{Range: t.at, Subject: subject}
	name := ""
	if ident, ok := subject.(*ast.Ident); ok {
		name = ident.Name
	}
	var binder string
	complete := false
	for i, item := range c.Items {
		arm := &ast.Arm{Range: t.at, Pattern: t.ident("_")}
		patterns := t.patternsOf(item)
		switch literals := t.literalChoices(patterns); {
		case slices.ContainsFunc(patterns, matchesAll) && !t.substitutesIn(item.Patterns):
			complete = i == len(c.Items)-1
			if !complete {
				arm.Guard = t.bool(true)
			}
		case literals != nil:
			arm.Pattern = literals
		case name != "":
			arm.Guard = t.matchesAny(func() ast.Expr { return t.ident(name) }, patterns)
		default:
			if binder == "" {
				binder = t.temporary("word")
			}
			arm.Pattern, arm.Guard = t.ident(binder), t.matchesAny(func() ast.Expr { return t.ident(binder) }, patterns)
		}
		arm.Body = t.armBody(t.block(item.Stmts, t.itemEnd(c, i), live))
		match.Arms = append(match.Arms, arm)
	}
	if !complete {
		match.Arms = append(match.Arms, &ast.Arm{Range: t.at, Pattern: t.ident("_"), Body: t.armBody(t.block(nil, 0, live))})
	}
	t.do(match)
}

func (t *translator) substitutesIn(words []*syntax.Word) bool {
	return slices.ContainsFunc(words, func(w *syntax.Word) bool { return t.substitutes(w) })
}

func (t *translator) itemEnd(c *syntax.CaseClause, i int) int {
	if c.Items[i].OpPos.IsValid() {
		return min(t.lineEnd(c.Items[i].OpPos), offsetOf(c.Esac))
	}
	return offsetOf(c.Esac)
}

func (t *translator) armBody(block *ast.Block) ast.Expr {
	if len(block.Stmts) == 0 {
		return t.null()
	}
	if x := soleExpression(block); calleeOf(x) == "ok" {
		return x
	}
	return block
}

func (t *translator) patternsOf(item *syntax.CaseItem) (patterns [][]piece) {
	for _, word := range item.Patterns {
		patterns = append(patterns, t.pieces(word.Parts, unquoted))
	}
	return patterns
}

func matchesAll(pattern []piece) bool {
	return len(pattern) == 1 && pattern[0].isBare() && pattern[0].literal == "*"
}

// literalChoices gives a pattern of ish, if none of the shell's has a wildcard or an expansion.
func (t *translator) literalChoices(patterns [][]piece) ast.Pattern {
	choices := &ast.OrPattern{Range: t.at}
	for _, pattern := range patterns {
		literal, ok := constant(pattern)
		if !ok || isWild(pattern) || t.mayFoldCase() {
			return nil
		}
		choices.Choices = append(choices.Choices, t.str(literal))
	}
	if len(choices.Choices) == 1 {
		return choices.Choices[0]
	}
	return choices
}

func (t *translator) matchesAny(subject func() ast.Expr, patterns [][]piece) ast.Expr {
	x := t.matches(subject(), patterns[0])
	for _, pattern := range patterns[1:] {
		x = t.binary(x, ast.Or, t.matches(subject(), pattern))
	}
	return x
}

// mayFoldCase reports whether patterns may ignore case. Zsh's option of that name is only for regular expressions.
func (t *translator) mayFoldCase() bool { return t.facts.mayTurnOn["nocasematch"] && !t.options.Zsh }

// matches gives whether text fits a pattern, in plain ish where the pattern is simple.
func (t *translator) matches(subject ast.Expr, pattern []piece) ast.Expr {
	middle := slices.Clone(pattern)
	var anyStart, anyEnd bool
	if n := len(middle); n > 0 && middle[n-1].isBare() {
		middle[n-1].literal, anyEnd = strings.CutSuffix(middle[n-1].literal, "*")
	}
	if len(middle) > 0 && middle[0].isBare() && !strings.HasPrefix(middle[0].literal, "*(") {
		middle[0].literal, anyStart = strings.CutPrefix(middle[0].literal, "*")
	}
	_, isConstant := constant(middle)
	switch {
	case isWild(middle) || matchesAll(pattern) || t.mayFoldCase() || anyStart && anyEnd && !isConstant:
		return t.call("bash.matches", subject, t.pattern(pattern, inPattern))
	case anyStart && anyEnd:
		return t.binary(t.text(middle), ast.In, subject)
	case anyStart:
		return t.call("ends_with", subject, t.text(middle))
	case anyEnd:
		return t.call("starts_with", subject, t.text(middle))
	}
	return t.binary(subject, ast.Eq, t.text(middle))
}

// fallingCase lowers a case with ;& or ;;&, where more than one item may run.
func (t *translator) fallingCase(c *syntax.CaseClause, subject ast.Expr, live bool) {
	const testing, falling, done = "testing", "falling", "done"
	word := t.bind("word", subject, false)
	state := t.bind("state", t.str(testing), true)
	idle := t.zeroIfIdle(live, slices.ContainsFunc(c.Items, func(item *syntax.CaseItem) bool { return t.facts.listReadsStatus(item.Stmts) }))
	defer idle.settle()
	for i, item := range c.Items {
		condition := t.matchesAny(func() ast.Expr { return word() }, t.patternsOf(item))
		if i > 0 {
			condition = t.binary(t.binary(state(), ast.Eq, t.str(testing)), ast.And, condition)
		}
		if i > 0 && c.Items[i-1].Op == syntax.Fallthrough {
			condition = t.binary(t.binary(state(), ast.Eq, t.str(falling)), ast.Or, condition)
		}
		body := t.gather(func() {
			if next := map[syntax.CaseOperator]string{syntax.Break: done, syntax.Fallthrough: falling, syntax.Resume: testing}[item.Op]; i < len(c.Items)-1 {
				t.do(&ast.Assign{Range: t.at, Target: state(), Value: t.str(next)})
			}
			idle.end()
			*t.out = append(*t.out, t.block(item.Stmts, t.itemEnd(c, i), true).Stmts...)
		})
		t.do(&ast.If{Range: t.at, Cond: condition, Then: body})
	}
}
