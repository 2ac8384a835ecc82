package text

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var casing = []*builtin.Decl{
	{
		Signature: "upper(text: String) -> String",
		Aliases:   []string{"str.upper"},
		Effects:   effect.Pure,
		Summary:   "Changes letters to upper case.",
		Example:   `"Straße" | upper  #=> "STRASSE"`,
		Run:       recasing(upper),
	},
	{
		Signature: "lower(text: String) -> String",
		Aliases:   []string{"str.lower"},
		Effects:   effect.Pure,
		Summary:   "Changes letters to lower case.",
		Example:   `"ÉCOLE" | lower  #=> "école"`,
		Run:       recasing(lower),
	},
	{
		Signature: "title(text: String) -> String",
		Aliases:   []string{"str.title"},
		Effects:   effect.Pure,
		Summary:   "Starts each word with a capital, and puts the rest in lower case.",
		Example:   `"it's a WELL-known bug" | title  #=> "It's A Well-Known Bug"`,
		Run:       recasing(title),
	},
	{
		Signature: "capitalize(text: String) -> String",
		Aliases:   []string{"str.capitalize"},
		Effects:   effect.Pure,
		Summary:   "Makes the first character a capital, and leaves the rest as it is.",
		Example:   `"fix the HTTP client" | capitalize  #=> "Fix the HTTP client"`,
		Run:       recasing(capitalize),
	},
}

func recasing(change func(string) string) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		text := args[0].Str()
		if err := c.Budget.Reserve(len(text)); err != nil {
			return value.Null(), err
		}
		return value.String(change(text)), nil
	}
}

// Past ASCII, package strings would miss the letters that change in number, and spoil bytes that are not UTF-8.

func upper(text string) string {
	if isASCII(text) {
		return strings.ToUpper(text)
	}
	return cases.Upper(language.Und).String(text)
}

func lower(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	return cases.Lower(language.Und).String(text)
}

func title(text string) string { return cases.Title(language.Und).String(text) }

func capitalize(text string) string {
	first := firstCharacter(text)
	return title(first) + text[len(first):]
}
