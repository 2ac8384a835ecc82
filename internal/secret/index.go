package secret

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
)

const minKnown = 8

// An index tells from three bytes whether a secret can start at them.
type index struct {
	starts [1 << 16]bool // by hash
	known  [256][]string // by first byte, the longest first
	shapes [256][]shape  // by first byte
}

func hash(a, b, c byte) uint16 {
	return uint16((uint32(a) | uint32(b)<<8 | uint32(c)<<16) * 0x9e3779b1 >> 16)
}

func newIndex(known []string) *index {
	x := new(index)
	for _, sh := range allShapes() {
		x.starts[hash(sh.prefix[0], sh.prefix[1], sh.prefix[2])] = true
		x.shapes[sh.prefix[0]] = append(x.shapes[sh.prefix[0]], sh)
	}
	var all []string
	for _, value := range known {
		all = append(all, spellings(strings.TrimSpace(value))...)
	}
	slices.SortFunc(all, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for _, v := range slices.Compact(all) {
		x.starts[hash(v[0], v[1], v[2])] = true
		x.known[v[0]] = append(x.known[v[0]], v)
	}
	return x
}

// spellings gives the forms in which a value is likely to be printed. None has
// a line break: a value of several lines is known by its telling parts.
func spellings(value string) []string {
	if isPlain(value) {
		return nil
	}
	forms := []string{inJSON(value, false), inJSON(value, true), url.QueryEscape(value), url.PathEscape(value)}
	forms = append(forms, strings.ReplaceAll(forms[0], "/", `\/`))
	isDocument := json.Valid([]byte(value))
	if !isDocument && !strings.Contains(value, "\n") {
		return append(forms, value)
	}
	for line := range strings.Lines(value) {
		line = strings.TrimSpace(line)
		if !isDocument && !strings.Contains(line, `"`) {
			if !isPlain(line) && !strings.HasPrefix(line, "-----") {
				forms = append(forms, line)
			}
			continue
		}
		for field := range strings.SplitSeq(line, `"`) {
			if isRandom(field) && !strings.ContainsAny(field, `\ ,`) {
				forms = append(forms, field)
			}
		}
	}
	return forms
}

func inJSON(value string, escapeHTML bool) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(escapeHTML)
	_ = encoder.Encode(value) // a string always encodes
	return b.String()[1 : b.Len()-2]
}

// isPlain reports whether a value might as well be ordinary text: a word, a number or a path.
func isPlain(value string) bool {
	switch {
	case len(value) < minKnown, strings.HasPrefix(value, "[REDACTED"), strings.Trim(value, value[:1]) == "":
		return true
	case hasAnyPrefix(value, "/", "~/", "./") && (strings.ContainsAny(value, "._-") || !isRandom(value)):
		return true
	case every(value, func(c byte) bool { return isDigit(c) || c == '.' }):
		return true
	}
	return len(value) < 16 && isLetter(value[0]) && (every(value[1:], isLower) || every(value, isUpper))
}
