//go:build linux

package httpfront_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/agentapi"
	"github.com/ish-lang/ish/internal/confine"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/httpfront"
	"github.com/ish-lang/ish/internal/mcpserver"
	"github.com/ish-lang/ish/internal/serve"
)

const sessions = 100

type service interface {
	http.Handler
	Close() error
}

// A session is a client's end of one. run gives the text of the reply to some Bash.
type session struct {
	run   func(code string) (string, error)
	close func() error
}

// A protocol is how one of the servers is started and spoken to.
type protocol struct {
	start func(serve.Config) (service, error)
	open  func(ctx context.Context, client *http.Client, url string) (session, error)
}

func TestManySessionsLeakNothing(t *testing.T) {
	if len(confine.Probe().Missing) > 0 {
		t.Skip("needs a kernel that confines programs")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // a collection would close the files that were forgotten
	for name, p := range map[string]protocol{
		"agent": {func(c serve.Config) (service, error) { return agentapi.New(agentapi.Config{Config: c}), nil }, openAPISession},
		"mcp":   {func(c serve.Config) (service, error) { return mcpserver.NewHandler(mcpserver.Config{Config: c}) }, openMCPSession},
	} {
		t.Run(name, func(t *testing.T) {
			load(t, p, 2) // starts what lasts as long as the process
			goroutines, descriptors := runtime.NumGoroutine(), openFiles(t)
			load(t, p, sessions)
			for giveUp := time.Now().Add(20 * time.Second); runtime.NumGoroutine() > goroutines || len(openFiles(t)) > len(descriptors); {
				if time.Sleep(10 * time.Millisecond); time.Now().After(giveUp) {
					_ = pprof.Lookup("goroutine").WriteTo(t.Output(), 1)
					t.Fatalf("there were %d goroutines and the files %v; now there are %d and %v", goroutines, descriptors, runtime.NumGoroutine(), openFiles(t))
				}
			}
		})
	}
}

func openFiles(t *testing.T) (targets []string) {
	t.Helper()
	entries, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		target, _ := os.Readlink("/proc/self/fd/" + entry.Name())
		targets = append(targets, target)
	}
	return targets
}

// load serves some sessions at once in one workspace. Half are closed by their clients, and half by the server's end.
func load(t *testing.T, p protocol, count int) {
	t.Helper()
	env := []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "IRONSHELL_POLICY=contained"}
	options := ish.Options{Dir: t.TempDir(), Env: env}
	handler, err := p.start(serve.Config{Options: options, Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	front, err := httpfront.Listen(httpfront.Config{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- errors.Join(front.Serve(ctx, handler), handler.Close()) }()

	transport := &http.Transport{MaxIdleConnsPerHost: 2 * count}
	client, open := &http.Client{Transport: bearer{transport, front.Token, ctx}, Timeout: 2 * time.Minute}, make([]session, count)
	together := func(work func(i int) error) {
		var all sync.WaitGroup
		for i := 0; i < count && !t.Failed(); i++ {
			all.Go(func() {
				if err := work(i); err != nil {
					t.Errorf("session %d: %v", i, err)
				}
			})
		}
		all.Wait()
	}
	expect := func(i int, code, want string) error {
		text, err := open[i].run(code)
		if err == nil && !strings.Contains(text, want) {
			return fmt.Errorf("%s gave %s", code, text)
		}
		return err
	}
	together(func(i int) (err error) {
		if open[i], err = p.open(t.Context(), client, front.URL()); err != nil {
			return err
		}
		return expect(i, fmt.Sprintf("mine=%d; echo $mine >f$mine; echo set", i), "set")
	})
	together(func(i int) error {
		return errors.Join(
			expect(i, `echo "is $mine, $(<f$mine)."`, fmt.Sprintf("is %d, %d.", i, i)),
			expect(i, "echo >../outside", "E_OUTSIDE_WORKSPACE"),
			// Only a few run programs, as confining them is most of a session's cost, and one leak is enough to fail.
			expect(i, "if ((mine < 4)); then cat f$mine | cat; sleep 60 & (cd .; sleep 60) &>/dev/null & fi; echo left", "left"),
		)
	})
	together(func(i int) error {
		if i%2 == 0 {
			return open[i].close()
		}
		return nil
	})
	transport.CloseIdleConnections()
	stop()
	if err := <-served; err != nil {
		t.Error(err)
	}
	for _, s := range open {
		if s.close != nil {
			_ = s.close() // only the client's side is left
		}
	}
	checkRecords(t, options, count)
}

// checkRecords checks that the audit log is whole, and that undo takes back what every session wrote.
func checkRecords(t *testing.T, options ish.Options, count int) {
	t.Helper()
	settings := guard.Settings{Agent: true, Dir: options.Dir, Env: options.Env}
	if entries, err := (guard.Office{Settings: &settings}).VerifyLog(); err != nil || int(entries) < 3*count {
		t.Errorf("the audit log has %d entries: %v", entries, err)
	}
	options.Agent = true
	s, err := ish.NewSession(options)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	undone, err := s.Run(t.Context(), ish.Script{Source: "let steps = journal().steps; [steps, undo(steps).removed]"})
	if left, _ := filepath.Glob(filepath.Join(options.Dir, "*")); undone.String() != fmt.Sprintf("[%d, %d]", count, count) || left != nil {
		t.Errorf("undoing all gave %v, %v, and left %v", undone, err, left)
	}
}

type bearer struct {
	http.RoundTripper
	token   string
	serving context.Context // once it ends, the port may be anybody's
}

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	if err := b.serving.Err(); err != nil {
		return nil, err
	}
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+b.token)
	return b.RoundTripper.RoundTrip(r)
}

func openAPISession(ctx context.Context, client *http.Client, url string) (session, error) {
	var opened struct{ Result struct{ Session string } }
	send := func(method, path, code string) (string, error) {
		body, _ := json.Marshal(map[string]string{"language": "bash", "code": code})
		request, err := http.NewRequestWithContext(ctx, method, url+"/api/v1"+path, bytes.NewReader(body))
		if err != nil {
			return "", err
		}
		request.Header = http.Header{"Ish-Session": {opened.Result.Session}, "Accept": {"text/plain"}}
		response, err := client.Do(request)
		if err != nil {
			return "", err
		}
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		return string(text), err
	}
	text, err := send(http.MethodPost, "/sessions", "")
	return session{
		run: func(code string) (string, error) { return send(http.MethodPost, "/eval", code) },
		close: func() error {
			_, err := send(http.MethodDelete, "/sessions/"+opened.Result.Session, "")
			return err
		},
	}, errors.Join(err, json.Unmarshal([]byte(text), &opened))
}

func openMCPSession(ctx context.Context, client *http.Client, url string) (session, error) {
	transport := &mcp.StreamableClientTransport{Endpoint: url + mcpserver.Path, HTTPClient: client, MaxRetries: -1}
	connection, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(ctx, transport, nil)
	if err != nil {
		return session{}, err
	}
	return session{close: connection.Close, run: func(code string) (string, error) {
		result, err := connection.CallTool(ctx, &mcp.CallToolParams{Name: "run", Arguments: map[string]string{"language": "bash", "code": code}})
		if err != nil {
			return "", err
		}
		text, err := json.Marshal(result.Content)
		return string(text), err
	}}, nil
}
