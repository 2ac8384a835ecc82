package builtins

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// zshCd is cd, chdir, pushd and popd. Each rearranges the stack, and then goes to its top.
func zshCd(c *shell.Invocation) error {
	given, err := takeOptions(c, "?qsLP")
	if err != nil {
		return err
	}
	if len(c.Args) > 2 || len(c.Args) > 1 && c.Command == "popd" {
		return tooMany()
	}
	stack, err := rearrangedStack(c)
	if err != nil {
		return err
	}
	physical := given.has('P') || !given.has('L') && (c.Options.Has(shell.Physical) || c.Options.Has(shell.ChaseDots) && strings.Contains(stack[0], ".."))
	dir, err := findDir(c, stack[0], physical)
	if err != nil {
		return shell.OSFault(stack[0], err)
	}
	if given.has('s') {
		if target, err := c.Host.RealPath(dir); err != nil || target != dir {
			return shell.Faultf("not a directory: %s", stack[0])
		}
	}
	if err := moveToDir(c, dir); err != nil {
		return err
	}
	if c.DirStack = stack[1:]; c.Options.Has(shell.PushdIgnoreDups) {
		c.DirStack = slices.DeleteFunc(c.DirStack, func(other string) bool { return other == dir })
	}
	if most, _ := decimal(c.Value("DIRSTACKSIZE")); most > 0 {
		c.DirStack = c.DirStack[:min(len(c.DirStack), max(most-1, 1))]
	}
	if given.has('q') {
		return nil
	}
	if c.Options.Has(shell.Interactive) && !c.Options.Has(shell.PushdSilent) && strings.HasPrefix(c.Command, "p") {
		if err := printZshDirs(c, nil); err != nil {
			return err
		}
	}
	return c.RunHooks("chpwd")
}

func rearrangedStack(c *shell.Invocation) ([]string, error) {
	stack, pushes := dirStack(c), c.Command == "pushd"
	i, err := stackEntry(c)
	switch {
	case err != nil:
		return nil, err
	case c.Command == "popd" && len(stack) == 1:
		return nil, shell.Faultf("directory stack empty")
	case c.Command == "popd" && i < 0 && len(c.Args) > 0:
		return stack, nil
	case c.Command == "popd":
		return slices.Delete(stack, max(i, 0), max(i, 0)+1), nil
	case pushes && i >= 0:
		return slices.Concat(stack[i:], stack[:i]), nil
	case pushes && len(c.Args) == 0 && len(stack) > 1 && !c.Options.Has(shell.PushdToHome):
		stack[0], stack[1] = stack[1], stack[0]
		return stack, nil
	}
	var name string
	switch {
	case i == 0:
		return stack, nil
	case i > 0:
		name = stack[i]
		stack = slices.Delete(stack, i, i+1)
	case len(c.Args) == 0:
		name = c.Value("HOME")
	case len(c.Args) == 2 && !strings.Contains(c.Dir, c.Args[0]):
		return nil, shell.Faultf("string not in pwd: %s", c.Args[0])
	case len(c.Args) == 2:
		name = strings.Replace(c.Dir, c.Args[0], c.Args[1], 1)
	case c.Args[0] == "-":
		name = c.Value("OLDPWD")
	default:
		name = c.Args[0]
	}
	if !pushes && !c.Options.Has(shell.AutoPushd) {
		stack = stack[1:]
	}
	return slices.Insert(stack, 0, name), nil
}

// stackEntry gives the place from the top that an argument +N or -N names, or -1 if there is no such argument.
func stackEntry(c *shell.Invocation) (int, error) {
	if len(c.Args) != 1 || strings.IndexAny(c.Args[0], "+-") != 0 || c.Options.Has(shell.PosixCd) {
		return -1, nil
	}
	n, err := strconv.ParseUint(c.Args[0][1:], 10, 31)
	switch {
	case err != nil:
		return -1, nil //nolint:nilerr // it is the name of a directory
	case int(n) > len(c.DirStack):
		return 0, shell.Faultf("no such entry in dir stack")
	case (c.Args[0][0] == '+') == c.Options.Has(shell.PushdMinus):
		return len(c.DirStack) - int(n), nil
	}
	return int(n), nil
}

// findDir looks in the working directory, first unless cdpath gives that a place, and then along cdpath.
func findDir(c *shell.Invocation, name string, physical bool) (string, error) {
	name = cmp.Or(name, ".")
	dir, err := resolveDir(c, name, physical)
	folders := c.Declared("cdpath").Values()
	first, rest, _ := strings.Cut(name, "/")
	if vfs.IsAbs(name) || first == "." || first == ".." || err == nil && !slices.Contains(folders, ".") && !slices.Contains(folders, "") {
		return dir, err
	}
	for _, folder := range folders {
		if found, err := resolveDir(c, vfs.Join(cmp.Or(folder, "."), name), physical); err == nil {
			return found, nil
		}
	}
	named, _ := c.NamedDirs.Get(first)
	if named = cmp.Or(named, c.Value(first)); err != nil && c.Options.Has(shell.CdableVars) && vfs.IsAbs(named) {
		return resolveDir(c, vfs.Join(named, cmp.Or(rest, ".")), physical)
	}
	return dir, err
}

func zshPwd(c *shell.Invocation) error {
	given, err := takeOptions(c, "rLP")
	switch {
	case err != nil:
		return err
	case len(c.Args) > 0:
		return tooMany()
	case given.hasAny("rP"):
		c.Args = []string{"-P"}
	case given.has('L'):
		c.Args = []string{"-L"}
	}
	return pwd(c)
}

func zshDirs(c *shell.Invocation) error {
	given, err := takeOptions(c, "clpv")
	switch {
	case err != nil:
		return err
	case (len(c.Args) > 0 || given.has('c')) && !given.hasAny("pv"):
		c.DirStack = slices.Clone(c.Args)
		return nil
	}
	return printZshDirs(c, given)
}

func printZshDirs(c *shell.Invocation, given options) error {
	stack := dirStack(c)
	for i := range stack {
		if !given.has('l') {
			stack[i] = c.Abbreviate(stack[i])
		}
		if given.has('v') {
			stack[i] = strconv.Itoa(i) + "\t" + stack[i]
		}
	}
	if given.hasAny("pv") {
		return printLines(c, stack)
	}
	return c.Print(strings.Join(stack, " ") + "\n")
}
