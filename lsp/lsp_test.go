package lsp

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/lsp/internal/wire"
)

var documentRequests = strings.Fields(`completion hover signatureHelp definition references documentHighlight
	prepareRename rename documentSymbol formatting semanticTokens/full foldingRange codeAction codeLens`)

func (c *client) expectCode(got *wire.Error, want int) {
	c.Helper()
	if got == nil || got.Code != want {
		c.Errorf("got %#v, want the error code %d", got, want)
	}
}

func TestLifeCycle(t *testing.T) {
	c := connect(t)
	c.expectCode(c.try("textDocument/hover", object{}, nil), wire.NotInitialized)
	c.call("initialize", object{}, nil)
	c.expectCode(c.try("initialize", object{}, nil), wire.InvalidRequest)
	c.call("shutdown", nil, nil)
	c.expectCode(c.try("textDocument/hover", object{}, nil), wire.InvalidRequest)
	c.notify("exit", nil)
	c.must(<-c.ended)

	c = start(t)
	if c.notify("exit", nil); <-c.ended == nil {
		t.Error("an exit without a shutdown is no error")
	}
}

func TestMalformedMessages(t *testing.T) {
	frame := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
	c := editing(t, "le‸n([])")
	for message, code := range map[string]int{
		frame(""):                          wire.ParseError,
		frame("{nope"):                     wire.ParseError,
		frame(strings.Repeat("[", 1e5)):    wire.ParseError,
		frame("[1]"):                       wire.InvalidRequest,
		frame("null"):                      wire.InvalidRequest,
		frame(`{"id":1}`):                  wire.InvalidRequest,
		frame(`{"id":1,"method":5}`):       wire.InvalidRequest,
		frame(`{"id":"a","method":"fly"}`): wire.MethodNotFound,

		frame(`{"id":1,"method":"textDocument/hover"}`):                                   wire.InvalidParams,
		frame(`{"id":1,"method":"textDocument/hover","params":{"position":{"line":-1}}}`): wire.InvalidParams,
		frame(`{"id":1,"method":"textDocument/hover","params":null}`):                     wire.RequestFailed,

		"Content-Length: many\r\n\r\n{}":           wire.ParseError,
		"Content-Length: -2\r\n\r\n{}":             wire.ParseError,
		"Content-Length: 999999999999\r\n\r\n{}":   wire.ParseError,
		"Content-Length: 3\r\n\r\n{\"id\": 12345}": wire.ParseError,
		strings.Repeat("junk", 1e4) + "\r\n\r\n":   wire.ParseError,
	} {
		_, err := io.WriteString(c.to, message)
		c.must(err)
		c.expectCode(c.response().Error, code)
		if ask[*protocol.Hover](c, "hover") == nil {
			t.Errorf("no hover after %.40q", message)
		}
	}
	c.notify("textDocument/didChange", object{"textDocument": object{"uri": "file:///unopened"}})
	c.notice("window/logMessage", "is not open")

	c.cursor["position"] = object{"line": 1<<32 - 1, "character": 1<<32 - 1}
	c.cursor["newName"] = "x"
	for _, method := range documentRequests {
		if err := c.try("textDocument/"+method, c.cursor, nil); err != nil {
			c.expectCode(err, wire.RequestFailed)
		}
	}
}

func TestPanicIsAnswered(t *testing.T) {
	var out strings.Builder
	s := &server{workspace: &workspace{}, out: &out}
	s.handler = &protocol.Handler{Shutdown: func(*glsp.Context) error { panic("broken") }}
	s.handler.SetInitialized(true)
	s.answer(wire.Message{ID: []byte("7"), Method: "shutdown"})
	if want := `{"error":{"code":-32603,"message":"a bug in ish: broken"},"id":7`; !strings.Contains(out.String(), want) {
		t.Errorf("got %s, want %s", &out, want)
	}
}

// TestTyping makes every request at the end of every prefix of a script, with and without the rest of it.
func TestTyping(t *testing.T) {
	const script = `import {area as size} from "lib.ish"
# Note é.
pub fn f(a: Int, b = "😀", ...c) -> Any {
  let {name, n: [x, ...y]} = {name: a, n: c}
  top: for i in y { if i > x { break top } else { a += 1 } }
  match b { "a" | "b" => name, z if z => try { file.read(z) } catch e { e.code } }
}
ls() | where(.size > size(1)) | fn(r) => ` + "`echo ${r.name} \"${f(1)}\" > out`\n"
	c := start(t, "lib.ish", "pub fn area(r) { r * r }")
	for i := range script {
		for _, rest := range []string{"", script[i+strings.Index(script[i:], "\n"):]} {
			c.open("main.ish", script[:i]+cursorMark+rest)
			c.cursor["newName"] = "fresh"
			for _, method := range documentRequests {
				if err := c.try("textDocument/"+method, c.cursor, nil); err != nil && err.Code != wire.RequestFailed {
					t.Fatalf("%s in %q: %v", method, c.texts["main.ish"], err)
				}
			}
		}
	}
}

func TestDiagnosticsFollowEdits(t *testing.T) {
	c := editing(t, "print(\"😀é\")\r\nprint(\"😀\", ls() | where(.szie > 1))\r\n")
	c.expect(c.diagnostics(), "E_UNKNOWN_FIELD ‹szie›")
	c.replace("main.ish", "szie", "size")
	c.expect(c.diagnostics())
	c.replace("main.ish", "é\")\r\nprint(\"😀\"", "\", lenn([])")
	c.expect(c.diagnostics(), "E_UNKNOWN_BUILTIN ‹lenn›")

	c.texts["main.ish"] = "nope"
	c.notify("textDocument/didChange", object{"textDocument": c.cursor["textDocument"], "contentChanges": []object{{"text": "nope"}}})
	c.expect(c.diagnostics(), "E_UNKNOWN_NAME ‹nope›")
	c.notify("textDocument/didClose", c.cursor)
	c.expect(c.diagnostics())
}

func TestDiagnosticsInHalfTypedText(t *testing.T) {
	c := editing(t, "let n = 1\nfn f(a) {\n  let b = ls() | where(.)\n}\nprint(f(1), nope)\n")
	c.expect(c.diagnostics(), "E_PARSE", "E_UNKNOWN_NAME ‹nope›")
}

func TestDiagnosticsFollowImports(t *testing.T) {
	c := editing(t, "import {a} from \"lib.ish\"\nprint(a)", "lib.ish", "pub let b = 1")
	c.expect(c.diagnostics(), "E_UNKNOWN_NAME ‹a› lib.ish does not export a", "E_UNKNOWN_NAME ‹a›")
	c.open("lib.ish", "pub let a = 1")
	c.expect(c.diagnostics())
	c.replace("lib.ish", "1", "\n  nope")
	c.expect(c.diagnostics(), `E_UNKNOWN_NAME ‹"lib.ish"› lib.ish:2:`)
	c.notify("textDocument/didClose", c.cursor)
	c.expect(c.diagnostics(), "E_UNKNOWN_NAME ‹a› lib.ish does not export a", "E_UNKNOWN_NAME ‹a›")
	c.save("lib.ish", "import \"main.ish\"\npub let a = 1")
	c.notify("workspace/didChangeWatchedFiles", object{})
	c.expect(c.diagnostics(), `E_PARSE ‹"lib.ish"› lib.ish:1: import cycle`)
}

func TestImportsThatAreNotRead(t *testing.T) {
	c := start(t, "folder/a.ish", "", "huge.ish", "")
	c.must(os.Truncate(filepath.Join(c.root, "huge.ish"), maxFileSize+1))
	c.open("main.ish", "import \"folder\"\nimport \"huge.ish\"\nimport \"absent.ish\"")
	c.expect(c.diagnostics(), `E_BAD_ARG ‹"folder"›`, `E_BAD_ARG ‹"huge.ish"›`, `E_NOT_FOUND ‹"absent.ish"›`)
}

func TestUntitledDocument(t *testing.T) {
	c := start(t, "lib.ish", "pub let answer = 42")
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": "untitled:1", "text": "import \"lib.ish\"\nanswer"}})
	c.cursor = object{"textDocument": object{"uri": "untitled:1"}, "position": object{"line": 1}}
	c.expect(c.places(ask[[]protocol.Location](c, "definition")), "lib.ish:1 answer")
}

func TestNothingRuns(t *testing.T) {
	c := start(t)
	touch := fmt.Sprintf("file.write('%s', '')\n", filepath.Join(c.root, "ran"))
	c.save("lib.ish", "pub let x = "+touch)
	c.open("main.ish", "import \"lib.ish\"\n"+touch+"x‸")
	c.diagnostics()
	c.cursor["newName"] = "y"
	for _, method := range documentRequests {
		c.call("textDocument/"+method, c.cursor, nil)
	}
	if _, err := os.Stat(filepath.Join(c.root, "ran")); err == nil {
		t.Error("the script ran")
	}
}

func TestLargeRoot(t *testing.T) {
	c := editing(t, "", "zz/lib.ish", "pub fn f() {}", "zz/user.ish", "import \"lib.ish\"\nf()", "zzz/far.ish", "fn far() {}")
	for i := range maxScanEntries {
		c.must(os.WriteFile(filepath.Join(c.root, fmt.Sprint(i)), nil, 0o644))
	}
	c.expect(c.search("far"))

	// What is beside a file is still found, and the user is told of the rest.
	c.open("zz/lib.ish", "pub fn f‸() {}")
	changed, err := c.rename("g")
	c.must(err)
	c.expect(slices.Sorted(maps.Keys(changed)), "zz/lib.ish", "zz/user.ish")
	c.notice("window/showMessage", "too large")
}

func TestURIs(t *testing.T) {
	want := filepath.Join(t.TempDir(), "a b#é%.ish")
	if got, ok := filePath(fileURI(want)); !ok || got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
