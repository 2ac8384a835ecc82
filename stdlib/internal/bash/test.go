package bash

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
	"github.com/ish-lang/ish/stdlib/internal/shell/builtins"
)

func testDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "bash.exists(path: String) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "Whether a path leads to anything, from the shell's directory: `-e`.",
			Example:   `[bash.exists("."), bash.exists("")]  #=> [true, false]`,
			Run:       pathTest("-e"),
		},
		{
			Signature: "bash.is_file(path: String) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "Whether a path leads to a regular file: `-f`.",
			Example:   `bash.is_file(".")  #=> false`,
			Run:       pathTest("-f"),
		},
		{
			Signature: "bash.is_dir(path: String) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "Whether a path leads to a folder: `-d`.",
			Example:   `bash.is_dir(".")  #=> true`,
			Run:       pathTest("-d"),
		},
		{
			Signature: "bash.is(operator: String, operand: String) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "Any test of one operand, such as `-x`, `-s`, `-t`, `-v` or `-o`.",
			Example:   `[bash.is("-v", "PWD"), bash.is("-o", "errexit")]  #=> [true, false]`,
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				holds, err := builtins.UnaryTest(p, args[0].Str(), args[1].Str())
				return value.Bool(holds), err
			}),
		},
		{
			Signature: "bash.compare(left: String, operator: String, right: String) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "Whether one file is newer than another (`-nt`), older (`-ot`) or the same (`-ef`).",
			Example:   `bash.compare(".", "-ef", "./.")  #=> true`,
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				holds, err := builtins.CompareFiles(p, args[0].Str(), args[1].Str(), args[2].Str())
				return value.Bool(holds), err
			}),
		},
	}
}

func pathTest(operator string) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
		holds, err := builtins.UnaryTest(p, operator, args[0].Str())
		return value.Bool(holds), err
	})
}
