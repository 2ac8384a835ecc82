// Package files has the utilities that list, describe, make, copy and remove files.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// All gives the family.
func All() []*utility.Utility {
	return []*utility.Utility{
		basename(), cat(), chmod(), cp(), df(), dirname(), du(), file(), find(), install(), ln(), ls(), mkdir(), mkfifo(),
		mktemp(), mv(), readlink(), realpath(), rm(), rmdir(), split(), stat(), touch(), tree(), truncate(), unlink(),
	}
}

const (
	reads   = effect.ReadLocal
	writes  = effect.ReadLocal | effect.WriteLocal
	removes = effect.ReadLocal | effect.Destructive
)

// touchesOperands is the Touches of a utility that does the same to each operand.
func touchesOperands(classes effect.Set) func(*utility.Call) []utility.Target {
	return func(c *utility.Call) []utility.Target { return utility.Targets(classes, c.Operands...) }
}

// exactWith is the Exact of a utility that agrees with the system's for some of its flags.
func exactWith(flags ...string) func(*utility.Call) bool {
	return func(c *utility.Call) bool { return c.HasOnly(flags...) }
}

// because puts what was being done before a failure, and is nil if there was none.
func because(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), systemReason(err))
}

// systemReason makes of the host's complaint about an empty name what the system would say.
func systemReason(err error) error {
	if _, ok := errors.AsType[host.Errno](err); !ok && diag.Is(err, diag.BadArg) {
		return host.ENOENT
	}
	return err
}

func isMissing(err error) bool { return errors.Is(systemReason(err), fs.ErrNotExist) }

// report tells of a failure with one file. It gives an error only if the utility must not go on to the next.
func report(c *utility.Call, err error) error {
	if err == nil || utility.Ends(err) {
		return err
	}
	c.Fail("%v", err)
	return nil
}

// each acts on every item, and reports those that fail.
func each[T any](c *utility.Call, items []T, act func(T) error) error {
	for _, item := range items {
		if err := report(c, act(item)); err != nil {
			return err
		}
	}
	return nil
}

// eachOperand is each for a utility that needs an operand.
func eachOperand(c *utility.Call, act func(name string) error) error {
	if len(c.Operands) == 0 {
		return utility.Usage("missing operand")
	}
	return each(c, c.Operands, act)
}

func operandsOrHere(operands []string) []string {
	if len(operands) == 0 {
		return []string{"."}
	}
	return operands
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// lineEnd gives what follows each name, for a utility that has --zero.
func lineEnd(c *utility.Call) string { return choose(c.Has("zero", "null"), "\x00", "\n") }

// oneOf checks the value of a long flag against the words that it takes.
func oneOf(c *utility.Call, flag, value, words string) (string, error) {
	return c.Choose("--"+flag, value, strings.Fields(words)...)
}

// confirm asks a question, and reads no further than the line that answers it.
func confirm(c *utility.Call, question string) bool {
	_, _ = io.WriteString(c.Stderr, question) // the answer still counts
	var first, b [1]byte
	_, err := io.ReadFull(c.Stdin, first[:])
	for b = first; err == nil && b[0] != '\n'; {
		_, err = io.ReadFull(c.Stdin, b[:])
	}
	return first[0] == 'y' || first[0] == 'Y'
}

// describe is Stat, or Lstat if links are not to be followed.
func describe(c *utility.Call, name string, follow bool) (fs.FileInfo, error) {
	if follow {
		return c.Host.Stat(name)
	}
	return c.Host.Lstat(name)
}

func isDir(c *utility.Call, name string) bool {
	info, err := c.Host.Stat(name)
	return err == nil && info.IsDir()
}

func isLink(info fs.FileInfo) bool { return info.Mode()&fs.ModeSymlink != 0 }

// An identity tells a file from all others, whatever its name. It is zero where the system has no such thing.
type identity struct{ device, number int64 }

func identify(info fs.FileInfo) identity {
	inode := host.InodeOf(info)
	return identity{inode.Device, inode.Number}
}
