package pwsh

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func outputDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "pwsh.write(output: Stream | Any) -> Null",
			Effects:   effect.Pure,
			Summary:   "Sends a value, unrolled, or all that a command gives, to wherever output is going.",
			Example:   "pwsh.value(fn() { pwsh.write(1) })  #=> 1",
			Run:       acting(func(r *engine.Runspace, args []value.Value) error { return r.Write(args[0]) }),
		},
		{
			Signature: "pwsh.value(output: Stream | Function | Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "The output of a command, or of a function's statements, as nothing, one item or an array: `$( … )`.",
			Example:   "pwsh.value(pwsh.write_output(\"a\"))  #=> \"a\"",
			Run:       giving(func(r *engine.Runspace, args []value.Value) (ps.Value, error) { return r.Value(args[0]) }),
		},
		{
			Signature: "pwsh.array(output: Stream | Function | Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "The same, always as an array: `@( … )`.",
			Example:   "pwsh.array(pwsh.write_output(\"abc\")).Length  #=> 1",
			Run: giving(func(r *engine.Runspace, args []value.Value) (ps.Value, error) {
				items, err := r.Gather(args[0])
				return ps.NewArray(items...), err
			}),
		},
		{
			Signature: "pwsh.redirect(output: Stream | Function | Any, operator: String, path: Any) -> Stream<Any>",
			Effects:   effect.ReadLocal | effect.WriteLocal,
			Targets:   []builtin.Target{{Param: "path", Classes: effect.WriteLocal}},
			Summary:   "Sends a stream of the command before it to a file. The operator is one such as `>`, `2>>` or `*>`.",
			Example:   "\"a\" | pwsh.redirect(\">\", \"out.txt\") | pwsh.write\ncat(\"out.txt\")  #=> \"a\\n\"",
			Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
				return engine.Of(c).Redirect(c, args[0], args[1].Str(), ps.FromIsh(args[2]))
			},
		},
		{
			Signature: "pwsh.discard(output: Stream | Function | Any, operator: String = \">\") -> Stream<Any>",
			Effects:   effect.Pure,
			Summary:   "Drops a stream of the command before it: `2> $null`.",
			Example:   "pwsh.array(pwsh.write_output(1) | pwsh.discard).Length  #=> 0",
			Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
				return engine.Of(c).Redirect(c, args[0], args[1].Str(), nil)
			},
		},
		{
			Signature: "pwsh.merge(output: Stream | Function | Any, operator: String = \"2>&1\") -> Stream<Any>",
			Effects:   effect.Pure,
			Summary:   "Joins another stream of the command before it to its output.",
			Example:   "pwsh.array(pwsh.write_warning(\"low\") | pwsh.merge(\"3>&1\")).Length  #=> 1",
			Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
				return engine.Of(c).Merge(args[0], args[1].Str())
			},
		},
	}
}

func commandDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "pwsh.block(...parts: Function | Record) -> Any",
			Effects:   effect.Pure,
			Summary:   "Makes a script block of a body, a Record that describes it, or both.",
			Detail: "A function that has parameters gets the values of `params` in order or, if there are none, `$_`. " +
				"The Record may have `params`, the functions `begin`, `process`, `end` and `clean`, its `text`, and attributes such as " +
				"`CmdletBinding`. Each parameter may have a `type`, a `default` (a value or a function) and attributes. " +
				"An attribute's value is its argument, an array of them, or a Record of named ones with the others in `args`: " +
				"`{type: \"int\", Parameter: {Mandatory: true}, ValidateRange: [1, 5]}`. One that repeats is numbered: `Parameter2`.",
			Example: "let twice = pwsh.block(fn() => pwsh.var(\"n\") * 2, {params: {n: {type: \"int\"}}})\npwsh.value(pwsh.run(twice, \"4\"))  #=> 8",
			Run:     giving(func(r *engine.Runspace, args []value.Value) (ps.Value, error) { return r.NewBlock(args...) }),
		},
		{
			Signature: "pwsh.function(name: String, body: Function | Any) -> Null",
			Effects:   effect.Pure,
			Summary:   "Defines a function in the current scope, or in the one that its name starts with.",
			Example:   "pwsh.function(\"Get-One\", fn() => 1)\npwsh.value(`get-one`)  #=> 1",
			Run: acting(func(r *engine.Runspace, args []value.Value) error {
				return r.DefineFunction(args[0].Str(), r.FromArgument(args[1]))
			}),
		},
		{
			Signature: "pwsh.param(params: Record, ...parts: Function | Record) -> Null",
			Effects:   effect.ReadLocal,
			Summary:   "Binds the script's arguments to its parameters. The rest is as for `pwsh.block`, and any functions in it are run.",
			Example:   "pwsh.param({Path: {type: \"string\", default: \".\"}})\npwsh.var(\"Path\")  #=> \".\"",
			Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
				return value.Null(), engine.Of(c).BindScript(c, args[0], args[1:])
			},
		},
		{
			Signature: "pwsh.run(command: Function | Any, ...arguments: Function | Any) -> Stream<Any>",
			Effects:   engine.AnyCommand,
			Summary:   "What a command literal becomes: it runs an alias, a function, a cmdlet, a script, a program or a script block.",
			Detail: "A word without quotes is `{word: \"-Force\"}`. It may be a parameter's name, a number, a list with commas or, for a program, a pattern; " +
				"if it is a name that ends in `:`, the next argument is its value. A first word of `.` runs the next in the current scope. " +
				"`{unquoted: x}` is a value that a program may get as a pattern, `{splat: x}` is `@x`, and any other Record holds named arguments.",
			Example: "pwsh.value(pwsh.run(\"echo\", {word: \"-InputObject\"}, {word: \"12\"}))  #=> 12",
			Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
				return engine.Of(c).Command(c, nil, args), nil
			},
			Stage: &builtin.Decl{
				Signature: "pwsh.run(input: Stream | Any, command: Function | Any, ...arguments: Function | Any) -> Stream<Any>",
				Effects:   engine.AnyCommand,
				Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
					return engine.Of(c).Command(c, &args[0], args[1:]), nil
				},
			},
		},
	}
}

// cmdletDecl derives the member for a cmdlet.
func cmdletDecl(cmdlet *engine.Cmdlet) *builtin.Decl {
	name := "pwsh." + cmdlet.Member()
	const rest = "...arguments: Function | Any) -> Stream<Any>"
	return &builtin.Decl{
		Signature: name + "(" + rest,
		Effects:   cmdlet.Effects,
		Narrow:    narrowing(cmdlet),
		Summary:   cmdlet.Summary,
		Example:   cmdlet.Example,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return engine.Of(c).Cmdlet(c, cmdlet, nil, args), nil
		},
		Stage: &builtin.Decl{
			Signature: name + "(input: Stream | Any, " + rest,
			Effects:   cmdlet.Effects,
			Narrow:    narrowing(cmdlet),
			Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
				return engine.Of(c).Cmdlet(c, cmdlet, &args[0], args[1:]), nil
			},
		},
	}
}

func narrowing(cmdlet *engine.Cmdlet) func([]value.Value) effect.Set {
	if cmdlet.Narrow == nil {
		return nil
	}
	return func(args []value.Value) effect.Set {
		var literals []string
		for _, arg := range args {
			if arg.IsString() {
				literals = append(literals, arg.Str())
			}
		}
		return cmdlet.Narrow(literals)
	}
}
