package repl

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib"
)

const (
	keywords = "and break catch continue else false finally fn for if import in let match mut not null or pub " +
		"return throw true try while"
	indent = "  "
	// sampledRows is how many rows are asked for their fields.
	sampledRows = 100
)

// A completer completes the line that follows the earlier lines of an entry. It runs no code.
type completer struct {
	session *ish.Session
	earlier string
	noPaths bool
}

// complete is a liner.WordCompleter.
func (c completer) complete(line string, cursor int) (head string, choices []string, tail string) {
	before := string([]rune(line)[:cursor])
	tail = line[len(before):]
	if strings.TrimSpace(before) == "" {
		return before, []string{indent}, tail // which also lets code that is indented with tabs be pasted
	}
	typed, choices := c.choices(c.earlier + strings.ReplaceAll(before, newlineMark, "\n"))
	if strings.Contains(typed, "\n") {
		return before, nil, tail
	}
	choices = slices.DeleteFunc(choices, func(choice string) bool { return !strings.HasPrefix(choice, typed) })
	slices.Sort(choices)
	return strings.TrimSuffix(before, typed), slices.Compact(choices), tail
}

// choices gives the unfinished word at the end of text, and all that could stand in its place.
func (c completer) choices(text string) (typed string, choices []string) {
	nests := openNests(text)
	switch n := nests[len(nests)-1]; {
	case n.opener == '#':
		return "", nil
	case n.isQuote():
		return c.completePath(text[n.start:], n.opener, false)
	case n.opener == '`':
		earlierWords := strings.Fields(text[n.stages[len(n.stages)-1]:n.word])
		isProgram := !slices.ContainsFunc(earlierWords, func(word string) bool { return !strings.Contains(word, "=") })
		return c.completePath(text[n.word:], n.opener, isProgram)
	}
	rest := strings.TrimRightFunc(text, isNamePart)
	typed = text[len(rest):]
	if !strings.HasSuffix(rest, ".") || strings.HasSuffix(rest, "...") {
		return typed, c.names()
	}
	rest = strings.TrimSuffix(strings.TrimSuffix(rest, "."), "?")
	switch path := trailingPath(rest); {
	case strings.HasSuffix(strings.TrimSuffix(rest, path), ")"):
		return typed, nil // only running the call would tell
	case path == "" || path[0] == '.':
		return typed, c.rowFields(stagesBefore(text, nests), steps(path))
	default:
		return typed, c.members(path)
	}
}

func (c completer) names() []string {
	builtins := slices.DeleteFunc(stdlib.Library().Names(), func(name string) bool { return strings.Contains(name, ".") })
	return slices.Concat(builtins, strings.Fields(keywords), c.session.Names())
}

// members lists what may follow a path such as config.servers[0], or the name of a module.
func (c completer) members(path string) []string {
	if v, ok := c.lookup(path); ok {
		return fields(v)
	}
	return slices.Clone(stdlib.Library().Members(path))
}

// rowFields lists what a leading dot may name after the given stages. It goes by the
// last builtin among them that declares its rows, or else by the variable that starts them.
func (c completer) rowFields(stages, path []string) []string {
	if len(stages) == 0 {
		return nil
	}
	for _, stage := range slices.Backward(stages) {
		call, _, _ := strings.Cut(stage, "(")
		if d := stdlib.Library().Lookup(trailingPath(call)); d != nil && len(path) == 0 && !c.isDefined(d.FunctionName()) {
			if names := declaredFields(d.Parsed().Result); names != nil {
				return names
			}
		}
	}
	source, _ := c.lookup(trailingPath(stages[0]))
	rows := []value.Value{source}
	if source.IsArray() {
		rows = source.Items()[:min(len(source.Items()), sampledRows)]
	}
	var names []string
	for _, row := range rows {
		names = append(names, fields(follow(row, path))...)
	}
	return names
}

func (c completer) isDefined(name string) bool { return slices.Contains(c.session.Names(), name) }

// lookup gives null for a path that leads nowhere, and false if it starts with no variable.
func (c completer) lookup(path string) (value.Value, bool) {
	parts := steps(path)
	if len(parts) == 0 {
		return value.Null(), false
	}
	v, ok := c.session.Variable(parts[0])
	return follow(value.Value(v), parts[1:]), ok
}

func follow(v value.Value, path []string) value.Value {
	for _, step := range path {
		key := value.String(step)
		if index, err := strconv.Atoi(step); err == nil {
			key = value.Int(index)
		}
		item, found, err := value.Lookup(v, key, new(value.Runes))
		if !found || err != nil {
			return value.Null()
		}
		v = item
	}
	return v
}

// fields lists the keys of a Record that can follow a dot.
func fields(v value.Value) []string {
	if !v.IsRecord() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.Record().Keys()), func(key string) bool { return value.Key(key) != key })
}

func declaredFields(t *builtin.Type) (names []string) {
	if t.Item != nil {
		t = t.Item
	}
	for _, field := range t.Fields {
		names = append(names, field.Name)
	}
	for _, choice := range t.Choices {
		names = append(names, declaredFields(choice)...)
	}
	return names
}

func isNamePart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// trailingPath gives the names, dots and numeric indexes that text ends with.
func trailingPath(text string) string {
	rest := text
	for {
		rest = strings.TrimRightFunc(rest, isNamePart)
		switch open := strings.LastIndexByte(rest, '['); {
		case strings.HasSuffix(rest, ".") && !strings.HasSuffix(rest, "..."):
			rest = strings.TrimSuffix(rest[:len(rest)-1], "?")
		case open >= 0 && strings.TrimLeft(rest[open+1:], "-0123456789") == "]":
			rest = rest[:open]
		default:
			return text[len(rest):]
		}
	}
}

func steps(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune("?.[]", r) })
}
