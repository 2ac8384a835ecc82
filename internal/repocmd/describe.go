package repocmd

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/internal/value"
)

// A record is a builtin's result, or a row of one.
type record struct{ value.Value }

func (r record) get(name string) value.Value {
	field, _ := r.Record().Get(name)
	return field
}

func (r record) text(name string) string { return r.get(name).Str() }
func (r record) number(name string) int  { return int(r.get(name).Int()) }

func (r record) rows(name string) (rows []record) {
	for _, item := range r.get(name).Items() {
		rows = append(rows, record{item})
	}
	return rows
}

func (r record) names(name, separator string) string {
	var names []string
	for _, item := range r.get(name).Items() {
		names = append(names, plain(item.Str()))
	}
	return strings.Join(names, separator)
}

// counts gives name=N for each field, with a space before each.
func (r record) counts(names ...string) (text string) {
	for _, name := range names {
		text += fmt.Sprintf(" %s=%d", name, r.number(name))
	}
	return text
}

// nonzero is like counts, but passes over zeros.
func (r record) nonzero(names ...string) (text string) {
	for _, name := range names {
		if r.number(name) != 0 {
			text += r.counts(name)
		}
	}
	return text
}

// plain quotes a name that could be taken for several, or for another line.
func plain(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r == ' ' || r == '"' || r == ',' || !unicode.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// omitted adds a line that says how much was left out and how to see it, if anything was.
func omitted(lines []string, count int, what, remedy string) []string {
	if count <= 0 {
		return lines
	}
	return append(lines, fmt.Sprintf("omitted: %d %s; %s", count, what, remedy))
}

const showAll = "--max 0 shows all"

func describeProject(r record) string {
	line := "project=" + cmp.Or(r.names("project", ","), "unknown") + r.counts("files", "dirs")
	if important := r.names("important", ","); important != "" {
		line += " important=" + important
	}
	return line
}

func describeTree(result value.Value) []string {
	r := record{result}
	lines := []string{describeProject(r) + r.nonzero("unreadable")}
	for _, folder := range r.rows("folders") {
		line := fmt.Sprintf("%s/ (%d): %s", plain(strings.TrimSuffix(folder.text("path"), "/")), folder.number("files"), folder.names("entries", " "))
		lines = append(lines, strings.TrimSpace(line)+more(folder.number("more")))
	}
	if count := r.number("ignored_count"); count > 0 {
		lines = append(lines, "ignored: "+r.names("ignored", " ")+more(count-len(r.get("ignored").Items())))
	}
	return omitted(lines, r.number("omitted"), "folders", "name one, or "+showAll)
}

func more(count int) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(" +%d more", count)
}

func describeView(result value.Value) []string {
	r := record{result}
	head := "file=" + plain(r.text("path"))
	if r.get("binary").IsTrue() {
		return []string{head + " binary=true" + r.counts("bytes")}
	}
	lines := []string{head + r.counts("lines")}
	use := "ish view " + quote.IfNeeded(r.text("path")) + ":"
	shown, total := r.rows("shown"), r.number("lines")
	if symbols := r.rows("outline"); len(shown) == 0 && len(symbols) > 0 {
		lines[0] += r.counts("symbols")
		for _, s := range symbols {
			lines = append(lines, fmt.Sprintf("%s%s %s %d-%d", strings.Repeat(" ", s.number("depth")), s.text("kind"), s.text("name"), s.number("start"), s.number("end")))
		}
		lines = omitted(lines, r.number("symbols")-len(symbols), "symbols", "ish search finds one")
		return omitted(lines, total, "lines", use+"A-B shows a range")
	}
	for _, line := range shown {
		lines = append(lines, fmt.Sprintf("%d\t%s", line.number("line"), line.text("text")))
	}
	if len(shown) > 0 && len(shown) < total {
		first, last := shown[0].number("line"), shown[len(shown)-1].number("line")
		lines[0] += fmt.Sprintf(" shown=%d-%d", first, last)
		lines = omitted(lines, total-last, "later lines", fmt.Sprintf("%s%d-%d", use, last+1, total))
	}
	return lines
}

func describeSearch(result value.Value) []string {
	r := record{result}
	lines := []string{r.counts("matches", "files")[1:] + r.nonzero("unreadable")}
	files, left := r.rows("results"), r.number("matches")
	for _, file := range files {
		lines = append(lines, plain(file.text("path"))+file.counts("count"))
		for _, line := range file.rows("lines") {
			lines, left = append(lines, fmt.Sprintf(" %d: %s", line.number("line"), strings.TrimSpace(line.text("text")))), left-1
		}
	}
	what := "matches"
	if unlisted := r.number("files") - len(files); unlisted > 0 {
		what += fmt.Sprintf(" and %d files", unlisted)
	}
	return omitted(lines, left, what, "name a path, or "+showAll)
}

func describeBranch(r record) string {
	line := "branch=" + r.text("branch")
	if r.text("branch") == "(detached)" {
		line += fmt.Sprintf(" commit=%.12s", r.text("commit"))
	}
	return line + r.nonzero("ahead", "behind") + r.counts("changed", "staged", "unstaged", "untracked") + r.nonzero("conflicts")
}

func describeChange(file record) string {
	if from := file.text("from"); from != "" {
		return file.text("status") + " " + plain(from) + " -> " + plain(file.text("path"))
	}
	return file.text("status") + " " + plain(file.text("path"))
}

func describeStatus(result value.Value) []string {
	r := record{result}
	lines, files := []string{describeBranch(r)}, r.rows("files")
	for _, file := range files {
		lines = append(lines, describeChange(file))
	}
	return omitted(lines, r.number("changed")-len(files), "files", showAll)
}

func describeDiff(result value.Value) []string {
	r := record{result}
	lines := []string{fmt.Sprintf("diff=%s files=%d%s", r.text("against"), r.number("changed"), r.counts("added", "removed"))}
	files, patch := r.rows("files"), r.get("patch").Items()
	for _, file := range files {
		size := fmt.Sprintf("+%d -%d", file.number("added"), file.number("removed"))
		if file.get("binary").IsTrue() {
			size = "binary"
		}
		lines = append(lines, strings.TrimSpace(describeChange(file)+" "+size+" "+file.text("mode")))
	}
	lines = omitted(lines, r.number("changed")-len(files), "files", showAll)
	for _, line := range patch {
		lines = append(lines, line.Str())
	}
	return omitted(lines, r.number("patch_lines")-len(patch), "lines", showAll)
}

func describeInspection(result value.Value) []string {
	r := record{result}
	git, rules, next := "none; "+r.text("git_error"), r.names("rules", ","), "ish tree"
	if state := (record{r.get("git")}); !state.IsNull() {
		if git = describeBranch(state); state.number("changed") > 0 {
			next = "ish status"
		}
	}
	if rules == "" {
		rules, next = "missing", "ish init"
	}
	return []string{describeProject(r), "git: " + git, "rules: " + rules, "next: " + next}
}
