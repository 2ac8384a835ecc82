package zsh

import (
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func modifierDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.head(v: T, count: Int = 0) -> T",
			Effects:   effect.Pure,
			Summary:   "A path without its last name, or else its first few names: `$name:h`, `${name:h2}`.",
			Detail:    eachDetail,
			Example:   `[zsh.head("/a/b/c"), zsh.head("/a/b/c", 2)]  #=> ["/a/b", "/a"]`,
			Run:       modifying('h'),
		},
		{
			Signature: "zsh.tail(v: T, count: Int = 0) -> T",
			Effects:   effect.Pure,
			Summary:   "The last name of a path, or its last few: `$name:t`, `${name:t2}`.",
			Example:   `zsh.tail("/a/b/c")  #=> "c"`,
			Run:       modifying('t'),
		},
		{
			Signature: "zsh.root(v: T) -> T",
			Effects:   effect.Pure,
			Summary:   "A path without its extension: `$name:r`.",
			Example:   `zsh.root("a.tar.gz")  #=> "a.tar"`,
			Run:       modifying('r'),
		},
		{
			Signature: "zsh.extension(v: T) -> T",
			Effects:   effect.Pure,
			Summary:   "The extension of a path, without the dot: `$name:e`.",
			Example:   `zsh.extension("a.tar.gz")  #=> "gz"`,
			Run:       modifying('e'),
		},
		{
			Signature: "zsh.absolute(v: T) -> T",
			Effects:   effect.Pure,
			Summary:   "A path from the root, without `.` or `..`: `$name:a`.",
			Example:   `zsh.absolute("/a/../b")  #=> "/b"`,
			Run:       modifying('a'),
		},
		{
			Signature: "zsh.resolved(v: T) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.absolute`, and then with links followed: `$name:A`.",
			Example:   `zsh.resolved("/no/../such")  #=> "/such"`,
			Run:       modifying('A'),
		},
		{
			Signature: "zsh.real_path(v: T) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.resolved`, but a link is followed before the `..` after it: `$name:P`.",
			Example:   `zsh.real_path("/no/such")  #=> "/no/such"`,
			Run:       modifying('P'),
		},
		{
			Signature: "zsh.program(v: T) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "The path of a command, if it has one: `$name:c`.",
			Example:   `zsh.program("no-such")  #=> "no-such"`,
			Run:       modifying('c'),
		},
		{
			Signature: "zsh.substitute(v: T, old: String, new: String, all: Bool = false) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Replaces a text, which is a pattern only under `HIST_SUBST_PATTERN`: `$name:s/old/new/`, `$name:gs/old/new/`.",
			Example:   `zsh.substitute("a.b.c", ".", "-")  #=> "a-b.c"`,
			Run:       onValue(substitute),
		},
		{
			Signature: "zsh.repeatedly(v: T, modifier: Function, times?: Int) -> T",
			Effects:   effect.Pure,
			Summary:   "Applies a modifier some times, or until it changes nothing: `$name:fr`, `$name:F:2:r`.",
			Example:   `zsh.repeatedly("a.tar.gz", fn(text) => zsh.root(text))  #=> "a"`,
			Run:       onEach(repeatedly),
		},
		{
			Signature: "zsh.each_word(v: T, modifier: Function, separator: String = \" \") -> T",
			Effects:   effect.Pure,
			Summary:   "Applies a modifier to each word of a text: `$name:wr`, `$name:W:,:r`.",
			Example:   `zsh.each_word("a.c b.c", fn(text) => zsh.root(text))  #=> "a b"`,
			Run: onEach(func(p *shell.Proc, text string, args []value.Value) (string, error) {
				words, err := each(shell.ArrayValue(strings.Split(text, args[1].Str())), func(word string) (string, error) {
					if word == "" {
						return "", nil
					}
					return through(p, args[0], word)
				})
				return words.Join(args[1].Str()), err
			}),
		},
	}
}

func modifying(letter byte) builtin.Func {
	return onEach(func(p *shell.Proc, text string, args []value.Value) (string, error) {
		count := 0
		if len(args) > 0 {
			count = int(args[0].Int())
		}
		return p.ModifyPath(text, letter, count), nil
	})
}

func substitute(p *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error) {
	old, with, which, times := args[0].Str(), args[1].Str(), "first", 1
	if args[2].IsTrue() {
		which, times = "all", -1
	}
	if p.Options.Has(shell.HistSubstPattern) {
		if rest, anchored := strings.CutPrefix(old, "#"); anchored {
			old, which = rest, "prefix"
		} else if rest, anchored := strings.CutPrefix(old, "%"); anchored {
			old, which = rest, "suffix"
		}
		return replace(p, v, []value.Value{value.String(old), args[1], value.String(which), value.Null()})
	}
	return each(v, func(text string) (string, error) {
		if err := p.Host.Budget().Reserve(value.Product(int64(strings.Count(text, old)), int64(len(with)))); err != nil || old == "" {
			return text, err
		}
		return strings.Replace(text, old, with, times), nil
	})
}

func through(p *shell.Proc, modifier value.Value, text string) (string, error) {
	result, err := p.Thread.Call(modifier, []value.Value{value.String(text)})
	if err != nil {
		return "", err
	}
	return shell.Text(result)
}

func repeatedly(p *shell.Proc, text string, args []value.Value) (string, error) {
	for n := int64(0); !args[1].IsInt() || n < args[1].Int(); n++ {
		next, err := through(p, args[0], text)
		if err != nil || next == text {
			return text, err
		}
		text = next
	}
	return text, nil
}
