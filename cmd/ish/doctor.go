package main

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/hosts"
)

// doctorScript asks a session, so that the answer is what any script there would meet.
const doctorScript = `
let s = safety_status()
fn yes(holds) => if holds { "yes" } else { "NO" }
fn classes(verdict) => keys(s.policy) | where(fn(class) => s.policy[class] == verdict) | join(", ")
[
  ["mode", s.mode],
  ["workspace", s.workspace ?? "none, so changes are not confined"],
  ["policy", [s.base, ...s.policy_files] | join(", ")],
  ["allowed", classes("allow")],
  ["asked for", classes("ask")],
  ["denied", classes("deny")],
  ["writable", s.writable | join(", ")],
  ["programs confined", "${yes(s.programs.confined)} (Landlock ABI ${s.programs.landlock})"],
  ["their network closed", yes(s.programs.network_closed)],
  ["their signals scoped", yes(s.programs.signals_scoped)],
  ["secrets hidden", yes(s.hides_secrets)],
  ["output redacted", yes(s.redacts)],
  ["runs can be undone", yes(s.journal)],
  ["audit log", s.audit_log ?? "none"],
  ...(s.programs.limits | map(fn(limit) => ["limit", limit])),
]
  | where(fn(row) => row[1] != "")
  | map(fn(row) => pad_right(row[0], 22) + row[1])
  | join("\n")`

func newDoctorCommand(s *settings) *cobra.Command {
	var agents bool
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Say what the effect gate really enforces here",
		Long: `Say what the effect gate really enforces here.

With no flag or variable that turns the gate on, it reports on agent mode.
With --agents it sends a command through the hook of each coding agent that is set up.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			gate, err := s.gate()
			if err != nil {
				return err
			}
			if agents {
				return s.examineAgents(command.Context(), gate)
			}
			script := ish.Script{Name: "doctor", Source: doctorScript}
			if s.agent = s.agent || !gate.Holds(); s.json {
				script.Source = "safety_status()"
			}
			return s.report(script)
		},
	}
	command.Flags().BoolVar(&s.json, "json", false, "print the report as JSON")
	command.Flags().BoolVar(&agents, "agents", false, "prove that the commands of coding agents pass through ish")
	s.addGateFlags(command)
	return command
}

func (s *settings) examineAgents(ctx context.Context, gate guard.Settings) error {
	report, failure := hosts.Examine(ctx, gate)
	lines := report.Lines()
	if s.json {
		text, _ := json.Marshal(report) // it has only strings and Bools
		lines = []string{string(text)}
	}
	return cmp.Or(s.printLines(ctx, lines), failure)
}
