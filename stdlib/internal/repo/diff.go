package repo

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

const usualPatch = 300 // lines

var diffDecl = &builtin.Decl{
	Signature: `repo.diff(...targets: String | {staged?: Bool, limit?: Int}) -> {against: String, changed: Int, added: Int, removed: Int, ` +
		`files: Array<{status: String, path: String, from: String, added: Int, removed: Int, binary: Bool, mode: String}>, ` +
		`patch: Array<String>, patch_lines: Int}`,
	Effects: runsGit,
	Summary: "Counts the changed lines of each file in the Git repository here, and gives those of the files that are named.",
	Detail: `The targets are paths, after any revisions or a range such as "main..HEAD". patch has hunks with no context, and patch_lines counts all its lines. ` +
		"mode is set if a file's mode changed. limit is on files and on lines.",
	Example: "`git init -q .`\n" + `file.write("a.txt", "one\n")` + "\n`git add a.txt`\n" +
		`repo.diff("a.txt", {staged: true}).patch  #=> ["@@ -0,0 +1 @@", "+one"]`,
	Run: diff,
}

type fileChange struct {
	status, path, from, mode string
	added, removed           int
	binary                   bool
}

func diff(c *builtin.Context, args []value.Value) (value.Value, error) {
	targets, options := pathsAndOptions(args)
	fileLimit, err := limitOf(options, usualChanges)
	if err != nil {
		return value.Null(), err
	}
	lineLimit, _ := limitOf(options, usualPatch)
	k, err := findCheckout(c)
	if err != nil {
		return value.Null(), err
	}
	revisions, paths := k.splitTargets(targets)
	argv := []string{"diff", "--raw", "--numstat", "-z", "--find-renames", "--no-color", "--no-ext-diff", "--no-textconv", "--no-relative"}
	var against []string
	if builtin.Option(options, "staged").IsTrue() {
		argv, against = append(argv, "--staged"), []string{"staged"}
	} else if len(revisions) == 0 {
		argv, against = append(argv, "--ours"), []string{"unstaged"} // so that a conflict has lines to count
	}
	if len(paths) > 0 {
		argv = append(argv, "--unified=0")
	}
	output, err := k.git(slices.Concat(argv, revisions, []string{"--"}, k.pathspecs(paths))...)
	if err == nil && output == "" && len(paths) > 0 {
		err = k.requireTracked(paths)
	}
	if err != nil {
		return value.Null(), err
	}
	changes, patch := readChanges(fields(output))
	shape := value.NewShape("status", "path", "from", "added", "removed", "binary", "mode")
	var rows []value.Value
	added, removed := 0, 0
	for _, f := range changes {
		if added, removed = added+f.added, removed+f.removed; len(rows) < fileLimit {
			rows = append(rows, shape.New(value.String(f.status), value.String(k.relative(f.path)), value.String(k.relative(f.from)),
				value.Int(f.added), value.Int(f.removed), value.Bool(f.binary), value.String(f.mode)))
		}
	}
	lines, total := hunks(patch, len(changes) > 1, lineLimit)
	return value.NewShape("against", "changed", "added", "removed", "files", "patch", "patch_lines").New(
		value.String(strings.Join(append(against, revisions...), ",")), value.Int(len(changes)), value.Int(added), value.Int(removed),
		value.Array(rows), value.Strings(lines), value.Int(total),
	), nil
}

// splitTargets takes for revisions the first targets that are not files and that Git knows.
func (k checkout) splitTargets(targets []string) (revisions, paths []string) {
	for i, target := range targets {
		if _, err := k.Host.Lstat(target); err == nil || strings.HasPrefix(target, "-") {
			return targets[:i], targets[i:]
		}
		if _, err := k.git("rev-parse", target, "--"); err != nil {
			return targets[:i], targets[i:]
		}
	}
	return targets, nil
}

// pathspecs keeps Git from reading the name of a file, such as [id].tsx, as a pattern.
func (k checkout) pathspecs(paths []string) []string {
	specs := slices.Clone(paths)
	for i, path := range paths {
		if _, err := k.Host.Lstat(path); err == nil {
			specs[i] = ":(literal)" + path
		}
	}
	return specs
}

// requireTracked keeps a misspelt or untracked name from passing for an unchanged file.
func (k checkout) requireTracked(paths []string) error {
	_, err := k.git(append([]string{"ls-files", "--error-unmatch", "--"}, k.pathspecs(paths)...)...)
	if diag.Is(err, diag.ToolFailed) {
		return diag.New(diag.NotFound, "Git knows no revision or tracked file for %s", strings.Join(paths, " ")).
			WithHint("ish view shows an untracked file, and --staged a removal that is staged")
	}
	return err
}

// readChanges reads the entries of --raw and then those of --numstat. What follows them is the patch.
func readChanges(rest fields) (changes []*fileChange, patch string) {
	byPath := map[string]*fileChange{}
	for entry := rest.next(); entry != ""; entry = rest.next() {
		if words := strings.Fields(entry); entry[0] == ':' && len(words) == 5 {
			f := &fileChange{status: words[4][:1], path: rest.next()}
			if f.status == "R" || f.status == "C" {
				f.from, f.path = f.path, rest.next()
			}
			if before, after := words[0][1:], words[1]; before != after && before != "000000" && after != "000000" {
				f.mode = before + "->" + after
			}
			if byPath[f.path] == nil { // a conflict comes twice
				changes, byPath[f.path] = append(changes, f), f
			}
			continue
		}
		added, counts, _ := strings.Cut(entry, "\t")
		removed, path, _ := strings.Cut(counts, "\t")
		if path == "" { // a rename has two names
			rest.next()
			path = rest.next()
		}
		if f := byPath[path]; f != nil {
			f.binary = added == "-"
			f.added, _ = strconv.Atoi(added)
			f.removed, _ = strconv.Atoi(removed)
		}
	}
	return changes, string(rest)
}

// hunks drops the headers of a patch, but for a line that names each of several files.
func hunks(patch string, namesFiles bool, limit int) (lines []string, total int) {
	width, inHunk := widestLine, false
	if limit == unlimited {
		width = unlimited
	}
	for line := range strings.Lines(patch) {
		startsFile := strings.HasPrefix(line, "diff ")
		if inHunk = !startsFile && (inHunk || strings.HasPrefix(line, "@@")); !inHunk && (!startsFile || !namesFiles) {
			continue
		}
		if total++; total <= limit {
			lines = append(lines, excerpt([]byte(strings.TrimSuffix(line, "\n")), 0, width))
		}
	}
	return lines, total
}
