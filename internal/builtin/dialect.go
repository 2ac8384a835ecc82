package builtin

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// A Dialect is what `dialect "name"` brings to a file.
type Dialect struct {
	Name    string
	Library *Library // the usual builtins, and a module with the dialect's name
	// Rewrite, if there is one, gives the statements that a file stands for. Define and Recover are then not used.
	Rewrite func(file *ast.File, isModule func(name string) bool) (*ast.Block, []*diag.Error)
	// Define is called with the name and the value of each top-level function, when its declaration is reached.
	Define *Decl
	// Recover is called with the failure of a top-level statement. Unless it fails too, the script goes on.
	Recover *Decl
	// HasCommand reports whether a command is built into the shell.
	HasCommand func(name string) bool
	// Infinities lets arithmetic on Floats give what is not finite.
	Infinities bool
	// Catalog is PowerShell's.
	Catalog Catalog
}

// A SuspendedShell is one that waits for a session's next run.
type SuspendedShell interface {
	// Defines reports whether a name is a function or an alias.
	Defines(name string) bool
	// Reading gives what decides how the shell's next source reads.
	Reading() ShellCode
	// Discard ends the shell if that would run no code and wait for nothing, and reports whether it did.
	Discard() bool
}

// A Saver is the state that a dialect keeps between runs, as a snapshot needs it.
type Saver interface {
	// Save gives the state as bytes, and says in words what they lack.
	Save(h *host.Handle) (state []byte, omitted []string, err error)
	// Restore puts such bytes into a shell that has only just started. It runs no code.
	Restore(h *host.Handle, state []byte) error
}

// A Translator compiles shell source that is only known at run time.
type Translator interface {
	// Compile gives a function of no parameters. For commands, a syntax error is raised when it is reached.
	Compile(code ShellCode) (value.Value, error)
	// Describe lays out the source of a function's body as the shell prints it.
	Describe(body string, zsh bool) string
}

// ShellCode is a piece of shell source, and what decides how it reads.
type ShellCode struct {
	Name, Text    string
	Form          ShellForm
	Aliases       map[string]string
	ExpandAliases bool
	Posix         bool
	Pwsh          bool // a script, a module or a script block of PowerShell, for which only Name, Text and Form count

	Zsh, RCQuotes                bool
	AtOnce                       bool // Zsh is to read all of it before any runs, as for eval
	GlobalAliases, SuffixAliases map[string]string
}

// A ShellForm says what ShellCode is.
type ShellForm uint8

// The forms, and what the function gives for each.
const (
	Commands     ShellForm = iota // nothing
	FunctionBody                  // the status, or nothing
	FunctionFile                  // the same, for a file in fpath that has the name of its function
	Word                          // a String, with quotes removed and nothing split
	Document                      // a String, expanded as a here-document is
	Elements                      // an Array of the elements between an array's parentheses
	DataFile                      // the output of PowerShell source that may only be a hashtable of constants
)
