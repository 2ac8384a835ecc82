package system

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func runWhoami(c *utility.Call) error {
	user, err := c.Host.User()
	if err = cmp.Or(atMost(c, 0), err); err == nil {
		c.Printf("%s\n", user.Name)
	}
	return err
}

func idUtility() *utility.Utility {
	return &utility.Utility{Name: "id", Effects: effect.ReadLocal, Flags: "u|user g|group G|groups n|name r|real", Run: runID}
}

func runID(c *utility.Call) error {
	user, err := c.Host.User()
	if err = cmp.Or(atMost(c, 1), err); err != nil {
		return err
	}
	if len(c.Operands) > 0 && c.Operands[0] != user.Name && c.Operands[0] != strconv.Itoa(user.UID) {
		return fmt.Errorf("%s: no such user", c.QuoteValue(c.Operands[0]))
	}
	groups := append([]int{user.GID}, slices.DeleteFunc(c.Host.IDs().Groups, func(id int) bool { return id == user.GID })...)
	choice := c.Last("u", "g", "G")
	spell := func(isGroup bool, ids ...int) (words []string) {
		for _, id := range ids {
			word := strconv.Itoa(id)
			if name, err := c.Host.AccountName(id, isGroup); err == nil && c.Has("n") {
				word = name
			} else if err == nil && choice == "" {
				word += "(" + name + ")"
			}
			words = append(words, word)
		}
		return words
	}
	switch {
	case !c.HasOnly(choice, "n", "r"):
		return errors.New(`cannot print "only" of more than one choice`)
	case choice == "u":
		c.Printf("%s\n", spell(false, user.UID)[0])
	case choice == "g":
		c.Printf("%s\n", spell(true, user.GID)[0])
	case choice == "G":
		c.Printf("%s\n", strings.Join(spell(true, groups...), " "))
	case c.Has("n", "r"):
		return errors.New("cannot print only names or real IDs in default format")
	default:
		c.Printf("uid=%s gid=%s groups=%s\n", spell(false, user.UID)[0], spell(true, user.GID)[0], strings.Join(spell(true, groups...), ","))
	}
	return nil
}

func unameUtility() *utility.Utility {
	return &utility.Utility{
		Name: "uname", Effects: effect.ReadLocal, Run: runUname,
		Flags: "a|all s|kernel-name n|nodename r|kernel-release v|kernel-version m|machine p|processor i|hardware-platform o|operating-system",
	}
}

func runUname(c *utility.Call) error {
	p, err := c.Host.Platform()
	if err = cmp.Or(atMost(c, 0), err); err != nil {
		return err
	}
	usual := map[string]string{"linux": "Linux", "darwin": "Darwin", "windows": "Windows_NT", "amd64": "x86_64", "arm64": "aarch64", "386": "i686"}
	kernel := cmp.Or(usual[p.OS], p.OS)
	var words []string
	for _, fact := range [][2]string{
		{"s", kernel}, {"n", p.Hostname}, {"r", p.Kernel}, {"v", "#1"}, {"m", cmp.Or(usual[p.Arch], p.Arch)},
		{"p", ""}, {"i", ""}, {"o", strings.Replace(kernel, "Linux", "GNU/Linux", 1)},
	} {
		if c.Has("a") && fact[1] != "" || !c.Has("a") && c.Has(fact[0]) {
			words = append(words, cmp.Or(fact[1], "unknown"))
		}
	}
	c.Printf("%s\n", cmp.Or(strings.Join(words, " "), kernel))
	return nil
}

func runHostname(c *utility.Call) error {
	p, err := c.Host.Platform()
	if err = cmp.Or(atMost(c, 0), err); err != nil {
		return err
	}
	if c.Has("s") {
		p.Hostname, _, _ = strings.Cut(p.Hostname, ".")
	}
	c.Printf("%s\n", p.Hostname)
	return nil
}

func runNproc(c *utility.Call) error {
	p, err := c.Host.Platform()
	if err = cmp.Or(atMost(c, 0), err); err != nil {
		return err
	}
	ignored, err := strconv.ParseUint(cmp.Or(c.Value("ignore"), "0"), 10, 31)
	if err != nil {
		return fmt.Errorf("invalid number: %s", c.QuoteValue(c.Value("ignore")))
	}
	c.Printf("%d\n", max(p.CPUs-int(ignored), 1))
	return nil
}

func whichUtility() *utility.Utility {
	return &utility.Utility{Name: "which", Effects: effect.ReadLocal, Flags: "a s", InOrder: true, Trouble: 2, Run: runWhich}
}

func runWhich(c *utility.Call) error {
	if len(c.Operands) == 0 {
		c.Status = 1
	}
	for _, name := range c.Operands {
		candidates := []string{name}
		if !strings.Contains(name, "/") {
			candidates = filepath.SplitList(c.Env("PATH"))
			for i, folder := range candidates {
				candidates[i] = cmp.Or(folder, ".") + "/" + name
			}
		}
		found := slices.DeleteFunc(candidates, func(path string) bool {
			info, err := c.Host.Stat(path)
			return err != nil || info.IsDir() || c.Host.Access(path, vfs.Execute) != nil
		})
		switch {
		case len(found) == 0:
			c.Status = 1
		case c.Has("s"):
		case c.Has("a"):
			printAll(c, found)
		default:
			printAll(c, found[:1])
		}
	}
	return nil
}
