package text

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

var shell = []*builtin.Decl{
	{
		Signature: "glob_match(text: String, glob: String) -> Bool",
		Aliases:   []string{"str.glob_match"},
		Effects:   effect.Pure,
		Summary:   "Tells whether a glob matches the whole text.",
		Detail:    "`*` and `?` stop at a slash, `**` crosses folders, and `[a-z]` and `{a,b}` offer choices. Braces may combine in 1,000 ways.",
		Example: `"src/app/main.go" | glob_match("src/**/*.{go,ish}")  #=> true
"src/main.go" | glob_match("*.go")  #=> false`,
		Run: globMatch,
	},
	{
		Signature: "strip_ansi(text: String) -> String",
		Aliases:   []string{"str.strip_ansi"},
		Effects:   effect.Pure,
		Summary:   "Removes the escape sequences that colour text and control a terminal.",
		Example:   `"\x1b[1;31mFAIL\x1b[0m" | strip_ansi  #=> "FAIL"`,
		Run:       stripANSI,
	},
}

func globMatch(_ *builtin.Context, args []value.Value) (value.Value, error) {
	alternatives, err := host.ExpandGlob(args[1].Str())
	matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, args[0].Str()) }
	return value.Bool(slices.ContainsFunc(alternatives, matches)), err
}

// escapeSequence matches ECMA-48's control sequences, its control strings (titles, links) and its other escapes.
var escapeSequence = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]*[0-~])`)
})

func stripANSI(c *builtin.Context, args []value.Value) (value.Value, error) {
	text := args[0].Str()
	if !strings.Contains(text, "\x1b") {
		return args[0], nil
	}
	if err := c.Budget.Reserve(len(text)); err != nil {
		return value.Null(), err
	}
	return value.String(escapeSequence().ReplaceAllLiteralString(text, "")), nil
}
