package builtins

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

const statusNoJob = 127

// activeJobs gives those that have a number and have not been reported as ended, oldest first.
func activeJobs(c *shell.Invocation) (active []*shell.Job) {
	for _, job := range c.Jobs {
		if job.Number > 0 && !job.Waited {
			active = append(active, job)
		}
	}
	return active
}

// findJob gives the job for %n, %%, %+, %-, %prefix or %?text. The percent sign may be left out.
func findJob(c *shell.Invocation, spec string) (*shell.Job, error) {
	found, text := activeJobs(c), strings.TrimPrefix(spec, "%")
	switch number, isNumber := decimal(text); {
	case len(found) == 0:
	case text == "", text == "%", text == "+":
		return found[len(found)-1], nil
	case text == "-":
		return found[max(len(found)-2, 0)], nil
	case isNumber:
		found = slices.DeleteFunc(found, func(job *shell.Job) bool { return job.Number != number })
	case text[0] == '?':
		found = slices.DeleteFunc(found, func(job *shell.Job) bool { return !strings.Contains(job.Text, text[1:]) })
	default:
		found = slices.DeleteFunc(found, func(job *shell.Job) bool { return !strings.HasPrefix(job.Text, text) })
	}
	switch len(found) {
	case 0:
		return nil, shell.Faultf("%s: no such job", spec)
	case 1:
		return found[0], nil
	}
	return nil, shell.Faultf("%s: ambiguous job spec", text)
}

func jobWithPID(c *shell.Invocation, pid int) *shell.Job {
	for _, job := range slices.Backward(c.Jobs) {
		if job.PID == pid {
			return job
		}
	}
	return nil
}

// retire notes that a job's end has been reported. Subshells share a Job, so it is replaced and not changed.
func retire(c *shell.Invocation, job *shell.Job) {
	if i := slices.Index(c.Jobs, job); i >= 0 {
		retired := *job
		retired.Waited = true
		c.Jobs[i] = &retired
	}
}

func wait(c *shell.Invocation) error {
	if c.IsZsh() && len(c.Args) > 0 && strings.HasPrefix(c.Args[0], "-") && c.Args[0] != "--" {
		return &shell.Fault{Message: "job not found: " + c.Args[0], Status: statusNoJob}
	}
	given, err := takeOptions(c, "fnp:") // no job is ever seen to stop, so -f is what wait always does
	if err != nil {
		return err
	}
	if given.has('p') {
		ref, err := c.Locate(given['p'])
		if err == nil {
			err = ref.Unset()
		}
		if err != nil {
			return err
		}
	}
	if given.has('n') {
		return waitForNext(c, given)
	}
	if len(c.Args) == 0 {
		return waitForAll(c)
	}
	var result error
	for _, id := range c.Args {
		job, err := childNamed(c, id)
		if job == nil {
			result = err
			continue
		}
		if _, err := c.Await(job); err != nil {
			return err
		}
		if result = collect(c, job, given); shell.Ends(result) {
			break
		}
	}
	return result
}

// childNamed gives the job for an argument of wait. If there is none it says why, and gives the status.
func childNamed(c *shell.Invocation, id string) (*shell.Job, error) {
	var (
		job *shell.Job
		err error
	)
	switch pid, isNumber := decimal(id); {
	case strings.HasPrefix(id, "%"):
		job, err = findJob(c, id)
	case !isNumber || pid < 0:
		c.Complain(shell.Faultf("`%s': not a pid or valid job spec", id))
		return nil, shell.Status(1)
	default:
		job, err = jobWithPID(c, pid), shell.Faultf("pid %d is not a child of this shell", pid)
	}
	if job == nil || job.Waited && c.IsZsh() && !c.Options.Has(shell.PosixBuiltins) {
		c.Complain(err)
		return nil, shell.Status(statusNoJob)
	}
	return job, nil
}

// collect gives the status of a job that has ended, as a builtin returns it.
func collect(c *shell.Invocation, job *shell.Job, given options) (err error) {
	retire(c, job)
	if given.has('p') {
		ref, err := c.Locate(given['p'])
		if err == nil {
			err = ref.Set(strconv.Itoa(job.PID))
		}
		if err != nil {
			return err
		}
	}
	c.Status, err = c.JobStatus(job)
	return c.Result(err)
}

func waitForNext(c *shell.Invocation, given options) error {
	var candidates []*shell.Job
	if len(c.Args) == 0 {
		candidates = activeJobs(c)
	}
	for _, id := range c.Args {
		if job, _ := childNamed(c, id); job != nil && !job.Waited {
			candidates = append(candidates, job)
		}
	}
	if len(candidates) == 0 {
		return shell.Status(statusNoJob)
	}
	job, err := c.Await(candidates...)
	if err != nil {
		return err
	}
	return collect(c, job, given)
}

// waitForAll waits for every job, and for a process substitution if that was started last.
func waitForAll(c *shell.Invocation) error {
	for i, job := range c.Jobs {
		if job.Number == 0 && i < len(c.Jobs)-1 {
			continue
		}
		_, err := c.Await(job)
		if err == nil {
			_, err = c.JobStatus(job) // so that the system can forget it
		}
		if err != nil {
			return err
		}
	}
	c.Jobs = nil
	return nil
}

func jobs(c *shell.Invocation) error {
	given, err := takeOptions(c, "lnprsx")
	switch {
	case err != nil:
		return err
	case given.has('x'):
		return runWithJobIDs(c)
	case given.has('n'):
		return shell.Misuse("-n: ish does not keep track of which jobs it has listed")
	}
	active := activeJobs(c)
	show := func(job *shell.Job) error {
		switch {
		case given.has('s'), given.has('r') && job.IsDone():
			return nil
		case given.has('p') && !c.IsZsh():
			return c.Print(strconv.Itoa(job.PID) + "\n")
		}
		return showJob(c, job, active, given.hasAny("lp"))
	}
	if len(c.Args) > 0 {
		return eachJob(c, show)
	}
	for _, job := range active {
		if err := show(job); err != nil {
			return err
		}
	}
	return nil
}

func eachJob(c *shell.Invocation, do func(*shell.Job) error) error {
	return eachArgument(c, func(spec string) error {
		if pid, isNumber := decimal(spec); isNumber && jobWithPID(c, pid) != nil {
			return do(jobWithPID(c, pid))
		}
		job, err := findJob(c, spec)
		if err != nil {
			return err
		}
		return do(job)
	})
}

func showJob(c *shell.Invocation, job *shell.Job, active []*shell.Job, withPID bool) error {
	mark, pid := ' ', ""
	if n := len(active); n > 0 && active[n-1] == job {
		mark = '+'
	} else if n > 1 && active[n-2] == job {
		mark = '-'
	}
	if c.IsZsh() {
		return showZshJob(c, job, mark, withPID)
	}
	state, text := "Running", strings.TrimRight(job.Text, " &")
	if !job.IsDone() {
		text += " &"
	} else {
		retire(c, job)
		switch status, err := c.JobStatus(job); {
		case err != nil:
			return err
		case status > 128 && status <= 128+highestSignal:
			state = host.DescribeSignal(host.Signal(status - 128))
		case status != 0:
			state = "Exit " + strconv.Itoa(status)
		default:
			state = "Done"
		}
	}
	if withPID {
		pid = fmt.Sprintf("%5d", job.PID)
	}
	return c.Print(fmt.Sprintf("[%d]%c %s %-24s%s\n", job.Number, mark, pid, state, text))
}

// runWithJobIDs runs a command with a process id in place of each word that names a job.
func runWithJobIDs(c *shell.Invocation) error {
	if len(c.Args) == 0 {
		return nil
	}
	argv := slices.Clone(c.Args)
	for i, word := range argv {
		if job, err := findJob(c, word); err == nil && strings.HasPrefix(word, "%") {
			argv[i] = strconv.Itoa(job.PID)
		}
	}
	return c.Result(c.Dispatch(argv, shell.AnyCommand))
}

func disown(c *shell.Invocation) error {
	given, err := takeOptions(c, "ahr")
	if err != nil {
		return err
	}
	forget := func(job *shell.Job) error {
		// The shell sends no job SIGHUP, which is all that -h asks.
		if !given.has('h') && (!given.has('r') || !job.IsDone()) {
			c.Jobs = slices.DeleteFunc(c.Jobs, func(other *shell.Job) bool { return other == job })
		}
		return nil
	}
	if len(c.Args) == 0 && !given.has('a') && !given.has('r') {
		c.Args = []string{"%+"}
	} else if len(c.Args) == 0 {
		for _, job := range activeJobs(c) {
			c.Args = append(c.Args, "%"+strconv.Itoa(job.Number))
		}
	}
	return eachJob(c, forget)
}

func noJobControl(*shell.Invocation) error { return shell.Faultf("no job control") }
