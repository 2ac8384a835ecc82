package policy

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ish-lang/ish/internal/diag"
)

// readYAML gives the one document of source.
func readYAML(source *diag.Source) (*reader, *node) {
	r := newReader(source)
	root := r.place(1, 1)
	// YAML would end a line at these, and an editor may not, so a rule could hide in a comment.
	if i := strings.IndexAny(strings.ReplaceAll(r.source.Text, "\r\n", " \n"), "\r\u0085\u2028\u2029"); i >= 0 {
		r.fail(&node{at: diag.Range{Start: i, End: i}}, invalid("a line ends with neither LF nor CRLF"))
	}
	r.refuseNoBreakSpace()
	decoder := yaml.NewDecoder(strings.NewReader(r.source.Text))
	for documents := 0; r.err == nil; documents++ {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return r, root
		case err != nil:
			r.failYAML(err)
		case documents > 0:
			r.fail(r.place(document.Line, document.Column), invalid("a second document starts here").WithHint("remove the --- and merge the two"))
		default:
			root = r.fromYAML(document.Content[0])
		}
	}
	return r, root
}

// refuseNoBreakSpace finds one outside comments. Pasted text has them, and YAML would take it for part of a name.
func (r *reader) refuseNoBreakSpace() {
	start := 0
	for line := range strings.Lines(r.source.Text) {
		code, _, _ := strings.Cut(" "+line, " #")
		if i := strings.IndexRune(code, '\u00a0'); i >= 0 {
			at := diag.Range{Start: start + i - 1, End: start + i - 1}
			r.fail(&node{at: at}, invalid("this is a no-break space").WithHint(`type a plain space, or write \u00a0 in double quotes`))
			return
		}
		start += len(line)
	}
}

// failYAML reports a syntax error, whose line is only to be had from its text.
func (r *reader) failYAML(err error) {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if where, rest, ok := strings.Cut(message, ": "); ok {
		if n, err := strconv.Atoi(strings.TrimPrefix(where, "line ")); err == nil {
			message, line = rest, n
		}
	}
	bad := invalid("malformed YAML: %s", message)
	if strings.Contains(message, "alphabetic or numeric") || strings.Contains(message, "unknown anchor") {
		bad.WithHint("put a string that starts with * in quotes")
	}
	at := r.place(line, 1)
	if strings.HasPrefix(strings.TrimLeft(r.source.Text[at.at.Start:], " "), "\t") {
		bad.WithHint("indent with spaces, not tabs")
	}
	r.fail(at, bad)
}

func (r *reader) fromYAML(y *yaml.Node) *node {
	n := r.place(y.Line, y.Column)
	if n.text = y.Value; strings.HasPrefix(r.source.Text[n.at.Start:], n.text) {
		n.at.End += len(n.text)
	}
	if y.Kind == yaml.AliasNode || y.Style&yaml.TaggedStyle != 0 {
		r.fail(n, invalid("aliases and tags are not supported").WithHint("write the value out, in quotes if it starts with * or !"))
		return n
	}
	switch y.ShortTag() {
	case "!!map":
		n.kind = mapping
	case "!!seq":
		n.kind = list
	case "!!int", "!!float":
		n.kind = number
	case "!!bool":
		n.kind = boolean
	case "!!null":
	default:
		n.kind = text
	}
	for _, item := range y.Content {
		n.items = append(n.items, r.fromYAML(item))
	}
	return n
}
