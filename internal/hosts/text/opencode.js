// Written by `ish init`. It has ish run OpenCode's shell commands, and blocks them if ish cannot.
import { execFileSync } from "node:child_process"

export const Ish = async ({ directory }) => ({
  "tool.execute.before": async ({ tool }, { args }) => {
    if (tool !== "bash") return
    const reply = execFileSync("ish", ["hook", "opencode"], {
      input: JSON.stringify({ cwd: directory, tool_name: tool, tool_input: args }),
      env: process.env,
      maxBuffer: Infinity,
    })
    const answer = JSON.parse(reply).hookSpecificOutput
    if (answer.permissionDecision !== "allow") throw new Error(answer.permissionDecisionReason)
    args.command = answer.updatedInput.command
  },
})
