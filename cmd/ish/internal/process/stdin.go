package process

import (
	"context"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
)

// ReadStdin reads all of standard input, within the limits on time and memory.
func ReadStdin(limits ish.Limits) (string, error) {
	machine, err := host.New(host.System())
	if err != nil {
		return "", err
	}
	defer machine.Close()
	budget := host.NewBudget(context.Background(), host.Limits(limits))
	defer budget.Close()
	h := machine.Handle(budget, effect.Pure)
	text, err := h.ReadAll(h.Stdin())
	return string(text), err
}
