package process

import (
	"io"
	"slices"

	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

// statusBrokenPipe is 128 plus SIGPIPE. A script passes it on when the signal ends its last program.
const statusBrokenPipe = 141

// A stage is one program of a pipeline.
type stage struct {
	argv, env []string
	redirects []redirect

	process *host.Process // nil until it has started
	stdout  io.Writer     // its way down the pipeline; nil if redirections left it none
	exit    host.Exit
}

type redirect struct {
	fd   int
	op   bytecode.RedirectOp
	path string
	toFD int
}

func (s *stage) start(h *host.Handle, stdin io.Reader, stdout io.Writer) (err error) {
	streams := []any{stdin, stdout, h.Stderr()}
	for _, r := range s.redirects {
		if r.op == bytecode.Duplicate {
			streams[r.fd] = streams[r.toFD]
			continue
		}
		f, err := r.open(h)
		if err != nil {
			return err
		}
		defer f.Close() // the program has its own copy
		streams[r.fd] = f
	}
	in, canRead := streams[0].(io.Reader)
	out, canWrite := streams[1].(io.Writer)
	errs, canReport := streams[2].(io.Writer)
	if !canRead || !canWrite || !canReport {
		return diag.New(diag.BadArg, "a redirection of %s joins an input to an output", s.argv[0])
	}
	if slices.Contains(streams, any(stdout)) {
		s.stdout = stdout
	}
	s.process, err = h.Start(host.Command{Argv: s.argv, Env: s.env, Stdin: in, Stdout: out, Stderr: errs})
	return err
}

func (r redirect) open(h *host.Handle) (*host.File, error) {
	switch r.op {
	case bytecode.ReadFile:
		return h.Open(r.path)
	case bytecode.AppendFile:
		return h.Append(r.path)
	default:
		return h.Create(r.path)
	}
}

// lostReader reports whether the stage ended for writing down a pipeline that nobody was reading.
func (s *stage) lostReader() bool { return s.exit.Code == statusBrokenPipe && s.stdout != nil }
