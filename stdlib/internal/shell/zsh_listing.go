package shell

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/shell/quote"
)

// An Attribute is one of Zsh's, with its option of typeset and what a listing calls it.
type Attribute struct {
	Attrs
	Letter byte
	word   string
}

// ZshAttributes lists the attributes in the order that typeset shows them. It never shows those with no word.
func ZshAttributes() []Attribute {
	return []Attribute{
		{Integer, 'i', "integer"}, {Scientific, 'E', "float"}, {Float, 'F', "float"}, {Indexed, 'a', "array"}, {Associative, 'A', "association"},
		{LeftAligned, 'L', "left justified"}, {RightAligned, 'R', "right justified"}, {ZeroFilled, 'Z', "zero filled"},
		{Lower, 'l', "lowercase"}, {Upper, 'u', "uppercase"}, {ReadOnly, 'r', "readonly"}, {Traced, 't', "tagged"},
		{Exported, 'x', "exported"}, {Unique, 'U', "unique"}, {Tied, 'T', "tied"}, {Hiding, 'h', ""}, {HidesValue, 'H', ""},
	}
}

// shownAttributes gives those that a listing names, each with its base or width, or with "".
func (v *Variable) shownAttributes(yield func(a Attribute, number string) bool) {
	for _, a := range ZshAttributes() {
		number := ""
		switch {
		case !v.Is(a.Attrs), a.word == "", a.Attrs == Exported && !v.IsLocal() && !v.Is(Indexed|Associative):
			continue
		case a.Attrs == Integer && v.Base != 0:
			number = strconv.Itoa(v.Base)
		case a.Attrs == Integer && v.Is(Special):
			number = "10"
		case a.Has(Aligned) && v.Width != 0:
			number = strconv.Itoa(v.Width)
		}
		if !yield(a, number) {
			return
		}
	}
}

// AttributeWords gives what a listing by typeset puts before a name.
func (v *Variable) AttributeWords() string {
	var out strings.Builder
	local := v.IsLocal()
	for a, number := range v.shownAttributes {
		if local && !a.Has(kinds) {
			out.WriteString("local ")
			local = false
		}
		if a.Attrs == Tied {
			number = v.Partner
		}
		out.WriteString(strings.TrimSpace(a.word+" "+number) + " ")
	}
	if local {
		out.WriteString("local ")
	}
	return out.String()
}

// ZshDeclaration gives the command that typeset -p prints. When tall, each element has a line.
func (p *Proc) ZshDeclaration(name string, tall bool) string {
	v, command := p.vars.entries[name], "typeset "
	if v.Is(Exported) && !v.IsLocal() && !v.Is(Indexed|Associative) {
		command = "export "
	} else if p.InFunction() && !p.IsOwn(name) {
		command += "-g "
	}
	flags := "-"
	for a, number := range v.shownAttributes {
		if flags += string(a.Letter); number != "" {
			flags += number + " -"
		}
	}
	if flags = strings.TrimSuffix(flags+" ", "- "); v.Is(HidesValue) || !p.Declared(name).IsSet() {
		return command + flags + name
	}
	if !v.Is(Tied) {
		return command + flags + p.ZshAssignment(name, tall)
	}
	joined, split, separator := name, v.Partner, ""
	if v.Is(Indexed) {
		joined, split = split, joined
	}
	if v.Separator != ":" {
		separator = " " + quote.ZshListed(v.Separator)
	}
	return command + flags + joined + " " + p.ZshAssignment(split, tall) + separator
}

// ZshAssignment gives name=value as typeset and set list it.
func (p *Proc) ZshAssignment(name string, tall bool) string {
	v := p.Declared(name)
	var items []string
	switch {
	case v.Is(Associative):
		for _, key := range slices.Sorted(maps.Keys(v.entries)) {
			items = append(items, "["+quote.ZshListed(key)+"]="+quote.ZshListed(v.entries[key].value))
		}
	case v.Is(Indexed):
		for _, item := range v.values {
			items = append(items, quote.ZshListed(item))
		}
	case v.Is(Float | Scientific):
		return name + "=" + p.numeral(v)
	default:
		text, _ := v.Text()
		return name + "=" + quote.ZshListed(text)
	}
	switch {
	case tall && items == nil:
		return name + "=()"
	case tall:
		return name + "=(\n  " + strings.Join(items, "\n  ") + "\n)"
	case items == nil && v.Is(Associative):
		return name + "=( )"
	}
	return name + "=( " + strings.Join(items, " ") + " )"
}
