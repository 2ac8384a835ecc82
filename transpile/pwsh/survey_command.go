package pwsh

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// inspect notes what a node tells about the script, and reports whether its parts are yet to be visited.
func (s *surveyor) inspect(n psparse.Node) bool {
	switch n := n.(type) {
	case *psparse.Command:
		s.command(n)
	case *psparse.Pipeline:
		s.show(n.Elements[0].Body)
	case *psparse.Call:
		s.call(n)
	case *psparse.Member:
		s.member(n)
	case *psparse.String:
		s.mention(n)
	case *psparse.Expandable:
		s.show(nodes(n.Parts)...)
	case *psparse.Hash:
		for _, e := range n.Entries {
			if key, ok := constantText(e.Key); ok && namesVariable(key) { // it may be splatted
				s.pinNamed(e.Value)
			} else if ok && is[*psparse.ScriptBlock](e.Value) {
				s.name("." + key).holdsBlock = true
			}
		}
	case *psparse.Binary:
		if strings.HasSuffix(n.Op, "replace") || strings.HasSuffix(n.Op, "split") {
			eachBlock(n.Right, func(*psparse.ScriptBlock) { s.dotsBlocks = true })
			s.show(n.Left)
		} else if n.Op == "f" || n.Op == "+" {
			s.show(n.Right)
		}
	case *psparse.Cast:
		s.show(n.Operand)
		if v, ok := n.Operand.(*psparse.Variable); ok && fold(n.Type.Name) == "ref" {
			s.name(v.Name).pin.set("is passed by reference", v)
		}
	case *psparse.Data:
		s.name(n.Variable).pin.set("is a data section", n)
	case *psparse.Unary:
		if n.Op == "++" || n.Op == "--" {
			s.visit(n.Operand)
			s.write(n.Operand, nil, nil)
			return false
		}
	}
	return true
}

// cmdlet gives the cmdlet that a command is sure to be, if any, or else an error if only PowerShell has it.
func (f *facts) cmdlet(c *psparse.Command) (builtin.Cmdlet, error) {
	written, ok := constantText(c.Name)
	if !ok || c.Op == "." || f.commands[fold(written)] || strings.Contains(written, `\`) {
		return nil, nil
	}
	cmdlet, err := f.catalog.Cmdlet(written)
	if cmdlet == nil || err != nil {
		return nil, err
	}
	if name, _ := cmdlet.Names(); f.commands[fold(name)] {
		return nil, nil
	}
	return cmdlet, nil
}

func (s *surveyor) command(c *psparse.Command) {
	for i, arg := range c.Args {
		if p, ok := arg.(*psparse.Parameter); ok && namesVariable(p.Name) {
			if p.Value != nil {
				s.pinNamed(p.Value)
			} else if i+1 < len(c.Args) {
				s.pinNamed(c.Args[i+1])
			}
		}
	}
	if cmdlet, _ := s.cmdlet(c); cmdlet != nil {
		name, _ := cmdlet.Names()
		s.knownCommand(name, c)
		return
	}
	s.scope.isLookedInto = s.scope.isLookedInto || c.Op == "."
	s.noteBlock(c.Name)
	written, isConstant := constantText(c.Name)
	block, isBlock := c.Name.(*psparse.ScriptBlock)
	holder, isHeld := c.Name.(*psparse.Variable)
	switch {
	case isBlock && c.Op == "&":
		s.roles[block] = called
		return
	case isBlock && isPlain(block):
		s.roles[block] = dotted
		return
	case c.Op == ".":
		s.expose("dot-sources", c)
	case isHeld && holder.Scope != "env":
		s.invoked = append(s.invoked, holder)
	case !isConstant:
		s.opaque.set("computes the name of a command", c)
	default:
		s.knownCommand(written[strings.LastIndexByte(written, '\\')+1:], c) // it may yet lead to the cmdlet
		for _, arg := range c.Args {
			eachBlock(arg, func(b *psparse.ScriptBlock) { s.roles[b] = loose })
		}
	}
	s.scope.noteCall()
}

func (s *surveyor) knownCommand(name string, c *psparse.Command) {
	switch name = fold(name); name {
	case "foreach-object", "where-object":
		if hasParameter(c, "parallel") {
			s.opaque.set("runs blocks in parallel", c)
		} else {
			s.runsInline(c.Args)
		}
	case "measure-command":
		s.runsInline(c.Args)
	case "select-object", "sort-object", "group-object", "measure-object", "compare-object", "join-string",
		"format-table", "format-list", "format-wide":
		for _, arg := range c.Args {
			if hasBareBlock(arg) && (name == "select-object" || strings.HasPrefix(name, "format-")) {
				s.showsBlocks = true // its text is its label
				s.scope.noteCall()
			} else {
				s.runs(arg, nested)
			}
		}
	case "get-member":
		s.showsBlocks = true
	case "invoke-command":
		s.dotsBlocks = true
		s.scope.noteCall()
	case "invoke-expression", "import-module", "new-module":
		s.expose("calls "+name, c)
	case "get-variable", "set-variable", "new-variable", "remove-variable", "clear-variable":
		s.variableCommand(name, c)
	case "set-strictmode":
		s.strict = true
	case "get-command", "get-module":
		s.probesAt = min(s.probesAt, c.Start)
	case "write-output", "write-host":
		s.show(nodes(c.Args)...)
	}
}

func hasBareBlock(arg psparse.Expr) bool {
	list, ok := arg.(*psparse.Array)
	return is[*psparse.ScriptBlock](arg) || ok && slices.ContainsFunc(list.Items, hasBareBlock)
}

// expose notes that code which is not in the script runs in the current scope.
func (s *surveyor) expose(how string, at psparse.Node) {
	s.opaque.set(how, at)
	s.scope.isExposed, s.dotsBlocks = true, true
	s.scope.noteCall()
}

func hasParameter(c *psparse.Command, name string) bool {
	for _, arg := range c.Args {
		if p, ok := arg.(*psparse.Parameter); ok && len(p.Name) > 1 && abbreviates(p.Name, name) {
			return true
		}
	}
	return false
}

// namesVariable reports whether a parameter may be one such as -OutVariable.
func namesVariable(parameter string) bool {
	parameter = fold(parameter)
	switch parameter {
	case "ov", "ev", "wv", "iv", "pv", "sv", "rhv":
		return true
	}
	for _, start := range []string{"var", "outv", "errorv", "warningv", "informationv", "pipelinev", "sessionv", "statuscodev", "responseheadersv"} {
		if strings.HasPrefix(parameter, start) {
			return true
		}
	}
	return false
}

// pinNamed leaves to the run time the variables that an argument names.
func (s *surveyor) pinNamed(arg psparse.Node) {
	names := []psparse.Node{arg}
	if list, ok := arg.(*psparse.Array); ok {
		names = nodes(list.Items)
	}
	for _, n := range names {
		text, ok := constantText(n)
		if !ok || strings.ContainsAny(text, "*?[") {
			s.expose("computes the name of a variable", n)
			continue
		}
		s.name(text[strings.LastIndexAny(text, ":+")+1:]).pin.set("is used by name", n)
	}
}

func (s *surveyor) variableCommand(name string, c *psparse.Command) {
	s.scope.isLookedInto = s.scope.isLookedInto || name != "get-variable" && name != "clear-variable"
	args := c.Args
	if len(args) > 0 {
		if p, ok := args[0].(*psparse.Parameter); ok && p.Value == nil && abbreviates(p.Name, "name") {
			args = args[1:]
		}
	}
	if len(args) == 0 {
		s.expose("calls "+name, c)
		return
	}
	s.pinNamed(args[0])
}

func (s *surveyor) call(c *psparse.Call) {
	name, isConstant := constantText(c.Method.Name)
	switch name = fold(name); {
	case (name == "foreach" || name == "where") && len(c.Args) > 0:
		s.runsInline(c.Args[:1])
	case name == "getnewclosure":
		s.makesClosures = true
	case name == "tostring":
		s.show(c.Method.Target)
	case name == "create" && strings.HasSuffix(fold(typeLiteral(c.Method.Target)), "scriptblock"):
		s.expose("makes a script block from text", c)
	case !isConstant || strings.HasPrefix(name, "invoke") || len(s.types) > 0:
		s.scope.noteCall()
		if strings.HasPrefix(name, "invoke") {
			s.noteBlock(c.Method.Target)
		}
	}
}

func (s *surveyor) member(m *psparse.Member) {
	switch name, _ := constantText(m.Name); fold(name) {
	case "sessionstate", "getvariablevalue", "invokewithcontext", "invokecommand":
		s.expose("uses ."+name, m)
	case "definition", "scriptblock":
		s.showsFunctions = true
	case "ast":
		s.show(m.Target)
	}
}

// mention looks in a string for signs of what the script may reach by name.
func (s *surveyor) mention(text *psparse.String) {
	switch folded := fold(text.Value); {
	case strings.HasSuffix(folded, ".ps1"), strings.HasSuffix(folded, ".psm1"):
		s.opaque.set("may run another script", text)
	case strings.HasPrefix(folded, "variable:"):
		s.expose("uses the drive Variable:", text)
	case strings.HasPrefix(folded, "function:"):
		s.showsFunctions = true
	}
}

// noteBlock notes that a variable or a property is run.
func (s *surveyor) noteBlock(n psparse.Node) {
	switch n := n.(type) {
	case *psparse.Variable:
		s.name(n.Name).holdsBlock = true
	case *psparse.Member:
		s.name("." + plainName(n)).holdsBlock = true
	}
}

// show notes the variables among some nodes, whose values may be turned into text.
func (s *surveyor) show(shown ...psparse.Node) {
	for _, n := range shown {
		switch n := n.(type) {
		case *psparse.Variable:
			s.name(n.Name).isShown = true
		case *psparse.ScriptBlock:
			s.showsBlocks = true
		case *psparse.Member:
			s.name("." + plainName(n)).isShown = true
		case *psparse.Paren:
			s.show(n.Body)
		case *psparse.Array:
			s.show(nodes(n.Items)...)
		}
	}
}
