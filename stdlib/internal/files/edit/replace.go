package edit

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/pattern"
)

// A Replacement puts new text in the place of every match.
type Replacement struct {
	Find, With string
	Regex      bool // Find is a regular expression, and With may name its groups
	Count      int  // how many matches there must be; zero for any number but none
}

const (
	bytesPerMatch  = 128
	maxListedLines = 10
)

// Replace makes a replacement and counts its matches.
func (d *Document) Replace(r Replacement) (int, error) {
	if r.Find == "" {
		return 0, emptySearch()
	}
	if err := d.admit(r.With); err != nil {
		return 0, err
	}
	text := d.text
	splices, err := r.find(text, d.meter)
	// Whoever asks for a CR means the line ends themselves, and gets exactly the bytes given.
	exact := strings.Contains(r.Find, "\r") || r.Regex && len(splices) == 0 && strings.Contains(r.Find, `\r`)
	if exact {
		text = d.withLineEnds()
		splices, err = r.find(text, d.meter)
	}
	switch {
	case err != nil:
		return 0, err
	case len(splices) == 0 && r.Regex:
		return 0, d.NoMatch(r.Find)
	case len(splices) == 0:
		return 0, d.NotFound(r.Find)
	case r.Count != 0 && len(splices) != r.Count:
		return 0, d.wrongCount(r, text, splices)
	case exact:
		return len(splices), d.applyExactly(text, splices)
	default:
		return len(splices), d.apply(splices)
	}
}

func (r Replacement) find(text string, meter value.Meter) ([]splice, error) {
	if r.Regex {
		return r.findPattern(text, meter)
	}
	count := strings.Count(text, r.Find)
	if err := meter.Reserve(count * bytesPerMatch); err != nil {
		return nil, err
	}
	splices, end := make([]splice, count), 0
	for i := range splices {
		start := end + strings.Index(text[end:], r.Find)
		end = start + len(r.Find)
		splices[i] = splice{start, end, r.With}
	}
	return splices, nil
}

func (r Replacement) findPattern(text string, meter value.Meter) ([]splice, error) {
	re, err := pattern.CompileMultiline(r.Find)
	if err != nil {
		return nil, err
	}
	template, err := pattern.ParseTemplate(r.With, re)
	if err != nil {
		return nil, err
	}
	// The matches cannot be taken one at a time, so their limit doubles until it is enough.
	var matches [][]int
	for limit := 1 << 16; matches == nil || len(matches) == limit/2; limit *= 2 {
		if err := meter.Reserve(limit * bytesPerMatch); err != nil {
			return nil, err
		}
		if matches = re.FindAllStringSubmatchIndex(text, limit); matches == nil {
			return nil, nil
		}
	}
	splices := make([]splice, 0, len(matches))
	for _, match := range matches {
		if match[0] == len(text) && strings.HasSuffix(text, "\n") && !strings.Contains(r.Find, `\z`) {
			break // ^ and $ match here too, but no line starts after the last line end
		}
		expanded := value.Buffer{Meter: meter}
		if err := cmp.Or(template.Expand(&expanded, text, match), meter.Reserve(len(expanded.String()))); err != nil {
			return nil, err
		}
		splices = append(splices, splice{match[0], match[1], expanded.String()})
	}
	return splices, nil
}

// applyExactly makes splices on the text with its real line ends.
func (d *Document) applyExactly(text string, splices []splice) error {
	raw := Document{meter: d.meter, text: text, crlf: make([]bool, len(d.crlf))}
	if err := raw.apply(splices); err != nil {
		return err
	}
	d.text, d.crlf = splitLineEnds(raw.withLineEnds())
	return nil
}

// NoMatch makes the error for a regular expression that matches nowhere.
func (d *Document) NoMatch(expr string) *diag.Error {
	err := diag.New(diag.NotFound, "nothing in %s matches %s", d.name, quote(expr))
	if start := strings.Index(d.text, expr); start >= 0 {
		return err.WithHint("line %d has it as plain text, which needs no regex", d.lineAt(start))
	}
	return err
}

func (d *Document) wrongCount(r Replacement, text string, splices []splice) error {
	var lines []string
	for _, s := range splices[:min(len(splices), maxListedLines)] {
		lines = append(lines, strconv.Itoa(strings.Count(text[:s.start], "\n")+1))
	}
	if len(splices) > len(lines) {
		lines = append(lines, "…")
	}
	err := diag.New(diag.BadArg, "count is %d, but %s has %d of %s (line %s)",
		r.Count, d.name, len(splices), quote(r.Find), strings.Join(lines, ", ")).
		With("expected", r.Count).With("got", len(splices))
	if len(splices) > r.Count {
		return err.WithHint("include more of the text around the one that you mean")
	}
	return err
}
