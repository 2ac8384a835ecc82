package ish

import (
	"fmt"
	"strings"

	"github.com/ish-lang/ish/internal/ontology"
)

// prompt tells a model what the session has, and what it lacks.
func (s *Session) prompt(o Options) string {
	var p strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&p, format+"\n", args...) }
	dir, _ := s.Place()
	line("The shell tool runs Bash, or Zsh, PowerShell or ish if you name that language. It starts in %s.", dir)
	line("Each language keeps its variables and functions between calls. Only the start and end of long output are shown.")
	if box := o.Sandbox; box != nil {
		line("It is a sandbox whose files are in memory.")
		for _, m := range s.sandbox.Mounts() {
			line("%s is a real folder: %s.", m.At, [...]string{ReadOnly: "read-only", ReadWrite: "changes are real", Overlay: "changes stay in the sandbox"}[m.Mode])
		}
		line("Beside the shells' builtins there are only these programs, and no others can be installed: %s.",
			strings.Join(append(o.programNames(), box.Programs...), " "))
		if len(box.Hosts) == 0 {
			line("There is no network.")
		} else {
			line("HTTP reaches only %s.", strings.Join(box.Hosts, ", "))
		}
	} else if s.gate().Holds() {
		line("A policy holds it. Do not work around a refusal; only the user can grant E_NEEDS_APPROVAL.")
	}
	if s.limits.Time > 0 {
		line("A call may take %v.", s.limits.Time)
	}
	if len(o.Commands) > 0 {
		line("\nThe application adds these commands:")
	}
	for _, c := range o.Commands {
		line("- %s: %s", c.Name, c.Summary)
	}
	if len(o.Builtins) == 0 {
		return p.String()
	}
	line("\nIt adds these functions, which only the language ish can call:")
	for _, b := range o.Builtins {
		line("- %s: %s", b.Signature, b.Summary)
	}
	line("\n%s", ontology.Language())
	return p.String()
}
