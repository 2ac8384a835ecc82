package builtins

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/filemode"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

const statElements = "device inode mode nlink uid gid rdev size atime mtime ctime blksize blocks link"

// A statReport is what zstat has been asked for.
type statReport struct {
	*shell.Invocation
	given    options
	elements []string
}

func zstat(c *shell.Invocation) error {
	r := statReport{c, options{}, strings.Fields(statElements)}
	if err := r.takeOptions(); err != nil {
		return err
	}
	given := r.given
	switch {
	case given.has('l') && given.has('A'):
		return c.SetValues(given['A'], r.elements...)
	case given.has('l'):
		return c.Print(statElements + "\n")
	case given.has('f') && len(c.Args) > 0:
		return shell.Faultf("no files allowed with -f")
	case given.has('f'):
		c.Args = []string{"/dev/fd/" + given['f']}
	case len(c.Args) == 0:
		return shell.Faultf("no files given")
	case given.has('H') && len(c.Args) > 1:
		return shell.Faultf("only one file allowed with -H")
	}
	prints := !given.has('A') && !given.has('H')
	named := (given.has('n') || prints && len(c.Args) > 1) && !given.has('N')
	labelled := (given.has('t') || prints && len(r.elements) > 1) && !given.has('T') && !given.has('H')
	var words []string
	err := eachArgument(c, func(path string) error {
		facts, err := r.facts(path, labelled)
		switch {
		case err != nil:
			return err
		case prints:
			separate := named && len(facts) > 1 && words != nil
			words = facts
			return r.print(path, facts, named, separate)
		case named && given.has('H'):
			words = append(words, "name", path)
		case named:
			words = append(words, path)
		}
		for i, fact := range facts {
			if given.has('H') {
				words = append(words, r.elements[i])
			}
			words = append(words, fact)
		}
		return nil
	})
	switch {
	case err != nil || prints:
		return err
	case given.has('H'):
		return setAssociation(c, given['H'], words, false)
	}
	return c.SetValues(given['A'], words...)
}

// takeOptions reads the options, among which +element may stand anywhere.
func (r *statReport) takeOptions() error {
	for {
		more, err := takeOptions(r.Invocation, "A:H:f:F:gLlnNorstT")
		for letter, argument := range more {
			r.given[letter] = argument
		}
		if err != nil || len(r.Args) == 0 || !strings.HasPrefix(r.Args[0], "+") {
			return err
		}
		prefix := r.Args[0][1:]
		r.Args = r.Args[1:]
		r.elements = slices.DeleteFunc(r.elements, func(name string) bool { return !strings.HasPrefix(name, prefix) })
		switch {
		case len(r.elements) == 0:
			return shell.Faultf("%s: no such stat element", prefix)
		case len(r.elements) > 1:
			return shell.Faultf("%s: ambiguous stat element", prefix)
		case r.elements[0] == "link":
			r.given['L'] = ""
		}
	}
}

func (r *statReport) print(path string, facts []string, named, separate bool) error {
	text := strings.Join(facts, "\n") + "\n"
	switch {
	case separate:
		text = "\n" + path + ":\n" + text
	case named && len(facts) > 1:
		text = path + ":\n" + text
	case named:
		text = path + " " + text
	}
	return r.Print(text)
}

func (r *statReport) facts(path string, labelled bool) (facts []string, err error) {
	var info fs.FileInfo
	if r.given.has('L') && !r.given.has('f') {
		info, err = r.Host.Lstat(r.Abs(path))
	} else {
		info, err = r.Stat(path)
	}
	if err != nil {
		return nil, shell.OSFault(path, err)
	}
	for _, element := range r.elements {
		raw, worded := r.fact(element, path, info)
		switch {
		case worded == "":
		case r.given.has('r'):
			raw += " (" + worded + ")"
		default:
			raw = worded
		}
		if labelled && len(r.elements) > 1 && !r.given.has('A') {
			raw = fmt.Sprintf("%-8s%s", element, raw)
		} else if labelled {
			raw = element + " " + raw
		}
		facts = append(facts, raw)
	}
	return facts, nil
}

// fact gives an element as a number, and also in words if it has any and they are wanted.
func (r *statReport) fact(element, path string, info fs.FileInfo) (raw, worded string) {
	inode := host.InodeOf(info)
	inWords := r.given.has('s') || r.given.has('r') || r.given.has('F') || r.given.has('g')
	switch element {
	case "link":
		if info.Mode()&fs.ModeSymlink != 0 {
			raw, _ = r.Host.Readlink(r.Abs(path)) // one that has just gone leads nowhere
		}
		return raw, ""
	case "mode":
		bits, letters := filemode.Raw(info.Mode()), filemode.Letters(info.Mode())
		if raw = strconv.FormatInt(bits, 10); r.given.has('o') {
			raw = fmt.Sprintf("%#o", bits)
		}
		if inWords {
			worded = letters
		}
		return raw, worded
	case "uid", "gid":
		id, group, _ := vfs.Owner(info)
		if element == "gid" {
			id = group
		}
		if inWords {
			worded, _ = r.Host.AccountName(id, element == "gid") // without one, the number is shown
		}
		return strconv.Itoa(id), worded
	case "atime", "mtime", "ctime":
		moment := r.LocalTime(map[string]time.Time{"atime": host.AccessTime(info), "mtime": info.ModTime(), "ctime": inode.Changed}[element])
		if r.given.has('g') {
			moment = moment.In(time.FixedZone("GMT", 0))
		}
		if inWords {
			worded = shell.ZshStrftime(cmp.Or(r.given['F'], "%a %b %e %k:%M:%S %Z %Y"), moment)
		}
		return strconv.FormatInt(moment.Unix(), 10), worded
	}
	return strconv.FormatInt(map[string]int64{
		"device": inode.Device, "inode": inode.Number, "nlink": inode.Links, "rdev": inode.Represents,
		"size": info.Size(), "blksize": inode.BlockSize, "blocks": inode.Blocks,
	}[element], 10), ""
}
