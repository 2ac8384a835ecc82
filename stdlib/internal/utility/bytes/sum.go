package bytes

import (
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// A summer is one of md5sum and its kin.
type summer struct {
	tag     string
	newHash func() hash.Hash
}

func sumUtility(algorithm string, newHash func() hash.Hash) *utility.Utility {
	return &utility.Utility{
		Name: algorithm + "sum", Effects: effect.ReadLocal,
		Flags: "b|binary t|text c|check tag z|zero ignore-missing quiet status strict w|warn",
		Run:   summer{strings.ToUpper(algorithm), newHash}.run,
		Exact: func(c *utility.Call) bool { return len(c.Flags) == 0 }, Touches: utility.ReadsOperands,
	}
}

func (s summer) run(c *utility.Call) error {
	if c.Has("c") {
		return c.EachInput(c.Operands, func(name string, r io.Reader) error { return s.check(c, name, r) })
	}
	for _, flag := range []string{"ignore-missing", "quiet", "status", "strict", "warn"} {
		if c.Has(flag) {
			return utility.Usage("the --%s option is meaningful only when verifying checksums", flag)
		}
	}
	return c.EachInput(c.Operands, func(name string, r io.Reader) error {
		sum, err := s.sum(r)
		if err != nil {
			return err
		}
		mark, end := "", "\x00"
		if !c.Has("z") {
			mark, name = escapeName(name)
			end = "\n"
		}
		line := sum + "  " + name
		if c.Has("tag") {
			line = s.tag + " (" + name + ") = " + sum
		} else if c.Has("b") {
			line = sum + " *" + name
		}
		_, err = c.Stdout.WriteString(mark + line + end)
		return err
	})
}

func (s summer) sum(r io.Reader) (string, error) {
	h := s.newHash()
	_, err := io.Copy(h, r)
	return hex.EncodeToString(h.Sum(nil)), err
}

// escapeName keeps a name on one line. The mark starts a line that has escapes.
func escapeName(name string) (mark, escaped string) {
	if !strings.ContainsAny(name, "\\\n\r") {
		return "", name
	}
	return `\`, strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`).Replace(name)
}

// parse reads a line of a list, with or without a tag.
func (s summer) parse(line string) (sum, name string, ok bool) {
	line, isEscaped := strings.CutPrefix(strings.TrimLeft(line, " \t"), `\`)
	if rest, isTagged := strings.CutPrefix(line, s.tag); isTagged {
		rest, ok = strings.CutPrefix(strings.TrimPrefix(rest, " "), "(")
		end := strings.LastIndexByte(rest, ')')
		name, sum = rest[:max(end, 0)], strings.TrimLeft(rest[end+1:], " =")
	} else if sum, name, ok = strings.Cut(line, " "); len(name) > 1 && (name[0] == ' ' || name[0] == '*') {
		name = name[1:]
	}
	if isEscaped {
		name = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\r`, "\r").Replace(name)
	}
	decoded, err := hex.DecodeString(sum)
	return strings.ToLower(sum), name, ok && name != "" && err == nil && len(decoded) == s.newHash().Size()
}

// A tally counts the lines of a list by their outcome.
type tally struct{ lines, malformed, missing, unreadable, different, matched int }

func (s summer) check(c *utility.Call, list string, r io.Reader) error {
	if list == "-" {
		list = "standard input"
	}
	var t tally
	lines := c.Lines(r, '\n')
	for lines.Scan() {
		t.lines++
		line := strings.TrimSuffix(lines.Text(), "\r")
		if want, name, ok := s.parse(line); ok {
			if err := s.verify(c, name, want, &t); err != nil {
				return err
			}
		} else if line != "" && line[0] != '#' {
			if t.malformed++; c.Has("warn") {
				c.Warn("%s: %d: improperly formatted %s checksum line", c.QuoteIfNeeded(list), t.lines, s.tag)
			}
		}
	}
	t.report(c, c.QuoteIfNeeded(list))
	return lines.Err()
}

func (s summer) verify(c *utility.Call, name, want string, t *tally) error {
	var got string
	f, err := c.Open(name)
	if err == nil {
		defer f.Close()
		got, err = s.sum(f)
	}
	verdict := "OK"
	switch {
	case utility.Ends(err):
		return err
	case host.IsMissing(err) && c.Has("ignore-missing"):
		t.missing++
		return nil
	case err != nil:
		c.Fail("%s: %v", c.QuoteIfNeeded(name), err)
		t.unreadable, verdict = t.unreadable+1, "FAILED open or read"
	case got != want:
		t.different, verdict, c.Status = t.different+1, "FAILED", 1
	default:
		t.matched++
	}
	if c.Has("status") || c.Has("quiet") && verdict == "OK" {
		return nil
	}
	mark := ""
	if strings.Contains(name, "\n") {
		mark, name = escapeName(name)
	}
	_, err = fmt.Fprintf(c.Stdout, "%s%s: %s\n", mark, name, verdict)
	return err
}

func (t tally) report(c *utility.Call, list string) {
	if t.missing+t.unreadable+t.different+t.matched == 0 {
		c.Fail("%s: no properly formatted checksum lines found", list)
		return
	}
	if t.matched == 0 || c.Has("strict") && t.malformed > 0 {
		c.Status = 1
	}
	if c.Has("status") {
		return
	}
	warn := func(n int, one, many, what string) {
		if n > 1 {
			one = many
		}
		if n > 0 {
			c.Warn("WARNING: %d %s %s", n, one, what)
		}
	}
	warn(t.malformed, "line is", "lines are", "improperly formatted")
	warn(t.unreadable, "listed file", "listed files", "could not be read")
	warn(t.different, "computed checksum", "computed checksums", "did NOT match")
	if t.matched == 0 && c.Has("ignore-missing") {
		c.Warn("%s: no file was verified", list)
	}
}
