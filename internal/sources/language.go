package sources

import (
	"cmp"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ish-lang/ish/internal/diag"
)

// Language gives "ish", "bash", "sh", "zsh" or "pwsh".
// It goes by the extension .ish, then by the #! line, and then by any other extension.
func Language(path, text string) string {
	byExtension := languageNamed(strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), "."))
	line, _, _ := strings.Cut(strings.TrimPrefix(text, "\uFEFF"), "\n")
	if command, ok := strings.CutPrefix(line, "#!"); ok && byExtension != "ish" {
		for word := range strings.FieldsSeq(command) {
			language := languageNamed(filepath.Base(word))
			for _, flagged := range []string{"bash", "zsh", "pwsh"} {
				if language == "ish" && strings.Contains(command, "--"+flagged) {
					return flagged
				}
			}
			if language != "" {
				return language
			}
		}
	}
	return cmp.Or(byExtension, "ish")
}

func languageNamed(name string) string {
	return map[string]string{
		"ish": "ish", "bash": "bash", "ish-bash": "bash", "sh": "sh", "dash": "sh", "zsh": "zsh",
		"pwsh": "pwsh", "powershell": "pwsh", "ps1": "pwsh", "psm1": "pwsh",
	}[name]
}

// Decode gives the text of a PowerShell script, which a byte order mark may say is UTF-16.
func Decode(content string) string {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), content) // what is malformed is replaced
	return text
}

// RequireIsh refuses a script of another shell, for a tool that reads only ish.
func RequireIsh(path, text string) error {
	language := Language(path, text)
	if language == "ish" {
		return nil
	}
	e := diag.New(diag.BadArg, "%s is a %s script, and this command reads only ish", path, language)
	if language == "bash" || language == "sh" {
		return e.WithHint("ish-bash -n %s checks its syntax, and ish transpile %[1]s translates it", path)
	}
	return e.WithHint("ish transpile %s checks its syntax and translates it", path)
}
