package dotnet

import (
	"cmp"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	startInfoType = &ps.Type{Name: "System.Diagnostics.ProcessStartInfo"}

	standardStreams = [...]string{"StandardInput", "StandardOutput", "StandardError"}
)

// SplitArguments reads a command line as .NET does: double quotes group, and a backslash is special only before one.
func SplitArguments(line string) (words []string) {
	var word strings.Builder
	started, quoted := false, false
	for line != "" {
		rest := strings.TrimLeft(line, `\`)
		slashes, size := len(line)-len(rest), 1
		switch {
		case slashes > 0 && strings.HasPrefix(rest, `"`):
			word.WriteString(line[:slashes/2] + `"`[:slashes%2])
			size = slashes + slashes%2
		case slashes > 0:
			word.WriteString(line[:slashes])
			size = slashes
		case quoted && strings.HasPrefix(line, `""`):
			word.WriteByte('"')
			size = 2
		case line[0] == '"':
			quoted = !quoted
		case quoted || line[0] != ' ' && line[0] != '\t':
			word.WriteByte(line[0])
		default:
			if started {
				words = append(words, word.String())
			}
			word.Reset()
			started, line = false, line[1:]
			continue
		}
		started, line = true, line[size:]
	}
	if started {
		words = append(words, word.String())
	}
	return words
}

// newStartInfo has an Environment that holds only what the script adds.
func newStartInfo(program, line string) *ps.Object {
	added := ps.NewTable(ps.Instance(ps.DictionaryType, ps.StringType, ps.StringType))
	info := ps.NewObject(startInfoType, "FileName", program, "Arguments", line, "ArgumentList", &ps.Array{Of: ps.Instance(ps.ListType, ps.StringType)},
		"WorkingDirectory", "", "Environment", added, "EnvironmentVariables", added, "UseShellExecute", false, "CreateNoWindow", false, "WindowStyle", "Normal")
	for _, name := range standardStreams {
		info.Put("Redirect"+name, false)
		info.Put(name+"Encoding", nil)
	}
	return info
}

func (p *Process) setting(name string) ps.Value {
	v, _ := p.startInfo.Get(name)
	return v
}

func (p *Process) command(c *ps.Context) (command host.Command, err error) {
	text := func(v ps.Value) string {
		text, failure := ps.Text(c, v)
		err = cmp.Or(err, failure)
		return text
	}
	command = host.Command{Argv: []string{text(p.setting("FileName"))}, Background: true, Stdout: c.Host.Stdout(), Stderr: c.Host.Stderr()}
	command.Argv = append(command.Argv, SplitArguments(text(p.setting("Arguments")))...)
	for _, word := range ps.Items(p.setting("ArgumentList")) {
		command.Argv = append(command.Argv, text(word))
	}
	if added, ok := p.setting("Environment").(*ps.Table); ok {
		for name, v := range added.All() {
			command.Env = append(command.Env, text(name)+"="+text(v))
		}
	}
	dir := cmp.Or(text(p.setting("WorkingDirectory")), ".")
	if err == nil {
		command.Dir, err = fullPath(c, dir)
	}
	return command, err
}

func (p *Process) start(c *ps.Context) error {
	if p.startInfo == nil {
		return invalidOperation("Cannot start process because a file name has not been provided.")
	}
	command, err := p.command(c)
	if err != nil {
		return err
	}
	for i, name := range standardStreams {
		if !ps.Truth(p.setting("Redirect" + name)) {
			continue
		}
		r, w, err := c.Host.Pipe()
		if err != nil {
			return err
		}
		encoding, _ := p.setting(name + "Encoding").(Encoding)
		if i == 0 {
			defer r.Close()
			input := newTextWriter(streamWriterType, &stream{of: streamType, writer: w, closer: w.Close}, encoding)
			input.autoFlush, command.Stdin, p.streams[i] = true, r, input
			continue
		}
		defer w.Close()
		p.streams[i] = newTextReader(c, &stream{of: streamType, reader: r, closer: r.Close}, encoding)
		if i == 1 {
			command.Stdout = w
		} else {
			command.Stderr = w
		}
	}
	return p.Launch(c, command)
}

func defineStarting(t *ps.Type) {
	ps.Register(startInfoType)
	constructor(startInfoType, "new(string?, string?)", func(_ *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		return newStartInfo(a.text(0), a.text(1)), nil
	})
	property(t, "StartInfo", func(p *Process) ps.Value {
		if p.startInfo == nil {
			return nil
		}
		return p.startInfo
	}).Set = func(c *ps.Context, self, v ps.Value) error {
		info, err := ps.Convert(c, v, startInfoType)
		self.(*Process).startInfo, _ = info.(*ps.Object)
		return err
	}
	for i, name := range standardStreams {
		property(t, name, func(p *Process) ps.Value { return p.streams[i] })
	}
	method(t, "Start()", func(c *ps.Context, p *Process, _ arguments) (ps.Value, error) { return true, p.start(c) }).Effects = watching | effect.Exec
	static(t, "Start(object, string?)", func(c *ps.Context, a arguments) (ps.Value, error) {
		info, isInfo := a[0].(*ps.Object)
		if !isInfo {
			program, err := ps.Text(c, a[0])
			if info = newStartInfo(program, a.text(1)); err != nil {
				return nil, err
			}
		}
		p := &Process{startInfo: info}
		return p, p.start(c)
	}).Effects = watching | effect.Exec
}
