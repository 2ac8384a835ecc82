package ish

import (
	"context"
	"path"
	"slices"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/check"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/forecast"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/load"
	"github.com/ish-lang/ish/internal/policy"
	"github.com/ish-lang/ish/internal/policy/profile"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/transpile/pwsh"
	"github.com/ish-lang/ish/transpile/sh"
)

const explanationVersion = 1

// Explain tells what a script may do, and the verdict on each thing, without running it. Where the session is held to
// no policy, the verdicts are those of agent mode; a [Sandbox] has none. Any error is an [*Error].
func (s *Session) Explain(ctx context.Context, script Script) (Explanation, error) {
	budget := host.NewBudget(ctx, s.limits)
	defer budget.Close()
	record, err := s.gate().explain(s.host.Handle(budget, effect.ReadLocal), script, nil)
	explanation := Explanation{Record: Value(record)}
	if err == nil {
		err = explanation.Record.Decode(&explanation)
	}
	return explanation, newError(err)
}

// Check looks at a script as [Session.Eval] would get it, and runs nothing. It gives a Record with the `findings` that
// `ish check` has for ish code, and the Record of an [Explanation] as `effects`, which is null if the script cannot be compiled.
func (s *Session) Check(ctx context.Context, script Script) (Value, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	budget := host.NewBudget(ctx, s.limits)
	defer budget.Close()
	files := s.host.Handle(budget, effect.ReadLocal)
	source, language, err := script.read(files)
	if err != nil {
		return Value{}, newError(err)
	}
	var findings []*check.Finding
	if language == "ish" {
		if file, err := grammar.Parse(source); err == nil { // or else explain reports it
			options := resolve.Options{Library: s.library(), Import: load.New(files).Import, Scope: new(s.scope)}
			findings = check.Program(resolve.File(file, options)).Findings
		}
	}
	effects, err := s.gate().explain(files, script, new(s.scope))
	if err != nil && !slices.ContainsFunc(findings, func(f *check.Finding) bool { return f.Severity == check.Error }) {
		findings = append(findings, &check.Finding{Error: diag.From(err), Severity: check.Error})
	}
	return Value(value.NewShape("findings", "effects").New(check.Data(findings), effects)), nil
}

// A gate adds to the guard's office what needs a compiler.
type gate struct {
	guard.Office
	commands []Command
}

func (g gate) Explain(files *host.Handle, code, language string) (value.Value, error) {
	return g.explain(files, Script{Name: "<code>", Source: code, Language: language}, nil)
}

func (g gate) explain(files *host.Handle, script Script, scope *resolve.Scope) (value.Value, error) {
	programs, err := g.compileAll(files, script, scope)
	if err != nil {
		return value.Null(), err
	}
	judge, note := g.Guard, value.Null()
	if g.Sandbox {
		note = value.String("there are no verdicts, as a sandbox has no policy")
	} else if !g.Holds() {
		settings := *g.Settings
		settings.Agent = true
		if judge, err = guard.New(settings, &host.Config{}); err != nil {
			note = value.String("there are no verdicts, as agent mode would not start: " + diag.From(err).Message)
		}
		defer judge.Close()
	}
	reader := forecast.Reader{Library: g.Library(), Shell: compileFragment}
	var classes effect.Set
	var items []value.Value
	strictest := 0
	for _, program := range programs {
		foreseen := reader.Read(program)
		classes |= foreseen.Classes
		for _, item := range g.withDeclared(foreseen.Items) {
			classes |= item.Classes
			verdict, rule := verdictOn(judge, files, item)
			strictest = max(strictest, slices.Index(verdicts[:], verdict))
			items = append(items, itemRecord(item, verdict, rule))
		}
	}
	return value.NewShape("version", "classes", "verdict", "note", "items").New(
		value.Int(explanationVersion), value.Strings(classes.Names()), value.String(verdicts[strictest]), note, value.Array(items),
	), nil
}

// withDeclared follows each of the embedder's commands with the call that the gate will be asked about.
func (g gate) withDeclared(items []forecast.Item) (all []forecast.Item) {
	for _, item := range items {
		all = append(all, item)
		for _, c := range g.commands {
			if len(item.Argv) > 0 && path.Base(item.Argv[0]) == c.Name && !effect.Set(c.Effects).IsPure() {
				all = append(all, forecast.Item{At: item.At, Builtin: c.Name, Classes: effect.Set(c.Effects)})
			}
		}
	}
	return all
}

// compileAll gives the programs that a run of the script would go through.
func (g gate) compileAll(files *host.Handle, script Script, scope *resolve.Scope) (programs []*bytecode.Executable, err error) {
	source, language, err := script.read(files)
	if err != nil {
		return nil, err
	}
	if language == "ish" {
		program, err := compileIsh(source, script.Path, files, g.Library(), scope)
		return append(programs, program), err
	}
	if language == "pwsh" {
		program, _, err := compilePowerShell(source, pwsh.Options{})
		return append(programs, program), err
	}
	if language == "bash" && script.Prelude != "" {
		prelude, err := compileFragment(builtin.ShellCode{Name: "<start-up>", Text: script.Prelude})
		if err != nil {
			return nil, err
		}
		programs = append(programs, prelude)
	}
	translation := sh.Translate(source, sh.Options{Zsh: language == "zsh", Set: script.ShellOptions, Open: programs != nil})
	if translation.Err != nil {
		return nil, translation.Err
	}
	program, err := compileTranslated(translation.File)
	return append(programs, program), err
}

const undecided = "unknown"

var verdicts = [...]string{"allow", undecided, "ask", "deny"} // mildest first

func verdictOn(judge *guard.Guard, files *host.Handle, item forecast.Item) (verdict, rule string) {
	if judge == nil || item.Unknown != "" && len(item.Argv) == 0 {
		return undecided, ""
	}
	v, certain := judge.Preview(files, item), profile.Of(item.Argv)
	switch {
	case v.Decision == policy.Deny && certain.Known: // sudo is denied whatever follows it
	case item.Unknown != "":
		return undecided, ""
	case v.Decision == policy.Allow && certain.Known && item.Classes&^certain.Classes&effect.Network != 0: // as in git $x
		return undecided, ""
	}
	return v.Decision.String(), v.Rule
}

func itemRecord(item forecast.Item, verdict, rule string) value.Value {
	paths := make([]value.Value, len(item.Paths))
	for i, path := range item.Paths {
		paths[i] = value.NewShape("path", "classes").New(value.String(path.Name), value.Strings(path.Classes.Names()))
	}
	line, column := item.At.Source.Position(item.At.Range.Start)
	return value.NewShape("file", "line", "column", "builtin", "classes", "argv", "paths", "hosts", "unknown", "verdict", "rule").New(
		value.String(item.At.Source.Name), value.Int(line), value.Int(column), textOrNull(item.Builtin),
		value.Strings(item.Classes.Names()), value.Strings(item.Argv), value.Array(paths), value.Strings(item.Hosts),
		textOrNull(item.Unknown), value.String(verdict), textOrNull(rule),
	)
}

func textOrNull(text string) value.Value {
	if text == "" {
		return value.Null()
	}
	return value.String(text)
}
