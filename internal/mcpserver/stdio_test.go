package mcpserver

import (
	"strings"
	"testing"
)

func TestAStreamGoesOnAfterBadLinesAndCancellation(t *testing.T) {
	const in = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{}}}
{
[]
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"run","arguments":{"code":"sleep(600)"}}}
{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":2}}
{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"run","arguments":{"code":"6 * 7"}}}`
	var out strings.Builder
	if err := ServeStream(t.Context(), testConfig(t), strings.NewReader(in), &out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"code":-32700`, `"code":-32600`, `\"limit\":\"cancelled\"`, `"text":"42"`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("there is no %s in\n%s", want, &out)
		}
	}
}
