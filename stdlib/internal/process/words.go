package process

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/scalar"
)

// An expander turns the words of a command literal into strings.
type expander struct {
	host   *host.Handle
	values []value.Value
}

// A piece is part of a word once values and ~ have been filled in. Only bare text can have a meaning of its own.
type piece struct {
	text string
	bare bool
}

type word []piece

func (e expander) stage(program bytecode.Program) (*stage, error) {
	s := new(stage)
	for _, variable := range program.Env {
		w, err := e.fill(variable.Value)
		if err != nil {
			return nil, err
		}
		s.env = append(s.env, variable.Name+"="+w.text())
	}
	for _, w := range program.Words {
		arguments, err := e.arguments(w)
		if err != nil {
			return nil, err
		}
		// Or else the first argument would be run in the program's place.
		if s.argv = append(s.argv, arguments...); len(s.argv) == 0 {
			return nil, diag.New(diag.BadArg, "the command begins with an empty Array, and so names no program")
		}
	}
	for _, r := range program.Redirects {
		expanded, err := e.redirect(r)
		if err != nil {
			return nil, err
		}
		s.redirects = append(s.redirects, expanded)
	}
	return s, nil
}

func (e expander) arguments(parts bytecode.Word) ([]string, error) {
	if len(parts) == 1 && parts[0].Hole && !parts[0].Quoted && e.values[parts[0].Value].IsArray() {
		return argumentsOf(e.values[parts[0].Value])
	}
	return e.match(parts)
}

func argumentsOf(array value.Value) (arguments []string, err error) {
	arguments = make([]string, len(array.Items()))
	for i, item := range array.Items() {
		if arguments[i], err = scalar.Text(item, "each argument of a program"); err != nil {
			return nil, err
		}
	}
	return arguments, nil
}

func (e expander) redirect(r bytecode.Redirect) (redirect, error) {
	if r.Op == bytecode.Duplicate {
		return redirect{fd: r.FD, op: r.Op, toFD: r.ToFD}, nil
	}
	paths, err := e.match(r.Target)
	if err != nil {
		return redirect{}, err
	}
	if len(paths) > 1 {
		return redirect{}, diag.New(diag.BadArg, "a redirection takes one file, but its pattern matches %d", len(paths))
	}
	// These name the program's own streams, which need not be ours.
	if fd := slices.Index([]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}, paths[0]); fd >= 0 {
		return redirect{fd: r.FD, op: bytecode.Duplicate, toFD: fd}, nil
	}
	return redirect{fd: r.FD, op: r.Op, path: paths[0]}, nil
}

// match gives the files that a word matches, or else just its text.
func (e expander) match(parts bytecode.Word) ([]string, error) {
	w, err := e.fill(parts)
	if err != nil {
		return nil, err
	}
	bare := w.bareText()
	if !strings.ContainsAny(bare, "*?[") {
		return []string{w.text()}, refuseBraces(bare, w)
	}
	if !doublestar.ValidatePattern(w.pattern()) { // such as a lone [, which matches nothing
		return []string{w.text()}, nil
	}
	names, err := e.host.Glob(w.pattern())
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return []string{w.text()}, nil
	}
	for i, name := range names {
		if strings.HasPrefix(name, "-") {
			names[i] = "./" + name
		}
	}
	return names, nil
}

// refuseBraces keeps `mkdir -p a/{b,c}` from making a folder of that name.
func refuseBraces(bare string, w word) error {
	for _, rest := range strings.Split(bare, "{")[1:] {
		if inside, _, closed := strings.Cut(rest, "}"); closed && (strings.Contains(inside, ",") || strings.Contains(inside, "..")) {
			return diag.New(diag.BadArg, "the braces in %s would not be expanded", w.text()).
				WithHint(`interpolate an Array, as in ${["a", "b"]}, or quote the braces to pass them as they are`)
		}
	}
	return nil
}

func (e expander) fill(parts bytecode.Word) (w word, err error) {
	for i, part := range parts {
		p := piece{part.Text, !part.Quoted && !part.Hole}
		switch {
		case part.Hole:
			if p.text, err = interpolate(e.values[part.Value]); err != nil {
				return nil, err
			}
		case i == 0 && p.bare && (strings.HasPrefix(p.text, "~/") || p.text == "~" && len(parts) == 1):
			home, err := e.host.Home()
			if err != nil {
				return nil, err
			}
			w, p.text = append(w, piece{text: home}), p.text[1:]
		}
		w = append(w, p)
	}
	return w, nil
}

func interpolate(v value.Value) (string, error) {
	if v.IsArray() {
		return "", diag.New(diag.BadArg, "an Array in a command must be a whole argument, with no quotes or text around it").
			WithHint(`write ${xs} alone for one argument each, or ${xs | join(",")} for one in all`)
	}
	return scalar.Text(v, "a value in a command")
}

func (w word) text() string {
	return w.join(func(text string) string { return text })
}

func (w word) bareText() string {
	return w.join(func(string) string { return "" })
}

func (w word) pattern() string {
	return w.join(func(text string) string {
		text = host.QuoteGlob(text)
		for _, special := range []string{"-", "!", "^"} { // between brackets
			text = strings.ReplaceAll(text, special, `\`+special)
		}
		return text
	})
}

// join spells the word, with what is not bare passed through quote.
func (w word) join(quote func(string) string) string {
	var joined strings.Builder
	for _, p := range w {
		if !p.bare {
			p.text = quote(p.text)
		}
		joined.WriteString(p.text)
	}
	return joined.String()
}
