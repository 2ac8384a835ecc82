// Package forecast tells from bytecode what a program may do, before it runs.
//
// It errs in one direction only: an item may never happen, but whatever happens is within some item.
// Where a word is computed, [profile.Unknown] stands for any text. Paths are as they read from the folder
// where the program starts, with ~ for the home folder, and each stands also for what is below it.
package forecast

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/policy/profile"
)

// An Item is one thing that a program may do.
type Item struct {
	At      diag.Location
	Builtin string // "" for a command or a redirection
	Classes effect.Set
	Argv    []string // a word with an unknown part may turn out to be any number of words that fit it
	Paths   []profile.Path
	Hosts   []string
	Moved   bool   // it may happen in another folder than the one where the program starts
	Unknown string // if not empty, why this may do anything
}

// A Forecast is all that a program may do.
type Forecast struct {
	Classes effect.Set // of the items, and of what is too slight to be one, such as reading the clock
	Items   []Item     // in source order, each once
}

// A Reader makes forecasts. What it lacks the means to look into is unknown.
type Reader struct {
	Library *builtin.Library                                      // for call(name), and for cmdlets
	Shell   func(builtin.ShellCode) (*bytecode.Executable, error) // for the text of eval and trap
}

// Read gives the forecast of a program.
func (r Reader) Read(program *bytecode.Executable) Forecast {
	// What a command means can depend on one that stands after it, so a first walk only gathers such facts.
	s := &survey{Reader: r, flows: map[*bytecode.Executable]*flow{}, texts: map[shellText]*bytecode.Executable{}, settled: len(program.Main.Code)}
	s.aliases = map[string][]string{}
	s.walk(program)
	w := s.walk(program)
	return Forecast{w.classes | effect.Pure, inOrder(w.items)}
}

// A survey is what holds for a whole program.
type survey struct {
	Reader
	flows map[*bytecode.Executable]*flow
	texts map[shellText]*bytecode.Executable // shell source, or nil if it cannot be compiled

	settled     int      // the instructions of Main before this one run in the starting folder
	moves       bool     // something may change the folder
	unset       []string // words that may name a function which is removed
	loosensGlob bool     // a glob may match what does not fit it, or vanish
	hasAliases  bool
	aliases     map[string][]string // in PowerShell, all that each may stand for
}

type shellText struct {
	text string
	zsh  bool
}

// A walk visits each function as early as it could first run.
type walk struct {
	*survey
	items   []Item
	classes effect.Set

	main    *bytecode.Function
	now     int           // the instruction of main in progress
	at      diag.Location // of the site in progress, or of the eval or trap that holds it
	texting int           // how many of those are open
	inMain  bool          // the site is one of main's own
	zsh     bool          // it is Zsh's, if it is a shell's
	seen    map[*bytecode.Function]bool

	bodies      map[string][]body // of the shell functions so far
	defined     map[string]bool   // those that are certain to exist from now on
	called      map[string]bool
	unavoidable []bool // for each instruction of main
	pending     []body // all of them, as any may be called in a way that cannot be seen
}

// A body is a function, with what is known of its program.
type body struct {
	*flow
	function *bytecode.Function
	at       diag.Location // if it came from text, where that stood
}

func (s *survey) walk(program *bytecode.Executable) *walk {
	w := &walk{
		survey: s, main: program.Main, unavoidable: unavoidable(program.Main), seen: map[*bytecode.Function]bool{},
		bodies: map[string][]body{}, defined: map[string]bool{}, called: map[string]bool{},
	}
	w.visit(body{flow: s.flowOf(program), function: program.Main})
	for i := 0; i < len(w.pending); i++ {
		w.visit(w.pending[i])
	}
	return w
}

func (s *survey) flowOf(program *bytecode.Executable) *flow {
	if s.flows[program] == nil {
		s.flows[program] = trace(program)
	}
	return s.flows[program]
}

func (w *walk) visit(b body) {
	f := b.function
	if w.seen[f] {
		return
	}
	w.seen[f] = true
	defer func(at diag.Location, inMain, zsh bool) { w.at, w.inMain, w.zsh = at, inMain, zsh }(w.at, w.inMain, w.zsh)
	definitions := definitionsIn(f)
	for pc, in := range f.Code {
		args, reached := b.sites[f][pc]
		if !reached {
			continue
		}
		if w.inMain = f == w.main; w.inMain {
			w.now = pc
		}
		w.at = cmp.Or(b.at, diag.Location{Source: f.Source, Range: f.Ranges[pc]})
		if d, defines := definitions[pc]; defines {
			if pc == d.call {
				w.definePowerShell(b, d)
			}
			continue
		}
		switch in.Op {
		case bytecode.Closure, bytecode.CallFunction:
			if !definesShellFunction(f, pc) {
				w.visit(body{b.flow, f.Functions[in.B], b.at})
			}
		case bytecode.LoadBuiltin:
			w.builtin(f.Builtins[in.B], nil)
		case bytecode.RunCommand:
			w.literal(f.Commands[in.B], args[1:])
		case bytecode.Builtin, bytecode.Perform:
			if pc > 0 && definesShellFunction(f, pc-1) {
				w.define(args[0], body{b.flow, f.Functions[f.Code[pc-1].B], b.at})
			} else {
				w.builtin(f.Builtins[in.B], args)
			}
		}
		if in.CallsValue() && b.open {
			w.unknown(Item{}, "a function value that may come from anywhere")
		}
	}
}

// add lists an item, which the site in progress does.
func (w *walk) add(item Item) {
	item.At, item.Classes = w.at, item.Classes&effect.All
	if w.moves && (!w.inMain || w.now >= w.settled) {
		item.Paths, item.Moved = within(profile.Unknown, item.Paths), true
	}
	w.classes |= item.Classes
	w.items = append(w.items, item)
}

func (w *walk) unknown(item Item, why string) {
	item.Classes, item.Unknown = effect.All, why
	w.add(item)
}

// move notes that from the site in progress on, the working directory may be any.
func (w *walk) move() {
	if w.moves = true; w.now >= w.settled {
		return
	}
	w.settled = w.now + 1
	if !w.inMain {
		w.settled = w.now
	}
	for pc := len(w.main.Code) - 1; pc >= w.settled; pc-- { // a loop comes back
		if in := w.main.Code[pc]; in.Op.Jumps() {
			w.settled = min(w.settled, target(pc, in))
		}
	}
}

func within(dir string, paths []profile.Path) []profile.Path {
	paths = slices.Clone(paths)
	for i := range paths {
		paths[i].Name = profile.Within(dir, paths[i].Name)
	}
	return paths
}

func inOrder(items []Item) []Item {
	files, seen := map[*diag.Source]int{}, map[string]bool{}
	items = slices.DeleteFunc(items, func(item Item) bool {
		if _, known := files[item.At.Source]; !known {
			files[item.At.Source] = len(files)
		}
		key := fmt.Sprintf("%d %d %d %q", files[item.At.Source], item.At.Range.Start, item.Classes,
			[]any{item.Builtin, item.Argv, item.Paths, item.Hosts, item.Unknown})
		defer func() { seen[key] = true }()
		return seen[key]
	})
	slices.SortStableFunc(items, func(a, b Item) int {
		return cmp.Or(files[a.At.Source]-files[b.At.Source], a.At.Range.Start-b.At.Range.Start)
	})
	return items
}

// From gives the item as it is for a user with that home folder. Arguments that are paths from an unknown folder say so.
func (item Item) From(home string) Item {
	expand := func(name string) string {
		if name == "~" || strings.HasPrefix(name, "~/") {
			return cmp.Or(home, profile.Unknown) + name[1:]
		}
		return name
	}
	item.Argv, item.Paths = slices.Clone(item.Argv), slices.Clone(item.Paths)
	names := map[string]bool{}
	for i, path := range item.Paths {
		item.Paths[i].Name, names[path.Name] = expand(path.Name), true
	}
	for i, word := range item.Argv {
		if moved := profile.Within(profile.Unknown, word); i > 0 && names[moved] {
			word = moved
		}
		item.Argv[i] = expand(word)
	}
	return item
}
