package builtins

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// A nameTable is one of the shell's tables, whatever its entries are.
type nameTable interface {
	Names() []string
	Has(name string) bool
	Delete(name string)
}

type tableOf[V any] interface {
	nameTable
	Get(name string) (V, bool)
	Set(name string, v V)
}

func noSuchEntry(name string) error { return shell.Faultf("no such hash table element: %s", name) }

// eachEntry acts on the entries that the arguments name or, under -m, match.
func eachEntry(c *shell.Invocation, given options, t nameTable, do func(name string)) error {
	if len(c.Args) == 0 {
		return tooFew()
	}
	if err := expandPatterns(c, given, t.Names); err != nil || len(c.Args) == 0 {
		return cmp.Or[error](err, shell.Status(1))
	}
	return eachArgument(c, func(name string) error {
		if !t.Has(name) {
			return noSuchEntry(name)
		}
		do(name)
		return nil
	})
}

func removeEntries(c *shell.Invocation, given options, t nameTable) error {
	return eachEntry(c, given, t, t.Delete)
}

// unhash is also unfunction and unalias.
func unhash(c *shell.Invocation) error {
	given, err := takeOptions(c, map[string]string{"unhash": "adfms", "unfunction": "m", "unalias": "ams"}[c.Command])
	var t nameTable = &c.Hashed
	switch {
	case err != nil:
		return err
	case given.has('d'):
		t = &c.NamedDirs
	case given.has('f') || c.Command == "unfunction":
		t = &c.Functions
	case given.has('s'):
		t = &c.SuffixAliases
	case given.has('a') || c.Command == "unalias":
		t = &c.Aliases
	}
	if c.Command == "unalias" && given.has('a') {
		if len(c.Args) > 0 {
			return shell.Faultf("-a: too many arguments")
		}
		if c.Args = t.Names(); len(c.Args) == 0 {
			return nil
		}
	}
	return removeEntries(c, given, t)
}

func zshAlias(c *shell.Invocation) error {
	given, err := takeOptions(c, "+gLmrs")
	if err != nil {
		return err
	}
	var t tableOf[string] = &c.Aliases
	if given.has('s') || given.has('s'|plus) {
		t = &c.SuffixAliases
	}
	if len(c.Args) == 0 {
		c.Args = t.Names()
	} else if err := expandPatterns(c, given, t.Names); err != nil {
		return err
	}
	return eachArgument(c, func(word string) error {
		name, text, assigns := strings.Cut(word, "=")
		switch {
		case !assigns || name == "" || given.has('L'):
			return showAlias(c, given, t, word)
		case !given.has('s'):
			c.GlobalAliases.Set(name, given.has('g'))
		}
		t.Set(name, text)
		return nil
	})
}

func showAlias(c *shell.Invocation, given options, t tableOf[string], name string) error {
	text, ok := t.Get(name)
	isGlobal, _ := c.GlobalAliases.Get(name)
	command := "alias "
	switch {
	case !ok:
		return shell.Status(1)
	case given.has('s') || given.has('s'|plus):
		command += "-s "
	case isGlobal && (given.has('r') || given.has('r'|plus)), !isGlobal && (given.has('g') || given.has('g'|plus)):
		return nil
	case isGlobal:
		command += "-g "
	}
	if given.hasAnyPlus("gmrs") || given.has('+') {
		return c.Print(name + "\n")
	}
	return printEntry(c, given, command, name, text)
}

// printEntry prints name=text, or under -L the command that would make the entry.
func printEntry(c *shell.Invocation, given options, command, name, text string) error {
	if !given.has('L') {
		command = ""
	} else if strings.IndexAny(name, "-+") == 0 {
		command += "-- "
	}
	return c.Print(command + quote.ZshListed(name) + "=" + quote.ZshListed(text) + "\n")
}

// zshHash is also rehash. The shell looks for a command when it needs to, so -f has nothing to fill in.
func zshHash(c *shell.Invocation) error {
	given, err := takeOptions(c, "dfLmrv")
	empties := given.has('r') || c.Command == "rehash"
	switch {
	case err != nil:
		return err
	case (empties || given.has('f')) && len(c.Args) > 0:
		return tooMany()
	case empties && given.has('d'):
		c.NamedDirs.Clear()
	case empties:
		c.Hashed.Clear()
	}
	names, lists := c.Hashed.Names, given.hasAny("mv")
	if given.has('d') {
		names = c.NamedDirs.Names
	}
	if len(c.Args) == 0 && !given.has('f') {
		c.Args, lists = names(), true
	} else if err := expandPatterns(c, given, names); err != nil {
		return err
	}
	return eachArgument(c, func(word string) error {
		enter, command := hashCommandInZsh, "hash "
		if given.has('d') {
			enter, command = nameDirectory, "hash -d "
		}
		name, path, assigns := strings.Cut(word, "=")
		path, err := enter(c, name, path, assigns)
		if err != nil || !lists {
			return err
		}
		return printEntry(c, given, command, name, path)
	})
}

func hashCommandInZsh(c *shell.Invocation, name, path string, assigns bool) (string, error) {
	if !assigns {
		if path = c.FindProgram(name, shell.NoFunction); !c.Hashed.Has(name) && (hasFolder(name) || !isProgram(c, path)) {
			return "", shell.Faultf("no such command: %s", name)
		}
	}
	c.Hashed.Set(name, shell.Program{Path: path})
	return path, nil
}

func nameDirectory(c *shell.Invocation, name, path string, assigns bool) (string, error) {
	switch known, ok := c.NamedDirs.Get(name); {
	case strings.ContainsAny(name, "/ \t\n$~*?"):
		return "", shell.Faultf("invalid character in directory name: %s", name)
	case assigns:
	case ok:
		path = known
	case strings.HasPrefix(c.Value(name), "/"):
		path = c.Value(name)
	default:
		return "", shell.Faultf("no such directory name: %s", name)
	}
	c.NamedDirs.Set(name, path)
	return path, nil
}

// zshEnable is also disable.
func zshEnable(c *shell.Invocation) error {
	given, err := takeOptions(c, "afmprs")
	disables := c.Command == "disable"
	switch {
	case err != nil:
		return err
	case given.hasAny("pr") && disables && len(c.Args) > 0:
		return shell.Faultf("ish cannot turn off reserved words or pattern characters")
	case given.has('r') && !disables && len(c.Args) == 0:
		return printLines(c, shell.ZshReservedWords())
	case given.hasAny("pr"): // all are on
		return nil
	case given.has('f'):
		return moveEntries(c, given, &c.Functions, &c.DisabledFunctions)
	case given.has('s'):
		return moveEntries(c, given, &c.SuffixAliases, &c.DisabledSuffixAliases)
	case given.has('a'):
		return moveEntries(c, given, &c.Aliases, &c.DisabledAliases)
	case len(c.Args) == 0:
		return printLines(c, slices.DeleteFunc(ZshNames(), func(name string) bool {
			isOff, _ := c.Disabled.Get(name)
			return isOff != disables || !isOff && c.Builtin(name) == nil
		}))
	}
	if err := expandPatterns(c, given, ZshNames); err != nil {
		return err
	}
	return eachArgument(c, func(name string) error {
		if LookupZsh(name) == nil {
			return noSuchEntry(name)
		}
		c.Disabled.Set(name, disables)
		return nil
	})
}

// moveEntries enables or disables functions or aliases. With no arguments it lists those that are so.
func moveEntries[V any](c *shell.Invocation, given options, enabled, disabled tableOf[V]) error {
	from, to := disabled, enabled
	if c.Command == "disable" {
		from, to = to, from
	}
	if len(c.Args) == 0 {
		c.Args = to.Names()
		return eachArgument(c, func(name string) error {
			entry, _ := to.Get(name)
			if f, ok := any(entry).(*shell.Function); ok {
				return printZshFunction(c, f, nil)
			}
			text, _ := any(entry).(string)
			return printEntry(c, nil, "", name, text)
		})
	}
	if c.Args = slices.DeleteFunc(slices.Clone(c.Args), func(name string) bool { return to.Has(name) && !from.Has(name) }); len(c.Args) == 0 {
		return nil
	}
	return eachEntry(c, given, from, func(name string) {
		entry, _ := from.Get(name)
		to.Set(name, entry)
		from.Delete(name)
	})
}
