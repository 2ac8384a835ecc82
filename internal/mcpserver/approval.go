package mcpserver

import (
	"context"
	"crypto/rand"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/serve"
)

const (
	// From this version of the protocol on, a server asks by answering a request, which the client then repeats.
	firstWithRoundTrips = "2026-07-28"

	// The form has a field, since some clients accept an empty one without asking anybody.
	approveField = "approve"
	approveForm  = `{"type":"object","properties":{"approve":{"type":"boolean","title":"Allow this"}},"required":["approve"]}`
)

func (x *exchange) canAsk() bool {
	can := x.request.ClientCapabilities()
	return can != nil && can.Elicitation != nil && (can.Elicitation.Form != nil || can.Elicitation.URL == nil)
}

func elicitation(question serve.Question) *mcp.ElicitParams {
	return &mcp.ElicitParams{Mode: "form", Message: question.Text, RequestedSchema: json.RawMessage(approveForm)}
}

// elicit asks the client, and withdraws the question if the call ends first.
func (x *exchange) elicit(ctx context.Context, call *serve.Call, question serve.Question) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-call.Done():
			cancel()
		case <-ctx.Done():
		}
	}()
	reply, _ := x.request.Session.Elicit(ctx, elicitation(question)) // a failure is no answer
	settle(question, reply)
}

func settle(question serve.Question, reply *mcp.ElicitResult) {
	if reply == nil || reply.Action != "accept" && reply.Action != "decline" {
		question.Dismiss()
		return
	}
	question.Answer(reply.Action == "accept" && reply.Content[approveField] == true)
}

// A pause is a call that waits at a question, so that the repeated request goes on with it and runs nothing twice.
type pause struct {
	watch
	question serve.Question
}

func (x *exchange) pause(w watch, question serve.Question) *mcp.CallToolResult {
	x.mu.Lock()
	defer x.mu.Unlock()
	state := rand.Text()
	x.paused[state] = pause{w, question}
	return &mcp.CallToolResult{RequestState: state, InputRequests: mcp.InputRequestMap{approveField: elicitation(question)}}
}

func (x *exchange) resume(ctx context.Context) (*mcp.CallToolResult, error) {
	params := x.request.Params
	x.mu.Lock()
	p, found := x.paused[params.RequestState]
	delete(x.paused, params.RequestState)
	if x.mu.Unlock(); !found {
		return nil, diag.New(diag.BadState, "the question is no longer open, and its run has stopped").WithHint("make the call afresh")
	}
	reply, _ := params.InputResponses[approveField].(*mcp.ElicitResult)
	settle(p.question, reply)
	return x.follow(ctx, p.watch)
}

// dismissQuestions gives up those that the client has left unanswered, as they hold up its later calls.
func (c *client) dismissQuestions() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for state, p := range c.paused {
		if p.call.ID == "" { // a job holds up nothing
			p.question.Dismiss()
			delete(c.paused, state)
		}
	}
}
