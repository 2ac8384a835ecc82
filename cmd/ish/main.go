// Command ish runs programs in the ish shell language.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		e := diag.From(err)
		if e.Code != diag.Exited {
			fmt.Fprintln(os.Stderr, e, e.DidYouMean, e.Hint)
		}
		os.Exit(e.Status)
	}
}

func run(args []string) error {
	if len(args) > 0 && args[0] == "run" {
		args = args[1:]
	}
	var script ish.Script
	switch {
	case len(args) > 1 && args[0] == "-c":
		script = ish.Script{Source: args[1], Args: args[2:]}
	case len(args) > 0:
		script = ish.Script{Path: args[0], Args: args[1:]}
	default:
		script = ish.Script{Path: "/dev/stdin"}
	}
	session, err := ish.NewSession(ish.Inherited())
	if err != nil {
		return err
	}
	defer session.Close()
	result, err := session.Run(context.Background(), script)
	if err == nil && !result.IsNull() {
		_, err = fmt.Println(result)
	}
	return err
}
