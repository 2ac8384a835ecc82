package builtins

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// takeLinkOptions is takeOptions where the last of -L and -P says whether symbolic links are resolved.
func takeLinkOptions(c *shell.Invocation, letters string) (physical bool, err error) {
	args := c.Args
	if _, err = takeOptions(c, letters); err != nil {
		return false, err
	}
	taken := strings.Join(args[:len(args)-len(c.Args)], "")
	if i := strings.LastIndexAny(taken, "LP"); i >= 0 {
		return taken[i] == 'P', nil
	}
	return c.Options.Has(shell.Physical), nil
}

func pwd(c *shell.Invocation) error {
	physical, err := takeLinkOptions(c, "LP")
	if err != nil {
		return err
	}
	dir := c.Dir
	if physical {
		if dir, err = c.Host.RealPath(dir); err != nil {
			return shell.OSFault("error retrieving current directory", err)
		}
	}
	return c.Print(dir + "\n")
}

func cd(c *shell.Invocation) error {
	physical, err := takeLinkOptions(c, "LPe")
	switch {
	case err != nil:
		return err
	case len(c.Args) > 1:
		return shell.Faultf("too many arguments")
	case len(c.Args) == 1:
		return changeDir(c, c.Args[0], physical)
	}
	home, isSet := c.Lookup("HOME")
	if !isSet {
		return shell.Faultf("HOME not set")
	}
	return enterDir(c, home, physical)
}

// changeDir goes where an operand of cd says, and prints the place if the operand did not spell it out.
func changeDir(c *shell.Invocation, name string, physical bool) error {
	if name == "-" {
		previous, isSet := c.Lookup("OLDPWD")
		if !isSet {
			return shell.Faultf("OLDPWD not set")
		}
		if err := enterDir(c, previous, physical); err != nil {
			return err
		}
		return c.Print(previous + "\n")
	}
	first, _, _ := strings.Cut(name, "/")
	if list := c.Value("CDPATH"); list != "" && !vfs.IsAbs(name) && first != "." && first != ".." {
		for _, folder := range filepath.SplitList(list) {
			dir, err := resolveDir(c, vfs.Join(cmp.Or(folder, "."), name), physical)
			if err != nil {
				continue
			}
			if err = moveToDir(c, dir); err != nil || folder == "" {
				return err
			}
			return c.Print(dir + "\n")
		}
	}
	err := enterDir(c, name, physical)
	if err != nil && c.Options.Has(shell.CdableVars) {
		if dir, isSet := c.Lookup(name); isSet && enterDir(c, dir, physical) == nil {
			return c.Print(dir + "\n")
		}
	}
	return err
}

func enterDir(c *shell.Invocation, name string, physical bool) error {
	dir, err := resolveDir(c, cmp.Or(name, "."), physical)
	if err != nil {
		return shell.OSFault(name, err)
	}
	return moveToDir(c, dir)
}

// resolveDir gives the absolute path of a directory that may be entered.
func resolveDir(c *shell.Invocation, name string, physical bool) (string, error) {
	path := c.Abs(name)
	if !physical {
		dir, err := logicalDir(c, path)
		if err == nil || c.Options.Has(shell.Posix) {
			return dir, err
		}
	}
	if err := checkDir(c, path); err != nil {
		return "", err
	}
	return c.Host.RealPath(path)
}

// logicalDir lets each .. undo the name before it, be that a symbolic link, provided that it leads to a directory.
func logicalDir(c *shell.Invocation, path string) (string, error) {
	for end := 1; end < len(path); end++ {
		// The working directory may have been removed, and can still be left.
		if rest := path[end:]; (rest == "/.." || strings.HasPrefix(rest, "/../")) && path[:end] != c.Dir {
			if err := checkDir(c, filepath.Clean(path[:end])); err != nil {
				return "", err
			}
		}
	}
	dir := filepath.Clean(path)
	if dir[0] == '/' && strings.HasPrefix(path, "//") && !strings.HasPrefix(path, "///") && !c.IsZsh() {
		dir = "/" + dir // POSIX sets two slashes apart
	}
	return dir, checkDir(c, dir)
}

// checkDir asks about the entry "." within a path, which only a directory that may be entered has.
func checkDir(c *shell.Invocation, path string) error {
	info, err := c.Host.Stat(vfs.Join(path, "."))
	if err == nil && !info.IsDir() {
		return fs.ErrNotExist
	}
	return err
}

func moveToDir(c *shell.Invocation, dir string) error {
	previous := c.Value("PWD")
	if err := c.SetDir(dir); err != nil {
		return err
	}
	return cmp.Or(c.Set("OLDPWD", previous), c.Set("PWD", dir))
}

// dirStack gives a copy of the stack, with the working directory on top.
func dirStack(c *shell.Invocation) []string { return append([]string{c.Dir}, c.DirStack...) }

// stackArgs are the arguments of pushd, popd or dirs.
type stackArgs struct {
	letters  string
	index    int // what +N or -N names, from the top; negative if neither was given
	operands []string
}

func parseStackArgs(c *shell.Invocation, letters string) (stackArgs, error) {
	parsed := stackArgs{index: -1}
	for i, arg := range c.Args {
		switch {
		case arg == "--":
			parsed.operands = c.Args[i+1:]
			return parsed, nil
		case arg == "", arg == "-", arg[0] != '-' && arg[0] != '+':
			parsed.operands = c.Args[i:]
			return parsed, nil
		case len(arg) == 2 && arg[0] == '-' && strings.Contains(letters, arg[1:]):
			parsed.letters += arg[1:]
			continue
		}
		n, ok := decimalOperand(arg[1:])
		switch last := int64(len(c.DirStack)); {
		case !ok:
			return parsed, shell.Misuse("%s: invalid number", arg)
		case last == 0 && n != 0:
			return parsed, shell.Faultf("directory stack empty")
		case n < 0 || n > last:
			return parsed, shell.Faultf("%s: directory stack index out of range", arg)
		case arg[0] == '-':
			n = last - n
		}
		parsed.index = int(n)
	}
	return parsed, nil
}

func (a stackArgs) has(letter string) bool { return strings.Contains(a.letters, letter) }

func pushd(c *shell.Invocation) error {
	args, err := parseStackArgs(c, "n")
	stack, stays := dirStack(c), args.has("n")
	switch {
	case err != nil:
		return err
	case args.index >= 0:
		stack = slices.Concat(stack[args.index:], stack[:args.index])
	case len(args.operands) > 1:
		return shell.Faultf("too many arguments")
	case len(args.operands) == 1 && stays:
		c.DirStack = slices.Concat(args.operands, c.DirStack)
		return printDirs(c, stackArgs{index: -1})
	case len(args.operands) == 1:
		stack = slices.Concat(args.operands, stack)
	case stays:
		return nil
	case len(stack) == 1:
		return shell.Faultf("no other directory")
	default:
		stack[0], stack[1] = stack[1], stack[0]
	}
	if stays {
		c.DirStack = stack[1:]
		return nil
	}
	return adoptStack(c, stack, true)
}

func popd(c *shell.Invocation) error {
	args, err := parseStackArgs(c, "n")
	switch {
	case err != nil:
		return err
	case len(args.operands) > 0 && args.operands[0] != "" && !slices.Contains(c.Args, "--"):
		return shell.Misuse("%s: invalid argument", args.operands[0])
	case len(c.DirStack) == 0:
		return shell.Faultf("directory stack empty")
	}
	i := max(args.index, 0)
	if i == 0 && args.has("n") {
		i = 1
	}
	return adoptStack(c, slices.Delete(dirStack(c), i, i+1), i == 0)
}

// adoptStack makes a stack the shell's and prints it, unless its top is new and cannot be entered.
func adoptStack(c *shell.Invocation, stack []string, newTop bool) error {
	if newTop {
		if err := changeDir(c, stack[0], c.Options.Has(shell.Physical)); err != nil {
			return err
		}
	}
	c.DirStack = stack[1:]
	return printDirs(c, stackArgs{index: -1})
}

func dirs(c *shell.Invocation) error {
	args, err := parseStackArgs(c, "clpv")
	switch {
	case err != nil:
		return err
	case len(args.operands) > 0 && !slices.Contains(c.Args, "--"):
		return shell.Misuse("%s: invalid option", args.operands[0])
	case args.has("c"):
		c.DirStack = nil
		return nil
	}
	return printDirs(c, args)
}

func printDirs(c *shell.Invocation, args stackArgs) error {
	var shown []string
	home := c.Value("HOME")
	for i, dir := range dirStack(c) {
		if rest, ok := strings.CutPrefix(dir, home); ok && len(home) > 1 && (rest == "" || rest[0] == '/') && !args.has("l") {
			dir = "~" + rest
		}
		if args.has("v") {
			dir = fmt.Sprintf("%2d  %s", i, dir)
		}
		if args.index < 0 || args.index == i {
			shown = append(shown, dir)
		}
	}
	if args.has("p") || args.has("v") {
		return c.Print(strings.Join(shown, "\n") + "\n")
	}
	return c.Print(strings.Join(shown, " ") + "\n")
}
