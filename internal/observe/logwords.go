package observe

import (
	"iter"
	"strings"
)

// A logWord is a run of letters and digits, in its place in a line.
type logWord struct {
	text          string
	previous      string // the word before, in lower case
	before, after string // the rest of the line
}

func logWords(line string) iter.Seq[logWord] {
	inWord := func(c byte) bool { return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' }
	return func(yield func(logWord) bool) {
		previous := ""
		for end := 0; end < len(line); end++ {
			start := end
			for end < len(line) && inWord(line[end]) {
				end++
			}
			if start == end {
				continue
			}
			if !yield(logWord{line[start:end], previous, line[:start], line[end:]}) {
				return
			}
			previous = strings.ToLower(line[start:end])
		}
	}
}

func (w logWord) follows(marks string) bool {
	return w.before != "" && strings.IndexByte(marks, w.before[len(w.before)-1]) >= 0
}

func (w logWord) precedes(marks string) bool {
	return w.after != "" && strings.IndexByte(marks, w.after[0]) >= 0
}

const decimalDigits = "0123456789"

// varies reports whether w is a number or an id, which differs between repeats of one event.
func (w logWord) varies() bool {
	if !strings.ContainsAny(w.text, decimalDigits) {
		hex := strings.Trim(w.text, "abcdef") == ""
		return hex && (len(w.text) >= 7 || len(w.text) == 4 && w.follows("-"))
	}
	return !w.isCode() && !w.isLineNumber() && !w.isHTTPStatus() && !w.isPort()
}

// isCode reports whether w tells one kind of failure from another, as in "TS2345" and "exit code 137".
func (w logWord) isCode() bool {
	letters := strings.TrimRight(w.text, decimalDigits)
	if letters != "" {
		capitals := strings.Trim(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
		return capitals && len(w.text)-len(letters) >= 3 && len(w.text) <= 7 && w.follows(" [(")
	}
	switch w.previous {
	case "code", "status", "errno", "signal", "exit", "error", "sqlstate", "ora":
		return len(w.text) <= 5 && !w.precedes("-/:.")
	}
	return false
}

var sourceExtension = pattern(`^(?:[cm]?[jt]sx?|py|go|rs|java|kt|scala|rb|php|cs|swift|exs?|lua|pl|[ch](?:pp|c)?|i?sh|sql|tf|vue|s?css|html|md|ya?ml|toml|json|xml)$`)

func (w logWord) isLineNumber() bool {
	if w.previous == "line" || w.previous == "" && w.precedes(":") {
		return true
	}
	return w.follows(":(") && sourceExtension().MatchString(w.previous)
}

var beforeHTTPStatus = pattern(`(?:HTTP/[\d.]+"?|\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) +/\S*(?: -+>?)?|[sS]tatus(?:_?[cC]ode)?"?[=:]) *"?$`)

func (w logWord) isHTTPStatus() bool {
	const reach = 200 // so that a line of many numbers takes linear time
	return len(w.text) == 3 && w.text >= "100" && w.text <= "599" && strings.Trim(w.text, decimalDigits) == "" &&
		w.follows(` "=:`) && beforeHTTPStatus().MatchString(w.before[max(0, len(w.before)-reach):])
}

var beforePort = pattern(`(?:\d\.\d+\.\d+|localhost|\]):$`)

// isPort reports whether w is the port of a service. Those of clients, which vary, have five digits.
func (w logWord) isPort() bool {
	const reach = 16
	return len(w.text) <= 4 && w.follows(":") && beforePort().MatchString(w.before[max(0, len(w.before)-reach):])
}

// logShape gives the words that repeats of a line have in common.
func logShape(line string) (shape []string) {
	for w := range logWords(line) {
		if !w.varies() {
			shape = append(shape, w.text)
		}
	}
	return shape
}
