package ish_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/ish-lang/ish"
)

func ExampleSession_Run() {
	session, err := ish.NewSession(ish.Options{
		Stdin:  strings.NewReader("name,age\nAda,36\nGrace,45\n"),
		Limits: ish.Limits{Time: 5 * time.Second},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()

	result, err := session.Run(context.Background(), ish.Script{
		Source: `stdin() | from_csv | where(.age > int(args()[0]))`,
		Args:   []string{"40"},
	})
	if err != nil {
		panic(err)
	}
	text, _ := json.Marshal(result)
	fmt.Println(result)
	fmt.Println(string(text))
	// Output:
	// [{name: "Grace", age: 45}]
	// [{"name":"Grace","age":45}]
}

func ExampleSession_Eval() {
	session, err := ish.NewSession(ish.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()

	for _, line := range []string{`let user = {name: "Ada"}`, `upper(user.name)`, `user.age`} {
		result, err := session.Eval(context.Background(), ish.Script{Source: line})
		if failure, ok := errors.AsType[*ish.Error](err); ok {
			fmt.Println(failure.Code, failure.Message)
		} else if !result.IsNull() {
			fmt.Println(result)
		}
	}
	// Output:
	// ADA
	// E_UNKNOWN_FIELD the Record has no field age
}
