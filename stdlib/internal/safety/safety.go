// Package safety has the builtins that look at the effect gate, and those by which an operator sets it.
package safety

import (
	"cmp"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

const operators = "It is the operator's: under the gate it is refused, whatever the policy."

// Family is the builtins on the gate.
var Family = builtin.Family{
	Title:   "Safety",
	Summary: "These are about [the effect gate](security.md).",
	Builtins: []*builtin.Decl{
		{
			Signature: "safety_status() -> Record",
			Effects:   effect.ReadLocal,
			Summary:   "Says what is really enforced: the mode, the workspace, the verdict on each class, and whether programs are confined.",
			Example:   `safety_status().policy.exec  #=> "allow"`,
			Run:       func(c *builtin.Context, _ []value.Value) (value.Value, error) { return c.Script.Gate.Status(), nil },
		},
		{
			Signature: "governor_status() -> Record",
			Effects:   effect.ReadLocal,
			Summary:   "Gives each governor's limit, or null, and under the gate how much of it the run has used.",
			Example:   `governor_status().max_procs  #=> null`,
			Run:       func(c *builtin.Context, _ []value.Value) (value.Value, error) { return c.Script.Gate.Governors(), nil },
		},
		{
			Signature: `explain_effects(code: String, language: "ish" | "bash" | "sh" = "ish") -> ` +
				"{version: Int, classes: Array<String>, verdict: String, note: String | Null, items: Array<Record>}",
			Effects: effect.ReadLocal,
			Targets: []builtin.Target{{Classes: effect.ReadLocal}}, // what the code imports
			Summary: "Lists what code may do, with the policy's verdict on each item, and runs none of it.",
			Detail:  "It gives what `ish check --effects --json` prints.",
			Example: `explain_effects("git push", "bash").classes  #=> ["read_local", "network", "exec"]`,
			Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
				return c.Script.Gate.Explain(c.Host, args[0].Str(), args[1].Str())
			},
		},
		{
			Signature: "approve(token: String) -> {token: String, what: String}",
			Effects:   effect.Privileged,
			Summary:   "Grants the request that a refusal named, once.",
			Detail:    operators,
			Example:   `approve("apv_0123456789abcdef")  #!> E_NOT_FOUND`,
			Run:       approve,
		},
		{
			Signature: "rbac_principal() -> String | Null",
			Effects:   effect.ReadLocal,
			Summary:   "Gives whose roles and grants apply, as `IRONSHELL_PRINCIPAL` said when ish started.",
			Example:   `rbac_principal()  #=> null`,
			Run: func(c *builtin.Context, _ []value.Value) (value.Value, error) {
				if principal := c.Script.Gate.Principal(); principal != "" {
					return value.String(principal), nil
				}
				return value.Null(), nil
			},
		},
		{
			Signature: "rbac_grant(user: String, permission: String) -> {user: String, granted: String, changed: Bool}",
			Effects:   effect.Privileged,
			Summary:   "Lets a principal do something without asking in later sessions: `effect:destructive`, `builtin:rm` or `*:*`.",
			Detail:    operators,
			Example:   `rbac_grant("ci", "effect:exec")  #=> {user: "ci", granted: "effect:exec", changed: true}`,
			Run:       permitting("grant", "granted", true),
		},
		{
			Signature: "rbac_revoke(user: String, permission: String) -> {user: String, revoked: String, changed: Bool}",
			Effects:   effect.Privileged,
			Summary:   "Takes back what `rbac_grant` gave.",
			Detail:    operators,
			Example:   "rbac_grant(\"ci\", \"builtin:rm\")\nrbac_revoke(\"ci\", \"builtin:rm\").changed  #=> true",
			Run:       permitting("revoke", "revoked", false),
		},
		{
			Signature: "rbac_can(permission: String, user?: String) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "Says whether a principal, by default the session's, has a permission.",
			Example:   "rbac_grant(\"ci\", \"effect:exec\")\n[rbac_can(\"effect:exec\", \"ci\"), rbac_can(\"effect:exec\")]  #=> [true, false]",
			Run:       can,
		},
		{
			Signature: "audit.log(action: String, target: String, meta?: Record) -> Null",
			Effects:   effect.ReadLocal,
			Summary:   "Adds an entry to the audit log. Its decision is `note`, so it cannot pass for one of the gate's.",
			Example:   `audit.log("deploy", "staging", {by: "ci"})  #!> E_BAD_STATE keeps no audit log`,
			Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
				return value.Null(), c.Script.Gate.Note(args[0].Str(), args[1].Str(), args[2])
			},
		},
		{
			Signature: "audit.query(filter?: {builtin?: String, action?: String, decision?: String, since?: Number}) -> Stream<Record>",
			Effects:   effect.ReadLocal,
			Summary:   "Gives the entries of the audit log, oldest first. `since` is in Unix seconds.",
			Detail:    "With the gate off, it is the log of the starting folder. Only `audit.verify` checks the entries.",
			Example:   `audit.query({decision: "deny"})  #=> []`,
			Run:       query,
		},
		{
			Signature: "audit.verify() -> Int",
			Aliases:   []string{"audit_verify"},
			Effects:   effect.ReadLocal,
			Summary:   "Checks the audit log's chain and gives how many entries it has, or fails at the first that is wrong.",
			Example:   `audit.verify()  #!> E_NOT_FOUND`,
			Run: func(c *builtin.Context, _ []value.Value) (value.Value, error) {
				entries, err := c.Script.Gate.VerifyLog()
				return value.Int(entries), err
			},
		},
	},
}

func approve(c *builtin.Context, args []value.Value) (value.Value, error) {
	var what string
	err := c.Host.Privileged("grant", args[0].Str(), func() (err error) {
		what, err = c.Script.Gate.Approve(args[0].Str())
		return err
	})
	return value.NewShape("token", "what").New(args[0], value.String(what)), err
}

func permitting(op, field string, permitted bool) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		if args[0].Str() == "" {
			return value.Null(), diag.New(diag.BadArg, "the user's name is empty")
		}
		var changed bool
		err := c.Host.Privileged(op, args[1].Str(), func() (err error) {
			changed, err = c.Script.Gate.Permit(args[0].Str(), args[1].Str(), permitted)
			return err
		})
		return value.NewShape("user", field, "changed").New(args[0], args[1], value.Bool(changed)), err
	}
}

func can(c *builtin.Context, args []value.Value) (value.Value, error) {
	var user string
	if args[1].IsString() {
		user = args[1].Str()
	}
	permitted, err := c.Script.Gate.Can(cmp.Or(user, c.Script.Gate.Principal()), args[0].Str())
	return value.Bool(permitted), err
}

func query(c *builtin.Context, args []value.Value) (value.Value, error) {
	filter := args[0]
	fits := func(entry value.Value) bool {
		for _, name := range []string{"builtin", "action", "decision"} {
			if wanted := builtin.Option(filter, name); !wanted.IsNull() && !value.Equal(wanted, builtin.Option(entry, name)) {
				return false
			}
		}
		since := builtin.Option(filter, "since")
		return since.IsNull() || builtin.Option(entry, "time").Number() >= since.Number()
	}
	return value.Stream(func(yield func(value.Value) error) error {
		return c.Script.Gate.EachEntry(func(entry value.Value) error {
			if !fits(entry) {
				return c.Budget.Step(1)
			}
			return yield(entry)
		})
	}).Value(), nil
}
