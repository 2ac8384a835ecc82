package dotnet

import (
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var mailType = &ps.Type{Name: "System.Net.Mail.MailAddress", Aliases: []string{"mailaddress"}}

type mailAddress struct{ name, user, host string }

func (mailAddress) Type() *ps.Type    { return mailType }
func (m mailAddress) address() string { return m.user + "@" + m.host }

func (m mailAddress) String() string {
	if m.name == "" {
		return m.address()
	}
	return `"` + m.name + `" <` + m.address() + ">"
}

// parseMail reads an address, which a name may come before.
func parseMail(text string) (m mailAddress, err error) {
	text, isBracketed := strings.CutSuffix(strings.TrimSpace(text), ">")
	start := strings.LastIndexAny(text, " <") + 1
	m.name = strings.Trim(text[:start], ` <"`)
	m.user, m.host, _ = strings.Cut(text[start:], "@")
	isAtom := func(part string) bool {
		return part != "" && part[0] != '.' && !strings.ContainsAny(part, `()<>@,;:\"[]`)
	}
	if !isAtom(m.user) || !isAtom(m.host) || isBracketed != strings.HasSuffix(text[:start], "<") {
		return m, badFormat("The specified string is not in the form required for an e-mail address.")
	}
	return m, nil
}

func defineMailAddress() {
	t := mailType
	ps.Register(t)
	constructor(t, "new(string, string?)", func(_ *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		m, err := parseMail(a.text(0))
		if a.text(1) != "" {
			m.name = a.text(1)
		}
		return m, err
	})
	property(t, "DisplayName", func(m mailAddress) string { return m.name })
	property(t, "User", func(m mailAddress) string { return m.user })
	property(t, "Host", func(m mailAddress) string { return m.host })
	property(t, "Address", mailAddress.address)
}
