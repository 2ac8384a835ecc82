package repl

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/render"
)

// promptFor shows the session's directory, in at most a third of the screen.
func promptFor(session *ish.Session, screenWidth int) string {
	dir, _ := session.Place()
	if home, err := os.UserHomeDir(); err == nil {
		if below, err := filepath.Rel(home, dir); err == nil && filepath.IsLocal(below) {
			dir = filepath.Join("~", below)
		}
	}
	dir = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.C, r) { // which liner refuses
			return '?'
		}
		return r
	}, dir)
	return "ish:" + render.CutStart(dir, cmp.Or(screenWidth, 80)/3) + "> "
}

// continuation gives a prompt as wide as the first, so that the lines of an entry align.
func continuation(prompt string) string {
	return runewidth.FillLeft("...> ", runewidth.StringWidth(prompt))
}
