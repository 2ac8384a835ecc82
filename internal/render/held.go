package render

import (
	"cmp"
	"io"
	"sync"
	"time"

	"github.com/ish-lang/ish/internal/clip"
)

const (
	// holdDelay is how long a run may take and still show nothing but its summary.
	holdDelay = time.Second
	maxHeld   = 16 << 20
)

// A Held keeps what a run writes to an agent's terminal, so that long output can be shown in short. It passes on the
// start of a slow run's output, which may be a server's address or a question.
type Held struct {
	agent *Agent
	to    io.Writer

	mu      sync.Mutex
	whole   clip.Buffer
	size    int
	pending []byte // of the start, which has yet to be passed on
	timer   *time.Timer
	err     error
}

// Hold gives a writer to use in place of a terminal, or nil if the Agent shows everything whole.
func (a *Agent) Hold(terminal io.Writer) *Held {
	if a.HandleBytes == 0 || a.Deterministic {
		return nil
	}
	return &Held{agent: a, to: terminal, whole: clip.Buffer{Limit: maxHeld}}
}

func (h *Held) Write(p []byte) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.whole.Keep(p)
	if h.size += len(p); h.size <= h.agent.HandleBytes {
		if h.pending = append(h.pending, p...); h.timer == nil {
			h.timer = time.AfterFunc(holdDelay, func() {
				h.mu.Lock()
				defer h.mu.Unlock()
				h.pass()
			})
		}
	}
	return len(p), h.err
}

func (h *Held) pass() {
	if len(h.pending) > 0 && h.err == nil {
		_, h.err = h.to.Write(h.pending)
	}
	h.pending, h.timer = nil, nil
}

// Show ends the run's output: with the rest of it if it is short, and otherwise as [Agent.Text] shows it.
func (h *Held) Show() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	var err error
	if h.size > h.agent.HandleBytes {
		text := h.whole.Take()
		var shown Shown
		if shown, err = h.agent.Text(text); err == nil && !shown.Whole {
			text = shown.Text + "\n"
		}
		h.pending = []byte(text)
	}
	h.pass()
	return cmp.Or(err, h.err)
}
