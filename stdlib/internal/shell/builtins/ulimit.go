package builtins

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// A limitOption is a resource as ulimit names and counts it.
type limitOption struct {
	letter     byte
	resource   host.Resource
	name, unit string
}

// limitOptions are in the order of ulimit -a. The size of a pipe is no resource, and cannot be changed.
var limitOptions = [...]limitOption{
	{'R', host.RealTime, "real-time non-blocking time", "microseconds"},
	{'c', host.CoreSize, "core file size", "blocks"},
	{'d', host.DataSize, "data seg size", "kbytes"},
	{'e', host.NicePriority, "scheduling priority", ""},
	{'f', host.FileSize, "file size", "blocks"},
	{'i', host.PendingSignals, "pending signals", ""},
	{'l', host.LockedMemory, "max locked memory", "kbytes"},
	{'m', host.ResidentMemory, "max memory size", "kbytes"},
	{'n', host.OpenFiles, "open files", ""},
	{'p', -1, "pipe size", "512 bytes"},
	{'q', host.MessageQueues, "POSIX message queues", "bytes"},
	{'r', host.RealTimePriority, "real-time priority", ""},
	{'s', host.StackSize, "stack size", "kbytes"},
	{'t', host.CPUSeconds, "cpu time", "seconds"},
	{'u', host.UserProcesses, "max user processes", ""},
	{'v', host.AddressSpace, "virtual memory", "kbytes"},
	{'x', host.FileLocks, "file locks", ""},
}

// A limitRequest shows a limit, or sets it.
type limitRequest struct {
	limitOption
	value *string
}

// limitRequests are the arguments of ulimit.
type limitRequests struct {
	each            []limitRequest
	all, soft, hard bool
}

func (r *limitRequests) add(letter byte) bool {
	i := slices.IndexFunc(limitOptions[:], func(o limitOption) bool { return o.letter == letter })
	if i >= 0 {
		r.each = append(r.each, limitRequest{limitOption: limitOptions[i]})
	}
	return i >= 0
}

func parseLimitRequests(args []string) (r limitRequests, err error) {
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' {
		cluster := args[0][1:]
		if args = args[1:]; cluster == "-" {
			break
		}
		for cluster != "" {
			letter := cluster[0]
			switch cluster = cluster[1:]; {
			case letter == 'a':
				r.all = true
			case letter == 'S':
				r.soft = true
			case letter == 'H':
				r.hard = true
			case !r.add(letter):
				return r, shell.Misuse("-%c: invalid option", letter)
			case cluster != "":
				r.each[len(r.each)-1].value, cluster = new(cluster), ""
			case len(args) > 0 && !strings.HasPrefix(args[0], "-"):
				r.each[len(r.each)-1].value, args = &args[0], args[1:]
			}
		}
	}
	if len(r.each) == 0 {
		r.add('f')
	}
	if last := &r.each[len(r.each)-1]; len(args) > 0 && last.value == nil {
		last.value = &args[0]
	}
	return r, nil
}

func ulimit(c *shell.Invocation) error {
	r, err := parseLimitRequests(c.Args)
	if err != nil {
		return err
	}
	if r.soft = r.soft || c.IsZsh() && !r.hard; r.all && c.IsZsh() {
		r.each = nil
		for _, l := range zshLimits() {
			r.add(l.letter)
		}
	} else if r.all {
		r.each = nil
		for _, o := range limitOptions {
			r.add(o.letter)
		}
	}
	for _, request := range r.each {
		limit, err := request.current(c)
		switch {
		case r.all && errors.Is(err, errors.ErrUnsupported):
			continue
		case err != nil:
			return shell.OSFault(request.name+": cannot get limit", err)
		case request.value == nil:
			err = c.Print(r.show(c, request.limitOption, limit))
		default:
			err = r.set(c, request, limit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (o limitOption) current(c *shell.Invocation) (host.ResourceLimit, error) {
	if o.resource < 0 {
		return host.ResourceLimit{Soft: host.AtomicPipeWrite() / 512, Hard: host.AtomicPipeWrite() / 512}, nil
	}
	if limit, ok := c.Limit(o.resource); ok {
		return limit, nil
	}
	return c.Host.InheritedLimit(o.resource)
}

func (o limitOption) scale(c *shell.Invocation) uint64 {
	switch {
	case o.unit == "blocks" && (c.Options.Has(shell.Posix) || c.IsZsh()):
		return 512
	case o.unit == "blocks", o.unit == "kbytes":
		return 1024
	}
	return 1
}

func (r *limitRequests) show(c *shell.Invocation, o limitOption, limit host.ResourceLimit) string {
	n, text := limit.Soft, "unlimited"
	if r.hard && !r.soft {
		n = limit.Hard
	}
	if n != host.Unlimited {
		text = strconv.FormatUint(n/o.scale(c), 10)
	}
	if len(r.each) == 1 {
		return text + "\n"
	}
	if c.IsZsh() {
		return zshLimitLine(o.letter, text)
	}
	label := strings.TrimPrefix(fmt.Sprintf("%s, -%c", o.unit, o.letter), ", ")
	return fmt.Sprintf("%-20s %19s %s\n", o.name, "("+label+")", text)
}

func (r *limitRequests) set(c *shell.Invocation, request limitRequest, old host.ResourceLimit) error {
	n, named := map[string]uint64{"unlimited": host.Unlimited, "soft": old.Soft, "hard": old.Hard}[*request.value]
	if !named {
		count, err := strconv.ParseUint("0"+*request.value, 10, 64)
		if errors.Is(err, strconv.ErrSyntax) {
			return shell.Faultf("%s: invalid number", *request.value)
		}
		if n = count * request.scale(c); err != nil || n/request.scale(c) != count {
			return shell.Faultf("%s: limit out of range", *request.value)
		}
	}
	return r.apply(c, request.limitOption, old, n)
}

func (r *limitRequests) apply(c *shell.Invocation, o limitOption, limit host.ResourceLimit, n uint64) error {
	if r.soft || !r.hard {
		limit.Soft = n
	}
	if r.hard || !r.soft {
		if limit.Hard = n; c.IsZsh() {
			limit.Soft = min(limit.Soft, n)
		}
	}
	if o.resource < 0 {
		return shell.Faultf("%s: cannot modify limit: Invalid argument", o.name)
	}
	limits := append(slices.Clip(c.Limits), limit)
	if err := c.Host.TryLimits(limits); err != nil {
		return shell.OSFault(o.name+": cannot modify limit", err)
	}
	c.Limits = append(slices.DeleteFunc(limits, func(l host.ResourceLimit) bool { return l.Resource == limit.Resource }), limit)
	return nil
}

func times(c *shell.Invocation) error {
	if _, err := takeOptions(c, ""); err != nil {
		return err
	}
	places := 3
	if c.IsZsh() {
		places = 2
	}
	line := func(u host.Usage) string { return Minutes(u.User, places) + " " + Minutes(u.System, places) + "\n" }
	own, children := c.Host.Usage()
	return c.Print(line(own) + line(children))
}

// Seconds writes a duration with up to three decimal places, dropping the rest.
func Seconds(d time.Duration, places int) string {
	text := fmt.Sprintf("%d.%03d", d/time.Second, d.Milliseconds()%1000)
	return strings.TrimSuffix(text[:len(text)-3+places], ".")
}

// Minutes is like [Seconds], in the form 1m2.345s.
func Minutes(d time.Duration, places int) string {
	return fmt.Sprintf("%dm%ss", d/time.Minute, Seconds(d%time.Minute, places))
}
