package agentapi

import (
	"encoding/json"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/ontology"
	"github.com/ish-lang/ish/internal/serve"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib"
)

// request gives the code that an action runs. Only its code and its predicates are code already; all else stays data.
func (a action) request() (r serve.Request, err error) {
	r.Script = serve.Script(a.Language, a.Code)
	switch a.Action {
	case "call":
		var d *builtin.Decl
		if d, err = findBuiltin(a.Builtin); err == nil {
			r.Builtin = d.FunctionName()
			r.Script.Source, err = ontology.Call(d, a.Args)
		}
	case "pipeline":
		r.Script.Source, err = pipelineSource(a.Input, a.Steps)
	}
	return r, err
}

func findBuiltin(name string) (*builtin.Decl, error) {
	return ontology.Find(stdlib.Library(), strings.ReplaceAll(name, toolDot, "."))
}

func pipelineSource(input json.RawMessage, steps []step) (string, error) {
	if len(steps) == 0 {
		return "", diag.New(diag.BadArg, "the pipeline has no steps").WithHint(`give some, such as [{"builtin": "ls"}]`)
	}
	var stages []string
	if !isAbsent(input) {
		literal, err := ontology.Literal(input)
		if err != nil {
			return "", err
		}
		stages = append(stages, "("+literal+")")
	}
	for i, step := range steps {
		more, err := step.stages(len(stages) > 0)
		if err != nil {
			return "", diag.From(err).With("step", i+1)
		}
		stages = append(stages, more...)
	}
	return strings.Join(stages, " | "), nil
}

// stages gives the step's call, and then a stage for its predicate and its fields, unless the builtin takes those itself.
func (s step) stages(piped bool) ([]string, error) {
	d, err := findBuiltin(s.Builtin)
	if err != nil {
		return nil, err
	}
	fields, err := s.fields()
	if err != nil {
		return nil, err
	}
	var call string
	switch wants := piped && wantsFunction(d); {
	case wants && s.Predicate != "":
		call, err = callWith(d, s.Predicate, s.Args)
		s.Predicate = ""
	case wants && len(fields) == 1:
		call, err = callWith(d, "fn(row) => row["+fields[0]+"]", s.Args)
		fields = nil
	case piped:
		call, err = ontology.Stage(d, s.Args)
	default:
		call, err = ontology.Call(d, s.Args)
	}
	stages := []string{call}
	if s.Predicate != "" {
		stages = append(stages, "where("+s.Predicate+")")
	}
	if fields != nil {
		stages = append(stages, "select("+strings.Join(fields, ", ")+")")
	}
	return stages, err
}

// fields gives the names in Select as literals.
func (s step) fields() (literals []string, err error) {
	if isAbsent(s.Select) {
		return nil, nil
	}
	names := []string{""}
	if json.Unmarshal(s.Select, &names[0]) != nil && json.Unmarshal(s.Select, &names) != nil {
		return nil, diag.New(diag.BadArg, "select must be the name of a field, or an array of names")
	}
	for _, name := range names {
		literal, err := value.AppendLiteral(nil, value.String(name), valueLimit(maxValue))
		if err != nil {
			return nil, err
		}
		literals = append(literals, string(literal))
	}
	return literals, nil
}

// wantsFunction reports whether, after a |, a builtin's first argument can be a Function.
func wantsFunction(d *builtin.Decl) bool {
	signature, first := d.AsStage().Parsed(), 0
	if signature.Piped == 0 {
		first = 1
	}
	param := signature.Param(first)
	return param != nil && param.Type.NamesFunction()
}

func callWith(d *builtin.Decl, function string, args json.RawMessage) (string, error) {
	var rest []json.RawMessage
	if !isAbsent(args) && json.Unmarshal(args, &rest) != nil {
		return "", diag.New(diag.BadArg, "args must be an array here, of the arguments after the function").WithHint("%s", d.AsStage().Signature)
	}
	written := []string{function}
	for _, arg := range rest {
		literal, err := ontology.Literal(arg)
		if err != nil {
			return "", err
		}
		written = append(written, literal)
	}
	return d.FunctionName() + "(" + strings.Join(written, ", ") + ")", nil
}
