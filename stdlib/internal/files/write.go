package files

import (
	"bytes"
	"io"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

const contentParam = "content: Text | Stream<String | Number | Bool>"

var writing = []*builtin.Decl{
	{
		Signature: "file.write(path: String, " + contentParam + ") -> {bytes: Int, lines: Int, path: String, success: Bool}",
		Aliases:   []string{"file_write", "fs.write_text"},
		Piped:     "content",
		Effects:   effect.WriteLocal,
		Summary:   "Writes exact bytes to a file, or each item of an Array as a line.",
		Detail: "The file changes only once all the content has come, so a pipeline may read the file that it writes, " +
			"and a failure leaves it as it was. Its mode and any symbolic link to it are kept. Its folder must exist. " +
			"To write data in a format, use save.",
		Example: `file.write("a.txt", "hello")  #=> {bytes: 5, lines: 1, path: "a.txt", success: true}
["b", "a"] | sort | file.write("a.txt")
cat("a.txt")  #=> "a\nb\n"`,
		Run:  write,
		Slip: builtin.Slip{Kind: value.RecordKind, Hint: "to write data as JSON, CSV, YAML or TOML, use save(path, value)"},
	},
	{
		Signature: "file.append(path: String, " + contentParam + ") -> {bytes_appended: Int, path: String, success: Bool}",
		Aliases:   []string{"file_append"},
		Piped:     "content",
		Effects:   effect.WriteLocal,
		Summary:   "Adds exact bytes to the end of a file, or each item of an Array as a line.",
		Detail:    "It creates the file if need be. The content is gathered in memory and then added at once.",
		Example: `file.append("a.log", "one\n")  #=> {bytes_appended: 4, path: "a.log", success: true}
["two"] | file.append("a.log")
cat("a.log")  #=> "one\ntwo\n"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			text, err := gatherContent(c, args[1])
			if err == nil {
				err = appendTo(c.Host, args[0].Str(), text)
			}
			return appendedShape.New(value.Int(len(text)), args[0], value.Bool(true)), err
		},
	},
	{
		Signature: "tee(path: String, " + contentParam + ", options?: {append?: Bool}) -> String",
		Piped:     "content",
		Effects:   effect.WriteLocal,
		Summary:   "Writes as file.write or file.append does, and gives the text that it wrote.",
		Example: `"draft" | tee("a.txt") | upper  #=> "DRAFT"
cat("a.txt")  #=> "draft"`,
		Run: tee,
	},
}

var (
	writtenShape  = value.NewShape("bytes", "lines", "path", "success")
	appendedShape = value.NewShape("bytes_appended", "path", "success")
)

func write(c *builtin.Context, args []value.Value) (value.Value, error) {
	var count tally
	err := c.Host.Replace(args[0].Str(), func(w io.Writer) error {
		return writeContent(io.MultiWriter(w, &count), args[1])
	})
	return writtenShape.New(value.Int(count.bytes), value.Int(count.lines()), args[0], value.Bool(true)), err
}

func tee(c *builtin.Context, args []value.Value) (value.Value, error) {
	text, err := gatherContent(c, args[1])
	switch {
	case err != nil:
	case builtin.Option(args[2], "append").IsTrue():
		err = appendTo(c.Host, args[0].Str(), text)
	default:
		err = replaceWith(c.Host, args[0].Str(), text)
	}
	return value.String(text), err
}

// writeContent writes text as it is, and items as lines.
func writeContent(w io.Writer, content value.Value) error {
	if content.HasText() {
		return content.WriteText(w)
	}
	var buffer []byte
	return content.Each(func(item value.Value) error {
		line, err := lineOf(item)
		if err == nil {
			buffer = append(append(buffer[:0], line...), '\n')
			_, err = w.Write(buffer)
		}
		return err
	})
}

// gatherContent keeps a pipeline that appends to the file it reads from chasing its own output.
func gatherContent(c *builtin.Context, content value.Value) (string, error) {
	if content.IsString() {
		return content.Str(), nil
	}
	text := value.Buffer{Meter: c.Budget}
	err := writeContent(&text, content)
	return text.String(), err
}

func replaceWith(h *host.Handle, path, text string) error {
	return h.Replace(path, value.String(text).WriteText)
}

func appendTo(h *host.Handle, path, text string) error {
	f, err := h.Append(path)
	if err != nil {
		return err
	}
	defer f.Close()
	if _, err := io.WriteString(f, text); err != nil {
		return err
	}
	return f.Close()
}

// A tally counts the bytes and lines that are written to it.
type tally struct {
	bytes, ends int64
	unended     bool
}

func (t *tally) Write(p []byte) (int, error) {
	if len(p) > 0 {
		t.bytes += int64(len(p))
		t.ends += int64(bytes.Count(p, newline))
		t.unended = p[len(p)-1] != '\n'
	}
	return len(p), nil
}

func (t *tally) lines() int64 {
	if t.unended {
		return t.ends + 1
	}
	return t.ends
}

var newline = []byte{'\n'}
