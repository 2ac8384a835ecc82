package shell

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/shell/brace"
	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/internal/value"
)

// A Piece is what some text or an expansion adds to a word of Zsh.
type Piece struct {
	Texts   []string // the first joins what comes before, and the last what follows
	Elided  bool     // an empty word is dropped, unless another piece keeps it
	Split   bool     // at IFS
	Crossed bool     // each text joins both sides
	Wild    bool     // it may have wildcards
	Bare    bool     // and braces
	Tilde   bool     // a ~ or = that starts a word has yet to be expanded
}

// The tags of the parts of a word.
const (
	plainPart = iota
	wildPart
	tildePart // wild too
)

// A draft is a word in progress.
type draft struct {
	parts []brace.Part
	kept  bool // even if it is empty
}

func (d draft) with(text string, from *Piece, kept bool) draft {
	part := brace.Part{Text: text, Syntax: from.Bare}
	if from.Tilde {
		part.Tag = tildePart
	} else if from.Wild {
		part.Tag = wildPart
	}
	if text != "" {
		d.parts = append(slices.Clip(d.parts), part)
	}
	return draft{d.parts, d.kept || kept || text != ""}
}

// Words gives the arguments that the pieces of one word make.
func (p *Proc) Words(pieces []Piece) (words []string, err error) {
	var done []draft
	open := []draft{{}}
	for i := range pieces {
		piece := &pieces[i]
		texts, kept := piece.Texts, func(int) bool { return !piece.Elided }
		if piece.Split {
			if texts, kept = p.splitWithEdges(strings.Join(texts, p.Joiner())); len(texts) == 0 {
				continue
			}
		}
		if err := p.Host.Budget().Reserve(value.Product(int64(len(open)), int64(len(texts)*(i+1)*2*value.Size))); err != nil {
			return nil, err
		}
		var next []draft
		for _, d := range open {
			switch {
			case piece.Crossed:
				for n, text := range texts {
					next = append(next, d.with(text, piece, kept(n)))
				}
			case len(texts) == 0:
				next = append(next, d)
			default:
				next = append(next, d.with(texts[0], piece, kept(0)))
			}
		}
		for n := 1; n < len(texts) && !piece.Crossed; n++ {
			done, next = append(done, next...), append(next[:0], draft{}.with(texts[n], piece, kept(n)))
		}
		open = next
	}
	for _, d := range append(done, open...) {
		if d.kept {
			if words, err = p.finishWord(words, d.parts); err != nil {
				return nil, err
			}
		}
	}
	return words, nil
}

// splitWithEdges splits at IFS. White space at either end gives an empty field that is not kept, but parts its neighbours.
func (p *Proc) splitWithEdges(text string) (fields []string, kept func(int) bool) {
	isBlank := func(r rune, _ int) bool {
		return strings.ContainsRune(defaultIFS, r) && strings.ContainsRune(p.IFS(), r)
	}
	fields = p.SplitAtIFS(text)
	first, end := 0, len(fields)
	if isBlank(utf8.DecodeRuneInString(text)) {
		fields, first, end = slices.Insert(fields, 0, ""), 1, end+1
	}
	if isBlank(utf8.DecodeLastRuneInString(text)) {
		fields = append(fields, "")
	}
	return fields, func(n int) bool { return first <= n && n < end }
}

// finishWord appends what braces, tildes and wildcards make of a word.
func (p *Proc) finishWord(to []string, parts []brace.Part) (_ []string, err error) {
	const most = 1 << 20
	words := [][]brace.Part{parts}
	if slices.ContainsFunc(parts, func(part brace.Part) bool { return part.Syntax }) && !p.Options.Has(IgnoreBraces) {
		if words, err = brace.Expand(parts, brace.Options{Classes: p.Options.Has(BraceCCL), Most: most}); err != nil {
			return nil, diag.New(diag.BudgetExceeded, "%w", err).With("limit", "memory")
		}
	}
	for _, word := range words {
		if err := p.Host.Budget().Reserve(len(word) * value.Size); err != nil {
			return nil, err
		}
		wild := slices.ContainsFunc(word, func(part brace.Part) bool { return part.Tag != plainPart })
		var text strings.Builder
		for _, part := range word {
			if wild && part.Tag == plainPart {
				part.Text = wildcard.QuoteZsh(part.Text)
			}
			text.WriteString(part.Text)
		}
		pattern := text.String()
		if !wild {
			to = append(to, pattern)
			continue
		}
		if slices.ContainsFunc(word, func(part brace.Part) bool { return part.Tag == tildePart }) {
			if pattern, err = p.expandFolders(pattern); err != nil {
				return nil, err
			}
		}
		if to, err = p.GlobZsh(to, pattern); err != nil {
			return nil, err
		}
	}
	return to, nil
}

// expandFolders expands ~ and = at the start of a pattern. Under MAGIC_EQUAL_SUBST it does so after = and each later colon too.
func (p *Proc) expandFolders(pattern string) (string, error) {
	runs := []string{pattern}
	if at := strings.IndexByte(pattern, '='); at > 0 && p.Options.Has(MagicEqualSubst) {
		runs = append([]string{pattern[:at+1]}, strings.SplitAfter(pattern[at+1:], ":")...)
	}
	for i, run := range runs {
		end := strings.IndexAny(run+":", map[bool]string{true: "/:(", false: ":("}[strings.HasPrefix(run, "~")])
		if strings.IndexAny(run, "~=") != 0 || wildcard.HasZsh(run[:end], 0) {
			continue
		}
		folder, err := p.ZshTilde(wildcard.UnquoteZsh(run[:end]))
		if err != nil {
			return "", err
		}
		runs[i] = wildcard.QuoteZsh(folder) + run[end:]
	}
	return strings.Join(runs, ""), nil
}

// ZshTilde expands the ~name or =command that a text starts with.
func (p *Proc) ZshTilde(text string) (string, error) {
	if command, ok := strings.CutPrefix(text, "="); ok && command != "" && p.Options.Has(Equals) {
		if path, isSet, _ := p.specialElement("commands", command); isSet {
			return path, nil
		}
		if strings.Contains(command, "/") {
			return command, nil
		}
		return text, p.unmatched("%s not found", command)
	}
	prefix, _, _ := strings.Cut(text, "/")
	name, ok := strings.CutPrefix(prefix, "~")
	if !ok {
		return text, nil
	}
	folder, named := p.NamedDirs.Get(name)
	_, notNumber := strconv.Atoi(name)
	switch v := p.Declared(name); {
	case named:
	case v.IsSet() && !v.Is(Indexed|Associative) && strings.HasPrefix(v.text, "/"):
		folder = v.text
	default:
		folder = p.Tilde(prefix)
	}
	switch {
	case folder != prefix:
		return folder + text[len(prefix):], nil
	case notNumber == nil:
		return text, p.unmatched("not enough directory stack entries.")
	case IsName(strings.NewReplacer("-", "_", ".", "_").Replace(name)):
		return text, p.unmatched("no such user or named directory: %s", name)
	}
	return text, nil
}

func (p *Proc) unmatched(format string, args ...any) error {
	if !p.Options.Has(NoMatch) {
		return nil
	}
	return Faultf(format, args...)
}
