// Package filemode reads a file's mode as chmod takes it, and spells one as ls and stat show it.
package filemode

import (
	"io/fs"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host/vfs"
)

// Bits as chmod numbers them.
const (
	allBits   = 0o7777
	setIDBits = 0o6000
	execBits  = 0o111
)

// A Change is a parsed mode such as "644", "+x" or "u=rwX,go=u-w".
type Change []step

type step struct {
	op       byte  // '+', '-' or '='
	who      int64 // zero if the umask decides
	bits     int64
	ifExec   bool  // X
	copied   int64 // the class whose bits are copied, as in g=u
	absolute bool  // it also clears a folder's set-id bits
}

// Parse reports false if text is not a mode.
func Parse(text string) (Change, bool) {
	if bits, err := strconv.ParseUint(text, 8, 12); err == nil {
		return Change{{op: '=', who: allBits, bits: int64(bits), absolute: len(text) > 4}}, true
	}
	var change Change
	for clause := range strings.SplitSeq(text, ",") {
		who, rest := takeBits(clause, "ugoa", 0o4700, 0o2070, 0o1007, allBits)
		if rest == "" {
			return nil, false
		}
		for rest != "" {
			s := step{op: rest[0], who: who}
			if !strings.ContainsAny(rest[:1], "+-=") {
				return nil, false
			}
			rest = rest[1:]
			if bits, err := strconv.ParseUint(rest, 8, 12); err == nil && who == 0 {
				s.who, s.bits, s.absolute, rest = allBits, int64(bits), true, ""
			} else if rest != "" && strings.ContainsAny(rest[:1], "ugo") {
				s.copied, _ = takeBits(rest[:1], "ugo", 0o700, 0o070, 0o007)
				rest = rest[1:]
			} else {
				letters := rest
				s.bits, rest = takeBits(rest, "rwxXst", 0o444, 0o222, execBits, 0, setIDBits, 0o1000)
				s.ifExec = strings.Contains(letters[:len(letters)-len(rest)], "X")
			}
			change = append(change, s)
		}
	}
	return change, true
}

// takeBits reads the letters at the start of text, each of which stands for some bits.
func takeBits(text, letters string, bits ...int64) (all int64, rest string) {
	rest = strings.TrimLeft(text, letters)
	for _, letter := range text[:len(text)-len(rest)] {
		all |= bits[strings.IndexRune(letters, letter)]
	}
	return all, rest
}

// Apply gives the new permissions of a file. A clause that names nobody does not touch the bits of umask.
func (c Change) Apply(mode, umask fs.FileMode) fs.FileMode {
	now := vfs.UnixBits(mode)
	for _, s := range c {
		bits, reach, cleared := s.bits, s.who, s.who
		if s.who == 0 {
			reach, cleared = allBits&^int64(umask), allBits
		}
		for _, column := range [...]int64{0o444, 0o222, execBits} {
			if now&s.copied&column != 0 {
				bits |= column
			}
		}
		if s.ifExec && (mode.IsDir() || now&execBits != 0) {
			bits |= execBits
		}
		if mode.IsDir() && !s.absolute {
			cleared &^= setIDBits
		}
		switch bits &= reach; s.op {
		case '+':
			now |= bits
		case '-':
			now &^= bits
		default:
			now = now&^cleared | bits
		}
	}
	return vfs.ModeOfBits(now)
}

// Kind gives the letter with which ls -l shows the type of a file.
func Kind(mode fs.FileMode) byte {
	switch {
	case mode.IsDir():
		return 'd'
	case mode&fs.ModeSymlink != 0:
		return 'l'
	case mode&fs.ModeNamedPipe != 0:
		return 'p'
	case mode&fs.ModeSocket != 0:
		return 's'
	case mode&fs.ModeCharDevice != 0:
		return 'c'
	case mode&fs.ModeDevice != 0:
		return 'b'
	}
	return '-'
}

// Letters spells a mode as ls -l does.
func Letters(mode fs.FileMode) string {
	text := []byte(mode.Perm().String())
	text[0] = Kind(mode)
	for i, special := range [...]fs.FileMode{fs.ModeSetuid, fs.ModeSetgid, fs.ModeSticky} {
		if at := 3 * (i + 1); mode&special != 0 && text[at] == 'x' {
			text[at] = "sst"[i]
		} else if mode&special != 0 {
			text[at] = "SST"[i]
		}
	}
	return string(text)
}

// Raw gives a mode, with the type, as stat(2) numbers it.
func Raw(mode fs.FileMode) int64 {
	return int64(strings.IndexByte(" pc d b - l s", Kind(mode)))<<12 | vfs.UnixBits(mode)
}
