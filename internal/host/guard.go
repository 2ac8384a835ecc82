package host

import (
	"net/url"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// A Guard decides which actions a session may take. Each method gets the handle that asks, to ask a person through.
type Guard interface {
	// Admit refuses an action with an error that no script can catch, or lets it go ahead.
	Admit(h *Handle, a Action) error
	// Launch is Admit for starting a program, and says how it is to be started.
	Launch(h *Handle, a Action) (Launch, error)
	// Refused takes note of a refusal that came later than Admit, and gives it back complete.
	Refused(h *Handle, a Action, refusal *diag.Error) error
	// Hides reports whether a search should pass over the content of a file or folder.
	Hides(abs string) bool
}

// A Journal records changes, so that they can be taken back.
type Journal interface {
	// Watch gives a file system that tells the journal before each change.
	Watch(vfs.FS) vfs.FS
	// Acting is told of an admitted action that the file system will not show. For a program it gives more environment.
	Acting(a Action) (env []string, err error)
}

// A Target is one of the entries that a batch changes.
type Target struct {
	Path    string
	Classes effect.Set
}

// An Action is what is about to be done, after every expansion. Its paths are absolute, but not resolved.
type Action struct {
	Classes effect.Set
	Builtin string // "" for a command literal
	Op      string // such as "write" or "move"

	Path   string // what is read, written or removed
	Source string // where its content comes from, in a copy, move or link
	Entry  bool   // a symbolic link at the end of either is not followed
	Quiet  bool   // it only asks a fact, or changes the session itself

	Batch []Target // in place of Path, where one decision covers many

	Argv, Env    []string
	Program, Dir string
	Utility      UtilityUse // of the command
	Touches      []Target   // by that utility, as the command names them
	StandsIn     bool       // the action is that of a utility which stands in for a program

	URL  *url.URL
	Name string // of anything else that is acted on
}

// A Launch is how a program that was admitted is started.
type Launch struct {
	InProcess bool // the utility runs it

	Env    []string
	Around func(start func()) error // if not nil, it must make the call that starts the program
	Done   func()                   // if not nil, it is called when the program has ended, or has not started
}

// For gives the same access in the name of a builtin.
func (h *Handle) For(builtin string) *Handle {
	named := *h
	named.builtin = builtin
	return &named
}

func (h *Handle) describe(a action) Action {
	described := Action{
		Classes: a.effect, Builtin: h.builtin, Op: a.op, Entry: a.entry, URL: a.url, Name: a.name, Batch: a.batch,
		StandsIn: h.host.task != nil && h.host.task.standsIn,
		Quiet:    a.effect == effect.ReadLocal && !a.content || a.effect == effect.WriteLocal && a.path.abs == "" && a.batch == nil && !a.content,
	}
	if h.descriptorNamed(a.path.abs) != nil {
		described.Quiet = a.source.abs == ""
	} else if !described.Quiet {
		described.Path = a.path.abs
	}
	if h.descriptorNamed(a.source.abs) == nil {
		described.Source = a.source.abs
	}
	// A builtin that says it destroys, and only writes, is deleting content.
	if a.op == "write" && h.builtin != "" && h.allowed.Covers(effect.Destructive) && !h.allowed.Covers(effect.Exec) {
		described.Classes |= effect.Destructive
	}
	return described
}

func (h *Handle) admit(a action) (err error) {
	if a.admitted || a.effect.IsPure() {
		return nil
	}
	if h.host.guard != nil {
		if err := h.host.guard.Admit(h, h.describe(a)); err != nil {
			return err
		}
	}
	if h.host.journal != nil && (a.effect&(effect.Network|effect.Privileged) != 0 || a.op == opSignal) {
		_, err = h.host.journal.Acting(h.describe(a))
	}
	return err
}

// Batch asks once about changes to several entries. If a person approves that, the builtin's own actions on them are not asked about again.
func (h *Handle) Batch(op, name string, targets []Target) error {
	a := action{effect: effect.Pure, op: op, name: name, entry: true}
	for _, t := range targets {
		a.effect = a.effect&^effect.Pure | t.Classes
		a.batch = append(a.batch, Target{h.locate(t.Path).abs, t.Classes})
	}
	return h.perform(a, func() error { return nil })
}

// Allows reports whether the handle has all of some effects.
func (h *Handle) Allows(effects effect.Set) bool { return h.allowed.Covers(effects) }

// Only gives the same access for fewer effects.
func (h *Handle) Only(allowed effect.Set) *Handle {
	narrowed := *h
	narrowed.allowed &= allowed
	return &narrowed
}

// Hides reports whether a search should pass over what is in a file or folder, since reading it would be refused.
func (h *Handle) Hides(name string) bool {
	return h.host.guard != nil && h.host.guard.Hides(h.locate(name).abs)
}

// Privileged does something that changes who may do what.
func (h *Handle) Privileged(op, name string, act func() error) error {
	return h.perform(action{effect: effect.Privileged, op: op, name: name}, act)
}

// Announce asks the gate about an embedder's code, which is about to run and may have effects that the host will not see.
func (h *Handle) Announce(name string, effects effect.Set) error {
	return h.For(name).perform(action{effect: effects, op: "call", name: name, content: true}, func() error { return nil })
}

// launch is admit for a program.
func (h *Handle) launch(a Action, utility offer) (launch Launch, err error) {
	launch = Launch{Env: a.Env, InProcess: utility.use != NoUtility}
	if h.host.guard != nil {
		a.Utility, a.Touches = utility.use, utility.touches(a.Argv)
		launch, err = h.host.guard.Launch(h, a)
	}
	// The journal sees each thing that a utility does, and so needs no snapshot.
	if launch.InProcess = launch.InProcess || utility.use == UtilityOnly; err != nil || h.host.journal == nil || launch.InProcess {
		return launch, err
	}
	env, err := h.host.journal.Acting(a)
	if len(env) > 0 {
		launch.Env = mergeEnv(launch.Env, env...)
	}
	return launch, err
}
