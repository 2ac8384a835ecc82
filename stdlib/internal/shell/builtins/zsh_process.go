package builtins

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/cnumber"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// A zshLimit is a resource as Zsh's limit and ulimit name it.
type zshLimit struct {
	letter      byte
	name, title string
}

func zshLimits() []zshLimit {
	return []zshLimit{
		{'t', "cputime", "cpu time (seconds)"}, {'f', "filesize", "file size (blocks)"}, {'d', "datasize", "data seg size (kbytes)"},
		{'s', "stacksize", "stack size (kbytes)"}, {'c', "coredumpsize", "core file size (blocks)"}, {'m', "resident", "resident set size (kbytes)"},
		{'u', "maxproc", "processes"}, {'n', "descriptors", "file descriptors"}, {'l', "memorylocked", "locked-in-memory size (kbytes)"},
		{'v', "addressspace", "address space (kbytes)"}, {'x', "maxfilelocks", "file locks"}, {'i', "sigpending", "pending signals"},
		{'q', "msgqueue", "bytes in POSIX msg queues"}, {'e', "nice", "max nice"}, {'r', "rt_priority", "max rt priority"},
		{'R', "rt_time", "rt cpu time (microseconds)"},
	}
}

func (l zshLimit) option() limitOption {
	return limitOptions[slices.IndexFunc(limitOptions[:], func(o limitOption) bool { return o.letter == l.letter })]
}

// zshLimitLine labels what ulimit shows of one limit among several.
func zshLimitLine(letter byte, text string) string {
	for _, l := range zshLimits() {
		if l.letter == letter {
			return fmt.Sprintf("%-36s%s\n", "-"+string(letter)+": "+l.title, text)
		}
	}
	return ""
}

// limit is also unlimit. Limits only ever apply to programs, so -s changes nothing.
func limit(c *shell.Invocation) error {
	given, err := takeOptions(c, "hs")
	if err != nil {
		return err
	}
	r := limitRequests{hard: given.has('h'), soft: !given.has('h')}
	if len(c.Args) == 0 {
		for _, l := range zshLimits() {
			if _, err := l.option().current(c); err == nil && !given.has('s') {
				if err := r.limitOne(c, l); err != nil {
					return err
				}
			}
		}
	}
	for len(c.Args) > 0 {
		name := c.Args[0]
		found := slices.DeleteFunc(zshLimits(), func(l zshLimit) bool { return !strings.HasPrefix(l.name, name) })
		if c.Args = c.Args[1:]; len(found) == 0 {
			return shell.Faultf("no such resource: %s", name)
		} else if len(found) > 1 {
			return shell.Faultf("ambiguous resource specification: %s", name)
		}
		if err := r.limitOne(c, found[0]); err != nil {
			return err
		}
	}
	return nil
}

// limitOne lifts a limit, or sets it to the next argument, or else shows it.
func (r *limitRequests) limitOne(c *shell.Invocation, l zshLimit) error {
	o := l.option()
	old, err := o.current(c)
	if err != nil {
		return shell.OSFault("can't read limit", err)
	}
	n := old.Hard
	switch {
	case c.Command == "unlimit" && r.hard:
		n = host.Unlimited
	case c.Command == "unlimit":
	case len(c.Args) > 0:
		if n, err = parseZshLimit(c, o, c.Args[0]); err != nil {
			return err
		}
		c.Args = c.Args[1:]
	case r.soft:
		n = old.Soft
		fallthrough
	default:
		return c.Print(fmt.Sprintf("%-16s%s\n", l.name, zshLimitText(c, o, n)))
	}
	return r.apply(c, o, old, n)
}

func parseZshLimit(c *shell.Invocation, o limitOption, text string) (uint64, error) {
	if text == "unlimited" {
		return host.Unlimited, nil
	}
	digits := cnumber.CountDigits(text, 10)
	scales := map[string]uint64{"": 1}
	if o.resource == host.CPUSeconds {
		scales = map[string]uint64{"": 1, "m": 60, "h": 3600}
	} else if o.scale(c) > 1 {
		scales = map[string]uint64{"": 1 << 10, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30}
	}
	n, err := strconv.ParseUint(text[:digits], 10, 64)
	scale, known := scales[strings.ToLower(text[digits:])]
	if err != nil || !known || n > math.MaxUint64/scale {
		return 0, shell.Faultf("unknown scaling factor: %s", text)
	}
	return n * scale, nil
}

func zshLimitText(c *shell.Invocation, o limitOption, n uint64) string {
	switch {
	case n == host.Unlimited:
		return "unlimited"
	case o.resource == host.CPUSeconds:
		return fmt.Sprintf("%d:%02d:%02d", n/3600, n/60%60, n%60)
	case o.scale(c) == 1:
		return strconv.FormatUint(n, 10)
	case n >= 1<<20:
		return fmt.Sprintf("%dMB", n>>20)
	}
	return fmt.Sprintf("%dkB", n>>10)
}

func zshKill(c *shell.Invocation) error {
	args := c.Args
	spec, lists, err := takeSignal(c)
	switch _, unknown := findCondition(conditions()[:highestSignal+1], spec); {
	case err != nil:
		return err
	case lists && len(c.Args) == 0:
		return c.Print(strings.Join(shell.ZshSignals(), " ") + "\n")
	case unknown != nil:
		return shell.Faultf("unknown signal: SIG%s", strings.TrimPrefix(strings.ToUpper(spec), "SIG"))
	case len(c.Args) == 0:
		return tooFew()
	}
	c.Args = args
	return kill(c)
}

// showZshJob lists a job that is running. One that has ended is left for wait.
func showZshJob(c *shell.Invocation, job *shell.Job, mark rune, withPID bool) error {
	if job.IsDone() {
		return nil
	}
	pid := ""
	if withPID {
		pid = strconv.Itoa(job.PID) + " "
	}
	return c.Print(fmt.Sprintf("[%d]  %c %srunning    %s\n", job.Number, mark, pid, strings.TrimRight(job.Text, " &")))
}

// unsupported stands for a builtin of Zsh that ish lacks.
func unsupported(*shell.Invocation) error {
	return shell.Faultf("ish does not have this builtin of Zsh")
}
