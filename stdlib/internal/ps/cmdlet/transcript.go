package cmdlet

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func startTranscript() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Start-Transcript", Effects: readsAndWrites, Paths: onPaths(effect.WriteLocal), Changes: true,
		Summary: "Copies all that is displayed to a file, under a minimal header.",
		Params: `Path string 0 required set=Path
			LiteralPath string required alias=PSPath,LP set=Literal
			Append switch
			Force switch
			NoClobber switch alias=NoOverwrite
			UseMinimalHeader switch`,
		Process: beginTranscript,
	}
}

func beginTranscript(c *engine.Call) error {
	written := pathArguments(c, "Path")[0].text
	if ok, err := c.ShouldProcess(written, c.Name); !ok {
		return err
	}
	path, err := outputPath(c, "Path")
	if err != nil {
		return err
	}
	if folder := filepath.Dir(path); !dotnet.Exists(c.Context, folder) {
		if _, err := callStatic(c, "IO.Directory", "CreateDirectory", folder); err != nil {
			return err
		}
	}
	file, err := openOutput(c, path, c.Switch("Append"))
	if err != nil {
		return err
	}
	write := func(text string) error { return cmp.Or(file.WriteText(text), file.Flush()) }
	banner := func(event, label string) error {
		const rule = "**********************"
		now, err := dotnet.Now(c.Context)
		stamp, _ := now.Format("yyyyMMddHHmmss") // a custom format never fails
		return cmp.Or(err, write(fmt.Sprintf("%s\nPowerShell transcript %s\n%s time: %s\n%[1]s\n", rule, event, label, stamp)))
	}
	c.Runspace.StartTranscript(&engine.Transcript{Path: path, Write: write, Close: func() error { return cmp.Or(banner("end", "End"), file.Close()) }})
	if err := banner("start", "Start"); err != nil {
		return err
	}
	return announceTranscript(c, "started", written)
}

func stopTranscript() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Stop-Transcript", Effects: effect.Pure,
		Summary: "Ends the transcript that was started last.",
		Process: func(c *engine.Call) error {
			path, err := c.Runspace.StopTranscript()
			if err != nil {
				return err
			}
			return announceTranscript(c, "stopped", path)
		},
	}
}

func announceTranscript(c *engine.Call, event, path string) error {
	message, err := ps.AddMember("Transcript "+event+", output file is "+path, ps.Note("Path", path))
	if err != nil {
		return err
	}
	return c.Write(message)
}
