package hosts

import (
	_ "embed"
	"slices"

	"github.com/ish-lang/ish/internal/diag"
)

var (
	//go:embed text/instructions.md
	instructions string
	//go:embed text/policy.yaml
	containedPolicy string
	//go:embed text/opencode.js
	openCodePlugin string
)

const description = "description: How to get short test, build and repository output, undo shell commands and read refusals in a project that uses ish.\n"

func skillFile() string { return "---\nname: ish\n" + description + "---\n\n" + instructions }

func cursorRule() string { return "---\n" + description + "alwaysApply: true\n---\n\n" + instructions }

// SkillNames lists what [Skill] takes.
func SkillNames() []string { return slices.Insert(Names(), 0, "generic") }

// Skill gives the instructions in the form that a host reads, or as plain Markdown for "generic".
func Skill(name string) (string, error) {
	switch name {
	case "generic":
		return instructions, nil
	case "cursor":
		return cursorRule(), nil
	}
	if _, err := Find(name); err != nil {
		return "", diag.From(err).Suggest(name, SkillNames())
	}
	return skillFile(), nil
}
