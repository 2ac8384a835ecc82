package cmdlet

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func forEachObject() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "ForEach-Object", Aliases: []string{"%", "foreach"}, Effects: engine.AnyCommand,
		Narrow: func(names []string) (effects effect.Set) {
			for _, name := range names {
				effects |= ps.EffectsOf(name, false)
			}
			return effects
		},
		Summary: "Runs a script block for each item, or gives a property or a method's result of each.",
		Params: `Process scriptblock[] 0 required set=Blocks
			Begin scriptblock set=Blocks
			End scriptblock set=Blocks
			RemainingScripts scriptblock[] rest set=Blocks
			MemberName string 0 required set=Member
			ArgumentList object[] rest alias=Args set=Member
			Parallel scriptblock required set=Parallel
			ThrottleLimit int set=Parallel
			InputObject object pipe`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			if c.Has("Parallel") {
				return engine.Stage{Process: func() error { return runApart(c) }}, atLeast(c, 1, "ThrottleLimit")
			}
			if c.Has("MemberName") {
				return engine.Stage{Process: func() error { return applyMember(c) }}, nil
			}
			return beginBlocks(c)
		},
	}
}

// beginBlocks takes the first of several blocks for Begin and the last for End, unless those are named.
func beginBlocks(c *engine.Call) (engine.Stage, error) {
	blocks := slices.Concat(c.Items("Process"), c.Items("RemainingScripts"))
	begin, end := c.Arg("Begin"), c.Arg("End")
	if !c.Has("Begin") && len(blocks) > 1 {
		begin, blocks = blocks[0], blocks[1:]
	}
	if !c.Has("End") && len(blocks) > 1 {
		end, blocks = blocks[len(blocks)-1], blocks[:len(blocks)-1]
	}
	write := c.Write
	run := func(v ps.Value, how ps.Invocation) error {
		if block, ok := v.(ps.Block); ok {
			return block.Invoke(c.Context, how, write)
		}
		return nil
	}
	return engine.Stage{
		Process: func() error {
			how := ps.Invocation{Item: c.Arg("InputObject"), HasItem: true}
			for _, block := range blocks {
				if err := run(block, how); err != nil {
					return err
				}
			}
			return nil
		},
		End: func() error { return run(end, ps.Invocation{}) },
	}, run(begin, ps.Invocation{})
}

// runApart runs the block of -Parallel for one item. One at a time is within any ThrottleLimit.
func runApart(c *engine.Call) error {
	block := c.Block("Parallel")
	if block == nil {
		return nullArgument("Parallel")
	}
	err := block.Invoke(c.Context, ps.Invocation{Item: c.Arg("InputObject"), HasItem: true, NewScope: true}, c.Write)
	if record := ps.RecordOf(err); record != nil {
		return c.WriteError(record) // it ends only its own item
	}
	return err
}

func applyMember(c *engine.Call) error {
	item, name := c.Arg("InputObject"), c.String("MemberName")
	if ps.IsNull(item) {
		return nil
	}
	if ps.IsWildcard(name) {
		names := matching(ps.PropertyNames(item), name)
		if len(names) > 1 {
			return c.Report(ps.Fail(badArgument, "Input name \"%s\" is ambiguous. It can be resolved to multiple matched members. "+
				"Possible matches include: %s.", name, strings.Join(names, " ")))
		}
		if len(names) == 1 {
			name = names[0]
		}
	}
	var result ps.Value
	var err error
	switch {
	case hasMethod(item, name):
		if ok, err := c.ShouldProcess("InputObject: "+messageText(c, item), "Invoke method '"+name+"'"); !ok {
			return err
		}
		result, err = ps.Call(c.Context, item, name, c.Items("ArgumentList")...)
	case c.Has("ArgumentList"):
		err = ps.Fail(badArgument, "Input name \"%s\" cannot be resolved to a method.", name)
	default:
		result, err = lookupStrictly(c, item, name, "member")
	}
	if err != nil {
		return c.Report(err)
	}
	return ps.Each(result, c.Write)
}

// lookupStrictly gives $null for a property that is not there, unless Set-StrictMode forbids that.
func lookupStrictly(c *engine.Call, item ps.Value, name, kind string) (ps.Value, error) {
	v, found, err := ps.Lookup(c.Context, item, name)
	if !found && err == nil && !ps.IsNull(item) && c.Runspace.Strictness() >= 2 {
		return nil, ps.Fail(badArgument, "The input name \"%s\" cannot be resolved to a %s.", name, kind)
	}
	return v, err
}

func hasMethod(item ps.Value, name string) bool {
	m := ps.TypeOf(item).Member(name, false)
	for _, added := range ps.AddedMembers(item) {
		if strings.EqualFold(added.Name, name) {
			m = added
		}
	}
	return m != nil && m.Run != nil
}

// The operators of Where-Object that have a form for each way with case.
const comparisons = "EQ NE GT GE LT LE Like NotLike Match NotMatch Contains NotContains In NotIn"

func whereObject() *engine.Cmdlet {
	var params strings.Builder
	params.WriteString(`Property string 0 required set=Compare
		Value object 1 set=Compare
		FilterScript scriptblock 0 required set=Block
		InputObject object pipe`)
	operators := []string{"Is", "IsNot", "Not"}
	for _, name := range operators {
		params.WriteString("\n" + name + " switch set=Compare")
	}
	for name := range strings.FieldsSeq(comparisons) {
		operators = append(operators, name, "C"+name)
		params.WriteString("\n" + name + " switch set=Compare alias=I" + name + "\nC" + name + " switch set=Compare")
	}
	return &engine.Cmdlet{
		Name: "Where-Object", Aliases: []string{"?", "where"}, Effects: effect.Pure,
		Summary: "Keeps the items for which a script block, or a comparison with a property, is true.",
		Params:  params.String(),
		Begin: func(c *engine.Call) (engine.Stage, error) {
			test, err := condition(c, operators)
			return engine.Stage{Process: func() error {
				if !c.Has("InputObject") {
					return nil
				}
				item := c.Arg("InputObject")
				if result, err := test(item); err != nil || !ps.Truth(result) {
					return err
				}
				return c.Write(item)
			}}, err
		},
	}
}

func condition(c *engine.Call, operators []string) (func(item ps.Value) (ps.Value, error), error) {
	if c.Has("FilterScript") {
		block := c.Block("FilterScript")
		return func(item ps.Value) (ps.Value, error) { return ps.Evaluate(c.Context, block, item) }, nil
	}
	operator := ""
	if i := slices.IndexFunc(operators, c.Switch); i >= 0 {
		operator = strings.ToLower(operators[i])
	}
	compares := operator != "" && operator != "not"
	switch {
	case compares && !c.Has("Value"):
		return nil, ps.Fail(badArgument, "The specified operator requires both the -Property and -Value parameters. "+
			"Provide values for both parameters, and then try the command again.")
	case !compares && c.Has("Value"):
		return nil, ps.Fail(badArgument, "An operator is required to compare the two specified values. "+
			"Include a valid operator in the command, and then try the command again.")
	}
	name, right := c.String("Property"), c.Arg("Value")
	if text, ok := right.(string); ok && strings.HasPrefix(operator, "is") && strings.HasPrefix(text, "[") {
		right = strings.TrimSuffix(text[1:], "]") // an argument such as [int] is only a word
	}
	return func(item ps.Value) (ps.Value, error) {
		left, err := lookupStrictly(c, item, name, "property")
		if err == nil && compares {
			left, err = ps.Operate(c.Context, operator, left, right)
		}
		if err != nil {
			return false, c.Report(err)
		}
		return ps.Truth(left) != (operator == "not"), nil
	}, nil
}
