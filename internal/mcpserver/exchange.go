package mcpserver

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ish-lang/ish/internal/serve"
)

const (
	progressInterval = 250 * time.Millisecond
	maxProgressText  = 200
)

// An exchange is one request to call a tool.
type exchange struct {
	*client
	request *mcp.CallToolRequest
	placed  func()
}

// A watch is a call that a request waits for.
type watch struct {
	call   *serve.Call
	latest *atomic.Pointer[string] // its last line of output; nil for a job
	wait   time.Duration           // for a job, which goes on afterwards
}

// eval runs code in the client's conversation, and answers with what came of it.
func (x *exchange) eval(ctx context.Context, request serve.Request) (*mcp.CallToolResult, error) {
	x.dismissQuestions()
	latest := new(atomic.Pointer[string])
	request.Asks, request.Output = x.canAsk(), func(_, text string) {
		if text = strings.TrimSpace(text); text != "" {
			line := text[strings.LastIndexAny(text, "\r\n")+1:]
			latest.Store(new(strings.ToValidUTF8(line[:min(len(line), maxProgressText)], "")))
		}
	}
	return x.follow(ctx, watch{call: x.Begin(request), latest: latest})
}

// follow waits for a call, and meanwhile reports its progress and passes on its questions.
func (x *exchange) follow(ctx context.Context, w watch) (*mcp.CallToolResult, error) {
	x.placed()
	var waited <-chan time.Time
	if w.call.ID != "" {
		waited = time.After(w.wait)
	}
	ticks, start := time.Tick(progressInterval), time.Now()
	for {
		select {
		case <-w.call.Done():
			return x.answer(w.call), nil
		case <-waited:
			return x.answer(w.call), nil
		case <-ctx.Done():
			if w.call.ID != "" { // the job goes on, and keeps its output for a request that is heard
				return x.show("job "+w.call.ID+" is running", serve.Result{}), nil
			}
			w.call.Stop()
			<-w.call.Done()
			return x.answer(w.call), nil
		case <-ticks:
			x.reportProgress(ctx, w, time.Since(start))
		case question := <-w.call.Questions():
			if x.request.ProtocolVersion() >= firstWithRoundTrips {
				return x.pause(w, question), nil
			}
			x.elicit(ctx, w.call, question)
		}
	}
}

func (x *exchange) reportProgress(ctx context.Context, w watch, elapsed time.Duration) {
	progress := &mcp.ProgressNotificationParams{ProgressToken: x.request.Params.GetProgressToken(), Progress: elapsed.Round(time.Millisecond).Seconds()}
	if progress.ProgressToken == nil {
		return
	}
	if w.latest != nil && w.latest.Load() != nil {
		progress.Message = *w.latest.Load()
	}
	_ = x.request.Session.NotifyProgress(ctx, progress) // the call matters more than the news of it
}

func (x *exchange) answer(call *serve.Call) *mcp.CallToolResult {
	switch result := call.Result(); {
	case call.ID == "":
		return x.show("", result)
	case result.Running:
		return x.show("job "+call.ID+" is running\n", result)
	case result.Stopped():
		return x.show("job "+call.ID+" was stopped\n", serve.Result{Stdout: result.Stdout, Stderr: result.Stderr})
	default:
		return x.show("job "+call.ID+" has ended\n", result)
	}
}

func (x *exchange) show(heading string, result serve.Result) *mcp.CallToolResult {
	text, failed := x.Show(result)
	return textResult(strings.TrimSuffix(heading+text, "\n"), failed)
}

func textResult(text string, failed bool) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: failed}
}
