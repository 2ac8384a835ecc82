package shell

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host"
)

const (
	// firstVirtualPID is above any real process id, so that a program which is given a subshell's harms nothing.
	firstVirtualPID = 1 << 23
	// firstSubstitution is where the search for a process substitution's descriptor starts, downwards.
	firstSubstitution = 63
)

// A Job is a program or a subshell that runs in the background.
type Job struct {
	Number int // 0 for a process substitution, which jobs does not list
	PID    int
	Text   string
	Waited bool // wait has reported it, so only its process id still finds it

	process *host.Process // nil for a subshell
	done    <-chan struct{}
	status  *int
	coproc  string // the array that has its descriptors
}

// A launch is a background command that has yet to tell whether it is a program, which then has its own id.
type launch struct {
	program chan *host.Process
}

// detach says that the command is no program, or that it may wait before it becomes one.
func (p *Proc) detach() {
	if p.launch != nil {
		close(p.launch.program)
		p.launch = nil
	}
}

func (p *Proc) newPID() int { return firstVirtualPID + int(p.serial.Add(1)) }

// PID gives $BASHPID.
func (p *Proc) PID() int {
	if p.inbox.pid == 0 {
		p.inbox.pid = p.newPID()
		p.inboxes.Store(p.inbox.pid, p.inbox)
	}
	return p.inbox.pid
}

// start runs a subshell beside this shell. If it is one program and nothing else, the job is that program.
func (p *Proc) start(child subshell, simple bool) *Job {
	done := make(chan struct{})
	job := &Job{PID: child.PID(), Text: p.sourceText(), done: done, status: new(int)}
	var program chan *host.Process
	if simple {
		program = make(chan *host.Process, 1)
		child.launch = &launch{program: program}
	}
	letGo := child.straggle()
	go func() {
		defer letGo()
		defer close(done)
		defer child.Host.Budget().Close()
		status, err := child.run()
		if *job.status = status; err != nil && child.Host.Budget().Err() == nil {
			p.failure.CompareAndSwap(nil, &err)
		}
		child.detach()
	}()
	if simple {
		if process := <-program; process != nil {
			<-done
			job.PID, job.process, job.done = process.PID(), process, process.Done()
		}
	}
	p.forgetOldJobs()
	p.Jobs, p.lastJob = append(p.Jobs, job), job.PID
	return job
}

// forgetOldJobs bounds the statuses that are kept for a wait which may never come.
func (p *Proc) forgetOldJobs() {
	const kept = 4096
	if len(p.Jobs) >= 2*kept {
		recent := p.Jobs[len(p.Jobs)-kept:]
		p.Jobs = append(slices.DeleteFunc(slices.Clone(p.Jobs[:len(p.Jobs)-kept]), (*Job).IsDone), recent...)
	}
}

// unfinishedJobs gives those that $(jobs) lists. The latest stays, as $! still names it.
func (p *Proc) unfinishedJobs() []*Job {
	return slices.DeleteFunc(slices.Clone(p.Jobs), func(job *Job) bool { return job.Waited || job.PID != p.lastJob && job.IsDone() })
}

// sourceText gives the command that is being started. In ish's own syntax, that is inside the call which starts it.
func (p *Proc) sourceText() string {
	at := p.Thread.Location()
	if at.Source == nil {
		return ""
	}
	text := at.Source.Text[at.Range.Start:at.Range.End]
	if _, body, isCall := strings.Cut(text, "fn() {"); isCall && (strings.HasPrefix(text, "bash.") || strings.HasPrefix(text, "zsh.")) {
		body = strings.TrimSuffix(body, "})")
		return strings.Join(strings.Fields(strings.ReplaceAll(body, "`", "")), " ")
	}
	return text
}

func (p *Proc) nextJobNumber() int {
	for _, job := range slices.Backward(p.Jobs) {
		if job.Number > 0 && !job.Waited {
			return job.Number + 1
		}
	}
	return 1
}

// Background starts a job. A simple one is a single command whose words take no time to expand.
func (p *Proc) Background(body Body, simple bool) error {
	child, err := p.fork(body, true)
	if err != nil {
		return err
	}
	if file := p.File(0); file != nil && file.IsStream() && !p.Options.Has(Monitor) {
		child.swap(0, new(Descriptor).retain()).release()
	}
	child.feeding = false
	number := p.nextJobNumber()
	p.start(child, simple).Number = number
	p.SetStatus(0)
	return nil
}

// connect gives a subshell one end of a pipe as fd, and gives the number under which this shell has the other.
func (p *Proc) connect(child subshell, fd int) (int, error) {
	ours, theirs, err := p.pipe()
	if err != nil {
		child.close()
		return 0, err
	}
	if fd == 0 {
		ours, theirs = theirs, ours
	}
	child.swap(fd, theirs).release()
	number := firstSubstitution
	for p.IsOpen(number) && number > firstFreeDescriptor {
		number--
	}
	for p.IsOpen(number) {
		number++
	}
	p.swap(number, ours)
	return number, nil
}

// Substitute is process substitution. The path that it gives leads to descriptor fd of the
// subshell, until the next command ends.
func (p *Proc) Substitute(body Body, fd int) (string, error) {
	child, err := p.fork(body, true)
	if err != nil {
		return "", err
	}
	number, err := p.connect(child, fd)
	if err != nil {
		return "", err
	}
	for _, sibling := range p.unclaimed {
		child.swap(sibling, nil).release()
	}
	child.nesting++
	child.feeding = fd == 1
	p.unclaimed = append(p.unclaimed, number)
	p.start(child, false)
	return "/dev/fd/" + strconv.Itoa(number), nil
}

// Coprocess starts a job with a pipe to each end, and names their descriptors in an array.
func (p *Proc) Coprocess(name string, body Body) error {
	child, err := p.fork(body, true)
	if err != nil {
		return err
	}
	var ends []string
	for _, fd := range []int{1, 0} {
		number, err := p.connect(child, fd)
		if err != nil {
			return err
		}
		p.fds[number].own = true
		ends = append(ends, strconv.Itoa(number))
	}
	number := p.nextJobNumber()
	job := p.start(child, false)
	job.Number, job.coproc = number, name
	p.SetStatus(0)
	if err := p.SetValues(name, ends...); err != nil {
		return err
	}
	return p.Set(name+"_PID", strconv.Itoa(job.PID))
}

func (p *Proc) forgetCoprocess(name string) {
	for _, end := range p.Declared(name).Values() {
		if fd, err := strconv.Atoi(end); err == nil && p.IsOpen(fd) && p.fds[fd].own {
			p.swap(fd, nil).release()
		}
	}
	_, _ = p.Undeclare(name), p.Undeclare(name+"_PID") // one that is readonly stays
}

// IsDone reports whether the job has ended.
func (j *Job) IsDone() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// JobStatus gives the status of a job that has ended.
func (p *Proc) JobStatus(job *Job) (int, error) {
	if job.coproc != "" && p.Value(job.coproc+"_PID") == strconv.Itoa(job.PID) {
		p.forgetCoprocess(job.coproc)
	}
	if job.process == nil {
		return *job.status, nil
	}
	exit, err := p.Host.Wait(job.process)
	return exit.Code, err
}

// Await waits until one of the jobs has ended, and gives it. A trapped signal ends the wait with its [Status].
func (p *Proc) Await(jobs ...*Job) (*Job, error) {
	budget := p.Host.Budget()
	on := func(c <-chan struct{}) reflect.SelectCase {
		return reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(c)}
	}
	cases := []reflect.SelectCase{on(budget.Context().Done()), on(p.inbox.arrived)}
	for _, job := range jobs {
		cases = append(cases, on(job.done))
	}
	for {
		if i := slices.IndexFunc(jobs, (*Job).IsDone); i >= 0 {
			return jobs[i], nil
		}
		if err := budget.Err(); err != nil {
			return nil, err
		}
		if signal := p.inbox.first(); signal != 0 {
			if p.traps.actions[host.SignalName(signal)] != "" {
				return nil, Status(128 + int(signal))
			}
			if err := p.RunTraps(); err != nil {
				return nil, err
			}
		}
		reflect.Select(cases)
	}
}

// Kill sends a signal to a process or a subshell. Signal 0 only asks whether there is one.
// As in a script under Bash, process 0 and the group -$$ stand for this shell and its jobs.
func (p *Proc) Kill(pid int, signal host.Signal) error {
	if pid == 0 || pid == -p.pid {
		for _, job := range p.Jobs {
			_ = p.Kill(job.PID, signal) // some have ended
		}
		pid = p.pid
	}
	if i := slices.IndexFunc(p.Jobs, func(job *Job) bool { return job.PID == -pid }); i >= 0 {
		if pid = -pid; p.Jobs[i].process != nil && !p.Jobs[i].IsDone() {
			return OSFault("("+strconv.Itoa(-pid)+")", p.Host.Signal(p.Jobs[i].process, signal))
		}
	}
	box, isShell := p.inboxes.Load(pid)
	switch {
	case !isShell && pid/firstVirtualPID == 1: // above those are the ids of utilities
		return Faultf("(%d) - No such process", pid)
	case !isShell:
		err := p.Host.SignalPID(pid, signal)
		if err != nil && !Ends(err) {
			return Faultf("(%d) - %s", pid, host.Reason(err))
		}
		return err
	case host.Suspends(signal):
		return Faultf("(%d) - ish cannot suspend a shell", pid)
	case signal != 0:
		box.(*inbox).post(signal)
	}
	return nil
}
