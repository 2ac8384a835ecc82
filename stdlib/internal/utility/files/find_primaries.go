package files

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/date/gnudate"
	"github.com/ish-lang/ish/stdlib/internal/filemode"
)

// bare gives a primary that takes no value, or nil.
func (f *finder) bare(word string) test {
	switch word {
	case "-true", "-noleaf", "-nowarn", "-warn", "-ignore_readdir_race":
	case "-false":
		return func(*node) bool { return false }
	case "-depth", "-d":
		f.depthFirst = true
	case "-follow":
		f.follow = followAll
	case "-xdev", "-mount":
		f.oneDevice = true
	case "-daystart":
		year, month, day := f.start().Date()
		f.now = time.Date(year, month, day+1, 0, 0, 0, 0, f.now.Location())
	case "-empty":
		return f.isEmpty
	case "-readable", "-writable", "-executable":
		want := map[byte]vfs.Permission{'r': vfs.Read, 'w': vfs.Write, 'e': vfs.Execute}[word[1]]
		return func(n *node) bool { return f.Host.Access(n.path, want) == nil }
	case "-prune":
		return func(*node) bool { f.pruned = true; return true }
	case "-quit":
		return func(*node) bool { f.err = fs.SkipAll; return true }
	case "-print", "-print0":
		f.hasAction = true
		return f.printName(f.Stdout, choose[byte](word == "-print", '\n', 0))
	case "-ls":
		f.hasAction = true
		return f.printLong
	case "-delete":
		f.hasAction, f.depthFirst = true, true
		return f.delete
	default:
		return nil
	}
	return always
}

// withValue gives the maker of a primary that takes a value, or nil.
func (f *finder) withValue(word string) func(word, value string) (test, error) {
	switch word {
	case "-name", "-iname", "-path", "-ipath", "-wholename", "-iwholename", "-lname", "-ilname":
		return f.byPattern
	case "-regex", "-iregex":
		return f.byRegex
	case "-type", "-xtype":
		return f.byType
	case "-size", "-links", "-inum", "-uid", "-gid":
		return f.byNumber
	case "-user", "-group":
		return f.byOwner
	case "-mtime", "-atime", "-ctime", "-mmin", "-amin", "-cmin":
		return f.byAge
	case "-newer", "-anewer", "-cnewer", "-samefile":
		return f.byReference
	case "-perm":
		return f.byMode
	case "-maxdepth", "-mindepth", "-regextype":
		return f.option
	case "-printf", "-fprint", "-fprint0", "-fprintf":
		return f.printer
	case "-exec", "-execdir", "-ok", "-okdir":
		return f.executor
	}
	if which, ok := strings.CutPrefix(word, "-newer"); ok && len(which) == 2 && strings.ContainsAny(which[:1], "acm") && strings.ContainsAny(which[1:], "acmt") {
		return f.byReference
	}
	return nil
}

func (f *finder) start() time.Time {
	if f.now.IsZero() {
		f.now = localNow(f.Call)
	}
	return f.now
}

// byInfo makes a test that needs more than a file's name and type.
func (f *finder) byInfo(holds func(fs.FileInfo) bool) test {
	return func(n *node) bool { return f.hasInfo(n) && holds(n.info) }
}

func (f *finder) hasInfo(n *node) bool {
	_, err := n.stat()
	return err == nil || f.check(f.trouble(err, n.path, false))
}

func (f *finder) isEmpty(n *node) bool {
	if !n.kind.IsDir() {
		return n.kind.IsRegular() && f.hasInfo(n) && n.info.Size() == 0
	}
	entries, err := list(f.Call, n.path)
	return f.check(f.trouble(err, n.path, true)) && len(entries) == 0
}

func (f *finder) option(word, value string) (test, error) {
	if word == "-regextype" {
		const known = " emacs findutils-default posix-basic posix-extended posix-egrep posix-awk egrep grep sed ed awk gnu-awk "
		if f.regexType = value; !strings.Contains(known, " "+value+" ") {
			return nil, fmt.Errorf("Unknown regular expression type %s", f.QuoteValue(value)) //nolint:staticcheck // GNU's words
		}
		return always, nil
	}
	depth, err := strconv.ParseUint(value, 10, 31)
	if err != nil {
		return nil, fmt.Errorf("Expected a positive decimal integer argument to %s, but got %s", word, f.QuoteValue(value)) //nolint:staticcheck // GNU's words
	}
	*choose(word == "-maxdepth", &f.maxDepth, &f.minDepth) = int(depth)
	return always, nil
}

func typeLetter(mode fs.FileMode) string {
	return strings.Replace(string(filemode.Kind(mode)), "-", "f", 1)
}

// targetType gives the letter for what a link leads to, or else missing.
func (f *finder) targetType(n *node, missing string) string {
	if n.kind != fs.ModeSymlink {
		return typeLetter(n.kind)
	}
	if info, err := f.Host.Stat(n.path); err == nil {
		return typeLetter(info.Mode())
	}
	return missing
}

func (f *finder) byType(word, value string) (test, error) {
	for letter := range strings.SplitSeq(value, ",") {
		if len(letter) != 1 || !strings.ContainsAny(letter, "fdlpscb") {
			return nil, fmt.Errorf("Unknown argument to %s: %s", word, letter) //nolint:staticcheck // GNU's words
		}
	}
	if word == "-xtype" {
		return func(n *node) bool { return strings.Contains(value, f.targetType(n, "l")) }, nil
	}
	return func(n *node) bool { return strings.Contains(value, typeLetter(n.kind)) }, nil
}

// cutSign reads the + for "more than" or the - for "less than", as the result that a comparison is to have.
func cutSign(value string) (sign int, rest string) {
	if i := strings.IndexAny(value, "+-"); i == 0 {
		return choose(value[0] == '+', 1, -1), value[1:]
	}
	return 0, value
}

func errArgument(word, value string) error {
	return fmt.Errorf("invalid argument `%s' to `%s'", value, word)
}

func (f *finder) byNumber(word, value string) (test, error) {
	sign, digits := cutSign(value)
	size := int64(512)
	if i := strings.IndexAny(digits, "cwbkMG"); word == "-size" && i >= 0 && i == len(digits)-1 {
		digits, size = digits[:i], map[byte]int64{'c': 1, 'w': 2, 'b': 512, 'k': 1 << 10, 'M': 1 << 20, 'G': 1 << 30}[digits[i]]
	}
	want, err := strconv.ParseUint(digits, 10, 63)
	if err != nil {
		return nil, errArgument(word, value)
	}
	return f.byInfo(func(info fs.FileInfo) bool {
		n := divideUp(info.Size(), size)
		switch word {
		case "-links":
			n = host.InodeOf(info).Links
		case "-inum":
			n = host.InodeOf(info).Number
		case "-uid", "-gid":
			n = int64(ownerID(info, word == "-gid"))
		}
		return cmp.Compare(n, int64(want)) == sign
	}), nil
}

func (f *finder) byOwner(word, value string) (test, error) {
	id, err := f.Host.AccountID(value, word == "-group")
	if err != nil {
		if id, err = strconv.Atoi(value); err != nil {
			return nil, fmt.Errorf("%s is not the name of %s", f.QuoteValue(value), choose(word == "-user", "a known user", "an existing group"))
		}
	}
	return f.byInfo(func(info fs.FileInfo) bool { return ownerID(info, word == "-group") == id }), nil
}

func (f *finder) byAge(word, value string) (test, error) {
	sign, digits := cutSign(value)
	want, err := strconv.ParseFloat(digits, 64)
	if err != nil || want < 0 || math.IsNaN(want) {
		return nil, errArgument(word, value)
	}
	// Days are rounded down, and minutes up.
	step, least, now := time.Minute, want-1, f.start()
	if strings.HasSuffix(word, "time") {
		step, least = 24*time.Hour, want
	}
	return f.byInfo(func(info fs.FileInfo) bool {
		age := float64(now.Sub(fileTime(info, word[1]))) / float64(step)
		return choose(sign == 0, least <= age && age < least+1, choose(sign > 0, age >= least+1, age < want))
	}), nil
}

func (f *finder) byReference(word, value string) (test, error) {
	own, other := word[1], byte('m')
	if len(word) == len("-newerXY") {
		own, other = word[6], word[7]
	}
	var moment time.Time
	if other == 't' {
		var ok bool
		if moment, ok = gnudate.Parse(value, localNow(f.Call)); !ok {
			return nil, fmt.Errorf("I cannot figure out how to interpret %s as a date or time", f.QuoteValue(value)) //nolint:staticcheck // GNU's words
		}
	} else {
		reference, err := describe(f.Call, value, f.follow.at(0))
		if err != nil {
			return nil, f.trouble(err, value, false)
		}
		if moment = fileTime(reference, other); word == "-samefile" {
			return f.byInfo(func(info fs.FileInfo) bool { return vfs.SameFile(info, reference) }), nil
		}
	}
	return f.byInfo(func(info fs.FileInfo) bool { return fileTime(info, own).After(moment) }), nil
}

func (f *finder) byMode(_, value string) (test, error) {
	text, wantsAll := strings.CutPrefix(value, "-")
	text, wantsAny := strings.CutPrefix(text, "/")
	change, ok := filemode.Parse(text)
	if !ok || len(text) > 1 && text[0] == '+' && text[1] <= '9' {
		return nil, fmt.Errorf("invalid mode %s", f.QuoteValue(value))
	}
	return f.byInfo(func(info fs.FileInfo) bool {
		want, has := change.Apply(info.Mode().Type(), 0), info.Mode()&vfs.ModeBits
		if wantsAny {
			return has&want != 0 || want == 0
		}
		return choose(wantsAll, has&want, has) == want
	}), nil
}
