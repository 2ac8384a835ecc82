package edit

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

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
	re, err := compileMultiline(r.Find)
	if err != nil {
		return nil, err
	}
	if err := checkReferences(r.With, re); err != nil {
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
		expanded := re.ExpandString(nil, r.With, text, match)
		if err := meter.Reserve(len(expanded)); err != nil {
			return nil, err
		}
		splices = append(splices, splice{match[0], match[1], string(expanded)})
	}
	return splices, nil
}

func compileMultiline(expr string) (*regexp.Regexp, error) {
	if _, err := pattern.Compile(expr); err != nil { // so that an error shows it as it was written
		return nil, err
	}
	return pattern.Compile("(?m)" + expr)
}

var reference = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$\$|\$\{([\pL\pN_]+)\}|\$([\pL\pN_]+|&)|\\([1-9])`)
})

// checkReferences refuses what [regexp.Regexp.Expand] would silently drop, or leave as text.
func checkReferences(template string, re *regexp.Regexp) error {
	for _, m := range reference().FindAllStringSubmatch(template, -1) {
		name := m[1] + m[2] + m[3]
		n, err := strconv.Atoi(name)
		isGroup := err == nil && n <= re.NumSubexp() && name == strconv.Itoa(n) || re.SubexpIndex(name) >= 0
		switch afterBackslash := m[3] != ""; {
		case afterBackslash && isGroup:
			return diag.New(diag.BadArg, "%s does not stand for a group in a replacement", m[0]).WithHint("write $%s", name)
		case !afterBackslash && !isGroup && name != "":
			return diag.New(diag.BadArg, "the replacement uses %s, but the pattern has no such group", m[0]).
				WithHint("$0 is the whole match and $$ a dollar sign; before more text, write '${1}' in single quotes")
		}
	}
	return nil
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
