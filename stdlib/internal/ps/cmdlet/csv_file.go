package cmdlet

import (
	"cmp"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// eachFileText is [eachOpenFile] with all the text.
func eachFileText(c *engine.Call, f func(path, text string) error) error {
	return eachOpenFile(c, func(path string, file *dotnet.TextReader) error {
		text, err := file.ReadToEnd()
		if err != nil {
			return err
		}
		return f(path, text)
	})
}

// eachOpenFile calls f with each file of -Path or -LiteralPath. Unlike [eachFile], it stops at one that is missing.
func eachOpenFile(c *engine.Call, f func(path string, file *dotnet.TextReader) error) error {
	for _, a := range pathArguments(c, "Path") {
		p, err := a.locate(c)
		places := []place{p}
		if err == nil && a.isWild() {
			if places, err = glob(c, a.text); err == nil && len(places) == 0 {
				err = pathNotFound(p.String())
			}
		}
		for i := 0; i < len(places) && err == nil; i++ {
			var file *dotnet.TextReader
			if err = places[i].checkIsFile(); err == nil {
				file, err = openInput(c, places[i].path)
				err = labelled(err, "FileOpenFailure", "OpenError", nil)
			}
			if err == nil {
				err = cmp.Or(f(places[i].path, file), file.Close())
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func importCSV() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Import-Csv", Aliases: []string{"ipcsv"}, Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Gives an object for each row of a CSV file.",
		Params: pathParams + `Header string[]
			Encoding object` + csvParams,
		Process: func(c *engine.Call) error {
			return eachOpenFile(c, func(_ string, file *dotnet.TextReader) error { return (&csvReader{c: c}).read(scanFile(c, file)) })
		},
	}
}

func exportCSV() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Export-Csv", Aliases: []string{"epcsv"}, Effects: readsAndWrites, Paths: onPaths(effect.WriteLocal), Changes: true,
		Summary: "Writes objects to a CSV file.",
		Params: `Path string 0 required set=Path
			LiteralPath string required alias=PSPath,LP set=Literal
			InputObject object required pipe
			Append switch
			Force switch
			NoClobber switch alias=NoOverwrite
			Encoding object` + csvWriteParams,
		Begin: beginExport,
	}
}

func beginExport(c *engine.Call) (engine.Stage, error) {
	idle := engine.Stage{Process: func() error { return nil }}
	if ok, err := c.ShouldProcess(pathArguments(c, "Path")[0].text, c.Name); !ok {
		return idle, err
	}
	path, err := outputPath(c, "Path")
	if err != nil {
		return idle, err
	}
	w := csvWriter{c: c}
	if c.Switch("Append") && dotnet.Exists(c.Context, path) {
		if w.names, err = existingHeader(c, path); err != nil {
			return idle, err
		}
	}
	file, err := openOutput(c, path, c.Switch("Append"))
	if err != nil {
		return idle, err
	}
	w.write = func(line string) error { return file.WriteText(line + "\n") }
	return engine.Stage{Process: w.row, End: file.Close, Close: func() { _ = file.Close() }}, nil // another error is on its way
}

// existingHeader reads only as far as it must, as a script may add a row at a time.
func existingHeader(c *engine.Call, path string) (names []string, err error) {
	file, err := openInput(c, path)
	if err != nil {
		return nil, err
	}
	s := scanFile(c, file)
	names, _ = s.header()
	return names, cmp.Or(s.err, file.Close())
}
