package archive

import (
	"archive/zip"
	"cmp"
	"compress/flate"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func zipUtility() *utility.Utility {
	return &utility.Utility{
		Name: "zip", Effects: changesFiles, Trouble: 16, Rewrite: spreadLists("-x", "-i"), Run: runZip,
		Flags: "r|recurse-paths q|quiet j|junk-paths m|move d|delete y|symlinks D|no-dir-entries X x|exclude= i|include= @ 0 1 2 3 4 5 6 7 8 9",
	}
}

// spreadLists repeats some flags for each of the words that follow them.
func spreadLists(flags ...string) func([]string) []string {
	return func(args []string) (spread []string) {
		list := ""
		for _, arg := range args {
			switch {
			case slices.Contains(flags, arg):
				list = arg
			case list == "" || strings.HasPrefix(arg, "-"):
				spread, list = append(spread, arg), ""
			default:
				spread = append(spread, list, arg)
			}
		}
		return spread
	}
}

// A zipSource is a file that is to become a member.
type zipSource struct {
	path string
	info fs.FileInfo
}

type zipper struct {
	*utility.Call
	archive string
	sources map[string]zipSource // by member
	order   []string
}

func runZip(c *utility.Call) error {
	const nothingToDo, cannotWrite = 12, 15
	if len(c.Operands) == 0 {
		return utility.Usage("missing the name of an archive")
	}
	z, names := &zipper{Call: c, archive: c.Operands[0], sources: map[string]zipSource{}}, c.Operands[1:]
	if !strings.Contains(path.Base(z.archive), ".") {
		z.archive += ".zip"
	}
	for lines := c.Lines(c.Stdin, '\n'); c.Has("@") && lines.Scan(); {
		names = append(names, lines.Text())
	}
	old := new(zip.Reader)
	if f, err := c.Open(z.archive); err == nil {
		defer f.Close()
		if old, err = readZip(f); err != nil {
			return err
		}
	} else if !host.IsMissing(err) {
		return err
	}
	isDeleted := func(f *zip.File) bool { return c.Has("d") && matchesAny(names, f.Name) }
	for _, name := range names {
		if !c.Has("d") {
			z.gather(name, 0)
		}
	}
	if len(z.order) == 0 && !slices.ContainsFunc(old.File, isDeleted) {
		c.Printf("\nzip error: Nothing to do! (%s)\n", z.archive)
		c.Status = nothingToDo
		return nil
	}
	if err := c.Host.Replace(z.archive, func(w io.Writer) error { return z.write(zip.NewWriter(w), old.File, isDeleted) }); err != nil {
		c.Warn("%s: %v", z.archive, err)
		c.Status = cannotWrite
		return nil
	}
	for _, member := range slices.Backward(z.order) {
		if source := z.sources[member]; c.Has("m") {
			if err := c.Host.Remove(source.path); err != nil && !source.info.IsDir() {
				return err
			}
		}
	}
	return nil
}

func (z *zipper) say(format string, args ...any) {
	if !z.Has("q") {
		z.Printf(format, args...)
	}
}

func (z *zipper) gather(name string, depth int) {
	const deepest = 256 // links may go round
	stat := z.Host.Stat
	if z.Has("y") {
		stat = z.Host.Lstat
	}
	info, err := stat(name)
	if err != nil || depth > deepest {
		z.say("\tzip warning: name not matched: %s\n", name)
		return
	}
	member := strings.TrimLeft(path.Clean(name), "/")
	if z.Has("j") {
		member = path.Base(member)
	}
	if info.IsDir() {
		member += "/"
	}
	matches := func(flag string) bool {
		return matchesAny(z.Values(flag), member) || matchesAny(z.Values(flag), "./"+member)
	}
	_, isRepeated := z.sources[member]
	switch {
	case isRepeated && z.Has("j"):
		z.Fail("cannot repeat names in zip file: %s", member)
	case isRepeated, member == "./", info.IsDir() && z.Has("j", "D"), matches("x"), z.Has("i") && !matches("i"), z.Host.SameFile(name, z.archive):
	default:
		z.sources[member], z.order = zipSource{name, info}, append(z.order, member)
	}
	if info.IsDir() && z.Has("r") {
		entries, err := z.Host.ReadDir(name)
		if err != nil {
			z.Fail("%s: %v", name, err)
		}
		for _, entry := range entries {
			z.gather(name+"/"+entry.Name(), depth+1)
		}
	}
}

func (z *zipper) write(w *zip.Writer, old []*zip.File, isDeleted func(*zip.File) bool) (err error) {
	fresh := maps.Clone(z.sources)
	for _, f := range old {
		if _, ok := fresh[f.Name]; ok {
			delete(fresh, f.Name)
			err = z.add(w, "updating", f.Name)
		} else if isDeleted(f) {
			z.say("deleting: %s\n", f.Name)
		} else {
			err = w.Copy(f)
		}
		if err != nil {
			return err
		}
	}
	for _, member := range z.order {
		if _, ok := fresh[member]; ok && err == nil {
			err = z.add(w, "  adding", member)
		}
	}
	return cmp.Or(err, w.Close())
}

func (z *zipper) add(w *zip.Writer, verb, member string) error {
	source := z.sources[member]
	write := func(w io.Writer) error {
		switch source.info.Mode().Type() {
		case 0:
			return copyFile(z.Call, w, source.path)
		case fs.ModeDir:
			return nil
		case fs.ModeSymlink:
			text, err := z.Host.Readlink(source.path)
			if err == nil {
				_, err = io.WriteString(w, text)
			}
			return err
		}
		return errors.New(source.path + " is a device or a pipe")
	}
	h := &zip.FileHeader{Name: member, Modified: source.info.ModTime().In(zoneOf(z.Call))}
	h.SetMode(source.info.Mode())
	// A file is stored if that is smaller, which takes a trial.
	var plain, packed counter
	trial, _ := flate.NewWriter(&packed, level(z.Call)) // the level is one of its own
	if err := cmp.Or(write(io.MultiWriter(trial, &plain)), trial.Close()); err != nil {
		return err
	}
	if packed < plain {
		h.Method = zip.Deflate
		z.say("%s: %s (deflated %d%%)\n", verb, member, (200*(plain-packed)/plain+1)/2)
	} else {
		z.say("%s: %s (stored 0%%)\n", verb, member)
	}
	w.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, level(z.Call)) })
	content, err := w.CreateHeader(h)
	if err != nil {
		return err
	}
	return write(content)
}
