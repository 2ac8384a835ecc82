//go:build unix

package lsp

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

func TestImportOfSpecialFile(t *testing.T) {
	c := start(t)
	c.must(syscall.Mkfifo(filepath.Join(c.root, "pipe.ish"), 0o600))
	c.must(syscall.Mkfifo(filepath.Join(c.root, ".gitignore"), 0o600))
	c.open("main.ish", "import \"pipe.ish\"\nimport \"/dev/zero\"")
	c.expect(c.diagnostics(), `E_BAD_ARG ‹"pipe.ish"›`, `E_BAD_ARG ‹"/dev/zero"›`)
	c.expect(c.search(""))
}

func TestImportIsBesideTheRealFile(t *testing.T) {
	c := start(t, "real/tool.ish", "", "real/lib.ish", "pub let answer = 42")
	c.must(os.Symlink("real/tool.ish", filepath.Join(c.root, "main.ish")))
	c.open("main.ish", "import \"lib.ish\"\nans‸wer")
	c.expect(c.places(ask[[]protocol.Location](c, "definition")), "real/lib.ish:1 answer")
}
