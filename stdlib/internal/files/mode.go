package files

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/value"
)

func formatMode(mode fs.FileMode) string { return fmt.Sprintf("%03o", vfs.UnixBits(mode)) }

// changeMode applies a mode as chmod takes it: "644", "+x" or "u=rw,go-w".
func changeMode(mode fs.FileMode, change string) (fs.FileMode, error) {
	if octal, err := strconv.ParseUint(change, 8, 12); err == nil {
		return vfs.ModeOfBits(int64(octal)), nil
	}
	for clause := range strings.SplitSeq(change, ",") {
		who, rest := takeBits(clause, "ugoa", 0o700, 0o070, 0o007, 0o777)
		if who == 0 {
			who = fs.ModePerm
		}
		if rest == "" {
			return 0, badMode(change)
		}
		what, extra := takeBits(rest[1:], "rwx", 0o444, 0o222, 0o111)
		switch {
		case extra != "":
			return 0, badMode(change)
		case rest[0] == '+':
			mode |= who & what
		case rest[0] == '-':
			mode &^= who & what
		case rest[0] == '=':
			mode = mode&^who | who&what
		default:
			return 0, badMode(change)
		}
	}
	return mode, nil
}

// takeBits reads the letters at the start of text, each of which stands for some bits.
func takeBits(text, letters string, bits ...fs.FileMode) (all fs.FileMode, rest string) {
	rest = strings.TrimLeft(text, letters)
	for _, letter := range text[:len(text)-len(rest)] {
		all |= bits[strings.IndexRune(letters, letter)]
	}
	return all, rest
}

func badMode(text string) error {
	return diag.New(diag.BadArg, "%s is not a mode", value.Quote(text)).
		WithHint(`write octal digits ("644"), or u g o a, then + - or =, then r w x ("+x", "u=rw,go=")`)
}
