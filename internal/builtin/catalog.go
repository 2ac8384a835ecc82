package builtin

import "github.com/ish-lang/ish/internal/effect"

// A Catalog tells the translator of PowerShell, and forecasts, what the run time has. Names are compared without regard to case.
type Catalog interface {
	// Cmdlet finds a cmdlet by its name or an alias. It gives nil and no error for a name that may be a function
	// or a program, and an error for a cmdlet that only PowerShell itself has: E_UNKNOWN_NAME if only on Windows.
	Cmdlet(name string) (Cmdlet, error)
	// Member finds a cmdlet by the name of its member in the module, or gives nil.
	Member(name string) Cmdlet
	// CheckType gives an error unless there is a type with the name.
	CheckType(name string) error
	// CheckStatic gives an error unless a type has the static member.
	CheckStatic(typeName, member string) error
}

// A Cmdlet is an entry of a [Catalog].
type Cmdlet interface {
	// Names gives its own name, such as Get-Item, and that of its member in the module, such as get_item.
	Names() (name, member string)
	// Parameter finds a parameter by its name, an alias or a prefix.
	Parameter(written string) (name string, isSwitch bool, err error)
	// Takers gives the parameters that may take each positional argument, and those that may take input, once some have been named.
	Takers(named []string, positionals int) (byPosition [][]string, byInput []string)
	// Files says what it does to the files that its parameters name.
	Files() map[string]effect.Set
}
