package sandbox

import (
	"cmp"
	"net"
	"net/http"
	"strconv"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/netgate"
	"github.com/ish-lang/ish/internal/policy"
)

// A network carries HTTP to the hosts that are listed, and looks up no other.
type network struct {
	hosts     policy.Hosts
	gate      *netgate.Gate // nil if no host is listed
	transport http.RoundTripper
}

// newNetwork takes the operator's proxy from env.
func newNetwork(patterns, env []string) (*network, error) {
	hosts, err := policy.ParseHosts(patterns)
	if err != nil {
		e := diag.From(err)
		return nil, misconfigured("%s", e.Message).WithHint("%s", e.Hint)
	}
	n := &network{hosts: hosts}
	if len(hosts) > 0 {
		n.gate = &netgate.Gate{Env: env, Listed: hosts.Names}
		n.transport = n.gate.Transport()
	}
	return n, nil
}

func (n *network) admit(name string, port int) error {
	if n.hosts.Covers(name, port) {
		return nil
	}
	target := net.JoinHostPort(name, strconv.Itoa(port))
	return diag.New(diag.PolicyDeny, "the sandbox has no network to %s", target).
		With("rule", "the sandbox's list of hosts").With("target", target).WithHint("the operator can allow it with --allow-host")
}

func (n *network) RoundTrip(request *http.Request) (*http.Response, error) {
	usual := "443"
	if request.URL.Scheme == "http" {
		usual = "80"
	}
	port, _ := strconv.Atoi(cmp.Or(request.URL.Port(), usual)) // the gate refuses one that is no number
	if err := n.admit(request.URL.Hostname(), port); err != nil {
		if request.Body != nil {
			_ = request.Body.Close() // the refusal is what matters
		}
		return nil, err
	}
	return n.transport.RoundTrip(request)
}

func (n *network) close() {
	if n != nil && n.gate != nil {
		(&http.Client{Transport: n.transport}).CloseIdleConnections()
	}
}
