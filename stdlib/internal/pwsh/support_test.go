package pwsh_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ish-lang/ish/stdlib"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

//go:generate go test -run TestSupportPage -update

var update = flag.Bool("update", false, "rewrite docs/pwsh-support.md")

func TestSupportPage(t *testing.T) {
	const path = "../../../docs/pwsh-support.md"
	commands := stdlib.Library().Dialect("pwsh").Catalog.(*engine.Commands)
	want := strings.ReplaceAll(fmt.Sprintf(supportPage, len(commands.All), cmdletRows(commands.All), typeRows(), namesOnly()), "~", "`")
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if diff := cmp.Diff(want, string(got)); err != nil || diff != "" {
		t.Errorf("%s is out of date; run `make generate`: %v\n%s", path, err, diff)
	}
}

const supportPage = `<!-- Generated from the declarations of cmdlets and types by "make generate". Do not edit. -->

# PowerShell's cmdlets and types

ish has what is listed here, and reports any other cmdlet, parameter or type. [PowerShell in ish](pwsh.md) lists the known
differences.

## Cmdlets

There are %d. Each also takes the common parameters, such as ~-ErrorAction~. In a translation it is a member of
[the pwsh module](pwsh-module.md): ~Get-ChildItem~ is ~pwsh.get_child_item~.

| Cmdlet | Aliases | Parameters | Effects |
|---|---|---|---|
%s
## Types

A type may be named in full, by any end of that name, or by an accelerator. It also has the members of its base. ~()~ marks a
method, and ~::~ a static member.

| Type | Accelerators | Base | Members |
|---|---|---|---|
%s
These have no members of their own, and serve in casts, ~-is~ and ~catch~: %s.
`

func cmdletRows(cmdlets []*engine.Cmdlet) string {
	var rows []string
	for _, c := range cmdlets {
		var parameters []string
		for _, p := range c.Parameters() {
			parameters = append(parameters, p.Name)
		}
		if c.Changes {
			parameters = append(parameters, "WhatIf", "Confirm")
		}
		rows = append(rows, row("~"+c.Name+"~", code(c.Aliases), strings.Join(parameters, ", "), c.Effects.String()))
	}
	slices.Sort(rows)
	return strings.Join(rows, "")
}

func typeRows() string {
	var rows []string
	for _, t := range ps.Types() {
		base := ""
		if parent := t.Parent(); parent != nil && parent != ps.ObjectType && parent != ps.ValueTypeType {
			base = shortName(parent)
		}
		if members := ownMembers(t); members != nil {
			rows = append(rows, row("~"+shortName(t)+"~", code(t.Aliases), base, strings.Join(members, ", ")))
		}
	}
	slices.Sort(rows)
	return strings.Join(slices.Compact(rows), "")
}

func namesOnly() string {
	var names []string
	for _, t := range ps.Types() {
		if ownMembers(t) == nil {
			names = append(names, shortName(t))
		}
	}
	slices.Sort(names)
	return code(slices.Compact(names))
}

func ownMembers(t *ps.Type) (names []string) {
	if t.New != nil {
		names = append(names, "::new()")
	}
	for _, label := range t.Labels {
		names = append(names, "::"+label.Name)
	}
	for _, m := range t.Members() {
		name := m.Name
		if m.Static {
			name = "::" + name
		}
		if m.Run != nil {
			name += "()"
		}
		if !m.Hidden && t.Parent().Member(m.Name, m.Static) != m {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func shortName(t *ps.Type) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(t.Name, "System."), "`")
	return name
}

func code(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "~" + strings.Join(names, "~, ~") + "~"
}

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }
