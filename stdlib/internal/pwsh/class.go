package pwsh

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func classDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "pwsh.class(name: String, members: {bases?: Array<String>, properties?: Record, " +
				"constructors?: Array<Record>, methods?: Array<Record>}) -> Null",
			Effects: effect.Pure,
			Summary: "Defines a class. Its base must be defined already; the other types that it names are looked up when they are needed.",
			Detail: "A property is described as a parameter of `pwsh.block` is, and may also be `static` or `hidden`. " +
				"A method has a `name` and a `body`, and may have `params`, the type that it `returns`, `static` and `hidden`. " +
				"What the body returns is the method's result, and what it writes is dropped. " +
				"A constructor has no name, may be `static`, and may have `base`: a function that gives the array of arguments for the base's constructor.",
			Example: `pwsh.class("Box", {
  properties: {Size: {type: "int", default: 2}},
  methods: [{name: "Times", returns: "int", params: {n: {type: "int"}}, body: fn() => pwsh.var("this").Size * pwsh.var("n")}],
})
pwsh.value(pwsh.new_object("Box")).Times("3")  #=> 6`,
			Run: acting(func(r *engine.Runspace, args []value.Value) error { return r.DefineClass(args[0].Str(), args[1]) }),
		},
		{
			Signature: "pwsh.call_base(object: Any, class: String, method: String, ...arguments: Function | Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "Calls a method as a base class has it: `([Base]$this).Method()`.",
			Example: `pwsh.class("Shape", {methods: [{name: "Kind", returns: "string", body: fn() => "shape"}]})
pwsh.class("Disc", {bases: ["Shape"], methods: [{name: "Kind", returns: "string", body: fn() => "disc"}]})
pwsh.call_base(pwsh.value(pwsh.new_object("Disc")), "Shape", "Kind")  #=> "shape"`,
			Run: giving(func(r *engine.Runspace, args []value.Value) (ps.Value, error) {
				return r.CallBase(ps.FromIsh(args[0]), args[1].Str(), args[2].Str(), ps.AllFromIsh(args[3:]))
			}),
		},
		{
			Signature: "pwsh.enum(name: String, members: Record, options?: {flags?: Bool}) -> Null",
			Effects:   effect.Pure,
			Summary:   "Defines an enumeration. A member that is null has the number after the one before it.",
			Example:   "pwsh.enum(\"Level\", {Low: 1, High: null})\npwsh.declare(\"level\", \"Level\", 2)\n\"${pwsh.var(\"level\")}\"  #=> \"High\"",
			Run: acting(func(r *engine.Runspace, args []value.Value) error {
				return r.DefineEnum(args[0].Str(), args[1], builtin.Option(args[2], "flags").IsTrue())
			}),
		},
	}
}
