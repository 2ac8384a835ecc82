package dotnet

import (
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	secureStringType      = &ps.Type{Name: "System.Security.SecureString", Aliases: []string{"securestring"}}
	credentialType        = &ps.Type{Name: automation + "PSCredential", Aliases: []string{"pscredential"}}
	networkCredentialType = &ps.Type{Name: "System.Net.NetworkCredential"}
)

// A SecureString is text that is not shown unless a script asks for it. As in .NET on Linux, it is not encrypted.
type SecureString struct{ Text string }

// Type implements [ps.Typed].
func (*SecureString) Type() *ps.Type { return secureStringType }

type networkCredential struct{ user, password, domain string }

func (*networkCredential) Type() *ps.Type { return networkCredentialType }

// revealed gives the text of a string or a SecureString.
func revealed(v ps.Value) string {
	if secure, ok := v.(*SecureString); ok {
		return secure.Text
	}
	text, _ := ps.Text(nil, v) // without a context nothing fails
	return text
}

func defineSecureString() {
	t := secureStringType
	ps.Register(t)
	constructor(t, "new()", func(*ps.Context, *ps.Type, arguments) (ps.Value, error) { return new(SecureString), nil })
	property(t, "Length", func(s *SecureString) int { return ps.Length(nil, s.Text) })
	query(t, "AppendChar(char)", func(s *SecureString, a arguments) ps.Value {
		s.Text += revealed(a[0])
		return ps.Void
	})
	query(t, "Copy()", func(s *SecureString, _ arguments) ps.Value { return &SecureString{s.Text} })
	for _, name := range []string{"Clear", "Dispose"} {
		action(t, name, func(s *SecureString) { s.Text = "" })
	}

	// Scripts read a SecureString through a pointer to a copy. Here the copy is the pointer.
	marshal := staticClass("System.Runtime.InteropServices.Marshal")
	for form, reader := range map[string]string{"BSTR": "BSTR", "GlobalAllocUnicode": "Uni", "CoTaskMemUnicode": "Auto"} {
		function(marshal, "SecureStringTo"+form+"(securestring)", func(a arguments) ps.Value { return &SecureString{revealed(a[0])} })
		function(marshal, "PtrToString"+reader+"(securestring)", func(a arguments) string { return revealed(a[0]) })
		static(marshal, "ZeroFree"+form+"(securestring)", func(c *ps.Context, a arguments) (ps.Value, error) { return ps.Call(c, a[0], "Clear") })
	}
}

func defineCredentials() {
	defineSecureString()
	ps.Register(credentialType, networkCredentialType)
	constructor(credentialType, "new(string, securestring)", func(_ *ps.Context, t *ps.Type, a arguments) (ps.Value, error) {
		return ps.NewObject(t, "UserName", a[0], "Password", a[1]), nil
	})
	credentialType.Constant("Empty", ps.NewObject(credentialType, "UserName", nil, "Password", nil))
	query(credentialType, "GetNetworkCredential()", func(o *ps.Object, _ arguments) ps.Value {
		user, _ := o.Get("UserName")
		password, _ := o.Get("Password")
		n := &networkCredential{user: revealed(user), password: revealed(password)}
		if domain, name, found := strings.Cut(n.user, `\`); found {
			n.domain, n.user = domain, name
		}
		return n
	})

	t := networkCredentialType
	constructor(t, "new(string, object, string?)", func(_ *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		return &networkCredential{a.text(0), revealed(a[1]), a.text(2)}, nil
	})
	property(t, "UserName", func(n *networkCredential) string { return n.user })
	property(t, "Password", func(n *networkCredential) string { return n.password }).Hidden = true
	property(t, "SecurePassword", func(n *networkCredential) ps.Value { return &SecureString{n.password} }).Hidden = true
	property(t, "Domain", func(n *networkCredential) string { return n.domain })
}
