package discovery

import (
	"github.com/ish-lang/ish/internal/aecon"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/tokens"
	"github.com/ish-lang/ish/internal/value"
)

var sessions = []*builtin.Decl{
	{
		Signature: "sess_open() -> {session: String, active: Int}",
		Effects:   effect.ReadLocal,
		Slight:    true,
		Summary:   "Starts a session, which has variables and functions of its own.",
		Detail:    "It shares the directory, the environment, the policy and the budget. Up to 64 may be open.",
		Example:   `sess_open()  #=> {session: "sess_1", active: 1}`,
		Run: func(c *builtin.Context, _ []value.Value) (value.Value, error) {
			id, active, err := c.Script.Sessions.Open(c.Script.NewEvaluator())
			return value.NewShape("session", "active").New(value.String(id), value.Int(active)), err
		},
	},
	{
		Signature: "sess_eval(session: String, code: String) -> Any",
		Effects:   effect.All,
		Summary:   "Runs code in a session, where its definitions last, and gives its value.",
		Example: `let {session} = sess_open()
sess_eval(session, "let x = 6")
sess_eval(session, "x * 7")  #=> 42`,
		Run: evaluate,
	},
	{
		Signature: "sess_usage(session: String) -> {session: String, evals: Int, tokens_in: Int, tokens_out: Int, tokens_total: Int}",
		Effects:   effect.ReadLocal,
		Slight:    true,
		Summary:   "Counts a session's calls, and the tokens of their code and of their results as AECON.",
		Example: `let {session} = sess_open()
sess_eval(session, "6 * 7")
sess_usage(session)  #=> {session: "sess_1", evals: 1, tokens_in: 4, tokens_out: 1, tokens_total: 5}`,
		Run: usage,
	},
	{
		Signature: "sess_close(session: String) -> {session: String, closed: Bool}",
		Effects:   effect.ReadLocal,
		Slight:    true,
		Summary:   "Ends a session, and forgets its definitions.",
		Example:   `sess_close(sess_open().session).closed  #=> true`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return value.NewShape("session", "closed").New(args[0], value.Bool(true)), c.Script.Sessions.Close(args[0].Str())
		},
	},
}

func evaluate(c *builtin.Context, args []value.Value) (value.Value, error) {
	session, err := c.Script.Sessions.Lock(args[0].Str())
	if err != nil {
		return value.Null(), err
	}
	defer session.Unlock()
	session.Evals++
	session.TokensIn += tokens.Count(args[1].Str())
	result, err := session.Evaluate(args[1].Str(), c.Budget)
	if err != nil || result.IsNull() {
		return value.Null(), err
	}
	shown, err := aecon.Encode(result, c.Budget)
	session.TokensOut += tokens.Count(shown)
	return result, err
}

func usage(c *builtin.Context, args []value.Value) (value.Value, error) {
	s, err := c.Script.Sessions.Lock(args[0].Str())
	if err != nil {
		return value.Null(), err
	}
	defer s.Unlock()
	return value.NewShape("session", "evals", "tokens_in", "tokens_out", "tokens_total").New(
		args[0], value.Int(s.Evals), value.Int(s.TokensIn), value.Int(s.TokensOut), value.Int(s.TokensIn+s.TokensOut)), nil
}
