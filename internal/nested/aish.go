package nested

import (
	"errors"

	"github.com/ish-lang/ish/internal/aish"
	"github.com/ish-lang/ish/internal/diag"
)

// aish runs what follows "ish aish".
func (p *program) aish(args []string) error {
	own, err := aish.Translate(args)
	if err != nil {
		return misuse("%v", err)
	}
	err = p.ish(own)
	if e, ok := errors.AsType[*diag.Error](err); ok {
		return aish.Failure(args, e)
	}
	return err
}

func (l Languages) knowsAish(args []string) bool {
	own, err := aish.Translate(args)
	return err == nil && l.Knows(append([]string{"ish"}, own...))
}
