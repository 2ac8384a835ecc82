package sh

import "github.com/ish-lang/ish/grammar/ast"

// Zsh's arithmetic has floats, so whether a result is an Int depends on the variables in it, and that on how
// they are assigned. Planning guesses that each holds an Int, and starts again without the guesses that fail.

// mostRevisions is how often it does so before it gives up guessing.
const mostRevisions = 6

type guesses struct {
	guessed   []*variable        // those taken for Ints in this round
	typed     []*variable        // those that arithmetic assigns, and so may make integers or floats
	integers  map[*variable]bool // those declared so, and whether that comes before every assignment
	doubted   map[variableKey]bool
	revisions int
}

// guessInteger reports whether planning takes a variable for an Int.
func (t *translator) guessInteger(v *variable) bool {
	if !t.planning || t.doubted[v.variableKey] || t.revisions == mostRevisions {
		return false
	}
	t.guessed = append(t.guessed, v)
	return true
}

// guessesInteger reports whether x only reads a variable that planning takes for an Int.
func (t *translator) guessesInteger(x ast.Expr) bool {
	o, reads := t.occurrences[x]
	return reads && !o.usedAsList && !o.holdsText && t.guessInteger(o.variable)
}

// reviseGuesses reports whether planning must start again. If not, it leaves to the shell the variables whose type may show.
func (u *unit) reviseGuesses() (revised bool) {
	for _, v := range u.typed {
		if _, declared := u.integers[v]; v.mode != shellsOwn && (v.kind() != integer || declared && v.mode == mirrored) {
			v.mode = shellsOwn
			u.note(v.offset, "$"+v.name+" stays in the shell, as it has a numeric type that may show")
		}
	}
	for _, v := range u.guessed {
		if v.kind() != integer || v.mode == shellsOwn || len(v.unsure) > 0 {
			u.doubted[v.variableKey], revised = true, true
		}
	}
	u.guessed, u.typed = nil, nil
	u.revisions++
	return revised
}
