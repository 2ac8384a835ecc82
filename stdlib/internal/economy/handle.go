package economy

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var handles = []*builtin.Decl{
	{
		Signature: "handle(id: String) -> Any",
		Effects:   effect.ReadLocal,
		Slight:    true,
		Summary:   "Gives the whole of a result that agent mode showed as `@handle`.",
		Example:   `handle("h1") | take(5)  #!> E_BAD_ARG there is no handle`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return c.Script.Handles.Get(args[0].Str(), c.Budget)
		},
	},
	{
		Signature: "handles() -> Array<{id: String, shape: String, items: Int, bytes: Int}>",
		Effects:   effect.ReadLocal,
		Slight:    true,
		Summary:   "Lists the handles that are kept, oldest first.",
		Example:   "handles()  #=> []",
		Run: func(c *builtin.Context, _ []value.Value) (value.Value, error) {
			all, err := c.Script.Handles.List()
			shape, rows := value.NewShape("id", "shape", "items", "bytes"), make([]value.Value, len(all))
			for i, info := range all {
				rows[i] = shape.New(value.String(info.ID), value.String(info.Shape), value.Int(info.Items), value.Int(info.Bytes))
			}
			return value.Array(rows), err
		},
	},
	{
		Signature: "handle_drop(id: String) -> Bool",
		Effects:   effect.WriteLocal,
		Slight:    true,
		Summary:   "Removes a handle, and says whether there was one.",
		Example:   `handle_drop("h1")  #=> false`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			dropped, err := c.Script.Handles.Drop(args[0].Str())
			return value.Bool(dropped), err
		},
	},
}
