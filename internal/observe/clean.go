package observe

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// maxLine is how many bytes of a line are read.
const maxLine = 16 << 10

// pattern compiles a regular expression when it is first used, and not as the process starts.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var escapeSequence = pattern(`\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\a\x1b\n]*(?:\a|\x1b\\)|[ -/]*[0-~])`)

func withoutEscapes(text string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	return escapeSequence().ReplaceAllString(text, "")
}

// clean gives the text of a line, of which excess bytes were not read.
func clean(line []byte, excess int) string {
	text := withoutEscapes(strings.ToValidUTF8(string(line), "\uFFFD"))
	// What a carriage return goes back over is progress.
	text = strings.TrimRight(text, "\r")
	text = text[strings.LastIndexByte(text, '\r')+1:]
	text = strings.Map(func(c rune) rune {
		if c < ' ' && c != '\t' || c == 0x7f || c == '\uFEFF' {
			return -1
		}
		return c
	}, text)
	if excess > 0 {
		text += fmt.Sprintf("… (%d more bytes)", excess)
	}
	return text
}
