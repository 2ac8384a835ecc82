package process

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/scalar"
)

var background = []*builtin.Decl{
	{
		Signature: "spawn(command: " + commandType + ", options?: {" + optionTypes + ", stdout?: String, stderr?: String}) -> Job",
		Effects:   effect.Exec | effect.WriteLocal,
		Targets:   []builtin.Target{{Param: "options.stdout", Classes: effect.WriteLocal}, {Param: "options.stderr", Classes: effect.WriteLocal}},
		Summary:   "Starts a program in the background.",
		Detail: "The command and options are those of `sh`. Output is kept for `wait` and `job_status`, unless `stdout` or " +
			"`stderr` names a file for it; both may name the same one, and `cwd` does not apply to them. " +
			"A job that is still running when ish exits is ended, with its descendants.",
		Example: `let job = spawn(["sort", "notes.txt"], {stdout: "sorted.txt"})
wait(job).success  #=> true`,
		Run: spawn,
	},
	{
		Signature: "wait(job: Job|Array<Job>, timeout?: Number) -> " + resultType + "|Array<" + resultType + ">",
		Effects:   effect.Process,
		Slight:    true,
		Summary:   "Waits for a job, or for each of an Array, and gives what `sh` would have.",
		Detail: "If `timeout` seconds pass first, it raises `E_TOOL_FAILED` with `timed_out`, and the jobs carry on. " +
			"Waiting again gives the same result.",
		Example: `["a", "b"] | map(fn(word) => spawn(["echo", word])) | wait | .stdout  #=> ["a\n", "b\n"]`,
		Run:     wait,
	},
	{
		Signature: "kill(target: Job|Int, signal?: String|Int) -> Null",
		Effects:   effect.Process,
		Summary:   "Ends a job, or sends a signal to a job or to the process with an id.",
		Detail: "With no signal, a job and its descendants get SIGTERM and, half a second later, SIGKILL, and are gone when " +
			"`kill` returns; a process named by its id gets SIGTERM alone. A signal is a name such as `\"HUP\"`, or a number. " +
			"It is no error that a job has already ended, but an id that no process has is `E_NOT_FOUND`.",
		Example: `let job = spawn("sleep 60")
kill(job)
wait(job).exit_code  #=> 143`,
		Run: kill,
	},
	{
		Signature: "job_status(job: Job) -> {pid: Int, command: String, running: Bool, stdout: String, stderr: String}",
		Effects:   effect.Process,
		Slight:    true,
		Summary:   "Describes a job and its output so far, without waiting.",
		Detail:    "The last of the output may arrive just after the job has ended; `wait` gives all of it, and the exit code.",
		Example: `let job = spawn("sleep 60")
job_status(job).running  #=> true
kill(job)`,
		Run: jobStatus,
	},
	{
		Signature: "jobs() -> Array<{pid: Int, command: String, running: Bool}>",
		Effects:   effect.Process,
		Slight:    true,
		Summary:   "Lists the jobs that have not been waited for, oldest first.",
		Example: `let job = spawn("sleep 60")
jobs() | .command  #=> ["sleep 60"]
kill(job)`,
		Run: jobs,
	},
}

func (j *job) TypeName() string { return "Job" }

func (j *job) String() string {
	return fmt.Sprintf("job %d %s", j.process.PID(), mention(j.command.Argv))
}

func jobOf(v value.Value) *job { return v.Opaque().(*job) }

func spawn(c *builtin.Context, args []value.Value) (value.Value, error) {
	// In a REPL a job outlives its run, whose budget then refuses everything.
	meter := host.NewBudget(context.Background(), host.Limits{Memory: c.Budget.Limits().Memory})
	j, err := newJob(args[0], args[1], meter)
	if err != nil {
		return value.Null(), err
	}
	for _, stream := range []struct {
		option string
		to     *io.Writer
	}{{"stdout", &j.command.Stdout}, {"stderr", &j.command.Stderr}} {
		if path := builtin.Option(args[1], stream.option); !path.IsNull() {
			f, err := openLog(c.Host, path.Str())
			if err != nil {
				return value.Null(), err
			}
			defer f.Close() // the program has its own copy
			*stream.to = f
		}
	}
	j.command.Background = true
	if j.process, err = c.Host.Start(j.command); err != nil {
		return value.Null(), err
	}
	return value.OpaqueValue(j), nil
}

// openLog empties a file and opens it to append, so that two streams sent to it never overwrite each other.
func openLog(h *host.Handle, path string) (*host.File, error) {
	emptied, err := h.Create(path)
	if err != nil {
		return nil, err
	}
	defer emptied.Close()
	return h.Append(path)
}

func wait(c *builtin.Context, args []value.Value) (value.Value, error) {
	limit, err := scalar.Timeout(args[1], 0)
	if err != nil {
		return value.Null(), err
	}
	var deadline <-chan time.Time
	if limit > 0 {
		deadline = time.After(limit)
	}
	waitFor := func(j *job) (value.Value, error) {
		select {
		case <-j.process.Done():
		case <-c.Budget.Context().Done(): // which Wait reports
		case <-deadline:
			return value.Null(), j.overdue(limit).WithHint("it is still running: wait again, or end it with kill(job)")
		}
		exit, err := c.Host.Wait(j.process)
		if err != nil {
			return value.Null(), err
		}
		return j.result(exit)
	}
	if !args[0].IsArray() {
		return waitFor(jobOf(args[0]))
	}
	results := make([]value.Value, len(args[0].Items()))
	for i, item := range args[0].Items() {
		if results[i], err = waitFor(jobOf(item)); err != nil {
			return value.Null(), err
		}
	}
	return value.Array(results), nil
}

func kill(c *builtin.Context, args []value.Value) (value.Value, error) {
	target, name := args[0], "TERM"
	switch {
	case args[1].IsString():
		name = args[1].Str()
	case args[1].IsInt():
		name = args[1].String()
	case !target.IsInt():
		return value.Null(), c.Host.Kill(jobOf(target).process)
	}
	signal, err := host.ParseSignal(name)
	if err != nil {
		return value.Null(), err
	}
	if target.IsInt() {
		return value.Null(), c.Host.SignalPID(int(target.Int()), signal)
	}
	return value.Null(), c.Host.Signal(jobOf(target).process, signal)
}

var (
	statusShape = value.NewShape("pid", "command", "running", "stdout", "stderr")
	jobShape    = value.NewShape("pid", "command", "running")
)

func jobStatus(c *builtin.Context, args []value.Value) (value.Value, error) {
	j := jobOf(args[0])
	running, err := c.Host.Running(j.process)
	return statusShape.New(value.Int(j.process.PID()), value.String(commandLine(j.command.Argv)), value.Bool(running),
		j.stdout.soFar(), j.stderr.soFar()), err
}

func jobs(c *builtin.Context, _ []value.Value) (value.Value, error) {
	processes, err := c.Host.Jobs()
	rows := make([]value.Value, len(processes))
	for i, p := range processes {
		running, err := c.Host.Running(p)
		if err != nil {
			return value.Null(), err
		}
		rows[i] = jobShape.New(value.Int(p.PID()), value.String(commandLine(p.Argv())), value.Bool(running))
	}
	return value.Array(rows), err
}
