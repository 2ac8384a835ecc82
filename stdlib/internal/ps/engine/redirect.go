package engine

import (
	"bufio"
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/display"
)

// A redirection sends a stream other than the output to a sink, or if that is nil to the output.
type redirection struct {
	stream stream
	sink   sink
}

// allStreams is the * of a redirection.
const allStreams stream = 0

func (f *frame) redirect(redirects []redirection) {
	if len(redirects) == 0 {
		return
	}
	changed := *f.streams
	for _, to := range redirects {
		for s := errorStream; s <= informationStream; s++ {
			if to.stream != s && to.stream != allStreams {
				continue
			}
			if changed[s].sink = to.sink; to.sink == nil {
				changed[s].sink = f.out
			}
		}
	}
	f.streams = &changed
}

// parseRedirection takes the stream from the start of an operator, whose rest must be one of the forms.
func parseRedirection(operator string, forms ...string) (s stream, form string, err error) {
	s, form = successStream, operator
	if operator != "" {
		if i := strings.IndexByte("*123456", operator[0]); i >= 0 {
			s, form = stream(i), operator[1:]
		}
	}
	if !slices.Contains(forms, form) {
		return 0, "", diag.New(diag.BadArg, "%q is not a redirection such as 2%s", operator, forms[0])
	}
	return s, form, nil
}

func (l link) with(to redirection) link {
	l.redirects = append(slices.Clip(l.redirects), to)
	return l
}

// Merge gives the Stream for a redirection such as 2>&1.
func (r *Runspace) Merge(output value.Value, operator string) (value.Value, error) {
	s, _, err := parseRedirection(operator, ">&1")
	return value.Stream(func(yield func(value.Value) error) error {
		l := r.takeLink().with(redirection{stream: s})
		l.terminal = false
		return r.relay(output, l, yield)
	}).Value(), err
}

func (r *Runspace) relay(output value.Value, l link, yield func(value.Value) error) error {
	o := outlet{r: r, frame: r.frame, shared: new(pipeline), yield: yield}
	if output.Kind() == value.StreamKind { // the command has an outlet of its own
		return r.read(output, l, func(v ps.Value) error { return yield(ps.ToIsh(v)) })
	}
	err := r.read(output, l, o.write)
	return cmp.Or(o.failure, err)
}

// Redirect gives the Stream for a redirection to a file, or to nowhere if path is null.
func (r *Runspace) Redirect(c *builtin.Context, output value.Value, operator string, path ps.Value) (value.Value, error) {
	s, form, err := parseRedirection(operator, ">", ">>")
	return value.Stream(func(yield func(value.Value) error) (err error) {
		l, write := r.takeLink(), sink(discard)
		switch {
		case ps.IsNull(path):
		case ps.Truth(r.Variable("WhatIfPreference")):
			if err := r.Print("What if: " + operationOn(r.text(path), "Output to File") + "\n"); err != nil {
				return err
			}
		default:
			file, openErr := r.openRedirection(r.Context(c), r.text(path), form == ">>")
			if openErr != nil {
				return openErr
			}
			defer func() { err = cmp.Or(err, file.close()) }()
			write = file.write
		}
		if s > successStream {
			return r.relay(output, l.with(redirection{s, write}), yield)
		}
		if l.terminal, l.raw = false, true; s == allStreams {
			l = l.with(redirection{stream: s})
		}
		return r.read(output, l, write)
	}).Value(), err
}

// A redirectionFile gets items as the display would show them, and a program's bytes as they are.
type redirectionFile struct {
	file    *host.File
	buffer  *bufio.Writer
	printer *display.Printer
}

func (r *Runspace) openRedirection(c *ps.Context, name string, appends bool) (*redirectionFile, error) {
	open, path := c.Host.Create, r.absolute(name)
	if appends {
		open = c.Host.Append
	}
	file, err := open(path)
	if host.IsMissing(err) {
		return nil, Failure("System.IO.DirectoryNotFoundException", "FileOpenFailure", "OpenError", "Could not find a part of the path '%s'.", path)
	} else if err != nil {
		return nil, err
	}
	f := &redirectionFile{file: file, buffer: bufio.NewWriter(file)}
	f.printer = display.NewPrinter(c, func(line string) error {
		_, err := f.buffer.WriteString(line + "\n")
		return err
	})
	return f, nil
}

func (f *redirectionFile) write(v ps.Value) error {
	if data, ok := v.(rawBytes); ok {
		_, err := f.buffer.WriteString(string(data))
		return err
	}
	return f.printer.Print(v)
}

func (f *redirectionFile) close() error {
	return cmp.Or(f.printer.Flush(), f.buffer.Flush(), f.file.Close())
}
