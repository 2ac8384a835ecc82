package bash

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/ncruces/go-strftime"

	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// expandPrompt decodes the escapes of a prompt, and then makes its substitutions.
func expandPrompt(p *shell.Proc, prompt string) (string, error) {
	const special = "$`\\"
	substitutes := true
	if option, ok := shell.FindSwitch(shell.ShoptSwitches(), "promptvars"); ok {
		substitutes = p.Options.Has(option.Option)
	}
	var out strings.Builder
	for {
		before, escape, _ := strings.Cut(prompt, `\`)
		if escape == "" {
			out.WriteString(prompt)
			break
		}
		text, size := promptEscape(escape)
		if size == 0 {
			var err error
			if text, size, err = promptFact(p, escape); err != nil {
				return "", err
			}
			if substitutes && size > 0 { // the name of a folder must never run
				text = quote.Chars(text, special)
			}
		}
		out.WriteString(before + text)
		prompt = escape[size:]
	}
	if !substitutes || !strings.ContainsAny(out.String(), special) {
		return out.String(), nil
	}
	status := p.Status
	defer func() { p.Status = status }()
	return p.Expand(out.String(), shell.AsDocument)
}

// promptEscape decodes what follows a backslash if it stands for fixed text. If not, the size is 0.
func promptEscape(s string) (text string, size int) {
	digits := s[:min(3, len(s))]
	if n, err := strconv.ParseUint(digits, 8, 16); err == nil {
		return strings.Trim(string([]byte{byte(n)}), "\x00"), len(digits)
	}
	switch s[0] {
	case 'a', 'e', 'n', 'r', '\\':
		return quote.Decode(`\` + s[:1]), 1
	case '[', ']':
		return "", 1
	}
	return "", 0
}

// promptFact decodes what follows a backslash if it stands for a fact. If not, it gives the backslash and the size 0.
func promptFact(p *shell.Proc, s string) (text string, size int, err error) {
	if format, size := promptTimeFormat(s); size > 0 {
		zone, err := p.Host.Zone()
		if err != nil {
			return "", 0, err
		}
		return strftime.Format(format, p.Now().In(zone)), size, nil
	}
	switch s[0] {
	case 'u':
		user, err := p.Host.User()
		return user.Name, 1, err
	case 'h':
		text, _, _ = strings.Cut(p.Value("HOSTNAME"), ".")
	case 'H':
		text = p.Value("HOSTNAME")
	case 'w':
		text = promptDir(p)
	case 'W':
		text = path.Base(promptDir(p))
	case 's':
		text = path.Base(p.Name)
	case 'v', 'V':
		version := p.Declared("BASH_VERSINFO").Values()
		if text = strings.Join(version[:2], "."); s[0] == 'V' {
			text += "." + version[2]
		}
	case 'j':
		text = strconv.Itoa(len(p.Jobs))
	case 'l':
		text = "tty"
	case '!', '#': // a script keeps no history
		text = "1"
	case '$':
		if text = "$"; p.Host.IDs().EffectiveUser == 0 {
			text = "#"
		}
	default:
		return `\`, 0, nil
	}
	return text, 1, nil
}

func promptTimeFormat(s string) (format string, size int) {
	if rest, ok := strings.CutPrefix(s, "D{"); ok {
		format, rest, _ = strings.Cut(rest, "}")
		return cmp.Or(format, "%X"), len(s) - len(rest)
	}
	if i := strings.IndexByte("dtT@A", s[0]); i >= 0 {
		return []string{"%a %b %d", "%H:%M:%S", "%I:%M:%S", "%I:%M %p", "%H:%M"}[i], 1
	}
	return "", 0
}

// promptDir gives the working directory, with ~ for the home folder.
func promptDir(p *shell.Proc) string {
	dir, home := cmp.Or(p.Value("PWD"), p.Dir), p.Value("HOME")
	if rest, ok := strings.CutPrefix(dir, home); ok && len(home) > 1 && (rest == "" || rest[0] == '/') {
		return "~" + rest
	}
	return dir
}
