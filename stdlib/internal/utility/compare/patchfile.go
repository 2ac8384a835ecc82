package compare

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// A filePatch is the part of a patch that concerns one file.
type filePatch struct {
	names   [2]string // the old and the new, as written; "" if there is none
	stamps  [2]string // what follows each name
	missing [2]bool   // the file does not exist before, or after
	hunks   []hunk
	leading []string // the text before the first hunk
	line    int      // the number of the line after that
	crlf    bool     // the patch itself has CRLF line ends

	git, renames, copies, binary bool
	modes                        [2]fs.FileMode
}

// A hunk is held as a unified one, whatever its format.
type hunk struct {
	start [2]int   // the lines before it, in the old file and the new
	lines []string // each begins with its sign
	title string
}

// side gives the lines but for those of one sign: without '+' those that it expects, and without '-' those that it leaves.
func (h hunk) side(without byte) []string {
	return slices.DeleteFunc(slices.Clone(h.lines), func(line string) bool { return line[0] == without })
}

func (h hunk) reversed() hunk {
	return hunk{[2]int{h.start[1], h.start[0]}, unify(h.side('-'), h.side('+')), h.title}
}

func (f *filePatch) reverse() {
	slices.Reverse(f.names[:])
	slices.Reverse(f.stamps[:])
	slices.Reverse(f.missing[:])
	slices.Reverse(f.modes[:])
	for i, h := range f.hunks {
		f.hunks[i] = h.reversed()
	}
}

// A patchReader finds the patches in a text, which may have other lines around them.
type patchReader struct {
	lines []string
	at    int
	crlf  bool
}

func (r *patchReader) peek(ahead int) string {
	if r.at+ahead >= len(r.lines) {
		return ""
	}
	line := r.lines[r.at+ahead]
	if text, ok := strings.CutSuffix(line, "\r\n"); ok && r.crlf {
		return text + "\n"
	}
	return line
}

// next gives nil when no patch is left.
func (r *patchReader) next(keepCRs bool) (*filePatch, error) {
	f, start := &filePatch{}, r.at
	for r.crlf = false; r.at < len(r.lines); r.at++ {
		if read := r.hunkReader(); read != nil {
			f.leading, f.line = r.lines[start:r.at], r.at+1
			f.crlf = f.crlf && !keepCRs
			for r.crlf = f.crlf; read != nil; read = r.hunkReader() {
				h, err := read()
				if err != nil {
					return nil, err
				}
				f.hunks = append(f.hunks, h)
			}
			return f, nil
		}
		if f.git && strings.HasPrefix(r.peek(0), "diff --git ") {
			break
		}
		f.readHeader(r.peek(0), r.lines[max(r.at-1, 0)])
	}
	if f.leading, f.line = r.lines[start:r.at], r.at+1; !f.git {
		return nil, nil
	}
	return f, nil
}

func (f *filePatch) readHeader(line, previous string) {
	text := strings.TrimRight(line, "\r\n")
	mode := func(prefix string) fs.FileMode {
		n, _ := strconv.ParseUint(text[len(prefix):], 8, 32)
		return fs.FileMode(n)
	}
	switch has := func(prefix string) bool { return strings.HasPrefix(text, prefix) }; {
	case has("diff --git "):
		if a, b, ok := strings.Cut(text[len("diff --git "):], " "); ok {
			*f = filePatch{git: true, names: [2]string{a, b}}
		}
	case has("+++ "), has("--- ") && strings.HasPrefix(previous, "*** "):
		f.readName(1, text[4:])
		f.crlf = strings.HasSuffix(line, "\r\n")
	case has("--- "), has("*** "):
		f.readName(0, text[4:])
	case !f.git:
	case has("new file mode "):
		f.missing[0], f.modes[1] = true, mode("new file mode ")
	case has("deleted file mode "):
		f.missing[1], f.modes[0] = true, mode("deleted file mode ")
	case has("old mode "):
		f.modes[0] = mode("old mode ")
	case has("new mode "):
		f.modes[1] = mode("new mode ")
	case has("rename from "):
		f.renames = true
	case has("copy from "):
		f.copies = true
	case has("GIT binary patch"), has("Binary files "):
		f.binary = true
	}
}

func (f *filePatch) readName(side int, text string) {
	name, stamp, found := strings.Cut(text, "\t")
	if quoted, err := strconv.QuotedPrefix(text); err == nil && text[0] == '"' {
		name, _ = strconv.Unquote(quoted)
	} else if !found {
		name, stamp, _ = strings.Cut(text, " ")
	}
	if stamp != "" {
		f.stamps[side] = "\t" + stamp
	}
	// diff -N dates a missing file at the start of 1970, in its own time zone.
	f.missing[side] = name == "/dev/null" || strings.HasPrefix(stamp, "1970-01-01 ") || strings.HasPrefix(stamp, "1969-12-31 ")
	if f.names[side] = name; name == "/dev/null" {
		f.names[side] = ""
	}
}
