package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/filemode"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const (
	newFileMode fs.FileMode = 0o666
	newDirMode  fs.FileMode = 0o777
)

func mkdir() *utility.Utility {
	return &utility.Utility{
		Name: "mkdir", Effects: writes, Flags: "m|mode= p|parents v|verbose", Exact: exactWith("p", "v"), Touches: touchesOperands(effect.WriteLocal),
		Run: func(c *utility.Call) error {
			mode, err := modeFlag(c, fs.ModeDir|newDirMode)
			if err != nil {
				return err
			}
			return eachOperand(c, func(name string) error {
				if c.Has("p") {
					if isDir(c, name) {
						return nil
					}
					if err := makeAncestors(c, name); err != nil {
						return err
					}
				}
				err := makeDir(c, name, mode.Perm())
				if err == nil && c.Has("m") {
					err = c.Host.Chmod(name, mode)
				}
				if c.Has("p") && errors.Is(err, fs.ErrExist) && isDir(c, name) {
					return nil
				}
				return because(err, "cannot create directory %s", c.QuoteValue(name))
			})
		},
	}
}

// modeFlag applies -m, if it was given, to the usual mode of a new file.
func modeFlag(c *utility.Call, usual fs.FileMode) (fs.FileMode, error) {
	if !c.Has("m") {
		return usual, nil
	}
	change, ok := filemode.Parse(c.Value("m"))
	if !ok {
		return 0, fmt.Errorf("invalid mode %s", c.QuoteValue(c.Value("m")))
	}
	return change.Apply(usual, c.Host.Umask()), nil
}

func makeDir(c *utility.Call, name string, perm fs.FileMode) error {
	err := c.Host.MkdirAs(name, perm)
	if err == nil && c.Has("v") {
		c.Printf("%s: %s directory %s\n", c.Name, choose(c.Name == "mkdir", "created", "creating"), c.Quote(name))
	}
	return err
}

// makeAncestors makes the missing folders above a name.
func makeAncestors(c *utility.Call, name string) error {
	for _, dir := range ancestors(name) {
		info, err := c.Host.Stat(dir)
		if isMissing(err) {
			if err = makeDir(c, dir, newDirMode); errors.Is(err, fs.ErrExist) && isDir(c, dir) {
				continue // another program was quicker
			}
		} else if err == nil && !info.IsDir() {
			err = host.ENOTDIR
		}
		if err != nil {
			return because(err, "cannot create directory %s", c.QuoteValue(dir))
		}
	}
	return nil
}

func mkfifo() *utility.Utility {
	return &utility.Utility{
		Name: "mkfifo", Effects: writes, Flags: "m|mode=", Touches: touchesOperands(effect.WriteLocal),
		Run: func(c *utility.Call) error {
			mode, err := modeFlag(c, newFileMode)
			if err != nil {
				return err
			}
			return eachOperand(c, func(name string) error {
				err := c.Host.Mkfifo(name, mode.Perm())
				if err == nil && c.Has("m") {
					err = c.Host.Chmod(name, mode)
				}
				return because(err, "cannot create fifo %s", c.Quote(name))
			})
		},
	}
}

func mktemp() *utility.Utility {
	return &utility.Utility{
		Name: "mktemp", Effects: writes, Flags: "d|directory u|dry-run q|quiet suffix= p= tmpdir[=] t", Exact: utility.Always, Run: runMktemp,
		Touches: func(c *utility.Call) []utility.Target {
			template, _ := tempTemplate(c) // a bad one touches nothing
			return utility.Targets(effect.WriteLocal, template)
		},
	}
}

// tempTemplate gives the whole name, with its folder and suffix.
func tempTemplate(c *utility.Call) (string, error) {
	if len(c.Operands) > 1 {
		return "", utility.Usage("too many templates")
	}
	template := append(c.Operands, "tmp.XXXXXXXXXX")[0]
	if c.Has("suffix") && !strings.HasSuffix(template, "X") {
		return "", fmt.Errorf("with --suffix, template %s must end in X", c.QuoteValue(template))
	}
	end := strings.LastIndexByte(template, 'X') + 1
	template += c.Value("suffix")
	given := c.Value(c.Last("p", "tmpdir"))
	switch {
	case end > 0 && strings.Contains(template[end:], "/"):
		return "", fmt.Errorf("invalid suffix %s, contains directory separator", c.QuoteValue(template[end:]))
	case !strings.HasSuffix(template[:end], "XXX"):
		return "", fmt.Errorf("too few X's in template %s", c.QuoteValue(template))
	case c.Has("t") && strings.Contains(template, "/"):
		return "", fmt.Errorf("invalid template, %s, contains directory separator", c.QuoteValue(template))
	case c.Has("t"):
		return join(cmp.Or(c.Env("TMPDIR"), given, "/tmp"), template), nil
	case !c.Has("p", "tmpdir") && len(c.Operands) > 0:
		return template, nil
	case template[0] == '/':
		return "", fmt.Errorf("invalid template, %s; with --tmpdir, it may not be absolute", c.QuoteValue(template))
	}
	return join(cmp.Or(given, c.Env("TMPDIR"), "/tmp"), template), nil
}

func runMktemp(c *utility.Call) error {
	const (
		letters  = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
		attempts = len(letters) * len(letters) * len(letters)
	)
	template, err := tempTemplate(c)
	if err != nil {
		return err
	}
	end := strings.LastIndexByte(strings.TrimSuffix(template, c.Value("suffix")), 'X') + 1
	name := []byte(template)
	random := name[len(strings.TrimRight(template[:end], "X")):end]
	for range attempts {
		if err = c.Host.Random(random); err != nil {
			return err
		}
		for i, b := range random {
			random[i] = letters[int(b)%len(letters)]
		}
		if err = makeTemp(c, string(name)); !errors.Is(err, fs.ErrExist) {
			break
		}
	}
	if err == nil {
		c.Printf("%s\n", name)
	} else if c.Has("q") && !utility.Ends(err) {
		c.Status, err = 1, nil
	}
	return because(err, "failed to create %s via template %s", choose(c.Has("d"), "directory", "file"), c.QuoteValue(template))
}

func makeTemp(c *utility.Call, name string) error {
	switch {
	case c.Has("u"):
		_, err := c.Host.Lstat(name)
		return choose(isMissing(err), nil, cmp.Or(err, fs.ErrExist))
	case c.Has("d"):
		return c.Host.MkdirAs(name, 0o700)
	}
	f, err := c.Host.OpenAs(name, host.ForCreating, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}
