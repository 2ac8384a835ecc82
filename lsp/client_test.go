package lsp

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/lsp/internal/wire"
)

const (
	cursorMark = "‸"
	patience   = time.Minute
)

type object = map[string]any

// A client talks to a server through pipes, as an editor does.
type client struct {
	testing.TB
	root     string
	to       io.WriteCloser
	from     chan wire.Message
	ended    chan error
	requests int
	notices  []wire.Message    // notifications that have come and not been looked at
	texts    map[string]string // by file name, without the cursor's mark
	cursor   object            // where the last mark was
}

// connect starts a server that has yet to be initialized.
func connect(t testing.TB) *client {
	serverIn, to := io.Pipe()
	from, serverOut := io.Pipe()
	c := &client{
		TB: t, root: t.TempDir(), to: to, texts: map[string]string{},
		from: make(chan wire.Message, 1024), ended: make(chan error, 1),
	}
	go func() {
		c.ended <- Serve(serverIn, serverOut, "test")
		serverOut.Close()
	}()
	go func() {
		defer close(c.from)
		for reader := bufio.NewReader(from); ; {
			m, err := wire.Read(reader)
			if err != nil {
				return
			}
			c.from <- m
		}
	}()
	t.Cleanup(func() { to.Close() })
	return c
}

// start starts a server on a new folder. files are pairs of a name and what is saved under it.
func start(t testing.TB, files ...string) *client {
	c := connect(t)
	for file := range slices.Chunk(files, 2) {
		c.save(file[0], file[1])
	}
	c.call("initialize", object{
		"rootUri":      fileURI(c.root),
		"capabilities": object{"textDocument": object{"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true}}},
	}, nil)
	c.notify("initialized", object{})
	return c
}

// editing starts a server with source open as main.ish.
func editing(t testing.TB, source string, files ...string) *client {
	c := start(t, files...)
	c.open("main.ish", source)
	return c
}

func (c *client) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *client) uri(name string) string { return fileURI(filepath.Join(c.root, name)) }

func (c *client) name(uri string) string { return strings.TrimPrefix(uri, fileURI(c.root)+"/") }

func (c *client) save(name, content string) {
	path := filepath.Join(c.root, name)
	c.must(os.MkdirAll(filepath.Dir(path), 0o755))
	c.must(os.WriteFile(path, []byte(content), 0o644))
	c.texts[name] = strings.TrimPrefix(content, "\ufeff")
}

func (c *client) open(name, source string) {
	before, after, _ := strings.Cut(source, cursorMark)
	c.texts[name] = before + after
	c.cursor = object{"textDocument": object{"uri": c.uri(name)}, "position": endOf(before)}
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.uri(name), "version": 0, "text": before + after}})
}

// replace edits the first place that has old.
func (c *client) replace(name, old, with string) {
	before, after, found := strings.Cut(c.texts[name], old)
	if !found {
		c.Fatalf("%s has no %q", name, old)
	}
	c.texts[name], c.notices = before+with+after, nil
	c.cursor = object{"textDocument": object{"uri": c.uri(name)}, "position": endOf(before + with)}
	c.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": c.uri(name), "version": 1},
		"contentChanges": []object{{"range": protocol.Range{Start: endOf(before), End: endOf(before + old)}, "text": with}},
	})
}

// endOf and offsetIn count by other means than the server's.
func endOf(s string) protocol.Position {
	lastLine := s[strings.LastIndex(s, "\n")+1:]
	return protocol.Position{Line: uint32(strings.Count(s, "\n")), Character: uint32(len(utf16.Encode([]rune(lastLine))))}
}

func offsetIn(s string, p protocol.Position) int {
	lines := strings.SplitAfter(s, "\n")
	return len(strings.Join(lines[:p.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[p.Line]))[:p.Character])))
}

func (c *client) excerpt(name string, r protocol.Range) string {
	s := c.texts[name]
	return s[offsetIn(s, r.Start):offsetIn(s, r.End)]
}

func (c *client) edited(name string, edits []protocol.TextEdit) string {
	s := c.texts[name]
	for _, e := range slices.Backward(edits) {
		s = s[:offsetIn(s, e.Range.Start)] + e.NewText + s[offsetIn(s, e.Range.End):]
	}
	return s
}

func (c *client) notify(method string, params any) {
	c.must(wire.Write(c.to, object{"method": method, "params": params}))
}

func (c *client) receive() wire.Message {
	c.Helper()
	select {
	case m, ok := <-c.from:
		if !ok {
			c.Fatal("the server has ended: ", <-c.ended)
		}
		if m.Method == "window/logMessage" && strings.Contains(string(m.Params), "goroutine") {
			c.Errorf("the server panicked on %q: %s", c.texts["main.ish"], strings.ReplaceAll(string(m.Params), `\n`, "\n"))
		}
		return m
	case <-time.After(patience):
		c.Fatal("the server says nothing")
		return wire.Message{}
	}
}

func (c *client) response() wire.Message {
	c.Helper()
	for {
		m := c.receive()
		if m.Method == "" {
			return m
		}
		c.notices = append(c.notices, m)
	}
}

func (c *client) try(method string, params, result any) *wire.Error {
	c.Helper()
	c.requests++
	c.must(wire.Write(c.to, object{"id": c.requests, "method": method, "params": params}))
	m := c.response()
	if string(m.ID) != strconv.Itoa(c.requests) {
		c.Fatalf("got the answer to request %s, want %d", m.ID, c.requests)
	}
	if m.Error == nil && result != nil {
		c.must(json.Unmarshal(m.Result, result))
	}
	return m.Error
}

func (c *client) call(method string, params, result any) {
	c.Helper()
	if err := c.try(method, params, result); err != nil {
		c.Fatalf("%s: %v", method, err)
	}
}

// ask makes a request about the cursor, or its document.
func ask[Result any](c *client, method string) (result Result) {
	c.Helper()
	c.call("textDocument/"+method, c.cursor, &result)
	return result
}

// notice waits for a notification that mentions text.
func (c *client) notice(method, text string) json.RawMessage {
	c.Helper()
	for {
		if len(c.notices) == 0 {
			c.notices = append(c.notices, c.receive())
		}
		m := c.notices[0]
		if c.notices = c.notices[1:]; m.Method == method && strings.Contains(string(m.Params), text) {
			return m.Params
		}
	}
}

// diagnostics waits for the next ones of main.ish, and gives each as the code, the text in its range, and the message.
func (c *client) diagnostics() (found []string) {
	const name = "main.ish"
	c.Helper()
	var params struct {
		Diagnostics []struct {
			Range         protocol.Range
			Code, Message string
		}
	}
	c.must(json.Unmarshal(c.notice("textDocument/publishDiagnostics", `{"uri":"`+c.uri(name)+`"`), &params))
	for _, d := range params.Diagnostics {
		found = append(found, d.Code+" ‹"+c.excerpt(name, d.Range)+"› "+d.Message)
	}
	return found
}

// expect checks that each of got starts as its counterpart in want does.
func (c *client) expect(got []string, want ...string) {
	c.Helper()
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		c.Errorf("in %q:\n got %q\nwant %q", c.texts["main.ish"], got, want)
	}
}
