package guard

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/secret"
	"github.com/ish-lang/ish/internal/state"
)

const (
	prefix = "IRONSHELL_"
	// gatedVariable is set for every program under the gate, so that a nested ish can say why it will not grant anything.
	// It is the kernel that keeps it from doing so.
	gatedVariable = prefix + "GATED"
)

// Settings are what the operator has asked for, by flags and by the environment that started ish.
type Settings struct {
	Agent     bool
	Sandbox   bool   // the session has no gate, and no state on the real machine
	Policy    string // a base, or a file
	Workspace string
	Dir       string
	Env       []string

	Most                     Counts // zero where there is no limit
	Timeout                  time.Duration
	Output                   int64
	JournalMB, JournalFileMB int64
	Library                  func() *builtin.Library // has the builtins that a policy can name
}

// Counts are what the governors count. Attempts count too.
type Counts struct{ Operations, Files, Programs, Requests int64 }

// Complete fills in from the environment what flags have not said.
func (s *Settings) Complete() error {
	if !slices.ContainsFunc(s.Env, func(entry string) bool { return strings.HasPrefix(entry, prefix) }) {
		return nil
	}
	mode := s.get("MODE")
	if mode != "" && mode != "agent" && mode != "human" {
		return badSetting("MODE", mode, "agent or human")
	}
	s.Agent = s.Agent || mode == "agent" || slices.Contains([]string{"1", "true"}, s.get("AGENT"))
	if text := s.get("JOURNAL"); !slices.Contains([]string{"", "on", "1", "true", "off", "0", "false"}, text) {
		return badSetting("JOURNAL", text, "on or off")
	}
	s.Policy, s.Workspace = cmp.Or(s.Policy, s.get("POLICY")), cmp.Or(s.Workspace, s.get("WORKSPACE"))
	var milliseconds int64
	for name, limit := range map[string]*int64{
		"MAX_OPS": &s.Most.Operations, "MAX_FILES": &s.Most.Files, "MAX_PROCS": &s.Most.Programs, "MAX_NET": &s.Most.Requests,
		"TIMEOUT_MS": &milliseconds, "MAX_OUTPUT_BYTES": &s.Output, "JOURNAL_MAX_MB": &s.JournalMB, "JOURNAL_MAX_FILE_MB": &s.JournalFileMB,
	} {
		if text := s.get(name); text != "" {
			var err error
			if *limit, err = strconv.ParseInt(strings.TrimSpace(text), 10, 40); err != nil || *limit <= 0 {
				return badSetting(name, text, "a whole number above 0")
			}
		}
	}
	s.Timeout = time.Duration(milliseconds) * time.Millisecond
	for name, instead := range map[string]string{
		"APPROVE_ALL": "use --policy permissive", "AUDIT_KEY": "put the key in a file, and name that in " + prefix + "AUDIT_KEY_FILE",
	} {
		if s.get(name) != "" {
			return diag.New(diag.Unimplemented, "%s%s is not supported", prefix, name).WithHint("%s", instead)
		}
	}
	return nil
}

func badSetting(name, text, expected string) error {
	return misconfigured("%s%s is %q, but must be %s", prefix, name, text, expected)
}

// misconfigured makes the error for a gate that cannot start as it was asked to.
func misconfigured(format string, args ...any) *diag.Error {
	e := diag.New(diag.BadArg, format, args...)
	e.Status = 2
	return e
}

func (s *Settings) get(name string) string { return lookup(s.Env, prefix+name) }

func lookup(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if len(entry) > len(name) && entry[len(name)] == '=' && strings.HasPrefix(entry, name) {
			return entry[len(name)+1:]
		}
	}
	return ""
}

func (s *Settings) list(name string) []string {
	return strings.FieldsFunc(s.get(name), func(r rune) bool { return r == ',' || r == ' ' })
}

// Holds reports whether the session is held to anything, as opposed to being counted or recorded at most.
func (s *Settings) Holds() bool {
	return s.Agent && !s.Sandbox || s.Policy != "" || s.Workspace != "" || s.get("NET_ALLOW") != ""
}

func (s *Settings) isOn() bool { return s.Holds() || s.Most != (Counts{}) || s.get("AUDIT_LOG") != "" }

// Principal gives whose roles and grants apply, or "".
func (s *Settings) Principal() string { return s.get("PRINCIPAL") }

// Redacts reports whether secrets are taken out of the session's output.
func (s *Settings) Redacts() bool { return s.Agent && !s.Sandbox && s.get("REDACT") != "off" }

// hidesSecrets reports whether secret variables and files are kept from the script.
func (s *Settings) hidesSecrets() bool {
	return (s.Agent || s.Policy != "" && s.Policy != "permissive") && s.get("SECRETS") != "allow"
}

// Redactor gives what takes secrets out of text.
func (s *Settings) Redactor() *secret.Redactor {
	var known []string
	for _, entry := range s.Env {
		if name, text, _ := strings.Cut(entry, "="); secret.IsName(name) {
			known = append(known, text)
		}
	}
	return secret.NewRedactor(known)
}

func (s *Settings) home() string { return cmp.Or(lookup(s.Env, "HOME"), lookup(s.Env, "USERPROFILE")) }

func (s *Settings) abs(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.Dir, path)
}

// State gives the state folder.
func (s *Settings) State() (state.Dir, error) {
	if s.Sandbox {
		return "", errNoState()
	}
	dir := s.abs(s.get("STATE_DIR"))
	switch base := cmp.Or(lookup(s.Env, "XDG_STATE_HOME"), lookup(s.Env, "LOCALAPPDATA")); {
	case dir != "":
	case filepath.IsAbs(base):
		dir = filepath.Join(base, "ish")
	case filepath.IsAbs(s.home()):
		dir = filepath.Join(s.home(), ".local", "state", "ish")
	default:
		return "", misconfigured("ish has nowhere to keep its state, as HOME is not set").WithHint("set %sSTATE_DIR", prefix)
	}
	return state.Dir(resolve(dir, false)), nil
}

func errNoState() error {
	return diag.New(diag.Unimplemented, "a sandbox has no journal, handles, approvals or audit log").
		WithHint("an overlay mount leaves the real files as they are")
}

// isOperators reports whether a variable configures the gate. Scripts and their programs see none of those.
func isOperators(name string) bool {
	name, ours := strings.CutPrefix(name, prefix)
	return ours && (strings.HasPrefix(name, "MAX_") || strings.HasPrefix(name, "AUDIT_") || strings.HasPrefix(name, "JOURNAL") ||
		strings.HasPrefix(name, "TRIAL") || slices.Contains([]string{
		"MODE", "AGENT", "POLICY", "WORKSPACE", "APPROVE", "STATE_DIR", "NET_ALLOW", "PRINCIPAL", "RBAC_CONFIG",
		"TIMEOUT_MS", "REDACT", "SECRETS", "CHILD_ENV_KEEP", "SESSION", "SESSION_DIR",
	}, name))
}
