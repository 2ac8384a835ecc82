package lsp

import (
	"fmt"
	"slices"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/lsp/internal/wire"
)

func (c *client) lenses() (lenses []string) {
	for _, lens := range ask[[]protocol.CodeLens](c, "codeLens") {
		lenses = append(lenses, c.excerpt("main.ish", lens.Range)+" "+lens.Command.Title+".")
	}
	return lenses
}

func TestCodeLenses(t *testing.T) {
	c := editing(t, `import "lib.ish"
fn double(n) { n * 2 }
fn outer() {
  fn inner() { ls() }
  1
}
let both = fn() => start()
`, "lib.ish", "pub fn start() { sh(['true']); ls() }")
	c.expect(c.lenses(), "double effects: pure.", "outer effects: pure.", "inner effects: read_local.", "both effects: read_local, exec.")

	c = editing(t, "fn f() { ls() }\n")
	c.lenses()
	c.replace("main.ish", "\n", "\nfn g() { 1 + }")
	c.expect(c.lenses(), "f effects: read_local (when it last compiled).", "g effects: unknown")
}

func TestDocumentSymbols(t *testing.T) {
	c := editing(t, "let [a, b] = [1, 2]\nn = 0\nn = 1\nfn f(x) {\n  let local = .\n  fn g() {}\n}\nlet h = fn() => 1")
	var got []string
	for _, s := range ask[[]protocol.DocumentSymbol](c, "documentSymbol") {
		got = append(got, fmt.Sprint(c.excerpt("main.ish", s.SelectionRange), " ", s.Kind, len(s.Children)))
	}
	c.expect(got, "a 14 0", "b 14 0", "n 13 0", "f 12 1", "h 12 0")

	c = connect(t)
	c.call("initialize", object{}, nil)
	c.open("main.ish", "fn f() { fn g() {} }")
	if flat := ask[[]protocol.SymbolInformation](c, "documentSymbol"); len(flat) != 2 || *flat[1].ContainerName != "f" {
		t.Errorf("a client without trees got %v", flat)
	}
}

func (c *client) search(query string) (found []string) {
	var symbols []protocol.SymbolInformation
	c.call("workspace/symbol", object{"query": query}, &symbols)
	for _, s := range symbols {
		found = append(found, s.Name+" "+c.name(s.Location.URI))
	}
	return found
}

func TestWorkspaceSymbols(t *testing.T) {
	c := editing(t, "fn read_all() {}", "main.ish", "fn read_saved() {}", "a/b.ish", "fn Reread() {}\nlet other = 1",
		".cache/c.ish", "fn read_hidden() {}", "notes.txt", "fn read_text() {}")
	c.expect(c.search("rrd"), "Reread a/b.ish")
	c.expect(c.search("read"), "Reread a/b.ish", "read_all main.ish")
	c.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": []object{{"uri": fileURI(c.root)}}}})
	c.expect(c.search("read"), "read_all main.ish")
}

func TestFormatting(t *testing.T) {
	const want = "let a = \"😀\"\n# kept\nprint(a, [1, 2])\n"
	for _, source := range []string{want, "let a=\"😀\"\n# kept\nprint( a,[1,2] )", "let a = \"😀\"\n# kept\nprint(a, [1, 2])\n\n\n"} {
		c := editing(t, source)
		edits := ask[[]protocol.TextEdit](c, "formatting")
		if got := c.edited("main.ish", edits); got != want || source == want && len(edits) > 0 {
			t.Errorf("%q: got %q by %v", source, got, edits)
		}
	}
	c := editing(t, "print( 1,,")
	c.expectCode(c.try("textDocument/formatting", c.cursor, nil), wire.RequestFailed)
}

func TestFolding(t *testing.T) {
	c := editing(t, `# one
# two
import "a.ish"
import "b.ish"
fn f() {
  if true {
    1
  } else {
    ls()
      | where(.size > 1)
      | len
  }
}
let r = {
  a: [1],
}`)
	var got []string
	for _, fold := range ask[[]protocol.FoldingRange](c, "foldingRange") {
		got = append(got, fmt.Sprint(fold.StartLine, fold.EndLine, fold.Kind != nil))
	}
	c.expect(got, "0 1 true", "2 3 true", "4 11 false", "5 6 false", "7 10 false", "8 10 false", "13 14 false")
}

func TestSemanticTokens(t *testing.T) {
	c := editing(t, "fn f(p: Int) { # c\r\n  let r = {if: \"😀\n${p}\", p}\n  file.read(`cat ${r.if}`) + 1\n}")
	var got []string
	var at protocol.Position
	for n := range slices.Chunk(ask[protocol.SemanticTokens](c, "semanticTokens/full").Data, 5) {
		if n[0] > 0 {
			at.Character = 0
		}
		at.Line, at.Character = at.Line+n[0], at.Character+n[1]
		text := c.excerpt("main.ish", protocol.Range{Start: at, End: protocol.Position{Line: at.Line, Character: at.Character + n[2]}})
		got = append(got, fmt.Sprintf("%s %s %03b", text, tokenLegend().TokenTypes[n[3]], n[4]))
	}
	c.expect(got, "fn keyword", "f function 001", "p parameter 001", "Int type", "# c comment",
		"let keyword", "r variable 011", "if property", `"😀 string`, "p parameter 000", `" string`, "p parameter",
		"file namespace 100", "read function 100", "`cat  string", "r variable 010", "if property", "` string", "1 number")
}
