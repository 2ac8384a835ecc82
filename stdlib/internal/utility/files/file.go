package files

import (
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/filemode"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// sampleSize is how much of a file is looked at.
const sampleSize = 1 << 20

func file() *utility.Utility {
	return &utility.Utility{
		Name: "file", Effects: reads, Touches: utility.ReadsOperands, Run: runFile,
		Flags: "b|brief i|mime mime-type mime-encoding L|dereference h|no-dereference E F|separator= N|no-pad",
	}
}

// A verdict is what a file seems to be.
type verdict struct{ words, mime, charset string }

func runFile(c *utility.Call) error {
	shown := func(name string) string { return choose(name == "-", "/dev/stdin", name) }
	widest := 0
	for _, name := range c.Operands {
		widest = max(widest, runewidth.StringWidth(shown(name)))
	}
	return eachOperand(c, func(name string) error {
		v, err := examine(c, name)
		answer := v.words
		switch wantsType, wantsCharset := c.Has("i", "mime-type"), c.Has("i", "mime-encoding"); {
		case utility.Ends(err):
			return err
		case err != nil && c.Has("E"):
			answer, c.Status = fmt.Sprintf("ERROR: cannot stat `%s' (%s)", name, host.Reason(systemReason(err))), 1
		case err != nil:
			answer = fmt.Sprintf("cannot open `%s' (%s)", name, host.Reason(systemReason(err)))
		case wantsType && wantsCharset:
			answer = v.mime + "; charset=" + v.charset
		case wantsType || wantsCharset:
			answer = choose(wantsType, v.mime, v.charset)
		}
		if !c.Has("b") {
			padding := choose(c.Has("N"), 0, widest-runewidth.StringWidth(shown(name)))
			c.Printf("%s%s %*s", shown(name), choose(c.Has("F"), c.Value("F"), ":"), padding, "")
		}
		c.Printf("%s\n", answer)
		return nil
	})
}

func examine(c *utility.Call, name string) (verdict, error) {
	if name != "-" {
		info, err := describe(c, name, c.Last("L", "h") == "L")
		if err != nil {
			return verdict{}, err
		}
		if !info.Mode().IsRegular() {
			return examineSpecial(c, name, info)
		}
	}
	in, err := c.Open(name)
	if err != nil {
		return verdict{}, err
	}
	defer in.Close()
	sample, err := c.Host.ReadAll(io.LimitReader(in, sampleSize))
	return examineContent(string(sample)), err
}

func examineSpecial(c *utility.Call, name string, info fs.FileInfo) (v verdict, err error) {
	major, minor := deviceParts(host.InodeOf(info).Represents)
	switch kind := filemode.Kind(info.Mode()); kind {
	case 'd':
		v.words, v.mime = choose(info.Mode()&fs.ModeSticky != 0, "sticky, directory", "directory"), "directory"
	case 'l':
		_, broken := c.Host.Stat(name)
		v.words, err = c.Host.Readlink(name)
		v.words, v.mime = choose(broken != nil, "broken ", "")+"symbolic link to "+v.words, "symlink"
	case 'p':
		v.words, v.mime = "fifo (named pipe)", "fifo"
	case 's':
		v.words, v.mime = "socket", "socket"
	default:
		v.words = fmt.Sprintf("%s special (%d/%d)", choose(kind == 'c', "character", "block"), major, minor)
		v.mime = choose(kind == 'c', "chardevice", "blockdevice")
	}
	return verdict{v.words, "inode/" + v.mime, "binary"}, err
}

func examineContent(head string) verdict {
	switch len(head) {
	case 0:
		return verdict{"empty", "inode/x-empty", "binary"}
	case 1:
		return verdict{"very short file (no magic)", "application/octet-stream", "binary"}
	}
	whole := len(head) < sampleSize
	text, e := decode(head, whole)
	v := verdict{charset: choose(e.charset == "", "binary", e.charset)}
	if v.words, v.mime = binaryKind(head, whole); v.words != "" {
		return v
	}
	if e.words == "" {
		return verdict{"data", "application/octet-stream", "binary"}
	}
	if v.words, v.mime = textKind(text); strings.Contains(v.words, "# text") {
		v.words = strings.Replace(v.words, "# text", e.words+" text", 1) + lineRemarks(text)
	}
	return v
}
