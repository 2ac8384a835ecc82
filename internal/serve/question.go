package serve

import (
	"context"
	"errors"
	"time"
)

// answerPatience is how long a run waits for a person.
const answerPatience = 10 * time.Minute

// A Question asks a person to approve one action. Call Answer or Dismiss, once.
type Question struct {
	Text   string
	answer chan bool
}

// Answer passes on what the person said.
func (q Question) Answer(yes bool) { q.answer <- yes }

// Dismiss says that nobody answered, so the run ends with a token for the operator.
func (q Question) Dismiss() { close(q.answer) }

var errUnanswered = errors.New("nobody answered")

// An asker lasts as long as the session's shell, so it must not keep its call's code and result alive.
type asker struct {
	questions chan<- Question
	done      <-chan struct{}
	clock     *time.Timer // nil if the call has no timeout
	timeout   time.Duration
}

func (a asker) ask(ctx context.Context, text string) (bool, error) {
	if a.clock != nil && a.clock.Stop() { // a person's time is not the script's
		defer a.clock.Reset(a.timeout)
	}
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	question := Question{text, make(chan bool, 1)}
	for pending := a.questions; ; {
		select {
		case pending <- question:
			pending = nil
			continue
		case yes, answered := <-question.answer:
			if answered {
				return yes, nil
			}
		case <-ctx.Done():
		case <-a.done: // what the call left in the background has nobody to ask
		}
		return false, errUnanswered
	}
}
