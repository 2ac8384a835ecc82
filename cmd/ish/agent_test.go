//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"
)

func TestAgentServeMintsATokenAndStopsOnASignal(t *testing.T) {
	p := newProject(t)
	server := p.command("ish", "agent", "serve", "--port", "0")
	stderr, err := server.StderrPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Process.Kill() })
	lines := bufio.NewScanner(stderr)
	after := func(prefix string) string {
		lines.Scan()
		rest, ok := strings.CutPrefix(lines.Text(), prefix)
		if !ok {
			t.Fatalf("the server said %q", lines.Text())
		}
		return rest
	}
	token, url := after("Agent API bearer token: "), after("Agent API listening on ")

	const body = `{"code": "tx_begin(); file.write('half', 'a'); print('begun'); sleep(600)"}`
	request, err := http.NewRequest(http.MethodPost, url+"/stream/eval", strings.NewReader(body))
	must(t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	events := bufio.NewReader(response.Body)
	for line := ""; !strings.Contains(line, "begun"); {
		line, err = events.ReadString('\n')
		must(t, err)
	}
	p.holds("half", "a")

	must(t, server.Process.Signal(syscall.SIGTERM))
	if rest, err := io.ReadAll(events); err != nil || !strings.Contains(string(rest), "event: error") {
		t.Errorf("the stream ended with %q, %v", rest, err)
	}
	must(t, server.Wait())
	p.holds("half", "")
}
