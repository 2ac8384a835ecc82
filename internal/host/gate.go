package host

import (
	"net/url"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// A Handle is a Host as one builtin sees it during one run. It is safe for concurrent use.
type Handle struct {
	host    *Host
	budget  *Budget
	allowed effect.Set
	builtin string
}

// Handle gives access to the host for the allowed effects, for as long as the budget lasts.
func (h *Host) Handle(budget *Budget, allowed effect.Set) *Handle {
	return &Handle{host: h, budget: budget, allowed: allowed}
}

// With gives the same access under another budget.
func (h *Handle) With(budget *Budget) *Handle { return &Handle{h.host, budget, h.allowed, h.builtin} }

// Budget returns the budget of the run.
func (h *Handle) Budget() *Budget { return h.budget }

// An action is the resolved facts of one operation.
type action struct {
	effect effect.Set
	op     string // completes "cannot ..."

	path   path // what is acted on; for a command, the program
	source path // where its content comes from, in a copy, move or link
	batch  []Target
	argv   []string
	url    *url.URL
	name   string // of a variable, or the id of a process

	needsMachine bool // has no meaning away from the real machine
	content      bool // it reads what a file or folder holds, and not only facts about it
	entry        bool // it is about a name, and so follows no symbolic link at its end
	admitted     bool // the guard has no more to say: it is about a program that the session started
}

// A path names a file twice: for the user, and for the file system.
type path struct{ written, abs string }

// locate resolves a name against the working directory. The gate refuses one that is malformed.
func (h *Handle) locate(name string) path {
	if name == "" {
		return path{abs: h.host.cwd()}
	}
	if vfs.IsAbs(name) {
		return path{name, name}
	}
	return path{name, vfs.Join(h.host.cwd(), name)}
}

func (p path) child(name string) path { return path{vfs.Join(p.written, name), vfs.Join(p.abs, name)} }

func (p path) check() error {
	switch {
	case p.abs == "": // the action has no such path
	case p.written == "":
		return diag.New(diag.BadArg, "the path is empty")
	case strings.ContainsRune(p.written, 0):
		return diag.New(diag.BadArg, "the path %q holds a NUL byte", p.written)
	}
	return nil
}

// perform is the gate. It decides whether the action may happen, calls act, and gives a failure its code.
func (h *Handle) perform(a action, act func() error) error {
	if err := h.budget.Work(actionSteps); err != nil {
		return err
	}
	if !h.allowed.Covers(a.effect) {
		return diag.New(diag.PolicyDeny,
			"cannot %s: the builtin's declaration is wrong, as it says %s and this needs %s", a, h.allowed, a.effect).
			WithHint("this is a bug in the builtin, not in the script")
	}
	if a.needsMachine && !h.host.isReal {
		return diag.New(diag.PolicyDeny, "cannot %s: this session is cut off from the real machine", a)
	}
	if err := a.path.check(); err != nil {
		return err
	}
	if err := a.source.check(); err != nil {
		return err
	}
	if err := h.admit(a); err != nil {
		return err
	}
	return h.explain(a, act())
}

// obtain is perform for an action with a result.
func obtain[T any](h *Handle, a action, act func() (T, error)) (result T, err error) {
	err = h.perform(a, func() error {
		result, err = act()
		return err
	})
	return result, err
}

// onFile performs an action on one file.
func (h *Handle) onFile(class effect.Set, op, name string, act func(abs string) error) error {
	p := h.locate(name)
	return h.perform(action{effect: class, op: op, path: p}, func() error { return act(p.abs) })
}

// onEntry is onFile for an action on the name itself.
func (h *Handle) onEntry(class effect.Set, op, name string, act func(abs string) error) error {
	p := h.locate(name)
	return h.perform(action{effect: class, op: op, path: p, entry: true}, func() error { return act(p.abs) })
}

// fromFile obtains a fact about one file.
func fromFile[T any](h *Handle, op, name string, read func(abs string) (T, error)) (T, error) {
	p := h.locate(name)
	return obtain(h, action{effect: effect.ReadLocal, op: op, path: p}, func() (T, error) { return read(p.abs) })
}

// String says what is being done, with names as the user wrote them.
func (a action) String() string {
	switch {
	case a.source.written != "":
		return a.op + " " + quote(a.source.written) + " to " + quote(a.path.written)
	case len(a.argv) > 0:
		return a.op + " " + quote(a.argv[0])
	case a.path.written != "":
		return a.op + " " + quote(a.path.written)
	case a.url != nil:
		return a.op + " " + a.url.Redacted()
	case a.name != "":
		return a.op + " " + a.name
	}
	return a.op
}
