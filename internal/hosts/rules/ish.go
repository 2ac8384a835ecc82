package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/aish"
)

// behindIsh gives the program that ish or aish is told to run, or the cat that its view stands for, or nil.
func behindIsh(argv []string) []string {
	args := argv[1:]
	switch name := path.Base(argv[0]); {
	case name == "aish":
		args, _ = aish.Translate(args) // bad usage runs nothing
	case name != "ish":
		return nil
	}
	if args = afterFlags(args); len(args) == 0 {
		return nil
	}
	switch operands := afterFlags(args[1:]); args[0] {
	case "aish":
		return args
	case "test", "build", "observe", "exec", "try":
		return operands
	case "view":
		if len(operands) > 0 {
			file, _, _ := strings.Cut(operands[0], ":")
			return []string{"cat", file}
		}
	}
	return nil
}

func afterFlags(args []string) []string {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		flag := args[0]
		if args = args[1:]; flag == "--" {
			break
		}
		if len(args) > 0 && slices.Contains([]string{"--timeout", "--policy", "--workspace", "--budget", "--memory-limit", "--limit"}, flag) {
			args = args[1:]
		}
	}
	return args
}
