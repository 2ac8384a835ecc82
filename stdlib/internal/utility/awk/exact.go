package awk

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/awkparse"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/stdlib/internal/utility"
	translator "github.com/ish-lang/ish/transpile/awk"
)

func touches(c *utility.Call) []utility.Target {
	files := slices.DeleteFunc(slices.Clone(operands(c)), func(operand string) bool {
		name, _, assigns := strings.Cut(operand, "=")
		return operand == "" || assigns && awkparse.IsName(name)
	})
	classes := effect.ReadLocal
	if c.Has("i") {
		classes |= effect.WriteLocal
	}
	return append(utility.Targets(effect.ReadLocal, c.Values("f")...), utility.Targets(classes, files...)...)
}

// isExact accepts a program on the command line that only turns its input into standard output, by means that agree with gawk's.
func isExact(c *utility.Call) bool {
	if !c.HasOnly("F", "v") || len(c.Operands) == 0 || !c.IsC() && !c.IsUTF8() || c.Env("GAWK_READ_TIMEOUT") != "" {
		return false
	}
	for _, arg := range arguments(c) {
		name, text, _ := strings.Cut(arg, "=")
		if isInexactVariable(name) || (name == "FS" || name == "RS") && !isPlainSeparator(awkparse.Unescape(text, func(string) {})) {
			return false
		}
	}
	translation := translator.Translate(&diag.Source{Name: commandLine, Text: c.Operands[0]})
	exact := translation.Err == nil && len(translation.Warnings) == 0
	if exact {
		ast.Inspect(translation.File.Body, func(node ast.Node) bool {
			if call, ok := node.(*ast.Call); ok && !isExactCall(call) {
				exact = false
			}
			return exact
		})
	}
	return exact
}

func isExactCall(call *ast.Call) bool {
	member, isMember := call.Fn.(*ast.Field)
	if !isMember {
		return true
	}
	literal := func(i int, fits func(string) bool) bool {
		text, isLiteral := call.Args[i].(*ast.String)
		return isLiteral && fits(text.Value)
	}
	switch member.Name.Name {
	case "record_matches", "sub", "gsub":
		return literal(0, isPlainRegex)
	case "matches", "match":
		return literal(1, isPlainRegex)
	case "split":
		return len(call.Args) == 2 || len(call.Args) == 3 && literal(2, isPlainSeparator)
	case "set_var":
		if literal(0, func(name string) bool { return name == "FS" || name == "RS" }) {
			return literal(1, isPlainSeparator)
		}
		fallthrough
	case "var":
		return !literal(0, isInexactVariable)
	case "run", "next", "nextfile", "exit", "getline", "field", "set_field", "print", "printf", "sprintf", "fflush",
		"num", "test", "concat", "eq", "ne", "lt", "le", "gt", "ge", "mod", "int", "sqrt",
		"array", "get", "set", "add", "has", "delete", "clear", "key", "length", "substr", "index", "tolower", "toupper":
		return true
	}
	return false
}

func isInexactVariable(name string) bool {
	return slices.Contains([]string{"ARGC", "ARGV", "BINMODE", "ERRNO", "FIELDWIDTHS", "FPAT", "IGNORECASE", "LINT", "PROCINFO"}, name)
}

func isPlainSeparator(text string) bool { return len(text) <= 1 || isPlainRegex(text) }

func isPlainRegex(pattern string) bool {
	compiled, err := ere.Compile(pattern, ere.Options{Dialect: ere.Awk})
	return err == nil && !compiled.Odd() && awkparse.UnknownEscape(pattern) == ""
}
