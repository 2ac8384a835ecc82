package text

import (
	"regexp"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var shell = []*builtin.Decl{
	{
		Signature: "glob_match(text: String, glob: String) -> Bool",
		Aliases:   []string{"str.glob_match"},
		Effects:   effect.Pure,
		Summary:   "Tells whether a glob matches the whole text.",
		Detail:    "`*` and `?` stop at a slash, `**` crosses folders, and `[a-z]` and `{a,b}` offer choices.",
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
	if !doublestar.ValidatePattern(args[1].Str()) {
		return value.Null(), diag.New(diag.BadArg, "bad glob %s", args[1]).
			WithHint("close each [ and {, or put a backslash before it")
	}
	if combinations(args[1].Str()) > maxCombinations {
		return value.Null(), diag.New(diag.BadArg, "the braces of the glob combine in more than %d ways", maxCombinations).
			WithHint("use regex_match")
	}
	return value.Bool(doublestar.MatchUnvalidated(args[1].Str(), args[0].Str())), nil
}

// maxCombinations bounds the work of a match, which may try every choice in every pair of braces.
const maxCombinations = 100_000

// combinations multiplies the numbers of choices in a glob's braces.
func combinations(glob string) int {
	product := 1
	var choices []int64 // so far, in each brace that is open
	for i := 0; i < len(glob); i++ {
		switch last := len(choices) - 1; {
		case glob[i] == '\\':
			i++
		case glob[i] == '{':
			choices = append(choices, 1)
		case glob[i] == ',' && last >= 0:
			choices[last]++
		case glob[i] == '}' && last >= 0:
			product, choices = value.Product(int64(product), choices[last]), choices[:last]
		}
	}
	return product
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
