package profile

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/effect"
)

//go:embed programs.txt
var programs string

// An entry is one line of programs.txt: a program, a subcommand or an option.
type entry struct {
	names   []string
	classes effect.Set
	traits  trait
	roles   []role // of the operands, or of an option's values
	repeats int    // which of them may come many times, or -1

	options, subcommands []*entry
}

// A role is what a word is to the program. programs.txt explains each.
type role string

const (
	asText    role = "text"
	asRead    role = "read"
	asWrite   role = "write"
	asEdit    role = "edit"
	asDestroy role = "destroy"
	asArchive role = "archive"
	asDir     role = "dir"
	asURL     role = "url"
	asRemote  role = "remote"
	asFrom    role = "from"
	asTo      role = "to"
	asCommand role = "command"
	asModule  role = "module"
	asExec    role = "exec"
	asExecDir role = "execdir"
	asScript  role = "script"
	asMarker  role = "marker"
)

// classes gives all that may be done because of a word in the role.
func (r role) classes() effect.Set {
	switch r {
	case asRead:
		return effect.ReadLocal
	case asWrite:
		return effect.WriteLocal
	case asEdit, asArchive:
		return effect.ReadLocal | effect.WriteLocal
	case asDestroy:
		return effect.Destructive
	case asURL, asRemote:
		return effect.Network
	case asFrom:
		return effect.Network | effect.ReadLocal
	case asTo:
		return effect.Network | effect.WriteLocal
	default:
		return 0
	}
}

// A trait changes how a command is read. programs.txt explains each.
type trait uint16

const (
	wholeWords trait = 1 << iota
	bundled
	inherited
	stops
	settings
	appends
	attached
	noFirst
	noLast
	noPaths
	inPlace
	packs
	unpacks
	runsText
	offline
	harmless
)

const traitNames = "whole-words bundled inherited stops settings appends attached no-first no-last no-paths in-place packs unpacks " +
	"runs-text offline harmless"

// sections finds each program's lines, which are parsed only when it is asked for.
var sections = sync.OnceValue(func() map[string]string {
	index := make(map[string]string, 512)
	for rest := programs; rest != ""; {
		end := 0
		for line := range strings.Lines(rest) {
			if end > 0 && line[0] != '\t' {
				break
			}
			end += len(line)
		}
		if names, _, found := strings.Cut(rest[:end], ":"); found && rest[0] != '#' {
			for name := range strings.FieldsSeq(names) {
				index[name] = rest[:end]
			}
		}
		rest = rest[end:]
	}
	return index
})

// lookup gives the entry for a program of that name in any folder, or nil.
func lookup(program string) *entry {
	name := strings.TrimSuffix(program[strings.LastIndexAny(program, `/\`)+1:], ".exe")
	if strings.HasPrefix(name, "python") || strings.HasPrefix(name, "pip") {
		name = strings.TrimRight(name, "0123456789.")
	}
	if section, ok := sections()[name]; ok {
		return parseSection(section)
	}
	return nil
}

func parseSection(section string) *entry {
	var open []*entry // by depth
	for line := range strings.Lines(section) {
		text := strings.TrimLeft(line, "\t")
		depth := len(line) - len(text)
		text, isSubcommand := strings.CutPrefix(text, "> ")
		e := parseEntry(strings.TrimSpace(text))
		switch open = append(open[:depth], e); {
		case isSubcommand:
			open[depth-1].subcommands = append(open[depth-1].subcommands, e)
		case depth > 0:
			open[depth-1].options = append(open[depth-1].options, e)
		}
	}
	return open[0]
}

// parseEntry panics at a word that it does not know, and a test parses every line.
func parseEntry(line string) *entry {
	colon := strings.LastIndexByte(line, ':')
	e := &entry{names: strings.Fields(line[:colon]), repeats: -1}
	for word := range strings.FieldsSeq(line[colon+1:]) {
		if name, isRole := strings.CutPrefix(word, "<"); isRole {
			name, more, _ := strings.Cut(name, ">")
			if more != "" {
				e.repeats = len(e.roles)
			}
			e.roles = append(e.roles, role(name))
		} else if i := position("read write destroy process network exec privileged", word); i >= 0 {
			e.classes |= effect.ReadLocal << i
		} else if i := position(traitNames, word); i >= 0 {
			e.traits |= 1 << i
		} else {
			panic("profile: unknown word in " + line)
		}
	}
	return e
}

func position(list, word string) int {
	i := 0
	for name := range strings.SplitSeq(list, " ") {
		if name == word {
			return i
		}
		i++
	}
	return -1
}

func named(entries []*entry, name string) *entry {
	for _, e := range entries {
		if slices.Contains(e.names, name) {
			return e
		}
	}
	return nil
}

// roleOf gives the role of one among a count of operands.
func (e *entry) roleOf(i, count int) role {
	after := len(e.roles) - 1 - e.repeats
	switch {
	case e.repeats < 0 && i >= len(e.roles), e.repeats >= 0 && after > 0 && count < len(e.roles):
		return asText
	case e.repeats < 0 || i < e.repeats:
		return e.roles[i]
	case i >= count-after:
		return e.roles[len(e.roles)-(count-i)]
	}
	return e.roles[e.repeats]
}

// each visits an entry and all that are below it.
func (e *entry) each(visit func(*entry)) {
	visit(e)
	for _, below := range slices.Concat(e.options, e.subcommands) {
		below.each(visit)
	}
}
