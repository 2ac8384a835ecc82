package bash

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func recasing(to func(rune) rune, all bool) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
		return recase(p, args[0], args[1].Str(), to, all)
	})
}

// recase changes the first character or all of them, where they match a pattern.
func recase(p *shell.Proc, v value.Value, pattern string, to func(rune) rune, all bool) (value.Value, error) {
	flags := p.PatternFlags()
	var only *wildcard.Pattern
	if pattern != "?" && pattern != "" {
		only = wildcard.Compile(pattern, flags)
	}
	return each(p, v, func(text string) (string, error) {
		var out strings.Builder
		out.Grow(len(text))
		for more := true; more && text != ""; more = all {
			r, size := utf8.DecodeRuneInString(text)
			if (r < utf8.RuneSelf || size > 1 && flags&wildcard.Bytes == 0) && (only == nil || only.Match(text[:size])) {
				out.WriteRune(to(r))
			} else {
				out.WriteString(text[:size])
			}
			text = text[size:]
		}
		out.WriteString(text)
		return out.String(), p.Host.Budget().Reserve(out.Len())
	})
}

func transform(p *shell.Proc, args []value.Value) (value.Value, error) {
	switch v, operator := args[0], args[1].Str(); operator {
	case "Q":
		return each(p, v, func(text string) (string, error) {
			text = quote.Single(text)
			return text, p.Host.Budget().Reserve(len(text))
		})
	case "E":
		return each(p, v, func(text string) (string, error) { return quote.Decode(text), nil })
	case "P":
		return each(p, v, func(text string) (string, error) { return expandPrompt(p, text) })
	case "U", "u":
		return recase(p, v, "", unicode.ToUpper, operator == "U")
	case "L":
		return recase(p, v, "", unicode.ToLower, true)
	default:
		return value.Null(), badOperator(operator)
	}
}

func badOperator(operator string) error { return shell.Faultf("@%s: bad substitution", operator) }

func describe(p *shell.Proc, args []value.Value) (value.Value, error) {
	reference, operator := args[0].Str(), args[1].Str()
	switch {
	case !slices.Contains([]string{"a", "A", "K", "k"}, operator):
		return value.Null(), badOperator(operator)
	case reference == "@", reference == "*":
		return value.Strings(describeParameters(p.Params, operator)), nil
	case reference == "" || reference[0] < 'A':
		if text, isSet := p.Special(reference); isSet && strings.EqualFold(operator, "k") {
			return value.String(quote.Single(text)), nil
		}
		return value.String(""), nil
	}
	ref, err := p.Locate(reference)
	switch {
	case err != nil:
		return value.Null(), err
	case ref.All != 0 && ref.Variable().Is(shell.Indexed|shell.Associative):
		return value.Strings(describeArray(ref.Name, ref.Variable(), operator)), nil
	case ref.All != 0 && ref.Variable() == nil:
		return value.Strings(nil), nil
	case ref.All != 0:
		return value.Strings([]string{describeValue(ref, operator)}), nil
	}
	_, err = ref.Get()
	return value.String(describeValue(ref, operator)), err
}

func describeParameters(params []string, operator string) []string {
	words := make([]string, len(params))
	for i, param := range params {
		if operator != "a" {
			words[i] = quote.Single(param)
		}
	}
	if operator == "A" && len(words) > 0 {
		return append([]string{"set", "--"}, words...)
	}
	return words
}

func describeValue(ref shell.Ref, operator string) string {
	v := ref.Variable()
	if v == nil {
		return ""
	}
	var quoted, assignment string
	if text, isSet := ref.Lookup(); isSet {
		quoted = quote.Single(text)
		assignment = "=" + quoted
	}
	switch letters := v.Attrs.String(); {
	case operator == "a":
		return letters
	case operator == "A" && letters != "":
		return "declare -" + letters + " " + ref.Name + assignment
	case operator == "A" && assignment != "":
		return ref.Name + assignment
	}
	return quoted
}

func describeArray(name string, v *shell.Variable, operator string) []string {
	switch {
	case operator == "A":
		return strings.SplitN(v.Declaration(name), " ", 3)
	case operator == "a" && !v.IsSet():
		return []string{v.Attrs.String()}
	case operator == "a":
		return slices.Repeat([]string{v.Attrs.String()}, v.Len())
	}
	var words []string
	values := v.Values()
	for i, key := range v.Keys() {
		if operator == "k" {
			words = append(words, key, values[i])
		} else {
			words = append(words, quotedKey(key), quote.Double(values[i]))
		}
	}
	if operator == "k" || words == nil {
		return words
	}
	if v.Is(shell.Associative) {
		words = append(words, "")
	}
	return []string{strings.Join(words, " ")}
}

func quotedKey(key string) string {
	if quote.IfNeeded(key) != key || key == "@" {
		return quote.Double(key)
	}
	return key
}
