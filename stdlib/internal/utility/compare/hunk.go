package compare

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

func (r *patchReader) hunkReader() func() (hunk, error) {
	switch line, next := r.peek(0), r.peek(1); {
	case strings.HasPrefix(line, "@@ -"):
		return r.unified
	case strings.HasPrefix(line, "***************") && strings.HasPrefix(next, "*** "):
		return r.copied
	case len(line) > 3 && len(strings.Trim(line, "0123456789,\r\n")) == 1 && strings.ContainsAny(line[1:], "acd") &&
		(strings.HasPrefix(next, "< ") || strings.HasPrefix(next, "> ")):
		return r.normal
	}
	return nil
}

func (r *patchReader) malformed() error {
	if r.at >= len(r.lines) {
		return errors.New("unexpected end of file in patch")
	}
	return fmt.Errorf("malformed patch at line %d: %s", r.at+1, r.peek(0))
}

// pair reads "3,4". If the second number is left out, it is -1.
func pair(text string) (first, second int, ok bool) {
	a, b, found := strings.Cut(text, ",")
	x, errA := strconv.ParseUint(a, 10, 31)
	y, errB := strconv.ParseUint(b, 10, 31)
	if !found {
		return int(x), -1, errA == nil
	}
	return int(x), int(y), errA == nil && errB == nil
}

// take gives a line of a hunk, less its newline if a note follows that it has none.
func (r *patchReader) take() string {
	line := strings.TrimSuffix(r.peek(0), "\n")
	if r.at++; strings.HasPrefix(r.peek(0), `\`) {
		r.at++
		return line
	}
	return line + "\n"
}

func (r *patchReader) unified() (h hunk, err error) {
	ranges, title, _ := strings.Cut(strings.TrimRight(r.peek(0)[len("@@ -"):], "\r\n"), " @@")
	older, newer, _ := strings.Cut(ranges, " +")
	var left [2]int
	for i, text := range [...]string{older, newer} {
		first, count, ok := pair(text)
		if !ok {
			return h, r.malformed()
		}
		if h.start[i], left[i] = first, max(count, -count); count != 0 {
			h.start[i] = max(first-1, 0)
		}
	}
	h.title = title
	for r.at++; left != [2]int{}; {
		line, bare := r.peek(0), ""
		if line == "\n" || strings.HasPrefix(line, "\t") || line == "" && left[0] == left[1] && left[0] <= 3 { // editors drop blanks
			bare = " "
		}
		switch sign := (bare + line + "?")[0]; {
		case sign == ' ' && left[0] > 0 && left[1] > 0:
			left[0], left[1] = left[0]-1, left[1]-1
		case sign == '-' && left[0] > 0:
			left[0]--
		case sign == '+' && left[1] > 0:
			left[1]--
		default:
			return h, r.malformed()
		}
		h.lines = append(h.lines, bare+r.take())
	}
	r.at = min(r.at, len(r.lines))
	return h, nil
}

// marked takes the lines that begin with one of some marks and a space, and drops the space.
func (r *patchReader) marked(marks string) (lines []string) {
	for line := r.peek(0); len(line) > 2 && strings.IndexByte(marks, line[0]) >= 0 && line[1] == ' '; line = r.peek(0) {
		lines = append(lines, line[:1]+r.take()[2:])
	}
	return lines
}

func (r *patchReader) normal() (h hunk, err error) {
	line := strings.TrimSpace(r.peek(0))
	verb := strings.IndexAny(line, "acd")
	older, _, okOlder := pair(line[:verb])
	newer, _, okNewer := pair(line[verb+1:])
	if !okOlder || !okNewer {
		return h, r.malformed()
	}
	r.at++
	removed := r.marked("<")
	if line[verb] == 'c' && strings.HasPrefix(r.peek(0), "---") {
		r.at++
	}
	added := r.marked(">")
	return hunk{start: [2]int{max(0, older-min(len(removed), 1)), max(0, newer-min(len(added), 1))}, lines: unify(removed, added)}, nil
}

func (r *patchReader) copied() (h hunk, err error) {
	r.at++
	var halves [2][]string
	for i, marks := range [...]string{" !-", " !+"} {
		first, _, ok := pair(strings.Trim(r.peek(0), "*- \r\n"))
		if !ok {
			return h, r.malformed()
		}
		r.at++
		h.start[i], halves[i] = first, r.marked(marks)
	}
	h.lines = unify(halves[0], halves[1])
	for i, other := range []byte("+-") {
		h.start[i] = max(0, h.start[i]-min(len(h.side(other)), 1))
	}
	return h, nil
}

// unify merges the halves of a hunk. A line of either is a change unless it begins with a space.
func unify(older, newer []string) (lines []string) {
	for len(older)+len(newer) > 0 {
		switch {
		case len(older) > 0 && older[0][0] != ' ':
			lines, older = append(lines, "-"+older[0][1:]), older[1:]
		case len(newer) > 0 && newer[0][0] != ' ':
			lines, newer = append(lines, "+"+newer[0][1:]), newer[1:]
		case len(older) == 0:
			lines, newer = append(lines, newer[0]), newer[1:]
		default:
			lines, older, newer = append(lines, older[0]), older[1:], newer[min(1, len(newer)):]
		}
	}
	return lines
}
