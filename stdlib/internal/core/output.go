package core

import (
	"io"
	"sync"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var output = []*builtin.Decl{
	{
		Signature: "print(...values: Any) -> Null",
		Effects:   effect.Pure,
		Summary:   "Writes values to standard output, with a space between them and a newline after.",
		Detail:    "A String is written as it is, and anything else as a literal. For no newline, use write_stdout.",
		Example:   `print("sizes:", [1, 2.5])`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return value.Null(), writeLine(c, c.Host.Stdout(), args...)
		},
	},
	{
		Signature: "eprint(...values: Any) -> Null",
		Effects:   effect.Pure,
		Summary:   "Is print, to standard error.",
		Example:   `eprint("warning:", 3, "files skipped")`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return value.Null(), writeLine(c, c.Host.Stderr(), args...)
		},
	},
	{
		Signature: "write_stdout(text: Text) -> Null",
		Effects:   effect.Pure,
		Summary:   "Writes exactly these bytes to standard output, with no newline added.",
		Detail:    "Piped text is written as it arrives.",
		Example:   `write_stdout("working... ")`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return value.Null(), args[0].WriteText(c.Host.Stdout())
		},
	},
	{
		Signature: "write_stderr(text: Text) -> Null",
		Effects:   effect.Pure,
		Summary:   "Is write_stdout, to standard error.",
		Example:   `write_stderr("\r50%")`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return value.Null(), args[0].WriteText(c.Host.Stderr())
		},
	},
	{
		Signature: "inspect(v: Any) -> String",
		Effects:   effect.Pure,
		Summary:   "Spells a value as a literal, with quotes and escapes even if it is a String.",
		Example:   `inspect("a\n") == '"a\n"'  #=> true`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return literal(c, args[0])
		},
	},
	{
		Signature: "debug(v: T) -> T",
		Effects:   effect.Pure,
		Summary:   "Writes a value to standard error as a literal, and gives it back.",
		Example:   `[1, 2] | debug | sum  #=> 3`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return show(c, "debug", args[0])
		},
	},
	{
		Signature: "trace(label: String, v: T) -> T",
		Piped:     "v",
		Effects:   effect.Pure,
		Summary:   "Is debug with a label of your own.",
		Example:   `[2, 1] | trace("before") | sort | trace("after")  #=> [1, 2]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return show(c, args[0].Str(), args[1])
		},
	},
}

const pooledLineSize = 1024

var lineBuffers = sync.Pool{New: func() any { return new([pooledLineSize]byte) }}

// writeLine makes one write, so that lines from parallel code stay whole.
func writeLine(c *builtin.Context, w io.Writer, values ...value.Value) (err error) {
	buffer := lineBuffers.Get().(*[pooledLineSize]byte)
	defer lineBuffers.Put(buffer)
	line := buffer[:0]
	for i, v := range values {
		if i > 0 {
			line = append(line, ' ')
		}
		if line, err = value.AppendText(line, v, c.Budget); err != nil {
			return err
		}
	}
	_, err = w.Write(append(line, '\n'))
	return err
}

func literal(c *builtin.Context, v value.Value) (value.Value, error) {
	text, err := value.AppendLiteral(nil, v, c.Budget)
	return value.String(string(text)), err
}

func show(c *builtin.Context, label string, v value.Value) (value.Value, error) {
	text, err := literal(c, v)
	if err != nil {
		return value.Null(), err
	}
	return v, writeLine(c, c.Host.Stderr(), value.String(label+":"), text)
}
