package cmdlet

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func getContent() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-Content", Aliases: []string{"gc", "type"}, Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Gives the lines, the whole text or the bytes of files.",
		Params: "Path string[] 0 required byname set=Path" + literalPathParam + filterParams + `TotalCount long byname alias=First,Head
			Tail int byname alias=Last
			ReadCount long
			Raw switch
			Delimiter string
			AsByteStream switch
			Encoding object
			Force switch`,
		Process: func(c *engine.Call) error {
			for _, pair := range [...][2]string{{"TotalCount", "Tail"}, {"Raw", "TotalCount"}, {"Raw", "Tail"}, {"Raw", "Delimiter"}} {
				if c.Switch(pair[0]) && c.Switch(pair[1]) {
					return ps.Fail("System.InvalidOperationException", "The '%s' and '%s' parameters cannot be specified in the same command.", pair[0], pair[1])
				}
			}
			if c.Int("TotalCount") < 0 || c.Int("Tail") < 0 {
				return ps.Fail(badArgument, "TotalCount and Tail cannot be negative.")
			}
			return eachTarget(c, func(p place) error { return writeContent(c, p) })
		},
	}
}

func writeContent(c *engine.Call, p place) error {
	switch found, err := p.look(c); {
	case !found:
		return c.Report(cmp.Or(err, pathNotFound(p.String())))
	case p.isContainer():
		return c.Report(engine.Failure("System.InvalidOperationException", "GetContainerContentException", "InvalidOperation",
			"Unable to get content because it is a directory: '%s'. Please use 'Get-ChildItem' instead.", p))
	case p.drive != nil:
		v, err := p.drive.read(c, p.path)
		if err != nil {
			return c.Report(err)
		}
		return c.WriteAll(v)
	}
	each, done, err := openContent(c, p.path)
	if err != nil {
		return c.Report(labelled(err, "GetContentReaderIOError", "ReadError", p.path))
	}
	defer done()
	write, flush := batches(c)
	if err = selectContent(c, each, write); err != nil {
		return err
	}
	return flush()
}

// A source gives its items to a sink.
type source = func(sink) error

// openContent gives the pieces of a file that the parameters ask for. Lines are read as they are needed.
func openContent(c *engine.Call, path string) (each source, done func(), err error) {
	if c.Switch("AsByteStream") {
		data, err := readBytes(c, path)
		if err = cmp.Or(dotnet.FileError(c.Context, path, err), c.Budget.Reserve(16*len(data))); err != nil {
			return nil, nil, err
		}
		if c.Switch("Raw") {
			return ps.NewArray(ps.Bytes(data)).Each, func() {}, nil
		}
		return ps.Bytes(data).Each, func() {}, nil
	}
	r, err := openInput(c, path)
	return func(f sink) error {
		if !c.Switch("Raw") && c.String("Delimiter") == "" {
			return eachNumberedLine(c, path, r, f)
		}
		text, err := r.ReadToEnd()
		switch delimiter := c.String("Delimiter"); {
		case err != nil || text == "":
			return err
		case delimiter != "":
			return ps.Strings(strings.Split(strings.TrimSuffix(text, delimiter), delimiter)).Each(f)
		}
		return f(text)
	}, func() { r.Close() }, err
}

// readBytes reads no further than -TotalCount.
func readBytes(c *engine.Call, path string) ([]byte, error) {
	if !c.Has("TotalCount") {
		return c.Host.ReadFile(path)
	}
	file, err := c.Host.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return c.Host.ReadAll(io.LimitReader(file, int64(c.Int("TotalCount"))))
}

// eachNumberedLine lets the line in progress have its ReadCount.
func eachNumberedLine(c *engine.Call, path string, r *dotnet.TextReader, f sink) error {
	places := c.Runspace.Places()
	at := &ps.Reading{Path: path, Outer: places.Reading}
	places.Reading, places.HasRead = at, true
	defer func() { places.Reading = at.Outer }()
	return r.EachLine(func(line string) error {
		at.Line, at.Number = line, at.Number+1
		return f(line)
	})
}

var errEnough = errors.New("enough has been read")

// selectContent applies -TotalCount or -Tail.
func selectContent(c *engine.Call, each source, write sink) error {
	switch first, last := c.Int("TotalCount"), c.Int("Tail"); {
	case c.Has("TotalCount") && first == 0, c.Has("Tail") && last == 0:
		return nil
	case first > 0:
		err := each(func(v ps.Value) error {
			if first--; first == 0 {
				return cmp.Or(write(v), errEnough)
			}
			return write(v)
		})
		if errors.Is(err, errEnough) {
			return nil
		}
		return err
	case last > 0:
		var kept []ps.Value
		keep := ps.Collector(c.Context, &kept)
		if err := each(func(v ps.Value) error {
			kept = kept[max(len(kept)-last+1, 0):]
			return keep(v)
		}); err != nil {
			return err
		}
		return ps.NewArray(kept...).Each(write)
	}
	return each(write)
}

// batches writes items in arrays of -ReadCount, or all in one for a count of zero.
func batches(c *engine.Call) (write sink, flush func() error) {
	size := c.Int("ReadCount")
	if !c.Has("ReadCount") || size == 1 {
		return c.Write, func() error { return nil }
	}
	var batch []ps.Value
	keep := ps.Collector(c.Context, &batch)
	flush = func() error {
		if len(batch) == 0 {
			return nil
		}
		full := ps.NewArray(batch...)
		batch = nil
		return c.Write(full)
	}
	return func(v ps.Value) error {
		if err := keep(v); err != nil || len(batch) != size {
			return err
		}
		return flush()
	}, flush
}
