package builtins

import (
	"cmp"
	"errors"
	"io"
	"strconv"
	"time"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// zselect only waits, in hundredths of a second, and then fails since no descriptor became ready.
func zselect(c *shell.Invocation) error {
	given, err := takeOptionsInZsh(c, "t:a:A:rwe")
	if err != nil {
		return err
	}
	if len(c.Args) > 0 || !given.has('t') {
		return shell.Faultf("ish supports only -t, with no descriptors")
	}
	hundredths, ok := decimal(given['t'])
	if !ok || hundredths < 0 {
		return shell.Faultf("number expected after -t")
	}
	// Short naps let traps run on time.
	for end := c.Now().Add(time.Duration(min(hundredths, 1<<31-1)) * 10 * time.Millisecond); c.Now().Before(end); {
		if err := c.Host.Sleep(min(end.Sub(c.Now()), 50*time.Millisecond)); err != nil {
			return err
		}
		if err := c.RunTraps(); err != nil {
			return err
		}
	}
	return shell.Status(1)
}

func sysread(c *shell.Invocation) error {
	given, err := takeOptionsInZsh(c, "c:i:s:")
	if err != nil {
		return err
	}
	fd, isDescriptor := decimal(cmp.Or(given['i'], "0"))
	size, isSize := decimal(cmp.Or(given['s'], "8192"))
	if !isDescriptor || !isSize || size < 1 || len(c.Args) > 1 {
		return usage(c, "[-c count] [-i fd] [-s size] [name]")
	}
	in, err := c.Input(fd)
	if err != nil {
		return err
	}
	block, err := in.ReadSome(size)
	if given.has('c') {
		err = cmp.Or(c.Set(given['c'], strconv.Itoa(len(block))), err)
	}
	switch {
	case errors.Is(err, io.EOF):
		return shell.Status(5)
	case err != nil:
		return err
	}
	return assignNamed(c, append(c.Args, "REPLY")[0], string(block))
}

func syswrite(c *shell.Invocation) error {
	given, err := takeOptionsInZsh(c, "o:")
	if err != nil {
		return err
	}
	fd, ok := decimal(cmp.Or(given['o'], "1"))
	if !ok || len(c.Args) != 1 {
		return usage(c, "[-o fd] text")
	}
	return c.Write(fd, c.Args[0])
}
