package process

import (
	"io"
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/aecon"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/clip"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/handles"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/observe"
	"github.com/ish-lang/ish/internal/value"
)

const (
	statusTimedOut = 124
	// maxKept is how much output a handle gets: all of it, or else half of this from each end.
	maxKept = 16 << 20

	failureType = "{name: String, location: String, message: String, expected: String, actual: String, " +
		"frames: Array<String>, text: String}"
	observationType = "{summary: String, exit_code: Int, success: Bool, timed_out: Bool, parsers: Array<String>, " +
		"passed: Int, failed: Int, skipped: Int, errors: Int, warnings: Int, failures: Array<" + failureType + ">, " +
		"cautions: Array<Record>, events: Array<Record>, lines: Int, handle: String|Null}"
)

var observing = []*builtin.Decl{{
	Signature: "observe(command: " + commandType + ", options?: {cwd?: String, env?: Record, timeout?: Number}) -> " + observationType,
	Effects:   effect.Exec | effect.ReadLocal,
	Summary:   "Runs tests, a build or any program, and gives a short summary of its output with each failure as a Record.",
	Detail: "The command and options are those of `sh`, and there is no input. `cautions` has the warnings, with the fields of `failures`. " +
		"`events` has the groups of a log, each with `level`, `count`, `services` and `text`. " +
		"`handle` names the whole output, and is null if `summary` is that already. After `timeout` seconds the program and its " +
		"descendants are ended, and `exit_code` is 124.",
	Example: `observe(["echo", "fine"]).summary  #=> "fine\n"
observe(["echo", "a.c:3:1: error: no such type"]).failures | .location  #=> ["a.c:3:1"]
observe("sleep 60", {timeout: 0.05}).exit_code  #=> 124`,
	Run: observeCommand,
}}

func observeCommand(c *builtin.Context, args []value.Value) (value.Value, error) {
	j, err := newJob(args[0], args[1], c.Budget)
	if err != nil {
		return value.Null(), err
	}
	dir, err := c.Host.Cwd()
	if err != nil {
		return value.Null(), err
	}
	w := &watcher{observer: observe.New(observe.Command{Args: j.command.Argv, Dir: dir}), raw: clip.Buffer{Limit: maxKept}}
	exit, err := runInto(c, j.command, w)
	if err != nil {
		return value.Null(), err
	}
	if exit.TimedOut {
		exit.Code = statusTimedOut
	}
	report, raw := w.observer.End(exit.Code), w.raw.Take()
	report.TimedOut = exit.TimedOut
	handle := value.Null()
	summary, _ := report.Shortest(raw, func() string {
		if report.Bytes > maxKept && strings.Contains(raw, "\x00") { // escaped, it would take six times the room
			return "not kept, as it is binary; redirect it to a file"
		}
		id, err := keep(c, raw)
		if err != nil {
			return "not kept, as " + diag.From(err).Message
		}
		if handle = value.String(id); report.Bytes > maxKept {
			return "too many to keep, but both ends are in " + observe.Recall(id)
		}
		return observe.Recall(id)
	})
	return observation(report, summary, handle), nil
}

// runInto sends both streams to w through one pipe, so that they stay in order, and takes secrets out on the way.
func runInto(c *builtin.Context, command host.Command, w io.Writer) (host.Exit, error) {
	if c.Script.Gate.Redacts() {
		redacted := c.Script.Gate.Redactor().Writer(w)
		defer redacted.Flush() // a watcher never fails
		w = redacted
	}
	command.Stdout, command.Stderr = w, w
	return c.Host.Run(command)
}

func keep(c *builtin.Context, raw string) (id string, err error) {
	encoded, err := aecon.Encode(value.String(raw), c.Budget)
	if err != nil {
		return "", err
	}
	lines := strings.Count(strings.TrimSuffix(raw, "\n"), "\n") + 1
	return c.Script.Handles.Put(encoded, handles.Info{Shape: "str", Items: lines, Bytes: len(raw)})
}

// A watcher reads output as it comes, and keeps a bounded copy.
type watcher struct {
	mu       sync.Mutex
	observer *observe.Observer
	raw      clip.Buffer
}

func (w *watcher) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.raw.Keep(p)
	return w.observer.Write(p)
}

func observation(r *observe.Report, summary string, handle value.Value) value.Value {
	var failures, cautions, events []value.Value
	shape := value.NewShape("name", "location", "message", "expected", "actual", "frames", "text")
	for _, f := range r.Failures {
		row := shape.New(value.String(f.Name), value.String(f.Location), value.String(f.Message), value.String(f.Expected),
			value.String(f.Actual), value.Strings(f.Frames), value.String(strings.Join(f.Lines, "\n")))
		if f.Warning {
			cautions = append(cautions, row)
		} else {
			failures = append(failures, row)
		}
	}
	shape = value.NewShape("level", "count", "services", "text")
	for _, e := range r.Events {
		events = append(events, shape.New(value.String(e.Level), value.Int(e.Count), value.Strings(e.Services), value.String(strings.Join(e.Lines, "\n"))))
	}
	return value.NewShape(
		"summary", "exit_code", "success", "timed_out", "parsers", "passed", "failed", "skipped", "errors", "warnings",
		"failures", "cautions", "events", "lines", "handle",
	).New(
		value.String(summary), value.Int(r.Status), value.Bool(r.Status == 0), value.Bool(r.TimedOut), value.Strings(r.Parsers),
		value.Int(r.Passed), value.Int(r.Failed), value.Int(r.Skipped), value.Int(r.Errors), value.Int(r.Warnings),
		value.Array(failures), value.Array(cautions), value.Array(events), value.Int(r.Lines), handle,
	)
}
