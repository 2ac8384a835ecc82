package guard

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/policy"
)

// A confined ish cannot reach the journal or the handles, and an agent whose every command is hooked has no other.
// So the ish that such a command starts is a delegate: the kernel does not confine it, but it starts the same gate for
// itself. It gets the operator's environment rather than the script's, and refuses the flags that choose another gate.

// hookedVariable marks a hooked command and its delegates. It holds, as JSON, the variables that the caller's script had set.
const hookedVariable = "HOOKED"

func (s *Settings) isHooked() bool { return s.get(hookedVariable) != "" }

// HookedEnv gives the variables that make ish run an agent's command in the workspace. Where that has no policy, it is contained.
func (s *Settings) HookedEnv() map[string]string {
	env := map[string]string{prefix + hookedVariable: "[]", prefix + "MODE": "agent", prefix + "WORKSPACE": s.abs(s.Workspace)}
	if s.Policy == "" && !s.hasPolicy() {
		env[prefix+"POLICY"] = "contained"
	}
	return env
}

// hasPolicy counts a trusted policy whose file is gone, or else removing the file would lift it.
func (s *Settings) hasPolicy() bool {
	kept, _ := s.State() // starting the gate reports what is wrong with it
	for dir := resolve(s.abs(s.Workspace), false); ; dir = filepath.Dir(dir) {
		for _, name := range policyNames() {
			path := filepath.Join(dir, name)
			if _, trusted, _ := kept.Trusted(path); trusted || exists(path) {
				return true
			}
		}
		if dir == filepath.Dir(dir) {
			return false
		}
	}
}

// delegate gives the command line of the delegate that an action starts, or nil if it starts none.
// Its first argument is always one of the commands that do nothing but through a session.
func (g *Guard) delegate(a host.Action) []string {
	if !g.isHooked() || filepath.Base(a.Argv[0]) != "ish" {
		return nil
	}
	self, err := os.Executable()
	if self = resolve(self, false); err != nil || self != resolve(a.Program, false) || g.isWritable(self) {
		return nil
	}
	switch args := a.Argv[1:]; {
	case len(args) > 0 && slices.Contains([]string{"run", "undo", "redo", "journal"}, args[0]):
		return append([]string{self}, args...)
	case len(args) == 0, args[0] == "-", strings.HasSuffix(args[0], ".ish"), strings.HasPrefix(args[0], "-") && slices.Contains(args, "-c"):
		return append([]string{self, "run"}, args...)
	}
	return nil
}

func (g *Guard) delegateEnv(scripts []string) []string {
	set := slices.DeleteFunc(slices.Clone(scripts), func(entry string) bool {
		return strings.HasPrefix(entry, prefix) || slices.Contains(g.startEnv, entry)
	})
	encoded, _ := json.Marshal(set) // strings always encode
	env := override(slices.Clone(g.Env), prefix+hookedVariable+"="+string(encoded), prefix+"STATE_DIR="+string(g.state))
	// It starts in a folder of the script's choice, so nothing may be found from there.
	paths := []string{prefix + "AUDIT_LOG", prefix + "AUDIT_KEY_FILE", prefix + "RBAC_CONFIG", prefix + "SESSION_DIR", "TMPDIR"}
	if _, isBase := policy.ParseBase(g.Policy); !isBase {
		paths = append(paths, prefix+"POLICY")
	}
	for _, name := range paths {
		env = override(env, name+"="+g.abs(lookup(env, name)))
	}
	return env
}

// withCallersEnv gives a delegate's script the variables that its caller had set. The gate does not go by them.
func (g *Guard) withCallersEnv(env []string) []string {
	var set []string
	if !g.isHooked() || json.Unmarshal([]byte(g.get(hookedVariable)), &set) != nil {
		return env
	}
	return override(slices.Clone(env), set...)
}
