package guard

import (
	"path/filepath"
)

// HookedEnv gives the variables that make ish run an agent's command in the workspace. Where that has no policy, it is contained.
func (s *Settings) HookedEnv() map[string]string {
	env := map[string]string{prefix + "MODE": "agent", prefix + "WORKSPACE": s.abs(s.Workspace)}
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
