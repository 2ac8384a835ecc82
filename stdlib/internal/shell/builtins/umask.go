package builtins

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/cnumber"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func umask(c *shell.Invocation) error {
	given, err := takeOptions(c, "Sp")
	if err != nil {
		return err
	}
	var mask fs.FileMode
	if c.Umask != nil {
		mask = *c.Umask
	} else {
		mask = c.Host.Umask()
	}
	if len(c.Args) > 0 {
		if mask, err = parseUmask(c.Args[0], mask); err != nil && c.IsZsh() {
			return shell.Faultf("bad umask")
		} else if err != nil {
			return err
		}
		if c.Umask = &mask; !given.has('S') || c.IsZsh() {
			return nil
		}
	}
	text, command := fmt.Sprintf("%04o", uint32(mask)), "umask "
	if c.IsZsh() && mask < 0o100 {
		text = text[1:]
	}
	if given.has('S') {
		allowed := (^mask & fs.ModePerm).String()
		text, command = strings.ReplaceAll("u="+allowed[1:4]+",g="+allowed[4:7]+",o="+allowed[7:], "-", ""), "umask -S "
	}
	if given.has('p') && len(c.Args) == 0 {
		text = command + text
	}
	return c.Print(text + "\n")
}

// parseUmask reads an octal mask, or clauses such as g-w that change what the old one allows.
func parseUmask(text string, old fs.FileMode) (fs.FileMode, error) {
	if cnumber.CountDigits(text, 10) > 0 {
		n, err := strconv.ParseUint(text, 8, 12)
		if err != nil {
			return 0, shell.Faultf("%s: octal number out of range", text)
		}
		return fs.FileMode(n) & fs.ModePerm, nil
	}
	allowed := ^old
	for clause := range strings.SplitSeq(text, ",") {
		who, rest := takeModeBits(clause, "ugoa", 0o700, 0o070, 0o007, 0o777)
		if who == 0 {
			who = fs.ModePerm
		}
		if rest == "" || strings.IndexByte("+-=", rest[0]) < 0 {
			return 0, shell.Faultf("`%.1s': invalid symbolic mode operator", rest)
		}
		bits, extra := takeModeBits(rest[1:], "rwx", 0o444, 0o222, 0o111)
		switch bits &= who; {
		case extra != "":
			return 0, shell.Faultf("`%.1s': invalid symbolic mode character", extra)
		case rest[0] == '+':
			allowed |= bits
		case rest[0] == '-':
			allowed &^= bits
		default:
			allowed = allowed&^who | bits
		}
	}
	return ^allowed & fs.ModePerm, nil
}

// takeModeBits takes any of some letters from the start of a text, and gives all that they stand for.
func takeModeBits(text, letters string, meanings ...fs.FileMode) (bits fs.FileMode, rest string) {
	rest = strings.TrimLeft(text, letters)
	for i := range len(text) - len(rest) {
		bits |= meanings[strings.IndexByte(letters, text[i])]
	}
	return bits, rest
}
