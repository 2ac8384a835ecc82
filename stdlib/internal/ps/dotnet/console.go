package dotnet

import (
	"errors"
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func defineConsole() {
	enumeration("System.ConsoleColor", false, "Black", "DarkBlue", "DarkGreen", "DarkCyan", "DarkRed", "DarkMagenta", "DarkYellow", "Gray",
		"DarkGray", "Blue", "Green", "Cyan", "Red", "Magenta", "Yellow", "White")
	t := staticClass("System.Console")
	out, errorOut, in := &ps.Type{Name: "System.IO.TextWriter"}, &ps.Type{Name: "System.IO.TextWriter"}, &ps.Type{Name: "System.IO.TextReader"}
	t.Constant("Out", single(out))
	t.Constant("Error", single(errorOut))
	t.Constant("In", single(in))
	for name, end := range map[string]string{"Write": "", "WriteLine": "\n"} {
		t.StaticMethod(name, 0, -1, consoleWriter((*host.Handle).Stdout, end))
		out.Method(name, 0, -1, consoleWriter((*host.Handle).Stdout, end))
		errorOut.Method(name, 0, -1, consoleWriter((*host.Handle).Stderr, end))
	}
	action(out, "Flush", func(singleton) {}) // the host does, whenever anybody could tell
	action(errorOut, "Flush", func(singleton) {})
	t.StaticMethod("ReadLine", 0, 0, readConsoleLine)
	in.Method("ReadLine", 0, 0, readConsoleLine)
	method(in, "ReadToEnd()", func(c *ps.Context, _ singleton, _ arguments) (ps.Value, error) {
		data, err := c.Host.ReadAll(c.Host.Stdin())
		return string(data), err
	})
	for stream, name := range []string{"Input", "Output", "Error"} {
		t.StaticProperty("Is"+name+"Redirected", func(c *ps.Context, _ ps.Value) (ps.Value, error) {
			return !c.Host.Terminal(host.Stream(stream)).IsTerminal, nil
		})
	}
	t.StaticProperty("WindowWidth", func(c *ps.Context, _ ps.Value) (ps.Value, error) { return c.Host.Terminal(host.Stdout).Width, nil })
	t.StaticProperty("WindowHeight", func(c *ps.Context, _ ps.Value) (ps.Value, error) { return c.Host.Terminal(host.Stdout).Height, nil })
	for _, name := range []string{"InputEncoding", "OutputEncoding"} {
		t.StaticProperty(name, func(*ps.Context, ps.Value) (ps.Value, error) { return Encoding{}, nil }).Set = func(_ *ps.Context, _, v ps.Value) error {
			if ps.TypeOf(v) != utf8Type {
				return ps.Unsupported("a console encoding other than UTF-8")
			}
			return nil
		}
	}
}

func consoleWriter(stream func(*host.Handle) io.Writer, end string) func(*ps.Context, ps.Value, []ps.Value) (ps.Value, error) {
	return func(c *ps.Context, _ ps.Value, args []ps.Value) (v ps.Value, err error) {
		var text string
		if len(args) == 1 {
			text, err = appended(c, args[0])
		} else if len(args) > 1 {
			text, err = formatText(c, args)
		}
		if err == nil {
			_, err = io.WriteString(stream(c.Host), text+end)
		}
		return ps.Void, err
	}
}

// readConsoleLine reads no further than the line, as a program may want the rest.
func readConsoleLine(c *ps.Context, _ ps.Value, _ []ps.Value) (ps.Value, error) {
	var line []byte
	for b := []byte{0}; ; line = append(line, b[0]) {
		_, err := io.ReadFull(c.Host.Stdin(), b)
		switch ended := errors.Is(err, io.EOF); {
		case ended && line == nil:
			return nil, nil
		case ended || err == nil && b[0] == '\n':
			return strings.TrimSuffix(string(line), "\r"), nil
		case err != nil:
			return nil, err
		}
		if err := c.Budget.Reserve(2); err != nil {
			return nil, err
		}
	}
}
