package files

import (
	"fmt"
	"io/fs"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/filemode"
)

func formatMode(mode fs.FileMode) string { return fmt.Sprintf("%03o", vfs.UnixBits(mode)) }

// changeMode applies a mode as chmod takes it: "644", "+x" or "u=rw,go-w".
func changeMode(mode fs.FileMode, text string) (fs.FileMode, error) {
	change, ok := filemode.Parse(text)
	if !ok {
		return 0, diag.New(diag.BadArg, "%s is not a mode", value.Quote(text)).
			WithHint(`write octal digits ("644"), or u g o a, then + - or =, then r w x ("+x", "u=rw,go=")`)
	}
	return change.Apply(mode, 0), nil
}
