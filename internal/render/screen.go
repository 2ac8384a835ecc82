package render

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

const defaultWidth = 80

// A Screen is what a stream can show. The zero Screen is a pipe or a file.
type Screen struct {
	Width  int // in columns
	colour bool
	dumb   bool
}

// ScreenOf describes w as it is now.
func ScreenOf(w io.Writer) Screen {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return Screen{}
	}
	s := Screen{Width: defaultWidth, dumb: os.Getenv("TERM") == "dumb"}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		s.Width = width
	}
	s.colour = !s.dumb && os.Getenv("TERM") != "" && os.Getenv("NO_COLOR") == ""
	return s
}

// FreshLine gives the text that starts a new line, unless the cursor is at the start of one.
// A full row of spaces wraps only if something stands before it.
func (s Screen) FreshLine() string {
	if s.Width == 0 || s.dumb {
		return ""
	}
	return strings.Repeat(" ", s.Width) + "\r"
}

// A style is the parameters of an SGR escape sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	yellow style = "1;33"
	blue   style = "1;34"
)

func (s Screen) paint(how style, text string) string {
	if !s.colour || text == "" {
		return text
	}
	return "\x1b[" + string(how) + "m" + text + "\x1b[0m"
}
