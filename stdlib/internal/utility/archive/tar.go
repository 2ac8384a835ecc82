package archive

import (
	"archive/tar"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/stdlib/internal/filemode"
	"github.com/ish-lang/ish/stdlib/internal/utility"
	"github.com/ish-lang/ish/stdlib/internal/utility/sed"
)

func tarUtility() *utility.Utility {
	return &utility.Utility{
		Name: "tar", Effects: changesFiles, Trouble: 2, Rewrite: rewriteTar, Run: runTar,
		Flags: "c|create r|append t|list x|extract|get f|file= C|directory= v|verbose z|gzip|gunzip j|bzip2 a|auto-compress " +
			"T|files-from= null exclude= X|exclude-from= exclude-vcs no-recursion h|dereference remove-files sort= transform|xform= mtime= owner= group= " +
			"numeric-owner strip-components= wildcards O|to-stdout k|keep-old-files skip-old-files overwrite m|touch " +
			"p|preserve-permissions|same-permissions no-same-permissions o|no-same-owner",
	}
}

// dirMark starts an operand that was -C DIR, which holds for the names after it. No argument has a NUL.
const dirMark = "\x00"

func rewriteTar(args []string) (rewritten []string) {
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") { // as in czf
		letters := args[0]
		args = args[1:]
		for _, letter := range letters {
			if rewritten = append(rewritten, "-"+string(letter)); strings.ContainsRune("fCTX", letter) && len(args) > 0 {
				rewritten, args = append(rewritten, args[0]), args[1:]
			}
		}
	}
	for ; len(args) > 0 && args[0] != "--"; args = args[1:] {
		if args[0] == "-C" && len(args) > 1 {
			args = args[1:]
			args[0] = dirMark + args[0]
		}
		rewritten = append(rewritten, args[0])
	}
	return append(rewritten, args...)
}

// A tarOperand is a name, and the folder that it is relative to.
type tarOperand struct{ dir, name string }

type tarrer struct {
	*utility.Call
	archive  string
	operands []tarOperand
	dir      string // after the last -C
	excluded []string
	rename   func(string) (string, error)

	listing   io.Writer
	verbosity int
	widest    int // of the owners and sizes listed
	trimmed   []string
}

func runTar(c *utility.Call) error {
	mode := c.Last("c", "r", "t", "x")
	switch {
	case mode == "":
		return utility.Usage("You must specify one of the '-crtx' options")
	case slices.ContainsFunc(c.Flags, func(f utility.Flag) bool { return f.Is("c", "r", "t", "x") && f.Name != mode }):
		return utility.Usage("You may not specify more than one '-crtx' option")
	}
	t := &tarrer{Call: c, archive: cmp.Or(c.Value("f"), "-"), listing: c.Stdout, verbosity: len(c.Values("v")), widest: 19}
	var err error
	if t.rename, err = sed.Renamer(c, c.Values("transform")); err != nil {
		return err
	}
	if err := t.readNames(); err != nil {
		return err
	}
	if mode == "c" && t.archive == "-" || c.Has("O") {
		t.listing = c.Stderr
	}
	act := t.unpack
	if mode == "c" || mode == "r" {
		if act = t.pack; len(t.operands) == 0 && !c.Has("T") {
			return utility.Usage("Cowardly refusing to create an empty archive")
		}
	}
	if err := act(); err != nil {
		c.Fail("%v", err)
		return errors.New("Error is not recoverable: exiting now") //nolint:staticcheck // GNU's words
	}
	if c.Status != 0 {
		c.Warn("Exiting with failure status due to previous errors")
	}
	return nil
}

func within(dir, name string) string {
	if dir == "" || strings.HasPrefix(name, "/") {
		return name
	}
	return dir + "/" + name
}

func (t *tarrer) readNames() error {
	for _, dir := range t.Values("C") {
		t.dir = within(t.dir, dir)
	}
	listed, errListed := t.readLists("T")
	patterns, errPatterns := t.readLists("X")
	for _, name := range slices.Concat(t.Operands, listed) {
		if dir, ok := strings.CutPrefix(name, dirMark); ok {
			t.dir = within(t.dir, dir)
		} else {
			t.operands = append(t.operands, tarOperand{t.dir, name})
		}
	}
	if t.excluded = append(t.Values("exclude"), patterns...); t.Has("exclude-vcs") {
		t.excluded = append(t.excluded, strings.Fields(".git .gitignore .gitattributes .gitmodules .hg .hgignore .hgtags .svn .bzr CVS")...)
	}
	return cmp.Or(errListed, errPatterns)
}

func (t *tarrer) readLists(flag string) (names []string, err error) {
	for _, list := range t.Values(flag) {
		text, err := t.ReadFile(list)
		if err != nil {
			return nil, fmt.Errorf("%s: Cannot open: %w", list, err)
		}
		names = append(names, strings.FieldsFunc(string(text), func(r rune) bool { return r == 0 || r == '\n' && !t.Has("null") })...)
	}
	return names, nil
}

// isExcluded matches the patterns against each run of a name's parts.
func (t *tarrer) isExcluded(name string) bool {
	for rest, more := name, len(t.excluded) > 0; more; _, rest, more = strings.Cut(rest, "/") {
		if t.isUnder(rest, func(dir string) bool { return matchesAny(t.excluded, dir) }) {
			return true
		}
	}
	return false
}

// isUnder reports whether a name, or a folder above it, is wanted.
func (t *tarrer) isUnder(name string, wanted func(string) bool) bool {
	for end := len(name); end > 0 && t.Budget.Step(1) == nil; end = strings.LastIndexByte(name[:end], '/') {
		if wanted(name[:end]) {
			return true
		}
	}
	return false
}

// relative drops what would make a member's name lead elsewhere, and says so once.
func (t *tarrer) relative(name string) string {
	rest := name
	if i := strings.LastIndex("/"+name+"/", "/../"); i >= 0 {
		rest = name[min(i+3, len(name)):]
	}
	rest = strings.TrimLeft(rest, "/")
	if prefix := name[:len(name)-len(rest)]; prefix != "" && !slices.Contains(t.trimmed, prefix) {
		t.trimmed = append(t.trimmed, prefix)
		t.Warn("Removing leading `%s' from member names", prefix)
	}
	return cmp.Or(rest, ".")
}

func (t *tarrer) list(h *tar.Header, name string, verbosity int) {
	name = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\t", `\t`, "\r", `\r`, "\x1b", `\033`).Replace(name)
	if verbosity == 1 {
		fmt.Fprintln(t.listing, name)
	}
	if verbosity < 2 {
		return
	}
	if t.Has("numeric-owner") {
		h.Uname, h.Gname = "", ""
	}
	owner, size := cmp.Or(h.Uname, strconv.Itoa(h.Uid))+"/"+cmp.Or(h.Gname, strconv.Itoa(h.Gid)), strconv.FormatInt(h.Size, 10)
	t.widest = max(t.widest, len(owner)+1+len(size))
	mode := filemode.Letters(h.FileInfo().Mode())
	switch h.Typeflag {
	case tar.TypeLink:
		mode, name = "h"+mode[1:], name+" link to "+h.Linkname
	case tar.TypeSymlink:
		name += " -> " + h.Linkname
	}
	fmt.Fprintf(t.listing, "%s %s%*s %s %s\n", mode, owner, t.widest-len(owner), size, h.ModTime.In(zoneOf(t.Call)).Format("2006-01-02 15:04"), name)
}

func zoneOf(c *utility.Call) *time.Location {
	if zone, err := c.Host.ZoneOf(c.LookupEnv("TZ")); err == nil {
		return zone
	}
	return time.UTC
}
