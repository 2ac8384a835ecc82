package engine

import (
	"cmp"
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/display"
)

// rawBytes is a piece of what a program wrote, on its way to another program or to a file.
type rawBytes string

// A piece is some of a program's standard output or error.
type piece struct {
	stream stream
	data   string
}

// A program is a process in a pipeline. The host copies its streams on goroutines of its own, and channels
// bring that to the thread, so that a program which writes as it reads never blocks the pipeline.
type program struct {
	*Call
	process *host.Process
	printer *display.Printer // of its input

	stdin   chan string
	unread  string
	pieces  chan piece
	partial [errorStream + 1]strings.Builder // lines that have not ended
	gone    chan struct{}                    // nobody will take more pieces
	done    chan struct{}                    // exit and failure are set
	exit    host.Exit
	failure error
}

type pieceWriter struct {
	*program
	stream stream
}

func (w pieceWriter) Write(data []byte) (int, error) {
	select {
	case w.pieces <- piece{w.stream, string(data)}:
	case <-w.gone:
	}
	return len(data), nil
}

type inputReader struct{ *program }

func (r inputReader) Read(buffer []byte) (int, error) {
	if r.unread == "" {
		select {
		case r.unread = <-r.stdin:
		case <-r.gone:
		}
	}
	if r.unread == "" {
		return 0, io.EOF
	}
	n := copy(buffer, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (c *Call) startProgram() (Stage, error) {
	p := &program{Call: c, pieces: make(chan piece), gone: make(chan struct{}), done: make(chan struct{})}
	command := host.Command{Argv: c.argv(), FullName: true, Stdin: c.Host.Stdin(), Stdout: c.Host.Stdout(), Stderr: c.Host.Stderr()}
	if c.Piped {
		p.stdin, command.Stdin = make(chan string), inputReader{p}
		p.printer = display.NewPrinter(c.Context, func(line string) error { return p.feed(line + "\n") })
	}
	if !c.frame.terminal || len(c.Runspace.transcripts) > 0 {
		command.Stdout = pieceWriter{p, successStream}
	}
	if c.frame.streams[errorStream].sink != nil {
		command.Stderr = pieceWriter{p, errorStream}
	}
	var err error
	if p.process, err = c.Host.Start(command); ps.RecordOf(err) != nil {
		return Stage{}, Failure(automation+"ApplicationFailedException", "NativeCommandFailed", "ResourceUnavailable",
			"Program '%s' failed to run: %s", c.Name, diag.From(err).Message)
	} else if err != nil {
		return Stage{}, err
	}
	go func() {
		p.exit, p.failure = c.Host.Wait(p.process)
		close(p.done)
	}()
	return Stage{Process: p.takeInput, End: p.finish, Close: p.close}, nil
}

func (p *program) takeInput() error {
	switch v := p.current.(type) {
	case nil:
		return nil
	case byte:
		return p.feed(string([]byte{v}))
	case rawBytes:
		select {
		case <-p.done:
			return p.StopUpstream()
		default:
			return p.feed(string(v))
		}
	case *ps.Array:
		if v.Type() == ps.ArrayOf(ps.ByteType) {
			data := make([]byte, len(v.Items))
			for i, item := range v.Items {
				data[i], _ = item.(byte)
			}
			return p.feed(string(data))
		}
	}
	return p.printer.Print(p.current)
}

// feed passes on the program's output until it has taken data, or has ended.
func (p *program) feed(data string) error {
	if data == "" {
		return nil
	}
	return p.pump(p.stdin, data)
}

func (p *program) pump(stdin chan<- string, data string) error {
	for {
		select {
		case stdin <- data:
			return nil
		case <-p.done:
			return p.failure
		case next := <-p.pieces:
			if err := p.pass(next); err != nil {
				return err
			}
		}
	}
}

func (p *program) pass(next piece) error {
	if p.raw && next.stream == successStream {
		return p.Write(rawBytes(next.data))
	}
	partial := &p.partial[next.stream]
	for line := range strings.Lines(next.data) {
		if !strings.HasSuffix(line, "\n") {
			partial.WriteString(line)
			return p.Budget.Reserve(partial.Len())
		}
		if partial.Len() > 0 {
			line = partial.String() + line
			partial.Reset()
		}
		if err := p.passLine(next.stream, line); err != nil {
			return err
		}
	}
	return nil
}

// passLine also ends a line at a lone carriage return, as .NET does.
func (p *program) passLine(s stream, text string) (err error) {
	text = strings.ToValidUTF8(strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r"), "\uFFFD")
	for line := range strings.SplitSeq(text, "\r") {
		if s == successStream {
			err = p.Write(line)
		} else {
			exception := ps.NewException(automation+"RemoteException", line, nil)
			err = p.Runspace.send(s, &ps.ErrorRecord{Exception: exception, ID: "NativeCommandError", Category: "NotSpecified", Target: line})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *program) finish() error {
	if p.Piped {
		if err := p.printer.Flush(); err != nil {
			return err
		}
		close(p.stdin)
	}
	err := p.pump(nil, "")
	for s := successStream; s <= errorStream && err == nil; s++ {
		if p.partial[s].Len() > 0 {
			err = p.passLine(s, p.partial[s].String())
		}
	}
	if err = cmp.Or(err, p.Budget.Err()); err != nil {
		return err
	}
	if p.exited(p.exit.Code); p.exit.Code == 0 || !ps.Truth(p.Runspace.Variable("PSNativeCommandUseErrorActionPreference")) {
		return nil
	}
	record := ps.RecordOf(Failure(automation+"NativeCommandExitException", "ProgramExitedWithNonZeroCode", "NotSpecified",
		"Program \"%s\" ended with non-zero exit code: %d (0x%02[2]X).", p.Name, p.exit.Code))
	record.Exception.Put("ExitCode", p.exit.Code)
	record.Exception.Put("Path", p.program)
	return p.WriteError(record)
}

// close ends a program whose output is no longer wanted.
func (p *program) close() {
	close(p.gone)
	select {
	case <-p.done:
	default:
		_ = p.Host.Kill(p.process) // it fails only when the budget has ended, which ends the program too
		<-p.done
	}
}

func (c *Call) argv() []string {
	r, argv := c.Runspace, []string{c.program}
	if !strings.ContainsAny(c.calledAs, `/\`) && c.calledAs == c.Name {
		argv[0] = c.Name
	}
	for _, arg := range c.arguments {
		switch {
		case arg.name != "" && !arg.hasValue:
			argv = append(argv, "-"+arg.name)
		case arg.name != "":
			argv = append(argv, "-"+arg.name+":"+cmp.Or(arg.word, r.text(arg.value)))
		case arg.word != "":
			argv = append(argv, c.expandWord(arg.word)...)
		default:
			for _, item := range ps.Items(arg.value) {
				if text, isText := item.(string); isText && arg.unquoted && c.Budget.Err() == nil {
					argv = append(argv, c.expandWord(text)...)
				} else if !ps.IsNull(item) {
					argv = append(argv, r.text(item))
				}
			}
		}
	}
	return argv
}

// expandWord gives the files that a word without quotes matches, or else the word.
func (c *Call) expandWord(word string) []string {
	if word = c.Runspace.expandHome(word); strings.ContainsAny(word, "*?[") {
		pattern := strings.NewReplacer("{", `\{`, "}", `\}`, `\`, `\\`, "**", "*").Replace(word)
		if matches, err := c.Host.Glob(pattern); err == nil && len(matches) > 0 {
			return matches
		}
	}
	return []string{word}
}
