package dotnet

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// memoryThread has no more than access to a machine in memory.
type memoryThread struct {
	builtin.Thread
	handle *host.Handle
}

func (m memoryThread) Access(effect.Set) *host.Handle { return m.handle }

// bareRunspace has no variables and no classes.
type bareRunspace struct {
	ps.Runspace
	places ps.Places
}

func (*bareRunspace) Variable(string) ps.Value { return nil }
func (*bareRunspace) Class(string) *ps.Type    { return nil }
func (*bareRunspace) Strictness() int          { return 0 }
func (r *bareRunspace) Places() *ps.Places     { return &r.places }

func memoryContext(t *testing.T) *ps.Context {
	machine, err := host.New(host.Config{FS: vfs.NewMemory(), Dir: "/tmp"})
	if err != nil {
		t.Fatal(err)
	}
	budget := host.NewBudget(t.Context(), host.Limits{Memory: 1 << 25})
	t.Cleanup(budget.Close)
	handle := machine.Handle(budget, effect.ReadLocal|effect.WriteLocal|effect.Destructive)
	c := &builtin.Context{Host: handle, Budget: budget, Runes: new(value.Runes), Thread: memoryThread{handle: handle}}
	return &ps.Context{Context: c, Runspace: new(bareRunspace)}
}

// constantBlock is a script block that always gives 1.
type constantBlock struct{}

func (constantBlock) Type() *ps.Type { return ps.BlockType }

func (constantBlock) Invoke(_ *ps.Context, _ ps.Invocation, out func(ps.Value) error) error {
	return out(1)
}

func awkwardValues() []ps.Value {
	table := ps.NewTable(nil)
	table.Set("self", table)
	cycle := ps.NewArray(nil)
	cycle.Items[0] = cycle
	return []ps.Value{
		nil, true, 0, 0, 1, 1, 2, -1, 16, math.MaxInt32, math.MinInt32, int64(math.MinInt64), 2.5, math.NaN(), math.Inf(-1), ps.NewDecimal(-3),
		"", "a", "a,é😀", "1.2.3", "(a)|$", "{0,2:N}", "http://a/b/../c?d#e", "x:y", "::1", ps.Char(0xD83D),
		ps.NewArray(), ps.NewArray(2, 1), ps.NewArray(nil, "b"), ps.Bytes([]byte{1, 2, 3, 4}), cycle, table, ps.NewObject(nil, "a", 1),
		ps.IntType, constantBlock{}, byOrdinal, Encoding{}, &ps.Ref{Get: func() ps.Value { return nil }, Set: func(ps.Value) error { return nil }},
	}
}

// Every constructor and member is used with awkward arguments, and so is every member of what those give.
func TestNoMemberPanics(t *testing.T) {
	const attempts, samplesOfType = 60, 3
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 24))
	Define()
	c, random := memoryContext(t), rand.New(rand.NewPCG(1, 2))
	receivers, seen := awkwardValues()[1:], map[*ps.Type]int{}
	try := func(name string, least, most int, use func(args []ps.Value) (ps.Value, error)) {
		var args []ps.Value
		defer func() {
			if reason := recover(); reason != nil {
				t.Errorf("%s with %s: %v\n%s", name, describe(args), reason, debug.Stack())
			}
		}()
		pool := awkwardValues()
		for range attempts {
			args = make([]ps.Value, least+random.IntN(max(most-least, 0)+1))
			for i := range args {
				args[i] = pool[random.IntN(len(pool))]
			}
			v, err := use(slices.Clone(args))
			if err != nil {
				v = nil
			}
			if of := cmp.Or(ps.TypeOf(v).Generic, ps.TypeOf(v)); !ps.IsNull(v) && seen[of] < samplesOfType {
				receivers, seen[of] = append(receivers, v), seen[of]+1
			}
			if most == 0 {
				return
			}
		}
	}
	useMembers := func(of *ps.Type, self ps.Value, static bool) {
		for _, m := range of.Overloads() {
			name := of.Name + "." + m.Name
			switch {
			case m.Static != static || m.Name == "Sleep":
			case m.Run != nil:
				most := m.Most
				if most < 0 {
					most = m.Least + 2
				}
				try(name, m.Least, most, func(args []ps.Value) (ps.Value, error) { return m.Run(c, self, args) })
			case m.Get != nil:
				try(name, 0, 0, func([]ps.Value) (ps.Value, error) { return m.Get(c, self) })
			}
		}
	}
	for _, of := range ps.Types() {
		if _, arity, isGeneric := strings.Cut(of.Name, "`"); isGeneric {
			of = ps.Instance(of, slices.Repeat([]*ps.Type{ps.StringType}, int(arity[0]-'0'))...)
		}
		try(of.Name+".new", 0, 3, func(args []ps.Value) (ps.Value, error) { return ps.New(c, of, args...) })
		try("a cast to "+of.Name, 1, 1, func(args []ps.Value) (ps.Value, error) { return ps.Convert(c, args[0], of) })
		useMembers(of, of, true)
	}
	for i := 0; i < len(receivers); i++ {
		for of := ps.TypeOf(receivers[i]); of != nil; of = of.Parent() {
			useMembers(cmp.Or(of.Generic, of), receivers[i], false)
		}
	}
}

func describe(args []ps.Value) (text string) {
	for _, arg := range args {
		spelled, _ := ps.ToString(nil, arg)
		text += fmt.Sprintf(" [%s]%q", ps.TypeOf(arg), spelled)
	}
	return text
}
