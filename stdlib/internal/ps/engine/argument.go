package engine

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// FromArgument is [ps.FromIsh], but a Function becomes a script block that belongs where it was written.
func (r *Runspace) FromArgument(v value.Value) ps.Value {
	if v.IsFunction() {
		v.Freeze()
		return r.plainBlock(v)
	}
	return ps.FromIsh(v)
}

// special gives the field of a Record such as {word: "-Force"}.
func special(v value.Value, key string) (value.Value, bool) {
	if !v.IsRecord() || v.Record().Len() != 1 {
		return value.Null(), false
	}
	return v.Record().Get(key)
}

func wordIn(v value.Value) (string, bool) {
	if word, ok := special(v, "word"); ok && word.IsString() {
		return word.Str(), true
	}
	return "", false
}

// valueArgument reads what cannot be a parameter's name.
func (r *Runspace) valueArgument(v value.Value) argument {
	if inner, ok := special(v, "unquoted"); ok {
		return argument{value: r.FromArgument(inner), hasValue: true, unquoted: true}
	}
	word, isWord := wordIn(v)
	if !isWord {
		return positional(r.FromArgument(v))
	}
	return wordArgument(word)
}

func wordArgument(word string) argument {
	return argument{value: wordValue(word, true), hasValue: true, word: word}
}

// wordValue reads a word as a list if it has commas, and if asked as a number where it is one.
func wordValue(word string, numbers bool) ps.Value {
	if strings.Contains(word, ",") {
		list := ps.NewArray()
		for item := range strings.SplitSeq(word, ",") {
			list.Items = append(list.Items, wordValue(item, numbers))
		}
		return list
	}
	if digits := strings.TrimPrefix(word, "."); numbers && digits != "" && '0' <= digits[0] && digits[0] <= '9' {
		if n, ok := ps.ParseNumber(word); ok {
			return n
		}
	}
	return word
}

func parameterName(word string) (name string, ok bool) {
	name, ok = strings.CutPrefix(word, "-")
	first, _ := utf8.DecodeRuneInString(name)
	return name, ok && (unicode.IsLetter(first) || first == '_' || first == '?')
}

// readArguments reads those of pwsh.run or of a cmdlet's member. For a program, -- is a word like any other.
func (r *Runspace) readArguments(values []value.Value, forProgram bool) []argument {
	args, namesEnded := make([]argument, 0, len(values)), false
	for i := 0; i < len(values); i++ {
		v := values[i]
		word, isWord := wordIn(v)
		name, isName := parameterName(word)
		splat, isSplat := special(v, "splat")
		_, isUnquoted := special(v, "unquoted")
		switch {
		case word == "--" && !namesEnded && !forProgram:
			namesEnded = true
		case isName && !namesEnded:
			arg := argument{name: name}
			if name, rest, found := strings.Cut(name, ":"); found && rest != "" {
				arg = wordArgument(rest)
				arg.name = name
			} else if found && i+1 < len(values) && !forProgram {
				i++
				arg = r.valueArgument(values[i])
				arg.name = name
			}
			args = append(args, arg)
		case isSplat:
			args = r.appendSplat(args, ps.FromIsh(splat))
		case v.IsRecord() && !isWord && !isUnquoted:
			for name, field := range v.Record().All() {
				arg := r.valueArgument(field)
				arg.name = strings.TrimPrefix(name, "-")
				args = append(args, arg)
			}
		default:
			args = append(args, r.valueArgument(v))
		}
	}
	return args
}

func (r *Runspace) appendSplat(args []argument, v ps.Value) []argument {
	if table, ok := v.(*ps.Table); ok {
		for key, field := range table.All() {
			args = append(args, argument{name: strings.TrimPrefix(r.text(key), "-"), value: field, hasValue: true, splatted: true})
		}
		return args
	}
	for c := r.call; c != nil; c = c.caller {
		if c.extra != nil && v == ps.Value(c.extra) { // $args remembers which of its items were names
			return append(args, c.unbound...)
		}
	}
	for _, item := range ps.Items(v) {
		args = append(args, argument{value: item, hasValue: true, unquoted: true})
	}
	return args
}

func positionals(values []ps.Value) []argument {
	args := make([]argument, len(values))
	for i, v := range values {
		args[i] = positional(v)
	}
	return args
}

// commandLine reads the arguments of the first script, as `pwsh -File` does.
func commandLine(words []string) []argument {
	args := make([]argument, len(words))
	for i, word := range words {
		name, isName := parameterName(strings.Replace(word, "--", "-", 1))
		name, text, hasValue := strings.Cut(name, ":")
		switch truth := strings.TrimPrefix(fold(text), "$"); {
		case !isName || word[0] != '-':
			args[i] = positional(word)
		case !hasValue:
			args[i] = argument{name: name, word: word}
		case truth == "true" || truth == "false":
			args[i] = named(name, truth == "true")
		default:
			args[i] = named(name, text)
		}
	}
	return args
}
