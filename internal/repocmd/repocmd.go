// Package repocmd has the command lines of ish tree, view, search, status, diff and inspect, and the text that they print.
//
// Each is a call of a builtin in the repo module. Both the ish program and an ish inside a script run them from here.
package repocmd

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ish-lang/ish/internal/value"
)

// A Command is one subcommand.
type Command struct {
	Name, Operands, Short string
	// Describe gives the lines that stand for the builtin's result.
	Describe func(result value.Value) []string

	least, most int // operands
	limit       string
	switches    []toggle
}

// A toggle is a flag that sets one of the builtin's options.
type toggle struct{ name, letter, option, usage string }

// All gives the commands.
func All() []Command {
	noIgnore := toggle{"no-ignore", "", "ignore: false", "include what .gitignore names, installed packages and caches"}
	return []Command{{
		Name: "tree", Operands: "[DIR]", Short: "Map a project's folders", Describe: describeTree,
		most: 1, limit: "folders", switches: []toggle{noIgnore},
	}, {
		Name: "view", Operands: "FILE[:A-B]", Short: "Show a short file, a range of lines, or a long file's outline", Describe: describeView,
		least: 1, most: 1, limit: "lines",
	}, {
		Name: "search", Operands: "PATTERN [PATH...]", Short: "Count and show the lines of a project that match", Describe: describeSearch,
		least: 1, most: math.MaxInt, limit: "files", switches: []toggle{
			{"ignore-case", "i", "ignore_case: true", "match either case"},
			{"fixed-strings", "F", "fixed: true", "PATTERN is plain text, not a regular expression"},
			{"word-regexp", "w", "word: true", "match only whole words"},
			noIgnore,
		},
	}, {
		Name: "status", Short: "Show Git's branch and changed files", Describe: describeStatus, limit: "files",
	}, {
		Name: "diff", Operands: "[REVISION] [FILE...]", Short: "Count Git's changes by file, or show those of some files", Describe: describeDiff,
		most: math.MaxInt, limit: "files and lines", switches: []toggle{
			{"staged", "", "staged: true", "compare what is staged with the last commit"},
			{"cached", "", "staged: true", "the same as --staged"},
		},
	}, {
		Name: "inspect", Short: "Take a first look at a project", Describe: describeInspection,
	}}
}

// AddFlags declares the command's own flags.
func (c Command) AddFlags(flags *pflag.FlagSet) {
	if c.limit != "" {
		flags.Uint32("max", 0, "show at most `N` "+c.limit+"; 0 shows everything")
	}
	for _, s := range c.switches {
		flags.BoolP(s.name, s.letter, false, s.usage)
	}
}

// Call gives the code for a parsed command line. The operands must be its args(), so that they are never read as code.
func (c Command) Call(flags *pflag.FlagSet, operands []string) (string, error) {
	if len(operands) < c.least || len(operands) > c.most {
		return "", fmt.Errorf("expected: %s", strings.TrimSpace("ish "+c.Name+" "+c.Operands))
	}
	var arguments, options []string
	for i := range operands {
		arguments = append(arguments, fmt.Sprintf("args()[%d]", i))
	}
	if len(operands) == 0 && c.most == 1 {
		arguments = []string{`"."`}
	}
	if flags.Changed("max") {
		options = append(options, "limit: "+flags.Lookup("max").Value.String())
	}
	for _, s := range c.switches {
		if on, _ := flags.GetBool(s.name); on && !slices.Contains(options, s.option) {
			options = append(options, s.option)
		}
	}
	if len(options) > 0 {
		arguments = append(arguments, "{"+strings.Join(options, ", ")+"}")
	}
	return "repo." + c.Name + "(" + strings.Join(arguments, ", ") + ")", nil
}
