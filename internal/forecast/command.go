package forecast

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/policy/profile"
)

// A word is an argument of a command.
type word struct {
	text string
	many bool // it stands for any number that fit the text
}

// wordsOf gives the arguments that a value is, standing alone.
func wordsOf(f form) (words []word) {
	switch f.kind {
	case anything:
		return []word{{profile.Unknown, true}}
	case several:
		return []word{{f.text, true}}
	case list:
		for _, item := range f.items {
			words = append(words, wordsOf(item)...)
		}
		return words
	default:
		return []word{{text: f.word()}}
	}
}

// literally keeps words that only happen to start with ~ from reading as the home folder.
func literally(words []word) []word {
	for i := range words {
		if rest, found := strings.CutPrefix(words[i].text, "~"); found {
			words[i].text = concat(profile.Unknown, rest)
		}
	}
	return words
}

func texts(words []word) []string {
	argv := make([]string, len(words))
	for i, w := range words {
		argv[i] = w.text
	}
	return argv
}

func (w *walk) literal(command *bytecode.Command, values []guess) {
	w.zsh = command.Dialect == "zsh"
	for _, forms := range combinations(values) {
		for _, stage := range command.Programs {
			var words []word
			for _, parts := range stage.Words {
				words = append(words, w.expand(parts, forms)...)
			}
			if command.Dialect == "" {
				w.classes |= effect.ReadLocal // finding the program
				w.program("", words, "")
			} else {
				w.shellCommand(words, true)
			}
			for _, redirect := range stage.Redirects {
				switch redirect.Op {
				case bytecode.ReadFile:
					w.redirect(w.expand(redirect.Target, forms), effect.ReadLocal)
				case bytecode.WriteFile, bytecode.AppendFile:
					w.redirect(w.expand(redirect.Target, forms), effect.WriteLocal)
				}
			}
		}
	}
}

func (w *walk) expand(parts bytecode.Word, values []form) []word {
	if len(parts) == 1 && parts[0].Hole && !parts[0].Quoted {
		return w.globbed(literally(wordsOf(values[parts[0].Value])))
	}
	var whole word
	for _, part := range parts {
		if part.Hole {
			part.Text = values[part.Value].word()
		} else if !part.Quoted && strings.ContainsAny(part.Text, "*?[") {
			whole.many = true
		}
		whole.text = concat(whole.text, part.Text)
	}
	if whole.many = whole.many && whole.text != "["; whole.many {
		if w.zsh && strings.ContainsAny(strings.TrimPrefix(whole.text, "~/"), zshWildcards) {
			whole.text = profile.Unknown
		}
		whole.text = blurGlob(whole.text)
	}
	if len(parts) > 0 && !parts[0].Hole && !parts[0].Quoted && (strings.HasPrefix(parts[0].Text, "~/") || whole.text == "~") {
		return w.globbed([]word{whole})
	}
	return w.globbed(literally([]word{whole}))
}

// globbed allows for the shell's options, and for the ./ that ish puts before a match that starts with a dash.
func (w *walk) globbed(words []word) []word {
	for i := range words {
		if words[i].many && (w.loosensGlob || strings.HasPrefix(words[i].text, "-")) {
			words[i].text = profile.Unknown
		}
	}
	return words
}

func (w *walk) redirect(target []word, classes effect.Set) {
	w.classes |= classes
	var paths []profile.Path
	for _, name := range target {
		paths = profile.AddPath(paths, name.text, classes)
	}
	if paths != nil {
		w.add(Item{Classes: classes, Paths: paths})
	}
}

// program lists the start of a program in a folder.
func (w *walk) program(builtin string, words []word, dir string) {
	if len(words) == 0 {
		return
	}
	item := Item{Builtin: builtin, Argv: texts(words), Moved: dir != ""}
	if profile.IsComputed(words[0].text) {
		w.unknown(item, "a computed command")
		return
	}
	var doubled []string
	for _, arg := range words {
		if doubled = append(doubled, arg.text); arg.many {
			doubled = append(doubled, arg.text)
		}
	}
	for _, argv := range slices.CompactFunc([][]string{doubled, item.Argv}, slices.Equal) {
		p := profile.Possible(argv)
		if slices.ContainsFunc(p.Inner, func(inner []string) bool { return profile.IsComputed(inner[0]) }) {
			w.unknown(item, "it may start a computed command")
			return
		}
		item.Classes |= p.Classes
		for _, path := range within(dir, p.Paths) {
			item.Paths = profile.AddPath(item.Paths, path.Name, path.Classes)
		}
		for _, host := range p.Hosts {
			if !slices.Contains(item.Hosts, host) {
				item.Hosts = append(item.Hosts, host)
			}
		}
	}
	w.add(item)
}
