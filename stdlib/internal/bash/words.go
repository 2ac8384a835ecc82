package bash

import (
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func wordDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "bash.split(v: Any) -> Array<String>",
			Effects:   effect.ReadLocal,
			Summary:   "The arguments that an unquoted expansion gives: split at `IFS`, then globbed.",
			Example:   `bash.split(" a  b ")  #=> ["a", "b"]`,
			Run:       fields(func(f *shell.Fields, args []value.Value) error { return addSplit(f, args[0]) }),
		},
		{
			Signature: "bash.glob(pattern: String) -> Array<String>",
			Effects:   effect.ReadLocal,
			Summary:   "The paths that match a pattern, or else what the shell's options say.",
			Example:   `bash.glob("no-such-*")  #=> ["no-such-*"]`,
			Run:       fields(func(f *shell.Fields, args []value.Value) error { f.Bare(args[0].Str()); return nil }),
		},
		{
			Signature: "bash.words(...pieces: Any) -> Array<String>",
			Effects:   effect.ReadLocal,
			Summary:   "The arguments that a word of several pieces gives.",
			Detail:    "A String is quoted text, an Array is like `\"$@\"`, `{split: v}` is an unquoted expansion and `{glob: text}` is unquoted text.",
			Example:   `bash.words("<", {split: "a b"}, ["c", "d"], ">")  #=> ["<a", "bc", "d>"]`,
			Run:       fields(addPieces),
		},
		{
			Signature: "bash.join(v: Any) -> String",
			Effects:   effect.ReadLocal,
			Summary:   "An Array joined by the first character of `IFS`: `\"$*\"`.",
			Example:   `bash.join(["a", "b"])  #=> "a b"`,
			Run:       inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) { return joined(args[0], p.Joiner()) }),
		},
		{
			Signature: "bash.text(v: Any) -> String",
			Effects:   effect.Pure,
			Summary:   "An Array joined by spaces, as `$@` is where only one word can stand.",
			Example:   `bash.text(["a", 1])  #=> "a 1"`,
			Run:       func(_ *builtin.Context, args []value.Value) (value.Value, error) { return joined(args[0], " ") },
		},
		{
			Signature: "bash.default(v: String | Null, otherwise: String) -> String",
			Effects:   effect.Pure,
			Summary:   "A value, unless it is unset or empty: `${name:-otherwise}`.",
			Example:   `bash.default(bash.get("1"), "staging")  #=> "staging"`,
			Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
				if isEmpty(args[0]) {
					return args[1], nil
				}
				return args[0], nil
			},
		},
		{
			Signature: "bash.nonempty(v: Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "A String or an Array, or null if it would expand to nothing.",
			Example:   `bash.nonempty("") ?? "none"  #=> "none"`,
			Run:       nullIf(isEmpty),
		},
		{
			Signature: "bash.present(v: Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "A value, or null for an Array with no items, which counts as unset.",
			Example:   `[bash.present([]), bash.present([""])]  #=> [null, [""]]`,
			Run:       nullIf(func(v value.Value) bool { return v.IsArray() && len(v.Items()) == 0 }),
		},
		{
			Signature: "bash.tilde(prefix: String = \"~\") -> String",
			Effects:   effect.ReadLocal,
			Summary:   "The folder that `~`, `~user`, `~+` or `~-` stands for.",
			Example:   `bash.tilde("~+") == bash.var("PWD")  #=> true`,
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				return value.String(p.Tilde(args[0].Str())), nil
			}),
		},
		{
			Signature: "bash.sequence(first: Int, last: Int) -> Array<String>",
			Effects:   effect.Pure,
			Summary:   "The numbers from one to another, up or down: `{first..last}`.",
			Example:   `bash.sequence(3, 1)  #=> ["3", "2", "1"]`,
			Run:       sequence,
		},
		{
			Signature: "bash.alias(words: Array) -> Array",
			Effects:   effect.Pure,
			Summary:   "The words of a command whose name may be an alias with computed text. Other aliases are expanded in translation.",
			Example:   "`shopt -s expand_aliases`\n`alias ll=ls`\nbash.alias([\"ll\", \"a b\"])  #=> [\"eval\", \"ll\", \"'a b'\"]",
			Run:       inShell(alias),
		},
		{
			Signature: "bash.fail(message: String, fatal: Bool = true) -> Any",
			Effects:   effect.Pure,
			Summary:   "Reports a failed expansion and ends the script, or else only its top-level command: `${name?message}`.",
			Example:   "bash.subshell(fn() { bash.redirect([\"2>\", \"/dev/null\"], fn() { bash.fail(\"x: not set\") }) })\nbash.status()  #=> 1",
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				if args[1].IsTrue() {
					return value.Null(), p.Fatal("%s", args[0].Str())
				}
				return value.Null(), shell.Faultf("%s", args[0].Str())
			}),
		},
	}
}

func fields(add func(*shell.Fields, []value.Value) error) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
		f := p.Fields()
		if err := add(f, args); err != nil {
			return value.Null(), err
		}
		words, err := f.Done()
		if err == nil {
			err = p.Host.Budget().Reserve(len(words) * value.Size)
		}
		return value.Strings(words), err
	})
}

func addSplit(f *shell.Fields, v value.Value) error {
	if v.IsString() {
		f.Split(v.Str())
		return nil
	}
	texts, err := appendTexts(nil, v)
	f.SplitAll(texts)
	return err
}

func addPieces(f *shell.Fields, pieces []value.Value) error {
	for _, piece := range pieces {
		if err := addPiece(f, piece); err != nil {
			return err
		}
	}
	return nil
}

func addPiece(f *shell.Fields, piece value.Value) error {
	switch split, glob := builtin.Option(piece, "split"), builtin.Option(piece, "glob"); {
	case !split.IsNull():
		return addSplit(f, split)
	case glob.IsString():
		f.Bare(glob.Str())
		return nil
	}
	texts, err := appendTexts(nil, piece)
	for i, text := range texts {
		if i > 0 {
			f.Break()
		}
		f.Quoted(text)
	}
	return err
}

func joined(v value.Value, separator string) (value.Value, error) {
	texts, err := appendTexts(nil, v)
	return value.String(strings.Join(texts, separator)), err
}

func isEmpty(v value.Value) bool {
	if v.IsArray() {
		items := v.Items()
		return len(items) == 0 || len(items) == 1 && isEmpty(items[0])
	}
	return v.IsNull() || v.IsString() && v.Str() == ""
}

func nullIf(absent func(value.Value) bool) builtin.Func {
	return func(_ *builtin.Context, args []value.Value) (value.Value, error) {
		if absent(args[0]) {
			return value.Null(), nil
		}
		return args[0], nil
	}
}

func sequence(c *builtin.Context, args []value.Value) (value.Value, error) {
	first, last, step := args[0].Int(), args[1].Int(), int64(1)
	distance, fits := value.SubInts(max(first, last), min(first, last))
	if !fits {
		return value.Null(), diag.New(diag.BadValue, "the sequence is too long")
	}
	const perItem = value.Size + 8
	if err := c.Budget.Reserve(value.Product(distance, int64(perItem))); err != nil {
		return value.Null(), err
	}
	if last < first {
		step = -1
	}
	items := make([]value.Value, distance+1)
	for i := range items {
		items[i] = value.String(strconv.FormatInt(first+int64(i)*step, 10))
	}
	return value.Array(items), nil
}

func alias(p *shell.Proc, args []value.Value) (value.Value, error) {
	words, err := appendTexts(nil, args[0])
	if err != nil || len(words) == 0 || !p.Options.Has(shell.ExpandAliases) {
		return args[0], err
	}
	if _, defined := p.Aliases.Get(words[0]); !defined {
		return args[0], nil
	}
	command := []string{"eval", words[0]}
	for _, word := range words[1:] {
		command = append(command, quote.Single(word))
	}
	return value.Strings(command), nil
}
