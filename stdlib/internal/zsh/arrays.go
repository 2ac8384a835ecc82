package zsh

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func arrayDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.slice(v: T, offset: Int, length?: Int) -> T",
			Effects:   effect.Pure,
			Summary:   "Some items or characters, counted from 0: `${name:offset:length}`.",
			Detail:    "A negative offset or length counts from the end.",
			Example:   `[zsh.slice("abcdef", 1, -2), zsh.slice(["a", "b"], -1)]  #=> ["bcd", ["b"]]`,
			Run:       slicing,
		},
		{
			Signature: "zsh.slice_args(v: T, offset: Int, length?: Int) -> T",
			Effects:   effect.Pure,
			Summary:   "Like `zsh.slice`, but counted from 1, with `$0` before the items: `${@:offset:length}`.",
			Example:   `zsh.slice_args(["a", "b", "c"], 2)  #=> ["b", "c"]`,
			Run: onValue(func(p *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error) {
				if v.IsArray && args[0].Int() >= 0 {
					v.Items = slices.Insert(v.Items, 0, p.Name)
				}
				return slice(p, v, args)
			}),
		},
		{
			Signature: "zsh.split_at(v: Any, separator: String) -> String | Array<String>",
			Effects:   effect.Pure,
			Summary:   "The fields between separators, or a String if there is only one: `${(s:,:)name}`, `${(f)name}`.",
			Detail:    "An empty separator gives the characters.",
			Example:   `zsh.split_at("a,,b", ",")  #=> ["a", "", "b"]`,
			Run: onValue(func(p *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error) {
				text, separator := v.Join(args[0].Str()), args[0].Str()
				if err := p.Host.Budget().Reserve(strings.Count(text, separator) * value.Size); err != nil {
					return v, err
				}
				if separator == "" {
					return collapsed(characters(p, text)), nil
				}
				return collapsed(strings.Split(text, separator)), nil
			}),
		},
		{
			Signature: "zsh.word_count(v: Any, separator: String | Null, empty: Bool) -> Int",
			Effects:   effect.ReadLocal,
			Summary:   "How many words there are between separators, or else those of `IFS`: `${(w)#name}`, and with the empty ones `(W)`.",
			Example:   `zsh.word_count("a  b", null, false)  #=> 2`,
			Run:       inShell(wordCount),
		},
		{
			Signature: "zsh.sorted(v: T, options?: Record) -> T",
			Effects:   effect.Pure,
			Summary:   "The items in order: `${(o)name}`.",
			Detail:    "The options are `descending` (`O`), `ignore_case` (`i`), `numeric` (`n`) and `signed` (`-`).",
			Example:   `zsh.sorted(["a10", "a9"], {numeric: true})  #=> ["a9", "a10"]`,
			Run:       onItems(sorted),
		},
		{
			Signature: "zsh.reversed(v: T) -> T",
			Effects:   effect.Pure,
			Summary:   "The items from last to first: `${(Oa)name}`.",
			Example:   `zsh.reversed(["a", "b"])  #=> ["b", "a"]`,
			Run:       onItems(func(_ *shell.Proc, items []string, _ []value.Value) []string { slices.Reverse(items); return items }),
		},
		{
			Signature: "zsh.unique(v: T) -> T",
			Effects:   effect.Pure,
			Summary:   "The first of each item: `${(u)name}`.",
			Example:   `zsh.unique(["b", "a", "b"])  #=> ["b", "a"]`,
			Run:       onItems(func(_ *shell.Proc, items []string, _ []value.Value) []string { return shell.Distinct(items) }),
		},
		{
			Signature: "zsh.difference(v: T, other: Any) -> T",
			Effects:   effect.Pure,
			Summary:   "The items that another Array does not have: `${name:|other}`.",
			Example:   `zsh.difference(["a", "b"], ["a"])  #=> ["b"]`,
			Run:       comparing(false),
		},
		{
			Signature: "zsh.intersection(v: T, other: Any) -> T",
			Effects:   effect.Pure,
			Summary:   "The items that another Array has too: `${name:*other}`.",
			Example:   `zsh.intersection(["a", "b"], ["a"])  #=> ["a"]`,
			Run:       comparing(true),
		},
		{
			Signature: "zsh.zip(v: Any, other: Any, longest: Bool = false) -> String | Array<String>",
			Effects:   effect.Pure,
			Summary:   "Items of each in turn until the shorter ends, or with that repeated until the longer does: `${name:^other}`, `${name:^^other}`.",
			Example:   `zsh.zip(["a", "b"], ["1"], true)  #=> ["a", "1", "b", "1"]`,
			Run:       onValue(zip),
		},
	}
}

// slicing reads no item outside the slice.
func slicing(c *builtin.Context, args []value.Value) (value.Value, error) {
	if !args[0].IsArray() {
		return onValue(slice)(c, args)
	}
	start, end, err := extent(int64(len(args[0].Items())), args[1], args[2])
	return args[0].SubArray(int(start), int(end)), err
}

func slice(p *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error) {
	if v.IsArray {
		start, end, err := extent(int64(len(v.Items)), args[0], args[1])
		return shell.ArrayValue(v.Items[start:end]), err
	}
	start, end, err := extent(int64(p.Length(v.Text)), args[0], args[1])
	return shell.ScalarValue(p.Substring(v.Text, start, end)), err
}

// extent gives the bounds of a slice of n things.
func extent(n int64, offset, length value.Value) (start, end int64, err error) {
	if start, end = min(offset.Int(), n), n; start < 0 {
		start = max(start+n, 0)
	}
	if length.IsInt() && length.Int() >= 0 {
		end = start + min(length.Int(), n-start)
	} else if length.IsInt() {
		if end += length.Int(); end < start {
			return 0, 0, shell.Faultf("substring expression: %d < %d", end, start)
		}
	}
	return start, end, nil
}

func wordCount(p *shell.Proc, args []value.Value) (value.Value, error) {
	v, err := valueOf(args[0])
	count, separator, empty := 0, args[1], args[2].IsTrue()
	for _, text := range v.All() {
		switch {
		case separator.IsString():
			words := strings.Split(text, separator.Str())
			if count += len(words); !empty {
				inner := words[:max(len(words)-1, 0)]
				count -= len(inner) - len(filled(shell.ArrayValue(inner)))
			}
		case !empty:
			count += len(p.SplitAtIFS(text))
		case text != "":
			count++
			for _, r := range text {
				if strings.ContainsRune(p.IFS(), r) {
					count++
				}
			}
		}
	}
	return value.Int(count), err
}

func sorted(p *shell.Proc, items []string, args []value.Value) []string {
	asked := func(name string) bool { return builtin.Option(args[0], name).IsTrue() }
	compare, key, sense := strings.Compare, func(text string) string { return text }, 1
	if asked("signed") {
		compare = compareSigned
	} else if asked("numeric") || p.Options.Has(shell.NumericGlobSort) && !args[0].IsRecord() {
		compare = shell.CompareNumbered
	}
	if asked("ignore_case") {
		key = strings.ToLower
	}
	if asked("descending") {
		sense = -1
	}
	slices.SortStableFunc(items, func(a, b string) int { return sense * compare(key(a), key(b)) })
	return items
}

// compareSigned is [shell.CompareNumbered] where a minus sign may start a number.
func compareSigned(a, b string) int {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	start := len(strings.TrimRight(a[:same], "0123456789"))
	isNumber := func(text string) bool { return strings.IndexAny(text[start:], "0123456789") == 0 }
	if start > 0 && a[start-1] == '-' && isNumber(a) && isNumber(b) {
		return cmp.Or(shell.CompareNumbered(b, a), strings.Compare(a, b))
	}
	return shell.CompareNumbered(a, b)
}

func comparing(wanted bool) builtin.Func {
	return onValue(func(_ *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error) {
		other, err := valueOf(args[0])
		has := make(map[string]bool, len(other.Items))
		for _, item := range other.Items {
			has[item] = true
		}
		return filter(v, func(text string) bool { return has[text] == wanted }), err
	})
}

func zip(_ *shell.Proc, v shell.Value, args []value.Value) (shell.Value, error) {
	other, err := valueOf(args[0])
	a, b, longest := v.All(), other.All(), args[1].IsTrue()
	switch {
	case !v.IsSet:
		return v, err
	case !other.IsSet, longest && len(b) == 0:
		return shell.ArrayValue(a), err
	case longest && len(a) == 0:
		return shell.ArrayValue(b), err
	}
	n := min(len(a), len(b))
	if longest {
		n = max(len(a), len(b))
	}
	items := make([]string, 0, 2*n)
	for i := range n {
		items = append(items, a[i%len(a)], b[i%len(b)])
	}
	return shell.ArrayValue(items), err
}
