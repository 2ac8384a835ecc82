package cmdlet

import (
	"cmp"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/display"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

const contentParams = "Path string[] 0 required byname set=Path" + literalPathParam + filterParams + `Value object[] 1 required pipe byname
	NoNewline switch
	AsByteStream switch
	Encoding object
	Force switch
	PassThru switch`

func setContent() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Set-Content", Effects: readsAndWrites, Paths: onPaths(effect.WriteLocal), Changes: true,
		Summary: "Replaces the content of files with the text of each value, a line each.",
		Params:  contentParams,
		Begin:   func(c *engine.Call) (engine.Stage, error) { return beginContent(c, "Set") },
	}
}

func addContent() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Add-Content", Effects: readsAndWrites, Paths: onPaths(effect.WriteLocal), Changes: true,
		Summary: "Adds the text of each value to the end of files, a line each.",
		Params:  contentParams,
		Begin:   func(c *engine.Call) (engine.Stage, error) { return beginContent(c, "Add") },
	}
}

// A contentWriter holds the files of Set-Content or Add-Content from the first input on.
type contentWriter struct {
	c      *engine.Call
	verb   string
	opened bool
	files  []*dotnet.TextWriter
	items  []place // of drives
}

func beginContent(c *engine.Call, verb string) (engine.Stage, error) {
	w := &contentWriter{c: c, verb: verb}
	pathsArePiped := !c.Has("Path") && !c.Has("LiteralPath")
	return engine.Stage{
		Process: func() error {
			if err := w.write(); err != nil || !pathsArePiped {
				return err
			}
			return w.close()
		},
		End:   w.close,
		Close: func() { _ = w.close() }, // another error is on its way
	}, nil
}

func (w *contentWriter) open(p place) error {
	c := w.c
	if p.drive != nil {
		w.items = append(w.items, p)
		return nil
	}
	if ok, err := c.ShouldProcess("Path: "+p.path, w.verb+" Content"); !ok {
		return err
	}
	if _, err := encodingOf(c); err != nil {
		return err
	}
	file, err := openOutput(c, p.path, w.verb == "Add")
	if record := ps.RecordOf(err); record != nil {
		id, category := "GetContentWriter"+strings.TrimSuffix(record.Exception.Type().ShortName(), "Exception")+"Error", "WriteError"
		if strings.Contains(id, "NotFound") {
			category = "ObjectNotFound"
		}
		return c.Report(labelled(err, id, category, p.path))
	} else if err == nil {
		w.files = append(w.files, file)
	}
	return err
}

func (w *contentWriter) write() error {
	c := w.c
	if !w.opened {
		w.opened = true
		if err := eachTarget(c, w.open); err != nil {
			return err
		}
	}
	for _, p := range w.items {
		if err := c.Report(p.drive.write(c, p.path, ps.Collapse(c.Items("Value")))); err != nil {
			return err
		}
	}
	for _, file := range w.files {
		for _, v := range c.Items("Value") {
			if err := ps.Each(v, func(v ps.Value) error { return writeValue(c, file, v) }); err != nil {
				return err
			}
		}
	}
	if c.Switch("PassThru") {
		return c.WriteAll(c.Arg("Value"))
	}
	return nil
}

func writeValue(c *engine.Call, file *dotnet.TextWriter, v ps.Value) error {
	if ps.IsNull(v) {
		return nil
	}
	if c.Switch("AsByteStream") {
		b, isByte := v.(byte)
		if !isByte {
			return ps.Fail(badArgument, "Cannot proceed with byte encoding. When using byte encoding the content must be of type byte.")
		}
		_, err := file.Write([]byte{b})
		return err
	}
	text, err := fieldText(c.Context, v)
	if err != nil {
		return err
	}
	return file.WriteText(text + lineEnd(c))
}

func lineEnd(c *engine.Call) string {
	if c.Switch("NoNewline") {
		return ""
	}
	return "\n"
}

func (w *contentWriter) close() (err error) {
	for _, file := range w.files {
		err = cmp.Or(err, file.Close())
	}
	w.files, w.items, w.opened = nil, nil, false
	return err
}

func clearContent() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Clear-Content", Aliases: []string{"clc"}, Effects: readsAndWrites, Paths: onPaths(effect.WriteLocal), Changes: true,
		Summary: "Empties files.",
		Params:  "Path string[] 0 required byname set=Path" + literalPathParam + filterParams + "Force switch",
		Process: func(c *engine.Call) error {
			return eachFile(c, func(path string) error {
				if ok, err := c.ShouldProcess("Item: "+path, "Clear Content"); !ok {
					return err
				}
				file, err := openOutput(c, path, false)
				if err != nil {
					return c.Report(err)
				}
				return file.Close()
			})
		},
	}
}

func outFile() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Out-File", Effects: readsAndWrites, Changes: true,
		Paths:   map[string]effect.Set{"FilePath": effect.WriteLocal, "LiteralPath": effect.WriteLocal},
		Summary: "Writes its input to a file as the display would show it.",
		Params: `FilePath string 0 required alias=Path set=Path
			LiteralPath string required alias=PSPath,LP set=Literal
			Encoding object 1
			Append switch
			Force switch
			NoClobber switch alias=NoOverwrite
			NoNewline switch
			Width int
			InputObject object pipe`,
		Begin: beginOutFile,
	}
}

func beginOutFile(c *engine.Call) (engine.Stage, error) {
	stage := engine.Stage{Process: func() error { return nil }}
	if ok, err := c.ShouldProcess(pathArguments(c, "FilePath")[0].text, "Output to File"); !ok {
		return stage, err
	}
	path, err := outputPath(c, "FilePath")
	if err != nil {
		return stage, err
	}
	file, err := openOutput(c, path, c.Switch("Append"))
	if err != nil {
		return stage, err
	}
	printer := display.NewPrinter(c.Context, func(line string) error { return file.WriteText(line + lineEnd(c)) })
	if c.Has("Width") {
		printer.Width = c.Int("Width")
	}
	return engine.Stage{
		Process: eachInput(c, printer.Print),
		End:     func() error { return cmp.Or(printer.Flush(), file.Close()) },
		Close:   func() { _ = file.Close() }, // another error is on its way
	}, nil
}
