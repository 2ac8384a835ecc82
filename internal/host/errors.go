package host

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/url"
	"os"
	"strconv"
	"strings"
	"syscall"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// Limits on the work that a suggestion may cost, since many a missing file is expected.
const (
	maxSuggestionDirSize = 32 << 10 // bytes, as the folder reports its size
	maxShownName         = 300
)

// explain gives the failure of an action its code and its words.
func (h *Handle) explain(a action, err error) error {
	if err == nil {
		return nil
	}
	if coded, ok := errors.AsType[*diag.Error](err); ok {
		if coded.Code == diag.PolicyDeny && a.url != nil && h.host.guard != nil { // the address was refused when it came to connect
			return h.host.guard.Refused(h, h.describe(a), coded)
		}
		return coded
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		if stopped := h.budget.Err(); stopped != nil {
			return stopped
		}
	}
	if full, ok := errors.AsType[*vfs.QuotaError](err); ok {
		e := exceeded(full.Limit, "cannot %s: %w", a, full)
		h.budget.Abort(e)
		return new(*e)
	}
	e := failure(a, err)
	if e.Code.IsRefusal() && h.host.guard != nil {
		return h.host.guard.Refused(h, h.describe(a), e)
	}
	if e.Code == diag.NotFound && a.op != opStat && a.path.written != "" {
		h.suggestFile(e, a)
	}
	if e.Code == diag.NotFound {
		e.Hint = cmp.Or(TildeHint(a.source.written), TildeHint(a.path.written), e.Hint)
	}
	return e
}

// TildeHint says what to write for a missing path that starts with ~, and is empty for any other.
func TildeHint(name string) string {
	if name != "~" && !strings.HasPrefix(name, "~/") {
		return ""
	}
	return `~ is only expanded in commands, and only unquoted; write "${env("HOME")}` + quote(name[1:])[1:]
}

// failure codes an error of the operating system.
func failure(a action, err error) *diag.Error {
	code, words := classify(err)
	if a.url != nil {
		code = diag.Network
	}
	return diag.New(code, "cannot %s: %w", a, reworded{words, err})
}

func classify(err error) (diag.Code, string) {
	is := func(target error) bool { return errors.Is(err, target) }
	if dns, ok := errors.AsType[*net.DNSError](err); ok && dns.IsNotFound {
		return diag.Network, "no host is called " + dns.Name
	}
	switch {
	case is(vfs.ErrOutside), is(vfs.ErrHardLinked):
		return diag.OutsideWorkspace, rootCause(err).Error()
	case is(vfs.ErrProtected):
		return diag.PolicyDeny, rootCause(err).Error()
	case is(fs.ErrNotExist):
		return diag.NotFound, "no such file or folder"
	case is(syscall.ENOTDIR):
		return diag.IO, "there is a file where the path needs a folder"
	case is(syscall.ESRCH), is(os.ErrProcessDone):
		return diag.NotFound, "no such process"
	case is(fs.ErrPermission):
		return diag.OSDenied, "permission denied"
	case is(syscall.EROFS):
		return diag.OSDenied, "the file system is read-only"
	case is(syscall.EISDIR):
		return diag.IO, "it is a folder"
	case is(syscall.ENOTEMPTY):
		return diag.IO, "the folder is not empty"
	case is(fs.ErrExist):
		return diag.IO, "it already exists"
	case is(syscall.ELOOP):
		return diag.IO, "its symbolic links form a loop"
	case is(syscall.ENAMETOOLONG):
		return diag.BadArg, "the name is too long"
	case is(syscall.E2BIG):
		return diag.BadArg, "the arguments are too long"
	case isBrokenPipe(err), is(io.ErrClosedPipe):
		return diag.OutputClosed, "its reader has gone"
	case is(context.DeadlineExceeded):
		return diag.IO, "it took too long"
	case is(io.EOF), is(io.ErrUnexpectedEOF):
		return diag.IO, "the other side stopped early"
	case is(errors.ErrUnsupported):
		return diag.Unimplemented, "it is not supported on this system"
	}
	return diag.IO, rootCause(err).Error()
}

// rootCause strips the wrappers that repeat the operation and its target.
func rootCause(err error) error {
	for {
		switch err.(type) { //nolint:errorlint // only the outermost layer is in question
		case *fs.PathError, *os.LinkError, *os.SyscallError, *url.Error, *net.OpError:
			err = errors.Unwrap(err)
		default:
			return err
		}
	}
}

// reworded is an error in our words that errors.Is still sees through.
type reworded struct {
	words string
	cause error
}

func (r reworded) Error() string { return r.words }
func (r reworded) Unwrap() error { return r.cause }

// suggestFile offers the neighbours of a missing file whose names are close to its own.
func (h *Handle) suggestFile(e *diag.Error, a action) {
	missing := a.path
	if a.source.abs != "" {
		if _, err := h.host.fs.Lstat(a.source.abs); err != nil {
			missing = a.source
		}
	}
	dir, base := vfs.Split(missing.abs)
	shownDir, _ := vfs.Split(missing.written)
	info, err := h.host.fs.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) && shownDir != "" {
		e.Hint = "there is no folder " + quote(shownDir)
	}
	if err != nil || info.Size() > maxSuggestionDirSize {
		return
	}
	entries, _ := h.host.fs.ReadDir(dir) // without them there is just no suggestion
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	for _, name := range diag.Closest(base, names) {
		e.DidYouMean = append(e.DidYouMean, shownDir+name)
	}
}

// quote shows a name, shortened if it is more likely a file's content passed by mistake.
func quote(name string) string {
	if len(name) > maxShownName {
		return strconv.Quote(name[:maxShownName]) + "..."
	}
	return strconv.Quote(name)
}
