package cmdlet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

const (
	processFailure = "Microsoft.PowerShell.Commands.ProcessCommandException"

	processEffects = effect.ReadLocal | effect.Process

	processInputParam = "InputObject Diagnostics.Process[] required pipe set=Input\n"
)

func getProcess() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-Process", Aliases: []string{"gps"}, Effects: effect.ReadLocal,
		Summary: "Lists the machine's processes.",
		Params: `Name string[] 0 byname alias=ProcessName set=Name
			Id int[] required byname alias=PID set=Id
			IncludeUserName switch
			` + processInputParam,
		Process: func(c *engine.Call) error { return eachProcess(c, func(p *dotnet.Process) error { return c.Write(p) }) },
	}
}

// eachProcess calls f with those of -InputObject, -Id or -Name, or else with all. It reports any that is not there.
func eachProcess(c *engine.Call, f func(*dotnet.Process) error) error {
	wanted := slices.Concat(c.Items("InputObject"), c.Items("Id"), c.Items("Name"))
	if len(wanted) == 0 && c.Name == "Get-Process" {
		wanted = append(wanted, "*")
	}
	for _, v := range wanted {
		found, err := findProcesses(c, v)
		err = c.Report(err)
		for _, p := range found {
			if err == nil {
				err = f(p)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func findProcesses(c *engine.Call, v ps.Value) ([]*dotnet.Process, error) {
	switch v := v.(type) {
	case *dotnet.Process:
		return []*dotnet.Process{v}, nil
	case int:
		if p, err := dotnet.ProcessWithID(c.Context, v); p != nil {
			return []*dotnet.Process{p}, err
		}
		return nil, engine.Failure(processFailure, "NoProcessFoundForGivenId", "ObjectNotFound", "Cannot find a process with the process identifier %d.", v)
	}
	name, _ := v.(string)
	found, err := dotnet.Processes(c.Context, func(info host.ProcessInfo) bool { return ps.Like(info.Name, name) })
	if err == nil && len(found) == 0 && !ps.IsWildcard(name) {
		err = engine.Failure(processFailure, "NoProcessFoundForGivenName", "ObjectNotFound",
			`Cannot find a process with the name "%s". Verify the process name and call the cmdlet again.`, name)
	}
	return found, err
}

func processTitle(p *dotnet.Process) string { return fmt.Sprintf("%s (%d)", p.Name, p.PID) }

func stopProcess() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Stop-Process", Aliases: []string{"spps"}, Effects: processEffects, Changes: true,
		Summary: "Kills processes.",
		Params: `Id int[] 0 required byname set=Id
			Name string[] required byname alias=ProcessName set=Name
			InputObject Diagnostics.Process[] 0 required pipe set=Input
			Force switch
			PassThru switch`,
		Process: func(c *engine.Call) error {
			return eachProcess(c, func(p *dotnet.Process) error {
				if ok, err := c.ShouldProcess(processTitle(p), "Stop-Process"); !ok {
					return err
				}
				if err := p.Kill(c.Context); err != nil || !c.Switch("PassThru") {
					return c.Report(err)
				}
				return c.Write(p)
			})
		},
	}
}

func waitProcess() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Wait-Process", Effects: processEffects,
		Summary: "Waits until processes have ended.",
		Params: `Name string[] 0 required byname alias=ProcessName set=Name
			Id int[] 0 required byname alias=PID,ProcessId set=Id
			Timeout int 1 alias=TimeoutSec
			PassThru switch
			` + processInputParam,
		Process: func(c *engine.Call) error {
			timeout := time.Duration(-1)
			if c.Has("Timeout") {
				timeout = time.Duration(c.Int("Timeout")) * time.Second
			}
			return eachProcess(c, func(p *dotnet.Process) error {
				switch ended, err := p.Wait(c.Context, timeout); {
				case err != nil:
					return err
				case !ended:
					return c.Report(engine.Failure("System.TimeoutException", "ProcessNotTerminated", "CloseError",
						`This command stopped operation because process "%s" is not stopped in the specified time-out.`, processTitle(p)))
				case c.Switch("PassThru"):
					return c.Write(p)
				}
				return nil
			})
		},
	}
}

func startProcess() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Start-Process", Aliases: []string{"saps"}, Effects: processEffects | effect.Exec | effect.WriteLocal, Changes: true,
		Paths: map[string]effect.Set{
			"RedirectStandardInput": effect.ReadLocal, "RedirectStandardOutput": effect.WriteLocal, "RedirectStandardError": effect.WriteLocal,
		},
		Summary: "Starts a program, and waits for it only if asked.",
		Params: `FilePath string 0 required alias=PSPath,Path
			ArgumentList string[] 1 alias=Args
			WorkingDirectory string
			Environment hashtable
			RedirectStandardInput string alias=RSI
			RedirectStandardOutput string alias=RSO
			RedirectStandardError string alias=RSE
			NoNewWindow switch alias=nnw
			PassThru switch
			Wait switch`,
		Process: launch,
	}
}

func launch(c *engine.Call) error {
	program, line := slashed(c.String("FilePath")), strings.Join(c.Strings("ArgumentList"), " ")
	if ok, err := c.ShouldProcess(strings.TrimSpace(program+" "+line), "Start-Process"); !ok {
		return err
	}
	command := host.Command{Background: !c.Switch("Wait"), Stdout: c.Host.Stdout(), Stderr: c.Host.Stderr()}
	if full, err := fullPath(c, program); err == nil && strings.Contains(program, "/") && dotnet.Exists(c.Context, full) {
		program = full
	}
	command.Argv = append([]string{program}, dotnet.SplitArguments(line)...)
	if added, ok := c.Arg("Environment").(*ps.Table); ok {
		for name, v := range added.All() {
			entry, err := ps.Join(c.Context, []ps.Value{name, v}, "=")
			if command.Env = append(command.Env, entry); err != nil {
				return err
			}
		}
	}
	files, err := redirectProcess(c, &command)
	for _, file := range files {
		defer file.Close()
	}
	if err == nil {
		command.Dir, err = fullPath(c, c.String("WorkingDirectory"))
	}
	if err = cmp.Or(err, c.Runspace.Flush()); err != nil {
		return err
	}
	p := new(dotnet.Process)
	err = p.Launch(c.Context, command)
	if record := ps.RecordOf(err); record != nil {
		return engine.Failure("System.InvalidOperationException", "InvalidOperationException", "InvalidOperation",
			"This command cannot be run due to the error: %s", record.Message())
	}
	if err != nil || !c.Switch("PassThru") {
		return err
	}
	return c.Write(p)
}

// redirectProcess opens the files for a program's streams.
func redirectProcess(c *engine.Call, command *host.Command) (files []*host.File, err error) {
	for _, to := range [...]struct {
		parameter string
		open      func(string) (*host.File, error)
		use       func(*host.File)
	}{
		{"RedirectStandardInput", c.Host.Open, func(f *host.File) { command.Stdin = f }},
		{"RedirectStandardOutput", c.Host.Create, func(f *host.File) { command.Stdout = f }},
		{"RedirectStandardError", c.Host.Create, func(f *host.File) { command.Stderr = f }},
	} {
		if !c.Has(to.parameter) {
			continue
		}
		path, err := fullPath(c, c.String(to.parameter))
		if err != nil {
			return files, err
		}
		file, err := to.open(path)
		if err != nil {
			return files, dotnet.FileError(c.Context, path, err)
		}
		to.use(file)
		files = append(files, file)
	}
	return files, nil
}
