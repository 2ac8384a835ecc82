package forecast

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/policy/profile"
)

const fileClasses = effect.ReadLocal | effect.WriteLocal | effect.Destructive

// A call is a builtin with one choice of arguments.
type call struct {
	*builtin.Decl
	args   []form
	isOpen bool // it is used as a value, and may be given anything
}

// builtin lists what a builtin does with these arguments, or with any if they are nil.
func (w *walk) builtin(d *builtin.Decl, args []guess) {
	if pwshMember(d) != "" {
		w.pwshModule(d, args)
		return
	}
	if d.Effects.IsPure() && memberOf(d) == "" {
		return
	}
	for _, forms := range combinations(args) {
		w.call(call{d, forms, args == nil})
	}
}

func (c call) arg(i int) form {
	switch param := c.Parsed().Param(i); {
	case c.isOpen:
		return form{}
	case i < len(c.args) && c.args[i].kind != null:
		return c.args[i]
	case param != nil:
		return constant(param.Default, 0)
	}
	return form{kind: null}
}

// named gives the arguments for a parameter, or for a field of one, as in options.cwd.
func (c call) named(name string) []form {
	name, key, hasKey := strings.Cut(name, ".")
	signature := c.Parsed()
	switch i := slices.IndexFunc(signature.Params, func(p builtin.Param) bool { return p.Name == name }); {
	case i >= 0 && hasKey:
		return []form{c.arg(i).field(key)}
	case i >= 0:
		return []form{c.arg(i)}
	case signature.Rest == nil || signature.Rest.Name != name:
		return nil
	case c.isOpen:
		return []form{{}}
	}
	return c.args[min(len(c.args), len(signature.Params)):]
}

func (w *walk) call(c call) {
	name := c.FunctionName()
	if name == "call" {
		w.callByName(c)
		return
	}
	if name == "try_repair" {
		if w.classes |= effect.WriteLocal; c.arg(0).kind != function { // what that does is listed where it is made
			w.unknown(Item{Builtin: name}, "code that is compiled at run time")
		}
		return
	}
	if memberOf(c.Decl) != "" {
		w.shellModule(c)
		return
	}
	w.classes |= c.Effects
	item := Item{Builtin: name, Classes: c.Effects, Paths: c.paths()}
	for _, url := range c.named("url") {
		if c.Effects&effect.Network != 0 {
			item.Hosts = append(item.Hosts, cmp.Or(profile.Host(url.word()), profile.Unknown))
		}
	}
	switch command := c.named("command"); {
	case name == "cd":
		w.move()
	case c.Effects&effect.Exec != 0 && command != nil:
		if len(item.Paths) > 0 {
			w.add(Item{Builtin: name, Classes: c.Effects & fileClasses, Paths: item.Paths})
		}
		var dir string
		if cwd := c.named("options.cwd"); cwd != nil && cwd[0].kind != null {
			dir = notHome(cwd[0].word())
		}
		w.program(name, argvOf(command[0]), dir)
	case c.Slight:
	case len(item.Paths) > 0 || c.Effects&effect.All&^(effect.ReadLocal|effect.WriteLocal) != 0:
		w.add(item)
	}
}

func (w *walk) callByName(c call) {
	target := c.arg(0)
	switch {
	case target.kind == function: // what it does is listed where it is made
	case profile.IsComputed(target.word()) || w.Library == nil:
		w.unknown(Item{Builtin: "call"}, "a builtin that is named at run time")
	default:
		if d := w.Library.Lookup(target.text); d != nil && !d.Effects.IsPure() {
			w.call(call{Decl: d, args: c.args[1:]})
		}
	}
}

// paths gives the files that a builtin acts on.
func (c call) paths() (paths []profile.Path) {
	targets := c.Targets
	if targets == nil {
		targets = []builtin.Target{{Param: "path", Classes: c.Effects}, {Param: "dir", Classes: c.Effects}}
	}
	for _, target := range targets {
		names := []string{profile.Unknown}
		if target.Param != "" {
			names = c.names(target.Param)
		}
		for _, name := range names {
			for _, suffix := range c.named(target.Suffix) {
				name = concat(name, suffix.word())
			}
			if c.Effects&effect.All == effect.ReadLocal { // several that only read take patterns
				name = matches(name).text
			}
			paths = profile.AddPath(paths, notHome(name), target.Classes&fileClasses)
		}
	}
	return paths
}

func (c call) names(param string) (names []string) {
	for _, arg := range c.named(param) {
		if arg.kind != null && arg.kind != number {
			for _, w := range wordsOf(arg) {
				names = append(names, w.text)
			}
		}
	}
	return names
}

// notHome keeps a name that only happens to start with ~ from reading as the home folder.
func notHome(name string) string {
	if strings.HasPrefix(name, "~") {
		return "./" + name
	}
	return name
}

// argvOf gives the words of the command that sh or spawn is given.
func argvOf(command form) []word {
	if command.kind != text {
		return literally(wordsOf(command))
	}
	var (
		words   []word
		current strings.Builder
		inWord  bool
		quote   rune
	)
	for _, c := range command.text {
		switch {
		case string(c) == profile.Unknown, c == '\\' && quote != '\'':
			return literally(append(words, word{text: current.String() + profile.Unknown}, word{profile.Unknown, true}))
		case c == quote && quote != 0:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote, inWord = c, true
		case quote != 0 || !strings.ContainsRune(" \t\r\n", c):
			current.WriteRune(c)
			inWord = true
		case inWord:
			words, inWord = append(words, word{text: current.String()}), false
			current.Reset()
		}
	}
	if inWord {
		words = append(words, word{text: current.String()})
	}
	return literally(words)
}
