package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/cmd/ish/internal/process"
	"github.com/ish-lang/ish/internal/diag"
)

const stdinName = "<stdin>"

// passesArgs annotates a command that gives the script whatever follows its name or code.
const passesArgs = "passes-args"

// markScriptArgs puts "--" where the script's part of args starts. Cobra would
// otherwise find flags and subcommands in that part.
func markScriptArgs(root *cobra.Command, args []string) []string {
	mark := func(i int) []string { return slices.Insert(slices.Clone(args), i, "--") }
	command := root
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--", i == 0 && strings.HasPrefix(arg, cobra.ShellCompRequestCmd):
			return args
		case arg == "-c", arg == "--"+codeFlag:
			if i+2 < len(args) {
				return mark(i + 2)
			}
			return args
		case strings.HasPrefix(arg, "-c"), strings.HasPrefix(arg, "--"+codeFlag+"="):
			return mark(i + 1)
		case arg != "-" && strings.HasPrefix(arg, "-"):
			if flag := command.Flag(strings.TrimPrefix(arg, "--")); flag != nil && flag.NoOptDefVal == "" {
				i++ // its value
			}
		case command == root && subcommand(root, arg) != nil:
			command = subcommand(root, arg)
			if _, passes := command.Annotations[passesArgs]; !passes {
				return args
			}
		default:
			return mark(i)
		}
	}
	return args
}

// script gives the script that -c, the first argument or standard input holds.
func (s *settings) script(command *cobra.Command, args []string) (ish.Script, error) {
	script, err := s.findScript(command, args)
	if s.shell() == "" {
		return script, err
	}
	switch script.Language = s.shell(); {
	case s.pwsh: // it has neither $0 nor options
	case command.Flags().Changed(codeFlag):
		script.ShellOptions = []string{"command"}
		script.Name, script.Args = cutName("ish", args)
	case script.Path == "":
		script.Name, script.ShellOptions = "ish", []string{"stdin"}
	}
	return script, err
}

func (s *settings) findScript(command *cobra.Command, args []string) (ish.Script, error) {
	switch {
	case command.Flags().Changed(codeFlag):
		return ish.Script{Name: "<code>", Source: s.code, Args: args}, nil
	case len(args) == 0 || args[0] == "-":
		source, err := process.ReadStdin(s.limits)
		return ish.Script{Name: stdinName, Source: source, Args: args[min(1, len(args)):]}, err
	case args[0] == "":
		return ish.Script{}, diag.New(diag.NotFound, "the script's name is empty")
	}
	return ish.Script{Path: args[0], Args: args[1:]}, nil
}
