package shell

import (
	"cmp"
	"strings"

	"github.com/ish-lang/ish/internal/shell/quote"
)

// Declaration gives the command that declare -p prints for the variable, without a line end.
func (v *Variable) Declaration(name string) string {
	head := "declare -" + cmp.Or(v.Attrs.String(), "-") + " " + name
	switch {
	case !v.isSet:
		return head
	case v.Is(Indexed | Associative):
		return head + "=" + v.list()
	}
	return head + "=" + quote.Double(v.text)
}

// Assignment gives what set lists for a variable that is set.
func (v *Variable) Assignment(name string) string {
	switch {
	case v.Is(Indexed | Associative):
		return name + "=" + v.list()
	case v.text == "":
		return name + "="
	}
	return name + "=" + quote.IfNeeded(v.text)
}

// list gives an array's elements in parentheses.
func (v *Variable) list() string {
	items, values := v.Keys(), v.Values()
	for i, key := range items {
		if key == "@" || quote.IfNeeded(key) != key {
			key = quote.Double(key)
		}
		items[i] = "[" + key + "]=" + quote.Double(values[i])
	}
	if v.Is(Associative) && len(items) > 0 {
		items = append(items, "") // Bash leaves a space
	}
	return "(" + strings.Join(items, " ") + ")"
}
