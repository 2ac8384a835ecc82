package format

import (
	"github.com/ish-lang/ish/internal/aecon"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var aeconDecls = []*builtin.Decl{
	{
		Signature: "aecon(value: Any) -> String",
		Effects:   effect.Pure,
		Summary:   "Writes a value as AECON, the lossless format in few tokens that agents are shown.",
		Detail:    "Records in an Array become a table, and lines that start with @ say once what its rows share. A Function is an error.",
		Example: `aecon([{name: "a", size: 1, kind: "x"}, {name: "b", size: 2, kind: "x"}])  #=> "name\tsize\n@const kind=x\na\t1\nb\t2"
aecon({a: 1, b: [2.0, "x"]})  #=> "{a=1 b=[2.0,x]}"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			text, err := aecon.Encode(args[0], c.Budget)
			return value.String(text), err
		},
	},
	{
		Signature: "aecon_decode(text: Text) -> Any",
		Effects:   effect.Pure,
		Summary:   "Reads AECON, giving exactly the value that aecon wrote.",
		Example: `aecon_decode("id\n@delta: id\n1000\n1")  #=> [{id: 1000}, {id: 1001}]
aecon_decode("a\tb\n1\t2\t3")  #!> E_BAD_VALUE line 2`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return parse(c, source{text: args[0]}, func(text string) (value.Value, error) { return aecon.Decode(text, c.Budget) })
		},
	},
}
