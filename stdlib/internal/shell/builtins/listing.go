package builtins

import (
	"fmt"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func (d *declaration) show(name string) error {
	v := d.Declared(name)
	if v == nil {
		return shell.Faultf("%s: not found", name)
	}
	return d.Print(v.Declaration(name) + "\n")
}

// list shows the variables that are of the kind of array given, if one was, and have any of the other attributes.
func (d *declaration) list(names []string) error {
	var out strings.Builder
	kind, others := d.on&anyArray, d.on&^anyArray
	for _, name := range names {
		v := d.Attributed(name)
		if kind != 0 && !v.Is(kind) || others != 0 && !v.Is(others) {
			continue
		}
		line := d.Declared(name).Declaration(name)
		if d.where == shell.Nearest && d.Options.Has(shell.Posix) {
			_, assignment, _ := strings.Cut(strings.TrimPrefix(line, "declare "), " ")
			if kind := v.Attrs & anyArray; kind != 0 {
				assignment = "-" + kind.String() + " " + assignment
			}
			line = d.Command + " " + assignment
		}
		out.WriteString(line + "\n")
	}
	return d.Print(out.String())
}

// listEverything shows the variables and functions as commands that would set them again.
func listEverything(c *shell.Invocation) error {
	var out strings.Builder
	for _, name := range c.VariableNames() {
		if v := c.Declared(name); v.IsSet() {
			out.WriteString(v.Assignment(name) + "\n")
		}
	}
	if err := c.Print(out.String()); err != nil || c.Options.Has(shell.Posix) {
		return err
	}
	for _, name := range c.Functions.Names() {
		f, _ := c.Functions.Get(name)
		if err := printFunction(c, f); err != nil {
			return err
		}
	}
	return nil
}

func printFunction(c *shell.Invocation, f *shell.Function) error {
	body, err := c.FunctionBody(f)
	if err != nil {
		return err
	}
	return c.Print(f.Name + " () \n" + body + "\n")
}

// forFunctions is declare -f and -F.
func (d *declaration) forFunctions() error {
	if len(d.Args) == 0 {
		for _, name := range d.Functions.Names() {
			if f, _ := d.Functions.Get(name); d.on == 0 || f.Attrs.Has(d.on) {
				if err := d.showFunction(f, true); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return eachArgument(d.Invocation, func(name string) error {
		switch f, ok := d.Functions.Get(name); {
		case !ok && strings.Contains(name, "="):
			return shell.Faultf("cannot use `-f' to make functions")
		case !ok && d.print:
			return shell.Faultf("%s: not found", name)
		case !ok:
			return shell.Status(1)
		case d.print || d.on|d.off == 0:
			return d.showFunction(f, d.print)
		case d.off.Has(f.Attrs & shell.ReadOnly):
			return shell.Faultf("%s: readonly function", name)
		}
		d.markFunction(name)
		return nil
	})
}

func (d *declaration) showFunction(f *shell.Function, withAttrs bool) error {
	if !d.namesOnly {
		if err := printFunction(d.Invocation, f); err != nil || !withAttrs || f.Attrs == 0 {
			return err
		}
	}
	switch {
	case withAttrs:
		return d.Print(fmt.Sprintf("declare -f%s %s\n", f.Attrs, f.Name))
	case d.Options.Has(shell.ExtDebug):
		return d.Print(fmt.Sprintf("%s %d %s\n", f.Name, f.Line, f.File))
	}
	return d.Print(f.Name + "\n")
}

// markFunction changes the attributes of a function, and reports whether there is one.
func (d *declaration) markFunction(name string) bool {
	f, ok := d.Functions.Get(name)
	if ok {
		marked := *f
		marked.Attrs = (f.Attrs | d.on&(shell.ReadOnly|shell.Traced|shell.Exported)) &^ d.off
		d.Functions.Set(name, &marked)
	}
	return ok
}
