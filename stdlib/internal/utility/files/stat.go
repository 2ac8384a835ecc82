package files

import (
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/filemode"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const (
	fullTime   = "2006-01-02 15:04:05.000000000 -0700"
	terseStat  = "%n %s %b %f %u %g %D %i %h %t %T %X %Y %Z %W %o\n"
	statReport = "  Size: %-10s\tBlocks: %-10b IO Block: %-6o %F\nDevice: %Hd,%Ld\tInode: %-11i Links: %h\n" +
		"Access: (%04a/%10.10A)  Uid: (%5u/%8U)   Gid: (%5g/%8G)\nAccess: %x\nModify: %y\nChange: %z\n Birth: %w\n"
)

func stat() *utility.Utility {
	return &utility.Utility{
		Name: "stat", Effects: reads, Flags: "L|dereference c|format= printf= t|terse", Touches: utility.ReadsOperands, Run: runStat,
		Exact: func(c *utility.Call) bool {
			return c.Has("c", "printf") && namesNoDevice(c) && usesOnly(c.Value(c.Last("c", "printf")), "%aAbBfFghinsuXYZ")
		},
	}
}

// usesOnly reports whether each directive of a format is one of some letters, with at most a width.
func usesOnly(format, letters string) bool {
	for {
		_, rest, found := strings.Cut(format, "%")
		if rest = strings.TrimLeft(rest, "-0123456789"); !found || rest == "" || !strings.Contains(letters, rest[:1]) {
			return !found
		}
		format = rest[1:]
	}
}

// A subject is a file that stat describes.
type subject struct {
	*utility.Call
	accounts accounts
	name     string
	info     fs.FileInfo
}

func runStat(c *utility.Call) error {
	s := subject{Call: c, accounts: accounts{}}
	return eachOperand(c, func(name string) (err error) {
		if s.name = name; name == "-" {
			s.info, err = c.Stdin.Stat()
		} else {
			s.info, err = describe(c, name, c.Has("L"))
		}
		switch {
		case err != nil:
			return because(err, "cannot statx %s", c.Quote(name))
		case c.Last("c", "printf") == "c":
			err = s.print(c.Value("c"), "%")
			c.Printf("\n")
			return err
		case c.Has("printf"):
			return s.print(c.Value("printf"), `%\`)
		case c.Has("t"):
			return s.print(terseStat, "%")
		}
		c.Printf("  File: %s\n", s.withTarget(func(name string) string { return name }))
		return s.print(statReport, "%")
	})
}

func (s subject) withTarget(show func(string) string) string {
	if isLink(s.info) {
		if target, err := s.Host.Readlink(s.name); err == nil {
			return show(s.name) + " -> " + show(target)
		}
	}
	return show(s.name)
}

func (s subject) print(format, special string) error {
	for {
		i := strings.IndexAny(format, special)
		if i < 0 {
			_, err := s.Stdout.WriteString(format)
			return err
		}
		s.Printf("%s", format[:i])
		if format = format[i:]; format[0] == '\\' {
			decoded, size, _ := quote.AppendEscape(nil, format, quote.Format)
			s.Printf("%s", decoded)
			format = format[size:]
			continue
		}
		f, rest, err := cutField(s.Call, format[1:], 9)
		if err != nil {
			return err
		}
		size := min(len(rest), 1)
		if len(rest) > 1 && strings.ContainsAny(rest[:1], "HL") && strings.ContainsAny(rest[1:2], "dr") {
			size++
		}
		s.Printf("%s", s.directive(f, rest[:size]))
		format = rest[size:]
	}
}

func (s subject) directive(f field, name string) string {
	inode, mode := host.InodeOf(s.info), s.info.Mode()
	switch name {
	case "", "%":
		return "%"
	case "n":
		return f.text(s.name)
	case "N":
		return s.withTarget(func(name string) string { return f.text(s.Quote(name)) })
	case "a":
		return f.number(vfs.UnixBits(mode), 8)
	case "A":
		return f.text(filemode.Letters(mode))
	case "f":
		return f.number(filemode.Raw(mode), 16)
	case "F":
		return f.text(kindInWords(s.info))
	case "u", "g":
		return f.number(int64(ownerID(s.info, name == "g")), 10)
	case "U", "G":
		return f.text(s.accounts.owner(s.Call, s.info, name == "G"))
	case "x", "y", "z":
		return f.text(fileTime(s.info, "amc"[name[0]-'x']).In(localNow(s.Call).Location()).Format(fullTime))
	case "X", "Y", "Z":
		return f.pad(seconds(fileTime(s.info, "amc"[name[0]-'X']), f.precision), " ")
	case "w":
		return f.text("-")
	case "D":
		return f.number(inode.Device, 16)
	case "m":
		disk, _ := diskOf(s.Call, s.name) // one that is unknown is shown as such
		return f.text(choose(disk.Mount == "", "?", disk.Mount))
	}
	major, minor := deviceParts(choose(strings.HasSuffix(name, "d"), inode.Device, inode.Represents))
	n, ok := map[string]int64{
		"s": s.info.Size(), "b": inode.Blocks, "B": 512, "o": inode.BlockSize, "h": inode.Links, "i": inode.Number, "W": 0,
		"d": inode.Device, "r": inode.Represents, "Hd": major, "Ld": minor, "Hr": major, "Lr": minor, "t": major, "T": minor,
	}[name]
	return choose(ok, f.number(n, choose(name == "t" || name == "T", 16, 10)), "?")
}

// seconds counts from the epoch, with some digits after the point.
func seconds(moment time.Time, digits int) string {
	if digits <= 0 {
		return fmt.Sprint(moment.Unix())
	}
	fraction := fmt.Sprintf("%09d", moment.Nanosecond()) + strings.Repeat("0", digits)
	return fmt.Sprint(moment.Unix(), ".", fraction[:digits])
}
