package shparse

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// maxAliasText is how many bytes aliases may add to a script.
const maxAliasText = 4 << 20

// A shellState is what of the shell's state bears on how it reads.
type shellState struct {
	aliases       map[string]string
	expand, posix bool
	added         int // bytes of alias text so far
}

func newShellState(o Options) *shellState {
	aliases := map[string]string{}
	maps.Copy(aliases, o.Aliases)
	return &shellState{aliases: aliases, expand: o.ExpandAliases || o.Posix, posix: o.Posix}
}

func changesReading(command string) bool {
	return command == "alias" || command == "unalias" || command == "shopt" || command == "set"
}

// follow does to the state what a command will do when it runs.
func (sh *shellState) follow(words []string) {
	args := make([]string, 0, len(words))
	for _, word := range words[1:] {
		arg, literal := unquote(word)
		if name, _, defines := strings.Cut(arg, "="); literal {
			args = append(args, arg)
		} else if defines && words[0] == "alias" {
			args = append(args, name+computed)
		}
	}
	switch words[0] {
	case "alias":
		for _, arg := range args {
			if name, ok := strings.CutSuffix(arg, computed); ok {
				delete(sh.aliases, name)
			} else if name, text, ok := strings.Cut(arg, "="); ok && !strings.Contains(name, "/") {
				sh.aliases[name] = text
			}
		}
	case "unalias":
		if hasFlag(args, 'a') {
			clear(sh.aliases)
		}
		for _, name := range args {
			delete(sh.aliases, name)
		}
	case "shopt":
		on := hasFlag(args, 's')
		if on == hasFlag(args, 'u') {
			return
		}
		if slices.Contains(args, "expand_aliases") {
			sh.expand = on
		}
		if hasFlag(args, 'o') && slices.Contains(args, "posix") {
			sh.posix, sh.expand = on, on
		}
	case "set":
		if i := slices.Index(args, "posix"); i > 0 && strings.HasSuffix(args[i-1], "o") &&
			oneOf(args[i-1][0], "+-") && !slices.Contains(args[:i], "--") {
			if on := args[i-1][0] == '-'; on != sh.posix {
				sh.posix, sh.expand = on, on
			}
		}
	}
}

// computed marks the name of an alias whose text is known only at run time.
const computed = "\x00"

func hasFlag(args []string, flag byte) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") && oneOf(flag, arg) })
}

// An aliasReader keeps track of the aliases whose text is being read.
type aliasReader struct {
	active     []expansion // innermost last
	afterBlank bool        // whether the next word is a candidate wherever it stands
	splices    offsetMap   // from what has been read to the source
}

type expansion struct {
	name        string
	unread      int // how much input is left when its text has been read
	endsInBlank bool
}

// expandAlias puts the text of an alias in the place of the next word, if it names one.
func (s *scanner) expandAlias(commandPosition bool) bool {
	if !s.shell.expand || len(s.shell.aliases) == 0 {
		return false
	}
	for n := len(s.active); n > 0 && len(s.rest()) <= s.active[n-1].unread; n-- {
		s.afterBlank = s.active[n-1].endsInBlank
		s.active = s.active[:n-1]
	}
	name, length := s.plainWord()
	text, defined := s.shell.aliases[name]
	if !defined || name == "" || !commandPosition && !s.afterBlank ||
		slices.ContainsFunc(s.active, func(e expansion) bool { return e.name == name }) {
		s.afterBlank = false
		return false
	}
	if s.shell.added += len(text) + 1; s.shell.added > maxAliasText || len(s.active) >= maxNesting {
		s.refuse(s.here(), fmt.Sprintf("aliases expand to more than %d MiB or %d levels", maxAliasText>>20, maxNesting), "use functions")
		return true
	}
	s.next += length
	s.active = append(s.active, expansion{name, len(s.rest()), text != "" && isBlank(text[len(text)-1])})
	if !s.done() && !isSpace(s.peek(0)) {
		text += " "
	}
	s.splice(text, length)
	return true
}

// splice makes text the next thing to read, in place of a word of the given length.
func (s *scanner) splice(text string, length int) {
	outermost := s.active[0]
	if len(s.active) == 1 {
		origin := s.splices.origin(s.here())
		s.splices = append(s.splices, shift{s.here(), origin, 0}, shift{origin: origin + length, width: unbounded})
	}
	s.unread(text)
	s.splices[len(s.splices)-1].at = s.here() + max(len(s.rest())-outermost.unread, 0)
}

// unread puts text before the rest of the input.
func (s *scanner) unread(text string) {
	if len(text) > s.next {
		room := len(text) + len(s.input)
		s.input, s.next = append(make([]byte, room, room+len(s.rest())), s.rest()...), room
	}
	s.next -= len(text)
	copy(s.input[s.next:], text)
}
