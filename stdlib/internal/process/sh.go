package process

import (
	"strings"
	"sync"
	"time"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/scalar"
)

const (
	commandType = "String|Array<String|Number|Bool>"
	optionTypes = "cwd?: String, env?: Record, stdin?: String|Array, timeout?: Number"
	resultType  = "{stdout: String, stderr: String, exit_code: Int, success: Bool}"
)

var running = []*builtin.Decl{
	{
		Signature: "sh(command: " + commandType + ", options?: {" + optionTypes + "}) -> " + resultType,
		Effects:   effect.Exec,
		Summary:   "Runs a program and gives its exact output and exit code, whether or not it succeeds.",
		Detail: "A String is split at spaces, with quotes and backslashes as in a shell. Nothing is expanded, not even `*`, " +
			"and `|`, `&`, `;`, `<`, `>`, `$` or `~` outside quotes is an error. `env` adds to the environment. " +
			"Standard input is empty unless `stdin` gives text or an Array of lines. After `timeout` seconds the program " +
			"and its descendants are ended, and `E_TOOL_FAILED` is raised with `timed_out` and the `stdout` and `stderr` so far. " +
			"A program that signal n ends has the exit code 128 + n.",
		Example: `sh(["sort"], {stdin: "b\na\n"})  #=> {stdout: "a\nb\n", stderr: "", exit_code: 0, success: true}
sh("grep -q 'no such words' notes.txt").exit_code  #=> 1
sh("sleep 60", {timeout: 0.05})  #!> E_TOOL_FAILED did not finish`,
		Run: sh,
	},
	{
		Signature: "which(name: String) -> String|Null",
		Effects:   effect.ReadLocal,
		Summary:   "Gives the absolute path of the program that a command would run, or null if there is none.",
		Example: `which("sh") | ends_with("/sh")  #=> true
which("no-such-program")  #=> null`,
		Run: which,
	},
}

func sh(c *builtin.Context, args []value.Value) (value.Value, error) {
	j, err := newJob(args[0], args[1], c.Budget)
	if err != nil {
		return value.Null(), err
	}
	exit, err := c.Host.Run(j.command)
	if err != nil {
		return value.Null(), err
	}
	return j.result(exit)
}

func which(c *builtin.Context, args []value.Value) (value.Value, error) {
	path, err := c.Host.LookPath(args[0].Str())
	if diag.Is(err, diag.ToolMissing) || diag.Is(err, diag.OSDenied) {
		return value.Null(), nil
	}
	return value.String(path), err
}

// A job is a program whose output is kept. It is safe for concurrent use once it has started.
type job struct {
	command        host.Command
	stdout, stderr capture
	process        *host.Process // set by spawn
}

func newJob(command, options value.Value, meter value.Meter) (j *job, err error) {
	j = new(job)
	j.stdout.text.Meter, j.stderr.text.Meter = meter, meter
	j.command.Stdout, j.command.Stderr = &j.stdout, &j.stderr
	if j.command.Argv, err = argvOf(command); err != nil {
		return nil, err
	}
	if j.command.Timeout, err = scalar.Timeout(builtin.Option(options, "timeout"), 0); err != nil {
		return nil, err
	}
	if cwd := builtin.Option(options, "cwd"); !cwd.IsNull() {
		if j.command.Dir = cwd.Str(); cwd.Str() == "" {
			return nil, diag.New(diag.BadArg, "options.cwd is empty").WithHint(`write "." for the current folder`)
		}
	}
	if j.command.Env, err = envOf(builtin.Option(options, "env")); err != nil {
		return nil, err
	}
	switch stdin := builtin.Option(options, "stdin"); {
	case stdin.IsString():
		j.command.Stdin = strings.NewReader(stdin.Str())
	case stdin.IsArray():
		lines := value.Buffer{Meter: meter}
		err = writeInput(&lines, stdin)
		j.command.Stdin = strings.NewReader(lines.String())
	}
	return j, err
}

func argvOf(command value.Value) (argv []string, err error) {
	if command.IsString() {
		argv, err = split(command.Str())
	} else {
		argv, err = argumentsOf(command)
	}
	if err != nil {
		return nil, err
	}
	if len(argv) == 0 {
		return nil, diag.New(diag.BadArg, "the command is empty")
	}
	return argv, refuseShellWord(argv[0])
}

func envOf(variables value.Value) (env []string, err error) {
	if variables.IsNull() {
		return nil, nil
	}
	for name, v := range variables.Record().All() {
		if strings.Contains(name, "=") {
			return nil, diag.New(diag.BadArg, "%s cannot be the name of an environment variable", value.Quote(name))
		}
		text, err := scalar.Text(v, "options.env."+value.Key(name))
		if err != nil {
			return nil, err
		}
		env = append(env, name+"="+text)
	}
	return env, nil
}

var resultShape = value.NewShape("stdout", "stderr", "exit_code", "success")

func (j *job) result(exit host.Exit) (value.Value, error) {
	if exit.TimedOut {
		return value.Null(), j.overdue(j.command.Timeout).With("exit_code", exit.Code)
	}
	return resultShape.New(j.stdout.soFar(), j.stderr.soFar(), value.Int(exit.Code), value.Bool(exit.Code == 0)), nil
}

func (j *job) overdue(limit time.Duration) *diag.Error {
	return diag.New(diag.ToolFailed, "%s did not finish within %s", mention(j.command.Argv), limit).
		With("command", commandLine(j.command.Argv)).With("timed_out", true).
		With("stdout", j.stdout.soFar()).With("stderr", j.stderr.soFar())
}

// A capture gathers output, which may be looked at while more arrives.
type capture struct {
	mu   sync.Mutex
	text value.Buffer
}

func (c *capture) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.text.Write(p)
}

func (c *capture) soFar() value.Value {
	c.mu.Lock()
	defer c.mu.Unlock()
	return value.String(c.text.String())
}
