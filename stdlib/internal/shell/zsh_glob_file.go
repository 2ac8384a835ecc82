package shell

import (
	"cmp"
	"io/fs"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// predicate reads a qualifier that tests a file.
func (q *qualifiers) predicate(letter byte) filePredicate {
	// The letters of the permissions, from the lowest bit up.
	if i := strings.IndexByte("XWREIAxwrtSs", letter); i >= 0 {
		return hasPermissions(1<<i, 0)
	}
	switch letter {
	case '/', '@', '=', '*':
		return hasMark(string(letter))
	case '.':
		return hasMark(" *")
	case 'p':
		return hasMark("|")
	case '%':
		return hasMark(map[byte]string{0: "#%", 'b': "#", 'c': "%"}[q.take("bc")])
	case 'F':
		return q.isFull
	case 'f':
		return q.modeSpecification()
	case 'U', 'G', 'u', 'g':
		return q.owner(letter)
	case 'd':
		device := q.number()
		return func(_ string, info fs.FileInfo) bool { return host.InodeOf(info).Device == device }
	case 'l':
		return q.comparison(func(info fs.FileInfo) int64 { return host.InodeOf(info).Links })
	case 'L':
		unit := map[byte]int64{' ': 1, 'p': 512, 'k': 1 << 10, 'm': 1 << 20, 'g': 1 << 30, 't': 1 << 40}[q.take("pPkKmMgGtT")|0x20]
		return q.comparison(func(info fs.FileInfo) int64 { return (info.Size() + unit - 1) / unit })
	case 'a', 'm', 'c':
		return q.age(letter)
	case 'e', '+':
		code := q.code(letter)
		return func(path string, _ fs.FileInfo) bool { return q.ask(code, path) }
	}
	q.fail("unknown file attribute: %c", letter)
	return nil
}

func hasMark(marks string) filePredicate {
	return func(_ string, info fs.FileInfo) bool { return strings.ContainsRune(marks, typeMark(info.Mode())) }
}

func (q *qualifiers) isFull(path string, info fs.FileInfo) bool {
	if !info.IsDir() {
		return false
	}
	entries, _ := folders{q.proc}.ReadDir(path) // what cannot be read shows nothing
	return len(entries) > 0
}

// comparison reads n, -n for less or +n for more.
func (q *qualifiers) comparison(measure func(fs.FileInfo) int64) filePredicate {
	want := map[byte]int{'-': -1, '+': 1}[q.take("+-")]
	n := q.number()
	return func(_ string, info fs.FileInfo) bool { return cmp.Compare(measure(info), n) == want }
}

func (q *qualifiers) age(letter byte) filePredicate {
	const day = 24 * 60 * 60
	unit := cmp.Or(map[byte]int64{'M': 30 * day, 'w': 7 * day, 'h': 60 * 60, 'm': 60, 's': 1}[q.take("Mwdhms")], day)
	now, err := q.proc.Host.Now()
	q.check(err)
	return q.comparison(func(info fs.FileInfo) int64 { return (now.Unix() - fileTime(letter, info).Unix()) / unit })
}

func fileTime(letter byte, info fs.FileInfo) time.Time {
	switch letter {
	case 'a':
		return host.AccessTime(info)
	case 'c':
		return host.InodeOf(info).Changed
	}
	return info.ModTime()
}

func (q *qualifiers) owner(letter byte) filePredicate {
	isGroup, ids := letter|0x20 == 'g', q.proc.Host.IDs()
	id := ids.EffectiveUser
	switch {
	case letter == 'U':
	case letter == 'G':
		if id = 0; len(ids.Groups) > 0 {
			id = ids.Groups[0]
		}
	case q.rest != "" && q.rest[0]-'0' <= 9:
		id = int(q.number())
	default:
		id = q.account(q.delimited("missing delimiter for '"+string(letter)+"' glob qualifier"), isGroup)
	}
	return func(_ string, info fs.FileInfo) bool {
		user, group, isOwned := vfs.Owner(info)
		if !isOwned { // then every file is one's own
			return letter < 'a'
		}
		return isGroup && group == id || !isGroup && user == id
	}
}

func (q *qualifiers) account(name string, isGroup bool) int {
	id, err := q.proc.Host.AccountID(name, isGroup)
	switch {
	case err == nil:
	case Ends(err):
		q.check(err)
	case isGroup:
		q.fail("unknown group")
	default:
		q.fail("unknown username '%s'", name)
	}
	return id
}

// hasPermissions tests for bits, as chmod numbers them, that must be on and others that must be off.
func hasPermissions(on, off uint32) filePredicate {
	return func(_ string, info fs.FileInfo) bool {
		bits := uint32(vfs.UnixBits(info.Mode()))
		return bits&on == on && bits&off == 0
	}
}

// modeSpecification reads what follows f: octal digits, or a delimited list such as :u+w,go-w:.
func (q *qualifiers) modeSpecification() filePredicate {
	const invalid = "invalid mode specification"
	if q.rest != "" && strings.IndexByte("=+-?01234567", q.rest[0]) >= 0 {
		return hasPermissions(q.modeClause(0))
	}
	var on, off uint32
	for clause := range strings.SplitSeq(q.delimited(invalid), ",") {
		c := qualifiers{rest: clause}
		var who uint32
		for _, letter := range c.span("ugoa") {
			who |= map[rune]uint32{'u': 0o4700, 'g': 0o2070, 'o': 0o1007, 'a': 0o7777}[letter]
		}
		moreOn, moreOff := c.modeClause(who)
		if on, off = on|moreOn, off|moreOff; clause == "" || c.rest != "" {
			q.fail(invalid)
		}
	}
	return hasPermissions(on, off)
}

// modeClause reads an operator and the rights of some users, or of all in octal if who is 0.
func (q *qualifiers) modeClause(who uint32) (on, off uint32) {
	operator := q.take("=+-")
	var bits uint32
	if who != 0 {
		for _, c := range q.span("rwxst01234567") {
			bits |= cmp.Or(map[rune]uint32{'r': 0o444, 'w': 0o222, 'x': 0o111, 's': 0o6000, 't': 0o1000}[c], uint32(c&7)*0o111)
		}
	} else {
		for _, c := range q.span("?01234567") {
			if bits, who = bits<<3, who<<3; c != '?' {
				bits, who = bits|uint32(c&7), who|7
			}
		}
	}
	switch operator {
	case '+':
		return bits & who, 0
	case '-':
		return 0, bits & who
	}
	return bits & who, who &^ bits
}
