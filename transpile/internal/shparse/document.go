package shparse

import (
	"bytes"
	"strings"
)

// spareDelimiter stands in for a delimiter that the parser would not find, or would find too soon.
const spareDelimiter = "__ish_end_of_document__"

// documentLevels is how many levels of nesting a here-document counts for,
// since each one within another has the text read once more.
const documentLevels = 25

// A document is a here-document whose body is yet to come.
type document struct {
	word              int // the index of the edit that is kept for its delimiter
	delimiter         string
	quoted, stripTabs bool
}

// delimiter reads the word after <<.
func (r *commandReader) delimiter(stripTabs bool) {
	start := r.mark()
	r.word("")
	word := strings.ReplaceAll(r.since(start), "\\\n", "")
	if word == "" {
		return
	}
	d := document{word: start.edits, quoted: strings.ContainsAny(word, `\'"`), stripTabs: stripTabs}
	d.delimiter, _ = unquote(word)
	r.rewrite(start, word)
	if d.delimiter == "" || strings.ContainsAny(word, "$`(") || hideRawBytes(word) != word {
		r.rename(&d)
	}
	r.documents = append(r.documents, d)
	r.hasDocs = true
}

func (r *commandReader) rename(d *document) {
	word := spareDelimiter
	if d.quoted {
		word = "'" + word + "'"
	}
	r.edits[d.word].draft = verbatim(word)
}

// documentBodies reads the here-documents that the last line announced.
func (r *commandReader) documentBodies() {
	for _, d := range r.documents {
		length, closing := r.measure(d)
		body := string(r.rest()[:length])
		start := r.here()
		r.take(length)
		if !d.quoted {
			r.mendDocument(body, start)
		}
		// The parser looks for the delimiter after each expansion too.
		if strings.Contains(body, d.delimiter+"\n") || strings.HasSuffix(body, d.delimiter) {
			r.rename(&d)
		}
		if r.out[r.here()-1] != '\n' || !d.quoted && endsInEscape(strings.TrimSuffix(body, "\n")) {
			r.insert(r.here(), "\n")
		}
		end := r.mark()
		r.take(closing)
		delimiter, _ := unquote(r.edits[d.word].text)
		if strings.TrimLeft(r.since(end), "\t") != delimiter+"\n" {
			r.rewrite(end, delimiter+"\n")
		}
	}
	r.documents = nil
}

// measure looks ahead for the lengths of a document's body and of its closing line.
func (r *commandReader) measure(d document) (body, closing int) {
	var line []byte
	end := 0
	for part := range bytes.Lines(r.rest()) {
		end += len(part)
		text, ended := bytes.CutSuffix(part, []byte("\n"))
		if d.stripTabs && len(line) == 0 {
			text = bytes.TrimLeft(text, "\t")
		}
		if !d.quoted && ended && endsInEscape(text) {
			line = append(line, text[:len(text)-1]...)
			continue
		}
		line = append(line, text...)
		if tail, ok := bytes.CutPrefix(line, []byte(d.delimiter)); ok {
			if len(tail) == 0 {
				return body, end - body
			}
			if r.inSubstitution && tail[0] == ')' {
				return body, bytes.Index(r.rest()[body:], []byte(d.delimiter+")")) + len(d.delimiter)
			}
		}
		body, line = end, line[:0]
	}
	return end, 0
}

func endsInEscape[T string | []byte](line T) bool {
	n := 0
	for n < len(line) && line[len(line)-1-n] == '\\' {
		n++
	}
	return n%2 == 1
}

// mendDocument mends the expansions in a body that was read from start on.
func (s *scanner) mendDocument(body string, start int) {
	if !strings.ContainsAny(body, "$`\\") {
		return
	}
	s.deferrable = true
	// With no aliases, the inner edits index the body as it stands.
	inner := s.inner(body, &shellState{posix: s.shell.posix})
	inner.careful = s.careful
	inner.depth += documentLevels
	inner.documentText()
	broken := inner.refusal != nil || inner.unbalanced
	if !broken && s.careful {
		mended, _ := inner.draft()
		broken = !parses(mended, parseDocument)
	}
	if broken {
		s.replace(start, s.here(), badSubstitution+"\n")
		return
	}
	for _, e := range inner.edits {
		s.edits = append(s.edits, edit{start + e.start, start + e.end, e.draft})
	}
}

func (s *scanner) documentText() {
	for !s.done() {
		s.unit(inDocument)
	}
}
