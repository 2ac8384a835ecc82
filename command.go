package ish

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib"
)

// A Command is a program that Go gives to scripts of every language. They find it in /usr/bin, in place of
// any program of that name there, and can pipe, redirect and background it like any other.
type Command struct {
	Name    string
	Summary string // its usage, for a [Tool]'s prompt
	Effects Effects
	// Run gets the arguments after the name. An error goes to standard error and gives the status 1, or the Status
	// of an [*Error] of your own. Scripts may run it from several goroutines at once.
	Run func(c *Call, args []string) error
}

func checkCommands(commands []Command) error {
	for i, c := range commands {
		var problem string
		switch {
		case strings.Trim(c.Name, ".") == "" || strings.ContainsAny(c.Name, "/\\\x00\n"):
			problem = "that cannot name a file"
		case slices.ContainsFunc(commands[:i], c.isNamesake):
			problem = "it is given twice"
		case c.Effects == 0:
			problem = "it declares no effects, not even Pure"
		case c.Run == nil:
			problem = "it has no Run"
		default:
			continue
		}
		return diag.New(diag.BadArg, "cannot add the command %q: %s", c.Name, problem)
	}
	return nil
}

func (c Command) isNamesake(other Command) bool { return c.Name == other.Name }

// withCommands puts commands before the utilities, which may be nil.
func withCommands(commands []Command, utilities func(string) *host.Utility) func(string) *host.Utility {
	if len(commands) == 0 {
		return utilities
	}
	byName := make(map[string]*host.Utility, len(commands))
	for _, c := range commands {
		byName[c.Name] = &host.Utility{Effects: effect.Set(c.Effects), Run: c.main, Always: true}
	}
	return func(name string) *host.Utility {
		if u := byName[name]; u != nil || utilities == nil {
			return u
		}
		return utilities(name)
	}
}

// programNames lists the utilities and commands, sorted.
func (o Options) programNames() []string {
	names := stdlib.UtilityNames()
	for _, c := range o.Commands {
		if i, found := slices.BinarySearch(names, c.Name); !found {
			names = slices.Insert(slices.Clip(names), i, c.Name)
		}
	}
	return names
}

func (c Command) main(h *host.Handle, argv []string) (status int, err error) {
	status = 1
	err = newCall(h).run(c.Name, c.Effects, func(call *Call) error {
		err := c.Run(call, slices.Clone(argv[1:]))
		if own, ok := errors.AsType[*Error](err); ok && own.cause == nil && own.Status > 0 {
			status = min(own.Status, 255)
		}
		return err
	})
	if err == nil {
		return 0, nil
	}
	e := diag.From(err)
	if e.Code.IsRefusal() || e.Code == diag.BudgetExceeded || e.Code == diag.Interrupted {
		return status, e
	}
	if e.Code == diag.OutputClosed {
		h.Raise(host.SIGPIPE)
	} else if e.Message != "" {
		_, _ = fmt.Fprintf(h.Stderr(), "%s: %s\n", c.Name, e.Message) // there is nowhere else to say it
	}
	return status, nil
}
