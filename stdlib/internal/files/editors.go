package files

import (
	"fmt"
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/files/edit"
	"github.com/ish-lang/ish/stdlib/internal/pattern"
)

const (
	replaceOptions = "count?: Int, regex?: Bool"
	patchType      = "{find: String, replace: String, " + replaceOptions + "}"
	patchedType    = "{success: Bool, patches_applied: Int, patches_failed: Int, replacements: Int, path: String}"
	lineEditType   = `{op: "insert" | "replace" | "delete", line: Int, end?: Int, content?: String}`
)

var editors = []*builtin.Decl{
	{
		Signature: "file.replace(path: String, old: String, new: String, options?: {" + replaceOptions + "}) -> " + patchedType,
		Aliases:   []string{"file_replace"},
		Effects:   readWrite,
		Summary:   "Replaces every occurrence of some text in a file; there must be at least one.",
		Detail: "With count, there must be exactly that many. With regex, old is a regular expression whose ^ and $ " +
			"match at each line, and new is written as for regex_replace. An old that holds a CR is matched and replaced byte for byte, " +
			`so file.replace(path, "\r\n", "\n") changes the line ends.`,
		Example: `file.write("a.ini", "port = 80\nhost = a\n")
file.replace("a.ini", "port = 80", "port = 8080", {count: 1}).replacements  #=> 1
file.replace("a.ini", '^(\w+) = ', "$1: ", {regex: true}).replacements  #=> 2
file.replace("a.ini", "host:  a", "")  #!> E_NOT_FOUND only white space differs at line 2`,
		Run: editor(func(d *edit.Document, args []value.Value) (value.Value, error) {
			n, err := replace(d, args[1], args[2], args[3])
			return patched(args[0], 1, n), err
		}),
	},
	{
		Signature: "file.patch(path: String, patches: " + patchType + " | Array<" + patchType + ">) -> " + patchedType,
		Aliases:   []string{"file_patch"},
		Effects:   readWrite,
		Summary:   "Makes several replacements in a file, or none if any fails.",
		Detail:    "Each is as for file.replace, and works on what the earlier ones left.",
		Example: `file.write("a.ini", "a = 1\nb = 2\n")
file.patch("a.ini", [{find: "a = 1", replace: "a = 3"}, {find: "b = 2\n", replace: ""}]).patches_applied  #=> 2
cat("a.ini")  #=> "a = 3\n"`,
		Run: editor(patch),
	},
	{
		Signature: `file.insert(path: String, at: Int | "start" | "end" | {after?: String | Int, before?: String | Int, line?: Int}, ` +
			`content: String | Array<String>) -> {success: Bool, at_line: Int, lines_inserted: Int, path: String}`,
		Aliases: []string{"file_insert"},
		Piped:   "content",
		Effects: readWrite,
		Summary: "Inserts whole lines in a file.",
		Detail:  "A number is the line that the content will start at. after and before take a line's number, or text, whose first occurrence counts.",
		Example: `file.write("a.py", "import os\nmain()\n")
file.insert("a.py", {after: "import os"}, "import sys").at_line  #=> 2
cat("a.py")  #=> "import os\nimport sys\nmain()\n"`,
		Run: editor(insert),
	},
	{
		Signature: "file.delete_lines(path: String, lines: Int | String | {contains?: String, exact?: String, regex?: String}, end?: Int)" +
			" -> {lines_deleted: Int, lines_remaining: Int, success: Bool, path: String}",
		Aliases: []string{"file_delete_lines"},
		Effects: readWrite | effect.Destructive,
		Summary: "Deletes a line, the lines up to and including end, or every line that matches.",
		Detail:  "A String is text that the lines contain. Some line must match.",
		Example: `file.write("a.txt", ["# one", "a", "# two", "b", "c"])
file.delete_lines("a.txt", {regex: "^#"}).lines_deleted  #=> 2
file.delete_lines("a.txt", 2, 3).lines_remaining  #=> 1`,
		Run: editor(deleteLines),
	},
	{
		Signature: "file.edit(path: String, edits: " + lineEditType + " | Array<" + lineEditType + ">)" +
			" -> {success: Bool, edits_applied: Int, final_lines: Int, path: String}",
		Aliases: []string{"file_edit"},
		Effects: readWrite,
		Summary: "Inserts, replaces and deletes lines by number, all at once.",
		Detail: "Every number is that of a line before any of the edits, so their order does not matter, and they must not overlap. " +
			"insert puts content before line. replace and delete take line, or the lines up to and including end.",
		Example: `file.write("a.txt", ["a", "b", "c"])
file.edit("a.txt", [{op: "delete", line: 1}, {op: "replace", line: 3, content: "C\nD"}]).final_lines  #=> 3
cat("a.txt")  #=> "b\nC\nD\n"`,
		Run: editor(editLines),
	},
}

var (
	patchedShape  = value.NewShape("success", "patches_applied", "patches_failed", "replacements", "path")
	insertedShape = value.NewShape("success", "at_line", "lines_inserted", "path")
	deletedShape  = value.NewShape("lines_deleted", "lines_remaining", "success", "path")
	editedShape   = value.NewShape("success", "edits_applied", "final_lines", "path")
)

// editing keeps edits that run in parallel from undoing one another.
var editing sync.Mutex

// editor makes a builtin that changes the file named by its first argument, wholly or not at all.
func editor(change func(d *edit.Document, args []value.Value) (value.Value, error)) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		path := args[0].Str()
		if info, err := c.Host.Stat(path); err == nil && !info.Mode().IsRegular() {
			return value.Null(), diag.New(diag.BadArg, "%s is not a regular file", args[0])
		}
		editing.Lock()
		defer editing.Unlock()
		old, err := c.Host.ReadFile(path)
		if err != nil {
			return value.Null(), withGlobHint(err, c.Host, path)
		}
		d, err := edit.Parse(path, string(old), c.Budget)
		if err != nil {
			return value.Null(), err
		}
		result, err := change(d, args)
		if err != nil {
			return value.Null(), err
		}
		content, err := d.Content()
		if err != nil || content == string(old) {
			return result, err
		}
		return result, replaceWith(c.Host, path, content)
	}
}

func replace(d *edit.Document, find, with, options value.Value) (int, error) {
	r := edit.Replacement{Find: find.Str(), With: with.Str(), Regex: switchedOn(options, "regex")}
	if count := builtin.Option(options, "count"); !count.IsNull() {
		if r.Count = int(count.Int()); r.Count < 1 {
			return 0, diag.New(diag.BadArg, "count must be at least 1, but is %d", r.Count).
				WithHint("it is the number of matches that there must be; leave it out to allow any")
		}
	}
	return d.Replace(r)
}

func patched(path value.Value, patches, replacements int) value.Value {
	return patchedShape.New(value.Bool(true), value.Int(patches), value.Int(0), value.Int(replacements), path)
}

func patch(d *edit.Document, args []value.Value) (value.Value, error) {
	patches, total := oneOrMany(args[1]), 0
	for i, p := range patches {
		n, err := replace(d, builtin.Option(p, "find"), builtin.Option(p, "replace"), p)
		if err != nil {
			e := diag.From(err)
			e.Message = fmt.Sprintf("patch %d of %d failed, so none was applied: %s", i+1, len(patches), e.Message)
			return value.Null(), e.With("index", i)
		}
		total += n
	}
	return patched(args[0], len(patches), total), nil
}

// choice gives the one field that a Record has.
func choice(v value.Value, names string) (name string, chosen value.Value, err error) {
	given := 0
	for i, field := range v.Record().Values() {
		if !field.IsNull() {
			name, chosen, given = v.Record().Keys()[i], field, given+1
		}
	}
	if given != 1 {
		return "", chosen, diag.New(diag.BadArg, "give exactly one of %s", names)
	}
	return name, chosen, nil
}

func insert(d *edit.Document, args []value.Value) (value.Value, error) {
	line, err := insertionLine(d, args[1])
	if err != nil {
		return value.Null(), err
	}
	var text strings.Builder
	for _, part := range oneOrMany(args[2]) {
		text.WriteString(edit.AsLines(part.Str()))
	}
	count := strings.Count(text.String(), "\n")
	return insertedShape.New(value.Bool(true), value.Int(line), value.Int(count), args[0]),
		d.Change(edit.Change{Line: line, Text: text.String()})
}

func insertionLine(d *edit.Document, at value.Value) (int, error) {
	switch {
	case at.IsInt():
		return int(at.Int()), nil
	case at.IsString() && at.Str() == "start":
		return 1, nil
	case at.IsString():
		return d.Lines() + 1, nil
	}
	side, anchor, err := choice(at, "after, before and line")
	if err != nil {
		return 0, err
	}
	var first, last int
	if anchor.IsInt() {
		first, last = int(anchor.Int()), int(anchor.Int())
	} else {
		first, last, err = d.Locate(anchor.Str())
	}
	if side == "after" {
		return last + 1, err
	}
	return first, err
}

// lineRange makes the change that removes a line, or the lines up to end if that is not null.
func lineRange(line, end value.Value) (edit.Change, error) {
	if end.IsNull() {
		end = line
	}
	if end.Int() < line.Int() {
		return edit.Change{}, diag.New(diag.BadArg, "end, %d, is before the first line, %d", end.Int(), line.Int())
	}
	return edit.Change{Line: int(line.Int()), Removed: int(end.Int()-line.Int()) + 1}, nil
}

func deleteLines(d *edit.Document, args []value.Value) (_ value.Value, err error) {
	var change edit.Change
	switch which, end := args[1], args[2]; {
	case which.IsInt():
		if change, err = lineRange(which, end); err == nil {
			err = d.Change(change)
		}
	case !end.IsNull():
		err = diag.New(diag.BadArg, "end goes only with a line number")
	default:
		change.Removed, err = deleteMatches(d, which)
	}
	return deletedShape.New(value.Int(change.Removed), value.Int(d.Lines()), value.Bool(true), args[0]), err
}

func deleteMatches(d *edit.Document, which value.Value) (deleted int, err error) {
	how := "contains"
	if which.IsRecord() {
		if how, which, err = choice(which, "contains, exact and regex"); err != nil {
			return 0, err
		}
	}
	text, failure := which.Str(), d.NotFound
	test := func(line string) bool { return strings.Contains(line, text) }
	switch {
	case strings.Contains(text, "\n") && how != "regex":
		return 0, diag.New(diag.BadArg, "the text has a line end, but is matched to one line at a time").
			WithHint(`to delete several lines by their text: file.replace(path, text, "")`)
	case how == "exact":
		test = func(line string) bool { return line == text }
	case text == "":
		return 0, diag.New(diag.BadArg, "the text to find is empty").WithHint(`for blank lines, write {exact: ""}`)
	case how == "regex":
		re, err := pattern.Compile(text)
		if err != nil {
			return 0, err
		}
		test, failure = re.MatchString, d.NoMatch
	}
	if deleted, err = d.DeleteWhere(test); err == nil && deleted == 0 {
		return 0, failure(text)
	}
	return deleted, err
}

func editLines(d *edit.Document, args []value.Value) (value.Value, error) {
	var changes []edit.Change
	for _, e := range oneOrMany(args[1]) {
		op, end, content := builtin.Option(e, "op").Str(), builtin.Option(e, "end"), builtin.Option(e, "content")
		change, err := lineRange(builtin.Option(e, "line"), end)
		switch {
		case err != nil:
			return value.Null(), err
		case op == "delete" && !content.IsNull():
			return value.Null(), diag.New(diag.BadArg, "delete takes no content")
		case op == "delete":
		case content.IsNull():
			return value.Null(), diag.New(diag.BadArg, "%s needs content", op)
		case op == "replace":
			change.Text = edit.AsLines(content.Str())
		case !end.IsNull():
			return value.Null(), diag.New(diag.BadArg, "insert takes no end")
		default:
			change.Removed, change.Text = 0, edit.AsLines(content.Str())
		}
		changes = append(changes, change)
	}
	err := d.Change(changes...)
	return editedShape.New(value.Bool(true), value.Int(len(changes)), value.Int(d.Lines()), args[0]), err
}
