package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// maxPromptDepth bounds the nesting of ternaries and truncations.
const maxPromptDepth = 1000

// A prompter is one expansion of a prompt.
type prompter struct {
	*Proc
	rest  string
	out   []promptPiece
	depth int
	style promptStyle
}

// A promptPiece is text, which takes no room if it is for the terminal.
type promptPiece struct {
	text   string
	hidden bool
}

// ExpandPrompt replaces the % sequences of Zsh's prompts.
func (p *Proc) ExpandPrompt(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	e := prompter{Proc: p, rest: text}
	e.run("", false)
	var out strings.Builder
	for _, piece := range e.out {
		out.WriteString(piece.text)
	}
	return out.String()
}

func (e *prompter) show(text string) { e.out = append(e.out, promptPiece{text, e.style.literal > 0}) }
func (e *prompter) send(text string) { e.out = append(e.out, promptPiece{text, true}) }

// run expands up to a character, which it leaves. Within a truncation it also stops before the next one.
func (e *prompter) run(end string, truncating bool) {
	if e.depth++; e.depth > maxPromptDepth {
		e.rest = ""
	}
	for e.rest != "" && (end == "" || !strings.HasPrefix(e.rest, end)) {
		if e.rest[0] != '%' {
			e.show(e.character())
			continue
		}
		before := e.rest
		e.rest = e.rest[1:]
		n, _ := e.number()
		switch letter := e.character(); {
		case letter == "(":
			e.ternary(n)
		case (letter == "<" || letter == ">") && truncating:
			e.rest = before
			e.depth--
			return
		case letter == "<", letter == ">":
			e.truncate(n, letter, end)
		case letter != "" && !e.setStyle(letter[0], n):
			e.show(e.fact(letter[0], n))
		}
	}
	e.depth--
}

func (e *prompter) character() (c string) {
	_, size := utf8.DecodeRuneInString(e.rest)
	c, e.rest = e.rest[:size], e.rest[size:]
	return c
}

func (e *prompter) number() (n int, given bool) {
	digits, negative := strings.CutPrefix(e.rest, "-")
	e.rest = strings.TrimLeft(digits, "0123456789")
	n, err := strconv.Atoi(digits[:len(digits)-len(e.rest)])
	if negative {
		return -max(n, 1), true
	}
	return n, err == nil
}

// braced takes an argument in braces, if there is one.
func (e *prompter) braced() (argument string, given bool) {
	if e.rest, given = strings.CutPrefix(e.rest, "{"); given {
		argument, e.rest, _ = strings.Cut(e.rest, "}")
	}
	return argument, given
}

func (e *prompter) ternary(n int) {
	if inner, given := e.number(); given {
		n = inner
	}
	letter := e.character()
	holds := letter != "" && e.holds(letter[0], n)
	for i, end := range [...]string{e.character(), ")"} {
		start, style := len(e.out), e.style
		e.run(end, false)
		if e.character(); holds != (i == 0) {
			e.out, e.style = e.out[:start], style
		}
	}
}

func (e *prompter) holds(letter byte, n int) bool {
	switch now := e.LocalTime(e.Now()); letter {
	case '!':
		return e.Host.IDs().EffectiveUser == 0
	case '#':
		return e.Host.IDs().EffectiveUser == n
	case 'g':
		return slices.Index(e.Host.IDs().Groups, n) == 0
	case '?':
		return e.Status == n
	case '/', 'C':
		return strings.Count(strings.TrimSuffix(e.Dir, "/"), "/") >= n
	case '~', '.', 'c':
		return len(strings.FieldsFunc(e.Abbreviate(e.Dir), func(r rune) bool { return r == '/' })) >= n
	case 'D', 'd', 'T', 't', 'w':
		return n == [...]int{int(now.Month()) - 1, now.Day(), now.Hour(), now.Minute(), int(now.Weekday())}[strings.IndexByte("DdTtw", letter)]
	case 'e', 'j', 'L':
		count, _ := strconv.Atoi(e.fact(letter, 0))
		return count >= n
	case 'l':
		return visibleLength(e.out) >= n
	case 'S':
		return int(now.Sub(e.started)/time.Second) >= n
	case 'v':
		return e.Declared("psvar").Len() >= n
	case 'V':
		return e.fact('v', n) != ""
	}
	return letter == '_' && n <= 0
}

func visibleLength(pieces []promptPiece) (n int) {
	for _, piece := range pieces {
		if !piece.hidden {
			n += utf8.RuneCountInString(piece.text)
		}
	}
	return n
}

// truncate shortens what follows, from the side that the bracket points to.
func (e *prompter) truncate(most int, bracket, end string) {
	var mark strings.Builder
	for c := e.character(); c != "" && c != bracket; c = e.character() {
		if c == `\` {
			c = e.character()
		}
		mark.WriteString(c)
	}
	if most <= 0 {
		return
	}
	start := len(e.out)
	e.run(end, true)
	pieces := e.out[start:]
	length := visibleLength(pieces)
	if length <= most {
		return
	}
	kept := max(most-utf8.RuneCountInString(mark.String()), 0)
	from, to := 0, kept
	if bracket == "<" {
		from, to = length-kept, length
	}
	for i, piece := range pieces {
		if !piece.hidden {
			runes := []rune(piece.text)
			pieces[i].text = string(runes[min(max(from, 0), len(runes)):min(max(to, 0), len(runes))])
			from, to = from-len(runes), to-len(runes)
		}
	}
	if bracket == ">" {
		start = len(e.out)
	}
	e.out = slices.Insert(e.out, start, promptPiece{text: mark.String()})
}

// fact gives what a letter tells of the shell. One that means nothing gives nothing.
func (e *prompter) fact(letter byte, n int) string {
	switch letter {
	case '%', ')':
		return string(letter)
	case '#':
		if e.holds('!', 0) {
			return "#"
		}
		return "%"
	case '?':
		return strconv.Itoa(e.Status)
	case 'n':
		user, _ := e.Host.User() // a prompt shows what it can
		return user.Name
	case 'M':
		return e.hostName()
	case 'm':
		return outerParts(e.hostName(), ".", -cmp.Or(n, 1))
	case 'd', '/':
		return pathParts(e.Dir, n)
	case '~':
		return pathParts(e.Abbreviate(e.Dir), n)
	case 'c', '.':
		return pathParts(e.Abbreviate(e.Dir), cmp.Or(n, 1))
	case 'C':
		return pathParts(e.Dir, cmp.Or(n, 1))
	case 'L':
		return e.Value("SHLVL")
	case 'h', '!':
		return "0" // a script has no history
	case 'l', 'y':
		return cmp.Or(strings.TrimPrefix(e.Value("TTY"), "/dev/"), "()")
	case 'j':
		return strconv.Itoa(len(slices.DeleteFunc(slices.Clone(e.Jobs), func(j *Job) bool { return j.Number == 0 || j.IsDone() })))
	case 'v':
		values := e.Declared("psvar").Values()
		if n = cmp.Or(n, 1); n < 0 {
			n += len(values) + 1
		}
		if 0 < n && n <= len(values) {
			return values[n-1]
		}
	case 'e', 'x', 'N', 'i', 'I':
		return e.whereabouts(letter, n)
	case 'D', 'T', 't', '@', '*', 'w', 'W':
		layout := [...]string{"%y-%m-%d", "%K:%M", "%l:%M%p", "%l:%M%p", "%K:%M:%S", "%a %f", "%m/%d/%y"}[strings.IndexByte("DTt@*wW", letter)]
		if letter == 'D' && strings.HasPrefix(e.rest, "{") {
			layout, _ = e.braced()
		}
		return ZshStrftime(layout, e.LocalTime(e.Now()))
	}
	return ""
}

func (e *prompter) hostName() string {
	if name, isSet := e.Lookup("HOST"); isSet {
		return name
	}
	platform, _ := e.Host.Platform() // a prompt shows what it can
	return platform.Hostname
}

// whereabouts tells of the file, function and line that are running.
func (e *prompter) whereabouts(letter byte, n int) string {
	at, function := e.place(), ""
	if last := len(e.frames) - 1; last >= 0 && e.frames[last].Function != "source" {
		function = e.frames[last].Function
	}
	switch letter {
	case 'e':
		return strconv.Itoa(len(e.frames))
	case 'x':
		return pathParts(at.File, n)
	case 'N':
		return pathParts(cmp.Or(function, at.File), n)
	}
	if f, ok := e.Functions.Get(function); ok && letter == 'i' {
		at.Line -= f.Line
	}
	return strconv.Itoa(at.Line)
}

// pathParts gives the last n names of a path, or the first if n is negative, or all of it.
func pathParts(path string, n int) string {
	if rest, rooted := strings.CutPrefix(path, "/"); rooted {
		part := outerParts(rest, "/", n)
		if n <= 0 || part == rest {
			return "/" + part
		}
		return part
	}
	return outerParts(path, "/", n)
}

func outerParts(text, separator string, n int) string {
	parts := strings.Split(text, separator)
	if n > 0 {
		parts = parts[max(len(parts)-n, 0):]
	} else if n < 0 {
		parts = parts[:min(-n, len(parts))]
	}
	return strings.Join(parts, separator)
}
