package observe

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	maxDiffFiles = 2000
	maxEditBytes = 1500 // of changed lines that are shown, for all files together
)

// A FileChange is one file of a git diff.
type FileChange struct {
	Status           string // M, A, D, R or C, as git has them, or U for a merge's combined diff
	Path, OldPath    string // OldPath is set for a rename or a copy
	OldMode, NewMode string // set when the mode changed
	Added, Removed   int
	Binary           bool
}

// String describes the change in one line.
func (c FileChange) String() string {
	text := c.Status + " "
	if c.OldPath != "" {
		text += shownPath(c.OldPath) + " -> "
	}
	text += shownPath(c.Path)
	if c.Added+c.Removed > 0 {
		text += fmt.Sprintf(" +%d -%d", c.Added, c.Removed)
	}
	if c.Binary {
		text += " binary"
	}
	if c.NewMode != "" {
		text += " mode " + c.OldMode + " -> " + c.NewMode
	}
	return text
}

// An edit is the changed lines of a hunk, and how many of a file's hunks make just that change.
type edit struct {
	line, count int
	text        string
}

type diffFile struct {
	FileChange
	edits []edit
	size  int // of the edits; past maxEditBytes they are not held
}

// gitDiff lists every file of a patch, and shows the edits of those that changed least.
type gitDiff struct {
	files                 []*diffFile
	file                  *diffFile // nil outside a patch
	total, added, removed int

	left []int // the lines that the hunk still has, for each parent and then for the result
	next int   // the number in the result of the hunk's next line
	edit edit
}

var (
	diffStart  = pattern(`^diff --(git|cc|combined) (.+)`)
	hunkStart  = pattern(`^@@+ ((?:-\d+(?:,\d+)? )+\+(\d+)(?:,\d+)?) @@`)
	diffHeader = pattern(`^(index|(?:dis)?similarity index|(?:new|deleted) file mode|(?:old |new )?mode|(?:rename|copy) (?:from|to)|---|\+\+\+|Binary files|GIT binary) (.+)`)
	binaryData = pattern(`^(?:(?:literal|delta) \d+|[A-Za-z][!-~]{5,65}|)$`)
)

func (p *gitDiff) line(r *Report, text string) bool {
	if p.left != nil && p.hunkLine(text) {
		return true
	}
	p.endHunk()
	if m := diffStart().FindStringSubmatch(text); m != nil {
		p.endFile()
		r.recognise("git diff")
		p.file = &diffFile{FileChange: FileChange{Status: "M", Path: diffPath(m[2])}}
		if m[1] != "git" {
			p.file.Status, p.file.Path = "U", unquotePath(m[2])
		}
		return true
	}
	if p.file == nil {
		return false
	}
	if m := hunkStart().FindStringSubmatch(text); m != nil {
		p.next, _ = strconv.Atoi(m[2])
		for span := range strings.FieldsSeq(m[1]) {
			_, length, _ := strings.Cut(span, ",")
			n, _ := strconv.Atoi(cmp.Or(length, "1"))
			p.left = append(p.left, n)
		}
		return true
	}
	if m := diffHeader().FindStringSubmatch(text); m != nil {
		p.file.header(m[1], m[2])
		return true
	}
	if strings.HasPrefix(text, `\ `) || p.file.Binary && binaryData().MatchString(text) {
		return true
	}
	p.endFile()
	return false
}

func (c *FileChange) header(key, value string) {
	switch key {
	case "new file mode":
		c.Status = "A"
	case "deleted file mode":
		c.Status = "D"
	case "old mode":
		c.OldMode = value
	case "new mode":
		c.NewMode = value
	case "rename from", "copy from":
		c.Status, c.OldPath = strings.ToUpper(key[:1]), unquotePath(value)
	case "rename to", "copy to":
		c.Path = unquotePath(value)
	case "Binary files", "GIT binary":
		c.Binary = true
	}
}

// hunkLine goes by the hunk's lengths, since a changed line may look like a header.
func (p *gitDiff) hunkLine(text string) bool {
	if strings.HasPrefix(text, `\ `) {
		return true
	}
	parents := len(p.left) - 1
	marks := text[:min(parents, len(text))]
	if slices.Max(p.left) <= 0 || strings.Trim(marks, " +-") != "" {
		return false
	}
	removed, added := strings.Contains(marks, "-"), strings.Contains(marks, "+")
	for i := range parents {
		if i >= len(marks) || marks[i] == '-' || marks[i] == ' ' && !removed {
			p.left[i]--
		}
	}
	if (removed || added) && len(p.edit.text) <= maxEditBytes {
		p.edit.line = cmp.Or(p.edit.line, p.next)
		p.edit.text += "\n" + text
	}
	if removed {
		p.file.Removed++
		return true
	}
	if added {
		p.file.Added++
	}
	p.left[parents]--
	p.next++
	return true
}

func (p *gitDiff) endHunk() {
	f, e := p.file, p.edit
	p.left, p.edit = nil, edit{}
	if e.text == "" {
		return
	}
	if i := slices.IndexFunc(f.edits, func(seen edit) bool { return seen.text == e.text }); i >= 0 {
		f.edits[i].count++
	} else if f.size += len(e.text); f.size <= maxEditBytes {
		e.count = 1
		f.edits = append(f.edits, e)
	}
}

func (p *gitDiff) endFile() {
	if p.file == nil {
		return
	}
	p.total++
	p.added += p.file.Added
	p.removed += p.file.Removed
	if len(p.files) < maxDiffFiles {
		p.files = append(p.files, p.file)
	}
	p.file = nil
}

func (p *gitDiff) end(r *Report) {
	p.endHunk()
	p.endFile()
	if p.total == 0 {
		return
	}
	r.omit("context")
	room := maxEditBytes
	for _, f := range slices.SortedStableFunc(slices.Values(p.files), func(a, b *diffFile) int { return a.size - b.size }) {
		if f.Status != "D" && f.size <= room {
			room -= f.size
		} else if f.size > 0 {
			f.edits = nil
			r.omit("hunks")
		}
	}
	if p.total > 1 {
		r.note(fmt.Sprintf("%d files +%d -%d", p.total, p.added, p.removed))
	}
	for _, f := range p.files {
		r.Files = append(r.Files, f.FileChange)
		text := f.String()
		for _, e := range f.edits {
			text += fmt.Sprintf("\n@%d", e.line)
			if e.count > 1 {
				text += fmt.Sprintf(" ×%d", e.count)
			}
			text += e.text
		}
		r.note(text)
	}
	r.lostNotes += p.total - len(p.files)
}

// diffPath finds the new path in the two names that follow "diff --git". Names may hold spaces, so the
// middle is where they part, unless they differ.
func diffPath(names string) string {
	before, after := unquotePath(names[:len(names)/2]), unquotePath(names[len(names)/2+1:])
	if before == after { // --no-prefix
		return after
	}
	_, before, _ = strings.Cut(before, "/")
	if _, after, _ = strings.Cut(after, "/"); after != "" && before == after {
		return after
	}
	if i := max(strings.LastIndex(names, " b/"), strings.LastIndex(names, ` "b/`)); i >= 0 {
		return strings.TrimPrefix(unquotePath(names[i+1:]), "b/")
	}
	return names
}

// unquotePath undoes git's quoting of an unusual name.
func unquotePath(name string) string {
	plain, err := strconv.Unquote(name)
	if err != nil || name[0] != '"' {
		return name
	}
	return plain
}

// shownPath quotes a name that has control characters.
func shownPath(name string) string {
	if strings.ContainsFunc(name, unicode.IsControl) {
		return strconv.Quote(name)
	}
	return name
}
