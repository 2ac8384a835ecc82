package builtins

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func keywords() []string {
	return strings.Fields("if then else elif fi case esac for select while until do done in function time { } ! [[ ]] coproc")
}

func hasFolder(name string) bool { return strings.ContainsAny(name, "/"+string(filepath.Separator)) }

// A meaning is one thing that a command's name stands for.
type meaning struct {
	kind     string // as type -t prints it
	short    string // as command -v prints it
	sentence string // what follows "name is "
	function *shell.Function
}

// meanings gives all that a name stands for short of a program, in the order that the shell tries them.
func meanings(c *shell.Invocation, name string, functions bool) (found []meaning) {
	if text, ok := c.Aliases.Get(name); ok && c.Options.Has(shell.ExpandAliases) {
		found = append(found, meaning{kind: "alias", short: "alias " + name + "=" + quote.Verbatim(text), sentence: "aliased to `" + text + "'"})
	}
	if slices.Contains(keywords(), name) {
		found = append(found, meaning{kind: "keyword", short: name, sentence: "a shell keyword"})
	}
	if f, ok := c.Functions.Get(name); ok && functions {
		found = append(found, meaning{kind: "function", short: name, sentence: "a function", function: f})
	}
	if c.Builtin(name) != nil {
		m := meaning{kind: "builtin", short: name, sentence: "a shell builtin"}
		if c.Options.Has(shell.Posix) && shell.IsSpecialBuiltin(name) {
			m.sentence = "a special shell builtin"
		}
		found = append(found, m)
	}
	return found
}

func program(path string) meaning { return meaning{kind: "file", short: path, sentence: path} }

// programs gives the program that a name would run, or with all set each one on the path.
func programs(c *shell.Invocation, name string, search shell.Search, all bool) (found []meaning) {
	switch _, isHashed := c.Hashed.Get(name); {
	case hasFolder(name):
		if isProgram(c, name) {
			found = append(found, program(name))
		}
	case all:
		c.SearchPath(name, c.Value("PATH"), func(path string, executable bool) bool {
			if executable {
				found = append(found, program(path))
			}
			return true
		})
	case isHashed && search != shell.NoFunctionOrPath:
		path := hit(c, name)
		found = append(found, meaning{kind: "file", short: path, sentence: "hashed (" + path + ")"})
	default:
		if path := c.FindProgram(name, search); path != "" {
			found = append(found, program(path))
		}
	}
	return found
}

func isProgram(c *shell.Invocation, path string) bool {
	info, err := c.Stat(path)
	return err == nil && !info.IsDir() && c.Host.Access(c.Abs(path), vfs.Execute) == nil
}

func (m meaning) explain(c *shell.Invocation, name string) error {
	if err := c.Print(name + " is " + m.sentence + "\n"); err != nil || m.function == nil {
		return err
	}
	return printFunction(c, m.function)
}

func typeOf(c *shell.Invocation) error {
	words := c.Args
	given, err := takeOptions(c, "afptP")
	if err != nil {
		return err
	}
	letters := strings.Join(words[:len(words)-len(c.Args)], "")
	if strings.LastIndexAny(letters, "pP") > strings.LastIndex(letters, "t") { // the last says what is printed
		delete(given, 't')
	}
	all, pathsOnly := given.has('a'), given.has('p') || given.has('P')
	return eachArgument(c, func(name string) (err error) {
		var found []meaning
		if !given.has('P') {
			found = meanings(c, name, !given.has('f'))
		}
		if all || len(found) == 0 {
			found = append(found, programs(c, name, shell.AnyCommand, all)...)
		}
		switch {
		case len(found) == 0 && (pathsOnly || given.has('t')):
			return shell.Status(1)
		case len(found) == 0:
			return shell.Faultf("%s: not found", name)
		case !all:
			found = found[:1]
		}
		for _, m := range found {
			switch {
			case err != nil:
			case given.has('t'):
				err = c.Print(m.kind + "\n")
			case !pathsOnly:
				err = m.explain(c, name)
			case m.kind == "file":
				err = c.Print(m.short + "\n")
			}
		}
		return err
	})
}

func command(c *shell.Invocation) error {
	given, err := takeOptions(c, "pvV")
	if err != nil || len(c.Args) == 0 {
		return err
	}
	search := shell.NoFunction
	if given.has('p') {
		search = shell.NoFunctionOrPath
	}
	if !given.has('v') && !given.has('V') {
		return c.Result(c.Dispatch(c.Args, search))
	}
	return anyArgument(c, func(name string) error {
		found := meanings(c, name, true)
		if len(found) == 0 {
			found = programs(c, name, search, false)
		}
		switch {
		case len(found) == 0 && given.has('V'):
			return shell.Faultf("%s: not found", name)
		case len(found) == 0:
			return shell.Status(1)
		case given.has('V'):
			return found[0].explain(c, name)
		}
		return c.Print(found[0].short + "\n")
	})
}

func runBuiltin(c *shell.Invocation) error {
	if _, err := takeOptions(c, ""); err != nil || len(c.Args) == 0 {
		return err
	}
	if c.Builtin(c.Args[0]) == nil {
		return notBuiltin(c.Args[0])
	}
	return c.Result(c.Dispatch(c.Args, shell.NoFunction))
}

func notBuiltin(name string) error { return shell.Faultf("%s: not a shell builtin", name) }

func enable(c *shell.Invocation) error {
	given, err := takeOptions(c, "adf:nps")
	switch {
	case err != nil:
		return err
	case given.has('f'), given.has('d'):
		return shell.Misuse("ish cannot load builtins from files")
	case len(c.Args) > 0 && !given.has('p'):
		return eachArgument(c, func(name string) error {
			if Lookup(name) == nil {
				return notBuiltin(name)
			}
			c.Disabled.Set(name, given.has('n'))
			return nil
		})
	}
	var out strings.Builder
	for _, name := range Names() {
		switch disabled := c.Builtin(name) == nil; {
		case given.has('s') && !shell.IsSpecialBuiltin(name), !given.has('a') && disabled != given.has('n'):
		case disabled:
			out.WriteString("enable -n " + name + "\n")
		default:
			out.WriteString("enable " + name + "\n")
		}
	}
	return c.Print(out.String())
}

func hash(c *shell.Invocation) error {
	given, err := takeOptions(c, "dlp:rt")
	switch {
	case err != nil:
		return err
	case !c.Options.Has(shell.HashAll):
		return shell.Faultf("hashing disabled")
	case len(c.Args) == 0 && (given.has('t') || given.has('d')):
		return shell.Faultf("the option requires the name of a command")
	case given.has('r'):
		c.Hashed.Clear()
	case len(c.Args) == 0:
		return listHashed(c, given.has('l'))
	}
	return eachArgument(c, func(name string) error {
		hashed, isHashed := c.Hashed.Get(name)
		_, isFunction := c.Functions.Get(name)
		switch {
		case !isHashed && (given.has('t') || given.has('d')):
			return shell.Faultf("%s: not found", name)
		case given.has('t') && given.has('l'):
			return c.Print(hashCommand(name, hashed))
		case given.has('t') && len(c.Args) > 1:
			return c.Print(name + "\t" + hit(c, name) + "\n")
		case given.has('t'):
			return c.Print(hit(c, name) + "\n")
		case given.has('d'):
			c.Hashed.Delete(name)
		case hasFolder(name):
		case given.has('p'):
			c.Hashed.Set(name, shell.Program{Path: given['p']})
		case !isFunction && c.Builtin(name) == nil:
			c.Hashed.Delete(name)
			path := c.FindProgram(name, shell.NoFunction)
			if !isProgram(c, path) {
				return shell.Faultf("%s: not found", name)
			}
			c.Hashed.Set(name, shell.Program{Path: path})
		}
		return nil
	})
}

// hit gives the path of a hashed command, and counts that as a use.
func hit(c *shell.Invocation, name string) string {
	hashed, _ := c.Hashed.Get(name)
	hashed.Hits++
	c.Hashed.Set(name, hashed)
	if vfs.IsAbs(hashed.Path) || strings.HasPrefix(hashed.Path, "./") {
		return hashed.Path
	}
	return "./" + hashed.Path
}

func hashCommand(name string, hashed shell.Program) string {
	return "builtin hash -p " + quote.IfNeeded(hashed.Path) + " " + quote.IfNeeded(name) + "\n"
}

func listHashed(c *shell.Invocation, asCommands bool) error {
	var out strings.Builder
	names := c.Hashed.Names()
	switch {
	case asCommands:
	case len(names) == 0:
		out.WriteString("hash: hash table empty\n")
	default:
		out.WriteString("hits\tcommand\n")
	}
	for _, name := range names {
		if hashed, _ := c.Hashed.Get(name); asCommands {
			out.WriteString(hashCommand(name, hashed))
		} else {
			fmt.Fprintf(&out, "%4d\t%s\n", hashed.Hits, hashed.Path)
		}
	}
	return c.Print(out.String())
}
