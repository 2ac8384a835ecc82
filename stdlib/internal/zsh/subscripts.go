package zsh

import (
	"cmp"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

const keyDetail = "An Int key counts from 1, or from -1 at the end. A String is the key of an association, and arithmetic for any other. " +
	"`{at, to?, flags?, nth?, begin?, separator?}` is a range or a search, and `{all: true}` is `[@]`."

func subscriptDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.at(v: Any, key: Any) -> Any",
			Effects:   effect.ReadLocal,
			Summary:   "Part of an Array or of a String: `$name[key]`. What is not there is empty.",
			Detail:    keyDetail,
			Example:   `[zsh.at(["a", "b"], -1), zsh.at("hello", {at: 2, to: 3})]  #=> ["b", "el"]`,
			Run:       selecting(value.String("")),
		},
		{
			Signature: "zsh.element(v: Any, key: Any) -> Any",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.at`, but null for what is not there.",
			Example:   `zsh.element(["a"], 2)  #=> null`,
			Run:       selecting(value.Null()),
		},
	}
}

// subscriptOf reads a key. It gives nil for none, or for all.
func subscriptOf(key value.Value) (*shell.Subscript, error) {
	if key.IsNull() || key.IsRecord() && builtin.Option(key, "all").IsTrue() {
		return nil, nil //nolint:nilnil // there is none
	}
	from, err := boundOf(key)
	if to := builtin.Option(key, "to"); err == nil && !to.IsNull() {
		last, err := boundOf(to)
		return &shell.Subscript{From: from, To: &last}, err
	}
	return &shell.Subscript{From: from}, err
}

func boundOf(key value.Value) (b shell.Bound, err error) {
	if key.IsRecord() {
		b = shell.Bound{Flags: textOption(key, "flags"), Nth: intOption(key, "nth"), Begin: intOption(key, "begin"), Separator: textOption(key, "separator")}
		key = builtin.Option(key, "at")
	}
	if b.IsNumber = key.IsInt(); b.IsNumber {
		b.Number = key.Int()
	} else {
		b.Text, err = shell.Text(key)
	}
	return b, err
}

func textOption(options value.Value, name string) string {
	if v := builtin.Option(options, name); v.IsString() {
		return v.Str()
	}
	return ""
}

func intOption(options value.Value, name string) int64 {
	if v := builtin.Option(options, name); v.IsInt() {
		return v.Int()
	}
	return 0
}

func selecting(missing value.Value) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
		if args[0].IsArray() && args[1].IsInt() && !p.Options.Has(shell.KshArrays) { // without reading the other items
			items, index := args[0].Items(), args[1].Int()
			if index < 0 {
				index += int64(len(items)) + 1
			}
			if index < 1 || index > int64(len(items)) {
				return missing, nil
			}
			return items[index-1], nil
		}
		s, badKey := subscriptOf(args[1])
		if args[0].IsArray() && s != nil && !p.Options.Has(shell.KshArrays) {
			if start, end, ok := s.Span(len(args[0].Items())); ok {
				return args[0].SubArray(int(start), int(end)), nil
			}
		}
		v, err := valueOf(args[0])
		if err = cmp.Or(err, badKey); err == nil && s != nil {
			v, err = p.Select(v, s, false)
		}
		if err != nil || !v.IsSet {
			return missing, err
		}
		return given(p, v)
	})
}
