package shell

import (
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/shell/wildcard"
)

const defaultIFS = " \t\n"

// IFS gives the characters that part fields.
func (p *Proc) IFS() string {
	if ifs, isSet := p.Lookup("IFS"); isSet {
		return ifs
	}
	return defaultIFS
}

// Joiner gives what "$*" puts between its parts.
func (p *Proc) Joiner() string {
	ifs := p.IFS()
	_, size := utf8.DecodeRuneInString(ifs)
	return ifs[:size]
}

// Fields turns the pieces of a word into arguments, by splitting and globbing.
type Fields struct {
	proc *Proc
	done []string
	err  error

	text, pattern strings.Builder // of the field in progress
	started       bool
	wild          bool // its unquoted text may hold a wildcard
	afterBlank    bool // white space ended the last field, so one other separator ends none
}

// Fields starts a word.
func (p *Proc) Fields() *Fields { return &Fields{proc: p} }

// Quoted adds text that stands for itself.
func (f *Fields) Quoted(text string) {
	f.text.WriteString(text)
	if f.proc.zsh {
		f.pattern.WriteString(wildcard.QuoteZsh(text))
	} else {
		f.pattern.WriteString(wildcard.Quote(text))
	}
	f.started, f.afterBlank = true, false
}

// Bare adds text that may hold wildcards.
func (f *Fields) Bare(text string) {
	if text == "" {
		return
	}
	f.text.WriteString(text)
	f.pattern.WriteString(text)
	f.started, f.afterBlank, f.wild = true, false, f.wild || strings.ContainsAny(text, "*?[(") || f.proc.zsh && strings.ContainsAny(text, "|<^#")
}

// Split adds the result of an expansion outside quotes.
func (f *Fields) Split(text string) {
	ifs := f.proc.IFS()
	for {
		i := strings.IndexAny(text, ifs)
		if i < 0 {
			f.Bare(text)
			return
		}
		f.Bare(text[:i])
		_, size := utf8.DecodeRuneInString(text[i:])
		switch blank := strings.IndexByte(" \t\n\r\f\v", text[i]) >= 0; {
		case f.started:
			f.Break()
			f.afterBlank = blank
		case blank:
		case f.afterBlank:
			f.afterBlank = false
		default:
			f.done = append(f.done, "")
		}
		text = text[i+size:]
	}
}

// SplitAll adds $@ or its like outside quotes.
func (f *Fields) SplitAll(texts []string) {
	if joiner := f.proc.Joiner(); joiner != "" {
		f.Split(strings.Join(texts, joiner))
		return
	}
	for i, text := range texts {
		if i > 0 {
			f.Break()
		}
		f.Bare(text)
	}
}

// Break ends the field in progress, if there is one.
func (f *Fields) Break() {
	if !f.started {
		return
	}
	if f.wild && f.err == nil {
		f.done, f.err = f.proc.glob(f.done, f.pattern.String(), f.text.String())
	} else {
		f.done = append(f.done, f.text.String())
	}
	f.text.Reset()
	f.pattern.Reset()
	f.started, f.wild = false, false
}

// Done gives the arguments.
func (f *Fields) Done() ([]string, error) {
	f.Break()
	return f.done, f.err
}

// PatternFlags gives the flags that the options and the locale set for any pattern.
func (p *Proc) PatternFlags() (flags wildcard.Flags) {
	if p.Options.Has(ExtGlob) {
		flags |= wildcard.Extended
	}
	if p.CountsBytes() {
		flags |= wildcard.Bytes
	}
	return flags
}

// glob appends the paths that match a pattern, or else what the options ask for.
func (p *Proc) glob(to []string, pattern, text string) ([]string, error) {
	if p.zsh {
		return p.GlobZsh(to, pattern)
	}
	flags := p.PatternFlags()
	if p.Options.Has(NoGlob) || !wildcard.Has(pattern, flags) {
		return append(to, text), nil
	}
	if p.Options.Has(NoCaseGlob) {
		flags |= wildcard.FoldCase
	}
	paths, err := wildcard.Glob(folders{p}, pattern, wildcard.GlobOptions{
		Flags: flags, Dots: p.Options.Has(DotGlob), Star: p.Options.Has(GlobStar),
		SkipDots: p.Options.Has(GlobSkipDots), Ignore: p.Value("GLOBIGNORE"),
	})
	if err == nil {
		err = p.Host.Budget().Err() // the last folder may have been refused
	}
	switch {
	case err != nil, len(paths) > 0:
		return append(to, paths...), err
	case p.Options.Has(FailGlob):
		return to, Faultf("no match: %s", text)
	case p.Options.Has(NullGlob):
		return to, nil
	}
	return append(to, text), nil
}

// folders shows a glob the file system from the shell's directory.
type folders struct{ proc *Proc }

func (f folders) ReadDir(path string) ([]fs.DirEntry, error) {
	if path = f.proc.Abs(path); f.proc.Host.Hides(path) {
		return nil, nil
	}
	return f.proc.Host.ReadDir(path)
}
func (f folders) Stat(path string) (fs.FileInfo, error)  { return f.proc.Host.Stat(f.proc.Abs(path)) }
func (f folders) Lstat(path string) (fs.FileInfo, error) { return f.proc.Host.Lstat(f.proc.Abs(path)) }
func (f folders) Err() error                             { return f.proc.Host.Budget().Step(1) }

// Tilde expands ~, ~user, ~+, ~- or ~N. What names nothing stays as it is.
func (p *Proc) Tilde(prefix string) string {
	name := strings.TrimPrefix(prefix, "~")
	variable := map[string]string{"": "HOME", "+": "PWD", "-": "OLDPWD"}[name]
	if text, isSet := p.Lookup(variable); isSet {
		return text
	}
	if n, err := strconv.Atoi(name); err == nil {
		stack := append([]string{p.Dir}, p.DirStack...)
		if name[0] == '-' {
			n += len(stack) - 1
		}
		if 0 <= n && n < len(stack) {
			return stack[n]
		}
	}
	if home, err := p.Host.HomeOf(name); err == nil {
		return home
	}
	return prefix
}
