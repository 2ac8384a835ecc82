package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// transferFlags are those that cp, mv, ln and install share.
const transferFlags = " t|target-directory= T|no-target-directory v|verbose b backup[=] S|suffix="

// A transfer is one source, and the name that it is to have.
type transfer struct{ from, to string }

// sourcesAndTarget divides the operands, without looking at any file.
func sourcesAndTarget(c *utility.Call) (sources []string, target string) {
	if n := len(c.Operands); !c.Has("t") && n > 1 {
		return c.Operands[:n-1], c.Operands[n-1]
	}
	return c.Operands, cmp.Or(c.Value("t"), ".")
}

// touchesTransfers is the Touches of a utility that does something to its sources, and writes its target.
func touchesTransfers(toSources effect.Set) func(*utility.Call) []utility.Target {
	return func(c *utility.Call) []utility.Target {
		sources, target := sourcesAndTarget(c)
		return append(utility.Targets(toSources, sources...), utility.Targets(effect.WriteLocal, target)...)
	}
}

// eachTransfer works out where each source goes. A target that is a link to a folder is that folder, unless keepLink.
func eachTransfer(c *utility.Call, keepLink bool, act func(transfer) error) error {
	sources, target := sourcesAndTarget(c)
	switch n := len(c.Operands); {
	case n == 0:
		return utility.Usage("missing file operand")
	case c.Has("t") && c.Has("T"):
		return errors.New("cannot combine --target-directory (-t) and --no-target-directory (-T)")
	case n == 1 && !c.Has("t"):
		return utility.Usage("missing destination file operand after %s", c.Quote(c.Operands[0]))
	case n > 2 && c.Has("T"):
		return utility.Usage("extra operand %s", c.Quote(c.Operands[2]))
	}
	if _, err := backupKind(c); err != nil {
		return err
	}
	info, err := describe(c, target, !keepLink)
	if err == nil && !info.IsDir() {
		err = host.ENOTDIR
	}
	switch {
	case err != nil && c.Has("parents"):
		return utility.Usage("with --parents, the destination must be a directory")
	case c.Has("T"), err != nil && len(sources) == 1 && !c.Has("t"):
		return act(transfer{sources[0], target})
	case err != nil:
		return because(err, "target %s%s", choose(c.Has("t"), "directory ", ""), c.Quote(target))
	}
	return each(c, sources, func(source string) error {
		name := choose(c.Has("parents"), strings.Trim(source, "/"), strings.Trim(baseOf(source), "/"))
		return act(transfer{source, join(trimSlashes(target), choose(name == "..", ".", name))})
	})
}

// mayOverwrite applies -n, -u and -i to a target that exists.
func mayOverwrite(c *utility.Call, to string, source, old fs.FileInfo) bool {
	if c.Has("update") && !source.ModTime().After(old.ModTime()) {
		return false
	}
	switch c.Last("no-clobber", "i", choose(c.Name == "mv", "f", "")) {
	case "n":
		return false
	case "i":
		return confirm(c, c.Name+": overwrite "+c.Quote(to)+"? ")
	}
	return true
}

// checkKinds refuses to put a folder in place of another kind of file, or the reverse.
func checkKinds(c *utility.Call, t transfer, source, old fs.FileInfo) error {
	switch {
	case source.IsDir() && !old.IsDir():
		return fmt.Errorf("cannot overwrite non-directory %s with directory %s", c.Quote(t.to), c.Quote(t.from))
	case !source.IsDir() && old.IsDir():
		return fmt.Errorf("cannot overwrite directory %s with non-directory", c.Quote(t.to))
	}
	return nil
}

func errSameFile(c *utility.Call, t transfer) error {
	return fmt.Errorf("%s and %s are the same file", c.Quote(t.from), c.Quote(t.to))
}

func backupKind(c *utility.Call) (string, error) {
	if !c.Has("b", "backup", "S") {
		return "none", nil
	}
	kind, err := oneOf(c, "backup", cmp.Or(c.Value("backup"), c.Env("VERSION_CONTROL"), "existing"), "none off simple never existing nil numbered t")
	return cmp.Or(map[string]string{"off": "none", "never": "simple", "nil": "existing", "t": "numbered"}[kind], kind), err
}

// backUp moves a file aside if the flags ask for that, and gives its new name.
func backUp(c *utility.Call, name string) (backup string, err error) {
	kind, err := backupKind(c)
	if kind == "none" || err != nil {
		return "", err
	}
	name = trimSlashes(name)
	entries, err := c.Host.ReadDir(dirOf(name))
	highest := 0
	for _, entry := range entries {
		if rest, ok := strings.CutPrefix(entry.Name(), baseOf(name)+".~"); ok {
			n, _ := strconv.Atoi(strings.TrimSuffix(rest, "~")) // any other name counts as none
			highest = max(highest, n)
		}
	}
	backup = name + cmp.Or(c.Value("S"), c.Env("SIMPLE_BACKUP_SUFFIX"), "~")
	if kind == "numbered" || kind == "existing" && highest > 0 {
		backup = fmt.Sprintf("%s.~%d~", name, highest+1)
	}
	if err == nil {
		err = c.Host.MakeWay(name, backup)
	}
	return backup, because(err, "cannot backup %s", c.Quote(name))
}

// announce says what was done, for -v.
func announce(c *utility.Call, verb string, t transfer, backup string) {
	if c.Has("v") {
		c.Printf("%s%s -> %s%s\n", verb, c.Quote(t.from), c.Quote(t.to), choose(backup == "", "", " (backup: "+c.Quote(backup)+")"))
	}
}
