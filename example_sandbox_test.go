package ish_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/ish-lang/ish"
)

func ExampleSandbox() {
	ctx := context.Background()
	session, err := ish.NewSession(ish.Options{
		Sandbox: &ish.Sandbox{Files: map[string]string{"names": "grace\nada\n"}},
		Stdout:  os.Stdout,
	})
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()

	_, err = session.Eval(ctx, ish.Script{Language: "bash", Source: "sort names | tr a-z A-Z > out; wc -l < out"})
	fmt.Println(err)
	content, err := session.ReadFile(ctx, "out")
	fmt.Printf("%q %v\n", content, err)
	// Output:
	// 2
	// <nil>
	// "ADA\nGRACE\n" <nil>
}

func ExampleLimits() {
	session, _ := ish.NewSession(ish.Options{Sandbox: &ish.Sandbox{}, Limits: ish.Limits{Steps: 10_000}})
	defer session.Close()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	_, err := session.Run(ctx, ish.Script{Language: "bash", Source: "while :; do :; done"})
	if failure, ok := errors.AsType[*ish.Error](err); ok {
		fmt.Println(failure.Code, failure.Message)
	}
	// Output: E_BUDGET_EXCEEDED the run took more than 10000 steps
}

func ExampleBuiltin() {
	order := ish.Builtin{
		Signature: "shop.order(id: Int) -> Record",
		Summary:   "Looks up an order.",
		Effects:   ish.Network,
		Run: func(_ *ish.Call, args []ish.Value) (any, error) {
			var id int
			err := args[0].Decode(&id)
			return map[string]any{"id": id, "shipped": id < 100}, err
		},
	}
	session, _ := ish.NewSession(ish.Options{Sandbox: &ish.Sandbox{}, Builtins: []ish.Builtin{order}})
	defer session.Close()

	fmt.Println(session.Run(context.Background(), ish.Script{Source: "[7, 700] | map(shop.order) | where(.shipped)"}))
	// Output: [{id: 7, shipped: true}] <nil>
}

func ExampleCommand() {
	greet := ish.Command{
		Name:    "greet",
		Summary: "greet NAME prints a greeting.",
		Effects: ish.Pure,
		Run: func(c *ish.Call, args []string) error {
			if len(args) != 1 {
				return &ish.Error{Message: "usage: greet NAME", Status: 2}
			}
			_, err := fmt.Fprintln(c.Stdout, "hello", args[0])
			return err
		},
	}
	session, _ := ish.NewSession(ish.Options{Sandbox: &ish.Sandbox{}, Commands: []ish.Command{greet}, Stdout: os.Stdout})
	defer session.Close()

	_, _ = session.Run(context.Background(), ish.Script{Language: "bash", Source: "greet Ada | tr a-z A-Z; greet 2>&1; echo $?"})
	// Output:
	// HELLO ADA
	// greet: usage: greet NAME
	// 2
}

func ExampleSession_Explain() {
	session, _ := ish.NewSession(ish.Options{Sandbox: &ish.Sandbox{}})
	defer session.Close()

	plan, _ := session.Explain(context.Background(), ish.Script{Language: "bash", Source: `rm -r build; "$1" --done`})
	for _, item := range plan.Items {
		fmt.Printf("%q %v %q\n", item.Argv, item.Paths, item.Unknown)
	}
	// Output:
	// ["rm" "-r" "build"] [{build [destructive]}] ""
	// ["…" "--done"] [] "a computed command"
}

func ExampleTool() {
	tool, _ := ish.NewTool(ish.Options{Sandbox: &ish.Sandbox{}})
	defer tool.Session.Close()

	// Give the model tool.Name, tool.Description, tool.InputSchema and tool.SystemPrompt. It answers:
	arguments := json.RawMessage(`{"code": "echo one; cat two"}`)
	fmt.Println(tool.Call(context.Background(), arguments))
	// Output:
	// one
	// [stderr]
	// cat: two: No such file or directory
	// [exit status 1] true
}

func ExampleSession_Snapshot() {
	ctx, options := context.Background(), ish.Options{Sandbox: &ish.Sandbox{}, Stdout: os.Stdout}
	first, _ := ish.NewSession(options)
	defer first.Close()
	_, _ = first.Eval(ctx, ish.Script{Language: "bash", Source: `n=3; show() { echo "$n $(cat f)"; }; echo kept > f; sleep 9 &`})

	data, omitted, err := first.Snapshot(ctx)
	fmt.Println(omitted, err)

	options.Restore = data
	second, _ := ish.NewSession(options)
	defer second.Close()
	_, _ = second.Eval(ctx, ish.Script{Language: "bash", Source: "show"})
	// Output:
	// [bash: background jobs] <nil>
	// 3 kept
}
