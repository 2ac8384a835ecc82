package files

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/textdiff"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/textio"
)

// diffBytesPerLine is about what comparing a line costs in memory.
const diffBytesPerLine = 128

var comparing = []*builtin.Decl{
	{
		Signature: "file.diff(old: String, new: String, options?: {context?: Int}) -> {identical: Bool, diff_count: Int, " +
			"differences: Array<{line: Int, new_line: Int, old: String | Null, new: String | Null}>, " +
			"added: Int, removed: Int, unified: String}",
		Aliases: []string{"file_diff"},
		Effects: effect.ReadLocal,
		Targets: []builtin.Target{{Param: "old", Classes: effect.ReadLocal}, {Param: "new", Classes: effect.ReadLocal}},
		Summary: "Compares two files line by line.",
		Detail: "Each difference is a line that changed, was added (old is null) or was removed (new is null). " +
			"unified is as diff -u prints it, with 3 lines of context by default. identical compares the bytes; " +
			"of binary files, and those that differ only in encoding, unified says just that.",
		Example: `file.write("a", ["one", "two"])
file.write("b", ["zero", "one", "two"])
file.diff("a", "b").differences  #=> [{line: 1, new_line: 1, old: null, new: "zero"}]
file.diff("a", "b").unified  #=> "--- a\n+++ b\n@@ -1,2 +1,3 @@\n+zero\n one\n two\n"`,
		Run: diff,
	},
}

var (
	diffShape       = value.NewShape("identical", "diff_count", "differences", "added", "removed", "unified")
	differenceShape = value.NewShape("line", "new_line", "old", "new")
)

func diff(c *builtin.Context, args []value.Value) (value.Value, error) {
	context, err := natural(builtin.Option(args[2], "context"), "context", 3)
	if err != nil {
		return value.Null(), err
	}
	oldName, newName := args[0].Str(), args[1].Str()
	oldBytes, before, err := readForDiff(c, oldName)
	if err != nil {
		return value.Null(), err
	}
	newBytes, after, err := readForDiff(c, newName)
	if err != nil {
		return value.Null(), err
	}
	identical, d, unified := bytes.Equal(oldBytes, newBytes), new(textdiff.Diff), ""
	switch {
	case identical:
	case before == after:
		unified = fmt.Sprintf("Files %s and %s differ only in encoding\n", oldName, newName)
	case strings.Contains(before, "\x00") || strings.Contains(after, "\x00"):
		unified = fmt.Sprintf("Binary files %s and %s differ\n", oldName, newName)
	default:
		if d, err = textdiff.Compare(before, after, c.Budget.Err); err != nil {
			return value.Null(), err
		}
		unified = d.Unified(oldName, newName, context)
	}
	rows, added, removed := differences(d)
	return diffShape.New(value.Bool(identical), value.Int(len(rows)), value.Array(rows),
		value.Int(added), value.Int(removed), value.String(unified)), nil
}

func readForDiff(c *builtin.Context, path string) (raw []byte, text string, err error) {
	if raw, err = c.Host.ReadFile(path); err != nil {
		return nil, "", err
	}
	decoded, err := c.Host.ReadAll(textio.Decode(bytes.NewReader(raw)))
	if err == nil {
		err = c.Budget.Reserve(len(decoded) + bytes.Count(decoded, newline)*diffBytesPerLine)
	}
	if err != nil {
		return nil, "", err
	}
	return raw, string(decoded), nil
}

// differences pairs the lines that each block removes with those that it adds.
func differences(d *textdiff.Diff) (rows []value.Value, added, removed int) {
	for _, b := range d.Blocks {
		gone, come := d.Old[b.Start:b.End], d.New[b.ReplStart:b.ReplEnd]
		added, removed = added+len(come), removed+len(gone)
		for i := range max(len(gone), len(come)) {
			before, after := shownLine(gone, i), shownLine(come, i)
			if before.IsString() && after.IsString() && before.Str() == after.Str() { // only their ends differ
				before, after = value.String(gone[i]), value.String(come[i])
			}
			rows = append(rows, differenceShape.New(
				value.Int(b.Start+min(i, len(gone))+1), value.Int(b.ReplStart+min(i, len(come))+1), before, after))
		}
	}
	return rows, added, removed
}

func shownLine(lines []string, i int) value.Value {
	if i >= len(lines) {
		return value.Null()
	}
	return value.String(strings.TrimSuffix(strings.TrimSuffix(lines[i], "\n"), "\r"))
}
