// Package profile knows what common programs do with their arguments.
//
// The knowledge is in programs.txt, which explains its own notation. It informs decisions
// and enforces nothing: a program may do more than its profile says.
package profile

import (
	"path"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
)

// Unknown stands for a word, or a part of one, that is not known.
const Unknown = "…"

// A Profile is what one command is known to do.
type Profile struct {
	Known   bool       // there is a profile for the program
	Classes effect.Set // Exec, and what it is known to do
	Paths   []Path
	Hosts   []string   // lower case; host or host:port
	Inner   [][]string // the commands that it will start, whose profiles are merged into this one
}

// A Path is a file or folder as a command names it, and what is done to it or to what it holds.
type Path struct {
	Name    string
	Classes effect.Set
}

// Of gives what a command is certain to do. Nothing is assumed of a word that is [Unknown].
func Of(argv []string) Profile { return read(argv, false, 0) }

// Possible covers what [Of] gives for every command that has other text in the place of each [Unknown].
// Two such words in a row cover any number of words.
func Possible(argv []string) Profile { return read(argv, true, 0) }

// maxDepth bounds commands that start commands.
const maxDepth = 16

func read(argv []string, possible bool, depth int) Profile {
	r := reading{Profile: Profile{Classes: effect.Exec}, possible: possible, depth: depth}
	if len(argv) == 0 {
		return r.Profile
	}
	if possible && IsComputed(argv[0]) {
		r.Classes = effect.All
	} else if program := lookup(argv[0]); program != nil {
		r.Known = true
		r.command(program, argv[1:])
	}
	return r.Profile
}

// IsComputed reports whether any part of a word is [Unknown].
func IsComputed(word string) bool { return strings.Contains(word, Unknown) }

// Fits reports whether text is one that a word may turn out to be.
func Fits(word, text string) bool {
	parts := strings.Split(word, Unknown)
	text, ok := strings.CutPrefix(text, parts[0])
	if len(parts) == 1 || !ok {
		return ok && text == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, text, ok = strings.Cut(text, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(text, parts[len(parts)-1])
}

// Within gives a path as it reads from outside the folder where it was written.
func Within(dir, name string) string {
	if dir == "" || path.IsAbs(name) || strings.HasPrefix(name, "~") || strings.HasPrefix(name, Unknown) {
		return name
	}
	return strings.TrimSuffix(dir, "/") + "/" + name
}

// AddPath adds to what is done to a path, unless it is a device that holds nothing.
func AddPath(paths []Path, name string, classes effect.Set) []Path {
	if name == "" || classes == 0 || isStream(name) {
		return paths
	}
	// Looking back only so far keeps a long command linear.
	for i := max(0, len(paths)-64); i < len(paths); i++ {
		if paths[i].Name == name {
			paths[i].Classes |= classes
			return paths
		}
	}
	return append(paths, Path{name, classes})
}

func isStream(name string) bool {
	device, ok := strings.CutPrefix(name, "/dev/")
	if fd, isFD := strings.CutPrefix(device, "fd/"); ok && isFD {
		return strings.Trim(fd, "0123456789") == ""
	}
	return ok && slices.Contains([]string{"null", "zero", "random", "urandom", "tty", "stdin", "stdout", "stderr"}, device)
}

// Host gives the host of a URL, whose scheme may be left out, or "" if it has none.
func Host(url string) string {
	scheme, rest, found := strings.Cut(url, "://")
	switch {
	case !found && (strings.Contains(url, ":/"+Unknown) || strings.Contains(url, ":"+Unknown)):
		return Unknown
	case !found:
		rest = url
	case IsComputed(scheme):
		return Unknown
	case strings.EqualFold(scheme, "file"):
		return ""
	}
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	if IsComputed(rest) { // what follows a known start may be @ and another host
		return Unknown
	}
	return strings.ToLower(rest[strings.LastIndexByte(rest, '@')+1:])
}

// remoteHost gives the host of a URL or of [user@]host:path, or "" for a local path.
func remoteHost(word string) string {
	end := strings.IndexAny(word, ":/")
	switch {
	case strings.Contains(word, "://"):
		return Host(word)
	case end >= 0 && word[end] == ':' && strings.HasPrefix(strings.TrimPrefix(word[end+1:], "/"), Unknown): // it may be a URL
		return Unknown
	case end < 2 || word[end] != ':': // one letter is a drive
		return ""
	case strings.Contains(word[:end], "["):
		end = strings.IndexByte(word, ']') + 1
	}
	return Host(word[:end])
}
