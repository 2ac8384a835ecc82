package sources

import (
	"errors"
	"io/fs"

	"github.com/ish-lang/ish/internal/diag"
)

// Unreadable gives the failure to read a shell script the status that it has in a shell.
func Unreadable(err error, language string) error {
	e := diag.From(err)
	switch {
	case language == "ish", e.Code.Unwinding() != diag.Catchable:
	case language == "pwsh":
		e.Status = 64
	case errors.Is(err, fs.ErrNotExist):
		e.Status = 127
	default:
		e.Status = 126
	}
	return e
}
