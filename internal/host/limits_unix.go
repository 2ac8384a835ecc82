//go:build unix

package host

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/ish-lang/ish/internal/diag"
)

// Go runs none of our code between fork and exec, and a hard limit that this process lowered for a moment could
// not be raised again. So a program with limits starts as a copy of this executable, the launcher, which sets
// them on itself and then becomes the program. Its arguments are:
//
//	launchFlag REPORT CLOSED LIMITS [PROGRAM ARGV...]
//
// It writes the number of any failure to the descriptor REPORT. CLOSED has a digit for each standard stream
// that the program is to be without, as Go reopens those.
const launchFlag = "--launch-under-limits"

// hasLauncher is set before any session starts.
var hasLauncher bool

// ServeLaunch lets commands have [Command.Limits]. Call it first in main: it does not return in a process that
// was started only to launch another.
func ServeLaunch() {
	if hasLauncher = true; len(os.Args) < 5 || os.Args[1] != launchFlag {
		return
	}
	report, err := strconv.Atoi(os.Args[2])
	if err != nil {
		return
	}
	syscall.CloseOnExec(report)
	if err := launch(os.Args[3], os.Args[4], os.Args[5:]); err != nil {
		errno := syscall.EINVAL
		errors.As(err, &errno)
		_, _ = syscall.Write(report, []byte{byte(errno)}) // the status says as much
		os.Exit(126)
	}
	os.Exit(0)
}

func launch(closed, limits string, command []string) error {
	debug.SetGCPercent(-1) // under the limits there may be no room for the collector's threads
	env := os.Environ()
	for _, digit := range closed {
		syscall.CloseOnExec(int(digit - '0'))
	}
	for text := range strings.FieldsSeq(limits) {
		var (
			resource int
			limit    syscall.Rlimit
		)
		if _, err := fmt.Sscanf(text, "%d:%d:%d", &resource, &limit.Cur, &limit.Max); err != nil {
			return err
		}
		if err := syscall.Setrlimit(resource, &limit); err != nil {
			return err
		}
	}
	if len(command) == 0 {
		return nil
	}
	return syscall.Exec(command[0], command[1:], env)
}

// startLimited returns once the launcher has become the program, or with no program, has set the limits.
func startLimited(program string, c Command, attr *os.ProcAttr) (*group, error) {
	if !hasLauncher {
		return nil, diag.New(diag.Unimplemented, "resource limits cannot be set where ish is embedded in another program")
	}
	self, err := "/proc/self/exe", error(nil) // which still leads to us after an upgrade
	if runtime.GOOS != "linux" {
		if self, err = os.Executable(); err != nil {
			return nil, err
		}
	}
	var closed, limits strings.Builder
	for fd, file := range attr.Files[:3] {
		if file == nil {
			closed.WriteString(strconv.Itoa(fd))
		}
	}
	for _, l := range c.Limits {
		fmt.Fprintf(&limits, "%d:%d:%d ", resourceNumbers()[l.Resource], min(l.Soft, infinity), min(l.Hard, infinity))
	}
	argv := []string{os.Args[0], launchFlag, strconv.Itoa(len(attr.Files)), closed.String(), limits.String()}
	if program != "" {
		argv = append(append(argv, program), c.Argv...)
	}
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer discard(r)
	attr.Files = append(slices.Clip(attr.Files), w)
	g, err := startGroup(self, argv, attr, c.Background)
	if discard(w); err != nil {
		return nil, err
	}
	if failure, _ := io.ReadAll(r); len(failure) > 0 {
		_, _ = g.leader.Wait() // it has said why it ends
		return nil, syscall.Errno(failure[0])
	}
	return g, nil
}

func tryLimits(limits []ResourceLimit) error {
	g, err := startLimited("", Command{Limits: limits}, &os.ProcAttr{Files: make([]*os.File, 3)})
	if err == nil {
		_, err = g.leader.Wait()
	}
	return err
}

const infinity = uint64(unix.RLIM_INFINITY)

// resourceNumbers gives the system's number for each Resource that it has.
func resourceNumbers() []int {
	return append([]int{
		unix.RLIMIT_CORE, unix.RLIMIT_DATA, unix.RLIMIT_FSIZE, unix.RLIMIT_MEMLOCK, unix.RLIMIT_RSS,
		unix.RLIMIT_NOFILE, unix.RLIMIT_STACK, unix.RLIMIT_CPU, unix.RLIMIT_NPROC, unix.RLIMIT_AS,
	}, furtherResources()...)
}

func inheritedLimit(r Resource) (ResourceLimit, error) {
	numbers := resourceNumbers()
	if int(r) >= len(numbers) {
		return ResourceLimit{}, errors.ErrUnsupported
	}
	var own syscall.Rlimit
	if err := syscall.Getrlimit(numbers[r], &own); err != nil {
		return ResourceLimit{}, err
	}
	limit := ResourceLimit{r, uint64(own.Cur), uint64(own.Max)} //nolint:unconvert // FreeBSD's are signed
	if r == OpenFiles && own.Cur != own.Max {
		if soft, err := inheritedOpenFiles(); err == nil {
			limit.Soft = soft
		}
	}
	if limit.Soft == infinity {
		limit.Soft = Unlimited
	}
	if limit.Hard == infinity {
		limit.Hard = Unlimited
	}
	return limit, nil
}

// inheritedOpenFiles asks a child, as Go raises this limit for itself and tells only its children what it was.
var inheritedOpenFiles = sync.OnceValues(func() (uint64, error) {
	answer, err := exec.Command("/bin/sh", "-c", "ulimit -S -n").Output()
	if err != nil {
		return 0, err
	}
	return strconv.ParseUint(strings.TrimSpace(string(answer)), 10, 64)
})

func usages() (both [2]Usage) {
	for i, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var used syscall.Rusage
		if syscall.Getrusage(who, &used) == nil {
			both[i] = Usage{time.Duration(used.Utime.Nano()), time.Duration(used.Stime.Nano())}
		}
	}
	return both
}
