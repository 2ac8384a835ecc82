package process

import (
	"math"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var table = []*builtin.Decl{
	{
		Signature: "ps() -> Array<{pid: Int, ppid: Int, name: String, user: String, cpu: Float, memory: Int, started: Int, command: String}>",
		Effects:   effect.ReadLocal,
		Summary:   "Lists the machine's processes, in order of id.",
		Detail: "`cpu` is the percentage of one processor used over the life of the process, `memory` is resident bytes, " +
			"and `started` is in Unix seconds.",
		Example: `let largest = ps() | sort_by("memory", "desc") | first
largest.pid > 0  #=> true`,
		Run: ps,
	},
}

var processShape = value.NewShape("pid", "ppid", "name", "user", "cpu", "memory", "started", "command")

func ps(c *builtin.Context, _ []value.Value) (value.Value, error) {
	processes, err := c.Host.Processes()
	rows := make([]value.Value, len(processes))
	for i, p := range processes {
		rows[i] = processShape.New(value.Int(p.PID), value.Int(p.PPID), value.String(p.Name), value.String(p.User),
			value.Float(math.Round(p.CPU*10)/10), value.Int(int64(p.Memory)), value.Int(p.Started.Unix()), value.String(p.Command))
	}
	return value.Array(rows), err
}
