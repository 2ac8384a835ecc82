package agentapi

import (
	"fmt"
	"net/http"
)

// An eventStream is a reply of server-sent events. The data of each is one line of JSON.
type eventStream struct {
	w       http.ResponseWriter
	started bool
}

type outputEvent struct {
	Text string `json:"text"`
}

func (e *eventStream) start() {
	if !e.started {
		e.started = true
		e.w.Header().Set("Content-Type", "text/event-stream")
		e.send("start", struct{}{})
	}
}

func (e *eventStream) output(stream, text string) { e.send(stream, outputEvent{text}) }

// end sends the reply. A request that was refused before it began gets it as other routes do, with its status.
func (e *eventStream) end(reply Reply) {
	switch {
	case reply.Success:
		e.start()
		e.send("complete", reply)
	case e.started:
		e.send("error", reply)
	default:
		reply.send(e.w)
	}
}

// send ignores failure, which ends the request's context and so the run.
func (e *eventStream) send(name string, data any) {
	_, _ = fmt.Fprintf(e.w, "event: %s\ndata: ", name)
	_ = writeJSON(e.w, data)
	_, _ = fmt.Fprintln(e.w)
	_ = http.NewResponseController(e.w).Flush()
}
