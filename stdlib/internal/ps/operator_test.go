package ps

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

func smallContext(t *testing.T) *Context {
	budget := host.NewBudget(t.Context(), host.Limits{Memory: 1 << 24})
	t.Cleanup(budget.Close)
	return &Context{Context: &builtin.Context{Budget: budget, Runes: new(value.Runes)}}
}

func awkwardOperands() []Value {
	cycle, table := NewArray(nil), NewTable(OrderedType)
	cycle.Items[0] = cycle
	table.Set("self", table)
	return []Value{
		nil, Void, true, Switch(false), 0, 1, -1, 3, 33, math.MaxInt32, math.MinInt32, int64(0), int64(1 << 40), int64(math.MinInt64),
		uint8(200), uint32(math.MaxUint32), uint64(math.MaxUint64), 0.0, 2.5, -3.5, 1e300, math.NaN(), math.Inf(1), float32(0.1),
		Decimal{}, NewDecimal(-7), BigInt{new(big.Int).Lsh(big.NewInt(1), 200)}, Enum{whereModeType, 1}, Char('a'), Char(0xD83D),
		"", "a", "A", "5", "1e999", "-0x1", "é😀", "int",
		NewArray(), NewArray(1, "b", nil), Bytes([]byte{1}), &Array{Items: []Value{1, 2}, Of: instance(ArrayType, 2, ObjectType), Shape: []int{1, 2}},
		cycle, table, NewObject(nil, "a", 1), IntType, toRef(1),
	}
}

// An operation either works, fails as a script expects, or runs out of its budget.
func TestOperationsTakeAnyOperands(t *testing.T) {
	operations := map[string]func(c *Context, a, b Value) (Value, error){
		"index": Index, "get": GetBy,
		"set index": func(c *Context, a, b Value) (Value, error) { return a, SetIndex(c, a, b, b) },
		"set":       func(c *Context, a, b Value) (Value, error) { return a, SetBy(c, a, b, b) },
		"cast":      func(c *Context, a, b Value) (Value, error) { return Convert(c, a, TypeOf(b)) },
		"negate":    func(c *Context, a, _ Value) (Value, error) { return Negate(c, a) },
		"bnot":      func(c *Context, a, _ Value) (Value, error) { return Complement(c, a) },
		"where":     func(c *Context, a, b Value) (Value, error) { return Call(c, a, "Where", nil, "Last", b) },
		"foreach":   func(c *Context, a, b Value) (Value, error) { return Call(c, a, "ForEach", b) },
	}
	for op := range strings.FieldsSeq("+ - * / % band bor bxor shl shr xor .. is as join eq cne lt cge contains notin") {
		operations[op] = func(c *Context, a, b Value) (Value, error) { return Operate(c, op, a, b) }
	}
	for name, operate := range operations {
		t.Run(name, func(t *testing.T) {
			lefts := awkwardOperands()
			for _, b := range awkwardOperands() {
				for _, a := range lefts {
					c := smallContext(t)
					v, err := operate(c, a, b)
					if err == nil {
						_, err = Text(c, v)
					}
					if err != nil && RecordOf(err) == nil && !strings.Contains(err.Error(), "memory") {
						t.Errorf("%#v and %#v: %v", a, b, err)
					}
				}
			}
		})
	}
}

func TestQuickOperationsAgreeWithTheFullOnes(t *testing.T) {
	quick := map[string]Quick{
		"eq": QuickComparison(false, true, false, false), "cne": QuickComparison(true, false, true, true),
		"lt": QuickComparison(true, false, false, false), "ge": QuickComparison(false, true, true, false),
		"as":    func(args []value.Value) (value.Value, bool) { return QuickCast([]value.Value{args[1], args[0]}) },
		"index": QuickIndex,
	}
	for _, op := range "+-*/%" {
		quick[string(op)] = QuickArithmetic(byte(op))
	}
	c, operands := smallContext(t), append(awkwardOperands(), "double", "string")
	for op, operate := range quick {
		taken := 0
		for _, a := range operands {
			for _, b := range operands {
				got, ok := operate([]value.Value{ToIsh(a), ToIsh(b)})
				if !ok {
					continue
				}
				want, err := Index(c, a, b)
				if taken++; op != "index" {
					want, err = Operate(c, op, a, b)
				}
				if err != nil || FromIsh(got) != want {
					t.Errorf("%#v %s %#v is %#v, but in full %#v, %v", a, op, b, FromIsh(got), want, err)
				}
			}
		}
		if taken == 0 {
			t.Errorf("%s is never quick", op)
		}
	}
}
