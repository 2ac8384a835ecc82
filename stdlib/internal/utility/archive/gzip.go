package archive

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const gzipMagic = "\x1f\x8b"

func gzipUtility(name string, implied ...string) *utility.Utility {
	return &utility.Utility{
		Name: name, Effects: changesFiles, Run: runGzip,
		Flags: "c|stdout|to-stdout d|decompress|uncompress f|force k|keep l|list n|no-name q|quiet r|recursive S|suffix= t|test v|verbose " +
			"1|fast 2 3 4 5 6 7 8 9|best",
		Rewrite: func(args []string) []string { return slices.Concat(implied, args) },
	}
}

type gzipper struct {
	*utility.Call
	suffix  string
	unpacks bool
	listed  bool
}

func runGzip(c *utility.Call) error {
	g := &gzipper{Call: c, suffix: cmp.Or(c.Value("S"), ".gz"), unpacks: c.Has("d", "t", "l")}
	if len(c.Operands) == 0 {
		c.Operands = []string{"-"}
	}
	for _, name := range c.Operands {
		g.file(name)
	}
	return nil
}

// pass tells why a file is left alone.
func (g *gzipper) pass(format string, args ...any) {
	if !g.Has("q") {
		g.Warn(format, args...)
	}
	g.Status = cmp.Or(g.Status, 2)
}

// otherName gives the name of what a file becomes, and whether that makes sense.
func (g *gzipper) otherName(name string) (string, bool) {
	if !g.unpacks {
		return name + g.suffix, !strings.HasSuffix(name, g.suffix) || g.Has("f")
	}
	if stem, ok := strings.CutSuffix(name, ".tgz"); ok {
		return stem + ".tar", true
	}
	return strings.CutSuffix(name, g.suffix)
}

func (g *gzipper) file(name string) {
	if name == "-" {
		g.report("stdin", g.stream("stdout", g.Stdin, nil))
		return
	}
	stat, inPlace := g.Host.Stat, !g.Has("c", "t", "l")
	if inPlace && !g.Has("f") {
		stat = g.Host.Lstat
	}
	info, err := stat(name)
	if host.IsMissing(err) && g.unpacks && !strings.HasSuffix(name, g.suffix) {
		name += g.suffix
		info, err = stat(name)
	}
	other, fits := g.otherName(name)
	switch {
	case err != nil:
	case info.IsDir() && g.Has("r"):
		err = g.Host.Walk(name, func(path string, entry fs.DirEntry, err error) error {
			if _, fits := g.otherName(path); err == nil && fits && entry.Type().IsRegular() {
				g.file(path)
			}
			return err
		})
	case info.IsDir():
		g.pass("%s is a directory -- ignored", name)
	case inPlace && !info.Mode().IsRegular():
		g.pass("%s is not a directory or a regular file - ignored", name)
	case inPlace && !fits && g.unpacks:
		g.pass("%s: unknown suffix -- ignored", name)
	case inPlace && !fits:
		g.Warn("%s already has %s suffix -- unchanged", name, g.suffix)
	default:
		var in *utility.Input
		if in, err = g.Open(name); err != nil {
			break
		}
		defer in.Close()
		if inPlace {
			err = g.replace(name, other, in, info)
		} else {
			err = g.stream(other, in, info)
		}
	}
	g.report(name, err)
}

func (g *gzipper) report(name string, err error) {
	for cause, words := range map[error]string{
		gzip.ErrHeader: "not in gzip format", io.EOF: "unexpected end of file", io.ErrUnexpectedEOF: "unexpected end of file",
		gzip.ErrChecksum: "invalid compressed data--crc error",
	} {
		if errors.Is(err, cause) {
			fmt.Fprintln(g.Stderr)
			err = errors.New(words)
		}
	}
	if err != nil {
		g.Fail("%s: %v", name, err)
	}
}

func (g *gzipper) stream(other string, in io.Reader, info fs.FileInfo) error {
	if !g.Has("t", "l") {
		_, err := g.convert(g.Stdout, in, info)
		return err
	}
	n, err := g.convert(io.Discard, in, info)
	if err == nil && g.Has("l") {
		if !g.listed {
			g.Printf("%19s %19s  ratio uncompressed_name\n", "compressed", "uncompressed")
		}
		g.listed = true
		g.Printf("%19d %19d %s %s\n", n.packed, n.plain, n.ratio(), other)
	}
	return err
}

func (g *gzipper) replace(name, other string, in io.Reader, info fs.FileInfo) error {
	if _, err := g.Host.Lstat(other); err == nil && !g.Has("f") {
		g.pass("%s already exists;\tnot overwritten", other)
		return nil
	}
	var n sizes
	err := g.Host.Replace(other, func(w io.Writer) (err error) {
		n, err = g.convert(w, in, info)
		return err
	})
	if err == nil {
		err = cmp.Or(g.Host.Chmod(other, info.Mode().Perm()), g.Host.Chtimes(other, host.AccessTime(info), info.ModTime()))
	}
	outcome := "created"
	if err == nil && !g.Has("k") {
		outcome, err = "replaced with", g.Host.Remove(name)
	}
	if err == nil && g.Has("v") {
		fmt.Fprintf(g.Stderr, "%s:\t%s -- %s %s\n", name, n.ratio(), outcome, other)
	}
	return err
}

type sizes struct{ plain, packed, framing int64 }

func (n sizes) ratio() string {
	return fmt.Sprintf("%5.1f%%", 100*float64(min(n.plain, 1)*(n.plain-n.packed+n.framing))/float64(max(n.plain, 1)))
}

// A counter is a writer that only counts.
type counter int64

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

func (g *gzipper) convert(w io.Writer, r io.Reader, info fs.FileInfo) (n sizes, err error) {
	var packed counter
	var header gzip.Header
	if g.unpacks {
		in := bufio.NewReader(io.TeeReader(r, &packed))
		if start, _ := in.Peek(2); len(start) > 0 && !bytes.HasPrefix(start, []byte(gzipMagic)) {
			if !g.Has("f") || !g.Has("c") {
				return n, gzip.ErrHeader
			}
			_, err = io.Copy(w, in)
			return n, err
		}
		var z *gzip.Reader
		if z, err = gzip.NewReader(in); err != nil {
			return n, err
		}
		header = z.Header
		n.plain, err = io.Copy(w, metered{z, g.Budget})
	} else {
		z, _ := gzip.NewWriterLevel(io.MultiWriter(w, &packed), level(g.Call)) // the level is one of its own
		if z.OS = 3; info != nil && !g.Has("n") {
			for _, b := range []byte(filepath.Base(info.Name())) { // the library writes Latin-1
				z.Name += string(rune(b))
			}
			z.ModTime = info.ModTime()
		}
		n.plain, err = io.Copy(z, r)
		header, err = z.Header, cmp.Or(err, z.Close())
	}
	n.packed, n.framing = int64(packed), int64(18+len(header.Name)+min(len(header.Name), 1))
	return n, err
}
