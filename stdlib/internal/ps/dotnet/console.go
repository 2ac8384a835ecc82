package dotnet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func defineConsole() {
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
	defineConsoleColors(t)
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

// defineConsoleColors adds members that write escapes to a terminal, and nothing elsewhere.
func defineConsoleColors(t *ps.Type) {
	colors := enumeration("System.ConsoleColor", false, "Black", "DarkBlue", "DarkGreen", "DarkCyan", "DarkRed", "DarkMagenta", "DarkYellow", "Gray",
		"DarkGray", "Blue", "Green", "Cyan", "Red", "Magenta", "Yellow", "White")
	paint := func(c *ps.Context, code int) (err error) {
		if c.Host.Terminal(host.Stdout).IsTerminal {
			_, err = fmt.Fprintf(c.Host.Stdout(), "\x1b[%dm", code)
		}
		return err
	}
	unknown := ps.Enum{Of: colors, Number: -1}
	for name, black := range map[string]int{"ForegroundColor": 30, "BackgroundColor": 40} {
		t.StaticProperty(name, func(*ps.Context, ps.Value) (ps.Value, error) { return unknown, nil }).Set = func(c *ps.Context, _, v ps.Value) error {
			color, err := ps.Convert(c, v, colors)
			if err != nil || color == unknown {
				return cmp.Or(err, paint(c, black+9))
			}
			n := int(color.(ps.Enum).Number)
			return paint(c, black+[...]int{0, 4, 2, 6, 1, 5, 3, 7}[n&7]+n/8*60)
		}
	}
	static(t, "ResetColor()", func(c *ps.Context, _ arguments) (ps.Value, error) { return ps.Void, paint(c, 0) })
}
