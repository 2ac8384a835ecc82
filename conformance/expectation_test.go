package conformance

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
)

// An expectation is a #=> or #!> comment.
type expectation struct {
	statement string
	fails     bool
	want      string
}

// The instrumented script reports each outcome on standard output, between these marks.
const reportStart, reportEnd = "\x1e<", ">\x1e\n"

// instrument makes each statement that has an expectation report its outcome. Lines keep their numbers.
func instrument(t *testing.T, script string) (string, []expectation) {
	file, err := grammar.Parse(&ast.Source{Text: script})
	if err != nil {
		return script, nil // running it reports that
	}
	var out strings.Builder
	var expectations []expectation
	copied := 0
	for _, comment := range file.Comments {
		want, isValue := strings.CutPrefix(comment.Text, "#=>")
		want, fails := strings.CutPrefix(want, "#!>")
		if !isValue && !fails {
			continue
		}
		after, _ := slices.BinarySearchFunc(file.Body.Stmts, comment.Start, func(stmt ast.Stmt, offset int) int {
			return stmt.Span().Start - offset
		})
		if after == 0 || file.Body.Stmts[after-1].Span().End > comment.Start || file.Body.Stmts[after-1].Span().Start < copied {
			t.Fatalf("%q follows no top-level statement of its own", comment.Text)
		}
		stmt := file.Body.Stmts[after-1]
		span := stmt.Span()
		text := script[span.Start:span.End]
		action := "let outcome_ = " + text
		if x, ok := stmt.(*ast.ExprStmt); !ok || isAssign(x.X) {
			action = text + "; let outcome_ = null"
		}
		report := func(outcome string) string {
			return fmt.Sprintf(`print("\x1e<%d ${%s}>\x1e")`, len(expectations), outcome)
		}
		out.WriteString(script[copied:span.Start])
		fmt.Fprintf(&out, `try { %s; %s } catch e { %s }`, action, report("inspect(outcome_)"),
			report(`"!${e.code} ${e.message} ${e.hint ?? ""} ${e.did_you_mean ?? ""}"`))
		copied = span.End
		expectations = append(expectations, expectation{text, fails, strings.TrimSpace(want)})
	}
	return out.String() + script[copied:], expectations
}

func isAssign(expr ast.Expr) bool {
	_, ok := expr.(*ast.Assign)
	return ok
}

// checkExpectations returns what the script itself printed.
func checkExpectations(t *testing.T, stdout string, expectations []expectation) string {
	for i, e := range expectations {
		before, rest, found := strings.Cut(stdout, reportStart+strconv.Itoa(i)+" ")
		if !found {
			t.Errorf("%s\nwas never reached", e.statement)
			break
		}
		got, after, _ := strings.Cut(rest, reportEnd)
		stdout = before + after
		failure, failed := strings.CutPrefix(got, "!")
		if e.fails != failed || failed && !matchesError(failure, e.want) || !failed && got != e.want {
			t.Errorf("%s\n got: %s\nwant: %s", e.statement, failure, e.want)
		}
	}
	return stdout
}

// matchesError compares "E_CODE text" with a code and any part of the text.
func matchesError(got, want string) bool {
	code, text, _ := strings.Cut(want, " ")
	return strings.HasPrefix(got, code+" ") && strings.Contains(got, text)
}
