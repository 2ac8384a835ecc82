package rules

import (
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/tailscale/hujson"
)

// OpenCode reads the permissions of OpenCode, and those of its default agent.
func OpenCode(at Places) ([]Rule, error) {
	global := filepath.Join(at.folder("XDG_CONFIG_HOME", ".config"), "opencode")
	files := []string{global + "/config.json", global + "/opencode.json", global + "/opencode.jsonc", at.Getenv("OPENCODE_CONFIG")}
	files = append(files, at.inProject("opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc")...)
	return gather(append(files, "/etc/opencode/opencode.json", "/etc/opencode/opencode.jsonc"), func(_, text string) (rules []Rule, err error) {
		root, err := JSONC.Parse(text)
		if err != nil {
			return nil, err
		}
		for _, pointer := range []string{"/permission", "/agent/build/permission"} {
			for tool, patterns := range entries(root.Find(pointer)) {
				if tool != "bash" && tool != "*" {
					continue
				}
				for pattern, action := range entries(patterns) {
					decision := decisionNamed(fmt.Sprint(action.Value))
					if pattern == "*" && decision == Ask {
						decision = Allow // OpenCode will ask about the rewritten command
					}
					rules = append(rules, Rule{Decision: decision, text: strconv.Quote(pattern), matches: wildcard(pattern, true)})
				}
			}
		}
		return rules, nil
	})
}

// entries gives an object's members in order. Any other value stands for {"*": value}.
func entries(v *hujson.Value) func(yield func(string, *hujson.Value) bool) {
	return func(yield func(string, *hujson.Value) bool) {
		if v == nil {
			return
		}
		o, isObject := v.Value.(*hujson.Object)
		if !isObject {
			yield("*", v)
			return
		}
		for i, m := range o.Members {
			if !yield(fmt.Sprint(m.Name.Value), &o.Members[i].Value) {
				return
			}
		}
	}
}
