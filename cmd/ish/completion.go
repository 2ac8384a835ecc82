package main

import (
	"strings"

	"github.com/spf13/cobra"
)

func newCompletionCommand(s *settings) *cobra.Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print the completion script for bash, zsh, fish or powershell",
		Example: `  source <(ish completion bash)   # in ~/.bashrc; needs the bash-completion package
  source <(ish completion zsh)    # in ~/.zshrc, after compinit
  ish completion fish | source    # in ~/.config/fish/config.fish`,
		ValidArgs: shells,
		RunE: func(command *cobra.Command, args []string) error {
			var script strings.Builder
			var err error
			switch root := command.Root(); strings.Join(args, " ") {
			case "bash":
				err = root.GenBashCompletionV2(&script, true)
			case "zsh":
				err = root.GenZshCompletion(&script)
			case "fish":
				err = root.GenFishCompletion(&script, true)
			case "powershell":
				err = root.GenPowerShellCompletionWithDesc(&script)
			default:
				err = usageError(command, "completion takes one shell: %s", strings.Join(shells, ", "))
			}
			if err != nil {
				return err
			}
			return s.printer().Line(command.Context(), strings.TrimSuffix(script.String(), "\n"))
		},
	}
}
