package files

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/date/gnudate"
	"github.com/ish-lang/ish/stdlib/internal/filemode"
)

func (f *finder) write(out io.Writer, text string) bool {
	if _, err := io.WriteString(out, text); err != nil {
		f.err = fs.SkipAll // the writer keeps its failure, which is reported at the end
	}
	return true
}

func (f *finder) printName(out io.Writer, end byte) test {
	return func(n *node) bool { return f.write(out, n.path+string(end)) }
}

func (f *finder) printLong(n *node) bool {
	if !f.hasInfo(n) {
		return false
	}
	info, inode := n.info, host.InodeOf(n.info)
	name := escaped(f.Call, n.path, `\ "`, backslashed) + choose(isLink(info), " -> "+f.linkTarget(n), "")
	return f.write(f.Stdout, fmt.Sprintf("%9d %6d %s %3d %-8s %-8s %8d %s %s\n", inode.Number, divideUp(allocated(info), 1024),
		filemode.Letters(info.Mode()), inode.Links, f.accounts.owner(f.Call, info, false), f.accounts.owner(f.Call, info, true),
		info.Size(), shortTime(info.ModTime(), f.start()), name))
}

func (f *finder) delete(n *node) bool {
	return n.path == "." || f.check(because(f.Host.Remove(n.path), "cannot delete %s", f.QuoteValue(n.path)))
}

func (f *finder) printer(word, value string) (test, error) {
	f.hasAction = true
	if word == "-printf" {
		return f.printFormatted(f.Stdout, value), nil
	}
	file, err := f.Host.Only(effect.WriteLocal).OpenAs(value, host.ForWriting, newFileMode)
	if err != nil {
		return nil, f.trouble(err, value, false)
	}
	out := bufio.NewWriter(file)
	f.finishers = append(f.finishers, func() error { return f.trouble(cmp.Or(out.Flush(), file.Close()), value, false) })
	switch {
	case word != "-fprintf":
		return f.printName(out, choose[byte](word == "-fprint", '\n', 0)), nil
	case len(f.words) == 0:
		return nil, errArgument(word, value)
	}
	format := f.words[0]
	f.words = f.words[1:]
	return f.printFormatted(out, format), nil
}

func (f *finder) printFormatted(out io.Writer, format string) test {
	return func(n *node) bool {
		for rest := format; rest != "" && !strings.HasPrefix(rest, `\c`); {
			text, size := "", strings.IndexAny(rest+"%", `%\`)
			switch {
			case size > 0:
				text = rest[:size]
			case rest[0] == '\\':
				var decoded []byte
				decoded, size, _ = quote.AppendEscape(nil, rest, quote.Format)
				text = string(decoded)
			default:
				shape, after, err := cutField(f.Call, rest[1:], 0)
				if !f.check(err) || after == "" && !f.check(errors.New("error: % at end of format string")) {
					return false
				}
				name := after[:min(len(after), choose(strings.ContainsAny(after[:1], "ACT"), 2, 1))]
				text, size = f.directive(n, shape, name), len(rest)-len(after)+len(name)
			}
			f.write(out, text)
			rest = rest[size:]
		}
		return true
	}
}

func (f *finder) directive(n *node, shape field, name string) string {
	root := n
	for root.parent != nil {
		root = root.parent
	}
	switch name {
	case "%":
		return "%"
	case "p":
		return shape.text(n.path)
	case "f":
		return shape.text(baseOf(n.path) + choose(strings.HasSuffix(n.path, "/") && n.path != "/", "/", ""))
	case "h":
		i := strings.LastIndexByte(trimSlashes(n.path), '/')
		return shape.text(choose(i < 0, ".", n.path[:max(i, 0)]))
	case "H":
		return shape.text(root.path)
	case "P":
		return shape.text(strings.TrimPrefix(n.path[len(root.path):], "/"))
	case "d":
		return shape.number(int64(n.depth), 10)
	case "y":
		return shape.text(typeLetter(n.kind))
	case "Y":
		return shape.text(f.targetType(n, "N"))
	case "l":
		return shape.text(f.linkTarget(n))
	}
	if !f.hasInfo(n) {
		return ""
	} else if name == "m" {
		return shape.number(vfs.UnixBits(n.info.Mode()), 8)
	}
	return shape.text(f.fact(n.info, name))
}

func (f *finder) fact(info fs.FileInfo, name string) string {
	switch name[0] {
	case 'M':
		return filemode.Letters(info.Mode())
	case 'u', 'g':
		return f.accounts.owner(f.Call, info, name == "g")
	case 'U', 'G':
		return strconv.Itoa(ownerID(info, name == "G"))
	case 'a', 'c', 't', 'A', 'C', 'T':
		return timeField(fileTime(info, strings.ToLower(name)[0]).In(f.start().Location()), name[1:])
	}
	inode := host.InodeOf(info)
	n, ok := map[string]int64{
		"s": info.Size(), "b": inode.Blocks, "k": divideUp(allocated(info), 1024), "n": inode.Links, "i": inode.Number, "D": inode.Device,
	}[name]
	if !ok {
		f.Warn("warning: unrecognized format directive `%%%s'", name)
		return "%" + name
	}
	return strconv.FormatInt(n, 10)
}

// timeField shows a part of a time, or all of it. Seconds have ten decimals.
func timeField(moment time.Time, letter string) string {
	format := map[string]string{"": "%a %b %e %T.%N0 %Y", "@": "%s.%N0", "+": "%F+%T.%N0", "S": "%S.%N0", "T": "%T.%N0", "X": "%T.%N0"}[letter]
	return gnudate.Format(cmp.Or(format, "%"+letter), moment)
}
