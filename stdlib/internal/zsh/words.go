package zsh

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func wordDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.fields(v: Any) -> Array<String>",
			Effects:   effect.Pure,
			Summary:   "The arguments that an unquoted parameter gives: those of its texts that are not empty.",
			Example:   `[zsh.fields(["a b", ""]), zsh.fields("")]  #=> [["a b"], []]`,
			Run: onValue(func(_ *shell.Proc, v shell.Value, _ []value.Value) (shell.Value, error) {
				return shell.ArrayValue(filled(v)), nil
			}),
		},
		{
			Signature: "zsh.compact(v: T) -> T",
			Effects:   effect.Pure,
			Summary:   "Like `zsh.fields`, but a String stays as it is.",
			Example:   `[zsh.compact(["a", ""]), zsh.compact("")]  #=> [["a"], ""]`,
			Run:       onItems(func(_ *shell.Proc, items []string, _ []value.Value) []string { return filled(shell.ArrayValue(items)) }),
		},
		{
			Signature: "zsh.all(v: Any) -> Array<String>",
			Effects:   effect.Pure,
			Summary:   "An Array, or one that holds a String: `\"${(@)name}\"`.",
			Example:   `zsh.all("a")  #=> ["a"]`,
			Run: onValue(func(_ *shell.Proc, v shell.Value, _ []value.Value) (shell.Value, error) {
				return shell.ArrayValue(v.All()), nil
			}),
		},
		{
			Signature: "zsh.collapse(words: Array) -> String | Array<String>",
			Effects:   effect.Pure,
			Summary:   "Words as the value of a nested expansion, where fewer than two are a String.",
			Example:   `zsh.collapse(["a"])  #=> "a"`,
			Run: onValue(func(_ *shell.Proc, v shell.Value, _ []value.Value) (shell.Value, error) {
				return collapsed(v.Items), nil
			}),
		},
		{
			Signature: "zsh.split(v: Any) -> Array<String>",
			Effects:   effect.ReadLocal,
			Summary:   "The fields between the characters of `IFS`: `${=name}`, or `$(…)` outside quotes.",
			Example:   `zsh.split(" a  * ")  #=> ["a", "*"]`,
			Run: onValue(func(p *shell.Proc, v shell.Value, _ []value.Value) (shell.Value, error) {
				return shell.ArrayValue(p.SplitAtIFS(v.Join(p.Joiner()))), nil
			}),
		},
		{
			Signature: "zsh.split_by_option(v: Any) -> Any",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.split`, if `SH_WORD_SPLIT` is on.",
			Example:   `zsh.split_by_option("a b")  #=> "a b"`,
			Run: onValue(func(p *shell.Proc, v shell.Value, _ []value.Value) (shell.Value, error) {
				if p.Options.Has(shell.ShWordSplit) {
					v = collapsed(p.SplitAtIFS(v.Join(p.Joiner())))
				}
				return v, nil
			}),
		},
		{
			Signature: "zsh.glob(pattern: String) -> Array<String>",
			Effects:   effect.ReadLocal,
			Summary:   "The paths that match a pattern and its qualifiers, or else what the shell's options say.",
			Example:   `zsh.glob("no-such-*(N)")  #=> []`,
			Run: onValue(func(p *shell.Proc, v shell.Value, _ []value.Value) (shell.Value, error) {
				paths, err := p.GlobZsh(nil, v.Text)
				return shell.ArrayValue(paths), err
			}),
		},
		{
			Signature: "zsh.words(...pieces: Any) -> Array<String>",
			Effects:   effect.ReadLocal,
			Summary:   "The arguments that a word of several pieces gives.",
			Detail: "A String is quoted text and an Array is like `\"$@\"`. `{glob: text}` has wildcards, and `{bare: text}` braces and tildes too. " +
				"`{quoted: v}`, `{fields: v}` and `{split: v}` are expansions, to which `wild` adds `${~v}`, `each` adds `${^v}`, " +
				"and `options` whatever `SH_WORD_SPLIT`, `GLOB_SUBST` and `RC_EXPAND_PARAM` say.",
			Example: `zsh.words({fields: ["a", "b"], each: true}, {bare: "{1,2}"})  #=> ["a1", "a2", "b1", "b2"]`,
			Run:     inShell(words),
		},
		{
			Signature: "zsh.join(v: Any, separator?: String) -> String",
			Effects:   effect.ReadLocal,
			Summary:   "An Array joined by a separator, or else by the first character of `IFS`: `${(j:,:)name}`, `\"$name\"`.",
			Example:   `zsh.join(["a", "b"], ",")  #=> "a,b"`,
			Run:       onValue(join),
		},
		{
			Signature: "zsh.joined(v: Any, separator?: String) -> String | Null",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.join`, but what is unset stays so.",
			Example:   `[zsh.joined(["a", "b"]), zsh.joined(null)]  #=> ["a b", null]`,
			Run:       unlessNull(onValue(join)),
		},
		{
			Signature: "zsh.nonempty(v: Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "A String or an Array, or null if it has nothing in it.",
			Example:   `[zsh.nonempty(""), zsh.nonempty([""])]  #=> [null, [""]]`,
			Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
				if v := args[0]; v.IsString() && v.Str() == "" || v.IsArray() && len(v.Items()) == 0 {
					return value.Null(), nil
				}
				return args[0], nil
			},
		},
		{
			Signature: "zsh.tilde(prefix: String = \"~\") -> String",
			Effects:   effect.ReadLocal,
			Summary:   "The folder that `~`, `~name`, `~+` or `~-` stands for, or the program that `=name` does.",
			Example:   `zsh.tilde("~+") == zsh.var("PWD")  #=> true`,
			Run:       onEach(func(p *shell.Proc, text string, _ []value.Value) (string, error) { return p.ZshTilde(text) }),
		},
		{
			Signature: "zsh.literal(v: T) -> T",
			Effects:   effect.Pure,
			Summary:   "Quotes a text so that it stands for itself in a pattern.",
			Example:   `zsh.literal("a*")  #=> "a\\*"`,
			Run:       mapping(wildcard.QuoteZsh),
		},
		{
			Signature: "zsh.substituted(text: String) -> String",
			Effects:   effect.Pure,
			Summary:   "Like `zsh.literal`, unless `GLOB_SUBST` is on.",
			Example:   "`setopt glob_subst`\nzsh.substituted(\"a*\")  #=> \"a*\"",
			Run: onEach(func(p *shell.Proc, text string, _ []value.Value) (string, error) {
				if p.Options.Has(shell.GlobSubst) {
					return text, nil
				}
				return wildcard.QuoteZsh(text), nil
			}),
		},
	}
}

func filled(v shell.Value) []string {
	return slices.DeleteFunc(slices.Clone(v.All()), func(text string) bool { return text == "" })
}

func collapsed(words []string) shell.Value {
	if len(words) < 2 {
		return shell.ScalarValue(strings.Join(words, ""))
	}
	return shell.ArrayValue(words)
}

func join(p *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error) {
	separator := p.Joiner()
	if args[0].IsString() {
		separator = args[0].Str()
	}
	if err := p.Host.Budget().Reserve(value.Product(int64(len(v.Items)), int64(len(separator)))); err != nil {
		return v, err
	}
	return shell.ScalarValue(v.Join(separator)), nil
}

func words(p *shell.Proc, args []value.Value) (value.Value, error) {
	pieces := make([]shell.Piece, len(args))
	for i, arg := range args {
		var err error
		if pieces[i], err = pieceOf(p, arg); err != nil {
			return value.Null(), err
		}
	}
	words, err := p.Words(pieces)
	return value.Strings(words), err
}

func pieceOf(p *shell.Proc, arg value.Value) (piece shell.Piece, err error) {
	content := arg
	if arg.IsRecord() {
		var key string
		for _, key = range [...]string{"glob", "bare", "quoted", "split", "fields"} {
			if content = builtin.Option(arg, key); !content.IsNull() {
				break
			}
		}
		asked := func(name string, option shell.Option) bool {
			return builtin.Option(arg, name).IsTrue() || builtin.Option(arg, "options").IsTrue() && p.Options.Has(option)
		}
		piece.Elided, piece.Bare = key != "quoted", key == "bare"
		piece.Split = key == "split" || piece.Elided && asked("", shell.ShWordSplit)
		piece.Tilde = piece.Bare || builtin.Option(arg, "wild").IsTrue() || piece.Elided && asked("wild", shell.GlobSubst)
		piece.Wild = piece.Tilde || key == "glob"
		piece.Crossed = (content.IsArray() || piece.Split) && asked("each", shell.RCExpandParam)
	}
	v, err := valueOf(content)
	piece.Texts = v.All()
	return piece, err
}
