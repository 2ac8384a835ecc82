package hosts

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// A part is something of ish's in a file of the host's.
type part struct {
	file string // with slashes
	editor
}

// An editor puts a part into a file's text, and takes it out. The text has no byte order mark, and is empty if there is no file.
type editor interface {
	// find fails if the text cannot be parsed. The others are called only if it can.
	find(text string) (presence, error)
	add(text string) string
	remove(text string) string
}

type presence int

const (
	missing presence = iota
	edited           // it is there, but not as this ish writes it
	current
)

func (p presence) String() string { return [...]string{"missing", "edited", "ok"}[p] }

// A wholeFile is a file that only ish writes.
type wholeFile string

func (w wholeFile) find(text string) (presence, error) {
	switch strings.TrimSpace(withLF(text)) {
	case "":
		return missing, nil
	case strings.TrimSpace(string(w)):
		return current, nil
	}
	return edited, nil
}

func (w wholeFile) add(string) string    { return string(w) }
func (w wholeFile) remove(string) string { return "" }

// A block is lines between two marks, at the end of a file that is somebody else's.
type block struct {
	begin, body, end string
	// defines, if not nil, parses the text and reports whether it has what the body says, between the marks or not.
	defines func(text string) (bool, error)
}

func markdownBlock() block {
	return block{begin: "<!-- ish:begin -->", body: instructions, end: "<!-- ish:end -->"}
}

func tomlBlock(body, table, key string) block {
	return block{begin: "# ish:begin", body: body, end: "# ish:end", defines: func(text string) (bool, error) {
		var settings object
		if err := toml.Unmarshal([]byte(text), &settings); err != nil {
			if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
				line, _ := syntax.Position()
				return false, fmt.Errorf("line %d: %w", line, err)
			}
			return false, err
		}
		entries, _ := settings[table].(object)
		return entries[key] != nil, nil
	}}
}

func (b block) find(text string) (presence, error) {
	_, rest, begins := strings.Cut(withLF(text), b.begin)
	body, _, ends := strings.Cut(rest, b.end)
	if begins && !ends {
		return missing, fmt.Errorf("it has %q without %q", b.begin, b.end)
	}
	if b.defines != nil {
		if defined, err := b.defines(text); err != nil || defined && !begins {
			return edited, err
		}
	}
	switch {
	case !begins:
		return missing, nil
	case body == "\n"+b.body:
		return current, nil
	}
	return edited, nil
}

func (b block) add(text string) string {
	gap := "\n"
	switch {
	case text == "":
		gap = ""
	case !strings.HasSuffix(text, "\n"):
		gap = "\n\n"
	}
	return text + withLineEndsOf(text, gap+b.begin+"\n"+b.body+b.end+"\n")
}

func (b block) remove(text string) string {
	before, rest, found := strings.Cut(text, b.begin)
	_, after, _ := strings.Cut(rest, b.end)
	newline := withLineEndsOf(text, "\n")
	if found && strings.HasSuffix(before, newline+newline) {
		before = strings.TrimSuffix(before, newline)
	}
	return before + strings.TrimPrefix(after, newline)
}

func withLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

func withLineEndsOf(model, text string) string {
	if strings.Contains(model, "\r\n") {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}
