package engine

import (
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/textio"
)

// absolute gives the full name of a file, which may be written with backslashes or start with ~.
func (r *Runspace) absolute(name string) string {
	name = r.expandHome(strings.ReplaceAll(name, `\`, "/"))
	if abs, err := r.own.Host.Abs(name); err == nil {
		name = abs
	}
	return filepath.Clean(name)
}

func (r *Runspace) expandHome(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		if home, err := r.own.Host.Home(); err == nil {
			return home + name[1:]
		}
	}
	return name
}

func baseName(path string) string {
	if path == "" {
		return ""
	}
	return filepath.Base(path)
}

func folderOf(path string) string {
	if path == "" {
		return ""
	}
	return filepath.Dir(path)
}

// candidates lists the files that a name may stand for, other than a program on the PATH.
func (r *Runspace) candidates(name string) (paths []string) {
	if filepath.IsAbs(name) {
		return []string{name, name + ".ps1"}
	}
	if !isScript(name) {
		name += ".ps1"
	}
	folders, _, _ := r.own.Host.Getenv("PATH")
	for _, folder := range filepath.SplitList(folders) {
		paths = append(paths, r.absolute(filepath.Join(folder, name)))
	}
	return paths
}

// LoadFile translates a script or a module. The block runs in the scope of whatever invokes it.
func (r *Runspace) LoadFile(c *ps.Context, path string) (*Block, error) {
	content, err := c.Host.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := textio.Encoding{}.DecodeString(string(content), c.Budget)
	if err != nil {
		return nil, err
	}
	b, err := r.compile(path, text)
	if err == nil {
		b.file, b.isFile = r.absolute(path), true
	}
	return b, err
}

// scriptCall gives the call of the first script.
func (r *Runspace) scriptCall(script *builtin.Script) *Call {
	c := &Call{
		Context: r.own, Runspace: r, Name: baseName(r.file), calledAs: r.file, frame: r.frame, pipeline: new(pipeline),
		block: &Block{signature: &noParameters, file: r.file, isFile: r.file != ""}, arguments: commandLine(script.Args),
	}
	c.binder = binder{signature: &noParameters, context: r.own}
	c.keepUnbound(c.arguments)
	r.args = c.extra
	return c
}

// readInput gives the first script the lines of standard input, if that is not a terminal.
func (c *Call) readInput() error {
	if c.caller != nil || c.Piped || c.Host.Terminal(host.Stdin).IsTerminal {
		return nil
	}
	c.Piped = true
	collect := ps.Collector(c.Context, &c.input)
	return textio.EachLine(c.Host.Stdin(), c.Budget, func(line []byte) error { return collect(string(line)) })
}

// BindScript gives the script in progress its parameters, and runs any named blocks among the parts.
func (r *Runspace) BindScript(context *builtin.Context, params value.Value, parts []value.Value) error {
	b, err := r.NewBlock(append([]value.Value{value.NewShape("params").New(params)}, parts...)...)
	if err != nil {
		return err
	}
	c := r.call
	b.text, b.isFile, b.translated = c.block.text, c.block.isFile, true
	c.block, c.Context, c.boundParameters = b, r.Context(context), nil
	if !b.process.IsNull() {
		if err := c.readInput(); err != nil {
			return err
		}
		c.Piped = c.Piped && (c.caller != nil || len(c.input) > 0)
	}
	if err := c.bindTo(b.signature, c.arguments); err != nil {
		return c.abort(err) // or else the script would go on without its parameters
	}
	input := c.input
	r.args, c.input = c.extra, nil
	return c.abort(c.runStages((*Call).startBlock, input))
}

// abort makes an error end the whole call, and so the statement that made the call.
func (c *Call) abort(err error) error {
	record := ps.RecordOf(err)
	if record == nil {
		return err
	}
	return (&jump{kind: aborted, call: c, record: record}).err()
}

func ignoreEnd(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
