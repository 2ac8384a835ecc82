package files

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func readlink() *utility.Utility {
	return &utility.Utility{
		Name: "readlink", Effects: reads, Exact: namesNoDevice, Touches: utility.ReadsOperands,
		Flags: "f|canonicalize e|canonicalize-existing m|canonicalize-missing n|no-newline q|s|quiet|silent v|verbose z|zero",
		Run: func(c *utility.Call) error {
			end := lineEnd(c)
			if c.Has("n") && len(c.Operands) > 1 {
				c.Warn("ignoring --no-newline with multiple arguments")
			} else if c.Has("n") {
				end = ""
			}
			return eachOperand(c, func(name string) error {
				switch target, err := readLink(c, name); {
				case err == nil:
					c.Printf("%s%s", target, end)
				case utility.Ends(err), c.Last("q", "v") == "v":
					return because(err, "%s", c.QuoteIfNeeded(name))
				default:
					c.Status = 1
				}
				return nil
			})
		},
	}
}

// namesNoDevice is the Exact of a utility that looks at links, as those below /dev lead to a process's own descriptors.
func namesNoDevice(c *utility.Call) bool {
	return !strings.Contains(strings.Join(c.Args, " "), "/dev")
}

func readLink(c *utility.Call, name string) (string, error) {
	if c.Has("f", "e", "m") {
		return resolverFor(c).resolve(name)
	}
	if info, err := c.Host.Lstat(name); err != nil || !isLink(info) {
		return "", cmp.Or[error](err, host.EINVAL)
	}
	return c.Host.Readlink(name)
}

func realpath() *utility.Utility {
	return &utility.Utility{
		Name: "realpath", Effects: reads, Exact: namesNoDevice, Touches: utility.ReadsOperands, Run: runRealpath,
		Flags: "e|canonicalize-existing m|canonicalize-missing L|logical P|physical q|quiet relative-to= relative-base= s|strip|no-symlinks z|zero",
	}
}

func runRealpath(c *utility.Call) error {
	resolve := func(name string) (string, error) {
		r := resolverFor(c)
		r.keepLinks = c.Has("L", "s") && c.Last("L", "P", "s") != "P"
		resolved, err := r.resolve(name)
		if r.keepLinks = false; err == nil && c.Last("L", "P", "s") == "L" {
			resolved, err = r.resolve(resolved)
		}
		return resolved, because(err, "%s", c.QuoteIfNeeded(name))
	}
	var dirs [2]string
	for i, flag := range [...]string{"relative-to", "relative-base"} {
		if c.Has(flag) {
			var err error
			if dirs[i], err = resolve(c.Value(flag)); err != nil {
				return err
			}
		}
	}
	from, base := cmp.Or(dirs[0], dirs[1]), cmp.Or(dirs[1], "/")
	return eachOperand(c, func(name string) error {
		resolved, err := resolve(name)
		switch {
		case err != nil && c.Has("q") && !utility.Ends(err):
			c.Status = 1
			return nil
		case err != nil:
			return err
		case from != "" && isWithin(base, from) && isWithin(base, resolved):
			resolved = relative(from, resolved)
		}
		c.Printf("%s%s", resolved, lineEnd(c))
		return nil
	})
}

func isWithin(dir, name string) bool {
	_, ok := vfs.Within(dir, name)
	return ok
}

// relative gives the way between two resolved names.
func relative(from, to string) string {
	way, err := filepath.Rel(from, to)
	if err != nil { // they are on different drives
		return to
	}
	return filepath.ToSlash(way)
}

// A resolver gives a name's absolute form, with no link, "." or ".." in it. By default only the last part may be missing.
type resolver struct {
	host                            *host.Handle
	allExist, anyMissing, keepLinks bool
}

func resolverFor(c *utility.Call) resolver {
	mode := c.Last("f", "e", "m")
	return resolver{host: c.Host, allExist: mode == "e", anyMissing: mode == "m"}
}

func (r resolver) resolve(name string) (string, error) {
	const maxLinks = 256
	rest, err := r.host.Abs(name)
	if err != nil {
		return "", err
	}
	resolved := "/"
	for links := 0; rest != ""; {
		part, after, mustBeDir := strings.Cut(rest, "/")
		rest = after
		if resolved = path.Join(resolved, part); part == "" || part == "." || part == ".." {
			continue
		}
		stat := choose(r.keepLinks, r.host.Stat, r.host.Lstat)
		info, err := stat(resolved)
		switch {
		case utility.Ends(err):
		case err != nil:
			isLast := strings.Trim(rest, "/") == "" || r.keepLinks && !strings.HasPrefix(rest+"/", "../")
			if isMissing(err) && isLast && !r.allExist {
				continue
			}
		case isLink(info) && links == maxLinks:
			err = host.ELOOP
		case isLink(info):
			var target string
			if target, err = r.host.Readlink(resolved); err == nil {
				resolved, rest = choose(path.IsAbs(target), "/", path.Dir(resolved)), target+choose(mustBeDir, "/", "")+rest
				links++
			}
		case mustBeDir && !info.IsDir():
			err = host.ENOTDIR
		}
		if err != nil && (!r.anyMissing || utility.Ends(err)) {
			return "", err
		}
	}
	return resolved, nil
}
