package profile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
)

const fileClasses = effect.ReadLocal | effect.WriteLocal | effect.Destructive

// A reading goes through the words of one command, as its program would.
type reading struct {
	Profile
	possible bool // allow for what unknown words may be
	depth    int

	entry   *entry   // the program, or the subcommand so far
	options []*entry // those in force, innermost first
	rest    []string
	traits  trait

	operands []operand
	archives []string
	dir      string
	marker   string     // what xargs replaces
	changes  effect.Set // what is done in place to the operands
	loose    int        // how many words may turn out to be any option
	looseIn  *entry     // where the first of them stood
	asksHelp bool
}

type operand struct{ word, dir string }

func (r *reading) command(program *entry, args []string) {
	r.rest = args
	r.enter(program)
	if r.has(bundled) && len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		if IsComputed(args[0]) {
			r.loosen()
		}
		for _, letter := range r.next() {
			r.apply(named(r.options, "-"+string(letter)))
		}
	}
	for takesOptions := true; len(r.rest) > 0; {
		switch word := r.next(); {
		case takesOptions && word == "--":
			takesOptions = false
		case takesOptions && r.option(word):
		case r.has(settings) && isSetting(word):
		default:
			r.operand(word)
			takesOptions = takesOptions && (len(r.operands) == 0 || !r.has(stops))
		}
	}
	r.finish()
}

func (r *reading) has(t trait) bool { return r.traits&t != 0 }

func (r *reading) next() (word string) {
	if len(r.rest) > 0 {
		word, r.rest = r.rest[0], r.rest[1:]
	}
	return word
}

func (r *reading) enter(e *entry) {
	if !r.has(inherited) {
		r.options = nil
	}
	r.entry, r.options = e, slices.Concat(e.options, r.options)
	r.Classes |= e.classes
	r.traits |= e.traits
}

func isSetting(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && name != "" && !strings.Contains(name, "/") && !IsComputed(name)
}

// option reads a word as an option, and reports whether it is one.
func (r *reading) option(word string) bool {
	name, text, hasValue := strings.Cut(word, "=")
	isDashed := len(word) > 1 && word[0] == '-'
	isLong := r.has(wholeWords) || strings.HasPrefix(word, "--") || !isDashed
	if IsComputed(word) && (word[0] == '-' && (!isLong || IsComputed(name)) || r.mayBeOption(word)) {
		r.loosen()
	}
	switch option := named(r.options, word); {
	case option != nil:
		r.apply(option)
	case word == "--help" || word == "--version":
		r.asksHelp = true
	case !isDashed:
		if option = named(r.options, name+"="); option == nil || !hasValue {
			return false
		}
		r.applyTo(option, text)
	case isLong:
		r.applyTo(named(r.options, name), text)
	default:
		r.letters(word[1:])
	}
	return true
}

// mayBeOption reports whether the known start of a word leaves open that it is an option.
func (r *reading) mayBeOption(word string) bool {
	start, _, _ := strings.Cut(word, Unknown)
	return start == "" || slices.ContainsFunc(r.options, func(option *entry) bool {
		return slices.ContainsFunc(option.names, func(name string) bool { return len(name) > len(start) && strings.HasPrefix(name, start) })
	})
}

func (r *reading) loosen() {
	r.loose++
	r.looseIn = cmp.Or(r.looseIn, r.entry)
}

func (r *reading) letters(letters string) {
	for i := range len(letters) {
		option := named(r.options, "-"+letters[i:i+1])
		if option != nil && i+1 < len(letters) && (len(option.roles) > 0 || option.traits&attached != 0) {
			r.applyTo(option, letters[i+1:])
			return
		}
		r.apply(option)
	}
}

// applyTo applies an option whose value is in the same word.
func (r *reading) applyTo(option *entry, text string) {
	if option == nil {
		return
	}
	if r.note(option); len(option.roles) > 0 {
		r.take(option.roles[0], text)
	}
}

// apply applies an option whose values, if it has any, follow it.
func (r *reading) apply(option *entry) {
	if option == nil {
		return
	}
	if r.note(option); option.traits&attached != 0 {
		if slices.Contains(option.roles, asMarker) {
			r.marker = "{}"
		} else if len(r.rest) > 0 && r.rest[0] == "" { // as BSD has it
			r.next()
		}
		return
	}
	for _, role := range option.roles {
		if len(r.rest) > 0 {
			r.take(role, r.next())
		}
	}
}

func (r *reading) note(option *entry) {
	r.Classes |= option.classes
	r.traits |= option.traits
	if option.traits&inPlace != 0 {
		r.changes |= option.classes
	}
}

func (r *reading) operand(word string) {
	if len(r.operands) == 0 && len(r.entry.subcommands) > 0 {
		if subcommand := named(r.entry.subcommands, word); subcommand != nil {
			r.enter(subcommand)
			return
		}
		if IsComputed(word) {
			r.loosen()
		}
	}
	if i := len(r.operands); i < len(r.entry.roles) && r.entry.roles[i] == asCommand {
		r.take(asCommand, word)
		return
	}
	r.operands = append(r.operands, operand{word, r.dir})
}

// take deals with an option's value, or with the first word of a command.
func (r *reading) take(as role, word string) {
	switch as {
	case asDir:
		r.dir = Within(r.dir, word)
	case asMarker:
		r.marker = word
	case asArchive:
		r.archives = append(r.archives, word)
	case asScript:
		r.script(word)
	case asModule:
		r.merge(read(append([]string{word}, r.rest...), r.possible, r.depth+1), r.dir)
		r.rest = nil
	case asCommand:
		argv := fill(append([]string{word}, r.rest...), r.marker)
		if r.rest = nil; r.has(appends) && r.marker == "" {
			argv = append(argv, Unknown)
		}
		if !r.has(harmless) {
			r.start(argv, r.dir)
		}
	case asExec:
		r.startUntilEnd(word, r.dir)
	case asExecDir:
		r.startUntilEnd(word, Unknown)
	default:
		r.use(as, operand{word: word}, 0)
	}
}

// startUntilEnd reads the command after find's -exec, which does not run unless it has an end.
func (r *reading) startUntilEnd(first, dir string) {
	argv, mayEnd := []string{first}, false
	for len(r.rest) > 0 {
		word := r.next()
		if word == ";" || word == "+" && argv[len(argv)-1] == "{}" {
			mayEnd = true
			break
		}
		if argv = append(argv, word); r.possible && IsComputed(word) && (Fits(word, ";") || Fits(word, "+")) {
			mayEnd = true
			r.loosen()
		}
	}
	if mayEnd {
		r.start(fill(argv, "{}"), dir)
	}
}

func fill(argv []string, marker string) []string {
	for i := 0; marker != "" && i < len(argv); i++ {
		if argv[i] = strings.ReplaceAll(argv[i], marker, Unknown); IsComputed(marker) {
			argv[i] = Unknown
		}
	}
	return argv
}

func (r *reading) start(argv []string, dir string) {
	if r.depth >= maxDepth {
		argv = []string{Unknown}
	}
	r.Inner = append(r.Inner, argv)
	r.merge(read(argv, r.possible, r.depth+1), dir)
}

func (r *reading) merge(inner Profile, dir string) {
	r.Classes |= inner.Classes
	r.Inner = append(r.Inner, inner.Inner...)
	for _, p := range inner.Paths {
		r.Paths = AddPath(r.Paths, Within(dir, p.Name), p.Classes)
	}
	for _, host := range inner.Hosts {
		r.addHost(host)
	}
}

func (r *reading) addHost(host string) {
	if host != "" && !slices.Contains(r.Hosts, host) {
		r.Hosts = append(r.Hosts, host)
		r.Classes |= effect.Network
	}
}

func (r *reading) addPath(o operand, classes effect.Set) {
	if r.Classes |= classes; o.word != "-" && o.word != "" {
		r.Paths = AddPath(r.Paths, Within(o.dir, o.word), classes)
	}
}

// use notes a word that names a path or a host.
func (r *reading) use(as role, o operand, changes effect.Set) {
	switch as {
	case asText:
	case asURL:
		r.addHost(Host(o.word))
	case asRemote, asFrom, asTo:
		host := remoteHost(o.word)
		r.addHost(host)
		if start, _, _ := strings.Cut(o.word, "/"); r.possible && host == "" && IsComputed(start) {
			r.addHost(Unknown)
		}
		if host == "" && as != asRemote {
			r.addPath(o, as.classes()&fileClasses)
		} else if host == "" && isLocal(o.word) && (!r.possible || !IsComputed(o.word)) {
			r.traits |= offline
		}
	default:
		r.addPath(o, as.classes()|changes)
	}
}

func isLocal(repository string) bool {
	return strings.HasPrefix(repository, ".") || strings.HasPrefix(repository, "/") || strings.HasPrefix(repository, "file://")
}

func (r *reading) finish() {
	if r.has(runsText) && len(r.operands) > 0 {
		r.script(r.operands[0].word)
	}
	r.useOperands()
	for _, name := range r.archives {
		if r.has(packs) {
			r.addPath(operand{word: name}, effect.WriteLocal)
		} else {
			r.addPath(operand{word: name}, effect.ReadLocal)
		}
	}
	if r.has(unpacks) {
		r.addPath(operand{word: r.dir}, effect.WriteLocal)
	}
	switch {
	case r.has(harmless), r.asksHelp && len(r.operands) == 0 && len(r.Inner) == 0:
		r.Classes, r.Paths, r.Hosts = effect.Exec|r.Classes&effect.ReadLocal, nil, nil
	case r.has(offline):
		r.Classes, r.Hosts = r.Classes&^effect.Network, nil
	}
	if r.possible && r.loose > 0 {
		r.allowForAnything()
	}
}

func (r *reading) useOperands() {
	if r.has(noPaths) || len(r.archives) > 0 && !r.has(packs) { // the names are then inside the archive
		return
	}
	first, count := 0, len(r.operands)
	if r.has(noFirst) {
		first, count = 1, count+1
	}
	if r.has(noLast) {
		count++
	}
	for i, o := range r.operands {
		r.use(r.entry.roleOf(first+i, count), o, r.changes)
	}
}

// allowForAnything adds what any option or subcommand would do, since a word may be one.
func (r *reading) allowForAnything() {
	var toPaths effect.Set
	var hasHosts, starts bool
	allow := func(e *entry) {
		if r.Classes |= e.classes; e.traits&(inPlace|unpacks) != 0 {
			toPaths |= e.classes
		}
		starts = starts || e.traits&runsText != 0
		for _, as := range e.roles {
			toPaths |= as.classes() & fileClasses
			hasHosts = hasHosts || as.classes()&effect.Network != 0
			starts = starts || as == asCommand || as == asScript || as == asModule || as == asExec && r.mayEndExec()
		}
	}
	r.looseIn.each(allow)
	for _, option := range r.options {
		allow(option)
	}
	r.Paths = slices.DeleteFunc(r.Paths, func(p Path) bool { return strings.HasPrefix(p.Name, Unknown) && toPaths.Covers(p.Classes) })
	if r.addPath(operand{word: Unknown}, toPaths); hasHosts {
		r.addHost(Unknown)
	}
	if starts && !slices.ContainsFunc(r.Inner, func(argv []string) bool { return IsComputed(argv[0]) }) {
		r.start([]string{Unknown}, "")
	}
}

// mayEndExec reports whether, if an unknown word is -exec, another may end its command.
func (r *reading) mayEndExec() bool {
	return r.loose > 1 || len(r.Inner) > 0 || slices.ContainsFunc(r.operands, func(o operand) bool { return o.word == ";" || o.word == "+" })
}
